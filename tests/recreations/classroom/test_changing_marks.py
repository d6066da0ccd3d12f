"""A mark changes only on purpose."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from recreations.classroom.models import Arrangement
from recreations.classroom.work.standing import progress_of, standing_on
from recreations.learning.models import Attempt
from tests.forms import as_sent
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    assign,
    confirmed,
    make_pending_variants,
    rewrite,
    task_of,
    url,
)

DAY = timedelta(days=1)
FUTURE = "2099-01-01T09:00"


def answer(task, verdict, days_ago=0, **rest):
    return task.attempts.create(
        variant=task.variant,
        key=f"key-{Attempt.objects.count()}",
        answer=task.variant.type.solution(task.variant.instance),
        verdict=verdict,
        mark={"verdict": verdict, "mistake": ""},
        created_at=timezone.now() - days_ago * DAY,
        **rest,
    )


def mark(progress):
    return "excused" if progress.arrangement.is_excused else (progress.points, progress.max_points)


def mark_of(assignment, name):
    return mark(*progress_of(Arrangement.objects.filter(assignment=assignment, member__name=name)))


@pytest.fixture
def partly_late(classroom):
    """Ann has 1.5 of 3: a second attempt on time, a late answer, and nothing."""
    assignment = assign(classroom, TYPE, TYPE, TYPE, due_at=timezone.now() - DAY, late="half")
    answer(task_of(assignment, "Ann", 0), "wrong", 3)
    answer(task_of(assignment, "Ann", 0), "right", 2)
    answer(task_of(assignment, "Ann", 1), "right")
    return assignment


def edit_of(teacher, assignment, change):
    """The address and the data with which the teacher's page would make this change."""
    if change.keys() & {"own_level", "extended_to", "is_excused"}:
        address, ann = url("arrange", assignment), assignment.classroom.members.get(name="Ann")
        change = {f"{ann.pk}-{name}": value for name, value in change.items()}
        return address, as_sent(teacher.get(address)) | change
    address = url("edit-assignment", assignment)
    return address, as_sent(teacher.get(address)) | change


@pytest.mark.parametrize(
    ("change", "after"),
    [
        ({"late": "refuse"}, (1, 3)),
        ({"late": "accept"}, (2, 3)),
        ({"due_at": FUTURE}, (2, 3)),
        ({"due_at": ""}, (2, 3)),
        ({"due_at": "2020-01-01T09:00"}, (1, 3)),
        ({"attempts": 1}, (0.5, 3)),
        ({"extended_to": FUTURE}, (2, 3)),
        ({"is_excused": "on"}, "excused"),
    ],
)
def test_an_edit_shows_the_marks_that_it_would_change_first(teacher, partly_late, change, after):
    address, sent = edit_of(teacher, partly_late, change)
    preview = teacher.post(address, sent).context["preview"]
    assert [(mark(each.before), mark(each.after)) for each in preview.changes] == [
        ((1.5, 3), after)
    ]
    assert mark_of(partly_late, "Ann") == (1.5, 3)
    assert teacher.post(address, sent | {"confirm": preview.digest}).status_code == 302
    assert mark_of(partly_late, "Ann") == after


@pytest.mark.parametrize(
    "change", [{"title": "New"}, {"level": 3}, {"own_level": 2}, {"attempts": 2}]
)
def test_an_edit_that_changes_no_mark_is_saved_at_once(teacher, partly_late, change):
    assert teacher.post(*edit_of(teacher, partly_late, change)).status_code == 302
    assert mark_of(partly_late, "Ann") == (1.5, 3)


def test_an_excused_pupil_has_no_mark_to_change(teacher, partly_late):
    Arrangement.objects.update(is_excused=True)
    assert teacher.post(*edit_of(teacher, partly_late, {"late": "refuse"})).status_code == 302
    preview = teacher.post(*edit_of(teacher, partly_late, {"is_excused": ""})).context["preview"]
    assert [mark(each.after) for each in preview.changes] == [(1, 3)]


