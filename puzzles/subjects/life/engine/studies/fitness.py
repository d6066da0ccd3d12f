"""Refusals, by name, of the rules that a study's method does not cover."""

from puzzles.engines.messages import InputError, _, excerpt
from puzzles.subjects.life.engine.rules import Larger, Rule, Super


def need_near_neighbours(rule: Rule) -> None:
    if isinstance(rule.law, Larger):
        raise _unfit(_("This question is not answered for Larger than Life rules: %(rule)s."), rule)


def need_plain_grid(rule: Rule) -> None:
    if rule.grid and rule.grid.is_twisted:
        raise _unfit(
            _("This question is not answered on twisted or shifted grids: %(rule)s."), rule
        )


def need_free_states(rule: Rule) -> None:
    """That any cell may be in any state, and that the law is small enough to spell out."""
    if rule.law.background in ("strobing", "rows"):
        words = _("This question is not answered where the background changes: %(rule)s.")
        raise _unfit(words, rule)
    if isinstance(rule.law, Super):
        raise _unfit(_("This question is not answered for Super rules: %(rule)s."), rule)


def _unfit(words: str, rule: Rule) -> InputError:
    return InputError("unsupported-rule", words, rule=excerpt(rule.name, 60))
