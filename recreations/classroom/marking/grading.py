"""The one rule for a pupil's mark on an exercise. It reads neither the database nor the clock."""

import enum
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from puzzles.exercises import Verdict

SHARES = {Verdict.RIGHT: Decimal(1), Verdict.NOT_BEST: Decimal("0.5"), Verdict.WRONG: Decimal(0)}


class Try(NamedTuple):
    """The fields of an Attempt, without its answer and the checker's explanation."""

    id: int
    task_id: str
    variant_id: str
    key: str
    verdict: str
    mistake: str
    created_at: datetime
    checked_at: datetime | None = None
    is_after_replacement: bool = False
    is_accepted: bool | None = None
    share: Decimal | None = None
    """Of the points, as the teacher marked a written answer."""
    is_returned: bool = False
    reviewed_at: datetime | None = None

    @property
    def is_reviewed(self) -> bool:
        return self.share is not None or self.is_returned

    @classmethod
    def of(cls, attempt: object) -> "Try":
        return cls(*(getattr(attempt, name) for name in cls._fields))


class Rules(NamedTuple):
    """An assignment's rules for one pupil."""

    due_at: datetime | None = None
    late_share: Decimal | None = Decimal(1)
    """The share of its points that a late answer earns. None if it does not count."""
    max_attempts: int | None = None
    """On each variant."""
    points: int = 1
    """What the exercise is worth."""
    pays_any_answer: bool = False
    """As a poll does. A written answer earns nothing until the teacher marks it."""
    waits_for_returned: bool = True
    """Whether the due date is lifted for an answer that was on time, and has been returned."""

    def worth_of(self, attempt: Try) -> Decimal | None:
        """If it is in time, and within the limit."""
        if attempt.share is not None:
            return round(self.points * attempt.share, 2)
        if attempt.verdict == Verdict.RECEIVED:
            return Decimal(self.points) if self.pays_any_answer and self.points else None
        return self.points * SHARES[Verdict(attempt.verdict)]


class OwnMark(NamedTuple):
    """The teacher's mark, which replaces whatever the attempts earned."""

    points: Decimal
    reopened_at: datetime | None = None
    """When a new variant followed it. Answers that arrive from then on can improve on it."""


class Exclusion(enum.StrEnum):
    """Why an attempt does not count."""

    MALFORMED = "malformed"
    REPLACED = "replaced"
    LATE = "late"
    OVER_LIMIT = "over-limit"


class Outcome(NamedTuple):
    """What one attempt earned. `points` is None if it is excluded, or left to the teacher."""

    attempt: Try
    points: Decimal | None
    exclusion: Exclusion | None = None
    is_late: bool = False
    is_delayed: bool = False
    """Checked by the due date, according to the pupil's device, but delivered after it."""
    is_reduced: bool = False
    """Whether it earns only the late share."""


class Grade(NamedTuple):
    points: Decimal | None
    """None if nothing counts, which is not a zero."""
    is_late: bool
    """Whether the best answer was late."""
    outcomes: list[Outcome]


def grade(attempts: Iterable[Try], rules: Rules, own_mark: OwnMark | None = None) -> Grade:
    """The best attempt that counts gives the mark. `attempts` are in order of arrival."""
    used: Counter[str] = Counter()
    outcomes = []
    for attempt in attempts:
        if attempt.verdict == Verdict.MALFORMED:
            outcomes.append(Outcome(attempt, None, Exclusion.MALFORMED))
        else:
            # Excluded attempts are numbered too, or a stricter rule could free a place.
            used[attempt.variant_id] += 1
            outcomes.append(_outcome(attempt, used[attempt.variant_id], rules))
            if lifts_due_date(outcomes[-1], rules):
                rules = rules._replace(due_at=None)
    counted = [each for each in outcomes if each.points is not None]
    best = max(counted, key=lambda each: (each.points, not each.is_late), default=None)
    points = best.points if best else None
    if own_mark:
        since = own_mark.reopened_at
        later = [each.points for each in counted if since and each.attempt.created_at >= since]
        points = max([own_mark.points, *filter(None, later)])
    return Grade(points, best is not None and best.is_late, outcomes)


def lifts_due_date(outcome: Outcome, rules: Rules) -> bool:
    """Homework is mostly marked after it is due, when a return would otherwise be of no use."""
    is_on_time = not outcome.is_late or bool(outcome.attempt.is_accepted)
    return outcome.attempt.is_returned and is_on_time and rules.waits_for_returned


def _outcome(attempt: Try, number: int, rules: Rules) -> Outcome:
    """A device's clock can be set to anything, so only the teacher can take its word."""
    due, checked = rules.due_at, attempt.checked_at
    is_late = due is not None and attempt.created_at > due
    is_delayed = is_late and due is not None and checked is not None and checked <= due
    points = rules.worth_of(attempt)
    if attempt.is_accepted:
        return Outcome(attempt, points, None, is_late and not is_delayed, is_delayed)
    share = rules.late_share if is_late else Decimal(1)
    if attempt.is_after_replacement:
        exclusion = Exclusion.REPLACED
    elif share is None:
        exclusion = Exclusion.LATE
    elif number > (rules.max_attempts or number) and attempt.verdict != Verdict.RECEIVED:
        exclusion = Exclusion.OVER_LIMIT
    else:
        return Outcome(attempt, points and points * share, None, is_late, is_delayed, share < 1)
    return Outcome(attempt, None, exclusion, is_late, is_delayed)
