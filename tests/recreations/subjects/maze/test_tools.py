import gzip
import json
import os
import subprocess
import sys

import numpy as np
import pytest

from puzzles.analyses.examples import get_example
from puzzles.compute.content import Content
from puzzles.engines.messages import InputError
from puzzles.subjects.maze.engine import formats
from puzzles.subjects.maze.engine.animation import way_home
from puzzles.subjects.maze.engine.drawing import Path
from puzzles.subjects.maze.engine.generators.grids import generate_grid
from puzzles.subjects.maze.engine.model import Grid
from recreations.labs.previews import preview
from recreations.labs.tools import get_tool, tools_of
from recreations.subjects.maze.tools.presentation import frame_of

AWKWARD = {
    "no route": "S#G",
    "already there": "#####\n#&..#\n#####",
    "round": '{"maze": 1, "cells": "round", "rows": ["0", "311112"], "goals": "1,3"}',
    "hexagons, in pieces": '{"maze": 1, "cells": "hexagonal", "rows": ["34.0", "0..0"]}',
    "open field": "S..\n...\n..G",
    "undrawn, in pieces": "graph { a -- b; b -- b; a -- b; c -- d; e }",
    "one node": '{"maze": 1, "nodes": [{"id": "A", "x": 0, "y": 0}], "branches": []}',
    "barred by colour": json.dumps(
        {
            "maze": 1,
            "branches": [{"from": "A", "to": "B", "colour": "pink"}, {"from": "B", "to": "C"}],
            "rules": {"colours": "change", "arrival": "pink"},
        }
    ),
}
JSON = "application/json"
EXAMPLES = ["moat", "four-seasons", "thin-ice", "one-way-town", "roundabout"]


def example(slug):
    return get_example(f"maze/{slug}").open()


def present(tool, maze):
    return get_tool("maze", tool).run(maze, {})


def last_words(tool, maze):
    return [
        animation.captions[max(animation.captions)] for animation in present(tool, maze).animations
    ]


@pytest.mark.parametrize("name", [*AWKWARD, *EXAMPLES])
def test_every_tool_takes_any_maze_or_says_why_not(name):
    maze = formats.parse(AWKWARD[name]) if name in AWKWARD else example(name)
    refused = {}
    for tool in tools_of("maze"):
        try:
            shown = present(tool, maze)
        except InputError as error:
            refused[tool] = error.code
            continue
        json.dumps(shown.to_json(), allow_nan=False)
        for animation in shown.animations:
            assert 0 <= animation.opening <= animation.last
            assert frame_of(animation, animation.opening).picture.startswith("<svg")
    # These three need distinct ends, a few passengers and three nodes, and say so by their names.
    others = {code for tool, code in refused.items() if code != tool}
    assert others <= {"walker-rules", "walker-undrawn"}
    assert not (isinstance(maze, Grid) and others)


@pytest.mark.slow
def test_the_largest_animations_load_no_kernel(tmp_path):
    script = """
import sys, django
django.setup()
from puzzles.subjects.maze.engine.formats import parse
from recreations.labs.tools import get_tool
hall = parse(("#" * 401 + "\\n") * 399 + ("." * 401 + "\\n") * 2)
for tool in ("shortest", "wave", "filling", "islands", "heat"):
    assert get_tool("maze", tool).run(hall, {}).animations
assert "numba" not in sys.modules
"""
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "recreations.settings",
        "RECREATIONS_DATA": str(tmp_path),
    }
    subprocess.run([sys.executable, "-c", script], check=True, env=environment)


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("tool", ["tremaux", "wave"])
def test_two_hundred_cells_a_side_are_followed_to_the_end_in_a_small_reply(client, tool):
    source = formats.write(generate_grid(200, 200, "winding", 0, 1))
    fields, headers = {"source": source, "view": f"tool={tool}"}, {"Accept-Encoding": "gzip"}
    reply = client.post("/lab/maze/tool/", fields, headers=headers).content
    [animation] = json.loads(gzip.decompress(reply))["animations"]
    words = animation["captions"][str(animation["last"])]
    assert "reache" in words
    assert "Only the first" not in words
    assert len(reply) < 100_000


def test_both_kinds_of_shortest_route_are_shown():
    assert last_words("shortest", example("hare-and-tortoise")) == [
        "The only such route: 7 steps, 8 nodes.",
        "The only such route: 19 steps, 2 nodes.",
    ]
    assert last_words("shortest", example("one-way-town")) == [
        "The only such route: 8 moves, 9 nodes."
    ]


