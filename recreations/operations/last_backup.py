"""How the last backup went, for the staff page. Nobody reads what a nightly command prints."""

import contextlib
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db import DatabaseError
from django.utils import timezone

KEY = "last-backup"
OVERDUE_AFTER = timedelta(hours=26)
MAX_ERROR_LENGTH = 2000


@dataclass(frozen=True)
class LastBackup:
    ended_at: datetime
    error: str

    @property
    def is_overdue(self) -> bool:
        return timezone.now() - self.ended_at > OVERDUE_AFTER


def record(error: str = "") -> None:
    # If the database is away or its disk is full, the backup shows as overdue instead.
    with contextlib.suppress(DatabaseError):
        cache.set(KEY, (timezone.now(), error[:MAX_ERROR_LENGTH]), timeout=None)


def read() -> LastBackup | None:
    stored = cache.get(KEY)
    return LastBackup(*stored) if stored else None
