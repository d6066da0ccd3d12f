"""Any pattern, from five cells to 10^100, as a quadtree in which equal squares are stored once.

    leaves[n]       an 8×8 square: one word for each bit of the states, with cell (x, y) at
                    bit 8y + x
    levels[k][n]    a square of side 16·2^k: its NW, NE, SW and SE quarters, as rows of
                    levels[k - 1], or of leaves when k is 0

Row 0 of each array is the empty square, and no other row is empty. The root is the last row of
the last level. As in Golly's macrocells, its SE quarter begins at the cell (0, 1).
"""

import io
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from puzzles.subjects.life.engine.squares import (
    LEAF,
    LEAF_LEVEL,
    SAFE_BITS,
    Board,
    Numbers,
    Rows,
    Words,
    distinct,
    places,
    unpack,
)

CENTRE_Y = 1
NW, NE, SW, SE = range(4)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def grown(self, margin: int) -> "Box":
        x, y, width, height = self
        return Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin)


@dataclass(frozen=True, eq=False)
class Quadtree:
    leaves: Words
    levels: list[Rows]

    @classmethod
    def from_leaves(cls, xs: Numbers, ys: Numbers, words: Words, x: int = 0, y: int = 0) -> Self:
        """From distinct places (x + xs, y + ys), in leaves from the centre, where xs, ys ≥ 0."""
        leaves, ids = distinct(words)
        xs, ys, ids = xs[ids > 0], ys[ids > 0], ids[ids > 0]
        levels: list[Rows] = []
        if not len(ids):
            return cls(leaves, [np.zeros((1, 4), np.uint32)])
        width, height = int(xs.max()), int(ys.max())
        while min(x, y) < -1 or max(x + width, y + height) > 0:
            xs, ys = xs + x % 2, ys + y % 2
            width, height, x, y = (width + x % 2) // 2, (height + y % 2) // 2, x // 2, y // 2
            quarters = ((ys & 1) * 2 + (xs & 1)).astype(np.intp)
            xs, ys, parents = places(xs >> 1, ys >> 1, width, height)
            squares = np.zeros((len(xs), 4), np.uint32)
            squares[parents, quarters] = ids
            rows, ids = distinct(squares)
            levels.append(rows)
        root = np.zeros((2, 4), np.uint32)
        root[1, ((ys + y + 1) * 2 + xs + x + 1).astype(np.intp)] = ids
        return cls(leaves, [*levels, root]).trimmed()

    @classmethod
    def from_array(cls, board: Board, x: int = 0, y: int = 0) -> Self:
        (x, left), (y, top) = divmod(x, LEAF), divmod(y - CENTRE_Y, LEAF)
        height, width = board.shape
        rows, columns = -(-(top + height) // LEAF), -(-(left + width) // LEAF)
        padded = np.zeros((rows * LEAF, columns * LEAF), np.uint8)
        padded[top : top + height, left : left + width] = board
        planes = []
        for bit in range(int(padded.max(initial=1)).bit_length()):
            packed = np.packbits(padded & (1 << bit), bitorder="little")
            planes.append(packed.reshape(rows, LEAF, columns).swapaxes(1, 2).ravel().view("<u8"))
        words = np.stack(planes, axis=1)
        filled = np.flatnonzero(np.bitwise_or.reduce(planes))
        return cls.from_leaves(filled % columns, filled // columns, words[filled], x, y)

    @classmethod
    def tidy(cls, leaves: Words, levels: list[Rows]) -> Self:
        """From arrays that may hold repeated, empty and unused squares."""
        used = np.array([0, len(levels[-1]) - 1])
        kept = []
        for rows, below in zip(levels[::-1], _lengths(leaves, levels)[-2::-1], strict=True):
            squares = rows[used]
            marks = np.zeros(below, bool)
            marks[squares] = True
            used = np.flatnonzero(marks)
            kept.append((marks.cumsum() - 1)[squares])
        leaves, ids = distinct(leaves[used])
        levels = []
        for squares in reversed(kept):
            rows, ids = distinct(ids[squares])
            levels.append(rows)
        return cls(leaves, levels).trimmed()

    def trimmed(self) -> Self:
        """Without the empty border of the root."""
        levels = list(self.levels)
        while len(levels) > 1:
            quarters = levels[-2][levels[-1][-1]]
            inner = quarters[[NW, NE, SW, SE], [SE, SW, NE, NW]]
            if np.count_nonzero(inner) < np.count_nonzero(quarters):
                break
            levels[-2:] = [distinct(inner[None])[0]]
        return type(self)(self.leaves, levels)

    @property
    def level(self) -> int:
        """The root's side is 2 to this power."""
        return LEAF_LEVEL + len(self.levels)

    @property
    def corner(self) -> tuple[int, int]:
        half = 1 << self.level - 1
        return -half, CENTRE_Y - half

    @property
    def size(self) -> int:
        return sum(_lengths(self.leaves, self.levels))

    @cached_property
    def live(self) -> Words:
        """The cells of each leaf that are in any state but 0."""
        live: Words = np.bitwise_or.reduce(self.leaves, axis=1)
        return live

    @cached_property
    def population(self) -> int:
        return total(np.bitwise_count(self.live), self.levels)

    def filled_squares(self, level: int) -> int:
        """How many of the squares of side 2^level hold any life."""
        above = min(level, self.level) - LEAF_LEVEL
        return total(np.arange(_lengths(self.leaves, self.levels)[above]) > 0, self.levels[above:])

    @cached_property
    def highest_state(self) -> int:
        state, candidates = 0, self.live
        for bit in reversed(range(self.leaves.shape[1])):
            if (having := candidates & self.leaves[:, bit]).any():
                state, candidates = state | 1 << bit, having
        return state

    @cached_property
    def box(self) -> Box | None:
        if len(self.levels[-1]) == 1:
            return None
        x, y = self.corner
        left, leaves = self._margin([NW, SW], [NE, SE])
        left += int(leaves.any(axis=0).argmax())
        right, leaves = self._margin([NE, SE], [NW, SW])
        right += int(leaves[:, ::-1].any(axis=0).argmax())
        top, leaves = self._margin([NW, NE], [SW, SE])
        top += int(leaves.any(axis=1).argmax())
        bottom, leaves = self._margin([SW, SE], [NW, NE])
        bottom += int(leaves[::-1].any(axis=1).argmax())
        side = 1 << self.level
        return Box(x + left, y + top, side - left - right, side - top - bottom)

    def _margin(self, near: list[int], far: list[int]) -> tuple[int, Board]:
        """How far the first leaves are from one side of the root, and those leaves overlaid."""
        margin, ids = 0, np.array([1])
        for rows in reversed(self.levels):
            squares = rows.take(ids, axis=0)
            is_near = bool(np.count_nonzero(children := squares[:, near]))
            margin = 2 * margin + (not is_near)
            ids = (children if is_near else squares[:, far]).ravel()
            if len(ids) > 256:
                ids = np.flatnonzero(np.bincount(ids))
        overlaid = np.bitwise_or.reduce(self.live[ids], keepdims=True)
        return margin * LEAF, unpack(overlaid[None])[0]

    def placed_leaves(self) -> tuple[Numbers, Numbers, Rows]:
        """Every leaf that is not empty, with its place in leaves from the root's corner."""
        ids = np.arange(1, len(self.levels[-1]), dtype=np.uint32)
        xs = ys = np.zeros(len(ids), object if self.level > SAFE_BITS else np.int64)
        for rows in reversed(self.levels):
            children = rows[ids].ravel()
            filled = np.flatnonzero(children)
            parents, ids = filled >> 2, children[filled]
            xs, ys = 2 * xs[parents] + (filled & 1), 2 * ys[parents] + (filled >> 1 & 1)
        return xs, ys, ids

    def cells(self) -> tuple[Numbers, Numbers, Board]:
        """The live cells in reading order, from the corner of the box, and their states."""
        xs, ys, ids = self.placed_leaves()
        box = self.box or Box(0, 0, 0, 0)
        squares = unpack(self.leaves[ids]).ravel()
        live = np.flatnonzero(squares != 0)
        xs = (xs * LEAF - (box.x - self.corner[0]))[live >> 6] + (live & 7)
        ys = (ys * LEAF - (box.y - self.corner[1]))[live >> 6] + (live >> 3 & 7)
        if max(box.width, box.height) >> SAFE_BITS == 0:
            xs, ys = xs.astype(np.int64, copy=False), ys.astype(np.int64, copy=False)
        # Leaves come in Z order, so the cells of one row are already from left to right.
        order = np.argsort(ys.astype(np.uint16) if box.height < 2**16 else ys, kind="stable")
        return xs[order], ys[order], squares[live][order]

    def canonical(self) -> Iterator[NDArray[Any]]:
        """The arrays from the root down, numbered so that equal patterns have equal arrays."""
        order: Numbers = np.arange(1, len(self.levels[-1]))
        lengths = _lengths(self.leaves, self.levels)
        for rows, below in zip(self.levels[::-1], lengths[-2::-1], strict=True):
            squares = rows[order]
            ids, first = np.unique(squares, return_index=True)
            order = ids[ids > 0][np.argsort(first[ids > 0])]
            numbers = np.zeros(below, np.uint32)
            numbers[order] = np.arange(1, len(order) + 1)
            yield numbers[squares]
        yield self.leaves[order, : max(self.highest_state, 1).bit_length()]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Quadtree) or self.level != other.level:
            return False
        return all(map(np.array_equal, self.canonical(), other.canonical()))

    def __hash__(self) -> int:
        return hash((self.population, self.box))

    def to_bytes(self) -> bytes:
        """Three `.npy` arrays, deflated: the leaves, the length of each level, and their rows."""
        file = io.BytesIO()
        for array in (self.leaves, [*map(len, self.levels)], np.concatenate(self.levels)):
            np.save(file, array)
        return zlib.compress(file.getbuffer(), 1)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        file = io.BytesIO(zlib.decompress(data))
        leaves, lengths, rows = np.load(file), np.load(file), np.load(file)
        return cls(leaves, np.split(rows, lengths.cumsum()[:-1]))


def total(by_square: Numbers, levels: list[Rows]) -> int:
    """The sum over the root, of a number for each of the squares below these levels."""
    counts: Numbers = by_square.astype(np.int64)
    for rows in levels:
        if counts.dtype != object and counts.max() >> SAFE_BITS - 2:
            counts = counts.astype(object)
        quarters = counts.take(rows)
        counts = quarters[:, NW] + quarters[:, NE] + quarters[:, SW] + quarters[:, SE]
    return int(counts[-1])


def _lengths(leaves: Words, levels: list[Rows]) -> list[int]:
    return [len(leaves), *map(len, levels)]
