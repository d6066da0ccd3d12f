"""Make knights change places in the fewest moves, or unfold the board into a ring."""

import re
from dataclasses import replace
from random import Random
from typing import Any

from puzzles.engines.messages import Json, Message, OutOfBudget, _, notice
from puzzles.exercises.answers import as_list, as_side, unanswered, unreadable
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Mark, Record, not_best, right
from puzzles.subjects.chess.analyses.knight_swap import BLACK, WHITE
from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.proofs.graphs import Graph
from puzzles.subjects.chess.engine.proofs.pictures import goal_marks, in_order, round_marks
from puzzles.subjects.chess.engine.proofs.swap import Move, Swap, wished_swap
from puzzles.subjects.chess.engine.proofs.tour import knight_graph
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises import boards, proofs
from puzzles.subjects.chess.exercises.proofs import Places, flawed

# By level: the side of the box, the ring's lengths, and the knights.
PLANS = {1: (4, (6, 8), "NNnn"), 2: (5, (8, 10), "NNNnn"), 3: (5, (10,), "NNNnnn")}
# At the last level an impossible goal is this order in a mirror, so the direction matters.
LOPSIDED = "NNnNnn"
MOVE = re.compile("([a-z][0-9]+)([a-z][0-9]+)")
FIGURINES = str.maketrans("Nn", "♘♞")


