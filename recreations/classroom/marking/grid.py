"""An assignment at a glance. It takes the same queries for any number of pupils."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from recreations.classroom.classes.sample import rehearse
from recreations.classroom.marking.grading import Try
from recreations.classroom.models import Assignment, Exercise, Membership
from recreations.classroom.work.standing import Standing, Status, progress_of
from recreations.learning.models import Variant
from recreations.learning.variants import making, showing

RARE = {Status.RETURNED, Status.SENT, Status.MARKED}
_last_touched = attrgetter("task.active_at")


@dataclass(frozen=True)
class Mistake:
    """One wrong method, and everyone who used it, on whatever variant and exercise of its type."""

    exercise: Exercise
    name: str
    examples: list[tuple[Membership, Try]]


class Grid:
    def __init__(self, assignment: Assignment) -> None:
        variants = Variant.objects.filter(exercise__assignment=assignment)
        making.collect(variants)
        if assignment.classroom.is_sample:
            rehearse(assignment)
        self.exercises = list(assignment.exercises.all())
        self.rows = progress_of(assignment.arrangements.filter(member__left_at=None))
        self.counted = [row for row in self.rows if not row.arrangement.is_excused]
        unmade = variants.filter(is_ready=False, tasks__isnull=False).distinct()
        failures = [failure for _pk, failure in unmade.values_list("pk", "failure")]
        self.being_made = failures.count(None)
        self.failures = sorted({showing.translated(each) for each in failures if each})

    def tally(self) -> list[tuple[Status, int]]:
        counts = Counter(row.status for row in self.counted)
        return [(each, counts[each]) for each in Status if counts[each] or each not in RARE]

    @cached_property
    def undecided(self) -> list[Standing]:
        return [standing for standing in self._standings() if standing.undecided]

    def solved(self) -> list[tuple[Exercise, int]]:
        solved = Counter(s.task.exercise_id for s in self._standings() if s.status == Status.SOLVED)
        return [(exercise, solved[exercise.pk]) for exercise in self.exercises]

    @cached_property
    def stuck(self) -> list[Standing]:
        """Pupils who are stuck on what they touched last, from the longest waiting."""
        now_at = [
            max(begun, key=_last_touched)
            for row in self.counted
            if (begun := [each for each in row.standings if each.task.active_at])
        ]
        return sorted((each for each in now_at if each.status == Status.STUCK), key=_last_touched)

    def mistakes(self) -> list[Mistake]:
        made: dict[tuple[str, str], dict[Membership, Try]] = {}
        for standing in self._standings():
            for attempt in standing.history:
                if attempt.mistake:
                    pupils = made.setdefault((standing.task.exercise.name, attempt.mistake), {})
                    pupils.setdefault(standing.arrangement.member, attempt)
        by_name = {exercise.name: exercise for exercise in self.exercises}
        found = [
            Mistake(
                by_name[name], showing.mistake_name(by_name[name].type, code), [*pupils.items()]
            )
            for (name, code), pupils in made.items()
        ]
        return sorted(found, key=lambda mistake: -len(mistake.examples))

    def _standings(self) -> list[Standing]:
        return [standing for row in self.counted for standing in row.standings]
