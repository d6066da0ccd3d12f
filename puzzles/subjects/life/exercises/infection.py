"""Infect a board from so many cells, or prove by its perimeter that they are too few.

An answer is `{"start": [[x, y], ...]}`, or `{"perimeter": {"sides": [[x, y, x, y], ...], "most":
n}}`: sides of the board's border, and a bound on the start's perimeter that they exceed.
"""

from random import Random
from typing import Any, NamedTuple

from puzzles.analyses.params import Integer
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_dict, as_index, as_list, as_number, as_side, unreadable
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, right, wrong
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.reference import World, neighbours
from puzzles.subjects.life.engine.studies import infection
from puzzles.subjects.life.engine.studies.infection import Side, border, infected_by, touching
from puzzles.subjects.life.exercises import board as boards
from puzzles.subjects.life.exercises.colonies import in_order, moved, own_colony, size, squares


class Cuts(NamedTuple):
    sides: tuple[int, ...]
    corners: int
    notches: int
    holes: int


# A bitten corner leaves the rectangle's perimeter. A notch lengthens it, and a hole adds a border.
LEVELS = {1: Cuts((4, 5), 3, 0, 0), 2: Cuts((5, 6), 2, 2, 0), 3: Cuts((6, 7), 2, 1, 2)}
BITES = [(1, 1), (1, 1), (1, 2), (2, 1), (2, 2)]
TRIES = 10
MAX_OWN = boards.MAX_SIDE - 2
LAW = notice(
    "law",
    _("A square falls ill when at least two of its four neighbours are ill, and never recovers."),
)


class Proof(NamedTuple):
    sides: set[Side]
    most: int


