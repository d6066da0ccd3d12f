"""A fast path for a large macrocell as programs write it: one square on each line, and no more."""

import numpy as np
from numpy.typing import NDArray

from puzzles.engines.jit import lean
from puzzles.subjects.life.engine.squares import LEAF, LEAF_LEVEL, Board, Words

NEWLINE, SPACE, DOLLAR, STAR, DOT, ZERO = b"\n $*.0"


@lean
def _decode(codes: Board, table: NDArray[np.int32], words: NDArray[np.int64]) -> int:
    """Returns the number of lines, counting the empty square's; or 0 to give up."""
    at, line = 0, 1
    while at < len(codes):
        if codes[at] == NEWLINE:
            at += 1
            continue
        if codes[at] < ZERO:
            x = y = word = 0
            while codes[at] != NEWLINE:
                code = codes[at]
                is_cell = (code == STAR) | (code == DOT)
                if (y == LEAF) | (is_cell & (x == LEAF)) | (is_cell == (code == DOLLAR)):
                    return 0
                word |= (code == STAR) << LEAF * y + x % LEAF
                x, y, at = (x + 1) * is_cell, y + 1 - is_cell, at + 1
            table[line, 0], words[line] = -1, word
        else:
            for field in range(5):
                at += field > 0
                number, first = 0, at
                while ZERO <= codes[at] <= ZERO + 9:
                    number, at = 10 * number + codes[at] - ZERO, at + 1
                is_ended = codes[at] == (SPACE if field < 4 else NEWLINE)
                if not (is_ended and 0 < at - first <= (9 if field else 4)):
                    return 0
                table[line, field] = number
        line += 1
    return line


def decode_macrocell(data: bytes) -> tuple[NDArray[np.int32], NDArray[np.bool_], Words] | None:
    """What the reader makes of these lines. None if any is unusual, or wrong."""
    data += b"\n"
    most = data.count(b"\n") + 1
    table, words = np.zeros((most, 5), np.int32), np.zeros(most, np.int64)
    if not (count := _decode(np.frombuffer(data, np.uint8), table, words)):
        return None
    table, is_drawn = table[:count], table[:count, 0] < 0
    table[is_drawn, 0] = LEAF_LEVEL
    return table, is_drawn, words[np.r_[0, np.flatnonzero(is_drawn)], None].view(np.uint64)
