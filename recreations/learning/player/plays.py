"""Answering outside an assignment: in practice, and at a challenge."""

import contextlib
import hashlib
from dataclasses import dataclass
from typing import Any, Self

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from puzzles.exercises import Verdict
from puzzles.exercises.marks import Record
from puzzles.models import new_id
from puzzles.services import quotas
from puzzles.services.people import get_or_create_actor, visitor
from recreations.accounts.models import User
from recreations.learning.models import Attempt, Play, Variant
from recreations.learning.player import checking

# Nothing else bounds a play, so older attempts go, but for the `_milestones`.
ATTEMPTS_KEPT = 50


@dataclass
class Solver:
    request: HttpRequest
    user: User | None
    tab: str
    may_become_guest: bool

    @classmethod
    def of(cls, request: HttpRequest, tab: str = "") -> Self:
        return cls(request, visitor(request), tab or new_id(), settings.GUESTS_ARE_WELCOME)

    @classmethod
    def without_cookies(cls, request: HttpRequest, tab: str, user: User | None = None) -> Self:
        """In an embed or through the API."""
        return cls(request, user, tab or new_id(), may_become_guest=False)

    def plays(self) -> QuerySet[Play]:
        if self.user:
            return Play.objects.filter(user=self.user)
        return Play.objects.filter(user=None, tab=self.tab)

    def begin(self, variant: Variant) -> Play:
        """Their play at it, new or not. Each call counts against the limits on saving."""
        if self.user:
            quotas.WRITES.take(self.user.pk)
        elif self.may_become_guest:
            self.user = get_or_create_actor(self.request)
        elif self.plays().filter(variant=variant).exists():
            quotas.WRITES.take(f"tab {self.tab}")
        else:
            quotas.NEW_GUESTS.take(quotas.address_of(self.request))
        tab = "" if self.user else self.tab
        return Play.objects.get_or_create(variant=variant, user=self.user, tab=tab)[0]

    def note_help(self, variant: Variant) -> None:
        """A hint or a solution is being shown. No limit on saving holds that back."""
        if self.user or self.may_become_guest:
            with contextlib.suppress(quotas.TooMany):
                unhelped = Play.objects.filter(pk=self.begin(variant).pk, helped_at=None)
                unhelped.update(helped_at=timezone.now())

    def check(self, variant: Variant, answer: Any, key: str = "") -> Attempt:
        """Raises Pending. A malformed answer is not kept, and counts against nothing.

        With no `key`, the answer itself names the attempt.
        """
        resent = Attempt.objects.filter(play__in=self.plays().filter(variant=variant), key=key)
        attempt = resent.first() or checking.marked(variant, answer)
        if attempt.pk is None:
            if attempt.is_malformed:
                return attempt
            attempt.key = key or hashlib.sha256(repr(answer).encode()).hexdigest()
            play = self.begin(variant)
            # Compared before the transaction, during which SQLite lets nobody else write.
            attempt = _store(play, attempt, checking.repeated(attempt, play.attempts.all()))
        if attempt.is_checking:
            checking.await_mark(attempt, self.user)
        if attempt.is_malformed:  # a job said so, or failed: told once, it can be tried again
            Attempt.objects.filter(pk=attempt.pk).delete()
        return attempt


@transaction.atomic
def _store(play: Play, fresh: Attempt, repeated: Attempt | None) -> Attempt:
    Play.objects.filter(pk=play.pk).update(active_at=timezone.now())  # which also locks it
    attempts = play.attempts.all()
    if earlier := attempts.filter(key=fresh.key).first() or repeated:
        return earlier
    fresh.play, fresh.is_aided = play, bool(play.helped_at or play.gave_up_at)
    fresh.save()
    if old := list(attempts.order_by("-id").values_list("pk", flat=True)[ATTEMPTS_KEPT:]):
        attempts.filter(pk__in=old).exclude(pk__in=_milestones(play)).delete()
    return fresh


def _milestones(play: Play) -> list[int]:
    """The attempts that solvers' lists, records and skills are drawn from."""
    first_right = play.attempts.filter(verdict=Verdict.RIGHT)[:1]
    best = best_first(play.attempts.all(), play.variant.type.record)[:1]
    return [attempt.pk for attempt in (*play.attempts.all()[:1], *first_right, *best)]


def best_first(attempts: QuerySet[Attempt], record: Record | None) -> QuerySet[Attempt]:
    """Those that can set a record, which none does after giving up. Of equals, the earliest."""
    unaided = Q(play__gave_up_at=None) | Q(created_at__lt=F("play__gave_up_at"))
    order = "-score" if record and record.is_higher_better else "score"
    return attempts.filter(unaided, score__isnull=False).order_by(order, "id")


def right_answers(user: User | None) -> QuerySet[Attempt]:
    if user is None:
        return Attempt.objects.none()
    return Attempt.objects.filter(play__user=user, verdict=Verdict.RIGHT)
