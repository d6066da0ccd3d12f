"""HashLife's recursion, as the phases of a task.

The result of a node is its middle, some generations later. Nine overlapping squares of half its
side are run, or only trimmed; their middles make four squares, which are run; and their middles
make the result.

    0 1 2
    3 4 5   ->   0 1   ->   result
    6 7 8        2 3

A FULL result is the furthest that a node decides: a quarter of its side. A jump of n generations
also needs PART results, which are (n - 1) mod that, plus 1, generations on. Each bit of n - 1
says whether the nine squares of one level are run or trimmed, so any jump is a single descent.

Height 0 is for the nodes whose quarters are leaves.
"""

from typing import Any, NamedTuple

from puzzles.engines.jit import inlined, lean
from puzzles.subjects.life.engine.fast.intrinsics import (
    Pointer,
    address,
    as_int64,
    call,
    words_at,
)
from puzzles.subjects.life.engine.fast.pool import (
    FULL,
    LEAF_WORDS,
    NE,
    NW,
    OWN_WORDS,
    PART,
    ROW,
    SE,
    SW,
    Pool,
    View,
    intern_leaf,
    join,
    queue_join,
    view_of,
)
from puzzles.subjects.life.engine.fast.tasks import HEIGHT, MEMO, NODE, SQUARES
from puzzles.subjects.life.engine.fast.vector_steps import LEAF_GENERATIONS, LEAF_TARGET

NINE, FOUR, ONE = range(1, 4)
"""Phases, named for the squares that they make."""
BYTE_LEAF = 4
BATCH = 16
"""The tasks that a thread takes at once."""

# More of a thread's own words.
GRID = OWN_WORDS
ARGUMENTS = GRID + 16
TAKEN = ARGUMENTS + 8
PAIRS = TAKEN + BATCH
TAGS = PAIRS + BATCH
CELLS = TAGS + BATCH
BOARDS = CELLS + BATCH * LEAF_WORDS
SCRATCH_WORDS = BOARDS + 320

# The plan of a jump, in words.
LEAF_CODE = 0
"""The address of the code that runs four leaves; or 0, to run them by the law's tree."""
TREE_ROOT, NEIGHBOURS = 1, 2
REACH, GENERATIONS = 3, 4
"""Of a FULL and of a PART result at height 0."""
LOWEST_PART = 5
"""Below this height, a PART result would be a FULL one."""
STRIP_CODE, HEADING_X, HEADING_Y = 6, 7, 8
"""For streams.py."""
OFFSETS = 9
BITS = OFFSETS + 9
"""For each height, whether a PART result runs its nine squares."""


class Plan(NamedTuple):
    words: Any
    tree: Any


@inlined
def scratch(pool: View, at: int) -> Pointer:
    return words_at(address(pool.own, at))


@lean
def _run_bytes(plan: Plan, arguments: Pointer, boards: Pointer) -> None:
    """Four leaves, as 8×8 states, run by the law's tree."""
    words, tree, side = plan.words, plan.tree, 2 * BYTE_LEAF
    for quarter in range(4):
        corner = (quarter >> 1) * side * BYTE_LEAF + (quarter & 1) * BYTE_LEAF
        for half in range(2):
            word = words_at(arguments[quarter])[half]
            for byte in range(8):
                boards[corner + (2 * half + (byte >> 2)) * side + (byte & 3)] = (
                    word >> 8 * byte & 255
                )
    now, root, neighbours = 0, words[TREE_ROOT], words[NEIGHBOURS]
    for margin in range(3 - arguments[LEAF_GENERATIONS], 3):
        for y in range(margin, side - margin):
            for x in range(margin, side - margin):
                cell, here = now + y * side + x, root
                if neighbours == 5:
                    for near in (-side, -1, 1, side, 0):
                        here = tree[here + boards[cell + near]]
                else:
                    for at in range(OFFSETS, OFFSETS + neighbours):
                        here = tree[here + boards[cell + words[at]]]
                boards[cell + side * side] = here
        now += side * side
    for half in range(2):
        word = 0
        for byte in range(8):
            word |= boards[now + (2 + 2 * half + (byte >> 2)) * side + 2 + (byte & 3)] << 8 * byte
        words_at(arguments[LEAF_TARGET])[half] = word


@inlined
def run_leaves(pool: View, plan: Plan, generations: int, target: Pointer) -> None:
    """The middle of the four leaves whose addresses are the thread's ARGUMENTS."""
    arguments = scratch(pool, as_int64(ARGUMENTS))
    arguments[LEAF_TARGET], arguments[LEAF_GENERATIONS] = address(target, 0), generations
    if plan.words[LEAF_CODE]:
        call(plan.words[LEAF_CODE], arguments)
    else:
        _run_bytes(plan, arguments, scratch(pool, as_int64(BOARDS)))


