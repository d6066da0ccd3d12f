"""A `@TABLE`: transitions with variables and symmetries, of which the first that fits is taken.

Each transition is spelled out into cases, one for each symmetric image and each value of its
repeated variables. A set of cases is an integer with a bit for each, so reading a neighbour is
one `&`, and the sets that remain are the nodes of the law's tree.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import chain, product
from math import prod
from operator import and_

import numpy as np

from puzzles.engines.limits import Limit
from puzzles.engines.messages import InputError, _, excerpt
from puzzles.subjects.life.engine.reference import Cell
from puzzles.subjects.life.engine.rules.law import (
    HEXAGONAL,
    MAX_STATES,
    MOORE,
    VON_NEUMANN,
    States,
    Tree,
)

Line = tuple[int, str]
Inputs = tuple[States, ...]
"""The states that each input may have."""

CASES = Limit(
    "RECREATIONS_MAX_RULE_TRANSITIONS",
    200_000,
    _("Spelled out, the rule table is past the limit of %(limit)s transitions."),
)
ENTRIES_PER_CASE = 20
MAX_BITS = 2**33
"""Of all the sets of cases that are made on the way to the tree."""

N, NE, E, SE, S, SW, W, NW = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
# The order of a transition's columns, the order of the tree, and the turns that there are.
NEIGHBOURHOODS = {
    "moore": ((N, NE, E, SE, S, SW, W, NW), MOORE, (4, 8)),
    "vonneumann": ((N, E, S, W), VON_NEUMANN, (4,)),
    "hexagonal": ((N, E, SE, S, W, NW), HEXAGONAL, (2, 3, 6)),
    "onedimensional": ((W, E), (W, E), ()),
}
SETTING = re.compile(r"(n_states|neighbou?rhood|symmetries)\s*:\s*(\w{1,30})", re.I | re.ASCII)
VARIABLE = re.compile(r"var\s+([^\s={]+)(?:\s*=\s*|\s*(?=\{))(\{[^{}]*\}|[^{}]+)", re.I)


def bad_line(line: Line) -> InputError:
    return InputError(
        "rule-table",
        _("The rule file cannot be read at “%(text)s”."),
        line=line[0],
        text=excerpt(line[1]),
    )


def read_table(lines: list[Line]) -> tuple[int, tuple[Cell, ...], Tree]:
    table = Table()
    for line in lines:
        if setting := SETTING.fullmatch(line[1]):
            table.set(setting[1].lower(), setting[2].lower(), line)
        elif not (table.states and table.columns):
            break
        elif variable := VARIABLE.fullmatch(line[1]):
            words = _words(variable[2].strip("{}"))
            values = (state for word in words for state in table.values(word, line))
            table.variables[variable[1]] = tuple(dict.fromkeys(values))
        else:
            table.add(line)
    if not (table.states and table.columns):
        raise InputError(
            "rule-table", _("A @TABLE begins with n_states, neighborhood and symmetries.")
        )
    return table.states, table.neighbours, table.tree()


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


class Table:
    def __init__(self) -> None:
        self.states = 0
        self.columns: tuple[Cell, ...] = ()
        self.neighbours: tuple[Cell, ...] = ()
        self.turns: tuple[int, ...] = ()
        self.symmetry = "none"
        self.variables: dict[str, States] = {}
        self.cases: dict[Inputs, int] = {}
        self.spelled = self.looked_up = 0
        self.most = CASES.value

    def set(self, key: str, value: str, line: Line) -> None:
        if key == "symmetries":
            self.symmetry = value
        elif self.cases or self.variables:
            raise bad_line(line)
        elif key == "n_states" and value.isdecimal() and 2 <= int(value) <= MAX_STATES:
            self.states = int(value)
        elif key != "n_states" and value in NEIGHBOURHOODS:
            self.columns, self.neighbours, self.turns = NEIGHBOURHOODS[value]
        else:
            raise bad_line(line)

    def values(self, word: str, line: Line) -> States:
        if word in self.variables:
            self.looked_up += len(self.variables[word])
            if self.looked_up > 5 * ENTRIES_PER_CASE * self.most:
                raise CASES.error()
            return self.variables[word]
        if word.isascii() and word.isdecimal() and len(word) < 4 and int(word) < self.states:
            return (int(word),)
        raise bad_line(line)

    def add(self, line: Line) -> None:
        *words, output = list(line[1]) if line[1].isdecimal() else _words(line[1]) or [""]
        if len(words) != len(self.columns) + 1:
            raise bad_line(line)
        uses = Counter([*words, output])
        values = {word: self.values(word, line) for word in uses}
        if not all(values.values()) or (uses[output] == 1 and len(values[output]) > 1):
            raise bad_line(line)
        # A variable that appears twice stands for the same state both times.
        bound = sorted((word for word in uses if uses[word] > 1), reverse=True)
        if prod(len(values[word]) for word in bound) > self.most:
            raise CASES.error()
        for choice in product(*(values[word] for word in bound)):
            chosen = values | {word: (state,) for word, state in zip(bound, choice, strict=True)}
            cell, *ring = (chosen[word] for word in words)
            for image in self._images(tuple(ring), line):
                self.cases.setdefault((*image, cell), chosen[output][0])
                self.spelled += 1
                if self.spelled > self.most:
                    raise CASES.error()

    def _images(self, ring: Inputs, line: Line) -> Iterator[Inputs]:
        if self.symmetry == "permute":
            yield from _arrangements(ring)
            return
        match = re.fullmatch(r"none|(?:rotate(\d))?(reflect(?:_horizontal)?)?", self.symmetry)
        if not match or (match[1] and int(match[1]) not in self.turns):
            raise InputError(
                "rule-table",
                _("This neighbourhood has no symmetry “%(name)s”."),
                line=line[0],
                name=self.symmetry,
            )
        for turn in range(0, len(ring), len(ring) // int(match[1] or 1)):
            turned = ring[turn:] + ring[:turn]
            yield turned
            if match[2]:
                yield turned[::-1] if len(ring) == 2 else turned[:1] + turned[:0:-1]

    def tree(self) -> Tree:
        order = [*map(self.columns.index, self.neighbours), len(self.columns)]
        # A cell that no transition fits stays as it is.
        anything = (tuple(range(self.states)),) * len(self.columns)
        cases = [*self.cases, *((*anything, (state,)) for state in range(self.states))]
        outputs = [*self.cases.values(), *range(self.states)]
        fits = [self._fitting([case[column] for case in cases]) for column in order]
        budget = min(ENTRIES_PER_CASE * self.most, MAX_BITS // len(cases))
        everything = (1 << len(cases)) - 1
        # After each level, the cases that no later neighbour can rule out.
        sure = [
            reduce(and_, chain(*fits[level + 1 : -1]), everything)
            for level in range(len(order) - 1)
        ]

        def spend() -> None:
            nonlocal budget
            budget -= self.states // 2  # once for a node's set of cases, and once for its branches
            if budget < 0:
                raise CASES.error()

        def unshadowed(level: int, remaining: int) -> int:
            """Without the cases that come after a sure one for the same cell."""
            kept = 0
            for fitting in fits[-1]:
                fit = remaining & fitting
                later = (fit & sure[level]).bit_length() - 1
                kept |= fit >> later << later
            return kept

        simplified: dict[tuple[int, int], int] = {}

        def branches(level: int, remaining: int) -> Iterator[int]:
            spend()
            for fitting in fits[level]:
                if (key := (level, remaining & fitting)) not in simplified:
                    spend()
                    simplified[key] = unshadowed(*key)
                yield simplified[key]

        def outcomes(remaining: int) -> list[int]:
            return [outputs[len(cases) - (remaining & fit).bit_length()] for fit in fits[-1]]

        return Tree.grow(len(self.columns), everything, branches, outcomes)

    def _fitting(self, allowed: list[States]) -> list[int]:
        """For each state of one input, the cases that allow it. The first is the highest bit."""
        kinds: dict[States, int] = {}
        which = np.array([kinds.setdefault(states, len(kinds)) for states in reversed(allowed)])
        allows = np.zeros((self.states, len(kinds)), bool)
        for states, kind in kinds.items():
            allows[list(states), kind] = True
        rows = (np.packbits(row[which], bitorder="little").tobytes() for row in allows)
        return [int.from_bytes(row, "little") for row in rows]


def _arrangements(ring: Inputs) -> Iterator[Inputs]:
    """Each distinct order, once."""
    if not ring:
        yield ()
    for first in dict.fromkeys(ring):
        at = ring.index(first)
        for rest in _arrangements(ring[:at] + ring[at + 1 :]):
            yield (first, *rest)
