"""How pupils stand, worked out from their attempts in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from django.db import models
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from puzzles.exercises import Verdict
from puzzles.services.batches import batched
from puzzles.services.prepared import Prepared
from recreations.classroom.marking.grading import (
    Exclusion,
    Grade,
    Outcome,
    OwnMark,
    Rules,
    Try,
    grade,
    lifts_due_date,
)
from recreations.classroom.models import Arrangement, Assignment, Exercise, Late
from recreations.learning.models import Attempt, Task
from recreations.learning.questions import Explain, Poll

LATE_SHARES: dict[str, Decimal | None] = {
    Late.ACCEPT: Decimal(1),
    Late.HALF: Decimal("0.5"),
    Late.REFUSE: None,
}
UNCHECKED = {Poll.name, Explain.name}
TASKS_AT_ONCE = 2000
STUCK_AFTER_FAILURES = 2
STUCK_AFTER_SILENCE = timedelta(minutes=5)


class Status(models.TextChoices):
    NEW = "new", _("Not started")
    WORKING = "working", _("Working")
    STUCK = "stuck", _("Stuck")
    SENT = "sent", _("Handed in")
    RETURNED = "returned", _("Returned")
    SOLVED = "solved", _("Solved")
    MARKED = "marked", _("Marked")


FINISHED = {Status.SENT, Status.SOLVED, Status.MARKED}


def rules_of(arrangement: Arrangement, exercise: Exercise) -> Rules:
    assignment = arrangement.assignment
    late_share, is_poll = LATE_SHARES[assignment.late], exercise.name == Poll.name
    return Rules(
        arrangement.due_at,
        late_share,
        assignment.attempts,
        exercise.points,
        pays_any_answer=is_poll,
        waits_for_returned=not assignment.is_contest,
    )


@dataclass
class Standing:
    """On one task. Points come from all its variants, the rest from the present one."""

    task: Task
    arrangement: Arrangement
    sent: list[Try]

    @cached_property
    def grade(self) -> Grade:
        return self._graded(self.sent)

    def _graded(self, attempts: list[Try]) -> Grade:
        task = self.task
        own = None if task.override is None else OwnMark(task.override, task.reopened_at)
        return grade(attempts, rules_of(self.arrangement, task.exercise), own)

    def outcome_of(self, attempt: Attempt) -> Outcome:
        return next(each for each in self.grade.outcomes if each.attempt.id == attempt.pk)

    @cached_property
    def history(self) -> list[Try]:
        """The attempts that count."""
        return [each.attempt for each in self.grade.outcomes if not each.exclusion]

    @cached_property
    def tries(self) -> list[Try]:
        return [each for each in self.history if each.variant_id == self.task.variant_id]

    @property
    def is_right(self) -> bool:
        return any(each.verdict == Verdict.RIGHT for each in self.tries)

    @property
    def attempts_left(self) -> int | None:
        """None if there is no limit, as for an answer that no checker marks."""
        allowed = self.arrangement.assignment.attempts
        if self.task.exercise.name in UNCHECKED:
            return None
        used = sum(
            each.attempt.variant_id == self.task.variant_id
            for each in self.grade.outcomes
            if each.exclusion != Exclusion.MALFORMED
        )
        return None if allowed is None else max(allowed - used, 0)

    @property
    def is_a_vote(self) -> bool:
        """A poll that has been answered, which leaves nothing to mark."""
        return self.task.exercise.name == Poll.name and self.status == Status.SENT

    @cached_property
    def last_received(self) -> Outcome | None:
        """The newest vote or written answer that counts."""
        counted = (each for each in reversed(self.grade.outcomes) if not each.exclusion)
        return next((each for each in counted if each.attempt.verdict == Verdict.RECEIVED), None)

    @property
    def is_open(self) -> bool:
        if (last := self.last_received) and last.attempt.is_reviewed:
            is_in_time = not self.arrangement.is_closed or lifts_due_date(
                last, rules_of(self.arrangement, self.task.exercise)
            )
            return last.attempt.is_returned and is_in_time
        return not (self.is_right or self.attempts_left == 0 or self.arrangement.is_closed)

    @property
    def is_waiting(self) -> bool:
        """Whether it is still worth working on."""
        return self.is_open and self.status not in FINISHED

    @cached_property
    def status(self) -> Status:
        task = self.task
        if self.is_right:
            return Status.SOLVED
        if task.override is not None and task.reopened_at is None:
            return Status.SOLVED if task.override == task.exercise.points else Status.MARKED
        if last := self.last_received:
            if not last.attempt.is_reviewed:
                return Status.SENT
            if last.attempt.is_returned:
                return Status.RETURNED
            return Status.SOLVED if any(each.share == 1 for each in self.history) else Status.MARKED
        if task.active_at is None:
            return Status.NEW
        is_silent = timezone.now() - task.active_at > STUCK_AFTER_SILENCE
        if len(self.tries) >= STUCK_AFTER_FAILURES or self.attempts_left == 0:
            return Status.STUCK
        return Status.STUCK if is_silent and (self.tries or task.hints_taken) else Status.WORKING

    @property
    def points(self) -> Decimal | None:
        return self.grade.points

    @property
    def is_late(self) -> bool:
        return self.grade.is_late

    @property
    def own_mark(self) -> Decimal | None:
        """The teacher's mark, unless the pupil has improved on it."""
        if self.task.override is None and self.status != Status.SENT and self.last_received:
            return self.points
        return self.points if self.points == self.task.override else None

    def grade_if(self, attempt: Try, *, is_accepted: bool) -> Grade:
        decided = attempt._replace(is_accepted=is_accepted)
        return self._graded([decided if each == attempt else each for each in self.sent])

    @cached_property
    def undecided(self) -> list[Try]:
        """Answers that lost by being delivered late, and that no teacher has looked at."""
        delayed = [
            each.attempt
            for each in self.grade.outcomes
            if each.is_delayed or each.exclusion == Exclusion.REPLACED
        ]
        return [
            attempt
            for attempt in delayed
            if attempt.is_accepted is None
            and (accepted := self.grade_if(attempt, is_accepted=True))
            and (accepted.points, accepted.is_late) != (self.points, self.is_late)
        ]


