"""Run Life backwards by one generation."""

from random import Random
from typing import Any

from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Mark, Record, right, wrong
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.reference import World, next_generation
from puzzles.subjects.life.engine.studies.predecessors import find_parent
from puzzles.subjects.life.exercises import board
from puzzles.subjects.life.exercises.colonies import (
    count,
    halo,
    in_order,
    later,
    own_colony,
    random_colony,
)

# By level: the side of the planted parent's square, its cells, and the child's cells.
SIZES = {1: (4, 6, range(4, 7)), 2: (4, 7, range(7, 9)), 3: (5, 8, range(8, 12))}
MARGIN = 2
MAX_OWN = board.MAX_SIDE - 2 * MARGIN
SECONDS = 10

# By whether the square is live in the parent, and whether it is wanted in the child.
REASONS = {
    (True, True): _(
        "The crossed cell should survive, but it dies. Its live neighbours: %(count)s."
    ),
    (True, False): _(
        "The crossed cell should die, but it survives. Its live neighbours: %(count)s."
    ),
    (False, True): _("Nothing is born in the crossed square. Its live neighbours: %(count)s."),
    (False, False): _(
        "A stray cell is born in the crossed square. Its live neighbours: %(count)s."
    ),
}


class FindParent(board.OnBoard):
    name = "life.find-parent"
    title = _("Find a parent")
    summary = _("Run Life backwards: draw a colony that turns into the given one.")
    version = 2
    mistakes = {
        "forwards": _("The child drawn instead of a parent"),
        "copied": _("The pattern copied as it is"),
        "strays": _("Stray cells overlooked"),
    }
    record = Record(_("Cells"))

    def invent(self, random: Random, level: int) -> Instance:
        side, population, sizes = SIZES[level]
        while True:
            parent = random_colony(random, side, population)
            child = next_generation(parent)
            if len(child) in sizes and later(child, 2) != child and next_generation(child):
                return _instance(child, parent)

    def adapt(self, puzzle: Pattern, random: Random, level: int) -> Instance:
        return _own(own_colony(puzzle, random, MAX_OWN))

    def pose(self, puzzle: Pattern, params: Json) -> Instance:
        return _own(own_colony(puzzle, None, MAX_OWN))

    def difficulty(self, instance: Instance) -> int:
        return board.level_of(len(instance["public"]["outline"]), 4, 7)

    def judge(self, instance: Instance, answer: object) -> Mark:
        parent, wanted = board.read(instance, answer), board.part(instance, "outline")
        child = next_generation(parent)
        if child == wanted:
            words = _(
                "Just the framed squares get the neighbours that they need, so your colony is a "
                "parent. Survivors: %(kept)s, births: %(born)s."
            )
            message = notice("parent", words, kept=len(child & parent), born=len(child - parent))
            return right(message, board.witness(1), score=len(parent))
        cell = in_order(wanted - child or child - wanted)[0]
        message = notice("cell", REASONS[cell in parent, cell in wanted], count=count(cell, parent))
        return wrong(message, board.cell_witness(cell, parent), _mistake(parent, wanted))

    def prompt(self, instance: Instance) -> Message:
        return notice(
            "prompt", _("Draw a colony whose next generation is just the framed squares.")
        )

    def hints(self, instance: Instance) -> list[Message]:
        parent, wanted = board.cells_of(self.solution(instance)), board.part(instance, "outline")
        return [
            notice(
                "laws", _("A framed square needs 3 live neighbours, or 2 if it is alive itself.")
            ),
            notice(
                "tally",
                _("Cells in one of the parents: %(all)s. Of those, on framed squares: %(kept)s."),
                all=len(parent),
                kept=len(parent & wanted),
            ),
            board.place_hint(instance),
        ]

    def wrong_answers(self, instance: Instance) -> list[Any]:
        parent, wanted = board.cells_of(self.solution(instance)), board.part(instance, "outline")
        spoilt = (parent | {cell} for cell in in_order(board.part(instance, "free")))
        strays = [world for world in spoilt if next_generation(world) > wanted][:1]
        tries = [next_generation(wanted), wanted, *strays]
        return [
            board.listed(world) for world in tries if world and next_generation(world) != wanted
        ]


def _mistake(parent: World, wanted: World) -> str:
    if parent == wanted:
        return "copied"
    if parent == next_generation(wanted):
        return "forwards"
    return "strays" if next_generation(parent) > wanted else ""


def _own(child: World) -> Instance:
    if next_generation(child) == child:
        raise unfit(_("A still life is its own parent, so there is nothing to find."))
    if parent := find_parent(Pattern.of(child), MARGIN, RunContext(seconds=SECONDS)).parent:
        return _instance(child, set(parent.cells()))
    raise unfit(_("No parent of this colony was found that fits on the board."))


def _instance(child: World, parent: World) -> Instance:
    size, (child, parent, _rim) = board.framed(child, parent, halo(halo(child)), margin=0)
    return board.instance_of(size, parent, outline=child)
