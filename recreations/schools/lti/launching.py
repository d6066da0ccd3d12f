"""From a click in a course to a page here: `login`, the platform, `launch`, and `enter`.

The site is never used inside a frame, where browsers withhold its cookies. A framed `login` offers
a new window, so every cookie is first-party. Only choosing a sheet stays in the frame.
"""

import secrets
from datetime import timedelta
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.contrib import auth, messages
from django.core import signing
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from puzzles.engines.messages import _
from recreations.accounts.models import User
from recreations.classroom.assignments.dealing import deal
from recreations.classroom.cards.views import StayForm, sign_pupil_in
from recreations.classroom.models import Assignment, Classroom
from recreations.pages.context import site_url
from recreations.schools.lti import choosing, links, people
from recreations.schools.lti.claims import Claims, Refused, identifier
from recreations.schools.lti.pages import for_a_platform
from recreations.schools.models import Launch, Platform

COOKIE = "lti_browser"
MAX_AGE = timedelta(minutes=10)
LOGIN_FIELDS = ("iss", "client_id", "login_hint", "lti_message_hint", "target_link_uri")


@never_cache
def jwks(request: HttpRequest) -> HttpResponse:
    from recreations.schools.lti.client import public_keys

    return JsonResponse(public_keys())


@for_a_platform
def login(request: HttpRequest) -> HttpResponse:
    sent = request.POST or request.GET
    given = {name: sent[name] for name in LOGIN_FIELDS if name in sent}
    platform = _platform_named(given)
    target = given.get("target_link_uri", "").partition("?")[0]
    is_choosing = target.rstrip("/").endswith(reverse("schools:choose").rstrip("/"))
    if request.headers.get("Sec-Fetch-Dest", "document") != "document" and not is_choosing:
        address = reverse("schools:login", query=given)
        return render(request, "schools/new_window.html", {"address": address})
    cookie, nonce = secrets.token_urlsafe(), secrets.token_hex()
    asked = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": site_url(request) + reverse("schools:launch"),
        "state": signing.dumps([platform.pk, nonce, _digest(cookie)], salt=__name__),
        "nonce": nonce,
    } | {name: given[name] for name in ("login_hint", "lti_message_hint") if name in given}
    joiner = "&" if urlsplit(platform.auth_url).query else "?"
    response = HttpResponseRedirect(platform.auth_url + joiner + urlencode(asked))
    # Ties the launch to this browser. Each has its own, since several may be under way.
    response.set_cookie(
        f"{COOKIE}_{nonce[:8]}",
        cookie,
        max_age=MAX_AGE,
        path="/lti/",
        secure=bool(settings.SESSION_COOKIE_SECURE),
        httponly=True,
        samesite="Lax",
    )
    return response


def _platform_named(given: dict[str, str]) -> Platform:
    found = Platform.objects.connected().filter(issuer=identifier(given, "iss"))
    if "client_id" in given:
        found = found.filter(client_id=identifier(given, "client_id"))
    if len(found) != 1 or "login_hint" not in given:
        raise _not_connected()
    return found[0]


def _not_connected() -> Refused:
    return Refused(
        "unknown", _("This platform is not connected to the site. Its staff can do that.")
    )


def _digest(cookie: str) -> str:
    return salted_hmac(__name__, cookie, algorithm="sha256").hexdigest()[:32]


@for_a_platform
def launch(request: HttpRequest) -> HttpResponse:
    from recreations.schools.lti.verifying import verified

    if error := request.POST.get("error"):
        reason = request.POST.get("error_description") or error
        raise Refused("platform", _("The platform answered: %(answer)s"), answer=reason[:200])
    try:
        state = request.POST.get("state", "")
        pk, nonce, browser = signing.loads(state, salt=__name__, max_age=MAX_AGE)
    except signing.SignatureExpired:
        raise _too_old() from None
    except signing.BadSignature:
        raise Refused("no-launch", _("Open this from inside a course.")) from None
    if (platform := Platform.objects.connected().filter(pk=pk).first()) is None:
        raise _not_connected()
    claims = verified(platform, request.POST.get("id_token", ""), nonce)
    try:
        with transaction.atomic():
            accepted = Launch.objects.create(
                nonce=nonce,
                platform=platform,
                ticket=_ticket(),
                browser=browser,
                claims=claims.data,
            )
    except IntegrityError:
        raise _used() from None
    if claims.is_choosing:
        return choosing.begin(request, accepted)
    # The platform's POST came from another site, and so with no cookies. This GET has them.
    return HttpResponseRedirect(reverse("schools:enter", args=[accepted.ticket]), status=303)


def _ticket() -> str:
    return secrets.token_urlsafe()


def _too_old() -> Refused:
    return Refused("expired", _("This launch has expired."))


def _used() -> Refused:
    return Refused("replayed", _("This launch has been used already."))


@for_a_platform
def enter(request: HttpRequest, ticket: str) -> HttpResponse:
    if (accepted := Launch.objects.filter(ticket=ticket).first()) is None:
        raise _used()
    if accepted.created_at < timezone.now() - MAX_AGE:
        raise _too_old()
    claims, cookie = Claims(accepted.claims), f"{COOKIE}_{accepted.nonce[:8]}"
    is_same = constant_time_compare(accepted.browser, _digest(request.COOKIES.get(cookie, "")))
    if claims.is_choosing or not is_same:
        raise Refused(
            "other-browser",
            _(
                "This launch began in another browser, or this one keeps no cookies for the site. "
                "Allow them, or have the link open in a new window."
            ),
        )
    form = StayForm(request)
    if claims.person.is_pupil and "whose" in form.fields and request.method != "POST":
        context = {"name": claims.person.shown_name, "form": form}
        return render(request, "schools/whose.html", context)
    with transaction.atomic():
        if not Launch.objects.filter(ticket=ticket).update(ticket=_ticket(), claims={}):
            raise _used()
        course = people.course_of(accepted.platform, claims)
        user = people.admit(course, claims.person).user
        assignment = links.assignment_for(course, claims)
        _sign_in(request, user)
        response = redirect(_landing(request, people.class_of(course), assignment, user))
    response.delete_cookie(cookie, path="/lti/", samesite="Lax")
    return response


def _sign_in(request: HttpRequest, user: User) -> None:
    if request.user == user:
        return
    if user.is_pupil:
        sign_pupil_in(request, user, stay="stay" in request.POST)
    else:
        auth.login(request, user, backend=settings.AUTHENTICATION_BACKENDS[0])
        request.session.set_expiry(0)


def _landing(
    request: HttpRequest, classroom: Classroom, assignment: Assignment | None, user: User
) -> str:
    if not user.is_pupil:
        return (assignment or classroom).get_absolute_url()
    if assignment:
        member = classroom.members.get(user=user)
        place = assignment.arrangements.filter(member=member)
        if not place.exists():  # they joined after the due date
            deal(assignment, [member])
        if not assignment.has_opened:
            messages.info(request, gettext("This assignment has not opened yet."))
        elif arrangement := place.first():
            return arrangement.get_absolute_url()
        else:
            messages.info(request, gettext("This assignment is for other pupils."))
    return reverse("classroom:my-work")
