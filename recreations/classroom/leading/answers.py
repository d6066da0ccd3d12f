"""A class's answers to one question, with the equal ones together."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import F

from puzzles.engines.messages import Json
from puzzles.exercises import Verdict
from puzzles.exercises.marks import Malformed
from recreations.classroom.models import Exercise, Membership
from recreations.learning.models import Attempt, Variant
from recreations.learning.questions import Explain, Poll, ShortAnswer
from recreations.learning.questions.explain import Writing
from recreations.learning.variants import showing

KINDS = {Poll.name: "poll", ShortAnswer.name: "short", Explain.name: "written"}
MAX_BOARDS = 36


@dataclass
class Group:
    """Answers that mean the same. The earliest stands for them all."""

    attempt: Attempt
    members: list[Membership] = field(default_factory=list)
    is_picked: bool = False

    @property
    def button_id(self) -> str:
        return f"answer-{self.attempt.pk}"

    @property
    def text(self) -> str:
        return Writing.of(self.attempt.answer).text

    def board(self) -> Json:
        return showing.board(self.attempt.variant, self.attempt.answer)

    def marked_board(self) -> Json:
        return showing.board(self.attempt.variant, self.attempt.answer, self.attempt.mark)


class Bar(NamedTuple):
    choice: str
    """In Markdown."""
    members: list[Membership]


class Answers:
    """One from each pupil who has answered: their latest, or their first."""

    def __init__(
        self, exercise: Exercise, *, first_tries: bool = False, picked: Collection[int] = ()
    ) -> None:
        self.exercise, self.picked = exercise, picked
        self.kind = KINDS.get(exercise.name, "boards")
        sent = Attempt.objects.filter(
            task__exercise=exercise,
            task__arrangement__member__left_at=None,
            variant=F("task__variant"),
        ).exclude(verdict=Verdict.MALFORMED)
        chosen: dict[str, tuple[int, str]] = {}
        for pk, task, verdict in sent.values_list("pk", "task", "verdict"):
            # Its author cannot change what the teacher has put before the class.
            if task not in chosen or not (first_tries or chosen[task][0] in picked):
                chosen[task] = pk, verdict
        self.key = sorted(chosen.values())
        """It changes whenever the answers do."""

    @property
    def count(self) -> int:
        return len(self.key)

    @cached_property
    def groups(self) -> list[Group]:
        """From the largest. Written answers are never put together."""
        attempts = Attempt.objects.filter(pk__in=[pk for pk, _verdict in self.key])
        meant: dict[str, list[tuple[object, Group]]] = {}
        groups = []
        for attempt in attempts.select_related("task__arrangement__member", "variant"):
            assert attempt.task
            meaning = attempt.pk if self.kind == "written" else _meaning(attempt)
            known = meant.setdefault(attempt.variant_id, [])
            group = next((each for other, each in known if other == meaning), None)
            if group is None:
                group = Group(attempt, is_picked=attempt.pk in self.picked)
                known.append((meaning, group))
                groups.append(group)
            group.members.append(attempt.task.arrangement.member)
        return sorted(groups, key=lambda group: -len(group.members))

    def has_equals(self) -> bool:
        return len(self.groups) < self.count

    def boards(self) -> list[Group]:
        return self.groups[:MAX_BOARDS]

    def columns(self) -> int:
        """One row of up to four boards on a projector, and two of up to twelve."""
        count = len(self.groups)
        return max(count, 2) if count <= 4 else 3 if count <= 6 else 4 if count <= 8 else 6

    def boards_left_out(self) -> int:
        return len(self.groups[MAX_BOARDS:])

    def picked_groups(self) -> list[Group]:
        return [group for group in self.groups if group.is_picked]

    def bars(self) -> list[Bar]:
        variant = Variant.objects.filter(tasks__exercise=self.exercise).first()
        choices = Poll().choices(variant.instance) if variant else []
        votes = {group.attempt.answer: group.members for group in self.groups}
        return [Bar(choice, votes.get(index, [])) for index, choice in enumerate(choices)]


def _meaning(attempt: Attempt) -> object:
    """As `same_answer` compares them, but once for each answer and not for each pair."""
    try:
        return attempt.variant.type.meaning(attempt.variant.instance, attempt.answer)
    except Malformed:
        return attempt.answer
