from pathlib import Path
from random import Random

import pytest

from puzzles.analyses import analyse
from puzzles.subjects.life.engine.formats import read
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.reference import next_generation
from puzzles.subjects.life.engine.studies.isometries import ISOMETRIES
from puzzles.subjects.life.engine.studies.names import BY_CODE, BY_NAME, OBJECTS
from puzzles.subjects.life.engine.studies.recognition import code_of


def disguised(code, random):
    turn = random.choice(list(ISOMETRIES))
    cells = {turn(x + 7, y - 3) for x, y in read(code).cells()}
    for _ in range(random.randrange(5)):
        cells = next_generation(cells)
    return Pattern.of(cells)


def test_no_two_objects_share_a_name_or_a_code():
    assert len(OBJECTS) == len(BY_NAME) == len({each.ru for each in OBJECTS}) >= 300
    assert len(BY_CODE) == sum(len(each.codes) for each in OBJECTS)


def test_the_manual_counts_them():
    manual = Path("docs/life-analyses.md").read_text("utf-8")
    assert f"{len(OBJECTS)} objects have names" in manual
    assert f"both known for {sum(bool(each.by and each.year) for each in OBJECTS)}." in manual


@pytest.mark.slow
def test_each_is_recognised_in_another_phase_and_orientation():
    random = Random(1)
    assert [code for code in BY_CODE if code_of(disguised(code, random)) != code] == []


@pytest.mark.exhaustive
@pytest.mark.slow
def test_each_is_one_object_in_a_census():
    for code, known in BY_CODE.items():
        result = analyse("life.fate", code)
        assert (result["census"], result["settles"]) == ({code: 1}, "0")
        assert result["objects"][0]["name"] == known.en


@pytest.mark.parametrize("source", ["b2o$2o$bo!", "2o$o!", "o!", "!", "500o!", "o200bo!"])
def test_what_does_not_return_has_no_code(source):
    assert code_of(read(f"x = 0, y = 0\n{source}")) is None
