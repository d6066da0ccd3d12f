"""Mark a piece's circle: the squares at one distance from it."""

import math
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from puzzles.analyses.params import Integer
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Mark, right, wrong
from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.geometry.moves import MovingPiece
from puzzles.subjects.chess.engine.geometry.paths import distances, shortest_paths
from puzzles.subjects.chess.engine.marks import Arrow, Marks, Shade
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises import boards
from puzzles.subjects.chess.exercises.journeys import START

# By level: the pieces, the holes, the radii, and how many squares the circle may have.
PLANS = {
    1: ("K", 0, (2, 3), range(7, 14)),
    2: ("KRBN", 7, (2,), range(9, 16)),
    3: ("N", 14, (3,), range(9, 16)),
}
# Boards without holes differ by their size.
PLAIN_SIDES = (6, 7, 8)
OWN_SIZES = range(2, 25)


def circle(diagram: Diagram, start: Square, radius: int) -> set[Square]:
    return {square for square, moves in distances(diagram, start).items() if moves == radius}


def _disc(diagram: Diagram, start: Square, radius: int) -> set[Square]:
    return {square for square, moves in distances(diagram, start).items() if 0 < moves <= radius}


def _by_compass(diagram: Diagram, start: Square, radius: int) -> set[Square]:
    return {at for at in diagram.squares() if round(math.dist(at, start)) == radius}


def _by_any_walk(diagram: Diagram, start: Square, radius: int) -> set[Square]:
    mover, ends = MovingPiece(diagram, start), {start}
    for _move in range(radius):
        ends = {landing for square in ends for landing in mover.moves(square)}
    return ends


def _over_holes(diagram: Diagram, start: Square, radius: int) -> set[Square]:
    return circle(replace(diagram, holes=frozenset()), start, radius)


WRONG_METHODS: dict[str, Callable[[Diagram, Square, int], set[Square]]] = {
    "disc": _disc,
    "compass": _by_compass,
    "detours": _by_any_walk,
    "over-holes": _over_holes,
}


