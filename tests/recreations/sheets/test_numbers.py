"""The numbers that the lessons state, worked out again."""

from functools import cache
from itertools import combinations, product

import pytest

from puzzles.analyses import analyse
from puzzles.subjects.life.engine.reference import next_generation
from recreations.learning import questions
from recreations.sheets import stock
from recreations.subjects.chess.figures.plans import lone


@cache
def loses(counters):
    return all(not loses(counters - taken) for taken in (1, 2) if taken <= counters)


def king(start, end):
    return analyse("chess.paths", lone("K", start).fen, end=end)


def generations_to_fly(squares):
    start = cells = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
    goal, count = {(x + squares, y + squares) for x, y in start}, 0
    while cells != goal and count < 1000:
        cells, count = set(next_generation(cells)), count + 1
    return count


def longest_by_ruler(moves):
    """Each move gains a rank, and may change the file."""
    routes = [route for route in product((-1, 0, 1), repeat=moves) if sum(route) == 0]
    return max(sum((1 + turn**2) ** 0.5 for turn in route) for route in routes)


def branches_to_add(odd):
    """Each changes the parity of two nodes, and one stroke allows two odd ones."""
    return min(added for added in range(odd) if odd - 2 * added <= 2)


ANSWERS = {
    "hand-on-the-wall": lambda: [2 * 25],
    "mazes-as-networks": lambda: [branches_to_add(6)],
    "colours-and-matrices": lambda: [22 - 1],
    "three-laws": list,
    "things-that-move": lambda: [generations_to_fly(100)],
    "detectives-of-life": lambda: [len(list(product((0, 1), repeat=9))) ** 2],
    "counting-routes": lambda: [king("a1", "h8")["count"]],
    "two-rulers": lambda: [round(longest_by_ruler(6), 1)],
    "duel-of-kings": lambda: [taken for taken in (1, 2) if loses(10 - taken)],
}


@pytest.mark.parametrize("slug", stock.lessons())
def test_each_short_answer_is_right_in_both_languages(slug):
    for document in stock.lessons()[slug].documents.values():
        blocks = [block for block in document.blocks if block.kind == "answer"]
        for block, value in zip(blocks, ANSWERS[slug](), strict=True):
            instance = questions.instance_of(block)
            mark = questions.type_named("sheet.answer").check(instance, str(value))
            assert mark.verdict == "right"


def test_the_numbers_in_the_prose_and_the_notes():
    said = {
        "counting-routes": [f"There are {king('e1', 'd8')['count']}."],
        "two-rulers": [f"about {n * 2**0.5:.2f}" for n in (1, 5, 6)],
        "duel-of-kings": [", ".join(str(n) for n in range(1, 11) if loses(n))],
    }
    for slug, phrases in said.items():
        assert all(phrase in stock.lessons()[slug].sources["en"] for phrase in phrases), phrases
    assert {king(*ends)["moves"] for ends in [("a1", "a8"), ("a1", "h8"), ("e1", "d8")]} == {7}
    assert set(next_generation({(0, 1), (1, 1), (2, 1)})) == {(1, 0), (1, 1), (1, 2)}
    triples = map(set, combinations(product(range(3), repeat=2), 3))
    assert not any(set(next_generation(cells)) == cells for cells in triples)
