import secrets
from typing import TYPE_CHECKING, Any, Self, TypeVar

from django.conf import settings
from django.contrib.auth.models import Group
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from puzzles.analyses.examples import Example, examples_of
from puzzles.analyses.registry import get_subject

if TYPE_CHECKING:
    from puzzles.models.revision import Revision
    from puzzles.services.people import User

M = TypeVar("M", bound=models.Model)

# No vowels, so no words; no look-alikes, so it can be copied from a projector. 76 bits.
ID_LETTERS = "23456789bcdfghjkmnpqrstvwxyz"
ID_LENGTH = 16
OWN_LIST = ["owner", "-updated_at", "id"]


def new_id() -> str:
    return "".join(secrets.choice(ID_LETTERS) for _ in range(ID_LENGTH))


class Visibility(models.TextChoices):
    PRIVATE = "private", _("Private")
    UNLISTED = "unlisted", _("Unlisted")
    PUBLIC = "public", _("Public")


def become_private(collector: Any, field: Any, puzzles: Any, using: str) -> None:
    """When an audience is deleted, what it alone could see must not open to everyone."""
    affected = list(puzzles)
    collector.add_field_update(field.model._meta.get_field("visibility"), "private", affected)
    collector.add_field_update(field, None, affected)


def seen_by(reader: "User | Group | None", via: str = "", number: str = "") -> Q:
    """The only rule for who sees a puzzle. A group stands for any member who does not own it.

    `via` leads to the puzzle, such as `revision__puzzle__`. `number` leads to a revision's number,
    when the question is about one revision.
    """

    def its(**conditions: object) -> Q:
        return Q(**{via + name: value for name, value in conditions.items()})

    offered = its(visibility__in=[Visibility.UNLISTED, Visibility.PUBLIC])
    if number:
        offered &= its(shared_from__lte=F(number))
    seen = offered & its(hidden_at=None, audience=None)
    if isinstance(reader, Group):
        seen |= offered & its(hidden_at=None, audience=reader)
    elif reader is not None:
        seen |= its(owner=reader) | offered & its(hidden_at=None, audience__in=reader.groups.all())
        if reader.is_staff:
            seen |= offered & its(hidden_at__isnull=False)
    return seen & its(deleted_at=None)


class SharedQuerySet(models.QuerySet[M]):
    """Of puzzles, or of anything else that has the fields that `seen_by` asks about."""

    def existing(self) -> Self:
        return self.filter(deleted_at=None)

    def visible_to(self, reader: "User | Group | None") -> Self:
        return self.filter(seen_by(reader))

    def owned_by(self, user: "User | None") -> Self:
        return self.existing().filter(owner=user) if user else self.none()

    def public(self) -> Self:
        return self.visible_to(None).filter(visibility=Visibility.PUBLIC)


class PuzzleQuerySet(SharedQuerySet["Puzzle"]):
    def saved(self) -> Self:
        return self.filter(is_draft=False)

    def public(self) -> Self:
        return super().public().saved()


class Puzzle(models.Model):
    id = models.CharField(primary_key=True, max_length=80, default=new_id, editable=False)
    kind = models.CharField(max_length=10)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="puzzles",
    )
    title = models.CharField(max_length=200, blank=True)
    description = models.TextField(blank=True)
    tags = models.JSONField(default=list, blank=True)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    audience = models.ForeignKey(
        Group,
        null=True,
        blank=True,
        on_delete=become_private,
        db_index=False,
        related_name="+",
        help_text="If set, only this group can open the links.",
    )
    is_draft = models.BooleanField(
        default=False, help_text="Opened or asked about, but not saved under a title."
    )
    draft_of = models.CharField(
        max_length=80,
        blank=True,
        help_text="For a draft that holds unsaved changes that were asked about: the id of the "
        "puzzle that was being changed, or the key of the lab's page until that is saved.",
    )
    example = models.CharField(max_length=64, blank=True, help_text="The slug of an example.")
    forked_from = models.ForeignKey(
        "Revision", null=True, blank=True, on_delete=models.SET_NULL, related_name="forks"
    )
    forked_from_author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="credits",
        help_text="Keeps the credit after the source is deleted.",
    )
    latest_number = models.PositiveIntegerField(default=0)
    shared_from = models.PositiveIntegerField(
        default=1, help_text="Revisions before this one are seen by the owner alone."
    )
    version = models.PositiveIntegerField(
        default=1, help_text="Rises at every change. A form names the version that it showed."
    )
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now, db_index=True)
    hidden_at = models.DateTimeField(null=True, blank=True, help_text="When staff hid it.")
    deleted_at = models.DateTimeField(
        null=True, blank=True, help_text="The row stays while an assignment needs a revision."
    )

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        ordering = ["-updated_at", "id"]
        indexes = [
            models.Index(fields=OWN_LIST, condition=Q(is_draft=False), name="saved_puzzles"),
            models.Index(fields=OWN_LIST, condition=Q(is_draft=True), name="drafts"),
            # Partial, or SQLite would take it for a short cut to the many that have no audience.
            models.Index(fields=["audience"], condition=Q(audience__isnull=False), name="confined"),
            models.Index(fields=["draft_of"], name="drafts_of_a_puzzle"),
        ]

    def __str__(self) -> str:
        return self.shown_title

    def get_absolute_url(self) -> str:
        return reverse("labs:puzzle", args=[self.pk])

    @property
    def latest(self) -> "Revision":
        return self.revisions.get(number=self.latest_number)

    @property
    def kind_name(self) -> str:
        return gettext(get_subject(self.kind).name)

    @property
    def is_public(self) -> bool:
        return Puzzle.objects.public().filter(pk=self.pk).exists()

    @property
    def side_drafts(self) -> PuzzleQuerySet:
        """The drafts that hold its unsaved changes, for the results that were asked about them."""
        return Puzzle.objects.existing().filter(draft_of=self.pk, owner=self.owner_id)

    @property
    def shown_title(self) -> str:
        return self.title_for(self.title)

    @property
    def shown_description(self) -> str:
        return self.description_for(self.description)

    def title_for(self, stored: str) -> str:
        """An example's title is in the reader's language; any other is the stored one."""
        return self._example.title[get_language()] if self._example else stored or self.kind_name

    def description_for(self, stored: str) -> str:
        return self._example.description[get_language()] if self._example else stored

    @property
    def _example(self) -> Example | None:
        return examples_of(self.kind).get(self.example) if self.example else None
