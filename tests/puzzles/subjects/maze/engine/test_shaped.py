import io
import json
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor, ImageDraw

from puzzles.analyses import InputError, analyse
from puzzles.engines import svg
from puzzles.subjects.maze.engine import formats
from puzzles.subjects.maze.engine.formats import exports
from puzzles.subjects.maze.engine.generators.grids import TEXTURES
from puzzles.subjects.maze.engine.generators.letters import STROKES
from puzzles.subjects.maze.engine.generators.shapes import generate_shaped, rings
from puzzles.subjects.maze.engine.islands import wall_pieces
from puzzles.subjects.maze.exercises.shortest_route import ShortestRoute


def made(**params):
    return formats.parse(analyse("maze.generate", "SG", **{"seed": 1} | params)["source"])


@st.composite
def shaped(draw):
    tiling, seed = (
        draw(st.sampled_from(["square", "hexagonal", "round"])),
        draw(st.integers(0, 999)),
    )
    cells = np.random.default_rng(seed).random((draw(st.integers(2, 7)), 6)) < 0.7
    cells[0, :2] = True
    cells = rings(len(cells) - 1) if tiling == "round" else cells
    loops = draw(st.sampled_from([0, 40, 100]))
    return generate_shaped(tiling, cells, draw(st.sampled_from(list(TEXTURES))), loops, seed), loops


def passages(grid):
    """From the drawing alone: two cells are joined where they share a side whose door is open."""
    tiles, graph, sides = grid.tiles, nx.empty_graph(np.flatnonzero(grid.open).tolist()), {}
    for place in graph:
        corners = [tuple(corner) for corner in tiles.corners[place].round(5).tolist()]
        for side in range(tiles.sides[place]):
            if grid.plan.flat[tiles.doors[place, side]]:
                sides.setdefault(frozenset(corners[side : side + 2]), []).append(place)
    graph.add_edges_from(sides.values())
    return graph


@settings(max_examples=40)
@given(shaped())
def test_a_shaped_maze_is_one_maze_and_its_analyses_agree_with_networkx(sample):
    grid, loops = sample
    text, graph = formats.write(grid), passages(grid)
    assert (formats.read_canonical(text.encode(), {}, []).plan == grid.plan).all()
    assert nx.is_connected(graph) if loops else nx.is_tree(graph)
    routes = list(nx.all_shortest_paths(graph, grid.entrance, grid.goals[0]))
    solved, network = analyse("maze.solve", text), analyse("maze.network", text)
    assert (solved["moves"], solved["count"]) == (len(routes[0]) - 1, str(len(routes)))
    assert network["islands"] == network["loops"] == len(nx.cycle_basis(graph))
    assert network["forks"] == sum(degree > 2 for _, degree in graph.degree)
    # The hand finds the goal just when that touches the outer wall, as the entrance does.
    tiles, goal = grid.tiles, grid.goals[0]
    outer = wall_pieces(grid).ravel() == 1
    corners = {
        tuple(tiles.corners[place, side + end].round(5))
        for place, side in zip(*np.nonzero(outer[tiles.doors] & (grid.ways < 0)), strict=True)
        for end in (0, 1)
        if grid.open.flat[place] and side < tiles.sides[place]
    }
    touches = not corners.isdisjoint(map(tuple, tiles.corners[goal].round(5)))
    assert network["hand"]["reached"] == touches


def test_the_right_hand_goes_round_a_ring_with_the_outer_wall_on_its_right():
    ring = (
        '{"maze": 1, "cells": "round", "rows": ["0", "111111"], "entrance": "1,0", "goal": "1,2"}'
    )
    assert analyse("maze.explore", ring, method="right-hand")["walk"][1:3] == ["1,5", "1,4"]


def test_a_seed_keeps_its_shaped_maze():
    rows = json.loads(formats.write(made(cells="round", rows=2)))["rows"]
    assert rows == ["0", "020300", "231123112123"]


def test_the_letters_of_both_alphabets_are_known_and_a_word_is_one_maze():
    assert set("ABCDEFGHIJKLMNOPQRSTUVWXYZАБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ0123456789") < {*STROKES}
    assert nx.is_tree(passages(made(word="Ёж é", rows=10, cells="hexagonal")))
    inside = made(word="o").open
    assert inside[len(inside) // 2, [0, inside.shape[1] // 2, -1]].tolist() == [True, False, True]


@pytest.mark.parametrize(
    ("mode", "ground", "ink"),
    [
        ("RGB", "white", {"fill": "black"}),
        ("RGB", "black", {"fill": "white"}),
        ("RGBA", (0, 0, 0, 0), {"fill": "gold"}),
        ("L", "white", {"outline": "black", "width": 4}),
    ],
)
def test_a_disc_gives_a_disc_however_it_is_drawn(mode, ground, ink):
    image, file = Image.new(mode, (200, 140), ground), io.BytesIO()
    ImageDraw.Draw(image).circle((80, 70), 60, **ink)
    image.save(file, "PNG")
    inside = made(picture=file.getvalue(), rows=20).open
    assert inside.shape == (20, 20)
    assert inside.mean() == pytest.approx(math.pi / 4, abs=0.04)


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"word": "迷"}, "cannot be drawn"),
        ({"word": "W" * 24, "rows": 100}, "rows times the columns"),
        ({"cells": "round", "rows": 101}, "100 rings"),
        ({"picture": "not a picture"}, "must be a PNG"),
        ({"picture": "..\n.."}, "No shape"),
    ],
)
def test_what_cannot_be_made_is_refused_with_its_reason(params, reason):
    with pytest.raises(InputError, match=reason):
        made(**params)


@pytest.mark.parametrize(
    ("rows", "reason"),
    [(["10", "0"], "Row 1"), (["10", "0x"], "cell 1,1"), (["11", "00"], "cell 0,1 has a door")],
)
def test_a_faulty_file_is_refused_with_its_cell(rows, reason):
    with pytest.raises(InputError, match=reason):
        formats.parse(json.dumps({"maze": 1, "cells": "hexagonal", "rows": rows}))


def test_exports_are_read_back_whole_unless_they_were_edited():
    maze = made(cells="round", rows=3, loops=50)
    text, picture = formats.write(maze), exports.as_svg(maze)
    for file in (exports.as_json(maze).encode(), picture.encode(), exports.as_png_with_route(maze)):
        assert formats.write(formats.read(file)) == text
    assert formats.stamps.text_in(picture.replace("<path", "<path id='a'", 1).encode()) is None


def test_a_png_has_its_route_or_says_that_there_is_none():
    png = Image.open(io.BytesIO(exports.as_png_with_route(formats.parse("S..G\n#.##"))))
    red, _green, blue = png.convert("RGB").getpixel((png.width // 2, png.height * 3 // 10))
    assert red - blue > 100
    assert png.convert("RGB").getpixel((png.width * 2 // 5, png.height * 3 // 4)) == (
        ImageColor.getrgb(svg.PAPER)
    )
    with pytest.raises(InputError, match="No route"):
        exports.as_png_with_route(formats.parse("S#G"))


def test_a_round_maze_is_posed_and_its_walls_are_kept_to():
    maze, kind = made(cells="round", rows=4), ShortestRoute()
    instance = json.loads(json.dumps(kind.pose(maze, {})))
    route = kind.solution(instance)
    assert kind.check(instance, route).verdict == "right"
    assert kind.check(instance, [route[0], *route[2:]]).verdict == "wrong"
