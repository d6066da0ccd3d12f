"""History and Super."""

import numpy as np
import pytest

from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import parse_rule
from puzzles.subjects.life.engine.stepping import advance
from tests.puzzles.subjects.life.engine.strategies import plainly, soup


@pytest.mark.parametrize("suffix", ["History", "Super"])
@pytest.mark.parametrize("name", ["B36/S23", "B2-a/S12", "B13/S02V", "MAPFghu3w", "W30"])
def test_without_walls_the_odd_states_follow_the_plain_rule(name, suffix):
    cells = soup(parse_rule(name + suffix), 1, side=16).cells()
    marked = Pattern.of({at: s for at, s in cells.items() if s != 6}, parse_rule(name + suffix))
    plain = Pattern.of([at for at, state in cells.items() if state % 2], parse_rule(name))
    live = {at for at, state in advance(marked, 6).cells().items() if state % 2}
    assert live == set(advance(plain, 6).cells())


@pytest.mark.parametrize(
    ("cell", "around", "becomes"),
    [
        *((0, parents, 1) for parents in ([9, 9, 11], [3, 9, 9], [3, 7, 15], [3, 15, 17])),
        *((0, parents, 13) for parents in ([7, 7, 7], [15, 17, 17], [7, 15, 15])),
        *[(0, [25] * 3, 25), (2, [3, 15, 15], 15), (0, [7, 11, 11], 11)],
        *[(4, [15] * 3, 3), (8, [1] * 3, 7), (6, [1] * 3, 6)],
        *[(5, [], 4), (7, [], 8), (11, [], 12), (13, [], 0), (14, [], 0)],
        *[(9, [1, 1, 6], 10), (7, [1, 1, 6], 0), (8, [6], 0), (20, [6], 0)],
        *[(16, [14], 14), (16, [1], 14), (16, [18], 16), (24, [18], 18), (24, [20], 24)],
        *[(18, [22], 22), (22, [20], 20), (20, [18], 18), (18, [20], 18)],
    ],
)
def test_super_s_colours_and_labels(cell, around, becomes):
    law = parse_rule("LifeSuper").law
    assert law.next_state(cell, around + [0] * (8 - len(around))) == becomes


def test_super_s_tree_tells_apart_all_that_its_law_does():
    """Soups of a few states each, since among all 26 nearly every child is of state 1."""
    rng, rule = np.random.default_rng(1), parse_rule("B234/S23Super")
    patches = [rng.choice([0, *rng.integers(0, 26, 4)], (6, 6)) for _ in range(80)]
    pattern = Pattern.from_array(np.hstack(patches).astype(np.uint8), rule)
    assert advance(pattern, 1).cells() == plainly(pattern, 1)
