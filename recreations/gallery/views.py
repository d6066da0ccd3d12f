from django import forms
from django.contrib import messages
from django.contrib.admin.views.decorators import staff_member_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from puzzles.models import Puzzle
from puzzles.services import quotas, saving
from puzzles.services.paging import page_of
from puzzles.services.people import visitor
from puzzles.views.lookup import visible_revision
from recreations.accounts.models import User
from recreations.gallery.captions import captioned
from recreations.gallery.challenges import ChallengeFilter
from recreations.gallery.models import Report
from recreations.gallery.search import PAGE, Search
from recreations.sheets.models import Sheet
from recreations.subjects import subjects

LEADING = 10
REPORTS = quotas.Rate("RECREATIONS_RATE_REPORTS", 60, 3600)


class ReportForm(forms.ModelForm[Report]):
    class Meta:
        model = Report
        fields = ["reason"]
        widgets = {"reason": forms.Textarea({"rows": 4})}


def gallery(request: HttpRequest) -> HttpResponse:
    search = Search.of(request.GET)
    page = search.page(request)
    wanted = ChallengeFilter.of(request.GET, search)
    leading = list(wanted.matches(visitor(request))[: LEADING + 1]) if page.number == 1 else []
    context = {
        "search": search,
        "filter": wanted,
        "challenges": leading[:LEADING],
        "has_more_challenges": len(leading) > LEADING,
        "references": [
            each.reference_template
            for each in subjects()
            if each.reference_template and search.kind in ("", each.label) and page.number == 1
        ],
        "page": page,
        "tiles": captioned(page.object_list),
    }
    return render(request, "gallery/gallery.html", context)


def challenges(request: HttpRequest) -> HttpResponse:
    wanted = ChallengeFilter.of(request.GET, Search.of(request.GET))
    page = page_of(wanted.matches(visitor(request)), request, PAGE)
    context = {"search": wanted.search, "filter": wanted, "page": page}
    return render(request, "gallery/challenges.html", context)


def author(request: HttpRequest, username: str) -> HttpResponse:
    if not username.isprintable():
        raise Http404
    person = get_object_or_404(User, username=username, is_guest=False, is_pupil=False)
    page = page_of(person.puzzles.public(), request, PAGE)
    context = {"person": person, "page": page, "tiles": captioned(page.object_list)}
    return render(request, "gallery/author.html", context)


def report(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    puzzle = visible_revision(request, puzzle_id).puzzle
    return _report(request, Report(puzzle=puzzle, reporter=visitor(request)))


def report_sheet(request: HttpRequest, pk: str) -> HttpResponse:
    sheet = get_object_or_404(Sheet.objects.visible_to(visitor(request)), pk=pk)
    return _report(request, Report(sheet=sheet, reporter=visitor(request)))


def _report(request: HttpRequest, draft: Report) -> HttpResponse:
    form = ReportForm(request.POST if request.method == "POST" else None, instance=draft)
    if form.is_valid():
        REPORTS.take(quotas.address_of(request))
        form.save()
        messages.success(request, gettext("Thank you. The staff will look at it."))
        return redirect(draft.about)
    return render(request, "gallery/report.html", {"thing": draft.about, "form": form})


@staff_member_required
@require_POST
def moderate(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    """Hides the puzzle or shows it again, and closes its reports either way."""
    puzzle = get_object_or_404(Puzzle.objects.existing(), pk=puzzle_id)
    hide = "hide" in request.POST
    saving.update(puzzle, hidden_at=timezone.now() if hide else None)
    puzzle.reports.filter(closed_at=None).update(closed_at=timezone.now())
    done = gettext("The puzzle is hidden.") if hide else gettext("The puzzle stays in view.")
    messages.success(request, done)
    return redirect("staff")


@staff_member_required
@require_POST
def moderate_sheet(request: HttpRequest, pk: str) -> HttpResponse:
    sheet = get_object_or_404(Sheet.objects.existing(), pk=pk)
    hide = "hide" in request.POST
    Sheet.objects.filter(pk=pk).update(hidden_at=timezone.now() if hide else None)
    sheet.reports.filter(closed_at=None).update(closed_at=timezone.now())
    done = gettext("The sheet is hidden.") if hide else gettext("The sheet stays in view.")
    messages.success(request, done)
    return redirect("staff")
