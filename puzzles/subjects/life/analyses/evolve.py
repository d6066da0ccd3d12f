"""The pattern at a given generation."""

from puzzles.analyses.params import Integer
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines import limits
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _
from puzzles.subjects.life.engine import formats, stepping
from puzzles.subjects.life.engine.chart import line_chart
from puzzles.subjects.life.engine.drawing import draw
from puzzles.subjects.life.engine.formats.strobing import as_written
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import Larger
from puzzles.subjects.life.engine.rules.background import ON_LIVE
from puzzles.subjects.life.engine.runs import MAX_WRITTEN
from puzzles.subjects.life.subject import box_json

MAX_RLE_CELLS = 100_000
MAX_RLE_LENGTH = 1_000_000
INSTANT_GENERATIONS = 128
INSTANT_CELLS = 2_000_000
"""Squares times generations."""
SHORT_SQUARES, SHORT_GENERATIONS = 100_000, 100_000
MAX_LINEAR_CHART = 100_000
CHART_POINTS = 200


def cost(pattern: Pattern, generations: int) -> Cost:
    if pattern.box is None:
        return Cost.INSTANT
    law = pattern.rule.law
    box = stepping.reach(pattern.box, generations * law.radius, pattern.rule.grid)[0]
    if (
        generations <= INSTANT_GENERATIONS
        and box.width * box.height * (generations + 8) <= INSTANT_CELLS
        and not isinstance(law, Larger)
    ):
        return Cost.INSTANT
    is_short = pattern.tree.size <= SHORT_SQUARES and generations * law.radius <= SHORT_GENERATIONS
    return Cost.SHORT if is_short else Cost.LONG


@analysis(
    "life.evolve",
    title=_("Go to a generation"),
    summary=_("See what the pattern has become after any number of generations, even 10^100."),
    cost=cost,
    version=2,
    params=[
        Integer(
            "generations",
            _("Generations"),
            help=_("Such as 500, 2^20 or 10^12."),
            most=limits.GENERATIONS,
            required=True,
            example=1000,
        )
    ],
)
def evolve(pattern: Pattern, ctx: RunContext, generations: int) -> Json:
    base = pattern.rule.law.base
    chart = _chart_kind(generations, base)
    stops = [generations] if ctx.attachments is None else chart_stops(generations, base)
    if cost(pattern, generations) is Cost.INSTANT:
        later, populations = _by_arrays(pattern, stops)
    else:
        from puzzles.subjects.life.engine.fast import Universe

        universe = Universe(pattern, ctx)
        populations = universe.populations_at(stops)
        later = universe.pattern()
        del universe

    ctx.attach("picture.svg", lambda: draw(later))
    if later.tree.size <= MAX_WRITTEN:
        remarks = pattern.remarks.later(generations)
        ctx.attach("puzzle", lambda: formats.write(later.with_remarks(remarks)))
    ctx.attach("quadtree", later.tree.to_bytes)
    if generations:
        points = list(zip(stops, populations, strict=True))
        ctx.attach("chart.svg", lambda: line_chart(points, chart == "logarithmic"))
    rle = formats.rle.body(as_written(later)) if later.can_list(MAX_RLE_CELLS) else None
    return {
        "generation": str(generations),
        "population": str(later.population),
        "box": box_json(later),
        "rle": rle if rle and len(rle) <= MAX_RLE_LENGTH else None,
        "start_population": str(pattern.population),
        "chart": chart,
        "background": _background(pattern, generations),
        "rule": pattern.rule.name,
        "colours": list(pattern.rule.law.colours),
    }


def _background(start: Pattern, generations: int) -> str:
    """Under a B0 rule it may be alive, and then the cells that are counted are the dead ones."""
    background = start.rule.law.background
    if background != "strobing":
        return background or "dead"
    was_odd = start.tree.highest_state == ON_LIVE if start.box else start.remarks.generation
    return "alive" if (was_odd + generations) % 2 else "dead"


def _chart_kind(generations: int, base: int) -> str:
    if generations < CHART_POINTS:
        return "every"
    return "sampled" if generations <= MAX_LINEAR_CHART and base == 2 else "logarithmic"


def chart_stops(generations: int, base: int = 2) -> list[int]:
    """Evenly spaced, or for a long run evenly in the logarithm, at numbers round in this base."""
    if _chart_kind(generations, base) != "logarithmic":
        stride = 1 << (generations // CHART_POINTS).bit_length()
        return [*range(0, generations, stride), generations]
    if base > 2:
        powers = [base**power for power in range(generations.bit_length())]
        stops = [digit * power for power in powers for digit in range(1, base)]
        return [0, *(stop for stop in stops if stop < generations), generations]
    finer = max((CHART_POINTS // generations.bit_length()).bit_length(), 1)
    stops = [0]
    while stops[-1] < generations:
        stops.append(stops[-1] + (1 << max(stops[-1].bit_length() - finer, 0)))
    return [*stops[:-1], generations]


def _by_arrays(pattern: Pattern, stops: list[int]) -> tuple[Pattern, list[int]]:
    if pattern.box is None or not stops[-1]:
        return Pattern(pattern.tree, pattern.rule), [pattern.population] * len(stops)
    populations = [pattern.population]
    for board, box in stepping.boards(pattern, stops[-1]):  # noqa: B007 (only the last is kept)
        populations.append(int((board != 0).sum()))
    later = Pattern.from_array(board, pattern.rule, box.x, box.y)
    return later, [populations[stop] for stop in stops]
