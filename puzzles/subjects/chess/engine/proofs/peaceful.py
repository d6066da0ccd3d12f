"""The most pieces of one kind that do not attack each other, and the groups that prove it.

Within a group any two squares attack each other, so it holds one piece at most. By König's theorem
rooks, bishops and knights always have as few groups as pieces. Kings have on some boards.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.geometry.moves import DIRECTIONS
from puzzles.subjects.chess.engine.proofs.graphs import Step, is_dark, ray, step_graph
from puzzles.subjects.chess.engine.proofs.matching import Matching

LETTERS = {"rook": "R", "bishop": "B", "knight": "N", "king": "K"}
AXES = {"rook": ((1, 0), (0, 1)), "bishop": ((1, 1), (1, -1))}
MAX_CONFLICTS = 200_000

Group = list[Square]


@dataclass(frozen=True)
class Placement:
    pieces: list[Square]
    groups: list[Group]

    @property
    def is_proved(self) -> bool:
        return len(self.pieces) == len(self.groups)


class Peace:
    """A hole stops a rook or a bishop."""

    def __init__(self, diagram: Diagram, piece: str) -> None:
        self.piece = piece
        self.graph = step_graph(diagram.squares(), DIRECTIONS[LETTERS[piece].lower()])

    def attacked(self, square: Square) -> set[Square]:
        if self.piece not in AXES:
            return set(self.graph[square])
        one, other = self._lines_through[square]
        return (one | other) - {square}

    @cached_property
    def _lines_through(self) -> dict[Square, list[set[Square]]]:
        through: dict[Square, list[set[Square]]] = {square: [] for square in self.graph}
        for step in AXES[self.piece]:
            for line in map(set, self._lines(step)):
                for square in line:
                    through[square].append(line)
        return through

    def best(self) -> Placement:
        if self.piece in AXES:
            return self._sliders()
        if self.piece == "knight":
            return self._knights()
        return self._kings() or Placement(self.first_fit(), self.plain_groups())

    def first_fit(self) -> list[Square]:
        """A piece on each square in turn that is not yet attacked."""
        pieces, attacked = [], set[Square]()
        for square in self.graph:
            if square not in attacked:
                pieces.append(square)
                attacked |= self.attacked(square)
        return pieces

    def plain_groups(self) -> list[Group]:
        """The classic cover: parallel lines, a grid of blocks of two by two, or knights' pairs."""
        if self.piece == "knight":
            return self._knights().groups
        if self.piece in AXES:
            return min(map(self._lines, AXES[self.piece]), key=len)
        blocks = self._blocks()
        grids = (
            [block for at, block in blocks.items() if (at.file % 2, at.rank % 2) == shift]
            for shift in product((0, 1), repeat=2)
        )
        return min(grids, key=len)

    def _lines(self, step: Step) -> list[Group]:
        firsts = (
            at for at in self.graph if (at.file - step[0], at.rank - step[1]) not in self.graph
        )
        return [[at, *ray(self.graph, at, step)] for at in firsts]

    def _blocks(self) -> dict[Square, Group]:
        """By their lower left corners, which may be holes or beyond the edge."""
        blocks: dict[Square, Group] = {}
        for at, (left, down) in product(self.graph, product((0, 1), repeat=2)):
            blocks.setdefault(Square(at.file - left, at.rank - down), []).append(at)
        return blocks

    def _sliders(self) -> Placement:
        """A piece takes up one line of each direction, so the pieces match lines with lines."""
        one, other = map(self._lines, AXES[self.piece])
        lines = one + other
        crossing = {at: number for number, line in enumerate(other, len(one)) for at in line}
        meeting = {(number, crossing[at]): at for number, line in enumerate(one) for at in line}
        graph: dict[int, list[int]] = {number: [] for number in range(len(lines))}
        for first, second in meeting:
            graph[first].append(second)
            graph[second].append(first)
        matching = Matching(graph, range(len(one)))
        pieces = [meeting[pair] for pair in matching.pairs()]
        return Placement(pieces, [lines[number] for number in sorted(matching.cover())])

    def _knights(self) -> Placement:
        matching = Matching(self.graph, filter(is_dark, self.graph))
        cover = matching.cover()
        groups = [*map(list, matching.pairs()), *([at] for at in matching.unmatched())]
        return Placement([at for at in self.graph if at not in cover], groups)

    def _kings(self) -> Placement | None:
        """The counts are equal just when each block has a king, and each king one block."""
        from pysat.solvers import Solver

        king = {at: number for number, at in enumerate(self.graph, 1)}
        blocks = dict(enumerate(self._blocks().values(), len(king) + 1))
        holding: dict[Square, list[int]] = {at: [] for at in king}
        clauses = [[-king[at], -king[to]] for at in king for to in self.graph[at] if at < to]
        for number, block in blocks.items():
            clauses.append([-number, *(king[at] for at in block)])
            for at in block:
                holding[at].append(number)
        for at, numbers in holding.items():
            clauses.append(numbers)
            clauses += [[-king[at], -one, -other] for one, other in combinations(numbers, 2)]
        with Solver(name="glucose4", bootstrap_with=clauses) as solver:
            solver.conf_budget(MAX_CONFLICTS)
            if not solver.solve_limited():
                return None
            true = set(solver.get_model())
        groups = [block for number, block in blocks.items() if number in true]
        return Placement([at for at in king if king[at] in true], groups)
