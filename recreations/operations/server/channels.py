"""One connection. waitress reads its requests and writes the replies."""

import re
import selectors
import socket as sockets
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel

from puzzles.engines.limits import MIB
from recreations.operations.server.bodies import SMALL_BODY_BYTES, Request
from recreations.operations.sqlite.base import leaving_unflushed

if TYPE_CHECKING:
    from recreations.operations.server.listening import Server

READ, WRITE = selectors.EVENT_READ, selectors.EVENT_WRITE
FIRST_REQUEST_SECONDS = 3
QUICK = re.compile(r"/static/|/work/pace/|/work/tasks/\w+/answer/|/classes/.*/do/")
"""Files, a pupil's poll or answer, and a teacher's command."""


def adjustments() -> Adjustments:
    return Adjustments(
        recv_bytes=SMALL_BODY_BYTES,
        inbuf_overflow=SMALL_BODY_BYTES,
        # Replies stay out of temporary files too, and one that is streamed waits for its reader.
        outbuf_overflow=2**40,
        outbuf_high_watermark=4 * MIB,
        max_request_body_size=4 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
    )


class Channel(HTTPChannel):
    parser_class = Request
    socket: sockets.socket
    was_served = False
    watched = 0
    """The events for which the server is watching its socket."""
    unflushed = 0
    """Writes to the database that are not yet on the disk. Nothing is sent meanwhile."""

    def __init__(self, owner: "Server", connection: sockets.socket) -> None:
        self.owner = owner
        connection.setsockopt(sockets.IPPROTO_TCP, sockets.TCP_NODELAY, 1)
        stand_in: Any = _AsServer(self, connection.getsockname()[1])
        super().__init__(stand_in, connection, connection.getpeername(), owner.adjustments, map={})

    @property
    def wanted(self) -> int:
        if not self.connected:  # closed as soon as no thread is using it
            return 0 if self.requests else WRITE
        return (READ if self.readable() else 0) | (WRITE if self.writable() else 0)

    def writable(self) -> bool:
        return not self.unflushed and bool(super().writable())

    def _flush_some(self, do_close: bool = True) -> bool:
        return not self.unflushed and super()._flush_some(do_close)  # type: ignore[misc]

    def respond(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with leaving_unflushed(on_write=self._hold):
            return self.owner.application(environ, start_response)

    def _hold(self, database: str) -> None:
        with self.outbuf_lock:
            self.unflushed += 1
        self.owner.flusher.after_flush(database, self._release)

    def _release(self, is_safe: bool) -> None:
        if not is_safe:  # with no reply, a page sends its answer again
            return self.owner.soon(self.handle_close)
        with self.outbuf_lock:
            self.unflushed -= 1
        return self.owner.look_again_at(self)

    @property
    def is_idle(self) -> bool:
        return self.connected and not (self.requests or self.request or super().writable())

    def can_be_dropped(self, silent_since: float) -> bool:
        """A browser sends again only if the connection had been answered before."""
        patience = 0 if self.was_served else FIRST_REQUEST_SECONDS
        if not (self.is_idle and self.last_activity < silent_since - patience):
            return False
        try:
            return not self.socket.recv(1, sockets.MSG_PEEK)  # a request may have just come
        except OSError:
            return True

    def handle_close(self) -> None:
        if self.request is not None:  # one that was cut off halfway
            self.request.close()
        self.owner.forget(self)
        super().handle_close()


class _AsServer:
    """What waitress asks of its server. Each channel has its own, so that we know who is asking."""

    def __init__(self, channel: Channel, port: int) -> None:
        self._channel, self._owner = channel, channel.owner
        self.adj, self.application = self._owner.adjustments, channel.respond
        self.server_name, self.effective_port = self.adj.server_name, port
        self.active_channels: dict[int, Channel] = {}

    def add_task(self, channel: Channel) -> None:
        is_quick = bool(QUICK.match(getattr(channel.requests[0], "path", "")))
        self._owner.turns.add(self._serve, is_quick=is_quick)

    def pull_trigger(self) -> None:
        """Most replies are sent whole by their thread, and leave nothing to attend to."""
        channel = self._channel
        if not channel.unflushed and channel.wanted != channel.watched:
            self._owner.look_again_at(channel)

    def _serve(self) -> None:
        self._channel.was_served = True
        try:
            self._channel.service()
        finally:
            self.pull_trigger()