class Infection(ExerciseType):
    name = "life.infection"
    title = _("Infect the board")
    summary = _("Infect a whole board from a few cells, or prove that they are too few.")
    widget = "life/exercises/infection"
    mistakes = {
        "corners": _("Diagonal neighbours counted"),
        "too-many": _("Too many cells"),
        "start-too-short": _("The start's perimeter put too low"),
        "hole-forgotten": _("The border of a hole forgotten"),
        "equal": _("An equal perimeter taken for a proof"),
    }
    params = (
        Integer(
            "cells",
            _("Cells at the start"),
            help=_("Your live cells are the board. Give too few, and the answer is a proof."),
            least=1,
            most=MAX_OWN**2,
        ),
    )

    def invent(self, random: Random, level: int) -> Instance:
        # The board does not depend on the side, so that its shape gives nothing away.
        is_possible = random.random() < 0.5
        while True:
            board = _cut_board(random, LEVELS[level])
            least = infection.least_by_perimeter(board)
            is_new = level == 1 or 2 * sum(size(board)) <= 4 * (least - 1)
            if not (is_new and _is_one_piece(board)) or any(touching(c, board) < 2 for c in board):
                continue
            starts = (infection.peeled(board, random) for _try in range(TRIES))
            if start := next((start for start in starts if len(start) == least), None):
                return _instance(board, start, least if is_possible else least - 1)

    def adapt(self, puzzle: Pattern, random: Random, level: int) -> Instance:
        board = _own_board(puzzle, random)
        start = infection.fewest(board, RunContext()).start
        too_few = infection.least_by_perimeter(board) - 1
        return _instance(board, start, random.choice([len(start), too_few]))

    def pose(self, puzzle: Pattern, params: Json) -> Instance:
        board = _own_board(puzzle, None)
        start = infection.fewest(board, RunContext()).start
        cells, too_few = params["cells"] or len(start), infection.least_by_perimeter(board) - 1
        if too_few < cells < len(start):
            words = _(
                "No start of that size was found, and the perimeter does not rule one out. "
                "Give at most %(few)s cells, or at least %(enough)s."
            )
            raise unfit(words, few=too_few, enough=len(start))
        return _instance(board, start, cells)

    def difficulty(self, instance: Instance) -> int:
        return boards.level_of(len(_board(instance)), 22, 30)

    def meaning(self, instance: Instance, answer: object) -> object:
        return _read(instance, answer)

    def judge(self, instance: Instance, answer: object) -> Mark:
        work, board, cells = _read(instance, answer), _board(instance), instance["public"]["cells"]
        if isinstance(work, Proof):
            example = boards.cells_of(instance["private"]["example"])
            longest = max(_apart(board, cells), example, key=lambda start: len(border(start)))
            return _judge_proof(work, board, longest)
        return _judge_start(work, board, cells)

    def replay(self, instance: Instance, answer: Any) -> Json:
        """For a proof, a good try, which is seen to stop short."""
        return {"start": answer.get("start") or instance["private"]["example"]}

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Can the whole board fall ill?"))

    def prompt(self, instance: Instance) -> Message:
        words = _(
            "Can you infect the whole board from %(n)s of its squares? A square catches it from "
            "two side neighbours."
        )
        return notice("prompt", words, n=instance["public"]["cells"])

    def legend(self, instance: Instance) -> list[Message]:
        words = _("Mark the squares that are ill at the start, or prove that they are too few.")
        return [LAW, notice("task", words)]

    def hints(self, instance: Instance) -> list[Message]:
        first = [
            notice("watch", _("Try a start, and watch the perimeter of the infected part.")),
            notice(
                "compare",
                _(
                    "The perimeter never grows, and one cell's is 4. Compare the start's with the "
                    "board's, which is %(n)s."
                ),
                n=len(border(_board(instance))),
            ),
        ]
        if start := self.solution(instance).get("start"):
            words = _(
                "It can be done. Keep the cells apart, and put one in row %(row)s, column "
                "%(column)s of the board."
            )
            return [*first, notice("place", words, row=start[0][1], column=start[0][0])]
        words = _("It cannot be done. Trace the whole border, and count 4 sides for each cell.")
        return [*first, notice("trace", words)]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        work = _read(instance, answer) if answer else set()
        if isinstance(work, Proof):
            return infection.picture(_board(instance), sides=work.sides)
        return infection.picture(_board(instance), start=work)

    def key(self, instance: Instance) -> Message | None:
        proof = self.solution(instance).get("perimeter")
        return _proved(proof["most"], len(proof["sides"])) if proof else None

    def wrong_answers(self, instance: Instance) -> list[Any]:
        board, cells = _board(instance), instance["public"]["cells"]
        whole, rows = sorted(border(board)), in_order(board)
        x, y = rows[0]
        tries = [rows[:1], board & {(x, y), (x + 1, y + 2)}]
        answers = [
            *({"start": boards.listed(start)} for start in (*tries, rows[: cells + 1])),
            _proof(whole, cells),
            _proof(sorted(border(board | _holes(board))), 4 * cells),
            _proof(whole[: 4 * cells], 4 * cells),
        ]
        marks = [(self.judge(instance, answer), answer) for answer in answers]
        return [*{mark.mistake: answer for mark, answer in marks if mark.witness}.values()]


def _judge_start(start: World, board: World, cells: int) -> Mark:
    if len(start) > cells:
        words = _("Your cells: %(n)s. The most that you may draw: %(most)s.")
        message = notice("too-many", words, n=len(start), most=cells)
        return wrong(message, boards.witness(neighbour=start), "too-many")
    infected = infected_by(start, board)
    if infected == board:
        words = _(
            "The whole board falls ill. Its perimeter is %(end)s and your start's is %(start)s: "
            "enough, although a perimeter never grows."
        )
        return right(notice("infected", words, start=len(border(start)), end=len(border(board))))
    words = _("The infection stops: the crossed square never has two ill neighbours.")
    cell = max(in_order(board - infected), key=lambda cell: touching(cell, infected))
    shown = boards.witness(ghost=infected - start, wrong=[cell])
    # Nothing spreads at all, but something would if corners counted.
    near = (len(start.intersection(neighbours(square))) for square in board - start)
    is_misread = infected == start and any(count >= 2 for count in near)
    return wrong(notice("stops", words), shown, "corners" if is_misread else "")


