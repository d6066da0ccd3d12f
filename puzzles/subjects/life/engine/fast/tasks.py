"""The tasks of a jump: who waits for what, and how threads share them.

A task works out one memo of one node, in phases. Between phases it waits for the memos of up to
nine squares, each of which then takes its square's place.

    frames[t]   int32   NODE | 9 SQUARES | HEIGHT | MEMO | PHASE | PENDING memos | padding
    stacks[i]   int32   a length, and then frames.  The ready and the free of all threads, and
                        then of each
    signals     int32   LOCK of the shared stacks | HUNGRY: a thread has no work | STOP

A memo that is being worked out holds UNKNOWN plus the place in `frames` that waits for it. That
place holds the next in the same way, down to UNKNOWN itself. So no work is done twice, and no
thread waits while any task is ready. Whoever brings a task's last memo puts it on their own stack.
"""

from typing import NamedTuple

from puzzles.engines.jit import inlined, lean
from puzzles.subjects.life.engine.fast.intrinsics import (
    Pointer,
    address,
    as_int64,
    exchange,
    fetch_add,
    load,
    pause,
    prefetch,
    replace,
)
from puzzles.subjects.life.engine.fast.pool import PART, ROW, STAMP, UNKNOWN, View

NODE, SQUARES, HEIGHT, MEMO, PHASE, PENDING, FRAME = 0, 1, 10, 11, 12, 13, 16
FREE = 0
"""The phase of a frame that holds no task."""
LOCK, HUNGRY, STOP, SIGNALS = 0, 16, 17, 32
CHANGING = -1
"""The stamp of a memo that is being cleared."""


class Tasks(NamedTuple):
    """One thread's view. A task is known by the place of its frame in `frames`."""

    frames: Pointer
    ready: Pointer
    free: Pointer
    stamp: int
    """PART memos with another stamp are for jumps of another length."""


@inlined
def push(stack: Pointer, task: int) -> None:
    stack[0] += 1
    stack[stack[0]] = task


@inlined
def pop(stack: Pointer) -> int:
    stack[0] -= 1
    return as_int64(stack[stack[0] + 1])  # type: ignore[no-any-return]


@lean
def hand_over(signals: Pointer, source: Pointer, target: Pointer, most: int) -> None:
    """Move the oldest frames from one stack to another, of which one is shared."""
    while exchange(signals, LOCK, 1):
        pause()
    count = min(most, source[0])
    for at in range(1, count + 1):
        target[target[0] + at] = source[at]
    for at in range(1, source[0] - count + 1):
        source[at] = source[at + count]
    fetch_add(source, 0, -count)
    fetch_add(target, 0, count)
    exchange(signals, LOCK, 0)


@inlined
def _clear_if_stale(nodes: Pointer, at: int, stamp: int) -> None:
    while True:
        seen = load(nodes, at + STAMP)
        if seen == stamp:
            return
        if seen != CHANGING and replace(nodes, at + STAMP, seen, CHANGING) == seen:
            nodes[at + PART] = UNKNOWN
            exchange(nodes, at + STAMP, stamp)


@lean
def want(
    pool: View, tasks: Tasks, task: int, count: int, memo: int, height: int, first: int
) -> None:
    """Replace the task's first `count` squares, of this height, by their memos, and then go on.

    A memo that nobody has begun gets a new task, in the phase `first`.
    """
    nodes, frames, known = pool.nodes, tasks.frames, 0
    frames[task + PENDING] = count + 1
    for place in range(task + SQUARES, task + SQUARES + count):
        node = as_int64(frames[place])
        at = node * ROW
        if memo == PART and node:
            _clear_if_stale(nodes, at, tasks.stamp)
        seen = load(nodes, at + memo)
        while True:
            frames[place], expected = seen, seen
            if seen >= UNKNOWN:
                seen = replace(nodes, at + memo, seen, UNKNOWN + place)
            if seen == expected:
                break
        known += seen < UNKNOWN
        if seen == UNKNOWN:
            new = pop(tasks.free)
            frames[new + NODE], frames[new + HEIGHT] = node, height
            frames[new + MEMO], frames[new + PHASE] = memo, first
            push(tasks.ready, new)
            for quarter in range(at, at + 4):
                child = nodes[quarter]
                if height:
                    prefetch(address(nodes, child * ROW))
                else:
                    prefetch(address(pool.leaves, -child * pool.words))
                    prefetch(address(pool.leaves, (1 - child) * pool.words - 1))
    if known == count or fetch_add(frames, task + PENDING, -known - 1) == known + 1:
        push(tasks.ready, task)


@lean
def finish(pool: View, tasks: Tasks, task: int, result: int) -> None:
    frames = tasks.frames
    waiting = exchange(pool.nodes, frames[task + NODE] * ROW + frames[task + MEMO], result)
    while waiting != UNKNOWN:
        place = waiting - UNKNOWN
        waiting, frames[place] = as_int64(frames[place]), result
        if fetch_add(frames, (place & -FRAME) + PENDING, -1) == 1:
            push(tasks.ready, place & -FRAME)
    frames[task + PHASE] = FREE
    push(tasks.free, task)
