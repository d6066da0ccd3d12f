"""Which turns and mirrors a law respects.

A many-state law has too many neighbourhoods to try, and a sample misses a lone transition. So its
decision diagram is made to read the neighbours in the turned order, and compared with itself.
"""

from functools import lru_cache

import numpy as np

from puzzles.subjects.life.engine.rules import Larger, Law, Marked
from puzzles.subjects.life.engine.studies.colony import Integers
from puzzles.subjects.life.engine.studies.isometries import ISOMETRIES, Isometry

Levels = list[Integers]
"""For each input, a row for each node: by state, the node below, or at the bottom the outcome."""

MAX_ENTRIES = 50_000_000
"""Of two levels written out together. Past it, the isometry is not claimed."""


@lru_cache(maxsize=16)
def isometries_of(law: Law) -> tuple[Isometry, ...]:
    if isinstance(law, Marked):
        return isometries_of(law.law)
    if isinstance(law, Larger):
        return tuple(isometry for isometry in ISOMETRIES if _keeps_weights(law, isometry))
    levels = _levels(law)
    return tuple(isometry for isometry in ISOMETRIES if _respects(law, levels, isometry))


def _keeps_weights(law: Larger, isometry: Isometry) -> bool:
    offsets: Integers = np.indices(law.weights.shape) - law.radius
    xs, ys = offsets[1], offsets[0]
    turned_xs, turned_ys = isometry(xs, ys)
    if law.is_triangular:  # a mirror may stand where it swaps the two kinds of triangle
        return np.array_equal(xs, turned_xs) and np.array_equal(ys, turned_ys)
    return np.array_equal(law.weights[turned_ys + law.radius, turned_xs + law.radius], law.weights)


def _levels(law: Law) -> Levels:
    levels, nodes = [], np.array([law.tree.root])
    for _neighbour in law.neighbours:
        rows = law.tree.nodes[nodes[:, None] + np.arange(law.states)]
        nodes, below = np.unique(rows, return_inverse=True)
        levels.append(below.reshape(rows.shape))
    return [*levels, law.tree.nodes[nodes[:, None] + np.arange(law.states)].astype(np.int64)]


def _respects(law: Law, levels: Levels, isometry: Isometry) -> bool:
    images = [isometry(*place) for place in law.neighbours]
    if set(images) != set(law.neighbours):
        return False
    order, turned = [law.neighbours.index(image) for image in images], list(levels)
    for end in range(len(order) - 1, 0, -1):  # a bubble sort, since only adjacent levels can swap
        for at in range(end):
            if order[at] > order[at + 1]:
                if turned[at].size * law.states > MAX_ENTRIES:
                    return False
                order[at : at + 2] = order[at + 1], order[at]
                turned[at : at + 2] = _swapped(turned[at], turned[at + 1])
    return _are_equal(levels, turned)


def _swapped(upper: Integers, lower: Integers) -> Levels:
    rows = lower[upper].swapaxes(1, 2).reshape(upper.size, -1)
    numbers = _numbered(rows)
    return [numbers.reshape(upper.shape), rows[np.unique(numbers, return_index=True)[1]]]


def _are_equal(these: Levels, those: Levels) -> bool:
    """From the bottom up, nodes that compute the same get the same number."""
    mine = theirs = np.arange(these[0].shape[1])
    for this, that in zip(reversed(these), reversed(those), strict=True):
        mine, theirs = np.split(_numbered(np.vstack([mine[this], theirs[that]])), [len(this)])
    return bool(mine[0] == theirs[0])


def _numbered(rows: Integers) -> Integers:
    numbers: dict[bytes, int] = {}
    return np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows])
