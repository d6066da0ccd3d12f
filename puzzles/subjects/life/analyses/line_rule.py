"""`life.line-rule`: which one-dimensional rule draws a picture, and how it goes on."""

from puzzles.analyses.params import Integer
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import InputError, Json, _
from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.engine.drawing import board_picture, draw
from puzzles.subjects.life.engine.pattern import Box, Pattern
from puzzles.subjects.life.engine.rules import Rule, Wolfram
from puzzles.subjects.life.engine.rules.wolfram import MAX_NUMBER
from puzzles.subjects.life.engine.studies import line_rules

MAX_SIDE = 256
PASCAL = 90


def cost(pattern: Pattern, number: int | None, rows: int) -> Cost:
    if pattern.box is None:
        raise InputError("no-cells", _("There are no live cells."))
    if max(pattern.box[2:]) > MAX_SIDE:
        raise InputError("too-large", _("Draw a board of up to %(n)s by %(n)s."), n=MAX_SIDE)
    if number is not None:
        Wolfram(number)
    return Cost.SHORT


@analysis(
    "life.line-rule",
    title=_("Rule for a line"),
    summary=_("Grow a picture from the top row, and find which rules draw your other rows."),
    cost=cost,
    params=[
        Integer(
            "number",
            _("The rule's number"),
            help=_("An even one, such as 30, 90 or 184. Leave it out to have it guessed."),
            most=MAX_NUMBER - 1,
        ),
        Integer("rows", _("Rows"), default=32, least=2, most=MAX_SIDE),
    ],
)
def line_rule(pattern: Pattern, ctx: RunContext, number: int | None, rows: int) -> Json:
    xs, ys, _states = pattern.listed()
    world = set(zip(xs.tolist(), ys.tolist(), strict=True))
    width, height = int(xs.max()) + 1, int(ys.max()) + 1
    fitting = line_rules.rules_that_draw(world, range(-1, width + 1), range(1, height))
    if number is None:
        law = pattern.rule.law
        likely = law.number if isinstance(law, Wolfram) else PASCAL
        number = likely if likely in fitting or not fitting else fitting[0]
    top = {(x, y) for x, y in world if y == 0}
    cells = line_rules.continued(top, number, range(-rows, width + rows), range(1, rows))
    grown = Pattern.of(cells, Rule(Wolfram(number)))
    ctx.attach("picture.svg", lambda: draw(grown))
    ctx.attach("puzzle", lambda: formats.write(grown))
    frame = Box(-1, -1, line_rules.TABLE_WIDTH + 2, line_rules.TABLE_HEIGHT + 2)
    return {
        "number": number,
        "rows": rows,
        "population": len(cells),
        "fitting": fitting if height > 1 else None,
        "table": board_picture(frame, line_rules.table_shapes(number)),
    }
