"""Two players take turns to move one piece towards a corner, and the last move wins."""

from collections.abc import Collection
from functools import cached_property
from itertools import islice

from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.proofs.graphs import Graph, ray

CORNERS = {
    "bottom-left": (-1, -1),
    "bottom-right": (1, -1),
    "top-left": (-1, 1),
    "top-right": (1, 1),
}
LETTERS = {"rook": "R", "king": "K", "queen": "Q"}


class CornerGame:
    """No move leads away from the corner, and a hole stops the piece."""

    def __init__(self, diagram: Diagram, piece: str, corner: str) -> None:
        across, up = CORNERS[corner]
        steps = [(across, 0), (0, up)] + ([] if piece == "rook" else [(across, up)])
        reach, squares = 1 if piece == "king" else None, set(diagram.squares())
        nearest_first = sorted(squares, key=lambda at: (-across * at.file - up * at.rank, at))
        self.moves: Graph = {
            at: [to for step in steps for to in islice(ray(squares, at, step), reach)]
            for at in nearest_first
        }

    @property
    def ends(self) -> list[Square]:
        """The corner, and any square that holes have made a dead end."""
        return [square for square, moves in self.moves.items() if not moves]

    @cached_property
    def losing(self) -> set[Square]:
        """For the player who is to move."""
        found = set[Square]()
        for square, moves in self.moves.items():
            if found.isdisjoint(moves):
                found.add(square)
        return found

    def best_move(self, square: Square) -> Square:
        """To a losing square if there is one; else the move that leaves most room for a slip."""
        return max(self.moves[square], key=lambda to: (to in self.losing, len(self.moves[to])))

    def flaw(self, shaded: Collection[Square]) -> tuple[Square, Square] | None:
        """A move from a shaded square to another, or to a square with no move back to one.

        Without such a move the second player can always return to a shaded square, and so wins.
        """
        moves = [(at, to) for at in self.moves if at in shaded for to in self.moves[at]]
        joining = (move for move in moves if move[1] in shaded)
        unanswered = (move for move in moves if not any(at in shaded for at in self.moves[move[1]]))
        return next(joining, None) or next(unanswered, None)
