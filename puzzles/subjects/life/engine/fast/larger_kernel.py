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
from puzzles.subjects.life.engine.squares import Board

CHUNK = 4096
CALL_IN_CELLS = 1000

Counts = NDArray[np.int32]
Table = NDArray[np.int64]


@lean
def _count(
    counts: Counts,
    start: int,
    values: NDArray[np.int8],
    span: tuple[int, int],
    pitch: int,
    taps: Table,
    directions: Table,
    rings: Counts,
) -> None:
    """The counts from place `start` on. Outside `span`, all `values` are 0."""
    for at in range(len(counts)):
        counts[at] = 0
    for tap in range(len(taps)):
        shift, factor = start + taps[tap, 1] * pitch + taps[tap, 0], np.int32(taps[tap, 2])
        first, end = max(0, span[0] - shift), min(len(counts), span[1] - shift)
        if first < end and factor:
            into, added = counts[first:end], values[first + shift : end + shift]
            for at in range(end - first):
                into[at] += factor * added[at]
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
    for row in range(len(edges)):
        edge, bits = edges[row, 0], np.uint8(edges[row, 1])
        for at in range(len(cells)):
            flags[at] ^= bits * (counts[at] >= edge)
    for at in range(len(cells)):
        cell = cells[at]
        lives = flags[at] & ((cell == 0) | (cell == alive) << 1)
        cells[at] = becomes if lives else (cell + 1) * ((cell > 0) & (cell < last))


@lean
def _lay_out(
    board: Board, wraps: bool, radius: int, by_state: NDArray[np.int8], cells: Board, values: Any
) -> None:
    height, width = board.shape
    pitch = width + 2 * radius
    for y in range(-radius * wraps, height + radius * wraps):
        row, start = board[y % height], (y + radius) * pitch
        into = cells[start + radius : start + radius + width]
        for x in range(width):
            into[x] = row[x]
        for x in range(radius * wraps):
            cells[start + x] = row[width - radius + x]
            cells[start + radius + width + x] = row[x]
        start, length = start + radius * (not wraps), width + 2 * radius * wraps
        states, into = cells[start : start + length], values[start : start + length]
        for state in range(1, len(by_state)):
            wanted, value = np.uint8(state), by_state[state]
            for x in range(length if value else 0):
                into[x] |= value * (states[x] == wanted)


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
def _crop(whole: Board, left: int, top: int, board: Board) -> None:
    for y in range(len(board)):
        into, row = board[y], whole[top + y][left:]
        for x in range(len(into)):
            into[x] = row[x]


@kernel
def run(
    board: Board, corner: Table, grid: Any, law: Any, alive: int, generations: int, budget: int
) -> tuple[Board, int]:
    """Returns the board, and the generations run. `alive` is the state of its live cells.

    `corner` is the board's x and y, and is kept up to date. `grid` is whether the
    board is a torus, and the left, top, right and bottom of a plane. It stops once it has gone
    through `budget` squares.
    """
    wraps, limits = grid
    radius, by_state, taps, directions, edges, last = law
    counts, flags = np.empty((len(taps), CHUNK), np.int32), np.empty(CHUNK, np.uint8)
    done = 0
    while done < generations and budget > 0 and board.size:
        height, width = board.shape
        pitch, x, y = width + 2 * radius, corner[0] - radius, corner[1] - radius
        size, margin = pitch * (height + 2 * radius), radius * pitch + radius
        cells, values = np.zeros(size, np.uint8), np.zeros(size, np.int8)
        _lay_out(board, wraps, radius, by_state, cells, values)
        span = (0, size) if wraps else (margin, size - margin)
        rings = np.zeros((len(taps), directions.shape[1], 2 * pitch + 2), np.int32)
        states = alive, alive % len(edges) + 1, last
        # The sums must begin where no count has yet been above 0.
        for start in range((span[0] - margin) // CHUNK * CHUNK, size, CHUNK):
            length = min(CHUNK, size - start)
            for way in range(len(taps)):
                into = counts[way][:length]
                _count(into, start, values, span, pitch, taps[way], directions[way], rings[way])
            if start < 0:
                continue
            at = 0
            while len(taps) > 1 and at < length:  # every other triangle is upside down
                row, column = divmod(start + at, pitch)
                end = min(at + pitch - column, length)
                for odd in range(at + (x + y + row + column + 1) % 2, end, 2):
                    counts[0, odd] = counts[1, odd]
                at = end
            _decide(cells[start : start + length], counts[0], flags, edges[alive - 1], states)
        whole = cells.reshape(-1, pitch)
        left, top, right, bottom = radius, radius, radius + width, radius + height
        if not wraps:
            within = limits[0] - x, limits[1] - y, limits[2] - x, limits[3] - y
            left, top, right, bottom = _extent(whole, np.zeros(pitch, np.uint8), within)
        board = np.empty((bottom - top, right - left), np.uint8)
        _crop(whole, left, top, board)
        corner[0], corner[1] = x + left, y + top
        alive, done, budget = states[1], done + 1, budget - size - CALL_IN_CELLS
    return board, done
