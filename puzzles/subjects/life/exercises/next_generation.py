"""Draw the next generation of a small colony."""

from collections.abc import Callable
from random import Random
from typing import Any

from puzzles.engines import svg
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises import spots
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Mark, right, wrong
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.reference import Cell, World, neighbours, next_generation
from puzzles.subjects.life.exercises.board import level_of, listed, picture_of
from puzzles.subjects.life.exercises.colonies import count, moved, own_colony, size, squares

# By level: the colony's rectangle, and its cells. The board is a square wider all round.
SIZES = {1: (4, 3, 6), 2: (4, 4, 8), 3: (5, 5, 12)}
MAX_OWN = 8

REASONS = {
    (True, True): _("The ringed cell survives. Its live neighbours: %(count)s."),
    (True, False): _("The ringed cell dies. Its live neighbours: %(count)s."),
    (False, True): _("A cell is born in the ringed square. Its live neighbours: %(count)s."),
    (False, False): _("The ringed square stays empty. Its live neighbours: %(count)s."),
}


def _lives(alive: bool, around: int) -> bool:
    return around == 3 or (alive and around == 2)


def _one_at_a_time(world: World, board: list[Cell]) -> World:
    world = set(world)
    for cell in board:
        (world.add if _lives(cell in world, count(cell, world)) else world.discard)(cell)
    return world


def _counting_itself(world: World, board: list[Cell]) -> World:
    return {c for c in board if _lives(c in world, count(c, world) + (c in world))}


def _without_corners(world: World, board: list[Cell]) -> World:
    def sides(x: int, y: int) -> int:
        return len(world & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)})

    return {cell for cell in board if _lives(cell in world, sides(*cell))}


def _without_births(world: World, board: list[Cell]) -> World:
    return next_generation(world) & world


def _without_crowding(world: World, board: list[Cell]) -> World:
    return next_generation(world) | {cell for cell in world if count(cell, world) > 3}


WRONG_METHODS: dict[str, Callable[[World, list[Cell]], World]] = {
    "one-at-a-time": _one_at_a_time,
    "counting-itself": _counting_itself,
    "no-corners": _without_corners,
    "no-births": _without_births,
    "no-crowding": _without_crowding,
}


