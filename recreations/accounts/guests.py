"""A guest's work follows them into the account that they sign up for, or sign in to."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from puzzles.jobs.models import Computation
from puzzles.services.people import GUEST_KEY, guest_of
from recreations.accounts.models import User
from recreations.accounts.signals import guest_adopted


@receiver(user_logged_in)
def adopt_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    guest = guest_of(request)
    request.session.pop(GUEST_KEY, None)
    # Pupils share laptops, so the card's page asks whose work it is.
    if guest and not user.is_pupil:
        adopt(guest, user)


@transaction.atomic
def adopt(guest: User, user: User) -> None:
    if user.audience_id:  # what a pupil shares stays in the class
        guest.puzzles.update(audience=user.audience_id)
    guest.puzzles.update(owner=user)
    guest.credits.update(forked_from_author=user)
    guest.jobs.update(owner=user)
    Computation.objects.filter(owner=guest).update(owner=user)
    guest_adopted.send(User, guest=guest, user=user)
    guest.delete()
