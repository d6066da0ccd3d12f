"""What every exercise type must do. Each type's own file compares it with a brute force."""

import copy
import json
import re
import subprocess
import sys
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.analyses.examples import examples_of
from puzzles.engines.folders import ROOT
from puzzles.engines.messages import InputError
from puzzles.exercises import LEVELS, TYPES
from puzzles.exercises.base import CHECKER_FAILED
from puzzles.exercises.marks import PRAISE, Malformed
from puzzles.exercises.stock import stock_challenges
from puzzles.subjects import KINDS
from recreations.learning.challenges.stock import CERTIFIED
from tests.puzzles.exercises.malformed import malformed_answers

SEEDS = range(3)
MAX_INSTANCE = 256 * 1024
JUNK = [
    *(None, True, -1, 2.5, float("nan"), 10**5000, "", "a1", "\0", "x" * 10**5, b"a1", object()),
    *([], {}, [None], [[]], [{}], [[None, None]], [[10**30, -1]], ["nowhere"], {1: 2}, {"a": []}),
    *([[0.5, 0.5]], [[True, False]], [0] * 10**5, json.loads("[" * 200 + "]" * 200)),
]
SCALARS = st.none() | st.booleans() | st.integers(-3, 70) | st.integers() | st.text(max_size=3)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner)
)

every_type = pytest.mark.parametrize("name", TYPES)
every_level = pytest.mark.parametrize("level", LEVELS)


@cache
def instances(name, level):
    return [TYPES[name].generate(seed, level) for seed in SEEDS]


def as_sent(value):
    return json.loads(json.dumps(value))


def assert_sound(exercise, instance):
    """Gives the solution and then the wrong answers, each with its mark."""
    before = copy.deepcopy(instance)
    assert len(json.dumps(instance)) < MAX_INSTANCE
    solution = as_sent(exercise.solution(instance))
    mark = exercise.check(instance, solution)
    assert mark.verdict == "right"
    assert mark.message != PRAISE, "a right answer says why"
    marked = [(solution, mark)]
    assert exercise.prompt(instance).render()
    assert len({hint.render() for hint in exercise.hints(instance)}) >= 2
    for picture in (exercise.picture(instance), exercise.picture(instance, solution)):
        assert ElementTree.fromstring(picture).get("viewBox")
        assert "style=" not in picture
    for answer in as_sent(exercise.wrong_answers(instance)):
        mark = exercise.check(instance, answer)
        marked.append((answer, mark))
        assert mark.verdict in ("wrong", "not-best"), answer
        assert mark.witness or mark.verdict == "not-best"
        assert mark.mistake in ("", *exercise.mistakes)
        assert as_sent(mark.to_json())["message"]["message"]
    for answer in malformed_answers(exercise, instance):
        mark = exercise.check(instance, answer)
        assert (mark.verdict, mark.message != CHECKER_FAILED) == ("malformed", True), answer
    assert instance == before
    return marked


@cache
def marked_answers(name, level):
    """For each instance. Marking a wrong answer can take a search, so it is done once."""
    return [assert_sound(TYPES[name], instance) for instance in instances(name, level)]


@cache
def opened_examples(kind):
    return [example.open() for example in examples_of(kind).values()]


@every_type
def test_a_type_describes_itself(name):
    exercise = TYPES[name]
    assert exercise.kind in KINDS
    assert exercise.title
    assert exercise.summary
    assert (ROOT / "static" / f"{exercise.widget}.js").is_file()


@every_type
@every_level
def test_the_solution_passes_and_wrong_answers_get_a_witness(name, level):
    for _solution, *wrong in marked_answers(name, level):
        assert wrong


@every_type
@every_level
def test_pupils_get_different_variants(name, level):
    assert len({json.dumps(instance) for instance in instances(name, level)}) > 1


@every_type
def test_the_key_shows_the_solution(name):
    exercise, instance = TYPES[name], instances(name, 1)[0]
    drawn = exercise.picture(instance, exercise.solution(instance)) != exercise.picture(instance)
    assert drawn or exercise.key(instance) or "fields" in exercise.public(instance)


@every_type
def test_the_public_part_holds_no_solution(name):
    public = TYPES[name].public(instances(name, 2)[0])
    assert not {"solution", "seed", "private"} & set(public)


