"""Draw a start, within a box and a number of cells, that lives longer than a rival."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from puzzles.analyses.params import Integer, clean_params
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, Record, right, wrong
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.reference import World
from puzzles.subjects.life.exercises import board, lifespans
from puzzles.subjects.life.exercises.colonies import cornered, own_colony, size, squares
from puzzles.subjects.life.exercises.lifespans import lifespan

MAX_RIVAL = 40
MAX_CELLS = 40
MIN_SIDE, MIN_CELLS = 3, 4
"""The least that the site chooses by itself."""
MAX_CHOSEN_SIDE, MAX_CHOSEN_CELLS = 8, 16
# By level: the box's length, the cells, and the rival's lifespan. The box is two squares across,
# which leaves no room for the R-pentomino: it would win every time.
LEVELS = {
    1: ((6, 7, 8), 5, range(3, 9)),
    2: ((7, 8, 9), 6, range(10, 60)),
    3: ((7, 8, 9), 7, range(60, 200)),
}
TALLEST = 30
"""A variant is made from starts that stay this low, and so are quick to measure."""


class Limits(NamedTuple):
    width: int
    height: int
    cells: int


class Survey(NamedTuple):
    best: World
    longest: int
    is_proved: bool
    odds: int
    """One start in so many outlives the rival."""


class Outlive(board.OnBoard):
    name = "life.outlive"
    title = _("Outlive it")
    summary = _("Draw a few cells that take longer to settle than a rival does.")
    resists_lab = True
    version = 2
    mistakes = {"too-many": _("Too many cells")}
    record = Record(_("Generations"), is_higher_better=True)
    offer_rank = 2
    params = (
        Integer("width", _("Width of the box"), least=1, most=board.MAX_SIDE),
        Integer("height", _("Height of the box"), least=1, most=board.MAX_SIDE),
        Integer("cells", _("Most cells"), least=3, most=MAX_CELLS),
    )

    def invent(self, random: Random, level: int) -> Instance:
        lengths, cells, lives = LEVELS[level]
        width, height = random.sample([random.choice(lengths), 2], 2)
        limits = Limits(width, height, cells)
        starts: dict[int, World] = {}
        while True:
            start = set(random.sample(squares(width, height), cells))
            starts.setdefault(lifespans.first_repeated(start, TALLEST) or 0, start)
            longest = max(starts)
            # The rival is never the longest-lived so far, which might be the longest of all.
            if life := next((n for n in starts if n in lives and n < longest), None):
                return _instance(starts[life], life, limits, starts[longest], level=level)

    def adapt(self, puzzle: Pattern, random: Random, level: int) -> Instance:
        return _posed(own_colony(puzzle, random, MAX_RIVAL), clean_params(self.params, {}))

    def pose(self, puzzle: Pattern, params: Json) -> Instance:
        return _posed(own_colony(puzzle, None, MAX_RIVAL), params)

    def difficulty(self, instance: Instance) -> int:
        return int(instance["private"]["level"])

    def judge(self, instance: Instance, answer: object) -> Mark:
        start, public = board.read(instance, answer), instance["public"]
        if len(start) > public["cells"]:
            words = _("Your cells: %(n)s. The most that you may draw: %(most)s.")
            message = notice("too-many", words, n=len(start), most=public["cells"])
            return wrong(message, board.witness(neighbour=start), "too-many")
        life, rival = lifespan(start), public["lifespan"]
        if life is None:
            words = _(
                "This colony was not seen to settle, so its life cannot be measured. It may grow "
                "for ever. Try another: this one costs you no attempt."
            )
            raise Malformed("unsettled", words)
        if life > rival:
            return right(_outlived(instance, life), board.witness(life), score=life)
        words = _("Your colony settles at generation %(n)s. It has to last beyond %(rival)s.")
        return wrong(notice("sooner", words, n=life, rival=rival), board.witness(max(life, 1)))

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Last beyond generation %(n)s"), n=_rival_life(instance))

    def prompt(self, instance: Instance) -> Message:
        words = _(
            "The rival settles at generation %(n)s: from then on it only repeats itself, and any "
            "gliders just fly off. Draw a colony that settles later. Cells: at most %(most)s."
        )
        return notice("prompt", words, n=_rival_life(instance), most=instance["public"]["cells"])

    def hints(self, instance: Instance) -> list[Message]:
        solution = board.cells_of(self.solution(instance))
        width, height = size(solution)
        words = _("One answer is %(width)s wide and %(height)s high. Its cells: %(n)s.")
        return [
            notice("lopsided", _("Try lopsided shapes, and move one cell of your best so far.")),
            notice("parent", _("A colony that turns into a long-lived one lives longer still.")),
            notice("shape", words, width=width, height=height, n=len(solution)),
            board.place_hint(instance),
        ]

    def wrong_answers(self, instance: Instance) -> list[Any]:
        free, cells = instance["public"]["free"], instance["public"]["cells"]
        return [free[:1], free[: cells + 1]] if len(free) > cells else [free[:1]]


def _rival_life(instance: Instance) -> int:
    return int(instance["public"]["lifespan"])


def _posed(rival: World, params: Json) -> Instance:
    life = lifespan(rival)
    if life is None:
        words = _("This question needs a colony that settles. Yours was not seen to.")
        raise unfit(words)
    if life == 0:
        words = _(
            "This pattern has settled already, so anything outlives it. Draw one that changes for "
            "a while."
        )
        raise unfit(words)
    for limits in dict.fromkeys(_growing_limits(rival, params)):
        survey = _survey(limits, life)
        if survey.longest > life:
            level = board.level_of(survey.odds, 8, 40)
            found = {"longest": survey.longest, "is_proved": survey.is_proved}
            return _instance(rival, life, limits, survey.best, level=level, **found)
    words = (
        _(
            "Yours settles at generation %(n)s, and no start within these limits lasts longer. "
            "Allow a larger box or more cells."
        )
        if survey.is_proved
        else _(
            "Yours settles at generation %(n)s, and no start was found that lasts longer. Allow a "
            "larger box or more cells, or draw a colony that settles sooner."
        )
    )
    raise unfit(words, n=life)


def _growing_limits(rival: World, params: Json) -> Iterator[Limits]:
    """From the rival's own size upwards, in whatever the author has left open."""
    width, height = (min(max(side, MIN_SIDE), MAX_CHOSEN_SIDE) for side in size(rival))
    cells = min(max(len(rival), MIN_CELLS), MAX_CHOSEN_CELLS)
    ladder = [
        Limits(width, height, cells),
        Limits(width + 1, height + 1, cells),
        Limits(width + 1, height + 1, cells + 1),
        Limits(max(width, 8), max(height, 4), max(cells + 1, 9)),
    ]
    asked = {name: value for name, value in params.items() if value}
    return (limits._replace(**asked) for limits in ladder)


