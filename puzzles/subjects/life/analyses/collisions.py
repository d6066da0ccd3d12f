"""`life.collisions`: the table of all that a glider can do to a target."""

import json
from collections import Counter
from contextlib import suppress

from puzzles.analyses.params import Choice, Text
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import InputError, Json, OutOfBudget, _, excerpt, notice
from puzzles.subjects.life.analyses.reports import census_json, objects_json, short_rle
from puzzles.subjects.life.engine.drawing import draw
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import Rule
from puzzles.subjects.life.engine.studies import fitness
from puzzles.subjects.life.engine.studies.census import Species
from puzzles.subjects.life.engine.studies.collisions import (
    EFFECTS,
    CollisionSearch,
    Outcome,
    check_glider,
)
from puzzles.subjects.life.engine.studies.cycles import Cycle
from puzzles.subjects.life.engine.studies.fate import find_fate
from puzzles.subjects.life.engine.studies.names import NAMES
from puzzles.subjects.life.engine.studies.stepper import Stepper
from puzzles.subjects.life.engine.studies.timeline import Timeline, near_origin, pattern_of

MAX_CELLS, MAX_SIDE = 2000, 400
MAX_AIMS = 20_000
TARGET_HORIZON = 2**15
RESERVE = 0.15
KNOWN = {*EFFECTS, *(name.lower() for name in NAMES.values())}


def cost(pattern: Pattern, heading: str, makes: str | None) -> Cost:
    if pattern.box is None:
        raise InputError("no-cells", _("There are no live cells."))
    if pattern.rule.grid:
        raise InputError("bounded", _("Collisions need the endless plane, not a bounded grid."))
    if pattern.population > MAX_CELLS or max(pattern.box[2:]) > MAX_SIDE:
        raise InputError(
            "too-large",
            _("A target may have up to %(most)s cells, in a box of up to %(side)s squares a side."),
            most=MAX_CELLS,
            side=MAX_SIDE,
        )
    fitness.need_near_neighbours(pattern.rule)
    check_glider(pattern.rule)
    _wanted(makes)
    return Cost.SHORT if pattern.population <= 8 else Cost.LONG


@analysis(
    "life.collisions",
    title=_("Shoot a glider at it"),
    summary=_("Try every lane and timing against a still life, an oscillator or a spaceship."),
    cost=cost,
    version=2,
    params=[
        Choice(
            "heading",
            _("The glider flies"),
            default="all",
            choices={
                "all": _("every way that differs"),
                "se": _("down and right"),
                "sw": _("down and left"),
                "nw": _("up and left"),
                "ne": _("up and right"),
            },
        ),
        Text(
            "makes",
            _("Only those that make"),
            help=_("An apgcode such as xs4_33, or an English name such as block. Empty keeps all."),
        ),
    ],
)
def collisions(pattern: Pattern, ctx: RunContext, heading: str, makes: str | None) -> Json:
    rule, stepper = pattern.rule, Stepper(pattern.rule, ctx)
    search = CollisionSearch(_target(pattern, stepper), stepper)
    headings = search.different_headings() if heading == "all" else [heading]
    if sum(len(lanes) * len(timings) for lanes, timings in map(search.aims, headings)) > MAX_AIMS:
        raise InputError(
            "too-large",
            _("There are more than %(most)s lanes and timings to try. Choose one heading."),
            most=MAX_AIMS,
        )
    approaches = [approach for way in headings for approach in search.approaches(way)]
    outcomes: list[Outcome] = []
    with suppress(OutOfBudget):  # the shots that are finished still stand
        for approach in approaches:
            if ctx.seconds_left < RESERVE * ctx.seconds:
                break
            stepper.done = len(outcomes) / len(approaches)
            outcomes.append(search.outcome(approach))
    ctx.cut_short |= len(outcomes) < len(approaches)
    wanted = _wanted(makes)
    kept = [outcome for outcome in outcomes if _makes(outcome, wanted)]
    made: Counter[Species] = Counter(species for outcome in kept for species in outcome.census)
    shown = min(kept, key=lambda outcome: EFFECTS.index(outcome.effect), default=None)
    ctx.attach(
        "picture.svg", lambda: draw(pattern_of(shown.approach.start, rule) if shown else pattern)
    )
    ctx.attach("rule.json", lambda: json.dumps(rule.to_json()))
    return {
        "total": len(approaches),
        "tried": len(outcomes),
        "different": len({search.signature(approach) for approach in approaches}),
        "effects": dict(Counter(outcome.effect for outcome in kept)),
        "makes": wanted,
        "objects": objects_json(made, rule),
        "collisions": [outcome_json(outcome, rule) for outcome in kept],
        "rule": rule.name,
    }


def outcome_json(outcome: Outcome, rule: Rule) -> Json:
    approach, settles = outcome.approach, outcome.fate.settles
    return {
        "heading": approach.heading,
        "lane": approach.lane,
        "timing": approach.timing,
        "effect": outcome.effect,
        "settles": None if settles is None else str(settles),
        "census": census_json(outcome.census),
        "rle": short_rle(approach.start, rule),
    }


def _target(pattern: Pattern, stepper: Stepper) -> Cycle:
    timeline = Timeline(near_origin(pattern), stepper)
    found = find_fate(timeline, TARGET_HORIZON, reports=False)
    colony = timeline.colony(found.shown) if found.shift and found.period else None
    cycle = stepper.cycle(colony, min(found.period or 0, MAX_AIMS)) if colony else None
    if cycle is None:
        raise InputError(
            "not-a-target",
            _("A target must be, or turn into, a still life, an oscillator or a spaceship."),
        )
    if found.settles:
        stepper.ctx.notices.append(
            notice(
                "target-settled",
                _("The target is the pattern as it is from generation %(generation)s on."),
                generation=found.settles,
            )
        )
    return cycle


def _wanted(makes: str | None) -> str | None:
    """An apgcode, an effect, or a name, which may belong to several codes."""
    word = " ".join((makes or "").lower().split())
    if word in KNOWN or word.startswith(("xs", "xp", "xq")) or not word:
        return word or None
    raise InputError(
        "parameter",
        _("“%(word)s” is not an apgcode, nor the English name of an object known here."),
        word=excerpt(word),
    )


def _makes(outcome: Outcome, wanted: str | None) -> bool:
    names = (species.name.lower() for species in outcome.census if species.name)
    return wanted in (None, outcome.effect, *names, *(species.code for species in outcome.census))
