"""The engine for chaotic patterns of two states: tiles that sleep while nothing near them changes.

A tile is 48×48 cells. With a halo of 8 from its neighbours it fills 64 words, and so runs for up
to 8 generations without leaving the registers.

    cells[2t + buffer] int64   48 rows; each tile has two buffers, of which one is being written
    tiles[t]           int32   its 3×3 block of tiles, 0 where there is none | X Y | BUFFER | WOKEN
    slots[i]           int32   tiles by the hash of their place.  Linear probing
    lists[turn & 1]    int32   the tiles that are awake, and those that will be
    changes[i]         int32   a bit for each tile of the block that the i-th awake tile wakes
    counts             int64   TILES in use | AWAKE | TURN

Tile 0 is empty for ever. WOKEN is the last turn for which a tile was woken.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.engines.cores import together
from puzzles.engines.jit import lean
from puzzles.subjects.life.engine.fast.intrinsics import (
    MIXER,
    address,
    aligned,
    as_int64,
    call,
    pointer,
)
from puzzles.subjects.life.engine.fast.store import MemoryFull
from puzzles.subjects.life.engine.fast.vector_steps import (
    CHANGED_ANY,
    CHANGED_BOTTOM,
    CHANGED_TOP,
    HALO,
    TILE_GENERATIONS,
    TILE_SIDE,
    TILE_TARGET,
    tile_step,
)
from puzzles.subjects.life.engine.quadtree import Quadtree
from puzzles.subjects.life.engine.rules import Law
from puzzles.subjects.life.engine.squares import LEAF, LEAF_LEVEL, places

X, Y, BUFFER, WOKEN, ROW = 9, 10, 11, 12, 16
TILES, AWAKE, TURN = range(3)
WEST_BAND = (1 << HALO) - 1
EAST_BAND = WEST_BAND << TILE_SIDE - HALO
LEAVES = TILE_SIDE // LEAF
TILE_BYTES = 5000
"""With its share of the lists, and of the copies that are made on the way to a quadtree."""
MAX_LEVEL = 34
MAX_TURN = 2**24
MIN_THREADED_TILES = 2000
"""With fewer awake, handing them to threads costs more than it saves."""


class Field(NamedTuple):
    cells: Any
    tiles: Any
    slots: Any
    lists: Any
    changes: Any
    counts: Any


@lean
def _slot_of(field: Field, x: int, y: int) -> int:
    mask = len(field.slots) - 1
    slot = (x * MIXER + y) * MIXER >> 32 & mask
    tile = field.slots[slot]
    while tile != 0 and (field.tiles[tile, X] != x or field.tiles[tile, Y] != y):
        slot = slot + 1 & mask
        tile = field.slots[slot]
    return slot


@lean
def _create(field: Field, x: int, y: int) -> int:
    tile: int = field.counts[TILES]
    field.counts[TILES] += 1
    field.slots[_slot_of(field, x, y)] = tile
    field.tiles[tile, X], field.tiles[tile, Y] = x, y
    for side in range(9):
        other = field.slots[_slot_of(field, x + side % 3 - 1, y + side // 3 - 1)]
        if other:
            field.tiles[tile, side], field.tiles[other, 8 - side] = other, tile
    return tile


@lean
def _touched(columns: int) -> int:
    """Which of three tiles in a row can see a change in these columns of the middle one."""
    return (columns & WEST_BAND != 0) | (columns != 0) << 1 | (columns & EAST_BAND != 0) << 2


@lean
def _add_tiles(field: Field, xs: NDArray[np.int64], ys: NDArray[np.int64]) -> None:
    """Make the tiles whose cells are already in place, as if each had just changed from empty."""
    for at in range(len(xs)):
        tile = _create(field, xs[at], ys[at])
        top = anywhere = bottom = 0
        for row in range(TILE_SIDE):
            columns = field.cells[2 * tile, row]
            anywhere |= columns
            top |= columns if row < HALO else 0
            bottom |= columns if row >= TILE_SIDE - HALO else 0
        field.lists[0, at] = tile
        field.changes[at] = _touched(top) | _touched(anywhere) << 3 | _touched(bottom) << 6
        field.tiles[tile, BUFFER] = 1
    field.counts[AWAKE] = len(xs)


@lean
def _compute(field: Field, step: int, generations: int, first: int, end: int, scratch: Any) -> None:
    cells, tiles, arguments = pointer(field.cells), pointer(field.tiles), pointer(scratch)
    arguments[TILE_GENERATIONS] = generations
    for at in range(first, end):
        tile = field.lists[field.counts[TURN] & 1, at]
        for side in range(9):
            near = tiles[tile * ROW + side]
            arguments[side] = address(cells, (2 * near + tiles[near * ROW + BUFFER]) * TILE_SIDE)
        arguments[TILE_TARGET] = address(
            cells, (2 * tile + 1 - tiles[tile * ROW + BUFFER]) * TILE_SIDE
        )
        call(step, arguments)
        top, middle = _touched(arguments[CHANGED_TOP]), _touched(arguments[CHANGED_ANY])
        field.changes[at] = top | middle << 3 | _touched(arguments[CHANGED_BOTTOM]) << 6


@lean
def _commit(field: Field) -> None:
    """Swap the buffers, and list the tiles that the changes wake."""
    tiles, turn, woken = pointer(field.tiles), field.counts[TURN] + 1, 0
    lists, following = pointer(field.lists), (turn & 1) * field.lists.shape[1]
    for at in range(field.counts[AWAKE]):
        tile, changes = field.lists[1 - (turn & 1), at], field.changes[at]
        tiles[tile * ROW + BUFFER] ^= 1
        for side in range(9 if changes else 0):
            near, is_touched = as_int64(tiles[tile * ROW + side]), changes >> side & 1
            if is_touched > near:
                x, y = tiles[tile * ROW + X], tiles[tile * ROW + Y]
                near = _create(field, x + side % 3 - 1, y + side // 3 - 1)
            # Without branches, which a chaotic pattern would make unpredictable.
            is_new = is_touched & (tiles[near * ROW + WOKEN] != turn)
            tiles[near * ROW + WOKEN] += is_new * (turn - tiles[near * ROW + WOKEN])
            lists[following + woken] = near
            woken += is_new
    field.counts[AWAKE], field.counts[TURN] = woken, turn


@lean
def _has_room(field: Field) -> bool:
    """Whether every tile that may be wanted in the next turn can be made."""
    missing = 8 * field.counts[AWAKE]
    if field.counts[TILES] + missing >= len(field.tiles):
        missing = 0
        for at in range(field.counts[AWAKE]):
            for side in range(9):
                missing += field.tiles[field.lists[field.counts[TURN] & 1, at], side] == 0
    return bool(field.counts[TILES] + missing < len(field.tiles) - 1)


@lean
def _run(
    field: Field, step: int, generations: int, turns: int, budget: int, scratch: Any
) -> tuple[int, int]:
    done = spent = 0
    while done < turns and spent < budget and field.counts[AWAKE] and _has_room(field):
        spent += field.counts[AWAKE]
        _compute(field, step, generations, as_int64(0), field.counts[AWAKE], scratch)
        _commit(field)
        done += 1
    return done, spent


class Tiles:
    def __init__(self, tree: Quadtree, law: Law, memory: int) -> None:
        self._code, self._capacity = tile_step(law), memory // TILE_BYTES
        self._generations = HALO
        if (
            tree.level > MAX_LEVEL
            or tree.filled_squares(LEAF_LEVEL) > LEAVES**2 * self._capacity // 2
        ):
            raise MemoryFull
        self._half = 1 << tree.level - 4
        xs, ys, ids = tree.placed_leaves()
        (xs, column), (ys, row) = np.divmod(xs, LEAVES), np.divmod(ys, LEAVES)
        xs, ys, tiles = places(xs, ys, 2 * self._half, 2 * self._half)
        if len(xs) > self._capacity:
            raise MemoryFull
        cells = np.zeros((len(xs), LEAVES, LEAF, 8), np.uint8)
        cells[tiles, row, :, column] = tree.live[ids].view(np.uint8).reshape(-1, LEAF)
        self._lay_out(xs, ys, cells.view(np.int64).reshape(-1, TILE_SIDE))

    def _lay_out(self, xs: NDArray[Any], ys: NDArray[Any], cells: NDArray[np.int64]) -> None:
        """If the cells do not fit, the old field stays: HashLife goes on from it."""
        size = min(50 * len(xs) + 1000, self._capacity)
        if 5 * len(xs) // 4 >= size:
            raise MemoryFull
        field = Field(
            cells=aligned((2 * size, TILE_SIDE), np.int64),
            tiles=aligned((size, ROW), np.int32),
            slots=np.zeros(1 << (3 * size // 2).bit_length(), np.int32),
            lists=np.zeros((2, size), np.int32),
            changes=np.zeros(size, np.int32),
            counts=np.array([1, 0, 0]),
        )
        field.cells[2 : 2 * len(xs) + 2 : 2] = cells
        _add_tiles(field, xs.astype(np.int64), ys.astype(np.int64))
        if not _has_room(field):
            raise MemoryFull
        _commit(field)
        self._field = field

    @property
    def awake(self) -> int:
        return int(self._field.counts[AWAKE])

    @property
    def count(self) -> int:
        return int(self._field.counts[TILES])

    def _live(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.int64]]:
        tiles = self._field.tiles[: self._field.counts[TILES]]
        cells = self._field.cells[2 * np.arange(len(tiles)) + tiles[:, BUFFER]]
        live = np.flatnonzero(cells.any(axis=1))
        return tiles[live, X].astype(np.int64), tiles[live, Y].astype(np.int64), cells[live]

    def population(self) -> int:
        return int(np.bitwise_count(self._live()[2].view(np.uint64)).sum())

    def tree(self) -> Quadtree:
        xs, ys, cells = self._live()
        rows = cells.view(np.uint8).reshape(-1, LEAVES, LEAF, 8)[..., :LEAVES]
        words = np.ascontiguousarray(rows.swapaxes(2, 3)).view(np.uint64)[..., 0]
        tile, row, column = np.nonzero(words)
        left, top = int(xs.min(initial=0)), int(ys.min(initial=0))
        return Quadtree.from_leaves(
            (xs[tile] - left) * LEAVES + column,
            (ys[tile] - top) * LEAVES + row,
            words[tile, row, column][:, None],
            left * LEAVES - self._half,
            top * LEAVES - self._half,
        )

    def advance(self, generations: int, budget: int, threads: int = 1) -> tuple[int, int]:
        """Run up to `generations`, stopping soon after `budget` tiles have been run.

        Returns the generations and the tiles that were run.
        """
        field, stride = self._field, min(generations, HALO)
        if stride != self._generations:
            # A tile that repeats after one number of generations need not after another.
            self._generations, all_tiles = stride, np.arange(1, field.counts[TILES])
            field.lists[field.counts[TURN] & 1, : len(all_tiles)] = all_tiles
            field.counts[AWAKE] = len(all_tiles)
        if not self.awake:
            return generations - generations % stride, 0
        if not _has_room(field) or field.counts[TURN] > MAX_TURN:
            self._lay_out(*self._live())
            if not _has_room(field := self._field):
                raise MemoryFull
        turns = min(generations // stride, budget)
        scratch = aligned((threads, 16), np.int64)
        if threads > 1 and self.awake >= MIN_THREADED_TILES:
            done, spent = self._run_threaded(turns, budget, scratch)
        else:
            done, spent = _run(field, self._code.address, stride, turns, budget, scratch[0])
        return done * stride, spent

    def _run_threaded(self, turns: int, budget: int, scratch: Any) -> tuple[int, int]:
        field, threads, done, spent = self._field, len(scratch), 0, 0

        def compute(thread: int) -> None:
            first, end = (self.awake * part // threads for part in (thread, thread + 1))
            _compute(field, self._code.address, self._generations, first, end, scratch[thread])

        while done < turns and spent < budget and _has_room(field):
            together(threads, compute)
            done, spent = done + 1, spent + self.awake
            _commit(field)
        return done, spent
