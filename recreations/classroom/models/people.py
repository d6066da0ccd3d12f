"""An account is apart from its memberships. Only a card gives a class power over an account."""

from typing import Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import Group
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from puzzles.models import new_id
from recreations.accounts.models import User
from recreations.classroom.ids import first_of, keys_of

CODE_LENGTH = 8


def new_code() -> str:
    return new_id()[:CODE_LENGTH]


class ExistingClassrooms(models.Manager["Classroom"]):
    def get_queryset(self) -> models.QuerySet["Classroom"]:
        return super().get_queryset().filter(deleted_at=None)

    def taught_by(self, user: User) -> models.QuerySet["Classroom"]:
        return self.filter(teachers=user)


class Classroom(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    name = models.CharField(_("Name of the class"), max_length=100)
    time_zone = models.CharField(_("Time zone"), max_length=64, default="UTC")
    language = models.CharField(_("Language of the cards"), max_length=10, default="en")
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    is_joinable = models.BooleanField(_("People with accounts can join by the code"), default=True)
    is_sample = models.BooleanField(default=False)
    platform_name = models.CharField(
        max_length=50,
        blank=True,
        db_default="",
        help_text="If it is a course of Moodle or the like.",
    )
    founder = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    teachers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="classes_taught")
    group = models.OneToOneField(
        Group, on_delete=models.PROTECT, related_name="+", help_text="Its teachers and pupils."
    )
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, editable=False, help_text="A job removes it.")

    objects = ExistingClassrooms()

    class Meta:
        ordering = ["is_sample", "name", "created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("classroom:class", args=[self.pk])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def shown_code(self) -> str:
        return f"{self.code[:4]}-{self.code[4:]}".upper()


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> Self:
        return self.filter(left_at=None)

    def id_keys(self) -> set[tuple[str, str]]:
        return {key for ids in self.values_list("ids", flat=True) for key in keys_of(ids)}


class Membership(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    classroom = models.ForeignKey(Classroom, on_delete=models.CASCADE, related_name="members")
    # Protected, so that the end of an account never takes a class's marks as a side effect.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="memberships"
    )
    name = models.CharField(_("Name"), max_length=150)
    namesake = models.PositiveSmallIntegerField(
        default=1, help_text="2 for the class's second pupil of this name, and so on."
    )
    sort_key = models.TextField()
    ids = models.JSONField(default=dict, blank=True, help_text="By the kinds in classroom/ids.py.")
    section = models.TextField(blank=True, help_text="Canvas's, to give back.")
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True, help_text="The work done here stays with the class.")

    objects = MembershipQuerySet.as_manager()

    class Meta:
        ordering = ["sort_key", "joined_at", "id"]
        constraints = [
            models.UniqueConstraint(fields=["classroom", "user"], name="one_membership_a_class")
        ]

    def __str__(self) -> str:
        return self.name if self.namesake == 1 else f"{self.name} ({self.namesake})"

    def get_absolute_url(self) -> str:
        return reverse("classroom:pupil", args=[self.pk])

    @property
    def shown_id(self) -> str:
        return first_of(self.ids)

    @property
    def card(self) -> "Card | None":
        """The pupil's card, if it is this class that issues it."""
        card: Card | None = getattr(self.user, "card", None)
        return card if card and card.classroom_id == self.classroom_id else None


class CardQuerySet(models.QuerySet["Card"]):
    def working(self) -> Self:
        return self.filter(user__is_active=True).select_related("user", "classroom")


class Card(models.Model):
    """Kept readable, so that a teacher can print the same cards again."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="card"
    )
    classroom = models.ForeignKey(Classroom, on_delete=models.CASCADE, related_name="cards")
    number = models.CharField(max_length=12, unique=True)
    words = models.CharField(max_length=100)
    language = models.CharField(max_length=10)
    token = models.CharField(max_length=32, unique=True, help_text="In the QR code.")

    objects = CardQuerySet.as_manager()

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return reverse("classroom:scan", args=[self.token])

    @property
    def shown_number(self) -> str:
        return " ".join(self.number[at : at + 3] for at in range(0, len(self.number), 3))
