"""`life.soups`: what a rule does to random soups."""

import random
from statistics import median_low

from puzzles.analyses.params import Integer
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _
from puzzles.subjects.life.analyses.reports import short_rle
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import Rule
from puzzles.subjects.life.engine.studies import fitness
from puzzles.subjects.life.engine.studies.pictures import side_by_side
from puzzles.subjects.life.engine.studies.soups import OUTCOMES, Trial, soup, try_soup
from puzzles.subjects.life.engine.studies.stepper import Stepper


def cost(pattern: Pattern, soups: int, size: int, density: int, seed: int) -> Cost:
    fitness.need_near_neighbours(pattern.rule)
    return Cost.SHORT if soups * size**2 <= 100 * 16**2 else Cost.LONG


@analysis(
    "life.soups",
    title=_("Score the rule on soups"),
    summary=_("Do random starts die, freeze, live long or explode? Only the rule is used."),
    cost=cost,
    params=[
        Integer("soups", _("Soups"), default=100, least=1, most=5000),
        Integer("size", _("Side of a soup"), default=16, least=4, most=64),
        Integer("density", _("Live cells, in per cent"), default=50, least=1, most=100),
        Integer("seed", _("Seed"), help=_("The same seed gives the same soups."), default=1),
    ],
)
def score(
    pattern: Pattern, ctx: RunContext, soups: int, size: int, density: int, seed: int
) -> Json:
    rule = Rule(pattern.rule.law)
    stepper, rng = Stepper(rule, ctx), random.Random(seed)
    trials: dict[str, list[Trial]] = {outcome: [] for outcome in OUTCOMES}
    for number in range(soups):
        stepper.done = number / soups
        trial = try_soup(soup(rule.law, size, density, rng), size, stepper)
        trials[trial.outcome].append(trial)
    typical = {outcome: _typical(some) for outcome, some in trials.items() if some}
    verdict = max(OUTCOMES, key=lambda outcome: len(trials[outcome]))
    shown = typical[verdict]
    ctx.attach(
        "picture.svg",
        lambda: side_by_side(shown.soup, stepper.advance(shown.soup, shown.lifespan), rule),
    )
    return {
        "rule": rule.name,
        "soups": soups,
        "size": size,
        "scores": {outcome: len(some) for outcome, some in trials.items()},
        "verdict": verdict,
        "samples": {
            outcome: {
                "rle": short_rle(trial.soup, rule),
                "lifespan": trial.lifespan,
            }
            for outcome, trial in typical.items()
        },
    }


def _typical(trials: list[Trial]) -> Trial:
    middle = median_low(trial.lifespan for trial in trials)
    return next(trial for trial in trials if trial.lifespan == middle)
