from dataclasses import replace

from puzzles.analyses.params import Choice
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _
from puzzles.subjects.chess.analyses.squares import cost_by_size, named
from puzzles.subjects.chess.engine.drawing import draw
from puzzles.subjects.chess.engine.marks import Marks
from puzzles.subjects.chess.engine.proofs.corner import LETTERS, CornerGame
from puzzles.subjects.chess.engine.proofs.pictures import losing_marks, move_marks
from puzzles.subjects.chess.engine.puzzle import Puzzle

PIECE = Choice(
    "piece",
    _("Piece"),
    choices={"rook": _("Rook"), "king": _("King"), "queen": _("Queen")},
    help=_("Left out, it is the one on the board, or else a queen."),
)
CORNER = Choice(
    "corner",
    _("Corner"),
    choices={
        "bottom-left": _("Bottom left"),
        "bottom-right": _("Bottom right"),
        "top-left": _("Top left"),
        "top-right": _("Top right"),
    },
    default="bottom-left",
)


def cost(puzzle: Puzzle, piece: str | None, corner: str) -> Cost:
    return cost_by_size(puzzle)


@analysis(
    "chess.corner-game",
    title=_("The race to the corner"),
    summary=_("The losing squares, when two players take turns to move a piece towards a corner."),
    params=[PIECE, CORNER],
    cost=cost,
)
def solve_corner_game(puzzle: Puzzle, ctx: RunContext, piece: str | None, corner: str) -> Json:
    diagram = puzzle.diagram
    standing = {letter.upper(): at for at, letter in sorted(diagram.pieces.items())}
    piece = piece or next((name for name in LETTERS if LETTERS[name] in standing), "queen")
    game, start = CornerGame(diagram, piece, corner), standing.get(LETTERS[piece])
    winning = [(start, to) for to in game.moves[start] if to in game.losing] if start else []
    marks = losing_marks(game.losing) | move_marks(winning)
    marks |= Marks(rings=dict.fromkeys(named(game.ends), "right"))
    shown = replace(diagram, pieces={start: LETTERS[piece]} if start else {})
    ctx.attach("picture.svg", lambda: draw(shown, marks))
    return {
        "piece": piece,
        "losing": named(sorted(game.losing)),
        "start": start and start.name,
        "winning_moves": named(to for _start, to in winning),
    }
