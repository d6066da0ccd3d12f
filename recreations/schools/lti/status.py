"""The teacher's page about a class's course: its roster, and the marks that have not arrived."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext

from puzzles.jobs.models import Worker
from recreations.classroom.access import Request, taught_class
from recreations.classroom.models import Assignment, Classroom
from recreations.schools.lti import marks
from recreations.schools.models import Course, Delivery, Link


@dataclass
class Column:
    assignment: Assignment
    link: Link
    arrived: int
    waiting: list[marks.Mark]


@taught_class
def page(request: Request, classroom: Classroom) -> HttpResponse:
    course = get_object_or_404(Course, classroom=classroom)
    if request.method == "POST":  # which makes the class's links due, as any edit does
        Delivery.objects.filter(link__course=course).update(retry_at=None)
        course.enrolments.filter(identity__is_teacher=False).update(launched_at=None)
        Course.objects.filter(pk=course.pk).update(due_at=timezone.now())
        messages.success(request, gettext("It will be done in a few seconds. Reload to see."))
        return redirect("schools:course", classroom.pk)
    columns, unlinked = [], []
    for assignment in classroom.assignments.reverse().prefetch_related("links"):
        if not assignment.links.all():
            unlinked.append(assignment)
        for link in assignment.links.all():
            link.course = course
            found = list(marks.marks_of(link, assignment))
            waiting = [each for each in found if not each.has_arrived]
            columns.append(Column(assignment, link, len(found) - len(waiting), waiting))
    context = {
        "classroom": classroom,
        "course": course,
        "columns": columns,
        "unlinked": unlinked,
        "has_worker": Worker.objects.alive().exists(),
        "identity": request.user.identities.filter(platform=course.platform_id).first(),
    }
    return render(request, "schools/course.html", context)
