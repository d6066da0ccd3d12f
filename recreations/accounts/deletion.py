"""Deleting an account: it is closed at once, and a job removes what it held."""

from collections.abc import Sequence

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import CharField, QuerySet, Value
from django.db.models.functions import Cast, Concat, Now
from django.utils import timezone
from rest_framework.authtoken.models import Token

from puzzles.jobs import submission
from puzzles.jobs.models import Job
from puzzles.models import Puzzle, Revision
from puzzles.services import batches
from recreations.accounts.models import User
from recreations.accounts.signals import accounts_closed, deletion_checked, user_deleting
from recreations.sheets.models import Sheet
from recreations.sheets.removal import remove_sheets


def obstacles(user: User) -> list[tuple[str, str]]:
    found: list[tuple[str, str]] = []
    deletion_checked.send(User, user=user, obstacles=found)
    return found


@transaction.atomic
def delete_user(user: User) -> None:
    user_deleting.send(User, user=user)
    close_accounts([user.pk])
    submission.in_steps(remove_accounts)


@transaction.atomic
def close_accounts(keys: Sequence[int]) -> None:
    """End their sessions and links and free their names, in a fixed number of queries."""
    now = timezone.now()
    Puzzle.objects.existing().filter(owner__in=keys).update(deleted_at=now)
    Sheet.objects.existing().filter(owner__in=keys).update(deleted_at=now)
    # Detached from their revisions, so that their result pages stop opening.
    on_others_puzzles = Job.objects.filter(owner__in=keys, revision__isnull=False).exclude(
        revision__puzzle__owner__in=keys
    )
    for job in on_others_puzzles.unfinished():
        submission.cancel(job)
    on_others_puzzles.update(revision=None)
    EmailAddress.objects.filter(user__in=keys).delete()
    Token.objects.filter(user__in=keys).delete()
    accounts_closed.send(User, keys=keys)
    User.groups.through.objects.filter(user__in=keys).delete()
    User.objects.filter(pk__in=keys).update(
        deleted_at=now,
        is_active=False,
        # With a space, so that nobody can have signed up under it.
        username=Concat(Value("deleted "), Cast("pk", CharField())),
        folded_name=None,
        password=make_password(None),
        **dict.fromkeys(["display_name", "first_name", "last_name", "email"], ""),
    )


def remove_accounts() -> batches.Steps:
    """Revisions that an assignment pins stay, with no owner, and visible to nobody."""
    closed = User._base_manager.exclude(deleted_at=None)
    puzzles = Puzzle.objects.filter(owner__in=closed)
    # A save may have been under way when the account was closed.
    yield from batches.update(puzzles.existing(), deleted_at=Now())
    for job in Job.objects.unfinished().filter(revision__puzzle__owner__in=closed):
        submission.cancel(job)
        yield
    yield from batches.delete(Job.objects.filter(owner__in=closed))
    sheets = Sheet.objects.filter(owner__in=closed)
    yield from batches.update(sheets.existing(), deleted_at=Now())
    yield from remove_sheets(sheets)
    yield from remove_puzzles(puzzles)
    yield from batches.delete_with_dependants(closed)


def remove_puzzles(puzzles: QuerySet[Puzzle]) -> batches.Steps:
    """Removes the deleted ones, except the revisions that assignments and sheets need."""
    deleted = puzzles.exclude(deleted_at=None)
    yield from batches.delete_with_dependants(Revision.objects.filter(puzzle__in=deleted))
    yield from batches.delete_with_dependants(deleted.filter(revisions=None))
