import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.engines.limits import MIB
from puzzles.subjects.life.engine import player as playing
from puzzles.subjects.life.engine.formats import read
from puzzles.subjects.life.engine.player import Player
from puzzles.subjects.life.engine.rules import LIFE, parse_rule
from puzzles.subjects.life.engine.stepping import advance
from tests.puzzles.subjects.life.engine.strategies import patterns, plainly, soup

GLIDER = read("bo$2bo$3o!")


@pytest.fixture(autouse=True, scope="module")
def every_jump_is_quick():
    """Even one that compiles a kernel."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(playing, "QUICK_SECONDS", 600)
        patch.setattr(playing, "OVERRUN_SECONDS", 600)
        yield


def player_of(**starts):
    player = Player(1024 * MIB)
    for name, pattern in starts.items():
        player.keep(name, 0, pattern)
    return player


def arrive(player, start, generation):
    for _turn in range(50):
        reached, pattern = player.towards(start, generation)
        if reached == generation:
            return pattern
    pytest.fail(f"stuck at {reached}")


@settings(max_examples=20)
@given(patterns(), st.integers(1, playing.MAX_SHORT_STEP))
def test_a_short_step_follows_the_law(pattern, generations):
    later = arrive(player_of(a=pattern), "a", generations)
    assert later.cells() == plainly(pattern, generations)


def test_frames_of_several_patterns_come_right_in_any_order():
    starts = {
        "wide": soup(LIFE, 1, side=90, x=-40, y=-70),
        "torus": soup(parse_rule("B3/S23:T20,20"), 2),
        "strobing": soup(parse_rule("B03/S23"), 3),
        "larger": soup(parse_rule("R2,C0,M1,S6..9,B7..8,NM"), 4),
        "dying": read("2o!"),
    }
    player = player_of(**starts)
    for generation in (1, 2, 40, 48, 39, 100, 20):
        for name, start in starts.items():
            assert arrive(player, name, generation) == advance(start, generation), name


def test_a_far_generation_takes_many_turns_and_loses_none():
    player = player_of(a=GLIDER)
    assert player.towards("a", 40_000)[0] == player.latest("a", 40_000) < 40_000
    assert arrive(player, "a", 40_000) == GLIDER.moved(10_000, 10_000)


def test_a_jump_that_overruns_is_given_up_for_a_shorter_one(monkeypatch):
    monkeypatch.setattr(playing, "OVERRUN_SECONDS", -1)
    player = player_of(a=GLIDER)
    assert player.towards("a", 40) == (0, GLIDER)
    assert arrive(player, "a", 40) == GLIDER.moved(10, 10)


def test_what_was_not_looked_at_lately_is_forgotten(monkeypatch):
    monkeypatch.setattr(playing, "KEPT_BYTES", 3 * playing.MIN_KEPT_SQUARES * playing.SQUARE_BYTES)
    player = player_of(a=GLIDER, b=GLIDER)
    for generation in (1, 2, 3):
        arrive(player, "b", generation)
    assert [player.latest("a", 9), player.latest("b", 0), player.latest("b", 9)] == [None, None, 3]
