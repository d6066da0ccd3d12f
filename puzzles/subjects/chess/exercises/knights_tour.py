"""Lead a knight round a board and home, or remove squares so that too many parts are left."""

from contextlib import suppress
from random import Random
from typing import Any

from puzzles.engines import tours
from puzzles.engines.messages import Json, Message, OutOfBudget, _, notice
from puzzles.exercises.answers import as_side, unanswered
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Mark, right, wrong
from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.geometry.moves import LEAPS
from puzzles.subjects.chess.engine.marks import Marks
from puzzles.subjects.chess.engine.proofs.graphs import Graph, bare, is_dark, step_graph
from puzzles.subjects.chess.engine.proofs.pictures import in_order, parts_marks, round_marks
from puzzles.subjects.chess.engine.proofs.tour import knight_graph, search_tour
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises import boards, proofs
from puzzles.subjects.chess.exercises.proofs import Places, flawed

# By level: the boards, as width, height and squares.
BOARDS = {
    1: [(4, 4, 10), (5, 4, 10), (4, 5, 10), (5, 4, 12), (4, 5, 12)],
    2: [(5, 4, 14), (4, 5, 14), (5, 5, 16)],
    3: [(5, 5, 20), (6, 5, 22), (5, 6, 22)],
}
# The squares that a proof removes. Above the first level the colours are even.
REMOVED = {2: range(1, 3), 3: range(3, 9)}
ALTERATIONS = 30


