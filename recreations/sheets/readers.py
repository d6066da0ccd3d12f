"""Who may read a sheet, and who may read its notes and answers."""

from collections.abc import Callable

from django.db.models import Q
from django.utils.crypto import constant_time_compare

from puzzles.models.puzzle import seen_by
from recreations.accounts.models import User
from recreations.classroom.models import Classroom
from recreations.sheets.models import Sheet, SheetRevision

_checks: list[Callable[[User], Q]] = []


def also(check: Callable[[User], Q]) -> None:
    """Those for whom it selects a revision get that sheet's pictures and puzzles too."""
    _checks.append(check)


def may_load_assets(user: User | None, sheet_id: str) -> bool:
    revisions = SheetRevision.objects.filter(sheet=sheet_id)
    ways = [seen_by(user, "sheet__", "number"), *(check(user) for check in _checks if user)]
    return any(revisions.filter(way).exists() for way in ways)


def may_read_notes(user: User | None, sheet: Sheet, key: str = "") -> bool:
    """Anyone can sign up, so an account alone opens only the notes of the site's own sheets.

    Another's need the `key` from the link that its owner gives to a colleague.
    """
    if user is None:
        return False
    if sheet.owner_id == user.pk:
        return True
    is_invited = bool(sheet.slug) or constant_time_compare(key, sheet.notes_key)
    return is_invited and may_be_teacher(user)


def may_be_teacher(user: User) -> bool:
    """Not a guest, a card's account, or someone who is in classes only as a pupil."""
    return user.can_publish and (
        not user.groups.exists() or Classroom.objects.taught_by(user).exists()
    )
