"""Win a pawn ending in which the king must shoulder his rival away, or lose a move."""

from collections.abc import Iterator
from random import Random

import chess

from puzzles.engines.messages import Message, _, notice
from puzzles.exercises.base import Instance
from puzzles.subjects.chess.engine.board import king_of
from puzzles.subjects.chess.engine.endings import Outcome, Verdict
from puzzles.subjects.chess.engine.endings.solver import Solver
from puzzles.subjects.chess.exercises import endings, structures
from puzzles.subjects.chess.exercises.ending_ideas import nears
from puzzles.subjects.chess.exercises.endings import SPARE_MOVES, PlayedEnding
from puzzles.subjects.chess.exercises.pooled import Prover

# By level, the moves to the first capture or pawn move.
DISTANCES = {1: range(3, 5), 2: range(5, 7), 3: range(6, 10)}
LONG_RUN = 3
MAX_POSITIONS = 120


def _shoulders(solver: Solver, board: chess.Board, level: int) -> bool:
    """Only one move wins, though others near the pawn as fast; at level 2, twice running."""
    board = board.copy()
    for _move in range(level):
        verdict = solver.verdict(board)
        prey = list(board.pieces(chess.PAWN, not board.turn))
        if len(verdict.keeping) != 1 or sum(nears(each.move, prey) for each in verdict.moves) < 2:
            return False
        move = verdict.keeping[0].move
        if (
            not nears(move, prey)
            or chess.square_distance(move.to_square, king_of(board, False)) > 4
        ):
            return False
        for each in solver.line(board, 2):
            board.push(each)
    return True


def _loses_a_move(solver: Solver, board: chess.Board, distance: int) -> bool:
    """In best play the kings come back to the same squares with the other side to move."""
    board, seen = board.copy(), {board.board_fen(): board.turn}
    for move in solver.line(board, 2 * distance - 2):
        board.push(move)
        if seen.setdefault(board.board_fen(), board.turn) != board.turn:
            return True
    return False


def _has_only_moves(solver: Solver, board: chess.Board) -> bool:
    """Triangulations are few, so the last level also has long runs in which one move wins."""
    board = board.copy()
    for _move in range(LONG_RUN):
        if len(solver.verdict(board).keeping) != 1:
            return False
        for each in solver.line(board, 2):
            board.push(each)
    return True


class KeepTheWin(PlayedEnding):
    name = "chess.keep-the-win"
    title = _("Shoulder, or lose a move")
    summary = _("Win a pawn ending against the best defence, without letting the win slip once.")
    outcome = Outcome.WIN
    unspoilable = _("This question needs a proved win that the side to move can spoil.")
    mistakes = {
        "hurried": _("Straight for the pawn, with no eye on the other king"),
        "gave-way": _("The king stepped back and gave way"),
        "early-push": _("The pawn was pushed too early"),
    }

    def candidates(self, random: Random, level: int) -> Iterator[chess.Board]:
        if level == 3:
            yield from structures.with_kings(structures.WITH_PASSER, random, reach=3)
        yield from structures.with_kings(structures.BLOCKED, random, reach=6)

    def prover(self, level: int) -> Prover:
        solver = endings.pool_solver()

        def prove(board: chess.Board) -> Instance | None:
            if solver.outcome(board) != Outcome.WIN:
                return None
            distance = solver.verdict(board).distance or 0
            if distance not in DISTANCES[level]:
                return None
            if level == 3:
                fits = _loses_a_move(solver, board, distance) or _has_only_moves(solver, board)
            else:
                fits = _shoulders(solver, board, level)
            return self.scripted(solver, board, MAX_POSITIONS) if fits else None

        return prove

    def move_limit(self, verdict: Verdict) -> int:
        return (verdict.distance or 0) + SPARE_MOVES

    def achieves(self, board: chess.Board, move: chess.Move) -> bool:
        return board.is_zeroing(move)

    def mistake(self, board: chess.Board, move: chess.Move) -> str:
        if board.piece_type_at(move.from_square) == chess.PAWN:
            return "early-push"
        if nears(move, list(board.pieces(chess.PAWN, not board.turn))):
            return "hurried"
        back = chess.Move(move.to_square, move.from_square)
        return "gave-way" if nears(back, [king_of(board, not board.turn)]) else ""

    def prompt(self, instance: Instance) -> Message:
        if "goal" in instance["private"]:
            return super().prompt(instance)
        if instance["public"]["flipped"]:
            words = _("Black wins. Play until you can take a pawn, or push one, and still win.")
        else:
            words = _("White wins. Play until you can take a pawn, or push one, and still win.")
        return notice("prompt", words)

    def nudges(self) -> list[Message]:
        return [
            notice("shoulder", _("Ask where the other king wants to go, and stand in his way.")),
            notice("triangle", _("If you would rather he had the move, walk round a triangle.")),
        ]
