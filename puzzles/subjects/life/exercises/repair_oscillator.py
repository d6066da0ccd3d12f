"""Mend a damaged oscillator, so that it has its period again."""

from random import Random
from typing import Any

from puzzles.analyses.params import Integer
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Mark, Record, not_best, right, wrong
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.reference import Cell, World
from puzzles.subjects.life.exercises import board
from puzzles.subjects.life.exercises.change_search import returning
from puzzles.subjects.life.exercises.colonies import (
    Cycle,
    any_way_round,
    cycle_of,
    drawn,
    halo,
    in_order,
    later,
    own_colony,
    size,
    squares,
)

TOAD = ".ooo ooo."
BEACON = "oo.. oo.. ..oo ..oo"
CLOCK = "..o. o.o. .o.o .o.."
BIPOLE = "oo... o.o.. ..... ..o.o ...oo"
TRIPOLE = "oo.... o.o... ...... ..o.o. .....o ....oo"
QUADPOLE = "oo..... o.o.... ....... ..o.o.. ....... ....o.o .....oo"
SPARK_COIL = "oo....oo o.o..o.o ..o..o.. o.o..o.o oo....oo"
TEST_TUBE_BABY = "oo....oo o.o..o.o ..o..o.. ..o..o.. ...oo..."
PHOENIX = "...o.... ...o.o.. .o...... ......oo oo...... ......o. ..o.o... ....o..."
MAZING = "...oo.. .o.o... o.....o .o...oo ....... ...o.o. ....o.."
OCTAGON = "...oo... ..o..o.. .o....o. o......o o......o .o....o. ..o..o.. ...oo..."
FUMAROLE = "...oo... .o....o. .o....o. .o....o. ..o..o.. o.o..o.o oo....oo"
UNIX = ".oo..... .oo..... ........ .o...... o.o..... o..o..oo ....o.oo ..oo...."
FIGURE_EIGHT = "ooo... ooo... ooo... ...ooo ...ooo ...ooo"
PENTADECATHLON = "..o....o.. oo.oooo.oo ..o....o.."
# Each is symmetric, which is the pupil's clue. The level is the number of damaged squares.
OSCILLATORS = {
    1: (TOAD, BEACON, CLOCK, BIPOLE, TRIPOLE, QUADPOLE, SPARK_COIL, TEST_TUBE_BABY, PHOENIX),
    2: (OCTAGON, FIGURE_EIGHT, PENTADECATHLON),
    3: (MAZING, FUMAROLE, UNIX),
}
MAX_PERIOD = 30
MAX_DAMAGE = 3
MAX_REPAIR = 2
TRIES = 20
MAX_OWN = board.MAX_SIDE - 2


