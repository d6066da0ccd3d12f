"""A link's assignment. It is set at the first launch, so an abandoned choice sets nothing."""

from django.utils import timezone

from puzzles.engines.messages import _
from recreations.classroom.assignments.setting import set_sheet
from recreations.classroom.models import Assignment
from recreations.schools.lti.claims import COLUMN_SCOPE, Claims, Refused
from recreations.schools.lti.people import class_of
from recreations.schools.models import Choice, Course, Enrolment, Link
from recreations.sheets.models import Sheet

COPIED_RULES = ("title", "revision", "mode", "level", "same_variant", "attempts", "late")


def assignment_for(course: Course, launch: Claims) -> Assignment | None:
    """None for a link that names no sheet, which opens the class."""
    link = course.links.filter(resource_id=launch.resource_id).first()
    if launch.choice_id and (link is None or link.choice_id != launch.choice_id):
        link = _set(course, launch, link)
    if link is None:
        return None
    column = launch.column_url, launch.grants(COLUMN_SCOPE)
    if launch.column_url and column != (link.column_url, link.may_resize):
        if launch.column_url != link.column_url:
            link.deliveries.all().delete()
        link.column_url, link.may_resize = column
        link.due_at = link.changed_at = timezone.now()
        link.save(update_fields=["column_url", "may_resize", "due_at", "changed_at"])
    if assignment := Assignment.objects.filter(pk=link.assignment_id).first():
        return assignment
    raise _gone()


def _set(course: Course, launch: Claims, link: Link | None) -> Link:
    if (choice := course.platform.choices.filter(pk=launch.choice_id).first()) is None:
        raise _gone()
    if _is_only_a_pupil_of(choice, launch) and not course.links.filter(choice=choice).exists():
        raise Refused(
            "own-work",
            _("You have this assignment in another course. Ask a teacher to open this link first."),
        )
    original = Assignment.objects.filter(pk=choice.assignment_id).first()
    if original and choice.is_existing and original.classroom_id == course.classroom_id:
        assignment = original
    else:
        assignment = _like(original) if original else _of_sheet(choice)
        assignment.classroom = class_of(course)
        assignment.title = launch.resource_title[:200] or assignment.title
        set_sheet(assignment)
    if original is None:
        choice.assignment, choice.is_existing = assignment, False
        choice.save()
    link = link or Link(course=course, resource_id=launch.resource_id)
    link.choice, link.assignment, link.maximum = choice, assignment, choice.maximum
    link.due_at = link.changed_at = timezone.now()
    link.save()
    return link


def _is_only_a_pupil_of(choice: Choice, launch: Claims) -> bool:
    """Their browser has seen its id. In a course of their own, that would show them the answers."""
    theirs = Enrolment.objects.filter(
        course__links__choice=choice, identity__subject=launch.person.subject
    )
    return set(theirs.values_list("identity__is_teacher", flat=True)) == {False}


def _like(original: Assignment) -> Assignment:
    """A copied course gets the sheet as its first class has it now, and the rules, but no dates."""
    return Assignment(**{name: getattr(original, name) for name in COPIED_RULES})


def _of_sheet(choice: Choice) -> Assignment:
    # Locked, so that an autosave cannot replace the revision while it is being pinned.
    sheet = Sheet.objects.existing().select_for_update().filter(pk=choice.sheet_id).first()
    if sheet is None:
        raise _gone()
    revision = sheet.latest
    return Assignment(title=revision.title, revision=revision, mode=choice.mode)


def _gone() -> Refused:
    return Refused(
        "gone", _("What this link opened has been deleted. The teacher can choose another sheet.")
    )
