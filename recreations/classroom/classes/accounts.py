"""The classroom's part in exporting and deleting an account."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.urls import reverse

from puzzles.engines.messages import _
from puzzles.services.quotas import Forbidden
from recreations.accounts.archive import Entry, as_json
from recreations.accounts.models import User
from recreations.accounts.signals import (
    deletion_checked,
    export_measured,
    export_requested,
    user_deleting,
)
from recreations.classroom.classes import deletion, membership, records
from recreations.classroom.models import Classroom, Membership


@receiver(export_measured)
def measure_classwork(user: User, **kwargs: Any) -> int:
    taught = _exported_classes(user).values("pk")
    return records.size_of(Membership.objects.filter(Q(user=user) | Q(classroom__in=taught)))


@receiver(export_requested)
def classwork(user: User, **kwargs: Any) -> Iterator[Entry]:
    for member in user.memberships.filter(classroom__deleted_at=None):
        yield f"classes/{member.classroom_id}.json", b"".join(records.of_member(member.pk))
    for classroom in _exported_classes(user):
        yield f"classes-taught/{classroom.pk}.json", records.of_class(classroom.pk)
    if comments := list(user.saved_comments.values("text", "uses")):
        yield "comments.json", as_json(comments)


def _exported_classes(teacher: User) -> QuerySet[Classroom]:
    return Classroom.objects.taught_by(teacher).filter(is_sample=False)


@receiver(deletion_checked)
def name_classes(user: User, obstacles: list[tuple[str, str]], **kwargs: Any) -> None:
    for classroom in still_needed([user]):
        obstacles.append((reverse("classroom:settings", args=[classroom.pk]), classroom.name))


@receiver(user_deleting)
def close_classes(user: User, **kwargs: Any) -> None:
    if needed := still_needed([user]).first():
        raise Forbidden(
            "last-teacher",
            _("You are the only teacher of “%(name)s”. Delete it or add a colleague first."),
            name=needed.name,
        )
    for classroom in taught_only_by([user]):
        deletion.delete_class(classroom)
    for classroom in Classroom.objects.taught_by(user):
        membership.remove_teacher(classroom, user)
    # Their own answers go with them, as the page that deletes an account says.
    user.memberships.all().delete()


def still_needed(leavers: Iterable[User]) -> QuerySet[Classroom]:
    """Pupils never lose their accounts as a side effect of their teacher's leaving."""
    with_pupils = Membership.objects.current().values("classroom")
    return taught_only_by(leavers).filter(is_sample=False, pk__in=with_pupils)


def taught_only_by(leavers: Iterable[User]) -> QuerySet[Classroom]:
    keys = [user.pk for user in leavers]
    theirs = Classroom.objects.filter(teachers__in=keys).distinct()
    return theirs.exclude(teachers__in=User.objects.exclude(pk__in=keys))
