"""The figures of the chess article."""

from collections.abc import Callable
from typing import Any

import chess
from django.utils.translation import gettext as _

from puzzles.analyses.examples import get_example
from puzzles.subjects.chess.engine.board import set_up
from puzzles.subjects.chess.engine.formats import read
from puzzles.subjects.chess.engine.puzzle import Puzzle
from recreations.articles.figures import figure
from recreations.subjects.chess.figures.plan import Choice, Plan, stored
from recreations.subjects.chess.templatetags.chess import piece_name, san

START = Puzzle.of(chess.Board())
LINES = {
    "reti": "Kg7 h4 Kf6 Kb6 Ke5 Kxc6 Kf4 h3 Kg3 h2 Kxh2",
    "maizelis": "Ke6 Kc3 Kd5 Kd3 Kc6 Kd4 Kb7 Kc5 Kxa7",
    "triangulation": "Kd5 Kc8 Kd4 Kb8 Kc4 Kc8 Kd5",
}


@figure("chess.board")
def board_figure(plan: str) -> dict[str, Any]:
    return PLANS[plan]().context()


def example(slug: str, moves: str = "") -> Puzzle:
    puzzle: Puzzle = get_example(f"chess/{slug}").open()
    return read(f"{puzzle.fen}\n{moves}") if moves else puzzle


def lone(letter: str, square: str) -> Puzzle:
    return Puzzle.of(set_up({chess.parse_square(square): letter}))


def note(move: str, words: str, arrows: str = "") -> str:
    return f"{move} {{{words} [%cal {arrows}]}} "


def piece_choices(letters: str, **view: str) -> list[Choice]:
    return [Choice(piece_name(letter), view=view, piece=letter) for letter in letters]


def against_solver(slug: str, tool: str = "") -> Plan:
    return Plan(example(slug), {"tool": tool, "side": "white"}, "play", "moves")


def with_either_turn(slug: str) -> Plan:
    board = example(slug).board()
    board.turn = chess.WHITE
    ours = Puzzle.of(board)
    board.turn = chess.BLACK
    choices = [Choice(_("White to move"), ours), Choice(_("Pass the move"), Puzzle.of(board))]
    return Plan(ours, {"side": "white"}, "play", "moves", choices=choices)


def measured(puzzle: Puzzle, routes: dict[str, str]) -> Plan:
    choices = [Choice(label, view={"tool": "ruler", "stops": way}) for label, way in routes.items()]
    return Plan(puzzle, choices[0].view, "stops", choices=choices)


def maximummer(slug: str) -> Plan:
    puzzle = example(slug)
    view = {"tool": "longest", "only": "black", "maximummer": "black"}
    view["stipulation"] = puzzle.tags["Stipulation"]
    solve = Choice(_("Ask the solver"), view={"tool": "problem"}, ply=0)
    return Plan(puzzle, view, "play", "moves", actions=[solve])


def distances() -> Plan:
    return Plan(lone("K", "a1"), {"tool": "distances"}, "piece", choices=piece_choices("KQRBNP"))


def circles() -> Plan:
    view = {"tool": "circles", "step": "3"}
    return Plan(lone("K", "d4"), view, "piece", "steps", choices=piece_choices("KRBN"))


def axioms() -> Plan:
    castler = Choice(_("Castling"), lone("K", "e1"), {"castling": "1"})
    others = [
        Choice(piece_name(letter), lone(letter, square), {"castling": ""}, piece=letter)
        for letter, square in {"K": "e1", "B": "c1", "N": "g1", "P": "e2"}.items()
    ]
    view = {"tool": "axioms", "castling": "1"}
    return Plan(lone("K", "e1"), view, bar="steps", choices=[castler, *others])


def routes() -> Plan:
    return Plan(lone("K", "f7"), {"tool": "routes", "end": "a7", "step": "1"}, "avoid", "steps")


def table() -> Plan:
    view = {"tool": "table", "end": "d8"}
    return Plan(example("king-e1"), view, "end", "steps", choices=piece_choices("KRN"))


def island() -> Plan:
    view = {"tool": "table", "end": "h6"}
    return Plan(example("island"), view, "hole", "steps", choices=piece_choices("QKRN"))


def mirror() -> Plan:
    board = read("...........\n" * 5 + "......K...k")
    return Plan(board, {"tool": "mirror", "end": "g6", "step": "3"}, bar="steps")


def formula() -> Plan:
    return Plan(lone("K", "f7"), {"tool": "formula", "end": "a7", "avoid": "b6"}, "avoid")


def wall() -> Plan:
    view = {"tool": "routes", "end": "h6", "avoid": "e5 e6 e7"}
    return Plan(lone("K", "b6"), view, "avoid")


def maizelis_routes() -> Plan:
    return Plan(example("maizelis"), {"tool": "king-routes", "end": "a7"}, bar="steps")


