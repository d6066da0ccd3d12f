"""Marking an answer: in the request, or by a job where the checker is slow."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver

from puzzles.engines.messages import Json, _, notice
from puzzles.exercises import Mark, Verdict
from puzzles.exercises.base import CHECKER_FAILED
from puzzles.exercises.batches import check_answer
from puzzles.exercises.workload import NeedsWorker, in_request
from puzzles.jobs.models import Computation
from puzzles.jobs.queue import computation_ended
from recreations.accounts.models import User
from recreations.learning.models import Attempt, Variant
from recreations.learning.models.work import MARK_FIELDS
from recreations.learning.variants.jobs import answer_job
from recreations.learning.variants.showing import Pending

BEING_CHECKED = notice("checking", _("This answer is still being checked."))


def marked(variant: Variant, answer: Any, **fields: Any) -> Attempt:
    """Not yet saved. If it `is_checking`, save it and call `await_mark`."""
    attempt = Attempt(variant=variant, answer=answer, **fields)
    try:
        with in_request():
            attempt.record(variant.type.check(variant.instance, answer))
    except NeedsWorker:
        attempt.record(Mark(Verdict.MALFORMED, BEING_CHECKED))
        attempt.is_checking = True
    return attempt


def await_mark(attempt: Attempt, user: User | None) -> None:
    """Raises Pending until a job has marked the attempt. Starts that job, if there is none."""
    if attempt.job is None:
        with transaction.atomic():
            attempt.job = answer_job(
                user, check_answer, attempt.variant, attempt.answer, is_short=False
            )
            Attempt.objects.filter(pk=attempt.pk, is_checking=True).update(job=attempt.job)
    if attempt.job.is_unfinished:
        raise Pending
    _store(attempt, attempt.job.result)


def mark_again(variant: Variant, answer: Any, user: User) -> Mark:
    """What today's checker says. Nothing is stored. Raises Pending or TooMany."""
    try:
        with in_request():
            return variant.type.check(variant.instance, answer)
    except NeedsWorker:
        job = answer_job(user, check_answer, variant, answer, is_short=False, is_polled=True)
    if job.is_unfinished:
        raise Pending
    return _mark_from(job.result)


@receiver(computation_ended)
def store_marks(computation: Computation, **kwargs: Any) -> None:
    """Whether or not the page that sent the answer is still open."""
    if computation.is_background:
        for attempt in Attempt.objects.filter(job__computation=computation):
            _store(attempt, computation.result)


def _store(attempt: Attempt, result: Json | None) -> None:
    attempt.record(_mark_from(result))
    fields = {name: getattr(attempt, name) for name in MARK_FIELDS}
    Attempt.objects.filter(pk=attempt.pk, is_checking=True).update(**fields)


def _mark_from(result: Json | None) -> Mark:
    return Mark.from_json(result) if result else Mark(Verdict.MALFORMED, CHECKER_FAILED)


def repeated(fresh: Attempt, among: QuerySet[Attempt]) -> Attempt | None:
    """The attempt that this one would only repeat."""
    if fresh.is_checking:  # a check that failed is made again
        among = among.filter(Q(is_checking=True) | ~Q(verdict=Verdict.MALFORMED))
    else:
        among = among.filter(verdict=fresh.verdict, is_checking=False)
        # Neither has a limit, and a change of mind may go back to an earlier answer.
        if fresh.verdict in (Verdict.MALFORMED, Verdict.RECEIVED):
            among = among.filter(pk__in=among.order_by("-id").values("pk")[:1])
    return attempt_at(fresh.variant, fresh.answer, among)


def attempt_at(variant: Variant, answer: Any, among: QuerySet[Attempt]) -> Attempt | None:
    """The latest of these attempts whose answer means the same as this one."""
    for attempt in among.order_by("-id"):
        if variant.type.same_answer(variant.instance, attempt.answer, answer):
            return attempt
    return None
