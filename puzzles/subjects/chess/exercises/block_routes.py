"""Block squares so that exactly so many shortest routes are left."""

from collections.abc import Callable, Collection
from itertools import combinations, islice
from random import Random
from typing import Any

from puzzles.analyses.params import Integer
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, right, wrong
from puzzles.subjects.chess.engine.board import Square
from puzzles.subjects.chess.engine.geometry.paths import Paths, Wave
from puzzles.subjects.chess.engine.geometry.pictures import avoided_marks, table_marks
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises import boards
from puzzles.subjects.chess.exercises.journeys import END, START, Journey, own_journeys

# By level: the moves, the holes, and the squares to block.
PLANS = {1: (4, 1, 1), 2: (5, 1, 2), 3: (6, 2, 3)}
OWN_SQUARES = range(5, 22)
# At most one choice in so many is right, so that guessing does not pay.
RARITY = {1: 4, 2: 20, 3: 80}

Blocks = Collection[Square]


def recount(paths: Paths, blocks: Blocks) -> Wave:
    """The table of the routes that miss the blocks. Longer ways round do not count."""
    table = dict.fromkeys(paths.table, 0) | paths.waves[0]
    for square in table:
        for landing in paths.steps[square]:
            if landing not in blocks:
                table[landing] += table[square]
    return table


def left(paths: Paths, blocks: Blocks) -> int:
    (end,) = paths.waves[-1]
    return recount(paths, blocks)[end]


def _each_subtracted(paths: Paths, blocks: Blocks) -> int:
    return paths.count - sum(paths.count - left(paths, [square]) for square in blocks)


def _entries_subtracted(paths: Paths, blocks: Blocks) -> int:
    table = paths.table
    return paths.count - sum(table.get(square, 0) for square in blocks)


def _lost_counted(paths: Paths, blocks: Blocks) -> int:
    return paths.count - left(paths, blocks)


WRONG_METHODS: dict[str, Callable[[Paths, Blocks], int]] = {
    "twice": _each_subtracted,
    "lost": _lost_counted,
    "entries": _entries_subtracted,
}


