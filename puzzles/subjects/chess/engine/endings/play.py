"""Reading solved endings: the outcome of every move, and best play."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import chess

from puzzles.subjects.chess.engine.board import king_of, played
from puzzles.subjects.chess.engine.endings import syzygy
from puzzles.subjects.chess.engine.endings.proofs import (
    MOVES_ALLOWANCE,
    OUTCOME_ALLOWANCE,
    Claim,
    Doubt,
)
from puzzles.subjects.chess.engine.endings.structure import ATTACKER, EXACT_PIECES
from puzzles.subjects.chess.engine.endings.tablebase import (
    NotSolved,
    Question,
    Tablebase,
    claims_for,
    unknown_reason,
    unsupported_reason,
)
from puzzles.subjects.chess.engine.endings.verdicts import (
    LOSS,
    WIN,
    Bounds,
    Option,
    Outcome,
    Verdict,
    best_of,
)

# Stalemate is the easiest result for the opponent, so it is chosen last.
STALEMATE_EASE = 1000
# How far back a repetition is noticed.
REMEMBERED_PLIES = 12


class Endings(Tablebase):
    """Pass boards with their move stack: proofs are stored under earlier positions."""

    def verdict(self, board: chess.Board, show: Callable[[Verdict], None] | None = None) -> Verdict:
        """With every move proved, as far as any effort can. `show` gets each advance."""
        verdict = self.playable(board, show)
        if verdict.exact:
            return verdict
        return self._pursued(verdict, "moves", MOVES_ALLOWANCE, self._move_doubts, show)

    def playable(
        self, board: chess.Board, show: Callable[[Verdict], None] | None = None
    ) -> Verdict:
        """With the outcome proved, and a move that achieves it, as far as any effort can."""
        self.load_proofs(board)
        verdict = self._evaluate(board)
        return self._pursued(verdict, "outcome", OUTCOME_ALLOWANCE, self._outcome_doubts, show)

    def settled(self, board: chess.Board) -> Bounds:
        """The position's own bounds, without a proof for each of its moves."""
        self.load_proofs(board)
        bounds = self.bounds(board)
        return bounds if bounds.is_proved else self.playable(board).bounds

    def outcome(self, board: chess.Board) -> Outcome:
        return self.settled(board).outcome

    def best_move(self, board: chess.Board) -> chess.Move | None:
        """The quickest win; or, of the longest resistances or the draws, the hardest to answer."""
        return self._choose(self.playable(board))

    def line(self, board: chess.Board, plies: int = 16) -> list[chess.Move]:
        """Best play by both sides, for as long as the tables at hand go."""
        self.load_proofs(board)
        board, line = board.copy(), list[chess.Move]()
        while len(line) < plies and not (line and board.is_repetition(2)):
            try:
                verdict = self._evaluate(board)
            except NotSolved:
                break
            move = self._choose(verdict) if _is_playable(verdict) else None
            if move is None:
                break
            line.append(move)
            board.push(move)
        return line

    def _pursued(
        self,
        verdict: Verdict,
        kind: str,
        allowance: int,
        doubts_of: Callable[[Verdict], Iterable[Doubt]],
        show: Callable[[Verdict], None] | None,
    ) -> Verdict:
        board, is_first = verdict.board, True

        def doubts() -> Iterable[Doubt]:
            nonlocal verdict, is_first
            verdict, is_first = verdict if is_first else self._evaluate(board), False
            if show:
                show(verdict)
            return doubts_of(verdict)

        if not unsupported_reason(board):
            self.pursue(Question.of(board, kind, allowance), doubts)
        return verdict

    def _outcome_doubts(self, verdict: Verdict) -> Iterator[Doubt]:
        board, bounds = verdict.board, verdict.bounds
        if not bounds.is_proved:
            yield from self.doubts(board, claims_for(bounds, board.turn))
        elif not _is_playable(verdict):
            rivals = [each for each in verdict.moves if each.bounds.high == bounds.high]
            yield from self._move_doubts(replace(verdict, moves=rivals))

    def _move_doubts(self, verdict: Verdict) -> Iterator[Doubt]:
        board = verdict.board
        for option in verdict.moves:
            claims = list(claims_for(option.bounds, board.turn))
            decisive = option.outcome in (Outcome.WIN, Outcome.LOSS)
            if decisive and option.distance is None and not board.is_zeroing(option.move):
                claims.append(Claim(board.turn == (option.outcome == Outcome.WIN), ATTACKER))
            if claims:
                yield from self.doubts(played(board, option.move), claims)

    def _evaluate(self, board: chess.Board) -> Verdict:
        board = board.copy(stack=REMEMBERED_PLIES)
        bounds = self.bounds(board)
        ceiling = Bounds(high=bounds.high)
        ranked = [self._option(board, move, ceiling) for move in list(board.legal_moves)]
        options = [option for _, option in sorted(ranked, key=lambda pair: pair[0])]
        if options:
            bounds = bounds.within(best_of([each.bounds for each in options]))
        proved = all(each.bounds.is_proved for each in options)
        exact = proved and _is_exact(board, options)
        reason = None if proved else unknown_reason(board, is_outcome_proved=bounds.is_proved)
        return Verdict(board, bounds, options, exact, reason)

    def _option(
        self, board: chess.Board, move: chess.Move, ceiling: Bounds
    ) -> tuple[tuple[int, ...], Option]:
        """A move, behind a key that sorts the best first."""
        mover, converts, captures = board.turn, board.is_zeroing(move), board.is_capture(move)
        san = board.san_and_push(move)
        try:
            bounds = self.bounds(board).opposite().within(ceiling)
            distance, rank = None, 0
            if bounds.low == WIN:
                mates = san.endswith("#")
                left = 0 if converts or mates else self.distance(board, mover)
                distance = None if left is None else left + 1
                rank = 0 if mates else distance or 2**16
            elif bounds.high == LOSS:
                distance = self.distance(board, not mover)
                rank = -(distance or 0)
        finally:
            board.pop()
        # Of equal moves: take something, promote as high as possible, push the foremost pawn.
        advance = (move.to_square if mover else move.to_square ^ 56) // 8 if converts else 0
        key = (-bounds.low, -bounds.high, rank, -captures, -(move.promotion or 0), -advance)
        return key, Option(move, san, bounds, distance)

    def _choose(self, verdict: Verdict) -> chess.Move | None:
        best = verdict.best
        if best is None or verdict.ended:
            return None
        equals = [each.move for each in verdict.keeping if each.distance == best.distance]
        if verdict.outcome == Outcome.WIN or len(equals) < 2:
            return best.move
        return min(
            equals,
            key=lambda move: (self._ease(verdict, move), _pawn_gap(verdict.board, move)),
        )

    def _ease(self, verdict: Verdict, move: chess.Move) -> tuple[bool, int]:
        """How easy a move makes it for the opponent: by a repetition, or by many good replies."""
        board, due = verdict.board.copy(), verdict.bounds.opposite().low
        board.push(move)
        replies = list(board.legal_moves)
        try:
            good = sum(self.bounds_after(board, reply, 1).high >= due for reply in replies)
        except NotSolved:
            good = len(replies)
        return board.is_repetition(2), good if replies else STALEMATE_EASE


def _pawn_gap(board: chess.Board, move: chess.Move) -> int:
    """The last tie-break: a king that heads for the enemy's pawns looks purposeful."""
    king = king_of(board, board.turn)
    king = move.to_square if move.from_square == king else king
    enemy_pawns = board.pieces(chess.PAWN, not board.turn)
    return min((chess.square_manhattan_distance(king, pawn) for pawn in enemy_pawns), default=0)


def _is_playable(verdict: Verdict) -> bool:
    """Whether the outcome is proved, and the first move is known to achieve it."""
    if not verdict.moves:
        return True
    return bool(verdict.keeping) and (verdict.bounds.low != WIN or verdict.distance is not None)


def _is_exact(board: chess.Board, options: list[Option]) -> bool:
    """Whether the distances are the least possible, once every move is proved."""
    if board.castling_rights:
        return False
    if board.piece_count() <= EXACT_PIECES:
        return True
    if syzygy.value(board) is None:
        return False
    decisive = [played(board, each.move) for each in options if each.outcome != Outcome.DRAW]
    return all(map(syzygy.is_measured, decisive))
