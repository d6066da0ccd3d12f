"""Find the route that is shortest by the ruler, which is not the one with the fewest moves."""

import heapq
import math
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, Record, not_best, right, wrong
from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.geometry.formula import king_distance
from puzzles.subjects.chess.engine.geometry.moves import MovingPiece
from puzzles.subjects.chess.engine.lengths import Length
from puzzles.subjects.chess.engine.marks import Arrow, Marks
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises import boards
from puzzles.subjects.chess.exercises.journeys import END, START, Journey, own_journeys

# By level: the piece and the holes.
PLANS = {1: ("R", 12), 2: ("Q", 14), 3: ("Q", 20)}
MIN_APART = 5
MAX_MOVES = 100

Route = list[Square]


def length_of(route: Route) -> Length:
    return sum((Length.between(*move) for move in pairwise(route)), Length())


def cheapest(journey: Journey, price: Callable[[Square, Square], float] = math.dist) -> Route:
    """By Dijkstra's method; of equal routes, one with the fewest moves. Empty if there is none."""
    mover, done = MovingPiece(journey.diagram, journey.start), set()
    waiting = [(0.0, 0, 0.0, [journey.start])]
    while waiting:
        _rounded, moves, spent, route = heapq.heappop(waiting)
        if route[-1] == journey.end:
            return route
        if route[-1] not in done:
            done.add(route[-1])
            for landing in mover.moves(route[-1]):
                if landing not in done:
                    total = spent + price(route[-1], landing)
                    heapq.heappush(waiting, (round(total, 9), moves + 1, total, [*route, landing]))
    return []


def _in_fewest_moves(journey: Journey) -> Route:
    return cheapest(journey, lambda start, end: 1000 + math.dist(start, end))


def _over_fewest_squares(journey: Journey) -> Route:
    return cheapest(
        journey, lambda start, end: king_distance(start, end) - math.dist(start, end) / 1000
    )


def _squares_crossed(route: Route) -> int:
    return sum(king_distance(*move) for move in pairwise(route))


