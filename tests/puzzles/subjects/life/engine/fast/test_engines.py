import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.engines.context import RunContext
from puzzles.engines.messages import OutOfBudget
from puzzles.subjects.life.engine.fast import Universe, assembly, evolve, tiles, vector_steps
from puzzles.subjects.life.engine.fast.hashlife import HashLife
from puzzles.subjects.life.engine.fast.store import MemoryFull
from puzzles.subjects.life.engine.fast.tiles import Tiles
from puzzles.subjects.life.engine.formats import read
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import LIFE, Rule, parse_rule
from puzzles.subjects.life.engine.stepping import advance
from tests.puzzles.subjects.life.engine.strategies import grids, life_like, patterns, plainly, soup

MIB = 2**20
# Each law is compiled when it is first met, so the engines share a few.
few_laws = st.integers(0, 7).map(lambda seed: life_like(seed, 2))
jumps = st.lists(st.integers(1, 40), min_size=1, max_size=2)


def by_hashlife(pattern, strides, memory=100 * MIB):
    engine = HashLife(pattern.rule.law, memory)
    engine.load(pattern.tree)
    for stride in strides:
        engine.begin(stride)
        while not engine.work(500)[0]:
            pass
    return engine


def by_tiles(pattern, strides, memory=100 * MIB, threads=1):
    engine = Tiles(pattern.tree, pattern.rule.law, memory)
    for left in strides:
        while left:
            left -= engine.advance(left, 500, threads)[0]
    return engine


@settings(max_examples=20)
@given(patterns(reach=100), st.integers(1, 4))
def test_hashlife_follows_the_law_in_any_rule(pattern, generations):
    assert Pattern(by_hashlife(pattern, [generations]).tree()).cells() == plainly(
        pattern, generations
    )


@settings(max_examples=15)
@given(patterns(), jumps)
def test_hashlife_jumps_any_distance_from_any_place(pattern, strides):
    assert by_hashlife(pattern, strides).tree() == advance(pattern, sum(strides)).tree


@settings(max_examples=15)
@given(patterns(few_laws, reach=10**6), jumps)
def test_tiles_follow_the_law(pattern, strides):
    engine, expected = by_tiles(pattern, strides), advance(pattern, sum(strides))
    assert (engine.tree(), engine.population()) == (expected.tree, expected.population)


@settings(max_examples=25)
@given(patterns(few_laws, grids) | patterns(grids=grids), jumps)
def test_bounded_grids_follow_the_law(pattern, strides):
    universe = Universe(pattern, RunContext())
    if pattern.rule.grid.width == pattern.rule.grid.height == 5000:
        expected = Pattern.of(plainly(pattern, sum(strides := [2, 1])), pattern.rule)
    else:
        expected = advance(pattern, sum(strides := [min(n, 12) for n in strides]))
    for stride in strides:
        universe.advance(stride)
    assert (universe.pattern(), universe.population()) == (expected, expected.population)


def test_processors_without_avx_512_get_the_same_answers(monkeypatch):
    monkeypatch.setattr(assembly, "processor", lambda real=assembly.processor: real() and ("", ""))
    monkeypatch.setattr(tiles, "tile_step", vector_steps.tile_step.__wrapped__)
    for rule in ("B36/S125", "B2-a/S12"):
        pattern = soup(parse_rule(rule), 5, 30)
        assert by_tiles(pattern, [19]).tree() == advance(pattern, 19).tree


def test_the_engines_agree_through_collections_sleep_threads_and_turns(monkeypatch):
    monkeypatch.setattr(tiles, "MIN_THREADED_TILES", 30)
    pattern = soup(LIFE, 6, 400)
    cramped = by_hashlife(pattern, [64] * 50, memory=2 * MIB)
    assert cramped.store.collections > 2
    threaded = by_tiles(pattern, [3, 3197], threads=2)
    assert threaded.awake < threaded.count
    assert cramped.tree() == threaded.tree() == evolve(pattern, 3200, RunContext()).tree
    assert evolve(pattern, 10**9, RunContext()).tree == by_hashlife(pattern, [10**9]).tree()


