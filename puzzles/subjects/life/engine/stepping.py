"""Steppers for any rule that need no compiler: a plain one, and one on NumPy arrays."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from puzzles.subjects.life.engine.larger_arrays import step_larger
from puzzles.subjects.life.engine.pattern import Board, Box, Cell, Pattern
from puzzles.subjects.life.engine.rules import Grid, Larger, Law, Rule

STRIDE = 16
"""Squares that a pattern may grow by between two fittings of the board to it."""
CALL_EFFORT = 100_000
"""What a generation of Larger than Life costs on the smallest board."""
SEAM_EFFORT = 300

Seams = NDArray[np.int64]
"""Rows of x, y, x, y from a grid's corner: a square just outside it, and the cell seen there."""


def step_cells(cells: Mapping[Cell, int], rule: Rule) -> dict[Cell, int]:
    """One generation, straight from the law's definition. Every engine is tested against this."""
    law, grid = rule.law, rule.grid
    square = list(product(range(-law.radius, law.radius + 1), repeat=2))

    def placed(x: int, y: int) -> Cell | None:
        return grid.place(x, y) if grid else (x, y)

    following = {}
    for x, y in filter(None, {placed(x + dx, y + dy) for x, y in cells for dx, dy in square}):
        is_upturned = isinstance(law, Larger) and law.is_triangular and _parity(x, y, grid)
        near = (placed(x + dx, y - dy if is_upturned else y + dy) for dx, dy in law.neighbours)
        around = [cells.get(place, 0) if place else 0 for place in near]
        if state := law.next_state(cells.get((x, y), 0), around):
            following[x, y] = state
    return following


def step_array(
    board: Board, law: Law, wrap: bool | tuple[bool, bool] = False, seams: Seams | None = None
) -> Board:
    """One generation of boards `[..., y, x]`. Their edges wrap (in x, in y), or face dead cells."""
    wrap_x, wrap_y = wrap if isinstance(wrap, tuple) else (wrap, wrap)
    *batch, height, width = board.shape
    padded = np.zeros((*batch, height + 2, width + 2), np.uint16)
    padded[..., 1:-1, 1:-1] = board
    if wrap_x:
        padded[..., 0], padded[..., -1] = padded[..., -2], padded[..., 1]
    if wrap_y:
        padded[..., 0, :], padded[..., -1, :] = padded[..., -2, :], padded[..., 1, :]
    if seams is not None:
        padded[..., seams[:, 1] + 1, seams[:, 0] + 1] = board[..., seams[:, 3], seams[:, 2]]
    if law.states == 2:
        rows = padded[..., :-2] + 2 * padded[..., 1:-1] + 4 * padded[..., 2:]
        blocks = rows[..., :-2, :] + 8 * rows[..., 1:-1, :] + 64 * rows[..., 2:, :]
        return np.asarray(law.table.take(blocks))
    here = np.full(board.shape, law.tree.root, np.int32)
    for dx, dy in (*law.neighbours, (0, 0)):
        here += padded[..., 1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]
        here = law.tree.nodes.take(here)
    return here.astype(np.uint8)


def boards(pattern: Pattern, generations: int) -> Iterator[tuple[Board, Box]]:
    """Each of the next generations, in one window that holds them all."""
    law, grid = pattern.rule.law, pattern.rule.grid
    box, wrap = reach(pattern.box or Box(0, 0, 1, 1), generations * law.radius, grid)
    board, seams = pattern.to_array(box), seams_of(grid) if grid and any(wrap) else None
    for _ in range(generations):
        if isinstance(law, Larger):
            board = step_larger(board, law, wrap, _parity(box.x, box.y, grid))
        else:
            board = step_array(board, law, wrap, seams)
        yield board, box


def advance(pattern: Pattern, generations: int) -> Pattern:
    """For patterns whose box stays small."""
    while generations and pattern.box:
        stride = min(generations, stride_of(pattern.rule.law))
        for board, box in boards(pattern, stride):  # noqa: B007 (only the last is kept)
            generations -= 1
        pattern = Pattern.from_array(board, pattern.rule, box.x, box.y)
    return pattern


def stride_of(law: Law) -> int:
    return max(STRIDE // law.radius, 1)


def effort(pattern: Pattern, generations: int) -> int:
    """At most what `advance` takes, in squares of a two-state law."""
    if pattern.box is None:
        return 0
    law, grid = pattern.rule.law, pattern.rule.grid
    box = reach(pattern.box, generations * law.radius, grid)[0]
    if isinstance(law, Larger):
        box = box.grown(2 * law.radius)
        return (box.width * box.height * law.effort + CALL_EFFORT) * generations
    seams = SEAM_EFFORT * (box.width + box.height) if grid and grid.is_twisted else 0
    return box.width * box.height * law.effort * generations + seams


@lru_cache(maxsize=4)
def seams_of(grid: Grid) -> Seams | None:
    """None unless it is twisted."""
    if not grid.is_twisted:
        return None
    rim = [
        *product(range(-1, grid.width + 1), (-1, grid.height)),
        *product((-1, grid.width), range(grid.height)),
    ]
    return np.array([(x, y, *grid.joined(x, y)) for x, y in rim])


def _parity(x: int, y: int, grid: Grid | None) -> int:
    """Golly counts a bounded grid's triangles from its corner."""
    return (x + y - (grid.left + grid.top if grid else 0)) % 2


def reach(box: Box, squares: int, grid: Grid | None) -> tuple[Box, tuple[bool, bool]]:
    """All that lies within so many squares of the box, and whether that wraps in x and in y."""
    x, y, width, height = box.grown(squares)
    if grid is None:
        return Box(x, y, width, height), (False, False)
    x, width, wrap_x = _within(x, width, grid.left, grid.width, grid.wraps)
    y, height, wrap_y = _within(y, height, grid.top, grid.height, grid.wraps)
    if grid.is_twisted and (wrap_x or wrap_y):
        return Box(grid.left, grid.top, grid.width, grid.height), (True, True)
    return Box(x, y, width, height), (wrap_x, wrap_y)


def _within(start: int, length: int, edge: int, side: int, wraps: bool) -> tuple[int, int, bool]:
    first, end = max(start, edge), min(start + length, edge + side)
    if not side or end - first == length:
        return start, length, False
    return (edge, side, True) if wraps else (first, end - first, False)
