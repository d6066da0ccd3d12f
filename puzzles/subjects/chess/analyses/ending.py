from dataclasses import replace

import chess

from puzzles.analyses.params import Choice, Flag, Text
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _, notice
from puzzles.subjects.chess.engine.drawing import draw
from puzzles.subjects.chess.engine.endings import Verdict, overlays, pictures
from puzzles.subjects.chess.engine.endings.corresponding import Chart, chart
from puzzles.subjects.chess.engine.endings.proofs import BRIEF_ALLOWANCE, PLAY_ALLOWANCE
from puzzles.subjects.chess.engine.endings.solver import Solver
from puzzles.subjects.chess.engine.endings.structure import EXACT_PIECES
from puzzles.subjects.chess.engine.endings.tablebase import unsupported_reason
from puzzles.subjects.chess.engine.marks import Marks
from puzzles.subjects.chess.engine.notation import sans
from puzzles.subjects.chess.engine.puzzle import Puzzle

MAIN_PLIES = 24
SIDE_PLIES = 9
STILL_WORKING = notice(
    "still-working", _("The outcome is proved. Each move's is shown as soon as it is proved too.")
)


def solving_cost(board: chess.Board) -> Cost:
    is_quick = board.piece_count() <= EXACT_PIECES or unsupported_reason(board)
    return Cost.SHORT if is_quick else Cost.LONG


def cost(puzzle: Puzzle, route_to: str | None, **params: object) -> Cost:
    board = puzzle.board()
    if route_to:
        puzzle.diagram.square(route_to)
    return solving_cost(board)


@analysis(
    "chess.ending",
    title=_("Solve the ending"),
    summary=_("Win, draw or loss for every move: exact up to four pieces, and proved beyond."),
    params=[
        Flag(
            "lines",
            _("Show best play"),
            example=True,
            help=_("How the game goes on after each move."),
        ),
        Choice(
            "king",
            _("Try a king on every square"),
            choices={"white": _("White king"), "black": _("Black king")},
            help=_("A map of the outcomes, with the other pieces left where they are."),
        ),
        Text(
            "route_to",
            _("Try the king's routes to"),
            help=_("A square. Each shortest route there is tried against every defence."),
        ),
        Choice(
            "effort",
            _("Effort"),
            choices={"brief": _("A few seconds")},
            help=_("Left out, a hard ending may take a minute or two."),
        ),
    ],
    cost=cost,
    version=3,
)
def solve_ending(
    puzzle: Puzzle,
    ctx: RunContext,
    lines: bool,
    king: str | None,
    route_to: str | None,
    effort: str | None,
) -> Json:
    board, solver = puzzle.board(), Solver(ctx)
    if effort:
        solver.largest_allowance = BRIEF_ALLOWANCE

    def show(verdict: Verdict) -> None:
        if verdict.bounds.is_proved:
            ctx.publish(
                lambda: replace(verdict, reason=STILL_WORKING).to_json() | {"running": True}
            )

    solver.foresee(board, show)
    verdict = solver.verdict(board)
    result = verdict.to_json()
    if lines:
        result["line"] = sans(board, solver.line(board, MAIN_PLIES))
        result["best"] = result["line"][0] if result["line"] else result["best"]
        for option, details in zip(verdict.moves, result["details"], strict=True):
            board.push(option.move)
            details["line"] = sans(board, solver.line(board, SIDE_PLIES))
            board.pop()
    if king:
        outcomes = overlays.outcome_map(solver, board, king == "white")
        result |= {"king": king, "map": {at: each.value for at, each in outcomes.items()}}
    if route_to:
        end = puzzle.diagram.square(route_to).name
        routes = overlays.king_routes(solver, board, chess.parse_square(end))
        kept = sum(route["keeps"] for route in routes)
        result |= {"route_to": end, "routes": routes, "routes_keeping": kept}
    if solver.is_stored and board.occupied == board.pawns | board.kings and not verdict.exact:
        chart(solver, board, PLAY_ALLOWANCE, Chart.unproved)
    ctx.attach("picture.svg", lambda: draw(board, _marks(result)))
    return result


def _marks(result: Json) -> Marks:
    if "map" not in result and not result.get("routes"):
        return pictures.move_marks(result)
    routes = pictures.route_marks(result.get("routes", []))
    return pictures.outcome_marks(result.get("map", {})) | routes
