"""An ending to be won or saved against the best defence.

A generated variant has a script of every position. An author's ending may have too many, and a
move outside its script is answered by a worker.
"""

from abc import abstractmethod
from collections import deque
from functools import cache
from random import Random
from typing import ClassVar

import chess

from puzzles.analyses.params import Choice
from puzzles.engines.context import RunContext
from puzzles.engines.messages import InputError, Json, Message, _, notice
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, Record, not_best, right
from puzzles.exercises.workload import require_worker
from puzzles.subjects.chess.engine.board import played
from puzzles.subjects.chess.engine.endings import Outcome, Verdict
from puzzles.subjects.chess.engine.endings.solver import Solver
from puzzles.subjects.chess.engine.endings.structure import EXACT_PIECES
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises import games
from puzzles.subjects.chess.exercises.ending_ideas import saving_ideas, winning_ideas
from puzzles.subjects.chess.exercises.ending_script import MAX_MOVES, REFUTATION_PLIES, EndingSolver
from puzzles.subjects.chess.exercises.games import (
    KEEPS,
    SPOILS,
    UNPROVED,
    Game,
    Opponent,
    PlayedGame,
    Response,
    Script,
    written,
)
from puzzles.subjects.chess.exercises.pooled import Disguise

OWN_POSITIONS = 400
# With more, some move of some game is nearly always left unproved.
OWN_PIECES = 7
# A win may take this many moves more than the best, and a draw must be held for this many.
SPARE_MOVES = 6
HELD_MOVES = 12
POOL_SECONDS = 86_400

HEADLINES = {
    (Outcome.WIN, chess.WHITE): _("White to move and win"),
    (Outcome.WIN, chess.BLACK): _("Black to move and win"),
    (Outcome.DRAW, chess.WHITE): _("White to move and draw"),
    (Outcome.DRAW, chess.BLACK): _("Black to move and draw"),
}
PROMPTS = {
    (Outcome.WIN, chess.WHITE): _("White wins. Play until you capture, promote or mate."),
    (Outcome.WIN, chess.BLACK): _("Black wins. Play until you capture, promote or mate."),
    (Outcome.DRAW, chess.WHITE): _("You are White. Play on until the draw is safe."),
    (Outcome.DRAW, chess.BLACK): _("You are Black. Play on until the draw is safe."),
}
SPOILT = {
    Outcome.WIN: _("The move %(move)s lets the win slip. The arrows show how."),
    Outcome.DRAW: _("The move %(move)s loses. The arrows show how."),
}
OTHER_GOAL = {
    Outcome.WIN: _("Best play wins this ending. Ask for a win, or change the position."),
    Outcome.DRAW: _("Best play only draws this ending. Ask for a draw, or change the position."),
}


def new_solver() -> Solver:
    return Solver(RunContext(), afresh=True)


def pool_solver() -> Solver:
    """Without a job's time limit, so that a pool does not depend on the machine's speed."""
    return Solver(RunContext(seconds=POOL_SECONDS), afresh=True)


def own_ending(puzzle: Puzzle, most: int = OWN_PIECES) -> chess.Board:
    """A teacher's position; of a game, the first, since its moves are the solution."""
    try:
        board = puzzle.start()
    except InputError:
        raise unfit(_("This question needs a legal position on the usual board.")) from None
    if board.occupied != board.pawns | board.kings or not 2 < board.piece_count() <= most:
        raise unfit(_("This question needs a pawn ending of up to %(n)s pieces."), n=most)
    return board


