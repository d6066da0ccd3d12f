"""A few generations, from one quadtree straight to the next: for showing every generation.

HashLife makes about twenty nodes for each that it steps, which only a long jump repays. Here a
square's future is decided by its block: itself and the eight squares around it.

    blocks[n]   uint32   0 1 2
                         3 4 5     rows of one level; 0 for a neighbour with no life near square 4
                         6 7 8

From the root down, each different block is split into the blocks of its four quarters. The
lowest blocks are stepped as small boards, and the results are joined on the way up. They are
blocks of leaves, or of the squares above them when life can cross a leaf in the time.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.engines.jit import lean
from puzzles.subjects.life.engine import view
from puzzles.subjects.life.engine.fast.numbering import MIXER, distinct_ids
from puzzles.subjects.life.engine.quadtree import NE, NW, SE, SW, Quadtree
from puzzles.subjects.life.engine.rules import Law
from puzzles.subjects.life.engine.squares import (
    LEAF,
    Board,
    Rows,
    Words,
    distinct,
    joined,
    pack,
    quartered,
    unpack,
)
from puzzles.subjects.life.engine.stepping import step_array

NORTH, SOUTH, WEST, EAST = 1, 2, 4, 8
FACING = np.array(
    [SOUTH | EAST, SOUTH, SOUTH | WEST, EAST, 0, WEST, NORTH | EAST, NORTH, NORTH | WEST], np.uint8
)
"""The edges of each square of a block that face its middle."""
BLOCK, MIDDLE = 9, 4
BOARDS_AT_ONCE = 1024
MAX_MEMO = 100_000


def short_step(tree: Quadtree, law: Law, generations: int) -> Quadtree:
    """Up to 16 generations, on the endless plane."""
    is_wide = generations > LEAF
    tree = view.widened(view.widened(tree) if is_wide else tree)
    lowest = tree.leaves[tree.levels[0]] if is_wide else tree.leaves[:, None]
    above = tree.levels[is_wide:]
    blocks = np.zeros((len(above[-1]), BLOCK), np.uint32)
    blocks[-1, MIDDLE] = len(blocks) - 1
    splits = []
    for rows, edges in zip(above[::-1], _edges(lowest, above, generations)[::-1], strict=True):
        quarters = np.zeros((len(blocks), 4), np.uint32)
        below = np.zeros((4 * len(blocks) + 1, BLOCK), np.uint32)
        slots = np.zeros(1 << len(below).bit_length(), np.uint32)
        count = _split(blocks, np.ascontiguousarray(rows), edges, quarters, below, slots)
        blocks = below[:count]
        splits.append(quarters)
    leaves, ids = distinct(_middles(lowest[blocks], law, generations))
    if is_wide:
        splits.append(np.arange(len(ids), dtype=np.uint32).reshape(-1, 4))
    levels = []
    for quarters in reversed(splits):
        rows, ids = distinct_ids(ids.take(quarters))
        levels.append(rows)
    return Quadtree(leaves, levels).trimmed()


def _boards(squares: Words) -> Board:
    """From one leaf each, or four."""
    cells = unpack(squares.reshape(-1, squares.shape[-1]))
    return joined(cells.reshape(-1, 4, LEAF, LEAF)) if squares.shape[-2] == 4 else cells


def _edges(lowest: Words, above: list[Rows], reach: int) -> list[NDArray[np.uint8]]:
    """For each level but the root's: the edges of each square that have life within reach."""
    cells = _boards(lowest)
    strips = cells[:, :reach], cells[:, -reach:], cells[:, :, :reach], cells[:, :, -reach:]
    found = [sum(strip.any(axis=(1, 2)) << bit for bit, strip in enumerate(strips))]
    edges = [np.asarray(found[0], np.uint8)]
    for rows in above[:-1]:
        of = edges[-1].take(rows) & FACING[[8, 6, 2, 0]]
        edges.append(of[:, NW] | of[:, NE] | of[:, SW] | of[:, SE])
    return edges


@lean
def _split(blocks: Rows, rows: Rows, edges: Any, quarters: Rows, below: Rows, slots: Rows) -> int:
    """Fills `below` with the different blocks of the quarters, and returns how many there are."""
    count, mask = 1, len(slots) - 1
    for block in range(1, len(blocks)):
        for quarter in range(4):
            key = filled = 0
            for at in range(BLOCK):
                # Among the 6×6 quarters of the block.
                x, y = 1 + (quarter & 1) + at % 3, 1 + (quarter >> 1) + at // 3
                square = rows[blocks[block, y // 2 * 3 + x // 2], y % 2 * 2 + x % 2]
                square *= edges[square] & FACING[at] == FACING[at]
                below[count, at] = square
                key, filled = (key + square) * MIXER, filled | square
            if not filled:
                continue
            slot = key >> 32 & mask
            while slots[slot]:
                differing = 0
                for at in range(BLOCK):
                    differing |= below[slots[slot], at] ^ below[count, at]
                if not differing:
                    break
                slot = slot + 1 & mask
            if not slots[slot]:
                slots[slot] = count
                count += 1
            quarters[block, quarter] = slots[slot]
    return count


@lru_cache(maxsize=2)
def _memo(law: Law, generations: int) -> dict[bytes, bytes]:
    """A machine shows the same blocks of leaves in frame after frame."""
    return {}


def _middles(blocks: Words, law: Law, generations: int) -> Words:
    """The leaves of the middle square of each block, so many generations on."""
    memo = _memo(law, generations)
    if len(memo) * blocks.shape[2] > MAX_MEMO:
        memo.clear()
    keys = _as_bytes(blocks)
    new = [at for at, key in enumerate(keys) if key not in memo]
    for first in range(0, len(new), BOARDS_AT_ONCE):
        batch = new[first : first + BOARDS_AT_ONCE]
        stepped = _as_bytes(_stepped(blocks[batch], law, generations))
        memo.update(zip([keys[at] for at in batch], stepped, strict=True))
    middles = np.frombuffer(b"".join([memo[key] for key in keys]), np.uint8)
    if blocks.shape[2] == 4:
        middles = quartered(middles.reshape(-1, 2 * LEAF, 2 * LEAF))
    return pack(middles.reshape(-1, LEAF, LEAF))


def _as_bytes(array: NDArray[Any]) -> list[bytes]:
    rows = np.ascontiguousarray(array).reshape(len(array), -1)
    return list(rows.view(f"V{rows[0].nbytes}").ravel().tolist())


def _stepped(blocks: Words, law: Law, generations: int) -> Board:
    squares = _boards(blocks)
    side = squares.shape[1]
    needed = slice(side - generations, 2 * side + generations)
    boards = squares.reshape(-1, 3, 3, side, side).swapaxes(2, 3).reshape(-1, 3 * side, 3 * side)
    boards = boards[:, needed, needed]
    for _generation in range(generations):
        # One tall board is quicker than many small ones, and only their rims go wrong.
        tall = step_array(boards.reshape(-1, boards.shape[2]), law)
        boards = tall.reshape(boards.shape)[:, 1:-1, 1:-1]
    return boards
