"""The queue to explain aloud. An assignment has one, and a pupil has one place in it."""

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils import timezone

from puzzles.engines.messages import _, notice
from puzzles.exercises import Mark, Verdict
from recreations.accounts.models import User
from recreations.classroom.contests.sharing import with_team
from recreations.classroom.models import Arrangement, QueuePlace
from recreations.classroom.work.standing import standing_on
from recreations.classroom.written import comments, reviews
from recreations.learning.models import Attempt, Task
from recreations.learning.player.requests import Conflict

HEARD = Mark(Verdict.RECEIVED, notice("aloud", _("Explained aloud")))


def places_in(assignment: str) -> QuerySet[QueuePlace]:
    return QueuePlace.objects.filter(
        arrangement__assignment=assignment,
        arrangement__member__left_at=None,
        task__is_withdrawn=False,
    )


def place_of(arrangement: Arrangement) -> QueuePlace | None:
    places = places_in(arrangement.assignment_id).filter(arrangement=arrangement)
    return places.select_related("task__exercise", "teacher").first()


def number_of(place: QueuePlace, assignment: str) -> int:
    """From 1, among those whom nobody has called."""
    return places_in(assignment).filter(teacher=None, pk__lte=place.pk).count()


@transaction.atomic
def join(task: Task) -> None:
    """A pupil who waits with another question keeps the place. Raises Conflict."""
    arrangement = Arrangement.objects.select_for_update().get(pk=task.arrangement_id)
    if not standing_on(task).is_open:
        raise Conflict("closed", _("This question takes no more answers."))
    if place := place_of(arrangement):
        QueuePlace.objects.filter(pk=place.pk, teacher=None).update(task=task)
    else:
        leave(arrangement)
        QueuePlace.objects.create(arrangement=arrangement, task=task)


def leave(arrangement: Arrangement) -> None:
    QueuePlace._base_manager.filter(arrangement=arrangement).delete()


def call(assignment: str, teacher: User, wanted: int | None = None) -> bool:
    """The first who waits, or the one wanted. False if nobody like that is left."""
    places = places_in(assignment)
    if places.filter(teacher=teacher).exists():
        return True
    waiting = places.filter(teacher=None, **({"pk": wanted} if wanted else {}))
    for key in waiting.values_list("pk", flat=True):
        if QueuePlace.objects.filter(pk=key, teacher=None).update(teacher=teacher):
            return True
    return False


@transaction.atomic
def record(
    task: Task, place: int, seen_reviews: int, review: reviews.Review, teacher: User
) -> None:
    """It counts from when the pupil joined, and even if they have left since. Raises Conflict."""
    reviews.lock(task)
    key = f"aloud-{place}"
    last = task.attempts.exclude(reviewed_at=None).order_by("reviewed_at").last()
    if last and (last.key, last.reviewer, reviews.Review.of(last)) == (key, teacher, review):
        return
    if last and task.attempts.aggregate(n=Sum("review_version"))["n"] != seen_reviews:
        raise reviews.marked_meanwhile(last.reviewer)
    held = QueuePlace._base_manager.filter(pk=place, task=task)
    joined_at = held.values_list("joined_at", flat=True).first() or timezone.now()
    for each in with_team(task).exclude(attempts__key=key):
        attempt = Attempt(task=each, variant_id=each.variant_id, key=key, created_at=joined_at)
        attempt.is_copy = each != task
        attempt.record(HEARD)
        attempt.save()
    reviews.store(task, key, review, teacher)
    comments.count_use(teacher, review.comment)
    held.delete()
