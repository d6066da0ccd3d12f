"""Every maze format, recognised by its content, and the canonical text."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import AnyStr, Generic, NamedTuple

import numpy as np

from puzzles.engines.files import decode
from puzzles.engines.messages import InputError, Json, Message, _
from puzzles.subjects.maze.engine.ends import with_ends
from puzzles.subjects.maze.engine.formats import (
    blocks,
    cells,
    documents,
    dot,
    footer,
    lines,
    native,
    pictures,
    pixels,
    printouts,
    shaped,
    stamps,
    symbols,
    tables,
    typed_lists,
    vectors,
    workbooks,
)
from puzzles.subjects.maze.engine.model import Grid, Maze

HEAD = 60_000
JSON_FIELD = re.compile(r'^[ \t{]*"maze" *:', re.M)
MAP = re.compile(r"\s*type\s+\w+\s+(height|width)\s", re.I)
SCENARIO = re.compile(r"\s*version\s+\S+\s+\d+\s+\S+\.map\s")
OTHER_PICTURE = re.compile(rb"II\*\0|MM\0\*|\0...ftyp", re.S)
FENCE = re.compile(r"\s*```\w*\n(.*)```\s*", re.S)


class Format(NamedTuple, Generic[AnyStr]):
    extension: str
    read: Callable[[AnyStr, list[Message]], Maze | None]


def read(data: bytes, settings: Json | None = None, notices: list[Message] | None = None) -> Maze:
    settings = settings or {}
    notices = [] if notices is None else notices
    ends = {*(settings.get("entrance") or ()), *(settings.get("goal") or ())}
    return _with_settings(_read_bytes(data, ends, notices), settings, notices)


def read_canonical(data: bytes, settings: Json, notices: list[Message]) -> Maze:
    """Only what `write` gives."""
    if data.startswith(b"{"):
        maze: Maze = native.read(data.decode(), notices)
    else:
        drawn = np.frombuffer(data, np.uint8).reshape(-1, data.index(b"\n") + 1)[:, :-1]
        maze = lines.read_written(drawn) if data.startswith(b"+") else blocks.grid_of(drawn)
    return _with_settings(maze, settings, notices)


def _with_settings(maze: Maze, settings: Json, notices: list[Message]) -> Maze:
    maze = with_ends(maze, settings.get("entrance"), settings.get("goal"), notices)
    return replace(maze, level=settings.get("level") or "drawn")


def parse(text: str) -> Maze:
    return read(text.encode())


def write(maze: Maze) -> str:
    if isinstance(maze, Grid) and maze.tiling:
        return shaped.write(maze)
    if isinstance(maze, Grid):
        return lines.write(maze) if maze.thin else blocks.write(maze)
    return native.write(maze)


def extension_of(head: bytes) -> str:
    """The extension that suits a file which begins so."""
    if binary := _binary_format(head):
        return binary.extension
    return _text_format(decode(head), set()).extension


def _read_bytes(data: bytes, ends: set[str], notices: list[Message]) -> Maze:
    if stamped := stamps.text_in(data):
        return native.read(stamped, notices)
    if binary := _binary_format(data):
        return _found(binary.read(data, notices))
    if OTHER_PICTURE.match(data[:20]):
        message = _("HEIC and TIFF cannot be read here. Give a screenshot, a PNG or a JPEG.")
        raise InputError("format", message)
    if grid := blocks.read_tidy(data, notices):
        return grid
    text = decode(data)
    if fenced := FENCE.fullmatch(text):
        text = "\n" + fenced[1]
    text, details = footer.split(text)
    return footer.applied(_read_text(text, ends, notices), details)


def _read_text(text: str, ends: set[str], notices: list[Message]) -> Maze:
    if table := printouts.as_table(text):
        return _found(tables.read(table, notices))
    return _found(_text_format(text[:HEAD], ends).read(text, notices))


def _binary_format(data: bytes) -> Format[bytes] | None:
    if extension := pixels.extension_of(data):
        return Format(extension, pictures.read)
    if data.startswith(documents.PDF_MAGIC):
        return Format("pdf", vectors.read_pdf)
    if documents.is_svg(data):
        return Format("svg", vectors.read_svg)
    if cells.is_maz(data):
        return Format("maz", cells.read_maz)
    if extension := workbooks.extension_of(data):
        return Format(extension, workbooks.read)
    return None


def _text_format(head: str, ends: set[str]) -> Format[str]:
    if head.lstrip().startswith(("{", "[")) or JSON_FIELD.search(head):
        return Format("json", native.read)
    if dot.START.match(head):
        return Format("dot", lambda text, notices: dot.read(text, ends, notices))
    if MAP.match(head):
        return Format("map", blocks.read_map)
    if SCENARIO.match(head):
        return Format("scen", _refuse_scenario)
    sample = [line for line in head.split("\n") if line.strip()][:200]
    if own := symbols.unusual(sample):
        return Format("txt", lambda text, notices: blocks.read(text, own, notices))
    if typed_lists.is_list(sample):
        return Format("txt", typed_lists.read)
    if lines.is_drawing(sample):
        return Format("txt", lines.read)
    if blocks.is_drawing(sample):
        return Format("txt", lambda text, notices: blocks.read(text, {}, notices))
    if cells.is_num(head):
        return Format("num", cells.read_num)
    return Format("csv" if re.search("[,;]", head) else "txt", tables.read)


def _refuse_scenario(_text: str, _notices: list[Message]) -> None:
    message = _("This is a list of problems for a Moving AI map. Give the .map file itself.")
    raise InputError("format", message)


def _found(maze: Maze | None) -> Maze:
    if maze:
        return maze
    raise InputError(
        "format",
        _(
            "This is not a maze in any format known here. Draw the walls with # or +--+, give a "
            "picture, or list the branches as CSV, DOT or JSON."
        ),
    )
