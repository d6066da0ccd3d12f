"""A sheet's own pictures. Its text shows one as `![words](picture:KEY)`."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from puzzles.models import Blob
from puzzles.services import photos, quotas
from puzzles.services.usage import check_storage
from recreations.accounts.models import User
from recreations.sheets import limits
from recreations.sheets.assets import picture_keys
from recreations.sheets.models import Asset, Sheet

KEY_LENGTH = 16
# A picture arrives a moment before the text that shows it.
UNPLACED = timedelta(minutes=1)


def staged(owner: User | None, data: bytes) -> Asset:
    """Cleaned and checked, but not yet in a sheet. Raises InputError."""
    quotas.allowance(owner).upload.check(len(data))
    photo = photos.clean(data)
    if owner:
        check_storage(owner, len(photo.data))
    blob = Blob.stage(photo.data).keep()
    return Asset(key=f"picture:{blob.digest[:KEY_LENGTH]}", blob=blob, name=photo.media_type)


def add(sheet: Sheet, data: bytes) -> str:
    """Its address, `picture:KEY`. Raises InputError."""
    new = staged(sheet.owner, data)
    with transaction.atomic():
        Sheet.objects.select_for_update().get(pk=sheet.pk)
        held = sheet.assets.filter(key__startswith="picture:").exclude(key=new.key)
        shown = held.filter(key__in=picture_keys(sheet.latest.source))
        check([new, *shown | held.filter(created_at__gt=timezone.now() - UNPLACED)])
        fields = {"blob": new.blob, "name": new.name, "created_at": timezone.now()}
        sheet.assets.update_or_create(key=new.key, defaults=fields)
    return new.key


def check(assets: Iterable[Asset]) -> None:
    digests = [asset.blob_id for asset in assets if asset.key.startswith("picture:")]
    limits.PICTURES.check(len(digests))
    sizes = Blob.objects.filter(pk__in=digests).values_list("size", flat=True)
    limits.PICTURE_BYTES.check(sum(sizes))
