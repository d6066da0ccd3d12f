"""The browser's Life, held to the server's."""

import json
from random import Random

import pytest

from puzzles.subjects.life.engine import formats, view
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import Coloured, LifeLike, parse_rule
from puzzles.subjects.life.engine.rules.coloured import TIES
from puzzles.subjects.life.engine.stepping import advance, step_cells
from tests.puzzles.subjects.life.engine.strategies import TWISTS, larger_rule

pytestmark = [pytest.mark.browser, pytest.mark.slow]

TABLE = """@RULE Spark
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
0,1,0,0,0,2
0,0,0,0,2,1
2,0,0,0,0,0
"""
RULES = [
    *("B3/S23", "B36/S23", "B13/S13V", "B2/S34H", "B2-a/S12", "B2/S/C3", "345/2/40", "LifeHistory"),
    *("JvN29", "Banks-IV", "Sum3V", "Sum5", "QuadLife", "Fight3", "Sexes2", "Spark"),
    *("B3/S23:T23,20", "B3/S23:P22,21", "B2/S:T0,20", "Immigration:T20,20", "B13/S13V:T32,32"),
    *("WireWorld", "B2-a/S12Super", "B2/S34HHistory", "MAPFghu3w/4", "W45", "B026/S1", "B017/S018"),
    *(f"B1357/S02:{twist.format(20, 21)}" for twist in TWISTS),
    *("Bosco", "R2,C3,S5-9,B7-8,NC:P24,22", "R1,C2,S1,B1,10-12,NL:T22,20", "R2,C2,S2-5,B0,4,N*"),
    *(f"{larger_rule(near, seed)}:T22,24" for seed, near in enumerate("NBH#G@W")),
]
IMPORTS = """
const from = (name) => importStatic(`life/${name}.js`);
const names = ["world", "rule", "stepper", "rle", "coloured", "raster", "neighbours"];
const modules = await Promise.all(names.map(from));
const life = Object.assign({}, ...modules);
"""


def in_browser(page, body, argument):
    """Values travel as JSON text, since Playwright is very slow to pass long lists."""
    page.goto("/lab/life/?source=o!")
    run = f"async (given) => {{ {IMPORTS} {body} }}"
    as_text = f"(text) => ({run})(JSON.parse(text)).then(JSON.stringify)"
    return json.loads(page.evaluate(as_text, json.dumps(argument)))


def soup(rule, seed):
    random = Random(seed)
    states = rule.law.written_states
    squares = [(x, y) for y in range(-10, 10) for x in range(-10, 10)]
    return {cell: random.randrange(1, states) for cell in squares if random.random() < 0.4}


def listed(cells):
    return [[x, y, cells[x, y]] for x, y in sorted(cells, key=lambda cell: cell[::-1])]


def test_every_family_of_rules_steps_as_on_the_server(page):
    rules = [parse_rule(name, TABLE) for name in RULES]
    given = [[rule.to_json(), listed(soup(rule, 1))] for rule in rules]
    run = """return given.map(([json, cells]) => [1, 40].map((generations) =>
        life.advance(life.World.of(cells), new life.Rule(json), generations).cells()));"""
    for rule, (first, last) in zip(rules, in_browser(page, run, given), strict=True):
        assert first == listed(step_cells(soup(rule, 1), rule)), rule.name
        assert last == listed(advance(Pattern.of(soup(rule, 1), rule), 40).cells()), rule.name


def test_a_cell_that_is_inspected_has_the_future_that_it_is_stepped_to(page):
    rules = [parse_rule(name, TABLE) for name in RULES]
    given = [[rule.to_json(), listed(soup(rule, 2))] for rule in rules]
    run = """return given.filter(([json, cells]) => {
        const [world, rule] = [life.World.of(cells), new life.Rule(json)];
        const next = life.step(world, rule);
        return [...life.squaresOf(world.box)].some(([x, y]) =>
            life.inspectCell(world, rule, x, y).next !== next.get(x, y));
    }).map(([json]) => json.name);"""
    assert in_browser(page, run, given) == []


def test_sleeping_tiles_wake_when_something_arrives(page):
    acorn = formats.read("bo$3bo$2o2b3o!")
    run = "return life.advance(life.World.of(given), life.LIFE, 700).cells();"
    assert in_browser(page, run, listed(acorn.cells())) == listed(advance(acorn, 700).cells())


