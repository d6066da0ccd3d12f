from typing import Self

from django.db import models
from django.db.models import Q

from puzzles.exercises import ExerciseType
from puzzles.jobs.models import Job
from puzzles.models import Revision, new_id
from recreations.classroom.models.assignments import Exercise, Level
from recreations.learning.models.challenges import Challenge
from recreations.learning.questions import type_named
from recreations.sheets.models import Sheet


class VariantQuerySet(models.QuerySet["Variant"]):
    def pending(self) -> Self:
        return self.filter(is_ready=False, failure__isnull=True)

    def failed(self) -> Self:
        return self.filter(failure__isnull=False)

    def for_practice(self) -> Self:
        return self.filter(exercise=None, challenge=None, sheet=None, day=None)


class Variant(models.Model):
    """One instance of an exercise. Once made it never changes, though its generator may."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    exercise = models.ForeignKey(
        Exercise,
        null=True,
        on_delete=models.CASCADE,
        related_name="variants",
        help_text="Empty outside an assignment.",
    )
    challenge = models.OneToOneField(
        Challenge, null=True, on_delete=models.CASCADE, related_name="variant"
    )
    sheet = models.ForeignKey(
        Sheet,
        null=True,
        on_delete=models.CASCADE,
        related_name="+",
        help_text="If it is for the sheet's own page, and for those who start it on their own.",
    )
    puzzle = models.ForeignKey(
        Revision, null=True, on_delete=models.CASCADE, related_name="+", help_text="That sheet's."
    )
    day = models.DateField(null=True, unique=True, help_text="If it is a daily puzzle.")
    name = models.CharField(max_length=64)
    level = models.PositiveSmallIntegerField(choices=Level)
    seed = models.CharField(max_length=32, default=new_id)
    version = models.PositiveSmallIntegerField(help_text="Of the generator.")
    is_common = models.BooleanField(default=False, help_text="The one variant for all.")
    job = models.ForeignKey(Job, null=True, on_delete=models.SET_NULL, related_name="+")
    is_replacement = models.BooleanField(default=False, help_text="Given by the teacher to one.")
    is_ready = models.BooleanField(default=False)
    instance = models.JSONField(null=True)
    failure = models.JSONField(null=True, help_text="Why it could not be made.")

    objects = VariantQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["name", "level", "version", "seed"],
                condition=Q(exercise=None),
                name="one_practice_variant_a_seed",
            )
        ]

    def __str__(self) -> str:
        return f"{self.name} {self.pk}"

    @property
    def type(self) -> ExerciseType:
        return type_named(self.name)
