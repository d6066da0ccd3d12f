"""The pupil's side of a led lesson: the one poll of an assignment's pages."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django import db
from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.decorators import login_required
from django.db.models import F, Q, QuerySet
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseForbidden,
    JsonResponse,
    parse_cookie,
)
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from puzzles.engines.messages import Json
from puzzles.services.prepared import Prepared
from recreations.accounts.models import session_hash
from recreations.accounts.sessions import contents_of
from recreations.classroom.access import CARD_PAGE, Request
from recreations.classroom.contests import clock
from recreations.classroom.models import Arrangement, Mode, Pace
from recreations.classroom.models.assignments import open_to

HEADERS = [
    ("Content-Type", "application/json"),
    ("Cache-Control", "no-store, private"),
    ("X-Content-Type-Options", "nosniff"),
]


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


def _state_for(cookies: Mapping[str, str], assignment: str) -> Json | None:
    """Two queries: the session, and one that also does the work of `request.user`."""
    session = contents_of(cookies.get(settings.SESSION_COOKIE_NAME, "")) or {}
    user = session.get(SESSION_KEY)
    if user and (arrangement := _followed.first_shared(int(user), assignment)):
        # A replaced card changes the password, which ends the sessions that the old one began.
        expected = session_hash(arrangement.password, settings.SECRET_KEY)
        if constant_time_compare(session.get(HASH_SESSION_KEY, ""), expected):
            return state_of(arrangement)
    return None


@never_cache
def poll(request: HttpRequest, pk: str) -> HttpResponse:
    state = _state_for(request.COOKIES, pk)
    return JsonResponse(state) if state else HttpResponseForbidden()


def answering_polls(application: WSGIApplication) -> WSGIApplication:
    """Half of a lesson's requests are polls, and Django's handling would triple their cost.

    One that is refused, or fails, is left to `poll`.
    """
    address = re.compile(reverse("classroom:pace", args=["KEY"]).replace("KEY", "([a-z0-9]+)"))

    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        state, found = None, address.fullmatch(environ["PATH_INFO"])
        if found and environ["REQUEST_METHOD"] == "GET":
            with suppress(db.Error, ValueError):
                state = _state_for(parse_cookie(environ.get("HTTP_COOKIE", "")), found[1])
        if state is None:
            return application(environ, start_response)
        body = json.dumps(state).encode()
        start_response("200 OK", [*HEADERS, ("Content-Length", str(len(body)))])
        return [body]

    return respond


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
