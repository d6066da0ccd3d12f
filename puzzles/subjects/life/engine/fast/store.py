"""The pool's memory: growing it, collecting its garbage, and moving quadtrees in and out."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.engines.cores import together
from puzzles.subjects.life.engine import view
from puzzles.subjects.life.engine.fast import pool as kernels
from puzzles.subjects.life.engine.fast.intrinsics import WORD, aligned
from puzzles.subjects.life.engine.fast.jump import BYTE_LEAF, SCRATCH_WORDS
from puzzles.subjects.life.engine.fast.numbering import distinct_ids
from puzzles.subjects.life.engine.fast.pool import (
    CHUNK,
    END,
    LEAVES,
    MARK,
    NEXT,
    NODES,
    ROW,
    Ids,
    Pool,
)
from puzzles.subjects.life.engine.fast.vector_steps import LEAF_SIDE
from puzzles.subjects.life.engine.quadtree import Quadtree, total
from puzzles.subjects.life.engine.squares import (
    LEAF,
    LEAF_LEVEL,
    distinct,
    joined,
    pack,
    quartered,
    unpack,
)

FIRST_ROWS = 1 << 12
RESERVE = 7
MAX_SQUARES = 2**29
SMALL_BYTES = 1 << 26
SLOT_BYTES, MARK_BYTES = 4, 4
MIN_SHARED_ROWS = 50_000
"""Fewer are not worth a second thread."""
EXPORT_COPIES = 6
"""Of the leaves, at most, while they are turned into a quadtree's."""
MAX_LOAD = 0.6
"""A collection that leaves more than this share of the pool in use has not done enough."""


class MemoryFull(Exception):
    """An engine cannot go on within its memory."""


