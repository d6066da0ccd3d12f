"""What the exercises share that are played against the site. The answer is the solver's moves.

The site's part is worked out beforehand and kept in the instance as a script:

    script[position][solver's move] = [KEEPS or SPOILS, the reply, and for a mistake what follows]

Moves are in UCI. A move that keeps the result and has no reply has achieved the aim.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar

import chess

from puzzles.engines.messages import InputError, Json, Message, _, excerpt, notice
from puzzles.exercises.answers import as_list, unreadable
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, wrong
from puzzles.exercises.workload import NeedsWorker, in_request
from puzzles.subjects.chess.engine.drawing import draw
from puzzles.subjects.chess.engine.marks import Marks
from puzzles.subjects.chess.engine.notation import spell
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.engine.trajectories import trajectory_marks
from puzzles.subjects.chess.exercises.ideas import mate_marks
from puzzles.subjects.chess.exercises.pooled import Disguise, Pooled

KEEPS, SPOILS, UNPROVED = "+", "-", "?"
# From this length, the paths of the pieces say more than the final mate does.
MIN_DRAWN_PLIES = 12

Response = list[str]
Script = dict[str, dict[str, Response]]


@dataclass
class Game:
    board: chess.Board
    """With every move on its stack, but for a refutation."""
    moves: int = 0
    """The solver's."""
    sign: str = KEEPS
    refutation: list[chess.Move] = field(default_factory=list)
    is_achieved: bool = False

    def play(self, move: chess.Move, response: Response) -> None:
        self.sign, *line = response
        self.board.push(move)
        self.moves += 1
        if self.sign != KEEPS:
            self.refutation = [chess.Move.from_uci(each) for each in line]
        elif line:
            self.board.push_uci(line[0])
        else:
            self.is_achieved = True

    def turns(self) -> Iterator[tuple[chess.Board, chess.Move]]:
        """Each of the solver's moves, with the position before it."""
        board = self.board.root()
        for ply, move in enumerate(self.board.move_stack):
            if ply % 2 == 0:
                yield board.copy(stack=False), move
            board.push(move)


Opponent = Callable[[Game, chess.Move], Response]


