"""The answers and numbers of the path's units, worked out again."""

from collections import Counter
from itertools import combinations, product

from puzzles.analyses import analyse
from puzzles.analyses.examples import get_example
from puzzles.subjects.life.engine.reference import next_generation
from recreations.sheets import stock

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
ROW = {(0, 0), (1, 0), (2, 0)}
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def after(cells, generations, step=next_generation):
    for _generation in range(generations):
        cells = set(step(cells))
    return cells


def odd_or_even(cells):
    counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in SIDES)
    return {cell for cell, count in counts.items() if count % 2}


def perimeter(cells):
    return sum((x + dx, y + dy) not in cells for x, y in cells for dx, dy in SIDES)


def square(side):
    return set(product(range(side), repeat=2))


def subsets(cells):
    return [set(each) for size in range(len(cells) + 1) for each in combinations(cells, size)]


def test_the_short_answers():
    mirrors = [lambda x, y: (1 - x, y), lambda x, y: (x, 1 - y)]
    mirrors += [lambda x, y: (y, x), lambda x, y: (1 - y, 1 - x)]
    gun = get_example("life/gosper-gun").source
    expected = {
        "live-or-die": [len(ROW & after(ROW, 1))],
        "still-or-blinking": [min(len(c) for c in subsets(square(3)) if c and after(c, 1) == c)],
        "tell-its-fate": [min(after(GLIDER, 40))[0] - min(GLIDER)[0]],
        "life-in-a-mirror": [sum({flip(*c) for c in square(2)} == square(2) for flip in mirrors)],
        "the-glider-gun": [int(analyse("life.evolve", gun, generations=300)["population"])],
        "the-infection": [perimeter(square(6)), perimeter({(n, n) for n in range(5)})],
        "life-on-a-line": [len(subsets(range(3))), len(subsets(range(8)))],
        "copy-machines": [len(after({(0, 0)}, 2, odd_or_even))],
        "running-backwards": [len(subsets(square(2)))],
    }
    found = {
        slug: [int(each.accepted[0]) for each in unit.document.blocks if each.kind == "answer"]
        for slug, unit in stock.path().items()
        if unit.kind == "life"
    }
    assert {slug: answers for slug, answers in found.items() if answers} == expected


def test_the_long_life():
    fate = analyse("life.fate", get_example("life/r-pentomino").source)
    assert f"{int(fate['settles']):,} generations" in stock.path()["tell-its-fate"].sources["en"]
