"""Constructions and proofs as marks. The widgets in `static/chess/exercises/` draw the same."""

from collections.abc import Collection, Iterable, Sequence
from itertools import cycle

from puzzles.engines import tours
from puzzles.subjects.chess.engine.board import Square
from puzzles.subjects.chess.engine.marks import Arrow, Marks, Shade, Token, Tone
from puzzles.subjects.chess.engine.proofs.graphs import Graph
from puzzles.subjects.chess.engine.proofs.swap import Knights, Move

TONES: list[Tone] = ["action", "teal", "violet", "right", "muted"]


def in_order(squares: Iterable[Square]) -> list[str]:
    return [square.name for square in squares]


def tiling_marks(dominoes: Iterable[Sequence[Square]]) -> Marks:
    return Marks(tokens=[Token(in_order(domino)) for domino in dominoes])


def crowded_marks(squares: Iterable[Square], neighbours: Iterable[Square]) -> Marks:
    solid = [Token([at.name]) for at in sorted(squares)]
    return Marks(tokens=solid + [Token([at.name], "muted", True) for at in sorted(neighbours)])


def group_marks(groups: Iterable[Sequence[Square]]) -> Marks:
    """A line through each group, closed if the group is a block; a ring for a lone square."""
    marks = Marks()
    for group, tone in zip(groups, cycle(TONES)):
        line = sorted(group)
        if len(line) == 1:
            marks.rings[line[0].name] = tone
            continue
        if len(line) > 2 and all(max(side) - min(side) == 1 for side in zip(*line, strict=True)):
            line = [*line[:2], *line[:1:-1], line[0]]
        marks.arrows.append(Arrow(in_order(line), tone, 1.2, head=False))
    return marks


def round_marks(squares: Sequence[Square], graph: Graph) -> Marks:
    """Numbered squares, and the moves that join each to the next."""
    moves = [(squares[place - 1], at) for place, at in enumerate(squares)]
    return Marks(
        labels={at.name: str(number) for number, at in enumerate(squares, 1)},
        arrows=[
            Arrow(in_order(m), "violet", 0.5, head=False) for m in moves if m[1] in graph[m[0]]
        ],
    )


def parts_marks(graph: Graph, removed: Collection[Square]) -> Marks:
    """The removed squares are crossed out, and each part that is left has its number."""
    marks = Marks(dict.fromkeys(in_order(removed), Shade("wrong", 0.6)))
    marks.labels = dict.fromkeys(in_order(removed), "×")
    for number, part in enumerate(tours.pieces(graph, removed)):
        tone = TONES[number % len(TONES)]
        marks.labels |= dict.fromkeys(in_order(part), str(number + 1))
        links = [(at, to) for at in part for to in graph[at] if at < to and to not in removed]
        marks.arrows += [Arrow(in_order(link), tone, 0.3, head=False) for link in links]
    return marks


def losing_marks(squares: Iterable[Square]) -> Marks:
    return Marks(dict.fromkeys(in_order(sorted(squares)), Shade("teal", 0.7)))


def move_marks(moves: Iterable[Move], tone: Tone = "action") -> Marks:
    return Marks(arrows=[Arrow(in_order(move), tone, 0.5) for move in moves])


def goal_marks(goal: Knights) -> Marks:
    return Marks(goals={at.name: piece for at, piece in sorted(goal.items())})
