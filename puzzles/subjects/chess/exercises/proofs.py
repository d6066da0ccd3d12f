"""What the exercises share whose answer is a construction, or a proof drawn on the board."""

from collections.abc import Iterable
from random import Random
from typing import Any, Literal

from puzzles.engines import tours
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_names
from puzzles.exercises.base import Instance
from puzzles.exercises.marks import Mark, wrong
from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.geometry.moves import STRAIGHT
from puzzles.subjects.chess.engine.marks import Arrow, Marks
from puzzles.subjects.chess.engine.proofs.graphs import step_graph
from puzzles.subjects.chess.engine.proofs.pictures import in_order
from puzzles.subjects.chess.exercises import boards

HOLES = notice("holes", _("The darkest squares are holes."))


class Places:
    """Reads the squares of an answer. A hole is read too, so that the mark can point at it."""

    def __init__(self, instance: Instance) -> None:
        self.diagram = boards.diagram_of(instance)
        whole = Diagram(self.diagram.width, self.diagram.height)
        self._named = {square.name: square for square in whole.squares()}

    def read(self, value: object) -> list[Square]:
        return [self._named[name] for name in as_names(value, self._named)]

    def on_a_hole(self, squares: Iterable[Square]) -> Mark | None:
        if hole := min(self.diagram.holes.intersection(squares), default=None):
            return flawed(notice("hole", _("%(at)s is a hole."), at=hole.name), [hole])
        return None


def flawed(
    message: Message,
    squares: Iterable[Square],
    mistake: str = "",
    link: Literal["", "line", "arrow"] = "",
) -> Mark:
    """The squares at fault are ringed, and perhaps joined."""
    names = in_order(squares)
    arrows = [Arrow(names, "wrong", 0.7, head=link == "arrow")] if link else []
    marks = Marks(rings=dict.fromkeys(names, "wrong"), arrows=arrows)
    return wrong(message, boards.witness(marks), mistake)


def posed(diagram: Diagram, solution: Json, marks: Marks | None = None, **public: Any) -> Instance:
    return {"public": boards.shown(diagram, marks) | public, "private": {"solution": solution}}


def holed(random: Random, width: int, height: int, holes: int) -> Diagram:
    """A board with holes at random, which is still in one part."""
    every = list(Diagram(width, height).squares())
    while True:
        diagram = Diagram(width, height, frozenset(random.sample(every, holes)))
        if len(tours.pieces(step_graph(diagram.squares(), STRAIGHT))) == 1:
            return diagram


def made_of(squares: Iterable[Square]) -> Diagram:
    """The smallest board that has these squares, moved into its corner, and no others."""
    squares = list(squares)
    left, bottom = (min(side) for side in zip(*squares, strict=True))
    moved = {Square(at.file - left, at.rank - bottom) for at in squares}
    width, height = (max(side) + 1 for side in zip(*moved, strict=True))
    return Diagram(width, height, frozenset(Diagram(width, height).squares()) - moved)


def holes_legend(instance: Instance) -> list[Message]:
    return [HOLES] if boards.diagram_of(instance).holes else []
