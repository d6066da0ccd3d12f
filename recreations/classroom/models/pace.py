"""Where a teacher holds a class in an assignment, and what the projector shows meanwhile."""

from datetime import datetime, timedelta
from typing import NamedTuple, Self

from django.db import models
from django.utils import timezone

from recreations.classroom.models.assignments import Assignment, Mode

HOLD_LASTS = timedelta(hours=2)
"""From the teacher's last command, so that a forgotten pause does not lock the homework."""
WAIT_LASTS = timedelta(days=7)
"""How long an assignment that is to be led stays on its first step, if nobody leads it."""


class Hold(NamedTuple):
    """What binds the pupils now. With no `first` and `last`, every step is open."""

    first: int | None = None
    last: int | None = None
    is_paused: bool = False
    ends_at: datetime | None = None

    def nearest(self, number: int, steps: int) -> int:
        """The open step closest to this one."""
        return min(max(number, self.first or 1), self.last or steps, steps)

    def within(self, steps: int) -> "Hold":
        """The sheet may have become shorter than the range."""
        if self.first is None or self.last is None:
            return self
        return self._replace(first=min(self.first, steps), last=min(self.last, steps))


class View(models.TextChoices):
    STEP = "step"
    ANSWERS = "answers"
    MISTAKES = "mistakes"


class Pace(models.Model):
    """It is made by the teacher's first command. Read it through `Pace.of`."""

    assignment = models.OneToOneField(
        Assignment, primary_key=True, on_delete=models.CASCADE, related_name="pace"
    )
    first = models.PositiveSmallIntegerField(null=True, help_text="Empty: every step is open.")
    last = models.PositiveSmallIntegerField(null=True)
    is_paused = models.BooleanField(default=False)
    led_at = models.DateTimeField(null=True, help_text="When the teacher last gave a command.")

    step = models.PositiveSmallIntegerField(default=1, help_text="On the projector.")
    view = models.CharField(max_length=10, choices=View, default=View.STEP)
    shows_verdicts = models.BooleanField(default=False)
    shows_first_tries = models.BooleanField(default=False, help_text="And not the latest.")
    enlarged = models.BigIntegerField(null=True, help_text="The id of an attempt.")
    picked = models.JSONField(default=list, help_text="The ids of the written answers to show.")

    def __str__(self) -> str:
        return f"{self.assignment}: {self.first}-{self.last}"

    @classmethod
    def of(cls, assignment: Assignment) -> Self:
        found: Self | None = getattr(assignment, "pace", None)
        number = 1 if assignment.mode == Mode.LED else None
        return found or cls(assignment=assignment, first=number, last=number)

    @property
    def hold(self) -> Hold:
        if self.assignment.is_contest or (self.first is None and not self.is_paused):
            return Hold()
        ends_at = self.led_at + HOLD_LASTS if self.led_at else self._waits_until()
        if ends_at <= timezone.now():
            return Hold()
        return Hold(self.first, self.last, self.is_paused, ends_at)

    @property
    def is_live(self) -> bool:
        """Whether the class is being led now, or the lesson has only just been set."""
        since = self.led_at or self._opened_at()
        return self.hold.ends_at is not None and timezone.now() - since < HOLD_LASTS

    def _opened_at(self) -> datetime:
        assignment = self.assignment
        return max(assignment.created_at, assignment.opens_at or assignment.created_at)

    def _waits_until(self) -> datetime:
        latest = self._opened_at() + WAIT_LASTS
        return min(latest, self.assignment.due_at or latest)
