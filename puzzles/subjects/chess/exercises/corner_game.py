"""Beat the site at driving a piece into the corner, or shade the losing squares."""

from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_dict, as_side, unanswered
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, right
from puzzles.subjects.chess.analyses.corner_game import CORNER
from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.marks import Marks
from puzzles.subjects.chess.engine.proofs.corner import CORNERS, LETTERS, CornerGame
from puzzles.subjects.chess.engine.proofs.pictures import in_order, losing_marks, move_marks
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises import boards, proofs
from puzzles.subjects.chess.exercises.journeys import START
from puzzles.subjects.chess.exercises.proofs import Places, flawed

# By level: each piece with its holes, and the board's sides.
PLANS = {
    1: ({"rook": 0, "king": 0}, range(5, 9)),
    2: ({"queen": 0, "rook": 2, "king": 2}, range(6, 10)),
    3: ({"queen": 6, "rook": 7, "king": 6}, range(8, 10)),
}
PIECES = {letter: piece for piece, letter in LETTERS.items()}
# From the start to the corner, in a king's steps.
MIN_DISTANCE = {1: 4, 2: 5, 3: 6}


class DriveToCorner(ExerciseType):
    name = "chess.corner-game"
    title = _("The race to the corner")
    summary = _("Beat the site at driving a piece into the corner, or prove that nobody could.")
    widget = "chess/exercises/corner"
    params = (START, CORNER)
    mistakes = {
        "joined": _("One losing square leads to another"),
        "unanswered": _("A move left without a reply"),
        "gave-away": _("The site was given a winning square"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        holes, sides = PLANS[level]
        can_win, piece = random.random() < 0.5, random.choice(list(holes))
        while True:
            width, height = random.choices(sides, k=2)
            diagram = proofs.holed(random, width, height, holes[piece])
            corner = random.choice(list(CORNERS))
            game = CornerGame(diagram, piece, corner)
            end, *dead_ends = game.ends
            starts = [
                at
                for at, moves in game.moves.items()
                if (at not in game.losing) == can_win and end not in moves
                if _is_far(at, end, level)
            ]
            if starts and not dead_ends:
                return _instance(diagram, piece, corner, random.choice(starts))

    def adapt(self, puzzle: Puzzle, random: Random, level: int) -> Instance:
        return _own(puzzle, random, {"corner": CORNER.default})

    def pose(self, puzzle: Puzzle, params: Json) -> Instance:
        return _own(puzzle, Random(0), params)

    def difficulty(self, instance: Instance) -> int:
        has_holes = bool(boards.diagram_of(instance).holes)
        return 1 + has_holes + int(instance["public"]["piece"] == "queen")

    def meaning(self, instance: Instance, answer: object) -> object:
        return _read(instance, answer)

    def view(self, instance: Instance, answer: object) -> Json:
        """The squares on which the piece has stood, with the site's replies."""
        is_playing = answer is not None and as_dict(answer).get("moves")
        return {"path": in_order(_path(instance, _read(instance, answer)[1] if is_playing else []))}

    def judge(self, instance: Instance, answer: object) -> Mark:
        side, squares = _read(instance, answer)
        if side == "moves":
            return _judge_game(_game(instance), _path(instance, squares))
        return Places(instance).on_a_hole(squares) or _judge_shading(instance, squares)

    def replay(self, instance: Instance, answer: Any) -> Json:
        """A game over the losing squares: the pupil's own, or one that their proof wins."""
        (side, squares), game = _read(instance, answer), _game(instance)
        path = _path(instance, squares if side == "moves" else [])
        shaded = game.losing if side == "moves" else {*squares, *game.ends}
        while game.moves[path[-1]]:
            path.append(move := game.best_move(path[-1]))
            path.append(next(to for to in game.moves[move] if to in shaded))
        return {"path": in_order(path), "losing": boards.names(shaded)}

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Can you win the race to the corner?"))

    def prompt(self, instance: Instance) -> Message:
        words = _(
            "You and the site take turns to move the piece, never away from the ring. Whoever "
            "reaches it wins. You begin: win, or show that you cannot."
        )
        return notice("prompt", words)

    def legend(self, instance: Instance) -> list[Message]:
        words = _(
            "Shade the losing squares: no move joins two of them, and from every other square a "
            "move leads to one. If the first player can win, draw the first move."
        )
        holes = notice("holes", _("The darkest squares are holes. Only a knight can cross one."))
        return [holes] * bool(boards.diagram_of(instance).holes) + [notice("how", words)]

    def hints(self, instance: Instance) -> list[Message]:
        solution = self.solution(instance)
        if "moves" in solution:
            last = notice("first", _("You can win. Move to %(at)s."), at=solution["moves"][0])
        else:
            words = _("You cannot win. Losing squares on the whole board: %(n)s.")
            last = notice("count", words, n=len(solution["losing"]))
        return [
            notice("backwards", _("Work back from the ring. Whoever must move from it has lost.")),
            notice("rule", _("A square is losing if no move from it leads to a losing square.")),
            last,
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        if answer is None:
            return boards.picture_of(instance)
        side, squares = _read(instance, answer)
        if side == "losing":
            return boards.picture_of(instance, losing_marks(squares))
        moves = list(pairwise(_path(instance, squares)))
        marks = move_marks(moves[::2]) | move_marks(moves[1::2], "wrong")
        return boards.picture_of(instance, losing_marks(_game(instance).losing) | marks)

    def key(self, instance: Instance) -> Message:
        if moves := self.solution(instance).get("moves"):
            return notice("key", _("The first player wins by moving to %(at)s."), at=moves[0])
        return notice("key", _("The first player loses: the piece stands on a losing square."))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        game, start = _game(instance), _start(instance)
        crowded = {start, game.moves[start][0]}
        answers: list[Json] = [{"losing": boards.names(crowded)}, {"losing": [start.name]}]
        path = [start]
        while moves := game.moves[path[-1]]:
            path.append(min(moves, key=lambda to: to in game.losing))
            if game.moves[path[-1]]:
                path.append(game.best_move(path[-1]))
        return answers + [{"moves": in_order(path[1::2])}] * (len(path) % 2)


def _game(instance: Instance) -> CornerGame:
    public = instance["public"]
    return CornerGame(boards.diagram_of(instance), public["piece"], public["corner"])


def _start(instance: Instance) -> Square:
    return Square.named(instance["public"]["start"])


def _is_far(start: Square, end: Square, level: int) -> bool:
    shorter, longer = sorted([abs(start.file - end.file), abs(start.rank - end.rank)])
    return shorter >= 2 and longer >= MIN_DISTANCE[level]


def _own(puzzle: Puzzle, random: Random, params: Json) -> Instance:
    diagram = boards.own_board(puzzle)
    for start in boards.own_pieces(diagram, "RKQ", random, params.get("start")):
        piece = PIECES[diagram.pieces[start].upper()]
        if CornerGame(diagram, piece, params["corner"]).moves[start]:
            return _instance(diagram, piece, params["corner"], start)
    raise unfit(_("This question needs a rook, king or queen that can move towards the corner."))


def _instance(diagram: Diagram, piece: str, corner: str, start: Square) -> Instance:
    game, path = CornerGame(diagram, piece, corner), [start]
    while game.moves[path[-1]]:
        path.append(game.best_move(path[-1]))
    if start in game.losing:
        solution = {"losing": boards.names(game.losing)}
    else:
        solution = {"moves": in_order(path[1::2])}
    return proofs.posed(
        replace(diagram, pieces={start: LETTERS[piece]}),
        solution,
        Marks(rings=dict.fromkeys(in_order(game.ends), "right")),
        piece=piece,
        corner=corner,
        start=start.name,
    )


def _read(instance: Instance, answer: object) -> tuple[str, list[Square]]:
    side, work = as_side(answer, "moves", "losing")
    if not (squares := Places(instance).read(work)):
        raise unanswered()
    return side, squares if side == "moves" else sorted(set(squares))


def _path(instance: Instance, moves: list[Square]) -> list[Square]:
    game, path = _game(instance), [_start(instance)]
    for square in moves:
        if square not in game.moves[path[-1]]:
            words = _("The piece cannot move from %(one)s to %(other)s.")
            raise Malformed("illegal", words, one=path[-1].name, other=square.name)
        path.append(square)
        if game.moves[square]:
            path.append(game.best_move(square))
    return path


def _judge_game(game: CornerGame, path: list[Square]) -> Mark:
    if game.moves[path[-1]]:
        words = _("The game is not over yet: the reply was %(move)s. Play on.")
        raise Malformed("unfinished", words, move=f"{path[-2].name}–{path[-1].name}")
    if len(path) % 2 == 0:
        words = _("You won by always leaving the site on a losing square: %(squares)s.")
        return right(notice("won", words, squares=", ".join(in_order(path[1::2]))))
    words = _(
        "From %(at)s the site reached the ring. One lost game is no proof: play another way, or "
        "shade the losing squares."
    )
    mistake = "" if path[0] in game.losing else "gave-away"
    return flawed(notice("lost", words, at=path[-2].name), path[-2:], mistake, "arrow")


def _judge_shading(instance: Instance, shaded: list[Square]) -> Mark:
    """A ring counts as shaded, since the rules say that it loses."""
    game, start = _game(instance), _start(instance)
    losing = {*shaded, *game.ends}
    if flaw := game.flaw(losing):
        one, other = in_order(flaw)
        if flaw[1] in losing:
            words = _("A move leads from %(one)s to %(other)s, so they cannot both be losing.")
            return flawed(notice("joined", words, one=one, other=other), flaw, "joined", "arrow")
        words = _("After a move from %(one)s to %(other)s, no reply leads to a shaded square.")
        message = notice("unanswered", words, one=one, other=other)
        return flawed(message, flaw, "unanswered", "arrow")
    if start not in losing:
        words = _("The piece's own square, %(at)s, is not shaded, so this does not show a loss.")
        return flawed(notice("start", words, at=start.name), [start])
    words = _(
        "You cannot win from %(at)s: every move leaves the shaded squares, and the reply always "
        "comes back to them, down to the ring."
    )
    return right(notice("losing", words, at=start.name))
