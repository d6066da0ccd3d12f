"""The whole sheet on one page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from puzzles.services.people import visitor
from recreations.sheets import stock
from recreations.sheets.pages.lookup import latest_revision


def page(request: HttpRequest, pk: str) -> HttpResponse:
    revision = latest_revision(visitor(request), pk)
    context = {"revision": revision, "sheet": revision.sheet, "kind": revision.sheet.kind}
    return render(request, "sheets/page.html", context)


def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in stock.lessons():
        raise Http404
    return page(request, stock.lessons()[slug].sheet.pk)
