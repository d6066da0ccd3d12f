import json
import math
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

from puzzles.analyses.examples import examples_of, get_example
from puzzles.engines import svg
from puzzles.subjects.maze.engine import formats
from puzzles.subjects.maze.engine.drawing import Marks, Path, draw
from puzzles.subjects.maze.engine.drawing.geometry import RADIUS, NetworkGeometry
from puzzles.subjects.maze.engine.drawing.lines import crossings
from puzzles.subjects.maze.engine.editor import for_editor
from puzzles.subjects.maze.engine.generators.grids import generate_grid
from puzzles.subjects.maze.engine.layout import laid_out, straightened
from puzzles.subjects.maze.engine.model import Branch, Grid, Network, Node
from puzzles.subjects.maze.engine.routes import shortest_routes

MAX_BYTES = 220_000


def network_of(graph):
    graph = nx.convert_node_labels_to_integers(graph)
    nodes = tuple(Node(str(node)) for node in graph)
    branches = tuple(Branch(*edge[:2]) for edge in graph.edges)
    return Network(nodes, branches, entrances=(0,), goals=(len(nodes) - 1,))


def words(picture):
    return [text.text for text in ElementTree.fromstring(picture).iterfind(".//{*}text")]


@pytest.mark.parametrize("slug", examples_of("maze"))
def test_an_example_is_drawn_with_its_route(slug):
    maze = get_example(f"maze/{slug}").open()
    picture = draw(maze, Marks(routes=shortest_routes(maze).routes))
    terms = {each.get("data-term") for each in ElementTree.fromstring(picture).iter()}
    assert {"entrance", "goal"} <= terms
    assert ("route" in terms) == (slug != "whirlpool")  # the example of a trap
    assert " style=" not in picture
    assert " id=" not in picture


def test_a_colour_has_its_pattern_and_letter_and_a_route_its_step_numbers():
    maze = get_example("maze/four-seasons").open()
    picture = draw(maze, Marks(routes=shortest_routes(maze).routes))
    yellow = sum(branch.colour == "yellow" for branch in maze.branches)
    assert words(picture).count("Y") == picture.count('stroke-dasharray="0 7"') == yellow
    assert "1,6,11,16" in words(picture)  # the visits to node 4


def test_names_stay_text():
    branches = [{"from": "<script>", "to": 'a"&', "colour": "<b>"}]
    maze = formats.parse(json.dumps({"maze": 1, "branches": branches}))
    assert {"<script>", 'a"&'} <= set(words(draw(maze)))


def test_parallel_branches_and_loops_are_drawn_apart():
    branches = (Branch(0, 1), Branch(1, 0), Branch(0, 1), Branch(1, 1), Branch(1, 1))
    geometry = NetworkGeometry(Network((Node("A", (0, 0)), Node("B", (1, 0))), branches))
    middles = [line[len(line) // 2] for line in geometry.lines]
    assert min(math.dist(*pair) for pair in combinations(middles, 2)) > RADIUS


@pytest.mark.parametrize(
    "points", [[(0, 0), (0, 0)], [(0, 0), (1e-12, 0)], [(-1e9, 0), (1e9, 1e-9)]], ids=str
)
def test_odd_coordinates_still_give_a_picture(points):
    nodes = tuple(Node(str(number), at) for number, at in enumerate(points))
    picture = draw(Network(nodes, (Branch(0, 1), Branch(0, 1)), entrances=(0,), goals=(1,)))
    assert svg.to_png(picture, 40).startswith(b"\x89PNG")


@pytest.mark.parametrize("side", [150, 319, 639, 1501])
@pytest.mark.parametrize("thin", [False, True])
def test_a_huge_grid_makes_a_small_picture(side, thin):
    plan = np.random.default_rng(0).random((side | 1, side | 1)) < 0.6
    grid = Grid(plan, thin, entrances=(0,), goals=(5,))
    assert len(draw(grid, Marks(routes=[Path(range(6))]))) < MAX_BYTES


def test_a_huge_grid_takes_every_mark():
    grid = replace(generate_grid(2, 2, "even", 0, 0), plan=np.ones((1403, 901), np.bool_))
    heat = np.linspace(0, 1, grid.size)
    marks = Marks(heat=heat, shaded=heat == 0, islands=np.zeros(grid.plan.shape, np.int32))
    assert draw(grid, marks) != draw(grid)


@pytest.mark.parametrize("nodes", [400, 3000])
def test_a_huge_network_makes_a_small_picture(nodes):
    network = network_of(nx.random_labeled_tree(nodes, seed=1))
    assert len(draw(network, Marks(routes=shortest_routes(network).routes))) < MAX_BYTES
    assert (for_editor(network)["kind"] == "picture") == (nodes > 2000)


@pytest.mark.parametrize(
    "graph",
    [
        nx.grid_2d_graph(4, 5),
        nx.balanced_tree(2, 3),
        nx.cycle_graph(9),
        nx.wheel_graph(7),
        nx.disjoint_union_all([nx.cycle_graph(4), nx.path_graph(3), nx.empty_graph(2)]),
        nx.Graph(branch[:2] for branch in get_example("maze/chevening").open().branches),
    ],
    ids=["grid", "tree", "ring", "wheel", "pieces", "chevening"],
)
def test_a_layout_is_readable(graph):
    geometry = NetworkGeometry(laid_out(network_of(graph)))
    assert crossings(geometry.lines) == []
    assert min(math.dist(*pair) for pair in combinations(geometry.points, 2)) > 2 * RADIUS


def test_a_straightened_route_has_the_line_to_itself():
    maze = get_example("maze/chevening").open()
    route = shortest_routes(maze).routes[0]
    nodes = straightened(maze, route.places, route.branches).nodes
    assert {place for place, node in enumerate(nodes) if abs(node.at[1]) < 0.5} == set(route.places)
    across = [nodes[place].at[0] for place in route.places]
    assert across == sorted(across)
