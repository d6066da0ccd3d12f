"""Find the moves of a puzzle's main line. Any other mate is right too."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

import chess

from puzzles.analyses.params import Integer
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Mark, right
from puzzles.subjects.chess.engine.board import played
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises import games
from puzzles.subjects.chess.exercises.attacks import attacks
from puzzles.subjects.chess.exercises.games import (
    KEEPS,
    Game,
    Opponent,
    PlayedGame,
    Response,
    Script,
    written,
)
from puzzles.subjects.chess.exercises.ideas import mate_idea, sacrifice, worth
from puzzles.subjects.chess.exercises.mate import MISTAKES, missed_mate
from puzzles.subjects.chess.exercises.mate_search import (
    BRIEF_SEARCH,
    MateSearch,
    TooDeep,
    positions,
)
from puzzles.subjects.chess.exercises.pooled import Prover

MAX_MOVES = 60
# Other mates are looked for this many moves ahead, or fewer where the search is too long.
MAX_HORIZON = 5

HEADLINES = {
    chess.WHITE: _("White to move: find the line"),
    chess.BLACK: _("Black to move: find the line"),
}
PROVED_PROMPTS = {
    chess.WHITE: _("You are White. Find the combination: it forces mate in %(n)s."),
    chess.BLACK: _("You are Black. Find the combination: it forces mate in %(n)s."),
}
UNPROVED_PROMPTS = {
    chess.WHITE: _(
        "You are White. Moves to find: %(n)s. The line is the author's word, and is not proved."
    ),
    chess.BLACK: _(
        "You are Black. Moves to find: %(n)s. The line is the author's word, and is not proved."
    ),
}


class Line(PlayedGame):
    name = "chess.line"
    title = _("Find the combination")
    summary = _("Find the moves of a game or a study, one by one. Any other mate is right too.")
    mistakes = MISTAKES
    offer_rank = 1
    params = (
        Integer(
            "skip",
            _("Half-moves to skip"),
            help=_("They are played first. The solver has the side that is then to move."),
        ),
    )

    def candidates(self, random: Random, level: int) -> Iterator[chess.Board]:
        return attacks(random)

    def prover(self, level: int) -> Prover:
        """A mate by checks with a sacrifice, one move longer than the level."""
        checking, search = MateSearch(chess.WHITE, checks_only=True), MateSearch(chess.WHITE)

        def prove(board: chess.Board) -> Instance | None:
            nonlocal checking, search
            if not _is_combination(checking, search, board, level):
                return None
            # Each with a new budget.
            checking, search = MateSearch(chess.WHITE, checks_only=True), MateSearch(chess.WHITE)
            return _instance(board, checking.line(board, level + 1))

        return prove

    def adapt(self, puzzle: Puzzle, random: Random, level: int) -> Instance:
        return self.challenge(puzzle, {})

    def pose(self, puzzle: Puzzle, params: Json) -> Instance:
        moves, skip = puzzle.moves, params["skip"]
        if not moves:
            raise unfit(_("This question needs a line. Play its moves, or paste a PGN."))
        ends_in_mate = puzzle.board().is_checkmate()
        if skip is None:
            skip = int(ends_in_mate and len(moves) % 2 == 0)
        line = moves[skip:]
        if not line:
            words = _("That leaves no move to find. Half-moves in the line: %(n)s.")
            raise unfit(words, n=len(moves))
        if ends_in_mate and len(line) % 2 == 0:
            raise unfit(_("The solver would be mated. Skip one half-move more, or one fewer."))
        if len(line) > 2 * MAX_MOVES:
            words = _("The line is too long. Half-moves to skip: at least %(n)s.")
            raise unfit(words, n=len(moves) - 2 * MAX_MOVES)
        if not all(line):
            raise unfit(_("A side passes in this line. Take that move out."))
        instance = _instance(games.own_position(puzzle, skip), line)
        game = Game(games.start_of(instance))
        for move in line[:-1]:
            game.board.push(move)
            if game.board.is_game_over():
                raise unfit(_("The game is drawn before the line ends. Cut the line short."))
        return instance

    def difficulty(self, instance: Instance) -> int:
        return min(max(len(self.solution(instance)) - 1, 1), 3)

    def opponent(self, instance: Instance) -> Opponent:
        private, search = instance["private"], MateSearch(games.start_of(instance).turn)
        line = private["line"]

        def respond(game: Game, move: chess.Move) -> Response:
            moves = [each.uci() for each in [*game.board.move_stack, move]]
            if moves == line[: len(moves)]:
                return [KEEPS, *line[len(moves) : len(moves) + 1]]
            left_at = next(ply for ply, uci in enumerate(moves) if uci != line[ply]) // 2
            deadline = min(private["limit"], left_at + private["horizon"])
            return search.scripted(private["script"], game.board, move, deadline - game.moves)

        return respond

    def mark(self, instance: Instance, game: Game) -> Mark:
        private = instance["private"]
        if game.sign == KEEPS:
            return right(mate_idea(game.board) if game.board.is_checkmate() else _summary(game))
        if private["is_proved"]:
            return missed_mate(game, private["limit"])
        # The reply only escapes a quick mate, so it must not pass for a refutation.
        game.refutation = []
        words = _("%(move)s is not the author's move, and it forces no quick mate.")
        return games.refuted(game, notice("off-line", words, move=written(game.board.peek())))

    def headline(self, instance: Instance) -> Message:
        return notice("headline", HEADLINES[games.start_of(instance).turn])

    def prompt(self, instance: Instance) -> Message:
        prompts = PROVED_PROMPTS if instance["private"]["is_proved"] else UNPROVED_PROMPTS
        words = prompts[games.start_of(instance).turn]
        return notice("prompt", words, n=instance["private"]["limit"])

    def hints(self, instance: Instance) -> list[Message]:
        words = _("Look first at checks, then at captures, then at threats.")
        return [notice("forcing", words), self.which_piece(instance), self.first_step(instance)]


def _is_combination(
    checking: MateSearch, search: MateSearch, board: chess.Board, level: int
) -> bool:
    if checking.shortest(board, level + 1) != level + 1 or search.mates(board, level):
        return False
    end = played(board, *checking.line(board, level + 1))
    return sacrifice(end) is not None and len(search.keys(board, level + 1)) == 1


def _instance(board: chess.Board, line: list[chess.Move]) -> Instance:
    turns, ucis = positions(board, line), [move.uci() for move in line]
    horizon, script, is_proved = _other_mates(turns, line)
    return {
        "public": games.shown(board),
        "private": {
            "line": ucis,
            "limit": len(turns),
            "horizon": horizon,
            "script": script,
            "is_proved": is_proved,
            "solution": ucis[::2],
        },
    }


def _other_mates(turns: list[chess.Board], line: list[chess.Move]) -> tuple[int, Script, bool]:
    """How far ahead mates are found, their script, and whether the line itself forces mate."""
    limit = len(turns)
    for horizon in range(limit if limit <= MAX_HORIZON else 3, 1, -1):
        search = MateSearch(turns[0].turn, budget=BRIEF_SEARCH)
        needed = [(board, min(horizon, limit - done)) for done, board in enumerate(turns)]
        with suppress(TooDeep):
            script = search.script(needed)
            signs = {
                search.scripted(script, board, move, left)[0]
                for (board, left), move in zip(needed, line[::2], strict=True)
            }
            return horizon, script, signs == {KEEPS}
    last = MateSearch(turns[0].turn).respond(turns[0], line[0], 1)
    return 1, {}, last == [KEEPS]


def _summary(game: Game) -> Message:
    """Of a line that ends without mate."""
    start, end = game.board.root(), game.board
    move = written(end.move_stack[0])
    if end.is_stalemate():
        words = _("Stalemate: the line that begins with %(move)s leaves no legal move.")
        return notice("stalemate", words, move=move)
    if (gain := _balance(end, start.turn) - _balance(start, start.turn)) > 0:
        words = _("The author's line from %(move)s wins material: %(n)s, counted in pawns.")
        return notice("material", words, move=move, n=gain)
    if (square := sacrifice(end)) is not None:
        words = _("A sacrifice on %(at)s is the point of the author's line, and you found it all.")
        return notice("sacrifice", words, at=chess.square_name(square))
    words = _("You found the author's whole line, whose key is %(move)s.")
    return notice("line", words, move=move)


def _balance(board: chess.Board, side: chess.Color) -> int:
    pieces = board.piece_map().items()
    return sum(worth(board, at) * (1 if piece.color == side else -1) for at, piece in pieces)
