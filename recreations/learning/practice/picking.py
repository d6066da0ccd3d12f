"""Which skill comes next, and at what level: a pure function of a rating."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from recreations.learning.practice.rating import TARGET, Rating, kind_of

# The priors are guesses, so a run of misses makes the aim easier, and a run of successes harder.
CORRECTION = 3
AIMS = 0.45, 1
# Puzzles from one new skill to the next: by the least form that it takes.
NEW_AFTER = [(0.8, 4), (0.74, 7), (0, 20)]
FIRST_SKILLS, FIRST_AFTER = 3, 2
# What a skill gains, in chance of success, by waiting while each of the others has a turn.
WAITING, WAITING_WHEN_STRUGGLING = 0.12, 0.02
STRUGGLING_BELOW = 0.72
SETTLED_AFTER = 3
UNSETTLED_HASTE, MISTAKE_HASTE = 3, 4
MISTAKE_BONUS = 0.15


class Pick(NamedTuple):
    name: str
    level: int


def pick(rating: Rating, names: Sequence[str]) -> Pick:
    """Among `names`, which are in the order in which each subject teaches them."""
    known = [name for name in names if name in rating.skills]
    unknown = [name for name in names if name not in rating.skills]
    if unknown and _is_ready_for_new(rating, len(known)):
        begun = Counter(map(kind_of, known))
        return Pick(min(unknown, key=lambda name: begun[kind_of(name)]), 1)
    aim = min(max(TARGET + CORRECTION * (TARGET - rating.form), AIMS[0]), AIMS[1])

    waiting = WAITING if rating.form >= STRUGGLING_BELOW else WAITING_WHEN_STRUGGLING

    def merit(option: Pick) -> float:
        skill = rating.skills[option.name]
        waited = (rating.count - skill.last) / len(known)
        fit = -abs(rating.chance(*option) - aim)
        if skill.recurring:
            return fit + WAITING * waited * MISTAKE_HASTE + MISTAKE_BONUS
        return fit + waiting * waited * (UNSETTLED_HASTE if skill.tried < SETTLED_AFTER else 1)

    others = [name for name in known if rating.skills[name].last < rating.count] or known
    return max((Pick(name, rating.level_for(name, aim)) for name in others), key=merit)


def _is_ready_for_new(rating: Rating, known: int) -> bool:
    wait = next(wait for form, wait in NEW_AFTER if rating.form >= form)
    since = rating.count - rating.last_new + 1
    return not known or since >= (FIRST_AFTER if known < FIRST_SKILLS else wait)
