"""Wolfram's one-dimensional rules, as Golly runs them: each row is drawn under the one before."""

import re
from collections.abc import Sequence
from functools import cached_property

from puzzles.engines.messages import InputError, _
from puzzles.subjects.life.engine.rules.background import ON_DEAD, ON_LIVE, TWO_BACKGROUNDS
from puzzles.subjects.life.engine.rules.law import MOORE, Law, States

MAX_NUMBER = 255
ABOVE = [MOORE.index((dx, -1)) for dx in (-1, 0, 1)]


class Wolfram(Law):
    """A live cell never dies. Under a triple that reads n in binary, bit n of the rule is born."""

    family = "wolfram"
    states = 2

    def __init__(self, number: int) -> None:
        self.number, self.name = number, f"W{number}"
        if number % 2 or number > MAX_NUMBER:
            words = _("This needs an even rule, such as 30. An odd one fills all of empty space.")
            raise InputError("unsupported-rule", words)

    def next_state(self, cell: int, around: Sequence[int]) -> int:
        left, middle, right = (around[index] for index in ABOVE)
        return cell or self.number >> (4 * left + 2 * middle + right) & 1


class OddWolfram(Law):
    """Under an empty row comes a full one, so each row holds the cells that differ from its own
    background: live ones in state 1, and dead ones in state 2."""

    family = "odd-wolfram"
    states = 3
    background = "rows"

    def __init__(self, number: int) -> None:
        self.number, self.name = number, f"W{number}"

    def next_state(self, cell: int, around: Sequence[int]) -> int:
        is_full = any(around[index] == ON_LIVE for index in ABOVE)
        left, middle, right = (bool(around[index]) != is_full for index in ABOVE)
        lives = self.number >> (4 * left + 2 * middle + right) & 1
        usual = self.number >> 7 * is_full & 1
        return cell or (lives != usual) * (ON_LIVE if usual else ON_DEAD)

    def summarise(self, seen: States, state: int) -> States:
        return (*seen, state * (len(seen) in ABOVE))

    @cached_property
    def colours(self) -> tuple[str, ...]:
        return TWO_BACKGROUNDS


def parse(text: str) -> Law | None:
    if not (match := re.fullmatch(r"w(\d+)", text, re.ASCII)):
        return None
    if (number := int(match[1])) > MAX_NUMBER:
        raise InputError("rule", _("A Wolfram rule is a number from 0 to 255, such as W30."))
    return OddWolfram(number) if number % 2 else Wolfram(number)
