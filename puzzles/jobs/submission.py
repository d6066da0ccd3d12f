"""Making and cancelling jobs, for the pages and the API alike."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, Any, Self

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.db.models.functions import Now
from django.dispatch import receiver
from django.utils import timezone

from puzzles.analyses.registry import Analysis, Cost, get_subject
from puzzles.compute import tasks
from puzzles.compute.content import Content
from puzzles.engines import limits
from puzzles.engines.messages import InputError, Json, _
from puzzles.jobs import queue, scheduler
from puzzles.jobs.models import UNFINISHED, Computation, Job, State
from puzzles.jobs.tasks import wake_a_worker
from puzzles.models import Puzzle, Revision, new_id
from puzzles.services import quotas, reading, saving, usage
from puzzles.services.batches import Steps
from puzzles.services.reading import Upload, drop_unset

if TYPE_CHECKING:
    from puzzles.services.people import User

FAILURE_REMEMBERED = timedelta(minutes=30)


@dataclass(frozen=True)
class Question:
    """A question that has passed every check. Nothing has been stored for it yet."""

    analysis: Analysis
    about: Revision | Upload
    arguments: Json
    """The analysis's own parameters."""
    overrides: Json
    """The settings that came with the question."""
    cost: Cost
    outcome: tasks.Outcome | None
    """The answer, when it was instant."""

    @classmethod
    def check(
        cls, analysis: Analysis, about: Revision | Upload, asked: Mapping[str, object]
    ) -> Self:
        settings, params = analysis.clean(asked)
        if isinstance(about, Revision) and about.puzzle.kind != analysis.kind:
            raise InputError(
                "kind", _("“%(name)s” is for another kind of puzzle."), name=analysis.name
            )
        content = (
            about.canonical if isinstance(about, Upload) else about.content(drop_unset(settings))
        )
        cost = reading.run(tasks.estimate, content, analysis.name, params)
        instant = cost is Cost.INSTANT and content.is_light
        return cls(
            analysis=analysis,
            about=about,
            arguments=drop_unset(params),
            overrides=drop_unset(settings),
            cost=cost,
            outcome=reading.run(tasks.analyse, content, analysis.name, params) if instant else None,
        )

    def submit(self, owner: "User", **draft: Any) -> Job:
        """`draft` has fields for the puzzle that holds an upload which was never saved."""
        usage.check_storage(owner)
        if self.outcome is None:
            _check_waiting(owner)
        revision = self.about
        if isinstance(revision, Upload):
            revision = saving.draft(owner, revision, **draft)
        wanted = _computation(
            owner,
            task=self.analysis.name,
            version=self.analysis.version,
            arguments=self.arguments,
            **_about(revision, self.overrides),
        )
        wanted.is_short = self.cost is not Cost.LONG
        with transaction.atomic():
            computation = _share(wanted, self.outcome)
            return Job.objects.create(
                owner=owner,
                revision=revision,
                computation=computation,
                params=self.arguments | self.overrides,
            )


def upload_for(
    analysis: Analysis, source: bytes | str, asked: Mapping[str, object], user: "User | None"
) -> Upload:
    """A source that comes with a question is read with the settings among its parameters."""
    return Upload.of(analysis.kind, source, analysis.clean(asked)[0], user)


def answer_now(analysis: Analysis, content: Content, asked: Mapping[str, object]) -> Json | None:
    """An instant result, with nothing stored; None if it needs a job."""
    if not content.is_light:
        return None
    return reading.run(tasks.answer, content, analysis.name, analysis.clean(asked)[1])


