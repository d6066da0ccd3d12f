"""Life on a bounded grid.

A grid of modest size is run whole. On a vast or endless one the pattern runs freely for as long
as it cannot reach an edge, and in a window when it is near one.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from puzzles.engines.cores import Threads
from puzzles.subjects.life.engine import view
from puzzles.subjects.life.engine.fast.endless import Endless
from puzzles.subjects.life.engine.fast.rectangle import BYTES_PER_CELL, Rectangle
from puzzles.subjects.life.engine.fast.store import MemoryFull
from puzzles.subjects.life.engine.pattern import MAX_LISTED, Box, Cell, Pattern
from puzzles.subjects.life.engine.quadtree import Quadtree
from puzzles.subjects.life.engine.rules import Grid
from puzzles.subjects.life.engine.runs import singles, tree_of
from puzzles.subjects.life.engine.squares import Numbers
from puzzles.subjects.life.engine.stepping import reach, seams_of

WHOLE_AREA = 1 << 22
STRIDE = 256
"""Generations in one window, and the least that is worth running freely."""
CELLS_BETWEEN_REPORTS = 1 << 22


class Snapshot(NamedTuple):
    shape: bytes
    x: int
    y: int

    @classmethod
    def of(cls, tree: Quadtree, roll: Cell) -> "Snapshot | None":
        if tree.box is None or max(tree.population, max(tree.box[2:]) >> 40) > MAX_LISTED:
            return None
        shape = np.concatenate(tree.cells()).tobytes()
        return cls(shape, tree.box.x - roll[0], tree.box.y - roll[1])

    def move_from(self, earlier: "Snapshot", grid: Grid) -> Cell | None:
        """A move that will go on for ever: one that is not towards an edge."""
        dx, dy = self.x - earlier.x, self.y - earlier.y
        is_endless = (grid.wraps and not grid.is_twisted) or not (
            dx * grid.width or dy * grid.height
        )
        return (dx, dy) if is_endless and self.shape == earlier.shape else None


class Bounded:
    def __init__(self, pattern: Pattern, grid: Grid, memory: int, threads: Threads) -> None:
        self._rule, self._grid, self._memory, self._threads = pattern.rule, grid, memory, threads
        self._tree = pattern.tree
        self._whole: Rectangle | None = None
        area, box = grid.width * grid.height, pattern.box
        if box and 0 < area <= max(WHOLE_AREA, 4 * box.width * box.height):
            window = Box(grid.left, grid.top, grid.width, grid.height)
            if area * BYTES_PER_CELL <= memory:
                self._whole = self._rectangle(self._tree, window, (grid.wraps, grid.wraps))

    def tree(self) -> Quadtree:
        if self._whole:
            return Quadtree.from_array(self._whole.board(), self._grid.left, self._grid.top)
        return self._tree

    def population(self) -> int:
        return self._whole.population() if self._whole else self._tree.population

    def advance(self, generations: int, more: int = 0) -> Iterator[int]:
        """Yields often: the number of generations run since the last yield."""
        if self._whole:
            yield from _run(self._whole, generations)
            return
        # Brent's method finds the pattern again, perhaps moved along the grid.
        saved: Snapshot | None = None
        since = segments = 0
        while generations and self._tree.box:
            tree, roll = _away_from_edges(self._tree, self._grid)
            seen = Snapshot.of(tree, roll)
            if saved and seen and (move := seen.move_from(saved, self._grid)):
                laps, generations = divmod(generations, since)
                self._tree = _rolled(self._tree, self._grid, laps * move[0], laps * move[1])
                yield laps * since
                saved = None
                continue
            segments += 1
            if segments.bit_count() == 1:
                saved, since = seen, 0
            for done in self._run_segment(tree, roll, generations):
                generations, since = generations - done, since + done
                yield done
        yield generations

    def _run_segment(self, tree: Quadtree, roll: Cell, generations: int) -> Iterator[int]:
        box = tree.box
        assert box is not None
        if (clear := _clearance(box, self._grid)) >= min(generations, STRIDE):
            free = Endless(tree, self._rule.law, self._memory, self._threads)
            yield from free.advance(min(generations, 1 << clear.bit_length() - 1))
            tree = free.tree()
        else:
            stride = min(generations, STRIDE)
            window, wraps = reach(box, stride, self._grid)
            rectangle = self._rectangle(tree, window, wraps)
            yield from _run(rectangle, stride)
            tree = Quadtree.from_array(rectangle.board(), window.x, window.y)
        self._tree = _rolled(tree, self._grid, -roll[0], -roll[1])

    def _rectangle(self, tree: Quadtree, window: Box, wraps: tuple[bool, bool]) -> Rectangle:
        if window.width * window.height * BYTES_PER_CELL > self._memory:
            raise MemoryFull
        seams = seams_of(self._grid) if any(wraps) else None
        return Rectangle(view.render(tree, *window), self._rule.law, wraps, seams)


def _run(rectangle: Rectangle, generations: int) -> Iterator[int]:
    while generations:
        done = rectangle.advance(generations, CELLS_BETWEEN_REPORTS)
        generations -= done
        yield done


def _clearance(box: Box, grid: Grid) -> int:
    axes = (box.x - grid.left, box.width, grid.width), (box.y - grid.top, box.height, grid.height)
    return min(min(start, side - start - length) for start, length, side in axes if side)


def _away_from_edges(tree: Quadtree, grid: Grid) -> tuple[Quadtree, Cell]:
    """A torus may be cut anywhere: roll it until its widest gaps lie on its edges."""
    box = tree.box
    if not (box and grid.wraps and tree.population <= MAX_LISTED) or grid.is_twisted:
        return tree, (0, 0)

    def shift(places: Numbers, start: int, edge: int, side: int) -> int:
        if side < 4 * STRIDE:
            return 0
        places = np.unique(places)
        gaps = np.diff(places, append=side)
        return edge - start - int(places[gaps.argmax()] + (gaps.max() + 1) // 2)

    xs, ys, _states = tree.cells()
    dx, dy = shift(xs, box.x, grid.left, grid.width), shift(ys, box.y, grid.top, grid.height)
    return _rolled(tree, grid, dx, dy), (dx, dy)


def _rolled(tree: Quadtree, grid: Grid, dx: int, dy: int) -> Quadtree:
    if not (tree.box and (dx or dy)):
        return tree
    (xs, ys, states), x, y = tree.cells(), tree.box.x + dx, tree.box.y + dy
    if grid.width:
        xs, x = (xs + (x - grid.left) % grid.width) % grid.width, grid.left
    if grid.height:
        ys, y = (ys + (y - grid.top) % grid.height) % grid.height, grid.top
    return tree_of([singles(xs, ys, states)], x, y)
