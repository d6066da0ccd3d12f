"""Tools that lay the solver's answers over the board."""

from collections.abc import Iterator

import chess
from django.utils.translation import gettext as _

from puzzles.engines.messages import Json
from puzzles.subjects.chess.engine.board import Square, king_of
from puzzles.subjects.chess.engine.endings import pictures
from puzzles.subjects.chess.engine.endings.pictures import SIGNS, TONES
from puzzles.subjects.chess.engine.endings.tablebase import unknown_reason
from puzzles.subjects.chess.engine.geometry.pictures import square_marks
from puzzles.subjects.chess.engine.geometry.square_rule import PawnSquare, passed_pawns, pawn_square
from puzzles.subjects.chess.engine.marks import Arrow, Marks, Shade
from puzzles.subjects.chess.engine.notation import moves_of
from puzzles.subjects.chess.engine.puzzle import Puzzle
from recreations.subjects.chess.tools.overlay import Overlay, Step
from recreations.subjects.chess.tools.phrases import (
    format_outcome,
    mistake_sentence,
    reasons,
    status,
)
from recreations.subjects.chess.tools.request import ChessRequest

LETTERS = {"w": "win", "d": "draw", "l": "loss", "?": "unknown"}


def outcomes(request: ChessRequest) -> Overlay:
    board = request.puzzle.board()
    verdict = request.verdict(board, every_move=True)
    if verdict["ended"]:
        return Overlay.of(status(board))
    summary = _("With best play: %(result)s.") % {
        "result": format_outcome(verdict["outcome"], board.turn)
    }
    if verdict.get("fifty_moves"):
        summary += " " + _("Under the fifty-move rule, the loser could claim a draw first.")
    steps = [
        Step(" ".join([status(board), summary, *_distance(verdict, verdict), *reasons(verdict)]))
    ]
    for move in verdict["details"] if verdict["keeping"] or verdict["best"] else []:
        san, outcome = request.spell(move["san"]), move["outcome"]
        words = _("After %(move)s: %(result)s.") % {
            "move": san,
            "result": format_outcome(outcome, board.turn),
        }
        steps.append(
            Step(
                " ".join([words, *_distance(verdict, move)]),
                Marks(rings={move["uci"][2:4]: "action"}),
                f"{san} {SIGNS[outcome]}" + (f" ({move['distance']})" if move["distance"] else ""),
                TONES[outcome],
                [move["uci"]],
            )
        )
    return Overlay(steps, pictures.move_marks(verdict))


def _distance(verdict: Json, move: Json) -> list[str]:
    if not move["distance"]:
        return []
    if verdict["exact"]:
        return [_("Moves to the next capture, pawn move or mate: %(distance)s.") % move]
    return [_("Moves to the next capture, pawn move or mate: at most %(distance)s.") % move]


def review(request: ChessRequest) -> Overlay:
    result = request.result("chess.review", Puzzle.of(request.puzzle.board()))
    summary = _("Moves that changed the result: %(mistakes)s.") % result
    if result["unknown"]:
        summary += " " + _("Moves that could not be judged: %(unknown)s.") % result
    steps = [Step(" ".join([summary, *reasons(result)]))]
    for move in result["moves"]:
        board = chess.Board(move["fen"])
        facts = {
            "move": request.line(board, [move["san"]]),
            "result": format_outcome(move["after"], board.turn),
            "keeping": request.spell(", ".join(move["keeping"])),
        }
        if not move["mistake"]:
            parts = [_("After %(move)s: %(result)s.") % facts]
            steps.append(
                Step(" ".join(parts + reasons(result) if move["after"] == "unknown" else parts))
            )
            continue
        parts = [
            mistake_sentence(facts["move"], move["before"], move["after"])
            or _("%(move)s? changes the result.") % facts
        ]
        if move["keeping"]:
            parts.append(_("Right was %(keeping)s.") % facts)
        marks = pictures.mistake_marks(move)
        steps.append(Step(" ".join(parts), marks, f"{facts['move']}?", "wrong"))
    return Overlay(steps, by_ply=True)


def square(request: ChessRequest) -> Overlay:
    diagram = request.puzzle.diagram
    squares = [pawn_square(diagram, pawn) for pawn in passed_pawns(diagram)]
    if not squares:
        return Overlay.of(_("No pawn here has a free road, so there is no square to draw."))
    marks, parts = Marks(), []
    for each in squares:
        marks |= square_marks(each)
        chaser = "k" if diagram.pieces[each.pawn] == "P" else "K"
        parts += [
            _in_square(each, king) for king, piece in diagram.pieces.items() if piece == chaser
        ][:1]
    if request.params["verify"]:
        # The rule speaks of the moment when the pawn is about to run.
        board = request.puzzle.board().copy(stack=False)
        runner = diagram.pieces[squares[0].pawn] == "P"
        now = format_outcome(request.verdict(board)["outcome"], board.turn)
        parts += [status(board), _("With best play: %(result)s.") % {"result": now}]
        if board.turn != runner and not board.is_check():
            board.turn, board.ep_square = runner, None
        marks = pictures.outcome_marks(request.outcome_map(board, not runner)) | marks
    return Overlay.of(" ".join(parts), marks)


def _in_square(square: PawnSquare, king: Square) -> str:
    facts = {"king": king.name, "pawn": square.pawn.name}
    if square.holds(king):
        return _("The king on %(king)s is inside the square of the pawn on %(pawn)s.") % facts
    return _("The king on %(king)s is outside the square of the pawn on %(pawn)s.") % facts


