"""Corresponding squares: the placings of the kings in which whoever moves comes off worse."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

import chess
import numpy as np
from numpy.typing import NDArray

from puzzles.engines.messages import Json
from puzzles.subjects.chess.engine.endings import syzygy
from puzzles.subjects.chess.engine.endings.overlays import with_kings
from puzzles.subjects.chess.engine.endings.play import Endings
from puzzles.subjects.chess.engine.endings.proofs import SMALL_ALLOWANCE, Claim, Doubt
from puzzles.subjects.chess.engine.endings.structure import (
    ATTACKER,
    DEFENDER,
    EXACT_PIECES,
    locate,
)
from puzzles.subjects.chess.engine.endings.tablebase import NotSolved, claims_for
from puzzles.subjects.chess.engine.endings.tables import Readable
from puzzles.subjects.chess.engine.endings.verdicts import DRAW, LOSS, WIN, Bounds, Outcome

WHITE_TO_MOVE, BLACK_TO_MOVE = range(2)
UPSIDE_DOWN = np.arange(64) ^ 56
NAMES = chess.SQUARE_NAMES

Pair = tuple[chess.Square, chess.Square]
Flags = NDArray[np.bool_]


class Chart(NamedTuple):
    """White's bounds, by turn, white king and black king."""

    low: NDArray[np.int_]
    high: NDArray[np.int_]
    legal: Flags

    def bounds(self, turn: int, pair: Pair) -> Bounds:
        return Bounds(int(self.low[turn, *pair]), int(self.high[turn, *pair]))

    def zugzwangs(self) -> list[Pair]:
        return self._pairs(self.high[WHITE_TO_MOVE] < self.low[BLACK_TO_MOVE])

    def undecided(self) -> list[Pair]:
        possible = self.low[WHITE_TO_MOVE] < self.high[BLACK_TO_MOVE]
        return self._pairs(possible & (self.high[WHITE_TO_MOVE] >= self.low[BLACK_TO_MOVE]))

    def unproved(self) -> list[Pair]:
        return self._pairs((self.low != self.high).any(0))

    def letters(self, turn: int) -> dict[str, str]:
        proved = np.array(list("ldw"))[self.low[turn] - LOSS]
        letters = np.where(self.low[turn] == self.high[turn], proved, "?")
        rows = np.where(self.legal[turn], letters, "-").tolist()
        return {NAMES[king]: "".join(row) for king, row in enumerate(rows) if set(row) != {"-"}}

    def _pairs(self, flags: Flags) -> list[Pair]:
        return [(white, black) for white, black in np.argwhere(flags & self.legal.all(0)).tolist()]


def chart(
    endings: Endings,
    board: chess.Board,
    allowance: int = SMALL_ALLOWANCE,
    wanted: Callable[[Chart], list[Pair]] = Chart.undecided,
) -> Chart:
    """With the proof of the position itself, and whatever else the allowance buys."""
    endings.playable(board)
    legal = _legal(board)
    if board.piece_count() > EXACT_PIECES and syzygy.value(board) is not None:
        return _probed(endings, board, legal)
    charts: list[Chart] = []

    def doubts() -> Iterator[Doubt]:
        white_wins, white_held = _proved(endings, board, chess.WHITE)
        black_wins, black_held = _proved(endings, board, chess.BLACK)
        low = np.where(white_wins, WIN, np.where(black_held, DRAW, LOSS))
        high = np.where(black_wins, LOSS, np.where(white_held, DRAW, WIN))
        found = Chart(np.where(black_wins, LOSS, low), np.where(white_wins, WIN, high), legal)
        charts[:] = [found]
        places = {colour: locate(board, colour) for colour in chess.COLORS}
        for (white, black), turn in product(wanted(found), range(2)):
            for claim in claims_for(found.bounds(turn, (white, black)), chess.WHITE):
                at = (turn, white, black) if claim.attacker else (1 - turn, black ^ 56, white ^ 56)
                place = places[claim.attacker]
                yield claim, place._replace(turn=at[0], attacking_king=at[1], defending_king=at[2])

    endings.pursue_map(
        board, f"{wanted.__name__} {locate(board, chess.WHITE).officers}", doubts, allowance
    )
    return charts[0]


def _probed(endings: Endings, board: chess.Board, legal: Flags) -> Chart:
    """From Syzygy tables, a position at a time, which is too slow for a web process."""
    if not endings.writes_back:
        raise NotSolved
    found = Chart(np.full(legal.shape, LOSS), np.full(legal.shape, WIN), legal)
    turned = board.copy()
    for turn, white, black in np.argwhere(legal).tolist():
        turned.turn = turn == WHITE_TO_MOVE
        if placed := with_kings(turned, {chess.WHITE: white, chess.BLACK: black}):
            bounds = endings.bounds(placed) if turned.turn else endings.bounds(placed).opposite()
            found.low[turn, white, black], found.high[turn, white, black] = bounds
    return found


