import json
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from puzzles.jobs.models import Computation, Job
from puzzles.services import saving
from recreations.classroom.classes import membership
from recreations.classroom.models import Assignment
from recreations.classroom.rosters.reading import Entry
from recreations.classroom.work.standing import progress_on
from recreations.learning.models import Task, Variant
from recreations.sheets import saving as sheets
from recreations.sheets.models import Sheet
from tests.forms import as_sent
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    assign,
    browser_of,
    confirmed,
    make_class,
    sheet_of,
    task_of,
    url,
)

FORM = {"title": "Homework", "level": 1, "late": "accept"}
DAY = timedelta(days=1)


def arrange(teacher, assignment, name, **changes):
    member = assignment.classroom.members.get(name=name)
    fields = {f"{member.pk}-{key}": value for key, value in ({"own_level": ""} | changes).items()}
    return teacher.post(url("arrange", assignment), fields)


@pytest.fixture
def new(ada):
    """The address at which a sheet of one exercise is assigned."""
    return url("assign-sheet", sheets.create(ada, sheet_of(TYPE)))


@pytest.fixture
def form(classroom):
    return FORM | {"classes": classroom.pk, "mode": "own-pace"}


def test_a_lesson_is_set_once_by_one_press_or_two(teacher, classroom):
    page = teacher.get(url("assign", classroom, lesson="three-laws"), follow=True)
    for _click in range(2):
        teacher.post(page.request["PATH_INFO"], as_sent(page, "press"))
    assignment, lesson = Assignment.objects.get(), Sheet.objects.get(slug="three-laws").latest
    assert (assignment.title, assignment.revision) == (lesson.title, lesson)
    asked = [step.number for step in lesson.document.steps if step.question]
    assert [exercise.position for exercise in assignment.exercises.all()] == asked


def test_a_sheet_goes_to_several_classes_at_the_same_clock_time(teacher, ada, new, form, classroom):
    other = make_class(ada, "Cy", time_zone="Asia/Tokyo")
    teacher.post(new, form | {"classes": [classroom.pk, other.pk], "due_at": "2099-01-01T09:00"})
    assert {each.classroom: each.due_at.hour for each in Assignment.objects.all()} == {
        classroom: 6,
        other: 0,
    }


@pytest.mark.parametrize("is_colleague", [True, False])
def test_anothers_sheet_is_set_through_a_copy_which_has_notes_only_by_invitation(
    teacher, ada, make_user, form, is_colleague
):
    bo = make_user("bo")
    sheet = sheets.create(bo, sheet_of(TYPE, "```teacher\nSECRET\n```"), "public")
    key = sheet.notes_key if is_colleague else "guess"
    teacher.post(url("assign-sheet", sheet, key=key), form)
    pinned = Assignment.objects.get().revision
    assert (pinned.sheet.owner, pinned.sheet.forked_from_author) == (ada, bo)
    assert ("SECRET" in pinned.source) == is_colleague


def test_a_step_has_its_own_level_points_and_variants(classroom):
    assignment = assign(classroom, "Read this.", f"{TYPE} level=2 points=3 same=yes", TYPE)
    own, plain = (task_of(assignment, "Ann", each) for each in (0, 1))
    assert (own.variant.level, plain.variant.level) == (2, 1)
    assert own.variant == task_of(assignment, "Bo").variant
    assert plain.variant != task_of(assignment, "Bo", 1).variant
    page = Page(own)
    page.check(page.right)
    [progress] = progress_on(own.arrangement)
    assert (progress.points, progress.max_points) == (3, 4)


def test_a_pupil_goes_through_the_steps_and_is_never_sent_the_notes(classroom):
    secret = "```teacher\nSECRET\n```"
    steps = f"Read *this*.\n{secret}", f"```answer\nHow many?\n---\n7351\n```\n{secret}"
    assignment = assign(classroom, *steps, intro=f"Welcome\n{secret}")
    pupil = browser_of(task_of(assignment, "Ann").arrangement.member.user)
    pages = [pupil.get(url("work", assignment))] + [
        pupil.get(url("step", assignment, n)) for n in (1, 2)
    ]
    for page, words in zip(pages, ["Welcome", "<em>this</em>", "How many?"], strict=True):
        assert (words in page.text, "SECRET" in page.text, "7351" in page.text) == (
            True,
            False,
            False,
        )
    assert pages[1].context["onward"] == url("step", assignment, 2)
    assert pupil.get(url("my-work")).context["to_do"][0].resume_url == url("step", assignment, 2)


