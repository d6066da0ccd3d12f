"""HashLife's store, in which every square exists once. All threads share it, without locks.

A square's id is 0 if it is empty, at any level; n for `nodes[n]`; and -n for `leaves[n]`.

    nodes[n]    int32   NW NE SW SE | the memos FULL, PART and TRAFFIC | the STAMP of PART
    leaves[n]   int64   two states: 32×32 bits.  More: 4×4 bytes.  Rows 0 and 1 stay empty
    slots[i]    int32   the high bits of a square's hash | its row.  0 is free.  Linear probing
    counts      int64   NODES and LEAVES handed out

A memo holds an id, or UNKNOWN, or more than that while it is being worked out (tasks.py).

A thread takes rows a chunk at a time, fills one, and then publishes it by claiming a free slot.
If another thread has just put the same square there, the row is used again.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.engines.jit import inlined, lean
from puzzles.subjects.life.engine.fast.intrinsics import (
    MIXER,
    Pointer,
    address,
    as_int64,
    fetch_add,
    load,
    pointer,
    prefetch,
    prefetch_to_write,
    replace,
    words_at,
)

NW, NE, SW, SE, FULL, PART, TRAFFIC, STAMP = range(8)
ROW = 8
NODES, LEAVES = range(2)
UNKNOWN = 2**30
MARK = -1
"""An id that no square has."""
CHUNK = 128
HASH_MASK = 2**31 - 1
EMPTY_HASH = -1
SCATTER = (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x14057B7EF767814F, 0x369DEA0F31A53F85)
LEAF_WORDS = 16
"""At most."""
LEAF_SCATTER = np.random.default_rng(0).integers(0, 2**63, LEAF_WORDS) | 1
AHEAD = 16
"""How many rows ahead a sweep asks for memory."""

# A thread's own words. It has the rows from NEXT to END, of NODES and of LEAVES.
NEXT, END, QUEUED, JOINS = 0, 2, 4, 8
MAX_JOINS = 320
HASH, TARGET, JOIN = 4, 5, 6
OWN_WORDS = JOINS + JOIN * MAX_JOINS

Ids = NDArray[np.int32]


class Pool(NamedTuple):
    nodes: Any
    leaves: Any
    node_slots: Any
    leaf_slots: Any
    counts: Any
    own: Any
    """A row for each thread."""


class View(NamedTuple):
    """The pool as one thread's kernels take it: in pointers and numbers."""

    nodes: Pointer
    leaves: Pointer
    node_slots: Pointer
    leaf_slots: Pointer
    counts: Pointer
    own: Pointer
    node_mask: int
    leaf_mask: int
    words: int


@inlined
def view_of(pool: Pool, thread: int) -> View:
    return View(
        pointer(pool.nodes),
        pointer(pool.leaves),
        pointer(pool.node_slots),
        pointer(pool.leaf_slots),
        pointer(pool.counts),
        words_at(address(pointer(pool.own), thread * pool.own.shape[1])),
        len(pool.node_slots) - 1,
        len(pool.leaf_slots) - 1,
        pool.leaves.shape[1],
    )


@inlined
def node_hash(nw: int, ne: int, sw: int, se: int) -> int:
    mixed = nw * SCATTER[0] + ne * SCATTER[1] + sw * SCATTER[2] + se * SCATTER[3]
    return (mixed ^ mixed >> 32) * MIXER >> 33 & HASH_MASK


@inlined
def leaf_hash(cells: Pointer, words: int) -> int:
    mixed = alive = 0
    for at in range(words):
        word = cells[at]
        mixed += (word ^ word >> 29 & 2**35 - 1) * LEAF_SCATTER[at]
        alive |= word
    return (mixed ^ mixed >> 32) * MIXER >> 33 & HASH_MASK if alive else EMPTY_HASH


@inlined
def cells_of(pool: View, leaf: int) -> Pointer:
    return words_at(address(pool.leaves, -leaf * pool.words))


@inlined
def _spare_row(pool: View, kind: int) -> int:
    own = pool.own
    if own[NEXT + kind] == own[END + kind]:
        own[NEXT + kind] = fetch_add(pool.counts, kind, CHUNK)
        own[END + kind] = own[NEXT + kind] + CHUNK
    return own[NEXT + kind]  # type: ignore[no-any-return]


