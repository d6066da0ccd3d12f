"""Shade the squares from which the king catches a running pawn."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from puzzles.analyses.params import Choice, Text
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Mark, right, wrong
from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.geometry.formula import king_distance
from puzzles.subjects.chess.engine.geometry.moves import DIAGONAL, STRAIGHT
from puzzles.subjects.chess.engine.geometry.square_rule import passed_pawns
from puzzles.subjects.chess.engine.marks import Arrow, Marks, Shade
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises import boards

# By level: the pawn's ranks, counted from 0, and the holes.
PLANS = {1: ((3, 4), 0), 2: ((1, 1, 2, 3), 0), 3: ((1, 2, 3), 9)}
ASKED = 16


@dataclass(frozen=True)
class Race:
    """A white pawn runs, alone, from the black king."""

    diagram: Diagram
    pawn: Square
    king_first: bool
    double_step: bool = True

    def stations(self) -> list[Square]:
        """Where the pawn stands at each of the king's turns."""
        file, rank = self.pawn
        second = rank + (2 if rank == 1 and self.double_step else 1)
        run = [Square(file, each) for each in range(second, self.diagram.height)]
        return [self.pawn, *run] if self.king_first else run

    def starts(self) -> list[Square]:
        """A king that is in check cannot be waiting for the pawn to move."""
        free = [square for square in self.diagram.squares() if square != self.pawn]
        return [at for at in free if self.king_first or not _guards(self.pawn, at)]

    def chase(self, king: Square) -> list[Square] | None:
        """The king's way to take the pawn or the new queen, or to stand in its path."""
        ways, pawn, stations = {king: [king]}, self.pawn, self.stations()
        for moves_left, station in zip(range(len(stations), 0, -1), stations, strict=True):
            for at, way in ways.items():
                if at.file == pawn.file and at.rank > pawn.rank:
                    return way
            pawn = station
            steps = {
                Square(at.file + across, at.rank + up): way
                for at, way in ways.items()
                if king_distance(at, stations[-1]) <= moves_left or king_distance(at, pawn) == 1
                for across, up in DIAGONAL + STRAIGHT
            }
            safe = (at for at in steps if at in self._squares and not _guards(pawn, at))
            ways = {at: [*steps[at], at] for at in safe}
            if pawn in ways:
                return ways[pawn]
        return None

    @cached_property
    def _squares(self) -> set[Square]:
        return set(self.diagram.squares())

    def catching(self) -> set[Square]:
        return {square for square in self.starts() if self.chase(square)}


def _guards(pawn: Square, square: Square) -> bool:
    return square.rank == pawn.rank + 1 and abs(square.file - pawn.file) == 1


def _wrong_races(race: Race) -> dict[str, Race]:
    return {
        "single-step": replace(race, double_step=False),
        "wrong-turn": replace(race, king_first=not race.king_first),
        "over-holes": replace(race, diagram=replace(race.diagram, holes=frozenset())),
    }


