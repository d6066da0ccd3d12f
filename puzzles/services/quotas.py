"""Quotas and rate limits: how much each user may keep and compute, and how often."""

import hashlib
import time
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.db import OperationalError, transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone

from puzzles.engines import limits
from puzzles.engines.limits import MIB, Limit
from puzzles.engines.messages import MessageError, _
from puzzles.models import RateCounter
from puzzles.services.storage import is_disk_full

if TYPE_CHECKING:
    from puzzles.services.people import User

_counts_in_memory = LocMemCache("rates", {"OPTIONS": {"MAX_ENTRIES": 50_000}})


class TooMany(MessageError):
    """Asking again later will work."""


class Forbidden(MessageError):
    """This user may not do that, and can be told why."""


@dataclass(frozen=True)
class Rate:
    setting: str
    default: int
    seconds: int

    def take(self, who: object) -> None:
        """Count one more for `who`, or raise TooMany. Requests that race are all counted."""
        key = self._key(who)
        try:
            has_room = self._count(key)
        except OperationalError as error:
            if not is_disk_full(error):
                raise
            # Exports must go on working, so each process counts for itself meanwhile.
            _counts_in_memory.add(key, 0, self.seconds)
            has_room = _counts_in_memory.incr(key) <= self._limit
        if not has_room:
            raise self._refusal()

    def _count(self, key: str) -> bool:
        room = RateCounter.objects.filter(pk=key, count__lt=self._limit)
        if room.update(count=F("count") + 1):
            return True
        first = RateCounter(key=key, expires_at=timezone.now() + timedelta(seconds=self.seconds))
        with transaction.atomic(savepoint=False):
            RateCounter.objects.bulk_create([first], ignore_conflicts=True)
            return bool(room.update(count=F("count") + 1))

    def check(self, who: object) -> None:
        """Raise TooMany if `take` would."""
        key = self._key(who)
        used_up = RateCounter.objects.filter(pk=key, count__gte=self._limit)
        if _counts_in_memory.get(key, 0) >= self._limit or used_up.exists():
            raise self._refusal()

    @property
    def _limit(self) -> int:
        return limits.configured(self.setting, self.default)

    def _key(self, who: object) -> str:
        name = f"{self.setting}:{int(time.time()) // self.seconds}:{who}"
        return hashlib.sha256(name.encode(errors="replace")).hexdigest()

    def _refusal(self) -> TooMany:
        return TooMany(
            "rate",
            _("That is too many requests. Try again in %(seconds)s s."),
            seconds=self.seconds - int(time.time()) % self.seconds,
            setting=self.setting,
        )


# Counted by address only where there is no user yet, and then with room for a whole school.
NEW_GUESTS = Rate("RECREATIONS_RATE_NEW_GUESTS", 300, 600)
WRITES = Rate("RECREATIONS_RATE_WRITES", 300, 60)
COMPUTING = Rate("RECREATIONS_RATE_COMPUTING", 6000, 60)


def address_of(request: HttpRequest) -> str:
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    if 0 < settings.PROXY_COUNT <= len(forwarded):
        return str(forwarded[-settings.PROXY_COUNT]).strip()
    return str(request.META.get("REMOTE_ADDR", ""))


def throttle(request: HttpRequest, user: "User | None") -> None:
    """Count a request that reads a file or computes."""
    COMPUTING.take(user.pk if user else address_of(request))


@dataclass(frozen=True)
class Allowance:
    upload: Limit
    storage: Limit
    challenges: Limit
    sheets: Limit
    waiting_jobs: Limit
    job_seconds: Limit
    job_bytes: Limit


MEMBER = Allowance(
    upload=limits.UPLOAD_BYTES,
    storage=Limit(
        "RECREATIONS_MAX_STORAGE_BYTES",
        1024 * MIB,
        _("Your work fills the limit of %(limit_bytes)s. Delete something first."),
    ),
    challenges=Limit(
        "RECREATIONS_MAX_CHALLENGES",
        2000,
        _("You already have %(limit)s challenges. Delete one first."),
    ),
    sheets=Limit(
        "RECREATIONS_MAX_SHEETS", 2000, _("You already have %(limit)s sheets. Delete one first.")
    ),
    waiting_jobs=Limit(
        "RECREATIONS_MAX_WAITING_JOBS",
        250,
        _("You already have %(limit)s jobs waiting. Let some of them finish."),
    ),
    job_seconds=limits.JOB_SECONDS,
    job_bytes=limits.JOB_BYTES,
)
GUEST = Allowance(
    upload=Limit(
        "RECREATIONS_GUEST_UPLOAD_BYTES",
        8 * MIB,  # room for a phone's photograph
        _("Without an account a file may have up to %(limit_bytes)s. Sign in to send more."),
    ),
    storage=Limit("RECREATIONS_GUEST_STORAGE_BYTES", 100 * MIB, MEMBER.storage.refusal),
    challenges=Limit("RECREATIONS_GUEST_CHALLENGES", 50, MEMBER.challenges.refusal),
    sheets=Limit("RECREATIONS_GUEST_SHEETS", 20, MEMBER.sheets.refusal),
    waiting_jobs=Limit("RECREATIONS_GUEST_WAITING_JOBS", 5, MEMBER.waiting_jobs.refusal),
    job_seconds=Limit("RECREATIONS_GUEST_JOB_SECONDS", 120, limits.JOB_SECONDS.refusal),
    job_bytes=Limit("RECREATIONS_GUEST_JOB_BYTES", 1536 * MIB, limits.JOB_BYTES.refusal),
)
GUEST_DAYS = 30


def allowance(user: "User | None") -> Allowance:
    return MEMBER if user and not user.is_guest else GUEST
