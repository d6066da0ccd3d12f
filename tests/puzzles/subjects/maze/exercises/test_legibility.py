"""The networks that a pupil draws on can be read and tapped on a phone. Lengths are in pixels."""

from itertools import combinations

import numpy as np
import pytest

from puzzles.exercises import LEVELS, TYPES

WIDTH = 328
MARGIN, RADIUS = 37, 17
TOUCH = 44
SEEDS = range(30)


def assert_legible(sent, pairs, height):
    points = np.array([node["at"] for node in sent["nodes"]]) * sent["scale"]
    zoom = min(np.array([WIDTH, height]) / (np.ptp(points, axis=0) + 2 * MARGIN))
    points = points * zoom
    assert min(np.hypot(*(a - b)) for a, b in combinations(points, 2)) >= TOUCH
    for pair in pairs:
        line = np.linspace(*points[list(pair)], 100)
        others = np.delete(points, list(pair), axis=0)
        assert np.hypot(*(line[:, None] - others).T).min() >= RADIUS * zoom + 8

    def side(a, b, c):
        (x, y), (u, v) = points[b] - points[a], points[c] - points[a]
        return round(x * v - y * u, 6)

    for (a, b), (c, d) in combinations(pairs, 2):
        assert side(a, b, c) * side(a, b, d) >= 0 or side(c, d, a) * side(c, d, b) >= 0


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_a_mazes_network_in_half_of_the_board(level):
    exercise = TYPES["maze.draw-network"]
    for instance in (exercise.generate(seed, level) for seed in SEEDS):
        pairs = [[ord(end) - ord("A") for end in ends] for ends in exercise.solution(instance)]
        assert_legible(instance["public"]["network"], pairs, height=160)


@pytest.mark.parametrize("level", LEVELS)
def test_the_network_for_strokes(level):
    for seed in SEEDS:
        sent = TYPES["maze.fewest-strokes"].generate(seed, level)["public"]["maze"]
        assert_legible(sent, [(b["tail"], b["head"]) for b in sent["branches"]], height=260)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", ["routes-and-doors", "route-or-trap", "visit-every-node"])
def test_the_network_for_a_proof(name, level):
    for seed in SEEDS[:4]:
        sent = TYPES[f"maze.{name}"].generate(seed, level)["public"]["maze"]
        assert_legible(sent, [(b["tail"], b["head"]) for b in sent["branches"]], height=260)
