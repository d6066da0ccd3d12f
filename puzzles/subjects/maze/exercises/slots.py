"""Lays out a small network for a phone: on a honeycomb of slots, where no two nodes are close.

Nodes are swapped about until no branches cross and none passes near a node that is not its own.
Among such layouts, one that keeps the nodes near their places in the maze is preferred.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from puzzles.subjects.maze.engine.model import Point

Pair = tuple[int, int]

# In the picture's units, in which a node's radius is 17.
ACROSS, DOWN = 78, 62
COLUMNS = 5
CLEARANCE = 29
TWIN_CLEARANCE = 45
"""Parallel branches bow out to either side."""
MAX_IN_THREE_ROWS = 10
FLAW = 4
"""The cost of a crossing. Moving a node right across the picture costs 1."""
SWAPS, ATTEMPTS = 500, 40


class _Line(NamedTuple):
    """A branch between two slots, with bit masks of the slots and the lines that it spoils."""

    bit: int
    near: int
    near_twins: int
    crossed: int


def arranged(homes: Sequence[Point], pairs: Mapping[Pair, int]) -> list[Point]:
    """`homes` are from 0 to 1 each way. `pairs` counts the branches between two nodes."""
    rows = 3 if len(homes) <= MAX_IN_THREE_ROWS else 4
    slots = [
        (ACROSS * (column + row % 2 / 2), DOWN * row)
        for row in range(rows)
        for column in range(COLUMNS - row % 2)
    ]
    shares = [(x / ACROSS / (COLUMNS - 1), y / DOWN / (rows - 1)) for x, y in slots]
    drift = [[math.dist(home, share) ** 2 for share in shares] for home in homes]
    lines = _lines(tuple(slots))

    def flaws(order: list[int]) -> int:
        return _flaws(lines, order[: len(homes)], pairs)

    def cost(order: list[int]) -> float:
        return FLAW * flaws(order) + sum(row[slot] for row, slot in zip(drift, order, strict=False))

    chance, found = Random(0), []
    for _attempt in range(ATTEMPTS):
        order = chance.sample(range(len(slots)), len(slots))
        least = cost(order)
        for swap in range(SWAPS):
            trial, a, b = order.copy(), chance.randrange(len(homes)), chance.randrange(len(slots))
            trial[a], trial[b] = trial[b], trial[a]
            # Early on a worse layout is taken too, to get out of a tangle.
            if (price := cost(trial)) <= least + FLAW * chance.random() * (1 - swap / SWAPS) ** 2:
                order, least = trial, price
        found.append((flaws(order), least, order))
        if not found[-1][0]:
            break
    return [slots[slot] for slot in min(found)[2][: len(homes)]]


def _flaws(every: Mapping[Pair, _Line], taken: Sequence[int], pairs: Mapping[Pair, int]) -> int:
    lines = [every[taken[a], taken[b]] for a, b in pairs]
    nodes, drawn = sum(1 << slot for slot in taken), sum(line.bit for line in lines)
    brushes = sum(
        (nodes & (line.near_twins if count > 1 else line.near)).bit_count()
        for line, count in zip(lines, pairs.values(), strict=True)
    )
    return brushes + sum((drawn & line.crossed).bit_count() for line in lines) // 2


@cache
def _lines(slots: tuple[Point, ...]) -> dict[Pair, _Line]:
    ends, lines = list(combinations(range(len(slots)), 2)), {}
    for number, (a, b) in enumerate(ends):
        gaps = [_gap(point, slots[a], slots[b]) for point in slots]
        near, near_twins = (
            sum(1 << slot for slot, gap in enumerate(gaps) if gap < least)
            for least in (CLEARANCE, TWIN_CLEARANCE)
        )
        crosses = (_cross(slots[a], slots[b], slots[c], slots[d]) for c, d in ends)
        crossed = sum(does << other for other, does in enumerate(crosses))
        lines[a, b] = lines[b, a] = _Line(1 << number, near, near_twins, crossed)
    return lines


def _gap(point: Point, tail: Point, head: Point) -> float:
    """From a branch to a node that it passes. Infinite for one that is not beside it."""
    seen = _seen_from(tail, head, point)
    return abs(seen.imag) * math.dist(tail, head) if 0.01 < seen.real < 0.99 else math.inf


def _cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    return all(
        _seen_from(p, q, r).imag * _seen_from(p, q, s).imag < -1e-9
        for p, q, r, s in ((a, b, c, d), (c, d, a, b))
    )


def _seen_from(tail: Point, head: Point, point: Point) -> complex:
    """The point, on axes in which the branch runs from 0 to 1."""
    return (complex(*point) - complex(*tail)) / (complex(*head) - complex(*tail))
