"""Generations of Larger than Life on one board, which is cut down to its cells after each.

The board gets a margin as wide as the range, and is then one long row, in which a step of
(dx, dy) is dy·pitch + dx places. `rules/shapes.py` says how taps and sums give the counts. They
are made a chunk at a time, so that they stay in the cache; each sum keeps its running totals in a
ring as long as its step.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.engines.jit import kernel, lean
from puzzles.subjects.life.engine.rules.shapes import MARGIN
from puzzles.subjects.life.engine.squares import Board

CHUNK = 2048
BLOCK = 256
CALL_IN_CELLS = 1000
GROUP = 4
"""Taps, and edges, are taken so many at a time. Their tables are padded with zeros."""

Counts = NDArray[np.int32]


@lean
def _count(
    counts: Counts,
    start: int,
    values: NDArray[np.int8],
    span: tuple[int, int],
    pitch: int,
    taps: Counts,
    directions: Counts,
    rings: Counts,
) -> None:
    """The counts from place `start` on. Outside `span`, all `values` are 0."""
    for at in range(len(counts)):
        counts[at] = 0
    for tap in range(0, len(taps), GROUP):
        one, two, three, four = (
            start + taps[tap, 1] * pitch + taps[tap, 0],
            start + taps[tap + 1, 1] * pitch + taps[tap + 1, 0],
            start + taps[tap + 2, 1] * pitch + taps[tap + 2, 0],
            start + taps[tap + 3, 1] * pitch + taps[tap + 3, 0],
        )
        if (
            max(one, two, three, four) + len(counts) <= span[0]
            or min(one, two, three, four) >= span[1]
        ):
            continue
        a, b, c, d = values[one:], values[two:], values[three:], values[four:]
        p, q, r, s = taps[tap, 2], taps[tap + 1, 2], taps[tap + 2, 2], taps[tap + 3, 2]
        for at in range(len(counts)):
            counts[at] += p * a[at] + q * b[at] + r * c[at] + s * d[at]
    for way in range(len(directions)):
        step, ring = directions[way, 1] * pitch + directions[way, 0], rings[way]
        if step == 1:
            total = ring[0]
            for at in range(len(counts)):
                total += counts[at]
                counts[at] = total
            ring[0] = total
        done, turn = 0, start % max(step, 1)
        while step > 1 and done < len(counts):
            length = min(step - turn, len(counts) - done)
            into, totals = counts[done : done + length], ring[turn : turn + length]
            for at in range(length):
                into[at] = totals[at] = into[at] + totals[at]
            done, turn = done + length, 0


@lean
def _decide(cells: Board, counts: Counts, flags: Board, edges: Counts, states: Any) -> None:
    """`edges` has rows of a count and the bits that change there: 1 for birth, 2 for survival."""
    alive, becomes, last = np.uint8(states[0]), np.uint8(states[1]), np.uint8(states[2])
    for at in range(len(cells)):
        flags[at] = 0
    for row in range(0, len(edges), GROUP):
        a, b, c, d = edges[row, 0], edges[row + 1, 0], edges[row + 2, 0], edges[row + 3, 0]
        p, q, r, s = edges[row, 1], edges[row + 1, 1], edges[row + 2, 1], edges[row + 3, 1]
        for at in range(len(cells)):
            count = counts[at]
            flags[at] ^= p * (count >= a) ^ q * (count >= b) ^ r * (count >= c) ^ s * (count >= d)
    for at in range(len(cells)):
        cell = cells[at]
        lives = np.uint8(flags[at] & (np.uint8(cell == 0) | np.uint8(cell == alive) << 1))
        faded = np.uint8(cell + 1) if np.uint8(cell - 1) < np.uint8(last - 1) else np.uint8(0)
        cells[at] = becomes if lives else faded


@lean
def _lay_out(
    board: Board, wraps: bool, radius: int, by_state: NDArray[np.int8], cells: Board, values: Any
) -> None:
    height, width = board.shape
    pitch = width + 2 * radius
    for y in range(-radius * wraps, height + radius * wraps):
        row, start = board[y if 0 <= y < height else y % height], (y + radius) * pitch
        into = cells[start + radius : start + radius + width]
        for x in range(width):
            into[x] = row[x]
        for x in range(radius * wraps):
            cells[start + x] = row[width - radius + x]
            cells[start + radius + width + x] = row[x]
    for state in range(1, len(by_state)):
        wanted, value = np.uint8(state), by_state[state]
        for at in range(len(cells) if value else 0):
            values[at] |= value * (cells[at] == wanted)


@lean
def _extent(board: Board, columns: Board, limits: Any) -> tuple[int, int, int, int]:
    """Of the live cells within the limits: left, top, right and bottom, the last two exclusive."""
    left, right = max(limits[0], 0), min(limits[2], board.shape[1])
    top = bottom = 0
    for y in range(max(limits[1], 0), min(limits[3], len(board))):
        row, seen, any_cell = board[y][left:right], columns[left:right], np.uint8(0)
        for x in range(len(row)):
            seen[x] |= row[x]
            any_cell |= row[x]
        if any_cell:
            top, bottom = top if bottom else y, y + 1
    while left < right and not columns[left]:
        left += 1
    while left < right and not columns[right - 1]:
        right -= 1
    return left, top, right, bottom


@lean
def _copy(
    source: Board, left: int, top: int, target: Board, x: int, y: int, width: int, height: int
) -> None:
    for down in range(height):
        into, row = target[y + down][x:], source[top + down][left:]
        for at in range(width):
            into[at] = row[at]


@lean
def _first_cell(cells: Board, start: int) -> int:
    """The first place from `start` on that is not empty, or one far past the end."""
    rest = cells[start:]
    for block in range(0, len(rest), BLOCK):
        part, found = rest[block : block + BLOCK], np.uint8(0)
        for at in range(len(part)):
            found |= part[at]
        for at in range(len(part) if found else 0):
            if part[at]:
                return start + block + at
    return 3 * len(cells)


@lean
def _equal(board: Board, other: Board) -> bool:
    for y in range(len(board)):
        for x in range(board.shape[1]):
            if board[y, x] != other[y, x]:
                return False
    return True


@kernel
def run(
    board: Board,
    corner: Any,
    grid: Any,
    law: Any,
    saved: Any,
    alive: int,
    generations: int,
    budget: int,
) -> tuple[Board, int]:
    """Returns the board, and the generations run. `alive` is the state of its live cells.

    `corner` is the board's x and y, and is kept up to date. `grid` is whether the
    grid is a torus, and its left, top, right and bottom. A board near a torus's edge is widened to
    the whole of it. The run stops once it has gone through `budget` squares, or when it
    meets the `saved` board: at the x and y that are saved with it, unless they need not match.
    """
    is_torus, limits = grid
    radius, by_state, taps, directions, edges, last = law
    counts, flags = np.empty((len(taps), CHUNK), np.int32), np.empty(CHUNK, np.uint8)
    done = 0
    while done < generations and budget > 0 and board.size:
        height, width = board.shape
        left, top = corner[0] - limits[0], corner[1] - limits[1]
        right, bottom = limits[2] - corner[0] - width, limits[3] - corner[1] - height
        wraps = is_torus and min(left, top, right, bottom) < radius
        if wraps and left + top + right + bottom:
            part, board = board, np.zeros((top + height + bottom, left + width + right), np.uint8)
            _copy(part, 0, 0, board, left, top, width, height)
            corner[0], corner[1], (height, width) = limits[0], limits[1], board.shape
        pitch, x, y = width + 2 * radius, corner[0] - radius, corner[1] - radius
        size, margin = pitch * (height + 2 * radius), radius * pitch + radius
        # The sums begin where no count has yet been above 0, and the taps reach further still.
        lead = margin * wraps
        spare = lead + margin + MARGIN * (pitch + 1)
        cells, values = np.zeros(size, np.uint8), np.zeros(size + 2 * spare, np.int8)
        _lay_out(board, wraps, radius, by_state, cells, values[spare:])
        span = spare + margin - lead, spare + size - margin + lead
        rings = np.zeros((len(taps), directions.shape[1], 2 * pitch + 2), np.int32)
        states = alive, alive % len(edges) + 1, last
        counted = values[spare : spare + size].view(np.uint8)
        start, seen = -lead, _first_cell(counted, 0)
        while start < size:
            length = min(CHUNK, size - start if start >= 0 else -start)
            # Far enough from any counted cell, the counts and the rings' totals are all 0.
            behind, ahead = start - margin - 2 * MARGIN * (pitch + 1), start + length + margin
            if seen < behind:
                seen = _first_cell(counted, max(behind, 0))
            if seen >= ahead and start >= 0 and _first_cell(cells[start:][:length], 0) >= length:
                start += length
                continue
            for way in range(len(taps)):
                into, ring = counts[way][:length], rings[way]
                _count(into, spare + start, values, span, pitch, taps[way], directions[way], ring)
            if start < 0:
                start += length
                continue
            at = 0
            while len(taps) > 1 and at < length:  # every other triangle is upside down
                row, column = divmod(start + at, pitch)
                end = min(at + pitch - column, length)
                for odd in range(at + (x + y + row + column + 1) % 2, end, 2):
                    counts[0, odd] = counts[1, odd]
                at = end
            _decide(cells[start : start + length], counts[0], flags, edges[alive - 1], states)
            start += length
        whole = cells.reshape(-1, pitch)
        within = limits[0] - x, limits[1] - y, limits[2] - x, limits[3] - y
        left, top, right, bottom = _extent(whole, np.zeros(pitch, np.uint8), within)
        board = np.empty((bottom - top, right - left), np.uint8)
        _copy(whole, left, top, board, 0, 0, right - left, bottom - top)
        corner[0], corner[1] = x + left, y + top
        alive, done, budget = states[1], done + 1, budget - size - CALL_IN_CELLS
        earlier, x, y, is_pinned = saved
        is_placed = not is_pinned or (x, y) == (corner[0], corner[1])
        if is_placed and board.shape == earlier.shape and _equal(board, earlier):
            break
    return board, done
