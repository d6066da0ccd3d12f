"""A request's user. A visitor becomes a guest user at the first write, without being signed in."""

from datetime import timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.contrib.auth import get_user_model
from django.http import HttpRequest
from django.utils import timezone

from puzzles.engines.messages import _
from puzzles.models import new_id
from puzzles.services import quotas

if TYPE_CHECKING:
    from django.contrib.auth.models import _User as User  # the stubs' name for AUTH_USER_MODEL

__all__ = ["User", "get_or_create_actor", "guest_of", "visitor"]

GUEST_KEY = "guest"
VISIT_PRECISION = timedelta(hours=1)


def visitor(request: HttpRequest) -> "User | None":
    """The signed-in user, or this browser's guest, if there is either."""
    return request.user if request.user.is_authenticated else guest_of(request)


def get_or_create_actor(request: HttpRequest) -> "User":
    """As `visitor`, but makes a guest when there is nobody. Call it only once input is accepted."""
    if user := visitor(request):
        quotas.WRITES.take(user.pk)
        return user
    if not settings.GUESTS_ARE_WELCOME:
        raise quotas.Forbidden("sign-in", _("On this site you need to sign in to save or compute."))
    quotas.NEW_GUESTS.take(quotas.address_of(request))
    guest = get_user_model().objects.create_user(f"guest-{new_id()}", is_guest=True)
    request.session[GUEST_KEY] = guest.pk
    return guest


def guest_of(request: HttpRequest) -> "User | None":
    key = request.session.get(GUEST_KEY)
    known: dict[int, User | None] = vars(request).setdefault("_guests", {})
    if key and key not in known:
        known[key] = get_user_model().objects.filter(pk=key, is_guest=True).first()
        if guest := known[key]:
            _note_visit(request, guest)
    return known[key] if key else None


def _note_visit(request: HttpRequest, guest: "User") -> None:
    """Their work and their cookie both last from the latest visit."""
    now = timezone.now()
    if (guest.last_login or guest.date_joined) < now - VISIT_PRECISION:
        guest.last_login = now
        guest.save(update_fields=["last_login"])
        request.session.modified = True