@inlined
def _find_node(pool: View, tag: int, nw: int, ne: int, sw: int, se: int) -> int:
    nodes, mask, slot = pool.nodes, pool.node_mask, tag
    while True:
        entry: int = load(pool.node_slots, slot & mask)
        if not entry:
            new = _spare_row(pool, as_int64(NODES))
            at = new * ROW
            nodes[at + NW], nodes[at + NE], nodes[at + SW], nodes[at + SE] = nw, ne, sw, se
            nodes[at + FULL] = nodes[at + PART] = nodes[at + TRAFFIC] = UNKNOWN
            nodes[at + STAMP] = 0
            entry = replace(pool.node_slots, slot & mask, 0, tag & ~mask | new)
            if not entry:
                pool.own[NEXT + NODES] = new + 1
                prefetch_to_write(address(nodes, at + AHEAD * ROW))
                return new
        if entry ^ tag <= mask:
            at = (entry & mask) * ROW
            west = nodes[at + NW] ^ nw | nodes[at + SW] ^ sw
            if west | nodes[at + NE] ^ ne | nodes[at + SE] ^ se == 0:
                return entry & mask
        slot += 1


@lean
def join(pool: View, nw: int, ne: int, sw: int, se: int) -> int:
    """The node with these quarters."""
    if nw | ne | sw | se == 0:
        return 0
    return _find_node(pool, node_hash(nw, ne, sw, se), nw, ne, sw, se)


@inlined
def queue_join(pool: View, ids: Pointer, target: int, nw: int, ne: int, sw: int, se: int) -> None:
    """`join_queued` will put the node in `ids[target]`. Meanwhile, its slot is on its way."""
    own, tag = pool.own, node_hash(nw, ne, sw, se)
    at = JOINS + JOIN * own[QUEUED]
    own[at + NW], own[at + NE], own[at + SW], own[at + SE] = nw, ne, sw, se
    own[at + HASH], own[at + TARGET], ids[target] = tag, target, 0
    own[QUEUED] += nw | ne | sw | se != 0
    prefetch(address(pool.node_slots, tag & pool.node_mask))


@inlined
def likely_row(slots: Pointer, mask: int, tag: int) -> int:
    """The first row that a search for this hash will compare. Or 0, and the slot is made ready."""
    slot = tag
    while True:
        entry: int = load(slots, slot & mask)
        if not entry:
            prefetch_to_write(address(slots, slot & mask))
            return 0
        if entry ^ tag <= mask:
            return entry & mask
        slot += 1


@lean
def join_queued(pool: View, ids: Pointer) -> None:
    """Asking for all the memory before reading any lets the cache misses overlap."""
    own = pool.own
    end, own[QUEUED] = JOINS + JOIN * own[QUEUED], 0
    for at in range(JOINS, end, JOIN):
        row = likely_row(pool.node_slots, pool.node_mask, own[at + HASH])
        prefetch(address(pool.nodes, row * ROW))
    for at in range(JOINS, end, JOIN):
        ids[own[at + TARGET]] = _find_node(
            pool, own[at + HASH], own[at + NW], own[at + NE], own[at + SW], own[at + SE]
        )


@lean
def find_leaf(pool: View, tag: int, cells: Pointer) -> int:
    """The id of these cells, whose hash is given."""
    if tag == EMPTY_HASH:
        return 0
    mask, slot = pool.leaf_mask, tag
    while True:
        entry: int = load(pool.leaf_slots, slot & mask)
        if not entry:
            new = _spare_row(pool, as_int64(LEAVES))
            row = cells_of(pool, -new)
            for at in range(pool.words):
                row[at] = cells[at]
            entry = replace(pool.leaf_slots, slot & mask, 0, tag & ~mask | new)
            if not entry:
                pool.own[NEXT + LEAVES] = new + 1
                return -new
        if entry ^ tag <= mask:
            row, difference = cells_of(pool, -(entry & mask)), 0
            for at in range(pool.words):
                difference |= row[at] ^ cells[at]
            if not difference:
                return -(entry & mask)
        slot += 1


@lean
def intern_leaf(pool: View, cells: Pointer) -> int:
    return find_leaf(pool, leaf_hash(cells, pool.words), cells)


@lean
def add_leaves(arrays: Pool, cells: NDArray[np.int64], ids: Ids) -> None:
    pool = view_of(arrays, as_int64(0))
    for leaf in range(len(cells)):
        ids[leaf] = intern_leaf(pool, words_at(address(pointer(cells), leaf * pool.words)))


