"""What a computation is given: its budget, a progress callback, a cache and its attachments."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from puzzles.engines import cores, limits
from puzzles.engines.messages import Json, Message, OutOfBudget, _


class ArtifactCache(Protocol):
    """Tables that are slow to build and that every worker shares. Any of them may vanish."""

    def get(self, name: str) -> bytes | None:
        """What was put under this name, whole; None when it is missing or damaged."""

    def put(self, name: str, content: bytes) -> None: ...


class NoArtifactCache:
    def get(self, name: str) -> bytes | None:
        return None

    def put(self, name: str, content: bytes) -> None:
        pass


@dataclass
class RunContext:
    seconds: float = field(default_factory=lambda: limits.JOB_SECONDS.value)
    memory: int = field(default_factory=lambda: limits.JOB_BYTES.value)
    """Bytes for the whole process, of which Python and Numba take about 300 MiB."""
    threads: int = field(default_factory=cores.all_cores)
    """At most. An engine asks `threads_now`."""
    artifacts: ArtifactCache = field(default_factory=NoArtifactCache)
    on_progress: Callable[[float], None] | None = None
    on_partial: Callable[[Json], None] | None = None
    attachments: dict[str, bytes] | None = None
    """None when nobody will look at them, so that they are never made."""
    notices: list[Message] = field(default_factory=list)
    cut_short: bool = False
    """Set by an analysis whose answer is weaker than a larger budget might give."""
    began: float = field(default_factory=time.monotonic)
    idle_cores: cores.Threads = cores.idle_cores

    @property
    def seconds_left(self) -> float:
        return self.seconds - (time.monotonic() - self.began)

    def threads_now(self) -> int:
        """Ask before each slice of work, so that cores go back to others who come to need them."""
        return min(self.threads, self.idle_cores()) if self.threads > 1 else 1

    def progress(self, fraction: float) -> None:
        """Report about ten times a second. Cancelled or overdue work ends here, by an exception."""
        if self.on_progress:
            self.on_progress(min(max(fraction, 0.0), 1.0))
        if self.seconds_left < 0:
            raise out_of_time(self.seconds)

    def publish(self, make: Callable[[], Json]) -> None:
        """Show a small result so far, in the form of the final one. All that it says must hold."""
        if self.on_partial:
            self.on_partial(make())

    def attach(self, name: str, make: Callable[[], bytes | str]) -> None:
        """Keep a file with the result.

        The site shows `picture.svg` as its picture, and offers to open `puzzle` in the lab.
        """
        if self.attachments is not None:
            content = make()
            self.attachments[name] = content.encode() if isinstance(content, str) else content


def out_of_time(seconds: float) -> OutOfBudget:
    return OutOfBudget(
        "time",
        _("The work was stopped at the time limit of %(seconds)s seconds."),
        seconds=round(seconds),
    )


def out_of_memory(memory: int) -> OutOfBudget:
    return OutOfBudget(
        "memory",
        _("The work was stopped at the memory limit of %(mebibytes)s MiB."),
        mebibytes=memory // limits.MIB,
    )
