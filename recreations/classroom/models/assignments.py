from datetime import datetime

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from puzzles.exercises import ExerciseType
from puzzles.models import Revision, new_id
from recreations.accounts.models import User
from recreations.classroom.models.people import Classroom, Membership
from recreations.learning.questions import type_named


class Level(models.IntegerChoices):
    FIRST = 1, _("Level 1")
    SECOND = 2, _("Level 2")
    THIRD = 3, _("Level 3")


class Late(models.TextChoices):
    ACCEPT = "accept", _("Accept it, marked as late")
    HALF = "half", _("Accept it for half the points")
    REFUSE = "refuse", _("Do not accept it")


def has_opened(path: str) -> Q:
    """Of the assignment that `path` leads to."""
    return Q((f"{path}opens_at", None)) | Q((f"{path}opens_at__lte", timezone.now()))


def set_for(pupil: User, path: str = "") -> Q:
    """The pupil's arrangements, in classes that they have left too. `path` leads to them."""
    exists = Q((f"{path}assignment__deleted_at", None))
    return Q((f"{path}member__user", pupil)) & exists & has_opened(f"{path}assignment__")


def open_to(pupil: User, path: str = "") -> Q:
    """The one statement of which arrangements a pupil may see."""
    return set_for(pupil, path) & Q((f"{path}member__left_at", None))


class ExistingAssignments(models.Manager["Assignment"]):
    def get_queryset(self) -> models.QuerySet["Assignment"]:
        return super().get_queryset().filter(deleted_at=None)


class Assignment(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    classroom = models.ForeignKey(Classroom, on_delete=models.CASCADE, related_name="assignments")
    title = models.CharField(_("Title"), max_length=200)
    note = models.TextField(_("A note to the pupils"), max_length=5000, blank=True)
    lesson = models.CharField(max_length=64, blank=True, help_text="The slug of a ready lesson.")
    reading = models.JSONField(default=list, blank=True, help_text="Chapters, as kind/slug.")
    level = models.PositiveSmallIntegerField(_("Level"), choices=Level, default=Level.FIRST)
    same_variant = models.BooleanField(_("One variant for all"), default=False)
    attempts = models.PositiveSmallIntegerField(
        _("Attempts at each exercise"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text=_("Leave it empty for no limit."),
    )
    opens_at = models.DateTimeField(_("Opens"), null=True, blank=True)
    due_at = models.DateTimeField(_("Due"), null=True, blank=True)
    late = models.CharField(_("Late work"), max_length=10, choices=Late, default=Late.ACCEPT)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, editable=False, help_text="A job removes it.")

    objects = ExistingAssignments()

    class Meta:
        ordering = ["created_at", "id"]
        indexes = [
            models.Index(
                fields=["id"], condition=Q(deleted_at__isnull=False), name="deleted_assignments"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("classroom:grid", args=[self.pk])

    @property
    def has_opened(self) -> bool:
        return self.opens_at is None or self.opens_at <= timezone.now()

    @property
    def is_overdue(self) -> bool:
        return self.due_at is not None and self.due_at < timezone.now()


class Exercise(models.Model):
    assignment = models.ForeignKey(Assignment, on_delete=models.CASCADE, related_name="exercises")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=64, help_text="A key of puzzles.exercises.TYPES.")
    revision = models.ForeignKey(
        Revision,
        null=True,
        on_delete=models.PROTECT,
        related_name="+",
        help_text="The teacher's own puzzle, where the question is about one.",
    )

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return gettext(self.type.title)

    @property
    def type(self) -> ExerciseType:
        return type_named(self.name)


class ExistingArrangements(models.Manager["Arrangement"]):
    def get_queryset(self) -> models.QuerySet["Arrangement"]:
        # Not a join, or `select_for_update` would lock the assignment too.
        deleted = Assignment._base_manager.filter(deleted_at__isnull=False)
        return super().get_queryset().exclude(assignment__in=deleted)


class Arrangement(models.Model):
    """One pupil's place in an assignment, and whatever differs for them."""

    assignment = models.ForeignKey(
        Assignment, on_delete=models.CASCADE, related_name="arrangements"
    )
    member = models.ForeignKey(Membership, on_delete=models.CASCADE, related_name="arrangements")
    own_level = models.PositiveSmallIntegerField(_("Level"), choices=Level, null=True, blank=True)
    extended_to = models.DateTimeField(_("Extended to"), null=True, blank=True)
    is_excused = models.BooleanField(_("Excused"), default=False)

    objects = ExistingArrangements()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "member"], name="one_arrangement_a_pupil")
        ]

    def __str__(self) -> str:
        return f"{self.assignment}: {self.member}"

    def get_absolute_url(self) -> str:
        return reverse("classroom:work", args=[self.assignment_id])

    @property
    def level(self) -> int:
        return self.own_level or self.assignment.level

    @property
    def due_at(self) -> datetime | None:
        """An extension is a date of its own. It never moves, and never shortens the time."""
        due = self.assignment.due_at
        return max(due, self.extended_to) if due and self.extended_to else due

    @property
    def is_overdue(self) -> bool:
        return self.due_at is not None and self.due_at < timezone.now()

    @property
    def is_closed(self) -> bool:
        return self.is_overdue and self.assignment.late == Late.REFUSE
