"""Telling a pupil what became of a checked answer."""

from django.utils.translation import gettext

from recreations.classroom.marking.grading import Exclusion, Outcome


def remark_on(outcome: Outcome) -> str:
    """Empty when the answer counts in full, or is no answer at all."""
    if outcome.exclusion == Exclusion.MALFORMED:
        return ""
    late = gettext("It arrived after the due date.")
    is_undecided = outcome.attempt.is_accepted is None
    if outcome.exclusion:
        reason = {
            Exclusion.LATE: late,
            Exclusion.REPLACED: gettext("It answers a variant that your teacher has replaced."),
            Exclusion.OVER_LIMIT: gettext("You had no attempts left."),
        }[outcome.exclusion]
        if is_undecided:
            return f"{reason} {gettext('It is kept, but counts only if your teacher accepts it.')}"
        return f"{reason} {gettext('It does not count.')}"
    if not outcome.is_reduced or outcome.points == 0:
        return ""
    if outcome.is_delayed and is_undecided:
        half = gettext("It earns half the points, unless your teacher accepts it as on time.")
        return f"{late} {half}"
    return f"{late} {gettext('It earns half the points.')}"
