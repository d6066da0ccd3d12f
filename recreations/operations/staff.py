"""The staff page: the services, the last backup, workers, the queue, failures and reports."""

from django.contrib.admin.views.decorators import staff_member_required
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from puzzles.jobs.models import Computation, State, Worker
from puzzles.models import Puzzle
from puzzles.services.people import visitor
from recreations.gallery.models import Report
from recreations.operations import health, last_backup
from recreations.sheets.models import Sheet

SHOWN = 50


@staff_member_required
def overview(request: HttpRequest) -> HttpResponse:
    computations = Computation.objects.select_related("owner").defer("arguments", "puzzle_settings")
    seen = Puzzle.objects.visible_to(visitor(request)).filter(pk=OuterRef("puzzle"))
    sheets = Sheet.objects.visible_to(visitor(request)).filter(pk=OuterRef("sheet"))
    reports = Report.objects.open().select_related("puzzle", "sheet")
    reports = reports.annotate(can_open=Exists(seen) | Exists(sheets))
    context = {
        "checks": health.readiness(),
        "backup": last_backup.read(),
        "workers": Worker.objects.alive().order_by("name"),
        "queued_count": computations.queued().count(),
        "running_count": computations.running().count(),
        "queue": computations.unfinished().order_by("-state", "pk")[:SHOWN],
        "failures": computations.filter(state=State.FAILED).order_by("-finished_at")[:SHOWN],
        "reports": reports[:SHOWN],
    }
    return render(request, "operations/staff.html", context)