@lean
def add_nodes(arrays: Pool, rows: Ids, ids: Ids) -> None:
    pool = view_of(arrays, as_int64(0))
    for row in range(len(rows)):
        nw, ne = as_int64(rows[row, NW]), as_int64(rows[row, NE])
        sw, se = as_int64(rows[row, SW]), as_int64(rows[row, SE])
        queue_join(pool, pointer(ids), row, nw, ne, sw, se)
        if row % CHUNK == 0 or row == len(rows) - 1:
            join_queued(pool, pointer(ids))


@lean
def index(arrays: Pool, kind: int, first: int, end: int, thread: int) -> None:
    """Enter these rows of NODES or of LEAVES in a new table. Unused rows must be zeros."""
    pool = view_of(arrays, thread)
    nodes, tags = pool.nodes, pool.own
    slots = pool.node_slots if kind == NODES else pool.leaf_slots
    mask = pool.node_mask if kind == NODES else pool.leaf_mask
    for ahead in range(first, end + AHEAD):
        row, at = ahead - AHEAD, ahead * ROW
        slot = tag = tags[JOINS + (ahead & AHEAD - 1)]
        if row >= first and tag != EMPTY_HASH:
            while replace(slots, slot & mask, 0, tag & ~mask | row):
                slot += 1
        if ahead >= end:
            continue
        if kind == NODES:
            nw, ne = as_int64(nodes[at + NW]), as_int64(nodes[at + NE])
            sw, se = as_int64(nodes[at + SW]), as_int64(nodes[at + SE])
            tag = node_hash(nw, ne, sw, se) if nw | ne | sw | se else EMPTY_HASH
        else:
            tag = leaf_hash(cells_of(pool, -ahead), pool.words)
        tags[JOINS + (ahead & AHEAD - 1)] = tag
        prefetch_to_write(address(slots, tag & mask))


@lean
def mark(nodes: Ids, with_memos: bool, marks: Ids, origin: int, todo: Ids, end: int) -> None:
    """Set `marks[origin + id]` for all that the nodes in `todo[:end]` need, breadth first."""
    done, fields = 0, STAMP if with_memos else FULL
    while done < end:
        prefetch(address(pointer(nodes), todo[min(done + AHEAD, end - 1)] * ROW))
        soon = todo[min(done + AHEAD // 2, end - 1)]
        for field in range(fields):
            prefetch(address(pointer(marks), origin + min(nodes[soon, field], len(marks))))
            square = nodes[todo[done], field]
            if square < UNKNOWN and field != PART and not marks[origin + square]:
                marks[origin + square], todo[end] = 1, square
                end += square > 0
        done += 1


@lean
def compact(arrays: Pool, marks: Ids, origin: int) -> None:
    """Keep the marked squares, in their order. Each mark becomes the new id."""
    nodes, leaves, counts = arrays.nodes, arrays.leaves, arrays.counts
    marks[origin], kept = 0, 1
    for leaf in range(1, counts[LEAVES]):
        if marks[origin - leaf]:
            for at in range(leaves.shape[1]):
                leaves[kept, at] = leaves[leaf, at]
            marks[origin - leaf] = -kept
            kept += 1
    counts[LEAVES], kept = kept, 1
    for node in range(1, counts[NODES]):
        if marks[origin + node]:
            marks[origin + node] = kept
            kept += 1
    for node in range(1, counts[NODES]):
        new = marks[origin + node]
        if new:
            for field in range(STAMP):
                square = nodes[node, field]
                if square and square < UNKNOWN:
                    square = marks[origin + square] or UNKNOWN
                nodes[new, field] = square
            nodes[new, STAMP] = nodes[node, STAMP]
    counts[NODES] = kept


@lean
def children_of(nodes: Ids, squares: Ids, numbers: Ids, rows: Ids, below: Ids) -> int:
    """List the squares' different children in `below`, after the empty one, and count them.

    `rows` gets each child's place in that list. `numbers` is all zeros, before and after.
    """
    count = 1
    for row in range(len(squares)):
        for quarter in range(4):
            child = nodes[squares[row], quarter]
            if child and not numbers[abs(child)]:
                numbers[abs(child)], below[count] = count, child
                count += 1
            rows[row, quarter] = numbers[abs(child)]
    for place in range(count):
        numbers[abs(below[place])] = 0
    return count
