"""Sets of positions of one structure, with all 64 squares of the defending king in a word.

    sets[row, attacking king] >> defending king & 1

    row = 0                        with no officer
          square                   with one
          64 * first + second      with two

Words and bitboards are signed, since Numba makes a float of any mixture with unsigned numbers.
Signed sums must not overflow, so the lowest bit is never cleared by subtracting one.
"""

from collections.abc import Iterable
from typing import NamedTuple

import chess
import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numpy.typing import NDArray

from puzzles.subjects.chess.engine.endings.native.compiling import inlined, inner
from puzzles.subjects.chess.engine.endings.structure import ATTACKER, DEFENDER
from puzzles.subjects.chess.engine.geometry.moves import DIAGONAL, LEAPS, STRAIGHT

Words = NDArray[np.int64]

# An officer is its index here, so that numbers sort as letters do. X is explained in `links`.
LETTERS = " BNQRXbnqrx"
BISHOP, KNIGHT, QUEEN, ROOK, WILD = range(1, 6)
KINDS = 5
END = -1
# Up to this many words of a row are visited one by one, and more all together.
FEW_WORDS = 12


def signed(bitboards: Iterable[int]) -> Words:
    return np.array(list(bitboards), np.uint64).view(np.int64)


NOT_FILE_A, NOT_FILE_H, RANK_8, BACK_RANKS = map(
    int,
    signed(
        [
            chess.BB_ALL ^ chess.BB_FILE_A,
            chess.BB_ALL ^ chess.BB_FILE_H,
            chess.BB_RANK_8,
            chess.BB_BACKRANKS,
        ]
    ),
)
KING_STEPS = signed(chess.BB_KING_ATTACKS)
NEAR_KING = KING_STEPS | signed(chess.BB_SQUARES)
HAS_LEFT = np.array([-(square % 8 > 0) for square in chess.SQUARES], np.int64)
HAS_RIGHT = HAS_LEFT[::-1].copy()


def _rays() -> tuple[NDArray[np.int8], Words, Words]:
    """rays[kind, square, direction] lists the squares of a slide, and then END.

    With them come the squares between two others, and those behind the second.
    """
    rays = np.full((KINDS, 64, 8, 8), END, np.int8)
    between, behind = np.zeros((2, 64, 64), np.uint64)
    lines = DIAGONAL + STRAIGHT
    for kind, steps in enumerate([DIAGONAL, LEAPS, lines, STRAIGHT, lines]):
        for square in chess.SQUARES:
            for direction, (across, up) in enumerate(steps):
                crossed = 0
                for length in range(1, 2 if steps is LEAPS else 8):
                    file, rank = square % 8 + across * length, square // 8 + up * length
                    if 0 <= file < 8 and 0 <= rank < 8:
                        rays[kind, square, direction, length - 1] = target = chess.square(
                            file, rank
                        )
                        if kind == QUEEN - 1:
                            between[square, target] = crossed
                            behind[square, list(chess.scan_forward(crossed))] |= 1 << target
                            crossed |= 1 << target
    return rays, between.view(np.int64), behind.view(np.int64)


RAYS, BETWEEN, BEHIND = _rays()


class Men(NamedTuple):
    """A structure: each side's pawns, and its officers, of which a missing one is 0."""

    ours: int
    theirs: int
    first: int
    second: int


@inlined
def lowest(squares: int) -> int:
    return trailing_zeros(squares)  # type: ignore[no-any-return]


@inlined
def highest(squares: int) -> int:
    return 63 - leading_zeros(squares)  # type: ignore[no-any-return]


@inlined
def count_of(squares: int) -> int:
    count, rest = 0, np.uint64(squares)
    while rest:
        rest &= rest - np.uint64(1)
        count += 1
    return count


@inlined
def officers_in(men: Men) -> int:
    return int(men.first > 0) + int(men.second > 0)


@inlined
def rows_of(men: Men) -> int:
    return 1 << 6 * officers_in(men)


@inlined
def officer(men: Men, index: int) -> int:
    return men.second if index else men.first


@inlined
def owner(piece: int) -> int:
    return DEFENDER if piece > KINDS else ATTACKER


@inlined
def square_of(men: Men, row: int, index: int) -> int:
    return row >> 6 if men.second and not index else row & 63


@inlined
def occupied(men: Men, row: int) -> int:
    """By all but the kings."""
    taken = men.ours | men.theirs | (1 << (row & 63) if men.first else 0)
    return taken | (1 << (row >> 6) if men.second else 0)


@inlined
def king_steps(squares: int) -> int:
    beside = (squares << 1) & NOT_FILE_A | (squares >> 1) & NOT_FILE_H
    level = beside | squares
    return beside | level << 8 | (level >> 8) & ~RANK_8


@inner
def attacks(piece: int, origin: int, blockers: int) -> int:
    reach = 0
    for direction in range(8):
        for length in range(8):
            target = RAYS[(piece - 1) % KINDS, origin, direction, length]
            if target == END:
                break
            reach |= 1 << target
            if blockers >> target & 1:
                break
    return reach


@inner
def slides_of(men: Men, side: int, row: int, found: Words) -> int:
    """Fill `found` with each move of a side's officers: its row, and the squares crossed.

    A slide goes up to and onto the first pawn or officer. The caller deals with the kings.
    """
    count, blockers = 0, occupied(men, row)
    for index in range(officers_in(men)):
        piece, origin = officer(men, index), square_of(men, row, index)
        if owner(piece) == side:
            stride = 64 if men.second and not index else 1
            targets = attacks(piece, origin, blockers)
            while targets:
                target = lowest(targets)
                targets ^= 1 << lowest(targets)
                found[0, count] = row + (target - origin) * stride
                found[1, count] = BETWEEN[origin, target]
                count += 1
    return count


