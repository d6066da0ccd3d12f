"""The search for proofs, which solves only the tables that a strategy needs. Imports Numba.

Tables of pawns alone are cheap, and an effort solves all of them, in the hope that every promotion
goes the prover's way. Then it follows one strategy forwards from the positions in doubt, solves
the promotions that this really meets, and corrects the tables behind them. It repeats that until
the positions are proved, or hope is gone.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import cache

import chess
import numpy as np

from puzzles.subjects.chess.engine.endings import syzygy
from puzzles.subjects.chess.engine.endings.graph import ARENA_BYTES, Arena, Graph, LiveTable, Plan
from puzzles.subjects.chess.engine.endings.native import following, solving
from puzzles.subjects.chess.engine.endings.native.following import KING, NODE, ROW, TURN, WORD
from puzzles.subjects.chess.engine.endings.native.levels import (
    ALL_PAWNS,
    COSTS,
    FORCING_PAIR,
    RACES,
)
from puzzles.subjects.chess.engine.endings.native.links import (
    HEIGHT,
    HOPE,
    IS_SETTLED,
    PLAYED,
    REFUSED,
    SURE,
    Rules,
)
from puzzles.subjects.chess.engine.endings.native.sets import Words, signed
from puzzles.subjects.chess.engine.endings.proofs import (
    Claim,
    Doubt,
    efforts,
)
from puzzles.subjects.chess.engine.endings.store import Proof
from puzzles.subjects.chess.engine.endings.structure import (
    ATTACKER,
    EXACT_PIECES,
    Structure,
    TableIndex,
)
from puzzles.subjects.chess.engine.endings.verdicts import DRAW, WIN

# Before two officers are tried, every first promotion is solved, if that costs no more than this.
EAGER_COST = 150_000
# These are never freed, so they must leave room for so many tables of two officers.
SPARED_TABLES = 150
# No more tables than this fit in the arena.
LARGEST_PLAN = 1_700_000
# Following a strategy through a node, in tables of its size and in Python's own time.
FOLLOWING_COST, VISIT_COST = 3, 8
# Syzygy tables are read one position at a time, so for many it is quicker to solve a table.
PROBE_COST, MAX_PROBES = 40, 3000
# A proof keeps the tables nearest its root, by their number of officers. Play that leaves them is
# solved anew.
KEPT_WEIGHTS, KEPT_WEIGHT = (1, 10, 200), 600
KEPT_ROOTS = 32

Steps = Generator[int, None, bool]
"""Work that says what each step will cost before it takes it."""


class _Crowded(Exception):
    """There would be more room without the other claims, and the earlier efforts."""


class Search:
    """The graphs of the four claims, which last from one question to the next."""

    def __init__(self, on_cost: Callable[[int], None], memory: int = ARENA_BYTES) -> None:
        self.on_cost, self.arena = on_cost, Arena(min(memory, ARENA_BYTES))
        self.graphs: dict[Claim, Graph] = {}
        self.entries: dict[Claim, set[int]] = defaultdict(set)
        """The nodes of two officers that were asked about. The others only served to solve them."""
        self.asked: dict[Claim, dict[Structure, None]] = defaultdict(dict)
        """The structures of the doubts, the latest last."""
        self.kept: dict[Claim, list[Proof]] = defaultdict(list)
        """From graphs that had to make room."""
        self.evictions = 0
        self.lacked_room = False

    @property
    def is_half_full(self) -> bool:
        return any(graph.is_half_full for graph in self.graphs.values())

    @property
    def is_cramped(self) -> bool:
        """Whether it has lacked room that a job with the usual memory would have had."""
        return self.lacked_room and self.arena.tables.nbytes < ARENA_BYTES

    def graph(self, claim: Claim) -> Graph:
        if claim not in self.graphs:
            self.graphs[claim] = Graph(self.arena, claim.prover)
        return self.graphs[claim]

    def table(self, claim: Claim, structure: Structure) -> LiveTable | None:
        graph = self.graphs.get(claim)
        node = graph.node(structure) if graph else 0
        return LiveTable(graph, node) if graph and graph.nodes[node, SURE] else None

    def clear(self) -> None:
        """Begin again with all the room, and keep only the proofs."""
        for claim in self.graphs:
            self.kept[claim].append(self.proof(claim))
        self.graphs.clear()
        self.entries.clear()
        self.asked.clear()
        self.arena.clear()

    def evict(self) -> None:
        self.evictions += 1
        for claim, graph in self.graphs.items():
            graph.evict(self.entries[claim])

    def proof(self, claim: Claim) -> Proof:
        """What is worth keeping: the tables that were last asked about, and those nearest them."""
        graph, proof, weight = self.graph(claim), {}, 0
        asked = list(self.asked[claim])[::-1][:KEPT_ROOTS]
        has_officers = any(structure.officers for structure in asked)
        for node, depth in graph.nearest([graph.node(structure) for structure in asked]):
            structure = graph.structure(node)
            officers = len(structure.officers)
            if depth > 1 and weight > KEPT_WEIGHT:
                break
            is_far_pair = officers == 2 and depth > 1 and not has_officers
            if is_far_pair or structure.newly_promoted & structure.pawns[1 - claim.prover]:
                continue
            proof[structure] = graph.table(node, measure=claim.prover == ATTACKER)
            weight += KEPT_WEIGHTS[officers]
        return proof


class Inquiry:
    """One question. Its claims take turns, the one that has cost least going first."""

    def __init__(self, search: Search, root: Structure, allowance: int) -> None:
        """The root is seen from White's side."""
        self.search, self.root, self.allowance = search, root, allowance
        self.pursuits: dict[Claim, _Pursuit] = {}

    @property
    def spent(self) -> int:
        return sum(pursuit.spent for pursuit in self.pursuits.values())

    def advance(self, doubts: Iterable[Doubt]) -> bool:
        """Work until one of the doubts is settled. False if none can be."""
        places = defaultdict(list)
        for claim, place in sorted(set(doubts)):
            places[claim].append(place)
        for claim, each in places.items():
            if claim not in self.pursuits:
                self.pursuits[claim] = _Pursuit(self, claim)
            self.pursuits[claim].want(each)
        asked = [self.pursuits[claim] for claim in places]
        while waiting := [each for each in asked if each.is_waiting]:
            pursuit = min(waiting, key=lambda each: each.standing)
            if self.spent >= self.allowance:
                break
            if pursuit.step():
                return True
        return False


