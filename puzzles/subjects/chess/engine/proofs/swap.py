"""Guarini's problem: the fewest moves that exchange knights, or a ring that forbids it."""

from collections.abc import Mapping, Sequence

from puzzles.engines import tours
from puzzles.engines.messages import InputError, OutOfBudget, _
from puzzles.subjects.chess.engine.board import Diagram, PieceSymbol, Square
from puzzles.subjects.chess.engine.proofs.graphs import Graph
from puzzles.subjects.chess.engine.proofs.tour import check_size, knight_graph

MAX_POSITIONS = 300_000

Knights = Mapping[Square, PieceSymbol]
Move = tuple[Square, Square]


class Swap:
    """Any knight may move, to an empty square. `goal` has the same numbers of each colour."""

    def __init__(self, diagram: Diagram, goal: Knights) -> None:
        self.graph: Graph = knight_graph(diagram)
        self.start, self.goal = diagram.pieces, goal

    def fewest_moves(self) -> list[Move] | None:
        """By breadth-first search. A position is one number: White's squares, then Black's."""
        squares, size = list(self.graph), len(self.graph)
        bit = {square: 1 << number for number, square in enumerate(squares)}
        near = {bit[at]: [bit[to] for to in self.graph[at]] for at in squares}
        start, goal = (
            sum(bit[at] << size * (piece == "n") for at, piece in knights.items())
            for knights in (self.start, self.goal)
        )
        before, waiting, board = {start: start}, [start], (1 << size) - 1
        for position in waiting:
            if goal in before:
                break
            if len(waiting) > MAX_POSITIONS:
                words = _("There are too many positions. Take fewer knights or a smaller board.")
                raise OutOfBudget("positions", words)
            taken = position | position >> size
            for shift in (0, size):
                left = position >> shift & board
                while left:
                    left ^= (knight := left & -left)
                    for to in near[knight]:
                        if (
                            not taken & to
                            and (new := position ^ (knight | to) << shift) not in before
                        ):
                            before[new] = position
                            waiting.append(new)
        if goal not in before:
            return None

        def square_of(knight: int) -> Square:
            return squares[(knight.bit_length() - 1) % size]

        moves = []
        while goal != start:
            moves.append((square_of(before[goal] & ~goal), square_of(goal & ~before[goal])))
            goal = before[goal]
        return moves[::-1]

    def stray_move(self, ring: Sequence[Square]) -> Move | None:
        """A move from a square of the ring to any but the two beside it."""
        for place, square in enumerate(ring):
            for to in self.graph[square]:
                if to not in (ring[place - 1], ring[(place + 1) % len(ring)]):
                    return square, to
        return None

    def orders(self, ring: Sequence[Square]) -> tuple[str, str]:
        """The knights round the ring, now and in the goal. `|` is a gap that none crosses."""

        def order(knights: Knights) -> str:
            return "".join(
                ("" if ring[place - 1] in self.graph[at] else "|") + knights.get(at, "")
                for place, at in enumerate(ring)
            )

        return order(self.start), order(self.goal)

    def order_differs(self, ring: Sequence[Square]) -> bool:
        """Whether no sliding along the ring turns the one order into the other."""
        start, goal = self.orders(ring)
        if "|" not in start:
            return len(start) != len(goal) or goal not in start + start

        def from_first_gap(order: str) -> str:
            return order[order.index("|") :] + order[: order.index("|")]

        return from_first_gap(start) != from_first_gap(goal)

    def rings(self) -> list[list[Square]]:
        """In order, each part of the board that unfolds into a ring or a row."""
        found = []
        for part in tours.pieces(self.graph):
            if all(len(self.graph[at]) <= 2 for at in part):
                ring = [min(part, key=lambda at: len(self.graph[at]))]
                while len(ring) < len(part):
                    ring.append(next(to for to in self.graph[ring[-1]] if to not in ring))
                found.append(ring)
        return found

    def proof(self) -> list[Square] | None:
        return next(filter(self.order_differs, self.rings()), None)


def wished_swap(diagram: Diagram, white: list[str] | None, black: list[str] | None) -> Swap:
    """The knights of a user's board. Unless squares are named, the colours change places."""
    knights = {at: piece for at, piece in diagram.pieces.items() if piece in "Nn"}
    check_size(diagram)
    if set(knights.values()) != {"N", "n"}:
        raise InputError("knights", _("Put white and black knights on the board first."))
    goal: dict[Square, PieceSymbol] = {}
    for piece, named in (("N", white), ("n", black)):
        others = [at for at in knights if knights[at] != piece]
        goal |= dict.fromkeys(map(diagram.square, named) if named else others, piece)
    if sorted(goal.values()) != sorted(knights.values()) or not diagram.holes.isdisjoint(goal):
        words = _("Each knight needs a square of its own to end on. Name them for both colours.")
        raise InputError("goal", words)
    if goal == knights:
        raise InputError("goal", _("The knights are on those squares already."))
    return Swap(Diagram(diagram.width, diagram.height, diagram.holes, knights), goal)
