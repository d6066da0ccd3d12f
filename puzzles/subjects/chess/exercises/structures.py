"""The pawn structures from which endings are made."""

from collections.abc import Iterator
from itertools import permutations
from random import Random

import chess

from puzzles.subjects.chess.engine.board import set_up

Pawns = dict[chess.Square, str]


def _squares(files: range, ranks: range) -> list[chess.Square]:
    return [chess.square(file, rank) for file in files for rank in ranks]


LONE = [{at: "P"} for at in _squares(range(1, 4), range(1, 6))]
BLOCKED = [{at: "P", at + 8: "p"} for at in _squares(range(4), range(2, 6))]
# A blocked pair, and two files away a passed pawn on the sixth rank.
WITH_PASSER = [{at: "P", at + 8: "p", at + 10: "P"} for at in _squares(range(4), range(4, 5))]
WITH_BACKWARD_PAWN = [
    {at: "P", at + 8: "p", at - 7: "P"} for at in _squares(range(1, 6), range(2, 5))
]


def with_kings(structures: list[Pawns], random: Random, reach: int) -> Iterator[chess.Board]:
    """In random order, the legal positions with both kings within reach of the last pawn."""
    placings = []
    for pawns in structures:
        near = (at for at in chess.SQUARES if chess.square_distance(at, max(pawns)) <= reach)
        free = [at for at in near if at not in pawns]
        placings += [pawns | {white: "K", black: "k"} for white, black in permutations(free, 2)]
    random.shuffle(placings)
    return (board for board in map(set_up, placings) if board.is_valid() and not board.is_check())
