"""Two rules about which much can be proved: the infection, and Life on a line."""

from django.utils.translation import gettext as _

from puzzles.subjects.life.engine.pattern import Box, Pattern
from puzzles.subjects.life.engine.rules import parse_rule
from puzzles.subjects.life.engine.studies.infection import RULE
from recreations.articles.figures import figure
from recreations.subjects.life.figures.stage import Context, Scene, stage

SIDE = 6
STARTS = [(0, 0), (1, 1), (3, 1), (2, 3), (4, 4)], [(n, n) for n in range(SIDE)]
WIDTH, ROWS = 33, 16
ROAD = "oo.o..ooooo...o.oooo..o....oo.o.."


@figure("life.infection")
def infection() -> Context:
    rule, corner = parse_rule(f"{RULE}:P{SIDE},{SIDE}"), -(SIDE // 2)
    window, labels = Box(corner, corner, SIDE, SIDE), (_("Five cells"), _("The diagonal"))
    scenes = (
        Scene(Pattern.of(cells, rule).moved(corner, corner), window, 24, label, interval=500)
        for cells, label in zip(STARTS, labels, strict=True)
    )
    return stage("infection", *scenes)


@figure("life.line-rule")
def line_rule() -> Context:
    left = -(WIDTH // 2)
    cars = [(left + x, 0) for x, square in enumerate(ROAD) if square == "o"]
    scenes = (
        Scene(
            Pattern.of(cells, parse_rule(f"W{number}:T{WIDTH},0")),
            Box(left, 0, WIDTH, ROWS),
            ROWS - 1,
            _("Rule %(number)s") % {"number": number},
            interval=250,
        )
        for number, cells in ((90, [(0, 0)]), (184, cars), (30, [(0, 0)]))
    )
    return stage("line-rule", *scenes, position=ROWS - 1, mode="point")
