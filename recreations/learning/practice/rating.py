"""How well a learner does at each skill: a pure function of their outcomes. A skill is a type.

As in Elo's system, the chance of success is logistic in ability minus difficulty, and each outcome
moves the ability by its surprise. Ability is the sum of a general part, the subject's and the
skill's. As in Glicko, each part moves in proportion to how unsure it still is.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import exp
from typing import NamedTuple

TARGET = 0.75
# In logits. A newcomer is expected to solve 73%, 45% and 20%.
DIFFICULTY = {1: -1.0, 2: 0.2, 3: 1.4}
# Variances: at first, and added at each outcome, since people learn.
GENERAL, SUBJECT, SKILL = (0.8, 0.004), (0.2, 0.002), (0.9, 0.05)
FORM_WEIGHT = 0.04
CLEAN_TO_CLEAR = 2
REACHED_FROM = 0.5
WEAK_BELOW = 0.6


class Outcome(NamedTuple):
    """What came of one puzzle."""

    name: str
    level: int
    is_clean: bool
    """Right at the first try, with no hint or solution."""
    mistakes: tuple[str, ...] = ()
    """The codes of the known wrong methods that were used on it, each once."""


@dataclass(slots=True)
class Part:
    variance: float
    drift: float
    mean: float = 0


@dataclass(slots=True)
class Skill:
    part: Part = field(default_factory=lambda: Part(*SKILL))
    tried: int = 0
    clean: int = 0
    top_level: int = 0
    """The highest with a clean success."""
    clean_in_a_row: int = 0
    last: int = 0
    """The number of the learner's latest outcome in it, from 1."""
    mistakes: Counter[str] = field(default_factory=Counter)

    @property
    def recurring(self) -> list[str]:
        """Made on two puzzles or more, and not yet cleared. The commonest is first."""
        return [code for code, count in self.mistakes.most_common() if count > 1]


class Rating:
    def __init__(self, outcomes: Iterable[Outcome] = ()) -> None:
        self.skills: dict[str, Skill] = {}
        self.count = 0
        self.form = TARGET
        """A moving average of clean successes."""
        self.last_new = 0
        """The number of the latest outcome that was the first in its skill."""
        self._general = Part(*GENERAL)
        self._subjects: dict[str, Part] = defaultdict(lambda: Part(*SUBJECT))
        for outcome in outcomes:
            self.add(outcome)

    def add(self, outcome: Outcome) -> None:
        name, level, is_clean, mistakes = outcome
        self.count += 1
        if name not in self.skills:
            self.skills[name], self.last_new = Skill(), self.count
        skill, chance = self.skills[name], self.chance(name, level)
        parts = self._general, self._subjects[kind_of(name)], skill.part
        information = chance * (1 - chance)
        damping = 1 + information * (parts[0].variance + parts[1].variance + parts[2].variance)
        for part in parts:
            gain = part.variance / damping
            part.mean += gain * (is_clean - chance)
            part.variance += part.drift - gain * information * part.variance
        self.form += FORM_WEIGHT * (is_clean - self.form)
        skill.tried, skill.last = skill.tried + 1, self.count
        skill.clean_in_a_row = skill.clean_in_a_row + 1 if is_clean else 0
        if is_clean:
            skill.clean, skill.top_level = skill.clean + 1, max(skill.top_level, level)
        if mistakes:
            skill.mistakes.update(mistakes)
        elif skill.clean_in_a_row == CLEAN_TO_CLEAR:
            skill.mistakes.clear()

    def chance(self, name: str, level: int) -> float:
        """Of a clean success."""
        ability = self._general.mean + self._subjects[kind_of(name)].mean
        if skill := self.skills.get(name):
            ability += skill.part.mean
        return 1 / (1 + exp(DIFFICULTY[level] - ability))

    def level_for(self, name: str, target: float = TARGET) -> int:
        """The nearest to that chance, but at most one above what has been solved."""
        top = self.skills[name].top_level if name in self.skills else 0
        allowed = [level for level in DIFFICULTY if level <= top + 1]
        return min(allowed, key=lambda level: abs(self.chance(name, level) - target))

    def reached(self, name: str) -> int:
        """The highest level that has been solved, and probably would be again. 0 for none."""
        levels = range(self.skills[name].top_level, 0, -1)
        return next((level for level in levels if self.chance(name, level) >= REACHED_FROM), 0)

    def is_weak(self, name: str) -> bool:
        skill = self.skills[name]
        is_failing = skill.clean_in_a_row < min(skill.tried, CLEAN_TO_CLEAR)
        return bool(skill.recurring) or (is_failing and self.chance(name, 1) < WEAK_BELOW)


def kind_of(name: str) -> str:
    return name.partition(".")[0]
