"""Larger than Life: birth and survival by a count over a wide neighbourhood, in Golly's spellings.

R5,C0,M1,S34..58,B34..45,NM     MCell's. With M1 a cell counts itself
R5,C2,S33-57,B34-45             HROT, with lists of counts and an optional N
5,34,45,34,58                   Kellie Evans's: range, birth, survival
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from puzzles.engines.messages import InputError, Json, _, excerpt
from puzzles.subjects.life.engine.reference import Cell
from puzzles.subjects.life.engine.rules.background import (
    ON_DEAD,
    ON_LIVE,
    TWO_BACKGROUNDS,
    needs_two_states,
)
from puzzles.subjects.life.engine.rules.law import Law, check_states, fading_colours
from puzzles.subjects.life.engine.rules.shapes import SHAPES, Stencil, Weights, shape, stencil_of

MAX_RANGES = {"L": 250, "G": 50}
MAX_RANGE = 500
LOWEST = -(2**31)
"""Below any count."""

NUMBER = r"[0-9]{1,9}"
LIST = rf"(?:{NUMBER}(?:(?:-|\.\.){NUMBER})?(?:,(?=[0-9])|(?![0-9])))*"
SPELLING = re.compile(
    rf"R({NUMBER}),C({NUMBER})(?:,M([01]))?,S({LIST}),B({LIST})(?:,N(.)([0-9A-Z,]*)|,)?"
)
EVANS = re.compile(",".join([f"({NUMBER})"] * 5))
DRAWN = re.compile(r"([0-9A-F]*)(?:,([0-9A-F]+))?([HL]?)")

Spans = list[tuple[int, int]]
Edges = tuple[int, ...]
"""A set of counts, as the rising counts at which it begins, ends, begins again…"""


class Phase(NamedTuple):
    born: Edges
    kept: Edges
    becomes: int
    """The state of a cell that is born or kept."""


class Larger(Law):
    """Cells that fail to survive fade, as in Generations. Here a cell always counts itself."""

    family = "larger"
    weights: Weights
    values: tuple[int, ...]
    """What a neighbour in each state adds to the count, times its weight."""
    phases: tuple[Phase, ...]
    """For cells in state 1, and under a strobing rule for those in state 2."""

    def __init__(
        self, reach: int, states: int, middle: int | None, kept: Spans, born: Spans, near: str = "M"
    ) -> None:
        """`middle` is None in the HROT spelling. `near` is all that follows N."""
        self.states = max(states, 2)
        check_states(self.states)
        if not 1 <= reach <= (most := MAX_RANGES.get(near[0], MAX_RANGE)):
            words = _("With this neighbourhood, the range R is from 1 to %(most)s.")
            raise InputError("rule", words, most=most)
        self.weights, self.values = self._neighbourhood(reach, near)
        self.radius = len(self.weights) // 2
        self.is_triangular = near[-1] == "L"
        """Then the weights are upside down for the cells whose x + y is odd."""
        unseen = int(not middle and near[0] != "W")
        most = int(self.weights.clip(0).sum()) * max(self.values) - unseen
        if any(not low <= high <= most for low, high in (*kept, *born)):
            words = _("Each span of counts must rise, and end by %(most)s, the most for this rule.")
            raise InputError("rule", words, most=most)
        self.name = self._spelled(reach, middle, _edges(kept), _edges(born), near)
        # Empty space must count for nothing, even where the rule gives state 0 a weight.
        empty = self.values[0] * int(self.weights.sum())
        self.values = tuple(value - self.values[0] for value in self.values)
        self._set_phases(_edges(born, -empty), _edges(kept, unseen - empty))

    @classmethod
    def parse(cls, text: str) -> Self | None:
        text = text.upper()
        if match := EVANS.fullmatch(text):
            text = "R{0},C0,M1,S{3}..{4},B{1}..{2}".format(*match.groups())
        if not re.match(r"R[0-9]+,", text):
            return None
        match = SPELLING.fullmatch(text)
        if not match:
            raise InputError(
                "rule",
                _(
                    "“%(rule)s” cannot be read as a Larger than Life rule. "
                    "Write one like R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45."
                ),
                rule=excerpt(text, 60),
            )
        middle = None if match[3] is None else int(match[3])
        near = match[6] + match[7] if match[6] else "M"
        return cls(int(match[1]), int(match[2]), middle, _spans(match[4]), _spans(match[5]), near)

    def _neighbourhood(self, reach: int, near: str) -> tuple[Weights, tuple[int, ...]]:
        values = tuple(int(state == 1) for state in range(self.states))
        if near in SHAPES:
            return shape(near, reach), values
        side, drawn = 2 * reach + 1, DRAWN.fullmatch(near[1:])
        digits, by_state = (drawn[1], drawn[2] or "") if drawn else ("", "")
        if near[0] == "@" and 4 * len(digits) == side**2 - 1 and not by_state:
            bits = np.unpackbits(np.frombuffer(bytes.fromhex(digits), np.uint8)).astype(np.int32)
            return np.insert(bits, len(bits) // 2, 1).reshape(side, side), values
        each, rest = divmod(len(digits), side**2)
        if near[0] == "W" and each in (1, 2) and not rest and len(by_state) in (0, self.states):
            numbers = [int(digits[at : at + each], 16) for at in range(0, len(digits), each)]
            signs, sizes = np.divmod(np.array(numbers, np.int32), 16**each // 2)
            weights = (sizes * (1 - 2 * signs)).reshape(side, side)
            return weights, tuple(int(digit, 16) for digit in by_state) or values
        raise InputError(
            "rule",
            _(
                "“N%(name)s” is not a neighbourhood for this range. After N comes one of "
                "%(letters)s; or @ or W, with hexadecimal digits for every neighbour."
            ),
            name=excerpt(near),
            letters=" ".join(SHAPES),
        )

    def _spelled(self, reach: int, middle: int | None, kept: Edges, born: Edges, near: str) -> str:
        def listed(edges: Edges) -> str:
            spans = zip(edges[::2], edges[1::2], strict=True)
            if middle is not None:
                return ",".join(f"{low}..{end - 1}" for low, end in spans)
            return ",".join(f"{low}-{end - 1}" if end - low > 1 else str(low) for low, end in spans)

        counts = f"S{listed(kept)},B{listed(born)}"
        if middle is None:
            return f"R{reach},C{self.states},{counts}" + ("" if near == "M" else f",N{near}")
        return f"R{reach},C{self.states if self.states > 2 else 0},M{middle},{counts},N{near}"

    def _set_phases(self, born: Edges, kept: Edges) -> None:
        self.fades_until = self.states
        if not _holds(born, 0):
            self.phases = (Phase(born, kept, 1),)
            return
        if self.states > 2:
            raise needs_two_states(self.name)
        # On a live background the pattern's cells are the dead ones, and each lowers the count.
        full = self.values[1] * int(self.weights.sum())
        on_live = _counted_down(kept, full), _counted_down(born, full)
        if _holds(kept, full):
            self.background = "alive"
            self.phases = (Phase(_opposite(on_live[0]), _opposite(on_live[1]), 1),)
        else:
            self.background, self.states = "strobing", 3
            self.values += self.values[1:]
            on_dead = Phase(_opposite(born), _opposite(kept), ON_LIVE)
            self.phases = on_dead, Phase(*on_live, ON_DEAD)

    @cached_property
    def neighbours(self) -> tuple[Cell, ...]:  # type: ignore[override]
        places = (np.argwhere(self.weights) - self.radius).tolist()
        return tuple((dx, dy) for dy, dx in places if dx or dy)

    def next_state(self, cell: int, around: Sequence[int]) -> int:
        inputs = zip((*self.neighbours, (0, 0)), (*around, cell), strict=True)
        count = sum(
            self.weights.item(self.radius + dy, self.radius + dx) * self.values[state]
            for (dx, dy), state in inputs
        )
        alive = min(max(1, cell, *around), len(self.phases))
        born, kept, becomes = self.phases[alive - 1]
        if cell in (0, alive) and _holds(kept if cell else born, count):
            return becomes
        return cell + 1 if 0 < cell < self.fades_until - 1 else 0

    @cached_property
    def stencils(self) -> list[Stencil]:
        """For all cells; or on a triangular grid, for those whose x + y is even, and odd."""
        both = [self.weights, self.weights[::-1]]
        return [stencil_of(weights) for weights in both[: 1 + self.is_triangular]]

    @property
    def effort(self) -> int:
        return 2 + sum(stencil.cost for stencil in self.stencils) // 8

    @cached_property
    def colours(self) -> tuple[str, ...]:
        return TWO_BACKGROUNDS if len(self.phases) > 1 else fading_colours(self.states)

    def details(self) -> Json:
        stencils = [
            {"taps": taps.tolist(), "directions": [*map(list, directions)]}
            for taps, directions in self.stencils
        ]
        phases = [
            {"born": [*born], "kept": [*kept], "becomes": to} for born, kept, to in self.phases
        ]
        counting = {"radius": self.radius, "stencils": stencils, "values": list(self.values)}
        return {"larger": counting | {"phases": phases, "fadesUntil": self.fades_until}}


def _spans(text: str) -> Spans:
    parts = (re.findall("[0-9]+", part) for part in text.split(",") if part)
    return [(int(numbers[0]), int(numbers[-1])) for numbers in parts]


def _edges(spans: Spans, plus: int = 0) -> Edges:
    edges: list[int] = []
    for low, high in sorted(spans):
        if edges and low <= edges[-1]:
            edges[-1] = max(edges[-1], high + 1)
        else:
            edges += low, high + 1
    return tuple(edge + plus for edge in edges)


def _holds(edges: Edges, count: int) -> bool:
    return bisect_right(edges, count) % 2 == 1


def _opposite(edges: Edges) -> Edges:
    return LOWEST, *edges


def _counted_down(edges: Edges, full: int) -> Edges:
    """The counts that `full` exceeds one of these by."""
    return tuple(full + 1 - edge for edge in reversed(edges))
