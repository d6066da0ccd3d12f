"""Generations on demand, for showing a pattern as it runs.

A frame names a start and a number of generations, and nothing else, so any player can make any
frame. One that has just made an earlier frame is merely quicker.
"""

import math
import time
from collections import OrderedDict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from puzzles.engines.context import RunContext
from puzzles.engines.limits import MIB
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import Larger
from puzzles.subjects.life.engine.squares import LEAF

if TYPE_CHECKING:
    from puzzles.subjects.life.engine.fast import Universe

MAX_SHORT_STEP = 16
FEW_LEAVES = 1000
MAX_SHORT_LEAVES, MAX_SHORT_SQUARES = 36_000, 500_000
"""Lowest squares times generations, and all squares. A short step cannot be cut short."""
MAX_UNIVERSES = 2
KEPT_BYTES = 96 * MIB
SQUARE_BYTES = 24
MIN_KEPT_SQUARES = 4000
"""What a tiny pattern counts for, which bounds how many are kept."""
FIRST_JUMP = 1024
QUICK_SECONDS = 0.7
"""Of CPU time. A turn is one jump, and after a quick one the next may be longer."""
OVERRUN_SECONDS = 3
"""A jump that is still running is given up for a shorter one."""


class _Overrun(Exception):
    pass


@dataclass(eq=False)
class _Run:
    """An engine, with all that it has learnt of the pattern."""

    start: str
    first: int
    universe: "Universe"

    @property
    def generation(self) -> int:
        return self.first + self.universe.generation


class Player:
    def __init__(self, memory: int) -> None:
        self._memory = memory
        self._kept: OrderedDict[tuple[str, int], Pattern] = OrderedDict()
        self._runs: list[_Run] = []
        self._jumps: dict[str, int] = {}
        self._deadline = math.inf

    def latest(self, start: str, generation: int) -> int | None:
        """The last generation up to this one that is kept."""
        kept = (number for name, number in self._kept if name == start and number <= generation)
        return max(kept, default=None)

    def keep(self, start: str, generation: int, pattern: Pattern) -> None:
        self._kept[start, generation] = pattern
        self._kept.move_to_end((start, generation))
        sizes = [max(kept.tree.size, MIN_KEPT_SQUARES) for kept in self._kept.values()]
        while len(sizes) > 1 and sum(sizes) * SQUARE_BYTES > KEPT_BYTES:
            self._kept.popitem(last=False)
            del sizes[0]
        self._jumps = {name: self._jumps.get(name, FIRST_JUMP) for name, _ in self._kept}

    def towards(self, start: str, generation: int) -> tuple[int, Pattern]:
        """As near to a generation as one turn gets, from the `latest`."""
        known = self.latest(start, generation)
        assert known is not None
        pattern, reached = self._kept[start, known], generation
        if known < generation and pattern.box:
            if _is_short(pattern, generation - known):
                from puzzles.subjects.life.engine.fast.short_step import short_step

                tree = short_step(pattern.tree, pattern.rule.law, generation - known)
                pattern = Pattern(tree, pattern.rule)
            else:
                reached, pattern = self._jump(start, known, generation)
        self.keep(start, reached, pattern)
        return reached, pattern

    def _jump(self, start: str, known: int, generation: int) -> tuple[int, Pattern]:
        run, began = self._take_run(start, known), time.process_time()
        jump = min(self._jumps[start], generation - known)
        self._deadline = began + OVERRUN_SECONDS if jump > 1 else math.inf
        try:
            run.universe.advance(jump)
        except _Overrun:
            self._jumps[start] = max(jump // 16, 1)
            return known, self._kept[start, known]
        if time.process_time() < began + QUICK_SECONDS:
            self._jumps[start] = max(self._jumps[start], 4 * jump)
        pattern = run.universe.pattern()
        self._runs.append(run)
        return run.generation, pattern

    def _take_run(self, start: str, known: int) -> _Run:
        """Out of the list, so that a run which fails is not used again."""
        from puzzles.subjects.life.engine.fast import PYTHON_BYTES, Universe

        if found := [run for run in self._runs if (run.start, run.generation) == (start, known)]:
            self._runs.remove(found[0])
            return found[0]
        del self._runs[: max(len(self._runs) + 1 - MAX_UNIVERSES, 0)]
        share = (self._memory - PYTHON_BYTES - KEPT_BYTES) // MAX_UNIVERSES
        ctx = RunContext(seconds=math.inf, memory=PYTHON_BYTES + share, on_progress=self._watch)
        return _Run(start, known, Universe(self._kept[start, known], ctx))

    def _watch(self, fraction: float) -> None:
        if time.process_time() > self._deadline:
            raise _Overrun


def _is_short(pattern: Pattern, generations: int) -> bool:
    """Short steps suit machines, which have few different leaves. Tiles are quicker for chaos."""
    tree, rule = pattern.tree, pattern.rule
    if generations > MAX_SHORT_STEP or rule.grid or isinstance(rule.law, Larger):
        return False
    most = min(FEW_LEAVES + tree.size // 8, MAX_SHORT_LEAVES // generations)
    lowest = tree.leaves if generations <= LEAF else tree.levels[0]
    return len(lowest) <= most and tree.size <= MAX_SHORT_SQUARES