class Total(NamedTuple):
    """What a gradebook says of one pupil's assignment."""

    points: Decimal | None
    max_points: int
    is_late: bool
    is_excused: bool


@dataclass(eq=False)
class Progress:
    """One pupil on one assignment."""

    arrangement: Arrangement
    standings: list[Standing] = field(default_factory=list)

    @property
    def points(self) -> Decimal | None:
        earned = [each.points for each in self.standings if each.points is not None]
        return sum(earned, Decimal(0)) if earned else None

    @property
    def total(self) -> Total:
        return Total(self.points, self.max_points, self.is_late, self.is_excused)

    @property
    def is_excused(self) -> bool:
        return self.arrangement.is_excused

    @property
    def max_points(self) -> int:
        return sum(each.task.exercise.points for each in self.standings)

    @property
    def status(self) -> Status:
        statuses = {each.status for each in self.standings if not each.is_a_vote}
        if not statuses:
            return Status.SOLVED if self.is_finished else Status.NEW
        if Status.STUCK in statuses:
            return Status.STUCK
        if len(statuses) > 1 and statuses <= FINISHED:
            return Status.SENT if Status.SENT in statuses else Status.MARKED
        return statuses.pop() if len(statuses) == 1 else Status.WORKING

    @property
    def is_finished(self) -> bool:
        if not self.standings:
            return self.arrangement.step > 0
        return all(each.status in FINISHED for each in self.standings)

    @property
    def solved(self) -> int:
        return sum(each.status == Status.SOLVED or each.is_a_vote for each in self.standings)

    @property
    def is_late(self) -> bool:
        return any(each.is_late for each in self.standings)

    @property
    def has_work_left(self) -> bool:
        return any(each.is_waiting for each in self.standings) or not (
            self.standings or self.is_finished
        )

    @property
    def resume_url(self) -> str:
        """Where the pupil left off; or a question that waits, if nothing from there on does."""
        here = self.arrangement.step
        if not here or self.arrangement.assignment.is_contest:
            return self.arrangement.get_absolute_url()
        waiting = [each.task.exercise.position or 0 for each in self.standings if each.is_waiting]
        if here not in waiting and any(s.task.exercise.position == here for s in self.standings):
            here += 1
        return self.arrangement.step_url(waiting[0] if waiting and waiting[-1] < here else here)

    def under(self, arrangement: Arrangement) -> "Progress":
        """The same work, with other rules."""
        return Progress(arrangement, [replace(s, arrangement=arrangement) for s in self.standings])


