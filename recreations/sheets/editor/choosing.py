"""The lists that the editor chooses from, and their pictures."""

import re

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from puzzles.exercises import TYPES
from puzzles.services import pictures, quotas
from puzzles.views.lookup import visible_revision
from recreations.learning.practice import covers
from recreations.sheets import figures
from recreations.sheets.editor import catalogue, fitting
from recreations.sheets.pages.lookup import own_sheet


@never_cache
def offers(request: HttpRequest, pk: str, block: str) -> HttpResponse:
    owner = own_sheet(request, pk).owner
    if owner is None or block not in catalogue.OFFERS:
        raise Http404
    found = catalogue.OFFERS[block](owner, request.GET.get("link", ""))
    return JsonResponse({"offers": list(found)})


@never_cache
def fits(request: HttpRequest, pk: str, puzzle_id: str, number: int) -> HttpResponse:
    owner = own_sheet(request, pk).owner
    assert owner
    quotas.throttle(request, owner)
    return JsonResponse(fitting.fits(owner, visible_revision(request, puzzle_id, number)))


def cover(request: HttpRequest, name: str) -> HttpResponse:
    if name not in TYPES:
        raise Http404
    return pictures.thumbnail(covers.cover(name), TYPES[name].kind)


def figure(request: HttpRequest, number: int) -> HttpResponse:
    """Its first drawing, which is the first picture in it that can stand alone."""
    for use in figures.uses()[number : number + 1]:
        markup, depth = figures.draw(use.name, use.options) or "", 0
        if opening := re.search(r"<svg [^>]*xmlns=", markup):
            markup = markup[opening.start() :]
            for tag in re.finditer(r"<svg\b|</svg>", markup):
                depth += -1 if tag[0] == "</svg>" else 1
                if not depth:
                    return pictures.thumbnail(markup[: tag.end()], use.kind)
    raise Http404


def asset(request: HttpRequest, pk: str, asset_id: str) -> HttpResponse:
    held = get_object_or_404(own_sheet(request, pk).assets, pk=asset_id)
    if held.revision is None or held.is_hidden:
        raise Http404
    return pictures.thumbnail(held.blob or held.revision.picture, held.revision.puzzle.kind)
