"""Further web processes, which `serve` starts only once a crowd has come.

The first process accepts every connection, and hands some of them on. A shared listening socket
would not spread them evenly, and would leave the early ones where they were.
"""

import multiprocessing
import queue
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import reduction
from typing import Any

import django
from django.conf import settings

CHOSEN_BY_SERVE = ("ALLOWED_HOSTS", "PUBLIC_URL")
MOST_WAITING = 16


class Relief:
    """One such process. `take_back` gets the connections that could not be handed to it."""

    def __init__(self, take_back: Callable[[socket.socket], None]) -> None:
        self.is_ready = False
        self._take_back = take_back
        self._handed: queue.SimpleQueue[socket.socket | None] = queue.SimpleQueue()
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        chosen = {name: getattr(settings, name) for name in CHOSEN_BY_SERVE}
        self._process = context.Process(target=_serve, args=[far_end, chosen])
        self._process.start()
        far_end.close()
        threading.Thread(target=self._pass_on, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    @property
    def has_room(self) -> bool:
        """Those that wait to be handed on are open files too."""
        return self.is_ready and self._handed.qsize() < MOST_WAITING

    def take(self, connection: socket.socket) -> None:
        self._handed.put(connection)

    def stop(self) -> None:
        was_ready, self.is_ready = self.is_ready, False
        self._handed.put(None)
        self._process.join(7 if was_ready else 0)
        self._process.kill()

    def _pass_on(self) -> None:
        with suppress(EOFError, OSError):
            self.is_ready = self._pipe.recv()
        while connection := self._handed.get():
            try:
                _send(self._pipe, connection, self._process.pid or 0)
                self._pipe.recv()  # closed any sooner, it could be lost on the way
            except (EOFError, OSError):
                self.is_ready = False
                self._take_back(connection)
            else:
                connection.close()
        self._pipe.close()


def _send(pipe: Any, connection: socket.socket, pid: int) -> None:
    if sys.platform == "win32":
        pipe.send(connection.share(pid))
    else:
        reduction.send_handle(pipe, connection.fileno(), pid)


def _receive(pipe: Any) -> socket.socket:
    if sys.platform == "win32":
        return socket.fromshare(pipe.recv())
    return socket.socket(fileno=reduction.recv_handle(pipe))


def _serve(pipe: Any, chosen: dict[str, Any]) -> None:
    """It ends when the pipe is closed, so also when the first process is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the first to act on
    django.setup()
    for name, value in chosen.items():
        setattr(settings, name, value)
    from recreations.operations.server.listening import Server

    server = Server()

    def receive() -> None:
        try:
            with suppress(EOFError, OSError):
                while True:
                    pipe.send(True)
                    server.adopt(_receive(pipe))
        finally:
            server.stop()

    threading.Thread(target=receive, daemon=True).start()
    server.run()
