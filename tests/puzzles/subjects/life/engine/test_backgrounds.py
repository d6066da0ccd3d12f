"""B0 and odd Wolfram rules, held to the true states of a torus or a ring."""

import numpy as np
import pytest
from hypothesis import given, settings

from puzzles.analyses import InputError, analyse
from puzzles.engines.context import RunContext
from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.engine.fast import evolve
from puzzles.subjects.life.engine.pattern import Box, Pattern
from puzzles.subjects.life.engine.rules import LifeLike, parse_rule
from puzzles.subjects.life.engine.stepping import advance, step_array
from puzzles.subjects.life.subject import SUBJECT
from tests.puzzles.subjects.life.engine.strategies import CONDITIONS, seeds, some, soup

STROBING = "x = 3, y = 2, rule = B026/S1\n3o$obo!"


@settings(max_examples=8)
@given(seeds)
def test_the_cells_are_those_that_differ_from_the_background(seed):
    rng = np.random.default_rng(seed)
    true_law = LifeLike([(0, ""), *some(rng, CONDITIONS)], some(rng, CONDITIONS), "", 2)
    pattern, box = soup(parse_rule(true_law.name), seed, side=6), Box(-7, -7, 20, 20)
    board = pattern.to_array(box) ^ (pattern.rule.law.background == "alive")
    for generation in range(1, 6):
        board = step_array(board, true_law, wrap=True)
        shown = advance(pattern, generation).to_array(box)
        assert np.array_equal(shown > 0, board != board[0, 0])
    assert evolve(pattern, 5, RunContext()) == advance(pattern, 5)


@pytest.mark.parametrize("number", [1, 45, 73, 129, 193, 255])
def test_each_row_of_an_odd_wolfram_rule_differs_from_its_background(number):
    row = np.zeros(41, int)
    row[[18, 20, 21]] = 1
    start = Pattern.from_array(row[None].astype(np.uint8), parse_rule(f"W{number}"))
    for shown in advance(start, 12).to_array(Box(0, 0, 41, 13)):
        assert np.array_equal(shown, (row != row[0]) * (1 + row[0]))
        row = number >> (4 * np.roll(row, 1) + 2 * row + np.roll(row, -1)) & 1


@pytest.mark.parametrize("form", ["rle", "macrocell"])
def test_an_odd_generation_is_saved_as_golly_saves_it(form):
    odd = advance(formats.read(STROBING), 3)
    text = SUBJECT.exports[form].write(odd)
    assert formats.read(text) == formats.read_canonical(text.encode(), {}, []) == odd
    assert formats.read(text, "B3/S23").tree.highest_state == 1


def test_a_result_says_what_was_counted():
    odd, even = (analyse("life.evolve", STROBING, generations=count) for count in (3, 4))
    assert (odd["background"], even["background"]) == ("alive", "dead")
    assert set(odd["rle"]) <= set("0123456789bo$!")
    assert "every other generation" in str(odd["notices"])
    with pytest.raises(InputError, match="B026/S1"):
        analyse("life.predecessor", STROBING)