@inner
def legal_row(men: Men, turn: int, row: int, out: Words) -> None:
    """No pieces share a square, and the side to move gives no check.

    A pawn of the attacker's on the last rank is a queen that stays there.
    """
    taken, pawns = occupied(men, row), men.ours | men.theirs
    if count_of(taken ^ pawns) < officers_in(men):
        taken = -1
    hit = (men.ours << 7) & NOT_FILE_H | (men.ours << 9) & NOT_FILE_A
    guarded = (men.theirs >> 9) & NOT_FILE_H | (men.theirs >> 7) & NOT_FILE_A
    ours, theirs = (taken, taken | hit) if turn == ATTACKER else (taken | guarded, taken)
    for king in range(len(out)):
        out[king] = ~(theirs | NEAR_KING[king]) & (ours >> king & 1) - 1
    for index in range(officers_in(men) + int(men.ours & RANK_8 != 0)):
        stays = index == officers_in(men)
        piece = QUEEN if stays else officer(men, index)
        origin = highest(men.ours) if stays else square_of(men, row, index)
        if owner(piece) != turn:
            continue
        reach = attacks(piece, origin, taken)
        if turn == ATTACKER:
            for king in range(len(out)):
                out[king] &= ~reach | BEHIND[origin, king]
        else:
            while reach:
                out[lowest(reach)] &= BETWEEN[origin, lowest(reach)]
                reach ^= 1 << lowest(reach)


@inlined
def clear(words: Words) -> None:
    for king in range(len(words)):
        words[king] = 0


@inner
def add_uncrossed(out: Words, there: Words, crossed: int) -> None:
    """Add the positions in which no king stands on the crossed squares."""
    for king in range(len(out)):
        out[king] |= there[king] & ~crossed & (crossed >> king & 1) - 1


@inner
def step_kings(side: int, here: Words, out: Words, spare: Words) -> None:
    """The positions of a row from which a side's king can step into `here`."""
    if side == DEFENDER:
        for king in range(len(out)):
            out[king] = king_steps(here[king])
        return
    out[0], out[63] = here[1], here[62]
    left, right, inner = here[:-2], here[2:], out[1:-1]
    for king in range(len(inner)):
        inner[king] = left[king] & HAS_LEFT[king + 1] | right[king] & HAS_RIGHT[king + 1]
    for king in range(len(out)):
        spare[king] = out[king] | here[king]
    upper, lower = out[8:], spare[8:]
    for king in range(len(upper)):
        upper[king] |= spare[king]
    for king in range(len(lower)):
        out[king] |= lower[king]


@inner
def spread(
    men: Men, open_: Words, goals: Words, pushes: Words, planes: Words, work: Words, dirty: Words
) -> int:
    """Let the wins spread backwards, a move at a time, until they stop. Returns the longest.

    `goals[side]` is where that side's moves should land: the attacker's grows with each position
    lost for the defender, and the defender's shrinks. Of `open_[turn]`, the attacker wins those
    that reach the goal or are in `pushes`, the defender loses those that do not reach it, and the
    rest stay. Bit b of a position's distance goes to `planes[b, turn]`. For each turn and row,
    `dirty` has the squares of the attacking king that are worth another look.
    """
    rows = rows_of(men)
    fresh, spare, slides = work[0], work[1], work[2:4]
    dirty[:, :rows] = -1
    distance, longest, turn = 0, 0, DEFENDER
    while True:
        changed = False
        for row in range(rows):
            kings, undecided, goal = dirty[turn, row], open_[turn, row], goals[turn]
            if not kings:
                continue
            dirty[turn, row] = 0
            step_kings(turn, goal[row], fresh, spare)
            # Those that the king's steps leave to the officers.
            left = 0
            if turn == ATTACKER and distance == 1:
                add_uncrossed(fresh, pushes[row], 0)
            for king in range(len(fresh)):
                left |= int(undecided[king] & ~fresh[king] != 0) << king
            left &= kings
            count = slides_of(men, turn, row, slides) if left and men.first else 0
            if count and count_of(left) <= FEW_WORDS:
                while left:
                    king, reached = lowest(left), 0
                    left ^= 1 << lowest(left)
                    for slide in range(count):
                        crossed = slides[1, slide]
                        there = goal[slides[0, slide], king]
                        reached |= there & ~crossed & (crossed >> king & 1) - 1
                    fresh[king] |= reached
            else:
                for slide in range(count):
                    add_uncrossed(fresh, goal[slides[0, slide]], slides[1, slide])
            gained, flip = 0, 0 if turn == ATTACKER else -1
            for king in range(len(fresh)):
                fresh[king] = (fresh[king] ^ flip) & undecided[king] & -(kings >> king & 1)
                gained |= int(fresh[king] != 0) << king
            if not gained:
                continue
            changed, longest = True, distance
            _toggle(undecided, fresh)
            _toggle(goals[1 - turn, row], fresh)
            for plane in range(len(planes)):
                if distance >> plane & 1:
                    _toggle(planes[plane, turn, row], fresh)
            # Moves are reversible, so what leads here is what this leads to.
            dirty[1 - turn, row] |= gained if turn == ATTACKER else king_steps(gained)
            for slide in range(slides_of(men, 1 - turn, row, slides)):
                dirty[1 - turn, slides[0, slide]] |= gained
        if not changed and distance > 0:
            return longest
        turn = 1 - turn
        if turn == ATTACKER:
            distance += 1


@inlined
def _toggle(words: Words, bits: Words) -> None:
    for king in range(len(words)):
        words[king] ^= bits[king]
