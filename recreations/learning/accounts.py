"""An account's challenges and plays: when a guest signs up, and in an export."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Sum, TextField
from django.db.models.functions import Cast, Length
from django.dispatch import receiver

from puzzles.services.batches import keys_of
from puzzles.services.exporting import ROW_BYTES
from recreations.accounts.archive import Entry, as_json
from recreations.accounts.models import User
from recreations.accounts.signals import export_measured, export_requested, guest_adopted
from recreations.learning.models import Attempt

CHALLENGE_FIELDS = ["id", "revision__puzzle", "revision__number", "exercise", "params"]
CHALLENGE_FIELDS += ["title", "task", "state", "created_at"]
ATTEMPT_FIELDS = ["created_at", "variant__name", "variant__level", "variant__challenge"]
ATTEMPT_FIELDS += ["variant__sheet", "variant__day", "answer", "verdict", "mistake", "score"]
ATTEMPT_FIELDS += ["is_aided"]


@receiver(guest_adopted)
def adopt(guest: User, user: User, **kwargs: Any) -> None:
    guest.challenges.update(author=user)
    for twin in user.plays.filter(variant__in=guest.plays.values("variant")):
        play = guest.plays.get(variant=twin.variant_id)
        play.attempts.exclude(key__in=twin.attempts.values("key")).update(play=twin)
        twin.gave_up_at = min(filter(None, [twin.gave_up_at, play.gave_up_at]), default=None)
        twin.helped_at = min(filter(None, [twin.helped_at, play.helped_at]), default=None)
        twin.save()
        play.delete()
    guest.plays.update(user=user)
    guest.steps_read.exclude(key__in=user.steps_read.values("key")).update(user=user)


@receiver(export_measured)
def measure(user: User, **kwargs: Any) -> int:
    size = Sum(Length(Cast("answer", TextField())) + ROW_BYTES, default=0)
    answers: int = Attempt.objects.filter(play__user=user).aggregate(size=size)["size"]
    return answers + ROW_BYTES * user.challenges.count()


@receiver(export_requested)
def export(user: User, **kwargs: Any) -> Iterator[Entry]:
    if posed := list(user.challenges.filter(deleted_at=None).values(*CHALLENGE_FIELDS)):
        yield "challenges.json", as_json(posed)
    if read := list(user.steps_read.values("sheet", "key", "created_at")):
        yield "steps-read.json", as_json(read)
    attempts = Attempt.objects.filter(play__user=user)
    if attempts.exists():
        yield (
            "answers.jsonl",
            (
                as_json(row, indent=None) + b"\n"
                for keys in keys_of(attempts)
                for row in Attempt.objects.filter(pk__in=keys).values(*ATTEMPT_FIELDS)
            ),
        )
