from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Self

from django.conf import settings
from django.contrib.auth.models import Group
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext

from puzzles.exercises.stock import stock_challenges
from puzzles.models import Blob, Revision, Visibility, new_id
from puzzles.models.puzzle import SharedQuerySet, become_private, seen_by
from puzzles.services.prepared import Prepared
from recreations.sheets.document import Block, Document, read

if TYPE_CHECKING:
    from recreations.accounts.models import User

_read_once = lru_cache(maxsize=128)(read)


class SheetQuerySet(SharedQuerySet["Sheet"]):
    def of_site(self) -> Self:
        return self.public().exclude(slug="")


class Sheet(models.Model):
    """Who sees it, and which of its revisions, follows the same rule as for a puzzle."""

    id = models.CharField(primary_key=True, max_length=80, default=new_id, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="sheets",
    )
    slug = models.CharField(max_length=64, blank=True, help_text="Of one of the site's own.")
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    audience = models.ForeignKey(
        Group,
        null=True,
        blank=True,
        on_delete=become_private,
        db_index=False,
        related_name="+",
        help_text="If set, only this group can open the link.",
    )
    notes_key = models.CharField(
        max_length=32, default=new_id, help_text="In the link that gives a colleague the notes."
    )
    forked_from = models.ForeignKey(
        "SheetRevision", null=True, blank=True, on_delete=models.SET_NULL, related_name="forks"
    )
    forked_from_author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="sheet_credits",
        help_text="Keeps the credit after the source is deleted.",
    )
    forked_from_title = models.CharField(max_length=200, blank=True)
    latest_number = models.PositiveIntegerField(default=0)
    shared_from = models.PositiveIntegerField(default=1)
    version = models.PositiveIntegerField(default=1, help_text="Rises at every change.")

    # Of the latest revision, so that a list reads no source.
    title = models.CharField(max_length=200, blank=True)
    kind = models.CharField(max_length=10, blank=True, help_text="The first subject that it uses.")
    step_count = models.PositiveIntegerField(default=0)
    cover = models.CharField(max_length=64, blank=True, help_text="The exercise that pictures it.")
    picture = models.ForeignKey(
        Blob, null=True, blank=True, on_delete=models.PROTECT, related_name="+"
    )
    words = models.TextField(blank=True, help_text="The stems of what anyone may read of it.")

    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now, db_index=True)
    hidden_at = models.DateTimeField(null=True, blank=True, help_text="When staff hid it.")
    deleted_at = models.DateTimeField(
        null=True, blank=True, help_text="The row stays while an assignment needs a revision."
    )

    objects = SheetQuerySet.as_manager()

    class Meta:
        ordering = ["-updated_at", "id"]
        indexes = [
            models.Index(fields=["visibility", "-updated_at", "id"], name="listed_sheets"),
            models.Index(
                fields=["audience"], condition=Q(audience__isnull=False), name="confined_sheets"
            ),
        ]

    def __str__(self) -> str:
        return self.shown_title

    def get_absolute_url(self) -> str:
        return reverse("sheets:page", args=[self.pk])

    @property
    def latest(self) -> "SheetRevision":
        # Asked afresh, since an autosave may have added one since this row was read.
        return self.revisions.latest("number")

    @property
    def shown_title(self) -> str:
        return self.latest.title if self.slug else self.title or gettext("Untitled sheet")

    @property
    def is_public(self) -> bool:
        return Sheet.objects.public().filter(pk=self.pk).exists()


class SheetRevisionQuerySet(models.QuerySet["SheetRevision"]):
    def visible_to(self, reader: "User | Group | None") -> Self:
        return self.filter(seen_by(reader, "sheet__", "number")).select_related("sheet")

    def latest_of_each(self) -> Self:
        return self.filter(number=F("sheet__latest_number"))


class SheetRevision(models.Model):
    """One save, never changed. An autosave replaces the row, if nothing refers to it."""

    sheet = models.ForeignKey(Sheet, on_delete=models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    source = models.TextField(blank=True)
    translations = models.JSONField(default=dict, blank=True, help_text="Sources, by language.")
    size = models.PositiveIntegerField(default=0, help_text="In bytes, for the owner's quota.")
    created_at = models.DateTimeField(default=timezone.now)

    objects = SheetRevisionQuerySet.as_manager()

    class Meta:
        ordering = ["sheet_id", "-number"]
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number"], name="one_sheet_revision_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.sheet_id}/{self.number}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A revision is never changed: add another.")
        super().save(*args, **kwargs)

    @property
    def shown_source(self) -> str:
        """In the reader's language."""
        return str(self.translations.get(get_language(), self.source))

    @property
    def document(self) -> Document:
        """In the reader's language. It is shared between requests: do not change it."""
        return _read_once(self.shown_source)

    @property
    def documents(self) -> list[Document]:
        """The original, and then its translations, which have the same steps and questions."""
        return [_read_once(source) for source in (self.source, *self.translations.values())]

    @property
    def title(self) -> str:
        return self.document.title or gettext("Untitled sheet")

    def asset(self, block: Block) -> "Asset | None":
        return self.assets.get(block.asset_key)

    @cached_property
    def assets(self) -> dict[str, "Asset"]:
        return {asset.key: asset for asset in _assets_of.all(self.sheet_id)}


_assets_of = Prepared(
    lambda sheet: Asset.objects.filter(sheet=sheet).select_related("revision__puzzle")
)


class Asset(models.Model):
    """A puzzle, a challenge or a picture, as it was when the sheet first named it.

    It is copied with the sheet, so a copy outlives its sources. Its id is in addresses, and is
    sent only to those who are shown it.
    """

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    sheet = models.ForeignKey(Sheet, on_delete=models.CASCADE, related_name="assets")
    key = models.CharField(max_length=100, help_text="`picture:KEY`, or a block's `asset_key`.")
    revision = models.ForeignKey(Revision, null=True, on_delete=models.PROTECT, related_name="+")
    blob = models.ForeignKey(Blob, null=True, on_delete=models.PROTECT, related_name="+")
    name = models.CharField(max_length=64, blank=True, help_text="An exercise's or a media type.")
    level = models.PositiveSmallIntegerField(default=1)
    version = models.PositiveSmallIntegerField(default=1, help_text="Of that type.")
    instance = models.JSONField(null=True)
    words = models.TextField(blank=True, help_text="Those of a challenge's author.")
    is_from_a_class = models.BooleanField(default=False, help_text="Only a class saw its puzzle.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sheet", "key"], name="one_asset_a_key")]

    def __str__(self) -> str:
        return f"{self.sheet_id}: {self.key}"

    @property
    def is_hidden(self) -> bool:
        """Whether staff have hidden its puzzle."""
        return self.revision is not None and self.revision.puzzle.hidden_at is not None

    @property
    def shown_words(self) -> str:
        """The site's own challenges are translated."""
        kind = self.name.partition(".")[0]
        entry = kind and stock_challenges(kind).get(self.key.removeprefix(f"challenge:{kind}-"))
        return entry.task.get(get_language(), self.words) if entry else self.words


class Draft(models.Model):
    """What the editor saved last."""

    sheet = models.OneToOneField(Sheet, primary_key=True, on_delete=models.CASCADE)
    source = models.TextField(
        blank=True, help_text="With the unfinished steps. Empty if the sheet has all of it."
    )
    version = models.PositiveIntegerField(help_text="The sheet's, after that save.")
    key = models.CharField(max_length=32, blank=True, help_text="The sender's name for that save.")

    def __str__(self) -> str:
        return str(self.sheet_id)
