"""What the solver can draw on a board: a king's outcome on every square, and its good routes."""

from collections.abc import Iterator
from typing import NamedTuple

import chess

from puzzles.engines.messages import Json
from puzzles.subjects.chess.engine.board import Diagram, Square, king_of
from puzzles.subjects.chess.engine.endings.play import Endings
from puzzles.subjects.chess.engine.endings.proofs import Doubt
from puzzles.subjects.chess.engine.endings.tablebase import claims_for
from puzzles.subjects.chess.engine.endings.verdicts import Bounds, Outcome
from puzzles.subjects.chess.engine.geometry.paths import shortest_paths

MAX_ROUTES = 500

Route = tuple[chess.Square, ...]
Line = tuple[chess.Move, ...]
Step = tuple[Bounds, dict[bytes, chess.Move]]


def with_kings(board: chess.Board, kings: dict[chess.Color, chess.Square]) -> chess.Board | None:
    """The position with kings set down elsewhere; None if that is not legal."""
    moved = board.copy(stack=False)
    moved.ep_square, moved.castling_rights = None, chess.BB_EMPTY
    for colour in kings:
        moved.remove_piece_at(king_of(board, colour))
    for colour, square in kings.items():
        if moved.piece_type_at(square):
            return None
        moved.set_piece_at(square, chess.Piece(chess.KING, colour))
    return None if moved.was_into_check() else moved


def outcome_map(endings: Endings, board: chess.Board, king: chess.Color) -> dict[str, Outcome]:
    """For the king's own side, wherever it may stand, with the same side to move."""
    endings.settled(board)
    placed = {at: each for at in chess.SQUARES if (each := with_kings(board, {king: at}))}
    for each in placed.values():
        each.ep_square = board.ep_square
    found: dict[chess.Square, Bounds] = {}

    def doubts() -> Iterator[Doubt]:
        found.update({at: endings.bounds(each) for at, each in placed.items()})
        for at, each in placed.items():
            yield from endings.doubts(each, claims_for(found[at], board.turn))

    endings.pursue_map(board, f"{chess.COLOR_NAMES[king]} {board.epd()}", doubts)
    return {
        chess.square_name(at): (each if king == board.turn else each.opposite()).outcome
        for at, each in found.items()
    }


def shortest_routes(board: chess.Board, end: chess.Square) -> list[Route]:
    """Of the king to move, avoiding pieces and what pawns attack, but not the other king."""
    start = king_of(board, board.turn)
    barred = board.occupied & ~board.kings & ~(1 << end & board.occupied_co[not board.turn])
    for pawn in board.pieces(chess.PAWN, not board.turn):
        barred |= chess.BB_PAWN_ATTACKS[not board.turn][pawn]
    diagram = Diagram(pieces={Square.of(start): "K"})
    avoid = [Square.of(square) for square in chess.scan_forward(barred)]
    paths = shortest_paths(diagram, Square.of(start), Square.of(end), avoid)
    routes = (tuple(chess.square(*at) for at in path) for path in paths.listed(MAX_ROUTES))
    return sorted(routes) if start != end else []


def king_routes(endings: Endings, board: chess.Board, end: chess.Square) -> list[Json]:
    """Each shortest route of the king to move, walked step by step against every defence."""
    goal = endings.settled(board)
    routes: list[Json] = []

    def doubts() -> set[Doubt]:
        checker = _RouteChecker(endings, board, goal)
        routes[:] = [checker.judge(route) for route in shortest_routes(board, end)]
        return checker.doubts

    endings.pursue_map(board, f"{chess.square_name(end)} {board.epd()}", doubts)
    return routes


class _Walk(NamedTuple):
    """Where a route's first steps may lead, and the worst that has been met on the way."""

    lines: dict[bytes, Line]
    """By packed position, one way to it."""
    bounds: Bounds
    fails_at: int | None = None
    barred: bool = False
    defence: Line = ()


class _RouteChecker:
    def __init__(self, endings: Endings, board: chess.Board, goal: Bounds) -> None:
        self.endings, self.goal = endings, goal
        self.board = board.copy(stack=False)
        self.doubts: set[Doubt] = set()
        self._walks: dict[Route, _Walk] = {}
        self._steps: dict[tuple[bytes, chess.Square], Step | None] = {}

    def judge(self, route: Route) -> Json:
        walk, board = self._walk(route), self.board.copy()
        return {
            "squares": [chess.square_name(square) for square in route],
            "outcome": walk.bounds.outcome.value,
            "keeps": walk.fails_at is None and walk.bounds.is_proved,
            "fails_at": walk.fails_at,
            "barred": walk.barred,
            "defence": [board.san_and_push(move) for move in walk.defence],
        }

    def _walk(self, route: Route) -> _Walk:
        if len(route) == 1:
            return _Walk({self.board.pack(): ()}, self.goal)
        if route not in self._walks:
            walk = self._walk(route[:-1])
            self._walks[route] = walk if walk.fails_at else self._extend(walk, route)
        return self._walks[route]

    def _extend(self, walk: _Walk, route: Route) -> _Walk:
        move, index = chess.Move(*route[-2:]), len(route) - 1
        low, high = walk.bounds
        lines: dict[bytes, Line] = {}
        refutation, blockade = None, None
        for position, line in walk.lines.items():
            if (position, move.to_square) not in self._steps:
                self._steps[position, move.to_square] = self._step(position, move)
            step = self._steps[position, move.to_square]
            if step is None:
                blockade = line
                continue
            bounds, replies = step
            if bounds.high < min(high, self.goal.low):
                refutation = (*line, move)
            low, high = min(low, bounds.low), min(high, bounds.high)
            for after, reply in replies.items():
                if after not in lines:
                    lines[after] = (*line, move, reply)
        if refutation is not None:
            return _Walk({}, Bounds(low, high), index, False, refutation)
        if blockade is not None:
            return _Walk({}, Bounds(low, high), index, True, blockade)
        return _Walk(lines, Bounds(low, high))

    def _step(self, position: bytes, move: chess.Move) -> Step | None:
        """What a step is worth, and the replies to it; None if it is not legal."""
        board = chess.Board.from_packed(position)
        if not board.is_legal(move):
            return None
        board.push(move)
        bounds = self.endings.bounds(board).opposite()
        if bounds.low < self.goal.high:
            self.doubts.update(self.endings.doubts(board, claims_for(bounds, self.board.turn)))
        replies = {}
        # A promotion changes the game, and ends the walk with the result kept.
        for reply in [each for each in board.legal_moves if not each.promotion]:
            board.push(reply)
            replies[board.pack(ignore_counters=True)] = reply
            board.pop()
        return bounds, replies
