"""A picture that a user sends, drawn afresh: upright, no larger than a page, with no metadata."""

import io
import struct
import threading
import warnings
from typing import NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from puzzles.engines import limits
from puzzles.engines.messages import InputError, _

SIDE = 1600
FORMATS = ["JPEG", "PNG", "GIF", "WEBP", "BMP", "AVIF"]
ENDINGS = {"image/png": "png", "image/jpeg": "jpg"}
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
MAX_PNG_BYTES = 400_000

# Each may take a few hundred megabytes while it is decoded.
_decoding = threading.Semaphore(2)


class Photo(NamedTuple):
    data: bytes
    media_type: str


def clean(data: bytes, side: int = SIDE) -> Photo:
    """A drawing stays sharp, as a PNG. Of an animation, the first frame. Raises InputError."""
    try:
        with _decoding, warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=FORMATS)
            limits.PICTURE_PIXELS.check(image.width * image.height)
            is_drawing = image.format not in ("JPEG", "MPO")
            pixels = _pixels_of(image, side)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise limits.PICTURE_PIXELS.error() from None
    except UnidentifiedImageError:
        raise InputError("picture", _("Send the picture as JPEG, PNG, WebP or GIF.")) from None
    except DAMAGE:
        raise InputError("picture", _("The picture is damaged or cut short.")) from None
    if is_drawing and len(png := _encoded(pixels, "PNG")) <= MAX_PNG_BYTES:
        return Photo(png, "image/png")
    return Photo(_encoded(pixels, "JPEG", quality=85), "image/jpeg")


def _pixels_of(image: Image.Image, side: int) -> Image.Image:
    """On white, since ink on nothing would vanish in the dark theme."""
    image.draft("RGB", (side, side))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda shade: shade / 256).convert("L")
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((side, side))
    pixels = Image.new("RGB", image.size, "white")
    pixels.paste(image, mask=image if image.mode == "RGBA" else None)
    return pixels


def _encoded(pixels: Image.Image, format_name: str, **options: int) -> bytes:
    file = io.BytesIO()
    pixels.save(file, format_name, **options)
    return file.getvalue()
