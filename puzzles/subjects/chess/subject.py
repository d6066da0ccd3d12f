"""Chess, as the site sees it."""

import chess

from puzzles.analyses.params import Choice, Integer
from puzzles.analyses.subject import Export, Subject
from puzzles.engines.messages import InputError, Json, Message, _, excerpt, notice
from puzzles.subjects.chess import findings
from puzzles.subjects.chess.engine import formats
from puzzles.subjects.chess.engine.drawing import draw
from puzzles.subjects.chess.engine.endings import syzygy
from puzzles.subjects.chess.engine.formats.drawn import caption_of, write_drawn
from puzzles.subjects.chess.engine.formats.letters import NOTATIONS
from puzzles.subjects.chess.engine.formats.writing import write_pgn
from puzzles.subjects.chess.engine.puzzle import Line, Puzzle
from puzzles.subjects.chess.engine.trajectories import trajectory_marks
from puzzles.subjects.chess.warming import warm

LIGHT_BYTES = 32 * 1024
# A longer game's trajectories cannot be read.
MAX_DRAWN_PLIES = 30
TURN = {chess.WHITE: _("White is to move."), chess.BLACK: _("Black is to move.")}
# Results stored by earlier versions hold these templates, which must keep their translations.
STORED_TEMPLATES = [
    _("With the king on %(at)s, White wins. The arrows show how it begins."),
    _(
        "Corresponding squares: %(at)s answers %(king)s, for from there the black king can "
        "meet every move of White's."
    ),
    _("Where is the black king safe?"),
    _("The opposition: your king on %(at)s made the one on %(rival)s give way."),
    _("A board of %(width)s by %(height)s. Holes: %(holes)s. Men: %(men)s."),
    _("Men on the board: %(men)s."),
    _("White has more men than eight pawns could promote to: on %(squares)s."),
    _("Black has more men than eight pawns could promote to: on %(squares)s."),
    _(
        "With more than four men the solver cannot try everything: it looks for a proof, and "
        "here it found none. What is marked unknown may be a win, a draw or a loss."
    ),
]


def read(data: bytes, settings: Json, notices: list[Message]) -> Puzzle:
    return formats.read(data, settings.get("notation"), settings.get("game"), notices)


def picture(puzzle: Puzzle) -> str:
    if 0 < len(puzzle.moves) <= MAX_DRAWN_PLIES:
        return draw(puzzle.diagram, trajectory_marks(puzzle.start(), puzzle.moves))
    return draw(puzzle.diagram)


def describe(puzzle: Puzzle) -> list[Message]:
    diagram = puzzle.diagram
    if puzzle.fen is None:
        return [
            notice(
                "board",
                _("A board of %(width)s by %(height)s. Holes: %(holes)s. Pieces: %(men)s."),
                width=diagram.width,
                height=diagram.height,
                holes=len(diagram.holes),
                men=len(diagram.pieces),
            )
        ]
    facts = [notice("men", _("Pieces on the board: %(men)s."), men=len(diagram.pieces))]
    if puzzle.moves:
        facts.insert(
            0, notice("game", _("A game. Half-moves: %(plies)s."), plies=len(puzzle.moves))
        )
        last = _("Questions are asked of its last position, unless its moves solve a problem.")
        facts.append(notice("last-position", last))
    if task := puzzle.tags.get("Stipulation"):
        facts.append(notice("task", _("Its task is %(task)s."), task=excerpt(task)))
    white, black = (excerpt(puzzle.tags.get(side, "?")) for side in ("White", "Black"))
    if {white, black}.isdisjoint({"?", ""}):
        words = _("White: %(white)s. Black: %(black)s.")
        facts.insert(0, notice("players", words, white=white, black=black))
    try:
        return [*facts, notice("turn", TURN[puzzle.board().turn])]
    except InputError as error:
        return [*facts, error.message, notice("geometry", _("Its geometry can still be studied."))]


def for_editor(puzzle: Puzzle) -> Json:
    return {
        "rows": write_drawn(puzzle.setup).split(),
        "fen": puzzle.fen,
        "legal": puzzle.is_legal,
        "tags": puzzle.tags,
        "line": _line_json(chess.Board(puzzle.fen), puzzle.line),
    }


def _line_json(board: chess.Board, line: Line) -> Json:
    plies = []
    for ply in line.plies:
        variations = [_line_json(board.copy(stack=False), other) for other in ply.variations]
        notes = {"nags": ply.nags, "comment": ply.comment, "variations": variations}
        plies.append({"uci": ply.move.uci(), "san": board.san_and_push(ply.move)} | notes)
    return {"comment": line.comment, "plies": plies}


def export_fen(puzzle: Puzzle) -> str:
    return f"{puzzle.fen if puzzle.fen and not puzzle.moves else puzzle.board().fen()}\n"


def export_board(puzzle: Puzzle) -> str:
    caption = caption_of(chess.Board(export_fen(puzzle))) if puzzle.fen else ""
    return write_drawn(puzzle.diagram) + caption


def export_pgn(puzzle: Puzzle, notation: str = "english") -> str:
    puzzle.start()
    return write_pgn(puzzle, notation)


SUBJECT = Subject[Puzzle](
    kind="chess",
    name=_("Chess position"),
    findings=findings.FINDINGS,
    find=findings.find,
    settings=[
        Choice(
            "notation",
            _("Notation"),
            choices=NOTATIONS,
            help=_("Left out, it is found from the letters that the moves use."),
        ),
        Integer(
            "game", _("Game"), least=1, most=10**6, help=_("Its number, in a file of several.")
        ),
    ],
    read=read,
    write=formats.write,
    read_canonical=formats.read_canonical,
    extension_of=formats.extension_of,
    format_version=1,
    draw=picture,
    describe=describe,
    for_editor=for_editor,
    exports={
        "fen": Export(_("FEN"), "fen", "text/plain", export_fen),
        "pgn": Export(_("PGN"), "pgn", "application/x-chess-pgn", export_pgn),
        "russian": Export(
            _("Moves in Russian"), "txt", "text/plain", lambda game: export_pgn(game, "russian")
        ),
        "board": Export(_("Drawn board"), "txt", "text/plain", export_board),
    },
    blank="8/8/8/8/3N4/8/8/8 w - - 0 1",
    warm=warm,
    resources=syzygy.fingerprint,
    is_light=lambda data: len(data) <= LIGHT_BYTES,
)
