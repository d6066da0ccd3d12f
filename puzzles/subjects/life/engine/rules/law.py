"""A law gives a cell's next state from its own state and its neighbours'."""

import colorsys
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from puzzles.engines import svg
from puzzles.engines.messages import InputError, Json, _
from puzzles.subjects.life.engine.reference import Cell

# Neighbours come in the order of Golly's rule trees.
VON_NEUMANN: tuple[Cell, ...] = ((0, -1), (-1, 0), (1, 0), (0, 1))
MOORE: tuple[Cell, ...] = ((-1, -1), (1, -1), (-1, 1), (1, 1), *VON_NEUMANN)
HEXAGONAL = tuple((dx, dy) for dx, dy in MOORE if dx * dy != -1)
NEIGHBOURHOODS = {"": MOORE, "V": VON_NEUMANN, "H": HEXAGONAL}
MAX_STATES = 256
MAX_JSON_ENTRIES = 400_000
PALETTE = (svg.ACTION, svg.WRONG, svg.HALO, svg.TEAL, svg.INK, svg.RIGHT, svg.MUTED)

States = tuple[int, ...]
Seen = TypeVar("Seen", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Tree:
    """A law as a decision diagram, which is how every stepper runs it.

    Start at `root`. For each neighbour in turn, and last for the cell itself, go on to
    `nodes[here + state]`. The number reached at the end is the cell's next state.
    """

    nodes: NDArray[np.int32]
    root: int

    @classmethod
    def grow(
        cls,
        depth: int,
        start: Seen,
        branches: Callable[[int, Seen], Iterable[Seen]],
        outcomes: Callable[[Seen], Iterable[int]],
    ) -> "Tree":
        """`branches` sums up what is known after each state of the next neighbour."""
        rows: dict[tuple[int, States], int] = {}
        visited: dict[tuple[int, Seen], int] = {}

        def visit(level: int, seen: Seen) -> int:
            if (level, seen) not in visited:
                if level == depth:
                    row = tuple(outcomes(seen))
                else:
                    row = tuple(visit(level + 1, further) for further in branches(level, seen))
                visited[level, seen] = rows.setdefault((level, row), len(rows) * len(row))
            return visited[level, seen]

        root = visit(0, start)
        return cls(np.array([row for _, row in rows], np.int32).ravel(), root)


class Law(ABC):
    """State 0 is the background, and stays as it is where nothing else is near."""

    family: ClassVar[str]
    name: str
    states: int
    neighbours: tuple[Cell, ...] = MOORE
    radius: int = 1
    """How far the neighbours reach, along x or y."""
    background: Literal["", "alive", "strobing", "rows"] = ""
    """Unless it is dead, state 0 stands for a background that is alive: always, in odd
    generations, or in some rows. The other states are then the cells that differ from it."""
    base: int = 2
    """Jumps are fastest to the powers of this number."""
    source: str = ""
    """The text of the rule file, for a law that its name alone does not define."""

    @abstractmethod
    def next_state(self, cell: int, around: Sequence[int]) -> int: ...

    def summarise(self, seen: States, state: int) -> States:
        """`(*seen, state)`, or simpler neighbours that the law cannot tell from those."""
        return (*seen, state)

    @cached_property
    def tree(self) -> Tree:
        states = range(self.states)
        nothing: States = ()
        return Tree.grow(
            len(self.neighbours),
            nothing,
            lambda level, seen: (self.summarise(seen, state) for state in states),
            lambda seen: (self.next_state(cell, seen) for cell in states),
        )

    @cached_property
    def table(self) -> NDArray[np.uint8]:
        """For two states: the outcome of each 3×3 block, whose cells are bits in reading order."""
        blocks = np.arange(512)
        here = np.full(512, self.tree.root)
        for dx, dy in (*self.neighbours, (0, 0)):
            here = self.tree.nodes[here + (blocks >> (3 * dy + dx + 4) & 1)]
        return here.astype(np.uint8)

    @cached_property
    def colours(self) -> tuple[str, ...]:
        return default_colours(self.states)

    @property
    def written_states(self) -> int:
        """A file tells a strobing law's two live states apart by its generation, as Golly does."""
        return 2 if self.background == "strobing" else self.states

    @property
    def effort(self) -> int:
        """What a square costs the stepper on arrays, beside a two-state law's."""
        return 1 if self.states == 2 else 4

    def tree_json(self) -> Json:
        """Empty for a tree too large to send to a browser."""
        if len(self.tree.nodes) > MAX_JSON_ENTRIES:
            return {}
        inputs = [*map(list, self.neighbours), [0, 0]]
        return {"inputs": inputs, "root": self.tree.root, "nodes": self.tree.nodes.tolist()}

    def details(self) -> Json:
        """What an editor of this family of laws needs."""
        return {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Law) and (self.name, self.source) == (other.name, other.source)

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


def check_states(states: int) -> None:
    if not 2 <= states <= MAX_STATES:
        raise InputError("rule", _("A rule has from 2 to %(most)s states."), most=MAX_STATES)


def fading_colours(states: int) -> tuple[str, ...]:
    return svg.PAPER, svg.INK, *gradient((200, 70, 20), (242, 194, 48), states - 2)


def default_colours(states: int) -> tuple[str, ...]:
    if states == 2:
        return svg.PAPER, svg.INK
    # Steps of the golden angle keep any number of hues apart.
    hues = (colorsys.hls_to_rgb(state * 0.382 % 1, 0.5, 0.6) for state in range(8, states))
    more = (hex_colour(255 * part for part in hue) for hue in hues)
    return (svg.PAPER, *PALETTE, *more)[:states]


def hex_colour(parts: Iterable[float]) -> str:
    return "#" + "".join(f"{round(part):02X}" for part in parts)


def gradient(first: Sequence[int], last: Sequence[int], count: int) -> list[str]:
    return [hex_colour(parts) for parts in np.linspace(first, last, count)]
