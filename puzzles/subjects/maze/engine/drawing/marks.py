"""What can be drawn over a maze."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from puzzles.subjects.maze.engine.model import Mask, Numbers, Place

LETTERS = {"red": "R", "blue": "B", "yellow": "Y", "green": "G"}


class Way(Protocol):
    """A route or a walk: step i leads from `places[i]` to `places[i + 1]` along `branches[i]`."""

    @property
    def places(self) -> Sequence[Place]: ...
    @property
    def branches(self) -> Sequence[int]: ...


class Path(NamedTuple):
    """A way on a grid needs no branches; on a network it then takes the first that fits."""

    places: Sequence[Place]
    branches: Sequence[int] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Marks:
    routes: Sequence[Way] = ()
    """Halos. The first has step numbers, if they fit; the others are narrower, in another hue."""
    numbered: bool = True
    trails: Sequence[Way] = ()
    """Each in a hue of its own, with its number where it begins."""
    heat: Mapping[Place, float] | NDArray[Any] | None = None
    """From 0, which is not drawn, to 1. An array is indexed by place."""
    labels: Mapping[Place, str] = field(default_factory=dict)
    shaded: Collection[Place] | Mask = ()
    """Places, or a mask indexed by place."""
    islands: Numbers | None = None
    """On a grid, like its plan: 0 is open, 1 the outer wall, and 2 onwards are islands."""
    faces: Sequence[Sequence[int]] = ()
    """On a network, the islands, each as the branch ends that lead round it."""
    tints: Mapping[Place, str] = field(default_factory=dict)
    """On a network of states, the colour on which one comes to each."""
    arrivals: Mapping[Place, Sequence[str]] = field(default_factory=dict)
    """On a colour maze, the states of a node that are marked, by their colours."""
    lit: Collection[Place] = ()
    lit_branches: Collection[int] = ()
    chalk: Way | None = None
    """A walk that left a mark at both ends of a branch on every step."""
    closed: Collection[int] = ()
    """Branches of that walk that have been crossed out."""
    walker: Place | None = None
    ends: bool = True
    """Whether the entrance and the goal are shown."""
    scale: float | None = None
    """Picture units to one of a network's, if they are not to be chosen for it."""
    letters: Mapping[str, str] = field(default_factory=LETTERS.copy)
    """The colours' initials, which a page may translate."""

    def heat_by_place(self, size: int) -> NDArray[np.float32]:
        if isinstance(self.heat, np.ndarray):
            return self.heat.astype(np.float32).ravel()
        heat = np.zeros(size, np.float32)
        if self.heat:
            heat[list(self.heat)] = list(self.heat.values())
        return heat

    def shade_by_place(self, size: int) -> Mask:
        if isinstance(self.shaded, np.ndarray) and self.shaded.dtype == np.bool_:
            return self.shaded.ravel()
        shade = np.zeros(size, np.bool_)
        shade[list(self.shaded)] = True
        return shade