class _Pursuit:
    """One claim's way through the efforts."""

    def __init__(self, inquiry: Inquiry, claim: Claim) -> None:
        self.inquiry, self.search, self.claim = inquiry, inquiry.search, claim
        self.graph = self.search.graph(claim)
        self.places: list[TableIndex] = []
        self.root = inquiry.root if claim.attacker == chess.WHITE else inquiry.root.mirrored()
        self.wants: dict[int, Words] = {}
        self.spent = 0
        self.next_cost = 0
        self._efforts = efforts(self.root, claim.prover)
        self._steps = self._pursue()
        self._is_alone = False
        """Whether the search was cleared for its present effort."""
        self._head_start = 0
        self._probes: dict[int, int] = defaultdict(int)

    @property
    def is_waiting(self) -> bool:
        return bool(self._efforts and self.wants)

    @property
    def standing(self) -> int:
        """The least goes next. A claim that has needed much play is likelier to be false."""
        doublings = max(self._efforts[0].play - FORCING_PAIR, 0)
        return (self.spent + self.next_cost - self._head_start) << doublings

    def want(self, places: list[TableIndex]) -> None:
        words: dict[Structure, dict[tuple[int, int, int], int]] = {}
        for place in places:
            index = place.turn, place.row, place.attacking_king
            words.setdefault(place.structure, defaultdict(int))[index] |= 1 << place.defending_king
        if self.graph is not self.search.graph(self.claim):
            self.graph, self._steps = self.search.graph(self.claim), self._pursue()
            self._probes.clear()
        self.places, self.wants, asked = places, {}, self.search.asked[self.claim]
        for structure, rows in words.items():
            asked[structure] = asked.pop(structure, None)
            node = self.graph.node(structure, add=True)
            wants = np.column_stack([[node] * len(rows), list(rows), signed(rows.values())])
            if self._unproved(wants).any():
                self.wants[node] = wants
                self.search.entries[self.claim].add(node)

    def step(self) -> bool:
        """Returns whether it proved anything that is wanted."""
        if self.graph is not self.search.graph(self.claim):
            self.want(self.places)
        before = [self._unproved(wants) for wants in self.wants.values()]
        try:
            self.next_cost = next(self._steps, 0)
        except _Crowded:
            self.next_cost = 0
            # The head start keeps the claims from taking the room from each other at every step.
            self._is_alone, self._head_start = True, self.spent // 2
            self.search.clear()
            return False
        after = map(self._unproved, self.wants.values())
        return any((old != new).any() for old, new in zip(before, after, strict=True))

    def _unproved(self, wants: Words, column: int = SURE) -> Words:
        if not self.graph.nodes[wants[0, NODE], column]:
            return wants[:, WORD]
        words = self.graph.sets(wants[0, NODE], column)[
            wants[:, TURN], wants[:, ROW], wants[:, KING]
        ]
        return wants[:, WORD] & np.where(wants[:, TURN] == self.claim.prover, words, ~words)

    def _spend(self, cost: int) -> None:
        self.spent += cost
        self.search.on_cost(cost)

    @property
    def _left(self) -> int:
        return self.inquiry.allowance - self.inquiry.spent

    def _pursue(self) -> Iterator[int]:
        graph, prover = self.graph, self.claim.prover
        home, small = self.root.pawns[prover], max(EXACT_PIECES, syzygy.most_pieces())
        while self._efforts:
            movers, losses, play = self._efforts[0]
            graph.epoch += 1
            least = home.bit_count() - losses
            rules = Rules(prover, play, movers, home, least, graph.epoch, 0, small)
            graph.widest = graph.widest._replace(play=max(play, graph.widest.play), small=small)
            seeds = [node for node in self.wants if graph.officers(node) < 2]
            if FORCING_PAIR <= play < ALL_PAWNS:
                eager = rules._replace(eager=1)
                plan = graph.plan(seeds, eager, EAGER_COST)
                rules = eager if plan and graph.fits(plan.order, eager, SPARED_TABLES) else rules
            while (yield from self._round(rules)):
                pass
            del self._efforts[0]
            self._is_alone = False

    def _round(self, rules: Rules) -> Steps:
        """Follow the strategy, solve what it lacks, and go back. False when nothing changes."""
        began = self.spent
        visited, unopened = self._follow(rules)
        graph, changed, patience = self.graph, False, 2 * (self.spent - began)
        fewest = min(map(graph.officers, unopened), default=0)
        nodes = [node for node in unopened if graph.officers(node) == fewest]
        if nodes and not fewest:
            changed = yield from self._open(nodes, rules)
            nodes = []
        # What is likeliest to fail goes first, since the strategy changes then.
        failed = False
        for node in sorted(nodes, key=self._promise):
            if fewest == 2:
                changed |= yield from self._open_pair(unopened[node], rules)
            elif solving.is_unopened(graph.nodes, node, rules):
                changed |= yield from self._open([node], rules)
            column = SURE if fewest == 2 or graph.nodes[node, IS_SETTLED] else HOPE
            failed |= bool(self._unproved(unopened[node], column).any())
            if failed and self.spent - began > patience:
                break
        order = np.array(visited[::-1], np.int64)
        if not self._makes_room(order, rules):
            return False
        changed |= graph.solve(order, rules, self._spend)
        yield 0
        return changed

    def _follow(self, rules: Rules) -> tuple[list[int], dict[int, Words]]:
        """The nodes that the strategy passes, highest first, and its wants in those not solved."""
        graph, arena = self.graph, self.search.arena
        planes = arena.planes if rules.prover == ATTACKER else arena.planes[:0]
        waiting = {node: [wants] for node, wants in self.wants.items()}
        heap = sorted((-graph.nodes.item(node, HEIGHT), node) for node in waiting)
        visited, unopened = [], {}
        while heap:
            node = heapq.heappop(heap)[1]
            wants = np.concatenate(waiting.pop(node))
            if solving.is_unopened(graph.nodes, node, rules):
                if self._unproved(wants).any() and self._may_open(node, rules):
                    unopened[node] = wants
                continue
            _ours, _theirs, first, second = graph.nodes[node, :4].tolist()
            if second or graph.nodes[node, IS_SETTLED] or graph.nodes[node, REFUSED] == rules.epoch:
                continue
            visited.append(node)
            links = graph.analyse(node, rules, planes, hopes=True)[0]
            count = following.follow(
                graph.space, rules, links, wants, planes, arena.spare, arena.wants
            )
            self._spend(VISIT_COST + FOLLOWING_COST * COSTS[bool(first)])
            found = arena.wants[:count].copy()
            ends = (np.flatnonzero(found[1:, NODE] != found[:-1, NODE]) + 1).tolist()
            for start, end in zip([0, *ends], [*ends, count], strict=True) if count else ():
                child = found.item(start, NODE)
                if child not in waiting:
                    heapq.heappush(heap, (-graph.nodes.item(child, HEIGHT), child))
                waiting.setdefault(child, []).append(found[start:end])
        return visited, unopened

    def _may_open(self, node: int, rules: Rules) -> bool:
        if self.graph.officers(node) < 2 or rules.play >= FORCING_PAIR:
            return True
        return rules.play >= RACES and self.graph.structure(node).piece_count <= rules.small

    def _promise(self, node: int) -> tuple[bool, int, int]:
        """Least for a node in which the opponent has a queen, and the better pawns."""
        structure = self.graph.structure(node)
        worth = [
            sum((square // 8 if side == ATTACKER else 7 - square // 8) ** 2 for square in squares)
            for side, squares in enumerate(map(chess.scan_forward, structure.pawns))
        ]
        prover = self.claim.prover
        return "n" in structure.officers.lower(), worth[prover] - 2 * worth[1 - prover], node

    def _open(self, seeds: list[int], rules: Rules, firm: Rules | None = None) -> Steps:
        """Solve nodes and all that they need, under `firm` rules if there are any."""
        graph, used, evictions = self.graph, firm or rules, self.search.evictions
        plan = self._plan(seeds, used)
        if plan:
            yield plan.cost
        if plan and evictions != self.search.evictions:
            plan = self._plan(seeds, used)
        if plan and not graph.fits(plan.order, used):
            self.search.evict()
            plan = self._plan(seeds, used)
        if plan and plan.cost <= self._left and self._makes_room(plan.order, used):
            # Until a promotion is solved, an attacker's pawns are sure of nothing.
            makes_sure = rules.prover != ATTACKER or bool(rules.eager)
            graph.solve(plan.order, used, self._spend, makes_sure=makes_sure)
        else:
            graph.nodes[seeds, REFUSED] = rules.epoch
        return True

    def _plan(self, seeds: list[int], rules: Rules) -> Plan | None:
        plan = self.graph.plan(seeds, rules, min(self._left, LARGEST_PLAN))
        self._spend(VISIT_COST)
        return plan

    def _makes_room(self, order: Words, rules: Rules) -> bool:
        fits = self.graph.fits(order, rules)
        if not (fits or self._is_alone):
            raise _Crowded
        self.search.lacked_room |= not fits
        return fits

    def _open_pair(self, wants: Words, rules: Rules) -> Steps:
        """A node of two officers is solved with no hopes, each time with a little more play."""
        graph, node = self.graph, int(wants[0, NODE])
        self.search.entries[self.claim].add(node)
        if not self._unproved(wants).any() or self._probe(node, wants):
            return True
        play = max(int(graph.nodes[node, PLAYED]) + 1, FORCING_PAIR)
        return (yield from self._open([node], rules, rules._replace(play=play, epoch=0)))

    def _probe(self, node: int, wants: Words) -> bool:
        """Look the wants up in Syzygy tables. False if they are not there, or too many."""
        graph, prover = self.graph, self.claim.prover
        structure = graph.structure(node)
        if structure.piece_count > syzygy.most_pieces():
            return False
        words = self._unproved(wants).view(np.uint64).tolist()
        self._probes[node] += sum(word.bit_count() for word in words)
        if self._probes[node] > MAX_PROBES or not self.search.arena.has_room(0, 2):
            return False
        legal = graph.legal(node).copy()
        for column, favoured in ((SURE, 1 - prover), (HOPE, prover)):
            if not graph.nodes[node, column]:
                sets = graph.allocate(node, column)
                sets[favoured], sets[1 - favoured] = 0, legal[1 - favoured]
        sure, hope = (graph.sets(node, column).view(np.uint64) for column in (SURE, HOPE))
        for (_node, turn, row, king, _word), word in zip(wants.tolist(), words, strict=True):
            for square in chess.scan_forward(word):
                place = TableIndex(structure, turn, divmod(row, 64), king, square)
                values = [syzygy.value(board) for board in place.boards()]
                self._spend(PROBE_COST * len(values))
                if None in values:
                    self._probes[node] = MAX_PROBES
                    return False
                needed = WIN if prover == ATTACKER else DRAW
                is_good = all(
                    (each if turn == prover else -each) >= needed
                    for each in values
                    if each is not None
                )
                bit = np.uint64(1 << square)
                for table in (sure, hope) if is_good else (hope,):
                    table[turn, row, king] &= ~bit
                    table[turn, row, king] |= bit * np.uint64(is_good != (turn == prover))
        graph.forget_distances()
        return True


@cache
def warm() -> None:
    """Run every kernel once, on a lone pawn that promotes and wins."""
    claim, search = Claim(chess.WHITE, ATTACKER), Search(lambda cost: None, 2**24)
    place = TableIndex(Structure((chess.BB_A7, 0)), ATTACKER, (), chess.A1, chess.H1)
    Inquiry(search, place.structure, 10_000).advance([(claim, place)])
    search.proof(claim)
    search.graphs[claim].allocate(0, HOPE)
