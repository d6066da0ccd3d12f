"""Each assignment's note, reading and exercises become a private sheet of its teacher's."""

import re
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

LESSON_NOTES = {"en": "The lesson's notes", "ru": "Заметки к уроку"}


def as_markdown(text: str) -> str:
    """Plain text that reads the same, line for line."""
    escaped = re.sub(r"[\\`*_\[\]<>#$&~|{}!+=-]|(?<=\d)[.)](?=\s)", r"\\\g<0>", text)
    paragraphs = re.split(r"\n\s*\n", "\n".join(map(str.strip, escaped.splitlines())).strip())
    return "\n\n".join(each.replace("\n", "\\\n") for each in paragraphs)


def source_of(assignment: Any, exercises: list[Any]) -> str:
    parts = [f"# {' '.join(assignment.title.split())} #", as_markdown(assignment.note)]
    if assignment.reading:
        parts.append(f"```reading {' '.join(assignment.reading)}\n```")
    if assignment.lesson:
        words = LESSON_NOTES.get(assignment.classroom.language, LESSON_NOTES["en"])
        parts.append(f"```teacher\n[{words}](/lessons/{assignment.lesson}/)\n```")
    for exercise in exercises:
        own = exercise.revision
        about = f" puzzle={own.puzzle_id} revision={own.number}" if own else ""
        parts.append(f"##\n\n```exercise {exercise.name}{about}\n```")
    return "\n\n".join(filter(None, parts)) + "\n"


def write_sheets(apps: Any, schema_editor: Any) -> None:
    Sheet, Asset = apps.get_model("sheets", "Sheet"), apps.get_model("sheets", "Asset")
    for assignment in apps.get_model("classroom", "Assignment").objects.order_by("created_at"):
        exercises = list(assignment.exercises.order_by("position", "id"))
        teachers, first = assignment.classroom.teachers, exercises[0].name if exercises else ""
        source = source_of(assignment, exercises)
        sheet = Sheet.objects.create(
            owner=teachers.filter(pk=assignment.classroom.founder_id).first() or teachers.first(),
            title=assignment.title,
            kind=first.partition(".")[0],
            cover=first,
            step_count=len(exercises),
            words=f" {assignment.title.casefold()} ",
            latest_number=1,
            created_at=assignment.created_at,
            updated_at=assignment.created_at,
            deleted_at=assignment.deleted_at,
        )
        assignment.revision = sheet.revisions.create(
            number=1, source=source, size=len(source.encode()), created_at=assignment.created_at
        )
        assignment.save(update_fields=["revision"])
        for own in {exercise.revision for exercise in exercises} - {None}:
            key = f"puzzle:{own.puzzle_id}:{own.number}"
            Asset.objects.create(
                sheet=sheet, key=key, revision=own, is_from_a_class=bool(own.puzzle.audience_id)
            )
        for number, exercise in enumerate(exercises, 1):
            exercise.position, exercise.titles = number, {"": ""}
            exercise.save(update_fields=["position", "titles"])


def keep_places(apps: Any, schema_editor: Any) -> None:
    opened = apps.get_model("learning", "Task").objects.exclude(active_at=None)
    last = opened.filter(arrangement=OuterRef("pk")).order_by("-active_at")
    begun = apps.get_model("classroom", "Arrangement").objects.filter(
        pk__in=opened.values("arrangement")
    )
    begun.update(step=Subquery(last.values("exercise__position")[:1]))


class Migration(migrations.Migration):
    dependencies = [("classroom", "0010_sheets"), ("learning", "0003_sheets")]

    operations = [migrations.RunPython(write_sheets), migrations.RunPython(keep_places)]