def progress_of(arrangements: QuerySet[Arrangement]) -> list[Progress]:
    """Five queries, for any number of pupils and assignments."""
    ordered = arrangements.select_related("member").order_by("member", "assignment")
    found = list(ordered.prefetch_related("assignment"))
    rows = Task.objects.filter(arrangement__in=[each.pk for each in found]).defer("draft")
    tasks = list(rows.order_by("exercise"))
    keys = {task.exercise_id for task in tasks}
    exercises = Exercise._base_manager.defer("wording").in_bulk(keys)
    for task in tasks:  # a join would make each exercise again for every pupil
        task.exercise = exercises[task.exercise_id]
    return _progress(found, tasks)


@Prepared
def _tasks_in(arrangements: list[int]) -> QuerySet[Task]:
    tasks = Task.objects.filter(arrangement__in=arrangements).select_related("exercise")
    return tasks.defer("draft", "exercise__wording").order_by("exercise")


@Prepared
def _sent_in(arrangements: list[int]) -> QuerySet[Attempt, Any]:
    return Attempt.objects.filter(task__arrangement__in=arrangements).values_list(*Try._fields)


@Prepared
def _sent_to(task: str) -> QuerySet[Attempt, Any]:
    return Attempt.objects.filter(task=task).values_list(*Try._fields)


def progress_on(*arrangements: Arrangement) -> list[Progress]:
    """For those that are at hand with their assignments. Two queries."""
    return _progress(arrangements, _tasks_in.all([each.pk for each in arrangements]))


def _progress(arrangements: Iterable[Arrangement], tasks: list[Task]) -> list[Progress]:
    found = {arrangement.pk: Progress(arrangement) for arrangement in arrangements}
    history = _history(map(Try._make, _sent_in.all(list(found))))
    for task in tasks:
        progress = found[task.arrangement_id]
        progress.standings.append(Standing(task, progress.arrangement, history[task.pk]))
    return list(found.values())


def standings_of(keys: Iterable[str], assignments: Mapping[str, Assignment]) -> dict[str, Standing]:
    """On these tasks, by their ids. They belong to these assignments."""
    exercises = Exercise._base_manager.filter(assignment__in=assignments).defer("wording").in_bulk()
    standings = {}
    for batch in batched(keys, TASKS_AT_ONCE):
        history = _history(tries(Attempt.objects.filter(task__in=batch)))
        for task in Task.objects.filter(pk__in=batch).select_related("arrangement").defer("draft"):
            task.arrangement.assignment = assignments[task.arrangement.assignment_id]
            task.exercise = exercises[task.exercise_id]
            standings[task.pk] = Standing(task, task.arrangement, history[task.pk])
    return standings


def _history(attempts: Iterable[Try]) -> dict[str, list[Try]]:
    history = defaultdict(list)
    for attempt in attempts:
        history[attempt.task_id].append(attempt)
    return history


def standing_on(task: Task) -> Standing:
    return Standing(task, task.arrangement, list(map(Try._make, _sent_to.all(task.pk))))


def tries(attempts: QuerySet[Attempt]) -> list[Try]:
    return [Try(*values) for values in attempts.values_list(*Try._fields)]
