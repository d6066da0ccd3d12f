"""The script of an author's ending: the likeliest positions, as many as an instance can hold."""

import heapq
from collections.abc import Callable, Iterable, Mapping
from itertools import count

import chess

from puzzles.engines.context import RunContext
from puzzles.subjects.chess.engine.board import played
from puzzles.subjects.chess.engine.endings import Outcome, syzygy
from puzzles.subjects.chess.engine.endings.proofs import Doubt
from puzzles.subjects.chess.engine.endings.solver import Solver
from puzzles.subjects.chess.engine.endings.tablebase import Question
from puzzles.subjects.chess.engine.endings.verdicts import DRAW, WIN, Option
from puzzles.subjects.chess.exercises.games import KEEPS, SPOILS, UNPROVED, Response, Script

REFUTATION_PLIES = 6
# In responses, each of which takes about 20 bytes.
MAX_SCRIPTED = 2000
# Where each takes dozens of slow probes of Syzygy tables.
MAX_PROBED = 100
MAX_MOVES = 100


def saves(board: chess.Board, move: chess.Move) -> bool:
    """A move that holds a draw ends the game if it promotes, or takes the last enemy piece."""
    is_last = board.is_capture(move) and board.occupied_co[not board.turn].bit_count() == 2
    return bool(move.promotion) or is_last


def converts(board: chess.Board, move: chess.Move) -> bool:
    """A move that keeps a win ends the game if it captures, promotes or mates."""
    return board.is_capture(move) or bool(move.promotion) or played(board, move).is_checkmate()


class EndingSolver(Solver):
    """For one ending and its goal. The same calls give the same responses in any process."""

    def __init__(self, goal: Outcome, preferred: Mapping[str, str]) -> None:
        """`preferred` has the author's move in a position, which is played where it is as good."""
        super().__init__(RunContext(), afresh=True)
        self.goal, self._preferred = goal, preferred
        self._seeks_proofs = True

    def _prove(self, question: Question, doubts: Callable[[], Iterable[Doubt]]) -> None:
        if self._seeks_proofs:
            super()._prove(question, doubts)

    def respond(self, board: chess.Board, option: Option, plies: int = 1) -> Response:
        """With so many half-moves of a refutation."""
        needed = WIN if self.goal == Outcome.WIN else DRAW
        after = played(board, option.move)
        if option.bounds.high < needed:
            return [SPOILS, *(move.uci() for move in self.line(after, plies))]
        if option.bounds.low < needed:
            return [UNPROVED]
        if self._achieves(board, option.move) or after.is_game_over():
            return [KEEPS]
        return [KEEPS, self.reply(after).uci()]

    def reply(self, board: chess.Board) -> chess.Move:
        move = self._authors(board) or self.best_move(board)
        return move or self.verdict(board).moves[0].move

    def solution(self, board: chess.Board, limit: int) -> list[tuple[chess.Board, Option]]:
        """The solver's positions and moves along the main line; empty if its proof gives out."""
        turns: list[tuple[chess.Board, Option]] = []
        seen = set[str]()
        while len(turns) < limit and not board.is_game_over():
            keeping = {each.move: each for each in self.verdict(board).keeping}
            if not keeping:
                return []
            # An author's line may repeat a position, and a win must not go round for ever.
            move = None if board.epd() in seen else self._authors(board)
            move = move or next((each for each in keeping if self._achieves(board, each)), None)
            option = keeping.get(move or self.reply(board), next(iter(keeping.values())))
            seen.add(board.epd())
            turns.append((board, option))
            _sign, *reply = self.respond(board, option)
            if not reply:
                return turns
            board = played(board, option.move, chess.Move.from_uci(reply[0]))
        return turns if self.goal == Outcome.DRAW else []

    def script(self, main: list[chess.Board], limit: int) -> Script:
        """The main line, then side lines by the time lost. These get no proofs of their own."""
        script: Script = {}
        order, size = count(), 0
        most = MAX_SCRIPTED if syzygy.value(main[0]) is None else MAX_PROBED
        waiting = [(-1, done, next(order), board) for done, board in enumerate(main)]
        while waiting and (size < most or waiting[0][0] < 0):
            lost, done, _order, board = heapq.heappop(waiting)
            if board.epd() in script:
                continue
            is_main = self._seeks_proofs = lost < 0
            verdict, responses = self.verdict(board), script.setdefault(board.epd(), {})
            for option in verdict.moves:
                response = self.respond(board, option, REFUTATION_PLIES if is_main else 1)
                sign, *reply = response
                if sign != UNPROVED or is_main:
                    responses[option.move.uci()] = response
                if sign == KEEPS and reply and done + 1 < limit:
                    after = played(board, option.move, chess.Move.from_uci(reply[0]))
                    delay = max((option.distance or 0) - (verdict.distance or 0), 0)
                    cost = max(lost, 0) + 1 + delay
                    heapq.heappush(waiting, (cost, done + 1, next(order), after))
            size += len(responses)
        return {position: responses for position, responses in script.items() if responses}

    def _achieves(self, board: chess.Board, move: chess.Move) -> bool:
        return (converts if self.goal == Outcome.WIN else saves)(board, move)

    def _authors(self, board: chess.Board) -> chess.Move | None:
        if not (uci := self._preferred.get(board.epd())):
            return None
        move = chess.Move.from_uci(uci)
        return move if any(each.move == move for each in self.verdict(board).keeping) else None
