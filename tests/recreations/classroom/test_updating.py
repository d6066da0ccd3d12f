"""Editing a sheet changes an assignment only when its teacher updates it."""

from decimal import Decimal
from unittest.mock import Mock

import pytest

from recreations.classroom.assignments import updating
from recreations.classroom.classes import deletion, membership
from recreations.classroom.marking.decisions import set_own_mark
from recreations.classroom.models import Exercise, Pace
from recreations.classroom.work.standing import progress_of
from recreations.learning.models import Attempt
from recreations.sheets import saving
from recreations.sheets.models import Sheet
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    assign,
    browser_of,
    rewrite,
    sheet_of,
    task_of,
    update,
    url,
)

OTHER = "life.find-parent"


def asking(words, answer, options=""):
    return f"```answer {options}\n{words}\n---\n{answer}\n```"


def marks(assignment):
    progresses = progress_of(assignment.arrangements.all())
    return [(each.points, each.max_points) for each in progresses]


def solve(assignment, name, position=0):
    page = Page(task_of(assignment, name, position))
    page.check(page.right)
    return page


def test_an_edit_reaches_the_class_only_after_the_teacher_has_seen_the_marks(teacher, classroom):
    assignment = assign(classroom, TYPE)
    page = solve(assignment, "Ann")
    address = rewrite(assignment, "New words.", OTHER, f"{TYPE} points=3")
    assert "New words" not in page.client.get(url("step", assignment, 1)).text
    assert address in teacher.get(url("grid", assignment)).text
    [change] = teacher.post(address).context["preview"].changes
    assert (change.after.points, change.after.max_points) == (3, 4)
    assert marks(assignment) == [(1, 1), (None, 1)]
    update(teacher, address)
    assert marks(assignment) == [(3, 4), (None, 4)]
    assert task_of(assignment, "Ann", 1) == page.task
    assert "New words" in page.client.get(url("step", assignment, 1)).text
    assert address not in teacher.get(url("grid", assignment)).text


@pytest.mark.parametrize(("held", "moved"), [(1, 3), (2, 1)])
def test_a_led_class_stays_on_its_step_when_that_moves(teacher, classroom, held, moved):
    assignment = assign(classroom, "Read this.", TYPE, mode="led")
    ann = browser_of(classroom.members.first().user)
    teacher.post(url("command", assignment), {"gather": held})
    before = ann.get(url("pace", assignment)).json()
    update(teacher, rewrite(assignment, TYPE, "New words.", "Read this."))
    after = ann.get(url("pace", assignment)).json()
    assert (after["first"], after["last"], Pace.objects.get().step) == (moved, moved, moved)
    assert after["revision"] != before["revision"]


def test_a_sheet_that_changed_again_is_previewed_again(teacher, homework):
    address = rewrite(homework, "One.", TYPE)
    digest = teacher.get(address).context["preview"].digest
    rewrite(homework, "Two.", TYPE)
    assert "differ from those" in teacher.post(address, {"confirm": digest}).text


def test_of_two_like_exercises_the_one_with_answers_stays(teacher, classroom):
    assignment = assign(classroom, TYPE, TYPE)
    page = solve(assignment, "Ann", 1)
    update(teacher, rewrite(assignment, TYPE))
    assert list(assignment.exercises.all()) == [page.task.exercise]


def test_answers_to_a_question_that_is_taken_out_are_kept_and_return_with_it(teacher, classroom):
    assignment = assign(classroom, TYPE, OTHER)
    page = solve(assignment, "Ann")
    address = rewrite(assignment, OTHER)
    assert "Its answers stop counting" in teacher.get(address).text
    update(teacher, address)
    assert marks(assignment)[0] == (None, 1)
    exported = b"".join(teacher.get(url("export-pupil", page.task.arrangement.member)))
    assert b'"verdict": "right"' in exported
    address = rewrite(assignment, OTHER, TYPE)
    assert teacher.get(address).context["preview"].changes[0].after.points == 1
    update(teacher, address)
    assert marks(assignment)[0] == (1, 2)


def test_what_was_taken_out_goes_with_its_assignment(teacher, homework, run_jobs):
    solve(homework, "Ann")
    update(teacher, rewrite(homework, "Only words."))
    deletion.delete_assignment(homework)
    run_jobs()
    assert (Attempt.objects.count(), Exercise._base_manager.count()) == (0, 0)


@pytest.mark.parametrize(
    ("words", "after"),
    [("How many odd nodes are there?", [(0, 1), (1, 1)]), ("Name a prime.", 2 * [(None, 1)])],
)
def test_a_mended_key_marks_again_but_another_question_begins_afresh(
    teacher, classroom, words, after
):
    assignment = assign(classroom, asking("How many odd nodes?", 4))
    for name, answer in (("Ann", "4"), ("Bo", "2")):
        Page(task_of(assignment, name)).check(answer)
    assert marks(assignment) == [(1, 1), (0, 1)]
    address = rewrite(assignment, asking(words, 2))
    shown = teacher.get(address).context["preview"].changes
    update(teacher, address)
    assert marks(assignment) == after == [(c.after.points, c.after.max_points) for c in shown]


def test_a_teachers_mark_keeps_its_share_of_the_points(teacher, classroom):
    assignment = assign(classroom, "```explain points=2\nWhy?\n```")
    set_own_mark(task_of(assignment, "Ann"), Decimal(1))
    update(teacher, rewrite(assignment, "```explain points=5\nWhy so?\n```"))
    assert marks(assignment)[0] == (Decimal("2.5"), 5)


def test_a_colleague_edits_a_copy_and_the_assignment_can_follow_it(classroom, homework, make_user):
    bo = make_user("bo")
    membership.add_teacher(classroom, bo)
    colleague = browser_of(bo)
    for _press in range(2):
        colleague.post(url("edit-sheet", homework))
    own = Sheet.objects.get(owner=bo)
    assert colleague.get(url("grid", homework)).context["newer"] == []
    saving.save(own, sheet_of(TYPE, OTHER))
    update(colleague, url("update", homework, own))
    assert marks(homework)[0] == (None, 2)


def test_an_assignment_outlives_its_sheet(homework):
    saving.delete(homework.revision.sheet)
    solve(homework, "Ann")
    assert marks(homework)[0] == (1, 1)


@pytest.mark.parametrize(
    ("words", "votes"), [("Is this route closed?", 1), ("Did you enjoy today?", 0)]
)
def test_votes_follow_a_reworded_poll_but_not_another_with_its_choices(
    teacher, classroom, words, votes
):
    poll = "```poll\n{}\n- Yes\n- No\n```"
    assignment = assign(classroom, poll.format("Is the route closed?"))
    Page(task_of(assignment, "Ann")).check(0)
    update(teacher, rewrite(assignment, poll.format(words)))
    assert task_of(assignment, "Ann").attempts.count() == votes


def test_questions_that_have_not_changed_are_not_compared_with_each_other(
    teacher, classroom, monkeypatch
):
    steps = [asking(f"What is {n} squared?", n * n) for n in range(12)]
    address = rewrite(assign(classroom, *steps), *steps[1:], asking("What is 0 cubed?", 0))
    matcher = Mock(wraps=updating.SequenceMatcher)
    monkeypatch.setattr(updating, "SequenceMatcher", matcher)
    assert len(teacher.get(address).context["update"].kept) == 12
    assert {call.args[1:3] for call in matcher.mock_calls} == {
        ("What is 0 squared?", "What is 0 cubed?")
    }
