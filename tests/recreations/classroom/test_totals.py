"""The gradebook's short cut gives what grading every attempt gives."""

from datetime import timedelta
from decimal import Decimal
from random import Random

import pytest
from django.utils import timezone

from puzzles.exercises import Verdict
from recreations.accounts.models import User
from recreations.classroom.gradebook import totals
from recreations.classroom.marking.grading import Try
from recreations.classroom.models import Late, Membership
from recreations.classroom.work.standing import progress_of
from recreations.learning.models import Attempt, Task, Variant
from tests.recreations.classroom.factories import TYPE, assign, make_class

STEPS = (
    f"{TYPE} points=3",
    TYPE,
    "```poll points=1\nWhich?\n- A\n- B\n```",
    "```explain\nWhy?\n```",
)


def crowd(teacher, size):
    classroom = make_class(teacher)
    users = User.objects.bulk_create(User(username=f"pupil-{n}") for n in range(size))
    Membership.objects.bulk_create(Membership(classroom=classroom, user=user) for user in users)
    return classroom


@pytest.mark.parametrize("seed", [1, 2])
def test_totals_agree_with_grading_each_task(ada, seed):
    random, due, classroom = Random(seed), timezone.now(), crowd(ada, 40)
    times = [due + timedelta(hours=hours) for hours in (-1, 0, 1, 3)]
    rules = [{}, {"attempts": 1}, *({"due_at": due, "late": late} for late in Late)]
    rules += [{"due_at": due + timedelta(hours=2), "late": Late.HALF, "attempts": 2}]
    assignments = [assign(classroom, *STEPS, ready=False, same_variant=True, **r) for r in rules]
    assignments.append(assign(classroom, "Only reading."))

    def sometimes(value, otherwise=None):
        return value if random.random() < 0.08 else otherwise

    for assignment in assignments:
        places = list(assignment.arrangements.all())
        for each in places:
            each.is_excused, each.step = sometimes(True, False), random.choice([0, 1])
            each.extended_to = random.choice([None, None, times[2]])
        assignment.arrangements.bulk_update(places, ["is_excused", "step", "extended_to"])
    tasks, attempts = list(Task.objects.all()), []
    earlier = Variant.objects.create(name=TYPE, level=1, version=1).pk
    for task in tasks:
        task.override = random.choice([None, None, None, Decimal("0.5"), Decimal(1)])
        task.reopened_at = task.override and random.choice([None, None, times[2]])
        count = random.choice([0, 1, 1, 1, 2, 2, 3, sometimes(17, 1)])
        attempts += [
            Attempt(
                task=task,
                key=str(number),
                variant_id=sometimes(earlier, task.variant_id),
                verdict=Verdict.WRONG if count == 17 and number else random.choice(list(Verdict)),
                created_at=time,
                checked_at=sometimes(times[0]),
                is_accepted=sometimes(random.random() < 0.7),
                is_after_replacement=sometimes(True, False),
                mark={},
            )
            for number, time in enumerate(sorted(random.choices(times, k=count)))
        ]
    written = set(Task.objects.filter(exercise__name="sheet.explain").values_list("pk", flat=True))
    for attempt in (each for each in attempts if each.task_id in written):
        attempt.verdict, attempt.is_returned = Verdict.RECEIVED, random.random() < 0.3
        attempt.share = random.choice([None, Decimal("0.5"), Decimal(1)])
    Task.objects.bulk_update([each for each in tasks if each.override], ["override", "reopened_at"])
    Attempt.objects.bulk_create(attempts)
    Task.objects.filter(pk=tasks[0].pk).delete()

    found = totals.totals_of(assignments)
    for assignment in assignments:
        for progress in progress_of(assignment.arrangements.all()):
            cell = found[assignment.pk][progress.arrangement.member_id]
            points = {each.task.exercise_id: each.points for each in progress.standings}
            assert (cell.total, cell.is_finished) == (progress.total, progress.is_finished)
            assert cell.points == [points.get(each.pk) for each in assignment.exercises.all()]


def test_pupils_who_answered_alike_are_graded_once(ada):
    assignment = assign(crowd(ada, 20), TYPE, ready=False)
    Attempt.objects.bulk_create(
        Attempt(task=task, variant_id=task.variant_id, verdict="right", mark={})
        for task in Task.objects.all()
    )
    [cell] = set(totals.totals_of([assignment])[assignment.pk].values())
    assert (cell.total.points, cell.is_finished) == (1, True)


def test_the_short_cut_knows_all_that_a_mark_depends_on():
    """Give a new field its place in totals.py, and in the first test here."""
    irrelevant = {"id", "task_id", "key", "mistake", "reviewed_at"}
    assert set(Try._fields) - irrelevant == {
        *("variant_id", "verdict", "created_at", "checked_at"),
        *("is_after_replacement", "is_accepted", "share", "is_returned"),
    }
