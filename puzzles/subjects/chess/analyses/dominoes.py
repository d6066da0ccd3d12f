from puzzles.analyses.registry import analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _
from puzzles.subjects.chess.analyses.squares import cost_by_size, named
from puzzles.subjects.chess.engine.drawing import draw
from puzzles.subjects.chess.engine.proofs.dominoes import Dominoes
from puzzles.subjects.chess.engine.proofs.graphs import bare
from puzzles.subjects.chess.engine.proofs.pictures import crowded_marks, tiling_marks
from puzzles.subjects.chess.engine.puzzle import Puzzle


@analysis(
    "chess.dominoes",
    title=_("Dominoes"),
    summary=_("A way to cover the board with dominoes, or the squares that prove there is none."),
    cost=cost_by_size,
)
def cover_with_dominoes(puzzle: Puzzle, ctx: RunContext) -> Json:
    board = Dominoes(puzzle.diagram)
    most, crowded = board.most(), sorted(board.crowded())
    neighbours = sorted(board.neighbours(crowded))
    marks = crowded_marks(crowded, neighbours) if crowded else tiling_marks(most)
    ctx.attach("picture.svg", lambda: draw(bare(puzzle.diagram), marks))
    return {
        "tiling": None if crowded else list(map(named, most)),
        "crowded": named(crowded) or None,
        "neighbours": named(neighbours),
        "most": len(most),
        "dark": len(board.dark),
        "light": len(board.light),
    }
