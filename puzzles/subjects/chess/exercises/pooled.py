"""Variants that take a solver seconds to find are found beforehand, and kept in `pools/`.

So a class gets them at once, on a new site too. `manage.py regenerate chess/pools` proves each
stored position again, and searches for others only where too few are left. With five pieces, a line
of best play depends on what was proved before it, so after a search it has to be run once more.
"""

import gzip
import json
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from random import Random
from typing import ClassVar

import chess

from puzzles.engines.messages import Json
from puzzles.exercises.base import ExerciseType, Instance

FOLDER = Path(__file__).parent / "pools"

Prover = Callable[[chess.Board], Instance | None]
Pool = list[Json]
"""Each entry has a `fen`, with White to move, and the `instance` that is made of it."""


class Pooled(ExerciseType):
    version = 2
    pool_size: ClassVar[int] = 75
    """For each level. A position gives four variants."""

    @abstractmethod
    def candidates(self, random: Random, level: int) -> Iterator[chess.Board]:
        """Positions that may suit the level. None is a reflection of another."""

    @abstractmethod
    def prover(self, level: int) -> Prover:
        """It makes an instance of a position that suits the level."""

    @abstractmethod
    def disguised(self, instance: Instance, disguise: "Disguise") -> Instance: ...

    def identity(self, board: chess.Board) -> Hashable:
        """The same for positions that make the same variant."""
        return board.fen()

    def invent(self, random: Random, level: int) -> Instance:
        entry = random.choice(_cached_pool(f"{self.name}-{level}"))
        return self.disguised(entry["instance"], Disguise(random))

    def filled_pool(self, level: int, stored: Iterable[Json], size: int = 0) -> Pool:
        prove, seen, pool = self.prover(level), set[Hashable](), Pool()
        known = (chess.Board(entry["fen"]) for entry in stored)
        for board in chain(known, self.candidates(self._random("pool", level), level)):
            if (identity := self.identity(board)) not in seen and (instance := prove(board)):
                pool.append({"fen": board.fen(), "instance": instance})
                if len(pool) == (size or self.pool_size):
                    break
            seen.add(identity)
        return pool


class Disguise:
    """Perhaps a reflection, and perhaps an exchange of the colours."""

    def __init__(self, random: Random) -> None:
        self.reflects, self.exchanges = random.randrange(2), random.randrange(2)
        self._names = str.maketrans("abcdefgh", "hgfedcba") if self.reflects else {}
        self._names |= str.maketrans("12345678", "87654321") if self.exchanges else {}

    def board(self, board: chess.Board) -> chess.Board:
        board = board.transform(chess.flip_horizontal) if self.reflects else board
        return board.mirror() if self.exchanges else board

    def name(self, name: str) -> str:
        """Of a square, or of a move in UCI."""
        return name[:4].translate(self._names) + name[4:]

    def names(self, names: Iterable[str]) -> list[str]:
        return list(map(self.name, names))


def pool_path(key: str) -> Path:
    return FOLDER / f"{key}.json.gz"


def read_pool(key: str) -> Pool:
    """`key` is a type's name and a level, such as `chess.mate-2`."""
    return Pool(json.loads(gzip.decompress(pool_path(key).read_bytes())))


def write_pool(key: str, pool: Pool) -> None:
    pool_path(key).write_bytes(gzip.compress(json.dumps(pool).encode(), mtime=0))


_cached_pool = cache(read_pool)
