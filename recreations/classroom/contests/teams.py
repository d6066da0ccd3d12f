"""Forming teams. Call these with the contest's row locked."""

import math
from collections.abc import Sequence
from itertools import count
from random import SystemRandom

from django.db.models import QuerySet
from django.utils.translation import gettext

from puzzles.engines.messages import InputError, _
from recreations.classroom.contests import sharing
from recreations.classroom.models import Arrangement, Contest, Team
from recreations.classroom.models.contests import Phase


def entrants(contest: Contest) -> QuerySet[Arrangement]:
    present = contest.assignment.arrangements.filter(member__left_at=None, is_excused=False)
    return present.select_related("member").order_by("member")


def found(contest: Contest, name: str = "") -> Team:
    """With no name, it gets a number."""
    if name.casefold() in _names(contest):
        raise InputError("taken", _("Another team has that name."))
    return contest.teams.create(name=name or _numbered(contest))


def rename(contest: Contest, team: Team) -> None:
    """For a name that should not go on the projector."""
    team.name = _numbered(contest)
    team.save(update_fields=["name"])


def _names(contest: Contest) -> set[str]:
    return {each.casefold() for each in contest.teams.values_list("name", flat=True)}


def _numbered(contest: Contest) -> str:
    taken = _names(contest)
    names = (gettext("Team %(number)s") % {"number": number} for number in count(1))
    return next(name for name in names if name.casefold() not in taken)


def draw(contest: Contest, pupils: Sequence[Arrangement]) -> None:
    """Puts these pupils into new teams at random, whose sizes differ by one at most."""
    shuffled = SystemRandom().sample(pupils, len(pupils))
    for pupil in shuffled:
        place(contest, pupil, None)
    number = math.ceil(len(shuffled) / contest.team_size)
    for first in range(number):
        team = found(contest)
        for pupil in shuffled[first::number]:
            place(contest, pupil, team)


def choose(contest: Contest, pupil: Arrangement, team: Team | None) -> None:
    """The pupil's own choice. Once the contest runs, only one who has no team can still join."""
    is_free = contest.phase == Phase.WAITING or (contest.phase == Phase.RUNNING and not pupil.team)
    if pupil.team == team:
        return
    if not (contest.pupils_choose and is_free):
        raise InputError("fixed", _("Only your teacher can change the teams now."))
    if team and team.members.count() >= contest.team_size:
        raise InputError("full", _("That team is full."))
    place(contest, pupil, team)


def place(contest: Contest, pupil: Arrangement, team: Team | None) -> None:
    """The pupil gives up one team's answers, and has the other's. An empty team is removed."""
    old = pupil.team
    if old == team:
        return
    list(Team.objects.select_for_update().filter(pk__in=[each.pk for each in (old, team) if each]))
    is_last = old is not None and not old.members.exclude(pk=pupil.pk).exists()
    if is_last and sharing.has_work(pupil):
        lost = _("%(pupil)s is the last in a team that has answers, which would be lost.")
        raise InputError("last", lost, line=None, pupil=str(pupil.member))
    if contest.started_at:
        sharing.take_over(pupil, team.members.first() if team else None, forget=old is not None)
    pupil.team = team
    pupil.save(update_fields=["team"])
    if old and is_last:
        old.delete()
