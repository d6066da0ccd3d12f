"""How many cores nobody else wants just now, and running one function on several.

The load is read from the system, so it covers other jobs, the web server and the database alike.
A program that wakes is given its share of a core even while we use them all, and so is noticed.
"""

import contextlib
import math
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil

T = TypeVar("T")
Threads = Callable[[], int]
"""How many threads to use for the next slice of work."""

WINDOW_SECONDS = 0.2
STALE_SECONDS = 2
TOLERANCE = 0.35
"""A core counts as idle while others use less than this share of it."""
CGROUP = Path("/sys/fs/cgroup")
RUN_QUEUE = Path("/proc/loadavg")


class Reading(NamedTuple):
    clock: float
    others: float
    """The CPU seconds that other processes have had, on the cores that we may use."""
    others_in_container: float


def _allowed() -> list[int]:
    if hasattr(os, "sched_getaffinity"):
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count() or 1))


def _quota() -> float:
    """The cores that this container may use."""
    try:
        allowance, period = (CGROUP / "cpu.max").read_text().split()
        return int(allowance) / int(period)
    except (OSError, ValueError):
        return math.inf


@cache
def all_cores() -> int:
    return max(int(min(len(_allowed()), _quota())), 1)


def _read() -> Reading:
    ours, allowed, contained = time.process_time(), set(_allowed()), 0.0
    cores = (each for core, each in enumerate(psutil.cpu_times(percpu=True)) if core in allowed)
    busy = sum(core.user + core.system + getattr(core, "nice", 0) for core in cores)
    with contextlib.suppress(OSError, ValueError, IndexError):
        contained = int((CGROUP / "cpu.stat").read_text().split()[1]) / 1e6 - ours
    return Reading(time.monotonic(), busy - ours, contained)


def _running_elsewhere() -> int:
    """At this instant, where the system tells."""
    try:
        return int(RUN_QUEUE.read_text().split()[3].partition("/")[0]) - 1
    except (OSError, ValueError, IndexError):
        return 0


class IdleCores:
    """Call it for the cores that other processes have lately left alone, and at least one."""

    def __init__(self, read: Callable[[], Reading] = _read) -> None:
        self._read = read
        self._last = Reading(-math.inf, 0, 0)
        self._idle: float | None = None

    def __call__(self) -> int:
        if time.monotonic() - self._last.clock >= WINDOW_SECONDS:
            before, self._last = self._last, self._read()
            seconds, others, contained = (b - a for a, b in zip(before, self._last, strict=True))
            self._idle = None
            if seconds < STALE_SECONDS:
                self._idle = min(len(_allowed()) - others / seconds, _quota() - contained / seconds)
        idle = (os.cpu_count() or 1) - _running_elsewhere() if self._idle is None else self._idle
        return max(min(int(idle + TOLERANCE), all_cores()), 1)


idle_cores = IdleCores()


@cache
def _helpers(_process: int) -> ThreadPoolExecutor:
    """By process, since threads do not survive a fork. They start only when they are needed."""
    return ThreadPoolExecutor(max(all_cores(), 64), "helper")


def together(threads: int, work: Callable[[int], T]) -> list[T]:
    """`work(0)` on this thread, and `work(1)` and so on beside it. It must release the GIL."""
    theirs = [_helpers(os.getpid()).submit(work, thread) for thread in range(1, threads)]
    try:
        return [work(0), *(each.result() for each in theirs)]
    finally:
        wait(theirs)