def test_tiles_forget_the_empty_trail_of_a_glider():
    engine = by_tiles(glider := read("bo$2bo$3o!"), [200_000], memory=MIB)
    assert engine.tree() == glider.moved(50_000, 50_000).tree


@pytest.mark.parametrize("rule", ["B3/S23:T20,21", "Immigration:T20,21", "B3/S23:T3000,3000"])
def test_a_glider_goes_round_a_torus_for_ever(rule):
    glider = read("bo$2bo$3o!", rule)
    shift = 10**50 + 1507
    expected = [glider.rule.grid.place(x + shift, y + shift) for x, y in glider.cells()]
    assert evolve(glider, 4 * shift, RunContext()) == Pattern.of(expected, glider.rule)


def test_a_glider_becomes_a_block_in_the_corner_of_a_vast_plane():
    glider = read("bo$2bo$3o!", "B3/S23:P2000000000,2000000000")
    assert evolve(glider, 10**100, RunContext()).box == (10**9 - 2, 10**9 - 2, 2, 2)


def test_a_spaceship_flies_down_an_endless_tube():
    ship = read("bo2bo$o$o3bo$4o!", "B3/S23:T0,12")
    assert evolve(ship, 4 * 10**20, RunContext()) == ship.moved(-2 * 10**20, 0)


@pytest.mark.parametrize("rule", ["Sum3V", "Sum5", "Sum7H", "Sum6V"])
def test_sums_jump_by_their_digits(rule):
    pattern = soup(parse_rule(rule), 8, 5, 10**20, -3)
    assert evolve(pattern, 53, RunContext()) == advance(pattern, 53)


def test_populations_along_the_way():
    pattern = read("b2o$2o$bo!")
    expected = [advance(pattern, n).population for n in (7, 14, 21)]
    assert Universe(pattern, RunContext()).populations(3, 7) == expected


def test_many_short_calls_still_find_hashlife():
    """Tiles would take seconds, and report progress all the while."""
    reports = []
    switch_engine = read("6bo$4bob2o$4bobo$4bo$2bo$obo!")
    universe = Universe(switch_engine, RunContext(on_progress=reports.append))
    for _call in range(30):
        universe.advance(universe.generation + 1)
    assert universe.generation == 2**30 - 1
    assert len(reports) < 100


def test_an_empty_universe_stays_empty():
    for rule in (LIFE, parse_rule("Sum3V"), Rule(LIFE.law, parse_rule(":T0,5").grid)):
        assert evolve(Pattern.of([], rule), 10**30, RunContext()).box is None


@pytest.mark.parametrize(("rule", "side"), [("B2/S", 400), ("/2/3", 700), ("Sum3V", 9)])
def test_a_pattern_that_outgrows_memory_says_how_far_it_got(rule, side):
    with pytest.raises(OutOfBudget, match=r"memory limit.*reached generation \d+"):
        evolve(soup(parse_rule(rule), 7, side), 10**9, RunContext(memory=0))


@pytest.mark.parametrize("room", [4810, 5400])
def test_tiles_that_run_out_of_room_still_hold_the_pattern(room):
    patch = np.zeros((48, 48), np.uint8)
    patch[22:28, 22:28] = np.random.default_rng(1).random((6, 6)) < 0.4
    pattern = Pattern.from_array(np.tile(patch, (62, 62)), parse_rule("B2/S"), -2048, -2048)
    engine, done = Tiles(pattern.tree, pattern.rule.law, room * tiles.TILE_BYTES), 0
    with contextlib.suppress(MemoryFull):
        while True:
            done += engine.advance(10**6, 500)[0]
    assert engine.tree() == by_tiles(pattern, [done], memory=500 * MIB).tree()


def test_progress_rises_and_time_runs_out():
    seen = []
    evolve(read("b2o$2o$bo!"), 10**12, RunContext(on_progress=seen.append))
    assert seen == sorted(seen)
    assert seen[0] < seen[-1] == 1
    with pytest.raises(OutOfBudget, match=r"time limit.*reached generation"):
        evolve(read("b2o$2o$bo!"), 10**12, RunContext(seconds=-1))
