"""Every write to a sheet, from the pages and from the API."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import Group
from django.db import IntegrityError, transaction
from django.db.models import F, ProtectedError
from django.utils import timezone

from puzzles.engines.messages import InputError, _
from puzzles.models import Visibility, new_id
from puzzles.services import quotas
from puzzles.services.saving import Conflict
from puzzles.services.usage import check_storage
from recreations.accounts.models import User
from recreations.sheets import assets, listing, pictures, readers
from recreations.sheets.document import Document, parse, without_secrets, write
from recreations.sheets.models import Asset, Sheet, SheetRevision

# Autosaves share a revision for this long, so typing adds a few revisions an hour.
AUTOSAVE_WINDOW = timedelta(minutes=10)
DOUBLE_CLICK = timedelta(seconds=10)
RANKS = [Visibility.PRIVATE, Visibility.UNLISTED, Visibility.PUBLIC]


def create(
    owner: User | None,
    source: str,
    visibility: str = Visibility.PRIVATE,
    *,
    held: Iterable[Asset] = (),
    translations: Mapping[str, str] | None = None,
    **details: Any,
) -> Sheet:
    """`held` are assets that it may use, and `details` are fields of Sheet. Raises InputError."""
    document = parse(source)
    sheet = Sheet(owner=owner, visibility=visibility, **details)
    used = assets.needed(sheet, document, assets.copies(held, sheet))
    with transaction.atomic():
        if owner:
            User.objects.select_for_update(no_key=True).get(pk=owner.pk)
            quotas.allowance(owner).sheets.check(Sheet.objects.owned_by(owner).count() + 1)
        revision = SheetRevision(source=source, translations=dict(translations or {}))
        _add(sheet, revision, document, used)
    return sheet


def save(
    sheet: Sheet,
    source: str | None,
    version: int | None = None,
    *,
    is_autosave: bool = True,
    visibility: str | None = None,
    held: Iterable[Asset] = (),
    translations: Mapping[str, str] | None = None,
) -> Sheet:
    """None changes nothing. Raises InputError, or Conflict if `version` is out of date."""
    document = None if source is None else parse(source)
    revision = SheetRevision(source=source or "", translations=dict(translations or {}))
    with transaction.atomic():
        _lock(sheet)
        latest = sheet.latest
        if (latest.source, latest.translations) == (source, revision.translations):
            document = None
        if document is None and visibility in (None, sheet.visibility):
            return sheet  # as when a reply was lost, which is no conflict
        _check_version(sheet, version)
        sheet.version += 1
        if document is None:
            _set_visibility(sheet, visibility or sheet.visibility, sheet.latest_number)
            _store(sheet, latest.document, latest.assets)
            return sheet
        used = assets.needed(sheet, document, assets.copies(held, sheet) | latest.assets)
        if is_autosave and _drop_if_recent(latest):
            sheet.latest_number -= 1
            revision.created_at = latest.created_at
        _set_visibility(sheet, visibility or sheet.visibility, sheet.latest_number + 1)
        _add(sheet, revision, document, used)
    return sheet


@transaction.atomic
def share(sheet: Sheet, visibility: str) -> Sheet:
    """Unlike `save`, it keeps the version, so that an editor which is open goes on saving."""
    _lock(sheet)
    latest = sheet.latest
    _set_visibility(sheet, visibility, latest.number)
    _store(sheet, latest.document, latest.assets)
    return sheet


def _set_visibility(sheet: Sheet, visibility: str, latest_number: int) -> None:
    """New readers see it from the latest revision on. Making it private ends colleagues' links."""
    if RANKS.index(Visibility(visibility)) > RANKS.index(Visibility(sheet.visibility)):
        sheet.shared_from = latest_number
    if visibility == Visibility.PRIVATE != sheet.visibility:
        sheet.notes_key = new_id()
    sheet.visibility = visibility


def source_for(revision: SheetRevision, *, with_notes: bool) -> str:
    """In the reader's language."""
    return revision.shown_source if with_notes else write(without_secrets(revision.document))


def copy(revision: SheetRevision, user: User, *, with_notes: bool | None = None) -> Sheet:
    """It has the notes and answers only if the user may read them. A double click makes one."""
    origin = revision.sheet
    if with_notes is None:
        with_notes = readers.may_read_notes(user, origin)
    source = source_for(revision, with_notes=with_notes)
    recent = Sheet.objects.owned_by(user).filter(created_at__gt=timezone.now() - DOUBLE_CLICK)
    if made := recent.filter(forked_from=revision, version=1, revisions__source=source).first():
        return made
    return create(
        user,
        source,
        held=revision.assets.values(),
        audience_id=origin.audience_id,
        hidden_at=origin.hidden_at,
        forked_from=revision,
        forked_from_author_id=origin.owner_id,
        forked_from_title=revision.title,
    )


def move_to_class(owners: Sequence[int], group: Group) -> None:
    """What pupils shared with one class is now shared with another, without its history."""
    moved = Sheet.objects.filter(owner__in=owners).exclude(audience=None).exclude(audience=group)
    moved.update(audience=group, shared_from=F("latest_number"))


def delete(sheet: Sheet) -> None:
    """Withdraw it at once. The hourly expiry removes whatever no assignment needs."""
    sheet.deleted_at = timezone.now()
    sheet.save(update_fields=["deleted_at"])


def _lock(sheet: Sheet) -> None:
    sheet.refresh_from_db(from_queryset=Sheet.objects.select_for_update())


def _check_version(sheet: Sheet, version: int | None) -> None:
    if version is not None and version != sheet.version:
        words = _("This sheet has changed since you opened it, so nothing was saved.")
        raise Conflict("conflict", words)


def _drop_if_recent(revision: SheetRevision) -> bool:
    """Unless it has been copied, or an assignment pins it."""
    if revision.created_at > timezone.now() - AUTOSAVE_WINDOW and not revision.forks.exists():
        with contextlib.suppress(ProtectedError, IntegrityError), transaction.atomic():
            revision.delete()
            return True
    return False


def _add(sheet: Sheet, revision: SheetRevision, document: Document, used: dict[str, Asset]) -> None:
    pictures.check(used.values())
    revision.size = len(revision.source.encode())
    if sheet.owner:
        check_storage(sheet.owner, revision.size)
    sheet.latest_number += 1
    revision.sheet, revision.number = sheet, sheet.latest_number
    listing.describe(sheet, revision, used)
    _store(sheet, document, used)
    revision.save()
    Asset.objects.bulk_create(asset for asset in used.values() if asset._state.adding)


def _store(sheet: Sheet, document: Document, used: dict[str, Asset]) -> None:
    owner = sheet.owner
    # What a pupil writes stays in the class.
    if owner and owner.audience_id:
        sheet.audience_id = owner.audience_id
    elif owner and owner.is_pupil:
        sheet.visibility = Visibility.PRIVATE
    if sheet.visibility == Visibility.PUBLIC and owner and owner.is_guest:
        raise InputError("visibility", _("Sign up to put a sheet in the library."))
    if sheet.visibility != Visibility.PRIVATE:
        assets.check_audience(sheet, document, used)
    sheet.updated_at = timezone.now()
    sheet.save()