class ShortestByRuler(boards.OnBoard):
    name = "chess.shortest-by-ruler"
    title = _("Shortest by the ruler")
    summary = _("Lead a piece along the route of least length, however many moves it takes.")
    params = (START, END)
    record = Record(_("Length, in hundredths of a square"))
    mistakes = {
        "fewest-moves": _("Fewest moves instead of least length"),
        "diagonal-as-one": _("A diagonal step counted as 1"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        piece, holes = PLANS[level]
        while True:
            start, end = (Square(random.randrange(8), random.randrange(8)) for _end in range(2))
            if king_distance(start, end) < MIN_APART:
                continue
            journey = Journey(boards.scattered(random, piece, start, holes, [end]), start, end)
            best = cheapest(journey)
            if (level == 3) != (len(best) > 5) or not _misleads(journey, best):
                continue
            if level < 3 or length_of(_over_fewest_squares(journey)) != length_of(best):
                return _instance(journey, best)

    def adapt(self, puzzle: Puzzle, random: Random, level: int) -> Instance:
        return _own(puzzle, random, {})

    def pose(self, puzzle: Puzzle, params: Json) -> Instance:
        return _own(puzzle, Random(0), params)

    def difficulty(self, instance: Instance) -> int:
        journey = Journey.of(instance)
        if len(self.solution(instance)) > 4:
            return 3
        return 1 if journey.diagram.pieces[journey.start] in "Rr" else 2

    def judge(self, instance: Instance, answer: object) -> Mark:
        journey = Journey.of(instance)
        route = [journey.start, *boards.tapped(instance, answer)]
        if route[-1] != journey.end or len(route) > MAX_MOVES:
            raise Malformed("unfinished", _("End the route on %(end)s."), end=journey.end.name)
        mover = MovingPiece(journey.diagram, journey.start)
        for start, end in pairwise(route):
            if end not in mover.moves(start):
                words = _("The piece cannot go from %(start)s to %(end)s in one move.")
                return wrong(
                    notice("illegal", words, start=start.name, end=end.name),
                    boards.witness(Marks(rings={start.name: "wrong", end.name: "wrong"})),
                )
        length = length_of(route)
        score = round(100 * float(length))
        if length == length_of(cheapest(journey)):
            words = _(
                "Fewer moves is not less length: your route measures %(length)s, and the best "
                "with the fewest moves %(other)s."
            )
            other = _written(length_of(_in_fewest_moves(journey)))
            return right(notice("least", words, length=_written(length), other=other), score=score)
        astray = _first_astray(journey, route)
        words = _("Your route measures %(length)s. It first loses ground on %(at)s.")
        return not_best(
            notice("longer", words, length=_written(length), at=astray.name),
            boards.witness(Marks(rings={astray.name: "wrong"})),
            _method(journey, route),
            score=score,
        )

    def replay(self, instance: Instance, answer: Any) -> Json:
        """The piece travels the route and draws it."""
        journey = Journey.of(instance)
        route = [journey.start, *boards.tapped(instance, answer)]
        frames = [boards.frame(Marks(), journey.diagram)]
        for stops, square in enumerate(route[1:], 2):
            drawn = Arrow([at.name for at in route[:stops]], "right", 0.7)
            frames.append(boards.frame(Marks(arrows=[drawn]), _moved(journey, square)))
        return {"frames": frames}

    def headline(self, instance: Instance) -> Message:
        words = _("The shortest way to %(at)s, by the ruler")
        return notice("headline", words, at=instance["public"]["end"])

    def prompt(self, instance: Instance) -> Message:
        public = instance["public"]
        words = _("Lead the piece from %(start)s to %(end)s by the shortest way, by the ruler.")
        return notice("prompt", words, start=public["start"], end=public["end"])

    def hints(self, instance: Instance) -> list[Message]:
        least = str(length_of(cheapest(Journey.of(instance))))
        return [
            notice("steps", _("A straight step measures 1, and a diagonal one √2, about 1.41.")),
            notice("turns", _("Turns cost nothing: more moves may make a shorter way.")),
            notice("least", _("The least length is %(exact)s."), exact=least),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        arrows = [Arrow([instance["public"]["start"], *answer], weight=0.6)] if answer else []
        return boards.picture_of(instance, Marks(arrows=arrows))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        journey = Journey.of(instance)
        least = length_of(cheapest(journey))
        routes = [_in_fewest_moves(journey), _over_fewest_squares(journey)]
        longer = [[at.name for at in route[1:]] for route in routes if length_of(route) != least]
        return [*longer, [journey.end.name]]


def _own(puzzle: Puzzle, random: Random, params: Json) -> Instance:
    for journey in own_journeys(puzzle, "KQR", random, params):
        if _misleads(journey, best := cheapest(journey)):
            return _instance(journey, best)
    raise unfit(
        _("This question needs obstacles that make a piece's quickest way not its shortest.")
    )


def _moved(journey: Journey, square: Square) -> Diagram:
    pieces = dict(journey.diagram.pieces)
    pieces[square] = pieces.pop(journey.start)
    return replace(journey.diagram, pieces=pieces)


def _written(length: Length) -> str:
    return f"{length} ≈ {float(length):.2f}" if "√" in str(length) else str(length)


def _misleads(journey: Journey, best: Route) -> bool:
    return bool(best) and length_of(_in_fewest_moves(journey)) != length_of(best)


def _first_astray(journey: Journey, route: Route) -> Square:
    """The first stop after which the least length can no longer be had."""
    least = length_of(cheapest(journey))
    for stops, square in enumerate(route[1:-1], 2):
        rest = cheapest(Journey(_moved(journey, square), square, journey.end))
        if length_of(route[:stops]) + length_of(rest) != least:
            return square
    return route[-1]


def _method(journey: Journey, route: Route) -> str:
    if len(route) == len(_in_fewest_moves(journey)):
        return "fewest-moves"
    as_few = _squares_crossed(route) == _squares_crossed(_over_fewest_squares(journey))
    return "diagonal-as-one" if as_few else ""


def _instance(journey: Journey, best: Route) -> Instance:
    free = MovingPiece(journey.diagram, journey.start).open
    return {
        "public": journey.shown() | boards.tappable(free, "route"),
        "private": {"solution": [square.name for square in best[1:]]},
    }
