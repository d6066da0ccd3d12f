"""How a whole class stands on its assignments, without reading every attempt.

Under the same rules, two tasks have the same mark if they have the same kinds of attempt and the
same own mark. The database tallies those kinds, and one task of each sort is graded for them all.
A task that is unusual in any way is graded by itself. Nothing is stored, so nothing can go stale.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from itertools import product
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import (
    BigIntegerField,
    Case,
    CharField,
    F,
    Func,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Value,
    When,
)
from django.db.models.functions import Cast, Coalesce, Concat

from puzzles.exercises import Verdict
from recreations.classroom.marking.grading import Rules
from recreations.classroom.models import Arrangement, Assignment, Exercise
from recreations.classroom.work.standing import Progress, Total, rules_of, standings_of
from recreations.learning.models import Attempt, Task
from recreations.learning.questions import Explain

# A task's tally is a hexadecimal number with a digit for each kind of attempt: each verdict in
# time, then each verdict late. Above those digits is the count of them all.
BASE = 16
VERDICTS = [each for each in Verdict if each != Verdict.MALFORMED]
FIRST_LATE = BASE ** len(VERDICTS)
ONE_ATTEMPT = FIRST_LATE**2
UNUSUAL = BASE * ONE_ATTEMPT
"""From here on a digit may have overflowed. One unusual attempt counts for as much."""


@dataclass(frozen=True, eq=False)
class Cell:
    """One pupil on one assignment. Pupils who stand alike share one."""

    total: Total
    is_finished: bool
    points: list[Decimal | None]
    """For each of the assignment's exercises."""


class Column:
    """One exercise: for each arrangement, the task that is graded in place of the pupil's own."""

    def __init__(self, rules: Rules, first_of_sort: dict[Hashable, str]) -> None:
        self.samples: dict[int, str] = {}
        self.first_of_sort = first_of_sort
        # Beyond the limit, the order of the attempts matters.
        self.usual_below = min(((rules.max_attempts or BASE) + 1) * ONE_ATTEMPT, UNUSUAL)


def totals_of(assignments: Sequence[Assignment]) -> dict[str, dict[str, Cell]]:
    """By the ids of the assignment and of the pupil's membership."""
    by_id = {each.pk: each for each in assignments}
    places = Arrangement._base_manager.filter(assignment__in=by_id)
    columns = _columns(by_id, set(places.exclude(extended_to=None).values_list("pk", flat=True)))
    keys = {key for own in columns.values() for each in own for key in each.samples.values()}
    standings = standings_of(keys, by_id)
    stand_ins = {
        (is_excused, has_begun): Arrangement(is_excused=is_excused, step=int(has_begun))
        for is_excused, has_begun in product((False, True), repeat=2)
    }

    @cache
    def cell(is_excused: bool, has_begun: bool, *keys: str) -> Cell:
        found = [standings.get(key) for key in keys]
        progress = Progress(stand_ins[is_excused, has_begun], list(filter(None, found)))
        points = [each.points if each else None for each in found]
        return Cell(progress.total, progress.is_finished, points)

    totals: dict[str, dict[str, Cell]] = {pk: {} for pk in by_id}
    rows = places.values_list("pk", "assignment", "member", "is_excused", "step")
    for pk, assignment, member, is_excused, step in _raw(rows):
        samples = [column.samples.get(pk) for column in columns[assignment]]
        totals[assignment][member] = cell(bool(is_excused), step > 0, *samples)
    return totals


def _columns(
    assignments: Mapping[str, Assignment], extended: Collection[int]
) -> dict[str, list[Column]]:
    """Each assignment's, in order. `extended` are the arrangements with a due date of their own."""
    by_assignment: dict[str, list[Column]] = {pk: [] for pk in assignments}
    by_exercise = {}
    by_rules: dict[Rules, dict[Hashable, str]] = defaultdict(dict)
    for exercise in Exercise.objects.filter(assignment__in=assignments).defer("wording"):
        rules = rules_of(Arrangement(assignment=assignments[exercise.assignment_id]), exercise)
        by_exercise[exercise.pk] = Column(rules, by_rules[rules._replace(due_at=None)])
        by_assignment[exercise.assignment_id].append(by_exercise[exercise.pk])
    own_mark = Cast("override", CharField())
    tasks = Task.objects.filter(exercise__in=by_exercise)
    reviews = _reviews(assignments)
    rows = tasks.values_list("pk", "arrangement", "exercise", own_mark, _tally())
    for pk, arrangement, exercise, mark, tally in _raw(rows):
        column = by_exercise[exercise]
        has_own_date = arrangement in extended and tally % ONE_ATTEMPT >= FIRST_LATE
        if tally >= column.usual_below or has_own_date:
            column.samples[arrangement] = pk
        else:
            sort = _kinds(tally), mark, reviews.get(pk)
            column.samples[arrangement] = column.first_of_sort.setdefault(sort, pk)
    return by_assignment


def _reviews(assignments: Collection[str]) -> dict[str, str]:
    """For each task with written answers: what became of them, in order, since that matters."""
    written = Exercise.objects.filter(assignment__in=assignments, name=Explain.name)
    is_late = Q(attempts__created_at__gt=F("exercise__assignment__due_at"))
    review = Concat(
        "attempts__verdict",
        Cast("attempts__share", CharField()),
        Case(When(attempts__is_returned=True, then=Value(" returned"))),
        Case(When(is_late, Value(" late"))),
    )
    # From the tasks: asked for the attempts in order, SQLite reads all those of the site.
    rows = Task.objects.filter(exercise__in=written).values_list("attempts", "pk", review)
    reviews: dict[str, str] = defaultdict(str)
    for _id, task, text in sorted(row for row in _raw(rows) if row[0]):
        reviews[task] += text + ","
    return reviews


def _tally() -> Cast:
    """Lateness is by the class's due date."""

    def by_verdict(unit: int) -> Case:
        digits = enumerate(VERDICTS)
        cases = [When(verdict=each, then=ONE_ATTEMPT + unit * BASE**at) for at, each in digits]
        return Case(*cases, default=0)

    unusual = Q(is_accepted=True) | Q(is_after_replacement=True) | ~Q(variant=OuterRef("variant"))
    is_late = Q(created_at__gt=OuterRef("exercise__assignment__due_at"))
    weight = Case(
        When(unusual, UNUSUAL), When(is_late, by_verdict(FIRST_LATE)), default=by_verdict(1)
    )
    # Not Sum, to which Django would add a GROUP BY.
    tally = Func(weight, function="SUM", output_field=BigIntegerField())
    sent = Subquery(Attempt.objects.filter(task=OuterRef("pk")).order_by().values(tally=tally))
    # After a new variant, an own mark is weighed against the attempts by their times.
    whole = Case(When(reopened_at=None, then=Coalesce(sent, 0)), default=UNUSUAL)
    return Cast(whole, BigIntegerField())


@lru_cache(maxsize=4096)
def _kinds(tally: int) -> int:
    """Which kinds occur. How often makes no difference to the mark."""
    return sum(1 << at for at in range(2 * len(VERDICTS)) if tally // BASE**at % BASE)


def _raw(rows: QuerySet[Any, Any]) -> Iterator[tuple[Any, ...]]:
    """Texts, integers and truth values, without Django's converting each of them."""
    try:
        sql, params = rows.query.sql_with_params()
    except EmptyResultSet:
        return
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        while batch := cursor.fetchmany(5000):
            yield from batch
