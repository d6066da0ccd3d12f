"""One step of what is being written, as a pupil sees it, for the editor's frame."""

from csp.constants import SELF
from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin

from puzzles.engines.messages import InputError, Json
from puzzles.subjects import KINDS
from recreations.learning.player.views import settings_of
from recreations.learning.solo.steps import steps_of, variants_of
from recreations.learning.variants.showing import translated
from recreations.sheets import listing
from recreations.sheets.blocks import WORDED, Block, check
from recreations.sheets.editor import drafts
from recreations.sheets.models import SheetRevision
from recreations.sheets.pages.lookup import own_sheet


@never_cache
@xframe_options_sameorigin
@csp_replace({"frame-ancestors": [SELF]})  # type: ignore[untyped-decorator]
def step(request: HttpRequest, pk: str, number: int) -> HttpResponse:
    """`number` counts the unfinished steps too, which show what they have so far."""
    sheet = own_sheet(request, pk)
    revision, review = sheet.latest, drafts.Review.of(sheet, drafts.newest(sheet))
    context: dict[str, object] = {"revision": revision}
    if number < len(review.steps):
        written = review.steps[number]
        blocks = [block for block in written.blocks if _can_be_shown(block)]
        kinds = listing.kinds_in(blocks, revision.assets)
        context |= {
            "kind": next((kind for kind in kinds if kind in KINDS), sheet.kind),
            "title": written.title if number else revision.title,
            "blocks": blocks,
            "is_blank": not review.source.strip(),
            "is_left_out": review.number_in_sheet(number) is None,
        }
        if 0 < (place := review.number_in_sheet(number) or 0) <= len(revision.document.steps):
            context |= _playable(revision, place)
    return render(request, "sheets/editor/preview.html", context)


def _playable(revision: SheetRevision, number: int) -> Json:
    """As after Start, but never solved already."""
    here = steps_of(revision)[number - 1]
    variant = variants_of(revision, [here]).get(here.key)
    context: Json = {"step": here.step, "variant": variant}
    if variant and variant.is_ready:
        page = reverse("solo:step", args=[revision.sheet_id, number])
        title = here.step.title or revision.title
        context["play"] = settings_of(variant, "solo", variant.pk, title=title, page=page)
    elif variant:
        context["failure"] = translated(variant.failure)
    return context


def _can_be_shown(block: Block) -> bool:
    if block.kind in WORDED:
        return True  # only their wording is drawn
    try:
        check(block)
    except InputError:
        return False
    return True
