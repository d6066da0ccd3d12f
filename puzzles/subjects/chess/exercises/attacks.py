"""Random positions in which White attacks a king, from which mates and combinations are chosen."""

from collections.abc import Iterator
from random import Random

import chess

from puzzles.subjects.chess.engine.board import set_up

WHITE_ARMIES = ["QRB", "QRN", "QBN", "RRB", "RRN", "QRR", "RBN", "QNN"]
BLACK_ARMIES = ["qr", "rr", "rb", "rn", "qb", "qn", "rbn", "qrb", "qrn"]
KINGS = [chess.G8, chess.G8, chess.H8, chess.H8, chess.H7, chess.F8, chess.E8]
WHITE_CAMP = {chess.G1: "K", chess.G2: "P", chess.H2: "P"}


def attacks(random: Random) -> Iterator[chess.Board]:
    """Legal and without a check, with White to move. Each king has some pawns before him."""
    while True:
        king = random.choice(KINGS)
        pieces = WHITE_CAMP | {king: "k"}
        for square in chess.SquareSet(chess.BB_KING_ATTACKS[king]):
            if square // 8 < king // 8 and random.random() < 0.7:
                pieces[square - random.choice([0, 0, 0, 8])] = "p"
        places = [
            (random.choice(WHITE_ARMIES), range(chess.A8)),
            (random.choice(BLACK_ARMIES), range(chess.A5, 64)),
            ("P" * random.randrange(3), range(chess.A3, chess.A7)),
            ("p" * random.randrange(2), range(chess.A5, chess.A8)),
        ]
        for army, squares in places:
            free = [square for square in squares if square not in pieces]
            pieces |= zip(random.sample(free, len(army)), army, strict=True)
        board = set_up(pieces)
        if board.is_valid() and not board.is_check():
            yield board
