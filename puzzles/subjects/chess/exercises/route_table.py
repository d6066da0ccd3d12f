"""Fill the table that counts a piece's shortest routes."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_dict, as_number
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Mark, right, wrong
from puzzles.subjects.chess.engine.board import Square
from puzzles.subjects.chess.engine.geometry.paths import Paths, Wave
from puzzles.subjects.chess.engine.marks import Marks, Shade
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises import boards
from puzzles.subjects.chess.exercises.journeys import END, START, Journey, own_journeys

# By level: the moves, the holes, and how many boxes there are to fill.
PLANS = {1: ((3, 4), 0, range(7, 11)), 2: ((5,), 1, range(11, 15)), 3: ((6,), 3, range(15, 19))}
WIDTHS = range(4, 8)
OWN_BOXES = range(4, 25)
# Where the author has chosen the square to reach. A box holds four digits.
MAX_BOXES, MAX_COUNT = 40, 9999


def _sources(paths: Paths) -> dict[Square, list[Square]]:
    sources = defaultdict(list)
    for square, onward in sorted(paths.steps.items()):
        for landing in onward:
            sources[landing].append(square)
    return sources


def _distances(journey: Journey) -> Wave:
    return {square: moves for moves, wave in enumerate(journey.paths().waves) for square in wave}


def _arrows_counted(journey: Journey) -> Wave:
    return {square: len(sources) for square, sources in _sources(journey.paths()).items()}


def _as_pascal(journey: Journey) -> Wave:
    """After the first move, only the two diagonal neighbours are added."""
    paths = journey.paths()
    table, sources = Counter(paths.waves[1]), _sources(paths)
    for wave in paths.waves[2:]:
        for at in wave:
            slanting = (s for s in sources[at] if s.file != at.file and s.rank != at.rank)
            table[at] = sum(table[square] for square in slanting)
    return table


def _over_holes(journey: Journey) -> Wave:
    return journey._replace(diagram=replace(journey.diagram, holes=frozenset())).paths().table


WRONG_METHODS: dict[str, Callable[[Journey], Wave]] = {
    "distances": _distances,
    "arrows": _arrows_counted,
    "pascal": _as_pascal,
    "over-holes": _over_holes,
}


class RouteTable(boards.OnBoard):
    name = "chess.route-table"
    title = _("Fill the table of routes")
    summary = _("Count a piece's shortest routes by adding, square by square.")
    widget = "chess/exercises/table"
    version = 2
    params = (START, END)
    mistakes = {
        "distances": _("Moves counted instead of routes"),
        "arrows": _("Neighbours counted instead of added up"),
        "pascal": _("The straight step left out"),
        "over-holes": _("Holes ignored"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        lengths, holes, boxes = PLANS[level]
        while True:
            moves = random.choice(lengths)
            journey = Journey.upwards(random, moves, holes, random.choice(WIDTHS))
            paths = journey.paths()
            if paths.moves == moves and len(paths.table) - 1 in boxes:
                return _instance(journey.turned(random.randrange(4)))

    def adapt(self, puzzle: Puzzle, random: Random, level: int) -> Instance:
        return _own(puzzle, random, level, {})

    def pose(self, puzzle: Puzzle, params: Json) -> Instance:
        if not params["end"]:
            return _own(puzzle, Random(0), 1, params)
        for journey in own_journeys(puzzle, "KQRBN", Random(0), params):
            paths = journey.paths()
            if 2 < len(paths.table) <= MAX_BOXES and paths.count <= MAX_COUNT:
                return _instance(journey)
        words = _("The table must have from 2 to %(n)s boxes. Choose another square to reach.")
        raise unfit(words, n=MAX_BOXES - 1)

    def difficulty(self, instance: Instance) -> int:
        boxes = len(instance["public"]["boxes"])
        return next((level for level, plan in PLANS.items() if boxes < plan[2].stop), 3)

    def meaning(self, instance: Instance, answer: object) -> object:
        return _read(instance, answer)

    def judge(self, instance: Instance, answer: object) -> Mark:
        journey, table = Journey.of(instance), _read(instance, answer)
        paths = journey.paths()
        faults = (at for at, count in paths.table.items() if table.get(at.name, 1) != count)
        square = next(faults, None)
        if square is None:
            addends = " + ".join(str(paths.table[at]) for at in _sources(paths)[journey.end])
            words = _("The rule of sum: the routes to %(at)s are those a move before it, %(sum)s.")
            total = f"{addends} = {paths.count}" if "+" in addends else addends
            return right(notice("routes", words, at=journey.end.name, sum=total))
        sources = _sources(paths)[square]
        words = _(
            "The first wrong sum is on %(at)s. It must add up the numbers on the squares from "
            "which the last move can come: %(sources)s."
        )
        methods = _by_wrong_methods(instance)
        return wrong(
            notice("sum", words, at=square.name, sources=", ".join(boards.names(sources))),
            {"square": square.name, "sources": boards.names(sources)},
            next((code for code, filled in methods.items() if filled == table), ""),
        )

    def replay(self, instance: Instance, answer: Any) -> Json:
        return {"waves": [boards.names(wave) for wave in Journey.of(instance).paths().waves]}

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Count the routes to %(at)s"), at=instance["public"]["end"])

    def prompt(self, instance: Instance) -> Message:
        words = _("In each box, write how many shortest routes lead there from %(start)s.")
        return notice("prompt", words, start=instance["public"]["start"])

    def hints(self, instance: Instance) -> list[Message]:
        boxes = instance["public"]["boxes"]
        square = boxes[len(boxes) // 2]
        count = self.solution(instance)[square]
        return [
            notice("ones", _("Each square that is one move from the start gets a 1.")),
            notice("sums", _("Every other number is the sum of those one move before it.")),
            notice("one-box", _("The number on %(at)s is %(n)s."), at=square, n=count),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        shades = dict.fromkeys(instance["public"]["boxes"], Shade("action", 0.25))
        labels = {name: str(count) for name, count in (answer or {}).items()}
        return boards.picture_of(instance, Marks(shades=shades, labels=labels))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        solution, end = self.solution(instance), instance["public"]["end"]
        answers = [*_by_wrong_methods(instance).values(), solution | {end: solution[end] + 1}]
        return [answer for answer in answers if answer != solution]


def _own(puzzle: Puzzle, random: Random, level: int, params: Json) -> Instance:
    sizes = []
    for journey in own_journeys(puzzle, "KQRBN", random, params):
        paths = journey.paths()
        if len(paths.table) - 1 in OWN_BOXES and 2 < paths.count < 1000:
            sizes.append((abs(len(paths.table) - PLANS[level][2].stop) // 3, journey))
    if not sizes:
        raise unfit(_("This question needs a piece with room to move."))
    return _instance(min(sizes, key=lambda pair: pair[0])[1])


def _by_wrong_methods(instance: Instance) -> dict[str, dict[str, int]]:
    journey, boxes = Journey.of(instance), boards.squares_of(instance["public"]["boxes"])
    tables = {code: method(journey) for code, method in WRONG_METHODS.items()}
    return {code: {at.name: table.get(at, 0) for at in boxes} for code, table in tables.items()}


def _instance(journey: Journey) -> Instance:
    table = {at.name: count for at, count in journey.paths().table.items() if at != journey.start}
    return {"public": journey.shown() | {"boxes": list(table)}, "private": {"solution": table}}


def _read(instance: Instance, answer: object) -> dict[str, int]:
    typed = as_dict(answer)
    return {name: as_number(typed.get(name)) for name in instance["public"]["boxes"]}