def in_background(
    owner: "User | None",
    function: Callable[..., Json],
    arguments: Json,
    *,
    about: Revision | None = None,
    is_short: bool = True,
    is_polled: bool = False,
) -> Job:
    """Have a worker call `function(ctx, **arguments)`, a module-level function without Django.

    With `about`, the call is `function(ctx, puzzle, **arguments)`. The job has no page.
    Equal calls share one result, so the job may be done already. Otherwise listen for
    `queue.computation_ended`, or say `is_polled` and call again for the same job, failed or not.
    """
    task = f"{function.__module__}:{function.__qualname__}"
    wanted = _computation(
        owner, task=task, arguments=arguments, **(_about(about, {}) if about else {})
    )
    wanted.is_short = is_short
    if is_polled:
        same = Job.objects.filter(owner=owner, revision=None, computation__key=wanted.key)
        lately = Q(created_at__gte=timezone.now() - FAILURE_REMEMBERED)
        if job := same.filter(
            lately | ~Q(computation__state=State.FAILED), cancelled_at=None
        ).first():
            return job
    with transaction.atomic():
        return Job.objects.create(owner=owner, computation=_share(wanted, None))


def in_steps(function: Callable[[], Steps]) -> None:
    """Have a worker iterate `function()`, a module-level function that works on the database.

    It must find for itself what is left to do: it may be stopped after any step and called again.
    """
    task = f"{function.__module__}:{function.__qualname__}"
    with transaction.atomic():
        if not Computation.objects.queued().filter(task=task).select_for_update().exists():
            wanted = _computation(None, task=task, is_stepwise=True, is_short=True)
            wanted.key = new_id()  # so that an earlier call's result is not reused
            Job.objects.create(computation=_share(wanted, None))


def cancel(job: Job) -> None:
    """Detach this job. The computation stops only when nobody else is waiting for it."""
    with transaction.atomic():
        shared = Computation.objects.unfinished().filter(pk=job.computation_id)
        if shared.select_for_update().exists():
            Job.objects.filter(pk=job.pk, cancelled_at=None).update(cancelled_at=timezone.now())
            if not Job.objects.filter(computation=job.computation_id, cancelled_at=None).exists():
                shared.update(state=State.CANCELLED, finished_at=Now())
    job.refresh_from_db()


@receiver(saving.puzzle_changed)
def cancel_jobs_of_deleted(puzzle: Puzzle, **kwargs: Any) -> None:
    if puzzle.deleted_at:
        for job in Job.objects.unfinished().filter(revision__puzzle=puzzle):
            cancel(job)


def _check_waiting(owner: "User") -> None:
    limit = quotas.allowance(owner).waiting_jobs
    if owner.jobs.unfinished().exclude(revision=None).count() >= limit.value:
        raise quotas.TooMany.of(limit.error().message)


def _about(revision: Revision, overrides: Json) -> Json:
    return {
        "kind": revision.puzzle.kind,
        "content_id": revision.canonical_id,
        "puzzle_settings": revision.settings | overrides,
    }


def _computation(owner: "User | None", **identity: Any) -> Computation:
    allowance = quotas.allowance(owner) if owner else quotas.MEMBER
    resources = get_subject(identity["kind"]).resources() if "kind" in identity else ""
    return Computation(
        key=hashlib.sha256((json.dumps(identity, sort_keys=True) + resources).encode()).hexdigest(),
        owner=owner,
        seconds=min(allowance.job_seconds.value, limits.JOB_SECONDS.value),
        memory=min(allowance.job_bytes.value, limits.JOB_BYTES.value),
        **identity,
    )


def _share(wanted: Computation, outcome: tasks.Outcome | None) -> Computation:
    """An equal computation that serves as well, or else this one, queued or with its outcome."""
    ample = Q(seconds__gte=wanted.seconds, memory__gte=wanted.memory)
    serves = Q(state=State.DONE) & (Q(cut_short=False) | ample) | Q(state__in=UNFINISHED) & ample
    equals = Computation.objects.filter(serves, key=wanted.key).select_for_update()
    while True:
        if found := equals.order_by("-pk").first():
            if found.state == State.QUEUED:
                scheduler.join(found, wanted.owner_id)
            return found
        try:
            with transaction.atomic():
                wanted.state = State.RUNNING if outcome else State.QUEUED
                wanted.save()
        except IntegrityError:  # an equal request got in first
            if not Computation.objects.filter(key=wanted.key).exists():
                raise
            continue
        if outcome:
            queue.finish(wanted, outcome)
        else:
            transaction.on_commit(wake_a_worker)
        return wanted
