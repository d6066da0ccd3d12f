"""Birth and survival: B/S rules, Hensel's isotropic letters, and Generations."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Self

from puzzles.engines.messages import InputError, Json, _
from puzzles.subjects.life.engine.rules.law import (
    NEIGHBOURHOODS,
    Law,
    States,
    check_states,
    fading_colours,
)

Condition = tuple[int, str]
"""A count of live neighbours, and Hensel's letter for their shape (empty if there are none)."""

COMPASS = {
    "N": (0, -1), "NE": (1, -1), "E": (1, 0), "SE": (1, 1),
    "S": (0, 1), "SW": (-1, 1), "W": (-1, 0), "NW": (-1, -1),
}  # fmt: skip
# One example of each shape. Those of five to seven neighbours are the complements of these.
SHAPES = {
    "c": ["NE", "NE SE", "NE SE SW", "NE SE SW NW"],
    "e": ["N", "N E", "N E S", "N E S W"],
    "k": ["N SE", "N E SW", "N NE SE W"],
    "a": ["N NE", "N NE E", "N NE E SE"],
    "i": ["N S", "NW N NE", "N NE SE S"],
    "n": ["NE SW", "N NE SE", "NW N NE SE"],
    "y": ["N SE SW", "N NE SE SW"],
    "q": ["N NE SW", "N NE E SW"],
    "j": ["N NE W", "N NE S W"],
    "r": ["N NE S", "N NE E S"],
    "t": ["NW N NE S"],
    "w": ["N NE SW W"],
    "z": ["N NE S SW"],
}

CONDITIONS = r"(?:\d(?:-?[cekainyqjrtwz]+)?)*"
SPELLINGS = [
    re.compile(spelling + r"(?P<near>[vh]?)", re.ASCII)
    for spelling in (
        rf"b(?P<b>{CONDITIONS})[/_]?s(?P<s>{CONDITIONS})(?:[/_][cg]?(?P<n>\d+))?",
        rf"s(?P<s>{CONDITIONS})[/_]?b(?P<b>{CONDITIONS})(?:[/_][cg]?(?P<n>\d+))?",
        rf"g(?P<n>\d+)/?b(?P<b>{CONDITIONS})/?s(?P<s>{CONDITIONS})",
        rf"s?(?P<s>{CONDITIONS})/b?(?P<b>{CONDITIONS})(?:/[cg]?(?P<n>\d+))?",
        rf"b(?P<b>{CONDITIONS})(?:/(?P<s>{CONDITIONS}))?",
    )
]


def _letters_by_shape() -> dict[frozenset[tuple[int, int]], str]:
    letters = {}
    for letter, examples in SHAPES.items():
        for example in examples:
            shape = frozenset(COMPASS[point] for point in example.split())
            for _turn in range(4):
                shape = frozenset((-y, x) for x, y in shape)
                for image in (shape, frozenset((-x, y) for x, y in shape)):
                    letters[image] = letter
                    if len(image) < 4:
                        letters[frozenset(COMPASS.values()) - image] = letter
    return letters


LETTER_OF = _letters_by_shape()
LETTERS = [
    sorted({letter for shape, letter in LETTER_OF.items() if len(shape) == count}) or [""]
    for count in range(9)
]


class LifeLike(Law):
    """With more than two states, a cell that fails to survive fades through the rest."""

    family = "life-like"

    def __init__(
        self, born: Iterable[Condition], kept: Iterable[Condition], neighbourhood: str, states: int
    ) -> None:
        self.born, self.kept = frozenset(born), frozenset(kept)
        self.neighbourhood, self.states = neighbourhood, states
        self.neighbours = NEIGHBOURHOODS[neighbourhood]
        births, survivals = _spell(self.born), _spell(self.kept)
        counts = f"B{births}/S{survivals}" if states == 2 else f"{survivals}/{births}/{states}"
        self.name = counts + neighbourhood
        totalistic = not re.search("[a-z]", births + survivals)
        self.birth = frozenset(map(int, births)) if totalistic else None
        self.survival = frozenset(map(int, survivals)) if totalistic else None
        self._check(totalistic)

    @classmethod
    def of(
        cls, birth: Iterable[int], survival: Iterable[int], neighbourhood: str = "", states: int = 2
    ) -> Self:
        born, kept = (_conditions("".join(map(str, counts))) for counts in (birth, survival))
        return cls(born, kept, neighbourhood, states)

    @classmethod
    def parse(cls, text: str) -> Self | None:
        for spelling in SPELLINGS:
            if match := spelling.fullmatch(text):
                states = int(match.groupdict().get("n") or 2)
                born, kept = _conditions(match["b"]), _conditions(match["s"] or "")
                return cls(born, kept, match["near"].upper(), states)
        return None

    def _check(self, totalistic: bool) -> None:
        if any(count > len(self.neighbours) for count, _letter in self.born | self.kept):
            raise _too_many(len(self.neighbours))
        if self.neighbourhood and not totalistic:
            raise InputError(
                "unsupported-rule",
                _("Non-totalistic rules such as %(rule)s are supported only with 8 neighbours."),
                rule=self.name,
            )
        check_states(self.states)

    def next_state(self, cell: int, around: Sequence[int]) -> int:
        if cell > 1:
            return (cell + 1) % self.states
        live = frozenset(
            at for at, state in zip(self.neighbours, around, strict=True) if state == 1
        )
        condition = len(live), LETTER_OF.get(live, "")
        if cell == 0:
            return int(condition in self.born)
        return 1 if condition in self.kept else 2 % self.states

    def summarise(self, seen: States, state: int) -> States:
        seen = (*seen, int(state == 1))
        return seen if self.birth is None else tuple(sorted(seen))

    @cached_property
    def colours(self) -> tuple[str, ...]:
        return fading_colours(self.states)

    def details(self) -> Json:
        return {
            "birth": None if self.birth is None else sorted(self.birth),
            "survival": None if self.survival is None else sorted(self.survival),
            "neighbourhood": self.neighbourhood,
        }


def _conditions(text: str) -> set[Condition]:
    conditions: set[Condition] = set()
    for digit, minus, letters in re.findall(r"(\d)(-?)([a-z]*)", text):
        count = int(digit)
        if count > 8:
            raise _too_many(8)
        if strange := sorted(set(letters) - set(LETTERS[count])):
            raise InputError(
                "rule",
                _("In a rule, the letter “%(letter)s” cannot follow %(count)s."),
                letter=strange[0],
                count=count,
            )
        chosen = letters if letters and not minus else set(LETTERS[count]) - set(letters)
        conditions.update((count, letter) for letter in chosen)
    return conditions


def _spell(conditions: frozenset[Condition]) -> str:
    text = ""
    for count, letters in enumerate(LETTERS):
        present = [letter for letter in letters if (count, letter) in conditions]
        absent = [letter for letter in letters if letter not in present]
        if present:
            shortest = min("".join(present), "-" + "".join(absent), key=len)
            text += f"{count}{shortest if absent else ''}"
    return text


def _too_many(most: int) -> InputError:
    return InputError(
        "rule", _("The rule counts more neighbours than the %(most)s that a cell has."), most=most
    )
