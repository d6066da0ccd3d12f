"""What each thread does in a jump.

HashLife's time goes on waiting for memory. So a thread takes a batch of ready tasks through each
step together, and asks for what all of them will read before it reads any. It takes the newest,
which keeps the search deep and narrow, and gives the oldest to a thread that has none.
"""

from typing import Any, NamedTuple

from puzzles.engines.jit import inlined, lean
from puzzles.subjects.life.engine.fast import streams
from puzzles.subjects.life.engine.fast.intrinsics import (
    address,
    as_int64,
    exchange,
    load,
    pause,
    pointer,
    prefetch,
    prefetch_to_write,
)
from puzzles.subjects.life.engine.fast.jump import (
    BATCH,
    CELLS,
    FOUR,
    NINE,
    ONE,
    PAIRS,
    TAGS,
    TAKEN,
    Plan,
    is_trimmed,
    memo_of_four,
    queue_joined,
    queue_nine,
    queue_trimmed,
    scratch,
    step_node,
)
from puzzles.subjects.life.engine.fast.pool import (
    CHUNK,
    FULL,
    LEAF_WORDS,
    LEAVES,
    NODES,
    ROW,
    Pool,
    View,
    find_leaf,
    join_queued,
    leaf_hash,
    likely_row,
    view_of,
)
from puzzles.subjects.life.engine.fast.tasks import (
    HEIGHT,
    HUNGRY,
    MEMO,
    NODE,
    PHASE,
    SQUARES,
    STOP,
    Tasks,
    finish,
    hand_over,
    pop,
    push,
    want,
)

HEADROOM = 27 * BATCH + CHUNK
"""More than the nodes, or the leaves, that a thread takes for one batch."""
SPARE_FRAMES = 9 * BATCH + 1
SHARE = 8
"""A thread with more ready tasks than this gives half to one that has none."""
SPINS = 20_000
"""How long a thread looks for work, before it goes back to Python to sleep."""
START, END = 13, 14
"""The phases of the first frame, which asks for the result of the whole pattern."""
FIRST_PHASE = 14
"""Where that frame holds the phase in which the whole pattern begins."""
GOING, SPENT, POOL_FULL, NO_FRAMES, DONE = range(5)
"""Why the threads STOP."""


class Crew(NamedTuple):
    frames: Any
    stacks: Any
    signals: Any
    threads: int
    stamp: int


@inlined
def _run_batch(pool: View, plan: Plan, tasks: Tasks, count: int) -> int:
    """The plain tasks that the thread has TAKEN. Returns how many are finished."""
    frames, own, finished = tasks.frames, pool.own, 0
    for at in range(count):
        task = own[TAKEN + at]
        node, height = as_int64(frames[task + NODE]), as_int64(frames[task + HEIGHT])
        if not height or frames[task + PHASE] == ONE:
            prefetch_to_write(address(pool.nodes, node * ROW))
        if not height:
            cells = scratch(pool, CELLS + at * LEAF_WORDS)
            step_node(pool, plan, frames, task, cells)
            own[TAGS + at] = tag = leaf_hash(cells, pool.words)
            prefetch(address(pool.leaf_slots, tag & pool.leaf_mask))
        elif frames[task + PHASE] != NINE:
            queue_joined(pool, frames, task, as_int64(frames[task + PHASE]))
        elif is_trimmed(plan, frames, task):
            queue_trimmed(pool, plan, frames, task, node, height)
        else:
            queue_nine(pool, frames, task, node)
    for at in range(count):
        if not frames[own[TAKEN + at] + HEIGHT]:
            row = likely_row(pool.leaf_slots, pool.leaf_mask, own[TAGS + at] & 2**31 - 1)
            prefetch(address(pool.leaves, row * pool.words))
            prefetch(address(pool.leaves, (row + 1) * pool.words - 1))
    join_queued(pool, frames)
    # The newest task comes last, so that its own tasks are the next to be taken.
    for at in range(count - 1, -1, -1):
        task = own[TAKEN + at]
        phase, height = frames[task + PHASE], as_int64(frames[task + HEIGHT])
        if not height or phase == ONE:
            result = as_int64(frames[task + SQUARES])
            if not height:
                result = find_leaf(pool, own[TAGS + at], scratch(pool, CELLS + at * LEAF_WORDS))
            finish(pool, tasks, task, result)
            finished += 1
            continue
        frames[task + PHASE] = phase + 1
        if phase == NINE and is_trimmed(plan, frames, task):
            push(tasks.ready, task)
        else:
            squares, memo = (4, memo_of_four(plan, frames, task)) if phase == FOUR else (9, FULL)
            want(pool, tasks, task, squares, memo, height - 1, as_int64(NINE))
    return finished


