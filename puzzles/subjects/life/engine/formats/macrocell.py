"""Golly's macrocell: a quadtree, with one square on each line and the root last.

With two states a leaf is 8×8 cells, drawn as `.*$..*$***$`. A larger square is `level nw ne sw se`,
naming earlier lines from 1, with 0 for empty. With more states, level 1 holds four cells' states.
"""

import re
from collections.abc import Iterator

import numpy as np

from puzzles.engines.messages import InputError, _
from puzzles.subjects.life.engine.formats import comments, rle
from puzzles.subjects.life.engine.formats.reader import Reader, fits
from puzzles.subjects.life.engine.pattern import Board, Pattern
from puzzles.subjects.life.engine.quadtree import Quadtree
from puzzles.subjects.life.engine.runs import singles
from puzzles.subjects.life.engine.squares import (
    LEAF,
    LEAF_LEVEL,
    Numbers,
    Words,
    distinct,
    joined,
    pack,
    unpack,
)

RULE = re.compile(r"^#R[ \t]+(.+)", re.I | re.M)
FIRST_SQUARE = re.compile(r"^(?>[ \t]*)[^[#\s]|\Z", re.M)
NODE = r"(?>[0-9]{1,4})(?:(?>[ \t]+)(?>[0-9]{1,9})){4}"
DRAWN = r"(?:(?>[.*]{0,8})\$){0,7}(?>[.*]{0,8})\$?"
BAD_LINE = re.compile(rf"\n(?!(?>[ \t]*)(?:#|(?:{NODE}|{DRAWN})(?>[ \t]*)$))", re.M)
MAX_LEVEL = 640
MAX_LINES = 8_000_000
CHUNK = 1 << 16

Squares = tuple[Numbers, Numbers, Words]
"""For the empty square and each line, its five numbers and whether it is drawn; and the leaves."""


def read(reader: Reader) -> Pattern:
    text = reader.text + "\n"
    if text.count("\n") > MAX_LINES:
        raise InputError(
            "limit", _("The macrocell has more lines than the limit of %(most)s."), most=MAX_LINES
        )
    start = next(FIRST_SQUARE.finditer(text)).start()
    if "\n#FRAME" in text:
        raise InputError("format", _("This macrocell is a timeline. Timelines are not supported."))
    rule = reader.matched_rule(RULE.search(text, 0, start))
    remarks = comments.from_hash_lines(text[:start])
    table, is_drawn, drawn = _compiled_squares(text[start:]) or _squares(reader, text, start)
    if len(table) == 1:
        return Pattern.of([], rule).with_remarks(remarks)
    pattern = reader.checked(Pattern(_tree(table, is_drawn, drawn), rule))
    if rule.grid and pattern.box and not fits(pattern.box, rule.grid):
        cells = singles(*pattern.listed())
        pattern = reader.place(lambda: [cells], rule, pattern.box[:2])
    return pattern.with_remarks(remarks)


def _squares(reader: Reader, text: str, start: int) -> Squares:
    if bad := BAD_LINE.search(text, start - 1):
        raise reader.unreadable(bad.end(), "macrocell")
    squares = text[start:]
    lines = (re.sub("#.*", "", squares) if "#" in squares else squares).split("\n")
    lines = [line for line in map(str.strip, lines) if line]
    is_drawn = np.array([False, *(line < "0" for line in lines)])
    table = np.zeros((len(is_drawn), 5), np.int32)
    table[is_drawn, 0] = LEAF_LEVEL
    numbered = " ".join(["0 0 0 0 0", *(line for line in lines if line >= "0")])
    table[~is_drawn] = np.fromstring(numbered, np.int32, sep=" ").reshape(-1, 5)
    if (wrong := _first_wrong(table, is_drawn)) is not None:
        found = re.compile(rf"^[ \t]*{re.escape(lines[wrong - 1])}[ \t]*$", re.M).search(text)
        raise reader.unreadable(found.start() if found else start, "macrocell")
    return table, is_drawn, _drawn([line for line in lines if line < "0"])


def _compiled_squares(text: str) -> Squares | None:
    if len(text) < rle.COMPILED_BYTES:
        return None
    from puzzles.subjects.life.engine.fast.macrocell_kernel import decode_macrocell

    squares = decode_macrocell(text.encode(errors="replace"))
    return squares if squares and _first_wrong(*squares[:2]) is None else None


