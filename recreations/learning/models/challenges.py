from collections.abc import Mapping
from typing import Literal, Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from puzzles.engines.messages import Message
from puzzles.exercises import TYPES, ExerciseType, Verdict
from puzzles.exercises.stock import stock_challenges
from puzzles.jobs.models import Job
from puzzles.models import Blob, Revision, Visibility, new_id
from puzzles.models.puzzle import seen_by
from recreations.accounts.models import User
from recreations.classroom.models import Classroom

MAX_TASK_LETTERS = 1000


class State(models.TextChoices):
    CHECKING = "checking"
    READY = "ready"
    REFUSED = "refused"


class Difficulty(models.IntegerChoices):
    EASY = 1, _("Easy")
    MEDIUM = 2, _("Medium")
    HARD = 3, _("Hard")


def _taught_by(user: User) -> Q:
    """Posed to one of their classes, or by one of their pupils and then published."""
    classes = Classroom.objects.taught_by(user)
    by_pupil = Q(revision__puzzle__audience=None, author__card__classroom__in=classes)
    return Q(revision__puzzle__audience__in=classes.values("group")) | by_pupil


def solved_by_author() -> Exists:
    right = Q(variant__plays__user=F("author"), variant__plays__attempts__verdict=Verdict.RIGHT)
    return Exists(Challenge.objects.filter(right, pk=OuterRef("pk")))


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def visible_to(self, user: User | None) -> Self:
        """As its revision is; but one that is not up on its wall, only to author and teachers."""
        is_shown = Q(hidden_at=None) & (Q(revision__puzzle__audience=None) | Q(solved_by_author()))
        if user:
            is_shown |= Q(author=user) | _taught_by(user)
        seen = seen_by(user, "revision__puzzle__", "revision__number")
        found = self.filter(seen, is_shown, deleted_at=None)
        return found.select_related("revision__puzzle", "author")

    def overseen_by(self, user: User | None) -> Self:
        """Those whose results the user may read."""
        if user is None:
            return self.none()
        return self.visible_to(user).filter(Q(author=user) | _taught_by(user))

    def ready(self) -> Self:
        return self.filter(state=State.READY)

    def classics_first(self) -> Self:
        return self.order_by(F("position").asc(nulls_last=True), "-created_at", "id")

    def public(self) -> Self:
        listed = Q(revision__puzzle__visibility=Visibility.PUBLIC, revision__puzzle__is_draft=False)
        return self.visible_to(None).ready().filter(listed)


class Challenge(models.Model):
    """A puzzle set as something to solve. It has a `variant` once a job has certified it."""

    id = models.CharField(primary_key=True, max_length=80, default=new_id, editable=False)
    revision = models.ForeignKey(Revision, on_delete=models.CASCADE, related_name="challenges")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        on_delete=models.CASCADE,
        related_name="challenges",
        help_text="The puzzle's owner. Empty for the site's own.",
    )
    exercise = models.CharField(max_length=64, help_text="A key of puzzles.exercises.TYPES.")
    params = models.JSONField(default=dict)
    title = models.CharField(_("Title"), max_length=200, blank=True)
    task = models.TextField(_("Your own words"), max_length=MAX_TASK_LETTERS, blank=True)
    stock = models.CharField(max_length=64, blank=True, help_text="The slug of one of the site's.")
    position = models.PositiveSmallIntegerField(null=True, help_text="Among the site's own.")

    state = models.CharField(max_length=10, choices=State, default=State.CHECKING)
    job = models.ForeignKey(Job, null=True, on_delete=models.SET_NULL, related_name="+")
    refusal = models.JSONField(null=True)
    # Kept here, so that a list of challenges reads no instance.
    headline = models.JSONField(null=True)
    picture = models.ForeignKey(Blob, null=True, on_delete=models.PROTECT, related_name="+")
    difficulty = models.PositiveSmallIntegerField(_("Difficulty"), choices=Difficulty, null=True)

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    hidden_at = models.DateTimeField(null=True, help_text="When a teacher took it down.")
    deleted_at = models.DateTimeField(null=True, help_text="A job removes it.")

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return f"{self.shown_title}: {self.shown_headline}"

    def get_absolute_url(self) -> str:
        return reverse("challenges:page", args=[self.pk])

    @property
    def type(self) -> ExerciseType:
        return TYPES[self.exercise]

    @property
    def is_ready(self) -> bool:
        return self.state == State.READY

    @property
    def shown_title(self) -> str:
        return self._in_readers_language("title") or self.revision.shown_title

    @property
    def shown_headline(self) -> str:
        if self.headline is None:
            return gettext(self.type.title)
        return Message.from_json(self.headline).render(gettext)

    @property
    def shown_task(self) -> str:
        return self._in_readers_language("task")

    def _in_readers_language(self, field: Literal["title", "task"]) -> str:
        """Only the site's own challenges are translated."""
        entry = stock_challenges(self.type.kind).get(self.stock)
        by_language: Mapping[str, str] = getattr(entry, field) if entry else {}
        return by_language.get(get_language(), getattr(self, field))
