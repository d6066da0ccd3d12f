"""What a teacher decides about a pupil's work. In a contest it holds for the whole team."""

from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from recreations.classroom.contests.sharing import announce, lock, with_team
from recreations.learning.models import Attempt, Task


@transaction.atomic
def set_own_mark(task: Task, points: Decimal | None) -> None:
    """`points` of None leaves the mark to the checker."""
    lock(task)
    with_team(task).update(override=points, marked_at=timezone.now(), reopened_at=None)
    announce(task)


@transaction.atomic
def accept(attempt: Attempt, task: Task, *, is_accepted: bool) -> None:
    """Count an answer in full despite the rules, or leave it to them."""
    lock(task)
    copies = Attempt.objects.filter(task__in=with_team(task), key=attempt.key)
    copies.update(is_accepted=is_accepted)
    announce(task)
