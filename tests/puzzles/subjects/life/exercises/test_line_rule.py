"""One-dimensional rules: the exercise and the analysis, against the engine's plain stepper."""

from math import comb

import pytest

from puzzles.analyses import analyse
from puzzles.engines.messages import InputError
from puzzles.exercises import LEVELS, TYPES
from puzzles.subjects.life.engine.formats import read, rle
from puzzles.subjects.life.engine.rules import parse_rule
from puzzles.subjects.life.engine.stepping import advance, step_cells

LINE = TYPES["life.line-rule"]


def run(number, top, rows):
    return advance(read(top).with_rule(parse_rule(f"W{number}")), rows - 1)


def stepped(number, public):
    (width, height), rule = public["size"], parse_rule(f"W{number}")
    cells = {(x, y): 1 for x, y in public["given"] if y == 0}
    for _row in range(height - 1):
        cells = {(x, y): 1 for x, y in step_cells(cells, rule) if 0 <= x < width}
    return sorted(map(list, cells))


def test_rule_90_draws_the_odd_numbers_of_pascals_triangle():
    odd = {(2 * k - n, n) for n in range(16) for k in range(n + 1) if comb(n, k) % 2}
    assert set(run(90, "o!", 16).cells()) == odd


def test_under_rule_184_each_car_moves_right_if_there_is_room():
    cells = run(184, "3ob2o2bobo!", 9).cells()
    rows = [{x for x, y in cells if y == row} for row in range(9)]
    assert rows[1:] == [{x if x + 1 in cars else x + 1 for x in cars} for cars in rows[:-1]]


@pytest.mark.parametrize("level", LEVELS)
def test_the_solution_is_what_the_engine_draws(level):
    for instance in (LINE.generate(seed, level) for seed in range(8)):
        public, cells = instance["public"], LINE.solution(instance).get("cells", [])
        assert sorted(public["given"] + cells) == stepped(instance["private"]["rule"], public)


def test_every_table_that_draws_the_picture_is_right():
    instance = LINE.challenge(read("o!"), {"number": 18})
    public, passed = instance["public"], 0
    for number in range(2, 256, 2):
        mark = LINE.check(instance, {"live": [bit for bit in range(8) if number >> bit & 1]})
        assert (mark.verdict == "right") == (stepped(number, public) == sorted(public["given"]))
        passed += mark.verdict == "right"
    assert passed > 1


def test_any_wrong_square_is_crossed():
    instance = LINE.generate(0, 1)
    cells = set(map(tuple, LINE.solution(instance)["cells"]))
    for x, y in ((x, y) for x in range(7) for y in (1, 2)):
        marks = LINE.check(instance, {"cells": sorted(cells ^ {(x, y)})}).witness["marks"]
        assert {"x": x, "y": y, "kind": "wrong"} in marks


def test_the_analysis_finds_the_rules_that_draw_a_picture():
    drawn = run(30, "2obo!", 3)
    found = analyse("life.line-rule", rle.body(drawn), rows=20)
    same = [n for n in range(0, 256, 2) if run(n, "2obo!", 3).cells() == drawn.cells()]
    assert found["fitting"] == same
    assert found["population"] == run(found["number"], "2obo!", 20).population
    assert analyse("life.line-rule", "o2$o!")["fitting"] == []
    with pytest.raises(InputError, match="even rule"):
        analyse("life.line-rule", "o!", number=31)
