"""A Celery worker process: its slots, its sweeper and the warming of kernels."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.db import close_old_connections, connection
from django.db.models.functions import Now
from django.dispatch import Signal

from puzzles.compute import tasks
from puzzles.compute.child import Child
from puzzles.engines.context import RunContext
from puzzles.jobs import queue
from puzzles.jobs.long_slots import LongSlots
from puzzles.jobs.models import Computation, Worker
from puzzles.jobs.slot import Slot

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1
HEARTBEAT_SECONDS = 3
ERRAND_SECONDS = 5
MAINTENANCE_SECONDS = 3600
WARMING_SECONDS = 1800

maintenance_due = Signal()
"""Sent by every worker when it starts, with `is_first`, and then about once an hour."""

errands_due = Signal()
"""Sent every few seconds in a thread of its own, for work that waits on other servers."""


class WorkerPool:
    def __init__(self) -> None:
        self.name = f"{socket.gethostname()}:{os.getpid()}"
        long_slots = LongSlots(settings.JOB_SLOTS)
        self.slots = [Slot(self.name, long_slots) for _ in range(settings.JOB_SLOTS + 1)]
        self._stopping = threading.Event()
        self._heartbeat_at = float("-inf")
        self._has_announced = False

    def start(self) -> None:
        self._every(SWEEP_SECONDS, self._sweep)
        self._every(MAINTENANCE_SECONDS, self._announce_maintenance)
        self._every(ERRAND_SECONDS, lambda: errands_due.send(WorkerPool))
        if settings.WARM_KERNELS:
            self._every(SWEEP_SECONDS, self._warm)

    def stop(self) -> None:
        """Running computations go back to the queue."""
        self._stopping.set()
        for slot in self.slots:
            slot.stopping = True

    def leave(self) -> None:
        for slot in self.slots:
            with slot.lock:
                slot.close()
        Worker.objects.filter(name=self.name).delete()

    def work(self) -> None:
        """Run waiting computations in each free slot in turn, until there are none."""
        for slot in self.slots:
            if slot.lock.acquire(blocking=False):
                try:
                    close_old_connections()
                    slot.drain()
                finally:
                    slot.lock.release()

    def _sweep(self) -> None:
        queue.sweep()
        if time.monotonic() - self._heartbeat_at > HEARTBEAT_SECONDS:
            self._heartbeat_at = time.monotonic()
            is_warm = all(slot.is_warm for slot in self.slots)
            Worker.objects.update_or_create(
                name=self.name,
                defaults={"slots": len(self.slots), "is_warm": is_warm, "seen_at": Now()},
            )
        # A busy worker may have taken the message, or the broker may be down.
        if Computation.objects.queued().exists() and not all(s.lock.locked() for s in self.slots):
            threading.Thread(target=self._work_without_message).start()

    def _announce_maintenance(self) -> None:
        maintenance_due.send(WorkerPool, is_first=not self._has_announced)
        self._has_announced = True

    def _work_without_message(self) -> None:
        _run_logged(self.work)
        connection.close()

    def _warm(self) -> None:
        """A new child compiles the kernels and is then swapped in, so that no job waits."""
        for slot in self.slots:
            if slot.is_warm or slot.lock.locked():
                continue
            child = Child()
            try:
                child.call(RunContext(seconds=WARMING_SECONDS), tasks.warm)
            except Exception:
                child.kill()
                if not self._stopping.wait(60):
                    raise
                return
            with slot.lock:
                slot.adopt(child)

    def _every(self, seconds: float, action: Callable[[], object]) -> None:
        def repeat() -> None:
            delay = 0.0
            while not self._stopping.wait(delay):
                _run_logged(action)
                delay = seconds

        threading.Thread(target=repeat, daemon=True).start()


def _run_logged(action: Callable[[], object]) -> None:
    """Logs any error, so that the worker survives a database outage."""
    try:
        close_old_connections()
        action()
    except Exception:
        logger.exception("A worker's periodic task failed, and will be tried again")
        connection.close()


@cache
def worker_pool() -> WorkerPool:
    return WorkerPool()
