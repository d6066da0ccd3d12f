"""A computation's changes of state. Each is one conditional UPDATE, fenced on state and attempt."""

import logging
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.expressions import Combinable
from django.db.models.functions import Now
from django.dispatch import Signal

from puzzles.compute.tasks import Outcome
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.jobs import scheduler
from puzzles.jobs.models import Attachment, Computation, State
from puzzles.models import Blob

logger = logging.getLogger(__name__)

MAX_LOST_ATTEMPTS = 3
LOST = notice("lost", _("The work was interrupted three times, so it was given up."))

computation_ended = Signal()
"""Sent with `computation`, once, inside the transaction that made it done or failed."""


def claim(worker: str, *, spare: bool = False) -> Computation | None:
    """A `spare` slot takes a short job, or tries a long one until it is preempted."""
    while (key := scheduler.next_computation(spare=spare)) is not None:
        candidate = Computation.objects.filter(pk=key).first()
        if candidate is None:
            continue
        won = Computation.objects.queued().filter(pk=candidate.pk, attempt=candidate.attempt)
        if won.update(
            state=State.RUNNING,
            attempt=candidate.attempt + 1,
            worker=worker,
            progress=0,
            started_at=Now(),
            leased_until=_lease(),
        ):
            candidate.attempt += 1
            return candidate
    return None


def renew(computation: Computation, progress: float, partial: Json | None = None) -> bool:
    """False when it was cancelled, or its lease lapsed and it is someone else's now."""
    news = {"partial": partial} if partial else {}
    return bool(_held(computation).update(leased_until=_lease(), progress=progress, **news))


def finish(computation: Computation, outcome: Outcome) -> bool:
    value = Blob.stage(outcome.value)
    attachments = {name: Blob.stage(content) for name, content in outcome.attachments.items()}
    with transaction.atomic():
        for blob in sorted({value, *attachments.values()}, key=str):
            blob.keep()
        if not _held(computation).select_for_update().exists():
            return False
        Attachment.objects.bulk_create(
            Attachment(computation=computation, name=name, blob=blob)
            for name, blob in attachments.items()
        )
        return _end(computation, State.DONE, value=value, cut_short=outcome.cut_short, progress=1)


def fail(computation: Computation, reason: Message) -> bool:
    with transaction.atomic():
        return _end(computation, State.FAILED, error=reason.to_json())


def requeue(computation: Computation) -> None:
    """For a worker that is stopping. The attempt does not count as lost."""
    _held(computation).update(state=State.QUEUED, progress=0)


def preempt(computation: Computation) -> None:
    """It has used up its time in the spare slot, and now waits as a long job."""
    _held(computation).update(state=State.QUEUED, progress=0, is_short=False)


def postpone(computation: Computation) -> None:
    """Nobody holds it until its lease lapses, and the attempt does not count as lost."""
    _held(computation).update(worker="", progress=0, leased_until=_lease())


def lose(computation: Computation) -> None:
    logger.warning("Lost attempt %s of %s", computation.attempt, computation)
    if computation.lost_attempts + 1 >= MAX_LOST_ATTEMPTS:
        fail(computation, LOST)
    else:
        _held(computation).update(
            state=State.QUEUED, progress=0, lost_attempts=F("lost_attempts") + 1
        )


def sweep() -> None:
    for lapsed in Computation.objects.running().filter(leased_until__lt=Now()):
        if lapsed.worker:
            lose(lapsed)
        else:
            requeue(lapsed)


def _end(computation: Computation, state: State, **fields: Any) -> bool:
    if not _held(computation).update(state=state, finished_at=Now(), partial=None, **fields):
        return False
    computation.refresh_from_db()
    facts = {"computation": computation.pk, "task": computation.task, "ended": state}
    transaction.on_commit(lambda: logger.info("%s %s", computation, state, extra={"facts": facts}))
    computation_ended.send(Computation, computation=computation)
    return True


def _held(computation: Computation) -> QuerySet[Computation]:
    return Computation.objects.running().filter(pk=computation.pk, attempt=computation.attempt)


def _lease() -> Combinable:
    # By the database's clock, which all machines share.
    return Now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)
