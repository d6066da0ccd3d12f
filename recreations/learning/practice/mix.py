"""A run of puzzles that the site chooses. All of its state is in the attempts and the address."""

from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Self

from django.http import QueryDict
from django.urls import reverse

from puzzles.exercises import TYPES
from puzzles.subjects import KINDS
from recreations.accounts.models import User
from recreations.learning.models import Variant
from recreations.learning.practice import stock
from recreations.learning.practice.outcomes import rating_of
from recreations.learning.practice.picking import Pick, pick
from recreations.learning.practice.rating import Outcome, Rating, kind_of

ALL = "all"
LONG_AGO = 10


@dataclass(frozen=True)
class Mix:
    user: User | None
    rating: Rating
    subject: str
    skipped: tuple[str, ...]
    """The types that were passed over since the last outcome."""

    @classmethod
    def of(cls, user: User | None, query: QueryDict) -> Self:
        rating, subject = rating_of(user), query.get("subject", "")
        skipped = query.getlist("skip") if query.get("done") == str(rating.count) else []
        known = tuple(name for name in TYPES if name in skipped)
        return cls(user, rating, subject if subject in KINDS else ALL, known)

    def next_address(self) -> str:
        name, level = self._pick()
        mix = replace(self, skipped=()) if name in self.skipped else self
        query = {"level": level, "n": stock.next_fresh(self.user, name, level)}
        return reverse("practice:type", args=[name], query=query | mix._query())

    def onward_from(self, variant: Variant) -> str:
        return reverse("practice:next", query=self._skipping(variant)._query())

    def order_ahead(self, variant: Variant) -> None:
        """Whatever follows it, whether it is solved, missed or passed over."""
        picks = {self._skipping(variant)._pick()}
        for is_clean in (True, False):
            rating = deepcopy(self.rating)
            rating.add(Outcome(variant.name, variant.level, is_clean))
            picks.add(replace(self, rating=rating, skipped=())._pick())
        for name, level in picks:
            stock.variant_of(name, level, stock.next_fresh(self.user, name, level))

    def is_review(self, name: str) -> bool:
        skill = self.rating.skills.get(name)
        return skill is not None and self.rating.count - skill.last >= LONG_AGO

    def _skipping(self, variant: Variant) -> Self:
        return replace(self, skipped=(*self.skipped, variant.name))

    def _pick(self) -> Pick:
        names = [name for name in TYPES if self.subject in (ALL, kind_of(name))] or list(TYPES)
        return pick(self.rating, [name for name in names if name not in self.skipped] or names)

    def _query(self) -> dict[str, str | int | tuple[str, ...]]:
        if not self.skipped:
            return {"subject": self.subject}
        return {"subject": self.subject, "done": self.rating.count, "skip": self.skipped}
