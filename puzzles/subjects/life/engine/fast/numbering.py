"""`squares.distinct` for pairs and fours of ids, by a hash table instead of a sort."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.engines.jit import lean
from puzzles.subjects.life.engine.squares import Rows

MIXER = 0x2545F4914F6CDD1D


def distinct_ids(rows: NDArray[Any]) -> tuple[NDArray[Any], Rows]:
    """The different rows, of which the first is all zeros, and the number of each given row."""
    words = np.ascontiguousarray(rows).view(np.int64)
    found = np.zeros((len(words) + 1, words.shape[1]), np.int64)
    slots = np.zeros(1 << (3 * len(words) // 2).bit_length(), np.uint32)
    ids = np.zeros(len(words), np.uint32)
    return found[: _number(words, slots, found, ids)].view(rows.dtype).copy(), ids


@lean
def _number(words: Any, slots: Rows, found: Any, ids: Rows) -> int:
    count, mask = 1, len(slots) - 1
    for row in range(len(words)):
        first, last = words[row, 0], words[row, -1]
        if not first | last:
            continue
        key = first * MIXER
        slot = ((key ^ key >> 29) + last) * MIXER >> 32 & mask
        while slots[slot] and (found[slots[slot], 0] ^ first) | (found[slots[slot], -1] ^ last):
            slot = slot + 1 & mask
        if not slots[slot]:
            slots[slot], found[count, 0], found[count, -1] = count, first, last
            count += 1
        ids[row] = slots[slot]
    return count
