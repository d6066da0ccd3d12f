"""The path's mazes, worked out again. Each function gives a unit's answers, then its numbers."""

from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from puzzles.subjects.maze.engine import transfers
from puzzles.subjects.maze.engine.chance import expected_steps
from puzzles.subjects.maze.engine.doors import routes_and_doors
from puzzles.subjects.maze.engine.euler import fewest_trails, odd_nodes
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.islands import count_islands
from puzzles.subjects.maze.engine.model import Branch, Node
from puzzles.subjects.maze.engine.round_trips import settle
from puzzles.subjects.maze.engine.routes import shortest_routes
from puzzles.subjects.maze.engine.skeleton import skeleton
from puzzles.subjects.maze.engine.walkers import explore
from tests.recreations.subjects.maze.test_numbers import (
    SHORT_CUTS,
    best,
    maze,
    walks,
    walled,
    without,
)
from tests.recreations.subjects.units import assert_says, slugs_of


def inner_walls(grid):
    height, width = grid.plan.shape
    closed = map(tuple, np.argwhere(~grid.plan))
    return [(y, x) for y, x in closed if (y + x) % 2 and 0 < y < height - 1 and 0 < x < width - 1]


def find_the_way():
    assert (count_islands(maze("kitchen-garden")), count_islands(maze("duck-pond"))) == (0, 1)
    return [], []


def the_wave():
    yard, steps = maze("courtyard"), best("duck-pond").moves
    spoilt = shortest_routes(walled(yard, (9, 2))).count
    return [4 + 6], [1, 4, 6, steps, steps - 1, best("courtyard").count, spoilt]


def dots_and_lines():
    return [skeleton(maze("one-path")).network.size], [best("narrows").moves]


def one_hand():
    garden = maze("kitchen-garden")
    dice, hand = expected_steps(garden).exact, explore(garden, "right-hand").steps
    assert dice > 800
    return [2 * 4], [4, 50, 200, 800, dice, hand, best("kitchen-garden").moves]


def islands():
    garden = maze("kitchen-garden")
    plan = garden.plan.copy()
    for wall in inner_walls(garden)[:3]:
        plan[wall] = True
    assert not explore(maze("moat"), "right-hand").reached
    assert explore(maze("duck-pond"), "right-hand").reached
    return [count_islands(replace(garden, plan=plan))], [3]


def chalk_marks():
    garden = maze("chevening")
    endless = replace(garden, nodes=(*garden.nodes, Node("far", (99, 99))), goals=(garden.size,))
    return [explore(endless, "tremaux").steps], [len(garden.branches)]


def near_before_far():
    return [len(explore(maze("chevening"), "ore").rounds)], [1, 2, best("chevening").moves]


def one_stroke():
    city = maze("seven-bridges")
    assert len(odd_nodes(maze("envelope"))) == 2
    return [len(fewest_trails(city))], [1, 3, 5, len(odd_nodes(city))]


def arrows_and_traps():
    assert best("whirlpool").moves is None
    return [], [best("one-way-town").moves]


def change_colour():
    spokes = tuple(Branch(0, n, each) for n, each in enumerate(["red", "red", "blue", "green"], 1))
    rim = tuple(Branch(5, n, "yellow") for n in range(1, 5))
    wheel = replace(maze("switchback"), branches=spokes + rim, entrances=(5,), goals=(8,))
    return [graph_of(wheel).places.tolist().count(0)], []


def ferries_and_jugs():
    trap = transfers.reach(transfers.ferry_of(maze("hungry-goat"), 1))
    assert all(
        each % 2 == 0 for state in transfers.reach(transfers.Jugs((6, 4), 3)) for each in state
    )
    ferry = transfers.ferry_of(maze("wolf-goat-cabbage"), 1)
    crossings = len(transfers.shortest(ferry, transfers.reach(ferry))) - 1
    return [crossings, 5 - 3], [len(trap), 3, 4, 5, 6]


def lock_the_doors():
    narrows = maze("narrows")
    doors = len(routes_and_doors(narrows).doors)
    left = {len(routes_and_doors(without(narrows, n)).doors) for n in range(len(narrows.branches))}
    assert left == {1, 2}
    four = replace(narrows, branches=4 * (Branch(narrows.entrance, narrows.goals[0]),))
    return [len(routes_and_doors(four).doors)], [doors, doors + 1]


def round_trips():
    beads = nx.cycle_graph(8)
    cuts = (beads.subgraph(set(beads) - set(gone)) for gone in combinations(beads, 3))
    assert settle(without(maze("three-lanes"), *SHORT_CUTS)).removed
    return [max(map(nx.number_connected_components, cuts))], [2]


def count_the_walks():
    eight = maze("eight-nodes")
    dead_end = sum(graph_of(eight).matrix()[eight.place("7")])
    assert not walks("eight-nodes", 1)
    return [dead_end, 3 + 2], [3, walks("eight-nodes", 2), walks("eight-nodes", 3)]


@pytest.mark.parametrize("slug", slugs_of("maze"))
def test_the_answers_and_numbers(slug):
    assert_says(slug, *globals()[slug.replace("-", "_")]())
