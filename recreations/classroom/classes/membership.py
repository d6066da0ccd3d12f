"""Every change to who is in a class. Each keeps the class's group, its audience, in step."""

from collections.abc import Sequence
from itertools import count

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group
from django.db import transaction
from django.utils import timezone

from puzzles.models import new_id
from puzzles.services import saving
from recreations.accounts.models import User, fold
from recreations.classroom.assignments.dealing import welcome
from recreations.classroom.cards.issuing import issue_first
from recreations.classroom.ids import without
from recreations.classroom.models import Card, Classroom, Membership
from recreations.classroom.rosters.reading import Entry
from recreations.classroom.rosters.tables import CLASS_PUPILS
from recreations.sheets import saving as sheets


@transaction.atomic
def found(classroom: Classroom, teacher: User) -> Classroom:
    classroom.group = Group.objects.create(name=f"class-{classroom.pk}")
    classroom.founder = teacher
    classroom.save()
    add_teacher(classroom, teacher)
    return classroom


def add_teacher(classroom: Classroom, teacher: User) -> None:
    classroom.teachers.add(teacher)
    teacher.groups.add(classroom.group)


def remove_teacher(classroom: Classroom, teacher: User) -> None:
    classroom.teachers.remove(teacher)
    Classroom.objects.filter(pk=classroom.pk, founder=teacher).update(founder=None)
    _leave_group(classroom, teacher)


def sort_key(name: str, family: str = "") -> str:
    """Numbers are padded, so that Pupil 2 comes before Pupil 10."""
    words = f"{family} {name}".casefold().replace("ё", "е").split()
    return " ".join(word.zfill(6) if word.isdigit() else word for word in words)


@transaction.atomic
def create_pupils(classroom: Classroom, entries: Sequence[Entry]) -> list[Membership]:
    """In a few queries, since on SQLite everyone else's saves wait for this."""
    _check_room(classroom, len(entries))
    taken = set(classroom.members.values_list("name", "namesake"))
    members = []
    for entry in entries:
        member = Membership(
            classroom=classroom,
            name=entry.name,
            namesake=next(number for number in count(1) if (entry.name, number) not in taken),
            sort_key=sort_key(entry.name, entry.family),
            ids=entry.ids,
            section=entry.section,
        )
        taken.add((member.name, member.namesake))
        username = f"pupil-{new_id()}"
        member.user = User(
            username=username,
            folded_name=fold(username),
            password=make_password(None),
            display_name=str(member),
            is_pupil=True,
            audience=classroom.group,
        )
        members.append(member)
    users = User.objects.bulk_create(member.user for member in members)
    classroom.group.user_set.add(*users)
    issue_first(users, classroom)
    Membership.objects.bulk_create(members)
    welcome(members)
    return members


@transaction.atomic
def join(classroom: Classroom, user: User, name: str) -> Membership:
    _check_room(classroom, 1)
    member = _place_in(classroom, user)
    member.ids = _free_ids(member)
    _enrol(member, name, sort_key(name))
    welcome([member])
    return member


@transaction.atomic
def move(members: Sequence[Membership], target: Classroom) -> None:
    """The card goes too, and keeps working. Work done so far stays in the old class's gradebook."""
    _check_room(target, len(members))
    arrived = []
    for member in members:
        if member.card:
            hand_over([member.user_id], target)
        moved = _place_in(target, member.user)
        moved.ids, moved.section = _free_ids(moved) | member.ids, member.section
        arrived.append(_enrol(moved, member.name, member.sort_key))
        leave(member)
    welcome(arrived)


def rename(member: Membership, name: str, key: str) -> None:
    """A namesake gets a number, which stays whoever else comes or goes."""
    others = member.classroom.members.filter(name=name).exclude(pk=member.pk)
    taken = set(others.values_list("namesake", flat=True))
    if member.name != name or member.namesake in taken:
        member.namesake = next(number for number in count(1) if number not in taken)
    member.name, member.sort_key = name, key
    member.save()
    issued_here = User.objects.filter(pk=member.user_id, card__classroom=member.classroom)
    issued_here.update(display_name=str(member))


def leave(member: Membership) -> None:
    member.left_at = timezone.now()
    member.save(update_fields=["left_at"])
    _leave_group(member.classroom, member.user)


def hand_over(users: Sequence[int], target: Classroom) -> None:
    """Their cards, and the puzzles that only their class sees, become the target's."""
    saving.move_to_class(users, target.group)
    sheets.move_to_class(users, target.group)
    User.objects.filter(pk__in=users).update(audience=target.group)
    Card.objects.filter(user__in=users).update(classroom=target)


def _check_room(classroom: Classroom, adding: int) -> None:
    Classroom.objects.select_for_update().get(pk=classroom.pk)
    CLASS_PUPILS.check(classroom.members.current().count() + adding)


def _place_in(classroom: Classroom, user: User) -> Membership:
    """Someone who comes back gets their old place, with its work."""
    return classroom.members.filter(user=user).first() or Membership(classroom=classroom, user=user)


def _free_ids(member: Membership) -> dict[str, str]:
    """While a pupil was away, another may have been given their id."""
    others = member.classroom.members.current().exclude(pk=member.pk)
    return without(member.ids, others.id_keys()) if member.ids else {}


def _enrol(member: Membership, name: str, key: str) -> Membership:
    member.user.groups.add(member.classroom.group)
    if member.left_at:  # the class must not see what they practised while they were away
        member.joined_at, member.left_at = timezone.now(), None
    rename(member, name, key)
    return member


def _leave_group(classroom: Classroom, user: User) -> None:
    is_member = classroom.members.current().filter(user=user).exists()
    if not (is_member or classroom.teachers.contains(user)):
        user.groups.remove(classroom.group)
