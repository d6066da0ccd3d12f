"""Covering a board with dominoes. By Hall's theorem, a board with no tiling has crowded squares."""

from collections.abc import Iterable

from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.geometry.moves import STRAIGHT
from puzzles.subjects.chess.engine.proofs.graphs import is_dark, step_graph
from puzzles.subjects.chess.engine.proofs.matching import Matching

Domino = tuple[Square, Square]


class Dominoes:
    def __init__(self, diagram: Diagram) -> None:
        self.graph = step_graph(diagram.squares(), STRAIGHT)
        self.dark = [square for square in self.graph if is_dark(square)]
        self.light = [square for square in self.graph if not is_dark(square)]

    def neighbours(self, squares: Iterable[Square]) -> set[Square]:
        return {near for square in squares for near in self.graph[square]}

    def most(self) -> list[Domino]:
        """As many dominoes as fit."""
        return Matching(self.graph, self.dark).pairs()

    def crowded(self) -> list[Square]:
        """Squares that outnumber their neighbours; none, if there is a tiling."""
        if len(self.dark) != len(self.light):
            return max(self.dark, self.light, key=len)
        matching = Matching(self.graph, self.dark)
        return min((matching.rivals([at]) for at in matching.unmatched()), key=len, default=[])

    def partners(self, squares: Iterable[Square]) -> list[Domino]:
        """As many of these squares as can have a neighbour each, without overlapping."""
        chosen = set(squares)
        graph = {
            at: [to for to in near if at in chosen or to in chosen]
            for at, near in self.graph.items()
        }
        return Matching(graph, self.dark).pairs()
