"""An assignment of one skill for some pupils, each at their own level."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from puzzles.exercises import ExerciseType
from recreations.accounts.models import User
from recreations.articles.library import chapters_naming
from recreations.classroom.assignments.setting import set_sheet
from recreations.classroom.models import Assignment, Classroom, Membership
from recreations.learning.practice.outcomes import ratings_in
from recreations.learning.practice.rating import Rating
from recreations.sheets import saving
from recreations.sheets.models import Sheet, SheetRevision

PUZZLES = 5


def set_practice(
    classroom: Classroom,
    teacher: User,
    exercise: ExerciseType,
    pupils: Sequence[Membership],
    press: str,
) -> Assignment:
    """`press` names the page that asked, so that sending it twice sets the work once."""
    ratings = ratings_in(classroom)
    levels = {m.pk: ratings.get(m.user_id, Rating()).level_for(exercise.name) for m in pupils}
    pk = salted_hmac(classroom.pk, f"{press} {exercise.name} {sorted(levels)}").hexdigest()[:20]
    with transaction.atomic():
        Classroom.objects.select_for_update().get(pk=classroom.pk)
        if earlier := Assignment._base_manager.filter(pk=pk).first():
            return earlier
        revision = _sheet(teacher, exercise)
        assignment = Assignment(pk=pk, classroom=classroom, title=revision.title, revision=revision)
        return set_sheet(assignment, only=levels)


def _sheet(teacher: User, exercise: ExerciseType) -> SheetRevision:
    """A teacher has one for each skill, however often it is set."""
    title = gettext("Practice: %(skill)s") % {"skill": gettext(exercise.title)}
    chapters = " ".join(f"{each.kind}/{each.slug}" for each in chapters_naming(exercise.name))
    reading = [f"```reading {chapters}\n```"] if chapters else []
    steps = [f"##\n```exercise {exercise.name}\n```"] * PUZZLES
    source = "\n\n".join([f"# {title}", *reading, *steps]) + "\n"
    own = Sheet.objects.owned_by(teacher).filter(latest_number=1, revisions__source=source)
    return (own.select_for_update(of=["self"]).first() or saving.create(teacher, source)).latest
