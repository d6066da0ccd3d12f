"""What the stored tables prove about a position, and which proofs would settle the rest."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import chess

from puzzles.engines.context import ArtifactCache
from puzzles.engines.messages import Message, _, notice
from puzzles.subjects.chess.engine.board import played
from puzzles.subjects.chess.engine.endings import syzygy
from puzzles.subjects.chess.engine.endings.lru import LruCache
from puzzles.subjects.chess.engine.endings.proofs import (
    CLAIMS,
    OUTCOME_ALLOWANCE,
    SMALL_ALLOWANCE,
    Claim,
    Doubt,
)
from puzzles.subjects.chess.engine.endings.store import SHARED, Ledger, Proof, TableStore
from puzzles.subjects.chess.engine.endings.structure import (
    ATTACKER,
    DEFENDER,
    EXACT_PIECES,
    MAX_OFFICERS,
    Structure,
    TableIndex,
    locate,
)
from puzzles.subjects.chess.engine.endings.tables import Readable, Table
from puzzles.subjects.chess.engine.endings.verdicts import DRAW, LOSS, WIN, Bounds, best_of

# How far back through a game's structures to look for proofs that cover its last position.
MAX_ROOTS = 24
LOOKAHEAD = 2


class NotSolved(Exception):
    """The answer needs tables that no job has built yet."""


class Question(NamedTuple):
    root: Structure
    """Seen from White's side."""
    kind: str
    """Questions of one kind about one root share an allowance."""
    about: str
    allowance: int

    @classmethod
    def of(cls, board: chess.Board, kind: str, allowance: int, about: str = "") -> "Question":
        return cls(root_of(board), kind, about or board.epd(), allowance)

    @property
    def name(self) -> str:
        return f"{self.kind} {self.about} {self.allowance} {syzygy.fingerprint()}"


