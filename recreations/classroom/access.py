"""Who may open what. Every view of a class, or of anything in one, is wrapped by one of these."""

from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from typing import Any, Concatenate, TypeVar

from django.contrib.auth.decorators import login_required
from django.db.models import Model, Q, QuerySet
from django.dispatch import Signal
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone
from django.views.decorators.cache import never_cache

from puzzles.engines.messages import _
from puzzles.services.prepared import Prepared
from puzzles.services.quotas import Forbidden
from recreations.accounts.models import User
from recreations.classroom.models import Arrangement, Assignment, Classroom, Membership
from recreations.classroom.models.assignments import open_to, set_for
from recreations.learning.models import Task

M = TypeVar("M", bound=Model)
View = Callable[..., HttpResponseBase]
CARD_PAGE = "classroom:card"
FOR_A_STEP = ("assignment__revision__sheet", "assignment__pace", "assignment__contest", "team")

class_edited = Signal()
"""Sent after a teacher's POST about a platform's class, with `classroom` and the object `found`."""


class Request(HttpRequest):
    """One that has passed `login_required`."""

    user: User


def _finding(
    things: QuerySet[M],
    to_class: str,
    allowed: Callable[[int], Q],
    *,
    by: str = "pk",
    sign_in: str | None = None,
) -> Callable[[Callable[Concatenate[Request, M, ...], HttpResponseBase]], View]:
    """The view gets the object in place of its id, and runs in the class's time zone.

    `to_class` is the path from the object to its class. All along it comes in the one query.
    That is prepared, so `allowed` gets a stand-in for the user's key.
    """
    class_of = attrgetter(to_class.replace("__", "."))
    joined = things.select_related(to_class) if to_class else things
    wanted = Prepared(lambda user, pk: joined.filter(allowed(user), **{by: pk}).order_by())

    def decorate(view: Callable[Concatenate[Request, M, ...], HttpResponseBase]) -> View:
        @wraps(view)
        def find(request: Request, pk: str, **rest: Any) -> HttpResponseBase:
            if (found := wanted.first(request.user.pk, pk)) is None:
                raise Http404
            classroom: Any = class_of(found) if to_class else found
            with timezone.override(classroom.zone):
                response = view(request, found, **rest)
            if classroom.platform_name and request.method == "POST" and sign_in != CARD_PAGE:
                class_edited.send(Classroom, classroom=classroom, found=found)
            return response

        return never_cache(login_required(find, login_url=sign_in))

    return decorate


taught_class = _finding(Classroom.objects.all(), "", lambda user: Q(teachers=user))
taught_pupil = _finding(
    Membership.objects.all(), "classroom", lambda user: Q(classroom__teachers=user)
)
taught_assignment = _finding(
    Assignment.objects.all(), "classroom", lambda user: Q(classroom__teachers=user)
)
taught_task = _finding(
    Task.objects.select_related("exercise", "variant", "arrangement__member"),
    "arrangement__assignment__classroom",
    lambda user: Q(
        arrangement__assignment__classroom__teachers=user, arrangement__assignment__deleted_at=None
    ),
)
own_membership = _finding(
    Membership.objects.current(),
    "classroom",
    lambda user: Q(user=user),
    by="classroom",
    sign_in=CARD_PAGE,
)
own_assignment = _finding(
    Arrangement.objects.select_related(*FOR_A_STEP),
    "assignment__classroom",
    open_to,
    by="assignment",
    sign_in=CARD_PAGE,
)
own_task = _finding(
    Task.objects.select_related(
        "exercise", "variant", *(f"arrangement__{each}" for each in FOR_A_STEP)
    ),
    "arrangement__assignment__classroom",
    lambda user: open_to(user, "arrangement__"),
    sign_in=CARD_PAGE,
)
own_or_former_task = _finding(
    # Nine requests in ten only save a draft, and need not read the puzzle.
    Task.objects.select_related(
        "exercise", "variant", "arrangement__member", "arrangement__assignment__pace"
    ).defer("draft", "variant__instance", "exercise__wording", "arrangement__member__ids"),
    "arrangement__assignment__classroom",
    lambda user: set_for(user, "arrangement__"),
    sign_in=CARD_PAGE,
)


def may_teach(view: View) -> View:
    """Any account but one that a class made."""

    @wraps(view)
    def guarded(request: Request, **rest: Any) -> HttpResponseBase:
        if request.user.is_pupil:
            raise Forbidden("pupil", _("A pupil's card cannot be used to run a class."))
        return view(request, **rest)

    return login_required(guarded)
