"""The record of attempts, read as one outcome for each puzzle that a person has met."""

from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from django.db.models import CharField, F, Q, QuerySet
from django.db.models.functions import Cast, Coalesce

from puzzles.exercises import TYPES, Verdict
from recreations.accounts.models import User
from recreations.classroom.models import Classroom
from recreations.learning.models import Attempt, Play
from recreations.learning.practice.rating import Outcome, Rating
from recreations.sheets.models import Sheet

JUDGED = [Verdict.RIGHT, Verdict.NOT_BEST, Verdict.WRONG]
PUZZLE = ["variant", "variant__name", "variant__level"]
PUPIL = "task__arrangement__member__user"
Row = tuple[Any, ...]
"""When, whose, the three of PUZZLE, then the verdict, the mistake, and whether it had help."""


def rating_of(user: User | None) -> Rating:
    """From all that they have done, anywhere on the site."""
    if user is None:
        return Rating()
    rows = [
        *_answers(Attempt.objects.filter(**{PUPIL: user}), PUPIL),
        *_answers(Attempt.objects.filter(play__user=user), "play__user"),
        *_unanswered(Play.objects.filter(user=user)),
    ]
    return Rating(_outcomes(rows)[user.pk])


def ratings_in(classroom: Classroom) -> dict[int, Rating]:
    """By user, from what the class's teachers may see.

    That is its own assignments, and what its present pupils have practised since they joined.
    Challenges and people's sheets are left out, since they may be another class's work.
    """
    assigned = Attempt.objects.filter(task__exercise__assignment__in=classroom.assignments.all())
    # Negated, or SQLite would start from that index and read the whole site's answers.
    is_practice = ~Q(variant__challenge__isnull=False) & (
        Q(variant__sheet=None) | Q(variant__sheet__in=Sheet.objects.of_site())
    )

    def since_joining(path: str, moment: str) -> Q:
        member = f"{path}user__memberships__"
        present = Q((f"{member}classroom", classroom), (f"{member}left_at", None))
        return is_practice & present & Q((f"{moment}__gte", F(f"{member}joined_at")))

    rows = [
        *_answers(assigned, PUPIL),
        *_answers(Attempt.objects.filter(since_joining("play__", "created_at")), "play__user"),
        *_unanswered(Play.objects.filter(since_joining("", "helped_at"))),
    ]
    return {user: Rating(outcomes) for user, outcomes in _outcomes(rows).items()}


def _answers(attempts: QuerySet[Attempt], user: str) -> Iterator[Row]:
    judged = attempts.filter(verdict__in=JUDGED, is_copy=False).order_by()
    # Times are only compared, and parsing each one is slow.
    when = Cast("created_at", CharField())
    return judged.values_list(when, user, *PUZZLE, "verdict", "mistake", "is_aided").iterator()


def _unanswered(plays: QuerySet[Play]) -> Iterator[Row]:
    """To take help and leave is a miss."""
    left = plays.filter(attempts=None).exclude(helped_at=None, gave_up_at=None)
    when = Cast(Coalesce("helped_at", "gave_up_at"), CharField())
    return ((*row, Verdict.WRONG, "", True) for row in left.values_list(when, "user", *PUZZLE))


def _outcomes(rows: list[Row]) -> dict[int, list[Outcome]]:
    """By user, in order. Nothing counts after a puzzle has been solved."""
    met: dict[int, dict[str, Outcome]] = defaultdict(dict)
    solved = set()
    rows.sort(key=itemgetter(0))
    for _when, user, variant, name, level, verdict, mistake, is_aided in rows:
        if name not in TYPES or (user, variant) in solved:
            continue
        if is_right := verdict == Verdict.RIGHT:
            solved.add((user, variant))
        own = met[user]
        if variant not in own:
            own[variant] = Outcome(name, level, is_right and not is_aided)
        if mistake in TYPES[name].mistakes and mistake not in own[variant].mistakes:
            own[variant] = own[variant]._replace(mistakes=(*own[variant].mistakes, mistake))
    return defaultdict(list, {user: list(own.values()) for user, own in met.items()})
