"""The infection, against every start on small boards and against the rule's plain stepper."""

from itertools import combinations, product
from random import Random

import pytest

from puzzles.analyses import analyse
from puzzles.engines.messages import InputError
from puzzles.exercises import LEVELS, TYPES
from puzzles.subjects.life.engine.formats import read, rle
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import parse_rule
from puzzles.subjects.life.engine.stepping import step_cells

INFECTION, RULE = TYPES["life.infection"], parse_rule("B234/S01234V")


def fills(start, board):
    cells = set(start)
    while (more := step_cells(dict.fromkeys(cells, 1), RULE).keys() & board) != cells:
        cells = more
    return cells == board


def perimeter(cells):
    pairs = sum(abs(x - a) + abs(y - b) == 1 for (x, y), (a, b) in combinations(cells, 2))
    return 4 * len(cells) - 2 * pairs


def board_of(instance):
    return set(map(tuple, instance["public"]["board"]))


def proof(sides, most):
    return {"perimeter": {"sides": sides, "most": most}}


@pytest.mark.parametrize("seed", range(12))
def test_the_fewest_cells_are_those_that_brute_force_finds(seed):
    board = set(Random(seed).sample(list(product(range(4), range(3))), 9))
    found = analyse("life.infection", rle.write(Pattern.of(board)))
    starts = (start for n in range(10) for start in combinations(sorted(board), n))
    fewest = len(next(start for start in starts if fills(start, board)))
    assert (len(found["start"]), found["least"]) == (fewest, fewest)
    assert found["perimeter"] == perimeter(board)
    assert found["proof"] == ("perimeter" if 4 * (fewest - 1) < perimeter(board) else "search")


@pytest.mark.parametrize("cells", [2, 3])
def test_every_start_is_marked_by_whether_it_fills_the_board(cells):
    instance = INFECTION.challenge(read("3o$3o$2o!"), {"cells": cells})
    board, verdicts = board_of(instance), set()
    for start in combinations(sorted(board), cells):
        verdict = INFECTION.check(instance, {"start": start}).verdict
        assert verdict == ("right" if fills(start, board) else "wrong")
        verdicts.add(verdict)
    assert ("right" in verdicts) == ("start" in INFECTION.solution(instance)) == (cells == 3)


@pytest.mark.parametrize(("shape", "cells"), [("4o$4o$3o!", 2), ("4o$4o$3o!", 4), ("4o!", 3)])
def test_a_proof_passes_exactly_when_both_its_claims_hold(shape, cells):
    instance = INFECTION.challenge(read(shape), {"cells": cells})
    sides = INFECTION.solution(INFECTION.challenge(read(shape), {"cells": 1}))["perimeter"]["sides"]
    longest = max(map(perimeter, combinations(board_of(instance), cells)))
    for traced, most in product(range(1, len(sides) + 1), range(20)):
        mark = INFECTION.check(instance, proof(sides[:traced], most))
        assert (mark.verdict == "right") == (longest <= most < traced)


def test_a_false_proof_is_shown_its_flaw():
    instance = INFECTION.challenge(read("3o$obo$3o!"), {"cells": 3})
    sides, inside = INFECTION.solution(instance)["perimeter"]["sides"], [2, 1, 2, 2]
    assert INFECTION.check(instance, proof([*sides, inside], 12)).witness == {"sides": [inside]}
    assert perimeter(INFECTION.check(instance, proof(sides, 11)).witness["start"]) == 12
    outer = [side for side in sides if {1, 4} & set(side)]
    assert INFECTION.check(instance, proof(outer * 2, 12)).mistake == "hole-forgotten"


def test_a_number_with_neither_a_start_nor_a_proof_is_refused():
    cross = read("bo$3o$bo!")
    assert analyse("life.infection", rle.write(cross))["proof"] == "search"
    with pytest.raises(InputError, match="at most 2 cells, or at least 4"):
        INFECTION.challenge(cross, {"cells": 3})


@pytest.mark.parametrize("level", LEVELS)
def test_variants_fall_on_both_sides(level):
    possible = 0
    for instance in (INFECTION.generate(seed, level) for seed in range(40)):
        board, cells = board_of(instance), instance["public"]["cells"]
        if start := INFECTION.solution(instance).get("start"):
            assert len(start) == cells
            assert fills(map(tuple, start), board)
            possible += 1
        else:
            assert 4 * cells < perimeter(board)
    assert 12 <= possible <= 28
