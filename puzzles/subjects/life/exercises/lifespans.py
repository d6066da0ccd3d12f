"""How long a start lives under Conway's laws, and the search for one that lives longer.

A lifespan is the `settles` of the fate analysis: the first generation from which there is nothing
but still lifes, oscillators and ships that will never meet.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import ceil, comb, inf
from random import Random

from puzzles.engines.context import RunContext
from puzzles.engines.messages import OutOfBudget
from puzzles.exercises.workload import require_worker
from puzzles.subjects.life.engine.reference import Cell, World
from puzzles.subjects.life.engine.rules import LIFE
from puzzles.subjects.life.engine.studies.colony import Colony
from puzzles.subjects.life.engine.studies.fate import find_fate
from puzzles.subjects.life.engine.studies.isometries import ISOMETRIES
from puzzles.subjects.life.engine.studies.stepper import Stepper
from puzzles.subjects.life.engine.studies.timeline import Timeline
from puzzles.subjects.life.exercises.colonies import cornered, drawn, image, size, squares

HORIZON = 2**16
SECONDS = 30
QUICK_GENERATIONS = 250
MAX_LISTED_STARTS = 7000
MAX_SAMPLE = 600
SAMPLE_GENERATIONS = 12_000
"""A sample ends when its lives add up to this, since long lives are slow to measure."""
# The R-pentomino, the acorn, the rabbits and the bunnies, with their lifespans.
METHUSELAHS = {
    ".oo oo. .o.": 1103,
    ".o..... ...o... oo..ooo": 5206,
    "o...ooo ooo..o. .o.....": 17331,
    "o.....o. ..o...o. ..o..o.o .o.o....": 17332,
}


def lifespan(world: World) -> int | None:
    """None when it grows for ever, or is not seen to settle by the horizon."""
    if (life := first_repeated(world)) is not None:
        return life
    require_worker()
    try:
        return _settles(_canonical(world))
    except OutOfBudget:
        return None


def first_repeated(world: World, tallest: float = inf) -> int | None:
    """The first generation whose whole shape comes back, if that happens soon. Needs no Numba.

    It gives up on a colony that grows higher than `tallest`.
    The colony is the bits of one integer, in rows too long for it to spread across.
    """
    row = size(world)[0] + 2 * QUICK_GENERATIONS + 2
    bits = sum(1 << y * row + x for x, y in cornered(world))
    seen: dict[int, int] = {}
    for generation in range(QUICK_GENERATIONS):
        if not bits:
            return generation
        shape = bits >> (bits & -bits).bit_length() - 1
        if seen.setdefault(shape, generation) != generation:
            return seen[shape]
        if shape.bit_length() > tallest * row:
            break
        alive = shape << row + 1
        ones = twos = more = 0
        for shift in (1, row - 1, row, row + 1):
            for near in (alive << shift, alive >> shift):
                carry = ones & near
                ones, twos, more = ones ^ near, twos ^ carry, more | twos & carry
        bits = twos & ~more & (ones | alive)
    return None


@lru_cache(maxsize=4096)
def _settles(cells: tuple[Cell, ...]) -> int | None:
    timeline = Timeline(Colony.of(dict.fromkeys(cells, 1)), Stepper(LIFE, RunContext(SECONDS)))
    return find_fate(timeline, HORIZON, reports=False).settles


def _canonical(world: World) -> tuple[Cell, ...]:
    """The same for a shape wherever it lies, and whichever way round."""
    return min(tuple(sorted(cornered({way(x, y) for x, y in world}))) for way in ISOMETRIES)


def can_list_starts(width: int, height: int, cells: int) -> bool:
    return sum(comb(width * height, n) for n in range(1, cells + 1)) <= MAX_LISTED_STARTS


def every_start(width: int, height: int, cells: int) -> Iterator[World]:
    """One of each shape."""
    seen = set()
    for n in range(1, cells + 1):
        for start in map(set, combinations(squares(width, height), n)):
            if (shape := _canonical(start)) not in seen:
                seen.add(shape)
                yield start


def sampled_starts(width: int, height: int, cells: int) -> Iterator[tuple[int | None, World]]:
    """Random starts, each after its lifespan. Cells too scattered or too packed would just die."""
    random, lived = Random(0), 0
    n = min(cells, max(3, width * height * 2 // 3))
    for _start in range(MAX_SAMPLE):
        across = random.randint(min(width, 3), min(width, n))
        down = min(height, max(3, ceil(2 * n / across)))
        start = set(random.sample(squares(across, down), min(n, across * down)))
        yield (life := lifespan(start)), start
        lived += SAMPLE_GENERATIONS // 3 if life is None else life
        if lived >= SAMPLE_GENERATIONS:
            return


def known_starts(width: int, height: int, cells: int) -> Iterator[tuple[int, World]]:
    """The famous long-lived starts that fit, each after its lifespan."""
    for rows, life in METHUSELAHS.items():
        start = drawn(rows)
        turned = (image(start, way) for way in ISOMETRIES if len(start) <= cells)
        fitting = [way for way in turned if size(way)[0] <= width and size(way)[1] <= height]
        yield from ((life, way) for way in fitting[:1])
