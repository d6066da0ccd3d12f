"""How far someone has come along the path. It is a view of their attempts and read steps."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property

from django.urls import reverse

from recreations.accounts.models import User
from recreations.learning.models import StepRead
from recreations.learning.solo.steps import finishing_attempts, steps_of
from recreations.sheets import stock
from recreations.subjects import SubjectConfig, subjects


@cache
def _keys_of(unit: stock.Unit) -> list[str]:
    return [each.key for each in steps_of(unit.sheet.latest)]


@dataclass
class UnitProgress:
    unit: stock.Unit
    finished: dict[str, datetime] = field(default_factory=dict)
    """When each step was finished, by its key."""

    @cached_property
    def ticks(self) -> list[bool]:
        if not self.finished:  # which needs no row, so a new site loads a unit at its first use
            return [False for _step in self.unit.document.steps]
        return [key in self.finished for key in _keys_of(self.unit)]

    @property
    def done(self) -> int:
        return sum(self.ticks)

    @property
    def is_done(self) -> bool:
        return all(self.ticks)

    @property
    def is_passed(self) -> bool:
        """A step that was skipped holds nobody back."""
        return self.ticks[-1]

    @property
    def step(self) -> int:
        """The one after the furthest that is done; else the first that was skipped; else 1."""
        waiting = [number for number, is_done in enumerate(self.ticks, 1) if not is_done]
        furthest = max((n for n, is_done in enumerate(self.ticks, 1) if is_done), default=0)
        return next((number for number in waiting if number > furthest), [*waiting, 1][0])

    def get_absolute_url(self) -> str:
        return reverse("path:unit", args=[self.unit.slug])


@dataclass
class Course:
    """One subject's units."""

    subject: SubjectConfig
    units: list[UnitProgress]

    @property
    def done(self) -> int:
        return sum(each.done for each in self.units)

    @property
    def total(self) -> int:
        return sum(len(each.ticks) for each in self.units)

    @cached_property
    def last_active(self) -> tuple[datetime, int] | None:
        """When, and in which unit."""
        moments = [(max(u.finished.values()), n) for n, u in enumerate(self.units) if u.finished]
        return max(moments, default=None)

    @cached_property
    def upcoming(self) -> UnitProgress | None:
        """The first that is not passed, counting from where the learner was last."""
        here = self.last_active[1] if self.last_active else 0
        onward = self.units[here:] + self.units[:here]
        return next((each for each in onward if not each.is_passed), None)

    @property
    def position(self) -> int:
        """The number of the upcoming step among all the subject's."""
        if self.upcoming is None:
            return self.total
        before = self.units[: self.units.index(self.upcoming)]
        return sum(len(each.ticks) for each in before) + self.upcoming.step


def courses_of(user: User | None) -> list[Course]:
    """Two queries."""
    finished: dict[str, dict[str, datetime]] = defaultdict(dict)
    if user:
        ids = [unit.id for unit in stock.path().values()]
        answered = finishing_attempts(user).filter(variant__sheet__in=ids)
        read = StepRead.objects.filter(user=user, sheet__in=ids)
        for sheet, key, moment in [
            *answered.values_list("variant__sheet", "variant__seed", "created_at"),
            *read.values_list("sheet", "key", "created_at"),
        ]:
            finished[sheet][key] = moment
    units = [UnitProgress(unit, finished[unit.id]) for unit in stock.path().values()]
    courses = [Course(s, [u for u in units if u.unit.kind == s.label]) for s in subjects()]
    return [course for course in courses if course.units]


def overview(user: User | None) -> dict[str, object]:
    """`current` is the course to go on with: the latest worked on, or the front page's own."""

    def rank(course: Course) -> tuple[float, bool]:
        moment = course.last_active[0].timestamp() if course.last_active else 0
        return moment, course.subject.leads_front_page

    courses = courses_of(user)
    return {
        "courses": courses,
        "current": max((course for course in courses if course.upcoming), key=rank, default=None),
        "has_begun": any(course.done for course in courses),
    }
