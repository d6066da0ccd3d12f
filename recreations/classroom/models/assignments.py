from datetime import datetime

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from puzzles.exercises import ExerciseType
from puzzles.models import Revision, new_id
from puzzles.services import prepared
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


class Mode(models.TextChoices):
    OWN_PACE = "own-pace", _("At the pupils' own pace")
    LED = "led", _("Led by you, step by step")
    RACE = "race", _("A contest: a race")
    ABACA = "abaca", _("A contest: an abaca")


CONTESTS = (Mode.RACE, Mode.ABACA)


def has_opened(path: str) -> Q:
    """Of the assignment that `path` leads to."""
    return Q((f"{path}opens_at", None)) | Q((f"{path}opens_at__lte", prepared.now()))


def set_for(pupil: User | int, path: str = "") -> Q:
    """The pupil's arrangements, in classes that they have left too. `path` leads to them."""
    exists = Q((f"{path}assignment__deleted_at", None))
    return Q((f"{path}member__user", pupil)) & exists & has_opened(f"{path}assignment__")


def open_to(pupil: User | int, path: str = "") -> Q:
    """The one statement of which arrangements a pupil may see."""
    return set_for(pupil, path) & Q((f"{path}member__left_at", None))


class ExistingAssignments(models.Manager["Assignment"]):
    def get_queryset(self) -> models.QuerySet["Assignment"]:
        return super().get_queryset().filter(deleted_at=None)


class Assignment(models.Model):
    """One revision of a sheet, set for a class."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    classroom = models.ForeignKey(Classroom, on_delete=models.CASCADE, related_name="assignments")
    title = models.CharField(_("Title"), max_length=200)
    revision = models.ForeignKey(
        "sheets.SheetRevision", on_delete=models.PROTECT, related_name="assignments"
    )
    mode = models.CharField(_("How it runs"), max_length=10, choices=Mode, default=Mode.OWN_PACE)
    level = models.PositiveSmallIntegerField(_("Level"), choices=Level, default=Level.FIRST)
    same_variant = models.BooleanField(_("One variant for all"), default=False)
    is_for_all = models.BooleanField(default=True, help_text="Or only for the pupils chosen.")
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
    def is_contest(self) -> bool:
        return self.mode in CONTESTS

    @property
    def has_opened(self) -> bool:
        return self.opens_at is None or self.opens_at <= timezone.now()

    @property
    def is_overdue(self) -> bool:
        return self.due_at is not None and self.due_at < timezone.now()


class SetExercises(models.Manager["Exercise"]):
    def get_queryset(self) -> models.QuerySet["Exercise"]:
        return super().get_queryset().filter(position__isnull=False)


class Exercise(models.Model):
    """A question of the assignment's sheet, with what dealing and marking need of it."""

    assignment = models.ForeignKey(Assignment, on_delete=models.CASCADE, related_name="exercises")
    position = models.PositiveSmallIntegerField(
        null=True, help_text="Its step's number. Empty once an update has taken it out."
    )
    titles = models.JSONField(default=dict, help_text="By language, or under '' for any.")
    wording = models.TextField(blank=True, help_text="To find it again in another revision.")
    topic = models.CharField(max_length=200, blank=True)
    points = models.PositiveSmallIntegerField(default=1)
    level = models.PositiveSmallIntegerField(choices=Level, null=True)
    is_shared = models.BooleanField(default=False, help_text="One variant for all.")
    is_fixed = models.BooleanField(default=False, help_text="The sheet gives its one instance.")
    name = models.CharField(max_length=64, help_text="Of its type.")
    revision = models.ForeignKey(
        Revision,
        null=True,
        on_delete=models.PROTECT,
        related_name="+",
        help_text="The teacher's own puzzle, where the question is about one.",
    )

    objects = SetExercises()

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        title = self.titles.get(get_language()) or self.titles.get("")
        return title or gettext(self.type.title)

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
    team = models.ForeignKey("Team", null=True, on_delete=models.SET_NULL, related_name="members")
    step = models.PositiveSmallIntegerField(default=0, help_text="The one that was opened last.")

    objects = ExistingArrangements()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "member"], name="one_arrangement_a_pupil")
        ]

    def __str__(self) -> str:
        return f"{self.assignment}: {self.member}"

    def get_absolute_url(self) -> str:
        return reverse("classroom:work", args=[self.assignment_id])

    def step_url(self, number: int) -> str:
        return reverse("classroom:step", args=[self.assignment_id, number])

    def level_at(self, exercise: Exercise) -> int:
        return self.own_level or exercise.level or self.assignment.level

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
