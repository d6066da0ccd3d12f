"""Setting a sheet for a class: each of its questions becomes an exercise."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction

from puzzles.exercises import Instance
from recreations.classroom.assignments.dealing import FIXED_LEVEL, deal
from recreations.classroom.contests import abaca, clock
from recreations.classroom.models import Arrangement, Assignment, Contest, Exercise, Mode
from recreations.learning import questions
from recreations.learning.models import Variant
from recreations.sheets.document import Step
from recreations.sheets.models import SheetRevision


@dataclass(eq=False)
class Question:
    """An exercise that is not saved yet, and its instance if the sheet gives one."""

    exercise: Exercise
    instance: Instance | None

    def save(self) -> None:
        self.exercise.save()
        if self.instance:
            Variant.objects.create(
                exercise=self.exercise,
                name=self.exercise.name,
                level=FIXED_LEVEL,
                version=self.exercise.type.version,
                is_common=True,
                is_ready=True,
                instance=self.instance,
            )


def questions_of(assignment: Assignment, revision: SheetRevision) -> list[Question]:
    documents = dict(zip(["", *revision.translations], revision.documents, strict=True))
    found = [
        _question(assignment, revision, dict(zip(documents, twins, strict=True)))
        for twins in zip(*(each.steps for each in documents.values()), strict=True)
        if twins[0].question
    ]
    if assignment.mode == Mode.ABACA:
        abaca.give_values([each.exercise for each in found])
    return found


def _question(assignment: Assignment, revision: SheetRevision, twins: dict[str, Step]) -> Question:
    step = twins[""]
    block, *translated = (each.question for each in twins.values() if each.question)
    asset = revision.asset(block)
    exercise = Exercise(
        assignment=assignment,
        position=step.number,
        titles={language: _title_of(each) for language, each in twins.items()},
        wording=block.wording,
        topic=block.topic,
        points=block.points,
        is_fixed=block.kind != "exercise",
    )
    if block.kind == "exercise":
        exercise.name, exercise.level, exercise.is_shared = block.name, block.level, block.is_shared
        exercise.revision = asset.revision if asset else None
        return Question(exercise, None)
    if asset:
        exercise.name = asset.name
        return Question(exercise, asset.instance)
    exercise.name = f"sheet.{block.kind}"
    return Question(exercise, questions.instance_of(block, *translated))


def _title_of(step: Step) -> str:
    """With no heading, a question's first words tell it from the others of its kind."""
    return step.label if step.question and step.question.wording else step.title


@transaction.atomic
def set_sheet(assignment: Assignment, only: Mapping[str, int] | None = None) -> Assignment:
    """Saves a new assignment, and deals it to the class, or `only` to some: members' levels."""
    assignment.is_for_all = only is None
    if assignment.is_contest:
        clock.prepare(assignment)
    assignment.save(force_insert=True)
    if assignment.is_contest:
        Contest.objects.create(assignment=assignment)
    for question in questions_of(assignment, assignment.revision):
        question.save()
    Arrangement.objects.bulk_create(
        Arrangement(assignment=assignment, member_id=member, own_level=level)
        for member, level in (only or {}).items()
    )
    deal(assignment, assignment.classroom.members.current())
    return assignment
