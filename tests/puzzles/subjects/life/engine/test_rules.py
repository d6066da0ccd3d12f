from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.engines.messages import InputError
from puzzles.subjects.life.engine import reference
from puzzles.subjects.life.engine.formats import read, rle
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import LIFE, Rule, parse_rule
from puzzles.subjects.life.engine.rules.lifelike import LETTER_OF, LETTERS
from puzzles.subjects.life.engine.stepping import advance
from tests.puzzles.subjects.life.engine.strategies import grids, laws, patterns, plainly, soup


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("B3/S23", ["b3s23", "23/3", "S23/B3", " B3 / S32 ", "Life", "В3/S23", "B3_S23", "23/3/2"]),
        ("B2/S", ["B2", "/2", "b2s", "Seeds"]),
        ("B13/S13V", ["13/13v", "Fredkin"]),
        ("B2/S34H", ["В2/S34Н"]),
        ("B2-a/S12", ["b2ceikns12", "B2-а/S1ce2"]),
        ("345/2/4", ["B2/S345/C4", "B2/S345/4", "g4b2s345", "Star Wars"]),
        ("B3/S23:T30,20", ["23/3:t30,20", "Life:Т30x20", ":T30,20"]),
        ("B3/S23:P9,9", ["B3/S23:P9"]),
        ("B3/S23", ["B3/S23:T0,0"]),
        ("B3/S23:K4,3*", ["B3/S23:K4,3"]),
        ("B3/S23:K4*+1,3", ["B3/S23:k4*-3,3"]),
        ("B3/S23:T4-1,3", ["B3/S23:T4-9,3"]),
        ("LifeHistory", ["B3/S23History", "23/3history"]),
        ("B36/S23Super", ["HighLifeSuper"]),
        ("MAPFghu3w", ["mapFghu3w==", "MAPFghu3w/2"]),
        ("R5,C0,M1,S34..58,B34..45,NM", ["5,34,45,34,58", "r5,c2,m1,s34..58,b34..45,nm", "Bosco"]),
        ("R2,C2,S,B3-5,9", ["R2,C0,S,B9,4-5,3,NM"]),
        ("R3,C2,S1,B2:T6,40", ["R3,C2,S1,B2:T2,40"]),
        ("Sum3V", ["Winograd3"]),
        ("Immigration", ["cooperate2", "Colours2/B3x0+2x1+1x2/S0x23+1x12+2x01+3x0/majority"]),
        ("Ignore2", ["colors2/b3x*/s23x*/b3x012345/s2x*+3x*/none"]),
    ],
)
def test_spellings_of_a_rule(name, spellings):
    assert {parse_rule(spelling).name for spelling in spellings} == {name}


@settings(max_examples=25)
@given(laws, st.none() | grids)
def test_a_name_gives_its_rule_back(law, grid):
    again = parse_rule(Rule(law, grid).name)
    assert again == Rule(law, grid)
    assert again.law.tree.nodes.tolist() == law.tree.nodes.tolist()


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("B03/S23/C3", "B0"),
        ("R2,C3,S1,B0-3", "B0"),
        ("Colours2/B0x0/S/none", "B0"),
        ("B03/S23History", "cannot follow B03/S23"),
        ("345/2/4Super", "cannot follow 345/2/4"),
        ("BoscoHistory", "cannot follow R5"),
        ("R5,C0,M1,S34..58", "Larger than Life"),
        ("R501,C2,S1,B1", "1 to 500"),
        ("R51,C2,S1,B1,NG", "1 to 50"),
        ("R1,C2,S9,B1", "end by 8"),
        ("R1,C2,S3-2,B1", "must rise"),
        ("R2,C2,S1,B1,N@89", "not a neighbourhood"),
        ("R1,C3,S1,B1,NW123401323,01", "not a neighbourhood"),
        ("R2,C2,S1,B1:K30*,20", "not on K30"),
        ("W256", "0 to 255"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiA", "86, 22 or 6"),
        ("B3/S23:K40*,20*", "Klein bottle"),
        ("B3/S23:K40*,20+1", "Klein bottle"),
        ("B3/S23:C40,0", "cross-surface"),
        ("B3/S23:S30,20", "sphere"),
        ("B3/S23:T30+7,20+1", "one side"),
        ("B3/S23:Q5", "not a grid"),
        ("B2a/S34H", "Non-totalistic"),
        ("B5/S1V", "than the 4"),
        ("B39/S23", "than the 8"),
        ("B1k/S", "“k” cannot follow 1"),
        ("1/1/300", "256"),
        ("Sum1V", "modulus"),
        ("Colours3/B3x0/S/B3x0/S/none", "one for each"),
        ("Nobili32", "Nobili32"),
    ],
)
def test_a_refusal_names_its_cause(rule, cause):
    with pytest.raises(InputError, match=cause):
        parse_rule(rule)


