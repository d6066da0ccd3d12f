"""A shaped maze in the project's JSON: a string for each row or ring, and a digit for each cell.

The digit is the sum of the cell's open doors, and a dot is a cell that is not part of the maze.
"""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.engines.messages import InputError, Json, _, excerpt
from puzzles.subjects.maze.engine.model import Grid, Place, thin_plan
from puzzles.subjects.maze.engine.tilings import (
    MAX_CELLS,
    MAX_RINGS,
    NONE,
    Tiles,
    Tiling,
    ring_sizes,
    tiles_of,
)

VERSION = 1
FIELDS = {"maze", "cells", "rows", "entrance", "goals", "goal"}
OUTSIDE = "."
# The sides that count 1, 2 and 4. A ring's cell has a varying number, so they count from the last.
DOORS: dict[Tiling, tuple[int, ...]] = {"square": (1, 2), "hexagonal": (1, 2, 3), "round": (-3, -2)}


def from_json(data: Json) -> Grid:
    tiling, lines = data.get("cells"), data.get("rows")
    if not isinstance(tiling, str) or tiling not in DOORS:
        message = _("“%(name)s” must be one of: %(choices)s.")
        raise InputError("maze-json", message, name="cells", choices=", ".join(DOORS))
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise InputError("maze-json", _("“rows” must be a list of strings, one for each row."))
    digits = _digits(tiling, lines)
    rows, columns = digits.shape
    tiles, digits = tiles_of(tiling, rows, columns), digits.ravel()
    plan = thin_plan(rows, columns)
    plan[1::2, 1::2] = (digits >= 0).reshape(rows, columns)
    for bit, side in enumerate(DOORS[tiling]):
        places = np.flatnonzero((digits > 0) & (digits >> bit & 1 > 0))
        sides = _sides(tiles, side)[places]
        beyond = tiles.neighbours[places, sides]
        is_astray = (beyond == NONE) | (digits[beyond] < 0) | (places == 0) & (tiling == "round")
        if is_astray.any():
            row, column = divmod(int(places[is_astray.argmax()]), columns)
            message = _("The cell %(name)s has a door that leads to no cell.")
            raise InputError("maze-json", message, name=f"{row},{column}")
        plan.flat[tiles.doors[places, sides]] = True
    bare = Grid(plan, True, tiling)
    entrances, goals = data.get("entrance"), data.get("goals", data.get("goal"))
    return Grid(plan, True, tiling, entrances=_places(bare, entrances), goals=_places(bare, goals))


def require_size(tiling: Tiling, rows: int, columns: int) -> None:
    if tiling == "round" and not 1 < rows <= MAX_RINGS + 1:
        message = _("A round maze has from 1 to %(most)s rings round its centre.")
        raise InputError("maze-size", message, most=MAX_RINGS)
    if tiling != "round" and not 0 < rows * columns <= MAX_CELLS:
        message = _("In a shaped maze, the rows times the columns must be from 1 to %(most)s.")
        raise InputError("maze-size", message, most=MAX_CELLS)


def _digits(tiling: Tiling, lines: list[str]) -> NDArray[np.int8]:
    """By row and column; negative where there is no cell."""
    require_size(tiling, len(lines), len(lines[0]) if lines else 0)
    sizes = ring_sizes(len(lines)) if tiling == "round" else [len(lines[0])] * len(lines)
    known = OUTSIDE + "01234567"[: 2 ** len(DOORS[tiling])]
    for row, (line, size) in enumerate(zip(lines, sizes, strict=True)):
        if len(line) != size:
            message = _("Row %(row)s, counted from 0, has length %(length)s instead of %(size)s.")
            raise InputError("maze-json", message, row=row, length=len(line), size=size)
        if stray := line.lstrip(known):
            message = _("The cell %(name)s is “%(sign)s”, but must be one of: %(known)s")
            name = f"{row},{size - len(stray)}"
            raise InputError("maze-json", message, name=name, sign=excerpt(stray[0]), known=known)
    text = "".join(line.ljust(sizes[-1], OUTSIDE) for line in lines)
    return (np.frombuffer(text.encode(), np.int8) - ord("0")).reshape(len(lines), -1)


def _sides(tiles: Tiles, side: int) -> NDArray[np.int32]:
    return side % np.maximum(tiles.sides, 1)


def _places(grid: Grid, value: Any) -> tuple[Place, ...]:
    names = [] if value is None else value if isinstance(value, list) else [value]
    return tuple(sorted({grid.place(str(name)) for name in names}))


def write(grid: Grid) -> str:
    assert grid.tiling
    digits = np.full(grid.size, ord("0"), np.int32)
    for bit, side in enumerate(DOORS[grid.tiling]):
        digits += (grid.exits.ravel() >> _sides(grid.tiles, side) & 1) << bit
    sizes = [grid.columns] * grid.rows
    if grid.tiling == "round":
        digits[0], sizes = (
            ord("0"),
            ring_sizes(grid.rows),
        )  # the centre's doors are the first ring's
    signs = np.where(grid.open, digits.reshape(grid.rows, -1), ord(OUTSIDE)).astype(np.uint8)
    rows = (f'  "{row[:size].tobytes().decode()}"' for row, size in zip(signs, sizes, strict=True))
    entrances, goals = ([*map(grid.name, ends)] for ends in (grid.entrances, grid.goals))
    fields = {
        "maze": VERSION,
        "cells": json.dumps(grid.tiling),
        "rows": "[\n" + ",\n".join(rows) + "\n ]",
        "entrance": json.dumps(entrances[0] if len(entrances) == 1 else entrances),
        "goals": json.dumps(goals),
    }
    return "{\n" + ",\n".join(f' "{key}": {text}' for key, text in fields.items()) + "\n}\n"
