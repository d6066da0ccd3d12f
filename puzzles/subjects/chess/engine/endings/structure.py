"""A structure: the pawns' squares and the kinds of officers (queens, rooks, bishops, knights).

A capture or a pawn move changes it for good.
Every table answers one question: can the attacker force a win? The attacker is always drawn as
White, so the same question about Black is put to the board turned upside down.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, Self

import chess

ATTACKER, DEFENDER = SIDES = 0, 1
PROMOTIONS = ("QRBN", "qrbn")
EXACT_PIECES = 4
MAX_OFFICERS = 2


class Structure(NamedTuple):
    """Each side's pawns, as bitboards, and FEN's letters for the officers, in sorted order.

    In a proof, a pawn on the last rank stands for an officer that was made there.
    """

    pawns: tuple[int, int]
    officers: str = ""

    @property
    def piece_count(self) -> int:
        return 2 + (self.pawns[ATTACKER] | self.pawns[DEFENDER]).bit_count() + len(self.officers)

    @property
    def name(self) -> str:
        """Safe as a file's name, even where letter case is ignored."""
        return "-".join(f"{self.officers_of(side).lower()}_{self.pawns[side]:x}" for side in SIDES)

    @property
    def attacker_is_bare(self) -> bool:
        """A bare king wins nothing, so its table need not exist."""
        return not self.pawns[ATTACKER] and not self.officers[:1].isupper()

    @property
    def newly_promoted(self) -> int:
        return (self.pawns[ATTACKER] | self.pawns[DEFENDER]) & chess.BB_BACKRANKS

    def officers_of(self, side: int) -> str:
        return "".join(letter for letter in self.officers if side_of(letter) == side)

    def mirrored(self) -> Self:
        """The same pieces from the other side of the board."""
        ours, theirs = map(chess.flip_vertical, self.pawns)
        return type(self)((theirs, ours), "".join(sorted(self.officers.swapcase())))

    def canonical(self) -> Self:
        """This or its left-to-right reflection, whichever has the exact table that both share."""
        ours, theirs = map(chess.flip_horizontal, self.pawns)
        return min(self, type(self)((ours, theirs), self.officers))

    def toggled(self, side: int, squares: int) -> Self:
        ours, theirs = self.pawns
        pawns = (ours ^ squares, theirs) if side == ATTACKER else (ours, theirs ^ squares)
        return type(self)(pawns, self.officers)

    def without(self, piece: int) -> Self:
        return type(self)(self.pawns, self.officers[:piece] + self.officers[piece + 1 :])


class TableIndex(NamedTuple):
    """A position's table, and its index in that table."""

    structure: Structure
    turn: int
    officers: tuple[chess.Square, ...]
    attacking_king: chess.Square
    defending_king: chess.Square

    @property
    def row(self) -> int:
        return sum(square << 6 * place for place, square in enumerate(reversed(self.officers)))

    def stand_ins(self, prover: int) -> Iterator["TableIndex"]:
        """Itself, if tables can hold it, and the positions of a proof that are no better for the
        prover: with an X for an officer of the opponent's, or a third that stays on the last rank.
        """
        pawns, letters = self.structure
        officers = list(zip(letters, self.officers, strict=True))
        choices = [(pawns, officers)] if len(officers) <= MAX_OFFICERS else []
        if len(officers) == MAX_OFFICERS + 1 and prover == ATTACKER:
            for letter, square in officers:
                if letter == "Q" and square >= chess.A8:
                    others = [each for each in officers if each[1] != square]
                    choices.append(((pawns[ATTACKER] | 1 << square, pawns[DEFENDER]), others))
        wild = "qrb" if prover == ATTACKER else "QRB"
        for pawns, officers in choices:
            for chosen in product(
                *[
                    [(letter, at), *[("xX"[letter.isupper()], at)] * (letter in wild)]
                    for letter, at in officers
                ]
            ):
                structure = Structure(pawns, "".join(letter for letter, _ in sorted(chosen)))
                yield self._replace(
                    structure=structure, officers=tuple(at for _, at in sorted(chosen))
                )

    def boards(self) -> Iterator[chess.Board]:
        """With the attacker as White: one for each officer that an X stands for.

        A pawn on the last rank must be a queen that stays there.
        """
        kinds = [{"X": "QRB", "x": "qrb"}.get(each, each) for each in self.structure.officers]
        placed = {self.attacking_king: "K", self.defending_king: "k"}
        for letter, pawns in zip("Pp", self.structure.pawns, strict=True):
            placed |= dict.fromkeys(chess.scan_forward(pawns), letter)
        placed |= dict.fromkeys(chess.scan_forward(self.structure.newly_promoted), "Q")
        for letters in product(*kinds):
            board = chess.Board.empty()
            for square, letter in (placed | dict(zip(self.officers, letters, strict=True))).items():
                board.set_piece_at(square, chess.Piece.from_symbol(letter))
            board.turn = self.turn == ATTACKER
            yield board


