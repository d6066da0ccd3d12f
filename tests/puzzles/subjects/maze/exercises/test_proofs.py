"""The types that take a construction or a proof, against networkx and brute force."""

import json
import math
from collections import Counter
from itertools import combinations, permutations, product
from random import Random

import networkx as nx
import pytest

from puzzles.analyses import analyse
from puzzles.analyses.examples import get_example
from puzzles.exercises import LEVELS, TYPES
from puzzles.subjects.maze.engine import formats, transfers
from puzzles.subjects.maze.engine.doors import routes_and_doors
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.model import Branch, Network, Node
from puzzles.subjects.maze.exercises.mazes import stored_network

TWO_SIDED = ["maze.route-or-trap", "maze.visit-every-node", "maze.river-crossing"]
every_level = pytest.mark.parametrize("level", LEVELS)


def is_right(name, instance, answer):
    return TYPES[f"maze.{name}"].check(instance, answer).verdict == "right"


def variants(name, level, count=6):
    return [TYPES[f"maze.{name}"].generate(seed, level) for seed in range(count)]


def subsets(items):
    return (list(chosen) for k in range(1, len(items) + 1) for chosen in combinations(items, k))


def plain(network, without=()):
    graph = nx.empty_graph(network.size)
    graph.add_edges_from(b[:2] for n, b in enumerate(network.branches) if n not in without)
    return graph


def test_the_most_routes_are_the_maximum_flow_with_arrows_loops_and_parallel_branches():
    random, nodes = Random(0), tuple(map(Node, "ABCDEFG"))
    for _network in range(150):
        ends = (random.choices(range(7), k=2) for _branch in range(random.randrange(22)))
        branches = tuple(Branch(*pair, one_way=random.random() < 0.4) for pair in ends)
        found = routes_and_doors(Network(nodes, branches, entrances=(0,), goals=(6,)))

        def flow(locked, branches=branches):
            left = [branch for n, branch in enumerate(branches) if n not in locked]
            arcs = Counter([b[:2] for b in left] + [b[1::-1] for b in left if not b.one_way])
            graph = nx.empty_graph(7, nx.DiGraph)
            graph.add_edges_from((*arc, {"capacity": count}) for arc, count in arcs.items())
            return nx.maximum_flow_value(graph, 0, 6)

        assert (len(found.routes), len(found.doors), flow(found.doors)) == (flow([]), flow([]), 0)
        taken = [number for route in found.routes for number in route.branches]
        assert len(set(taken)) == len(taken)
        for places, numbers in found.routes:
            assert (places[0], places[-1]) == (0, 6)
            for here, there, branch in zip(
                places, places[1:], map(branches.__getitem__, numbers), strict=False
            ):
                assert (here, there) in (branch[:2], branch.one_way or branch[1::-1])


