"""Bounded grids, written and placed as in Golly: `:P30,20`, `:T0,68`, `:T30+5,20`, `:K30*,20`."""

import re
from dataclasses import dataclass
from typing import Self

from puzzles.engines.messages import InputError, _, excerpt
from puzzles.subjects.life.engine.reference import Cell

MAX_SIDE = 2_000_000_000
SIDE = r"(\d{1,10})(\*?)([-+]\d{1,10})?"
SPELLING = re.compile(rf"([ptkcs]){SIDE}(?:[,x×](?:{SIDE})?)?", re.ASCII)
UNKNOWN = _("“%(grid)s” is not a grid. Write :T30,20 for a torus, or :P30,20 for a plane.")
ADVICE = {
    "p": UNKNOWN,
    "t": _(
        "“%(grid)s” is not a grid. A torus may be shifted along one side, as in :T30+5,20, "
        "unless a side is endless."
    ),
    "k": _(
        "“%(grid)s” is not a grid. A Klein bottle has one twisted side, "
        "which may be shifted: :K30*,20 or :K30*+1,20."
    ),
    "c": _("“%(grid)s” is not a grid. Write :C30,20 for a cross-surface."),
    "s": _("“%(grid)s” is not a grid. Write :S30 for a sphere."),
}


@dataclass(frozen=True)
class Grid:
    """A side of 0 is endless."""

    wraps: bool
    width: int
    height: int
    twists: tuple[bool, bool] = (False, False)
    """Whether x is mirrored on crossing the top or bottom edge, and y on crossing the others."""
    shifts: tuple[int, int] = (0, 0)
    """What is added to x on crossing the bottom edge, and to y on crossing the right one."""
    is_sphere: bool = False
    """The top edge is joined to the left one, and the bottom to the right."""

    @classmethod
    def parse(cls, text: str) -> Self | None:
        match = SPELLING.fullmatch(text)
        if not match or max(int(match[2]), int(match[5] or 0)) > MAX_SIDE:
            raise InputError("rule", UNKNOWN, grid=excerpt(text.upper()))
        kind, width, height = match[1], int(match[2]), int(match[5] or match[2])
        twists, dx, dy = (bool(match[3]), bool(match[6])), int(match[4] or 0), int(match[7] or 0)
        if kind in "pt" and not (any(twists) or dx or dy):
            return cls(kind == "t", width, height) if width or height else None
        if width and height:
            if kind == "t" and not (any(twists) or (dx and dy)):
                shifts = _remainder(dx, width), _remainder(dy, height)
                return cls(True, width, height, shifts=shifts)
            if kind == "k" and not all(twists) and not (dy if twists[0] else dx):
                # Golly takes every shift for 1, and drops one along a side of odd length.
                shifts = int(dx and width % 2 == 0), int(dy and height % 2 == 0)
                return cls(True, width, height, (twists[0], not twists[0]), shifts)
            if kind == "c" and not (any(twists) or dx or dy):
                return cls(True, width, height, (True, True))
            if kind == "s" and not (any(twists) or dx or dy) and width == height:
                return cls(True, width, height, is_sphere=True)
        raise InputError("rule", ADVICE[kind], grid=excerpt(text.upper()))

    @property
    def name(self) -> str:
        if self.is_sphere:
            return f"S{self.width}"
        if all(self.twists):
            return f"C{self.width},{self.height}"
        sides = zip((self.width, self.height), self.twists, self.shifts, strict=True)
        return ("K" if any(self.twists) else "T" if self.wraps else "P") + ",".join(
            f"{side}{'*' * twist}{f'{shift:+}' if shift else ''}" for side, twist, shift in sides
        )

    @property
    def is_twisted(self) -> bool:
        """Whether its edges are joined otherwise than a plain torus's."""
        return self.is_sphere or any(self.twists) or any(self.shifts)

    @property
    def left(self) -> int:
        return -(self.width // 2)

    @property
    def top(self) -> int:
        return -(self.height // 2)

    def place(self, x: int, y: int) -> Cell | None:
        """Where this cell is on the grid; None when it is over the edge of a plane."""
        if self.is_twisted:
            column, row = self.joined(x - self.left, y - self.top)
            return column + self.left, row + self.top
        wrapped = (
            (x - self.left) % self.width + self.left if self.width else x,
            (y - self.top) % self.height + self.top if self.height else y,
        )
        return wrapped if self.wraps or wrapped == (x, y) else None

    def joined(self, x: int, y: int) -> Cell:
        """From the grid's corner, for a cell on the grid or next to it."""
        across, down = x // self.width, y // self.height
        if self.is_sphere:
            x, y = (min(max(along, 0), self.width - 1) for along in (x, y))
            return (y, x) if bool(across) != bool(down) else (x, y)
        (dx, dy), (mirrors_x, mirrors_y) = self.shifts, self.twists
        # A Klein bottle is shifted as Golly runs it. The diagram in its help shifts the other way.
        x = -1 - x - dx if mirrors_x and down else x + down * dx
        y = -1 - y - dy if mirrors_y and across else y + across * dy
        return x % self.width, y % self.height


def _remainder(shift: int, side: int) -> int:
    return shift % side if shift > 0 else -(-shift % side)
