"""A reply that follows a write is held back until the write is on the disk.

One flush serves all that are waiting, so a slow disk delays replies but does not limit their rate.
"""

import logging
import queue
import threading
from collections.abc import Callable

from recreations.operations.sqlite.base import flush

logger = logging.getLogger(__name__)


class Flusher:
    def __init__(self) -> None:
        self._waiting: queue.SimpleQueue[tuple[str, Callable[[bool], None]]] = queue.SimpleQueue()
        threading.Thread(target=self._work, daemon=True).start()

    def after_flush(self, database: str, then: Callable[[bool], None]) -> None:
        """`then` is told whether it succeeded."""
        self._waiting.put((database, then))

    def _work(self) -> None:
        while True:
            batch = [self._waiting.get()]
            batch += [self._waiting.get() for _ in range(self._waiting.qsize())]
            is_safe = True
            try:
                for database in {name for name, _then in batch}:
                    flush(database)
            except OSError:
                logger.exception("Could not flush the database")
                is_safe = False
            for _name, then in batch:
                then(is_safe)
