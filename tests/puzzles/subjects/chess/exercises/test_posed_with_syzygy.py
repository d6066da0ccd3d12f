import pytest

from puzzles.exercises import TYPES
from puzzles.subjects.chess.engine import formats
from puzzles.subjects.chess.engine.endings import syzygy
from tests.oracles import shared_file


@pytest.mark.oracle
def test_a_challenge_without_pawns_does_not_probe_for_its_many_distances(monkeypatch):
    monkeypatch.setenv(syzygy.SETTING, str(shared_file("public/syzygy")))
    monkeypatch.setattr(syzygy, "distance", lambda board: pytest.fail("probed"))
    exercise = TYPES["chess.keep-the-win"]
    instance = exercise.challenge(formats.read("7k/8/5K2/8/8/8/8/R7 w - - 0 1"), {})
    assert exercise.check(instance, exercise.solution(instance)).verdict == "right"
