"""What a rating says of one skill, for the learner's cards and the teacher's table."""

from typing import NamedTuple

from puzzles.exercises import TYPES
from recreations.learning.practice.rating import Rating
from recreations.learning.variants.showing import mistake_name


class SkillStanding(NamedTuple):
    reached: int
    clean: int
    tried: int
    is_weak: bool
    mistake: str
    """The name of the commonest one that recurs, if any does."""


def standing_in(rating: Rating, name: str) -> SkillStanding | None:
    skill = rating.skills.get(name)
    if skill is None:
        return None
    mistake = mistake_name(TYPES[name], codes[0]) if (codes := skill.recurring) else ""
    return SkillStanding(
        rating.reached(name), skill.clean, skill.tried, rating.is_weak(name), mistake
    )