def test_a_sheet_with_no_question_is_done_once_it_is_read(classroom):
    assignment = assign(classroom, "Only words.")
    pupil = browser_of(classroom.members.first().user)
    assert len(pupil.get(url("my-work")).context["to_do"]) == 1
    pupil.get(url("step", assignment, 1))
    assert pupil.get(url("my-work")).context["to_do"] == []


def test_a_worker_makes_each_pupil_a_variant_of_their_own(teacher, new, form, run_jobs):
    teacher.post(new, form | {"level": 3, "due_at": "2099-01-01T09:00"})
    assignment = Assignment.objects.get()
    assert assignment.due_at == datetime(2099, 1, 1, 6, tzinfo=UTC)
    task = task_of(assignment, "Ann")
    assert (
        "being made" in browser_of(task.arrangement.member.user).get(task.get_absolute_url()).text
    )
    run_jobs()
    assert teacher.get(url("jobs:result", Job.objects.get())).status_code == 404
    assert teacher.get(url("grid", assignment)).context["grid"].being_made == 0
    assert len({json.dumps(each.instance) for each in Variant.objects.all()}) == 2


def test_variants_are_ordered_again_when_their_job_is_gone_or_has_failed(
    teacher, classroom, run_jobs
):
    assignment = assign(classroom, ready=False)
    Job.objects.all().delete()
    teacher.get(url("grid", assignment))
    Computation.objects.update(state="failed")
    assert "could not be made" in teacher.get(url("grid", assignment)).text
    teacher.post(url("make-again", assignment), follow=True)
    run_jobs()
    assert "could not be made" not in teacher.get(url("grid", assignment)).text
    assert Task.objects.filter(variant__is_ready=True).count() == 2


def test_one_variant_for_all_reaches_those_who_join_late(classroom):
    assignment = assign(classroom, same_variant=True)
    past = assign(classroom, due_at=timezone.now() - DAY)
    (cy,) = membership.create_pupils(classroom, [Entry("Cy")])
    assert task_of(assignment, "Cy").variant == task_of(assignment, "Ann").variant
    assert not cy.arrangements.filter(assignment=past).exists()


def test_an_extension_lets_in_a_pupil_who_joined_too_late(teacher, classroom):
    past = assign(classroom, due_at=timezone.now() - DAY)
    membership.create_pupils(classroom, [Entry("Cy")])
    arrange(teacher, past, "Cy", extended_to="2099-01-01T09:00")
    assert not task_of(past, "Cy").arrangement.is_overdue


def test_a_new_level_spares_what_the_pupil_has_opened(teacher, classroom):
    assignment = assign(classroom, TYPE, TYPE)
    Page(task_of(assignment, "Ann"))
    arrange(teacher, assignment, "Ann", own_level=3)
    assert [task_of(assignment, "Ann", position).variant.level for position in (0, 1)] == [1, 3]
    assert task_of(assignment, "Bo", 1).variant.level == 1


def test_an_extension_needs_a_due_date(teacher, classroom):
    assignment = assign(classroom)
    refused = arrange(teacher, assignment, "Ann", extended_to="2099-01-01T09:00")
    assert "has no due date to extend" in refused.text
    assert task_of(assignment, "Ann").arrangement.extended_to is None


def test_an_extension_does_not_move_with_the_deadline(teacher, classroom):
    assignment = assign(classroom, due_at=datetime(2099, 1, 1, tzinfo=UTC))
    assert (
        "must end after" in arrange(teacher, assignment, "Ann", extended_to="2098-01-01T09:00").text
    )
    arrange(teacher, assignment, "Ann", extended_to="2099-01-10T03:00")
    teacher.post(url("edit-assignment", assignment), FORM | {"due_at": "2099-01-05T03:00"})
    assert task_of(assignment, "Ann").arrangement.due_at == datetime(2099, 1, 10, tzinfo=UTC)


