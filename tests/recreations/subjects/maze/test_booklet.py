import json

import pytest
from django.urls import reverse

from puzzles.exercises import TYPES
from puzzles.models import Puzzle


def make(client, analysis, **params):
    sent = {"analysis": analysis, "params": json.dumps(params)}
    return client.post(reverse("labs:maze:booklet"), sent)


def mazes_of(sheet):
    revision = sheet.latest
    questions = [step.question for step in revision.document.steps]
    assert {(each.name, each.is_shared) for each in questions} == {("maze.shortest-route", True)}
    puzzles = [revision.asset(question).revision for question in questions]
    assert len({each.canonical_id for each in puzzles}) == len(puzzles) == 12
    return [each.content().open() for each in puzzles]


def test_a_booklet_is_twelve_different_mazes_with_the_same_settings(ada, as_ada):
    reply = make(as_ada, "maze.generate", rows="4", columns="6", texture="even", loops="0")
    sheet = ada.sheets.get()
    assert reply.json()["url"] == sheet.get_absolute_url()
    assert {maze.plan.shape for maze in mazes_of(sheet)} == {(9, 13)}
    assert not Puzzle.objects.owned_by(ada).saved()


@pytest.mark.slow
def test_a_word_makes_a_booklet_of_one_shape_with_a_key(ada, as_ada):
    make(as_ada, "maze.generate", word="Да", rows="10", cells="hexagonal")
    mazes, route = mazes_of(ada.sheets.get()), TYPES["maze.shortest-route"]
    assert len({(maze.tiling, maze.open.tobytes()) for maze in mazes}) == 1
    instance = route.generate_from(mazes[0], 1, 1)
    assert 'data-term="route"' in route.picture(instance, route.solution(instance))


@pytest.mark.slow
def test_colour_mazes_make_a_booklet_that_can_be_solved(ada, as_ada):
    make(as_ada, "maze.generate-colours", difficulty=1, cycle="on")
    route = TYPES["maze.shortest-route"]
    for maze in mazes_of(ada.sheets.get()):
        instance = route.generate_from(maze, 1, 1)
        assert route.check(instance, route.solution(instance)).verdict == "right"


@pytest.mark.parametrize(
    ("analysis", "side", "words"),
    [("maze.generate", 2, "too few"), ("maze.generate", 61, "up to 60"), ("maze.solve", 5, "und")],
)
def test_a_booklet_that_cannot_be_made_leaves_nothing(ada, as_ada, analysis, side, words):
    reply = make(as_ada, analysis, rows=side, columns=side)
    assert (reply.status_code, words in reply.text) == (400, True)
    assert not ada.sheets.exists()
