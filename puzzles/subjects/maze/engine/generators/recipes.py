"""From the parameters of `maze.generate` to the maze."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from puzzles.engines.messages import InputError, _
from puzzles.subjects.maze.engine.formats import pixels
from puzzles.subjects.maze.engine.formats.shaped import require_size
from puzzles.subjects.maze.engine.generators import letters, silhouettes
from puzzles.subjects.maze.engine.generators.grids import PLAIN_CELLS, generate_grid
from puzzles.subjects.maze.engine.generators.shapes import generate_shaped, rings
from puzzles.subjects.maze.engine.model import Grid, Mask
from puzzles.subjects.maze.engine.tilings import Tiling

CELLS = {"square": _("Square"), "hexagonal": _("Hexagonal"), "round": _("Round: in rings")}
ROWS, COLUMNS, RINGS, PICTURE_SIDE = 12, 16, 8, 40
LETTER_ROWS, MIN_LETTER_ROWS = 20, 10
QUICK_PIXELS = 500_000
QUICK_PICTURE = 2**18


@dataclass(frozen=True, kw_only=True)
class Recipe:
    rows: int | None
    columns: int | None
    texture: str
    loops: int
    cells: Tiling = "square"
    word: str | None = None
    picture: str | None = None

    def __post_init__(self) -> None:
        if self.word and self.picture:
            raise InputError("parameter", _("Give a word or a picture, but not both."))
        if self.cells == "round" and (self.word or self.picture):
            message = _("A word or a picture needs square or hexagonal cells.")
            raise InputError("parameter", message)

    @property
    def is_rectangle(self) -> bool:
        return self.cells == "square" and not self.word and not self.picture

    @cached_property
    def has_large_picture(self) -> bool:
        """Too large to be opened in a request."""
        if not self.picture or silhouettes.drawn_cells(self.picture) is not None:
            return False
        data = silhouettes.file_of(self.picture)
        return len(data) > QUICK_PICTURE or pixels.pixel_count(data) > QUICK_PIXELS

    @property
    def is_quick(self) -> bool:
        return not self.has_large_picture and int(self.mask.sum()) <= PLAIN_CELLS

    @cached_property
    def mask(self) -> Mask:
        """The cells, by row and column."""
        if self.cells == "round":
            require_size("round", (self.rows or RINGS) + 1, 1)
            return rings(self.rows or RINGS)
        if self.word:
            if (self.rows or LETTER_ROWS) < MIN_LETTER_ROWS:
                message = _("Letters need at least %(least)s rows.")
                raise InputError("word", message, least=MIN_LETTER_ROWS)
            shape, lines = letters.silhouette_of(self.word)
            return self._covered(shape, (self.rows or LETTER_ROWS) * lines, math.inf)
        if self.picture:
            if (drawn := silhouettes.drawn_cells(self.picture)) is not None:
                return drawn
            shape = silhouettes.silhouette_in(silhouettes.file_of(self.picture))
            side = self.rows or self.columns or PICTURE_SIDE
            return self._covered(shape, self.rows or side, self.columns or side)
        size = self.rows or ROWS, self.columns or COLUMNS
        if not self.is_rectangle:
            require_size(self.cells, *size)
        return np.ones(size, np.bool_)

    def _covered(self, shape: Mask, rows: float, columns: float) -> Mask:
        size = silhouettes.fitted(shape, self.cells, rows, columns)
        require_size(self.cells, *size)
        return silhouettes.covered(shape, self.cells, *size)

    def make(self, seed: int) -> Grid:
        if self.is_rectangle:
            rows, columns = self.mask.shape
            return generate_grid(rows, columns, self.texture, self.loops, seed)
        return generate_shaped(self.cells, self.mask, self.texture, self.loops, seed)
