"""The fewest changed squares that lead a colony to a target.

Thousands of changed colonies are stepped at once. `boards[y, x]` is a row of 64-bit words, with
one bit for each colony, so a generation of them all is some thirty bitwise operations on arrays.
Work is counted in words stepped, not in seconds, so that a search always ends the same way.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, islice
from math import comb
from operator import and_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.subjects.life.engine.reference import Cell, World
from puzzles.subjects.life.exercises.colonies import halo, size
from puzzles.subjects.life.exercises.laws import CONWAY, Laws
from puzzles.subjects.life.exercises.targets import Target

Boards = NDArray[np.uint64]
Choices = NDArray[np.intp]
"""A row for each colony: the indices of its changed squares."""

WORD = 64
BATCH = 2048
MAX_CHOICES = 250_000
MAX_WORK = 60_000_000
"""For each number of changes. It takes about two seconds."""


class Found(NamedTuple):
    target: Target
    winners: list[World]
    """Sets of squares to change, all of one size."""
    tried: int
    """How many sets of that size were tried."""
    is_fewest: bool
    """Whether every smaller set was tried."""


def fewest_changes(
    world: World, free: Sequence[Cell], targets: Sequence[Target], generations: int, most: int
) -> Found | None:
    """The squares are counted from (0, 0). Of targets that tie, the earlier is taken."""
    is_fewest = True
    for changes in range(1, min(most, len(free)) + 1):
        tried = work = 0
        for choices in _batches(world, free, changes):
            reached, cost = _run(_boards(world, free, choices), targets, generations)
            tried, work = tried + len(choices), work + cost
            for target, hits in zip(targets, reached, strict=True):
                if rows := choices[hits[: len(choices)]].tolist():
                    return Found(target, [{free[i] for i in row} for row in rows], tried, is_fewest)
            if work > MAX_WORK:
                break
        total = comb(len(free), changes)
        is_fewest = is_fewest and tried == total <= MAX_CHOICES
    return None


def runs(free: Sequence[Cell], choices: Choices, generations: int) -> list[Boards]:
    """Colonies of the chosen squares under Conway's laws: each generation, a square wider."""
    history = [_boards(set(), free, choices)]
    for _generation in range(generations):
        history.append(_step(history[-1], CONWAY))
    return history


def returning(world: World, free: Sequence[Cell], changes: int, period: int) -> Iterator[World]:
    """Every set of so many changes after which the board is the same `period` generations later.

    It may be the same sooner, or differ outside the board, so the caller checks each.
    """
    every = combinations(range(len(free)), changes)
    while batch := list(islice(every, BATCH)):
        start = boards = _boards(world, free, np.array(batch))
        for _generation in range(period):
            boards = _step(boards, CONWAY)
        height, width = start.shape[:2]
        again = boards[period : period + height, period : period + width]
        differs = np.unpackbits(np.bitwise_or.reduce(start ^ again, axis=(0, 1)).view(np.uint8))
        yield from (
            {free[i] for i in row} for row, bit in zip(batch, differs, strict=False) if not bit
        )


def _batches(world: World, free: Sequence[Cell], changes: int) -> Iterator[Choices]:
    """Every choice, or if there are too many, a sample of those on and beside the colony."""
    pool = list(range(len(free)))
    if comb(len(pool), changes) > MAX_CHOICES:
        near = halo(world)
        pool = [index for index in pool if free[index] in near]
    if comb(len(pool), changes) <= MAX_CHOICES:
        every = combinations(pool, changes)
        while batch := list(islice(every, BATCH)):
            yield np.array(batch)
        return
    random = np.random.default_rng(0)
    for _batch in range(MAX_CHOICES // BATCH):
        yield np.array(pool)[random.random((BATCH, len(pool))).argsort()[:, :changes]]


def _boards(world: World, free: Sequence[Cell], choices: Choices) -> Boards:
    xs, ys = np.array([*free, *world]).T
    cells = np.zeros((ys.max() + 1, xs.max() + 1, -(-len(choices) // WORD) * WORD), bool)
    cells[ys[len(free) :], xs[len(free) :]] = True
    for column in choices.T:
        cells[ys[column], xs[column], np.arange(len(choices))] ^= True
    return np.packbits(cells, axis=-1).view(np.uint64)


def _run(
    boards: Boards, targets: Sequence[Target], generations: int
) -> tuple[NDArray[np.bool_], int]:
    """For each target, which colonies reach it in time; and the work done."""
    reached, work = np.zeros((len(targets), boards.shape[-1] * WORD), bool), 0
    for generation in range(generations + 1):
        if generation:
            boards = _step(_cropped(boards), targets[0].laws)
            work += boards.size
        # A target that repeats is still there at the end.
        due = [i for i, aim in enumerate(targets) if generation == generations or not aim.phases]
        if due:
            populations = np.unpackbits(boards.view(np.uint8), axis=-1).sum((0, 1), np.uint32)
            work += 2 * boards.size
            for index in due:
                for shape in targets[index].shapes:
                    if (has_size := populations == len(shape)).any():
                        reached[index] |= has_size & _contains(boards, set(shape))
    return reached, work


def _contains(boards: Boards, shape: World) -> NDArray[np.bool_] | bool:
    width, height = size(shape)
    rows, columns = boards.shape[0] - height + 1, boards.shape[1] - width + 1
    if not shape or min(rows, columns) < 1:
        return not shape
    places = reduce(and_, (boards[y : y + rows, x : x + columns] for x, y in shape))
    return np.unpackbits(np.bitwise_or.reduce(places, axis=(0, 1)).view(np.uint8)).astype(bool)


def _cropped(boards: Boards) -> Boards:
    """Without the rows and columns at the edges that are empty in every colony."""
    ys, xs = np.nonzero(np.bitwise_or.reduce(boards, axis=-1))
    return boards[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1] if len(ys) else boards[:1, :1]


def _step(boards: Boards, laws: Laws) -> Boards:
    """The next generation, a square wider on every side."""
    padded = np.zeros((boards.shape[0] + 4, boards.shape[1] + 4, boards.shape[2]), np.uint64)
    padded[2:-2, 2:-2] = boards
    row_ones, row_twos = _add(padded[:, :-2], padded[:, 1:-1], padded[:, 2:])
    ones, carry = _add(row_ones[:-2], row_ones[1:-1], row_ones[2:])
    twos, fours = _add(row_twos[:-2], row_twos[1:-1], row_twos[2:])
    overflow = twos & carry
    digits = [(~digit, digit) for digit in (ones, twos ^ carry, fours ^ overflow, fours & overflow)]

    def block_holds(total: int) -> Boards:
        return reduce(and_, (digit[total >> place & 1] for place, digit in enumerate(digits)))

    alive = padded[1:-1, 1:-1]
    following = np.zeros_like(alive)
    for n in laws.birth:
        following |= block_holds(n) & ~alive
    for n in laws.survival:
        following |= block_holds(n + 1) & alive
    return following


def _add(a: Boards, b: Boards, c: Boards) -> tuple[Boards, Boards]:
    """The two binary digits of a + b + c, the lower first."""
    odd = a ^ b
    return odd ^ c, a & b | odd & c