def test_an_assignment_is_hidden_until_it_opens(classroom):
    task = task_of(assign(classroom, opens_at=timezone.now() + DAY), "Ann")
    pupil = browser_of(task.arrangement.member.user)
    assert "Homework" not in pupil.get(url("my-work")).text
    assert pupil.get(task.get_absolute_url()).status_code == 404


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"classes": []}, "Choose at least one class"),
        ({"opens_at": "2099-01-02T09:00", "due_at": "2099-01-01T09:00"}, "must open before"),
        ({"due_at": "0001-01-01T00:00"}, "between the years"),
        ({"attempts": 0}, "greater than or equal to 1"),
    ],
)
def test_a_senseless_assignment_is_refused(teacher, new, form, change, words):
    assert words in teacher.post(new, form | change).text
    assert not Assignment.objects.exists()


def test_a_past_due_date_is_confirmed_first_and_dates_show_their_year(teacher, new, form):
    address, sent = new, form | {"due_at": "2020-03-04T09:00"}
    assert "4 March 2020, 09:00, has already passed" in teacher.post(address, sent).text
    assert not Assignment.objects.exists()
    assert "Due 4 March 2020, 09:00." in teacher.get(confirmed(teacher, address, sent).url).text
    edit = url("edit-assignment", Assignment.objects.get())
    assert teacher.post(edit, sent | {"title": "Renamed"}).status_code == 302


def test_the_same_form_sent_twice_sets_the_work_once_but_a_changed_one_is_not_lost(
    teacher, new, classroom
):
    address = new
    sent = as_sent(teacher.get(address), "press")
    for title in ("First", "First", "Second"):
        teacher.post(address, sent | {"title": title})
    assert [each.title for each in Assignment.objects.all()] == ["First", "Second"]


def test_printed_variants_stay_until_the_teacher_replaces_them(teacher, homework):
    printed = task_of(homework, "Ann").variant
    teacher.get(url("sheets", homework))
    for change in ({"level": 2}, {"level": 1}, {"same_variant": "on"}, {"level": 3}):
        teacher.post(url("edit-assignment", homework), FORM | change)
        assert task_of(homework, "Ann").variant == printed
    assert teacher.get(url("key", homework)).context["outdated"] == 2
    teacher.post(url("replace-printed", homework))
    assert task_of(homework, "Ann").variant.level == 3


def test_a_sheet_has_the_note_the_pupils_due_date_and_a_name_on_each_question(teacher, classroom):
    due = datetime(2099, 1, 1, tzinfo=UTC)
    assignment = assign(classroom, TYPE, TYPE, intro="Use <b>pencil", due_at=due)
    arrange(teacher, assignment, "Bo", extended_to="2099-02-03T09:00")
    ann, bo = teacher.get(url("sheets", assignment)).text.split('<section class="sheet')[1:]
    assert "Use &lt;b&gt;pencil" in ann
    assert ("Due 1 January 2099, 03:00" in ann, "Due 3 February 2099, 09:00" in bo) == (True, True)
    assert bo.count('"whose">Bo<') == 2


def test_a_teachers_own_puzzle_is_set_and_outlives_its_deletion(
    teacher, ada, classroom, make_puzzle, run_jobs
):
    revision = make_puzzle(ada, "3o!", visibility="private")
    assign(classroom, f"{TYPE} puzzle={revision.puzzle_id}", ready=False)
    saving.delete(revision.puzzle)
    membership.create_pupils(classroom, [Entry("Cy")])
    run_jobs()
    page = Page(task_of(Assignment.objects.get(), "Cy"))
    assert len(page.right) == 3
    assert page.check(page.right).json()["mark"]["verdict"] == "right"


def test_each_pupil_gets_a_sheet_and_only_the_key_has_the_answers(teacher, homework):
    arrange(teacher, homework, "Bo", is_excused="on")
    variant = task_of(homework, "Ann").variant
    solved = variant.type.picture(variant.instance, variant.type.solution(variant.instance))
    sheets, key = (teacher.get(url(page, homework)).text for page in ("sheets", "key"))
    assert variant.type.picture(variant.instance) in sheets
    assert (solved in sheets, solved in key) == (False, True)
    assert sheets.count('<section class="sheet') == 1
