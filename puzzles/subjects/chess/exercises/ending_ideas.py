"""Naming the idea of an ending that has been won or saved."""

from collections.abc import Iterator

import chess

from puzzles.engines.messages import Message, _, notice
from puzzles.subjects.chess.engine.board import king_of, played
from puzzles.subjects.chess.exercises.games import KEEPS, Game, Script, written
from puzzles.subjects.chess.exercises.ideas import mate_idea, sacrifice, underpromotion

# With so many pawns, the kings' duel is seldom a plain opposition.
MANY_PAWNS = 5

name = chess.square_name


def nears(move: chess.Move, squares: list[chess.Square]) -> bool:
    distance = chess.square_distance
    return any(distance(move.to_square, at) < distance(move.from_square, at) for at in squares)


def aims(board: chess.Board, colour: chess.Color) -> tuple[list[int], list[int]]:
    """Where the enemy pawns will promote, and the squares in front of the king's own."""
    ahead, last = (8, 0) if colour == chess.WHITE else (-8, 56)
    chase = [last + square % 8 for square in board.pieces(chess.PAWN, not colour)]
    return chase, [square + ahead for square in board.pieces(chess.PAWN, colour)]


def winning_ideas(game: Game, script: Script) -> Iterator[Message]:
    """The most striking first."""
    end = game.board
    if end.is_checkmate():
        yield mate_idea(end)
    last_board, last = list(game.turns())[-1]
    queening = script.get(last_board.epd(), {}).get(f"{last.uci()[:4]}q", [KEEPS])
    if underpromotion(end) is not None and queening[0] != KEEPS:
        words = _("An underpromotion: a queen on %(at)s would not have won, and this piece does.")
        yield notice("underpromotion", words, at=name(last.to_square))
    if (square := _triangulation(end)) is not None:
        words = _("Triangulation: your king came back to %(at)s with the other side to move.")
        yield notice("triangulation", words, at=name(square))
    if last.promotion and (square := sacrifice(end)) is not None:
        words = _("A breakthrough: the sacrifice on %(square)s let a pawn through to %(at)s.")
        yield notice("breakthrough", words, square=name(square), at=name(last.to_square))
    yield from _king_duels(game, script)
    words = _("Technique: every move kept the win, until %(move)s brought it home.")
    yield notice("technique", words, move=written(last))


def saving_ideas(game: Game, script: Script) -> Iterator[Message]:
    end = game.board
    if end.is_stalemate():
        words = _("Stalemate: the king on %(at)s is not in check, and no move is left.")
        yield notice("stalemate", words, at=name(king_of(end, end.turn)))
    for board, move in _only_king_moves(game, script):
        if all(nears(move, squares) for squares in aims(board, board.turn)):
            words = _("Two aims at once: %(move)s both chased their pawn and neared your own.")
            yield notice("two-aims", words, move=written(move))
    for board, move in _only_king_moves(game, script):
        chase, escort = aims(board, board.turn)
        rival = king_of(board, not board.turn)
        runners = board.pieces(chess.PAWN, not board.turn)
        is_alone = all(chess.square_distance(rival, pawn) > 2 for pawn in runners)
        if is_alone and not escort and nears(move, chase):
            words = _("The rule of the square: from %(at)s your king is in time to stop the pawn.")
            yield notice("square", words, at=name(move.to_square))
    yield from _king_duels(game, script)
    last_board, last = list(game.turns())[-1]
    if last.promotion:
        words = _("The race is a draw: your pawn reached %(at)s in time.")
        yield notice("race", words, at=name(last.to_square))
    if last_board.is_capture(last) or end.is_insufficient_material():
        words = _("Nothing is left to win with: after %(move)s the other side cannot mate.")
        yield notice("bare", words, move=written(end.peek()))
    words = _("You held the draw: not one of your moves, up to %(move)s, gave anything away.")
    yield notice("held", words, move=written(last))


def _king_duels(game: Game, script: Script) -> Iterator[Message]:
    for board, move in _only_king_moves(game, script):
        at, rival = move.to_square, king_of(board, not board.turn)
        apart = sorted([abs(at % 8 - rival % 8), abs(at // 8 - rival // 8)])
        if board.pawns.bit_count() >= MANY_PAWNS:
            words = _("Corresponding squares: with the other king on %(rival)s, only %(at)s works.")
            yield notice("corresponding", words, at=name(at), rival=name(rival))
        if apart in ([0, 2], [0, 4], [0, 6]):
            words = _(
                "The opposition: on %(at)s your king faced the one on %(rival)s, which had to "
                "move, and so to give way."
            )
            yield notice("opposition", words, at=name(at), rival=name(rival))
        if apart[1] == 2 and nears(move, list(board.pieces(chess.PAWN, not board.turn))):
            words = _("Shouldering: on %(at)s your king neared the pawn and barred the other king.")
            yield notice("shouldering", words, at=name(at))


def _only_king_moves(game: Game, script: Script) -> Iterator[tuple[chess.Board, chess.Move]]:
    """In a pawn ending, the king's steps that alone kept the result."""
    for board, move in game.turns():
        responses = script.get(board.epd(), {})
        is_only = sum(sign == KEEPS for sign, *_line in responses.values()) == 1 < len(responses)
        is_step = board.piece_type_at(move.from_square) == chess.KING and not board.is_capture(move)
        if is_only and is_step and board.occupied == board.pawns | board.kings:
            yield board, move


def _triangulation(end: chess.Board) -> chess.Square | None:
    """The king's square when a position came back with the other side to move."""
    board = end.root()
    side, seen = board.turn, {board.board_fen(): board.turn}
    for move in end.move_stack:
        board = played(board, move)
        if seen.setdefault(board.board_fen(), board.turn) != board.turn and board.turn != side:
            return king_of(board, side)
    return None
