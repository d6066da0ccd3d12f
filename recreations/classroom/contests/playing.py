"""A contestant's own page: choosing a team, and then the team's questions."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from puzzles.engines.messages import InputError
from puzzles.services import quotas
from recreations.classroom.access import Request, own_assignment
from recreations.classroom.contests import teams
from recreations.classroom.contests.entry import may_see_questions
from recreations.classroom.contests.scoring import Score
from recreations.classroom.contests.views import lineup, locked, team_named
from recreations.classroom.models import Arrangement, Team
from recreations.classroom.models.contests import Phase
from recreations.classroom.work.standing import progress_on
from recreations.classroom.work.steps import places_of

TeamForm = forms.modelform_factory(Team, fields=["name"])


def page(request: Request, arrangement: Arrangement) -> HttpResponse:
    assignment, team = arrangement.assignment, arrangement.team
    contest, members = assignment.contest, lineup(assignment.contest)
    context = {
        "arrangement": arrangement,
        "assignment": assignment,
        "contest": contest,
        "mates": members[team] if team else [],
    }
    if team and may_see_questions(arrangement):
        [progress] = progress_on(arrangement)
        context |= {
            "score": Score(contest, team, progress.standings),
            "places": places_of(progress),
            "revision": assignment.revision,
        }
        return render(request, "classroom/contests/questions.html", context)
    context |= {
        "teams": [each for each in members.items() if each[0]],
        "may_choose": contest.pupils_choose and contest.phase != Phase.OVER,
        "form": TeamForm(use_required_attribute=False),
    }
    return render(request, "classroom/contests/lobby.html", context)


@own_assignment
@require_POST
def choose_team(request: Request, arrangement: Arrangement) -> HttpResponse:
    quotas.WRITES.take(request.user.pk)
    form, wanted = TeamForm(request.POST), request.POST.get("team", "")
    try:
        with transaction.atomic():
            contest = locked(arrangement.assignment)
            arrangement.refresh_from_db(fields=["team"])
            team: Team | None
            if wanted == "new":
                team = teams.found(contest, form.cleaned_data["name"] if form.is_valid() else "")
            else:
                team = team_named(contest, wanted) if wanted else None
            teams.choose(contest, arrangement, team)
    except InputError as error:
        messages.error(request, error.message.render(gettext))
    return redirect(arrangement)
