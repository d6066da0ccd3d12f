from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from puzzles.jobs.models import Job
from puzzles.models import Puzzle, Revision
from recreations.sheets.models import Sheet


class Listing(models.Model):
    """What search knows of a public puzzle. It can always be rebuilt."""

    puzzle = models.OneToOneField(
        Puzzle, primary_key=True, on_delete=models.CASCADE, related_name="listing"
    )
    examined = models.ForeignKey(Revision, null=True, on_delete=models.SET_NULL, related_name="+")
    examination = models.ForeignKey(Job, null=True, on_delete=models.SET_NULL, related_name="+")
    version = models.PositiveSmallIntegerField(default=0, help_text="Of the way it was indexed.")

    def __str__(self) -> str:
        return str(self.puzzle_id)


class Label(models.Model):
    """One thing by which a listing is found. A search walks one label's rows in order."""

    class Sort(models.TextChoices):
        KIND = "kind"  # and the empty kind, which everything has
        WORD = "word"
        TAG = "tag"
        FINDING = "finding"

    listing = models.ForeignKey(Listing, on_delete=models.CASCADE, related_name="labels")
    sort = models.CharField(max_length=10, choices=Sort)
    name = models.CharField(max_length=150)
    rank = models.BigIntegerField(help_text="The highest is shown first.")

    class Meta:
        indexes = [models.Index(fields=["sort", "name", "-rank"])]
        constraints = [
            models.UniqueConstraint(fields=["listing", "sort", "name"], name="one_label_a_name")
        ]

    def __str__(self) -> str:
        return self.name


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> Self:
        return self.filter(closed_at=None, puzzle__deleted_at=None, sheet__deleted_at=None)


class Report(models.Model):
    """About a puzzle, or else about a sheet."""

    puzzle = models.ForeignKey(Puzzle, null=True, on_delete=models.CASCADE, related_name="reports")
    sheet = models.ForeignKey(Sheet, null=True, on_delete=models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    reason = models.TextField(_("What is wrong with it?"), max_length=2000)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    objects = ReportQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return f"Report of {self.puzzle_id or self.sheet_id}"

    @property
    def about(self) -> Puzzle | Sheet:
        thing = self.puzzle or self.sheet
        assert thing
        return thing
