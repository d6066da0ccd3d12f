"""A board as a graph of its squares. The pieces on it play no part."""

from collections.abc import Container, Iterable, Iterator, Sequence

from puzzles.subjects.chess.engine.board import Diagram, Square

Graph = dict[Square, list[Square]]
Step = tuple[int, int]


def is_dark(square: Square) -> bool:
    return sum(square) % 2 == 0


def step_graph(squares: Iterable[Square], steps: Sequence[Step]) -> Graph:
    """Each square's neighbours by one of these steps."""
    known: dict[tuple[int, int], Square] = {square: square for square in squares}
    return {
        at: [to for across, up in steps if (to := known.get((at.file + across, at.rank + up)))]
        for at in known.values()
    }


def ray(squares: Container[Square], start: Square, step: Step) -> Iterator[Square]:
    """The squares beyond `start`, as far as a hole or the edge."""
    while (start := Square(start.file + step[0], start.rank + step[1])) in squares:
        yield start


def bare(diagram: Diagram) -> Diagram:
    return Diagram(diagram.width, diagram.height, diagram.holes)