@every_type
def test_every_known_mistake_is_recognised(name):
    exercise = TYPES[name]
    named = {
        mark.mistake
        for level in LEVELS
        for _solution, *wrong in marked_answers(name, level)
        for _answer, mark in wrong
    }
    assert named >= set(exercise.mistakes)


@every_type
def test_junk_is_never_right_and_never_breaks_the_checker(name):
    exercise, instance = TYPES[name], instances(name, 1)[0]
    for junk in JUNK:
        mark = exercise.check(instance, junk)
        assert mark.message != CHECKER_FAILED
        assert mark.verdict != "right"


def damaged(answer, data):
    """The answer with one part, at any depth, dropped or replaced."""
    if not (isinstance(answer, list | dict) and answer and data.draw(st.integers(0, 4))):
        return data.draw(VALUES)
    changed = copy.copy(answer)
    key = data.draw(
        st.sampled_from(list(answer) if isinstance(answer, dict) else range(len(answer)))
    )
    if data.draw(st.integers(0, 3)):
        changed[key] = damaged(answer[key], data)
    else:
        del changed[key]
    return changed


@every_type
@settings(max_examples=25)
@given(data=st.data())
def test_a_damaged_answer_never_breaks_the_checker_or_the_view(name, data):
    exercise, instance = TYPES[name], instances(name, 2)[0]
    answer = damaged(as_sent(exercise.solution(instance)), data)
    assert exercise.check(instance, answer).message != CHECKER_FAILED
    try:
        view = exercise.view(instance, answer)
    except Malformed:
        return
    assert isinstance(as_sent(view), dict)


def reordered(answer):
    return dict(reversed(answer.items())) if isinstance(answer, dict) else answer[::-1]


def reordered_side(answer, *sides):
    return {side: work[::-1] if side in sides else work for side, work in answer.items()}


def retyped(value):
    """Numbers as a box may hold them."""
    if isinstance(value, dict):
        return {key: retyped(item) for key, item in value.items()}
    if isinstance(value, list):
        return [retyped(item) for item in value]
    return f" 0{value}" if type(value) is int and value >= 0 else value


def redrawn(public, answer):
    """The strokes in another order, those without arrows from the other end, and the pen lifted."""
    strokes = []
    for place, *numbers in answer:
        branches = [public["maze"]["branches"][number] for number in numbers]
        if not any(branch["one_way"] for branch in branches):
            for branch in branches:
                place = branch["tail"] + branch["head"] - place
            numbers.reverse()
        strokes.insert(0, [place, *numbers])
    return [*strokes, []]


# Another way to enter the same answer in each widget. A new widget has to be listed.
ENTERED_OTHERWISE = {
    "exercises/form": lambda public, answer: retyped(reordered(answer)),
    "exercises/spots": lambda public, answer: reordered(answer),
    "maze/exercises/walls": lambda public, answer: reordered(answer),
    "maze/exercises/paint": lambda public, answer: reordered(answer),
    "maze/exercises/network": lambda public, answer: [pair[::-1] for pair in answer[::-1]],
    "maze/exercises/strokes": redrawn,
    "maze/exercises/walk": lambda public, answer: answer,
    "maze/exercises/route": lambda public, answer: [f"({name})" for name in answer],
    "maze/exercises/fog": lambda public, answer: answer,
    "maze/exercises/rounds": lambda public, answer: answer,
    "maze/exercises/doors": lambda public, answer: {half: it[::-1] for half, it in answer.items()},
    "maze/exercises/trap": lambda public, answer: reordered_side(answer, "trap"),
    "maze/exercises/trip": lambda public, answer: reordered_side(answer, "removed"),
    "maze/exercises/crossing": lambda public, answer: reordered_side(answer, "route", "trap"),
    "life/exercises/cells": lambda public, answer: reordered(answer),
    "life/exercises/next": lambda public, answer: reordered(answer),
    "life/exercises/fate": lambda public, answer: retyped(reordered(answer)),
    "life/exercises/line": lambda public, answer: {k: v[::-1] for k, v in answer.items()},
    "life/exercises/infection": lambda public, answer: {
        side: work[::-1] if side == "start" else work | {"sides": work["sides"][::-1]}
        for side, work in answer.items()
    },
    "life/exercises/law": lambda public, answer: {law: ns[::-1] for law, ns in answer.items()},
    "chess/exercises/squares": lambda public, answer: (
        answer if public["mode"] == "route" else reordered(answer)
    ),
    "chess/exercises/dominoes": lambda public, answer: reordered_side(answer, "tiling", "crowded"),
    "chess/exercises/peaceful": lambda public, answer: reordered_side(answer, "pieces", "groups"),
    "chess/exercises/tour": lambda public, answer: reordered_side(answer, "removed"),
    "chess/exercises/corner": lambda public, answer: reordered_side(answer, "losing"),
    "chess/exercises/swap": lambda public, answer: answer,
    "chess/exercises/table": lambda public, answer: retyped(reordered(answer)),
    "chess/exercises/play": lambda public, answer: answer,
}


