"""How much a user keeps, and whether there is room for more."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django.core.cache import cache
from django.db.models import QuerySet, Sum

from puzzles.models import Blob, Puzzle, Revision
from puzzles.services import quotas

if TYPE_CHECKING:
    from puzzles.services.people import User

# Equal content is kept once, so without this a user could save one puzzle without end.
REVISION_BYTES = 2048
# A large account is slow to add up. Once it has room, small saves skip the sum for a while.
LARGE_ACCOUNT_REVISIONS = 500
SMALL_BYTES = 64 * 1024
TRUSTED_SECONDS = 120

# Each names the blobs that an app keeps for a user, so that the quota can count them.
BLOBS_OF_USER: list[Callable[["User"], QuerySet[Any, Any]]] = [
    lambda user: _revisions_of(user).values("source"),
    lambda user: _revisions_of(user).values("canonical"),
    lambda user: _revisions_of(user).values("picture"),
]
# And each of these counts bytes that it keeps in rows.
BYTES_OF_USER: list[Callable[["User"], int]] = []


def storage_used(user: "User") -> int:
    return _content_bytes(user) + REVISION_BYTES * _revisions_of(user).count()


def check_storage(user: "User", adding: int = 0) -> None:
    trusted = f"has-room:{user.pk}"
    if adding <= SMALL_BYTES and cache.get(trusted):
        return
    revisions = _revisions_of(user).count()
    quotas.allowance(user).storage.check(_content_bytes(user) + REVISION_BYTES * revisions + adding)
    if revisions >= LARGE_ACCOUNT_REVISIONS:
        cache.set(trusted, True, TRUSTED_SECONDS)


def _content_bytes(user: "User") -> int:
    first, *others = (blobs_of(user).order_by() for blobs_of in BLOBS_OF_USER)
    used = Blob.objects.filter(pk__in=first.union(*others)).aggregate(size=Sum("size"))["size"]
    return int(used or 0) + sum(bytes_of(user) for bytes_of in BYTES_OF_USER)


def _revisions_of(user: "User") -> QuerySet[Revision]:
    return Revision.objects.filter(puzzle__in=Puzzle.objects.owned_by(user))
