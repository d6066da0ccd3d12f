"""B0 rules, under which empty space comes alive. As in Golly, a pattern holds the cells that
differ from the background, which is either alive for good or alive in every other generation.
"""

from collections.abc import Sequence
from functools import cached_property

from puzzles.engines import svg
from puzzles.engines.messages import InputError, _
from puzzles.subjects.life.engine.rules.law import Law, States

ON_DEAD, ON_LIVE = 1, 2
"""Where the background changes, a cell's state tells which it differs from."""
TWO_BACKGROUNDS = svg.PAPER, svg.INK, svg.ACTION


class Inverted(Law):
    """The background is always alive, so the pattern's cells are the dead ones."""

    family = "b0"
    states = 2
    background = "alive"

    def __init__(self, law: Law) -> None:
        self.law, self.name, self.neighbours = law, law.name, law.neighbours

    def next_state(self, cell: int, around: Sequence[int]) -> int:
        return 1 - self.law.next_state(1 - cell, [1 - state for state in around])


class Strobing(Law):
    """The cells carry the generation's parity, so every engine runs this as an ordinary law."""

    family = "b0"
    states = 3
    background = "strobing"

    def __init__(self, law: Law) -> None:
        self.law, self.name, self.neighbours = law, law.name, law.neighbours

    def next_state(self, cell: int, around: Sequence[int]) -> int:
        is_odd = ON_LIVE in (cell, *around)
        cell, *around = (int(bool(state) != is_odd) for state in (cell, *around))
        lives = self.law.next_state(cell, around)
        return ON_DEAD * lives if is_odd else ON_LIVE * (1 - lives)

    def summarise(self, seen: States, state: int) -> States:
        phase = max((*seen, state))
        return tuple(phase * bool(other) for other in (*seen, state))

    @cached_property
    def colours(self) -> tuple[str, ...]:
        return TWO_BACKGROUNDS


def against_background(law: Law) -> Law:
    """The law itself, if it leaves empty space empty."""
    count = len(law.neighbours)
    if not law.next_state(0, [0] * count):
        return law
    if law.states > 2:
        raise needs_two_states(law.name)
    return Inverted(law) if law.next_state(1, [1] * count) else Strobing(law)


def needs_two_states(name: str) -> InputError:
    return InputError(
        "unsupported-rule",
        _(
            "%(rule)s is a B0 rule: all of empty space comes alive. "
            "That is supported only with two states, and not in a rule table."
        ),
        rule=name,
    )