def test_gliders_cross_from_region_to_region(page):
    glider = formats.read("bo$2bo$3o!")
    edges = [0, 2**18 - 5, -(2**18) - 5, 2**28 - 30, -(2**28)]
    starts = [glider.moved(x, y) for x in edges for y in edges]
    run = "return given.map((cells) => life.advance(life.World.of(cells), life.LIFE, 40).cells());"
    arrived = in_browser(page, run, [listed(start.cells()) for start in starts])
    assert arrived == [listed(start.moved(10, 10).cells()) for start in starts]


def test_a_world_is_drawn_and_measured_as_on_the_server(page):
    rules = map(parse_rule, ("B3/S23", "345/2/40"))
    patterns = [Pattern.of(soup(rule, 4), rule).moved(-3, 70) for rule in rules]
    # The first cuts the pattern on every side. Blocks meet at (0, 1).
    frames = [(-9, 63, 0, 11, 9), *((-64, 1, shift, 50, 50) for shift in (1, 3, 4, 6))]
    run = """return given.cells.map((cells) => life.World.of(cells)).map((world) => [
        world.population, Object.values(world.box),
        given.frames.map(([x, y, shift, width, height]) => [...life.rasterOf(
            world, {x: 0n, y: 0n}, {x: BigInt(x), y: BigInt(y), shift, width, height},
        ).states])]);"""
    given = {"cells": [listed(pattern.cells()) for pattern in patterns], "frames": frames}
    for pattern, (population, box, rasters) in zip(
        patterns, in_browser(page, run, given), strict=True
    ):
        assert (population, tuple(box)) == (pattern.population, pattern.box)
        for (x, y, shift, *size), raster in zip(frames, rasters, strict=True):
            assert raster == view.render(pattern.tree, x, y, *size, shift).ravel().tolist()


def random_laws(random):
    pairs = [[own, others] for own in range(9) for others in range(9 - own)]
    colours = random.randint(2, 4)
    return {
        "births": [random.sample(pairs[1:], 14) for _ in range(colours)],
        "survivals": [random.sample(pairs, 20) for _ in range(colours)],
        "tie": random.choice(TIES),
    }


def test_the_designers_make_the_rules_that_their_names_mean(page):
    random = Random(2)
    counts = [
        {
            "birth": random.sample(range(1, 5), 2),
            "survival": random.sample(range(5), 2),
            "neighbourhood": neighbourhood,
        }
        for neighbourhood in ("", "V", "H")
    ]
    laws = [random_laws(random) for _ in range(12)]
    run = """
    const presets = Object.keys(life.PRESETS).flatMap((name) =>
        [2, 4].map((colours) => life.presetLaws(name, colours)));
    const coloured = [...given.laws, ...presets].map(life.coloured);
    const rules = [...given.counts.map(life.lifeLike), ...coloured];
    return rules.map((rule) => {
        const start = life.World.of(given.soup).mapped(([x, y, state]) =>
            [x, y, 1 + (state % (rule.states - 1))]);
        return [rule.name, rule.colours, start.cells(), life.step(start, rule).cells()];
    });"""
    many_states = listed(soup(parse_rule("2/2/25"), 1))
    made = in_browser(page, run, {"counts": counts, "laws": laws, "soup": many_states})
    meant = [LifeLike.of(**law) for law in counts] + [
        Coloured(
            *([map(tuple, pairs) for pairs in law[part]] for part in ("births", "survivals")),
            law["tie"],
        )
        for law in laws
    ]
    assert [name for name, *_ in made[: len(meant)]] == [law.name for law in meant]
    for name, colours, start, following in made:
        rule = parse_rule(name)
        assert (rule.name, list(rule.law.colours)) == (name, colours)
        assert following == listed(step_cells({(x, y): state for x, y, state in start}, rule)), name


def test_rle_goes_both_ways(page):
    patterns = [
        Pattern.of(soup(rule, 3), rule) for rule in map(parse_rule, ("B3/S23", "345/2/200"))
    ]
    given = [[formats.write(pattern), pattern.rule.to_json()] for pattern in patterns]
    run = """return given.map(([text, json]) => {
        const { world } = life.readRle(text);
        return [world.cells(), life.writeRle(world, new life.Rule(json))];
    });"""
    for pattern, (cells, text) in zip(patterns, in_browser(page, run, given), strict=True):
        assert cells == listed(pattern.cells())
        assert formats.read(text) == pattern