class BlockRoutes(boards.OnBoard):
    name = "chess.block-routes"
    title = _("Leave exactly so many routes")
    summary = _("Block a few squares so that a given number of shortest routes remains.")
    resists_lab = True
    params = (START, END, Integer("blocks", _("Squares to block"), least=1, most=3, default=2))
    mistakes = {
        "twice": _("A route through two blocks subtracted twice"),
        "lost": _("The blocked routes counted instead of those left"),
        "entries": _("Routes to a square taken for routes through it"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        moves, holes, blocks = PLANS[level]
        while True:
            journey = Journey.upwards(random, moves, holes)
            fits = journey.paths().moves == moves and len(journey.on_the_way()) >= 4 + 3 * level
            if fits and (instance := _planted(journey, blocks, random)):
                return instance

    def adapt(self, puzzle: Puzzle, random: Random, level: int) -> Instance:
        return _own(puzzle, random, {"blocks": PLANS[level][2]})

    def pose(self, puzzle: Puzzle, params: Json) -> Instance:
        return _own(puzzle, Random(0), params)

    def difficulty(self, instance: Instance) -> int:
        return len(self.solution(instance))

    def judge(self, instance: Instance, answer: object) -> Mark:
        paths, private = Journey.of(instance).paths(), instance["private"]
        blocks, wanted = boards.tapped(instance, answer), private["routes"]
        if len(blocks) != len(private["solution"]):
            raise Malformed("blocks", _("Squares to block: %(n)s."), n=len(private["solution"]))
        count = left(paths, blocks)
        if count == wanted:
            words = _(
                "Counting what is lost: of %(total)s routes, %(lost)s meet a block (%(squares)s), "
                "which leaves %(count)s."
            )
            counts = {"total": paths.count, "lost": paths.count - count, "count": count}
            return right(notice("left", words, squares=", ".join(boards.names(blocks)), **counts))
        table = {square: n for square, n in recount(paths, blocks).items() if square not in blocks}
        words = _("Routes left: %(count)s, not %(wanted)s. The table shows the count.")
        return wrong(
            notice("recount", words, count=count, wanted=wanted),
            boards.witness(table_marks(table)),
            _method(paths, blocks, wanted),
        )

    def replay(self, instance: Instance, answer: Any) -> Json:
        """The table is counted again round the blocks, a move at a time."""
        paths, blocks = Journey.of(instance).paths(), boards.tapped(instance, answer)
        counts, table, frames = recount(paths, blocks), dict[Square, int](), []
        for wave in paths.waves:
            table |= {square: counts[square] for square in wave if square not in blocks}
            frames.append(boards.frame(table_marks(table) | avoided_marks(blocks)))
        return {"frames": frames}

    def headline(self, instance: Instance) -> Message:
        words = _("Leave exactly %(n)s of the routes")
        return notice("headline", words, n=instance["private"]["routes"])

    def prompt(self, instance: Instance) -> Message:
        journey, private = Journey.of(instance), instance["private"]
        return notice(
            "prompt",
            _(
                "Shortest routes from %(start)s to %(end)s: %(total)s. Leave exactly %(routes)s of "
                "them. Squares to block: %(blocks)s."
            ),
            start=journey.start.name,
            end=journey.end.name,
            total=journey.paths().count,
            routes=private["routes"],
            blocks=len(private["solution"]),
        )

    def hints(self, instance: Instance) -> list[Message]:
        first, *others = self.solution(instance)
        hints = [
            notice("table", _("Fill in the table of routes, with 0 on each blocked square.")),
            notice("product", _("Routes through a square: those to it, times those on from it.")),
        ]
        if others:
            hints.append(notice("one-block", _("One answer blocks %(at)s."), at=first))
        return hints

    def picture(self, instance: Instance, answer: Any = None) -> str:
        return boards.picture_of(instance, avoided_marks(boards.squares_of(answer or [])))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        journey, private = Journey.of(instance), instance["private"]
        paths, found = journey.paths(), dict[str, list[str]]()
        for blocks in combinations(journey.on_the_way(), len(private["solution"])):
            if left(paths, blocks) != private["routes"]:
                found.setdefault(_method(paths, blocks, private["routes"]), boards.names(blocks))
        return [found[code] for code in sorted(found, reverse=True)]


def _own(puzzle: Puzzle, random: Random, params: Json) -> Instance:
    """Only for pieces that do not slide, since a block would stop those in passing too."""
    journeys = own_journeys(puzzle, "KN", random, params)
    roomy = (journey for journey in journeys if len(journey.on_the_way()) in OWN_SQUARES)
    for journey in islice(roomy, 20):
        if instance := _planted(journey, params["blocks"], random):
            return instance
    if params.get("end"):
        words = _("There are too few routes or too many. Choose another square to reach.")
        raise unfit(words)
    raise unfit(
        _("This question needs a king or a knight with many shortest routes to some square.")
    )


def _method(paths: Paths, blocks: Blocks, wanted: int) -> str:
    return next((code for code, m in WRONG_METHODS.items() if m(paths, blocks) == wanted), "")


def _planted(journey: Journey, size: int, random: Random) -> Instance | None:
    """A count that few choices give, and that fewer blocks cannot."""
    paths, squares = journey.paths(), journey.on_the_way()
    easier = {left(paths, blocks) for n in range(size) for blocks in combinations(squares, n)}
    choices = list(combinations(squares, size))
    ways: dict[int, list[Blocks]] = {}
    for blocks in choices:
        ways.setdefault(left(paths, blocks), []).append(blocks)
    rare = [n for n in sorted(ways.keys() - easier) if len(ways[n]) * RARITY[size] <= len(choices)]
    if not any(rare):
        return None
    routes = random.choice([count for count in rare if count])
    diagram = journey.diagram
    free = (at for at in diagram.squares() if at not in diagram.pieces and at != journey.end)
    return {
        "public": journey.shown() | boards.tappable(free, "block"),
        "private": {"routes": routes, "solution": boards.names(random.choice(ways[routes]))},
    }
