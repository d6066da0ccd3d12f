"""Wolfram's one-dimensional rules, as Golly runs them: each row is drawn under the one before."""

import re
from collections.abc import Sequence
from typing import Self

from puzzles.engines.messages import InputError, _
from puzzles.subjects.life.engine.rules.law import MOORE, Law

MAX_NUMBER = 254
ABOVE = [MOORE.index((dx, -1)) for dx in (-1, 0, 1)]


class Wolfram(Law):
    """A live cell never dies. Under a triple that reads n in binary, bit n of the rule is born."""

    family = "wolfram"
    states = 2

    def __init__(self, number: int) -> None:
        self.number, self.name = number, f"W{number}"
        if number % 2 or number > MAX_NUMBER:
            words = _(
                "A Wolfram rule is an even number from 0 to 254, such as W30. "
                "An odd one would fill all of empty space."
            )
            raise InputError("unsupported-rule", words)

    @classmethod
    def parse(cls, text: str) -> Self | None:
        match = re.fullmatch(r"w(\d+)", text, re.ASCII)
        return cls(int(match[1])) if match else None

    def next_state(self, cell: int, around: Sequence[int]) -> int:
        left, middle, right = (around[index] for index in ABOVE)
        return cell or self.number >> (4 * left + 2 * middle + right) & 1
