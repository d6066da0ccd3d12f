"""A teacher says which account here is theirs, by coming from the platform and then signing in."""

from datetime import timedelta

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from puzzles.engines.messages import _
from puzzles.services.quotas import Forbidden
from recreations.accounts.guests import adopt
from recreations.accounts.models import User
from recreations.classroom.access import Request, may_teach
from recreations.classroom.classes import membership
from recreations.classroom.models import Classroom
from recreations.learning.models import Attempt
from recreations.pages.context import site_url
from recreations.schools.accounts import ways_in
from recreations.schools.lti import choosing, people
from recreations.schools.lti.claims import Refused
from recreations.schools.lti.pages import for_a_platform
from recreations.schools.models import Identity

COOKIE = "lti_linking"
MAX_AGE = timedelta(minutes=15)


@for_a_platform
def begin_from_frame(request: HttpRequest) -> HttpResponse:
    # The frame has no CSRF cookie. Without this, another site could offer its owner's identity.
    if request.headers.get("Origin") != site_url(request):
        raise Refused("no-launch", _("Open this from inside a course."))
    return _ask_to_sign_in(request, choosing.teacher_of(choosing.launch_of(request)).identity)


@may_teach
@require_POST
def begin(request: Request, pk: int) -> HttpResponse:
    unlinked = request.user.identities.filter(is_teacher=True, is_linked=False)
    return _ask_to_sign_in(request, get_object_or_404(unlinked, pk=pk))


def _ask_to_sign_in(request: HttpRequest, identity: Identity) -> HttpResponse:
    """In a cookie of its own, since signing in as another user empties the session."""
    auth.logout(request)
    messages.info(request, gettext("Sign in to the account that you already have here."))
    response = redirect_to_login(reverse("schools:link"))
    response.set_signed_cookie(
        COOKIE,
        f"{identity.pk} {identity.user_id}",
        max_age=MAX_AGE,
        path="/lti/",
        secure=bool(settings.SESSION_COOKIE_SECURE),
        httponly=True,
        samesite="Lax",
    )
    return response


@never_cache
@may_teach
def confirm(request: Request) -> HttpResponse:
    pk, user = map(int, str(request.get_signed_cookie(COOKIE, "0 0", max_age=MAX_AGE)).split())
    if (identity := Identity.objects.filter(pk=pk, user=user).first()) is None:
        raise Forbidden("expired", _("That took too long. Begin again from the course."))
    if request.method != "POST":
        return render(request, "schools/link.html", {"identity": identity})
    if "cancel" not in request.POST and identity.user != request.user:
        link(identity, request.user)
        done = gettext("Linked. %(platform)s now opens this account, and lists its sheets.")
        messages.success(request, done % {"platform": identity.platform})
    response = redirect("classroom:home")
    response.delete_cookie(COOKIE, path="/lti/", samesite="Lax")
    return response


@transaction.atomic
def link(identity: Identity, user: User) -> None:
    """An account that has no other way in is merged. Any other gives up only the courses."""
    people.lock(identity.platform)
    old = identity.user
    is_merged = not (ways_in(old) > 1 or old.memberships.exists() or old.is_staff)
    classes = Classroom.objects.taught_by(old)
    for classroom in classes if is_merged else _from_platform(identity):
        membership.add_teacher(classroom, user)
        membership.remove_teacher(classroom, old)
    identity.user, identity.is_linked = user, True
    identity.save()
    if is_merged:
        used = user.saved_comments.values("text")
        old.saved_comments.exclude(text__in=used).update(teacher=user)
        Attempt.objects.filter(reviewer=old).update(reviewer=user)
        adopt(old, user)


def _from_platform(identity: Identity) -> list[Classroom]:
    return list(Classroom.objects.filter(course__enrolments__identity=identity))


@may_teach
@require_POST
def unlink(request: Request, pk: int) -> HttpResponse:
    """Its classes stay with this account. The next launch makes a new one, beside it."""
    identity = get_object_or_404(request.user.identities, pk=pk)
    if ways_in(request.user) < 2:
        raise Http404
    identity.delete()
    return redirect("accounts:home")