def side_of(letter: str) -> int:
    return ATTACKER if letter.isupper() else DEFENDER


def locate(board: chess.Board, attacker: chess.Color) -> TableIndex:
    ours, theirs = board.occupied_co[attacker], board.occupied_co[not attacker]
    pawns = board.pawns & ours, board.pawns & theirs
    flip = 0
    if attacker == chess.BLACK:
        pawns, flip = (chess.flip_vertical(pawns[0]), chess.flip_vertical(pawns[1])), 56
    letters, squares = "", tuple[chess.Square, ...]()
    if others := board.occupied & ~board.pawns & ~board.kings:
        officers = sorted(
            (piece.symbol().swapcase() if flip else piece.symbol(), square ^ flip)
            for square, piece in board.piece_map(mask=others).items()
        )
        letters = "".join(letter for letter, _ in officers)
        squares = tuple(square for _, square in officers)
    return TableIndex(
        Structure(pawns, letters),
        ATTACKER if board.turn == attacker else DEFENDER,
        squares,
        chess.msb(board.kings & ours) ^ flip,
        chess.msb(board.kings & theirs) ^ flip,
    )


def successors(structure: Structure) -> set[Structure]:
    """Of at most four pieces: the others whose tables its own is solved from."""
    found = set()
    for side in SIDES:
        victims = [i for i, letter in enumerate(structure.officers) if side_of(letter) != side]
        captures = [structure.without(victim) for victim in victims]
        found.update(captures)
        for square in chess.scan_forward(structure.pawns[1 - side]):
            found.add(structure.toggled(1 - side, 1 << square))
        for origin in chess.scan_forward(structure.pawns[side]):
            found.update(_pawn_moves(structure, side, origin, captures))
    return {each for each in found if not each.attacker_is_bare}


def _pawn_moves(
    structure: Structure, side: int, origin: chess.Square, captures: list[Structure]
) -> Iterator[Structure]:
    pawns, prey = structure.pawns[side] | structure.pawns[1 - side], structure.pawns[1 - side]
    step, home, passing = (8, 1, 4) if side == ATTACKER else (-8, 6, 3)
    moves = []
    for target in [origin + step, origin + 2 * step][: 2 if origin >> 3 == home else 1]:
        if pawns >> target & 1:
            break
        moves.append((structure, target))
    for target in chess.scan_forward(chess.BB_PAWN_ATTACKS[side == ATTACKER][origin]):
        if prey >> target & 1:
            moves.append((structure.toggled(1 - side, 1 << target), target))
        elif not pawns >> target & 1:
            moves += [(each, target) for each in captures]
        # En passant, which answers the other side's double step.
        if origin >> 3 == passing and prey >> target + step & 1:
            moves.append((structure.toggled(1 - side, 1 << target + step), target))
    for before, target in moves:
        if chess.BB_BACKRANKS >> target & 1:
            rest = before.toggled(side, 1 << origin)
            for letter in PROMOTIONS[side]:
                yield Structure(rest.pawns, "".join(sorted(rest.officers + letter)))
        else:
            yield before.toggled(side, 1 << origin | 1 << target)
