"""Which request runs next.

Python runs one thread at a time, so requests that start together only slow each other down, and
handing one to another thread costs more than a small request does. So one thread has the lead: it
looks at the sockets, serves a request, and looks again. Another takes over if it is kept too long.
"""

import heapq
import logging
import threading
import time
from collections.abc import Callable
from itertools import count

logger = logging.getLogger(__name__)

AT_ONCE = 8
TURN_SECONDS = 0.03
"""After this, a request is long or is waiting for something, and the next one starts beside it."""
YIELD_SECONDS = 5.0
"""How long quick requests may overtake another."""


class Turns:
    def __init__(self, look: Callable[[bool], None], wake: Callable[[], None]) -> None:
        """`look` attends to the sockets, and is told whether to wait for them. `wake` ends that."""
        self._look, self._wake = look, wake
        self._waiting: list[tuple[float, int, Callable[[], None]]] = []
        self._serials = count()
        self._lock = threading.Lock()
        self._free = threading.Condition(self._lock)
        self._leader: int | None = None
        self._serving_since: float | None = None
        """While the leader is in a request. Only then can the lead be taken from it."""
        self._running = 0
        self._is_stopped = False
        self._has_served = threading.Event()

    def run(self, every_second: Callable[[], None]) -> None:
        """Until `stop`, or Ctrl-C. Requests that have begun then get a few seconds to end."""
        for _ in range(AT_ONCE + 1):  # one is left for the sockets
            threading.Thread(target=self._work, daemon=True).start()
        try:
            due = 0.0
            while not self._is_stopped:
                if self._has_served.wait(1):
                    time.sleep(TURN_SECONDS / 2)
                    self._end_long_turn()
                if time.monotonic() > due:
                    due = time.monotonic() + 1
                    every_second()
        finally:
            self.stop()
            deadline = time.monotonic() + 5
            while (self._running or self._leader) and time.monotonic() < deadline:
                time.sleep(0.02)

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True
            self._free.notify_all()
        self._has_served.set()
        self._wake()

    def add(self, serve: Callable[[], None], *, is_quick: bool) -> None:
        due = time.monotonic() + (0 if is_quick else YIELD_SECONDS)
        with self._lock:
            heapq.heappush(self._waiting, (due, next(self._serials), serve))

    def _end_long_turn(self) -> None:
        with self._lock:
            if self._serving_since is None:
                self._has_served.clear()
            elif time.monotonic() - self._serving_since > TURN_SECONDS:
                self._leader = self._serving_since = None
                self._free.notify()

    def _work(self) -> None:
        while self._take_lead():
            _logged(self._look, not self._can_serve())
            with self._lock:
                if not self._can_serve():
                    continue
                serve = heapq.heappop(self._waiting)[2]
                self._running += 1
                self._serving_since = time.monotonic()
                if not self._has_served.is_set():
                    self._has_served.set()
            _logged(serve)
            with self._lock:
                self._running -= 1
                if self._leader == threading.get_ident():
                    self._serving_since = None
                elif self._serving_since is None and self._waiting:
                    self._wake()  # the leader may have had no room for them

    def _take_lead(self) -> bool:
        me = threading.get_ident()
        with self._lock:
            while self._leader not in (None, me) and not self._is_stopped:
                self._free.wait()
            if self._leader in (None, me):
                self._leader = None if self._is_stopped else me
            return not self._is_stopped

    def _can_serve(self) -> bool:
        return bool(self._waiting) and self._running < AT_ONCE and not self._is_stopped


def _logged(action: Callable[..., None], *arguments: object) -> None:
    try:
        action(*arguments)
    except BaseException:
        logger.exception("The web server met an error, and goes on")