class Store:
    def __init__(self, states: int, memory: int) -> None:
        self.is_binary, self.memory = states == 2, memory
        self.leaf_side = LEAF_SIDE if self.is_binary else BYTE_LEAF
        self.base_level = self.leaf_side.bit_length()
        """Of the nodes of height 0."""
        words = self.leaf_side**2 // (64 if self.is_binary else WORD)
        self.pool = Pool(
            np.zeros((1, ROW), np.int32),
            np.zeros((2, words), np.int64),
            np.zeros(0, np.int32),
            np.zeros(0, np.int32),
            aligned((8,), np.int64),
            aligned((1, SCRATCH_WORDS), np.int64),
        )
        self.pool.counts[:2] = 1, 1 - MARK
        self.threads = 1
        self.collections = self._leaves_freed = 0
        self._reserves: dict[str, NDArray[Any]] = {}
        self._listed: tuple[tuple[int, ...], Ids, list[NDArray[Any]]] | None = None
        """The last answer of `_levels`: a tree is often wanted right after its population."""
        self._resize(FIRST_ROWS, FIRST_ROWS)

    @property
    def bytes(self) -> int:
        return self._bytes(len(self.pool.nodes), len(self.pool.leaves))

    @property
    def leaves_made(self) -> int:
        return int(self.pool.counts[LEAVES]) + self._leaves_freed

    def _bytes(self, nodes: int, leaves: int) -> int:
        rows: int = nodes * self.pool.nodes[0].nbytes + leaves * self.pool.leaves[0].nbytes
        slots = SLOT_BYTES * (_slots_for(nodes) + _slots_for(leaves))
        return rows + slots + MARK_BYTES * (nodes + leaves)

    def share(self, threads: int) -> None:
        """Among this many threads, from now on."""
        self.threads, own = threads, self.pool.own
        if threads > len(own):
            self.pool = self.pool._replace(own=aligned((threads, SCRATCH_WORDS), np.int64))
            self.pool.own[: len(own)] = own

    def make_room(self, wanted: int, roots: Ids) -> None:
        """Room for so many more nodes and leaves. A collection renumbers `roots` in place."""
        if not self.grow(wanted):
            self.collect(roots)
            if not self.grow(wanted) or self._load(*self.pool.counts[:2]) > MAX_LOAD:
                raise MemoryFull

    def _load(self, nodes: int, leaves: int) -> float:
        return max(nodes / len(self.pool.nodes), leaves / len(self.pool.leaves))

    def grow(self, wanted: int) -> bool:
        nodes, leaves = (int(count) + wanted for count in self.pool.counts[:2])
        if self._load(nodes, leaves) < 1:
            return True
        for factor in (4, 2, 1.3)[self.bytes > SMALL_BYTES :]:
            sizes = (
                max(len(self.pool.nodes), int(nodes * factor)),
                max(len(self.pool.leaves), int(leaves * factor)),
            )
            if self._bytes(*sizes) <= self.memory and sum(sizes) < MAX_SQUARES:
                self._resize(*sizes)
                return True
        return False

    def _resize(self, *sizes: int) -> None:
        for name, size, used in zip(Pool._fields, sizes, self.pool.counts, strict=False):
            rows = getattr(self.pool, name)
            if size > len(self._reserves.get(name, ())):
                # Rows cost nothing until they are written, and a reserve saves copying them.
                # The last is for all the memory, so that no large array is ever there twice.
                most = self.memory // (rows[0].nbytes + SLOT_BYTES + MARK_BYTES)
                spare = RESERVE * size if 4 * RESERVE * size < most else most
                shape = max(size, spare), rows.shape[1]
                self._reserves[name] = aligned(shape, rows.dtype, np.empty)
                self._reserves[name][:used] = rows[:used]
            self.pool = self.pool._replace(**{name: self._reserves[name][:size]})
        del rows
        for kind, name in ((NODES, "node_slots"), (LEAVES, "leaf_slots")):
            if (slots := _slots_for(sizes[kind])) > len(getattr(self.pool, name)):
                self.pool = self.pool._replace(**{name: aligned((slots,), np.int32)})
                self._index(kind)

    def clear_unused(self, kind: int) -> None:
        """The rows that threads have taken, and not yet filled."""
        for own in self.pool.own:
            self.pool[kind][own[NEXT + kind] : own[END + kind]] = 0

    def _index(self, kind: int) -> None:
        """Fill an empty table."""
        pool, count = self.pool, int(self.pool.counts[kind])
        self.clear_unused(kind)
        threads = self.threads if count > MIN_SHARED_ROWS else 1

        def fill(thread: int) -> None:
            first, end = (count * part // threads for part in (thread, thread + 1))
            kernels.index(pool, kind, first, end, thread)

        together(threads, fill)

    def collect(self, roots: Ids) -> None:
        pool = self.pool
        origin = int(pool.counts[LEAVES])
        marks = np.zeros(origin + pool.counts[NODES], np.int32)
        # The table is made again afterwards, so meanwhile it can hold the nodes that wait.
        todo, first = pool.node_slots, np.unique(roots[roots > 0])
        for with_memos in (True, False):
            marks[:], todo[: len(first)] = 0, first
            marks[origin + roots] = marks[origin + MARK] = marks[origin] = 1
            kernels.mark(pool.nodes, with_memos, marks, origin, todo, len(first))
            nodes, leaves = np.count_nonzero(marks[origin:]), np.count_nonzero(marks[:origin])
            if self._load(int(nodes), int(leaves)) < MAX_LOAD / 2:
                break
        kernels.compact(pool, marks, origin)
        roots[:] = marks[origin + roots]
        pool.node_slots[:] = pool.leaf_slots[:] = pool.own[:, : END + 2] = 0
        self._index(NODES)
        self._index(LEAVES)
        self.collections += 1
        self._leaves_freed += origin - int(pool.counts[LEAVES])

    def add(self, tree: Quadtree) -> tuple[int, int]:
        """The tree's root in the pool, and its height. Older roots may be forgotten."""
        while tree.level < self.base_level:
            tree = view.widened(tree)
        levels: list[NDArray[Any]] = list(tree.levels)
        if self.is_binary:
            cells = np.ascontiguousarray(tree.leaves[:, 0]).view(np.uint8).reshape(-1, LEAF, 1)
            while cells.shape[1] < self.leaf_side:
                cells = joined(cells[levels.pop(0)])
        else:
            cells = quartered(unpack(tree.leaves))
            words, quarters = distinct(cells.reshape(-1, BYTE_LEAF**2))
            cells, levels = words, [quarters.reshape(-1, 4), *levels]
        self.make_room(max(len(cells), sum(map(len, levels))) + CHUNK, np.zeros(1, np.int32))
        ids = np.zeros(len(cells), np.int32)
        kernels.add_leaves(self.pool, cells.reshape(len(cells), -1).view(np.int64), ids)
        return self._add_levels(ids, levels), len(levels) - 1

    def _add_levels(self, ids: Ids, levels: list[NDArray[Any]]) -> int:
        for rows in levels:
            children, ids = ids[rows], np.zeros(len(rows), np.int32)
            kernels.add_nodes(self.pool, children, ids)
        return int(ids[-1])

    def overlaid(self, roots: Ids, height: int, make_room: Callable[[int], None]) -> int:
        """The root with the cells of both."""
        pairs = np.array([[0, 0], roots], np.int32)
        levels: list[NDArray[Any]] = []
        for _height in range(height + 1):
            quarters = self.pool.nodes.take(pairs, axis=0)[..., :4].swapaxes(1, 2).reshape(-1, 2)
            pairs, rows = distinct_ids(quarters)
            levels.insert(0, rows.reshape(-1, 4))
        cells = self.pool.leaves[-pairs[:, 0]] | self.pool.leaves[-pairs[:, 1]]
        make_room(max(len(cells), sum(map(len, levels))) + CHUNK)
        ids = np.zeros(len(cells), np.int32)
        kernels.add_leaves(self.pool, cells, ids)
        return self._add_levels(ids, levels)

    def _levels(self, root: int, height: int) -> tuple[Ids, list[NDArray[Any]]]:
        """The leaves under the root, and the nodes above them as in a quadtree."""
        if self._listed and self._listed[0] == (root, height, self.collections):
            return self._listed[1], list(self._listed[2])
        pool = self.pool
        numbers = np.zeros(max(pool.counts[NODES], pool.counts[LEAVES]), np.int32)
        squares = np.array([0, root][: 1 + bool(root)], np.int32)
        levels: list[NDArray[Any]] = []
        for _height in range(height + 1):
            rows, below = (
                np.zeros((len(squares), 4), np.int32),
                np.zeros(4 * len(squares), np.int32),
            )
            squares = below[: kernels.children_of(pool.nodes, squares, numbers, rows, below)]
            levels.insert(0, rows.view(np.uint32))
        self._listed = (root, height, self.collections), squares, levels
        return squares, list(levels)

    def population(self, root: int, height: int) -> int:
        squares, levels = self._levels(root, height)
        cells = self.pool.leaves[-squares].view(np.uint64 if self.is_binary else np.uint8)
        return total((np.bitwise_count(cells) if self.is_binary else cells != 0).sum(1), levels)

    def tree(self, root: int, height: int) -> Quadtree:
        pool, (squares, levels) = self.pool, self._levels(root, height)
        if len(squares) * pool.leaves[0].nbytes * EXPORT_COPIES > max(
            self.memory // 3, SMALL_BYTES
        ):
            raise MemoryFull
        cells = pool.leaves[-squares].view(np.uint8).reshape(len(squares), self.leaf_side, -1)
        if not self.is_binary:
            return Quadtree(pack(joined(cells[levels[0]])), levels[1:]).trimmed()
        for _level in range(self.base_level - 1, LEAF_LEVEL, -1):
            quarters = quartered(cells)
            cells, ids = distinct(quarters.reshape(len(quarters), -1))
            cells = cells.reshape(-1, *quarters.shape[1:])
            levels.insert(0, ids.reshape(-1, 4))
        return Quadtree(cells.reshape(-1, LEAF).view(np.uint64), levels).trimmed()


def _slots_for(rows: int) -> int:
    """A table that is at most two thirds full."""
    return 1 << (rows * 3 // 2).bit_length()
