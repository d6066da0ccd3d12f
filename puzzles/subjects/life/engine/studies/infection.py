"""Infection on a board of any shape: a square catches it from two of its four neighbours.

Each new square hides at least two sides of the infected part's border and adds at most two, so the
perimeter never grows. A board of perimeter p therefore needs at least p / 4 cells at the start.
"""

from collections.abc import Iterable
from itertools import combinations
from math import ceil, comb
from random import Random
from typing import NamedTuple

from puzzles.engines import svg
from puzzles.engines.context import RunContext
from puzzles.subjects.life.engine.drawing import board_picture, cell_shapes
from puzzles.subjects.life.engine.pattern import Box
from puzzles.subjects.life.engine.reference import Cell, World

Side = tuple[int, int, int, int]
"""A side of a square, from its upper or left end to the other: x, y, x, y."""

RULE = "B234/S01234V"
PEELED_SQUARES = 60_000
"""How many squares all the tries of one search may peel between them."""
MAX_TRIED_STARTS = 20_000


class Fewest(NamedTuple):
    start: World
    """The smallest that was found to infect the whole board."""
    least: int
    """No smaller start can."""


def beside(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    x, y = cell
    return (x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)


def sides_of(cell: Cell) -> tuple[Side, Side, Side, Side]:
    """In the order of `beside`."""
    x, y = cell
    return (x, y, x + 1, y), (x, y, x, y + 1), (x + 1, y, x + 1, y + 1), (x, y + 1, x + 1, y + 1)


def touching(cell: Cell, cells: World) -> int:
    return len(cells.intersection(beside(cell)))


def border(cells: World) -> set[Side]:
    return {
        side
        for cell in cells
        for side, other in zip(sides_of(cell), beside(cell), strict=True)
        if other not in cells
    }


def least_by_perimeter(board: World) -> int:
    return ceil(len(border(board)) / 4)


def spread(start: World, board: World) -> list[World]:
    """The squares that fall ill in each generation, the start first."""
    waves, infected = [start], set(start)
    while True:
        near = {other for cell in waves[-1] for other in beside(cell)} & board - infected
        if not (wave := {cell for cell in near if touching(cell, infected) >= 2}):
            return waves
        waves.append(wave)
        infected |= wave


def infected_by(start: World, board: World) -> World:
    return start.union(*spread(start, board))


def piece_of(cell: Cell, cells: World) -> World:
    """All that is joined to the cell, side to side."""
    piece, edge = {cell}, {cell}
    while edge := {other for each in edge for other in beside(each)} & cells - piece:
        piece |= edge
    return piece


def peeled(board: World, random: Random) -> World:
    """A start that infects the board, found by running an infection backwards.

    A square with exactly two neighbours is taken first, since that keeps the perimeter.
    """
    left = {cell: touching(cell, board) for cell in sorted(board)}
    while True:
        choices = [cell for cell, count in left.items() if count == 2]
        choices = choices or [cell for cell, count in left.items() if count > 2]
        if not choices:
            return set(left)
        del left[cell := random.choice(choices)]
        for other in beside(cell):
            if other in left:
                left[other] -= 1


def fewest(board: World, ctx: RunContext) -> Fewest:
    """Peel until the perimeter's bound is met. Failing that, try every start, if they are few."""
    random, least, best = Random(0), least_by_perimeter(board), board
    tries = min(PEELED_SQUARES // len(board), 10 * len(board))
    for done in range(tries):
        ctx.progress(done / tries / 2)
        best = min(best, peeled(board, random), key=len)
        if len(best) == least:
            return Fewest(best, least)
    # A square with one neighbour can never catch it.
    forced = {cell for cell in board if touching(cell, board) < 2}
    others = sorted(board - forced)
    while len(best) > max(least, len(forced)):
        more = len(best) - 1 - len(forced)
        if comb(len(others), more) > MAX_TRIED_STARTS:
            return Fewest(best, max(least, len(forced)))
        ctx.progress(0.5)
        starts = map(forced.union, combinations(others, more))
        if not (start := next((s for s in starts if infected_by(s, board) == board), None)):
            break
        best = start
    return Fewest(best, len(best))


def picture(board: World, start: Iterable[Cell] = (), sides: Iterable[Side] = ()) -> str:
    """The board's squares, with cells on them and sides drawn bold."""
    xs, ys = zip(*board, strict=True)
    left, top = min(xs) - 1, min(ys) - 1
    squares = "".join(f"M{x} {y}h1v1h-1z" for x, y in sorted(board))
    lines = "".join("M{} {}L{} {}".format(*side) for side in sorted(sides))
    shapes = (
        svg.tag("path", d=squares, fill=svg.LINE, stroke=svg.PAPER, stroke_width=0.06),
        cell_shapes(dict.fromkeys(sorted(start), 0), [svg.INK]),
        svg.tag("path", d=lines, stroke=svg.ACTION, stroke_width=0.14, stroke_linecap="round"),
    )
    placed = svg.tag("g", *shapes, transform=f"translate({-left} {-top})")
    return board_picture(Box(0, 0, max(xs) + 2 - left, max(ys) + 2 - top), placed)