def test_the_teacher_is_asked_again_if_the_changes_differ_by_then(teacher, partly_late):
    address, sent = edit_of(teacher, partly_late, {"late": "refuse"})
    digest = teacher.post(address, sent).context["preview"].digest
    answer(task_of(partly_late, "Bo"), "right")
    assert "differ from those" in teacher.post(address, sent | {"confirm": digest}).text
    assert mark_of(partly_late, "Bo") == (0.5, 3)


def test_points_that_an_edit_leaves_alone_may_move_meanwhile(teacher, partly_late):
    address, sent = rewrite(partly_late, *4 * [TYPE]), {}
    digest = teacher.post(address, sent).context["preview"].digest
    answer(task_of(partly_late, "Ann", 2), "right")
    assert teacher.post(address, sent | {"confirm": digest}).status_code == 302


@pytest.mark.parametrize("own", ["0.25", "1"])
def test_a_new_variant_is_shown_and_can_improve_on_an_own_mark(teacher, homework, own):
    page = Page(task_of(homework, "Ann"))
    page.check(page.right)
    teacher.post(url("board", page.task), {"override": own})
    teacher.post(url("new-variant", page.task))
    make_pending_variants()
    [to_do] = page.client.get(url("my-work")).context["to_do"]
    assert (to_do.resume_url, to_do.points) == (url("step", homework, 1), Decimal(own))
    fresh = Page(page.task)
    fresh.check(fresh.wrong[0])
    assert mark_of(homework, "Ann") == (Decimal(own), 1)
    fresh.check(fresh.right)
    teacher.post(url("board", page.task), {"override": own, "note": "Better"})
    assert mark_of(homework, "Ann") == (1, 1)
    teacher.post(url("board", page.task), {"override": "0.5"})
    assert mark_of(homework, "Ann") == (0.5, 1)


@pytest.mark.parametrize(("late", "by_rule"), [("refuse", None), ("half", 0.5), ("accept", 1)])
def test_a_delayed_answer_shows_both_times_and_can_be_accepted(teacher, classroom, late, by_rule):
    assignment = assign(classroom, due_at=timezone.now() - DAY, late=late)
    task = task_of(assignment, "Ann")
    attempt = answer(task, "right", checked_at=timezone.now() - 2 * DAY)
    answer(task_of(assignment, "Bo"), "right", checked_at=timezone.now())

    def waiting():
        return [s.task for s in teacher.get(url("grid", assignment)).context["grid"].undecided]

    assert (waiting(), standing_on(task).points) == ([task], by_rule)
    board = teacher.get(url("board", task)).text
    for moment in (attempt.checked_at, attempt.created_at):
        assert f"{moment.astimezone(classroom.zone):%-d %B %Y, %H:%M:%S}" in board
    teacher.post(url("decide", task), {"accept": attempt.pk})
    assert (waiting(), standing_on(task).points, standing_on(task).is_late) == ([], 1, False)
    teacher.post(url("decide", task), {"decline": attempt.pk})
    assert (waiting(), standing_on(task).points) == ([], by_rule)
    elsewhere = url("decide", task_of(assignment, "Bo"))
    assert teacher.post(elsewhere, {"accept": attempt.pk}).status_code == 404


def test_an_excused_pupil_is_left_out_of_every_count(teacher, classroom):
    assignment = assign(classroom, TYPE, TYPE)
    solved, stuck = (Page(task_of(assignment, "Bo", position)) for position in (0, 1))
    solved.check(solved.right)
    for wrong in stuck.wrong[:2]:
        stuck.check(wrong)

    def counts():
        grid = teacher.get(url("grid", assignment)).context["grid"]
        following = teacher.get(url("board", task_of(assignment, "Ann"))).context["around"]["next"]
        return [
            grid.stuck,
            grid.solved()[0][1],
            grid.mistakes(),
            dict(grid.tally())["stuck"],
            following,
        ]

    assert all(counts())
    confirmed(
        teacher,
        url("arrange", assignment),
        {
            f"{solved.task.arrangement.member_id}-{name}": value
            for name, value in {"own_level": "", "is_excused": "on"}.items()
        },
    )
    assert Arrangement.objects.get(is_excused=True).member.name == "Bo"
    assert not any(counts())
