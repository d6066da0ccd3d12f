"""Removing deleted sheets, old revisions, and what no revision names any more."""

from collections.abc import Generator
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from puzzles.services import batches
from recreations.sheets.models import Asset, Draft, Sheet, SheetRevision

KEPT_REPLACED = timedelta(days=30)
# An editor's Undo, or a page that is open, may still need what the last save dropped.
GRACE = timedelta(days=1)


def remove_sheets(sheets: QuerySet[Sheet]) -> batches.Steps:
    """Removes the deleted ones, except the revisions that assignments need."""
    deleted = sheets.exclude(deleted_at=None)
    yield from batches.delete(Draft.objects.filter(sheet__in=deleted))
    thinned = yield from _remove(SheetRevision.objects.filter(sheet__in=deleted))
    yield from batches.delete_with_dependants(deleted.filter(revisions=None))
    yield from _remove_unnamed(thinned, Asset.objects.all())


def remove_replaced() -> batches.Steps:
    now = timezone.now()
    replaced = SheetRevision.objects.filter(number__lt=F("sheet__latest_number"), forks=None)
    thinned = yield from _remove(replaced.filter(created_at__lt=now - KEPT_REPLACED))
    lately = Sheet.objects.filter(updated_at__range=(now - 2 * GRACE, now - GRACE))
    keys = thinned | set(lately.filter(~Q(assets=None)).values_list("pk", flat=True))
    yield from _remove_unnamed(keys, Asset.objects.filter(created_at__lt=now - GRACE))


def _remove(revisions: QuerySet[SheetRevision]) -> Generator[None, None, set[str]]:
    """Gives the sheets that lost any."""
    before = dict(revisions.values_list("pk", "sheet"))
    yield from batches.delete_with_dependants(revisions)
    kept = set(revisions.values_list("pk", flat=True))
    return {sheet for pk, sheet in before.items() if pk not in kept}


def _remove_unnamed(sheets: set[str], assets: QuerySet[Asset]) -> batches.Steps:
    for sheet in sheets:
        if held := dict(assets.filter(sheet=sheet).values_list("pk", "key")):
            sources = SheetRevision.objects.filter(sheet=sheet).values_list("source", flat=True)
            drafts = Draft.objects.filter(sheet=sheet).values_list("source", flat=True)
            text = " ".join([*sources, *drafts]).lower()
            unnamed = [pk for pk, key in held.items() if key.split(":")[1] not in text]
            yield from batches.delete(assets.filter(pk__in=unnamed))
