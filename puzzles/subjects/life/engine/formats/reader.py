"""What the readers of all formats share: the choice of rule, and the place on a bounded grid."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from puzzles.engines.messages import InputError, Message, _, excerpt, notice
from puzzles.subjects.life.engine.formats.archive import Archive
from puzzles.subjects.life.engine.pattern import Board, Box, Cell, Pattern
from puzzles.subjects.life.engine.quadtree import Quadtree
from puzzles.subjects.life.engine.rules import LIFE, Grid, Rule, parse_rule
from puzzles.subjects.life.engine.runs import Runs, singles, tree_of

COORDINATE = r"[-+]?[0-9]{1,150}"
# In these families the odd states are alive, and the rest is annotation.
MARKING_RULE = re.compile(r"(?:history|super)\s*(?::|$)", re.I)
RULE_IN_PROSE = re.compile(r"\bB[0-8]{0,9}/S[0-8]{0,9}(?![\w/-])", re.I)
BACKGROUNDS = {
    "alive": _(
        "In this B0 rule the background is alive. As in Golly, the cells that are shown "
        "and counted are the dead ones."
    ),
    "strobing": _(
        "In this B0 rule the background is alive in every other generation. As in Golly, "
        "the cells that are shown and counted then are the dead ones."
    ),
    "rows": _(
        "In this rule a full row comes under an empty one. In a full row, "
        "the cells that are shown and counted are the dead ones."
    ),
}


@dataclass
class Reader:
    text: str
    typed_rule: str | None
    table: str | None
    notices: list[Message]
    archive: Archive | None = None
    """That the text came from."""
    named_rule: str = ""
    """As the file names it, even when a typed rule overrides it."""
    prose: str = ""

    def line_at(self, index: int) -> int:
        return self.text.count("\n", 0, index) + 1

    def rule(self, named: str | None, index: int = 0) -> Rule:
        """The typed rule, or else the one named at this place in the text, or the table's."""
        self.named_rule = named or ""
        if self.archive and not self.table:
            wanted = (self.typed_rule or "").partition(":")[0] or self.named_rule.partition(":")[0]
            self.table = self.archive.rule_file(wanted.strip())
        if self.typed_rule and not self.typed_rule.startswith(":"):
            return parse_rule(self.typed_rule, self.table)
        named = named or self._mentioned_rule()
        if self.typed_rule:
            return parse_rule((named or "").partition(":")[0] + self.typed_rule, self.table)
        if not named:
            return parse_rule("", self.table) if self.table else LIFE
        try:
            rule = parse_rule(named, self.table)
        except InputError as error:
            if error.line or error.code not in ("rule", "unsupported-rule"):
                raise
            message = error.message
            line = self.line_at(index)
            raise InputError(message.code, message.template, line=line, **message.values) from None
        if self.table and not rule.law.source:
            self.note(
                "table-unused",
                _("The rule table was not used, because the pattern names the rule %(rule)s."),
                rule=rule.name,
            )
        return rule

    def matched_rule(self, line: re.Match[str] | None) -> Rule:
        """As `rule`, from a line of the text whose first group is the name."""
        return self.rule(line[1], line.start()) if line else self.rule(None)

    def _mentioned_rule(self) -> str | None:
        rules: set[str] = {rule.upper() for rule in RULE_IN_PROSE.findall(self.prose)}
        if len(rules) != 1 or self.table:
            return None
        rule = rules.pop()
        self.note("rule", _("The rule %(rule)s was taken from the description."), rule=rule)
        return rule

    def note(self, code: str, template: str, **values: str | int) -> None:
        self.notices.append(notice(code, template, line=None, **values))

    def skipped(self, title: str) -> None:
        self.prose += f"{title}\n"
        first_line = title.strip().partition("\n")[0]
        self.note("title", _("“%(text)s” was taken for a title."), text=excerpt(first_line))

    def note_several(self) -> None:
        self.note("several", _("There is more than one pattern here. The first was opened."))

    def unreadable(self, index: int, form: str) -> InputError:
        return InputError(
            "syntax",
            _("“%(text)s” cannot be read as %(format)s."),
            line=self.line_at(index),
            text=excerpt(self.text[index : index + 41].partition("\n")[0]),
            format=form,
        )

    def place(
        self,
        runs: Callable[[], Iterable[Runs]],
        rule: Rule,
        position: Cell | None = None,
        size: tuple[int, int] | None = None,
        board: Board | None = None,
    ) -> Pattern:
        """At `position`. Failing that, at (0, 0), or with its stated size centred on the grid.

        `board` is the same cells as the runs, for a reader that has them so.
        """
        grid = rule.grid
        if grid and size and not position and all(size):
            x, y = -(size[0] // 2), -(size[1] // 2)
        else:
            x, y = position or (0, 0)
        tree = tree_of(runs(), x, y) if board is None else Quadtree.from_array(board, x, y)
        pattern = Pattern(tree, rule)
        is_placed = position or (size and all(size))
        if grid and (box := pattern.box) and not (is_placed and fits(box, grid)):
            if not position:
                width = min(box.width, grid.width or box.width)
                height = min(box.height, grid.height or box.height)
                x, y = x - box.x - width // 2, y - box.y - height // 2
            whole, pattern = pattern, Pattern(tree_of(_clipped(runs(), x, y, grid), x, y), rule)
            if lost := whole.population - pattern.population:
                self.note(
                    "clipped",
                    _("Live cells outside the grid were left out: %(count)s."),
                    count=lost,
                )
        return self.checked(pattern)

    def checked(self, pattern: Pattern) -> Pattern:
        """With no state that its rule lacks."""
        law, highest = pattern.rule.law, pattern.tree.highest_state
        if law.background:
            self.note("background", BACKGROUNDS[law.background])
        if highest > 1 and law.written_states == 2 and MARKING_RULE.search(self.named_rule):
            words = _("The marks and trails of %(rule)s were left out, and its live cells kept.")
            self.note("marks", words, rule=excerpt(self.named_rule))
            xs, ys, states = pattern.listed()
            live, (x, y) = states % 2 == 1, (pattern.box or (0, 0))[:2]
            return Pattern(tree_of([singles(xs[live], ys[live])], x, y), pattern.rule)
        if highest < law.states:
            return pattern
        raise InputError(
            "state",
            _("A cell is in state %(state)s, but the states of %(rule)s are 0 to %(last)s."),
            state=highest,
            rule=pattern.rule.law.name,
            last=pattern.rule.states - 1,
        )


def fits(box: Box, grid: Grid) -> bool:
    axes = (box.x - grid.left, box.width, grid.width), (box.y - grid.top, box.height, grid.height)
    return all(0 <= start <= side - length for start, length, side in axes if side)


def need_two_states(pattern: Pattern, form: str) -> None:
    if pattern.tree.highest_state > 1:
        raise InputError(
            "export",
            _("%(format)s holds only two states. Use RLE or macrocell for this pattern."),
            format=form,
        )


def _clipped(batches: Iterable[Runs], x: int, y: int, grid: Grid) -> Iterator[Runs]:
    for xs, ys, lengths, states in batches:
        if max(abs(x), abs(y)) >> 60:
            xs, ys = xs.astype(object), ys.astype(object)
        if grid.width:
            ends = np.minimum(xs + lengths + x, grid.left + grid.width) - x
            xs = np.maximum(xs + x, grid.left) - x
            lengths = ends - xs
        inside = lengths > 0
        if grid.height:
            inside &= (ys + y >= grid.top) & (ys + y < grid.top + grid.height)
        yield Runs(xs[inside], ys[inside], lengths[inside], states[inside])
