"""A child process that computes, and the parent's handle on it.

Kernels ignore signals and FLINT aborts when memory runs out, so limits are enforced from outside.
The two talk over a pipe, in (verb, value) pairs:

    parent → child    call, stream, cancel, artifact
    child → parent    progress, partial, get, put, chunk; then one of: returned, raised, crashed
"""

import contextlib
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, TypeVar, TypeVarTuple

import psutil

from puzzles.engines.context import RunContext, out_of_memory, out_of_time
from puzzles.engines.messages import Json, MessageError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

WATCH_SECONDS = 0.05
# How long work that should stop is given to do so by itself, which keeps the child warm.
GRACE_SECONDS = 2
# A child whose chunk is not taken for this long ends itself.
STALLED_SECONDS = 120


class Cancelled(Exception):
    """Raised by a RunContext's `on_progress` to stop the work."""


class ChildLost(Exception):
    """The child died without our killing it. The same work may well succeed next time."""


class ChildCrashed(Exception):
    """The work raised something that it never should. The argument is the traceback."""


class Child:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, child_end = context.Pipe()
        self._process = context.Process(target=_serve, args=[child_end], daemon=True)
        self._process.start()
        self._watched = psutil.Process(self._process.pid)
        child_end.close()

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    @property
    def memory(self) -> int:
        try:
            return int(self._watched.memory_info().rss)
        except psutil.Error:
            return 0

    def kill(self) -> None:
        self._process.kill()
        self._process.join()

    def call(
        self, ctx: RunContext, function: Callable[[RunContext, *Arguments], T], *args: *Arguments
    ) -> T:
        """Run `function` within the context's budget. `on_progress` is called regularly."""
        self._send("call", (_budget(ctx), function, args))
        result: T = self._next(ctx)[1]
        return result

    def stream(
        self, ctx: RunContext, function: Callable[..., Iterator[bytes]], /, *args: object
    ) -> Iterator[bytes]:
        """What `function` yields. It waits for its reader, and has the full time for each chunk.

        A child that is left before the end is of no more use: kill it.
        """
        self._send("stream", (_budget(ctx), function, args))
        while (reply := self._next(replace(ctx, began=time.monotonic())))[0] == "chunk":
            yield reply[1]

    def _next(self, ctx: RunContext) -> tuple[str, Any]:
        try:
            verb, value = self._watch(ctx)
        except Cancelled:
            self._cancel(ctx)
            raise
        except BaseException:
            self.kill()
            raise
        if verb == "raised":
            raise value
        if verb == "crashed":
            raise ChildCrashed(value)
        return verb, value

    def _watch(self, ctx: RunContext) -> tuple[str, Any]:
        fraction = 0.0
        while True:
            verb, value = self._receive(ctx)
            if verb == "progress":
                fraction = value
            elif verb in {"returned", "raised", "crashed"}:
                return verb, value
            if self.memory > ctx.memory:
                raise out_of_memory(ctx.memory)
            if ctx.seconds_left < -GRACE_SECONDS:
                raise out_of_time(ctx.seconds)
            if ctx.on_progress:
                ctx.on_progress(fraction)
            if verb == "chunk":
                return verb, value

    def _cancel(self, ctx: RunContext) -> None:
        deadline = time.monotonic() + GRACE_SECONDS
        with contextlib.suppress(ChildLost):
            self._send("cancel", None)
            while time.monotonic() < deadline:
                if self._receive(ctx)[0] in {"returned", "raised", "crashed"}:
                    return
        self.kill()

    def _receive(self, ctx: RunContext) -> tuple[str, Any]:
        value: Any
        try:
            verb, value = self._pipe.recv() if self._pipe.poll(WATCH_SECONDS) else ("silence", None)
        except (EOFError, OSError) as error:
            raise ChildLost from error
        if verb == "get":
            self._send("artifact", ctx.artifacts.get(value))
        elif verb == "put":
            ctx.artifacts.put(*value)
        elif verb == "partial" and ctx.on_partial:
            ctx.on_partial(value)
        return verb, value

    def _send(self, verb: str, value: object) -> None:
        try:
            self._pipe.send((verb, value))
        except OSError as error:
            raise ChildLost from error


def _budget(ctx: RunContext) -> dict[str, Any]:
    return {"seconds": ctx.seconds_left, "memory": ctx.memory, "threads": ctx.threads}


class _Parent:
    """The child's side of one call: its artifact cache, and the receiver of its progress."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._reported = 0.0

    def get(self, name: str) -> bytes | None:
        self._pipe.send(("get", name))
        return self._receive()

    def put(self, name: str, content: bytes) -> None:
        self._pipe.send(("put", (name, content)))

    def publish(self, result: Json) -> None:
        self._pipe.send(("partial", result))

    def report(self, fraction: float) -> None:
        if time.monotonic() - self._reported > WATCH_SECONDS:
            self._reported = time.monotonic()
            self._pipe.send(("progress", fraction))
            if self._pipe.poll():
                self._receive()

    def stream(
        self, function: Callable[..., Iterator[bytes]], ctx: RunContext, *args: object
    ) -> None:
        for chunk in function(ctx, *args):
            _set_alarm(STALLED_SECONDS)
            self._pipe.send(("chunk", chunk))
            _set_alarm(int(ctx.seconds) + 30 * GRACE_SECONDS)

    def _receive(self) -> bytes | None:
        verb, value = self._pipe.recv()
        if verb == "cancel":
            raise Cancelled
        content: bytes | None = value
        return content


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            verb, value = pipe.recv()
            if verb in {"call", "stream"}:  # anything else came too late for its call
                parent, (budget, function, args) = _Parent(pipe), value
                if verb == "stream":
                    function = partial(parent.stream, function)
                pipe.send(_perform(parent, budget, function, args))


def _perform(
    parent: _Parent, budget: dict[str, Any], function: Callable[..., Any], args: Any
) -> tuple[str, object]:
    ctx = RunContext(
        artifacts=parent, on_progress=parent.report, on_partial=parent.publish, **budget
    )
    _set_alarm(int(ctx.seconds) + 30 * GRACE_SECONDS)
    try:
        return "returned", function(ctx, *args)
    except (MessageError, Cancelled) as error:
        return "raised", error
    except MemoryError:
        return "raised", out_of_memory(ctx.memory)
    except Exception:
        return "crashed", traceback.format_exc()
    finally:
        _set_alarm(0)


def _set_alarm(seconds: int) -> None:
    """The last resort for an orphan stuck in a library that holds the GIL."""
    if hasattr(signal, "alarm"):
        signal.alarm(seconds)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
