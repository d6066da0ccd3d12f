"""One pupil's board, as the teacher sees it."""

from decimal import Decimal
from typing import NamedTuple

from django.db.models import Q

from puzzles.engines.messages import Json
from recreations.classroom.marking.grading import Exclusion, Outcome, Try
from recreations.classroom.work.standing import Standing
from recreations.learning.models import Attempt, Task
from recreations.learning.variants import showing


class Entry(NamedTuple):
    """One attempt in the board's list."""

    outcome: Outcome
    mistake: str
    is_contestable: bool
    """Whether the teacher's accepting it makes any difference to the attempt."""
    is_undecided: bool
    points_otherwise: Decimal | None
    """The exercise's mark if that decision were reversed."""


class Board:
    def __init__(self, task: Task, attempt: str, *, is_solution: bool) -> None:
        self.task, self.is_solution = task, is_solution
        self.attempts = list(task.attempts.all())
        self.chosen = next((each for each in self.attempts if str(each.pk) == attempt), None)
        self.variant = self.chosen.variant if self.chosen else task.variant
        self.standing = Standing(task, task.arrangement, list(map(Try.of, self.attempts)))

    def history(self) -> list[Entry]:
        return [self._entry(outcome) for outcome in self.standing.grade.outcomes]

    def _entry(self, outcome: Outcome) -> Entry:
        attempt, standing = outcome.attempt, self.standing
        is_contestable = outcome.exclusion != Exclusion.MALFORMED and bool(
            attempt.is_accepted
            or outcome.is_delayed
            or outcome.exclusion
            or (outcome.is_reduced and outcome.points != 0)
        )
        otherwise = standing.grade
        if is_contestable:
            otherwise = standing.grade_if(attempt, is_accepted=not attempt.is_accepted)
        mistake = showing.mistake_name(self.variant.type, attempt.mistake)
        is_undecided = attempt in standing.undecided
        return Entry(outcome, mistake, is_contestable, is_undecided, otherwise.points)

    def play(self) -> Json | None:
        variant = self.variant
        if not variant.is_ready:
            return None
        if self.is_solution:
            return showing.board(variant, variant.type.solution(variant.instance))
        if attempt := self.chosen or self._just_checked():
            return showing.board(variant, attempt.answer, attempt.mark)
        return showing.board(variant, self.task.draft)

    def _just_checked(self) -> Attempt | None:
        """The last attempt, if the pupil has changed nothing since."""
        now = self.task.variant_id, self.task.draft
        return next((a for a in self.attempts[-1:] if (a.variant_id, a.answer) == now), None)


def neighbours(task: Task) -> dict[str, str | None]:
    """The tasks above and below this one in the grid, passing over excused pupils."""
    column = Task.objects.filter(
        Q(arrangement__is_excused=False) | Q(pk=task.pk),
        exercise=task.exercise_id,
        arrangement__member__left_at=None,
    )
    keys = [None, *column.order_by("arrangement__member").values_list("pk", flat=True), None]
    if task.pk not in keys:
        return {"previous": None, "next": None}
    here = keys.index(task.pk)
    return {"previous": keys[here - 1], "next": keys[here + 1]}