def test_the_unfolded_states_are_walked_in_moves():
    assert "reached in 8 moves" in last_words("states", example("switchback"))[0]


def test_the_wave_makes_pascals_triangle():
    [animation] = present("wave", formats.parse("S...\n....\n....\n...G")).animations
    assert [animation.counts[place][1] for place in (3, 6, 9, 12, 15)] == ["1", "3", "3", "1", "20"]


def test_shading_leaves_the_route_only_where_there_are_no_loops():
    assert "What remains is the route" in last_words("filling", example("kitchen-garden"))[0]
    assert "tangled" in last_words("filling", example("duck-pond"))[0]


def test_a_walk_too_long_to_watch_is_not_called_a_failure():
    [words] = last_words("ore", formats.parse("S" + "." * 500 + "G"))
    assert "still on its way" in words


def test_ores_way_home_from_the_goal_is_minimal():
    [animation] = present("ore", example("chevening")).animations
    assert len(way_home(animation.walk).branches) == 6


def test_a_maze_keeps_its_corners_until_it_is_pulled_straight():
    [animation] = present("morph", example("duck-pond")).animations
    first, *_, last = animation.shapes.values()
    assert [len(b.via) for b in first.branches] == [len(b.via) for b in last.branches]
    assert len({last.nodes[place].at[1] for place in animation.keyframes[1].routes[0].places}) == 1


def test_the_way_home_keeps_a_corridor_whose_steps_are_all_one_branch():
    assert way_home(Path([0, 1, 2, 3, 2], [7, 7, 8, 8])) == Path([0, 1, 2], [7, 7])


def test_a_link_is_previewed_at_its_step():
    def seen(**view):
        return preview(Content.stored("maze", get_example("maze/kitchen-garden").source, {}), view)

    assert seen(tool="filling", step="2").caption.endswith("Round 2 shades 9 dead ends.")
    assert seen(tool="filling", step="999").caption.endswith("What remains is the route.")
    assert 'data-term="dead-end"' not in seen(tool="filling", step="0").picture
    assert seen(tool="matrix").caption == "Maze, network and matrix."
    assert seen(tool="draw") is None


@pytest.mark.django_db
class TestViews:
    def post(self, client, source, tool, job=""):
        fields = {"source": source, "view": f"tool={tool}", "jobs": job}
        return client.post("/lab/maze/tool/", fields, headers={"Accept": JSON})

    def test_a_tool_runs_on_the_readers_own_maze(self, client):
        [animation] = self.post(client, "S..\n.#.\n..G", "right-hand").json()["animations"]
        assert animation["walk"]["places"] == [0, 3, 6, 7, 8]

    @pytest.mark.parametrize(
        ("source", "tool", "reason"),
        [
            ("graph { a -- b }", "left-hand", "needs a drawing"),
            ("S.G", "telepathy", "must be one of"),
            (formats.write(Grid(np.ones((402, 401), bool))), "wave", "too large"),
            (formats.write(generate_grid(30, 30, "bushy", 0, 0)), "matrix", "only 120"),
        ],
        ids=["undrawn", "unknown", "large", "many nodes"],
    )
    def test_a_refusal_gives_its_reason(self, client, source, tool, reason):
        response = self.post(client, source, tool)
        assert response.status_code == 400
        assert reason in response.json()["detail"]

    @pytest.mark.slow
    def test_a_large_grids_shortest_route_comes_from_a_job(self, client, run_jobs):
        source, headers = "S" + "." * 250 + "G\n" + ("#" * 252 + "\n") * 700, {"Accept": JSON}
        needs = self.post(client, source, "shortest").json()["needs"]
        fields = {"analysis": needs["analysis"], "params": json.dumps(needs["settings"])}
        job = client.post("/lab/maze/ask/", fields | {"source": source}, headers=headers).json()
        run_jobs()
        [animation] = self.post(client, source, "shortest", job["id"]).json()["animations"]
        assert animation["captions"]["0"].endswith("in 251 steps, by 1 shortest route.")
        assert animation["named_routes"][0]["names"] == [f"0,{column}" for column in range(252)]

    def test_the_printed_solution_is_apart_from_the_maze(self, client):
        source = get_example("maze/switchback").source.decode()
        page = client.post("/lab/maze/print/", {"source": source}).text
        _, question, solution = page.split('class="maze-page"')
        assert "You arrive on red" in question
        assert 'data-term="route"' not in question
        assert 'data-term="route"' in solution
        assert "8 moves" in solution