@every_type
@every_level
def test_answers_are_compared_by_meaning(name, level):
    exercise = TYPES[name]
    for instance, marked in zip(instances(name, level), marked_answers(name, level), strict=True):
        for answer, _mark in marked:
            twin = ENTERED_OTHERWISE[exercise.widget](exercise.public(instance), answer)
            assert exercise.same_answer(instance, answer, twin), (answer, twin)
        for (one, first), (other, second) in combinations(marked, 2):
            if (first.verdict, first.message.render()) != (second.verdict, second.message.render()):
                assert not exercise.same_answer(instance, one, other), (one, other)


@every_type
def test_junk_means_no_real_answer(name):
    exercise, instance = TYPES[name], instances(name, 1)[0]
    for junk in JUNK:
        assert not exercise.same_answer(instance, junk, exercise.solution(instance))


@every_type
def test_a_level_is_one_of_three(name):
    with pytest.raises(InputError):
        TYPES[name].generate(1, 4)


@pytest.mark.exhaustive
@pytest.mark.slow
@every_type
def test_an_example_makes_a_sound_exercise_or_is_refused_with_a_reason(name):
    exercise = TYPES[name]
    for puzzle in opened_examples(exercise.kind):
        try:
            instance = exercise.generate_from(puzzle, 0, 1)
        except InputError:
            continue
        assert_sound(exercise, instance)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_the_sites_own_challenges_are_sound(kind):
    """As they are stored. `regenerate --check` certifies them again."""
    for slug, challenge in stock_challenges(kind).items():
        assert set(challenge.task) == {"en", "ru"}
        assert set(challenge.title) in (set(), {"en", "ru"})
        assert_sound(TYPES[challenge.exercise], CERTIFIED[kind].entries[slug])


def test_the_manuals_new_type_is_sound():
    manual, names = (ROOT / "docs" / "contributing.md").read_text(encoding="utf-8"), {}
    [snippet] = [
        part for part in re.findall(r"```python\n(.*?)```", manual, re.S) if "King" in part
    ]
    exec(snippet, names)
    exercise = names["KingSteps"]()
    assert_sound(exercise, exercise.generate(0, 1))


IN_ANOTHER_PROCESS = """
import json, sys
from contextlib import suppress
from puzzles.exercises import TYPES
from puzzles.exercises.workload import NeedsWorker, in_request
stored = json.load(sys.stdin)
for name, instance in stored.items():
    exercise = TYPES[name]
    solution = exercise.solution(instance)
    for answer in (solution, *exercise.wrong_answers(instance)):
        with suppress(NeedsWorker), in_request():
            exercise.check(instance, answer)
    exercise.replay(instance, solution), exercise.headline(instance)
    exercise.picture(instance, solution), exercise.hints(instance), exercise.prompt(instance)
    assert "numba" not in sys.modules, name
for name, instance in stored.items():
    assert TYPES[name].generate(0, 3) == instance, name
"""


@pytest.mark.slow
def test_another_process_checks_without_numba_and_generates_the_same():
    stored = json.dumps({name: instances(name, 3)[0] for name in TYPES})
    command = [sys.executable, "-c", IN_ANOTHER_PROCESS]
    ran = subprocess.run(command, input=stored, text=True, capture_output=True, cwd=ROOT)
    assert ran.returncode == 0, ran.stderr
