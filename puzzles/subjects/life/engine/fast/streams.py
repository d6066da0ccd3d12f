"""Streams of spaceships that pass each other: the method of Adam P. Goucher's StreamLife.

Two streams that fly opposite ways are in a new relative position at every step, so HashLife finds
nothing that it has seen. Here the pattern is two layers with no cell in common: the ships that fly
against the plan's heading, and all the rest. A *pair* is the node (rest, ships, MARK, 0), and its
results are pairs. Where each layer provably only travels, in lanes of its own, each is run alone
by plain HashLife. Elsewhere a pair is split as a node is, and at height 0 its layers are run as
one and then sorted again. A bad sorting costs time, but the sum of the layers is always right.

The proof is a node's TRAFFIC. It is MARK unless four generations shift all that they decide of
the node by the heading, or all by its opposite. Then every later generation is a shift of one of
the first four, so no cell leaves their lanes. A lane is a line along the heading. The record is
kept as a leaf:

    WAYS: FORWARD, BACKWARD or both | LOWEST and HIGHEST lane | MASK: a bit for 8 lanes, cyclically
"""

from puzzles.engines.jit import inlined, lean
from puzzles.subjects.life.engine.fast.intrinsics import Pointer, address, as_int64, call, prefetch
from puzzles.subjects.life.engine.fast.jump import (
    ARGUMENTS,
    BOARDS,
    CELLS,
    FOUR,
    HEADING_X,
    HEADING_Y,
    NINE,
    ONE,
    PAIRS,
    REACH,
    STRIP_CODE,
    Plan,
    generations_of,
    is_trimmed,
    memo_of_four,
    queue_joined,
    queue_nine,
    queue_trimmed,
    run_leaves,
    scratch,
)
from puzzles.subjects.life.engine.fast.pool import (
    FULL,
    LEAF_WORDS,
    MARK,
    ROW,
    TRAFFIC,
    View,
    cells_of,
    intern_leaf,
    join,
    join_queued,
    queue_join,
)
from puzzles.subjects.life.engine.fast.tasks import (
    HEIGHT,
    MEMO,
    NODE,
    PHASE,
    SQUARES,
    Tasks,
    finish,
    push,
    want,
)

PAIR_NINE, PAIR_FOUR, PAIR_ONE, PAIR, APART, SWAPPED, SURVEY, SURVEY_NINE, SURVEY_SUM = range(4, 13)
"""Phases."""
WAYS, LOWEST, HIGHEST, MASK = range(4)
FORWARD, BACKWARD = 1, 2
PERIOD = 4
HEADINGS = ((1, 1), (1, -1), (2, 0), (0, 2))
"""Shifts in a period: those of gliders, and of the ships that fly at half the speed of light."""
CLEARANCE = 2
"""Lanes that a cell takes on each side. Two cells with a common neighbour are within four."""
MAX_HEIGHT = 50
"""Above this, lanes would not fit in a word."""
SIDE, HALF, LOW_HALF = 64, 32, 2**32 - 1
FAR = 2**62
TO_SPLIT = -1


@inlined
def _shifted(row: int, dx: int) -> int:
    """The sign spoils at most the columns that come from outside, which nobody reads."""
    return row << dx if dx >= 0 else row >> -dx


@inlined
def _lane(plan: Plan, x: int, y: int) -> int:
    return x * min(plan.words[HEADING_Y], 1) - y * min(plan.words[HEADING_X], 1)


@lean
def _rows(pool: View, node: int, other: int, rows: Pointer) -> None:
    """Two nodes of height 0, overlaid. Their leaves are left as the arguments of a step."""
    for quarter in range(4):
        leaf = scratch(pool, CELLS + quarter * LEAF_WORDS)
        one = cells_of(pool, as_int64(pool.nodes[node * ROW + quarter]))
        two = cells_of(pool, as_int64(pool.nodes[other * ROW + quarter]))
        for at in range(LEAF_WORDS):
            leaf[at] = one[at] | two[at]
        pool.own[ARGUMENTS + quarter] = address(leaf, 0)
    for y in range(SIDE):
        at, shift = CELLS + (y & HALF) + (y >> 1 & LEAF_WORDS - 1), (y & 1) * HALF
        rows[y] = pool.own[at] >> shift & LOW_HALF | pool.own[at + LEAF_WORDS] >> shift << HALF


