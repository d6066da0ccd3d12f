"""A slot runs one computation at a time, in a child process that it keeps warm between them."""

import contextlib
import logging
import threading
import time
from pkgutil import resolve_name

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection

from puzzles.analyses.registry import get_analysis
from puzzles.compute import tasks
from puzzles.compute.child import Cancelled, Child, ChildLost
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, MessageError, _, notice
from puzzles.jobs import queue, scheduler
from puzzles.jobs.long_slots import LongSlots
from puzzles.jobs.models import Computation
from puzzles.services.faults import DISK_FULL
from puzzles.services.storage import StorageUnavailable, StoredArtifactCache, is_disk_full

logger = logging.getLogger(__name__)

RENEW_SECONDS = 0.5
# How long a job in the spare slot runs before it can be preempted, by its estimated cost.
SHORT_SLICE_SECONDS = 10
LONG_SLICE_SECONDS = 2
CRASHED = notice("crash", _("Something went wrong on our side. The fault has been recorded."))


class Slot:
    def __init__(self, worker: str, long_slots: LongSlots | None = None) -> None:
        self.worker = worker
        self.long_slots = long_slots or LongSlots(1)
        self.lock = threading.Lock()
        self.stopping = False
        self._child: Child | None = None
        self._warm_child: Child | None = None

    @property
    def is_warm(self) -> bool:
        return self._warm_child is not None and self._warm_child.is_alive

    def adopt(self, warm_child: Child) -> None:
        self.close()
        self._child = self._warm_child = warm_child

    def close(self) -> None:
        if self._child:
            self._child.kill()

    def drain(self) -> None:
        while not self.stopping:
            try:
                computation = queue.claim(self.worker, spare=not self.long_slots.acquire(self))
                if computation is None:
                    return
                if computation.is_short:
                    self.long_slots.release(self)
                self._run(computation)
            finally:
                self.long_slots.release(self)

    def _run(self, computation: Computation) -> None:
        try:
            queue.finish(computation, self._compute(computation))
        except MessageError as error:
            queue.fail(computation, error.message)
        except Cancelled:
            queue.requeue(computation)  # which does nothing unless this worker still holds it
        except Exception as error:
            self._recover(computation, error)
        # Memory that the child has not handed back would count against the next job.
        if self._child and self._child.memory > computation.memory / 2:
            self._child.kill()

    def _recover(self, computation: Computation, error: Exception) -> None:
        if is_disk_full(error):
            queue.fail(computation, DISK_FULL)
        elif self.stopping:
            queue.requeue(computation)
        elif isinstance(error, StorageUnavailable):
            logger.warning("%s waits for file storage: %s", computation, error)
            queue.postpone(computation)
        elif isinstance(error, ChildLost | OSError | DatabaseError | InterfaceError):
            if connection.connection and not connection.is_usable():
                connection.close()
            queue.lose(computation)
        else:
            logger.error("%s crashed", computation, exc_info=error)
            queue.fail(computation, CRASHED)

    def _compute(self, computation: Computation) -> tasks.Outcome:
        renewed = time.monotonic()
        slice_ends = renewed + (SHORT_SLICE_SECONDS if computation.is_short else LONG_SLICE_SECONDS)
        unwritten: Json = {}

        def renew(progress: float) -> None:
            nonlocal renewed
            if self.stopping:
                raise Cancelled
            if time.monotonic() - renewed < RENEW_SECONDS:
                return
            renewed = time.monotonic()
            # While the database is away the work goes on: the lease decides whether it counts.
            with contextlib.suppress(DatabaseError, InterfaceError):
                if (
                    renewed > slice_ends
                    and not self.long_slots.acquire(self)
                    and scheduler.needs_a_spare_slot()
                ):
                    queue.preempt(computation)
                if not queue.renew(computation, progress, unwritten):
                    raise Cancelled
                unwritten.clear()
                return
            connection.close()

        if computation.is_stepwise:
            for _step in resolve_name(computation.task)():
                renew(0)
            return tasks.Outcome.of({}, RunContext())
        if self._child is None or not self._child.is_alive:
            self._child = Child()
        child = self._child
        ctx = RunContext(
            seconds=computation.seconds,
            memory=computation.memory,
            threads=settings.JOB_THREADS,
            artifacts=StoredArtifactCache(),
            on_progress=renew,
            on_partial=unwritten.update,
        )
        task, content = computation.task, computation.puzzle_content()
        if computation.is_background:
            return child.call(ctx, tasks.perform, task, content, computation.arguments)
        assert content is not None
        _settings, params = get_analysis(task).clean(computation.arguments)
        return child.call(ctx, tasks.analyse, content, task, params)
