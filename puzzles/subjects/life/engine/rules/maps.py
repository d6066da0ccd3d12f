"""MAP rules: the outcome of every neighbourhood, as bits in base 64."""

import base64
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Self

from puzzles.engines.messages import InputError, _
from puzzles.subjects.life.engine.rules.law import (
    HEXAGONAL,
    MOORE,
    VON_NEUMANN,
    Law,
    States,
    check_states,
    fading_colours,
)

BY_LENGTH = {86: MOORE, 22: HEXAGONAL, 6: VON_NEUMANN}
SPELLING = re.compile(
    r"map([a-z0-9+/]{86}|[a-z0-9+/]{22}|[a-z0-9+/]{6})(?:==)?(?:/[cg]?([0-9]{1,9}))?", re.I | re.A
)


class Map(Law):
    """A neighbourhood with its middle, in reading order, is a binary number: that of its bit.

    With more than two states, cells fade as in Generations.
    """

    family = "map"

    def __init__(self, code: str, states: int = 2) -> None:
        check_states(states)
        self.states, self.neighbours = states, BY_LENGTH[len(code)]
        self._bits = base64.b64decode(code + "==")
        self.name = "MAP" + base64.b64encode(self._bits).decode().rstrip("=")
        self.name += f"/{states}" if states > 2 else ""
        places = (*self.neighbours, (0, 0))
        backwards = sorted(places, key=lambda place: place[::-1], reverse=True)
        self._values = [1 << backwards.index(place) for place in places]

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """The case of the letters matters."""
        if match := SPELLING.fullmatch(text):
            return cls(match[1], int(match[2] or 2))
        if re.fullmatch(r"MAP[\w+/=]{4,}", text):
            raise InputError(
                "rule", _("A MAP rule has 86, 22 or 6 characters of base 64 after “MAP”.")
            )
        return None

    def next_state(self, cell: int, around: Sequence[int]) -> int:
        inputs = zip(self._values, (*around, cell), strict=True)
        byte, bit = divmod(sum(value for value, state in inputs if state == 1), 8)
        if cell <= 1 and self._bits[byte] >> 7 - bit & 1:
            return 1
        return cell and (cell + 1) % self.states

    def summarise(self, seen: States, state: int) -> States:
        return (*seen, int(state == 1))

    @cached_property
    def colours(self) -> tuple[str, ...]:
        return fading_colours(self.states)
