from puzzles.analyses.params import Flag
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import InputError, Json, _
from puzzles.subjects.chess.analyses.ending import solving_cost
from puzzles.subjects.chess.engine.drawing import draw
from puzzles.subjects.chess.engine.endings.corresponding import correspondence
from puzzles.subjects.chess.engine.endings.pictures import number_marks
from puzzles.subjects.chess.engine.endings.proofs import LARGE_ALLOWANCE, SMALL_ALLOWANCE
from puzzles.subjects.chess.engine.endings.solver import Solver
from puzzles.subjects.chess.engine.endings.tablebase import unsupported_reason
from puzzles.subjects.chess.engine.puzzle import Puzzle


def cost(puzzle: Puzzle, thorough: bool) -> Cost:
    board = puzzle.board()
    board.set_castling_fen("-")
    if reason := unsupported_reason(board):
        raise InputError.of(reason)
    return solving_cost(board)


@analysis(
    "chess.corresponding",
    title=_("Corresponding squares"),
    summary=_("Every placing of the two kings in which whoever has to move comes off worse."),
    params=[
        Flag(
            "thorough",
            _("Search longer"),
            help=_(
                "With more than four pieces, spend up to a minute to leave fewer pairs undecided."
            ),
        )
    ],
    cost=cost,
    version=2,
)
def find_corresponding(puzzle: Puzzle, ctx: RunContext, thorough: bool) -> Json:
    board = puzzle.board()
    result = correspondence(Solver(ctx), board, LARGE_ALLOWANCE if thorough else SMALL_ALLOWANCE)
    ctx.attach("picture.svg", lambda: draw(board, number_marks(result["numbers"])))
    return result
