"""The engine for bounded grids: a whole rectangle in memory, with cycle detection.

With two states the rectangle is cut into strips of up to 62 columns, and the end bits of each
word repeat the cells of the next strip. With more, a cell is a byte. Either way there is a ghost
row above and below (and for bytes a ghost column on each side), copied round or left empty.

    two states   cells[strip, 1 + y]      bit 1 + x.  A last strip stays empty, for planes
    more         cells[1 + y, 1 + x]
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.engines.jit import lean
from puzzles.subjects.life.engine.fast.assembly import LANES
from puzzles.subjects.life.engine.fast.intrinsics import address, call, pointer
from puzzles.subjects.life.engine.fast.vector_steps import strip_step
from puzzles.subjects.life.engine.rules import Law
from puzzles.subjects.life.engine.squares import Board
from puzzles.subjects.life.engine.stepping import Seams

STRIP = 62
BYTES_PER_CELL = 6
"""At most, with the copies that are made on the way in and out."""

Wraps = tuple[bool, bool]


@lean
def _equal(cells: NDArray[Any], saved: NDArray[Any]) -> bool:
    one, other = pointer(cells), pointer(saved)
    for at in range(cells.size):  # noqa: SIM110 (Numba has no `all` over generators)
        if one[at] != other[at]:
            return False
    return True


@lean
def _fill_strip_borders(
    raw: NDArray[np.int64], cells: NDArray[np.int64], width: int, wraps: Wraps
) -> None:
    """Copy `raw` to `cells`, with correct end bits and ghost rows."""
    strips, height = len(cells) - 1, cells.shape[1] - 2 - LANES
    for strip in range(strips):
        west, east = (strip + strips - 1) % strips, (strip + 1) % strips
        own, western = min(STRIP, width - strip * STRIP), min(STRIP, width - west * STRIP)
        if not wraps[0]:
            west, east = strips if strip == 0 else west, strips if east == 0 else east
        mask = (1 << own) - 1 << 1
        for y in range(height):
            ends = raw[west, y + 1] >> western & 1 | (raw[east, y + 1] & 2) << own
            cells[strip, y + 1] = raw[strip, y + 1] & mask | ends
        if wraps[1]:
            cells[strip, 0], cells[strip, height + 1] = cells[strip, height], cells[strip, 1]


@lean
def _sew(cells: NDArray[Any], stitches: NDArray[np.int64]) -> None:
    """For a twisted grid. A row is the place and the bit to copy to, those to copy from, a mask."""
    words = pointer(cells)
    for at in range(len(stitches)):
        target, shift, mask = stitches[at, 0], stitches[at, 1], stitches[at, 4]
        state = words[stitches[at, 2]] >> stitches[at, 3] & mask
        words[target] = words[target] & ~(mask << shift) | state << shift


@lean
def _run_strips(
    cells: Any,
    raw: Any,
    saved: Any,
    wraps: Wraps,
    stitches: Any,
    generations: int,
    width: int,
    step: int,
    scratch: Any,
) -> tuple[int, bool]:
    scratch[0], scratch[1] = address(pointer(cells), 1), address(pointer(raw), 1)
    scratch[2] = (len(cells) - 1) * cells.shape[1] - LANES
    for generation in range(generations):
        call(step, pointer(scratch))
        _fill_strip_borders(raw, cells, width, wraps)
        _sew(cells, stitches)
        if _equal(cells, saved):
            return generation + 1, True
    return generations, False


@lean
def _fill_byte_borders(cells: Board, wraps: Wraps) -> None:
    for y in range(len(cells) if wraps[0] else 0):
        cells[y, 0], cells[y, -1] = cells[y, -2], cells[y, 1]
    for x in range(cells.shape[1] if wraps[1] else 0):
        cells[0, x], cells[-1, x] = cells[-2, x], cells[1, x]


@lean
def _run_bytes(
    cells: Any,
    raw: Any,
    saved: Any,
    wraps: Wraps,
    stitches: Any,
    generations: int,
    law: Any,
    changed: Any,
) -> tuple[int, bool]:
    """`changed[y]` is whether that row has just changed. Rows far from a change are skipped."""
    tree, root, offsets = law
    now, following, nodes = pointer(cells), pointer(raw), pointer(tree)
    height, pitch = len(cells) - 2, cells.shape[1]
    for generation in range(generations):
        changed[0], changed[-1] = changed[-2], changed[1]
        for y in range(1, height + 1):
            if changed[y - 1] | changed[y] | changed[y + 1] | len(stitches):
                for cell in range(y * pitch + 1, (y + 1) * pitch - 1):
                    here = root
                    for offset in offsets:
                        here = nodes[here + now[cell + offset]]
                    following[cell] = here
        for y in range(1, height + 1):
            changes = 0
            for cell in range(y * pitch + 1, (y + 1) * pitch - 1):
                changes |= now[cell] ^ following[cell]
                now[cell] = following[cell]
            changed[y] = changes != 0
        _fill_byte_borders(cells, wraps)
        _sew(cells, stitches)
        if _equal(cells, saved):
            return generation + 1, True
    return generations, False


class Rectangle:
    def __init__(self, board: Board, law: Law, wraps: Wraps, seams: Seams | None = None) -> None:
        self._height, self._width = height, width = board.shape
        self._wraps = wraps
        self._code = strip_step(law) if law.states == 2 else None
        self._arguments: tuple[Any, ...]
        if self._code:
            self._raw = np.zeros((-(-width // STRIP) + 1, height + 2 + LANES), np.int64)
            for strip, x in enumerate(range(0, width, STRIP)):
                bits = np.zeros((height, 64), np.uint8)
                bits[:, 1 : 1 + min(STRIP, width - x)] = board[:, x : x + STRIP]
                self._raw[strip, 1 : height + 1] = np.packbits(bits, bitorder="little").view("<i8")
            self._cells = np.zeros_like(self._raw)
            _fill_strip_borders(self._raw, self._cells, width, wraps)
            self._arguments = width, self._code.address, np.zeros(3, np.int64)
        else:
            self._raw = np.pad(board, 1)
            self._cells = self._raw.copy()
            _fill_byte_borders(self._cells, wraps)
            offsets = np.array([dy * (width + 2) + dx for dx, dy in (*law.neighbours, (0, 0))])
            self._arguments = (
                (law.tree.nodes, law.tree.root, offsets),
                np.ones(height + 2, np.uint8),
            )
        self._stitches = np.zeros((0, 5), np.int64) if seams is None else self._stitches_of(seams)
        _sew(self._cells, self._stitches)
        # Brent's method: compare with a state that is saved again after twice as long each time.
        self._saved, self._since, self._save_after = self._cells.copy(), 0, 1
        self._period = 0

    def _stitches_of(self, seams: Seams) -> NDArray[np.int64]:
        x, y, from_x, from_y = seams.T
        pitch, zeros = self._cells.shape[1], np.zeros_like(x)
        if not self._code:
            target, source = (y + 1) * pitch + x + 1, (from_y + 1) * pitch + from_x + 1
            return np.stack([target, zeros, source, zeros, zeros + 0xFF], axis=1)
        source, rows = (from_x // STRIP * pitch + from_y + 1, from_x % STRIP + 1), []
        # A column at the end of a strip is also the end bit of the next.
        for strip in (x // STRIP + beside for beside in (-1, 0, 1)):
            bit = x - strip * STRIP + 1
            held = (strip >= 0) & (strip < len(self._cells) - 1) & (bit >= 0) & (bit < 64)
            rows.append(np.stack([strip * pitch + y + 1, bit, *source, zeros + 1], axis=1)[held])
        return np.concatenate(rows)

    def advance(self, generations: int, max_cells: int) -> int:
        """Run up to `generations`, within about `max_cells` updates. Returns how many were run."""
        if self._period and generations >= self._period:
            return generations - generations % self._period
        most = max(1, max_cells // self._cells.size)
        run = _run_strips if self._code else _run_bytes
        stride = min(generations, most, self._save_after - self._since)
        done, repeats = run(
            self._cells,
            self._raw,
            self._saved,
            self._wraps,
            self._stitches,
            stride,
            *self._arguments,
        )
        self._since += done
        if repeats and not self._period:
            self._period = self._since
        if self._since == self._save_after:
            self._saved[:], self._since, self._save_after = self._cells, 0, 2 * self._save_after
        return done

    def population(self) -> int:
        if not self._code:
            return int(np.count_nonzero(self._cells[1:-1, 1:-1]))
        widths = np.minimum(STRIP, self._width - STRIP * np.arange(len(self._cells) - 1))
        masks = (1 << widths[:, None]) - 1 << 1
        return int(np.bitwise_count(self._cells[:-1, 1 : self._height + 1] & masks).sum())

    def board(self) -> Board:
        if not self._code:
            return self._cells[1:-1, 1:-1]
        words = np.ascontiguousarray(self._cells[:-1, 1 : self._height + 1].T)
        bits = np.unpackbits(words.view(np.uint8), bitorder="little").reshape(*words.shape, 64)
        return bits[..., 1:-1].reshape(self._height, -1)[:, : self._width]
