"""Judging a law by what it does to random soups."""

import random
from dataclasses import dataclass
from itertools import islice, product

import numpy as np

from puzzles.subjects.life.engine.rules import Law
from puzzles.subjects.life.engine.studies.colony import Colony
from puzzles.subjects.life.engine.studies.stepper import Stepper

FIRST_STATE_ONLY = ("life-like", "history", "map", "b0", "odd-wolfram")
OUTCOMES = ("dies", "freezes", "lives-long", "explodes")
LONG_LIFE = 100
WATCH = 2000
MAX_PERIOD = 60
SETTLED_SPAN = 3 * MAX_PERIOD
"""A soup has settled when its population has been repeating for so many generations."""
EXPLOSION = 20
"""A soup has exploded when it has so many cells for each square that it began on."""


@dataclass(frozen=True)
class Trial:
    soup: Colony
    outcome: str
    lifespan: int
    """When it settled or exploded, or when the watch ended."""


def soup(law: Law, side: int, percent: int, rng: random.Random) -> Colony:
    # Where the higher states only mark dying cells or their trail, a soup starts without them.
    colours = 1 if law.family in FIRST_STATE_ONLY else law.states - 1
    squares = [(x, y) for y, x in product(range(side), repeat=2) if rng.random() * 100 < percent]
    return Colony.of({square: 1 + int(rng.random() * colours) for square in squares})


def try_soup(start: Colony, side: int, stepper: Stepper) -> Trial:
    record: list[int] = []
    for time, frame in enumerate(islice(stepper.frames(start), WATCH + 1)):
        record.append(len(frame))
        if len(frame) > EXPLOSION * side**2:
            return Trial(start, "explodes", time)
        if not frame:
            return Trial(start, "dies" if time <= LONG_LIFE else "lives-long", time)
        if time and time % SETTLED_SPAN == 0 and (settled := _settled_since(record)) is not None:
            return Trial(start, "freezes" if settled <= LONG_LIFE else "lives-long", settled)
    return Trial(start, "lives-long", WATCH)


def _settled_since(record: list[int]) -> int | None:
    for period in range(1, MAX_PERIOD + 1):
        if record[period - SETTLED_SPAN :] == record[-SETTLED_SPAN:-period]:
            counts = np.array(record)
            return int(np.flatnonzero(counts[period:] != counts[:-period]).max(initial=-1)) + 1
    return None
