"""Removes what nobody can reach any more. Nothing that a member's link or a mark needs goes."""

import contextlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice
from typing import Any

from django.core.cache import cache
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from puzzles.jobs.models import Computation, Job, Worker
from puzzles.jobs.worker import MAINTENANCE_SECONDS, maintenance_due
from puzzles.models import Blob, Puzzle, RateCounter
from puzzles.models.blob import FOLDER
from puzzles.services import batches
from puzzles.services.quotas import GUEST_DAYS
from puzzles.services.storage import ARTIFACT_FOLDER
from recreations.accounts.deletion import close_accounts, remove_puzzles
from recreations.accounts.models import User
from recreations.classroom.classes.deletion import remove_deleted
from recreations.learning.challenges.posing import remove_challenges
from recreations.learning.models import Attempt, Play, StepRead
from recreations.sheets.models import Sheet
from recreations.sheets.removal import remove_replaced, remove_sheets

# Long enough for any save or backup that is under way to finish.
GRACE = timedelta(days=1)
KEPT_UNUSED = timedelta(days=30)
BATCH = 500


@receiver(maintenance_due)
def expire_hourly(is_first: bool = False, **kwargs: Any) -> None:
    """One worker does it each hour. Also at start, since a laptop may never run for an hour."""
    if cache.add("expired-lately", True, MAINTENANCE_SECONDS * 0.9) or is_first:
        expire()


def expire() -> None:
    now = timezone.now()
    for _step in _remove_rows(now):
        pass
    # Files before rows: a file outlasts its row by one pass, for a backup that still lists it.
    for path in _files_without_a_row():
        _delete_file_if_older(path, now - GRACE)
    for _step in batches.delete(Blob.objects.filter(stored_at__lt=now - GRACE).only("pk")):
        pass
    for path in _files(ARTIFACT_FOLDER):
        _delete_file_if_older(path, now - KEPT_UNUSED)
    Worker.objects.filter(seen_at__lt=now - GRACE).delete()
    RateCounter.objects.filter(expires_at__lt=now).delete()
    call_command("clearsessions")


def _remove_rows(now: datetime) -> batches.Steps:
    since = now - timedelta(days=GUEST_DAYS)
    yield from batches.change(_idle_guests(since), _close_guests)
    unclaimed = Play.objects.filter(user=None, active_at__lt=since)
    yield from batches.delete_with_dependants(unclaimed.filter(variant__challenge=None))
    # Counts and records need only the marks.
    answered = Attempt.objects.filter(play__in=unclaimed, answer__isnull=False)
    yield from batches.update(answered, answer=None)
    # A deleted pupil's row stays while a former class holds marks under it.
    yield from batches.delete_with_dependants(Play.objects.filter(user__deleted_at__isnull=False))
    yield from batches.delete(StepRead.objects.filter(user__deleted_at__isnull=False))
    yield from remove_challenges()
    yield from remove_deleted()  # whatever a deletion's own job failed to remove
    yield from remove_sheets(Sheet.objects.all())
    yield from remove_replaced()
    yield from remove_puzzles(Puzzle.objects.all())
    yield from batches.delete(Job.objects.filter(revision=None, created_at__lt=now - KEPT_UNUSED))
    yield from batches.delete(Computation.objects.filter(created_at__lt=now - GRACE))


def _idle_guests(since: datetime) -> QuerySet[User]:
    guests = User.objects.filter(is_guest=True, date_joined__lt=since)
    linked = Job.objects.filter(revision__puzzle__owner=OuterRef("pk"), owner__is_guest=False)
    guests = guests.exclude(last_login__gte=since)
    return guests.exclude(Exists(linked))  # a member has a result about their puzzle


def _close_guests(guests: QuerySet[User]) -> None:
    """A challenge keeps its count of solvers and its records."""
    keys = list(guests.values_list("pk", flat=True))
    Play.objects.filter(user__in=keys).update(user=None)
    close_accounts(keys)


def _files_without_a_row() -> Iterator[str]:
    files = _files(FOLDER)
    while batch := {path.rpartition("/")[2]: path for path in islice(files, BATCH)}:
        known = set(Blob.objects.filter(pk__in=batch).values_list("pk", flat=True))
        yield from (path for digest, path in batch.items() if digest not in known)


def _files(folder: str) -> Iterator[str]:
    with contextlib.suppress(FileNotFoundError):
        folders, files = default_storage.listdir(folder)
        yield from (f"{folder}/{name}" for name in files)
        for name in folders:
            yield from _files(f"{folder}/{name}")


def _delete_file_if_older(path: str, than: datetime) -> None:
    with contextlib.suppress(FileNotFoundError):
        if default_storage.get_modified_time(path) < than:
            default_storage.delete(path)
