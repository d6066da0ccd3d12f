"""Cover a board with dominoes, or mark squares that have too few neighbours."""

from collections import Counter
from random import Random
from typing import Any

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_list, as_side, unanswered
from puzzles.exercises.base import ExerciseType, Instance
from puzzles.exercises.marks import Mark, right, wrong
from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.marks import Marks, Token
from puzzles.subjects.chess.engine.proofs.dominoes import Dominoes
from puzzles.subjects.chess.engine.proofs.graphs import bare
from puzzles.subjects.chess.engine.proofs.pictures import crowded_marks, in_order, tiling_marks
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises import boards, proofs
from puzzles.subjects.chess.exercises.proofs import Places, flawed

# By level: the boards, as width, height and holes.
BOARDS = {
    1: [(4, 4, 2), (5, 4, 2), (4, 5, 2), (5, 5, 3), (6, 4, 2)],
    2: [(6, 5, 6), (5, 6, 6), (6, 6, 6)],
    3: [(7, 6, 8), (6, 7, 8), (7, 7, 9)],
}
# Above the first level the colours are even, and the fewest crowded squares are so many.
CROWDS = {2: range(2, 5), 3: range(5, 14)}


class CoverWithDominoes(ExerciseType):
    name = "chess.dominoes"
    title = _("Dominoes on a board with holes")
    summary = _("Cover the board with dominoes, or prove that it cannot be done.")
    widget = "chess/exercises/dominoes"
    mistakes = {
        "colours": _("Counting colours, where it proves nothing"),
        "enough": _("Just enough neighbours taken for too few"),
        "gaps": _("Squares left uncovered"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        can_be_covered = random.random() < 0.5
        while True:
            diagram = proofs.holed(random, *random.choice(BOARDS[level]))
            board = Dominoes(diagram)
            is_even = len(board.dark) == len(board.light)
            if can_be_covered:
                fits = is_even and not board.crowded()
            elif level == 1:
                fits = not is_even
            else:
                fits = is_even and len(board.crowded()) in CROWDS[level]
            if fits:
                return _instance(diagram)

    def adapt(self, puzzle: Puzzle, random: Random, level: int) -> Instance:
        return _instance(bare(puzzle.diagram))

    def difficulty(self, instance: Instance) -> int:
        """By size alone, which does not tell the answer."""
        squares = len(_board(instance).graph)
        return 1 if squares <= 22 else 2 if squares <= 32 else 3

    def meaning(self, instance: Instance, answer: object) -> object:
        side, work = _read(Places(instance), answer)
        return side, sorted(map(sorted, work))

    def judge(self, instance: Instance, answer: object) -> Mark:
        places = Places(instance)
        side, work = _read(places, answer)
        squares, board = [at for part in work for at in part], Dominoes(places.diagram)
        if mark := places.on_a_hole(squares):
            return mark
        return _judge_tiling(board, work) if side == "tiling" else _judge_crowd(board, set(squares))

    def replay(self, instance: Instance, answer: Any) -> Json:
        """The dominoes go down in turn. Under a proof, until the neighbours run out."""
        side, work = _read(Places(instance), answer)
        laid = work if side == "tiling" else _board(instance).partners(work[0])
        return {"dominoes": [in_order(domino) for domino in laid]}

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Can dominoes cover this board?"))

    def prompt(self, instance: Instance) -> Message:
        words = _("Cover every square with dominoes, or show that it cannot be done.")
        return notice("prompt", words)

    def legend(self, instance: Instance) -> list[Message]:
        words = _(
            "A domino covers two squares side by side. To prove that there is no way, shade some "
            "squares that have fewer neighbours between them than their own number."
        )
        return [*proofs.holes_legend(instance), notice("how", words)]

    def hints(self, instance: Instance) -> list[Message]:
        solution = self.solution(instance)
        if "tiling" in solution:
            words = _("It can be done. One way has a domino on %(one)s and %(other)s.")
            one, other = solution["tiling"][0]
            last = notice("domino", words, one=one, other=other)
        else:
            words = _("It cannot be done. Mark %(at)s, and the squares that want its neighbours.")
            last = notice("crowd", words, at=solution["crowded"][0])
        return [
            notice("colours", _("A domino covers a light square and a dark one. Count both.")),
            notice("forced", _("Begin with the squares that have the fewest neighbours.")),
            last,
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        if answer is None:
            return boards.picture_of(instance)
        side, work = _read(Places(instance), answer)
        if side == "tiling":
            return boards.picture_of(instance, tiling_marks(work))
        return boards.picture_of(
            instance, crowded_marks(work[0], _board(instance).neighbours(work[0]))
        )

    def key(self, instance: Instance) -> Message:
        return self.judge(instance, self.solution(instance)).message

    def wrong_answers(self, instance: Instance) -> list[Any]:
        board = _board(instance)
        crowds = [min(board.dark, board.light, key=len), board.crowded()[1:]]
        answers: list[Json] = [
            {"crowded": boards.names(crowd)}
            for crowd in crowds
            if crowd and len(board.neighbours(crowd)) >= len(crowd)
        ]
        if laid := board.most()[1:]:
            answers.append({"tiling": [in_order(domino) for domino in laid]})
        return answers


def _board(instance: Instance) -> Dominoes:
    return Dominoes(boards.diagram_of(instance))


def _instance(diagram: Diagram) -> Instance:
    board = Dominoes(diagram)
    if crowded := board.crowded():
        return proofs.posed(diagram, {"crowded": in_order(crowded)})
    return proofs.posed(diagram, {"tiling": [in_order(domino) for domino in board.most()]})


def _read(places: Places, answer: object) -> tuple[str, list[list[Square]]]:
    """The side, with its dominoes or with its one set of squares."""
    side, work = as_side(answer, "tiling", "crowded")
    if not as_list(work):
        raise unanswered()
    if side == "tiling":
        return side, [places.read(as_list(domino, 2)) for domino in work]
    return side, [sorted(set(places.read(work)))]


def _judge_tiling(board: Dominoes, dominoes: list[list[Square]]) -> Mark:
    for one, other in dominoes:
        if other not in board.graph[one]:
            words = _("%(one)s and %(other)s are not side by side.")
            return flawed(notice("apart", words, one=one.name, other=other.name), [one, other])
    layers = Counter(square for domino in dominoes for square in domino)
    if twice := [square for square in board.graph if layers[square] > 1]:
        return flawed(notice("overlap", _("Two dominoes lie on %(at)s."), at=twice[0].name), twice)
    if gaps := [square for square in board.graph if square not in layers]:
        words = _(
            "Squares still bare: %(n)s. Getting stuck is no proof: lay the dominoes another way, "
            "or find squares with too few neighbours."
        )
        return flawed(notice("gaps", words, n=len(gaps)), gaps, "gaps")
    words = _("It can be done: every square has a partner of the other colour. Dominoes: %(n)s.")
    return right(notice("tiling", words, n=len(dominoes)))


def _judge_crowd(board: Dominoes, squares: set[Square]) -> Mark:
    neighbours = board.neighbours(squares)
    is_a_colour = squares in (set(board.dark), set(board.light))
    if len(neighbours) < len(squares):
        if is_a_colour and 2 * len(squares) > len(board.graph):
            words = _(
                "It cannot be done: a domino covers one square of each colour, and the colours "
                "are uneven, %(n)s against %(other)s."
            )
            other = len(board.graph) - len(squares)
            return right(notice("colours", words, n=len(squares), other=other))
        words = _(
            "It cannot be done: each marked square needs a neighbour of its own. "
            "Marked squares: %(n)s. Their neighbours: only %(near)s."
        )
        return right(notice("crowded", words, n=len(squares), near=len(neighbours)))
    words = _("Marked squares: %(n)s. Their neighbours: %(near)s. A proof needs fewer neighbours.")
    marks = Marks(tokens=[Token([name], "wrong", True) for name in boards.names(neighbours)])
    mistake = "colours" if is_a_colour else "enough" if len(neighbours) == len(squares) else ""
    message = notice("not-crowded", words, n=len(squares), near=len(neighbours))
    return wrong(message, boards.witness(marks), mistake)
