"""A sheet's pictures and live puzzles, which its pages load by themselves."""

from csp.constants import SELF
from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control
from django.views.decorators.clickjacking import xframe_options_sameorigin

from puzzles.services.people import visitor
from recreations.labs.pages import embedded_lab
from recreations.sheets import readers
from recreations.sheets.models import Asset


def _asset(request: HttpRequest, pk: str, asset_id: str, kind: str) -> Asset:
    asset = get_object_or_404(Asset, pk=asset_id, sheet=pk, key__startswith=f"{kind}:")
    if asset.is_hidden or not readers.may_load_assets(visitor(request), pk):
        raise Http404
    return asset


def picture(request: HttpRequest, pk: str, asset_id: str) -> HttpResponse:
    asset = _asset(request, pk, asset_id, "picture")
    assert asset.blob
    response = HttpResponse(asset.blob.read(), content_type=asset.name)
    patch_cache_control(response, private=True, max_age=600)  # its owner may withdraw it
    return response


@xframe_options_sameorigin
@csp_replace({"frame-ancestors": [SELF]})  # type: ignore[untyped-decorator]
def puzzle(request: HttpRequest, pk: str, asset_id: str) -> HttpResponse:
    revision = _asset(request, pk, asset_id, "puzzle").revision
    assert revision
    return embedded_lab(request, revision, is_linked=revision.is_visible_to(None))
