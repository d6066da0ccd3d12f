from copy import copy

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from puzzles.services import quotas
from recreations.classroom.access import Request, may_teach, taught_assignment, taught_class
from recreations.classroom.assignments.dealing import deal, kept_for_paper
from recreations.classroom.assignments.forms import (
    ArrangementForm,
    AssignmentForm,
    NewAssignmentForm,
)
from recreations.classroom.assignments.setting import set_sheet
from recreations.classroom.assignments.updating import Update, newer_sheets
from recreations.classroom.classes.deletion import delete_assignment
from recreations.classroom.marking.preview import Preview
from recreations.classroom.models import Arrangement, Assignment, Classroom
from recreations.classroom.models.assignments import CONTESTS, Mode
from recreations.classroom.work.standing import Progress
from recreations.sheets import saving
from recreations.sheets.models import Sheet
from recreations.sheets.readers import may_read_notes
from recreations.sheets.stock import lessons_by_subject, units

MAX_OWN_LISTED = 12
FIRST_PAGES: dict[str, str] = {
    Mode.LED: "classroom:lead",
    **dict.fromkeys(CONTESTS, "classroom:contest"),
}
SENT_WITH = ("shown", "own_level")


@taught_class
def choose(request: Request, classroom: Classroom) -> HttpResponse:
    if lesson := units().get(request.GET.get("lesson", "")):
        query = {"class": classroom.pk}
        return redirect(reverse("classroom:assign-sheet", args=[lesson.sheet.pk], query=query))
    context = {
        "classroom": classroom,
        "own": Sheet.objects.owned_by(request.user)[:MAX_OWN_LISTED],
        "subjects": lessons_by_subject(),
    }
    return render(request, "classroom/assignments/choose.html", context)


@never_cache
@may_teach
def create(request: Request, pk: str) -> HttpResponse:
    sheet = get_object_or_404(Sheet.objects.visible_to(request.user), pk=pk)
    taught = list(Classroom.objects.taught_by(request.user))
    named = (request.POST.getlist("classes") or [request.GET.get("class", "")])[0]
    chosen = [each for each in taught if each.pk == named or len(taught) == 1]
    revision = sheet.latest
    form = NewAssignmentForm(
        request.POST or None,
        instance=Assignment(title=revision.title, revision=revision),
        teacher=request.user,
        initial={"classes": chosen},
    )
    preview = None
    with timezone.override(chosen[0].zone if chosen else None):
        if form.is_valid():
            preview = Preview(form.instance, form.applied_to, form.warnings())
            if preview.is_confirmed(request.POST):
                quotas.throttle(request, request.user)
                return _set(request, sheet, form)
        context = {"sheet": sheet, "form": form, "preview": preview, "taught": taught}
        return render(request, "classroom/assignments/new.html", context)


@transaction.atomic
def _set(request: Request, sheet: Sheet, form: NewAssignmentForm) -> HttpResponse:
    # Locked, so that an autosave cannot replace the revision while it is being pinned.
    revision = Sheet.objects.select_for_update().get(pk=sheet.pk).latest
    ignored = ("csrfmiddlewaretoken", "confirm", "classes")
    sent = sorted(each for each in request.POST.lists() if each[0] not in ignored)
    assignments = form.assignments()
    for assignment in assignments:
        # The id comes from what was sent, so that sending it twice sets the work once.
        assignment.pk = salted_hmac(assignment.classroom.pk, f"{sheet.pk}{sent}").hexdigest()[:20]
        if Assignment._base_manager.filter(pk=assignment.pk).exists():
            continue
        # A class's teachers read its key, so another's sheet is set through a copy.
        if not (revision.sheet.slug or revision.sheet.owner == request.user):
            with_notes = may_read_notes(request.user, sheet, request.GET.get("key", ""))
            revision = saving.copy(revision, request.user, with_notes=with_notes).latest
        assignment.revision = revision
        set_sheet(assignment)
    if (count := len(assignments)) > 1:
        done = ngettext("It is set for %(count)s class.", "It is set for %(count)s classes.", count)
        messages.success(request, done % {"count": count})
    first = assignments[0]
    return redirect(FIRST_PAGES.get(first.mode, "classroom:grid"), first.pk)


@taught_assignment
def edit(request: Request, assignment: Assignment) -> HttpResponse:
    form = AssignmentForm(request.POST or None, instance=copy(assignment))
    preview = None
    if form.is_valid():
        preview = Preview(assignment, form.applied_to, form.warnings())
        if preview.is_confirmed(request.POST):
            quotas.throttle(request, request.user)
            return _to_grid(request, form.save())
    context = {
        "classroom": assignment.classroom,
        "assignment": assignment,
        "form": form,
        "preview": preview,
    }
    return render(request, "classroom/assignments/edit.html", context)


@taught_assignment
@require_POST
def edit_sheet(request: Request, assignment: Assignment) -> HttpResponse:
    """The teacher's own sheet; or else their copy of it, which the assignment can then follow."""
    pinned, own = assignment.revision, Sheet.objects.owned_by(request.user)
    sheet = own.filter(pk=pinned.sheet_id).first() or own.filter(forked_from=pinned).first()
    return redirect("sheets:edit", (sheet or saving.copy(pinned, request.user, with_notes=True)).pk)


@taught_assignment
def update(request: Request, assignment: Assignment, sheet: str) -> HttpResponse:
    if sheet not in [each.pk for each in newer_sheets(assignment, request.user)]:
        if sheet != assignment.revision.sheet_id:
            raise Http404
        return redirect(assignment)
    if request.method == "POST":
        with transaction.atomic():
            assignment = Assignment.objects.select_for_update().get(pk=assignment.pk)
            change, preview = _preview_update(request, assignment, sheet, lock=True)
            if request.POST.get("confirm") == preview.digest:
                change.save()
                messages.success(request, gettext("The assignment now has the sheet's changes."))
                return _to_grid(request, assignment)
    else:
        change, preview = _preview_update(request, assignment, sheet)
    context = {
        "classroom": assignment.classroom,
        "assignment": assignment,
        "update": change,
        "preview": preview,
    }
    return render(request, "classroom/assignments/update.html", context)


def _preview_update(
    request: Request, assignment: Assignment, sheet: str, *, lock: bool = False
) -> tuple[Update, Preview]:
    sheets = Sheet.objects.select_for_update() if lock else Sheet.objects.all()
    change = Update(assignment, sheets.get(pk=sheet).latest, request.user)
    return change, Preview(assignment, change.applied_to, change.warnings(), about=change.version)


@taught_assignment
def arrange(request: Request, assignment: Assignment) -> HttpResponse:
    """Levels, extensions and excuses. A pupil who joined too late is included by getting one."""
    known = {each.member_id: each for each in assignment.arrangements.all()}
    forms = []
    for member in assignment.classroom.members.current():
        arrangement = known.get(member.pk) or Arrangement()
        arrangement.assignment, arrangement.member = assignment, member
        # Someone who joined after the page was opened is not in it.
        sent = (
            request.POST if request.POST.keys() & {f"{member.pk}-{n}" for n in SENT_WITH} else None
        )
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
