"""While a crowd is there, jobs get the processor only after the web server."""

import os
import sys
from contextlib import suppress

import psutil

NICENESS = 15


def put_jobs_last(worker: int) -> None:
    """Not the worker itself, which would be slow to let go of the database.

    A priority cannot be raised again, so this is not done to a site that is quiet: its jobs would
    wait for every other program.
    """
    with suppress(psutil.Error):
        for child in psutil.Process(worker).children():
            with suppress(psutil.Error):
                _lower(child)


def _lower(process: psutil.Process) -> None:
    if sys.platform == "win32":
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    elif process.nice() < NICENESS:
        process.nice(NICENESS)
        if sys.platform == "linux":  # where each thread has its own, and new ones inherit it
            for thread in process.threads():
                # Under this policy its core counts as free, so two web processes do not share one.
                with suppress(OSError):
                    os.sched_setscheduler(thread.id, os.SCHED_IDLE, os.sched_param(0))
