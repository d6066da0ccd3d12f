"""A round trip through every node of a small graph (a Hamilton cycle), or a proof that none exists.

The proof is a splitting set: k nodes whose removal leaves more than k pieces, and at least two.
A round trip would fall into at most k stretches, and could not visit them all. Some graphs, such
as Petersen's, have neither a round trip nor a splitting set.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations, count
from random import Random
from typing import Generic, TypeVar

from puzzles.engines.messages import OutOfBudget, _

Node = TypeVar("Node", bound=Hashable)
Graph = Mapping[Node, Collection[Node]]
"""Each node's neighbours. Every edge is listed at both its ends."""

TRIES = 100_000
"""About a second's work."""
FIRST_RUN = 200


def pieces(graph: Graph[Node], removed: Iterable[Node] = ()) -> list[list[Node]]:
    """The connected parts that remain, each in the order of the graph's nodes."""
    bits = _Bits(graph)
    return [bits.nodes_of(piece) for piece in bits.pieces(bits.all & ~bits.mask_of(removed))]


def is_splitting(graph: Graph[Node], removed: Iterable[Node]) -> bool:
    bits = _Bits(graph)
    return bits.splits(bits.mask_of(removed))


def is_round_trip(graph: Graph[Node], trip: Sequence[Node]) -> bool:
    """`trip` names each node once: the step from its last node to its first is understood."""
    if len(trip) < 3 or len(trip) != len(graph) or set(trip) != set(graph):
        return False
    return all(trip[at - 1] in graph[node] for at, node in enumerate(trip))


def round_trip(graph: Graph[Node], tries: int = TRIES) -> list[Node] | None:
    """One from the graph's first node; None if there is none. OutOfBudget after `tries` steps."""
    bits = _Bits(graph)
    if len(graph) < 3 or any(map(bits.splits, chain([0], bits.crowded_neighbourhoods()))):
        return None
    # A search that began badly is stuck for long, so it starts afresh with twice the steps.
    for run in count():
        steps = min(FIRST_RUN << run, tries)
        is_finished, order = _search(bits.near, Random(run), steps)
        if is_finished:
            break
        if not (tries := tries - steps):
            raise _too_long()
    if not order:
        return None
    first = order.index(0)
    return [bits.nodes[number] for number in order[first:] + order[:first]]


def splitting_set(graph: Graph[Node], tries: int = TRIES) -> list[Node] | None:
    """One from which no node can be spared; None if there is none. OutOfBudget after `tries` sets.

    It is empty for a graph that is already in pieces.
    """
    bits = _Bits(graph)
    singles = [1 << number for number in range(len(graph))]
    likely = [0, *singles, *sorted(bits.crowded_neighbourhoods(), key=int.bit_count)]
    # Of two or more nodes that cannot be spared, each touches three pieces.
    forks = [1 << number for number in range(len(graph)) if bits.is_fork(number)]
    others = (
        sum(chosen)
        for size in range(2, (len(graph) + 1) // 2)
        for chosen in combinations(forks, size)
    )
    for tried, removed in enumerate(chain(likely, others), -len(likely)):
        if tried >= tries:
            raise _too_long()
        if bits.splits(removed):
            while spare := [n for n in _numbers(removed) if bits.splits(removed ^ 1 << n)]:
                removed ^= 1 << spare[0]
            return bits.nodes_of(removed)
    return None


def _too_long() -> OutOfBudget:
    return OutOfBudget("search", _("The search ran too long. Try a smaller puzzle."))


def _numbers(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def _piece(near: Sequence[int], seed: int, within: int) -> int:
    piece = edge = seed
    while edge:
        low = edge & -edge
        fresh = near[low.bit_length() - 1] & within & ~piece
        piece, edge = piece | fresh, edge ^ low | fresh
    return piece


class _Bits(Generic[Node]):
    """The graph with its nodes numbered, and sets of them as bit masks."""

    def __init__(self, graph: Graph[Node]) -> None:
        self.nodes = list(graph)
        self.bit = {node: 1 << number for number, node in enumerate(graph)}
        self.near = [self.mask_of(graph[node]) & ~self.bit[node] for node in graph]
        self.all = (1 << len(graph)) - 1

    def mask_of(self, nodes: Iterable[Node]) -> int:
        return sum(self.bit[node] for node in set(nodes))

    def nodes_of(self, mask: int) -> list[Node]:
        return [self.nodes[number] for number in _numbers(mask)]

    def pieces(self, left: int) -> Iterator[int]:
        while left:
            yield (piece := _piece(self.near, left & -left, left))
            left ^= piece

    def splits(self, removed: int) -> bool:
        return len(list(self.pieces(self.all & ~removed))) > max(1, removed.bit_count())

    def is_fork(self, number: int) -> bool:
        """Whether it has three neighbours of which no two are joined."""
        near = self.near
        return any(
            not near[a] >> b & 1 and near[number] & ~(near[a] | near[b] | 1 << a | 1 << b)
            for a, b in combinations(_numbers(near[number]), 2)
        )

    def crowded_neighbourhoods(self) -> Iterator[int]:
        """The neighbours of sets that have no more neighbours than members.

        They are found as in Hall's theorem, by giving each node a neighbour of its own.
        """
        owner: dict[int, int] = {}

        def give(number: int, asked: set[int]) -> bool:
            for other in _numbers(self.near[number]):
                if other not in asked:
                    asked.add(other)
                    if other not in owner or give(owner[other], asked):
                        owner[other] = number
                        return True
            return False

        for number in range(len(self.near)):
            give(number, set())
        for number in range(len(self.near)):
            members, around = [number], 0
            for member in members:
                fresh = self.near[member] & ~around
                around |= fresh
                members += [owner[other] for other in _numbers(fresh) if other in owner]
            yield around
            yield around & ~sum(1 << member for member in set(members))


def _search(near: Sequence[int], random: Random, steps: int) -> tuple[bool, list[int]]:
    """Whether the search finished, and the trip that it found. The tightest node goes first."""
    home = min(range(len(near)), key=lambda number: (near[number].bit_count(), random.random()))

    def choices(here: int, left: int) -> list[int]:
        if not near[home] & left or _piece(near, left & -left, left) != left:
            return []
        usable = left | 1 << home | 1 << here
        ways = {number: (near[number] & usable).bit_count() for number in _numbers(left)}
        if min(ways.values()) < 2:
            return []
        onward = list(_numbers(near[here] & left))
        if here != home and (forced := [number for number in onward if ways[number] == 2]):
            return forced if len(forced) == 1 else []
        return sorted(onward, key=lambda number: (-ways[number], random.random()))

    trip, left = [home], (1 << len(near)) - 1 ^ 1 << home
    pending = [choices(home, left)]
    for _step in range(steps):
        while not pending[-1]:
            pending.pop()
            left |= 1 << trip.pop()
            if not pending:
                return True, []
        trip.append(pending[-1].pop())
        left ^= 1 << trip[-1]
        if not left:
            return True, trip
        pending.append(choices(trip[-1], left))
    return False, []