@pytest.mark.parametrize("level", [1, 2])
def test_every_smallest_set_of_doors_passes_and_no_other_does(level):
    for instance in variants("routes-and-doors", level, 4 // level**2):
        network, routes = stored_network(instance), instance["private"]["solution"]["routes"]
        for doors in product(*routes):
            is_cut = not nx.has_path(plain(network, doors), network.entrance, network.goals[0])
            answer = {"routes": routes, "doors": doors}
            assert is_right("routes-and-doors", instance, answer) == is_cut


def test_every_trap_of_a_one_way_maze_passes_and_nothing_else_does():
    for instance in variants("route-or-trap", 1, 3):
        network, traps = stored_network(instance), 0
        graph = nx.DiGraph(branch[:2] for branch in network.branches)
        for nodes in subsets(list(graph)):
            holds = network.entrance in nodes and network.goals[0] not in nodes
            traps += (is_trap := holds and not nx.node_boundary(graph, nodes))
            answer = {"trap": [[node, None] for node in nodes]}
            assert is_right("route-or-trap", instance, answer) == is_trap
        assert bool(traps) != nx.has_path(graph, network.entrance, network.goals[0])


@pytest.mark.parametrize("level", [2, 3])
def test_a_colour_trap_is_any_closed_set_of_states(level):
    paints = ["red", "blue", "yellow"]
    for instance in variants("route-or-trap", level):
        network, graph = stored_network(instance), nx.DiGraph()
        for branch, came in product(network.branches, paints):
            if (paints.index(branch.colour) - paints.index(came)) % 3 in (1, 4 - level):
                for here, there in permutations(branch[:2]):
                    graph.add_edge((here, came), (there, branch.colour))
        start = network.entrance, "red"
        for extra in graph:
            trap = {start, extra} | nx.descendants(graph, start) | nx.descendants(graph, extra)
            is_trap = all(node != network.goals[0] for node, _colour in trap)
            assert is_right("route-or-trap", instance, {"trap": list(trap)}) == is_trap
        reached = nx.descendants(graph, start) - {start}
        for lost in reached:
            assert not is_right("route-or-trap", instance, {"trap": [start, *reached - {lost}]})


def test_every_round_trip_and_every_splitting_set_passes():
    for instance in variants("visit-every-node", 1, 4):
        graph, proofs = plain(stored_network(instance)), 0
        for removed in (list(nodes) for k in (1, 2, 3) for nodes in combinations(graph, k)):
            pieces = nx.number_connected_components(graph.subgraph(set(graph) - set(removed)))
            proofs += pieces > len(removed)
            answer = {"removed": removed}
            assert is_right("visit-every-node", instance, answer) == (pieces > len(removed))
        cycles = list(nx.simple_cycles(graph))
        for cycle in cycles:
            for trip in (cycle, [cycle[0], *cycle[::-1]]):
                is_whole = len(cycle) == len(graph)
                assert is_right("visit-every-node", instance, {"trip": trip}) == is_whole
        assert bool(proofs) != any(len(cycle) == len(graph) for cycle in cycles)


def test_two_jugs_measure_the_multiples_of_their_common_divisor():
    for small, large in combinations(range(1, 11), 2):
        amounts = set().union(*transfers.reach(transfers.Jugs((large, small), 1)))
        assert amounts == set(range(0, large + 1, math.gcd(small, large)))


def test_one_seat_is_enough_when_one_passenger_has_all_the_quarrels_and_at_most_two():
    for quarrels in subsets(list(combinations(range(4), 2))):
        ferry = transfers.Ferry(4, tuple(quarrels), seats=1)
        is_easy = len(quarrels) <= 2 and bool(set.intersection(*map(set, quarrels)))
        assert bool(transfers.shortest(ferry, transfers.reach(ferry))) == is_easy


def test_a_trap_may_hold_states_that_cannot_be_reached():
    instance = {"public": {"limits": [9, 6], "target": 4, "has_tap": True}, "private": {}}
    thirds = list(product(range(0, 10, 3), range(0, 7, 3)))
    assert is_right("river-crossing", instance, {"trap": thirds})
    for lost in thirds:
        rest = [state for state in thirds if state != lost]
        assert is_right("river-crossing", instance, {"trap": rest}) == (lost in [(3, 3), (6, 3)])


def test_a_crossing_that_leaves_the_goat_with_the_wolf_is_no_route():
    exercise = TYPES["maze.river-crossing"]
    instance = exercise.challenge(get_example("maze/wolf-goat-cabbage").open(), {})
    hasty = ["0000", "0011", "0010", "0111", "0110", "1111"]
    mark = exercise.check(instance, {"route": [list(map(int, state)) for state in hasty]})
    assert (mark.verdict, len(exercise.solution(instance)["route"])) == ("wrong", 8)


@every_level
def test_any_walk_within_ores_rules_meets_the_nodes_in_order_of_distance(level):
    exercise, random = TYPES["maze.lost-inside"], Random(0)
    for instance in variants("lost-inside", level, 4 - level):
        network, ways = stored_network(instance), []
        far = nx.shortest_path_length(plain(network), network.entrance)
        while not (seen := exercise.view(instance, ways))["is_over"]:
            choices = list(enumerate(seen["ways"]))
            random.shuffle(choices)
            choices.sort(key=lambda choice: choice[1]["marks"])
            tries = ([*ways, way] for way, _seen in choices)
            ways = next(t for t in tries if exercise.check(instance, t).verdict != "wrong")
        assert is_right("lost-inside", instance, ways)
        first_met = dict.fromkeys(exercise.replay(instance, ways)["way"]["places"])
        assert [far[place] for place in first_met] == sorted(map(far.get, first_met))
        assert first_met.keys() >= {place for place in far if far[place] < far[network.goals[0]]}


def test_the_analyses_answer_for_a_grid():
    assert analyse("maze.doors", "S..\n...\n..G")["count"] == 2
    assert analyse("maze.trap", "S.#\n.#.\n#.G")["trap"] == ["0,0", "0,1", "1,0"]
    assert len(analyse("maze.round-trip", "S..\n..G")["trip"]) == 7
    odd = analyse("maze.round-trip", "S..\n...\n..G")
    assert (len(odd["removed"]), odd["pieces"]) == (4, 5)
    halves = analyse("maze.jugs", "SG", first=8, second=5, third=3, target=4, sealed=True)
    assert (halves["moves"], halves["states"]) == (6, 16)


@pytest.mark.parametrize("level", [2, 3])
def test_the_labs_trap_is_the_exercises(level):
    for instance in variants("route-or-trap", level):
        network, solution = stored_network(instance), instance["private"]["solution"]
        found = analyse("maze.trap", formats.write(network))
        assert bool(found["route"]) == ("route" in solution)
        assert found["route"] or found["states"] == len(solution["trap"]) == graph_of(network).size


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in TYPES if name.startswith("maze.")])
def test_a_class_gets_different_variants_on_both_sides(name):
    for level in LEVELS:
        instances = [TYPES[name].generate(seed, level) for seed in range(30)]
        tasks = {json.dumps([each["public"], each["private"].get("source")]) for each in instances}
        assert len(tasks) >= 26
        if name in TWO_SIDED:
            sides = Counter(side for each in instances for side in TYPES[name].solution(each))
            assert max(sides.values()) <= 22
