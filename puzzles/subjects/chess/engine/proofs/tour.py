"""A closed knight's tour, or squares whose removal leaves too many parts for one."""

from contextlib import suppress
from dataclasses import dataclass

from puzzles.engines import tours
from puzzles.engines.messages import InputError, OutOfBudget, _
from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.geometry.moves import LEAPS
from puzzles.subjects.chess.engine.proofs.graphs import Graph, step_graph

MAX_SQUARES = 144
TRIES = 20_000


def check_size(diagram: Diagram) -> None:
    if diagram.width * diagram.height - len(diagram.holes) > MAX_SQUARES:
        words = _("This question needs a board of up to %(n)s squares.")
        raise InputError("size", words, n=MAX_SQUARES)


def knight_graph(diagram: Diagram) -> Graph:
    return step_graph(diagram.squares(), LEAPS)


@dataclass(frozen=True)
class TourSearch:
    tour: list[Square] | None
    removed: list[Square] | None
    is_settled: bool
    """With neither a tour nor squares to remove: whether the search tried every way."""


def search_tour(graph: Graph) -> TourSearch:
    is_settled = False
    with suppress(OutOfBudget):
        if tour := tours.round_trip(graph, TRIES):
            return TourSearch(tour, None, True)
        is_settled = True
    with suppress(OutOfBudget):
        if (removed := tours.splitting_set(graph, TRIES)) is not None:
            return TourSearch(None, removed, True)
    return TourSearch(None, None, is_settled)