class Circle(boards.OnBoard):
    name = "chess.circle"
    title = _("Mark a piece's circle")
    summary = _("Find every square that is a given number of moves away from a piece.")
    version = 2
    params = (
        START,
        Integer("radius", _("Radius, in moves"), least=1, most=20),
    )
    mistakes = {
        "disc": _("The inside of the circle marked too"),
        "compass": _("Distance measured with a ruler, not in moves"),
        "detours": _("Squares counted that have a shorter way"),
        "over-holes": _("Holes ignored"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        pieces, holes, radii, sizes = PLANS[level]
        while True:
            piece, radius = random.choice(pieces), random.choice(radii)
            if holes:
                start = Square(random.randrange(8), random.randrange(8))
                diagram = boards.scattered(random, piece, start, holes)
            else:
                width, height = random.choices(PLAIN_SIDES, k=2)
                start = Square(random.randrange(width), random.randrange(height))
                diagram = Diagram(width, height, pieces={start: piece})
            ring = circle(diagram, start, radius)
            holes_matter = ring != _over_holes(diagram, start, radius) - diagram.holes
            if len(ring) in sizes and (holes_matter or not holes):
                return _instance(diagram, start, radius)

    def adapt(self, puzzle: Puzzle, random: Random, level: int) -> Instance:
        return _own(puzzle, random, level, {})

    def pose(self, puzzle: Puzzle, params: Json) -> Instance:
        return _own(puzzle, Random(0), 1, params)

    def difficulty(self, instance: Instance) -> int:
        diagram, start, radius = _stored(instance)
        is_far_knight = diagram.pieces[start] in "Nn" and radius > 2
        return 1 + boards.has_obstacles(instance) + is_far_knight

    def judge(self, instance: Instance, answer: object) -> Mark:
        diagram, start, radius = _stored(instance)
        marked = set(boards.tapped(instance, answer))
        faults = marked ^ circle(diagram, start, radius)
        if not faults:
            words = _(
                "A circle in moves: from %(at)s each of these squares is at distance %(radius)s, "
                "however near or far it looks."
            )
            return right(notice("circle", words, at=start.name, radius=radius))
        square = min(faults, key=lambda square: (square not in marked, square))
        paths = shortest_paths(diagram, start, square)
        way = [Arrow([at.name for at in path], weight=0.5) for path in paths.listed(1)]
        if paths.moves is None:
            reason = notice("cut-off", _("There is no way at all to %(at)s."), at=square.name)
        else:
            words = _("The distance to %(at)s is %(moves)s: the arrow shows a shortest way.")
            reason = notice("distance", words, at=square.name, moves=paths.moves)
        methods = _by_wrong_methods(instance)
        return wrong(
            reason,
            boards.witness(Marks(rings={square.name: "wrong"}, arrows=way)),
            next((code for code, squares in methods.items() if squares == marked), ""),
        )

    def replay(self, instance: Instance, answer: Any) -> Json:
        """The wave spreads from the piece, a move at a time."""
        diagram, start, radius = _stored(instance)
        frames, labels = [], dict[str, str]()
        for moves in range(radius + 1):
            wave = boards.names(circle(diagram, start, moves))
            labels = labels | (dict.fromkeys(wave, str(moves)) if moves else {})
            frames.append(boards.frame(Marks(dict.fromkeys(wave, Shade("right")), labels)))
        return {"frames": frames}

    def headline(self, instance: Instance) -> Message:
        words = _("Mark the circle of radius %(n)s")
        return notice("headline", words, n=instance["private"]["radius"])

    def prompt(self, instance: Instance) -> Message:
        _diagram, start, radius = _stored(instance)
        words = _("Mark every square at distance %(radius)s, in moves, from the piece on %(at)s.")
        return notice("prompt", words, radius=radius, at=start.name)

    def hints(self, instance: Instance) -> list[Message]:
        size = len(self.solution(instance))
        return [
            notice("fewest", _("The distance is the fewest moves that the piece needs.")),
            notice("waves", _("Find the squares one move away, then the new ones a move further.")),
            notice("size", _("Squares in this circle: %(n)s."), n=size),
        ]

    def wrong_answers(self, instance: Instance) -> list[Any]:
        solution = self.solution(instance)
        answers = [*map(boards.names, _by_wrong_methods(instance).values()), solution[1:]]
        return [answer for answer in answers if answer and answer != solution]


def _own(puzzle: Puzzle, random: Random, level: int, params: Json) -> Instance:
    diagram, radius = boards.own_board(puzzle), params.get("radius")
    for start in boards.own_pieces(diagram, "KQRBN", random, params.get("start")):
        if radius:
            radii = [radius] if circle(diagram, start, radius) - diagram.pieces.keys() else []
        else:
            radii = [r for r in range(1, 7) if len(circle(diagram, start, r)) in OWN_SIZES]
        if radii:
            return _instance(diagram, start, min(radii, key=lambda r: abs(r - level - 0.75)))
    if radius:
        raise unfit(_("No square is at distance %(n)s. Choose a smaller radius."), n=radius)
    raise unfit(_("This question needs a piece with room to move."))


def _stored(instance: Instance) -> tuple[Diagram, Square, int]:
    private = instance["private"]
    return boards.diagram_of(instance), Square.named(private["start"]), private["radius"]


def _by_wrong_methods(instance: Instance) -> dict[str, set[Square]]:
    free = set(boards.squares_of(instance["public"]["open"]))
    return {code: method(*_stored(instance)) & free for code, method in WRONG_METHODS.items()}


def _instance(diagram: Diagram, start: Square, radius: int) -> Instance:
    free = (square for square in diagram.squares() if square not in diagram.pieces)
    return {
        "public": boards.shown(diagram) | boards.tappable(free),
        "private": {
            "start": start.name,
            "radius": radius,
            "solution": boards.names(circle(diagram, start, radius)),
        },
    }
