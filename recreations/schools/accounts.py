"""The ways into an account that a school gives, and their part in exporting and closing it."""

from collections.abc import Iterator, Sequence
from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.dispatch import receiver

from recreations.accounts.archive import Entry, as_json
from recreations.accounts.models import User
from recreations.accounts.signals import accounts_closed, export_requested
from recreations.schools.models import Identity


def school_accounts(user: User) -> Any:
    return SocialAccount.objects.filter(user=user).order_by("pk")


def ways_in(user: User) -> int:
    working = school_accounts(user).filter(provider__in=settings.SCHOOL_PROVIDERS)
    return int(user.has_usable_password() + user.identities.count() + working.count())


@receiver(accounts_closed)
def forget(keys: Sequence[int], **kwargs: Any) -> None:
    """Whoever comes again gets a new account."""
    Identity.objects.filter(user__in=keys).delete()
    SocialAccount.objects.filter(user__in=keys).delete()


@receiver(export_requested)
def export(user: User, **kwargs: Any) -> Iterator[Entry]:
    known = [
        *user.identities.values("platform__name", "subject", "name", "is_teacher"),
        *school_accounts(user).values("provider", "extra_data", "date_joined"),
    ]
    if known:
        yield "school.json", as_json(known)
