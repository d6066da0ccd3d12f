"""Starting and ending a contest. Each command can be sent twice, or by two teachers."""

from datetime import datetime, timedelta

from django.utils import timezone

from recreations.classroom.models import Assignment, Contest, Late, Mode
from recreations.classroom.models.contests import Phase

ABACA_ATTEMPTS = 2
EXTRA_TIME = timedelta(minutes=5)


def prepare(assignment: Assignment) -> None:
    """The rules of a contest that is not saved yet."""
    assignment.same_variant, assignment.late, assignment.due_at = True, Late.REFUSE, None
    if assignment.mode == Mode.ABACA:
        assignment.attempts = assignment.attempts or ABACA_ATTEMPTS


def start(contest: Contest) -> None:
    if contest.phase != Phase.WAITING:
        return
    contest.started_at = now = timezone.now()
    ends_at = now + timedelta(minutes=contest.minutes)
    if contest.frozen_minutes:
        contest.frozen_at = ends_at - timedelta(minutes=contest.frozen_minutes)
    if not contest.assignment.has_opened:
        contest.assignment.opens_at = None
    _end_at(contest, ends_at)


def add_time(contest: Contest, shown_end: str) -> None:
    """`shown_end` is the end that the teacher's page knew of."""
    if contest.ends_at and contest.ends_at.isoformat() == shown_end:
        if contest.frozen_at and not contest.is_frozen:
            contest.frozen_at += EXTRA_TIME
        _end_at(contest, max(contest.ends_at, timezone.now()) + EXTRA_TIME)


def stop(contest: Contest) -> None:
    if contest.phase == Phase.RUNNING:
        if not contest.is_frozen:
            contest.frozen_at = None
        _end_at(contest, timezone.now())


def freeze(contest: Contest, *, is_frozen: bool) -> None:
    if contest.started_at and is_frozen != contest.is_frozen:
        contest.frozen_at = timezone.now() if is_frozen else None
        contest.save(update_fields=["frozen_at"])


def _end_at(contest: Contest, moment: datetime) -> None:
    contest.assignment.due_at = moment
    contest.assignment.save(update_fields=["due_at", "opens_at"])
    contest.save(update_fields=["started_at", "frozen_at"])


def reading_of(contest: Contest) -> dict[str, object]:
    """For static/classroom/clock.js. A duration, so that the device's own clock does not matter."""
    ends_at = contest.ends_at
    left = ends_at - timezone.now() if ends_at else timedelta(minutes=contest.minutes)
    return {"phase": contest.phase.value, "left_ms": max(0, round(left.total_seconds() * 1000))}
