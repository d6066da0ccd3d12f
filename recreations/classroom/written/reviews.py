"""A teacher's review of a written answer: its points, a comment, and whether it is returned."""

from collections import Counter
from decimal import Decimal, InvalidOperation
from typing import NamedTuple, Self

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from puzzles.engines.messages import InputError, _
from puzzles.exercises import Verdict
from puzzles.exercises.answers import UNSTORABLE
from recreations.accounts.models import User
from recreations.classroom.contests import sharing
from recreations.classroom.contests.sharing import with_team
from recreations.classroom.marking.grading import Outcome
from recreations.classroom.models import Classroom, Exercise, QueuePlace
from recreations.classroom.models.written import MAX_COMMENT_LENGTH
from recreations.classroom.work.standing import Standing
from recreations.classroom.written import comments
from recreations.learning.models import Attempt, Task
from recreations.learning.player.requests import Conflict
from recreations.learning.questions.explain import Explain

MAX_POINT_BUTTONS = 9


class Review(NamedTuple):
    share: Decimal | None
    comment: str
    is_returned: bool

    @classmethod
    def read(cls, exercise: Exercise, points: str, comment: str, *, is_returned: bool) -> Self:
        """Raises InputError."""
        comment = UNSTORABLE.sub("\ufffd", comment.replace("\r\n", "\n").strip())
        if len(comment) > MAX_COMMENT_LENGTH:
            words = _("Shorten it to %(limit)s characters.")
            raise InputError("too-long", words, limit=MAX_COMMENT_LENGTH)
        return cls(_share(points, exercise.points) if points else None, comment, is_returned)

    @classmethod
    def of(cls, attempt: Attempt) -> Self:
        return cls(attempt.share, attempt.comment, attempt.is_returned)

    @property
    def is_final(self) -> bool:
        return self.share is not None and not self.is_returned


def _share(typed: str, most: int) -> Decimal:
    try:
        points = Decimal(typed.replace(",", "."))
        if 0 <= points <= most:
            return round(round(abs(points), 2) / most, 6) if most else Decimal(1)
    except InvalidOperation:
        pass
    raise InputError("points", _("Give from 0 to %(most)s points."), most=most)


def point_buttons(exercise: Exercise) -> range:
    """None where there would be more than the digits' keys: the points are then typed."""
    return range(exercise.points + 1 if exercise.points <= MAX_POINT_BUTTONS else 0)


def handed_in(standing: Standing) -> list[Outcome]:
    return [each for each in standing.grade.outcomes if each.attempt.verdict == Verdict.RECEIVED]


def to_review(standing: Standing) -> Outcome | None:
    """The newest answer. If it came too late to count, an unmarked one that counts goes first."""
    outcomes = handed_in(standing)
    counted = [each for each in outcomes if not each.exclusion]
    if counted and not (counted[-1].attempt.is_reviewed or outcomes[-1].attempt.is_reviewed):
        return counted[-1]
    return outcomes[-1] if outcomes else None


def unmarked(exercises: QuerySet[Exercise]) -> QuerySet[Attempt]:
    """Each pupil's newest answer to these, where it has no mark. The database does the work."""
    received = Attempt.objects.filter(verdict=Verdict.RECEIVED)
    # A team's answer counts once, even when its author has left the team.
    earlier_in_team = received.filter(
        task__arrangement__team=OuterRef("task__arrangement__team"),
        task__arrangement__member__left_at=None,
        task__exercise=OuterRef("task__exercise"),
        key=OuterRef("key"),
        pk__lt=OuterRef("pk"),
    )
    return received.filter(
        Q(is_copy=False) | ~Exists(earlier_in_team),
        ~Exists(received.filter(task=OuterRef("task"), pk__gt=OuterRef("pk"))),
        task__exercise__in=exercises.filter(name=Explain.name),
        task__arrangement__member__left_at=None,
        task__override=None,
        share=None,
        is_returned=False,
    )


def count_unmarked(exercises: QuerySet[Exercise], by: str = "task__exercise") -> Counter[object]:
    return Counter(dict(unmarked(exercises).order_by().values_list(by).annotate(Count("pk"))))


def unmarked_in(classroom: Classroom) -> Counter[object]:
    """By assignment."""
    exercises = Exercise.objects.filter(assignment__classroom=classroom)
    return count_unmarked(exercises, by="task__exercise__assignment")


class Seen(NamedTuple):
    """What the teacher's page showed."""

    attempt: int
    version: int
    newest: int


@transaction.atomic
def save(task: Task, seen: Seen, review: Review, teacher: User) -> Attempt:
    """Raises Conflict. Sending it again does no harm."""
    lock(task)
    answers = task.attempts.filter(verdict=Verdict.RECEIVED).in_bulk()
    if seen.attempt not in answers or seen.newest != max(answers):
        words = _("A newer answer has come in, so nothing was saved. Read it, and mark it again.")
        raise Conflict("changed", words)
    attempt = answers[seen.attempt]
    if Review.of(attempt) == review:
        return attempt
    if attempt.review_version != seen.version:
        raise marked_meanwhile(attempt.reviewer)
    replaced = attempt.comment if attempt.reviewer_id == teacher.pk else ""
    if review.comment != attempt.comment:
        comments.count_use(teacher, review.comment, instead_of=replaced)
    store(task, attempt.key, review, teacher)
    attempt.refresh_from_db()
    return attempt


def lock(task: Task) -> None:
    """The pupil's own answers take the same lock."""
    sharing.lock(task)
    list(with_team(task).order_by("pk").select_for_update(of=["self"]).values_list("pk"))


def store(task: Task, key: str, review: Review, teacher: User) -> None:
    Attempt.objects.filter(task__in=with_team(task), key=key).update(
        **review._asdict(),
        reviewer=teacher,
        reviewed_at=timezone.now(),
        review_version=F("review_version") + 1,
    )
    if review.is_final:
        QueuePlace.objects.filter(task__in=with_team(task), teacher=None).delete()


def marked_meanwhile(teacher: User | None) -> Conflict:
    words = _("%(name)s has just marked this, so yours was not saved. Give it again to replace it.")
    return Conflict("marked", words, name=str(teacher or ""))
