"""The walls, floors and ways of a shaped maze, as in `static/maze/drawing/tiles.js`."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from puzzles.subjects.maze.engine.drawing.glyphs import STEP
from puzzles.subjects.maze.engine.drawing.lines import Line
from puzzles.subjects.maze.engine.model import Grid, Mask, Place, Point
from puzzles.subjects.maze.engine.tilings import NONE

UNIT = STEP // 2
"""Paths are drawn in half cells, like a rectangle's walls, so that one style fits both."""
BENDS = 48
"""A way along a ring bends at least this often in a whole turn."""

Sides = tuple[NDArray[np.intp], NDArray[np.intp]]
"""Places, and a side of each."""


def standing(grid: Grid) -> tuple[Sides, Sides]:
    """Each wall once; and the open sides at whose corner a post may stand alone."""
    tiles, is_open = grid.tiles, grid.open.ravel()
    places, sides = np.arange(grid.size)[:, None], np.arange(tiles.neighbours.shape[1])
    is_first = (tiles.neighbours > places) | (tiles.neighbours == NONE) | ~is_open[tiles.neighbours]
    owned = is_open[:, None] & (sides < tiles.sides[:, None]) & is_first
    is_door = grid.ways != NONE
    follows_door = is_door[places, (sides - 1) % np.maximum(tiles.sides, 1)[:, None]]
    (a, b), (c, d) = np.nonzero(owned & ~is_door), np.nonzero(owned & is_door & follows_door)
    return (a, b), (c, d)


def walls(grid: Grid, solid: Mask) -> str:
    """The `d` of those whose doors' squares are in the mask."""
    tiles, pieces, pen = grid.tiles, [], ""
    for (places, sides), reach in zip(standing(grid), (1, 0), strict=True):
        chosen = solid.ravel()[tiles.doors[places, sides]]
        places, sides = places[chosen], sides[chosen]
        starts, ends = (_written(tiles.corners[places, sides + more]) for more in (0, reach))
        radii = (tiles.radii[places, sides] * reach).tolist()
        for start, end, radius in zip(starts, ends, radii, strict=True):
            pieces.append(("" if start == pen else f"M{start}") + _side(end, radius))
            pen = end
    return "".join(pieces)


def floor(grid: Grid, chosen: Mask) -> str:
    """The `d` of these places."""
    tiles, places = grid.tiles, np.flatnonzero(chosen.ravel() & grid.open.ravel())
    corners, most = _written(tiles.corners[places].reshape(-1, 2)), tiles.corners.shape[1]
    return "".join(
        f"M{corners[n * most]}"
        + "".join(map(_side, corners[n * most + 1 : n * most + 1 + count], radii))
        for n, (count, radii) in enumerate(
            zip(tiles.sides[places].tolist(), tiles.radii[places].tolist(), strict=True)
        )
    )


def _written(points: NDArray[np.float64]) -> list[str]:
    return [f"{x:g} {y:g}" for x, y in ((points * 2).round(2) + 0.0).tolist()]


def _side(end: str, radius: float) -> str:
    if not radius:
        return f"L{end}"
    return f"A{2 * abs(radius):g} {2 * abs(radius):g} 0 0 {int(radius > 0)} {end}"


def line(grid: Grid, places: Sequence[Place]) -> Line:
    """From centre to centre, and round a ring rather than across it."""
    centres: list[Point] = [(x, y) for x, y in (grid.tiles.centres[list(places)] * STEP).tolist()]
    if grid.tiling != "round":
        return centres
    points, middle = centres[:1], complex(grid.rows, grid.rows) * STEP
    for (here, start), (there, end) in pairwise(zip(places, centres, strict=True)):
        if here // grid.columns == there // grid.columns and here != there:
            arm = complex(*start) - middle
            turn = (complex(*end) - middle) / arm
            pieces = math.ceil(abs(np.angle(turn)) / math.tau * BENDS - 1e-6)
            bends = (middle + arm * turn ** (n / pieces) for n in range(1, pieces))
            points += [(bend.real, bend.imag) for bend in bends]
        points.append(end)
    return points