def _judge_proof(proof: Proof, board: World, start: World) -> Mark:
    """`start` has the longest perimeter that is allowed, or else one as long as the board's."""
    whole, traced = border(board), len(proof.sides)
    if stray := sorted(proof.sides - whole):
        words = _("The red side is not on the board's border, so it is no part of the perimeter.")
        return wrong(notice("stray", words), {"sides": [list(stray[0])]})
    if proof.most < len(border(start)):
        words = _("The start's perimeter can be longer than %(most)s. Count it for these cells.")
        message = notice("longer", words, most=proof.most)
        return wrong(message, {"start": boards.listed(start)}, "start-too-short")
    if traced > proof.most:
        return right(_proved(proof.most, traced))
    words = _(
        "The start's perimeter may be %(most)s, and the border that you traced is only %(n)s long. "
        "For a proof it has to be longer."
    )
    missed = whole - proof.sides
    is_hole = bool(missed) and missed <= border(_holes(board))
    mistake = "hole-forgotten" if is_hole else "equal" if traced == proof.most else ""
    message = notice("short", words, most=proof.most, n=traced)
    return wrong(message, {"sides": [list(side) for side in sorted(missed)[:1]]}, mistake)


def _proved(most: int, traced: int) -> Message:
    words = _(
        "It cannot be done: the perimeter is at most %(most)s at the start and never grows, but "
        "the whole board's is at least %(n)s."
    )
    return notice("proved", words, most=most, n=traced)


def _apart(board: World, cells: int) -> World:
    """Up to so many squares of one chessboard colour, so that none touch."""
    colours = ([cell for cell in in_order(board) if sum(cell) % 2 == odd] for odd in (0, 1))
    return set(max(colours, key=len)[:cells])


def _holes(board: World) -> World:
    width, height = size(board)
    rest = set(squares(width + 2, height + 2)) - board
    return rest - infection.piece_of((0, 0), rest)


def _is_one_piece(board: World) -> bool:
    return infection.piece_of(min(board), board) == board


def _cut_board(random: Random, cuts: Cuts) -> World:
    width, height = random.choices(cuts.sides, k=2)
    board = set(squares(width, height))
    for right_side, bottom in random.choices(squares(2, 2), k=cuts.corners):
        across, down = random.choice(BITES)
        bite = set(squares(across, down))
        board -= moved(bite, right_side * (width - across), bottom * (height - down))
    for neighbours_left, count in ((3, cuts.notches), (4, cuts.holes)):
        for _cut in range(count):
            fit = [cell for cell in in_order(board) if touching(cell, board) == neighbours_left]
            board -= set(random.sample(fit, min(len(fit), 1)))
    return board


def _own_board(puzzle: Pattern, random: Random | None) -> World:
    board = own_colony(puzzle, random, MAX_OWN, any_rule=True)
    if not _is_one_piece(board) or all(touching(cell, board) < 2 for cell in board):
        raise unfit(_("This question needs a board: three or more cells, all joined side to side."))
    return board


def _instance(board: World, start: World, cells: int) -> Instance:
    """`start` infects the board. If it has more than `cells`, the perimeter must rule those out."""
    sides, (board, start) = boards.framed(board, start)
    solution: Json = {"start": boards.listed(start)}
    if len(start) > cells:
        solution = _proof(sorted(border(board)), 4 * cells)
    while len(start) > cells:
        fewer = (start - {cell} for cell in in_order(start))
        start = max(fewer, key=lambda rest: len(infected_by(rest, board)))
    return {
        "public": {"size": sides, "board": boards.listed(board), "cells": cells},
        "private": {"solution": solution, "example": boards.listed(start)},
    }


def _proof(sides: list[Side], most: int) -> Json:
    return {"perimeter": {"sides": [list(side) for side in sides], "most": most}}


def _board(instance: Instance) -> World:
    return boards.part(instance, "board")


def _read(instance: Instance, answer: object) -> World | Proof:
    side, work = as_side(answer, "start", "perimeter")
    if side == "start":
        return boards.read(instance, work, "board")
    coordinates, sides = range(max(instance["public"]["size"]) + 1), set()
    for ends in as_list(as_dict(work).get("sides")):
        x1, y1, x2, y2 = (as_index(n, coordinates) for n in as_list(ends, 4))
        if abs(x1 - x2) + abs(y1 - y2) != 1:
            raise unreadable()
        sides.add((min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)))
    if not sides:
        raise Malformed("untraced", _("Trace the board's border first."))
    return Proof(sides, as_number(work.get("most")))
