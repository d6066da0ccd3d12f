"""`History` and `Super`: any two-state law in the odd states, with trails, marks and labels.

A cell's next state depends on whether it lives by the plain law, and on which states are among
its neighbours, wherever they are. So the tree is the product of the plain law's tree and a small
machine that collects those states.
"""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property, reduce
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.engines import svg
from puzzles.engines.messages import InputError, Json, _
from puzzles.subjects.life.engine.rules.law import Law, Tree

ON, TRAIL, MARKED_ON, MARKED_OFF, START, WALL, GATE_ON, GATE_OFF = range(1, 9)
NO_TRAIL, VANISHING, REMOVABLE, LABEL, HIDDEN = 13, 14, 16, 18, 24
"""Of `Super`. From 13 on, live cells leave no trail, and the even states are labels."""
OTHER_TRAILS = frozenset({9, 11})
NEXT_LABEL = {18: 22, 22: 20, 20: 18}
"""Each gives way to the next, if that is a neighbour."""

Kinds = frozenset[int]


class Machine(NamedTuple):
    following: NDArray[np.int32]
    """`[seen, state]`: what has been seen after one more neighbour. It begins at 0."""
    outcomes: NDArray[np.int32]
    """`[seen, lives, cell]`: the cell's next state."""


class Marked(Law):
    family = "history"
    suffix: ClassVar[str]

    def __init__(self, law: Law) -> None:
        self.name = ("Life" if law.name == "B3/S23" else law.name) + self.suffix
        if law.states > 2 or law.background or law.family == "larger":
            raise InputError(
                "unsupported-rule",
                _(
                    "“%(suffix)s” cannot follow %(rule)s. It needs a rule of two states, "
                    "without B0, that is not Larger than Life."
                ),
                suffix=self.suffix,
                rule=law.name,
            )
        self.law, self.neighbours = law, law.neighbours

    def next_state(self, cell: int, around: Sequence[int]) -> int:
        lives = self.law.next_state(cell % 2, [state % 2 for state in around])
        return _outcome(cell, bool(lives), frozenset(around))

    @classmethod
    @abstractmethod
    def simplified(cls, kinds: Kinds) -> Kinds:
        """Fewer kinds of neighbour, which have the same effect whatever is added to them."""

    @classmethod
    @cache
    def machine(cls) -> Machine:
        states = range(cls.states)
        seen: list[Kinds] = [frozenset()]
        numbers, following = {seen[0]: 0}, []
        for kinds in seen:
            row = [cls.simplified(kinds | {state}) for state in states]
            for new in row:
                if numbers.setdefault(new, len(seen)) == len(seen):
                    seen.append(new)
            following.append([numbers[new] for new in row])
        outcomes = [
            [[_outcome(cell, lives, kinds) for cell in states] for lives in (False, True)]
            for kinds in seen
        ]
        return Machine(np.array(following, np.int32), np.array(outcomes, np.int32))

    @cached_property
    def tree(self) -> Tree:
        plain, (following, outcomes) = self.law.tree, self.machine()
        cells, size = np.arange(self.states), following.size
        children = plain.nodes.reshape(-1, 2)[:, cells % 2]
        nodes = (children // 2 * size)[:, None] + following * self.states
        last = reduce(
            lambda level, _input: np.unique(children[level // 2]),
            self.neighbours,
            np.array([plain.root]),
        )
        nodes[last // 2] = outcomes[:, children[last // 2], cells].swapaxes(0, 1)
        return Tree(nodes.ravel(), plain.root // 2 * size)

    def tree_json(self) -> Json:
        """The two factors, which the browser multiplies out: the product can be megabytes."""
        following, outcomes = (table.ravel().tolist() for table in self.machine())
        return self.law.tree_json() | {"marks": {"following": following, "outcomes": outcomes}}


class History(Marked):
    suffix = "History"
    states = 7

    @classmethod
    def simplified(cls, kinds: Kinds) -> Kinds:
        return kinds & {WALL}

    @cached_property
    def colours(self) -> tuple[str, ...]:
        return svg.PAPER, svg.INK, svg.LINE, svg.ACTION, svg.HALO, svg.RIGHT, svg.WRONG


class Super(Marked):
    suffix = "Super"
    states = 26

    @classmethod
    def simplified(cls, kinds: Kinds) -> Kinds:
        labels = {WALL} if WALL in kinds else kinds & {VANISHING, *NEXT_LABEL}
        parents = frozenset(state for state in kinds if state % 2)
        child = _child_of(parents)
        if child == ON and parents - {MARKED_ON}:
            parents = frozenset({ON})
        elif child == NO_TRAIL and len(parents) > 1 and MARKED_ON not in parents:
            parents = frozenset({GATE_ON, NO_TRAIL})
        return parents | labels

    @cached_property
    def colours(self) -> tuple[str, ...]:
        # From 7 on, in pairs: a vivid live state, and a duller dead one.
        more = """E8559F 8A5A9C 1E9BE0 56789C 20B5A5 548A72 9AA3B8 C4705C F07860 A8677E
            E89410 B09A6A 10B8D8 8A8A8A 8CBF30 B88A96 18B868 66666E E01878"""
        first = svg.PAPER, svg.INK, svg.LINE, svg.ACTION, svg.HALO, svg.RIGHT, svg.WRONG
        return *first, *(f"#{colour}" for colour in more.split())


def _outcome(cell: int, lives: bool, kinds: Kinds) -> int:
    if WALL in kinds and (cell in (GATE_ON, GATE_OFF) or cell >= NO_TRAIL):
        return 0
    if cell % 2:
        if lives and WALL not in kinds:
            return cell
        return 0 if cell >= NO_TRAIL else MARKED_OFF if cell == START else cell + 1
    parents = frozenset(state for state in kinds if state % 2)
    if lives and cell != WALL:
        return cell - 1 if cell in (MARKED_OFF, GATE_OFF) else _child_of(parents)
    if NEXT_LABEL.get(cell) in kinds:
        return NEXT_LABEL[cell]
    if cell == REMOVABLE and (parents or VANISHING in kinds):
        return VANISHING
    if cell == HIDDEN and (parents or kinds & {VANISHING, LABEL}):
        return LABEL
    return 0 if cell == VANISHING else cell


@cache
def _child_of(parents: Kinds) -> int:
    """Parents of one colour pass it on. A marked cell leaves the choice to a colour without a
    trail, and a gate's cell to one with a trail."""
    colours = parents - {MARKED_ON, GATE_ON}
    colour = min(colours, default=ON)
    if colour > GATE_ON and parents <= {colour, GATE_ON if colour in OTHER_TRAILS else MARKED_ON}:
        return colour
    is_trailless = parents and all(state == GATE_ON or state >= NO_TRAIL for state in parents)
    return NO_TRAIL if is_trailless else ON