def test_hensels_letters_cover_every_shape():
    assert len(LETTER_OF) == 2**8 - 2
    assert [len(letters) for letters in LETTERS] == [1, 2, 6, 10, 13, 10, 6, 2, 1]


@settings(max_examples=25)
@given(st.one_of(patterns(), patterns(grids=grids)), st.integers(0, 4))
def test_arrays_step_as_the_law_says(pattern, generations):
    assert advance(pattern, generations).cells() == plainly(pattern, generations)


def test_the_article_s_stepper_is_conway_s_life():
    pattern = soup(LIFE, 1, side=20)
    assert reference.next_generation(set(pattern.cells())) == set(plainly(pattern, 1))


@pytest.mark.parametrize("rule", ["Immigration", "QuadLife", "Cooperate5"])
def test_cooperating_colours_are_life_to_the_colour_blind(rule):
    pattern = soup(parse_rule(rule), 2, side=16)
    assert set(advance(pattern, 20).cells()) == set(
        advance(Pattern.of([*pattern.cells()]), 20).cells()
    )


@pytest.mark.parametrize(
    ("rule", "cell", "around", "becomes"),
    [
        ("QuadLife", 0, [1, 2, 4], 3),
        ("QuadLife", 0, [2, 2, 4], 2),
        ("Ignore2", 0, [1, 1, 1, 2], 1),
        ("Ignore2", 0, [1, 1, 1, 2, 2, 2], 0),
        ("Ignore2", 1, [1, 1, 2, 2, 2], 1),
        ("Fight2", 1, [1, 1, 2, 2, 2], 0),
        ("Fight2", 1, [1, 1, 2, 2], 1),
        ("Sexes2", 0, [1, 1, 1], 0),
        ("Sexes2", 0, [1, 1, 2], 2),
        ("Colours2/B*x12/S/first", 0, [1, 2, 2], 1),
    ],
)
def test_colours_meet(rule, cell, around, becomes):
    assert parse_rule(rule).law.next_state(cell, around + [0] * (8 - len(around))) == becomes


def test_winograd_s_sum_makes_four_copies():
    start = read("AB$.A!", "Sum3V")
    moves = [(9, 0), (-9, 0), (0, 9), (0, -9)]
    copies = {cell: state for move in moves for cell, state in start.moved(*move).cells().items()}
    assert advance(start, 9).cells() == copies


def test_von_neumann_s_confluent_delays_a_pulse_and_the_wire_builds():
    wire = read("MpAI!", "JvN29")
    assert [rle.body(advance(wire, n)) for n in (1, 2, 3, 4, 8)] == [
        "IpBI!",
        "IpCI!",
        "IpAM!",
        "IpAIA!",
        "IpA2I!",
    ]


def test_the_browser_s_tree_gives_the_law():
    described, law = parse_rule("Banks-IV").to_json(), parse_rule("Banks-IV").law
    for *around, cell in product(range(4), repeat=5):
        here = described["tree"]["root"]
        for state in (*around, cell):
            here = described["tree"]["nodes"][here + state]
        assert here == law.next_state(cell, around)


@given(st.text("BbSsCGVHx0123489/_-+*:,TPKRNac В", max_size=14))
def test_any_text_is_a_rule_or_a_refusal(text):
    try:
        rule = parse_rule(text)
    except InputError:
        return
    assert parse_rule(rule.name) == rule
