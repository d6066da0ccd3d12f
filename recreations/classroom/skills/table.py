"""Pupils by skills. It takes the same queries for any number of pupils."""

from collections import defaultdict
from dataclasses import dataclass, field

from puzzles.exercises import TYPES, ExerciseType
from recreations.classroom.models import Classroom, Membership
from recreations.learning.practice.outcomes import ratings_in
from recreations.learning.practice.rating import Rating
from recreations.learning.practice.standing import SkillStanding, standing_in
from recreations.learning.variants.showing import mistake_name


@dataclass
class Need:
    """One skill, and the pupils who are weak in it."""

    exercise: ExerciseType
    pupils: list[Membership] = field(default_factory=list)
    by_mistake: dict[str, list[Membership]] = field(default_factory=lambda: defaultdict(list))

    @property
    def mistakes(self) -> list[tuple[str, list[Membership]]]:
        """Those that recur, by name, from the most widespread."""
        found = sorted(self.by_mistake.items(), key=lambda pair: -len(pair[1]))
        return [(mistake_name(self.exercise, code), pupils) for code, pupils in found]


class SkillTable:
    """Its columns are the skills that any pupil has tried: of one subject, if `kind` names one."""

    def __init__(self, classroom: Classroom, kind: str = "") -> None:
        by_user = ratings_in(classroom)
        ratings = {m: by_user.get(m.user_id) or Rating() for m in classroom.members.current()}
        tried = {name for rating in ratings.values() for name in rating.skills}
        begun = [each for each in TYPES.values() if each.name in tried]
        self.kinds = {each.kind for each in begun}
        self.kind = kind if kind in self.kinds else ""
        self.columns = [each for each in begun if self.kind in ("", each.kind)]
        self.rows: list[tuple[Membership, list[SkillStanding | None]]] = []
        needs = [Need(each) for each in self.columns]
        for member, rating in ratings.items():
            cells = [standing_in(rating, each.name) for each in self.columns]
            self.rows.append((member, cells))
            for need, cell in zip(needs, cells, strict=True):
                if cell and cell.is_weak:
                    need.pupils.append(member)
                    for code in rating.skills[need.exercise.name].recurring:
                        need.by_mistake[code].append(member)
        self.needs = sorted((each for each in needs if each.pupils), key=lambda n: -len(n.pupils))
