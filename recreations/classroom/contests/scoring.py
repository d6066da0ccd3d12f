"""The scoreboard, which is a view of the attempts as the gradebook is."""

from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from functools import cached_property

from django.db.models import F

from recreations.classroom.contests import abaca
from recreations.classroom.models import Contest, Exercise, Mode, Team
from recreations.classroom.work.standing import Standing, Status, progress_on


@dataclass
class Score:
    """One team's, from the work of any one member."""

    contest: Contest
    team: Team
    standings: list[Standing]
    place: int = 1

    @cached_property
    def scored(self) -> list[Standing]:
        return [each for each in self.standings if each.task.exercise.points]

    @cached_property
    def table(self) -> abaca.Table:
        is_abaca = self.contest.assignment.mode == Mode.ABACA
        return abaca.Table.of([each.task.exercise for each in self.scored if is_abaca])

    @cached_property
    def _solved(self) -> set[int]:
        full = (each for each in self.scored if each.points == each.task.exercise.points)
        return {each.task.exercise_id for each in full}

    @cached_property
    def rows(self) -> list[tuple[str, list[Standing | None], int]]:
        """Of an abaca: each topic, its questions, and the bonus that it has won."""
        by_id = {each.task.exercise_id: each for each in self.scored}
        bonuses = self.table.row_bonuses(self._solved, self.contest.row_bonus)

        def cells(row: list[Exercise]) -> list[Standing | None]:
            return [
                *(by_id[each.pk] for each in row),
                *[None] * (len(self.table.columns) - len(row)),
            ]

        return [
            (row[0].topic, cells(row), bonus)
            for row, bonus in zip(self.table.rows, bonuses, strict=True)
        ]

    @cached_property
    def column_bonuses(self) -> list[int]:
        return self.table.column_bonuses(self._solved)

    @property
    def bonus(self) -> int:
        return sum(row[2] for row in self.rows) + sum(self.column_bonuses)

    @cached_property
    def total(self) -> Decimal:
        return sum(filter(None, (each.points for each in self.standings)), Decimal(self.bonus))

    @cached_property
    def rank(self) -> tuple[Decimal, float]:
        """In a race, of equal totals the one that was reached first is ahead."""
        if self.contest.assignment.mode != Mode.RACE:
            return -self.total, 0
        moments = [_earned_at(each).timestamp() for each in self.standings if each.points]
        return -self.total, max(moments, default=0)


def _earned_at(standing: Standing) -> datetime:
    """A teacher's mark is for the last answer, however long the marking took."""
    earning = [each for each in standing.grade.outcomes if each.points == standing.points]
    if earning or standing.history:
        return (earning[0].attempt if earning else standing.history[-1]).created_at
    return standing.task.marked_at or standing.arrangement.assignment.created_at


def cell_of(standing: Standing) -> str:
    """How a question stands for a team: solved, part, sent, lost, tried or open."""
    if standing.points == standing.task.exercise.points:
        return "solved"
    if standing.points:
        return "part"
    if standing.status == Status.SENT:
        return "sent"
    if standing.attempts_left == 0 or standing.status == Status.MARKED:
        return "lost"
    return "tried" if standing.tries else "open"


def scoreboard(contest: Contest, until: datetime | None = None) -> list[Score]:
    """Best first. With `until`, as it stood at that moment."""
    members = contest.assignment.arrangements.exclude(team=None).select_related("team")
    former_first = members.order_by(F("member__left_at").asc(nulls_last=True))
    one_each = {member.team: member for member in former_first}
    scores = [
        Score(contest, team, [_as_at(each, until) for each in progress.standings])
        for team, progress in zip(one_each, progress_on(*one_each.values()), strict=True)
        if team
    ]
    scores.sort(key=lambda score: (score.rank, score.team.pk))
    for score in scores:
        score.place = 1 + sum(other.rank < score.rank for other in scores)
    return scores


def _as_at(standing: Standing, moment: datetime | None) -> Standing:
    if moment is None:
        return standing
    task = copy(standing.task)
    if task.marked_at and task.marked_at > moment:
        task.override = None
    sent = [
        each._replace(share=None) if each.reviewed_at and each.reviewed_at > moment else each
        for each in standing.sent
        if each.created_at <= moment
    ]
    return replace(standing, task=task, sent=sent)
