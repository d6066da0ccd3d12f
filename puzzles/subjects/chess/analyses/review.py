import chess

from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import InputError, Json, _
from puzzles.subjects.chess.engine.drawing import draw
from puzzles.subjects.chess.engine.endings.pictures import mistake_marks
from puzzles.subjects.chess.engine.endings.review import review
from puzzles.subjects.chess.engine.endings.solver import Solver
from puzzles.subjects.chess.engine.endings.structure import EXACT_PIECES
from puzzles.subjects.chess.engine.endings.tablebase import unknown_reason
from puzzles.subjects.chess.engine.puzzle import Puzzle


def cost(puzzle: Puzzle) -> Cost:
    start = puzzle.start()
    if not puzzle.moves:
        raise InputError("no-moves", _("There are no moves to check. Play some, or paste a game."))
    return Cost.SHORT if start.piece_count() <= EXACT_PIECES else Cost.LONG


@analysis(
    "chess.review",
    title=_("Find the mistakes"),
    summary=_("Each move of an ending that changed the result, with its refutation."),
    cost=cost,
    version=2,
)
def review_game(puzzle: Puzzle, ctx: RunContext) -> Json:
    start = puzzle.start()
    moves = review(Solver(ctx), start, puzzle.moves)
    mistakes = [move for move in moves if move["mistake"]]
    unknown = [move for move in moves if not move["judged"]]

    def picture() -> str:
        if mistakes:
            return draw(chess.Board(mistakes[0]["fen"]), mistake_marks(mistakes[0]))
        return draw(puzzle.board())

    ctx.attach("picture.svg", picture)
    return {
        "fen": start.fen(),
        "moves": moves,
        "mistakes": len(mistakes),
        "unknown": len(unknown),
        "reason": unknown_reason(chess.Board(unknown[0]["fen"])).to_json() if unknown else None,
    }