class CatchThePawn(boards.OnBoard):
    name = "chess.catch-the-pawn"
    title = _("Where does the king catch the pawn?")
    summary = _("Use the rule of the square, and mind whose move it is.")
    params = (
        Text("pawn", _("The pawn's square"), help=_("Such as h3. Left out, one is chosen.")),
        Choice(
            "first",
            _("Who moves first"),
            choices={"pawn": _("The pawn"), "king": _("The king")},
            default="pawn",
        ),
    )
    mistakes = {
        "single-step": _("The pawn's double step forgotten"),
        "wrong-turn": _("The wrong side moved first"),
        "over-holes": _("Holes ignored"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        ranks, holes = PLANS[level]
        while True:
            pawn = Square(random.randrange(8), random.choice(ranks))
            track = [Square(pawn.file, rank) for rank in range(8)]
            diagram = boards.scattered(random, "P", pawn, holes, track)
            race = Race(diagram, pawn, king_first=level > 1 and random.random() < 0.5)
            # Above the first level, the plain square is never the answer.
            if level == 2 and not race.king_first and pawn.rank > 1:
                continue
            lost = _wrong_races(race)["over-holes"].catching() - race.catching() - diagram.holes
            if (len(lost) >= 3 or not holes) and (instance := _instance(race, random)):
                return instance

    def adapt(self, puzzle: Puzzle, random: Random, level: int) -> Instance:
        return _own(puzzle, random, level, {})

    def pose(self, puzzle: Puzzle, params: Json) -> Instance:
        return _own(puzzle, Random(0), 1, params)

    def difficulty(self, instance: Instance) -> int:
        race = _stored(instance)
        return 3 if race.diagram.holes else 2 if race.king_first or race.pawn.rank == 1 else 1

    def judge(self, instance: Instance, answer: object) -> Mark:
        race, marked = _stored(instance), set(boards.tapped(instance, answer))
        asked = boards.squares_of(instance["public"]["open"])
        square = next((at for at in asked if (at in marked) != bool(race.chase(at))), None)
        if square is None:
            words = _(
                "The rule of the square: the king is in time if he can reach the pawn, or the new "
                "queen on %(goal)s, by his move %(n)s."
            )
            stations = race.stations()
            return right(notice("square", words, goal=stations[-1].name, n=len(stations)))
        goal, way = race.stations()[-1], race.chase(square) or []
        arrows = [Arrow([race.pawn.name, goal.name], "wrong", 0.5)]
        if len(way) > 1:
            arrows.append(Arrow([at.name for at in way], weight=0.5))
        if way:
            reason = notice("in-time", _("From %(at)s the king is in time."), at=square.name)
        else:
            words = _(
                "From %(at)s the king is too late. Moves that he has to reach %(goal)s: %(n)s."
            )
            reason = notice("late", words, at=square.name, goal=goal.name, n=len(race.stations()))
        methods = _by_wrong_methods(instance)
        return wrong(
            reason,
            boards.witness(Marks(rings={square.name: "wrong"}, arrows=arrows)),
            next((code for code, squares in methods.items() if squares == marked), ""),
        )

    def replay(self, instance: Instance, answer: Any) -> Json:
        """The longest of the chases that succeed."""
        race = _stored(instance)
        way = max((race.chase(at) or [] for at in boards.tapped(instance, answer)), key=len)
        shades = dict.fromkeys(answer, Shade("right", 0.3))

        def frame(pawn: Square, steps: int) -> Json:
            piece = "Q" if pawn.rank == race.diagram.height - 1 else "P"
            arrows = [Arrow([at.name for at in way[: steps + 1]], weight=0.5)] if steps else []
            diagram = replace(race.diagram, pieces={pawn: piece} | {way[steps]: "k"})
            return boards.frame(Marks(shades, arrows=arrows), diagram)

        frames = [] if race.king_first and len(way) > 1 else [frame(race.pawn, 0)]
        for steps, station in enumerate(race.stations()[: len(way) - 1]):
            frames += [frame(station, steps), frame(station, steps + 1)]
        return {"frames": frames}

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Who catches the pawn?"))

    def prompt(self, instance: Instance) -> Message:
        if instance["private"]["king_first"]:
            words = _("The black king moves first. Mark each dot from which he catches the pawn.")
        else:
            words = _("The pawn moves first. Mark each dot from which the black king catches it.")
        return notice("prompt", words)

    def hints(self, instance: Instance) -> list[Message]:
        stations = _stored(instance).stations()
        return [
            notice("queen", _("The king is still in time if he takes the new queen at once.")),
            notice("count", _("Count the pawn's moves. From its second rank it can step twice.")),
            notice(
                "radius",
                _("The king must be within this many moves of %(goal)s: %(n)s."),
                goal=stations[-1].name,
                n=len(stations),
            ),
        ]

    def wrong_answers(self, instance: Instance) -> list[Any]:
        methods = map(boards.names, _by_wrong_methods(instance).values())
        answers = [*methods, instance["public"]["open"]]
        return [answer for answer in answers if answer and answer != self.solution(instance)]


def _own(puzzle: Puzzle, random: Random, level: int, params: Json) -> Instance:
    """The pawn is left alone on the board, and drawn as White's."""
    own = boards.own_board(puzzle)
    pawns = passed_pawns(own)
    if params.get("pawn"):
        pawns = [square for square in pawns if square == own.square(params["pawn"])]
    for square in random.sample(pawns, len(pawns)):
        white = own.pieces[square] == "P"
        pawn, *holes = (
            at if white else Square(at.file, own.height - 1 - at.rank)
            for at in [square, *own.holes]
        )
        diagram = Diagram(own.width, own.height, frozenset(holes), {pawn: "P"})
        king_first = params.get("first") == "king" or (level > 1 and random.random() < 0.5)
        race = Race(diagram, pawn, king_first)
        clear = not any(at.file == pawn.file and at.rank > pawn.rank for at in holes)
        runs = own.height > 3 and 0 < pawn.rank < own.height - 1
        if clear and runs and (instance := _instance(race, random)):
            return instance
    raise unfit(_("This question needs a passed pawn with a free way to its last rank."))


def _stored(instance: Instance) -> Race:
    diagram = boards.diagram_of(instance)
    return Race(diagram, next(iter(diagram.pieces)), instance["private"]["king_first"])


def _by_wrong_methods(instance: Instance) -> dict[str, set[Square]]:
    asked = boards.squares_of(instance["public"]["open"])
    races = _wrong_races(_stored(instance))
    return {code: {at for at in asked if race.chase(at)} for code, race in races.items()}


def _instance(race: Race, random: Random) -> Instance | None:
    """Ask about squares on both sides of the boundary, above all where wrong methods differ."""
    catching = race.catching()
    doubtful = set().union(*(each.catching() ^ catching for each in _wrong_races(race).values()))
    starts = [square for square in race.starts() if not _guards(race.pawn, square)]
    random.shuffle(starts)

    def clearness(square: Square) -> float:
        across = [at for at in starts if (at in catching) != (square in catching)]
        margin = min((king_distance(square, at) for at in across), default=0)
        return margin - (square in doubtful) + 2 * random.random()

    starts.sort(key=clearness)
    share = random.randrange(ASKED // 2 - 2, ASKED // 2 + 3)
    inside = [square for square in starts if square in catching][:share]
    outside = [square for square in starts if square not in catching][: ASKED - share]
    if min(len(inside), len(outside)) < 4:
        return None
    dots = Marks(labels=dict.fromkeys(boards.names(inside + outside), "●"))
    return {
        "public": boards.shown(race.diagram, dots) | boards.tappable(inside + outside),
        "private": {"king_first": race.king_first, "solution": boards.names(inside)},
    }
