"""MCell's `.mcl`: settings on `#` lines, and runs of cells on `#L` lines. Placed as in Golly."""

import re
from collections.abc import Iterator

import numpy as np

from puzzles.engines.messages import InputError, _, excerpt
from puzzles.subjects.life.engine.formats import comments, rle
from puzzles.subjects.life.engine.formats.reader import Reader
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.runs import Runs, tree_of

CELLS = re.compile(r"^[ \t]*#L[ \t](.*)", re.I | re.M)
DESCRIPTION = re.compile(r"^[ \t]*#D(?!\S).*", re.I | re.M)
INVALID = re.compile(r"[^0-9.$A-Xa-j\s]|[a-j](?![A-X])")
STRAY = re.compile(r"^(?>[ \t]*)[^#\s\x1a]", re.M)
BOARD = re.compile(r"([0-9]{1,9}) *[x×] *([0-9]{1,9})", re.I)
AS_RLE = bytes.maketrans(b"abcdefghij", rle.PREFIXES)
GAMES = {"life", "generations", "larger than life"}
HISTORICAL = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
# The game "Rules table" spells a rule out. These are the tables of rules that have names here.
TABLES = {
    HISTORICAL: "LifeHistory",
    "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1": "B3/S23",
    "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3": (
        "WireWorld"
    ),
}
MARKS = {3: 5, 5: 3, 8: 4}
"""Brice Due's longer table for HistoricalLife numbers its marked cells otherwise."""


def read(reader: Reader) -> Pattern:
    text = reader.text
    if stray := STRAY.search(text):
        raise reader.unreadable(stray.start(), "MCell")
    for line in CELLS.finditer(text):
        if invalid := INVALID.search(line[1]):
            raise reader.unreadable(line.start(1) + invalid.start(), "MCell")
    data = "".join("".join(CELLS.findall(text)).split()).encode().translate(AS_RLE)
    spelled = _setting(text, "RULE")
    named = _setting(text, "GOLLY") or _named(reader, spelled)
    board = BOARD.match(_setting(text, "BOARD"))
    width, height = (int(side) for side in board.groups()) if board else (0, 0)
    if (width or height) and ":" not in named:
        named += f":{'T' if _setting(text, 'WRAP') == '1' else 'P'}{width},{height}"
    at = re.search("#GOLLY", text) or re.search("#RULE", text)
    rule = reader.rule(named, at.start() if at else 0)

    states = np.arange(256, dtype=np.uint8)
    if spelled.startswith(HISTORICAL + ","):
        states[list(MARKS)] = list(MARKS.values())

    def runs() -> Iterator[Runs]:
        for batch in rle.runs_of(data.rstrip(rle.DIGITS)):
            yield batch._replace(states=states[batch.states])

    drawn = tree_of(runs())
    if drawn.highest_state >= rule.states and not reader.typed_rule:
        # MCell colours live cells by their age.
        reader.note("states", _("Cells in states that the rule lacks were taken for live cells."))
        states[states >= rule.states] = 1
    position = (0, 0)
    if board and (box := drawn.box):
        across, down = (
            max(spare + 1, 0) // 2 for spare in (width - box.width, height - box.height)
        )
        position = across - width // 2, down - height // 2
    remarks = comments.from_hash_lines("\n".join(DESCRIPTION.findall(text)))
    return reader.place(runs, rule, position).with_remarks(remarks)


def _setting(text: str, name: str) -> str:
    """A long one goes on over several lines."""
    return "".join(map(str.strip, re.findall(rf"^[ \t]*#{name}[ \t](.*)", text, re.I | re.M)))


def _named(reader: Reader, spelled: str) -> str:
    game = _setting(reader.text, "GAME") or "Life"
    if spelled.startswith(HISTORICAL) or spelled in TABLES:
        return TABLES.get(spelled, "LifeHistory")
    if game.lower() in GAMES or (reader.typed_rule or ":")[0] != ":":
        return spelled or "B3/S23"
    raise InputError(
        "unsupported-rule",
        _(
            "This MCell file is for the game “%(game)s”. Supported are Life, Generations, "
            "Larger than Life, and the tables of WireWorld and HistoricalLife."
        ),
        game=excerpt(game),
    )
