"""Sending marks. Each is worked out afresh, and goes if it is not what the platform last got.

So there is no queue to get out of order, and no kind of change can be forgotten.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.db.models import Max
from django.utils import timezone, translation

from puzzles.engines.messages import Json
from puzzles.exercises import Verdict
from recreations.classroom.gradebook.totals import Cell, totals_of
from recreations.classroom.models import Assignment, Membership
from recreations.learning.models import Attempt
from recreations.learning.questions import Explain
from recreations.schools.lti.claims import PlatformError
from recreations.schools.models import Delivery, Link

if TYPE_CHECKING:
    from recreations.schools.lti.client import Client

FIRST_RETRY = timedelta(seconds=30)
LAST_RETRY = timedelta(hours=1)
CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
NOTHING = {"activityProgress": "Initialized", "gradingProgress": "NotReady"}


@dataclass
class Mark:
    member: Membership
    subject: str
    """Empty for a pupil who is in the class but not in the course."""
    score: Json
    delivery: Delivery | None

    @property
    def has_arrived(self) -> bool:
        sent = self.delivery
        return sent is not None and sent.has_arrived and sent.score == self.score


def maximum_of(assignment: Assignment) -> int:
    return sum(assignment.exercises.values_list("points", flat=True))


def marks_of(link: Link, assignment: Assignment) -> Iterator[Mark]:
    """Of the present pupils who have a mark, or of whom the platform has been sent one."""
    if not (maximum := maximum_of(assignment)):
        return
    cells = totals_of([assignment])[assignment.pk]
    enrolled = link.course.enrolments.filter(identity__is_teacher=False)
    subjects = dict(enrolled.values_list("identity__user", "identity__subject"))
    deliveries = {each.member_id: each for each in link.deliveries.all()}
    unmarked = Attempt.objects.filter(
        task__exercise__in=assignment.exercises.filter(name=Explain.name),
        verdict=Verdict.RECEIVED,
        share=None,
        is_returned=False,
    )
    waiting = set(unmarked.values_list("task__arrangement__member", flat=True))
    with translation.override(assignment.classroom.language):
        excused = translation.gettext("Excused")
    for member in assignment.classroom.members.current():
        score = _score(cells.get(member.pk), excused, is_waiting=member.pk in waiting)
        if score != NOTHING or member.pk in deliveries:
            subject = subjects.get(member.user_id, "")
            yield Mark(
                member, subject, score | {"scoreMaximum": maximum}, deliveries.get(member.pk)
            )


def _score(cell: Cell | None, excused: str, *, is_waiting: bool) -> Json:
    """With no `scoreGiven`, a platform clears its grade. LTI has no other way to say “excused”."""
    if cell is None:
        return NOTHING
    if cell.total.is_excused:
        return NOTHING | {"comment": excused}
    if cell.total.points is not None:
        # Moodle throws away a score that is not FullyGraded, so points so far go as that too.
        return {
            "scoreGiven": float(cell.total.points),
            "activityProgress": "Completed" if cell.is_finished else "InProgress",
            "gradingProgress": "FullyGraded",
        }
    if is_waiting:
        return {"activityProgress": "Submitted", "gradingProgress": "PendingManual"}
    return NOTHING


def send(link: Link, client: "Client", renew_lease: Callable[[], bool]) -> datetime | None:
    """Returns when something must be tried again, if it must."""
    assignment = Assignment.objects.filter(pk=link.assignment_id).first()
    if assignment is None or not link.column_url:
        return None
    retries: list[datetime] = []
    if not _resize(link, maximum_of(assignment), client):
        retries.append(timezone.now() + LAST_RETRY)
    for mark in list(marks_of(link, assignment)):
        if mark.has_arrived or not mark.subject:
            continue
        delivery = mark.delivery or Delivery(link=link, member=mark.member)
        is_early = delivery.retry_at and delivery.retry_at > timezone.now()
        if not (is_early and delivery.score == mark.score):
            if not renew_lease():
                break
            _deliver(delivery, mark, client)
        if delivery.retry_at:
            retries.append(delivery.retry_at)
    return min(retries, default=None)


def _resize(link: Link, maximum: int, client: "Client") -> bool:
    """Scores need not wait for it, since a platform scales each to its column as it arrives."""
    if link.may_resize and link.maximum and maximum not in (0, link.maximum):
        try:
            if client.resize(link.column_url, link.maximum, maximum):
                link.deliveries.update(has_arrived=False)
                Link.objects.filter(pk=link.pk).update(maximum=maximum)
            else:  # the teacher has given it a maximum of their own
                Link.objects.filter(pk=link.pk).update(maximum=0)
        except PlatformError:
            return False
    return True


def _deliver(delivery: Delivery, mark: Mark, client: "Client") -> None:
    now = timezone.now()
    # Moodle compares whole seconds, and refuses a score that is no later than the one it has.
    delivery.sent_at = max(now, delivery.sent_at + timedelta(seconds=1)) if delivery.pk else now
    delivery.score, delivery.has_arrived = mark.score, False
    delivery.save()  # first, since the platform may take a score whose reply is then lost
    try:
        client.send_score(delivery.link.column_url, _message(delivery, mark.subject))
    except PlatformError as error:
        wait = min(FIRST_RETRY * 2 ** min(delivery.failures, 10), LAST_RETRY)
        delivery.problem, delivery.retry_at = error.message.to_json(), timezone.now() + wait
        delivery.failures += 1
    else:
        delivery.has_arrived, delivery.failures = True, 0
        delivery.problem = delivery.retry_at = None
        delivery.is_submitted |= _is_work(delivery.score)
    delivery.save()


def _is_work(score: Json) -> bool:
    return bool(score["activityProgress"] != NOTHING["activityProgress"])


def _message(delivery: Delivery, subject: str) -> Json:
    """Left to itself, Canvas would count each score as a new attempt, handed in just then."""
    is_new = _is_work(delivery.score) and not delivery.is_submitted
    message = delivery.score | {
        "userId": subject,
        "timestamp": delivery.sent_at.isoformat(timespec="milliseconds"),
        CANVAS_SUBMISSION: {"new_submission": is_new},
    }
    attempts = Attempt.objects.filter(
        task__arrangement__member=delivery.member_id,
        task__arrangement__assignment=delivery.link.assignment_id,
    )
    if _is_work(delivery.score) and (last := attempts.aggregate(at=Max("created_at"))["at"]):
        message["submission"] = {"submittedAt": last.isoformat(timespec="milliseconds")}
    return dict(message)
