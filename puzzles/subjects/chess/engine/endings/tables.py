"""A solved structure as it is stored, and read with NumPy alone.

    won[turn, each officer's square..., attacking king] >> defending king & 1

Distances are planes of the same shape, one for each binary digit. A table also answers for its
left-to-right reflection. Without pawns the board has eight symmetries, so only the attacking
king's squares in the triangle a1-d1-d4 are kept.
"""

import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, Self

import chess
import numpy as np
from numpy.typing import NDArray

from puzzles.engines.limits import MIB
from puzzles.subjects.chess.engine.endings.lru import LruCache
from puzzles.subjects.chess.engine.endings.structure import Structure, TableIndex

Sets = NDArray[np.uint64]

HEADER = struct.Struct("<I")
WORD = np.dtype("<u8")
REFLECTED = [square ^ 7 for square in chess.SQUARES]
TRIANGLE = [square for square in chess.SQUARES if square // 8 <= square % 8 < 4]

_DECOMPRESSED: LruCache[tuple[Structure, bytes], Sets] = LruCache(128 * MIB)


def _into_triangle(king: chess.Square) -> list[chess.Square]:
    """Where each square goes, under a symmetry that takes this one into the triangle."""
    flip = (7 if king % 8 > 3 else 0) | (56 if king // 8 > 3 else 0)
    squares = [square ^ flip for square in chess.SQUARES]
    return squares if squares[king] in TRIANGLE else list(map(chess.square_flip_diagonal, squares))


FOLDS = [_into_triangle(king) for king in chess.SQUARES]


def _flipped(flip: Callable[[Any], Any], sets: Sets) -> Sets:
    """python-chess flips with shifts and masks, which work on a whole array."""
    flipped: Sets = flip(sets)
    return flipped


class Readable(Protocol):
    """A table, whether it is stored or is still being worked on."""

    def wins(self, place: TableIndex) -> bool: ...
    def distance(self, place: TableIndex) -> int | None: ...
    def won(self, structure: Structure) -> Sets: ...


@dataclass(frozen=True)
class Table:
    structure: Structure
    packed_wins: bytes
    packed_distances: bytes
    """Empty when only the outcomes were kept."""

    @classmethod
    def of(cls, structure: Structure, won: Sets, planes: Sets | None) -> Self:
        def pack(sets: Sets) -> bytes:
            kept = sets if any(structure.pawns) else sets[..., TRIANGLE]
            return zlib.compress(kept.astype(WORD, copy=False).tobytes(), 1)

        return cls(structure, pack(won), b"" if planes is None else pack(planes))

    @classmethod
    def from_bytes(cls, structure: Structure, content: bytes) -> Self:
        end = HEADER.size + HEADER.unpack_from(content)[0]
        return cls(structure, content[HEADER.size : end], content[end:])

    def to_bytes(self) -> bytes:
        return HEADER.pack(len(self.packed_wins)) + self.packed_wins + self.packed_distances

    def wins(self, place: TableIndex) -> bool:
        index, bit = self._address(place)
        return bool(self._decompress(self.packed_wins).item(0, *index) >> bit & 1)

    def distance(self, place: TableIndex) -> int | None:
        """Of a won position: the attacker's moves until a capture, a pawn move or mate."""
        if not self.packed_distances:
            return None
        index, bit = self._address(place)
        planes = self._decompress(self.packed_distances)
        return sum((planes.item(plane, *index) >> bit & 1) << plane for plane in range(len(planes)))

    def won(self, structure: Structure) -> Sets:
        """Every won position of the table's structure or its reflection, with nothing folded."""
        kept: Sets = self._decompress(self.packed_wins)[0]
        if structure != self.structure:
            for axis in range(1, kept.ndim):
                kept = kept.take(REFLECTED, axis)
            return _flipped(chess.flip_horizontal, kept)
        if any(structure.pawns):
            return kept
        won = np.empty((*kept.shape[:-1], 64), np.uint64)
        for king, fold in enumerate(FOLDS):
            words = kept[..., TRIANGLE.index(fold[king])]
            for axis in range(1, words.ndim):
                words = words.take(fold, axis)
            if fold[chess.B1] // 8 != fold[chess.A1] // 8:
                words = _flipped(chess.flip_diagonal, words)
            if king % 8 > 3:
                words = _flipped(chess.flip_horizontal, words)
            won[..., king] = words.byteswap() if king // 8 > 3 else words
        return won

    def _address(self, place: TableIndex) -> tuple[tuple[int, ...], int]:
        structure, turn, officers, attacking, defending = place
        if structure != self.structure:
            return (turn, *[square ^ 7 for square in officers], attacking ^ 7), defending ^ 7
        if any(structure.pawns):
            return (turn, *officers, attacking), defending
        fold = FOLDS[attacking]
        folded = [fold[square] for square in officers]
        return (turn, *folded, TRIANGLE.index(fold[attacking])), fold[defending]

    def _decompress(self, packed: bytes) -> Sets:
        sets = _DECOMPRESSED.get((self.structure, packed))
        if sets is None:
            kings = 64 if any(self.structure.pawns) else len(TRIANGLE)
            shape = (-1, 2, *[64] * len(self.structure.officers), kings)
            sets = np.frombuffer(zlib.decompress(packed), WORD).reshape(shape)
            _DECOMPRESSED.put((self.structure, packed), sets, sets.nbytes + len(packed))
        return sets
