"""What every chess type gives an author and a solver: parameters, a reason and a replay."""

import json

import pytest

from puzzles.analyses.examples import get_example
from puzzles.engines.messages import InputError
from puzzles.exercises import TYPES
from puzzles.exercises.marks import PRAISE

PLAYED_FROM_THE_ANSWER = {"chess.peaceful", "chess.knights-tour", "chess.knight-swap"}


def posed(name, example, **params):
    exercise = TYPES[f"chess.{name}"]
    return exercise, exercise.challenge(get_example(f"chess/{example}").open(), params)


@pytest.mark.parametrize("name", [name for name in TYPES if name.startswith("chess.")])
def test_a_right_answer_says_why_and_plays(name):
    exercise = TYPES[name]
    instance = exercise.generate(0, 1)
    solution = exercise.solution(instance)
    message = exercise.check(instance, solution).message
    assert message != PRAISE
    assert message.values
    if name not in PLAYED_FROM_THE_ANSWER:
        assert all(json.loads(json.dumps(exercise.replay(instance, solution))).values())
    assert exercise.headline(instance).render() != exercise.title
    assert exercise.difficulty(instance) in (1, 2)


def test_an_author_chooses_the_squares_and_the_numbers():
    table, instance = posed("route-table", "king-e1", end="d8")
    assert table.solution(instance)["d8"] == 357
    circle, instance = posed("circle", "knight-corner", radius=6)
    assert circle.solution(instance) == ["h8"]
    blocks, instance = posed("block-routes", "king-e1", end="e6", blocks=3)
    assert len(blocks.solution(instance)) == 3
    race, instance = posed("catch-the-pawn", "square", first="king")
    assert "king moves first" in race.prompt(instance).render()


@pytest.mark.parametrize(
    ("name", "params", "words"),
    [
        ("circle", {"start": "a1"}, "No piece on a1"),
        ("circle", {"radius": 8}, "smaller radius"),
        ("route-table", {"end": "e1"}, "not a free square"),
        ("route-table", {"end": "z9"}, "no square z9"),
        ("block-routes", {"end": "e2"}, "too few routes"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(name, params, words):
    with pytest.raises(InputError, match=words):
        posed(name, "king-e1", **params)


def test_a_shorter_route_has_the_better_score():
    exercise, instance = posed("shortest-by-ruler", "island", end="g4")
    best = exercise.check(instance, ["e1", "g3", "g4"])
    longer = exercise.check(instance, ["f1", "f2", "g2", "g4"])
    assert (best.verdict, best.score) == ("right", 583)
    assert (longer.verdict, longer.score) == ("not-best", 700)