def moscow() -> Plan:
    words = _("Six moves, like the straight way, and the black king is shut in.")
    line = "Kd7 Kd4 Ke6 a3 Kf5 Kc3 Ke4 Kb2 Kd3 Kxa2 " + note("Kc2", words, "Bc8f5,Bf5c2")
    game, draw = example("moscow"), example("moscow", line)
    choices = [
        Choice(_("The game"), game, {"tool": "review"}, ply=1),
        Choice(_("The way to draw"), draw, {"tool": ""}, ply=len(draw.moves)),
    ]
    return Plan(game, choices[0].view, bar="moves", ply=1, choices=choices)


def bronstein() -> Plan:
    blunder = note("Kc2", _("White expects the king to go to f2 by f3."), "Bf4f3,Bf3f2")
    expected = blunder + note("Kf3", _("Here a knight can check him, from d4 or from e5."), "Bf3f2")
    lines = {
        _("The game"): blunder
        + note("Kg3", _("From g3 it is just as near to f2. White resigned."), "Gg3f2"),
        "57.Ne6+": note("Ne6+", _("The knight comes back with a check, and draws.")),
        "58.Nf7": expected
        + note("Nf7", _("The only draw: the knight heads for e5 and d3."), "Gf7e5,Ge5d3"),
        "58.Ne6?": expected
        + "Ne6 e2 Nd4+ "
        + note("Kf2", _("The check has come, but it has not saved White.")),
    }
    games = {label: example("bronstein-botvinnik", line) for label, line in lines.items()}
    choices = [
        Choice(san(label) if label[0].isdigit() else label, game, ply=len(game.moves))
        for label, game in games.items()
    ]
    return Plan(games[_("The game")], {}, bar="moves", ply=1, choices=choices)


def two_roads() -> Plan:
    return measured(lone("K", "h8"), {_("By way of e5"): "h8 e5 h2", _("Down the edge"): "h8 h2"})


def trajectories() -> Plan:
    labels = [_("Réti"), _("Maizelis"), _("Triangle")]
    games = [example(slug, line) for slug, line in LINES.items()]
    choices = [
        Choice(label, game, ply=len(game.moves)) for label, game in zip(labels, games, strict=True)
    ]
    return Plan(games[0], {"tool": "trajectories"}, "play", "moves", len(games[0].moves), choices)


def ruler() -> Plan:
    routes = {"a1–f6": "a1 f6", "a1–a8": "a1 a8", _("A line of my own"): ""}
    return measured(Puzzle.of(set_up({})), routes)


def challenge() -> Plan:
    fool, view = example("fools-mate"), {"tool": "challenge"}
    choices = [
        Choice(_("Fool's mate"), fool, view, len(fool.moves)),
        Choice(_("A new game"), START, view),
    ]
    prove = Choice(_("Run the proof"), START, {"tool": "proof"})
    return Plan(fool, view, "play", "moves", len(fool.moves), choices, actions=[prove])


def kling() -> Plan:
    found = stored(
        "chess.problem", Puzzle.of(example("kling").board()), stipulation="#14", checks_only=True
    )
    game = example("kling", " ".join(found["lines"][0]))
    return Plan(game, {"tool": "trajectories", "men": "Q"}, bar="moves", ply=len(game.moves))


def sandbox() -> Plan:
    tools = {
        "trajectories": _("Trajectories"),
        "longest": _("Longest moves"),
        "distances": _("Distance map"),
    }
    choices = [Choice(label, view={"tool": tool}) for tool, label in tools.items()]
    return Plan(
        read("1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5"), choices[0].view, "play", "moves", 7, choices
    )


# In the article's order.
PLANS: dict[str, Callable[[], Plan]] = {
    "distances": distances,
    "circles": circles,
    "axioms": axioms,
    "lines": lambda: Plan(lone("K", "b6"), {"tool": "routes", "end": "g6"}, "end"),
    "routes": routes,
    "table": table,
    "island": island,
    "mirror": mirror,
    "formula": formula,
    "wall": wall,
    "square": lambda: Plan(example("square"), {"tool": "square", "verify": "1"}, "drag"),
    "reti": lambda: against_solver("reti", "square"),
    "maizelis-routes": maizelis_routes,
    "maizelis": lambda: against_solver("maizelis"),
    "moscow": moscow,
    "bronstein": bronstein,
    "trebuchet": lambda: with_either_turn("trebuchet"),
    "opposition": lambda: with_either_turn("opposition"),
    "triangulation": lambda: with_either_turn("triangulation"),
    "bianchetti-unaided": lambda: against_solver("bianchetti"),
    "corresponding": lambda: Plan(example("bianchetti"), {"tool": "corresponding"}, "drag"),
    "bianchetti": lambda: against_solver("bianchetti", "corresponding"),
    "waves": lambda: Plan(example("bianchetti"), {"tool": "waves", "step": "1"}, bar="steps"),
    "two-roads": two_roads,
    "trajectories": trajectories,
    "ruler": ruler,
    "helpmate": lambda: maximummer("helpmate"),
    "selfmate": lambda: maximummer("selfmate"),
    "challenge": challenge,
    "kling": kling,
    "sandbox": sandbox,
}