def correspondence(endings: Endings, board: chess.Board, allowance: int = SMALL_ALLOWANCE) -> Json:
    found = chart(endings, board, allowance)
    depths = {pair: _depth(endings, board, found, pair) for pair in found.zugzwangs()}
    # Within a wave, close kings come first: a reader sees those pairs most easily.
    pairs = sorted(depths, key=lambda pair: (depths[pair], chess.square_distance(*pair)))
    levels, groups = sorted(set(depths.values())), grouped(pairs)
    return {
        "fen": board.fen(),
        "zugzwangs": _named(pairs),
        "undecided": _named(found.undecided()),
        "pairs": [
            {
                "white": NAMES[pair[0]],
                "black": NAMES[pair[1]],
                "white_to_move": found.bounds(WHITE_TO_MOVE, pair).outcome.value,
                "black_to_move": found.bounds(BLACK_TO_MOVE, pair).outcome.value,
                "wave": levels.index(depths[pair]) + 1,
            }
            for pair in pairs
        ],
        "groups": groups,
        "numbers": {side: _numbers(groups, side) for side in ("white", "black")},
        "waves": [_named([pair for pair in pairs if depths[pair] == level]) for level in levels],
        "grid": {
            "white_to_move": found.letters(WHITE_TO_MOVE),
            "black_to_move": found.letters(BLACK_TO_MOVE),
        },
    }


def grouped(pairs: list[Pair]) -> list[dict[str, list[str]]]:
    """In the order of the pairs, sets of white and of black squares that all correspond."""
    return [
        {
            "white": sorted({NAMES[white] for white, _ in group}),
            "black": sorted({NAMES[black] for _, black in group}),
        }
        for group in min((_groups(pairs, side) for side in range(2)), key=_labels)
    ]


def _numbers(groups: list[dict[str, list[str]]], side: str) -> dict[str, list[int]]:
    numbers = defaultdict(list)
    for number, group in enumerate(groups, 1):
        for square in group[side]:
            numbers[square].append(number)
    return dict(numbers)


def _groups(pairs: list[Pair], side: int) -> list[list[Pair]]:
    """One side's squares go together when they have the same partners."""
    partners = defaultdict(set)
    for pair in pairs:
        partners[pair[side]].add(pair[1 - side])
    groups = defaultdict(list)
    for pair in pairs:
        groups[frozenset(partners[pair[side]])].append(pair)
    return list(groups.values())


def _labels(groups: list[list[Pair]]) -> int:
    return sum(len(set(squares)) for group in groups for squares in zip(*group, strict=True))


def _named(pairs: list[Pair]) -> list[list[str]]:
    return [[NAMES[white], NAMES[black]] for white, black in pairs]


def _depth(endings: Endings, board: chess.Board, found: Chart, pair: Pair) -> int:
    """The winner's distance to conversion, with the loser to move."""
    winner = found.bounds(BLACK_TO_MOVE, pair).outcome == Outcome.WIN
    turned = board.copy(stack=False)
    turned.turn = not winner
    placed = with_kings(turned, {chess.WHITE: pair[0], chess.BLACK: pair[1]})
    return (placed and endings.distance(placed, winner)) or 0


def _proved(endings: Endings, board: chess.Board, attacker: chess.Color) -> tuple[Flags, Flags]:
    """Where the attacker is proved to win, and where it is proved not to."""
    place = locate(board, attacker)
    structure = place.structure

    def won(table: Readable) -> Flags:
        words = np.array([turn[place.officers] for turn in table.won(structure)])
        flags: Flags = (words[..., None] >> np.arange(64, dtype=np.uint64) & 1).astype(bool)
        if attacker == chess.WHITE:
            return flags
        return flags[::-1, UPSIDE_DOWN][..., UPSIDE_DOWN].transpose(0, 2, 1)

    wins = np.zeros((2, 64, 64), bool)
    if structure.attacker_is_bare:
        return wins, ~wins
    held = wins.copy()
    for table in endings.tables(structure, Claim(attacker, ATTACKER)):
        wins |= won(table)
    if structure.piece_count <= EXACT_PIECES:
        return wins, ~wins
    for table in endings.tables(structure, Claim(attacker, DEFENDER)):
        held |= ~won(table)
    return wins, held


def _legal(board: chess.Board) -> Flags:
    kingless = board.copy(stack=False)
    for king in chess.scan_forward(board.kings):
        kingless.remove_piece_at(king)
    legal = np.zeros((2, 64, 64), bool)
    free = list(chess.SquareSet(~kingless.occupied & chess.BB_ALL))
    for white in free:
        for black in free:
            if chess.square_distance(white, black) > 1:
                occupied = kingless.occupied | 1 << white | 1 << black
                legal[:, white, black] = (
                    not kingless.attackers_mask(chess.WHITE, black, occupied),
                    not kingless.attackers_mask(chess.BLACK, white, occupied),
                )
    return legal
