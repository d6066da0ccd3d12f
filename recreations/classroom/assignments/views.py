from copy import copy

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from puzzles.services import quotas
from recreations.classroom.access import Request, taught_assignment, taught_class
from recreations.classroom.assignments import drafts
from recreations.classroom.assignments.dealing import deal, kept_for_paper
from recreations.classroom.assignments.forms import ArrangementForm, AssignmentForm
from recreations.classroom.classes.deletion import delete_assignment
from recreations.classroom.marking.preview import Preview
from recreations.classroom.models import Arrangement, Assignment, Classroom
from recreations.classroom.work.standing import Progress
from recreations.sheets.stock import lessons


@taught_class
def create(request: Request, classroom: Classroom) -> HttpResponse:
    assignment = Assignment(classroom=classroom)
    if request.method != "POST":
        return _compose(request, assignment, is_new=True)
    # The id comes from what was sent, so that sending it twice sets the work once.
    sent = [
        each for each in request.POST.lists() if each[0] not in ("csrfmiddlewaretoken", "confirm")
    ]
    assignment.pk = salted_hmac(classroom.pk, repr(sorted(sent))).hexdigest()[:20]
    with transaction.atomic():
        Classroom.objects.select_for_update().get(pk=classroom.pk)
        if Assignment._base_manager.filter(pk=assignment.pk).exists():
            return redirect(assignment)
        return _compose(request, assignment, is_new=True)


@taught_assignment
def edit(request: Request, assignment: Assignment) -> HttpResponse:
    return _compose(request, assignment, is_new=False)


def _compose(request: Request, assignment: Assignment, *, is_new: bool) -> HttpResponse:
    if "afresh" in request.GET:
        drafts.discard(request)
        return redirect(request.path)
    slug = request.GET.get("lesson", "") if is_new else ""
    draft = None if request.POST else drafts.find(request)
    if draft and slug not in ("", draft["lesson"]):
        draft = None
    lesson = lessons().get(draft["lesson"] if draft else slug)
    form = AssignmentForm(
        request.POST or None, instance=copy(assignment), teacher=request.user, lesson=lesson
    )
    preview = None
    if not form.is_bound:
        chosen = dict.fromkeys(request.GET.getlist("set"), 1)
        offered = {each.field: 1 for each in form.offers if each.field in chosen}
        form.prefill((draft["values"] if draft else {}) | offered)
    elif "choose" in request.POST:
        drafts.keep(request, form.entered(), classroom=str(assignment.classroom), lesson=slug)
        return redirect("classroom:own-puzzles")
    elif form.is_valid():
        preview = Preview(assignment, form.applied_to, form.warnings())
        if preview.is_confirmed(request.POST):
            quotas.throttle(request, request.user)
            try:
                saved = form.save()
            except ValidationError as error:
                form.add_error(None, error)
            else:
                drafts.discard(request)
                return _to_grid(request, saved)
    context = {
        "classroom": assignment.classroom,
        "assignment": None if is_new else assignment,
        "form": form,
        "lesson": lesson,
        "preview": preview,
        "is_restored": draft is not None,
    }
    return render(request, "classroom/assignments/form.html", context)


@taught_assignment
def arrange(request: Request, assignment: Assignment) -> HttpResponse:
    """Levels, extensions and excuses. A pupil who joined too late is included by getting one."""
    known = {each.member_id: each for each in assignment.arrangements.all()}
    forms = []
    for member in assignment.classroom.members.current():
        arrangement = known.get(member.pk) or Arrangement()
        arrangement.assignment, arrangement.member = assignment, member
        # Someone who joined after the page was opened is not in it.
        sent = request.POST if f"{member.pk}-own_level" in request.POST else None
        forms.append(ArrangementForm(sent, instance=arrangement, prefix=member.pk))
    refused, preview = [form for form in forms if form.errors], None
    if request.method == "POST" and not refused:
        changed = [form for form in forms if form.is_bound and form.has_changed()]
        preview = _preview_arrangements(assignment, changed)
        if preview.is_confirmed(request.POST):
            with transaction.atomic():
                for form in changed:
                    form.save()
                deal(assignment)
            messages.success(request, gettext("Saved."))
            return _to_grid(request, assignment)
    context = {
        "classroom": assignment.classroom,
        "assignment": assignment,
        "forms": forms,
        "refused": refused,
        "preview": preview,
    }
    return render(request, "classroom/assignments/arrange.html", context)


def _preview_arrangements(assignment: Assignment, forms: list[ArrangementForm]) -> Preview:
    edited = {form.instance.member_id: form.instance for form in forms}

    def edit(progress: Progress) -> Progress:
        arrangement = edited.get(progress.arrangement.member_id)
        return progress.under(arrangement) if arrangement else progress

    return Preview(assignment, edit, [warning for form in forms for warning in form.warnings()])


def _to_grid(request: Request, assignment: Assignment) -> HttpResponse:
    if kept_for_paper(assignment).exists():
        kept = gettext("Printed puzzles stay as they are. To replace them, open “Sheets and key”.")
        messages.info(request, kept)
    return redirect(assignment)


@taught_assignment
def delete(request: Request, assignment: Assignment) -> HttpResponse:
    if request.method != "POST":
        context = {"classroom": assignment.classroom, "assignment": assignment}
        return render(request, "classroom/assignments/delete.html", context)
    delete_assignment(assignment)
    messages.success(request, gettext("The assignment has been deleted."))
    return redirect(assignment.classroom)