class RepairOscillator(board.OnBoard):
    name = "life.repair-oscillator"
    title = _("Repair an oscillator")
    summary = _("A few squares of an oscillator are damaged. Find them, and give it back its beat.")
    version = 2
    mistakes = {
        "shorter-period": _("It repeats sooner than asked"),
        "not-yet": _("It turns into the oscillator only later"),
    }
    record = Record(_("Changes"))
    params = (
        Integer(
            "damage",
            _("Squares to damage"),
            help=_("If your oscillator is whole."),
            least=1,
            most=MAX_DAMAGE,
        ),
        Integer(
            "period",
            _("Period"),
            help=_("If you have damaged it yourself."),
            least=2,
            most=MAX_PERIOD,
        ),
    )

    def invent(self, random: Random, level: int) -> Instance:
        return _damaged(drawn(random.choice(OSCILLATORS[level])), random, level)

    def adapt(self, puzzle: Pattern, random: Random, level: int) -> Instance:
        return _damaged(own_colony(puzzle, random, MAX_OWN), random, level)

    def pose(self, puzzle: Pattern, params: Json) -> Instance:
        sides, (colony,) = board.framed(own_colony(puzzle, None, board.MAX_SIDE))
        period, free = params["period"], squares(*sides)
        if period and not _oscillates(colony, period):
            if repair := _smallest_repair(colony, free, period, MAX_REPAIR):
                return _instance(sides, colony, repair, period, trial=2 * period)
            words = _("No repair of up to %(n)s squares gives it this period. Damage it less.")
            raise unfit(words, n=MAX_REPAIR)
        period, random = _period(colony), Random(0)
        cells = params["damage"] or (1 if len(colony) < 12 else 2)
        for _try in range(TRIES):
            damage = set(random.sample(in_order(halo(colony)), cells))
            given = colony ^ damage
            is_broken = given and damage & colony and not _oscillates(given, period)
            if is_broken and not _smallest_repair(given, free, period, cells - 1):
                return _instance(sides, given, damage, period, trial=2 * period)
        raise unfit(_("It could be repaired with fewer changes. Damage it less."))

    def difficulty(self, instance: Instance) -> int:
        return board.level_of(instance["public"]["cells"], 1, 2)

    def judge(self, instance: Instance, answer: object) -> Mark:
        changed, public = board.read(instance, answer), instance["public"]
        world, period = board.part(instance, "given") ^ changed, public["period"]
        mistake = _mistake(world, period)
        if differing := world ^ later(world, period):
            cell = in_order(differing & world or differing)[0]
            words = (
                _("At generation %(period)s the crossed cell has not come back.")
                if cell in world
                else _("At generation %(period)s there is a new cell in the crossed square.")
            )
            shown = board.witness(2 * period, wrong=[cell])
            return wrong(notice("differs", words, period=period), shown, mistake)
        if mistake or not world:
            sooner = next(n for n in range(1, period) if later(world, n) == world)
            words = _("It is the same again at generation %(sooner)s, before %(period)s.")
            message = notice("sooner", words, sooner=sooner, period=period)
            return wrong(message, board.witness(period, neighbour=world), mistake)
        if len(changed) > public["cells"]:
            words = _("The period is right, but fewer changes will do. Squares to change: %(n)s.")
            message = notice("more", words, n=public["cells"])
            return not_best(message, board.witness(2 * period), score=len(changed))
        words = _(
            "Every cell is back in its place at generation %(period)s, and not before: it is an "
            "oscillator of period %(period)s again."
        )
        message = notice("repaired", words, period=period)
        return right(message, board.witness(2 * period), score=len(changed))

    def headline(self, instance: Instance) -> Message:
        words = _("Give it back its period of %(period)s")
        return notice("headline", words, period=instance["public"]["period"])

    def prompt(self, instance: Instance) -> Message:
        words = _(
            "Add or remove cells to make this an oscillator of period %(period)s. "
            "Squares to change: %(n)s."
        )
        public = instance["public"]
        return notice("prompt", words, period=public["period"], n=public["cells"])

    def hints(self, instance: Instance) -> list[Message]:
        return [
            notice("symmetry", _("Most oscillators are symmetric. Where is the symmetry spoilt?")),
            board.changes_hint(instance),
            board.place_hint(instance),
        ]

    def wrong_answers(self, instance: Instance) -> list[Any]:
        given, solution = board.part(instance, "given"), board.cells_of(self.solution(instance))
        lone = in_order(board.part(instance, "free") - halo(halo(given ^ solution)))[:1]
        block = {(0, 0), (0, 1), (1, 0), (1, 1)}
        return [
            *(board.listed(solution ^ {cell}) for cell in lone if solution != {cell}),
            board.listed(given ^ block),
        ]


def _mistake(world: World, period: int) -> str:
    cycle = cycle_of(world, 3 * period)
    if not world or not cycle or cycle.moves:
        return ""
    if cycle.start:
        return "not-yet" if cycle.period == period else ""
    return "shorter-period" if cycle.period < period and period % cycle.period == 0 else ""


def _period(oscillator: World) -> int:
    cycle = cycle_of(oscillator, MAX_PERIOD)
    if not cycle or cycle.start or cycle.moves or cycle.period == 1:
        words = _("This question needs an oscillator with a period from 2 to %(n)s.")
        raise unfit(words, n=MAX_PERIOD)
    return cycle.period


def _oscillates(world: World, period: int) -> bool:
    return cycle_of(world, period) == Cycle(0, period, moves=False)


def _smallest_repair(world: World, free: list[Cell], period: int, most: int) -> World | None:
    tries = (found for n in range(1, most + 1) for found in returning(world, free, n, period))
    return next((repair for repair in tries if _oscillates(world ^ repair, period)), None)


def _damaged(oscillator: World, random: Random, cells: int) -> Instance:
    period = _period(oscillator)
    phases = [later(oscillator, generation) for generation in range(period)]
    phases = [phase for phase in phases if max(size(phase)) <= MAX_OWN]
    while True:
        sides, (whole,) = board.framed(any_way_round(random.choice(phases), random))
        damage = set(random.sample(in_order(halo(whole)), cells))
        if damage & whole and whole ^ damage and not _oscillates(whole ^ damage, period):
            return _instance(sides, whole ^ damage, damage, period)


def _instance(
    sides: tuple[int, int], given: World, repair: World, period: int, **facts: Any
) -> Instance:
    free = squares(*sides)
    return board.instance_of(
        sides, repair, given=given, free=free, period=period, cells=len(repair), **facts
    )
