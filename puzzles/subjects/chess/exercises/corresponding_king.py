"""Place the defending king on a square that corresponds to the attacker's."""

from collections.abc import Hashable, Iterator, Mapping
from random import Random
from typing import Any

import chess

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Mark, right, wrong
from puzzles.subjects.chess.engine.board import Diagram, Square, king_of
from puzzles.subjects.chess.engine.endings import Outcome, overlays
from puzzles.subjects.chess.engine.endings.solver import Solver
from puzzles.subjects.chess.engine.endings.verdicts import WIN
from puzzles.subjects.chess.engine.marks import Marks, Shade
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.engine.trajectories import trajectory_marks
from puzzles.subjects.chess.exercises import boards, endings, structures
from puzzles.subjects.chess.exercises.pooled import Disguise, Pooled, Prover

# At the third level the kings correspond from afar.
STRUCTURES = {
    1: structures.LONE + structures.BLOCKED,
    2: structures.WITH_BACKWARD_PAWN + structures.WITH_PASSER,
    3: structures.WITH_BACKWARD_PAWN,
}
MAX_HOLDING = 5
# On a teacher's board the choice narrows round the king until no more than this share holds.
OWN_SHARE = 0.5
OWN_PIECES = 10
REFUTATION_PLIES = 5
DEFENCE_PLIES = 6


