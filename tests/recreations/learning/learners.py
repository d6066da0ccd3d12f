"""Simulated learners, who follow adaptive practice. Run this module for the figures in the docs.

They differ from what the rating assumes: types and levels have difficulties of their own, subjects
suit them unequally, they learn and forget, and they slip even when they know.
"""

from collections import defaultdict
from dataclasses import dataclass
from math import exp
from random import Random
from statistics import mean, median, quantiles

from recreations.learning.practice.picking import Pick, pick
from recreations.learning.practice.rating import Outcome, Rating, kind_of

NAMES = [f"{subject}.{number}" for subject in "abc" for number in range(14)]
STRENGTHS = {"very weak": -2, "weak": -1, "middling": 0, "strong": 1, "very strong": 2}
SLIP, LEARNING, MOST_LEARNT, FORGETTING = 0.05, 0.08, 2, 0.998
HABIT_SHARE, HABIT_COST, HABIT_CURE = 0.2, 1, 0.25


class Learner:
    def __init__(self, strength, seed):
        self.random = random = Random(f"{strength} {seed}")
        subjects = {kind: strength + random.gauss(0, 0.5) for kind in "abc"}
        self.ability = {name: subjects[kind_of(name)] for name in NAMES}
        self.difficulty = {}
        for name in NAMES:
            difficulty = random.gauss(-1.2, 0.9)
            for level in (1, 2, 3):
                self.difficulty[name, level] = difficulty
                difficulty += random.uniform(0.5, 2.2)
        self.habits = {name for name in NAMES if random.random() < HABIT_SHARE}
        self.learnt, self.seen = defaultdict(float), defaultdict(int)

    def answer(self, name, level, now):
        learnt = self.learnt[name] * FORGETTING ** (now - self.seen[name])
        has_habit = name in self.habits
        margin = self.ability[name] + learnt - self.difficulty[name, level] - HABIT_COST * has_habit
        is_clean = self.random.random() < (1 - SLIP) / (1 + exp(-margin))
        self.learnt[name], self.seen[name] = min(learnt + LEARNING, MOST_LEARNT), now
        if has_habit and not is_clean and self.random.random() < HABIT_CURE:
            self.habits.remove(name)
        return Outcome(name, level, is_clean, ("habit",) if has_habit and not is_clean else ())


@dataclass
class Run:
    outcomes: list
    waits: list
    """Puzzles until a skill came again, or the run ended."""
    mistaken_waits: list
    """The same, where it had a recurring mistake."""

    @property
    def rate(self):
        return mean(each.is_clean for each in self.outcomes)

    @property
    def skills(self):
        return len({each.name for each in self.outcomes})


def practise(strength, seed, puzzles, choose=pick):
    learner, rating, run = Learner(strength, seed), Rating(), Run([], [], [])

    def note_wait(skill):
        waits = run.mistaken_waits if skill.recurring else run.waits
        waits.append(rating.count + 1 - skill.last)

    for now in range(puzzles):
        name, level = choose(rating, NAMES)
        if name in rating.skills:
            note_wait(rating.skills[name])
        run.outcomes.append(learner.answer(name, level, now))
        rating.add(run.outcomes[-1])
    for skill in rating.skills.values():
        note_wait(skill)
    return run


def in_turn(rating, names):
    """What practice is compared with: every type and level in turn."""
    return Pick(names[rating.count % len(names)], rating.count // len(names) % 3 + 1)


def report(learners=100, puzzles=300):
    for title, strength in STRENGTHS.items():
        runs = [practise(strength, seed, puzzles) for seed in range(learners)]
        rates = [run.rate for run in runs]
        low, *_, high = quantiles(rates, n=10)
        early = mean(each.is_clean for run in runs for each in run.outcomes[:30])
        plain = mean(practise(strength, seed, puzzles, in_turn).rate for seed in range(learners))
        waits = [each for run in runs for each in run.waits]
        mistaken = [each for run in runs for each in run.mistaken_waits]
        yield (
            f"| {title.capitalize()} ({strength:+}) | {mean(rates):.0%} ({low:.0%} to {high:.0%}) "
            f"| {early:.0%} | {plain:.0%} | {mean(run.skills for run in runs):.0f} "
            f"| {median(waits):.0f}, {max(waits)} | {median(mistaken):.0f}, {max(mistaken)} |"
        )


if __name__ == "__main__":
    print(*report(), sep="\n")
