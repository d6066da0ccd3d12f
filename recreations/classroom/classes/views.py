"""Starting a class, and looking after it."""

from copy import copy

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_POST

from puzzles.engines.limits import Limit
from puzzles.engines.messages import _
from puzzles.services import exporting, quotas
from puzzles.services.downloads import download
from recreations.accounts.models import User
from recreations.classroom.access import Request, may_teach, taught_class
from recreations.classroom.classes import deletion, membership, records, sample
from recreations.classroom.classes.forms import ClassForm, NewClassForm, TeacherForm
from recreations.classroom.gradebook.totals import totals_of
from recreations.classroom.models import Classroom
from recreations.classroom.models.people import new_code
from recreations.classroom.written import reviews
from recreations.sheets.stock import lessons_by_subject

CLASSES = Limit(
    "RECREATIONS_MAX_CLASSES",
    100,
    _("You already teach the limit of %(limit)s classes."),
)


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "classroom/classes/home.html")
    if request.user.is_pupil:
        return redirect("classroom:my-work")
    context = {
        "classes": Classroom.objects.taught_by(request.user),
        "memberships": request.user.memberships.current().select_related("classroom"),
    }
    return render(request, "classroom/classes/home.html", context)


@may_teach
def create(request: Request) -> HttpResponse:
    form = NewClassForm(request.POST or None, initial={"time_zone": settings.TIME_ZONE})
    if form.is_valid():
        form.instance.language = get_language()
        return redirect("classroom:roster", _start(form.instance, request.user).pk)
    return render(request, "classroom/classes/new.html", {"form": form})


@transaction.atomic
def _start(classroom: Classroom, teacher: User) -> Classroom:
    """A form that is sent again finds the class that it made, which is still empty."""
    User.objects.select_for_update().get(pk=teacher.pk)
    empty = Classroom.objects.taught_by(teacher).filter(members=None, assignments=None)
    if twin := empty.filter(name=classroom.name, time_zone=classroom.time_zone).first():
        return twin
    CLASSES.check(teacher.classes_taught.count() + 1)
    return membership.found(classroom, teacher)


@may_teach
@require_POST
def open_sample(request: Request) -> HttpResponse:
    quotas.throttle(request, request.user)
    classroom = sample.sample_class(request.user)
    return redirect(classroom.assignments.first() or classroom)


@taught_class
def overview(request: Request, classroom: Classroom) -> HttpResponse:
    unmarked = reviews.unmarked_in(classroom)
    assignments = list(classroom.assignments.reverse())
    present = set(classroom.members.current().values_list("pk", flat=True))
    tallies = []
    for assignment, totals in zip(assignments, totals_of(assignments).values(), strict=True):
        cells = [cell for pk, cell in totals.items() if pk in present and not cell.total.is_excused]
        finished = sum(cell.is_finished for cell in cells)
        tally = {"pupils": len(cells), "finished": finished, "unmarked": unmarked[assignment.pk]}
        tallies.append((assignment, tally))
    context = {
        "classroom": classroom,
        "tallies": tallies,
        "has_pupils": bool(present),
        "subjects": lessons_by_subject(),
    }
    return render(request, "classroom/classes/overview.html", context)


@taught_class
def edit(request: Request, classroom: Classroom) -> HttpResponse:
    is_inviting = "username" in request.POST
    form = ClassForm(None if is_inviting else request.POST or None, instance=copy(classroom))
    invitation = TeacherForm(request.POST if is_inviting else None)
    if form.is_valid():
        form.save()
    elif invitation.is_valid():
        membership.add_teacher(classroom, invitation.cleaned_data["username"])
    else:
        context = {"classroom": classroom, "form": form, "invitation": invitation}
        return render(request, "classroom/classes/settings.html", context)
    messages.success(request, gettext("Saved."))
    return redirect("classroom:settings", classroom.pk)


@taught_class
@require_POST
def remove_teacher(request: Request, classroom: Classroom, teacher: int) -> HttpResponse:
    leaving = get_object_or_404(classroom.teachers, pk=teacher)
    if leaving == classroom.founder and leaving != request.user:
        raise Http404
    if classroom.teachers.count() == 1:
        messages.error(request, gettext("A class needs a teacher. Add a colleague first."))
        return redirect("classroom:settings", classroom.pk)
    membership.remove_teacher(classroom, leaving)
    if leaving == request.user:
        return redirect("classroom:home")
    return redirect("classroom:settings", classroom.pk)


@taught_class
@require_POST
def change_code(request: Request, classroom: Classroom) -> HttpResponse:
    Classroom.objects.filter(pk=classroom.pk).update(code=new_code())
    messages.success(request, gettext("The old code and link no longer work."))
    return redirect("classroom:pupils", classroom.pk)


@taught_class
def export(request: Request, classroom: Classroom) -> HttpResponseBase:
    size = records.size_of(classroom.members.all())
    content = exporting.export(request.user.pk, size, records.of_class, classroom.pk)
    return download(content, classroom.name, "json", "application/json")


@taught_class
def delete(request: Request, classroom: Classroom) -> HttpResponse:
    if request.method != "POST":
        return render(request, "classroom/classes/delete.html", {"classroom": classroom})
    deletion.delete_class(classroom)
    messages.success(request, gettext("The class has been deleted."))
    return redirect("classroom:home")
