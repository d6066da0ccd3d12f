"""Each checker against a brute force that shares no code with it: Life as a convolution."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy.signal import convolve2d

from puzzles.engines.messages import InputError
from puzzles.exercises import TYPES
from puzzles.subjects.life.engine.formats import read
from puzzles.subjects.life.exercises import colonies, repair_oscillator

AROUND = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]


def field(cells, margin=6, side=13):
    board = np.zeros((side + 2 * margin,) * 2, bool)
    for x, y in cells:
        board[y + margin, x + margin] ^= True
    return board


def step(board, times=1):
    for _ in range(times):
        near = convolve2d(board, AROUND, mode="same")
        board = (near == 3) | (board & (near == 2))
    return board


def cropped(board):
    ys, xs = np.nonzero(board)
    return board[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1] if len(ys) else board[:0, :0]


def verdicts(name, instance, answers):
    return [TYPES[name].check(instance, answer).verdict for answer in answers]


def choices(squares, *sizes):
    return [list(chosen) for size in sizes for chosen in combinations(squares, size)]


@pytest.mark.parametrize("level", [1, 2])
def test_making_it_still(level):
    instance = TYPES["life.make-it-still"].generate(0, level)
    given, answers = instance["public"]["given"], choices(instance["public"]["free"], 1, 2)
    still = [np.array_equal(step(board := field(given + added)), board) for added in answers]
    fewest = min(len(added) for added, works in zip(answers, still, strict=True) if works)
    assert fewest == level
    assert verdicts("life.make-it-still", instance, answers) == [
        ("right" if len(added) == fewest else "not-best") if works else "wrong"
        for added, works in zip(answers, still, strict=True)
    ]


def test_a_still_life_with_too_many_cells_is_not_the_best():
    exercise = TYPES["life.make-it-still"]
    instance = exercise.generate_from(read("2o$o!"), 0, 1)
    given, answers = instance["public"]["given"], choices(instance["public"]["free"], 2)
    boats = [added for added in answers if np.array_equal(step(b := field(given + added)), b)]
    assert set(verdicts(exercise.name, instance, boats)) == {"not-best"}


def least_period(board, most):
    later = board
    for period in range(1, most + 1):
        if np.array_equal(later := step(later), board):
            return period
    return None


def test_the_oscillators_are_what_they_are_called():
    periods = [
        least_period(field(colonies.drawn(rows)), 15)
        for level in repair_oscillator.OSCILLATORS.values()
        for rows in level
    ]
    assert periods == [*9 * [2], 5, 8, 15, 4, 5, 6]


@pytest.mark.parametrize("seed", [0, 1])
def test_repairing_an_oscillator(seed):
    instance = TYPES["life.repair-oscillator"].generate(seed, 1)
    given, answers = instance["public"]["given"], choices(instance["public"]["free"], 1, 2)[:900]
    assert least_period(field(given), 2) != 2
    assert verdicts("life.repair-oscillator", instance, answers) == [
        ("right" if len(changed) == 1 else "not-best")
        if least_period(field(given + changed), 2) == 2
        else "wrong"
        for changed in answers
    ]


def test_every_parent_passes():
    instance = TYPES["life.find-parent"].generate_from(read("3o!"), 0, 1)
    wanted, (width, height) = field(instance["public"]["outline"]), instance["public"]["size"]
    inner = [[x, y] for x in range(1, width - 1) for y in range(1, height - 1)]
    answers = choices(inner, 3, 4)
    found = verdicts("life.find-parent", instance, answers)
    assert found == [
        "right" if np.array_equal(step(field(parent)), wanted) else "wrong" for parent in answers
    ]
    assert found.count("right") > 2


def test_a_birth_off_the_board_spoils_a_parent():
    exercise = TYPES["life.find-parent"]
    instance = exercise.generate(0, 1)
    mark = exercise.check(instance, [*exercise.solution(instance), [0, 0], [1, 0], [2, 0]])
    assert mark.verdict == "wrong"


@pytest.mark.parametrize("level", [1, 3])
def test_aiming_a_glider(level):
    instance = TYPES["life.aim-glider"].generate(0, level)
    target, (left, top) = instance["public"]["given"], instance["public"]["free"][0]
    gliders, expected = [], []
    for cells in combinations(product(range(3), repeat=2), 5):
        before, after = field(cells), step(field(cells), 4)
        if np.array_equal(cropped(before), cropped(after)) and not np.array_equal(before, after):
            gliders += [[[left + x + dx, top + y] for x, y in cells] for dx in (0, 2)]
    assert len(gliders) == 2 * 16
    gliders.append(TYPES["life.aim-glider"].solution(instance))
    for glider in gliders:
        expected.append("wrong" if step(field(target + glider, margin=8), 100).any() else "right")
    assert verdicts("life.aim-glider", instance, gliders) == expected


def test_any_law_that_fits_passes():
    instance = TYPES["life.discover-law"].generate(0, 1)
    before, after = (field(instance["public"][name]) for name in ("before", "after"))
    near = convolve2d(before, AROUND, mode="same")
    laws = list(product(choices(range(1, 9), 0, 1, 2), choices(range(9), 0, 1, 2)))
    answers = [{"birth": birth, "survival": survival} for birth, survival in laws]
    found = verdicts("life.discover-law", instance, answers)
    assert found == [
        "right"
        if np.array_equal(np.where(before, np.isin(near, survival), np.isin(near, birth)), after)
        else "wrong"
        for birth, survival in laws
    ]
    assert found.count("right") > 1


IMAGES = {
    1: lambda shape: [shape[::-1], shape[:, ::-1], shape.T, shape[::-1, ::-1].T],
    2: lambda shape: [np.rot90(shape, 2)],
    3: lambda shape: [np.rot90(shape)],
}


def has_symmetry(board, *levels):
    shape = cropped(board)
    images = [image for level in levels for image in IMAGES[level](shape)]
    return shape.size > 0 and any(np.array_equal(image, shape) for image in images)


@pytest.mark.parametrize(("level", "cells", "generation"), [(1, 1, 1), (2, 2, 1), (3, 2, 2)])
def test_growing_symmetry(level, cells, generation):
    instance = TYPES["life.grow-symmetry"].generate(0, level)
    answers = choices(instance["public"]["free"], cells)
    boards = [field(instance["public"]["given"] + added, margin=3, side=8) for added in answers]
    found = verdicts("life.grow-symmetry", instance, answers)
    assert found == [
        "right"
        if has_symmetry(step(board, generation), level) and not has_symmetry(board, 1, 2, 3)
        else "wrong"
        for board in boards
    ]
    assert 0 < found.count("right") < len(found) / 4


@pytest.mark.parametrize(("level", "generations"), [(1, 4), (2, 2), (3, 3)])
def test_only_the_original_multiplies_into_the_frames(level, generations):
    exercise = TYPES["life.find-original"]
    instance = exercise.generate(0, level)
    original = exercise.solution(instance)
    board = field(original)
    for _ in range(generations):
        board = convolve2d(board, [[0, 1, 0], [1, 0, 1], [0, 1, 0]], mode="same") % 2
    assert np.array_equal(board, field(instance["public"]["outline"]))
    near_misses = [
        [cell for cell in original if cell != square] if square in original else [*original, square]
        for square in instance["public"]["free"]
    ]
    assert set(verdicts(exercise.name, instance, near_misses)) == {"wrong"}
    assert exercise.check(instance, original).verdict == "right"


def fate_of(board):
    history = [step(board, generation) for generation in range(14)]
    for settles, period in product(range(9), range(1, 5)):
        first, again = history[settles], history[settles + period]
        if np.array_equal(cropped(first), cropped(again)):
            fate = "still" if period == 1 else "oscillator"
            fate = fate if np.array_equal(first, again) else "spaceship"
            return {"fate": fate if first.any() else "dies", "settles": settles, "period": period}
    return None


@pytest.mark.parametrize("seed", range(5))
def test_calling_a_fate(seed):
    instance = TYPES["life.call-its-fate"].generate(seed, 3)
    truth = fate_of(field(instance["private"]["world"]))
    fates = ["dies", "still", "oscillator", "spaceship"]
    answers = [
        {"fate": fate, "settles": settles, "period": period}
        for fate, settles, period in product(fates, range(4, 9), (1, 2, 4))
    ]
    assert truth in answers
    assert verdicts("life.call-its-fate", instance, answers) == [
        "right" if answer == truth else "wrong" for answer in answers
    ]


@pytest.mark.parametrize(
    ("name", "source", "reason"),
    [
        ("life.call-its-fate", "b2o$2o$bo!", "repeats by generation"),
        ("life.make-it-still", "x=0,y=0,rule=B36/S23\n2o$2o!", "Conway's own laws"),
        ("life.repair-oscillator", "2o$2o!", "oscillator"),
        ("life.find-parent", "2o$2o!", "its own parent"),
        ("life.aim-glider", "bo$2bo$3o!", "still life or an oscillator"),
        ("life.discover-law", "x=0,y=0,rule=B2/S/C3\n2A!", "B/S rule"),
        ("life.grow-symmetry", "40o!", "up to"),
    ],
)
def test_a_teachers_pattern_that_does_not_fit_is_refused_with_the_reason(name, source, reason):
    with pytest.raises(InputError, match=reason):
        TYPES[name].generate_from(read(source), 0, 1)
