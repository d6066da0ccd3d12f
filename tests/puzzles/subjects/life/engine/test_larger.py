"""Larger than Life: its neighbourhoods, and its two steppers against the plain one."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.analyses import InputError, analyse
from puzzles.engines.context import RunContext
from puzzles.engines.messages import OutOfBudget
from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.engine.fast import evolve
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import LIFE, parse_rule
from puzzles.subjects.life.engine.rules.shapes import SHAPES, shape, stencil_of
from puzzles.subjects.life.engine.stepping import advance
from tests.puzzles.subjects.life.engine.strategies import larger_rule, plainly, seeds, soup

BOSCO = "x = 0, y = 0, rule = Bosco\n3o!"


@pytest.mark.parametrize(
    ("near", "rows"),
    [
        ("N", "..o.. .ooo. ooooo .ooo. ..o.."),
        ("C", ".ooo. ooooo ooooo ooooo .ooo."),
        ("2", "..o.. .ooo. ooooo .ooo. ..o.."),
        ("B", ".o.o. o.o.o .ooo. o.o.o .o.o."),
        ("D", "o.o.o .o.o. o.o.o .o.o. o.o.o"),
        ("+", "..o.. ..o.. ooooo ..o.. ..o.."),
        ("X", "o...o .o.o. ..o.. .o.o. o...o"),
        ("*", "o.o.o .ooo. ooooo .ooo. o.o.o"),
        ("#", ".o.o. ooooo .ooo. ooooo .o.o."),
        ("H", "ooo.. oooo. ooooo .oooo ..ooo"),
        ("A", "o.o.. .oo.. ooooo ..oo. ..o.o"),
        ("3", "..o.. ..o.. ooo.. ...o. ....o"),
        ("@891891", "o...o ..o.. .ooo. ..o.. o...o"),
    ],
)
def test_a_neighbourhood_has_golly_s_shape(near, rows):
    weights = parse_rule(f"R2,C2,S1,B1,N{near}").law.weights
    assert ["".join(".o"[weight] for weight in row) for row in weights] == rows.split()


def test_weights_are_signed_and_written_with_one_digit_or_two():
    assert parse_rule("R1,C2,S1,B1,NW12340f323").law.weights[1].tolist() == [4, 0, -7]
    assert parse_rule("R1,C2,S1,B1,NW0810080a850a081008").law.weights[1].tolist() == [10, -5, 10]


@pytest.mark.parametrize("letter", sorted(set(SHAPES) - {"C", "2"}))
def test_a_straight_edged_neighbourhood_costs_the_same_at_any_range(letter):
    assert stencil_of(shape(letter, 30)).cost == stencil_of(shape(letter, 50)).cost


@pytest.mark.parametrize(
    ("wide", "near"),
    [
        ("R1,C2,S2-3,B3", "B3/S23"),
        ("1,3,3,3,4", "B3/S23"),
        ("R1,C4,S3-4,B2,NH", "34/2/4H"),
        ("R1,C2,S1,B0,2,6", "B026/S1"),
        ("R1,C2,S0-4,6-8,B0-4,7-8", "B0123478/S01234678"),
        ("R1,C2,S10-11,B11,NW111101111,12", "B3/S23"),
    ],
)
def test_at_range_one_it_is_an_ordinary_rule(wide, near):
    start = soup(LIFE, 3, side=12)
    one, other = (advance(start.with_rule(parse_rule(name)), 5) for name in (wide, near))
    assert one.cells() == other.cells() != {}


@pytest.mark.parametrize("near", [*SHAPES, "@", "W"])
@settings(max_examples=4)
@given(seeds, st.sampled_from(["", "", ":T13,12", ":P11,14"]))
def test_both_steppers_do_as_the_law_says(near, seed, grid):
    rule = parse_rule(larger_rule(near, seed) + grid)
    start = soup(rule, seed, side=5, x=-5, y=seed % 2 - 4)
    assert parse_rule(rule.name) == rule
    assert advance(start, 2).cells() == evolve(start, 2, RunContext()).cells() == plainly(start, 2)


@pytest.mark.parametrize("grid", ["", ":T900,700", ":T620,610", ":P640,640"])
@pytest.mark.parametrize("law", ["R1,C2,S2-3,B3", "R1,C2,S1,B0,2,6", "R2,C3,S5-9,B7-8,NC"])
def test_islands_part_and_meet_as_on_one_board(law, grid):
    rule = parse_rule(law + grid)
    places = [(-310, -300), (-240, -290), (-200, -300), (100, -280), (0, -200)]
    parts = (soup(rule, seed, 14, x, y).cells() for seed, (x, y) in enumerate(places))
    start = Pattern.of({cell: 1 for part in parts for cell in part}, rule)
    assert evolve(start, 41, RunContext()).tree == advance(start, 41).tree


def test_a_ship_is_not_run_for_ever():
    glider = formats.read("bo$2bo$3o!", "R1,C2,S2-3,B3")
    assert evolve(glider, 4 * 10**30, RunContext()) == glider.moved(10**30, 10**30)


def test_a_board_past_the_memory_limit_is_not_made():
    seed = Pattern.from_array(np.ones((1, 1), np.uint8), parse_rule("R500,C2,S,B1-999999"))
    with pytest.raises(OutOfBudget, match="memory"):
        evolve(seed, 50, RunContext(memory=400 * 2**20))


@pytest.mark.parametrize("question", ["fate", "predecessor", "soups", "collisions"])
def test_a_study_of_near_neighbours_refuses_it_by_name(question):
    with pytest.raises(InputError, match="Larger than Life rules: R5"):
        analyse(f"life.{question}", BOSCO)


@pytest.mark.parametrize("rule", ["R2,C2,S5-9,B6-8", "B3/S23:K12*,12"])
def test_the_chart_and_the_symmetries_follow_rules_that_lists_cannot_run(rule):
    text = "x = 5, y = 3\n5o$2ob2o$5o!"
    expected = [advance(formats.read(text, rule), time).population for time in range(9)]
    points = analyse("life.population", text, rule=rule, generations=8)["points"]
    assert [int(count) for _time, count in points] == expected
    spans = analyse("life.symmetry", text, rule=rule, generations=2)["spans"]
    assert spans[0]["group"] == "D4"