class PlayedEnding(PlayedGame):
    ignores_moves_after_mistake = False
    offer_rank = 3
    params = (
        Choice(
            "goal",
            _("Goal"),
            choices={Outcome.WIN.value: _("To win"), Outcome.DRAW.value: _("To draw")},
            help=_("Left out, it is what best play achieves."),
        ),
    )
    record = Record(_("Moves"))
    outcome: ClassVar[Outcome]
    """The goal of the variants. An author's ending has its own."""
    unspoilable: ClassVar[str]
    """What a teacher is told whose position has another outcome, or no wrong move."""

    @abstractmethod
    def achieves(self, board: chess.Board, move: chess.Move) -> bool:
        """Whether a move that keeps the result ends a variant."""

    @abstractmethod
    def mistake(self, board: chess.Board, move: chess.Move) -> str: ...

    @abstractmethod
    def move_limit(self, verdict: Verdict) -> int: ...

    @abstractmethod
    def nudges(self) -> list[Message]:
        """The hints of a variant, before its first step."""

    def pose(self, puzzle: Puzzle, params: Json) -> Instance:
        """Of a game, the first position. If the side to move loses, the site makes its move."""
        board, preferred = games.own_position(puzzle), _authors_moves(puzzle)
        solver = EndingSolver(Outcome.WIN, preferred)
        # A long win takes thousands of distances. Without pawns, building their table is quicker.
        solver.probes_distances = bool(board.pawns) or board.piece_count() > EXACT_PIECES
        verdict = solver.verdict(board)
        if verdict.outcome == Outcome.UNKNOWN and verdict.reason:
            raise unfit(verdict.reason.template, **verdict.reason.values)
        goal = solver.goal = Outcome.DRAW if verdict.outcome == Outcome.DRAW else Outcome.WIN
        if params["goal"] not in (None, goal):
            if verdict.outcome == Outcome.LOSS:
                raise unfit(_("The side to move loses. Ask for a win, which the other side plays."))
            raise unfit(OTHER_GOAL[goal])
        if verdict.outcome == Outcome.LOSS:
            board.push(solver.reply(board))
        start = board.copy(stack=False)
        turns = solver.solution(start, MAX_MOVES if goal == Outcome.WIN else HELD_MOVES)
        if not turns:
            raise unfit(_("The result is proved, but not a way to play it out. Start later."))
        limit = len(turns) + SPARE_MOVES if goal == Outcome.WIN else HELD_MOVES
        return {
            "public": games.shown(board),
            "private": {
                "goal": goal.value,
                "root": puzzle.fen,
                "preferred": preferred,
                "script": solver.script([position for position, _option in turns], limit),
                "limit": limit,
                "solution": [option.move.uci() for _position, option in turns],
            },
        }

    def adapt(self, puzzle: Puzzle, random: Random, level: int) -> Instance:
        solver, board = new_solver(), own_ending(puzzle)
        verdict = solver.verdict(board)
        if verdict.outcome != self.outcome or len(verdict.keeping) == len(verdict.moves):
            raise unfit(self.unspoilable)
        if not (instance := self.scripted(solver, board, OWN_POSITIONS)):
            raise unfit(_("This ending has too many ways to go on, or moves that are not proved."))
        return self.disguised(instance, Disguise(random))

    def scripted(self, solver: Solver, board: chess.Board, most: int) -> Instance | None:
        """None if a move is unproved, the script would pass `most` positions, or the key fails."""
        limit = self.move_limit(solver.verdict(board))
        script: Script = {}
        waiting = deque([(board.copy(stack=False), 1)])
        while waiting:
            here, number = waiting.popleft()
            if here.epd() in script:
                continue
            verdict = solver.verdict(here)
            if verdict.reason or verdict.outcome != self.outcome or len(script) == most:
                return None
            entry = script[here.epd()] = {}
            for option in verdict.moves:
                keeps = option.outcome == self.outcome
                entry[option.move.uci()] = [KEEPS if keeps else SPOILS]
                if keeps and not self.achieves(here, option.move):
                    after = played(here, option.move)
                    if reply := solver.best_move(after):
                        entry[option.move.uci()].append(reply.uci())
                        after = played(after, reply)
                        if number < limit and not after.is_game_over():
                            waiting.append((after, number + 1))
        instance: Instance = {
            "public": {"fen": board.fen(), "flipped": board.turn == chess.BLACK},
            "private": {"script": script, "limit": limit},
        }
        self._annotate(solver, instance)
        game = self.played(instance, self.solution(instance))
        return instance if game.is_achieved or self.outcome == Outcome.DRAW else None

    def _annotate(self, solver: Solver, instance: Instance) -> None:
        """Add a solution, and refutations: long ones beside the solution, short ones elsewhere."""
        script, solution, main = instance["private"]["script"], list[str](), set()
        while not self.is_over(instance, game := self.played(instance, solution)):
            main.add(game.board.epd())
            kept = {uci: rest for uci, rest in script[game.board.epd()].items() if rest[0] == KEEPS}
            solution.append(min(kept, key=lambda uci: self.rank(game.board, uci, len(kept[uci]))))
        for position, entry in script.items():
            board = chess.Board(position)
            for uci, rest in entry.items():
                if rest == [SPOILS]:
                    after = played(board, chess.Move.from_uci(uci))
                    line = solver.line(after, REFUTATION_PLIES if position in main else 1)
                    rest += [move.uci() for move in line]
        instance["private"]["solution"] = solution

    def rank(self, board: chess.Board, uci: str, length: int) -> int:
        """Of the moves that keep the result, the key takes the first with the least rank."""
        return length

    def goal(self, instance: Instance) -> Outcome:
        return Outcome(instance["private"].get("goal", self.outcome))

    def difficulty(self, instance: Instance) -> int:
        """By the number of positions on the way that have only one good move."""
        script, game = instance["private"]["script"], self.played(instance, self.solution(instance))
        choices = [
            [sign for sign, *_line in script[board.epd()].values()] for board, _move in game.turns()
        ]
        only = sum(signs.count(KEEPS) == 1 < len(signs) for signs in choices)
        return 1 if only < 3 else 2 if only < 6 else 3

    def opponent(self, instance: Instance) -> Opponent:
        private = instance["private"]

        @cache
        def solver() -> EndingSolver:
            require_worker()
            made = EndingSolver(self.goal(instance), private["preferred"])
            made.verdict(chess.Board(private["root"]))
            return made

        def respond(game: Game, move: chess.Move) -> Response:
            stored: Response | None = private["script"].get(game.board.epd(), {}).get(move.uci())
            if stored:
                return stored
            board = game.board.copy(stack=False)
            option = next(each for each in solver().verdict(board).moves if each.move == move)
            return solver().respond(board, option, REFUTATION_PLIES)

        return respond

    def mark(self, instance: Instance, game: Game) -> Mark:
        goal, script = self.goal(instance), instance["private"]["script"]
        board, move = list(game.turns())[-1]
        if game.sign == UNPROVED:
            words = _("It is not proved whether %(move)s is good or bad. Take it back, at no cost.")
            raise Malformed("unproved", words, move=written(move))
        if game.sign == SPOILS:
            start = games.start_of(instance)
            is_familiar = goal == self.outcome and start.occupied == start.pawns | start.kings
            mistake = self.mistake(board, move) if is_familiar else ""
            return games.refuted(game, notice("spoilt", SPOILT[goal], move=written(move)), mistake)
        if goal == Outcome.DRAW:
            return right(next(saving_ideas(game, script)))
        if game.is_achieved:
            return right(next(winning_ideas(game, script)), score=game.moves)
        words = _("You have kept the win, but not come to it within %(n)s moves.")
        return not_best(notice("slow", words, n=game.moves))

    def headline(self, instance: Instance) -> Message:
        return notice("headline", HEADLINES[self.goal(instance), games.start_of(instance).turn])

    def prompt(self, instance: Instance) -> Message:
        return notice("prompt", PROMPTS[self.goal(instance), games.start_of(instance).turn])

    def hints(self, instance: Instance) -> list[Message]:
        if "goal" not in instance["private"]:
            return [*self.nudges(), self.first_step(instance)]
        words = _("Suppose that the other side were to move. What would it play?")
        return [notice("threat", words), self.which_piece(instance), self.first_step(instance)]


def _authors_moves(puzzle: Puzzle) -> dict[str, str]:
    """The main line, by position. Where one comes twice, the later move is the one that goes on."""
    board, moves = puzzle.start(), {}
    for move in puzzle.moves[: 2 * MAX_MOVES]:
        moves[board.epd()] = move.uci()
        board.push(move)
    return moves