@lean
def _survey_leaves(pool: View, plan: Plan, node: int, record: Pointer) -> None:
    start, arguments = scratch(pool, as_int64(BOARDS + 8)), scratch(pool, as_int64(ARGUMENTS))
    ever, now = scratch(pool, as_int64(BOARDS + 8 + 3 * SIDE)), start
    _rows(pool, node, node, start)
    for generation in range(PERIOD):
        decided = -1 << generation & ~(-2 << SIDE - 1 - generation)
        for y in range(generation, SIDE - generation):
            ever[y] = (ever[y] if generation else 0) | now[y] & decided
        later = scratch(pool, BOARDS + 8 + (1 + (generation & 1)) * SIDE)
        arguments[0], arguments[1], arguments[2] = address(now, 0), address(later, 0), SIDE
        call(plan.words[STRIP_CODE], arguments)
        now = later
    dx, dy, forward, backward = plan.words[HEADING_X], plan.words[HEADING_Y], 0, 0
    for y in range(PERIOD, SIDE - PERIOD):
        forward |= now[y] ^ _shifted(start[y - dy], dx)
        backward |= now[y] ^ _shifted(start[y + dy], -dx)
    decided = (1 << SIDE - PERIOD) - (1 << PERIOD)
    record[WAYS] = FORWARD * (forward & decided == 0) + BACKWARD * (backward & decided == 0)
    for y in range(SIDE if record[WAYS] else 0):
        for x in range(SIDE if ever[y] else 0):
            if ever[y] >> x & 1:
                low, high = _lane(plan, x, y) - CLEARANCE, _lane(plan, x, y) + CLEARANCE
                record[LOWEST], record[HIGHEST] = (
                    min(record[LOWEST], low),
                    max(record[HIGHEST], high),
                )
                record[MASK] |= 1 << (low >> 3 & 63) | 1 << (high >> 3 & 63)


