"""What the playing child is asked. Its player lasts from one call to the next."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar

from puzzles.engines.context import RunContext
from puzzles.subjects.life.engine.pattern import Box, Pattern
from puzzles.subjects.life.engine.player import Player
from puzzles.subjects.life.engine.quadtree import Quadtree

T = TypeVar("T")

NICENESS = 5
"""Pages come before frames."""


@dataclass(frozen=True)
class Seen(Generic[T]):
    value: T
    population: int
    box: Box | None


@cache
def _player(memory: int) -> Player:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    return Player(memory)


def look(
    ctx: RunContext,
    start: str,
    generation: int,
    function: Callable[[Quadtree], T],
    open_start: Callable[[], Pattern] | None,
) -> Seen[T] | int | None:
    """A function of a generation; or how far one turn got; or None if the start must be sent."""
    player = _player(ctx.memory)
    if open_start:
        player.keep(start, 0, open_start())
    if player.latest(start, generation) is None:
        return None
    reached, pattern = player.towards(start, generation)
    if reached < generation:
        return reached
    return Seen(function(pattern.tree), pattern.population, pattern.box)


def with_tree(open_pattern: Callable[[], Pattern], tree: bytes) -> Pattern:
    """A stored result, under the rule of the pattern that it came from."""
    return Pattern(Quadtree.from_bytes(tree), open_pattern().rule)
