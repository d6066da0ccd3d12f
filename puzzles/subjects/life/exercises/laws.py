"""Laws of birth and survival by the count of eight neighbours, on the endless board."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from puzzles.engines.messages import Json, _
from puzzles.exercises.base import unfit
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.reference import World, neighbours
from puzzles.subjects.life.engine.rules import LifeLike


class Laws(NamedTuple):
    birth: Collection[int]
    survival: Collection[int]

    def step(self, world: World) -> World:
        counts = Counter(near for cell in world for near in neighbours(cell))
        born = {cell for cell, n in counts.items() if n in self.birth and cell not in world}
        return born | {cell for cell in world if counts[cell] in self.survival}

    def to_json(self) -> Json:
        return {"birth": sorted(self.birth), "survival": sorted(self.survival)}

    @property
    def name(self) -> str:
        return "B{}/S{}".format(*("".join(map(str, sorted(counts))) for counts in self))


CONWAY = Laws({3}, {2, 3})


def laws_of(puzzle: Pattern) -> Laws:
    law = puzzle.rule.law
    plain = law.states == 2 and not puzzle.rule.grid
    if (
        plain
        and isinstance(law, LifeLike)
        and not law.neighbourhood
        and law.birth
        and law.survival is not None
    ):
        return Laws(law.birth, law.survival)
    raise unfit(_("This question needs a B/S rule with eight neighbours, on the plane."))
