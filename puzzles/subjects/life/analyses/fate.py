"""`life.fate`: whether a pattern dies, rests, repeats, flies, burns out or grows."""

from puzzles.analyses.params import Integer
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, OutOfBudget, _
from puzzles.engines.numbers import decimal
from puzzles.subjects.life.analyses.population import chart_of
from puzzles.subjects.life.analyses.reports import (
    census_json,
    cost_by_population,
    objects_json,
    short_rle,
)
from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.engine.drawing import draw, frame
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.studies import fitness
from puzzles.subjects.life.engine.studies.ash import Ash
from puzzles.subjects.life.engine.studies.census import CensusCounter
from puzzles.subjects.life.engine.studies.cycles import speed
from puzzles.subjects.life.engine.studies.fate import HORIZON, Fate, find_fate
from puzzles.subjects.life.engine.studies.growth import Growth
from puzzles.subjects.life.engine.studies.stepper import Stepper
from puzzles.subjects.life.engine.studies.timeline import Timeline, near_origin, pattern_of

MIN_CHART, MAX_TAIL = 12, 2000


def cost(pattern: Pattern, horizon: int) -> Cost:
    fitness.need_near_neighbours(pattern.rule)
    fitness.need_plain_grid(pattern.rule)
    return cost_by_population(pattern)


@analysis(
    "life.fate",
    title=_("Fate and census"),
    summary=_("Does it die, stand still, oscillate, fly or grow? When, and what is left?"),
    version=2,
    cost=cost,
    params=[
        Integer(
            "horizon",
            _("Give up at generation"),
            help=_("Most patterns show their fate long before this."),
            default=HORIZON,
            most=HORIZON,
        )
    ],
)
def fate(pattern: Pattern, ctx: RunContext, horizon: int) -> Json:
    stepper = Stepper(pattern.rule, ctx)
    timeline = Timeline(near_origin(pattern), stepper)
    found = find_fate(timeline, horizon)
    census = CensusCounter(stepper).count(found.ash) if found.ash else {}
    period, shift, growth = found.period, found.shift, found.growth
    ctx.attach("picture.svg", lambda: _picture(found, timeline))
    if found.shown:
        ctx.attach("puzzle", lambda: formats.write(timeline.pattern(found.shown)))
    population = 0 if found.kind == "dies" else timeline.population(found.shown)
    try:
        ctx.attach("chart.svg", lambda: chart_of(timeline, _charted(found), found.settles or None))
    except OutOfBudget:
        ctx.cut_short = True  # the answer is worth having without its chart
    return {
        "fate": found.kind,
        "proved": found.proved,
        "settles": None if found.settles is None else str(found.settles),
        "period": decimal(period) if period else None,
        "shift": list(shift) if shift else None,
        "speed": speed(period, shift) if period and shift and any(shift) else None,
        "census": census_json(census),
        "objects": objects_json(census, pattern.rule),
        "ships": sum(count for species, count in census.items() if species.kind == "spaceship"),
        "growth": growth and _growth_json(growth),
        "watched": str(found.watched),
        "shown": str(found.shown),
        "population": str(population),
        "rule": pattern.rule.name,
        "start": short_rle(pattern, pattern.rule),
    }


def _growth_json(growth: Growth) -> Json:
    return {"degree": growth.degree, "gain": str(growth.differences[-1]), "every": growth.period}


def _picture(found: Fate, timeline: Timeline) -> str:
    pattern = timeline.pattern(found.shown)
    if found.ash is None or found.kind != "ash":
        return draw(pattern)
    # Escaping ships may be so far off that the debris would be a speck between them.
    resting = {cycle: places for cycle, places in found.ash.pieces.items() if not cycle.offset}
    whole, debris = frame(pattern), frame(pattern_of(Ash(resting).at(0), pattern.rule))
    is_speck = max(whole.width, whole.height) > 3 * max(debris.width, debris.height, 25)
    return draw(pattern, debris if resting and is_speck else whole)


def _charted(found: Fate) -> int:
    """The generations to chart: until the pattern settles, and a little more."""
    tail = min(2 * (found.period or 0), MAX_TAIL)
    end = found.shown if found.settles is None else found.settles + found.settles // 5
    return max(end + tail, MIN_CHART)
