"""Where a teacher holds a class in an assignment, and what the projector shows meanwhile."""

from datetime import datetime, timedelta
from typing import NamedTuple, Self

from django.db import models
from django.utils import timezone

from recreations.classroom.models.assignments import Assignment

HOLD_LASTS = timedelta(hours=2)
"""From the teacher's last command, so that a forgotten pause does not lock the homework."""


class Hold(NamedTuple):
    """What binds the pupils now. With no `first` and `last`, every step is open."""

    first: int | None = None
    last: int | None = None
    is_paused: bool = False
    ends_at: datetime | None = None

    def nearest(self, number: int, steps: int) -> int:
        """The open step closest to this one. The sheet may have become shorter than the range."""
        return min(max(number, self.first or 1), self.last or steps, steps)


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
        return found or cls(assignment=assignment)

    @property
    def hold(self) -> Hold:
        if self.led_at is None or (self.first is None and not self.is_paused):
            return Hold()
        ends_at = self.led_at + HOLD_LASTS
        if ends_at <= timezone.now():
            return Hold()
        return Hold(self.first, self.last, self.is_paused, ends_at)
