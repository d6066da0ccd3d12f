"""A card has a number, which says whose it is, four secret words, and a secret link."""

import re
import secrets
from collections.abc import Sequence
from typing import Any

from django.core.signing import BadSignature, TimestampSigner
from django.db import transaction
from django.utils.crypto import constant_time_compare

from puzzles.models import new_id
from puzzles.services.prepared import Prepared
from puzzles.services.quotas import Rate
from recreations.accounts.models import User
from recreations.classroom.cards.words import as_meant, draw_words
from recreations.classroom.models import Card, Classroom

NUMBER_DIGITS = 6
TICKET_SECONDS = 300
TICKET = re.compile(r"([0-9]{1,18}):[\w-]+:[\w-]+")
# For each card, never for an address: a room of mistyping children locks nobody out, and at this
# rate one card's words take four thousand years to try.
FAILURES = Rate("RECREATIONS_RATE_CARD_FAILURES", 20, 600)

_by_token = Prepared(lambda token: Card.objects.working().filter(token=token))
_by_key = Prepared(lambda pk: Card.objects.working().filter(pk=pk))


@transaction.atomic
def issue(user: User, classroom: Classroom) -> Card:
    """A new card. The old one stops working, and so does every session that it began."""
    user.set_unusable_password()
    user.save(update_fields=["password"])
    details = _details(classroom, _free_numbers(1).pop())
    return Card.objects.update_or_create(user=user, defaults=details)[0]


def issue_first(users: Sequence[User], classroom: Classroom) -> None:
    """Cards for accounts that have just been made."""
    numbers = _free_numbers(len(users))
    Card.objects.bulk_create(
        Card(user=user, **_details(classroom, numbers.pop())) for user in users
    )


def _details(classroom: Classroom, number: str) -> dict[str, Any]:
    return {
        "classroom": classroom,
        "number": number,
        "words": draw_words(classroom.language),
        "language": classroom.language,
        "token": new_id(),
    }


def _free_numbers(wanted: int) -> set[str]:
    """A digit longer after each collision, so that numbers never run out."""
    numbers: set[str] = set()
    least = 10 ** (NUMBER_DIGITS - 1)
    while missing := wanted - len(numbers):
        drawn = {str(least + secrets.randbelow(9 * least)) for _card in range(missing)}
        numbers |= drawn - set(
            Card.objects.filter(number__in=drawn).values_list("number", flat=True)
        )
        least *= 10
    return numbers


def card_typed(number: str, words: str) -> Card | None:
    """Raises TooMany after many failures with this number, whether or not a card has it."""
    number = re.sub("[^0-9]", "", number)
    FAILURES.check(number)
    card = Card.objects.working().filter(number=number).first()
    if card and constant_time_compare(as_meant(words, card.language), card.words):
        return card
    FAILURES.take(number)
    return None


def ticket_for(card: Card) -> str:
    """Stands for a scanned card in the browser, until the pupil signs in or a few minutes pass."""
    return _signer(card).sign(str(card.pk))


def card_scanned(token: str) -> Card | None:
    """By the secret in its QR code, or by a ticket that is still good."""
    if not (ticket := TICKET.fullmatch(token)):
        return _by_token.first(token) if token.isprintable() else None
    if (card := _by_key.first(int(ticket[1]))) is None:
        return None
    try:
        _signer(card).unsign(token, max_age=TICKET_SECONDS)
    except BadSignature:
        return None
    return card


def _signer(card: Card) -> TimestampSigner:
    """Another signer after each sign-in, and for each new card."""
    return TimestampSigner(salt=f"card:{card.token}:{card.user.last_login}")
