"""Runs colonies one generation at a time, on the list kernel."""

from collections.abc import Iterator
from itertools import islice, product

import numpy as np
from numpy.typing import NDArray

from puzzles.engines.context import RunContext
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import LIFE, Grid, Larger, Rule
from puzzles.subjects.life.engine.runs import singles, tree_of
from puzzles.subjects.life.engine.studies.colony import Colony, coordinates, offset_of
from puzzles.subjects.life.engine.studies.cycles import Cycle

CELLS_BETWEEN_REPORTS = 1_000_000
CALL_IN_CELLS = 100
"""What one call of the kernel costs, in cells stepped."""
MAX_CELLS_KEPT = 20_000_000


class Stepper:
    def __init__(self, rule: Rule, ctx: RunContext) -> None:
        from puzzles.subjects.life.engine.studies.list_kernel import step_list

        law = rule.law
        self.rule, self.ctx = rule, ctx
        self.done = 0.0
        """The fraction of the work to report."""
        self._kernel = step_list
        self.is_listable = not (isinstance(law, Larger) or (rule.grid and rule.grid.is_twisted))
        """Whether the list kernel runs the rule. If not, each step calls the fast engines."""
        if self.is_listable:
            self._table = _by_columns(law.table) if law.states == 2 else np.empty(0, np.uint8)
            self._tree = np.array(law.tree.nodes, np.int32), int(law.tree.root)
            self._order = np.array([3 * dx + dy + 4 for dx, dy in (*law.neighbours, (0, 0))])
        self._effort = 0
        self._cycles: dict[Colony, Cycle] = {}

    def step(self, colony: Colony) -> Colony:
        self._effort += len(colony) + CALL_IN_CELLS
        if self._effort > CELLS_BETWEEN_REPORTS:
            self._effort = 0
            self.ctx.progress(self.done)
        if not self.is_listable:
            return self._step_whole(colony)
        grid = self.rule.grid
        if grid and grid.wraps:
            # Each edge is copied to just outside the opposite one.
            colony = _within(tiled(colony, grid), grid, margin=1)
        stepped = self._kernel(colony.places, colony.states, self._table, *self._tree, self._order)
        return _within(Colony(*stepped), grid) if grid else Colony(*stepped)

    def _step_whole(self, colony: Colony) -> Colony:
        from puzzles.subjects.life.engine.fast import Universe

        start = Pattern(tree_of([singles(*coordinates(colony.places), colony.states)]), self.rule)
        universe = Universe(start, self.ctx, span=(self.done, self.done))
        universe.advance(1)
        return Colony.of(universe.pattern().cells())

    def frames(self, colony: Colony) -> Iterator[Colony]:
        """This generation, and all that follow it."""
        while True:
            yield colony
            colony = self.step(colony)

    def advance(self, colony: Colony, generations: int) -> Colony:
        return next(islice(self.frames(colony), generations, None))

    def cycle(self, colony: Colony, most: int) -> Cycle | None:
        """Its cycle, if it is back within `most` generations. Ships need an endless way."""
        if colony in self._cycles and self._cycles[colony].period <= most:
            return self._cycles[colony]
        phases, kept = [colony], 0
        for frame in islice(self.frames(colony), 1, most + 1):
            kept += len(frame) + CALL_IN_CELLS
            if not frame or kept > MAX_CELLS_KEPT:
                break
            offset = frame.anchor - colony.anchor
            if len(frame) == len(colony) and frame == colony.moved(offset):
                cycle = Cycle(tuple(phases), offset)
                grid, (dx, dy) = self.rule.grid, cycle.shift
                if not (grid and (dx * grid.width or dy * grid.height)):
                    self._cycles[colony] = cycle
                    return cycle
            phases.append(frame)
        return None


def _by_columns(table: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The law's table, whose bits go along rows, in the order of the kernel's window."""
    codes = np.arange(512)
    index = sum((codes >> 8 - cell & 1) << 3 * (cell % 3) + cell // 3 for cell in range(9))
    return np.array(table[index], np.uint8)


def tiled(colony: Colony, grid: Grid) -> Colony:
    """A torus unrolled: the colony, and its copies on every side."""
    across, down = ({-side, 0, side} for side in (grid.width, grid.height))
    offsets = np.array([offset_of(dx, dy) for dx, dy in product(across, down)])
    places = (offsets[:, None] + colony.places).ravel()
    return Colony.sorted(places, np.tile(colony.states, len(offsets)))


def is_within(places: NDArray[np.int64], grid: Grid, margin: int = 0) -> NDArray[np.bool_]:
    xs, ys = coordinates(places)
    inside = np.ones(len(places), bool)
    for along, first, side in ((xs, grid.left, grid.width), (ys, grid.top, grid.height)):
        if side:
            inside &= (along >= first - margin) & (along < first + side + margin)
    return inside


def _within(colony: Colony, grid: Grid, margin: int = 0) -> Colony:
    return colony[is_within(colony.places, grid, margin)]


def warm() -> None:
    Stepper(LIFE, RunContext()).step(Colony.of({(0, 0): 1}))