class CorrespondingKing(boards.OnBoard, Pooled):
    name = "chess.corresponding-king"
    title = _("Place the corresponding king")
    summary = _("Find where the defending king must stand so that the attacker cannot break in.")
    pool_size = 52
    mistakes = {
        "opposition": _("Standing face to face with the other king, where it does not help"),
        "wrong-turn": _("A square that holds only with the other side to move"),
    }

    def candidates(self, random: Random, level: int) -> Iterator[chess.Board]:
        return structures.with_kings(STRUCTURES[level], random, reach=6 if level == 3 else 4)

    def identity(self, board: chess.Board) -> Hashable:
        """The black king is taken off."""
        return board.pawns, king_of(board, chess.WHITE)

    def prover(self, level: int) -> Prover:
        solver = endings.pool_solver()

        def prove(board: chess.Board) -> Instance | None:
            outcomes = overlays.outcome_map(solver, board, chess.BLACK)
            holding, king = _holding(outcomes), king_of(board, chess.WHITE)
            if len(holding) > MAX_HOLDING or Outcome.UNKNOWN in outcomes.values():
                return None
            zugzwangs = _zugzwangs(solver, board, holding)
            distant = any(
                chess.square_distance(king, chess.parse_square(at)) > 2 for at in zugzwangs
            )
            fits = zugzwangs and distant == (level == 3)
            return _instance(solver, board, outcomes) if fits else None

        return prove

    def disguised(self, instance: Instance, disguise: Disguise) -> Instance:
        private, board = instance["private"], disguise.board(boards.diagram_of(instance).board())
        free = boards.squares_of(disguise.names(instance["public"]["open"]))
        public = boards.shown(Diagram.of(board)) | boards.tappable(free, "place")
        lines = {
            key: {disguise.name(at): disguise.names(line) for at, line in private[key].items()}
            for key in ("refutations", "defences")
        }
        squares = {key: disguise.names(private[key]) for key in ("saved_by_moving", "solution")}
        return {
            "public": public | {"man": "K" if disguise.exchanges else "k"},
            "private": {**lines, **squares},
        }

    def adapt(self, puzzle: Puzzle, random: Random, level: int) -> Instance:
        """The side to move attacks, and is drawn as White. Dots offer only proved squares."""
        solver, board = endings.new_solver(), endings.own_ending(puzzle, OWN_PIECES)
        board = board if board.turn == chess.WHITE else board.mirror()
        board.ep_square = None
        solver.verdict(board)
        king, proved, legal = king_of(board, chess.BLACK), {}, 0
        for square in chess.SQUARES:
            if placed := overlays.with_kings(board, {chess.BLACK: square}):
                legal += 1
                low, high = solver.bounds(placed)
                if low == WIN or high < WIN:
                    proved[square] = Outcome.LOSS if low == WIN else Outcome.DRAW
        for reach in range(7, 0, -1):
            near = {
                chess.square_name(square): outcome
                for square, outcome in proved.items()
                if chess.square_distance(square, king) <= reach
            }
            holding = _holding(near)
            if len(holding) <= OWN_SHARE * len(near) and _zugzwangs(solver, board, holding):
                dots = Marks(labels=dict.fromkeys(near, "●")) if len(near) < legal else None
                return _instance(solver, board, near, dots)
        raise unfit(_("This question needs a king to move that has a corresponding square."))

    def difficulty(self, instance: Instance) -> int:
        return min(len(boards.diagram_of(instance).pieces) - 1, 3)

    def judge(self, instance: Instance, answer: object) -> Mark:
        (square,), private = boards.tapped(instance, answer), instance["private"]
        if square.name not in private["refutations"]:
            words = _(
                "Corresponding squares: %(at)s answers %(king)s, for from there your king can "
                "meet every move of the other."
            )
            king = _attacker(instance).name
            return right(notice("corresponds", words, at=square.name, king=king))
        board = _with_king(instance, square)
        line = [chess.Move.from_uci(uci) for uci in private["refutations"][square.name]]
        words = _("With your king on %(at)s, you lose. The arrows show how it begins.")
        return wrong(
            notice("breaks-in", words, at=square.name),
            boards.witness(trajectory_marks(board, line) | Marks(rings={square.name: "wrong"})),
            _mistake(instance, square),
        )

    def replay(self, instance: Instance, answer: Any) -> Json:
        """The attacker tries, and the king answers. Older instances have no such lines."""
        (square,) = boards.tapped(instance, answer)
        board = _with_king(instance, square)
        pair = Marks(rings={square.name: "right", _attacker(instance).name: "right"})
        frames = [start := boards.frame(pair, Diagram.of(board))]
        for uci in instance["private"].get("defences", {}).get(square.name, []):
            board.push_uci(uci)
            frames.append(boards.frame(Marks(), Diagram.of(board)) | {"last": uci})
        return {"frames": [*frames, start]}

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Where is your king safe?"))

    def prompt(self, instance: Instance) -> Message:
        if instance["public"]["man"] == "k":
            words = _("White is to move. Place the black king where he does not lose.")
        else:
            words = _("Black is to move. Place the white king where he does not lose.")
        return notice("prompt", words)

    def hints(self, instance: Instance) -> list[Message]:
        square = self.solution(instance)[0]
        return [
            notice("break-in", _("Find the squares on which the other king would win at once.")),
            notice("answer", _("Your king needs an answer to each move of the other.")),
            notice("rank", _("A good square is on rank %(rank)s."), rank=square[1:]),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        """The key shows every square that holds."""
        holding = set(instance["public"]["open"]) - set(instance["private"]["refutations"])
        marks = Marks(shades=dict.fromkeys(sorted(holding), Shade("right"))) if answer else None
        return boards.picture_of(instance, marks)

    def wrong_answers(self, instance: Instance) -> list[Any]:
        losing = sorted(instance["private"]["refutations"])
        found = {_mistake(instance, Square.named(name)): [name] for name in losing}
        return [found[code] for code in sorted(found, reverse=True)]


def _holding(outcomes: Mapping[str, Outcome]) -> list[str]:
    return [name for name, outcome in outcomes.items() if outcome != Outcome.LOSS]


def _black_to_move(solver: Solver, board: chess.Board, name: str) -> Outcome | None:
    passed = board.copy(stack=False)
    passed.turn = chess.BLACK
    placed = overlays.with_kings(passed, {chess.BLACK: chess.parse_square(name)})
    return solver.bounds(placed).outcome if placed else None


def _zugzwangs(solver: Solver, board: chess.Board, holding: list[str]) -> list[str]:
    return [name for name in holding if _black_to_move(solver, board, name) == Outcome.LOSS]


def _attacker(instance: Instance) -> Square:
    return next(at for at, piece in boards.diagram_of(instance).pieces.items() if piece in "Kk")


def _with_king(instance: Instance, square: Square) -> chess.Board:
    board, king = boards.diagram_of(instance).board(), instance["public"]["man"]
    board.set_piece_at(chess.square(*square), chess.Piece.from_symbol(king))
    board.turn = king == "k"
    return board


def _mistake(instance: Instance, square: Square) -> str:
    king = _attacker(instance)
    if sorted([abs(king.file - square.file), abs(king.rank - square.rank)]) == [0, 2]:
        return "opposition"
    return "wrong-turn" if square.name in instance["private"]["saved_by_moving"] else ""


def _instance(
    solver: Solver, board: chess.Board, outcomes: Mapping[str, Outcome], dots: Marks | None = None
) -> Instance:
    holding, refutations, defences = _holding(outcomes), {}, {}
    for name in outcomes:
        placed = overlays.with_kings(board, {chess.BLACK: chess.parse_square(name)})
        if placed and name in holding:
            defences[name] = [move.uci() for move in solver.line(placed, DEFENCE_PLIES)]
        elif placed:
            refutations[name] = [move.uci() for move in solver.line(placed, REFUTATION_PLIES)]
    turned = {name: _black_to_move(solver, board, name) for name in outcomes}
    saved = [name for name in refutations if turned[name] in (Outcome.DRAW, Outcome.WIN)]
    pieces = {at: piece for at, piece in Diagram.of(board).pieces.items() if piece != "k"}
    free = boards.tappable(boards.squares_of(outcomes), "place")
    return {
        "public": boards.shown(Diagram(pieces=pieces), dots) | free | {"man": "k"},
        "private": {
            "refutations": refutations,
            "defences": defences,
            "saved_by_moving": saved,
            "solution": [next(name for name in holding if turned[name] == Outcome.LOSS)],
        },
    }
