"""Force mate in so many moves, against the most stubborn defence."""

import re
from collections.abc import Iterator
from contextlib import suppress
from random import Random

import chess

from puzzles.analyses.params import Integer
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Mark, Record, right
from puzzles.subjects.chess.analyses.problem import CHECKS_ONLY
from puzzles.subjects.chess.engine.board import king_of, played
from puzzles.subjects.chess.engine.problems.stipulation import stipulation_in
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises import games
from puzzles.subjects.chess.exercises.attacks import attacks
from puzzles.subjects.chess.exercises.games import KEEPS, Game, Opponent, PlayedGame, written
from puzzles.subjects.chess.exercises.ideas import mate_idea, worth
from puzzles.subjects.chess.exercises.mate_search import (
    BRIEF_SEARCH,
    MateSearch,
    TooDeep,
    positions,
)
from puzzles.subjects.chess.exercises.pooled import Prover

MAX_MOVES = 20
# So that a mate in one is not simply the only check.
MIN_CHECKS = 3

HEADLINES = {
    chess.WHITE: _("White to move and mate in %(n)s"),
    chess.BLACK: _("Black to move and mate in %(n)s"),
}
PROMPTS = {
    chess.WHITE: _("You are White. Force mate in %(n)s, whatever Black does."),
    chess.BLACK: _("You are Black. Force mate in %(n)s, whatever White does."),
}
ONE_MOVE_PROMPTS = {
    chess.WHITE: _("You are White. Find the move that mates."),
    chess.BLACK: _("You are Black. Find the move that mates."),
}
CHECKING_PROMPTS = {
    chess.WHITE: _("You are White. Give check with every move, and mate in %(n)s."),
    chess.BLACK: _("You are Black. Give check with every move, and mate in %(n)s."),
}
MISTAKES = {
    "only-check": _("A check, but not a mate"),
    "too-slow": _("A move that leaves time to defend"),
}


class Mate(PlayedGame):
    name = "chess.mate"
    title = _("Find the mate")
    summary = _("Force mate in a few moves, against the most stubborn defence.")
    mistakes = MISTAKES
    record = Record(_("Moves"))
    offer_rank = 2
    params = (
        Integer(
            "moves",
            _("Moves to mate"),
            least=1,
            most=MAX_MOVES,
            help=_("Left out, it is the file's stipulation, or else the shortest mate."),
        ),
        CHECKS_ONLY,
    )

    def candidates(self, random: Random, level: int) -> Iterator[chess.Board]:
        return attacks(random)

    def prover(self, level: int) -> Prover:
        """A mate in as many moves as the level, with one key that wins no piece."""
        search = MateSearch(chess.WHITE)

        def prove(board: chess.Board) -> Instance | None:
            nonlocal search
            if not _is_fair(search, board, level):
                return None
            search = MateSearch(chess.WHITE)  # with a new budget
            return _instance(search, board, level)

        return prove

    def adapt(self, puzzle: Puzzle, random: Random, level: int) -> Instance:
        return self.challenge(puzzle, {})

    def pose(self, puzzle: Puzzle, params: Json) -> Instance:
        tags = {name.lower(): text for name, text in puzzle.tags.items()}
        limit = params["moves"] or _stipulated(tags)
        checks_only = params["checks_only"] or CHECKS_ONLY.clean(tags.get("checksonly"))
        starts = _starts(puzzle, limit, "stipulation" in tags)
        board, shortest = _shortest(starts, limit, checks_only)
        if limit and shortest > limit:
            words = _("There is no mate in %(n)s; the shortest is in %(shortest)s.")
            raise unfit(words, n=limit, shortest=shortest)
        search = MateSearch(board.turn, checks_only=checks_only)
        try:
            instance = _instance(search, board, limit or shortest)
        except TooDeep:
            words = _("There are too many lines to check. The shortest mate is in %(n)s.")
            raise unfit(words, n=shortest) from None
        if checks_only:
            instance["private"]["checks_only"] = True
        return instance

    def difficulty(self, instance: Instance) -> int:
        return min(len(self.solution(instance)), 3)

    def opponent(self, instance: Instance) -> Opponent:
        private = instance["private"]
        search = MateSearch(games.start_of(instance).turn, checks_only="checks_only" in private)
        return lambda game, move: search.scripted(
            private["script"], game.board, move, private["limit"] - game.moves
        )

    def is_over(self, instance: Instance, game: Game) -> bool:
        """A problem knows no draw by repetition."""
        return game.is_achieved or game.sign != KEEPS

    def mark(self, instance: Instance, game: Game) -> Mark:
        if game.sign == KEEPS:
            return right(mate_idea(game.board), score=game.moves)
        return missed_mate(game, instance["private"]["limit"])

    def headline(self, instance: Instance) -> Message:
        words = HEADLINES[games.start_of(instance).turn]
        return notice("headline", words, n=instance["private"]["limit"])

    def prompt(self, instance: Instance) -> Message:
        prompts = CHECKING_PROMPTS if "checks_only" in instance["private"] else PROMPTS
        turn, limit = games.start_of(instance).turn, instance["private"]["limit"]
        if limit == 1:
            return notice("prompt", ONE_MOVE_PROMPTS[turn])
        return notice("prompt", prompts[turn], n=limit)

    def hints(self, instance: Instance) -> list[Message]:
        board, solution = games.start_of(instance), self.solution(instance)
        if len(solution) == 1:
            king = chess.square_name(king_of(board, not board.turn))
            words = _("Where can the king on %(at)s go? Find a check that leaves him nothing.")
            return [notice("flights", words, at=king), self.which_piece(instance)]
        if board.gives_check(chess.Move.from_uci(solution[0])):
            nudge = notice("check", _("Look at every check, even one that gives a piece away."))
        else:
            nudge = notice("quiet", _("The first move is not a check."))
        return [nudge, self.which_piece(instance), self.first_step(instance)]


