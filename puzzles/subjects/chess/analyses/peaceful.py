from dataclasses import replace

from puzzles.analyses.params import Choice
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _
from puzzles.subjects.chess.analyses.squares import cost_by_size, named
from puzzles.subjects.chess.engine.drawing import draw
from puzzles.subjects.chess.engine.proofs.peaceful import LETTERS, Peace
from puzzles.subjects.chess.engine.proofs.pictures import group_marks
from puzzles.subjects.chess.engine.puzzle import Puzzle

PIECE = Choice(
    "piece",
    _("Piece"),
    choices={"rook": _("Rook"), "bishop": _("Bishop"), "knight": _("Knight"), "king": _("King")},
    default="rook",
)


def cost(puzzle: Puzzle, piece: str) -> Cost:
    return Cost.SHORT if piece == "king" else cost_by_size(puzzle)


@analysis(
    "chess.peaceful",
    title=_("Peaceful pieces"),
    summary=_("The most pieces that do not attack each other, and the groups that prove it."),
    params=[PIECE],
    cost=cost,
)
def place_peacefully(puzzle: Puzzle, ctx: RunContext, piece: str) -> Json:
    best = Peace(puzzle.diagram, piece).best()
    placed = replace(puzzle.diagram, pieces=dict.fromkeys(best.pieces, LETTERS[piece]))
    ctx.attach("picture.svg", lambda: draw(placed, group_marks(best.groups)))
    return {
        "piece": piece,
        "pieces": named(best.pieces),
        "groups": list(map(named, best.groups)),
        "proved": best.is_proved,
    }
