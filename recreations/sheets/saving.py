"""Every write to a sheet, from the pages and from the API."""

import contextlib
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import ProtectedError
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
    source: str,
    version: int | None = None,
    *,
    is_autosave: bool = True,
    translations: Mapping[str, str] | None = None,
) -> Sheet:
    """Raises InputError, or Conflict if the change began from another `version`."""
    document = parse(source)
    revision = SheetRevision(source=source, translations=dict(translations or {}))
    with transaction.atomic():
        _lock(sheet)
        latest = sheet.latest
        if (latest.source, latest.translations) == (source, revision.translations):
            return sheet  # as when a reply was lost, which is no conflict
        _check_version(sheet, version)
        used = assets.needed(sheet, document, latest.assets)
        if is_autosave and _drop_if_recent(latest):
            sheet.latest_number -= 1
            revision.created_at = latest.created_at
        sheet.version += 1
        _add(sheet, revision, document, used)
    return sheet


@transaction.atomic
def share(sheet: Sheet, visibility: str, version: int | None = None) -> Sheet:
    """New readers see it from its latest revision on. Making it private ends colleagues' links.

    The version stays, so that an editor which is open goes on saving.
    """
    _lock(sheet)
    if visibility != sheet.visibility:
        _check_version(sheet, version)
        if RANKS.index(Visibility(visibility)) > RANKS.index(Visibility(sheet.visibility)):
            sheet.shared_from = sheet.latest_number
        if visibility == Visibility.PRIVATE:
            sheet.notes_key = new_id()
        sheet.visibility, latest = visibility, sheet.latest
        _store(sheet, latest.document, latest.assets)
    return sheet


def copy(revision: SheetRevision, user: User, *, with_notes: bool | None = None) -> Sheet:
    """In the reader's language. It has the notes and answers only if the user may read them."""
    origin, source = revision.sheet, revision.shown_source
    if not (readers.may_read_notes(user, origin) if with_notes is None else with_notes):
        source = write(without_secrets(revision.document))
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
