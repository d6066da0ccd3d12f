"""Fredkin's parity rule has multiplied a small drawing. Find the drawing."""

from random import Random
from typing import Any

from puzzles.analyses.params import Integer
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.base import Instance
from puzzles.exercises.marks import Mark, right, wrong
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.reference import World
from puzzles.subjects.life.exercises import board
from puzzles.subjects.life.exercises.colonies import (
    cornered,
    in_order,
    moved,
    own_colony,
    random_colony,
    size,
)

# By level: the side of the drawing's square, its cells, and the generations. At the first level
# the four copies stand clear; at the second they overlap; at the third there are sixteen.
SIZES = {1: (4, 5, 4), 2: (4, 6, 2), 3: (4, 5, 3)}
FREDKIN = {"birth": [1, 3], "survival": [1, 3], "neighbourhood": "V"}
SIDES = [(0, -1), (-1, 0), (1, 0), (0, 1)]

# By whether the square is framed.
REASONS = {
    True: _("The dots show what your drawing becomes. The crossed square should be alive too."),
    False: _("The dots show what your drawing becomes. The crossed square should be empty."),
}


def multiplied(world: World, generations: int) -> World:
    for _generation in range(generations):
        north, west, east, south = (moved(world, *side) for side in SIDES)
        world = north ^ west ^ east ^ south
    return world


class FindOriginal(board.OnBoard):
    """The answer is unique: the topmost cells of a drawing can never cancel out."""

    name = "life.find-original"
    title = _("Find the original")
    summary = _("Fredkin's rule has multiplied a drawing. Work out what was drawn.")
    version = 2
    mistakes = {"misplaced": _("The right shape in the wrong place")}
    params = (Integer("generations", _("Generations"), least=1, most=5, default=2),)

    def invent(self, random: Random, level: int) -> Instance:
        side, population, generations = SIZES[level]
        while min(size(drawing := random_colony(random, side, population))) < side - 1:
            pass
        return _instance(drawing, generations)

    def adapt(self, puzzle: Pattern, random: Random, level: int) -> Instance:
        return _own(puzzle, random, SIZES[level][2])

    def pose(self, puzzle: Pattern, params: Json) -> Instance:
        return _own(puzzle, None, params["generations"])

    def difficulty(self, instance: Instance) -> int:
        cells, generations = len(self.solution(instance)), instance["public"]["generations"]
        if generations.bit_count() > 1:
            return 3
        return 1 if len(instance["public"]["outline"]) == len(SIDES) * cells else 2

    def public(self, instance: Instance) -> Json:
        return instance["public"] | {"laws": FREDKIN}

    def judge(self, instance: Instance, answer: object) -> Mark:
        drawing, wanted = board.read(instance, answer), board.part(instance, "outline")
        generations = instance["public"]["generations"]
        outcome = multiplied(drawing, generations)
        if outcome == wanted:
            words = _(
                "By generation %(generation)s the parity rule has made copies of your drawing, "
                "%(n)s in all, and wherever two of them overlap they cancel."
            )
            copies = len(multiplied({(0, 0)}, generations))
            message = notice("copies", words, generation=generations, n=copies)
            return right(message, board.witness(generations))
        cell = in_order(wanted - outcome or outcome - wanted)[0]
        is_misplaced = cornered(outcome) == cornered(wanted)
        return wrong(
            notice("cell", REASONS[cell in wanted]),
            board.witness(ghost=outcome, wrong=[cell]),
            "misplaced" if is_misplaced else "",
        )

    def prompt(self, instance: Instance) -> Message:
        words = _(
            "A cell is alive next time if an odd number of its four side neighbours are alive. "
            "The framed squares are generation %(generation)s. Draw generation 0."
        )
        return notice("prompt", words, generation=instance["public"]["generations"])

    def hints(self, instance: Instance) -> list[Message]:
        top = _(
            "The top row of framed squares is a copy of the drawing's top row. "
            "Squares by which it has moved up: %(count)s."
        )
        return [
            notice("one", _("See what one cell becomes. Where two such copies meet, they cancel.")),
            notice("top", top, count=instance["public"]["generations"]),
            board.place_hint(instance),
        ]

    def wrong_answers(self, instance: Instance) -> list[Any]:
        drawing = board.cells_of(self.solution(instance))
        tries = [moved(drawing, 0, -instance["public"]["generations"]), drawing ^ {(0, 0)}]
        return [board.listed(world) for world in tries]


def _own(puzzle: Pattern, random: Random | None, generations: int) -> Instance:
    largest = board.MAX_SIDE - 2 * generations
    return _instance(own_colony(puzzle, random, largest, any_rule=True), generations)


def _instance(drawing: World, generations: int) -> Instance:
    sides, (later, drawing) = board.framed(multiplied(drawing, generations), drawing, margin=0)
    return board.instance_of(sides, drawing, outline=later, generations=generations)
