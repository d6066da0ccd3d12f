"""An engine's drawing outside a page: as a thumbnail, or as the card that a chat shows."""

import base64
import hashlib
import io
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpResponse
from django.utils.cache import patch_cache_control
from PIL import Image, ImageOps

from puzzles.engines import svg
from puzzles.models import Blob
from puzzles.services.storage import StoredArtifactCache
from puzzles.subjects import KINDS

CARD_SIZE = (1200, 630)
CARD_MARGIN = 40
THEME = ["css/tokens.css", "css/pictures.css", *(f"{kind}/css/colours.css" for kind in KINDS)]


def thumbnail(picture: Blob | str, kind: str) -> HttpResponse:
    """A page's styles do not reach into an image, so it carries the theme with it."""
    style, policy = _theme(kind)
    drawing = picture.encode() if isinstance(picture, str) else picture.read()
    themed = drawing.replace(b">", f' data-subject="{kind}">'.encode() + style, 1)
    headers = {"Content-Type": "image/svg+xml", "Content-Security-Policy": policy}
    return _cached_briefly(HttpResponse(themed, headers=headers))


def card(picture: Blob | str) -> HttpResponse:
    """Only a stored picture's card is kept, since a puzzle has any number of views."""
    if isinstance(picture, str):
        png = _draw_card(picture)
    else:
        artifacts, name = StoredArtifactCache(), f"card/{picture.digest}"
        if not (png := artifacts.get(name) or b""):
            artifacts.put(name, png := _draw_card(picture.read().decode()))
    return _cached_briefly(HttpResponse(png, content_type="image/png"))


@cache
def _theme(kind: str) -> tuple[bytes, str]:
    """The style element, and the policy that allows it and nothing else."""
    names = [*THEME, f"{kind}/css/colours.css"]
    rules = b"".join(Path(str(finders.find(name))).read_bytes() for name in names)
    digest = base64.b64encode(hashlib.sha256(rules).digest()).decode()
    allowed = f"img-src data:; style-src 'sha256-{digest}'"
    return (
        b"<style><![CDATA[" + rules + b"]]></style>",
        f"default-src 'none'; {allowed}; frame-ancestors 'none'",
    )


def _draw_card(picture: str) -> bytes:
    drawn = Image.open(io.BytesIO(svg.to_png(picture))).convert("RGB")
    width, height = (side - 2 * CARD_MARGIN for side in CARD_SIZE)
    inner = ImageOps.pad(drawn, (width, height), color=svg.PAPER)
    png = io.BytesIO()
    ImageOps.expand(inner, CARD_MARGIN, svg.PAPER).save(png, "PNG")
    return png.getvalue()


def _cached_briefly(response: HttpResponse) -> HttpResponse:
    # The picture never changes, but its owner may withdraw it.
    patch_cache_control(response, private=True, max_age=600)
    return response
