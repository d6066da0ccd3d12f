"""A largest matching in a bipartite graph, and the sets that Hall and König draw from it."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Generic, TypeVar

Node = TypeVar("Node", bound=Hashable)


class Matching(Generic[Node]):
    """`graph` lists each edge at both its ends, and every edge has one end in `left`."""

    def __init__(self, graph: Mapping[Node, Collection[Node]], left: Iterable[Node]) -> None:
        self.graph, self.left = graph, list(left)
        self.partner: dict[Node, Node] = {}
        for node in self.left:
            self._augment(node)

    def pairs(self) -> list[tuple[Node, Node]]:
        return [(node, self.partner[node]) for node in self.left if node in self.partner]

    def unmatched(self) -> list[Node]:
        return [node for node in self.graph if node not in self.partner]

    def rivals(self, unmatched: Iterable[Node]) -> list[Node]:
        """These nodes of one side, the partners of their neighbours, of theirs, and so on.

        All their neighbours are matched to them, so they outnumber their neighbours.
        """
        found = list(unmatched)
        seen = set(found)
        for node in found:
            fresh = [at for near in self.graph[node] if (at := self.partner[near]) not in seen]
            found += fresh
            seen.update(fresh)
        return found

    def cover(self) -> set[Node]:
        """One end of each pair, such that every edge has an end among them."""
        rivals = set(self.rivals(node for node in self.left if node not in self.partner))
        return {other if node in rivals else node for node, other in self.pairs()}

    def _augment(self, start: Node) -> None:
        reached_from: dict[Node, Node] = {}
        waiting = [start]
        for node in waiting:
            for near in self.graph[node]:
                if near in reached_from:
                    continue
                reached_from[near] = node
                if near in self.partner:
                    waiting.append(self.partner[near])
                    continue
                free: Node | None = near
                while free is not None:
                    taker = reached_from[free]
                    given_up = self.partner.get(taker)
                    self.partner[taker], self.partner[free] = free, taker
                    free = given_up
                return
