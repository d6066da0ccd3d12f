"""What every reader does first: unpack, decode, and parse JSON within the limits."""

import gzip
import io
import json
import re
import zlib
from typing import Any

import chardet
import numpy as np

from puzzles.engines import limits
from puzzles.engines.messages import InputError, _

GZIP_MAGIC = b"\x1f\x8b"
# Unicode, and what Windows writes in the site's two languages.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1251", "cp1252"]
JSON_STRING = re.compile(r'"(?>(?:(?>[^"\\]+)|\\.)*)"?', re.DOTALL)


def unpack(data: bytes) -> bytes:
    """The content of a gzip file; anything else as it is."""
    if not data.startswith(GZIP_MAGIC):
        return data
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.UNPACKED_BYTES.value + 1)
    except (EOFError, OSError, zlib.error):
        raise InputError("gzip", _("The gzip file is damaged or cut short.")) from None
    limits.UNPACKED_BYTES.check(len(content))
    return content


def decode(data: bytes) -> str:
    """Text with `\\n` for every line end, and no byte-order mark."""
    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) or 1)
    text = data.decode(encoding["encoding"], "replace") if encoding["encoding"] else "\0"
    if "\0" in text:
        raise InputError("not-text", _("This file is not text, nor any other format known here."))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removeprefix("\ufeff")


def _nesting(text: str) -> int:
    outside_strings = np.frombuffer(JSON_STRING.sub("", text).encode(errors="replace"), np.uint8)
    folded = outside_strings | 0x20  # [ and ] become { and }
    brackets = folded[(folded == ord("{")) | (folded == ord("}"))]
    steps = np.where(brackets == ord("{"), np.int8(1), np.int8(-1))
    return int(steps.cumsum(dtype=np.int32).max(initial=0))


def parse_json(text: str) -> Any:
    if text.count("{") + text.count("[") > limits.NESTING.value:
        limits.NESTING.check(_nesting(text))
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            "json",
            _("This is not valid JSON: look at column %(column)s."),
            line=error.lineno,
            column=error.colno,
        ) from None
    except ValueError:
        raise InputError("json", _("A number in this JSON is too long.")) from None


def as_text(data: bytes) -> str:
    """The file as it was written, if it is text; otherwise nothing."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        text = "\0"
    try:
        text = decode(data) if "\0" in text else text.removeprefix("\ufeff")
    except InputError:
        return ""
    return "" if re.search("[\0-\x08\x0e-\x19]", text) else text
