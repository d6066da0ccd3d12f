"""A shaped maze's own text inside its exported picture, since its cells cannot be found by eye.

A checksum of the picture goes with the text, so that a picture that was edited is read as drawn.
"""

import base64
import io
import re
import zlib

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from puzzles.subjects.maze.engine.formats.pixels import decode_picture

KEY = "recreations-maze"
STAMP = re.compile(rb"(?:<metadata>|tEXt)recreations-maze[ \0]([0-9]{1,10}) ([A-Za-z0-9+/=]+);")
SVG_END = b"</metadata>"
MAX_TEXT = 2**20


def in_svg(picture: str, text: str) -> str:
    stamp = _stamp(zlib.crc32(picture.encode()), text)
    return picture.removesuffix("</svg>") + f"<metadata>{KEY} {stamp}</metadata></svg>"


def in_png(picture: bytes, text: str) -> bytes:
    image, info, out = Image.open(io.BytesIO(picture)).convert("RGB"), PngInfo(), io.BytesIO()
    info.add_text(KEY, _stamp(zlib.crc32(image.convert("L").tobytes()), text))
    image.save(out, "PNG", pnginfo=info)
    return out.getvalue()


def _stamp(checksum: int, text: str) -> str:
    return f"{checksum} {base64.b64encode(zlib.compress(text.encode())).decode()};"


def text_in(data: bytes) -> str | None:
    """None unless this is such a picture, and unchanged."""
    is_png = data.startswith(b"\x89PNG")
    match = STAMP.search(data) if is_png or data.startswith(b"<svg") else None
    if not match:
        return None
    if is_png:
        picture = decode_picture(data, []).grey.tobytes()
    else:
        picture = data[: match.start()] + data[match.end() :].removeprefix(SVG_END).rstrip()
    if zlib.crc32(picture) != int(match[1]):
        return None
    try:
        return zlib.decompressobj().decompress(base64.b64decode(match[2]), MAX_TEXT).decode()
    except (ValueError, zlib.error):
        return None
