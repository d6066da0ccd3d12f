"""Say what becomes of a colony: it dies, stands still, oscillates or flies away."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import numpy as np

from puzzles.analyses.params import Choice
from puzzles.engines import svg
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises import form
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, right, wrong
from puzzles.subjects.life.engine.pattern import Board, Pattern
from puzzles.subjects.life.engine.reference import World, next_generation
from puzzles.subjects.life.exercises import board
from puzzles.subjects.life.exercises.change_search import Boards, runs
from puzzles.subjects.life.exercises.colonies import (
    cornered,
    cycle_of,
    is_one_piece,
    later,
    own_colony,
    squares,
)

FATES = {
    "dies": _("It dies out"),
    "still": _("It stands still"),
    "oscillator": _("It oscillates"),
    "spaceship": _("It flies away"),
}
# By level: the colony's square, its cells, and the generations at which it may settle.
SIZES = {1: (4, (6, 7, 8), (1, 2)), 2: (5, (7, 8), (3, 4)), 3: (5, (7, 8, 9), (5, 6, 7))}
# In the order of the levels: each asks for one thing more.
QUESTIONS = {
    "fate": _("Its fate"),
    "settles": _("Its fate, and when it settles"),
    "period": _("Its fate, when it settles, and its period"),
}
REASONS = {
    "dies": _(
        "At generation %(n)s its last cells are gone, and nothing is ever born on an empty board."
    ),
    "still": _(
        "From generation %(n)s every cell has 2 or 3 neighbours and no empty square has 3: it is a "
        "still life."
    ),
    "oscillator": _(
        "Generation %(again)s is generation %(n)s again, in the same place: it is an oscillator of "
        "period %(period)s."
    ),
    "spaceship": _(
        "Generation %(again)s has the shape of generation %(n)s, but in another place: it is a "
        "spaceship of period %(period)s."
    ),
    "glider": _(
        "Generation %(again)s has the shape of generation %(n)s, one square further along a "
        "diagonal: you have found the glider."
    ),
}
MAX_CELLS = 14
GLIDER_CELLS = 5
BATCH, RARE_BATCH = 512, 4096
HORIZON = 60


class CallItsFate(ExerciseType):
    name = "life.call-its-fate"
    title = _("Call its fate")
    summary = _("Follow a small colony until it repeats, and say what it has become.")
    widget = "life/exercises/fate"
    version = 3
    mistakes = {
        "first-step": _("Judged by the first generation alone"),
        "ship-as-oscillator": _("A spaceship taken for an oscillator"),
        "from-one": _("The start counted as generation 1"),
        "multiple": _("A multiple of the period"),
    }
    params = (Choice("ask", _("What to ask"), choices=QUESTIONS, default="fate"),)

    def invent(self, random: Random, level: int) -> Instance:
        # The fate is drawn first, since few random colonies fly away.
        fate = random.choice(list(FATES))
        side, populations, settling = SIZES[level]
        while True:
            for world in _candidates(random, side, random.choice(populations), settling, fate):
                truth = _truth(world, settling[-1] + 4)
                if truth and truth["fate"] == fate and truth["settles"] in settling:
                    return _instance(cornered(world), truth, level)

    def adapt(self, puzzle: Pattern, random: Random, level: int) -> Instance:
        return _own(own_colony(puzzle, random, board.MAX_SIDE), level)

    def pose(self, puzzle: Pattern, params: Json) -> Instance:
        level = list(QUESTIONS).index(params["ask"]) + 1
        return _own(own_colony(puzzle, None, board.MAX_SIDE), level)

    def difficulty(self, instance: Instance) -> int:
        truth = instance["private"]["truth"]
        return board.level_of(truth["settles"] + truth["period"], 4, 6)

    def public(self, instance: Instance) -> Json:
        """The widget draws the colony itself, so the picture that version 1 stored is left out."""
        sides, (world,) = board.framed(board.cells_of(instance["private"]["world"]))
        return {"fields": instance["public"]["fields"], "size": sides, "given": board.listed(world)}

    def meaning(self, instance: Instance, answer: object) -> object:
        return form.read(instance, answer)

    def judge(self, instance: Instance, answer: object) -> Mark:
        said, truth = form.read(instance, answer), instance["private"]["truth"]
        if any(not 0 <= said.get(name, 0) <= 10 * HORIZON for name in ("settles", "period")):
            raise Malformed("range", _("Write numbers from 0 to %(n)s."), n=10 * HORIZON)
        world = board.cells_of(instance["private"]["world"])
        for name, refute in (("fate", _fate), ("settles", _settles), ("period", _period)):
            if name in said and said[name] != truth[name]:
                return refute(world, said[name], truth)
        return right(_reason(world, truth))

    def replay(self, instance: Instance, answer: Any) -> Json:
        truth = instance["private"]["truth"]
        laps = {"dies": 0, "still": 1}.get(truth["fate"], 3)
        return {"generations": truth["settles"] + laps * truth["period"]}

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("What becomes of this colony?"))

    def prompt(self, instance: Instance) -> Message:
        return notice("prompt", _("This is generation 0. What becomes of the colony in the end?"))

    def hints(self, instance: Instance) -> list[Message]:
        world = board.cells_of(instance["private"]["world"])
        return [
            notice("paper", _("Draw each generation on squared paper, until a shape comes back.")),
            notice(
                "tally",
                _("Cells in generation 1: %(first)s. In generation 2: %(second)s."),
                first=len(later(world, 1)),
                second=len(later(world, 2)),
            ),
            notice("place", _("A shape that comes back in another place is a spaceship.")),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        settles = instance["private"]["truth"]["settles"]
        world = board.cells_of(instance["private"]["world"])
        if answer:
            return _strip(world, 0, settles)
        sides, (world,) = board.framed(world)
        return board.picture_of(*sides, board.colony(world, *sides))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        solution, world = self.solution(instance), board.cells_of(instance["private"]["world"])
        truth = instance["private"]["truth"]
        slips = [
            *({"fate": fate} for fate in (_guess_from_first_step(world), "oscillator", "dies")),
            {"settles": truth["settles"] + 1},
            {"period": 2 * truth["period"]},
        ]
        tries = [solution | slip for slip in slips if slip.keys() <= solution.keys()]
        return [answer for answer in tries if answer != solution]


def _candidates(
    random: Random, side: int, population: int, settling: Sequence[int], fate: str
) -> Iterator[World]:
    """Random starts that stay small enough to follow by hand, and seem to have the fate."""
    free, batch = squares(side, side), RARE_BATCH if fate == "spaceship" else BATCH
    order = np.random.default_rng(random.getrandbits(64)).random((batch, len(free))).argsort()
    history = runs(free, order[:, :population], settling[-1] + 2)

    def bits(words: Boards) -> Board:
        return np.unpackbits(words.view(np.uint8), axis=-1)

    def is_same(generation: int, more: int) -> Board:
        before = np.pad(history[generation], ((more, more), (more, more), (0, 0)))
        return 1 - bits(np.bitwise_or.reduce(before ^ history[generation + more], axis=(0, 1)))

    last = settling[-1]
    left = bits(history[last]).sum((0, 1), np.uint8)
    likely = {
        "dies": left == 0,
        "still": is_same(last, 1) & (left > 0),
        "oscillator": is_same(last, 2) > is_same(last, 1),
        "spaceship": (left == GLIDER_CELLS) & (bits(history[-1]).sum((0, 1), np.uint8) == left),
    }[fate] > is_same(settling[0] - 1, 2)
    for choice in order[likely, :population].tolist():
        world = {free[index] for index in choice}
        if is_one_piece(world) and all(len(later(world, n)) <= MAX_CELLS for n in range(last)):
            yield world


def _truth(world: World, horizon: int) -> Json | None:
    if (cycle := cycle_of(world, horizon)) is None:
        return None
    fate = "spaceship" if cycle.moves else "oscillator" if cycle.period > 1 else "still"
    alive = later(world, cycle.start)
    return {"fate": fate if alive else "dies", "settles": cycle.start, "period": cycle.period}


def _reason(world: World, truth: Json) -> Message:
    fate, settles, period = truth["fate"], truth["settles"], truth["period"]
    if fate == "spaceship" and len(later(world, settles)) == GLIDER_CELLS:
        fate = "glider"
    return notice(fate, REASONS[fate], n=settles, again=settles + period, period=period)


def _guess_from_first_step(world: World) -> str:
    return "dies" if len(next_generation(world)) < len(world) else "oscillator"


def _fate(world: World, said: str, truth: Json) -> Mark:
    mistake = "first-step" if said == "dies" == _guess_from_first_step(world) else ""
    if (said, truth["fate"]) == ("oscillator", "spaceship"):
        mistake = "ship-as-oscillator"
    # A round number, which does not tell when it settled.
    generation = 10 * (truth["settles"] // 10 + 1)
    words = _("Here is generation %(n)s, beside the start.")
    shown = {"field": "fate", "picture": _strip(world, 0, generation)}
    return wrong(notice("fate", words, n=generation), shown, mistake)


def _settles(world: World, said: int, truth: Json) -> Mark:
    if said < truth["settles"]:
        generation, words = said, _("The shape of generation %(n)s never comes back.")
    else:
        generation, words = said - 1, _("It has settled already by generation %(n)s.")
    shown = {"field": "settles", "picture": _strip(world, 0, min(generation, HORIZON))}
    mistake = "from-one" if said == truth["settles"] + 1 else ""
    return wrong(notice("settles", words, n=min(generation, HORIZON)), shown, mistake)


def _period(world: World, said: int, truth: Json) -> Mark:
    start, multiple = truth["settles"], said > 0 and said % truth["period"] == 0
    words = _("The shape does come back then, but it also comes back sooner.")
    if not multiple:
        words = _("The shape does not come back after that many generations.")
    shown = {"field": "period", "picture": _strip(world, start, start + min(said, HORIZON))}
    return wrong(notice("period", words), shown, "multiple" if multiple else "")


def _own(world: World, level: int) -> Instance:
    if truth := _truth(world, HORIZON):
        return _instance(world, truth, level)
    raise unfit(_("This question needs a colony that repeats by generation %(n)s."), n=HORIZON)


def _instance(world: World, truth: Json, level: int) -> Instance:
    options = {fate: notice(fate, label) for fate, label in FATES.items()}
    fields = [
        form.choice("fate", notice("fate", _("Its fate")), options),
        form.number("settles", notice("settles", _("The first generation of its final state"))),
        form.number("period", notice("period", _("Its period then (1 if nothing changes)"))),
    ][:level]
    solution = {field["name"]: truth[field["name"]] for field in fields}
    return {
        "public": {"fields": fields},
        "private": {"world": board.listed(world), "truth": truth, "solution": solution},
    }


def _strip(world: World, *generations: int) -> str:
    """These generations side by side, each through the same window and under its number."""
    (width, height), worlds = board.framed(world, *(later(world, n) for n in generations))
    frames = [
        svg.tag(
            "g",
            board.colony(cells, width, height),
            svg.text(str(generation), width / 2, -0.5, 0.6, fill=svg.MUTED),
            transform=f"translate({index * (width + 1)})",
        )
        for index, (generation, cells) in enumerate(zip(generations, worlds[1:], strict=True))
    ]
    # Margins keep a lone small board from filling a phone's screen.
    across = len(frames) * (width + 1) - 1
    spare = max(2 * height - across, 0.2) / 2
    return svg.document((-spare, -1, across + 2 * spare, height + 1.1), *frames)