class PlayedGame(Pooled):
    widget = "chess/exercises/play"
    ignores_moves_after_mistake: ClassVar[bool] = True
    """A program sends its whole line at once, without knowing where it goes wrong."""

    @abstractmethod
    def opponent(self, instance: Instance) -> Opponent:
        """For one game. It calls `require_worker` where the script has no response."""

    @abstractmethod
    def mark(self, instance: Instance, game: Game) -> Mark:
        """Of a game that is over."""

    def disguised(self, instance: Instance, disguise: Disguise) -> Instance:
        def position(key: str) -> str:
            """An EPD, which in a mate's script is followed by the moves that are left."""
            fields = key.split()
            return " ".join([disguise.board(chess.Board(" ".join(fields[:4]))).epd(), *fields[4:]])

        private = instance["private"]
        script = {
            position(key): {disguise.name(uci): disguise.names(rest) for uci, rest in entry.items()}
            for key, entry in private["script"].items()
        }
        lines = {
            key: disguise.names(private[key]) for key in ("solution", "line") if key in private
        }
        return {
            "public": shown(disguise.board(start_of(instance))),
            "private": private | lines | {"script": script},
        }

    def view(self, instance: Instance, answer: object) -> Json:
        game = self.played(instance, [] if answer is None else answer)
        return {
            "moves": [move.uci() for move in game.board.move_stack],
            "over": self.is_over(instance, game),
        }

    def judge(self, instance: Instance, answer: object) -> Mark:
        game = self.played(instance, answer)
        if self.is_over(instance, game):
            return self.mark(instance, game)
        if not game.moves:
            raise Malformed("unfinished", _("Make a move first."))
        words = _("The game is not over yet: the reply was %(move)s. Play on.")
        raise Malformed("unfinished", words, move=written(game.board.peek()))

    def replay(self, instance: Instance, answer: Any) -> Json:
        """The widget plays the moves of its view again, and then draws these marks."""
        try:
            with in_request():
                end = self.played(instance, answer).board
        except NeedsWorker:
            return {"marks": {}}
        is_short_mate = end.is_checkmate() and len(end.move_stack) < MIN_DRAWN_PLIES
        marks = mate_marks(end) if is_short_mate else trajectory_marks(end.root(), end.move_stack)
        return {"marks": marks.to_json()}

    def picture(self, instance: Instance, answer: Any = None) -> str:
        board = start_of(instance)
        moves = self.played(instance, answer or []).board.move_stack
        return draw(board, trajectory_marks(board, moves), instance["public"]["flipped"])

    def key(self, instance: Instance) -> Message:
        moves = self.played(instance, self.solution(instance)).board.move_stack
        line = start_of(instance).variation_san(moves)
        return notice("line", _("One way: %(moves)s"), moves=spell(line, "figurine"))

    def which_piece(self, instance: Instance) -> Message:
        words = _("Begin with the piece on %(at)s.")
        return notice("piece", words, at=self.solution(instance)[0][:2])

    def first_step(self, instance: Instance) -> Message:
        move = chess.Move.from_uci(self.solution(instance)[0])
        return notice("first", _("Begin with %(move)s."), move=written(move))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        """The last of each kind of mistake beside the solution."""
        solution, found = self.solution(instance), dict[str, list[str]]()
        for count in range(len(solution)):
            for move in list(self.played(instance, solution[:count]).board.legal_moves):
                game = self.played(instance, answer := [*solution[:count], move.uci()])
                if game.sign == SPOILS:
                    found[self.mark(instance, game).mistake] = answer
        return [found[code] for code in sorted(found, reverse=True)]

    def played(self, instance: Instance, answer: object) -> Game:
        game, opponent = Game(start_of(instance)), self.opponent(instance)
        moves = as_list(answer)
        if not all(isinstance(uci, str) for uci in moves):
            raise unreadable()
        for uci in moves:
            if game.sign == SPOILS and self.ignores_moves_after_mistake:
                break
            if self.is_over(instance, game):
                raise Malformed("over", _("The game ends before the last of these moves."))
            move = _legal_move(game.board, uci)
            game.play(move, opponent(game, move))
        return game

    def is_over(self, instance: Instance, game: Game) -> bool:
        ended = game.is_achieved or game.sign != KEEPS or game.board.is_game_over()
        return ended or game.moves == instance["private"]["limit"]


def start_of(instance: Instance) -> chess.Board:
    return chess.Board(instance["public"]["fen"])


def shown(board: chess.Board) -> Json:
    """The public part. The move that led to the position is highlighted."""
    last = {"last": board.peek().uci()} if board.move_stack else {}
    return {"fen": board.fen(), "flipped": board.turn == chess.BLACK} | last


def own_position(puzzle: Puzzle, ply: int = 0) -> chess.Board:
    """An author's position after so many half-moves, with the fifty-move count started afresh."""
    try:
        board = puzzle.up_to(ply).board()
    except InputError as error:
        if puzzle.fen is None:
            raise unfit(_("This question needs a legal position on the usual board.")) from None
        raise unfit(error.message.template, **error.message.values) from None
    board.halfmove_clock = 0
    if not any(board.legal_moves) or board.is_insufficient_material():
        raise unfit(_("The game is already over in this position. Set up an earlier one."))
    return board


def written(move: chess.Move) -> str:
    """By its squares, which read the same in every language."""
    promotion = spell(move.uci()[4:].upper(), "figurine")
    return f"{move.uci()[:2]}–{move.uci()[2:4]}{promotion}"


def refuted(game: Game, message: Message, mistake: str = "") -> Mark:
    """The last move is ringed, and arrows show what follows."""
    ring = Marks(rings={chess.square_name(game.board.peek().to_square): "wrong"})
    marks = trajectory_marks(game.board, game.refutation) | ring
    line = [move.uci() for move in game.refutation]
    return wrong(message, {"marks": marks.to_json(), "line": line}, mistake)


def _legal_move(board: chess.Board, uci: str) -> chess.Move:
    try:
        if move := board.parse_uci(uci):
            return move
    except ValueError:
        pass
    if board.move_stack:
        words = _("“%(move)s” is not a legal move after the reply %(reply)s.")
        raise Malformed("illegal", words, move=excerpt(uci), reply=written(board.peek()))
    raise Malformed("illegal", _("“%(move)s” is not a legal move here."), move=excerpt(uci))
