"""What a contest opens to a pupil, and what it closes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from puzzles.engines.messages import _, notice
from recreations.classroom.models import Arrangement, Assignment
from recreations.pages.errors import refuse

CLOSED = notice("contest", _("This part of the site is closed while your contest runs."))
# All else can work an answer out, give one away, or mark it without counting the attempt.
OPEN_NAMESPACES = {"", "accounts", "admin", "articles", "classroom", "schools"}
OPEN_VIEWS = {"sheets:picture", "sheets:puzzle"}


def may_see_questions(arrangement: Arrangement) -> bool:
    """Those of a contest are for its teams, from the start."""
    assignment = arrangement.assignment
    return not assignment.is_contest or bool(assignment.due_at and arrangement.team_id)


def _is_open(request: HttpRequest) -> bool:
    match = request.resolver_match
    if match is None or request.path.startswith("/api/"):
        return False
    return match.namespace in OPEN_NAMESPACES or match.view_name in OPEN_VIEWS


class CloseLabsToContestants(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if _is_open(request) or not request.user.is_authenticated:
            return None
        running = Assignment.objects.filter(
            arrangements__member__user=request.user,
            arrangements__member__left_at=None,
            arrangements__is_excused=False,
            arrangements__team__isnull=False,
            due_at__gt=timezone.now(),
        )
        if (contest := running.first()) is None:
            return None
        if request.method == "GET" and "text/html" in request.headers.get("Accept", ""):
            return render(
                request, "classroom/contests/closed.html", {"assignment": contest}, status=403
            )
        return refuse(request, 403, CLOSED)
