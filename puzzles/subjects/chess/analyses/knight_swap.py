from dataclasses import replace

from puzzles.analyses.params import Names
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _
from puzzles.subjects.chess.analyses.squares import named
from puzzles.subjects.chess.engine.drawing import draw
from puzzles.subjects.chess.engine.marks import Marks
from puzzles.subjects.chess.engine.proofs.pictures import goal_marks, move_marks, round_marks
from puzzles.subjects.chess.engine.proofs.swap import wished_swap
from puzzles.subjects.chess.engine.puzzle import Puzzle

HELP = _("Such as a1, c3. Left out, where the other colour stands.")
WHITE = Names("white", _("The white knights end on"), separators=";, ", help=HELP)
BLACK = Names("black", _("The black knights end on"), separators=";, ", help=HELP)


def cost(puzzle: Puzzle, white: list[str] | None, black: list[str] | None) -> Cost:
    wished_swap(puzzle.diagram, white, black)
    return Cost.SHORT


@analysis(
    "chess.knight-swap",
    title=_("Guarini's knights"),
    summary=_("The fewest moves in which the knights change places, or why they cannot."),
    params=[WHITE, BLACK],
    cost=cost,
)
def swap_knights(
    puzzle: Puzzle, ctx: RunContext, white: list[str] | None, black: list[str] | None
) -> Json:
    swap = wished_swap(puzzle.diagram, white, black)
    ring = swap.proof()
    moves = None if ring else swap.fewest_moves()
    lines = Marks(arrows=round_marks(ring or [], swap.graph).arrows)
    marks = goal_marks(swap.goal) | lines | move_marks(dict.fromkeys(moves or []))
    ctx.attach("picture.svg", lambda: draw(replace(puzzle.diagram, pieces=swap.start), marks))
    return {"moves": moves and list(map(named, moves)), "ring": ring and named(ring)}
