import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.engines.context import RunContext
from puzzles.engines.messages import OutOfBudget
from puzzles.subjects.life.engine.fast import evolve, hashlife, lookout
from puzzles.subjects.life.engine.fast.hashlife import HashLife
from puzzles.subjects.life.engine.fast.streams import HEADINGS
from puzzles.subjects.life.engine.formats import read
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import LIFE, parse_rule
from puzzles.subjects.life.engine.stepping import advance
from tests.puzzles.subjects.life.engine.fast.test_engines import MIB, by_tiles
from tests.puzzles.subjects.life.engine.strategies import patterns, soup

GLIDER, SPACESHIP = read("bo$2bo$3o!"), read("o2bo$4bo$o3bo$b4o!")
PHASES = {ship: [advance(ship, n).cells() for n in range(4)] for ship in (GLIDER, SPACESHIP)}


@pytest.fixture(autouse=True)
def threads_from_the_start(monkeypatch):
    monkeypatch.setattr(hashlife, "SOLO_TASKS", 0)
    monkeypatch.setattr(hashlife, "SOLO_NODES", 0)


def stream(heading, way, lane, places, chance):
    """Ships in random phases, at these places along the heading, which fly with it or against."""
    cells = set()
    for place in places:
        for x, y in chance.choice(PHASES[GLIDER if all(heading) else SPACESHIP]):
            x, y = way * x + place, way * y + lane + (place if all(heading) else 0)
            cells.add({(1, -1): (x, -y), (0, 2): (y, x)}.get(heading, (x, y)))
    return cells


def passing(heading, lane, ships, seed=0, gap=40):
    chance = random.Random(seed)
    places = [[gap * n + chance.randrange(gap // 2) for n in range(ships)] for _way in range(2)]
    return stream(heading, 1, 0, places[0], chance) | stream(heading, -1, lane, places[1], chance)


def jumped(pattern, jumps, threads=(1,), memory=100 * MIB):
    """The number of threads changes with every slice of work."""
    engine, crews, tasks = HashLife(pattern.rule.law, memory), itertools.cycle(threads), 0
    engine.load(pattern.tree)
    for generations, heading in jumps:
        engine.begin(generations, heading)
        is_finished = False
        while not is_finished:
            is_finished, more = engine.work(2000, next(crews))
            tasks += more
    return engine, tasks


@settings(max_examples=25)
@given(
    st.sampled_from(HEADINGS),
    st.integers(-40, 40),
    st.integers(0, 10**6),
    st.sampled_from(["B3/S23", "B36/S23"]),
    st.lists(st.tuples(st.integers(1, 40), st.sampled_from([None, *HEADINGS])), max_size=2),
)
def test_layers_add_up_to_the_plain_steppers_pattern(heading, lane, seed, rule, later):
    block = {(x + seed % 97, y + seed % 89) for x in range(2) for y in range(2)}
    pattern = Pattern.of(passing(heading, lane, 3, seed) | block, parse_rule(rule))
    jumps = [(32, heading), (32, heading), *later]
    engine, expected = jumped(pattern, jumps, (2,))[0], advance(pattern, sum(n for n, _ in jumps))
    assert (engine.population(), engine.tree()) == (expected.population, expected.tree)


@pytest.mark.parametrize("heading", HEADINGS)
def test_ships_that_only_graze_each_other_are_not_run_apart(heading):
    chance = random.Random(1)
    for lane in [*range(-16, 17), 511, 512]:
        near = chance.randrange(64)
        cells = stream(heading, 1, near, [chance.randrange(64)], chance)
        cells |= stream(heading, -1, near + lane, [200 + chance.randrange(64)], chance)
        pattern = Pattern.of(cells)
        engine = jumped(pattern, [(32, heading), (1024, heading)])[0]
        assert engine.tree() == by_tiles(pattern, [1056]).tree()


@settings(max_examples=10)
@given(patterns(), st.integers(1, 60))
def test_threads_follow_the_law_in_any_rule(pattern, generations):
    assert (
        jumped(pattern, [(generations, None)], (2,))[0].tree() == advance(pattern, generations).tree
    )


@pytest.mark.parametrize("heading", [None, (1, 1)])
def test_threads_come_and_go_through_collections(monkeypatch, heading):
    monkeypatch.setattr(hashlife, "FIRST_FRAMES", 64)
    pattern = Pattern.of(soup(LIFE, 6, 400).cells().keys() | passing((1, 1), 900, 30))
    engine = jumped(pattern, [(64, heading)] * 40, (3, 1, 2), memory=2 * MIB)[0]
    assert engine.store.collections > 1
    assert engine.tree() == by_tiles(pattern, [64 * 40]).tree()


def test_a_jump_can_be_given_up_halfway():
    pattern = Pattern.of(passing((1, 1), 60, 20))
    engine = jumped(pattern, [(64, (1, 1))])[0]
    for heading in ((1, 1), None):
        engine.begin(1024, heading)
        assert not engine.work(300, 2)[0]
        assert engine.tree() == by_tiles(pattern, [64]).tree()
    engine.begin(1024, (1, 1))
    while not engine.work(5000, 2)[0]:
        pass
    assert engine.tree() == by_tiles(pattern, [1088]).tree()


def test_layers_are_chosen_for_passing_streams_alone_and_save_work(monkeypatch):
    monkeypatch.setattr(lookout, "FIRST_LOOK", 5000)
    chosen, begin = [], HashLife.begin
    monkeypatch.setattr(HashLife, "begin", lambda *call: chosen.append(call[2]) or begin(*call))
    pattern = Pattern.of(passing((1, -1), 70, 150, gap=100))
    later = evolve(pattern, 2**15, RunContext())
    assert chosen[-1] == (1, -1)
    plain, tasks = jumped(pattern, [(2**15, None)])
    assert later.tree == plain.tree()
    assert jumped(pattern, [(2**15, (1, -1))])[1] < tasks / 2

    chosen.clear()
    evolve(
        Pattern.of(stream((1, 1), 1, 0, range(0, 9000, 31), random.Random(0))), 2**15, RunContext()
    )
    assert set(chosen) == {None}


def test_a_run_on_threads_follows_the_idle_cores_and_can_be_stopped(monkeypatch):
    idle, used, work = itertools.cycle([2, 2, 1]), [], HashLife.work
    monkeypatch.setattr(HashLife, "work", lambda *call: used.append(call[2]) or work(*call))

    def stop(_fraction):
        ctx.seconds = -1 if len(used) > 3 else 100

    ctx = RunContext(threads=2, idle_cores=lambda: next(idle), on_progress=stop)
    with pytest.raises(OutOfBudget, match="time limit"):
        evolve(soup(parse_rule("/2/3"), 7, 100), 10**6, ctx)
    assert used == [2, 2, 1, 2]
