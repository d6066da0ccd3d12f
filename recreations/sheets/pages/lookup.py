"""Every view finds its sheet here, so that what a user may not see is always a 404."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from puzzles.services.people import visitor
from recreations.accounts.models import User
from recreations.sheets import stock
from recreations.sheets.models import Sheet, SheetRevision


def latest_revision(user: User | None, pk: str) -> SheetRevision:
    """One of the site's own is loaded for its first reader."""
    seen = SheetRevision.objects.visible_to(user).latest_of_each()
    if found := seen.filter(sheet=pk).first():
        return found
    loaded = [unit.sheet for unit in stock.units().values() if unit.id == pk]
    return get_object_or_404(seen, sheet__in=loaded)


def own_sheet(request: HttpRequest, pk: str) -> Sheet:
    return get_object_or_404(Sheet.objects.owned_by(visitor(request)), pk=pk)
