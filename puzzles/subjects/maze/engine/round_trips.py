"""Hamilton's question of a network: a round trip through every node, or why there is none."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from puzzles.engines import tours
from puzzles.engines.messages import InputError, OutOfBudget, _
from puzzles.subjects.maze.engine.drawing import Marks, Path
from puzzles.subjects.maze.engine.model import Network, Place

MAX_NODES = 200


class Finding(NamedTuple):
    trip: list[Place] | None = None
    """With its first node again at the end."""
    removed: list[Place] | None = None
    """Nodes that leave more pieces than there are of them."""
    proved: bool = True


def neighbours_of(network: Network) -> dict[Place, set[Place]]:
    """Arrows and colours are ignored."""
    near: dict[Place, set[Place]] = {place: set() for place in range(network.size)}
    for tail, head, *_rest in network.branches:
        if tail != head:
            near[tail].add(head)
            near[head].add(tail)
    return near


def settle(network: Network, tries: int = tours.TRIES) -> Finding:
    if not 3 <= network.size <= MAX_NODES:
        said = _("A round trip is sought in a network of 3 to %(most)s nodes.")
        raise InputError("round-trip", said, most=MAX_NODES)
    graph, proved = neighbours_of(network), False
    with suppress(OutOfBudget):
        if trip := tours.round_trip(graph, tries):
            return Finding([*trip, trip[0]])
        proved = True
    with suppress(OutOfBudget):
        if (removed := tours.splitting_set(graph, tries)) is not None:
            return Finding(removed=removed)
    return Finding(proved=proved)


def pieces_without(network: Network, removed: Collection[Place]) -> list[list[Place]]:
    return tours.pieces(neighbours_of(network), removed)


def marks_of(network: Network, found: Finding) -> Marks:
    """Removed nodes are faint and ringed, and every other bears the number of its piece."""
    if (removed := found.removed) is None:
        return Marks(routes=[Path(found.trip)] if found.trip else [], ends=False)
    pieces = enumerate(pieces_without(network, removed), 1)
    labels = {place: str(number) for number, piece in pieces for place in piece}
    return Marks(shaded=removed, lit=removed, labels=labels, ends=False)
