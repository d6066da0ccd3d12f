"""What the maze types do with an author's own puzzle, and what they say of a right answer."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from puzzles.analyses.examples import examples_of
from puzzles.engines.messages import InputError
from puzzles.exercises import LEVELS, TYPES
from puzzles.exercises.marks import PRAISE
from puzzles.exercises.stock import stock_challenges
from puzzles.subjects.maze.engine.editor import for_editor
from puzzles.subjects.maze.engine.model import Branch, Network, Node

NAMES = [name for name in TYPES if name.startswith("maze.")]


def example(slug):
    return examples_of("maze")[slug].open()


def solved(name, puzzle, **params):
    exercise = TYPES[f"maze.{name}"]
    instance = exercise.challenge(puzzle, params)
    return instance, exercise.check(instance, exercise.solution(instance))


@pytest.mark.parametrize("name", NAMES)
def test_a_right_answer_says_why_and_outscores_a_worse_one(name):
    exercise = TYPES[name]
    instance = exercise.generate(0, 1)
    mark = exercise.check(instance, exercise.solution(instance))
    assert mark.message != PRAISE
    assert any(map(str.isdigit, mark.message.render()))
    assert exercise.headline(instance).template != exercise.title
    assert exercise.difficulty(instance) == 1
    assert (mark.score is None) == (exercise.record is None)
    for answer in exercise.wrong_answers(instance):
        if (worse := exercise.check(instance, answer)).verdict == "not-best" and mark.score:
            assert worse.score > mark.score


@pytest.mark.parametrize(
    ("name", "slug"),
    [("right-hand", "hare-and-tortoise"), ("draw-network", "moat"), ("colour-route", "switchback")],
)
def test_a_challenge_is_not_turned_or_mirrored(name, slug):
    shown, drawn = solved(name, example(slug))[0]["public"]["maze"], for_editor(example(slug))
    assert all(shown.get(part) == drawn.get(part) for part in ("plan", "nodes", "goals"))


def test_the_reason_for_the_fewest_strokes_fits_the_network():
    def reason(*branches):
        nodes = tuple(Node(name, (n % 3, n // 3)) for n, name in enumerate("ABCDEF"))
        network = Network(nodes, tuple(Branch(*b) for b in branches), entrances=(0,), goals=(1,))
        return solved("fewest-strokes", network)[1].message.render()

    triangle = [(0, 1), (1, 3), (3, 0)]
    assert (
        "4 odd nodes, 2 is"
        in solved("fewest-strokes", example("seven-bridges"))[1].message.render()
    )
    assert "one stroke draws all 3" in reason(*triangle)
    assert "at least one: 2 is" in reason(*triangle, (2, 4))
    assert "arrows 2 is" in reason((0, 1, None, True), (2, 1, None, True))


def test_the_hand_says_whether_it_found_the_goal():
    moat = example("moat")
    assert "you meet it" in solved("right-hand", example("duck-pond"))[1].message.render()
    from_outside = replace(moat, entrances=(moat.place("6,7"),))
    assert "back to the entrance" in solved("right-hand", from_outside)[1].message.render()


def test_an_author_chooses_the_length_of_the_repainted_route():
    assert solved("recolour", example("false-summit"), moves=10)[0]["public"]["moves"] == 10
    with pytest.raises(InputError, match=r"Choose one of: .*10"):
        solved("recolour", example("false-summit"), moves=500)


def test_an_author_chooses_where_walks_start_and_how_long_they_are():
    instance, _mark = solved("count-walks", example("seven-bridges"), start="b", length=2)
    (field,) = instance["public"]["fields"]
    assert (field["label"]["values"], field["rows"]) == ({"node": "B"}, ["M", "M²"])
    with pytest.raises(InputError, match="no node"):
        solved("count-walks", example("seven-bridges"), start="Z")


def test_a_network_stored_by_the_first_version_is_marked_and_printed():
    exercise = TYPES["maze.draw-network"]
    instance = json.loads(Path(__file__).with_name("released.json").read_text())[exercise.name]
    solution = exercise.solution(instance)
    assert exercise.check(instance, solution).verdict == "right"
    assert exercise.picture(instance, solution) != exercise.picture(instance)


def test_the_sites_challenges_have_every_type_and_level():
    challenges = stock_challenges("maze").values()
    assert {challenge.exercise for challenge in challenges} == set(NAMES)
    levels = {c.difficulty or TYPES[c.exercise].difficulty(c.certify()) for c in challenges}
    assert levels == set(LEVELS)
