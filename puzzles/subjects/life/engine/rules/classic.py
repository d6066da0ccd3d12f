"""Laws with names of their own: WireWorld, Winograd's, von Neumann's and Banks's."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Self

from puzzles.engines import svg
from puzzles.engines.messages import InputError, Json, _
from puzzles.subjects.life.engine.rules.law import (
    NEIGHBOURHOODS,
    VON_NEUMANN,
    Law,
    States,
    gradient,
)


class WireWorld(Law):
    """Brian Silverman's wires. An electron is a head, and a tail that stops it turning back."""

    family = "wireworld"
    name = "WireWorld"
    states = 4
    HEAD, TAIL, WIRE = 1, 2, 3

    def next_state(self, cell: int, around: Sequence[int]) -> int:
        if cell == self.WIRE:
            return self.HEAD if around.count(self.HEAD) in (1, 2) else cell
        return cell and cell + 1

    def summarise(self, seen: States, state: int) -> States:
        return tuple(sorted((*seen, int(state == self.HEAD))))

    @cached_property
    def colours(self) -> tuple[str, ...]:
        return svg.PAPER, svg.ACTION, svg.WRONG, "#B8892E"


class Sum(Law):
    """A cell becomes the sum of its neighbours. With a prime modulus, any pattern copies itself."""

    family = "sum"
    MAX_MODULUS = 101

    def __init__(self, modulus: int, neighbourhood: str = "V") -> None:
        if not 2 <= modulus <= self.MAX_MODULUS:
            raise InputError(
                "rule", _("The modulus must be from 2 to %(most)s."), most=self.MAX_MODULUS
            )
        self.states = modulus
        self.base = modulus if all(modulus % factor for factor in range(2, modulus)) else 2
        self.neighbours = NEIGHBOURHOODS[neighbourhood]
        self.name = f"Sum{modulus}{neighbourhood}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        if match := re.fullmatch(r"sum(\d+)([vh]?)|winograd(\d+)", text, re.ASCII):
            return cls(int(match[3])) if match[3] else cls(int(match[1]), match[2].upper())
        return None

    def next_state(self, cell: int, around: Sequence[int]) -> int:
        return sum(around) % self.states

    def summarise(self, seen: States, state: int) -> States:
        return ((sum(seen) + state) % self.states,)

    def details(self) -> Json:
        return {"modulus": self.states}


class VonNeumann(Law):
    """The 29 states of "Theory of Self-Reproducing Automata", numbered as in Golly's files.

    0 is the ground. 1 to 8 are sensitised: S, S0, S1, S00, S01, S10, S11, S000. Then come four
    groups of arrows, each east, north, west, south: ordinary, excited ordinary, special and
    excited special. 25 to 28 are confluent: plus 2 if excited now, plus 1 if excited next.
    """

    family = "von-neumann"
    name = "JvN29"
    states = 29
    neighbours = VON_NEUMANN
    ORDINARY, SPECIAL, CONFLUENT, EXCITED = 9, 17, 25, 4
    HEADINGS = ((1, 0), (0, -1), (-1, 0), (0, 1))
    # What the ground and each sensitised state become, without a pulse and with one.
    BUILDING = ((0, 1), (2, 3), (4, 5), (6, 7), (8, 11), (12, 17), (18, 19), (20, 25), (9, 10))

    def next_state(self, cell: int, around: Sequence[int]) -> int:
        sides = list(zip(self.neighbours, around, strict=True))
        inputs = [state for side, state in sides if self._points_in(side, state)]
        ordinary = [self._excited(state) for state in inputs if state < self.SPECIAL]
        special = [self._excited(state) for state in inputs if state >= self.SPECIAL]
        if cell < self.ORDINARY:
            return self.BUILDING[cell][any(ordinary + special)]
        if any(ordinary if self.SPECIAL <= cell < self.CONFLUENT else special):
            return 0
        if cell >= self.CONFLUENT:
            return self.CONFLUENT + (cell - self.CONFLUENT) % 2 * 2 + all(ordinary or [False])
        fed = any(
            self._excited(state)
            for side, state in sides
            if side != self._heading(cell)
            if state >= self.CONFLUENT or self._points_in(side, state)
        )
        return cell + self.EXCITED * (fed - self._excited(cell))

    def summarise(self, seen: States, state: int) -> States:
        if state >= self.CONFLUENT:
            return (*seen, (self.CONFLUENT + 2) * self._excited(state))
        return (*seen, state * self._points_in(self.neighbours[len(seen)], state))

    def _heading(self, arrow: int) -> tuple[int, int]:
        return self.HEADINGS[(arrow - self.ORDINARY) % 4]

    def _points_in(self, side: tuple[int, int], state: int) -> bool:
        is_arrow = self.ORDINARY <= state < self.CONFLUENT
        return is_arrow and self._heading(state) == (-side[0], -side[1])

    def _excited(self, state: int) -> bool:
        if state >= self.CONFLUENT:
            return state - self.CONFLUENT >= 2
        return (state - self.ORDINARY) // self.EXCITED % 2 == 1

    @cached_property
    def colours(self) -> tuple[str, ...]:
        return (
            svg.PAPER,
            *gradient((230, 120, 20), (242, 194, 48), 8),
            *gradient((90, 130, 215), (135, 165, 230), 4),
            *gradient((20, 150, 80), (60, 190, 110), 4),
            *gradient((205, 80, 60), (230, 125, 105), 4),
            *gradient((170, 50, 190), (205, 100, 220), 4),
            *(svg.MUTED, svg.HALO, svg.TEAL, svg.INK),
        )


class Banks(Law):
    """The four-state constructor of Roger Banks's thesis (MIT, 1971, appendix IV)."""

    family = "table"
    name = "Banks-IV"
    states = 4
    neighbours = VON_NEUMANN
    # The rings of neighbours that turn one state into another. A ring may be read from any side
    # and in either direction; it is listed by its least reading. Every other cell stays as it is.
    CHANGES = {
        (0, 1): "0011 0101 0113 0202 0313 1213 1333 3333",
        (0, 2): "0131 1113 1233",
        (0, 3): "0002 0023 0103 0203 0233 1313",
        (1, 0): "0000 0003 0013 0033 1333",
        (1, 2): "0002 0022 0202 0323 2333",
        (1, 3): "0023 0203 0303 0333 1213 3333",
        (2, 0): "0000 0003 0101 0133 0313 0333 1313 1333 2323",
        (2, 1): "0001 0002 0303",
        (2, 3): "0011 0111",
        (3, 0): "0002",
        (3, 1): "0011 0013 0102 0103 1213",
        (3, 2): "0001 1313",
    }

    def next_state(self, cell: int, around: Sequence[int]) -> int:
        north, west, east, south = around
        ring = f"{north}{east}{south}{west}"
        least = min((way * 2)[turn : turn + 4] for way in (ring, ring[::-1]) for turn in range(4))
        changes = (new for new in range(self.states) if least in self.CHANGES.get((cell, new), ""))
        return next(changes, cell)
