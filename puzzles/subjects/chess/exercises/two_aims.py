"""Réti's idea: a king that can achieve neither of two aims draws by going for both."""

from collections.abc import Iterator
from itertools import product
from random import Random

import chess

from puzzles.engines.messages import Message, _, notice
from puzzles.exercises.base import Instance
from puzzles.subjects.chess.engine.board import king_of, set_up
from puzzles.subjects.chess.engine.endings import Outcome, Verdict
from puzzles.subjects.chess.engine.endings.solver import Solver
from puzzles.subjects.chess.exercises import endings
from puzzles.subjects.chess.exercises.ending_ideas import aims, nears
from puzzles.subjects.chess.exercises.ending_script import saves
from puzzles.subjects.chess.exercises.endings import HELD_MOVES, PlayedEnding
from puzzles.subjects.chess.exercises.pooled import Prover

OWN_PAWNS = [chess.square(file, rank) for file in range(5) for rank in (3, 4, 5)]
RUNNERS = [chess.square(file, rank) for file in (5, 6, 7) for rank in (3, 4, 5)]
MIN_FILES_APART = 3
LONG_RUN = 4
MAX_POSITIONS = 40


def _level(solver: Solver, board: chess.Board) -> int:
    """By how many moves running only one holds, and that a king's step towards both aims.

    Three such steps are rare, so two also make the last level if only moves go on after them.
    """
    board, steps, only_moves = board.copy(), 0, 0
    while len(keeping := solver.verdict(board).keeping) == 1 and only_moves < LONG_RUN:
        move = keeping[0].move
        is_step = move.from_square == king_of(board, board.turn) and steps == only_moves
        steps += is_step and all(nears(move, squares) for squares in aims(board, board.turn))
        only_moves += 1
        board.push(move)
        if (reply := solver.best_move(board)) is None:
            break
        board.push(reply)
    return 3 if steps >= 2 and only_moves == LONG_RUN else min(steps, 3)


def _hopeless_looking(pawn: chess.Square, runner: chess.Square) -> Iterator[chess.Board]:
    """White's king is outside the runner's square, and Black's is inside the pawn's."""
    for white in chess.SQUARES:
        for black in chess.SQUARES:
            late = chess.square_distance(white, runner % 8) > runner // 8 + 1
            in_time = chess.square_distance(black, 56 + pawn % 8) <= 7 - pawn // 8
            alone = (
                chess.square_distance(white, pawn) > 2 and chess.square_distance(white, black) > 1
            )
            if late and in_time and alone and len({white, black, pawn, runner}) == 4:
                yield set_up({white: "K", black: "k", pawn: "P", runner: "p"})


class TwoAims(PlayedEnding):
    name = "chess.two-aims"
    title = _("Réti's two aims")
    summary = _("Save a lost-looking race by chasing one pawn and nearing the other at once.")
    is_offered = False
    outcome = Outcome.DRAW
    unspoilable = _("This question needs a proved draw that the side to move can spoil.")
    mistakes = {
        "only-chasing": _("The king only chased the enemy pawn"),
        "only-helping": _("The king only went to his own pawn"),
        "early-push": _("The pawn was pushed too early"),
    }

    def candidates(self, random: Random, level: int) -> Iterator[chess.Board]:
        boards = [
            board
            for pawn, runner in product(OWN_PAWNS, RUNNERS)
            if runner % 8 - pawn % 8 >= MIN_FILES_APART
            for board in _hopeless_looking(pawn, runner)
        ]
        random.shuffle(boards)
        return (board for board in boards if board.is_valid())

    def prover(self, level: int) -> Prover:
        solver = endings.pool_solver()

        def prove(board: chess.Board) -> Instance | None:
            is_drawn = solver.outcome(board) == Outcome.DRAW
            if is_drawn and _level(solver, board) == level:
                return self.scripted(solver, board, MAX_POSITIONS)
            return None

        return prove

    def move_limit(self, verdict: Verdict) -> int:
        return HELD_MOVES

    def achieves(self, board: chess.Board, move: chess.Move) -> bool:
        return saves(board, move)

    def rank(self, board: chess.Board, uci: str, length: int) -> int:
        chase, _escort = aims(board, board.turn)
        return 2 * length - nears(chess.Move.from_uci(uci), chase)

    def mistake(self, board: chess.Board, move: chess.Move) -> str:
        if board.piece_type_at(move.from_square) == chess.PAWN:
            return "early-push"
        chase, escort = aims(board, board.turn)
        named = {(True, False): "only-chasing", (False, True): "only-helping"}
        return named.get((nears(move, chase), nears(move, escort)), "") if chase and escort else ""

    def nudges(self) -> list[Message]:
        return [
            notice(
                "aims", _("Your king may stop the enemy pawn, or help his own. Keep both open.")
            ),
            notice("diagonal", _("For a king, a slanting way is no longer than a straight one.")),
        ]
