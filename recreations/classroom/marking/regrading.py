"""Running today's checkers over the stored answers, on the stored instances."""

from collections.abc import Mapping
from dataclasses import replace

from puzzles.exercises import Instance, Verdict
from puzzles.exercises.base import CHECKER_FAILED
from puzzles.services.quotas import TooMany
from recreations.accounts.models import User
from recreations.classroom.marking.grading import Try
from recreations.classroom.models import Assignment
from recreations.classroom.work.standing import Progress
from recreations.learning.models import Attempt, Variant
from recreations.learning.models.work import MARK_FIELDS
from recreations.learning.player.checking import mark_again
from recreations.learning.variants.showing import Pending


class Regrade:
    """A checker that fails today takes away no mark that it gave before.

    With `instances`, by exercise, only those exercises are marked again, as if they had them.
    """

    def __init__(
        self, assignment: Assignment, teacher: User, instances: Mapping[int, Instance] | None = None
    ) -> None:
        self.is_waiting = False  # for a worker, so that `changed` is incomplete
        self.changed: dict[int, Attempt] = {}
        exercises = assignment.exercises.all() if instances is None else list(instances)
        sent = Attempt.objects.filter(task__exercise__in=exercises)
        checked = sent.exclude(verdict=Verdict.RECEIVED)
        stored = list(checked.defer("mark"))
        variants = Variant.objects.filter(exercise__in=exercises).in_bulk()
        for variant in variants.values():
            variant.instance = (instances or {}).get(variant.exercise_id or 0, variant.instance)
        for attempt in stored:
            try:
                mark = mark_again(variants[attempt.variant_id], attempt.answer, teacher)
            except (Pending, TooMany):
                self.is_waiting = True
                continue
            differs = (mark.verdict, mark.mistake) != (attempt.verdict, attempt.mistake)
            if differs and mark.message != CHECKER_FAILED:
                attempt.record(mark)
                self.changed[attempt.pk] = attempt

    def applied_to(self, progress: Progress) -> Progress:
        standings = [
            replace(each, sent=[*map(self._regraded, each.sent)]) for each in progress.standings
        ]
        return replace(progress, standings=standings)

    def _regraded(self, old: Try) -> Try:
        new = self.changed.get(old.id)
        return old._replace(verdict=new.verdict, mistake=new.mistake) if new else old

    def save(self) -> int:
        return Attempt.objects.bulk_update(self.changed.values(), MARK_FIELDS, batch_size=200)
