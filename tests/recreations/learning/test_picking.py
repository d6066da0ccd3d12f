from statistics import mean, median

import pytest

from recreations.learning.practice.picking import pick
from recreations.learning.practice.rating import Outcome, Rating
from tests.recreations.learning import learners
from tests.recreations.learning.learners import NAMES


@pytest.mark.parametrize(("strength", "least"), [(-1, 0.67), (0, 0.71), (1, 0.73), (2, 0.73)])
def test_learners_get_about_three_in_four_and_their_skills_come_back(strength, least):
    runs = [learners.practise(strength, seed, puzzles=250) for seed in range(6)]
    assert least < mean(run.rate for run in runs) < 0.8
    for run in runs:
        names = [each.name for each in run.outcomes]
        assert len(set(names)) >= 12
        assert set(names[:20]) <= set(names[20:])
    assert median(wait for run in runs for wait in run.mistaken_waits) <= 10


def turns_until_it_returns(*mistakes):
    """The first skill is missed twice. The others then go right three times in four."""
    rating = Rating(Outcome(name, 1, True) for name in NAMES[:8])
    for _ in range(2):
        rating.add(Outcome(NAMES[0], 1, False, mistakes))
    for turn in range(1, 200):
        name, level = pick(rating, NAMES[:8])
        if name == NAMES[0]:
            return turn
        rating.add(Outcome(name, level, turn % 4 > 0))
    raise AssertionError("It never came back")


def test_a_missed_skill_comes_back_and_sooner_with_a_recurring_mistake():
    assert turns_until_it_returns("habit") < min(turns_until_it_returns(), 10)


def test_a_mistake_recurs_from_its_second_puzzle_until_two_clean_successes():
    rating, recurring = Rating(), []
    for is_clean in (False, False, True, True):
        rating.add(Outcome(NAMES[0], 1, is_clean, () if is_clean else ("habit",)))
        recurring.append(rating.skills[NAMES[0]].recurring)
    assert recurring == [[], ["habit"], ["habit"], []]


def test_even_the_strongest_meet_a_skill_at_level_1_and_rise_a_level_at_a_time():
    rating, top = Rating(), {}
    for _ in range(200):
        name, level = pick(rating, NAMES)
        assert level <= top.get(name, 0) + 1
        top[name] = max(level, top.get(name, 0))
        rating.add(Outcome(name, level, True))
    assert set(top) == set(NAMES)
    assert max(top.values()) == 3