def outcome_map(request: ChessRequest) -> Overlay:
    board, white = request.puzzle.board(), request.params["king"] != "black"
    found = request.outcome_map(board, white)
    counts = {outcome: list(found.values()).count(outcome) for outcome in SIGNS}
    words = _(
        "Squares where this king wins (+): %(win)s; draws (=): %(draw)s; loses (−): %(loss)s."
    )
    parts = [status(board), words % counts]
    if counts["unknown"]:
        parts += [_("Not proved (?): %(unknown)s.") % counts, unknown_reason(board).render(_)]
    return Overlay.of(" ".join(parts), pictures.outcome_marks(found))


def king_routes(request: ChessRequest) -> Overlay:
    board = request.puzzle.board()
    if not request.params["end"]:
        return Overlay.of(_("Tap a square to make it the goal."))
    result = request.result("chess.ending", Puzzle.of(board), route_to=request.params["end"])
    routes = result["routes"]
    words = _("Shortest routes to %(end)s: %(count)s. Sound against every defence: %(kept)s.")
    summary = words % {
        "end": result["route_to"],
        "count": len(routes),
        "kept": result["routes_keeping"],
    }
    steps = [Step(" ".join([summary, *reasons(result)]), pictures.route_marks(routes))]
    for route in routes:
        squares, tone = route["squares"], "muted" if route["barred"] else TONES[route["outcome"]]
        marks = Marks(arrows=[Arrow(squares, "action" if route["keeps"] else "wrong", 0.7)])
        if route["fails_at"]:
            marks.rings[squares[route["fails_at"]]] = "wrong"
        line = [move.uci() for move in moves_of(board, route["defence"])]
        sentence = _route_sentence(request, board, route)
        steps.append(Step(sentence, marks, sentence, tone, line, squares))
    return Overlay(steps, Marks(rings={result["route_to"]: "right"}))


def _route_sentence(request: ChessRequest, board: chess.Board, route: Json) -> str:
    facts = {
        "path": "–".join(route["squares"]),
        "result": format_outcome(route["outcome"], board.turn),
        "line": request.line(board, route["defence"]),
    }
    if route["barred"]:
        return _("%(path)s can be barred: %(line)s.") % facts
    if route["fails_at"]:
        return _("%(path)s goes wrong at %(line)s? Then: %(result)s.") % facts
    return _("%(path)s, against every defence: %(result)s.") % facts


def corresponding(request: ChessRequest) -> Overlay:
    board = request.puzzle.board()
    result = request.correspondence(board, bool(request.params["thorough"]))
    here = [chess.square_name(king_of(board, side)) for side in (chess.WHITE, chess.BLACK)]
    marks = pictures.number_marks(result["numbers"])
    for side, partner in _partners(result["zugzwangs"], here):
        marks.rings[partner] = "action" if side == chess.WHITE else "wrong"
    doubtful = sorted({partner for _side, partner in _partners(result["undecided"], here)})
    for partner in doubtful:
        marks.labels.setdefault(partner, "?")
        marks.shades[partner] = Shade("muted", 0.3)
    parts = [_("Mutual zugzwangs: %(count)s.") % {"count": len(result["zugzwangs"])}]
    if result["undecided"]:
        parts.append(_("Pairs left undecided: %(count)s.") % {"count": len(result["undecided"])})
    if doubtful:
        parts.append(_("Those with a king's present square are grey."))
    if request.params["side"]:
        # The opponent has said already how the game stands.
        rings = _("The blue rings match the black king's square, and the red ones the white's.")
        return Overlay.of(" ".join(parts if doubtful or not marks.rings else [rings]), marks)
    return Overlay.of(f"{_either_turn(result['grid'], *here)}\n{' '.join(parts)}", marks)


def _either_turn(grid: Json, white: str, black: str) -> str:
    parts = []
    for turn, words in {
        "white_to_move": _("With White to move: %(result)s."),
        "black_to_move": _("With Black to move: %(result)s."),
    }.items():
        letter = grid[turn].get(white, "-" * 64)[chess.parse_square(black)]
        if letter != "-":
            parts.append(words % {"result": format_outcome(LETTERS[letter], chess.WHITE)})
    return " ".join(parts)


def _partners(pairs: list[list[str]], kings: list[str]) -> Iterator[tuple[chess.Color, str]]:
    """For each side, the squares that are paired with the one where the other king stands."""
    for white, black in pairs:
        if black == kings[1]:
            yield chess.WHITE, white
        if white == kings[0]:
            yield chess.BLACK, black


def waves(request: ChessRequest) -> Overlay:
    result = request.correspondence(request.puzzle.board())
    whole, marks, steps = pictures.number_marks(result["numbers"]), Marks(), list[Step]()
    for number, wave in enumerate(result["waves"], 1):
        squares = [square for pair in wave for square in pair]
        marks |= Marks(
            {at: whole.shades[at] for at in squares}, {at: whole.labels[at] for at in squares}
        )
        facts = {"number": number, "pairs": ", ".join(map("–".join, wave))}
        steps.append(
            Step(
                _("Wave %(number)s: %(pairs)s.") % facts,
                marks | Marks(rings=dict.fromkeys(squares, "right")),
            )
        )
    return Overlay(steps or [Step(_("Mutual zugzwangs: %(count)s.") % {"count": 0})])
