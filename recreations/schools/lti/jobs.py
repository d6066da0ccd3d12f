"""What workers do for platforms: read rosters and send marks. A pupil's save does nothing for it.

Each row says when it is next due. A new answer or a teacher's edit makes a link due at once, and
it is then looked at ever less often, which catches whatever changes a mark unannounced.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.db.models.functions import Least
from django.dispatch import receiver
from django.utils import timezone, translation

from puzzles.engines.messages import MessageError
from puzzles.jobs.worker import errands_due, maintenance_due
from recreations.classroom.access import class_edited
from recreations.classroom.models import Assignment, Classroom
from recreations.learning.models import Attempt, Task
from recreations.schools.lti import marks, people
from recreations.schools.models import Course, Launch, Link, Platform

if TYPE_CHECKING:
    from recreations.schools.lti.client import Client

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=5)
SOONEST = timedelta(seconds=20)
ROSTER_SOONEST = timedelta(hours=1)
LATEST = timedelta(days=1)
LAUNCH_KEPT = timedelta(hours=2)
ROWS_A_ROUND = 100


class Answers:
    """Finds new answers by their ids, so that saving one need not tell anybody."""

    def __init__(self) -> None:
        self.last_seen: int | None = None

    def wake_their_links(self) -> None:
        newest = Attempt.objects.aggregate(pk=Max("pk", default=0))["pk"]
        if self.last_seen is None:  # there may have been any, while no worker ran
            Link.objects.update(due_at=timezone.now())
        elif newest > self.last_seen:
            new = Attempt.objects.filter(pk__gt=self.last_seen, pk__lte=newest)
            wake(Link.objects.filter(assignment__in=new.values("task__exercise__assignment")))
        self.last_seen = newest


answers = Answers()


def wake(links: QuerySet[Link]) -> None:
    if keys := list(links.values_list("pk", flat=True)):
        now = timezone.now()
        Link.objects.filter(pk__in=keys).update(due_at=now, changed_at=now)


@receiver(class_edited)
def wake_class(classroom: Classroom, found: object, **kwargs: Any) -> None:
    links = Link.objects.filter(course__classroom=classroom)
    about = found.arrangement.assignment if isinstance(found, Task) else found
    wake(links.filter(assignment=about) if isinstance(about, Assignment) else links)


@receiver(maintenance_due)
def forget_launches(**kwargs: Any) -> None:
    Launch.objects.filter(created_at__lt=timezone.now() - LAUNCH_KEPT).delete()


@receiver(errands_due)
def run(**kwargs: Any) -> None:
    if not Course.objects.exists():
        return
    from recreations.schools.lti.client import Client

    client_of = cache(lambda pk: Client(Platform.objects.get(pk=pk)))
    answers.wake_their_links()
    courses = Course.objects.filter(classroom__isnull=False, classroom__deleted_at=None)
    for course in _due(courses.exclude(roster_url="").order_by("-opened_at")):
        work = partial(_read_roster, course, client_of(course.platform_id))
        _under_lease(course, _after(course.opened_at, ROSTER_SOONEST), work)
    links = Link.objects.filter(assignment__isnull=False, assignment__deleted_at=None)
    for link in _due(links.exclude(column_url="").order_by("-changed_at")):
        work = partial(marks.send, link, client_of(link.course.platform_id))
        _under_lease(link, _after(link.changed_at, SOONEST), work)


def _is_due() -> Q:
    now = timezone.now()
    return Q(due_at__lte=now) & (Q(leased_until=None) | Q(leased_until__lt=now))


def _due(rows: QuerySet[Any]) -> QuerySet[Any]:
    """A round is short and takes those in use first, so that a lesson never waits for old rows."""
    return rows.filter(_is_due())[:ROWS_A_ROUND]


def _after(last_used: datetime, soonest: timedelta) -> datetime:
    now = timezone.now()
    return now + min(max((now - last_used) / 4, soonest), LATEST)


def _under_lease(
    row: Course | Link, next_due: datetime, work: Callable[[Callable[[], bool]], datetime | None]
) -> None:
    """One worker at a time. `work` renews the lease, and returns when it wants another try."""
    same = type(row).objects.filter(pk=row.pk)
    until = timezone.now() + LEASE
    # Due when the lease lapses, in case this worker dies. A wake from now on is earlier, and stays.
    if not same.filter(_is_due()).update(leased_until=until, due_at=until):
        return
    claimed_until = until

    def renew() -> bool:
        nonlocal until
        held, until = until, timezone.now() + LEASE
        return bool(same.filter(leased_until=held).update(leased_until=until))

    try:
        row.refresh_from_db()
        next_due = min(work(renew) or next_due, next_due)
    except Exception:  # one course's fault, or its deletion meanwhile, must not hold up the others
        logger.exception("Work for a platform failed, and will be tried again")
        return
    with transaction.atomic():
        held = same.filter(leased_until=until)
        if not held.filter(due_at=claimed_until).update(leased_until=None, due_at=next_due):
            held.update(leased_until=None, due_at=Least("due_at", next_due))


def _read_roster(course: Course, client: "Client", renew: Callable[[], bool]) -> datetime | None:
    same, asked_at = Course.objects.filter(pk=course.pk), timezone.now()
    try:
        members = client.members(course.roster_url)
        if renew():
            with translation.override(people.class_of(course).language):
                people.apply_roster(course, members, asked_at)
            same.update(roster_read_at=asked_at, problem=None)
            course.links.update(due_at=timezone.now())  # for those who have come back
    except MessageError as error:  # the platform's, or the limit on a class's size
        same.update(problem=error.message.to_json())
        return _after(course.opened_at, marks.FIRST_RETRY)
    return None
