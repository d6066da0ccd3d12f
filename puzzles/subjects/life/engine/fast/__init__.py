"""The compiled engines. Importing this package imports Numba, so web processes never do.

HashLife  order and deep jumps. Leaves are 32x32 bits or 4x4 bytes. A jump is one descent, made
          of tasks that threads take in batches (worker.py). When its pool is full it keeps what
          the jump in progress needs; after six collections the jump is begun again, shorter.
          Streams of ships that pass each other are run apart (streams.py) when that is seen to pay.
Tiles     chaos in two states. 48x48 tiles with a halo of 8 run eight generations in registers, and
          sleep when nothing near them changes. Threads share 2,000 or more waking tiles.
Bounded   the whole grid in memory, with Brent's cycle detection. On a vast grid the pattern runs
          freely until it nears an edge.
Islands   Larger than Life, on a board for each part of the pattern that is far from the rest.
Linear    sums modulo an odd prime p: p^k generations are one, with the neighbours p^k cells away.

A two-state law is reduced to three-input gates, which LLVM compiles for this processor in about
0.1 s. The Numba kernels are compiled once for all rules, and call that step by its address.

The tiles' cost can be foreseen, and HashLife's cannot. So they take turns of doubling length, each
from the furthest generation reached. HashLife's trials get 1/32 of what the tiles would cost to
the end, and it keeps its turn for as long as it is the quicker. It goes first on a pattern that is
built of repeated parts. Either engine asks for the idle cores before each slice of its work.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from puzzles.engines import limits
from puzzles.engines.context import RunContext
from puzzles.engines.cores import Threads
from puzzles.engines.messages import OutOfBudget, _
from puzzles.subjects.life.engine.fast.bounded import Bounded
from puzzles.subjects.life.engine.fast.endless import Endless
from puzzles.subjects.life.engine.fast.larger import Islands
from puzzles.subjects.life.engine.fast.linear import Linear
from puzzles.subjects.life.engine.fast.macrocell_kernel import decode_macrocell
from puzzles.subjects.life.engine.fast.rle_kernel import decode_rle
from puzzles.subjects.life.engine.fast.store import MemoryFull, Store
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import Larger, Sum, parse_rule

PYTHON_BYTES = 350 * limits.MIB
ENGINE_SHARE = 0.75
"""Of the memory that is left. The rest is for the pattern that comes out."""
MIN_BYTES = 4 * limits.MIB


class Universe:
    """A running pattern. `span` is the part of the progress bar that it fills."""

    def __init__(
        self, pattern: Pattern, ctx: RunContext, span: tuple[float, float] = (0.0, 1.0)
    ) -> None:
        self.rule, self.ctx, self.span = pattern.rule, ctx, span
        self.generation = 0
        memory = max(int((ctx.memory - PYTHON_BYTES) * ENGINE_SHARE), MIN_BYTES)
        self._engine = _engine_for(pattern, memory, ctx.threads_now)

    def pattern(self) -> Pattern:
        with self._within_budget():
            return Pattern(self._engine.tree(), self.rule)

    def population(self) -> int:
        return self._engine.population()

    def advance(self, generations: int) -> None:
        self._advance(generations, self.generation, generations)

    def populations(self, count: int, stride: int = 1) -> list[int]:
        """Advance `count` strides, and give the population after each."""
        return self.populations_at([self.generation + stride * (n + 1) for n in range(count)])

    def populations_at(self, generations: list[int]) -> list[int]:
        """Advance through these rising generations, and give the population at each."""
        start, found = self.generation, []
        for generation in generations:
            self._advance(generation - self.generation, start, generations[-1] - start)
            found.append(self.population())
        return found

    def _advance(self, generations: int, start: int, length: int) -> None:
        first, last = self.span
        more = start + length - self.generation - generations
        with self._within_budget():
            for done in self._engine.advance(generations, more):
                self.generation += done
                self.ctx.progress(
                    first + (last - first) * _progress_of(self.generation - start, length)
                )

    @contextmanager
    def _within_budget(self) -> Iterator[None]:
        try:
            yield
        except (MemoryFull, MemoryError):
            raise OutOfBudget(
                "memory",
                _(
                    "The pattern no longer fits in the memory limit of %(mebibytes)s MiB. "
                    "It reached generation %(generation)s."
                ),
                mebibytes=self.ctx.memory // limits.MIB,
                generation=str(self.generation),
            ) from None
        except OutOfBudget as error:
            if error.code != "time":
                raise
            raise OutOfBudget(
                "time",
                _(
                    "The work was stopped at the time limit of %(seconds)s seconds. "
                    "It reached generation %(generation)s."
                ),
                seconds=round(self.ctx.seconds),
                generation=str(self.generation),
            ) from None


def _engine_for(
    pattern: Pattern, memory: int, threads: Threads
) -> Bounded | Endless | Islands | Linear:
    law, grid = pattern.rule.law, pattern.rule.grid
    if isinstance(law, Larger):
        return Islands(pattern, law, memory)
    if grid:
        return Bounded(pattern, grid, memory, threads)
    if isinstance(law, Sum) and law.base > 2 and pattern.can_list(Linear.max_cells(law, memory)):
        return Linear(pattern.tree, law, memory)
    return Endless(pattern.tree, law, memory, threads)


def _progress_of(done: int, length: int) -> float:
    """A blend: chaotic patterns take time linear in the generations, regular ones logarithmic."""
    if done >= length:
        return 1.0
    return (3 * (done / length) + math.log(1 + done) / math.log(1 + length)) / 4


def evolve(pattern: Pattern, generations: int, ctx: RunContext) -> Pattern:
    universe = Universe(pattern, ctx)
    universe.advance(generations)
    return universe.pattern()


def warm() -> None:
    """Run every kernel once."""
    decode_rle(b"o", np.zeros(256, np.uint8), 1, 1)
    decode_macrocell(b"*$")
    soup = np.random.default_rng(1).integers(0, 2, (64, 64), np.uint8)
    for rule, generations in [
        ("B3/S23", 100),
        ("B3/S23", 10**6),
        ("B3/S23:T64,64", 2),
        ("LifeHistory:T64,64", 2),
        ("LifeHistory", 2),
        ("Bosco", 2),
    ]:
        pattern = Pattern.from_array(soup, parse_rule(rule), -32, -32)
        evolve(pattern, generations, RunContext(seconds=math.inf))
    Store(2, MIN_BYTES).collect(np.zeros(1, np.int32))
