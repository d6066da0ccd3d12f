"""Where the cells of a shaped maze lie. `static/maze/tilings.js` is the browser's copy.

Every tiling keeps its cells by row and column, and its doors in a thin-walled grid's plan:

    square      a door is the square between two cells
    hexagonal   odd rows lie half a cell to the right; a cell's third door takes a post's square
    round       a row is a ring, from the centre outwards, and its cells go clockwise from the top;
                a cell's inner door is above it, and its clockwise door is on its right

Lengths are in cells: neighbours in a row are about 1 apart. y goes downwards.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Tiling = Literal["square", "hexagonal", "round"]
Reals = NDArray[np.float64]

NONE = -1
FIRST_RING = 6
HEX_PITCH, HEX_RADIUS = math.sqrt(3) / 2, 1 / math.sqrt(3)
MAX_CELLS = 200 * 200
"""Of rows times columns."""
MAX_RINGS = 100
"""Round the centre."""


@dataclass(frozen=True, eq=False)
class Tiles:
    """By place, and then by side, clockwise. A side runs from its corner to the next side's."""

    width: float
    height: float
    sides: NDArray[np.int32]
    """How many; 0 where the tiling has no cell."""
    centres: Reals
    neighbours: NDArray[np.int32]
    """NONE beyond the edge, and past the last side."""
    doors: NDArray[np.int32]
    """Squares of the plan."""
    corners: Reals
    """The first comes again after the last."""
    radii: Reals
    """0 for a straight side, and negative for an arc that turns anticlockwise."""


def ring_sizes(rows: int) -> list[int]:
    """A ring has twice the cells of the one within, where they would be too wide otherwise."""
    sizes = [1, FIRST_RING]
    for ring in range(2, rows):
        sizes.append(sizes[-1] * round(math.tau * ring / sizes[-1]))
    return sizes[:rows]


@lru_cache(maxsize=2)
def tiles_of(tiling: Tiling, rows: int, columns: int) -> Tiles:
    return _rings(rows) if tiling == "round" else _lattice(tiling == "hexagonal", rows, columns)


def _lattice(is_hexagonal: bool, rows: int, columns: int) -> Tiles:
    row, column = np.divmod(np.arange(rows * columns, dtype=np.int32)[:, None], columns)
    if is_hexagonal:
        down, right = np.array([-1, 0, 1, 1, 0, -1]), np.array([0, 1, 0, -1, -1, -1])
        right = right + (row & 1) * (down != 0)
        x, y = column + 0.5 + (row & 1) / 2, HEX_RADIUS + row * HEX_PITCH
        radius, angles = HEX_RADIUS, np.arange(7) / 6
        width, height = columns + 0.5, (rows - 1) * HEX_PITCH + 2 * HEX_RADIUS
    else:
        down, right = np.array([-1, 0, 1, 0]), np.array([0, 1, 0, -1])
        x, y = column + 0.5, row + 0.5
        radius, angles = math.sqrt(0.5), np.arange(5) / 4 - 1 / 8
        width, height = columns, rows
    to_row, to_column = row + down, column + right
    inside = (to_row >= 0) & (to_row < rows) & (to_column >= 0) & (to_column < columns)
    centres = np.hstack([x, y])
    return Tiles(
        width,
        height,
        np.full(len(row), len(down), np.int32),
        centres,
        np.where(inside, to_row * columns + to_column, NONE).astype(np.int32),
        ((row + to_row + 1) * (2 * columns + 1) + column + to_column + 1).astype(np.int32),
        centres[:, None] + _polar(radius, angles),
        np.zeros(inside.shape),
    )


def _rings(rows: int) -> Tiles:
    sizes = ring_sizes(rows)
    columns = sizes[-1]
    shape, width = (rows, columns, FIRST_RING), 2 * columns + 1
    sides, centres = np.zeros(shape[:2], np.int32), np.zeros((rows, columns, 2))
    neighbours, doors = np.full(shape, NONE, np.int32), np.zeros(shape, np.int32)
    corners, radii = np.zeros((rows, columns, FIRST_RING + 1, 2)), np.zeros(shape)
    tables: list[NDArray[Any]] = [neighbours, doors, corners, radii]
    for ring, size in enumerate(sizes):
        cell, is_last = np.arange(size), ring == rows - 1
        split = 1 if is_last else sizes[ring + 1] // size
        # Each side's neighbour, door, corner and radius.
        found = [
            (
                0 * cell + NONE if is_last else (ring + 1) * columns + outer,
                (2 * ring + 2) * width + 2 * outer + 1,
                _polar(ring + 1, outer / (size * split)),
                ring + 1,
            )
            for outer in (cell * split + part for part in range(split))
        ]
        if ring:
            line, before, after = (2 * ring + 1) * width, (cell - 1) % size, (cell + 1) % size
            inner = (ring - 1) * columns + cell * sizes[ring - 1] // size
            found += [
                (ring * columns + after, line + 2 * cell + 2, _polar(ring + 1, after / size), 0),
                (inner, line - width + 2 * cell + 1, _polar(ring, after / size), -ring),
                (ring * columns + before, line + 2 * before + 2, _polar(ring, cell / size), 0),
            ]
            centres[ring, :size] = _polar(ring + 0.5, (cell + 0.5) / size)
        sides[ring, :size] = len(found)
        for side, values in enumerate(found):
            for table, value in zip(tables, values, strict=True):
                table[ring, :size, side] = value
        corners[ring, :size, len(found) :] = corners[ring, :size, :1]
    tables = [sides, centres + rows, neighbours, doors, corners + rows, radii]
    return Tiles(2 * rows, 2 * rows, *(table.reshape(-1, *table.shape[2:]) for table in tables))


def _polar(radius: float, turns: Reals) -> Reals:
    """Clockwise from the top."""
    points: Reals = np.stack([np.sin(math.tau * turns), -np.cos(math.tau * turns)], axis=-1)
    return radius * points
