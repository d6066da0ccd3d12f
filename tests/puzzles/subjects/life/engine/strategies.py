"""Random rules and patterns, and the plain stepper that every engine is held to."""

import numpy as np
from hypothesis import strategies as st

from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import Coloured, Grid, LifeLike, Rule, parse_rule
from puzzles.subjects.life.engine.rules.coloured import TIES
from puzzles.subjects.life.engine.rules.lifelike import LETTERS
from puzzles.subjects.life.engine.stepping import step_cells

CONDITIONS = [(count, letter) for count, letters in enumerate(LETTERS) for letter in letters]
PAIRS = [(own, others) for own in range(9) for others in range(9 - own)]
seeds = st.integers(0, 2**32)


def some(rng, items):
    return [item for item in items if rng.random() < 0.4]


def life_like(seed, states):
    rng = np.random.default_rng(seed)
    near, most = [("", 8), ("", 8), ("V", 4), ("H", 6), ("letters", 8)][rng.integers(5)]
    if near == "letters":
        return LifeLike(some(rng, CONDITIONS[1:]), some(rng, CONDITIONS), "", states)
    return LifeLike.of(some(rng, range(1, most + 1)), some(rng, range(most + 1)), near, states)


def coloured(seed):
    rng = np.random.default_rng(seed)
    colours = range(rng.integers(2, 4))
    births, survivals = [some(rng, PAIRS[1:]) for _ in colours], [some(rng, PAIRS) for _ in colours]
    return Coloured(births, survivals, TIES[rng.integers(len(TIES))])


def larger_rule(near, seed):
    """The name of a rule of Larger than Life, with B0 one time in four."""
    rng = np.random.default_rng(seed)
    reach, has_b0 = 1 if near == "L" else int(rng.integers(1, 4)), rng.random() < 0.25
    states, squares = 2 if has_b0 else int(rng.integers(2, 5)), (2 * reach + 1) ** 2

    def digits(count, among="0123456789ABCDEF"):
        return "".join(rng.choice(list(among), count))

    if near == "@":
        near += "F" + digits(squares // 4 - 1) + rng.choice(["", "L"])
    elif near == "W":
        near += f"7{digits(squares - 1, '01129')},01{digits(states - 2)}" + rng.choice(["", "L"])
    most = min(int(parse_rule(f"R{reach},C{states},S,B,N{near}").law.weights.clip(0).sum()), 30)
    kept, born = (",".join(map(str, some(rng, range(first, most)))) for first in (0, 1))
    return f"R{reach},C{states},S{kept},B{'0,' * has_b0}{born or 1},N{near}"


two_state_laws = st.builds(life_like, seeds, st.just(2))
named_laws = st.sampled_from(
    [
        *("LifeHistory", "JvN29", "Banks-IV", "Sum3V", "Sum5", "QuadLife", "WireWorld", "W45"),
        *("B2-a/S12Super", "B2/S34HHistory", "B0123478/S01234678", "MAPFghu3w/4"),
    ]
)
laws = st.one_of(
    two_state_laws,
    st.builds(life_like, seeds, st.sampled_from([3, 7, 40])),
    st.builds(coloured, seeds),
    named_laws.map(lambda name: parse_rule(name).law),
)
sides = st.sampled_from([0, 1, 2, 5, 9, 62, 63, 130, 5000])
plain_grids = st.builds(Grid, st.booleans(), sides, sides).filter(
    lambda grid: grid.width or grid.height
)
TWISTS = ["T{}+3,{}", "T{},{}-1", "K{}*,{}", "K{}*+1,{}", "K{},{}*+1", "C{},{}", "S{}"]
twisted_grids = st.builds(
    lambda spelling, *lengths: Grid.parse(spelling.format(*lengths).lower()),
    st.sampled_from(TWISTS),
    st.sampled_from([1, 2, 6, 9, 62, 63, 124]),
    st.sampled_from([1, 4, 9, 12]),
)
grids = plain_grids | twisted_grids


def soup(rule, seed, side=8, x=0, y=0):
    """Those cells of a random square that are on the rule's grid."""
    rng = np.random.default_rng(seed)
    states = rule.law.written_states
    board = rng.integers(1, states, (side, side), np.uint8) * (rng.random((side, side)) < 0.5)
    if rule.grid is None:
        return Pattern.from_array(board, rule, x, y)
    cells = Pattern.from_array(board, rule, x, y).cells()
    return Pattern.of(
        {at: state for at, state in cells.items() if rule.grid.place(*at) == at}, rule
    )


@st.composite
def patterns(draw, laws=laws, grids=None, reach=10**25):
    rule = Rule(draw(laws), draw(grids) if grids is not None else None)
    x, y = draw(st.integers(-reach, reach)), draw(st.integers(-reach, reach))
    if rule.grid:
        x, y = rule.grid.left + x % 4 - 2, rule.grid.top + y % 4 - 2
    return soup(rule, draw(seeds), x=x, y=y)


def plainly(pattern, generations):
    cells = pattern.cells()
    for _ in range(generations):
        cells = step_cells(cells, pattern.rule)
    return cells
