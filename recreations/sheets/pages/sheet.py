"""The whole sheet on one page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from puzzles.services.people import visitor
from recreations.sheets.pages.lookup import latest_revision


def page(request: HttpRequest, pk: str) -> HttpResponse:
    revision = latest_revision(visitor(request), pk)
    context = {"revision": revision, "sheet": revision.sheet, "kind": revision.sheet.kind}
    return render(request, "sheets/page.html", context)
