"""Draw a glider that wipes out a target, and itself with it."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, Record, right, wrong
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.reference import Cell, World, next_generation
from puzzles.subjects.life.engine.studies.isometries import HALF_TURN, ISOMETRIES, Isometry
from puzzles.subjects.life.exercises import board
from puzzles.subjects.life.exercises.colonies import (
    any_way_round,
    corner,
    cornered,
    cycle_of,
    drawn,
    image,
    later,
    moved,
    own_colony,
    size,
    squares,
)

GLIDER = drawn(".o. ..o ooo")
SOUTH_EAST = [cornered(later(GLIDER, phase)) for phase in range(4)]
GLIDERS = {frozenset(image(shape, way)) for shape in SOUTH_EAST for way in ISOMETRIES}
# Still lifes that fall to many shots, then to few. An oscillator needs timing too.
TARGETS = {
    1: ["oo oo", ".oo. o..o .oo.", ".oo. o..o .o.o ..o."],
    2: [
        "oo. o.o .o.",
        ".oo. o..o o..o .oo.",
        ".o. o.o .o.",
        "oo. o.o .oo",
        "oo.. o.o. .o.o ..o.",
    ],
    3: ["ooo", ".ooo ooo.", "oo.. oo.. ..oo ..oo"],
}
PAD = 5
"""The side of the square in which the glider is drawn."""
GAP = 2
HORIZON = 100
ROOM = board.MAX_SIDE - PAD - GAP
NEARBY = range(-2, board.MAX_SIDE + 3)
HEADINGS = {
    (1, 1): _("This glider flies down and to the right: .O. / ..O / OOO"),
    (-1, 1): _("This glider flies down and to the left: .O. / O.. / OOO"),
    (1, -1): _("This glider flies up and to the right: OOO / ..O / .O."),
    (-1, -1): _("This glider flies up and to the left: OOO / O.. / .O."),
}


class AimGlider(board.OnBoard):
    name = "life.aim-glider"
    title = _("Aim a glider")
    summary = _("Choose a glider's lane and phase so that the crash leaves nothing behind.")
    version = 2
    mistakes = {
        "not-a-glider": _("The five cells are not a glider"),
        "wrong-way": _("The glider flies the wrong way"),
        "debris": _("A hit, but debris is left"),
    }
    record = Record(_("Generations"))

    def invent(self, random: Random, level: int) -> Instance:
        while True:
            target = later(drawn(random.choice(TARGETS[level])), random.randrange(2))
            if instance := _lay_out(any_way_round(target, random), random):
                return instance

    def adapt(self, puzzle: Pattern, random: Random, level: int) -> Instance:
        target = own_colony(puzzle, random, ROOM)
        return _own(target, random.sample(ISOMETRIES, len(ISOMETRIES)), random)

    def pose(self, puzzle: Pattern, params: Json) -> Instance:
        instance = _own(own_colony(puzzle, None, ROOM), ISOMETRIES, Random(0))
        target, pad = board.part(instance, "given"), board.part(instance, "free")
        places = sorted(moved(set(squares(PAD - 2, PAD - 2)), *corner(pad)))
        shots = [
            moved(set(shape), *place) for shape in sorted(GLIDERS, key=sorted) for place in places
        ]
        hits = [
            shot
            for shot in shots
            if _heading(shot) == _towards(instance) and _clears(shot | target)
        ]
        quickest = min(hits, key=lambda shot: len(list(_history(shot | target))))
        instance["public"]["trial"] = HORIZON
        instance["private"] |= {"solution": board.listed(quickest), "hits": len(hits)}
        return instance

    def difficulty(self, instance: Instance) -> int:
        hits = instance["private"].get("hits")
        return 2 if hits is None else 1 if hits >= 10 else 2 if hits >= 4 else 3

    def judge(self, instance: Instance, answer: object) -> Mark:
        glider, target = board.read(instance, answer), board.part(instance, "given")
        if len(glider) != len(GLIDER):
            raise Malformed("cells", _("A glider has five cells."))
        if frozenset(cornered(glider)) not in GLIDERS:
            message = notice(
                "shape", _("Watch what these cells do: a glider would keep its shape and fly.")
            )
            return wrong(message, board.witness(8, neighbour=glider), "not-a-glider")
        history = list(_history(glider | target))
        if not history[-1]:
            words = _(
                "The lane and the timing are just right: glider and target destroy each other, and "
                "at generation %(n)s the board is empty."
            )
            end = len(history) - 1
            return right(notice("cleared", words, n=end), board.witness(end), score=end)
        field = set(squares(*instance["public"]["size"]))
        if history[-1] == later(glider, HORIZON) | later(target, HORIZON):
            trail = set().union(*_history(glider)) & field - glider
            away = _heading(glider) != _towards(instance)
            message = notice("miss", _("The glider misses. Its trail is dotted."))
            return wrong(message, board.witness(40, ghost=trail), "wrong-way" if away else "")
        words = _("A hit, but the board is not empty. Cells at generation %(n)s: %(left)s.")
        message = notice("debris", words, n=HORIZON, left=len(history[-1]))
        return wrong(message, board.witness(HORIZON, ghost=history[-1] & field), "debris")

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Wipe it out with a glider"))

    def prompt(self, instance: Instance) -> Message:
        words = _(
            "Draw a glider in the clear corner, so that it hits the target and the board is empty "
            "by generation %(n)s."
        )
        return notice("prompt", words, n=HORIZON)

    def hints(self, instance: Instance) -> list[Message]:
        left, top = corner(board.cells_of(self.solution(instance)))
        words = _("One glider that works starts in row %(row)s and in column %(column)s.")
        return [
            notice("shape", HEADINGS[_towards(instance)]),
            notice("lane", _("Moving it sideways by one square gives quite another crash.")),
            notice("place", words, row=top + 1, column=left + 1),
        ]

    def wrong_answers(self, instance: Instance) -> list[Any]:
        pad, target = board.part(instance, "free"), board.part(instance, "given")
        solution = board.cells_of(self.solution(instance))
        row = moved({(x, 0) for x in range(len(GLIDER))}, *corner(pad))
        backwards = image(solution, HALF_TURN)
        beside = (moved(solution, *way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1)))
        failing = [shot for shot in beside if shot <= pad and later(shot | target, HORIZON)]
        return [board.listed(shot) for shot in (row, backwards, *failing)]


def _history(world: World) -> Iterator[World]:
    """Until the board is empty, or to the horizon."""
    yield world
    for _generation in range(HORIZON):
        yield (world := next_generation(world))
        if not world:
            return


def _heading(glider: World) -> Cell:
    (x, y), (next_x, next_y) = corner(glider), corner(later(glider, 4))
    return next_x - x, next_y - y


def _towards(instance: Instance) -> Cell:
    left, top = corner(board.part(instance, "free"))
    return -1 if left else 1, -1 if top else 1


def _own(target: World, ways: Sequence[Isometry], random: Random) -> Instance:
    cycle = cycle_of(target, HORIZON // 4)
    if not cycle or cycle.start or cycle.moves:
        raise unfit(_("This question needs a still life or an oscillator as its target."))
    for way in ways:
        if instance := _lay_out(image(target, way), random):
            return instance
    raise unfit(_("No glider on this board wipes out this target."))


def _lay_out(target: World, random: Random) -> Instance | None:
    """The pad in one corner and the target towards the opposite one, if any shot then works."""
    width, height = size(target)
    x, y = (PAD + GAP + random.randint(0, min(3, ROOM - side)) for side in (width, height))
    target = moved(target, x, y)
    shots = [moved(shape, *place) for shape in SOUTH_EAST for place in squares(PAD - 2, PAD - 2)]
    random.shuffle(shots)
    shot = next((shot for shot in shots if _clears(shot | target)), None)
    if shot is None:
        return None
    side = min(max(x + width, y + height) + 1, board.MAX_SIDE)
    mirror_x, mirror_y = random.randrange(2), random.randrange(2)

    def mirrored(world: World) -> World:
        return {
            (side - 1 - x if mirror_x else x, side - 1 - y if mirror_y else y) for x, y in world
        }

    pad = mirrored(set(squares(PAD, PAD)))
    return board.instance_of((side, side), mirrored(shot), given=mirrored(target), free=pad)


def _clears(world: World) -> bool:
    """A crash that spreads is given up early: the search needs only one shot that works."""
    recent: list[World] = []
    for state in _history(world):
        has_left = any(x not in NEARBY or y not in NEARBY for x, y in state)
        if has_left or len(state) > 3 * len(world) or state in recent:
            return False
        recent = [*recent[-1:], state]
    return not state