class KnightsTour(ExerciseType):
    name = "chess.knights-tour"
    title = _("The knight's tour")
    summary = _("Visit every square once and come home, or prove that no knight can.")
    widget = "chess/exercises/tour"
    mistakes = {
        "open": _("A tour that does not come home"),
        "missed": _("Squares left out of the tour"),
        "as-many": _("As many parts as squares removed, not more"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        """A board without a tour is one with a tour, with a square or two moved."""
        has_tour = random.random() < 0.5
        while True:
            width, height, size = random.choice(BOARDS[level])
            box = knight_graph(Diagram(width, height))
            squares = _closed_walk(random, box, size)
            if has_tour:
                diagram = proofs.made_of(squares)
                tour = tours.round_trip(knight_graph(diagram)) or []
                return proofs.posed(diagram, {"tour": in_order(tour)})
            for _try in range(ALTERATIONS):
                moved = random.randint(1, 2)
                others = [at for at in box if at not in squares]
                altered = random.sample(squares, size - moved) + random.sample(others, moved)
                if instance := _without_tour(altered, level):
                    return instance

    def adapt(self, puzzle: Puzzle, random: Random, level: int) -> Instance:
        diagram = bare(boards.own_board(puzzle))
        found = search_tour(knight_graph(diagram))
        if found.tour:
            return proofs.posed(diagram, {"tour": in_order(found.tour)})
        if found.removed is None:
            words = _("Neither a tour nor squares to remove were found. Change the board a little.")
            raise unfit(words)
        return proofs.posed(diagram, {"removed": in_order(found.removed)})

    def difficulty(self, instance: Instance) -> int:
        squares = len(_graph(instance))
        return 1 if squares <= 12 else 2 if squares <= 18 else 3

    def meaning(self, instance: Instance, answer: object) -> object:
        return _read(Places(instance), answer)

    def judge(self, instance: Instance, answer: object) -> Mark:
        places, graph = Places(instance), _graph(instance)
        side, squares = _read(places, answer)
        if mark := places.on_a_hole(squares):
            return mark
        return _judge_tour(graph, squares) if side == "tour" else _judge_parts(graph, squares)

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Can a knight tour this board?"))

    def prompt(self, instance: Instance) -> Message:
        words = _(
            "Lead a knight once through every square and back to his first, or show that it "
            "cannot be done."
        )
        return notice("prompt", words)

    def legend(self, instance: Instance) -> list[Message]:
        words = _(
            "Number the squares of the tour. To prove that there is none, cross out some squares "
            "so that, for a knight, the rest fall into more parts than you crossed out."
        )
        return [*proofs.holes_legend(instance), notice("how", words)]

    def hints(self, instance: Instance) -> list[Message]:
        solution = self.solution(instance)
        if "tour" in solution:
            words = _("It can be done. One tour begins %(squares)s.")
            last = notice("begin", words, squares="–".join(solution["tour"][:4]))
        elif removed := solution["removed"]:
            words = _("It cannot be done. One proof removes %(at)s. Squares in all: %(n)s.")
            last = notice("remove", words, at=removed[0], n=len(removed))
        else:
            last = notice("apart", _("It cannot be done: the board is in parts already."))
        return [
            notice("colours", _("Each move changes the colour of the square. Count both colours.")),
            notice("forced", _("If a square has only two moves, a tour must use both.")),
            last,
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        if answer is None:
            return boards.picture_of(instance)
        (side, squares), graph = _read(Places(instance), answer), _graph(instance)
        marks = round_marks(squares, graph) if side == "tour" else parts_marks(graph, squares)
        return boards.picture_of(instance, marks)

    def key(self, instance: Instance) -> Message:
        return self.judge(instance, self.solution(instance)).message

    def wrong_answers(self, instance: Instance) -> list[Any]:
        graph, solution = _graph(instance), self.solution(instance)
        answers: list[Json] = [{"tour": [min(graph).name]}]
        whole = (at for at in graph if len(tours.pieces(graph, [at])) == 1)
        if square := next(whole, None):
            answers.append({"removed": [square.name]})
        tour = boards.squares_of(solution.get("tour", []))
        # A tour that turns back along a chord visits every square, and may end far from home.
        for place in range(1, len(tour) - 2):
            if tour[place] in graph[tour[-1]] and tour[0] not in graph[tour[place + 1]]:
                return [{"tour": in_order(tour[: place + 1] + tour[:place:-1])}, *answers]
        return answers


def _graph(instance: Instance) -> Graph:
    return knight_graph(boards.diagram_of(instance))


def _closed_walk(random: Random, box: Graph, size: int) -> list[Square]:
    """A knight's, through so many squares. When it is stuck, it goes on from its other end."""
    while True:
        walk = [random.choice(list(box))]
        for _step in range(20 * size):
            if len(walk) == size and walk[0] in box[walk[-1]]:
                return walk
            to = random.choice(box[walk[-1]])
            if to in walk:
                place = walk.index(to) + 1
                walk = (walk[:place] + walk[: place - 1 : -1])[::-1]
            else:
                walk = [*walk, to][-size:]


def _without_tour(squares: list[Square], level: int) -> Instance | None:
    """Above the first level, no square gives the answer away by having a single move."""
    graph = step_graph(squares, LEAPS)
    is_even = 2 * sum(map(is_dark, graph)) == len(graph)
    is_plain = min(map(len, graph.values())) < 2
    if (level > 1 and (is_plain or not is_even)) or len(tours.pieces(graph)) > 1:
        return None
    if level == 1 and is_even and not is_plain:
        return None
    diagram = proofs.made_of(squares)
    with suppress(OutOfBudget):
        removed = tours.splitting_set(knight_graph(diagram), tries=0)
        if removed and (level == 1 or len(removed) in REMOVED[level]):
            return proofs.posed(diagram, {"removed": in_order(removed)})
    return None


def _read(places: Places, answer: object) -> tuple[str, list[Square]]:
    """A tour may name its first square again at the end."""
    side, work = as_side(answer, "tour", "removed")
    squares = places.read(work)
    if side == "removed":
        return side, sorted(set(squares))
    if not squares:
        raise unanswered()
    return side, squares[:-1] if len(squares) > 1 and squares[0] == squares[-1] else squares


def _judge_tour(graph: Graph, tour: list[Square]) -> Mark:
    for place, square in enumerate(tour[1:]):
        if square not in graph[before := tour[place]]:
            words = _("A knight cannot move from %(one)s to %(other)s.")
            message = notice("no-move", words, one=before.name, other=square.name)
            return flawed(message, [before, square], link="arrow")
        if square in tour[: place + 1]:
            words = _("The knight comes to %(at)s twice.")
            return flawed(notice("twice", words, at=square.name), [square])
    if missed := [square for square in graph if square not in tour]:
        words = _(
            "Squares not visited: %(n)s. Getting stuck is no proof: try another way, or find "
            "squares to remove."
        )
        return flawed(notice("missed", words, n=len(missed)), missed, "missed")
    if not tours.is_round_trip(graph, tour):
        words = _("Every square is visited, but no move leads from %(one)s home to %(other)s.")
        message = notice("open", words, one=tour[-1].name, other=tour[0].name)
        return flawed(message, [tour[-1], tour[0]], "open", "arrow")
    words = _("A closed tour: light and dark squares take turns all the way. Moves: %(n)s.")
    return right(notice("tour", words, n=len(tour)))


def _judge_parts(graph: Graph, removed: list[Square]) -> Mark:
    parts = tours.pieces(graph, removed)
    if tours.is_splitting(graph, removed):
        words = _(
            "There is no tour. Without your squares it would fall into stretches, %(most)s at "
            "most, and each stays in one part. But the parts number %(parts)s."
        )
        return right(notice("parts", words, most=max(len(removed), 1), parts=len(parts)))
    if not removed:
        raise unanswered()
    words = _(
        "Squares removed: %(n)s. Parts left: %(parts)s, the largest ringed. A proof needs more "
        "parts than squares removed."
    )
    largest = max(parts, key=len) if parts else removed
    return wrong(
        notice("few-parts", words, n=len(removed), parts=len(parts)),
        boards.witness(Marks(rings=dict.fromkeys(in_order(largest), "wrong"))),
        "as-many" if len(parts) == len(removed) else "",
    )
