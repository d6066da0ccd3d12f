"""A teacher's bank of comments."""

from django.db.models import F

from recreations.accounts.models import User
from recreations.classroom.models import SavedComment

MAX_OFFERED = 100


def offered_to(teacher: User) -> list[str]:
    return list(teacher.saved_comments.values_list("text", flat=True)[:MAX_OFFERED])


def count_use(teacher: User, text: str, instead_of: str = "") -> None:
    """A comment that was only reworded leaves the bank, so that it holds no drafts."""
    if text == instead_of:
        return
    bank = teacher.saved_comments
    bank.filter(text=instead_of, uses__lte=1).delete()
    bank.filter(text=instead_of).update(uses=F("uses") - 1)
    if text and not bank.filter(text=text).update(uses=F("uses") + 1):
        SavedComment.objects.create(teacher=teacher, text=text)
