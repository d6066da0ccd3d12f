"""Pattern files. The format is found from the content."""

import re
from collections.abc import Callable
from typing import NamedTuple

from puzzles.engines.files import decode, unpack
from puzzles.engines.messages import InputError, Json, Message, _
from puzzles.subjects.life.engine.formats import (
    apgcode,
    archive,
    life105,
    life106,
    macrocell,
    markup,
    mcell,
    plain,
    rle,
    strobing,
)
from puzzles.subjects.life.engine.formats.reader import Reader
from puzzles.subjects.life.engine.pattern import Pattern

__all__ = [
    "apgcode",
    "extension_of",
    "life105",
    "life106",
    "macrocell",
    "plain",
    "read",
    "read_canonical",
    "rle",
    "with_table",
    "write",
    "write_macrocell",
]

MAX_RLE_CELLS = 200_000
MAX_RLE_SIDE = 2**30
TABLE = re.compile(r"^[ \t]*@RULE\b", re.I | re.M)


class Format(NamedTuple):
    extension: str
    read: Callable[[Reader], Pattern]


def read(
    source: str | bytes,
    rule: str | None = None,
    rule_table: str | None = None,
    notices: list[Message] | None = None,
) -> Pattern:
    """`rule` overrides the file's. A rule file may also follow the pattern in the same text."""
    data = source.encode(errors="replace") if isinstance(source, str) else source
    notices, zipped = [] if notices is None else notices, None
    if data.startswith(archive.MAGIC):
        zipped = archive.Archive(data)
        data = zipped.pattern(notices)
    text, patterns = markup.without_markup(decode(unpack(data)))
    if "@" in text and (table := TABLE.search(text)):
        text, rule_table = text[: table.start()], rule_table or text[table.start() :]
        if not text.strip():
            raise InputError(
                "format", _("This is a rule file. Give it as the rule table, beside a pattern.")
            )
    text, prose = markup.without_prose(text)
    reader = Reader(text, rule, rule_table, notices, zipped)
    if prose.strip():
        reader.skipped(prose)
    if patterns > 1:
        reader.note_several()
    return strobing.as_read(_format_of(text).read(reader))


def read_canonical(data: bytes, settings: Json, notices: list[Message]) -> Pattern:
    """Only what `write` gives."""
    text, rule_table = data.decode(), settings.get("rule_table")
    if "@" in text and (table := TABLE.search(text)):
        text, rule_table = text[: table.start()], rule_table or text[table.start() :]
    reader = Reader(text, settings.get("rule"), rule_table, notices)
    return strobing.as_read((macrocell.read if text.startswith("[M2]") else rle.read)(reader))


def extension_of(head: bytes) -> str:
    """Of the file that begins so."""
    if head.startswith(archive.MAGIC):
        return "zip"
    text = decode(head)
    if markup.without_prose(markup.without_markup(text)[0])[0] != text:
        return "txt"
    return _format_of(text).extension


def _format_of(text: str) -> Format:
    start = text.lstrip()[:20].lower()
    if start.startswith("#mcell"):
        return Format("mcl", mcell.read)
    if start.startswith("[m2]"):
        return Format("mc", macrocell.read)
    if start.startswith("#life 1.06"):
        return Format("lif", life106.read)
    if rle.has_header(text):
        return Format("rle", rle.read)
    if apgcode.is_code(text):
        return Format("txt", apgcode.read)
    if start.startswith(("http://", "https://")) and len(text.split(maxsplit=1)) == 1:
        raise InputError(
            "format",
            _(
                "Of web addresses, only that of an object on Catagolue holds a pattern. "
                "Copy the pattern from the page, and paste it here."
            ),
        )
    if rle.is_bare(text):
        return Format("rle", rle.read)
    if life106.is_bare(text):
        return Format("lif", life106.read)
    if start.startswith("#life") or ("#" in text and life105.CORNER.search(text)):
        return Format("lif", life105.read)
    return Format("cells", plain.read)


def write(pattern: Pattern) -> str:
    """The canonical text. It keeps the place and the rule, with its table if it has one."""
    box = pattern.box
    is_small = pattern.population <= MAX_RLE_CELLS and max(box or [0]) < MAX_RLE_SIDE
    return with_table(rle.write if is_small else write_macrocell)(pattern)


def write_macrocell(pattern: Pattern) -> str:
    return macrocell.write(strobing.as_written(pattern))


def with_table(writer: Callable[[Pattern], str]) -> Callable[[Pattern], str]:
    """A rule that came from a table follows the cells, or the file could not be opened again."""
    return lambda pattern: writer(pattern) + pattern.rule.law.source
