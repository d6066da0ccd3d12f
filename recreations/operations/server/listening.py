"""The sockets of one web process.

waitress's own loop looks at every connection for each event, and stops accepting at its limit.
This one looks only at those that have changed, and makes room by closing the longest idle.
"""

import errno
import random
import selectors
import socket
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from waitress import wasyncore

from recreations.operations.server.capacity import most_connections
from recreations.operations.server.channels import READ, WRITE, Channel, adjustments
from recreations.operations.server.flushing import Flusher
from recreations.operations.server.relief import Relief
from recreations.operations.server.turns import Turns

SILENCE_SECONDS = 120
SPARED_SECONDS = 0.25
"""A connection that is newer than this, or was just answered, is about to be used."""
CROWD = 64
"""With this many connections, another process is started."""
RESTART_SECONDS = 10


def listen(host: str, port: int) -> list[socket.socket]:
    """A host's name may have several addresses."""
    if not 0 <= port < 2**16:
        raise ValueError("there is no such port")
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    addresses = {address[:2]: family for family, *_, address in found}
    return [socket.create_server(each, family=addresses[each], backlog=2048) for each in addresses]


class Server:
    """Only the leading thread may touch the sockets. Others leave it errands, with `soon`."""

    def __init__(self, listeners: Sequence[socket.socket] = ()) -> None:
        self.adjustments, self.turns = adjustments(), Turns(self._look, self._ring)
        self.flusher = Flusher()
        self.application = get_internal_wsgi_application()
        self._most = most_connections()
        self._listeners, self._is_accepting = listeners, False
        for listener in listeners:
            listener.setblocking(False)
        self._channels: OrderedDict[Channel, None] = OrderedDict()
        """The one that has been silent the longest comes first."""
        self._errands: deque[Callable[[], None]] = deque()
        self._unplaced: deque[socket.socket] = deque()
        """Handed over by another process when there was no room."""
        self._is_asleep = False
        self._bell, self._rope = socket.socketpair()
        self._rope.setblocking(False)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._bell, READ)
        self._reliefs: list[Relief] = []
        self._sharing: list[Relief] = []
        self._may_start_at = 0.0

    def run(self) -> None:
        try:
            self.turns.run(self._every_second)
        finally:
            for relief in self._reliefs:
                relief.stop()
            for listener in self._listeners:
                listener.close()
            for channel in list(self._channels):
                channel.close()

    def stop(self) -> None:
        self.turns.stop()

    @property
    def is_crowded(self) -> bool:
        return len(self._channels) * (1 + len(self._reliefs)) >= CROWD

    def adopt(self, connection: socket.socket) -> None:
        self.soon(partial(self._open, connection))

    def look_again_at(self, channel: Channel) -> None:
        self.soon(partial(self._send, channel))

    def forget(self, channel: Channel) -> None:
        self._watch(channel, 0)
        self._channels.pop(channel, None)

    def soon(self, errand: Callable[[], None]) -> None:
        self._errands.append(errand)
        if self._is_asleep:
            self._ring()

    def _ring(self) -> None:
        with suppress(BlockingIOError):  # it is ringing already
            self._rope.send(b"!")

    def _look(self, may_wait: bool) -> None:
        while self._unplaced and self._has_room():
            self._open(self._unplaced.popleft())
        self._set_accepting(self._has_room())
        self._is_asleep = may_wait  # before the errands are counted, or one could be slept through
        seconds = 0 if self._errands or not may_wait else 1 if self._is_accepting else 0.05
        ready = self._selector.select(seconds)
        self._is_asleep = False
        for key, events in ready:
            if isinstance(key.data, Channel):
                self._attend(key.data, events)
            elif key.data:
                while self._accept(key.data):
                    pass
            else:
                self._bell.recv(4096)
        while self._errands:
            self._errands.popleft()()

    def _attend(self, channel: Channel, events: int) -> None:
        if channel not in self._channels:
            return
        self._channels.move_to_end(channel)
        if events & READ and channel.connected and channel.readable():
            wasyncore.read(channel)
            if channel.connected and channel.requests and not channel.writable():
                return  # it stays watched, since a browser sends no more until it is answered
        elif events & WRITE and channel.connected:
            wasyncore.write(channel)
        self._update(channel)

    def _send(self, channel: Channel) -> None:
        if channel in self._channels and channel.connected and channel.writable():
            wasyncore.write(channel)
        self._update(channel)

    def _update(self, channel: Channel) -> None:
        """Until it holds: a request's thread may have compared with what was watched before."""
        while channel in self._channels:
            if not (channel.connected or channel.requests):
                channel.handle_close()
            elif (wanted := channel.wanted) != channel.watched:
                self._watch(channel, wanted)
            else:
                return

    def _watch(self, channel: Channel, events: int) -> None:
        if channel.watched:
            self._selector.unregister(channel.socket)
        if events:
            self._selector.register(channel.socket, events, channel)
        channel.watched = events

    def _accept(self, listener: socket.socket) -> bool:
        """False when there is no more to do for now."""
        if not self._has_room():
            return False
        try:
            connection = listener.accept()[0]
        except OSError as error:
            if error.errno in {errno.EMFILE, errno.ENFILE} and not self._make_room():
                time.sleep(0.01)
            return False
        if relief := random.choice([None, *(each for each in self._sharing if each.has_room)]):
            relief.take(connection)
        else:
            self._open(connection)
        return True

    def _open(self, connection: socket.socket) -> None:
        if len(self._channels) >= self._most and not self._make_room():
            self._unplaced.append(connection)
            return
        try:
            channel = Channel(self, connection)
        except OSError:
            connection.close()
        else:
            self._channels[channel] = None
            self._update(channel)

    def _set_accepting(self, is_accepting: bool) -> None:
        """Otherwise new connections wait in the system's queue."""
        if is_accepting != self._is_accepting:
            self._is_accepting = is_accepting
            for listener in self._listeners:
                if is_accepting:
                    self._selector.register(listener, READ, listener)
                else:
                    self._selector.unregister(listener)

    def _has_room(self) -> bool:
        return len(self._channels) < self._most or bool(self._idlest())

    def _make_room(self) -> bool:
        """Browsers expect an idle connection to be closed, and open another."""
        if idlest := self._idlest():
            idlest.handle_close()
        return bool(idlest)

    def _idlest(self) -> Channel | None:
        before = time.time() - SPARED_SECONDS
        return next((c for c in self._channels if c.can_be_dropped(before)), None)

    def _every_second(self) -> None:
        self.soon(self._close_silent)
        for relief in list(self._reliefs):
            if not relief.is_alive:
                self._reliefs.remove(relief)
                relief.stop()
            elif relief.is_ready and relief not in self._sharing:
                self.soon(partial(self._share_with, relief))
        may_add = self._listeners and len(self._reliefs) + 1 < settings.WEB_PROCESSES
        if may_add and len(self._channels) >= CROWD and time.monotonic() > self._may_start_at:
            self._may_start_at = time.monotonic() + RESTART_SECONDS
            with suppress(OSError):
                self._reliefs.append(Relief(self.adopt))

    def _share_with(self, relief: Relief) -> None:
        if relief in self._sharing:
            return
        self._sharing = [*(each for each in self._sharing if each.is_ready), relief]
        for channel in list(self._channels):
            if channel.is_idle and random.randint(0, len(self._sharing)) == 0:
                self.forget(channel)
                relief.take(channel.socket)

    def _close_silent(self) -> None:
        before = time.time() - SILENCE_SECONDS
        for channel in [each for each in self._channels if each.last_activity < before]:
            if not channel.requests:
                channel.handle_close()
