"""How a day's puzzle went for one person."""

from dataclasses import dataclass

from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext

from puzzles.exercises import Verdict
from recreations.accounts.models import User
from recreations.learning.models import Attempt, Variant

SQUARES = {Verdict.RIGHT: "🟩", Verdict.NOT_BEST: "🟨", Verdict.WRONG: "🟥"}
MAX_SQUARES = 10


@dataclass(frozen=True)
class Result:
    variant: Variant
    attempts: list[Attempt]
    """Up to the first right one."""

    @property
    def squares(self) -> str:
        squares = "".join(SQUARES[Verdict(each.verdict)] for each in self.attempts)
        return squares if len(squares) <= MAX_SQUARES else f"…{squares[-MAX_SQUARES:]}"

    @property
    def sentence(self) -> str:
        count = len(self.attempts)
        if self.attempts[-1].is_aided:
            words = ngettext(
                "Solved in %(count)s try, with a hint.",
                "Solved in %(count)s tries, with a hint.",
                count,
            )
        else:
            words = ngettext("Solved in %(count)s try.", "Solved in %(count)s tries.", count)
        return words % {"count": count}

    @property
    def text(self) -> str:
        """To share. It has nothing of the answer, not even its length."""
        assert self.variant.day
        day, title = date_format(self.variant.day, "j E Y"), gettext(self.variant.type.title)
        return f"Recreations, {day}: {title}\n{self.squares} {self.sentence}"


def result_of(user: User | None, variant: Variant) -> Result | None:
    """None until it is solved."""
    if user is None:
        return None
    sent = list(Attempt.objects.filter(play__user=user, play__variant=variant, verdict__in=SQUARES))
    rights = (at for at, each in enumerate(sent, 1) if each.verdict == Verdict.RIGHT)
    count = next(rights, 0)
    return Result(variant, sent[:count]) if count else None
