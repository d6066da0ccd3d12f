"""Run a one-dimensional rule, or guess it from its picture, or both.

The public part has the `given` cells of the first `shown` rows, and the `rule` unless it is to be
guessed. An answer has `live`, the triples under which a cell is born, and `cells` for other rows.
"""

from collections.abc import Callable
from random import Random
from typing import Any

from puzzles.analyses.params import Choice, Integer
from puzzles.engines import svg
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_dict, as_index, as_list, unanswered, unreadable
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Mark, right, wrong
from puzzles.subjects.life.engine.drawing import cell_shapes
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.reference import Cell, World
from puzzles.subjects.life.engine.rules import Wolfram
from puzzles.subjects.life.engine.rules.wolfram import MAX_NUMBER
from puzzles.subjects.life.engine.studies import line_rules as lines
from puzzles.subjects.life.exercises import board
from puzzles.subjects.life.exercises.colonies import in_order, moved, own_colony, size

# In the order of the levels.
TASKS = {
    "run": _("Draw the next rows"),
    "guess": _("Guess the rule"),
    "both": _("Guess the rule, and go on"),
}
PROMPTS = {
    "run": _("The three squares above a square decide it, as the table shows. Fill in the rest."),
    "guess": _("The three squares above a square decide it. Fill in the rule's table."),
    "both": _("The three squares above a square decide it. Fill in the table, then the last rows."),
}
# By task: the width, the rows that are shown, and the rows to draw.
SIZES = {"run": (7, 1, 2), "guess": (9, 5, 0), "both": (11, 3, 2)}
FAMOUS = {
    30: _("This is rule 30: from a single cell it makes chaos."),
    90: _("This is rule 90: from a single cell it draws the odd numbers of Pascal's triangle."),
    184: _("This is rule 184, a traffic jam: each car moves right if there is room."),
}
# Rules that neither die out nor fill the board at once.
LIVELY = [rule for rule in range(0, 256, 2) if 3 <= rule.bit_count() <= 5]
MAX_OWN = board.MAX_SIDE - 2


def _mirrored(top: World, rule: int, columns: range, rows: range) -> World:
    return lines.continued(top, lines.mirrored(rule), columns, rows)


def _shifted(top: World, rule: int, columns: range, rows: range) -> World:
    world = set(top)
    for y in rows:
        world |= {(x, y) for x in columns if lines.lives((x + 1, y), world, rule)}
    return world


WRONG_METHODS: dict[str, Callable[[World, int, range, range], World]] = {
    "mirrored": _mirrored,
    "shifted": _shifted,
}