class NextGeneration(ExerciseType):
    name = "life.next-generation"
    title = _("Draw the next generation")
    summary = _("Apply the three laws of Life to a small colony, to all its cells at once.")
    widget = "life/exercises/next"
    version = 2
    mistakes = {
        "one-at-a-time": _("Cells updated one at a time"),
        "counting-itself": _("A cell counted as its own neighbour"),
        "no-corners": _("Diagonal neighbours left out"),
        "no-births": _("Births forgotten"),
        "no-crowding": _("Overcrowded cells left alive"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        width, height, population = SIZES[level]
        inner = [(x + 1, y + 1) for x, y in squares(width, height)]
        board = squares(width + 2, height + 2)
        while True:
            world = set(random.sample(inner, population))
            outcomes = [next_generation(world), *(m(world, board) for m in WRONG_METHODS.values())]
            # Each wrong method must show, and be told from the others.
            if len(set(map(frozenset, outcomes))) == len(outcomes) and all(outcomes):
                return _instance(world, width + 2, height + 2)

    def adapt(self, puzzle: Pattern, random: Random, level: int) -> Instance:
        return _own(own_colony(puzzle, random, MAX_OWN))

    def pose(self, puzzle: Pattern, params: Json) -> Instance:
        return _own(own_colony(puzzle, None, MAX_OWN))

    def difficulty(self, instance: Instance) -> int:
        return level_of(len(instance["private"]["world"]), 6, 10)

    def public(self, instance: Instance) -> Json:
        world, _board = _stored(instance)
        return instance["public"] | {"size": instance["private"]["size"], "given": listed(world)}

    def meaning(self, instance: Instance, answer: object) -> object:
        return spots.read(instance, answer)

    def judge(self, instance: Instance, answer: object) -> Mark:
        world, board = _stored(instance)
        drawn = set(map(_cell, spots.read(instance, answer)))
        faults = drawn ^ next_generation(world)
        if not faults:
            words = _(
                "All the cells change at once, each by its old neighbours. Survivors: %(kept)s, "
                "deaths: %(died)s, births: %(born)s."
            )
            kept, died, born = map(len, (world & drawn, world - drawn, drawn - world))
            return right(notice("at-once", words, kept=kept, died=died, born=born))
        cell = next(cell for cell in board if cell in faults)
        reason = REASONS[cell in world, cell not in drawn]
        return wrong(
            notice("cell", reason, count=count(cell, world)),
            {"spots": _names({cell}), "near": _names(world.intersection(neighbours(cell)))},
            next((code for code, m in WRONG_METHODS.items() if m(world, board) == drawn), ""),
        )

    def prompt(self, instance: Instance) -> Message:
        return notice("prompt", _("Mark every square that holds a live cell one generation later."))

    def hints(self, instance: Instance) -> list[Message]:
        world, _board = _stored(instance)
        after = next_generation(world)
        return [
            notice(
                "laws", _("A cell survives with 2 or 3 neighbours, and is born with exactly 3.")
            ),
            notice("old", _("Count all eight neighbours, and count the discs, never your marks.")),
            notice(
                "tally",
                _("Cells that survive: %(kept)s. Cells that are born: %(born)s."),
                kept=len(after & world),
                born=len(after - world),
            ),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        width, height = instance["private"]["size"]
        marked = set(map(_cell, answer or []))
        return picture_of(width, height, *_shapes(_stored(instance)[0], width, height, marked))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        world, board = _stored(instance)
        after = next_generation(world)
        outcomes = [*(method(world, board) for method in WRONG_METHODS.values()), after ^ {(0, 0)}]
        return [_names(outcome) for outcome in outcomes if outcome and outcome != after]


def _names(cells: World) -> list[str]:
    return [f"{x},{y}" for x, y in sorted(cells)]


def _cell(name: str) -> Cell:
    x, y = name.split(",")
    return int(x), int(y)


def _stored(instance: Instance) -> tuple[World, list[Cell]]:
    private = instance["private"]
    return set(map(_cell, private["world"])), squares(*private["size"])


def _own(world: World) -> Instance:
    if not next_generation(world):
        raise unfit(_("This colony dies at once, so there is nothing to draw."))
    width, height = size(world)
    return _instance(moved(world, 1, 1), width + 2, height + 2)


def _instance(world: World, width: int, height: int) -> Instance:
    alive, empty = _("Row %(row)s, column %(column)s: alive"), _("Row %(row)s, column %(column)s")
    cells = {f"{x},{y}": (x, y) for x, y in squares(width, height)}
    labels = {
        name: notice("square", alive if (x, y) in world else empty, row=y + 1, column=x + 1)
        for name, (x, y) in cells.items()
    }
    centres = {name: (x + 0.5, y + 0.5) for name, (x, y) in cells.items()}
    box = -0.1, -0.1, width + 0.2, height + 0.2
    picture = svg.document(box, *_shapes(world, width, height, set()))
    return {
        "public": spots.board(picture, centres, labels),
        "private": {
            "world": _names(world),
            "size": [width, height],
            "solution": _names(next_generation(world)),
        },
    }


def _shapes(world: World, width: int, height: int, marked: World) -> tuple[str, str]:
    """Live cells are discs, so that a mark on the same square leaves them in sight."""
    ground = [
        svg.tag("rect", x=x, y=y, width=1, height=1, fill=svg.TEAL if (x, y) in marked else None)
        for x, y in squares(width, height)
    ]
    discs = [svg.tag("circle", cx=x + 0.5, cy=y + 0.5, r=0.27) for x, y in sorted(world)]
    return (
        svg.tag("g", *ground, fill=svg.PAPER, stroke=svg.LINE, stroke_width=0.04),
        svg.tag("g", *discs, fill=svg.INK),
    )