class KnightSwap(ExerciseType):
    name = "chess.knight-swap"
    title = _("Guarini's knights")
    summary = _("Make the knights change places in the fewest moves, or prove that they cannot.")
    widget = "chess/exercises/swap"
    params = (WHITE, BLACK)
    record = Record(_("Moves"))
    mistakes = {
        "long-way": _("More moves than are needed"),
        "not-a-ring": _("A move left out of the ring"),
        "same-order": _("A turn of the ring taken for a new order"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        side, lengths, knights = PLANS[level]
        can_be_done, box = random.random() < 0.5, knight_graph(Diagram(side, side))
        diagram = proofs.made_of(_ring_board(random, box, random.choice(lengths)))
        ring = max(Swap(diagram, {}).rings(), key=len)
        while True:
            stands = [ring[at] for at in sorted(random.sample(range(len(ring)), len(knights)))]
            order = "".join(random.sample(knights, len(knights)))
            if level == 3:
                order = _turned(random.choice([LOPSIDED, LOPSIDED[::-1]]), random.randrange(6))
            if can_be_done:
                wanted = _turned(order, random.choice([-2, -1, 1, 2]))
            elif level == 3:
                wanted = _turned(order[::-1], random.randrange(6))
            else:
                wanted = "".join(random.sample(order, len(order)))
            board = replace(diagram, pieces=dict(zip(stands, order, strict=True)))
            swap = Swap(board, dict(zip(stands, wanted, strict=True)))
            if wanted != order and swap.order_differs(ring) != can_be_done:
                return _instance(board, swap)

    def adapt(self, puzzle: Puzzle, random: Random, level: int) -> Instance:
        return self.challenge(puzzle, {})

    def pose(self, puzzle: Puzzle, params: Json) -> Instance:
        diagram = boards.own_board(puzzle)
        swap = wished_swap(diagram, params["white"], params["black"])
        try:
            return _instance(replace(diagram, pieces=swap.start), swap)
        except OutOfBudget as error:
            raise unfit(error.message.template, **error.message.values) from None

    def difficulty(self, instance: Instance) -> int:
        return min(max(len(_swap(instance).start) - 3, 1), 3)

    def meaning(self, instance: Instance, answer: object) -> object:
        return _read(Places(instance), answer)

    def judge(self, instance: Instance, answer: object) -> Mark:
        places, swap = Places(instance), _swap(instance)
        side, squares = _read(places, answer)
        if mark := places.on_a_hole(squares):
            return mark
        if side == "ring":
            return _judge_ring(swap, squares)
        moves = list(zip(squares[::2], squares[1::2], strict=True))
        return _judge_moves(swap, moves, len(self.solution(instance).get("moves", [])))

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Can the knights change places?"))

    def prompt(self, instance: Instance) -> Message:
        words = _(
            "Bring the knights to the squares that show their colour, in the fewest moves, or "
            "show that it cannot be done."
        )
        return notice("prompt", words)

    def legend(self, instance: Instance) -> list[Message]:
        words = _(
            "Any knight may move, to an empty square. Write down the moves. To prove that there "
            "is no way, number the squares round a ring of knight's moves, and compare the order "
            "of the knights on it, now and at the end."
        )
        return [*proofs.holes_legend(instance), notice("how", words)]

    def hints(self, instance: Instance) -> list[Message]:
        solution = self.solution(instance)
        if moves := solution.get("moves"):
            words = _("It can be done. Begin with %(move)s. The fewest moves: %(n)s.")
            last = notice("first", words, move=_written(moves[0]), n=len(moves))
        else:
            words = _("It cannot be done. The ring begins %(squares)s.")
            last = notice("ring", words, squares="–".join(solution["ring"][:3]))
        return [
            notice(
                "unfold", _("Join each square to those a knight's move away. What shape is it?")
            ),
            notice("order", _("On a ring, knights cannot pass each other. Compare their order.")),
            last,
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        ring = boards.squares_of((answer or {}).get("ring") or [])
        marks = round_marks(ring, _swap(instance).graph)
        marks.labels = {at: n for at, n in marks.labels.items() if at not in _goals(instance)}
        return boards.picture_of(instance, marks)

    def key(self, instance: Instance) -> Message:
        solution = self.solution(instance)
        if "ring" in solution:
            return self.judge(instance, solution).message
        moves = ", ".join(map(_written, solution["moves"]))
        return notice("line", _("One way: %(moves)s"), moves=moves)

    def wrong_answers(self, instance: Instance) -> list[Any]:
        swap, moves = _swap(instance), self.solution(instance).get("moves")
        answers: list[Json] = [{"ring": [at.name]} for at in swap.graph if swap.graph[at]][:1]
        if moves:
            there = moves[0]
            back = "".join(reversed(_ends(there)))
            answers.append({"moves": [there, back, *moves]})
            answers += [{"ring": in_order(ring)} for ring in swap.rings()]
        return answers


def _goals(instance: Instance) -> dict[str, str]:
    return dict(instance["public"]["marks"]["goals"])


def _swap(instance: Instance) -> Swap:
    goal = {Square.named(name): piece for name, piece in _goals(instance).items()}
    return Swap(boards.diagram_of(instance), goal)


def _turned(order: str, places: int) -> str:
    return order[places:] + order[:places]


def _ring_board(random: Random, box: Graph, length: int) -> list[Square]:
    """Squares whose knight's moves form one ring, and some that no move reaches."""
    while True:
        ring = [random.choice(list(box))]
        while len(ring) < length:
            allowed = {ring[-1], ring[0]} if len(ring) == length - 1 else {ring[-1]}
            onward = [
                to for to in box[ring[-1]] if to not in ring and set(box[to]) & set(ring) == allowed
            ]
            if not onward:
                break
            ring.append(random.choice(onward))
        else:
            break
    for square in random.sample(list(box), len(box)):
        if square not in ring and set(box[square]).isdisjoint(ring):
            ring.append(square)
    return ring


def _instance(diagram: Diagram, swap: Swap) -> Instance:
    if ring := swap.proof():
        solution = {"ring": in_order(ring)}
    elif moves := swap.fewest_moves():
        solution = {"moves": ["".join(in_order(move)) for move in moves]}
    else:
        words = _("The knights cannot do it, but no ring shows why. Change the board a little.")
        raise unfit(words)
    return proofs.posed(diagram, solution, goal_marks(swap.goal))


def _ends(move: object) -> tuple[str, ...]:
    if not isinstance(move, str) or not (match := MOVE.fullmatch(move)):
        raise unreadable()
    return match.groups()


def _written(move: str) -> str:
    return "–".join(_ends(move))


def _read(places: Places, answer: object) -> tuple[str, list[Square]]:
    """The ring's squares, whose first may come again at the end; or both ends of every move."""
    side, work = as_side(answer, "moves", "ring")
    if not as_list(work):
        raise unanswered()
    if side == "moves":
        return side, places.read([name for move in work for name in _ends(move)])
    ring = places.read(work)
    ring = ring[:-1] if len(ring) > 1 and ring[0] == ring[-1] else ring
    if len(set(ring)) < len(ring):
        raise unreadable()
    return side, ring


def _judge_moves(swap: Swap, moves: list[Move], fewest: int) -> Mark:
    knights = dict(swap.start)
    for one, other in moves:
        if one not in knights or other in knights or other not in swap.graph[one]:
            words = _("A knight cannot move from %(one)s to %(other)s.")
            message = notice("no-move", words, one=one.name, other=other.name)
            return flawed(message, [one, other], link="arrow")
        knights[other] = knights.pop(one)
    if waiting := sorted(at for at, piece in swap.goal.items() if knights.get(at) != piece):
        words = _("%(at)s is still waiting for a knight of its colour.")
        return flawed(notice("waiting", words, at=waiting[0].name), waiting)
    if len(moves) > fewest:
        words = _("They have changed places, but fewer moves than %(n)s will do.")
        return not_best(notice("long", words, n=len(moves)), mistake="long-way", score=len(moves))
    words = _(
        "They have changed places without passing through each other, and no shorter way exists. "
        "Moves: %(n)s."
    )
    return right(notice("fewest", words, n=len(moves)), score=len(moves))


def _judge_ring(swap: Swap, ring: list[Square]) -> Mark:
    if stray := swap.stray_move(ring):
        words = _(
            "A knight can move from %(one)s to %(other)s, which is not beside it in your ring."
        )
        message = notice("stray", words, one=stray[0].name, other=stray[1].name)
        return flawed(message, stray, "not-a-ring", "arrow")
    start, goal = (order.translate(FIGURINES).strip("|") or "—" for order in swap.orders(ring))
    if swap.order_differs(ring):
        words = _(
            "It cannot be done: on this ring no knight can pass another, so the order %(start)s "
            "never becomes %(goal)s."
        )
        return right(notice("order", words, start=start, goal=goal))
    words = _("Round this ring %(start)s and %(goal)s are the same order, so it proves nothing.")
    standing = [square for square in ring if square in swap.start] or ring
    return flawed(notice("same-order", words, start=start, goal=goal), standing, "same-order")
