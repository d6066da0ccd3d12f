import pytest

from puzzles.analyses import analyse
from puzzles.subjects.life.engine.formats import read
from puzzles.subjects.life.engine.rules import parse_rule
from puzzles.subjects.life.engine.studies.apgcodes import apgcode
from puzzles.subjects.life.engine.studies.cycles import speed
from puzzles.subjects.life.engine.studies.isotropy import isometries_of


@pytest.mark.parametrize(
    ("source", "census"),
    [
        pytest.param("2ob2o$2ob2o!", {"xs4_33": 2}, id="bi-block"),
        pytest.param("2ob2o$2ob2o2$2ob2o$2ob2o!", {"xs4_33": 4}, id="four blocks"),
        pytest.param("2o$2o2$4o$o2bo!", {"xs10_32qr": 1}, id="a table needs its block"),
        pytest.param("2b3o2$o5bo$o5bo$o5bo2$2b3o!", {"xp2_7": 4}, id="traffic light"),
        pytest.param("bo$2bo$3o3$6bo$7bo$5b3o!", {"xq4_153": 2}, id="gliders in one lane"),
    ],
)
def test_objects_are_parted_only_where_each_can_live_alone(source, census):
    assert analyse("life.fate", source)["census"] == census


def test_a_many_state_code_reads_back_as_its_object():
    (code,) = analyse("life.fate", "BA$BA!", rule="/2/3")["census"]
    assert analyse("life.fate", code, rule="/2/3")["census"] == {code: 1}


def test_long_gaps_are_shortened():
    assert apgcode(
        [{(0, 0): 1, (42, 0): 1}], isometries=isometries_of(parse_rule("JvN29").law)
    ) == ("xs2_1yzw1")


@pytest.mark.parametrize(("name", "count"), [("B3/S23", 8), ("B2/S34H", 4), ("JvN29", 1)])
def test_a_law_is_turned_only_in_ways_that_it_cannot_feel(name, count):
    assert len(isometries_of(parse_rule(name).law)) == count


@pytest.mark.parametrize(
    ("period", "shift", "written"),
    [
        (4, (1, -1), "c/4"),
        (4, (-2, 0), "c/2"),
        (5, (0, 2), "2c/5"),
        (1, (1, 0), "c"),
        (6, (1, 2), "(2,1)c/6"),
    ],
)
def test_speeds(period, shift, written):
    assert speed(period, shift) == written


@pytest.mark.parametrize(("symmetries", "count"), [("none", 1), ("rotate4", 4), ("permute", 8)])
def test_one_lopsided_transition_among_thirty_states_is_noticed(symmetries, count):
    table = f"n_states:30\nneighborhood:Moore\nsymmetries:{symmetries}\n0,1,2,3,0,0,4,0,0,3"
    pattern = read(f"x = 1, y = 1, rule = Lone\nA!\n@RULE Lone\n@TABLE\n{table}\n")
    assert len(isometries_of(pattern.rule.law)) == count