class LineRule(ExerciseType):
    name = "life.line-rule"
    title = _("Life on a line")
    summary = _("Each row is made from the row above. Follow the rule, and then guess one.")
    widget = "life/exercises/line"
    mistakes = {
        "mirrored": _("Left and right swapped"),
        "shifted": _("The outcome put under the left square of three"),
    }
    params = (
        Choice("ask", _("What to ask"), choices=TASKS, default="guess"),
        Integer(
            "number",
            _("The rule's number"),
            help=_("An even one, such as 30, 90 or 184. It is run on your top row."),
            least=2,
            most=MAX_NUMBER,
        ),
    )

    def invent(self, random: Random, level: int) -> Instance:
        task = list(TASKS)[level - 1]
        width, shown, asked = SIZES[task]
        columns, rows = range(width), range(1, shown + asked)
        while True:
            rule = random.choice(list(FAMOUS) if random.random() < 0.2 else LIVELY)
            top = {(x, 0) for x in columns if random.random() < 0.5}
            world = lines.continued(top, rule, columns, rows)
            seen = lines.evidence(world, columns, rows if task == "run" else range(1, shown))
            kinds = {frozenset(x for x, y in world if y == row) for row in range(shown + asked)}
            rows_differ = len(kinds) == shown + asked and all(kinds)
            if rows_differ and len(seen) >= (6 if task == "run" else len(lines.TRIPLES)):
                return _instance(top, rule, task, width)

    def adapt(self, puzzle: Pattern, random: Random, level: int) -> Instance:
        return _own(puzzle, random, list(TASKS)[level - 1], None)

    def pose(self, puzzle: Pattern, params: Json) -> Instance:
        return _own(puzzle, Random(0), params["ask"], params["number"])

    def difficulty(self, instance: Instance) -> int:
        return list(TASKS).index(instance["public"]["task"]) + 1

    def meaning(self, instance: Instance, answer: object) -> object:
        return _read(instance, answer)

    def judge(self, instance: Instance, answer: object) -> Mark:
        (rule, drawn), (width, height) = _read(instance, answer), instance["public"]["size"]
        given, shown = board.part(instance, "given"), instance["public"]["shown"]
        world = given | drawn
        cells = ((x, y) for y in range(1, height) for x in range(width))
        cell = next((c for c in cells if lines.lives(c, world, rule) != (c in world)), None)
        if cell is None:
            words = _(
                "Every square follows from the three above it. Read as a binary number, the table "
                "is %(digits)s: this is rule %(rule)s."
            )
            return right(notice("rule", FAMOUS.get(rule, words), rule=rule, digits=f"{rule:08b}"))
        if cell[1] < shown:
            words = _("Under the framed squares, the picture and your table disagree.")
            is_mirrored = rule == lines.mirrored(instance["private"]["rule"])
            mistake = "mirrored" if is_mirrored else ""
        else:
            words = _("The crossed square is wrong. Find the triple above it in the table.")
            way = given, rule, range(width), range(shown, height)
            mistake = next((c for c, method in WRONG_METHODS.items() if method(*way) == world), "")
        return wrong(notice("differs", words), _witness(cell, world, width), mistake)

    def replay(self, instance: Instance, answer: Any) -> Json:
        return {"rule": _read(instance, answer)[0]}

    def headline(self, instance: Instance) -> Message:
        return notice("headline", TASKS[instance["public"]["task"]])

    def prompt(self, instance: Instance) -> Message:
        return notice("prompt", PROMPTS[instance["public"]["task"]])

    def legend(self, instance: Instance) -> list[Message]:
        return [notice("edge", _("Squares beyond the edge are empty."))]

    def hints(self, instance: Instance) -> list[Message]:
        look = _("Look at the square straight above, and at the ones to its left and right.")
        first = [notice("look", look), *self.legend(instance)]
        solution = self.solution(instance)
        if "live" in solution:
            words = _("Find each triple in the picture. Triples with a cell under them: %(n)s.")
            return [*first, notice("table", words, n=len(solution["live"]))]
        words = _("Finish one row before you begin the next. Cells in the second row: %(n)s.")
        return [*first, notice("row", words, n=sum(y == 1 for _x, y in solution["cells"]))]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        public = instance["public"]
        rule, drawn = _read(instance, answer) if answer else (public["rule"] or 0, set())
        width, height = public["size"]
        scale = width / lines.TABLE_WIDTH
        top = (lines.TABLE_HEIGHT + 1) * scale
        table = lines.table_shapes(rule, svg.INK if public["rule"] else svg.ACTION)
        rows = svg.tag(
            "g",
            board.colony(board.part(instance, "given"), width, height),
            cell_shapes(dict.fromkeys(in_order(drawn), 0), [svg.ACTION]),
            transform=f"translate(0 {top:.3f})",
        )
        return board.picture_of(
            width, height + top, svg.tag("g", table, transform=f"scale({scale:.3f})"), rows
        )

    def wrong_answers(self, instance: Instance) -> list[Any]:
        solution, rule = self.solution(instance), instance["private"]["rule"]
        given, shown = board.part(instance, "given"), instance["public"]["shown"]
        width, height = instance["public"]["size"]
        slips: list[Json] = [
            {"cells": board.listed(method(given, rule, range(width), range(shown, height)) - given)}
            for method in WRONG_METHODS.values()
        ]
        slips += [{"live": lines.live_triples(r)} for r in (lines.mirrored(rule), 255 - rule)]
        slips.append(
            {"cells": board.listed(board.cells_of(solution.get("cells", [])) ^ {(0, shown)})}
        )
        tries = [solution | s for s in slips if s.keys() <= solution.keys() and all(s.values())]
        return [answer for answer in tries if self.judge(instance, answer).witness]


def _witness(cell: Cell, world: World, width: int) -> Json:
    framed = [(x, y) for x, y in lines.above(cell) if 0 <= x < width]
    return board.witness(neighbour=framed, wrong=[cell]) | {
        "triple": lines.triple_above(cell, world)
    }


def _own(puzzle: Pattern, random: Random, task: str, number: int | None) -> Instance:
    colony, law = own_colony(puzzle, None, MAX_OWN, any_rule=True), puzzle.rule.law
    own = law.number if isinstance(law, Wolfram) else random.choice(LIVELY)
    rule = Wolfram(number or own).number
    top = {(x, y) for x, y in colony if y == 0}
    width = max(size(colony)[0] + 2, SIZES[task][0])
    instance = _instance(moved(top, (width - size(colony)[0]) // 2, 0), rule, task, width)
    if not all(instance["private"]["solution"].values()):
        raise unfit(_("Under this rule your top row dies out too soon. Choose another rule."))
    return instance


def _instance(top: World, rule: int, task: str, width: int) -> Instance:
    _width, shown, asked = SIZES[task]
    height = shown + asked
    world = lines.continued(top, rule, range(width), range(1, height))
    given = {(x, y) for x, y in world if y < shown}
    solution: Json = {"cells": board.listed(world - given)} if asked else {}
    if task != "run":
        solution["live"] = lines.live_triples(rule)
    public = {"task": task, "size": [width, height], "shown": shown, "given": board.listed(given)}
    return {
        "public": public | {"rule": rule if task == "run" else None},
        "private": {"rule": rule, "solution": solution},
    }


def _read(instance: Instance, answer: object) -> tuple[int, World]:
    """The rule, given or guessed, and the cells drawn."""
    public, parts = instance["public"], as_dict(answer)
    (width, height), rule = public["size"], public["rule"]
    live = [as_index(triple, range(8)) for triple in as_list(parts.get("live", []))]
    pairs = (as_list(pair, 2) for pair in as_list(parts.get("cells", [])))
    rows = range(public["shown"], height)
    drawn = {(as_index(x, range(width)), as_index(y, rows)) for x, y in pairs}
    if rule and live:
        raise unreadable()
    if not (rule or live) or (rows and not drawn):
        raise unanswered()
    return rule or lines.rule_of(live), drawn
