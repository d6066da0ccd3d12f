"""The child in which a web process plays patterns that are too large for the browser.

It works only while a request waits, so a closed page stops it. Everyone shares it, so playing
takes at most one core for each web process.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from puzzles.compute.child import Child, ChildLost
from puzzles.engines import limits
from puzzles.engines.context import RunContext, out_of_memory
from puzzles.services.turns import Turns
from puzzles.subjects.life.engine import frames
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.quadtree import Quadtree

T = TypeVar("T")

PLAY_BYTES = limits.Limit("RECREATIONS_MAX_PLAY_BYTES", 1536 * limits.MIB, "")
MAX_SECONDS = 150
"""The player ends its turns long before this, unless it has kernels to compile."""
IDLE_SECONDS = 180


@dataclass(frozen=True)
class Start:
    name: str
    """Equal only for equal patterns."""
    opener: Callable[[], Callable[[], Pattern]]
    """Reads from storage, and gives a function for the child to call."""


class SharedPlayer:
    def __init__(self) -> None:
        self._turns = Turns()
        self._child: Child | None = None
        self._lock = threading.Lock()
        self._idle: threading.Timer | None = None

    def look(
        self, user: object, page: str, start: Start, after: int, function: Callable[[Quadtree], T]
    ) -> frames.Seen[T] | int:
        """A function of a later generation, or else how far this turn got. Raises NotYet."""
        with self._turns.take(user, page), self._lock:
            ctx = RunContext(seconds=MAX_SECONDS, memory=PLAY_BYTES.value)
            if self._idle:
                self._idle.cancel()
            if self._child is None or not self._child.is_alive:
                self._child = Child()
            try:
                seen = self._child.call(ctx, frames.look, start.name, after, function, None)
                if seen is None:
                    opener = start.opener()
                    seen = self._child.call(ctx, frames.look, start.name, after, function, opener)
            except ChildLost:
                raise out_of_memory(ctx.memory) from None
            finally:
                self._idle = threading.Timer(IDLE_SECONDS, self.close)
                self._idle.daemon = True
                self._idle.start()
        assert seen is not None
        return seen

    def close(self) -> None:
        """Gives the child's memory back."""
        with self._lock:
            if self._child:
                self._child.kill()


PLAYER = SharedPlayer()