def missed_mate(game: Game, limit: int) -> Mark:
    """For a move after which there is no mate in time."""
    move, is_check = written(game.board.peek()), game.board.is_check()
    if game.board.is_stalemate():
        words = _("%(move)s is stalemate: there is no move, but no check either.")
        return games.refuted(game, notice("stalemate", words, move=move))
    if not game.refutation:
        words = _("%(move)s is not a check, and here every move must be one.")
        return games.refuted(game, notice("no-check", words, move=move))
    if game.moves == limit:
        words = _("%(move)s is not mate: there is the reply %(reply)s.")
    else:
        words = _("%(move)s is met by %(reply)s, and then there is no mate in time.")
    message = notice("refuted", words, move=move, reply=written(game.refutation[0]))
    return games.refuted(game, message, "only-check" if is_check else "too-slow")


def _is_fair(search: MateSearch, board: chess.Board, moves: int) -> bool:
    if search.shortest(board, moves) != moves:
        return False
    key, *others = search.keys(board, moves)
    checks = sum(played(board, move).is_check() for move in board.legal_moves)
    return not others and worth(board, key.to_square) <= 1 and checks >= MIN_CHECKS


def _stipulated(tags: dict[str, str]) -> int | None:
    words = tags.get("stipulation") or tags.get("event", "")
    direct = re.fullmatch(r"#\s*([0-9]{1,2})", stipulation_in(words) or words.strip())
    return int(direct[1]) if direct and 0 < int(direct[1]) <= MAX_MOVES else None


def _starts(puzzle: Puzzle, limit: int | None, is_stipulated: bool) -> list[chess.Board]:
    """Where the task may begin. A file's moves either lead up to it or are its solution."""
    plies, is_set_up = len(puzzle.moves), puzzle.fen != chess.STARTING_FEN
    if not plies:
        return [games.own_position(puzzle)]
    end = puzzle.board()
    if end.is_checkmate():
        length = 2 * (limit or (MAX_MOVES if is_set_up else 1)) - 1
        return [games.own_position(puzzle, max(plies - length, (plies - 1) % 2))]
    if not is_set_up:
        return [games.own_position(puzzle, plies)]
    if is_stipulated or end.is_game_over():
        return [games.own_position(puzzle)]
    return [games.own_position(puzzle), games.own_position(puzzle, plies)]


def _shortest(
    starts: list[chess.Board], limit: int | None, checks_only: bool
) -> tuple[chess.Board, int]:
    """The start that has the shortest mate, and its length. Past the limit, only a brief search."""
    searches = {side: MateSearch(side, checks_only=checks_only) for side in chess.COLORS}
    searched = 0
    with suppress(TooDeep):
        for moves in range(1, MAX_MOVES + 1):
            for board in starts:
                if moves > (limit or 0):
                    searches[board.turn].budget = BRIEF_SEARCH
                if searches[board.turn].mates(board, moves):
                    return board, moves
            searched = moves
    if limit and limit > searched:
        words = _("There is no mate in %(n)s, and the search can go no deeper. Start nearer mate.")
    else:
        words = _("There is no mate in %(n)s or fewer. Change the position, or the side to move.")
    raise unfit(words, n=searched)


def _instance(search: MateSearch, board: chess.Board, limit: int) -> Instance:
    line = search.line(board, limit)
    needed = [(each, limit - done) for done, each in enumerate(positions(board, line))]
    solution = [move.uci() for move in line[::2]]
    return {
        "public": games.shown(board),
        "private": {"script": search.script(needed), "limit": limit, "solution": solution},
    }
