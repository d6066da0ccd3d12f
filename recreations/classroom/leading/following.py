"""The pupil's side of a led lesson: the one poll of an assignment's pages."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.decorators import login_required
from django.db.models import F, Q, QuerySet
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseForbidden,
    JsonResponse,
)
from django.urls import Resolver404, resolve, reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from puzzles.engines.messages import Json
from puzzles.services.prepared import Prepared
from recreations.accounts.models import User
from recreations.accounts.sessions import SessionStore
from recreations.classroom.access import CARD_PAGE, Request
from recreations.classroom.contests import clock
from recreations.classroom.models import Arrangement, Mode, Pace
from recreations.classroom.models.assignments import open_to

Handler = Callable[[HttpRequest], HttpResponseBase]
UNCACHED = {"Cache-Control": "no-store, private"}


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


@Prepared
def _followed(user: int, assignment: str) -> QuerySet[Any]:
    own = Arrangement._base_manager.filter(
        open_to(user), assignment=assignment, member__user__is_active=True
    )
    joined = own.select_related("assignment__pace", "assignment__contest", "team")
    return joined.annotate(password=F("member__user__password"))


@lru_cache(4096)
def _session_hash(password: str, secret: str) -> str:
    return User(password=password).get_session_auth_hash()


def poll(request: HttpRequest, pk: str) -> HttpResponse:
    """Two queries: the session, and one that also does the work of `request.user`."""
    session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    user = session.get(SESSION_KEY)
    if user and (arrangement := _followed.first_shared(int(user), pk)):
        # A replaced card changes the password, which ends the sessions that the old one began.
        expected = _session_hash(arrangement.password, settings.SECRET_KEY)
        if constant_time_compare(session.get(HASH_SESSION_KEY, ""), expected):
            return JsonResponse(state_of(arrangement), headers=UNCACHED)
    return HttpResponseForbidden(headers=UNCACHED)


def answer_polls(respond: Handler) -> Handler:
    """Most of a school's requests are polls, and they need none of the middleware after this."""
    before = reverse("classroom:live-lessons")

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method == "GET" and request.path.startswith(before):
            with suppress(Resolver404):
                match = resolve(request.path_info)
                if match.func is poll:
                    request.resolver_match = match
                    return poll(request, **match.kwargs)
        return respond(request)

    return middleware


def offer_of(arrangements: Iterable[Arrangement]) -> Json:
    """For "My assignments": the lessons that are being led now."""
    lessons = [
        {"title": each.assignment.title, "url": each.step_url(each.step or 1)}
        for each in arrangements
        if Pace.of(each.assignment).is_live
    ]
    return {"url": reverse("classroom:live-lessons"), "lessons": lessons}


@Prepared
def _led(user: int) -> QuerySet[Arrangement]:
    led = Q(assignment__mode=Mode.LED) | Q(assignment__pace__isnull=False)
    mine = Arrangement.objects.filter(open_to(user), led).order_by("assignment")
    return mine.select_related("assignment__pace")


@never_cache
@login_required(login_url=CARD_PAGE)
def live_lessons(request: Request) -> HttpResponse:
    return JsonResponse(offer_of(_led.all(request.user.pk)))