@lru_cache(maxsize=32)
def _starts(limits: Limits) -> list[tuple[int | None, World]]:
    """Each after its lifespan. Kept, since every pupil of a class needs the same ones."""
    if lifespans.can_list_starts(*limits):
        return [(lifespan(start), start) for start in lifespans.every_start(*limits)]
    return list(lifespans.sampled_starts(*limits))


def _survey(limits: Limits, to_beat: int) -> Survey:
    starts = _starts(limits)
    measured = [(life, start) for life, start in starts if life is not None]
    longest, best = max([*measured, *lifespans.known_starts(*limits)], key=lambda pair: pair[0])
    winners = sum(life > to_beat for life, _start in measured)
    is_proved = lifespans.can_list_starts(*limits) and len(measured) == len(starts)
    return Survey(best, longest, is_proved, len(starts) // max(winners, 1))


def _instance(rival: World, life: int, limits: Limits, best: World, **private: int) -> Instance:
    instance = board.instance_of(
        (limits.width, limits.height),
        best,
        cells=limits.cells,
        inset=board.listed(cornered(rival)),
        lifespan=life,
        trial=lifespans.HORIZON,
    )
    instance["private"] |= private
    return instance


def _outlived(instance: Instance, life: int) -> Message:
    """A pupil's variant has had no search for its longest life, and claims none."""
    longest, is_proved = instance["private"].get("longest", 0), instance["private"].get("is_proved")
    if not longest:
        words = _(
            "Your colony keeps changing until generation %(n)s, and its rival only until "
            "%(rival)s: a few cells can have a long story."
        )
    elif life < longest:
        words = _(
            "Your colony keeps changing until generation %(n)s, and its rival only until "
            "%(rival)s. There is a start here that lasts until %(longest)s."
        )
    elif is_proved:
        words = _(
            "Your colony keeps changing until generation %(n)s, and its rival only until "
            "%(rival)s. Every start has been tried, and none lasts longer."
        )
    else:
        words = _(
            "Your colony keeps changing until generation %(n)s, and its rival only until "
            "%(rival)s. Our search found none that lasts longer, but there may be one."
        )
    return notice("outlived", words, n=life, rival=_rival_life(instance), longest=longest)