class Tablebase:
    writes_back = False

    def __init__(self, artifacts: ArtifactCache, *, memory: LruCache[str, Any] = SHARED) -> None:
        self._store = TableStore(artifacts, memory, write_back=self.writes_back)
        self._tables: dict[Structure, Table] = {}
        self.uses_exact_tables = True
        self.probes_distances = True
        self.largest_allowance = OUTCOME_ALLOWANCE
        self._ledgers: dict[Structure, Ledger] = {}
        self._proofs: dict[Claim, list[Proof]] = {claim: [] for claim in CLAIMS}

    def load_proofs(self, board: chess.Board) -> None:
        """Open the proofs made for this position's structure, and for the game's earlier ones."""
        if board.piece_count() <= EXACT_PIECES:
            return
        earlier, roots = board.copy(), set[Structure]()
        while len(roots) < MAX_ROOTS:
            roots.add(root := root_of(earlier))
            if len(root.officers) <= MAX_OFFICERS:
                self._ledger(root)
            if not earlier.move_stack:
                break
            earlier.pop()

    def bounds(self, board: chess.Board, lookahead: int = LOOKAHEAD) -> Bounds:
        """For the side to move, by the tables and the proofs that have been consulted."""
        if (value := syzygy.value(board)) is not None:
            return Bounds(value, value)
        in_tables = not (board.castling_rights and board.clean_castling_rights())
        bounds = self._probe(board) if in_tables else Bounds()
        captures = list(board.generate_legal_ep()) if board.ep_square else []
        if captures:
            forced = board.legal_moves.count() == len(captures)
            after = [self.bounds_after(board, move, lookahead) for move in captures]
            bounds = best_of(after if forced else [bounds, *after])
        if bounds.is_proved:
            return bounds
        if not any(board.generate_legal_moves()):
            return Bounds(LOSS, LOSS) if board.is_check() else Bounds(DRAW, DRAW)
        if not lookahead:
            return bounds
        if not in_tables and board.piece_count() <= max(EXACT_PIECES, syzygy.most_pieces()):
            moves = list(board.legal_moves)
            return best_of([self.bounds_after(board, move, lookahead - 1) for move in moves])
        # A proof has no table for a new piece that is taken at once.
        nears_syzygy = board.piece_count() <= syzygy.most_pieces() + 1
        targets = chess.BB_ALL if nears_syzygy else chess.BB_BACKRANKS
        for move in list(board.generate_legal_captures(to_mask=targets)):
            bounds = bounds.within(Bounds(low=self.bounds_after(board, move, 0).low))
        return bounds

    def bounds_after(self, board: chess.Board, move: chess.Move, lookahead: int) -> Bounds:
        """For the side that makes the move."""
        board.push(move)
        try:
            return self.bounds(board, lookahead).opposite()
        finally:
            board.pop()

    def distance(self, board: chess.Board, winner: chess.Color) -> int | None:
        """Of a won position: the moves to a capture, a pawn move or mate, by the best proof."""
        if board.turn == winner and board.ep_square:
            captures = list(board.generate_legal_ep())
            if any(self.bounds_after(board, move, 0).low == WIN for move in captures):
                return 1
        if self.probes_distances and (found := syzygy.distance(board)) is not None:
            return found
        place, claim = locate(board, winner), Claim(winner, ATTACKER)
        distances = [
            table.distance(at) for table, at in self._readings(place, claim) if table.wins(at)
        ]
        return min((each for each in distances if each is not None), default=None)

    def is_exact(self, structure: Structure) -> bool:
        return self.uses_exact_tables and structure.piece_count <= EXACT_PIECES

    def tables(self, structure: Structure, claim: Claim) -> list[Readable]:
        """Those that bear on a claim about a structure, which is seen from the attacker's side."""
        if self.is_exact(structure):
            return [self._table(structure)]
        return [proof[structure] for proof in self._proofs[claim] if structure in proof]

    def pursue(self, question: Question, doubts: Callable[[], Iterable[Doubt]]) -> None:
        """Prove until no doubt is left, or no effort. `doubts` is asked after each success.

        The last time that it is asked, all is as it will stay.
        """
        question = question._replace(allowance=min(question.allowance, self.largest_allowance))
        if (
            any(True for _doubt in doubts())
            and question.name not in self._ledger(question.root).tried
        ):
            self._prove(question, doubts)

    def pursue_map(
        self,
        board: chess.Board,
        about: str,
        doubts: Callable[[], Iterable[Doubt]],
        allowance: int = SMALL_ALLOWANCE,
    ) -> None:
        """The same with a small allowance, since a map has positions that no effort proves."""
        is_in_reach = not unsupported_reason(board)
        question = Question.of(board, "map", allowance, about)
        self.pursue(question, lambda: [doubt for doubt in doubts() if is_in_reach])

    def doubts(self, board: chess.Board, claims: Iterable[Claim]) -> Iterator[Doubt]:
        """Where these claims about a position would have to be proved."""
        claims = [] if board.clean_castling_rights() else list(claims)
        for each in [board, *(played(board, move) for move in board.generate_legal_ep())]:
            for claim in claims:
                place = next(locate(each, claim.attacker).stand_ins(claim.prover), None)
                if place and not (
                    place.structure.attacker_is_bare or self.is_exact(place.structure)
                ):
                    yield claim, place

    def _readings(self, place: TableIndex, claim: Claim) -> list[tuple[Readable, TableIndex]]:
        is_plain = self.is_exact(place.structure) or not place.officers
        places = [place] if is_plain else place.stand_ins(claim.prover)
        return [(table, at) for at in places for table in self.tables(at.structure, claim)]

    def _table(self, structure: Structure) -> Table:
        if structure not in self._tables:
            self._tables[structure] = self._exact(structure)
        return self._tables[structure]

    def _exact(self, structure: Structure) -> Table:
        table = self._store.table(structure)
        if table is None:
            raise NotSolved
        return table

    def _prove(self, question: Question, doubts: Callable[[], Iterable[Doubt]]) -> None:
        raise NotSolved

    def _stored_ledger(self, root: Structure) -> Ledger:
        return self._store.ledger(root)

    def _ledger(self, root: Structure) -> Ledger:
        if root not in self._ledgers:
            ledger = self._ledgers[root] = self._stored_ledger(root)
            for claim in CLAIMS:
                digests = ledger.proofs.get(claim.name, [])
                for digest in list(digests):
                    if (proof := self._store.proof(digest)) is not None:
                        self._proofs[claim].append(proof)
                    else:
                        digests.remove(digest)
                        ledger.tried.clear()
        return self._ledgers[root]

    def _probe(self, board: chess.Board) -> Bounds:
        ours = self._wins(locate(board, board.turn), board.turn)
        if ours:
            return Bounds(WIN, WIN)
        theirs = self._wins(locate(board, not board.turn), not board.turn)
        if theirs:
            return Bounds(LOSS, LOSS)
        return Bounds(LOSS if theirs is None else DRAW, WIN if ours is None else DRAW)

    def _wins(self, place: TableIndex, attacker: chess.Color) -> bool | None:
        structure = place.structure
        if structure.attacker_is_bare:
            return False
        if self.is_exact(structure):
            return self._table(structure).wins(place)
        if any(table.wins(at) for table, at in self._readings(place, Claim(attacker, ATTACKER))):
            return True
        held = self._readings(place, Claim(attacker, DEFENDER))
        return None if all(table.wins(at) for table, at in held) else False


def root_of(board: chess.Board) -> Structure:
    return locate(board, chess.WHITE).structure


def claims_for(bounds: Bounds, side: chess.Color) -> Iterator[Claim]:
    """The claims that would narrow a side's bounds."""
    if bounds.low < WIN == bounds.high:
        yield from (Claim(side, ATTACKER), Claim(side, DEFENDER))
    if bounds.low == LOSS < bounds.high:
        yield from (Claim(not side, ATTACKER), Claim(not side, DEFENDER))


def unsupported_reason(board: chess.Board) -> Message | None:
    officers = (board.occupied & ~board.pawns & ~board.kings).bit_count()
    if officers > MAX_OFFICERS and syzygy.value(board) is None:
        return notice(
            "too-many-pieces",
            _(
                "The solver works with kings, pawns and at most %(most)s other pieces, and this "
                "position has %(pieces)s."
            ),
            most=MAX_OFFICERS,
            pieces=officers,
        )
    if board.clean_castling_rights():
        return notice("castling", _("The solver's tables hold no positions with castling rights."))
    return None


def unknown_reason(board: chess.Board, *, is_outcome_proved: bool = False) -> Message:
    if is_outcome_proved:
        return notice(
            "unproved-moves",
            _(
                "The outcome is proved, but not that of every move. A move marked unknown "
                "may be as good as the best, or worse."
            ),
        )
    return unsupported_reason(board) or notice(
        "unproved",
        _(
            "With more than four pieces the solver cannot try everything: it looks for a proof, "
            "and here it found none. What is marked unknown may be a win, a draw or a loss."
        ),
    )
