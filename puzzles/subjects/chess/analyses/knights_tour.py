from puzzles.analyses.registry import Cost, analysis
from puzzles.engines import tours
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _
from puzzles.subjects.chess.analyses.squares import named
from puzzles.subjects.chess.engine.drawing import draw
from puzzles.subjects.chess.engine.proofs.graphs import bare
from puzzles.subjects.chess.engine.proofs.pictures import parts_marks, round_marks
from puzzles.subjects.chess.engine.proofs.tour import check_size, knight_graph, search_tour
from puzzles.subjects.chess.engine.puzzle import Puzzle


def cost(puzzle: Puzzle) -> Cost:
    check_size(puzzle.diagram)
    return Cost.SHORT


@analysis(
    "chess.knights-tour",
    title=_("The knight's tour"),
    summary=_("A closed tour of every square, or the squares that prove there is none."),
    cost=cost,
)
def find_tour(puzzle: Puzzle, ctx: RunContext) -> Json:
    check_size(puzzle.diagram)
    graph = knight_graph(puzzle.diagram)
    found = search_tour(graph)
    if found.removed is None:
        parts, marks = [], round_marks(found.tour or [], graph)
    else:
        parts, marks = tours.pieces(graph, found.removed), parts_marks(graph, found.removed)
    ctx.attach("picture.svg", lambda: draw(bare(puzzle.diagram), marks))
    return {
        "exists": bool(found.tour) if found.is_settled else None,
        "tour": found.tour and named(found.tour),
        "removed": found.removed and named(found.removed),
        "parts": list(map(named, parts)),
    }
