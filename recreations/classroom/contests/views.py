"""The teacher's pages of a contest: the console, and the projector's scoreboard."""

from collections import defaultdict
from copy import copy

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from puzzles.engines.messages import InputError, Json, _
from recreations.classroom.access import Request, taught_assignment
from recreations.classroom.contests import clock, teams
from recreations.classroom.contests.forms import ContestForm
from recreations.classroom.contests.scoring import scoreboard
from recreations.classroom.live import live_page
from recreations.classroom.models import Arrangement, Assignment, Contest, Team
from recreations.classroom.models.contests import Phase
from recreations.learning.models import Variant
from recreations.learning.variants import making


def contest_of(assignment: Assignment) -> Contest:
    if not assignment.is_contest:
        raise Http404
    return assignment.contest


def lineup(contest: Contest) -> dict[Team | None, list[Arrangement]]:
    """Each team's members; and under None, those who have no team."""
    members = defaultdict(list)
    for pupil in teams.entrants(contest).select_related("team"):
        members[pupil.team].append(pupil)
    return {team: members[team] for team in [*contest.teams.all(), None]}


@taught_assignment
def console(request: Request, assignment: Assignment) -> HttpResponse:
    contest = contest_of(assignment)
    form = ContestForm(request.POST or None, instance=copy(contest))
    if form.is_valid():
        form.save()
        messages.success(request, gettext("Saved."))
        return redirect(request.path)
    variants = Variant.objects.filter(exercise__assignment=assignment)
    making.collect(variants)
    members = lineup(contest)
    context: Json = {
        "contest": contest,
        "form": form,
        "loose": members.pop(None),
        "teams": list(members.items()),
        "scores": scoreboard(contest) if contest.started_at else [],
        "is_being_made": variants.pending().exists(),
        "has_failures": variants.failed().filter(tasks__isnull=False).exists(),
    }
    return live_page(request, "classroom/contests/console", assignment, **context)


@taught_assignment
def projected(request: Request, assignment: Assignment) -> HttpResponse:
    contest = contest_of(assignment)
    context: Json = {
        "contest": contest,
        "teams": [each for each in lineup(contest).items() if each[0]],
        "scores": scoreboard(contest, contest.frozen_at if contest.is_frozen else None),
    }
    return live_page(request, "classroom/contests/scoreboard", assignment, **context)


@taught_assignment
def read_clock(request: Request, assignment: Assignment) -> HttpResponse:
    return JsonResponse(clock.reading_of(contest_of(assignment)))


@taught_assignment
@require_POST
def command(request: Request, assignment: Assignment) -> HttpResponse:
    try:
        with transaction.atomic():
            _carry_out(locked(assignment), request.POST)
    except InputError as error:
        messages.error(request, error.message.render(gettext))
    return redirect("classroom:contest", assignment.pk)


def locked(assignment: Assignment) -> Contest:
    contests = Contest.objects.select_for_update().select_related("assignment")
    return get_object_or_404(contests, pk=assignment.pk)


def team_named(contest: Contest, key: str) -> Team:
    if team := {str(each.pk): each for each in contest.teams.all()}.get(key):
        return team
    raise InputError("gone", _("That team no longer exists."))


def _carry_out(contest: Contest, sent: QueryDict) -> None:
    verb, _colon, subject = sent.get("do", "").partition(":")
    ticked = [each for each in teams.entrants(contest) if str(each.pk) in sent.getlist("pupil")]
    match verb:
        case "start" if not teams.entrants(contest).exclude(team=None).exists():
            raise InputError("no-teams", _("Form the teams first."))
        case "start":
            clock.start(contest)
        case "add-time":
            clock.add_time(contest, subject)
        case "stop":
            clock.stop(contest)
        case "freeze" | "unfreeze":
            clock.freeze(contest, is_frozen=verb == "freeze")
        case "draw" if contest.phase != Phase.WAITING:
            raise InputError("started", _("The contest has started, so the teams cannot be drawn."))
        case "draw":
            teams.draw(contest, ticked or list(teams.entrants(contest)))
        case "rename":
            teams.rename(contest, team_named(contest, subject))
        case "place" | "new-team" | "take-out" if not ticked:
            raise InputError("nobody", _("Tick some pupils first."))
        case "place" | "new-team" | "take-out":
            team = None
            if verb != "take-out":
                team = team_named(contest, subject) if subject else teams.found(contest)
            for pupil in ticked:
                teams.place(contest, pupil, team)
        case _:
            raise Http404