@lean
def run(arrays: Pool, plan: Plan, crew: Crew, thread: int, budget: int) -> tuple[int, int]:
    """Work until a thread says STOP, or this one has long been idle.

    Returns the tasks that it did, and the length of the streams that they ran apart.
    """
    pool, signals = view_of(arrays, thread), pointer(crew.signals)
    plan_view = Plan(pointer(plan.words), pointer(plan.tree))
    shared_ready, shared_free = pointer(crew.stacks[0]), pointer(crew.stacks[1])
    frames, ready = pointer(crew.frames), pointer(crew.stacks[2 * thread + 2])
    free = pointer(crew.stacks[2 * thread + 3])
    tasks, headroom = Tasks(frames, ready, free, crew.stamp), crew.threads * HEADROOM
    done = passed = spins = 0
    while not load(signals, STOP) and spins < SPINS:
        if not ready[0]:
            if load(shared_ready, 0):
                hand_over(signals, shared_ready, ready, len(crew.frames))
            elif not load(signals, HUNGRY):
                exchange(signals, HUNGRY, 1)
            pause()
            spins += 1
            continue
        if free[0] < SPARE_FRAMES:
            hand_over(signals, shared_free, free, as_int64(2 * SPARE_FRAMES))
        elif free[0] > 8 * SPARE_FRAMES:
            hand_over(signals, free, shared_free, as_int64(4 * SPARE_FRAMES))
        reason = SPENT if done >= budget else GOING
        if free[0] < SPARE_FRAMES:
            reason = NO_FRAMES
        if (load(pool.counts, NODES) + headroom > len(arrays.nodes)) | (
            load(pool.counts, LEAVES) + headroom > len(arrays.leaves)
        ):
            reason = POOL_FULL
        if reason:
            exchange(signals, STOP, reason)
            break
        if ready[0] > SHARE and load(signals, HUNGRY) and exchange(signals, HUNGRY, 0):
            hand_over(signals, ready, shared_ready, as_int64(ready[0] // 2))
        count = pairs = spins = as_int64(0)
        for _task in range(BATCH):
            if not ready[0]:
                break
            task = pop(ready)
            phase = frames[task + PHASE]
            if phase <= ONE:
                pool.own[TAKEN + count] = task
                count += 1
            elif phase < START:
                length = streams.advance(pool, plan_view, tasks, task)
                pool.own[PAIRS + pairs] = task
                pairs, passed = pairs + (length == streams.TO_SPLIT), passed + max(length, 0)
                done += (phase == streams.PAIR_NINE) | (phase == streams.SURVEY)
            elif phase == START:
                frames[PHASE], first = END, as_int64(frames[FIRST_PHASE])
                height, memo = as_int64(frames[HEIGHT]), as_int64(frames[MEMO])
                want(pool, tasks, task, as_int64(1), memo, height, first)
            else:
                frames[PHASE] = 0
                exchange(signals, STOP, DONE)
        if pairs:
            streams.split_pairs(pool, plan_view, tasks, pairs)
        done += _run_batch(pool, plan_view, tasks, count)
    return done, passed
