"""Work out the laws of birth and survival from one generation and the next."""

from random import Random
from typing import Any

from puzzles.analyses.params import Integer
from puzzles.engines import svg
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_dict, as_index, as_list
from puzzles.exercises.base import ExerciseType, Instance
from puzzles.exercises.marks import Mark, right, wrong
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.reference import World, neighbours
from puzzles.subjects.life.engine.rules import LIFE
from puzzles.subjects.life.exercises import board
from puzzles.subjects.life.exercises.colonies import (
    count,
    halo,
    in_order,
    own_colony,
    random_colony,
)
from puzzles.subjects.life.exercises.laws import CONWAY, Laws, laws_of

# By level: the colony's square, its cells, and how many counts give birth and allow survival.
SIZES = {1: (3, 5, 1, 1), 2: (4, 9, 2, 2), 3: (6, 20, 3, 3)}
MAX_OWN = 7

# By whether the square is live before, and whether it is live after.
REASONS = {
    (True, True): _("The crossed cell survives, but your law kills it."),
    (True, False): _("The crossed cell dies, but your law keeps it."),
    (False, True): _("A cell is born in the crossed square, but not by your law."),
    (False, False): _("The crossed square stays empty, but your law fills it."),
}


class DiscoverLaw(ExerciseType):
    name = "life.discover-law"
    title = _("Discover the law")
    summary = _("This colony lives by unknown laws. Work them out from a single step.")
    widget = "life/exercises/law"
    resists_lab = True
    mistakes = {
        "conway": _("Conway's laws assumed"),
        "swapped": _("Birth and survival swapped"),
        "counting-itself": _("A cell counted as its own neighbour"),
    }
    params = (
        Integer(
            "counts",
            _("Numbers in each half of the law"),
            help=_("Conway's laws are no secret, so the site invents others for such a pattern."),
            least=1,
            most=3,
            default=2,
        ),
    )

    def invent(self, random: Random, level: int) -> Instance:
        side, population, births, survivals = SIZES[level]
        while True:
            before = random_colony(random, side, population)
            laws = _random_laws(before, random, births, survivals)
            if len(laws.birth) == births and len(laws.survival) == survivals:
                outcomes = [other.step(before) for other in (laws, *_mistaken_laws(laws).values())]
                # Each wrong method must show, and be told from the others.
                if len(set(map(frozenset, outcomes))) == len(outcomes):
                    return _instance(before, laws)

    def adapt(self, puzzle: Pattern, random: Random, level: int) -> Instance:
        return _own(puzzle, own_colony(puzzle, random, MAX_OWN, any_rule=True), random, level)

    def pose(self, puzzle: Pattern, params: Json) -> Instance:
        before = own_colony(puzzle, None, MAX_OWN, any_rule=True)
        return _own(puzzle, before, Random(str(in_order(before))), params["counts"])

    def difficulty(self, instance: Instance) -> int:
        return board.level_of(sum(map(len, self.solution(instance).values())), 2, 4)

    def meaning(self, instance: Instance, answer: object) -> object:
        return _read(answer)

    def judge(self, instance: Instance, answer: object) -> Mark:
        laws = _read(answer)
        before, after = board.part(instance, "before"), board.part(instance, "after")
        outcome = laws.step(before)
        if outcome == after:
            words = _(
                "A square's future depends only on itself and its count of neighbours, and the "
                "rule %(rule)s gives the right one for every square here."
            )
            return right(notice("law", words, rule=laws.name))
        cell = in_order(outcome ^ after)[0]
        misread = _mistaken_laws(Laws(**self.solution(instance))).items()
        return wrong(
            notice("cell", REASONS[cell in before, cell in after]),
            board.witness(neighbour=before.intersection(neighbours(cell)), wrong=[cell]),
            next((code for code, other in misread if other.step(before) == outcome), ""),
        )

    def prompt(self, instance: Instance) -> Message:
        words = _(
            "The left colony becomes the right one in one generation. With how many neighbours is "
            "a cell born, and with how many does it survive?"
        )
        return notice("prompt", words)

    def hints(self, instance: Instance) -> list[Message]:
        laws = Laws(**self.solution(instance))
        words = _("Counts that give birth: %(birth)s. Counts that let a cell live: %(survival)s.")
        return [
            notice("before", _("Always count neighbours in the left picture.")),
            notice("born", _("Find a square that is empty on the left and alive on the right.")),
            notice("tally", words, birth=len(laws.birth), survival=len(laws.survival)),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        width, height = instance["public"]["size"]
        before, after = (
            board.colony(board.part(instance, name), width, height) for name in ("before", "after")
        )
        caption = Laws(**answer).name.replace("/", " / ") if answer else "B………  /  S………"
        return board.picture_of(
            2 * width + 2,
            height + 1,
            before,
            svg.text("→", width + 1, height / 2, 1),
            svg.tag("g", after, transform=f"translate({width + 2})"),
            svg.text(caption, width + 1, height + 0.7, 0.7),
        )

    def wrong_answers(self, instance: Instance) -> list[Any]:
        before, after = board.part(instance, "before"), board.part(instance, "after")
        tries = [*_mistaken_laws(Laws(**self.solution(instance))).values(), Laws({1}, range(9))]
        return [laws.to_json() for laws in tries if laws.step(before) != after]


def _mistaken_laws(laws: Laws) -> dict[str, Laws]:
    return {
        "conway": CONWAY,
        "swapped": Laws(set(laws.survival) - {0}, laws.birth),
        "counting-itself": Laws(laws.birth, {n + 1 for n in laws.survival if n < 8}),
    }


def _counts_shown(before: World) -> Laws:
    """The counts that occur in the picture. It says nothing of the others."""
    empty = halo(before) - before
    return Laws(*(sorted({count(cell, before) for cell in cells}) for cells in (empty, before)))


def _random_laws(before: World, random: Random, births: int, survivals: int) -> Laws:
    shown = _counts_shown(before)
    return Laws(
        random.sample(list(shown.birth), min(births, len(shown.birth) - 1) or 1),
        random.sample(list(shown.survival), min(survivals, len(shown.survival) - 1)),
    )


def _own(puzzle: Pattern, before: World, random: Random, counts: int) -> Instance:
    """By the pattern's own rule. Conway's would be no secret, so another is drawn for it."""
    if puzzle.rule == LIFE:
        return _instance(before, _random_laws(before, random, counts, counts))
    return _instance(before, laws_of(puzzle))


def _instance(before: World, laws: Laws) -> Instance:
    size, (before,) = board.framed(before)
    shown = _counts_shown(before)
    seen = Laws(set(laws.birth) & set(shown.birth), set(laws.survival) & set(shown.survival))
    pictures = {"before": board.listed(before), "after": board.listed(laws.step(before))}
    return {"public": {"size": size} | pictures, "private": {"solution": seen.to_json()}}


def _read(answer: object) -> Laws:
    given = as_dict(answer)
    return Laws(
        {as_index(n, range(1, 9)) for n in as_list(given.get("birth"))},
        {as_index(n, range(9)) for n in as_list(given.get("survival"))},
    )
