"""A Job is one user's request. Equal requests share a Computation, which is also the queue."""

import json
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from puzzles.analyses.registry import Analysis, get_analysis
from puzzles.compute.content import Content
from puzzles.engines.messages import Json
from puzzles.models import Blob, Revision, new_id
from puzzles.models.puzzle import seen_by

if TYPE_CHECKING:
    from puzzles.services.people import User


class State(models.TextChoices):
    QUEUED = "queued", _("Waiting")
    RUNNING = "running", _("Running")
    DONE = "done", _("Done")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Cancelled")


UNFINISHED = [State.QUEUED, State.RUNNING]


class ComputationQuerySet(models.QuerySet["Computation"]):
    def unfinished(self) -> Self:
        return self.filter(state__in=UNFINISHED)

    def queued(self) -> Self:
        return self.filter(state=State.QUEUED)

    def running(self) -> Self:
        return self.filter(state=State.RUNNING)


class Computation(models.Model):
    key = models.CharField(max_length=64, db_index=True)
    task = models.CharField(max_length=200, help_text="An analysis, or a function's dotted path.")
    version = models.PositiveSmallIntegerField(default=0)
    content = models.ForeignKey(Blob, null=True, on_delete=models.PROTECT, related_name="+")
    kind = models.CharField(max_length=10, blank=True)
    puzzle_settings = models.JSONField(default=dict)
    arguments = models.JSONField(default=dict)
    seconds = models.PositiveIntegerField()
    memory = models.PositiveBigIntegerField()
    is_short = models.BooleanField(default=False)
    is_stepwise = models.BooleanField(
        default=False, help_text="Work on the database, which the worker does without a child."
    )
    # The user that it is scheduled for. Others may be waiting for it too.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempt = models.PositiveIntegerField(default=0)
    lost_attempts = models.PositiveSmallIntegerField(default=0)
    worker = models.CharField(max_length=200, blank=True)
    leased_until = models.DateTimeField(null=True)
    progress = models.FloatField(default=0)
    partial = models.JSONField(null=True, help_text="The result so far, while it runs.")

    value = models.ForeignKey(Blob, null=True, on_delete=models.PROTECT, related_name="+")
    cut_short = models.BooleanField(default=False)
    error = models.JSONField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    objects = ComputationQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["owner", "started_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["key", "seconds", "memory"],
                condition=Q(state__in=["queued", "running"]),
                name="equal_requests_share_one_computation",
            )
        ]

    def __str__(self) -> str:
        return f"{self.task} #{self.pk}"

    @property
    def is_background(self) -> bool:
        return ":" in self.task

    def puzzle_content(self) -> Content | None:
        if self.content is None:
            return None
        return Content.stored(
            self.kind, self.content.read(), self.puzzle_settings, is_canonical=True
        )

    @cached_property
    def result(self) -> Json | None:
        return json.loads(self.value.read()) if self.value else None


class Attachment(models.Model):
    computation = models.ForeignKey(
        Computation, on_delete=models.CASCADE, related_name="attachments"
    )
    name = models.CharField(max_length=100)
    blob = models.ForeignKey(Blob, on_delete=models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["computation", "name"], name="one_attachment_a_name")
        ]

    def __str__(self) -> str:
        return self.name


class JobQuerySet(models.QuerySet["Job"]):
    def visible_to(self, user: "User | None") -> Self:
        """A result can be seen by exactly those who can see its revision."""
        return self.filter(seen_by(user, "revision__puzzle__", "revision__number")).select_related(
            "computation", "revision__puzzle"
        )

    def owned_by(self, user: "User | None") -> Self:
        return self.visible_to(user).filter(owner=user) if user else self.none()

    def unfinished(self) -> Self:
        return self.filter(cancelled_at=None, computation__state__in=UNFINISHED)

    def done(self) -> Self:
        return self.filter(cancelled_at=None, computation__state=State.DONE)


class Job(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, related_name="jobs"
    )
    revision = models.ForeignKey(
        Revision,
        null=True,
        on_delete=models.CASCADE,
        related_name="jobs",
        help_text="Empty for the site's own background work, which has no page.",
    )
    computation = models.ForeignKey(Computation, on_delete=models.PROTECT, related_name="jobs")
    params = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    cancelled_at = models.DateTimeField(null=True, blank=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "id"]
        indexes = [
            models.Index(fields=["owner", "-created_at", "id"]),
            models.Index(fields=["revision", "owner", "-created_at", "id"]),
        ]

    def __str__(self) -> str:
        return self.pk

    def get_absolute_url(self) -> str:
        return reverse("jobs:result", args=[self.pk])

    @property
    def state(self) -> State:
        return State.CANCELLED if self.cancelled_at else State(self.computation.state)

    @property
    def is_unfinished(self) -> bool:
        return self.state in UNFINISHED

    @property
    def analysis(self) -> Analysis:
        return get_analysis(self.computation.task)

    @property
    def is_outdated(self) -> bool:
        return self.computation.version != self.analysis.version

    @property
    def error(self) -> Json | None:
        return self.computation.error if self.state == State.FAILED else None

    @property
    def partial(self) -> Json | None:
        return self.computation.partial if self.is_unfinished else None

    @cached_property
    def result(self) -> Json | None:
        result = self.computation.result if self.state == State.DONE else None
        if result is None or self.revision is None:
            return result
        # The computation saw canonical text. What was assumed on the way to it is the revision's,
        # unless this job's own settings have replaced those assumptions.
        if self.computation.puzzle_settings != self.revision.settings:
            return result
        earlier = self.revision.notices
        return result | {"notices": earlier + [n for n in result["notices"] if n not in earlier]}

    def attachment(self, name: str) -> Blob | None:
        if self.state != State.DONE:
            return None
        found = self.computation.attachments.select_related("blob").filter(name=name).first()
        return found.blob if found else None


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> Self:
        return self.filter(seen_at__gte=Now() - timedelta(seconds=settings.JOB_LEASE_SECONDS))


class Worker(models.Model):
    name = models.CharField(primary_key=True, max_length=200)
    slots = models.PositiveSmallIntegerField()
    is_warm = models.BooleanField(default=False)
    seen_at = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name


class BrokerMessage(models.Model):
    """Celery's queue, on a site without Redis."""

    queue = models.CharField(max_length=200)
    payload = models.TextField()

    def __str__(self) -> str:
        return self.queue
