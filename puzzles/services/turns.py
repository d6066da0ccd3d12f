"""Fair turns at one child process, for pages that ask again and again.

Only the first few in the queue hold a thread of the web process. The rest keep their places, and
are told when to come back.
"""

import contextlib
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass

MAX_HELD = 2
HELD_SECONDS = 1.0
MIN_DELAY, MAX_DELAY = 0.05, 2.0
PLACE_KEPT_SECONDS = MAX_DELAY + 1
USE_REMEMBERED_SECONDS = 60


@dataclass
class NotYet(Exception):
    seconds: float
    """When to ask again."""


@dataclass
class _Place:
    arrived: float
    seen: float


class Turns:
    """Users take turns, however many pages each has open. A long turn makes the next one later."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._places: dict[tuple[object, str], _Place] = {}
        self._held: set[tuple[object, str]] = set()
        self._due: dict[object, float] = {}
        self._is_taken = False
        self._usual_seconds = MIN_DELAY

    @contextlib.contextmanager
    def take(self, user: object, page: str) -> Iterator[None]:
        """Raises NotYet."""
        with self._changed:
            self._wait((user, page))
            self._is_taken = True
        began = time.monotonic()
        try:
            yield
        finally:
            with self._changed:
                seconds = time.monotonic() - began
                self._due[user] = began + 2 * seconds
                self._usual_seconds += (min(seconds, MAX_DELAY) - self._usual_seconds) / 4
                self._is_taken = False
                self._changed.notify_all()

    def _wait(self, asker: tuple[object, str]) -> None:
        now = time.monotonic()
        self._forget(now)
        self._places.setdefault(asker, _Place(now, now)).seen = now
        ahead = sorted(self._places, key=self._rank).index(asker)
        delay = min(max((ahead - 1) * self._usual_seconds, MIN_DELAY), MAX_DELAY)
        is_idle = not (self._is_taken or self._held)
        if not is_idle and (max(ahead, len(self._held)) >= MAX_HELD or asker in self._held):
            raise NotYet(delay)
        self._held.add(asker)
        try:
            if not self._changed.wait_for(lambda: self._is_next(asker), HELD_SECONDS):
                raise NotYet(max(delay, HELD_SECONDS / 4))
            del self._places[asker]
        finally:
            self._held.remove(asker)
            self._changed.notify_all()

    def _is_next(self, asker: tuple[object, str]) -> bool:
        return not self._is_taken and min(self._held, key=self._rank) == asker

    def _rank(self, asker: tuple[object, str]) -> tuple[float, float]:
        return self._due.get(asker[0], 0), self._places[asker].arrived

    def _forget(self, now: float) -> None:
        self._places = {
            asker: place
            for asker, place in self._places.items()
            if asker in self._held or now < place.seen + PLACE_KEPT_SECONDS
        }
        self._due = {
            user: due for user, due in self._due.items() if now < due + USE_REMEMBERED_SECONDS
        }
