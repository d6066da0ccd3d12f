"""A contest is an assignment that teams do against the clock. Its due date is its end."""

import enum
from datetime import datetime

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recreations.classroom.models.assignments import Assignment

MAX_MINUTES = 600
MAX_TEAM_SIZE = 12


class Phase(enum.StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    OVER = "over"


class Contest(models.Model):
    assignment = models.OneToOneField(
        Assignment, primary_key=True, on_delete=models.CASCADE, related_name="contest"
    )
    minutes = models.PositiveSmallIntegerField(
        _("It lasts, in minutes"),
        default=40,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_MINUTES)],
    )
    frozen_minutes = models.PositiveSmallIntegerField(
        _("Freeze the scoreboard for the last minutes"),
        default=5,
        validators=[MaxValueValidator(MAX_MINUTES)],
    )
    team_size = models.PositiveSmallIntegerField(
        _("Pupils in a team, at most"),
        default=3,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_TEAM_SIZE)],
    )
    pupils_choose = models.BooleanField(_("Pupils can form their own teams"), default=True)
    row_bonus = models.PositiveSmallIntegerField(
        _("Bonus for a full row"), default=50, validators=[MaxValueValidator(1000)]
    )
    started_at = models.DateTimeField(null=True)
    frozen_at = models.DateTimeField(null=True, help_text="The scoreboard stops at this moment.")

    def __str__(self) -> str:
        return str(self.assignment)

    @property
    def ends_at(self) -> datetime | None:
        return self.assignment.due_at

    @property
    def phase(self) -> Phase:
        if self.started_at is None:
            return Phase.WAITING
        return Phase.OVER if self.assignment.is_overdue else Phase.RUNNING

    @property
    def is_frozen(self) -> bool:
        return self.frozen_at is not None and self.frozen_at <= timezone.now()


class Team(models.Model):
    """Each member's task holds a copy of the team's attempts, so each has the team's marks."""

    contest = models.ForeignKey(Contest, on_delete=models.CASCADE, related_name="teams")
    name = models.CharField(_("Name of the team"), max_length=40)
    changes = models.JSONField(
        default=dict, help_text="By step: how many, and which member made the last. For the poll."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
