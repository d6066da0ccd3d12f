"""A piece and the square to which it travels, as the exercises on routes keep them."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple, Self

from puzzles.analyses.params import Text
from puzzles.engines.messages import Json, _
from puzzles.exercises.base import Instance, unfit
from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.geometry.paths import Paths, shortest_paths
from puzzles.subjects.chess.engine.marks import Marks
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises import boards

# Of a teacher's board, which may have hundreds.
MAX_TRIED = 150
WIDTH = 7

START = Text("start", _("The piece's square"), help=_("Such as e1. Left out, one is chosen."))
END = Text("end", _("The square to reach"), help=_("Such as d8. Left out, one is chosen."))


class Journey(NamedTuple):
    diagram: Diagram
    start: Square
    end: Square

    @classmethod
    def of(cls, instance: Instance) -> Self:
        start, end = boards.squares_of(instance["public"][name] for name in ("start", "end"))
        return cls(boards.diagram_of(instance), start, end)

    @classmethod
    def upwards(cls, random: Random, moves: int, holes: int, width: int = WIDTH) -> Self:
        """A king's, from the first rank to the last of a board just tall enough."""
        start = Square(random.randrange(width), 0)
        end = Square(random.choice([f for f in range(width) if abs(f - start.file) < 3]), moves)
        plain = Diagram(width, moves + 1, pieces={start: "K"})
        inner = cls(plain, start, end).on_the_way()
        dug = frozenset(random.sample(inner, min(holes, len(inner))))
        return cls(Diagram(width, moves + 1, dug, plain.pieces), start, end)

    def turned(self, quarters: int) -> Self:
        if not quarters:
            return self
        diagram = self.diagram

        def turn(at: Square) -> Square:
            return Square(at.rank, diagram.width - 1 - at.file)

        pieces = {turn(at): piece for at, piece in diagram.pieces.items()}
        board = Diagram(diagram.height, diagram.width, frozenset(map(turn, diagram.holes)), pieces)
        return type(self)(board, turn(self.start), turn(self.end)).turned(quarters - 1)

    def paths(self) -> Paths:
        return shortest_paths(self.diagram, self.start, self.end)

    def on_the_way(self) -> list[Square]:
        return [square for square in self.paths().table if square not in (self.start, self.end)]

    def shown(self) -> Json:
        goal = Marks(rings={self.end.name: "right"})
        return boards.shown(self.diagram, goal) | {"start": self.start.name, "end": self.end.name}


def own_journeys(puzzle: Puzzle, kinds: str, random: Random, params: Json) -> Iterator[Journey]:
    """In random order, from the `start` and to the `end` where the author has chosen them."""
    diagram = boards.own_board(puzzle)
    ends = [square for square in diagram.squares() if square not in diagram.pieces]
    if params.get("end"):
        if (end := diagram.square(params["end"])) not in ends:
            raise unfit(_("%(at)s is not a free square. Choose another."), at=end.name)
        ends = [end]
    starts = boards.own_pieces(diagram, kinds, random, params.get("start"))
    journeys = [Journey(diagram, start, end) for start in starts for end in ends]
    return iter(random.sample(journeys, min(len(journeys), MAX_TRIED)))
