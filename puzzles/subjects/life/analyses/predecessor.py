"""`life.predecessor`: a parent, or a proof that the pattern is a Garden of Eden."""

from puzzles.analyses.params import Integer
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _
from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.engine.formats import rle
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.studies import fitness
from puzzles.subjects.life.engine.studies.pictures import parent_and_child
from puzzles.subjects.life.engine.studies.predecessors import check_size, find_parent

SMALL_AREA = 400


def cost(pattern: Pattern, margin: int) -> Cost:
    fitness.need_near_neighbours(pattern.rule)
    fitness.need_plain_grid(pattern.rule)
    fitness.need_free_states(pattern.rule)
    check_size(pattern, margin)
    _x, _y, width, height = pattern.box.grown(margin) if pattern.box else (0, 0, 0, 0)
    return Cost.SHORT if width * height <= SMALL_AREA and pattern.rule.states == 2 else Cost.LONG


@analysis(
    "life.predecessor",
    title=_("Find a parent"),
    summary=_("Go one generation back, or prove that the pattern is a Garden of Eden."),
    cost=cost,
    params=[
        Integer(
            "margin",
            _("Margin"),
            help=_("How many squares the parent may reach beyond the pattern's rectangle."),
            default=2,
            most=100,
        )
    ],
)
def predecessor(pattern: Pattern, ctx: RunContext, margin: int) -> Json:
    search = find_parent(pattern, margin, ctx)
    parent = search.parent
    ctx.attach("picture.svg", lambda: parent_and_child(parent, pattern, margin))
    if parent:
        ctx.attach("puzzle", lambda: formats.write(parent))
    return {
        "verdict": search.verdict,
        "rle": rle.write(parent) if parent else None,
        "population": str(parent.population) if parent else None,
        "margin": margin,
        "may_be_orphan": search.may_be_orphan,
        "size": list(pattern.box[2:]) if pattern.box else [0, 0],
        "rule": pattern.rule.name,
    }
