"""Giving each pupil a task for each exercise, with a variant at their level."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from recreations.classroom.models import Arrangement, Assignment, Exercise, Membership
from recreations.learning.models import Task, Variant
from recreations.learning.variants import making

FIXED_LEVEL = 1
# An own mark on a variant that was never opened records work on paper.
UNSEEN_BY_PUPIL = Q(active_at=None) & (Q(override=None) | Q(reopened_at__isnull=False))
UNTOUCHED = UNSEEN_BY_PUPIL & Q(is_printed=False)


class Deck:
    """The variants of one deal. Those that are new are saved and ordered together."""

    def __init__(self, assignment: Assignment) -> None:
        self.same_variant = assignment.same_variant
        common = Variant.objects.filter(exercise__assignment=assignment, is_common=True)
        self.common = {(v.exercise_id, v.level): v for v in common.defer("instance")}
        self.fresh: list[Variant] = []

    def draw(self, exercise: Exercise, level: int, *, own: bool = False) -> Variant:
        level = FIXED_LEVEL if exercise.is_fixed else level
        is_common = (self.same_variant or exercise.is_shared or exercise.is_fixed) and not own
        if is_common and (exercise.pk, level) in self.common:
            return self.common[exercise.pk, level]
        variant = Variant(
            exercise=exercise,
            name=exercise.name,
            level=level,
            version=exercise.type.version,
            is_common=is_common,
        )
        if exercise.is_fixed:
            variant.instance, variant.is_ready = self.common[exercise.pk, level].instance, True
        self.fresh.append(variant)
        if is_common:
            self.common[exercise.pk, level] = variant
        return variant

    def order(self) -> None:
        making.order(each for each in Variant.objects.bulk_create(self.fresh) if not each.is_ready)


@transaction.atomic
def deal(assignment: Assignment, newcomers: Iterable[Membership] = ()) -> None:
    """Bring the tasks into line with the assignment. A variant that was seen is left alone."""
    assignment = Assignment.objects.select_for_update().get(pk=assignment.pk)
    if assignment.is_for_all:
        Arrangement.objects.bulk_create(
            [Arrangement(assignment=assignment, member=member) for member in newcomers],
            ignore_conflicts=True,
        )
    arrangements = assignment.arrangements.filter(member__left_at=None).order_by("member")
    tasks = Task.objects.filter(exercise__assignment=assignment)
    dealt = set(tasks.values_list("arrangement", "exercise"))
    to_replace = (
        _outdated(assignment).filter(UNTOUCHED).values_list("arrangement", "exercise", "pk")
    )
    outdated = {(arrangement, exercise): pk for arrangement, exercise, pk in to_replace}
    deck, added, changed = Deck(assignment), [], []
    for exercise in assignment.exercises.all():
        for arrangement in arrangements:
            place, level = (arrangement.pk, exercise.pk), arrangement.level_at(exercise)
            if place not in dealt:
                variant = deck.draw(exercise, level)
                added.append(Task(arrangement=arrangement, exercise=exercise, variant=variant))
            elif place in outdated:
                changed.append((outdated[place], deck.draw(exercise, level)))
    deck.order()
    Task.objects.bulk_create(added)
    for pk, variant in changed:
        Task.objects.filter(UNTOUCHED, pk=pk).update(variant=variant)


def _outdated(assignment: Assignment) -> QuerySet[Task]:
    """Tasks whose variant is not what would be dealt now."""
    level = Coalesce("arrangement__own_level", "exercise__level", "arrangement__assignment__level")
    is_common = True if assignment.same_variant else F("exercise__is_shared")
    as_shared = Q(variant__is_replacement=True) | Q(variant__is_common=is_common)
    tasks = Task.objects.filter(exercise__assignment=assignment, arrangement__member__left_at=None)
    return tasks.filter(exercise__is_fixed=False).exclude(Q(variant__level=level) & as_shared)


def kept_for_paper(assignment: Assignment) -> QuerySet[Task]:
    """Tasks that would have another variant, if theirs had not been printed."""
    return _outdated(assignment).filter(UNSEEN_BY_PUPIL, is_printed=True)


def welcome(members: Sequence[Membership]) -> None:
    """Those who join one class late get whatever can still be handed in on time."""
    for assignment in members[0].classroom.assignments.all() if members else []:
        deal(assignment, [] if assignment.is_overdue else members)


@transaction.atomic
def give_new_variant(task: Task) -> None:
    """With fresh attempts and hints. The earlier attempts, and the points they won, are kept."""
    deck = Deck(task.arrangement.assignment)
    variant = deck.draw(task.exercise, task.arrangement.level_at(task.exercise), own=True)
    variant.is_replacement = True
    deck.order()
    Task.objects.filter(pk=task.pk).update(
        variant=variant,
        draft=None,
        draft_serial=F("draft_serial") + 1,
        draft_tab="",
        hints_taken=0,
        active_at=None,
        is_printed=False,
    )
    marked = Task.objects.filter(pk=task.pk, override__isnull=False, reopened_at=None)
    marked.update(reopened_at=timezone.now())
