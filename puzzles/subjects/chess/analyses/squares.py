"""The parameters that name squares, which the geometry's analyses share."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from puzzles.analyses.params import Names, Text
from puzzles.analyses.registry import Cost
from puzzles.engines.messages import InputError, _
from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.drawing import draw
from puzzles.subjects.chess.engine.geometry.moves import MovingPiece
from puzzles.subjects.chess.engine.geometry.paths import Paths, shortest_paths
from puzzles.subjects.chess.engine.geometry.pictures import paths_marks
from puzzles.subjects.chess.engine.puzzle import Puzzle

MAX_INSTANT_SQUARES = 400

START = Text(
    "start",
    _("From"),
    help=_("The square of the piece that travels. A lone piece needs no naming."),
)
END = Text("end", _("To"), required=True, example="d8", help=_("A square, such as d8."))
AVOID = Names(
    "avoid", _("Avoiding"), separators=";, ", help=_("Forbidden squares, such as b6, c5.")
)


def cost_by_size(puzzle: Puzzle) -> Cost:
    is_small = puzzle.diagram.width * puzzle.diagram.height <= MAX_INSTANT_SQUARES
    return Cost.INSTANT if is_small else Cost.SHORT


def moving_piece(diagram: Diagram, start: str | None, avoid: Iterable[str] | None) -> MovingPiece:
    if start is None and len(diagram.pieces) != 1:
        raise InputError("parameter", _("Say on which square the piece stands, in “From” (start)."))
    origin = next(iter(diagram.pieces)) if start is None else diagram.square(start)
    return MovingPiece(diagram, origin, list(map(diagram.square, avoid or ())))


@dataclass(frozen=True)
class Journey:
    diagram: Diagram
    start: Square
    end: Square
    avoid: set[Square]

    @classmethod
    def of(cls, mover: MovingPiece, end: str) -> Self:
        diagram = mover.diagram
        return cls(diagram, mover.start, diagram.square(end), mover.avoid)

    @cached_property
    def paths(self) -> Paths:
        return shortest_paths(self.diagram, self.start, self.end, self.avoid)

    @property
    def table(self) -> dict[str, str]:
        return {square.name: str(count) for square, count in self.paths.table.items()}

    def picture(self) -> str:
        return draw(self.diagram, paths_marks(self.paths, self.end, self.avoid))


def named(squares: Iterable[Square]) -> list[str]:
    return [square.name for square in squares]