@inlined
def generations_of(plan: Plan, frames: Pointer, task: int) -> int:
    """For a task of height 0."""
    return plan.words[GENERATIONS if frames[task + MEMO] == PART else REACH]  # type: ignore[no-any-return]


@inlined
def is_trimmed(plan: Plan, frames: Pointer, task: int) -> bool:
    return frames[task + MEMO] == PART and not plan.words[BITS + frames[task + HEIGHT]]


@inlined
def memo_of_four(plan: Plan, frames: Pointer, task: int) -> int:
    return frames[task + MEMO] if frames[task + HEIGHT] > plan.words[LOWEST_PART] else FULL


@inlined
def _lay_out_sixteenths(pool: View, node: int) -> None:
    nodes, own = pool.nodes, pool.own
    for quarter in range(4):
        child, at = nodes[node * ROW + quarter] * ROW, GRID + (quarter >> 1) * 8 + (quarter & 1) * 2
        own[at], own[at + 1] = nodes[child + NW], nodes[child + NE]
        own[at + 4], own[at + 5] = nodes[child + SW], nodes[child + SE]


@lean
def queue_nine(pool: View, frames: Pointer, task: int, node: int) -> None:
    _lay_out_sixteenths(pool, node)
    own, squares = pool.own, task + SQUARES
    for quarter in range(4):
        frames[squares + (quarter >> 1) * 6 + (quarter & 1) * 2] = pool.nodes[node * ROW + quarter]
    for square in (1, 3, 4, 5, 7):
        at = GRID + square + square // 3
        queue_join(pool, frames, squares + square, own[at], own[at + 1], own[at + 4], own[at + 5])


@lean
def queue_trimmed(
    pool: View, plan: Plan, frames: Pointer, task: int, node: int, height: int
) -> None:
    """The middles of the nine squares, without making the squares."""
    _lay_out_sixteenths(pool, node)
    nodes, own = pool.nodes, pool.own
    for square in range(9):
        at, place = GRID + square + square // 3, task + SQUARES + square
        nw, ne, sw, se = own[at], own[at + 1], own[at + 4], own[at + 5]
        if height > 1:
            nw, ne = as_int64(nodes[nw * ROW + SE]), as_int64(nodes[ne * ROW + SW])
            sw, se = as_int64(nodes[sw * ROW + NE]), as_int64(nodes[se * ROW + NW])
            queue_join(pool, frames, place, nw, ne, sw, se)
        else:
            for quarter, leaf in enumerate((nw, ne, sw, se)):
                own[ARGUMENTS + quarter] = address(pool.leaves, -leaf * pool.words)
            cells = scratch(pool, as_int64(BOARDS + 3 * 64))
            run_leaves(pool, plan, as_int64(0), cells)
            frames[place] = intern_leaf(pool, cells)


@inlined
def _queue_block(pool: View, frames: Pointer, target: int, at: int, width: int) -> None:
    nw, ne = as_int64(frames[at]), as_int64(frames[at + 1])
    sw, se = as_int64(frames[at + width]), as_int64(frames[at + width + 1])
    queue_join(pool, frames, target, nw, ne, sw, se)


@lean
def queue_joined(pool: View, frames: Pointer, task: int, phase: int) -> None:
    """FOUR squares from the task's nine, or ONE from its four."""
    squares = task + SQUARES
    for square in range(4 if phase == FOUR else 1):
        at = squares + square + (square >> 1)
        _queue_block(pool, frames, squares + square, at, as_int64(3 if phase == FOUR else 2))


@inlined
def step_node(pool: View, plan: Plan, frames: Pointer, task: int, target: Pointer) -> None:
    for quarter in range(4):
        leaf = pool.nodes[frames[task + NODE] * ROW + quarter]
        pool.own[ARGUMENTS + quarter] = address(pool.leaves, -leaf * pool.words)
    run_leaves(pool, plan, generations_of(plan, frames, task), target)


@lean
def centred(arrays: Pool, root: int, height: int, least: int) -> tuple[int, int]:
    """The root with all life in its middle quarter, at this height or as little more as can be."""
    pool = view_of(arrays, as_int64(0))
    own, o = pool.own, as_int64(0)
    while height > 1:
        _lay_out_sixteenths(pool, root)
        rim = 0
        for at in (0, 1, 2, 3, 4, 7, 8, 11, 12, 13, 14, 15):
            rim |= own[GRID + at]
        if rim:
            break
        root = join(pool, own[GRID + 5], own[GRID + 6], own[GRID + 9], own[GRID + 10])
        height -= 1
    least = max(least, height + 2)
    for _height in range(height, least):
        at, nodes = root * ROW, pool.nodes
        nw = join(pool, o, o, o, as_int64(nodes[at + NW]))
        ne = join(pool, o, o, as_int64(nodes[at + NE]), o)
        sw = join(pool, o, as_int64(nodes[at + SW]), o, o)
        root = join(pool, nw, ne, sw, join(pool, as_int64(nodes[at + SE]), o, o, o))
    return root, least
