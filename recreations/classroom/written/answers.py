"""Written answers as the teacher's pages show them, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from puzzles.exercises import Verdict
from recreations.classroom.marking.grading import Outcome, Try
from recreations.classroom.models import Attachment
from recreations.classroom.work.standing import Standing
from recreations.classroom.written import reviews
from recreations.learning.models import Attempt, Task
from recreations.learning.questions.explain import Writing


@dataclass
class Version:
    """One that was handed in, or explained aloud."""

    attempt: Attempt
    outcome: Outcome
    out_of: int
    stored: dict[str, Attachment]

    @cached_property
    def writing(self) -> Writing:
        return Writing.of(self.attempt.answer)

    @property
    def attachments(self) -> list[Attachment]:
        return [self.stored[key] for key in self.writing.attached if key in self.stored]

    @property
    def given(self) -> str:
        """The points before the rules on late work, as a form holds them."""
        share = self.attempt.share
        return "" if share is None else f"{round(share * self.out_of, 2).normalize():f}"


@dataclass
class Answer:
    """One pupil's work on one question."""

    standing: Standing
    versions: list[Version]

    @property
    def task(self) -> Task:
        return self.standing.task

    @property
    def author(self) -> object:
        return self.task.arrangement.team or self.task.arrangement.member

    @cached_property
    def current(self) -> Version | None:
        chosen = reviews.to_review(self.standing)
        return next((each for each in self.versions if each.outcome == chosen), None)

    @property
    def newest(self) -> int:
        return self.versions[-1].attempt.pk

    @property
    def reviewed(self) -> list[Version]:
        """Newest first."""
        return [each for each in reversed(self.versions) if each.outcome.attempt.is_reviewed]

    @property
    def earlier(self) -> list[Version]:
        """Those that a teacher has said anything about."""
        others = (each for each in reversed(self.versions) if each is not self.current)
        return [each for each in others if each.outcome.attempt.is_reviewed or each.attempt.comment]

    @property
    def review_count(self) -> int:
        return sum(each.attempt.review_version for each in self.versions)

    @property
    def is_unmarked(self) -> bool:
        if self.current is None or self.task.override is not None:
            return False
        return not self.current.outcome.attempt.is_reviewed


def answers_to(tasks: QuerySet[Task]) -> list[Answer]:
    """The tasks are of one question. In the class's order."""
    sent: dict[str, list[Attempt]] = defaultdict(list)
    received = Attempt.objects.filter(task__in=tasks, verdict=Verdict.RECEIVED)
    for attempt in received.select_related("reviewer").defer("mark"):
        sent[str(attempt.task_id)].append(attempt)
    keys = {
        key for each in sent.values() for one in each for key in Writing.of(one.answer).attached
    }
    # Of any pupil at this question, since a team's answer is each member's.
    attached = Attachment.objects.filter(task__exercise__in=tasks.values("exercise"))
    stored = attached.in_bulk(keys)
    answers = []
    joined = tasks.select_related(
        "exercise", "arrangement__member", "arrangement__team", "arrangement__assignment"
    )
    for task in joined.defer("draft").order_by("arrangement__member"):
        standing = Standing(task, task.arrangement, list(map(Try.of, sent[task.pk])))
        pairs = zip(sent[task.pk], standing.grade.outcomes, strict=True)
        versions = [Version(*pair, task.exercise.points, stored) for pair in pairs]
        answers.append(Answer(standing, versions))
    return answers


def one_for_each_team(answers: list[Answer]) -> list[Answer]:
    """Of those who have handed anything in. Of a team's copies, the one that was stored first."""
    chosen: dict[object, Answer] = {}
    for each in answers:
        if each.versions and (
            each.author not in chosen or each.newest < chosen[each.author].newest
        ):
            chosen[each.author] = each
    return list(chosen.values())


def answer_to(task: Task) -> Answer:
    return answers_to(Task.objects.filter(pk=task.pk))[0]
