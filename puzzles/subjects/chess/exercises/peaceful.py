"""Place the most pieces that do not attack each other, and draw as many groups."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_dict, as_list, unanswered, unreadable
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, not_best, right
from puzzles.subjects.chess.analyses.peaceful import PIECE
from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.drawing import draw
from puzzles.subjects.chess.engine.marks import Marks
from puzzles.subjects.chess.engine.proofs.graphs import bare, is_dark
from puzzles.subjects.chess.engine.proofs.peaceful import LETTERS, Group, Peace, Placement
from puzzles.subjects.chess.engine.proofs.pictures import group_marks, in_order
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises import boards, proofs
from puzzles.subjects.chess.exercises.proofs import Places, flawed

# By level: the piece, the board's width, height and holes, and whether the classic argument works.
PLANS = {
    1: [("rook", 4, 4, 3, True), ("king", 5, 4, 3, True), ("king", 4, 5, 3, True)],
    2: [("rook", 5, 5, 5, False), ("bishop", 4, 4, 3, False), ("knight", 4, 4, 3, True)],
    3: [
        *(("rook", 6, 6, 8, False), ("bishop", 5, 5, 4, False)),
        *(("knight", 5, 4, 4, False), ("king", 6, 6, 9, False)),
    ],
}
HEADLINES = {
    "rook": _("How many rooks can keep the peace?"),
    "bishop": _("How many bishops can keep the peace?"),
    "knight": _("How many knights can keep the peace?"),
    "king": _("How many kings can keep the peace?"),
}
PROMPTS = {
    "rook": _(
        "Place the most rooks so that none attacks another; a hole stops a rook. Then cover the "
        "board with as many groups, each with room for only one."
    ),
    "bishop": _(
        "Place the most bishops so that none attacks another; a hole stops a bishop. Then cover "
        "the board with as many groups, each with room for only one."
    ),
    "knight": _(
        "Place the most knights so that none attacks another. Then cover the board with as many "
        "groups, each with room for only one."
    ),
    "king": _(
        "Place the most kings so that none attacks another. Then cover the board with as many "
        "groups, each with room for only one."
    ),
}
GROUP_HINTS = {
    "rook": _("A group is a row or a column from hole to hole. You may need both kinds."),
    "bishop": _("A group is a diagonal from hole to hole. You may need both directions."),
    "knight": _("A group is two squares a knight's move apart, or one square alone."),
    "king": _("A group is a block of two by two, or a part of one."),
}


class Peaceful(ExerciseType):
    name = "chess.peaceful"
    title = _("Peaceful pieces")
    summary = _("Place the most pieces that do not attack each other, and prove that no more fit.")
    widget = "chess/exercises/peaceful"
    params = (PIECE,)
    mistakes = {
        "attack": _("An attack overlooked"),
        "left-out": _("A square left out of the groups"),
        "no-room": _("“No room for another” taken for “the most”"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        piece, width, height, holes, is_classic = random.choice(PLANS[level])
        while True:
            diagram = proofs.holed(random, width, height, holes)
            peace = Peace(diagram, piece)
            best = peace.best()
            if best.is_proved and _is_classic(peace, best) == is_classic:
                return _instance(diagram, piece, best)

    def adapt(self, puzzle: Puzzle, random: Random, level: int) -> Instance:
        return self.pose(puzzle, {"piece": random.choice(PLANS[level])[0]})

    def pose(self, puzzle: Puzzle, params: Json) -> Instance:
        diagram = bare(puzzle.diagram)
        best = Peace(diagram, params["piece"]).best()
        if not best.is_proved:
            raise unfit(
                _(
                    "No groups were found that prove how many kings fit on this board. Move a "
                    "hole, or choose another piece."
                )
            )
        return _instance(diagram, params["piece"], best)

    def difficulty(self, instance: Instance) -> int:
        pieces = len(self.solution(instance)["pieces"])
        return 1 if pieces <= 6 else 2 if pieces <= 9 else 3

    def meaning(self, instance: Instance, answer: object) -> object:
        pieces, groups = _read(Places(instance), answer)
        return pieces, groups and sorted(groups)

    def judge(self, instance: Instance, answer: object) -> Mark:
        places, peace = Places(instance), _peace(instance)
        pieces, groups = _read(places, answer)
        used = [*pieces, *(at for group in groups or [] for at in group)]
        if mark := places.on_a_hole(used) or _attack(peace, pieces):
            return mark
        if groups is None:
            words = _("The pieces are at peace. Now draw the groups, to prove that no more fit.")
            raise Malformed("no-groups", words)
        if mark := _false_cover(peace, groups):
            return mark
        if len(groups) > len(pieces):
            return _apart(peace, pieces, groups, len(self.solution(instance)["pieces"]))
        words = _(
            "The most is %(n)s: you have placed so many, and as many groups cover the board, each "
            "with room for only one."
        )
        return right(notice("most", words, n=len(pieces)))

    def headline(self, instance: Instance) -> Message:
        return notice("headline", HEADLINES[instance["public"]["piece"]])

    def prompt(self, instance: Instance) -> Message:
        return notice("prompt", PROMPTS[instance["public"]["piece"]])

    def legend(self, instance: Instance) -> list[Message]:
        words = _(
            "Draw a line through the squares of each group. Any two of them must attack each "
            "other. Groups may overlap."
        )
        return [*proofs.holes_legend(instance), notice("how", words)]

    def hints(self, instance: Instance) -> list[Message]:
        pieces = self.solution(instance)["pieces"]
        words = _("The most is %(n)s. One way has a piece on %(at)s.")
        return [
            notice("group", GROUP_HINTS[instance["public"]["piece"]]),
            notice("one-each", _("In the end each group holds one piece, and no two share it.")),
            notice("most", words, n=len(pieces), at=pieces[0]),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        places = Places(instance)
        pieces, groups = _read(places, answer) if answer else ([], None)
        placed = dict.fromkeys(pieces, LETTERS[instance["public"]["piece"]])
        return draw(replace(places.diagram, pieces=placed), group_marks(groups or []))

    def key(self, instance: Instance) -> Message:
        pieces = self.solution(instance)["pieces"]
        return notice("key", _("The most is %(n)s."), n=len(pieces))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        solution, peace = self.solution(instance), _peace(instance)
        pieces, groups = solution["pieces"], solution["groups"]
        answers = [solution | {"groups": groups[1:]}, solution | {"pieces": pieces[1:]}]
        if spare := [at.name for at in peace.graph if at.name not in pieces]:
            answers.append(solution | {"pieces": [*pieces, spare[0]]})
        if len(first_fit := peace.first_fit()) < len(pieces):
            answers.append(solution | {"pieces": in_order(first_fit)})
        return answers


def _peace(instance: Instance) -> Peace:
    return Peace(boards.diagram_of(instance), instance["public"]["piece"])


def _is_classic(peace: Peace, best: Placement) -> bool:
    if peace.piece == "knight":
        return len(best.pieces) in Counter(map(is_dark, peace.graph)).values()
    return len(best.groups) == len(peace.plain_groups())


def _instance(diagram: Diagram, piece: str, best: Placement) -> Instance:
    solution = {"pieces": in_order(best.pieces), "groups": list(map(boards.names, best.groups))}
    return proofs.posed(diagram, solution, piece=piece, letter=LETTERS[piece])


def _read(places: Places, answer: object) -> tuple[list[Square], list[Group] | None]:
    """The groups are None until the solver has begun them."""
    given = as_dict(answer)
    if given.keys() - {"pieces", "groups"}:
        raise unreadable()
    if not any(given.values()):
        raise unanswered()
    if given.get("pieces") is None:
        raise Malformed("no-pieces", _("Place the pieces too."))
    pieces = sorted(set(places.read(given["pieces"])))
    if given.get("groups") is None:
        return pieces, None
    groups = (sorted(set(places.read(group))) for group in as_list(given["groups"]))
    return pieces, [group for group in groups if group]


def _attack(peace: Peace, pieces: list[Square]) -> Mark | None:
    placed = set(pieces)
    for one in pieces:
        if other := min(peace.attacked(one) & placed, default=None):
            words = _("The pieces on %(one)s and %(other)s attack each other.")
            message = notice("attack", words, one=one.name, other=other.name)
            return flawed(message, [one, other], "attack", "line")
    return None


def _false_cover(peace: Peace, groups: list[Group]) -> Mark | None:
    for group in groups:
        members = set(group)
        for one in group:
            if other := min(members - peace.attacked(one) - {one}, default=None):
                words = _("This group has room for two: %(one)s does not attack %(other)s.")
                message = notice("loose", words, one=one.name, other=other.name)
                return flawed(message, [one, other], link="line")
    covered = {square for group in groups for square in group}
    if left_out := [square for square in peace.graph if square not in covered]:
        words = _("%(at)s is in no group, so the groups do not rule out one more piece there.")
        return flawed(notice("left-out", words, at=left_out[0].name), left_out, "left-out")
    return None


def _apart(peace: Peace, pieces: list[Square], groups: list[Group], most: int) -> Mark:
    """With more groups than pieces, some group is empty or some piece is in two."""
    placed = set(pieces)
    if empty := next((group for group in groups if placed.isdisjoint(group)), None):
        words = _(
            "Pieces: %(n)s. Groups: %(groups)s. The numbers must meet, and the ringed group is "
            "empty. Fit in more pieces, or do with fewer groups."
        )
        ringed = empty
    else:
        words = _(
            "Pieces: %(n)s. Groups: %(groups)s. The numbers must meet, and the ringed piece takes "
            "up two groups. Fit in more pieces, or do with fewer groups."
        )
        held = Counter(at for group in groups for at in group if at in placed)
        ringed = [held.most_common(1)[0][0]]
    is_full = len(placed.union(*map(peace.attacked, pieces))) == len(peace.graph)
    return not_best(
        notice("apart", words, n=len(pieces), groups=len(groups)),
        boards.witness(Marks(rings=dict.fromkeys(in_order(ringed), "wrong"))),
        "no-room" if is_full and len(pieces) < most else "",
    )