@lean
def _survey(pool: View, plan: Plan, frames: Pointer, task: int, count: int) -> int:
    """The TRAFFIC of a node, from that of its first `count` squares, or else from its leaves."""
    record, height = scratch(pool, as_int64(CELLS + 4 * LEAF_WORDS)), frames[task + HEIGHT]
    for at in range(LEAF_WORDS):
        record[at] = 0
    record[WAYS], record[LOWEST], record[HIGHEST] = FORWARD | BACKWARD, FAR, -FAR
    if not count:
        _survey_leaves(pool, plan, as_int64(frames[task + NODE]), record)
    for square in range(count):
        if frames[task + SQUARES + square]:
            part = cells_of(pool, as_int64(frames[task + SQUARES + square]))
            lane = _lane(plan, square % 3, square // 3) * (HALF // 2 << height)
            record[WAYS] &= part[WAYS]
            record[LOWEST] = min(record[LOWEST], part[LOWEST] + lane)
            record[HIGHEST] = max(record[HIGHEST], part[HIGHEST] + lane)
            turn = lane >> 3 & 63
            record[MASK] |= part[MASK] << turn | part[MASK] >> 1 >> 63 - turn & ~(-1 << turn)
    if not record[WAYS] or height > MAX_HEIGHT:
        return MARK
    return intern_leaf(pool, record) if count != 4 else 0


@inlined
def _are_apart(pool: View, rest: int, ships: int) -> bool:
    """From the TRAFFIC of each."""
    one, two = cells_of(pool, rest), cells_of(pool, ships)
    is_clear = (one[HIGHEST] < two[LOWEST]) | (two[HIGHEST] < one[LOWEST])
    return (rest != MARK) & (ships != MARK) & (is_clear | (one[MASK] & two[MASK] == 0))  # type: ignore[no-any-return]


@lean
def _run_as_one(pool: View, plan: Plan, rest: int, ships: int, generations: int) -> int:
    """A cell goes with the ships if all within two cells of it have flown backward."""
    rows, strays = scratch(pool, as_int64(BOARDS)), scratch(pool, as_int64(BOARDS + SIDE + 2))
    later = scratch(pool, as_int64(CELLS + 4 * LEAF_WORDS))
    flown = scratch(pool, as_int64(CELLS + 5 * LEAF_WORDS))
    _rows(pool, rest, ships, rows)
    run_leaves(pool, plan, generations, later)
    periods = plan.words[REACH] // PERIOD
    dx, dy = periods * plan.words[HEADING_X], periods * plan.words[HEADING_Y]
    strays[-2] = strays[-1] = strays[HALF] = strays[HALF + 1] = 0
    for y in range(HALF):
        row = (
            later[y >> 1] >> (y & 1) * HALF ^ rows[y + HALF // 2 + dy] >> HALF // 2 + dx
        ) & LOW_HALF
        row |= row << 1 | row >> 1
        strays[y] = (row | row << 1 | row >> 1) & LOW_HALF
    for at in range(LEAF_WORDS):
        y = 2 * at
        common = strays[y - 1] | strays[y] | strays[y + 1] | strays[y + 2]
        flown[at] = later[at] & ~(common | strays[y - 2] | (common | strays[y + 3]) << HALF)
        later[at] ^= flown[at]
    return _pair(pool, intern_leaf(pool, later), intern_leaf(pool, flown))


@inlined
def _pair(pool: View, rest: int, ships: int) -> int:
    return join(pool, rest, ships, MARK * (rest | ships != 0), as_int64(0))


@inlined
def _plain_phase(frames: Pointer, task: int) -> int:
    return frames[task + PHASE] - PAIR_NINE + NINE  # type: ignore[no-any-return]


@lean
def split_pairs(pool: View, plan: Plan, tasks: Tasks, count: int) -> None:
    """For a batch of PAIRS, the plain phase in each layer. Free frames hold the ships."""
    frames, nodes, own, free = tasks.frames, pool.nodes, pool.own, tasks.free
    for at in range(count):
        task, spare = own[PAIRS + at], as_int64(free[free[0] - at])
        phase, height = _plain_phase(frames, task), as_int64(frames[task + HEIGHT])
        for square in range(SQUARES, SQUARES + (0 if phase == NINE else (5 - phase) ** 2)):
            pair = frames[task + square] * ROW
            frames[task + square], frames[spare + square] = nodes[pair], nodes[pair + 1]
        for layer in range(2):
            frame, node = (
                spare if layer else task,
                as_int64(nodes[frames[task + NODE] * ROW + layer]),
            )
            if phase != NINE:
                queue_joined(pool, frames, frame, phase)
            elif is_trimmed(plan, frames, task):
                queue_trimmed(pool, plan, frames, frame, node, height)
            else:
                queue_nine(pool, frames, frame, node)
    join_queued(pool, frames)
    for at in range(count):
        task, spare = own[PAIRS + at], as_int64(free[free[0] - at])
        for square in range(SQUARES, SQUARES + (4 - _plain_phase(frames, task)) ** 2):
            rest, ships = as_int64(frames[task + square]), as_int64(frames[spare + square])
            mark = MARK * (rest | ships != 0)
            queue_join(pool, frames, task + square, rest, ships, mark, as_int64(0))
    join_queued(pool, frames)
    for at in range(count - 1, -1, -1):
        task = own[PAIRS + at]
        phase, height = _plain_phase(frames, task), as_int64(frames[task + HEIGHT])
        frames[task + PHASE] += 1
        if phase == ONE:
            finish(pool, tasks, task, as_int64(frames[task + SQUARES]))
        elif phase == NINE and is_trimmed(plan, frames, task):
            push(tasks.ready, task)
        else:
            squares, memo = (4, memo_of_four(plan, frames, task)) if phase == FOUR else (9, FULL)
            want(pool, tasks, task, squares, memo, height - 1, as_int64(PAIR))


@lean
def advance(pool: View, plan: Plan, tasks: Tasks, task: int) -> int:
    """One phase of the task of a pair, or of a survey.

    Returns TO_SPLIT, or else the length of any streams that it runs apart, in nodes of height 0.
    """
    frames, nodes, squares = tasks.frames, pool.nodes, task + SQUARES
    node, phase = as_int64(frames[task + NODE]), as_int64(frames[task + PHASE])
    height, memo = as_int64(frames[task + HEIGHT]), as_int64(frames[task + MEMO])
    one, two = as_int64(frames[squares]), as_int64(frames[squares + 1])
    rest, ships = as_int64(nodes[node * ROW]), as_int64(nodes[node * ROW + 1])
    # The task either waits for `count` memos, to go on in the phase `then`, or has its `result`.
    count = then = first = result = passed = 0
    if phase == PAIR:
        frames[squares], frames[squares + 1] = rest, ships
        count, then, first, memo = 2, PAIR_NINE, SURVEY, TRAFFIC
    elif phase == PAIR_NINE and _are_apart(pool, one, two):
        frames[squares], frames[squares + 1] = rest, ships
        passed = 1 << min(height, 20) if rest and ships else 0
        is_misplaced = cells_of(pool, one)[WAYS] == BACKWARD and not ships
        count, then, first = 2, SWAPPED if is_misplaced else APART, NINE
    elif phase == APART or phase == SWAPPED:  # noqa: SIM109
        result = _pair(pool, one, two) if phase == APART else _pair(pool, two, one)
    elif phase == PAIR_NINE and not height:
        result = _run_as_one(pool, plan, rest, ships, generations_of(plan, frames, task))
    elif phase <= PAIR_ONE:
        # Ask now for what `split_pairs` will read.
        for at in range(8 if phase == PAIR_NINE else 9):
            quarter = nodes[(ships if at & 4 else rest) * ROW + (at & 3)]
            prefetch(
                address(nodes, ROW * (quarter if phase == PAIR_NINE else frames[squares + at]))
            )
        return TO_SPLIT
    elif phase == SURVEY and height:
        # The quarters alone rule out nearly all that is not a stream, and need no new nodes.
        for quarter in range(4):
            frames[squares + quarter] = nodes[node * ROW + quarter]
        count, then, first, height = 4, SURVEY_NINE, SURVEY, height - 1
    else:
        known = 4 if phase == SURVEY_NINE else 9 * (phase == SURVEY_SUM)
        result = _survey(pool, plan, frames, task, known)
        if not result:
            queue_nine(pool, frames, task, node)
            join_queued(pool, frames)
            count, then, first, height = 9, SURVEY_SUM, SURVEY, height - 1
    if count:
        frames[task + PHASE] = then
        want(pool, tasks, task, count, memo, height, first)
    else:
        finish(pool, tasks, task, result)
    return passed
