"""Saving and marking a pupil's answers. Each request can be repeated without harm."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Self

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from puzzles.engines.messages import Json, _
from puzzles.exercises.answers import as_index, check_size
from puzzles.services.prepared import Prepared
from recreations.accounts.models import User
from recreations.classroom.contests import sharing
from recreations.classroom.marking.grading import Try
from recreations.classroom.work.standing import Standing, standing_on
from recreations.learning.models import Attempt, Task, Variant
from recreations.learning.player import checking
from recreations.learning.player.requests import Conflict, as_key

SERIALS = range(2**53)
MAX_WAIT_MS = 10 * 365 * 86_400_000
CHANGING = ["variant_id", "draft", "draft_serial", "draft_tab", "active_at", "hints_taken"]

_task = Prepared(lambda pk: Task.objects.filter(pk=pk))
_held = Prepared(lambda pk: Task.objects.select_for_update().filter(pk=pk).values_list(*CHANGING))


class StaleDraft(Conflict):
    """The pupil chooses between the two boards. To keep this one, the page needs the serial."""

    def __init__(self, serial: int) -> None:
        super().__init__("stale", _("You have also worked on this in another window."))
        self.details = {"serial": serial}


@dataclass(frozen=True)
class Letter:
    """An answer, and what its page knew when it was made."""

    answer: Any
    variant: str
    tab: str
    base: int
    """The serial of the draft with which the page was loaded."""
    serial: int
    """Rises with every change, so that a delayed request cannot undo a later one."""
    key: str
    """Names an attempt. Empty when the answer is only to be saved."""
    made_at: datetime | None = None
    """By the server's clock, from how long the page says that it has waited."""

    @classmethod
    def read(cls, sent: Json) -> Self:
        check_size(sent.get("answer"))
        variant, tab, key = (as_key(sent.get(name, "")) for name in ("variant", "tab", "key"))
        base, serial = (as_index(sent.get(name), SERIALS) for name in ("base", "serial"))
        return cls(sent.get("answer"), variant, tab, base, serial, key, _made_at(sent))

    def follows_draft_of(self, task: Task) -> bool:
        """Whether no other page has saved a draft since this one's was loaded."""
        return self.tab == task.draft_tab or self.base == task.draft_serial


def _made_at(sent: Json) -> datetime | None:
    """A device's clock may have been reset meanwhile, which is no reason to refuse an answer."""
    waited = sent.get("waited_ms")
    if type(waited) is not int or not 0 <= waited <= MAX_WAIT_MS:
        return None
    return timezone.now() - timedelta(milliseconds=waited)


def save_draft(task: Task, letter: Letter) -> Standing:
    """Raises Conflict."""
    check_variant(task, letter.variant)
    with transaction.atomic():
        standing = _locked(task)
        if task.variant_id != letter.variant:
            raise _new_variant()
        if standing.is_right:
            raise Conflict("solved", _("You have already solved this one."))
        if not letter.follows_draft_of(task) and letter.answer != task.draft:
            raise StaleDraft(task.draft_serial)
        _touch(task, letter)
    return standing


def check(task: Task, letter: Letter) -> tuple[Standing, Attempt]:
    """Mark the answer and store it, whatever has happened since. `grade` says whether it counts.

    Nothing is locked while the checker runs, since a whole class answers at once.
    """
    fresh = checking.marked(_variant_of(task, letter), letter.answer, task=task, key=letter.key)
    fresh.checked_at = letter.made_at
    with transaction.atomic():
        sharing.lock(task)
        standing = _locked(task)
        fresh.is_after_replacement = fresh.variant_id != task.variant_id
        fresh.is_aided = task.hints_taken > 0 and not fresh.is_after_replacement
        was_right, attempt = standing.is_right, _earlier(standing, fresh)
        if attempt is None:
            sharing.check_not_crossing(task, fresh)
            attempt = fresh
            attempt.save()
            standing = replace(standing, sent=[*standing.sent, Try.of(attempt)])
            sharing.pass_on(task, attempt, is_final=standing.is_right and not was_right)
        elif fresh.checked_at and attempt.key != fresh.key:
            # It may have been checked in time on this device, and only later on the other.
            later = Attempt.objects.filter(pk=attempt.pk, checked_at__gt=fresh.checked_at)
            if later.update(checked_at=fresh.checked_at):
                standing = standing_on(task)
        if not (fresh.is_after_replacement or was_right):
            _touch(task, letter, is_final=standing.is_right)
    return standing, attempt


def _variant_of(task: Task, letter: Letter) -> Variant:
    """The one that the page showed, which the teacher may have replaced since."""
    if letter.variant == task.variant_id and task.variant.is_ready:
        return task.variant
    made = Variant.objects.filter(pk=letter.variant, exercise=task.exercise_id, is_ready=True)
    # A classmate's own variant cannot be tried out for them here.
    variant = made.exclude(is_common=False, tasks__isnull=False).first()
    if variant is None:
        raise _new_variant()
    return variant


def _locked(task: Task) -> Standing:
    """Holds the task's row until the transaction ends, and reads what may have changed."""
    if (row := _held.first(task.pk)) is None:
        raise Http404  # its question has just been taken out
    for name, value in zip(CHANGING, row, strict=True):
        setattr(task, name, value)
    return standing_on(task)


def _earlier(standing: Standing, fresh: Attempt) -> Attempt | None:
    """The same request again, or an answer that means the same, costs no second attempt."""
    if resent := [each.id for each in standing.sent if each.key == fresh.key]:
        return Attempt.objects.get(pk=resent[0])
    alike = [
        each.id
        for each in standing.sent
        if each.variant_id == fresh.variant_id
        and (fresh.is_after_replacement or not each.is_after_replacement)
    ]
    return checking.repeated(fresh, Attempt.objects.filter(pk__in=alike)) if alike else None


def _touch(task: Task, letter: Letter, *, is_final: bool = False) -> None:
    """Another window's draft gives way only to the answer that solves the task."""
    task.active_at = timezone.now()
    changes: Json = {"active_at": task.active_at}
    if is_final or (letter.follows_draft_of(task) and letter.serial > task.draft_serial):
        serial = max(letter.serial, task.draft_serial + 1)
        changes |= {"draft": letter.answer, "draft_serial": serial, "draft_tab": letter.tab}
    _task.update(task.pk, **changes)


def await_mark(task: Task, attempt: Attempt, user: User) -> None:
    """Raises Pending until a job has marked it."""
    try:
        checking.await_mark(attempt, user)
    finally:
        sharing.pass_on_mark(task, attempt)


def take_hint(task: Task, variant: str, wanted: int) -> None:
    """`wanted` is how many the page would then show: at most one more than were taken."""
    check_variant(task, variant)
    available = len(task.variant.type.hints(task.variant.instance))
    task.hints_taken = max(task.hints_taken, min(wanted, task.hints_taken + 1, available))
    behind = Task.objects.filter(pk=task.pk, variant=variant, hints_taken__lt=task.hints_taken)
    behind.update(hints_taken=task.hints_taken, active_at=timezone.now())


def check_variant(task: Task, variant: str) -> None:
    if task.variant_id != variant or not task.variant.is_ready:
        raise _new_variant()


def _new_variant() -> Conflict:
    return Conflict("variant", _("Your teacher has given you a new variant."))
