"""The pupil's side of a led lesson: the one poll of an assignment's pages."""

from collections.abc import Iterable

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.decorators import login_required
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden, JsonResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from puzzles.engines.messages import Json
from recreations.accounts.models import User
from recreations.classroom.access import CARD_PAGE, Request
from recreations.classroom.contests import clock
from recreations.classroom.models import Arrangement, Mode, Pace
from recreations.classroom.models.assignments import open_to


def state_of(arrangement: Arrangement) -> Json:
    """What a pupil's page follows. Every device asks for it all the time, so it makes no query."""
    hold = Pace.of(arrangement.assignment).hold
    state: Json = {"first": hold.first, "last": hold.last, "paused": hold.is_paused}
    state["revision"] = arrangement.assignment.revision_id
    if arrangement.assignment.is_contest:
        team = arrangement.team
        state["contest"] = clock.reading_of(arrangement.assignment.contest) | {
            "team": team and team.pk,
            "changes": team.changes if team else {},
        }
    return state


@never_cache
def poll(request: HttpRequest, pk: str) -> HttpResponse:
    """Two queries: the session, and one that also does the work of `request.user`."""
    session = request.session
    if SESSION_KEY not in session:
        return HttpResponseForbidden()
    own = Arrangement._base_manager.filter(
        open_to(User(pk=session[SESSION_KEY])), assignment=pk, member__user__is_active=True
    )
    joined = own.select_related("assignment__pace", "assignment__contest", "team")
    for arrangement in joined.annotate(password=F("member__user__password")):
        # A replaced card changes the password, which ends the sessions that the old one began.
        expected = User(password=arrangement.password).get_session_auth_hash()
        if constant_time_compare(session.get(HASH_SESSION_KEY, ""), expected):
            return JsonResponse(state_of(arrangement))
    return HttpResponseForbidden()


def offer_of(arrangements: Iterable[Arrangement]) -> Json:
    """For "My assignments": the lessons that are being led now."""
    lessons = [
        {"title": each.assignment.title, "url": each.step_url(each.step or 1)}
        for each in arrangements
        if Pace.of(each.assignment).is_live
    ]
    return {"url": reverse("classroom:live-lessons"), "lessons": lessons}


@never_cache
@login_required(login_url=CARD_PAGE)
def live_lessons(request: Request) -> HttpResponse:
    led = Q(assignment__mode=Mode.LED) | Q(assignment__pace__isnull=False)
    mine = Arrangement.objects.filter(open_to(request.user), led).order_by("assignment")
    return JsonResponse(offer_of(mine.select_related("assignment__pace")))
