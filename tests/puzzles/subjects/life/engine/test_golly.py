"""A sample of what benchmarks/life_collection.py does for the whole of Golly's collection."""

import pytest

from benchmarks.life_collection import agrees, by_golly
from puzzles.subjects.life.engine.formats import rle
from puzzles.subjects.life.engine.rules import Rule, parse_rule
from puzzles.subjects.life.engine.rules.lifelike import LifeLike
from puzzles.subjects.life.engine.stepping import advance
from tests.oracles import golly_file
from tests.puzzles.subjects.life.engine.strategies import CONDITIONS, TWISTS, soup

pytestmark = [pytest.mark.oracle, pytest.mark.slow]


@pytest.mark.parametrize(
    "name",
    [
        "Life/Breeders/breeder.lif",
        "Life-Like/persian-rugs.lif",
        "Life/Bounded-Grids/pulsars-in-tube.rle",
        "Life/Bounded-Grids/torus.rle",
        "Non-Totalistic/p42-knightship.rle",
        "Generations/Delta.rle",
        "HashLife/metapixel-galaxy.mc.gz",
        "Self-Rep/JvN/read-arm-demo.rle",
        "Self-Rep/Banks/Banks-IV-demo.rle",
        "Loops/Langtons-Loops.rle",
        "WireWorld/primes.mc",
        "WireWorld/clocks.mcl",
        "WireWorld/Langtons-ant.zip",
        "Generations/Lava.mcl",
        "Larger-than-Life/Majority.mcl",
        "Life/Miscellaneous/Calcyman-primer.zip",
    ],
)
def test_a_file_of_the_collection_runs_as_in_golly(name):
    assert agrees(golly_file(f"Patterns/{name}"), 100)


def same_in_golly(pattern, generations, folder):
    golly_file()
    (folder / "soup.rle").write_text(rle.write(pattern))
    expected = by_golly(folder / "soup.rle", pattern, generations)
    return advance(pattern, generations).tree == expected.tree


@pytest.mark.parametrize(
    "rule",
    [
        "JvN29",
        "Banks-IV",
        "LifeHistory",
        "B2/S34H",
        "B13/S02V",
        "12/34/5H",
        "2-a/3ai/4",
        "B3/S23:P201,200",
        "W30",
        "W110",
        "W184:T200,200",
        "WireWorld",
        *("B026/S1", "B0123478/S01234678", "B01e2a/S12-k", "B013/S2V", "B02/S26H"),
        *("MAPFghu3w", "MAPFgFoF2gXgH5oF4B+gH4A6A/5", "MAP" + "Fg+h9" * 17 + "w", "MAP9ghu3A"),
        *("R3,C0,M1,S14..30,B12..25,NM", "R9,C4,M0,S20..50,B25..33,NN:T200,200"),
        "R4,C0,M0,S28..40,B25..33,NC:P200,200",
        *(f"B3/S23:{twist.format(200, 200)}" for twist in TWISTS),
    ],
)
def test_every_neighbourhood_of_a_soup_changes_as_in_golly(rule, tmp_path):
    assert same_in_golly(soup(parse_rule(rule), 1, 200, -100, -100), 3, tmp_path)


@pytest.mark.parametrize("bit", range(6))
def test_each_of_hensel_s_letters_means_what_it_does_in_golly(bit, tmp_path):
    """Between them, these six rules tell every condition from every other."""
    chosen = [condition for number, condition in enumerate(CONDITIONS) if number >> bit & 1]
    assert same_in_golly(soup(Rule(LifeLike(chosen, chosen, "", 2)), 1, 100), 1, tmp_path)
