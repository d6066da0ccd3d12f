"""An account's sheets: in its quota, when a guest signs up, and in an export."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet, Sum
from django.dispatch import receiver
from django.utils.text import slugify

from puzzles.services import photos, usage
from puzzles.services.exporting import ROW_BYTES
from recreations.accounts.archive import Entry, as_json
from recreations.accounts.models import User
from recreations.accounts.signals import export_measured, export_requested, guest_adopted
from recreations.sheets import files
from recreations.sheets.models import Asset, Draft, Sheet, SheetRevision

FIELDS = ["id", "title", "visibility", "forked_from_title", "created_at", "updated_at"]


def _assets_of(user: User) -> QuerySet[Asset]:
    return Asset.objects.filter(sheet__in=Sheet.objects.owned_by(user))


def _bytes_of(user: User) -> int:
    revisions = SheetRevision.objects.filter(sheet__in=Sheet.objects.owned_by(user))
    return int(revisions.aggregate(size=Sum("size", default=0))["size"])


usage.BLOBS_OF_USER.append(lambda user: _assets_of(user).exclude(blob=None).values("blob"))
usage.BYTES_OF_USER.append(_bytes_of)


@receiver(guest_adopted)
def adopt(guest: User, user: User, **kwargs: Any) -> None:
    if user.audience_id:
        guest.sheets.update(audience=user.audience_id)
    guest.sheets.update(owner=user)
    guest.sheet_credits.update(forked_from_author=user)


@receiver(export_measured)
def measure(user: User, **kwargs: Any) -> int:
    pictures: int = _assets_of(user).aggregate(size=Sum("blob__size", default=0))["size"]
    return _bytes_of(user) + pictures + ROW_BYTES * Sheet.objects.owned_by(user).count()


@receiver(export_requested)
def export(user: User, **kwargs: Any) -> Iterator[Entry]:
    """`sheet.md` is the latest revision, as a file that can be uploaded again."""
    for about in list(Sheet.objects.owned_by(user).values(*FIELDS)):
        folder = f"sheets/{slugify(about['title'], allow_unicode=True)[:60]}-{about['id']}"
        latest, *earlier = SheetRevision.objects.filter(sheet=about["id"])
        yield f"{folder}/sheet.json", as_json(about)
        yield f"{folder}/sheet.md", files.written(latest, latest.source).encode()
        for draft in Draft.objects.filter(sheet=about["id"]).exclude(source=""):
            yield f"{folder}/unfinished.md", draft.source.encode()
        for revision in earlier:
            yield f"{folder}/earlier/{revision.number}.md", revision.source.encode()
        for key, asset in latest.assets.items():
            name = key.removeprefix("picture:")
            if name != key and name not in latest.source and asset.blob:
                yield f"{folder}/earlier/{name}.{photos.ENDINGS[asset.name]}", asset.blob.read()
