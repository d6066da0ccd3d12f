"""What an edit would do to an assignment's marks. The teacher confirms it before it is made."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.http import QueryDict

from recreations.classroom.marking.grading import Try
from recreations.classroom.models import Assignment
from recreations.classroom.work.standing import Progress, progress_of
from recreations.learning.models import Task

Edit = Callable[[Progress], Progress]
"""Gives a pupil's progress as it would be. It saves nothing, and changes nothing in place."""


@dataclass(frozen=True)
class TaskChange:
    task: Task
    before: Decimal | None
    after: Decimal | None
    verdicts: list[tuple[Try, Try]]


@dataclass(frozen=True)
class PupilChange:
    before: Progress
    after: Progress

    @cached_property
    def tasks(self) -> list[TaskChange]:
        changes = []
        edited = {each.task.pk: each for each in self.after.standings}
        for old in self.before.standings:
            new = edited.pop(old.task.pk, None)
            sent = zip(old.sent, (new or old).sent, strict=True)
            verdicts, points = [(a, b) for a, b in sent if a != b], new.points if new else None
            if verdicts or old.points != points:
                changes.append(TaskChange(old.task, old.points, points, verdicts))
        returning = [each for each in edited.values() if each.points is not None]
        return changes + [TaskChange(each.task, None, each.points, []) for each in returning]

    def __bool__(self) -> bool:
        if self.before.arrangement.is_excused and self.after.arrangement.is_excused:
            return any(each.verdicts for each in self.tasks)
        has_mark = self.before.points is not None
        return bool(self.tasks) or (has_mark and _basis(self.before) != _basis(self.after))

    def summary(self) -> object:
        """Without the points that the edit leaves alone, which move all through a lesson."""
        tasks = [(each.task.pk, each.before, each.after, each.verdicts) for each in self.tasks]
        return self.before.arrangement.pk, _basis(self.before), _basis(self.after), tasks


def _basis(progress: Progress) -> int | None:
    """What the pupil's points are out of, unless the pupil is excused."""
    return None if progress.arrangement.is_excused else progress.max_points


class Preview:
    """`warnings` are other effects of the edit that should not pass unseen.

    `about` names the edit, where the form that confirms it does not hold it.
    """

    def __init__(
        self, assignment: Assignment, edit: Edit, warnings: Sequence[str] = (), about: str = ""
    ) -> None:
        self.about = about
        now = progress_of(assignment.arrangements.all())
        self.changes = [change for each in now if (change := PupilChange(each, edit(each)))]
        self.warnings = list(warnings)

    def __bool__(self) -> bool:
        return bool(self.changes or self.warnings)

    @cached_property
    def digest(self) -> str:
        effects = self.about, self.warnings, [change.summary() for change in self.changes]
        return hashlib.sha256(repr(effects).encode()).hexdigest()

    def is_confirmed(self, sent: QueryDict) -> bool:
        """Whether there is nothing to confirm, or the teacher confirmed exactly these effects."""
        return not self or sent.get("confirm") == self.digest
