"""`life.infection`: the fewest cells that infect a board of one's own."""

from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import InputError, Json, _
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.studies import infection as study

MAX_SIDE = 30


def cost(pattern: Pattern) -> Cost:
    if pattern.box is None:
        raise InputError("no-cells", _("There are no live cells."))
    if max(pattern.box[2:]) > MAX_SIDE:
        raise InputError("too-large", _("Draw a board of up to %(n)s by %(n)s."), n=MAX_SIDE)
    return Cost.SHORT


@analysis(
    "life.infection",
    title=_("Infect this shape"),
    summary=_("Take the live cells as a board, and find the fewest cells that infect all of it."),
    cost=cost,
)
def infection(pattern: Pattern, ctx: RunContext) -> Json:
    xs, ys, _states = pattern.listed()
    board = set(zip(xs.tolist(), ys.tolist(), strict=True))
    border, found = study.border(board), study.fewest(board, ctx)
    ctx.attach("picture.svg", lambda: study.picture(board, found.start, border))
    proof = "perimeter" if len(found.start) == study.least_by_perimeter(board) else "search"
    return {
        "squares": len(board),
        "perimeter": len(border),
        "start": [list(cell) for cell in sorted(found.start)],
        "least": found.least,
        "proof": proof if len(found.start) == found.least else None,
        "generations": len(study.spread(found.start, board)) - 1,
    }
