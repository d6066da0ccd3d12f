"""The engine for Larger than Life.

The pattern is cut along empty bands into islands that cannot touch for some generations, and each
runs on a board of its own. A pattern that is seen again, moved or not, is not run again.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from puzzles.subjects.life.engine import view
from puzzles.subjects.life.engine.fast import larger_kernel
from puzzles.subjects.life.engine.fast.store import MemoryFull
from puzzles.subjects.life.engine.pattern import Board, Box, Pattern
from puzzles.subjects.life.engine.quadtree import Quadtree
from puzzles.subjects.life.engine.rules import Larger
from puzzles.subjects.life.engine.runs import singles, tree_of
from puzzles.subjects.life.engine.squares import Numbers

BYTES_PER_SQUARE = 5
BYTES_PER_LISTED_CELL = 80
WORK_BETWEEN_REPORTS = 1 << 28
"""In squares times the cost of one, in taps."""
SMALL_AREA = 1 << 14
"""An island of this size is not worth cutting."""
STRIDE, LONG_STRIDE = 16, 512
"""Generations between two cuttings: of several islands, and of one."""
FAR = 1 << 60
NOTHING: Board = np.zeros((0, 0), np.uint8)


class Island(NamedTuple):
    x: int
    y: int
    board: Board


class Islands:
    def __init__(self, pattern: Pattern, law: Larger, memory: int) -> None:
        self._law, self._grid, self._memory = law, pattern.rule.grid, memory
        self._tables = _tables(law)
        edges = sum(len(phase.born + phase.kept) for phase in law.phases)
        self._budget = WORK_BETWEEN_REPORTS // (8 + edges + sum(s.cost for s in law.stencils))
        self._alive = max(min(pattern.tree.highest_state, len(law.phases)), 1)
        self._islands: list[Island] = []
        if box := pattern.box:
            if box.width * box.height <= max(SMALL_AREA, 64 * pattern.population):
                self._check_room(box.width, box.height)
                self._islands = [Island(box.x, box.y, view.render(pattern.tree, *box))]
            elif pattern.can_list(memory // BYTES_PER_LISTED_CELL):
                self._islands = self._gathered(*pattern.tree.cells(), box.x, box.y)
            else:
                raise MemoryFull
        # Brent's method: compare with islands that are saved again after twice as long each time.
        self._saved, self._since, self._save_after = self._seen(), 0, 1

    def population(self) -> int:
        return sum(int(np.count_nonzero(island.board)) for island in self._islands)

    def tree(self) -> Quadtree:
        if len(self._islands) == 1:
            x, y, board = self._islands[0]
            return Quadtree.from_array(board, x, y)
        if not self._islands:
            return tree_of([])
        xs, ys, states, x, y = self._listed()
        return tree_of([singles(xs, ys, states)], x, y)

    def advance(self, generations: int, more: int = 0) -> Iterator[int]:
        """Yields often: the number of generations run since the last yield."""
        while generations and self._islands:
            is_torus, most = self._regroup()
            stride, moved = min(generations, most), []
            for island in self._islands:
                alive, left = self._alive, stride
                while left and island.board.size:
                    island, done = self._run(island, is_torus, alive, left)
                    alive, left = (alive + done - 1) % len(self._law.phases) + 1, left - done
                    yield 0
                    if len(self._islands) == 1:  # It may have stopped on meeting the saved one.
                        stride, left = done, 0
                moved += [island] if island.board.size else []
            self._islands = moved
            self._alive = (self._alive + stride - 1) % len(self._law.phases) + 1
            done = stride + self._skip_laps(stride, generations - stride)
            generations -= done
            yield done
        yield generations

    def _run(self, island: Island, is_torus: bool, alive: int, most: int) -> tuple[Island, int]:
        x, y, board = island
        self._check_room(*board.shape)
        limits, parity = (-FAR, -FAR, FAR, FAR), x + y
        if grid := self._grid:
            # Golly counts a bounded grid's triangles from its corner.
            parity -= grid.left + grid.top
            left, top = grid.left - x + parity % 2, grid.top - y
            limits = left, top, left + grid.width, top + grid.height
        corner, saved = np.array([parity % 2, 0]), (NOTHING, 0, 0, False)
        if len(self._islands) == len(self._saved) == 1:
            old = self._saved[0]
            place = (old.x - x + parity % 2, old.y - y) if grid else (0, 0)
            saved = np.ascontiguousarray(old.board), *place, grid is not None
        board, done = larger_kernel.run(
            np.ascontiguousarray(board),
            corner,
            (is_torus, limits),
            self._tables,
            saved,
            alive,
            most,
            self._budget,
        )
        return Island(x + int(corner[0]) - parity % 2, y + int(corner[1]), board), done

    def _check_room(self, width: int, height: int) -> None:
        margins = 4 * self._law.radius
        others = sum(island.board.size for island in self._islands)
        if (width + margins) * (height + margins) * BYTES_PER_SQUARE + 2 * others > self._memory:
            raise MemoryFull

    def _regroup(self) -> tuple[bool, int]:
        """Cut and join the islands. Returns whether the one that is left may cross a torus's edge,
        and for how many generations they can be run."""
        grid, first = self._grid, self._islands[0].board
        clearance = self._clearance() if grid and grid.wraps else LONG_STRIDE
        if grid and clearance < STRIDE:
            self._check_room(grid.width, grid.height)
            if len(self._islands) > 1:
                box = (tree := self.tree()).box
                assert box is not None
                self._islands = [Island(box.x, box.y, view.render(tree, *box))]
            return True, LONG_STRIDE
        if len(self._islands) > 1 or (first.size > SMALL_AREA and self._has_gap(first)):
            self._islands = self._gathered(*self._listed())
        return False, min(LONG_STRIDE if len(self._islands) == 1 else STRIDE, clearance)

    def _clearance(self) -> int:
        """The generations before anything can reach across the grid's edge."""
        grid = self._grid
        assert grid is not None
        return min(
            min(start, side - start - length) // self._law.radius
            for x, y, board in self._islands
            for start, side, length in (
                (x - grid.left, grid.width, board.shape[1]),
                (y - grid.top, grid.height, board.shape[0]),
            )
        )

    def _has_gap(self, board: Board) -> bool:
        filled = (np.flatnonzero(board.any(axis=axis)) for axis in (0, 1))
        return any(np.diff(places).max(initial=0) > self._gap for places in filled)

    @property
    def _gap(self) -> int:
        return 2 * STRIDE * self._law.radius

    def _listed(self) -> tuple[Numbers, Numbers, Board, int, int]:
        """All the cells, and the corner from which they are counted."""
        if self.population() * BYTES_PER_LISTED_CELL > self._memory:
            raise MemoryFull
        left, top = min(each.x for each in self._islands), min(each.y for each in self._islands)
        is_vast = any(max(x - left, y - top) > FAR for x, y, _board in self._islands)
        parts = []
        for x, y, board in self._islands:
            places = np.flatnonzero(board != 0)
            ys, xs = (
                along.astype(object) if is_vast else along
                for along in np.divmod(places, board.shape[1])
            )
            parts.append((xs + (x - left), ys + (y - top), board.ravel()[places]))
        xs, ys, states = (np.concatenate(column) for column in zip(*parts, strict=True))
        return xs, ys, states, left, top

    def _gathered(self, xs: Numbers, ys: Numbers, states: Board, x: int, y: int) -> list[Island]:
        islands, pending, room = [], [(xs, ys, states)], self._memory // BYTES_PER_SQUARE
        while pending:
            xs, ys, states = pending.pop()
            left, top = int(xs.min()), int(ys.min())
            box = Box(left, top, int(xs.max()) - left + 1, int(ys.max()) - top + 1)
            for places in (xs, ys) if box.width * box.height > SMALL_AREA else ():
                order = places.argsort(kind="stable")
                if len(cuts := np.flatnonzero(np.diff(places[order]) > self._gap)):
                    pending += [(xs[at], ys[at], states[at]) for at in np.split(order, cuts + 1)]
                    break
            else:
                if (room := room - box.width * box.height) < 0:
                    raise MemoryFull
                board = np.zeros((box.height, box.width), np.uint8)
                board[(ys - top).astype(np.intp), (xs - left).astype(np.intp)] = states
                islands.append(Island(x + left, y + top, board))
        return islands

    def _seen(self) -> list[Island]:
        return sorted(self._islands, key=lambda island: island[:2])

    def _skip_laps(self, stride: int, generations: int) -> int:
        """If the islands are the saved ones again, leap over whole laps, and say how far."""
        now, self._since = self._seen(), self._since + stride
        if now and len(now) == len(self._saved):
            dx, dy = now[0].x - self._saved[0].x, now[0].y - self._saved[0].y
            is_free = (
                not (dx or dy) if self._grid else not (self._law.is_triangular and dx + dy & 1)
            )
            if is_free and all(
                (new.x - old.x, new.y - old.y) == (dx, dy) and np.array_equal(new.board, old.board)
                for new, old in zip(now, self._saved, strict=True)
            ):
                laps, since = generations // self._since, self._since
                self._islands = [Island(x + laps * dx, y + laps * dy, at) for x, y, at in now]
                self._saved, self._since = self._seen(), 0
                return laps * since
        if self._since >= self._save_after:
            self._saved, self._since, self._save_after = now, 0, 2 * self._since
        return 0


def _tables(law: Larger) -> tuple[Any, ...]:
    """The law as the kernel takes it. Rows of zeros, which do nothing, even out the lengths."""

    def stacked(tables: list[Any], columns: int, group: int) -> Numbers:
        length = -(-max(map(len, tables)) // group) * group
        padded = np.zeros((len(tables), length, columns), np.int32)
        for into, rows in zip(padded, tables, strict=True):
            into[: len(rows)] = np.reshape(rows, (-1, columns))
        return padded

    edges = [
        [*((edge, 1) for edge in phase.born), *((edge, 2) for edge in phase.kept)]
        for phase in law.phases
    ]
    return (
        law.radius,
        np.trim_zeros(np.array(law.values, np.int8), "b"),
        stacked([stencil.taps for stencil in law.stencils], 3, larger_kernel.GROUP),
        stacked([stencil.directions for stencil in law.stencils], 2, 1),
        stacked(edges, 2, larger_kernel.GROUP),
        law.fades_until - 1,
    )
