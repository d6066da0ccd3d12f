"""The neighbourhoods of Larger than Life, and one way to count over any of them quickly.

A neighbourhood is a square of weights. Its differences along a few directions are nearly all
zero: a square leaves four corners, a diamond eight cells, a disc its rim. So the counts of a whole
board are a few shifted copies of it added up (the taps), and then summed along those directions.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.subjects.life.engine.reference import Cell

Weights = NDArray[np.int32]
"""`[radius + dy, radius + dx]`."""

# By the letter after N, from the offsets and the range.
SHAPES: dict[str, Callable[[Any, Any, int], Any]] = {
    "M": lambda x, y, r: (abs(x) <= r) & (abs(y) <= r),
    "N": lambda x, y, r: abs(x) + abs(y) <= r,
    "C": lambda x, y, r: x * x + y * y <= r * r + r,
    "2": lambda x, y, r: x * x + y * y <= r * r,
    "B": lambda x, y, r: ((x + y) % 2 == 1) | (x == 0) & (y == 0),
    "D": lambda x, y, r: (x + y) % 2 == 0,
    "+": lambda x, y, r: (x == 0) | (y == 0),
    "X": lambda x, y, r: abs(x) == abs(y),
    "*": lambda x, y, r: (x == 0) | (y == 0) | (abs(x) == abs(y)),
    "#": lambda x, y, r: (abs(x) == 1) | (abs(y) == 1) | (x == 0) & (y == 0),
    "H": lambda x, y, r: abs(x - y) <= r,
    "A": lambda x, y, r: (x == 0) | (y == 0) | (x == y),
    "3": lambda x, y, r: (x == 0) & (y < 0) | (y == 0) & (x < 0) | (x == y) & (x >= 0),
    "L": lambda x, y, r: (abs(y) <= r) & (abs(x) <= 2 * r - abs(y) + (y < 0)),
    "G": lambda x, y, r: (r + 1 - abs(x)) * (r + 1 - abs(y)) + ((x == 0) & (y == 0)),
}

ACROSS, DOWN, FALLING, RISING = (1, 0), (0, 1), (1, 1), (-1, 1)
DIRECTIONS: list[tuple[Cell, ...]] = [
    (),
    (DOWN,),
    (ACROSS, DOWN),
    (FALLING, RISING),
    (ACROSS, DOWN, FALLING),
    (ACROSS, FALLING, RISING),
    (ACROSS, DOWN, FALLING, RISING),
    (ACROSS, DOWN, ACROSS, DOWN),
    ((2, 0), (0, 2)),
]
MARGIN = 2
"""How far any of these sets spreads a square."""
ROW_SUM_COSTS = {1: 6, 2: 24}
"""In taps, of summing along a row, which cannot be done for many cells at once. Others cost 2."""


class Stencil(NamedTuple):
    taps: NDArray[np.int64]
    """Rows of dx, dy and a factor."""
    directions: tuple[Cell, ...]

    @property
    def cost(self) -> int:
        return len(self.taps) + sum(2 if dy else ROW_SUM_COSTS[dx] for dx, dy in self.directions)


def shape(letter: str, reach: int) -> Weights:
    """With its middle. A triangular one is that of the cells whose x + y is even."""
    radius = 2 * reach if letter == "L" else reach
    along = np.arange(-radius, radius + 1, dtype=np.int32)
    return np.asarray(SHAPES[letter](along, along[:, None], reach), np.int32)


def stencil_of(weights: Weights) -> Stencil:
    @cache
    def differences(directions: tuple[Cell, ...]) -> NDArray[np.int16]:
        if not directions:
            return np.pad(weights.astype(np.int16), MARGIN)
        before, (dx, dy) = differences(directions[:-1]), directions[-1]
        return before - np.roll(before, (-dy, -dx), (0, 1))

    def cost(directions: tuple[Cell, ...]) -> int:
        sums = Stencil(np.empty((0, 3), np.int64), directions).cost
        return sums + int(np.count_nonzero(differences(directions)))

    directions = min(DIRECTIONS, key=cost)
    factors = differences(directions)
    (ys, xs), middle = np.nonzero(factors), len(factors) // 2
    return Stencil(np.stack([xs - middle, ys - middle, factors[ys, xs]], axis=1), directions)