def _first_wrong(table: Numbers, is_drawn: Numbers) -> int | None:
    levels, children = table[:, :1], table[:, 1:]
    earlier = children < np.arange(len(table))[:, None]
    below = levels[:, 0].take(children, mode="clip") == levels - 1
    sound = np.where(levels == 1, children < 256, earlier & (below | (children == 0))).all(axis=1)
    sound &= (levels[:, 0] >= 1) & (levels[:, 0] <= MAX_LEVEL)
    if is_drawn.any():
        sound &= is_drawn | (levels[:, 0] > LEAF_LEVEL)
    wrong = np.flatnonzero(~sound[1:])
    return int(wrong[0]) + 1 if len(wrong) else None


def _drawn(lines: list[str]) -> Words:
    words = np.zeros(len(lines) + 1, np.uint64)
    for first in range(0, len(lines), CHUNK):
        codes = np.frombuffer("\n".join(["", *lines[first : first + CHUNK]]).encode(), np.uint8)
        is_break = codes <= ord("$")
        breaks, stars = np.flatnonzero(is_break), np.flatnonzero(codes == ord("*"))
        new_leaf = codes[breaks] == ord("\n")
        leaf = new_leaf.cumsum()
        row = np.arange(len(breaks)) - np.flatnonzero(new_leaf)[leaf - 1]
        last_break = is_break.cumsum(dtype=np.int32)[stars] - 1
        bits = (LEAF * row - breaks - 1)[last_break] + stars
        np.add.at(words, first + leaf[last_break], np.uint64(1) << bits.astype(np.uint64))
    return words[:, None]


def _tree(table: Numbers, is_drawn: Numbers, drawn: Words) -> Quadtree:
    root = int(table[-1, 0])
    by_level = np.split(
        table[:, 0].astype(np.uint16).argsort(kind="stable"),
        np.bincount(table[:, 0]).cumsum()[:-1],
    )
    numbers = np.zeros(len(table), np.uint32)
    for lines in by_level[1:]:
        numbers[lines] = np.arange(1, len(lines) + 1)
    levels = [table[np.r_[0, lines], 1:] for lines in by_level[1 : root + 1]]
    if not is_drawn.any():
        boards = levels[0].astype(np.uint8).reshape(-1, 2, 2)
        for rows in levels[1:LEAF_LEVEL]:
            boards = joined(boards[numbers[rows]])
    if root <= LEAF_LEVEL:
        board = unpack(drawn[-1:])[0] if is_drawn.any() else boards[-1]
        return Quadtree.from_array(board, -len(board) // 2, 1 - len(board) // 2)
    leaves = drawn if is_drawn.any() else pack(boards)
    return Quadtree.tidy(leaves, [numbers[rows] for rows in levels[LEAF_LEVEL:]])


def write(pattern: Pattern) -> str:
    *levels, leaves = pattern.tree.canonical()
    levels.reverse()
    lines = ["[M2] (Recreations)", f"#R {pattern.rule.name}"]
    if pattern.remarks.generation:
        lines.append(f"#G {pattern.remarks.generation}")
    lines += comments.lines_of(pattern.remarks, "#N ", "#O ", "#C ")
    if pattern.rule.law.written_states == 2:
        lines += _drawings(leaves)
        level, earlier, count = LEAF_LEVEL, 0, len(leaves)
    else:
        levels = [*_small_levels(unpack(leaves)), *levels]
        level = earlier = count = 0
    for rows in levels:
        level += 1
        squares = np.where(rows > 0, rows.astype(np.int64) + earlier, 0)
        if len(squares):
            lines.append(
                "\n".join([f"{level} %d %d %d %d"] * len(rows)) % (*squares.ravel().tolist(),)
            )
        earlier, count = count, count + len(rows)
    return "\n".join([*lines, ""])


def _drawings(leaves: Words) -> Iterator[str]:
    rows = [
        f"{byte:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") for byte in range(256)
    ]
    for leaf in leaves[:, 0].tolist():
        yield "$".join([rows[byte] for byte in leaf.to_bytes(LEAF, "little").rstrip(b"\0")]) + "$"


def _small_levels(boards: Board) -> Iterator[Numbers]:
    """The squares of side 2, 4 and 8, without the empty ones."""
    ids = boards.astype(np.uint32)
    for side in (4, 2):
        quarters = ids.reshape(-1, side, 2, side, 2).swapaxes(2, 3).reshape(-1, 4)
        rows, ids = distinct(quarters)
        yield rows[1:]
    yield ids.reshape(-1, 4)
