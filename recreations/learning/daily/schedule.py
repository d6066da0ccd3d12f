"""Each day's puzzle is made once and stored, so new types and generators never change it."""

from datetime import date, timedelta

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from puzzles.exercises import TYPES
from puzzles.models import new_id
from puzzles.subjects import KINDS
from recreations.learning.models import Variant
from recreations.learning.models.variants import VariantQuerySet
from recreations.learning.variants import making

ONE_DAY = timedelta(days=1)
LEVELS_FROM_MONDAY = (1, 1, 1, 2, 2, 2, 3)
MAX_DRAWS = 8


def today() -> date:
    """In the site's time zone, so that the puzzle changes at one moment for everyone."""
    return timezone.localdate(timezone=timezone.get_default_timezone())


def dailies() -> VariantQuerySet:
    return Variant.objects.filter(day__isnull=False, name__in=TYPES)


def first_day() -> date:
    """The archive begins on the day when the site's first one was opened."""
    return min(dailies().aggregate(first=Min("day"))["first"] or today(), today())


def planned(day: date) -> Variant:
    """Not saved. The subjects take turns, and each goes round its types."""
    shelves = [[each for each in TYPES.values() if each.kind == kind] for kind in KINDS]
    shelves = [each for each in shelves if each]
    lap, turn = divmod(day.toordinal(), len(shelves))
    exercise = shelves[turn][lap % len(shelves[turn])]
    level = LEVELS_FROM_MONDAY[day.weekday()]
    return Variant(day=day, name=exercise.name, level=level, version=exercise.version, seed=_seed())


def _seed(draw: int = 1) -> str:
    """Random, so that nobody can work out a puzzle before its day."""
    return f"{new_id()}-{draw}"


def variant_of(day: date) -> Variant:
    """It and the next day's are ordered now, if nobody has asked for them before."""
    days = [day, day + ONE_DAY]
    variants = Variant.objects.filter(day__in=days)
    ready = {variant.day: variant for variant in variants.filter(is_ready=True)}
    if len(ready) == len(days):
        return ready[day]
    with transaction.atomic():
        variants.failed().delete()  # it has been shown once, and may have been bad luck
        Variant.objects.bulk_create(map(planned, days), ignore_conflicts=True)
        # Locked, so that none is seen between being made and being drawn again.
        unmade = list(variants.pending().select_for_update().values_list("pk", flat=True))
        making.collect(variants)
        for variant in variants.filter(pk__in=unmade, is_ready=True):
            _draw_again_if_known(variant)
    return variants.get(day=day)


def _draw_again_if_known(variant: Variant) -> None:
    """Two seeds can give one puzzle: another day's, or one that is in practice."""
    draw = int(variant.seed.rpartition("-")[2])
    others = (Variant.objects.for_practice() | dailies()).exclude(pk=variant.pk)
    if draw < MAX_DRAWS and _has_twin(variant, others):
        variant.seed, variant.instance, variant.is_ready = _seed(draw + 1), None, False
        variant.save()
        making.order([variant])


def is_also_daily(variant: Variant) -> bool:
    return _has_twin(variant, dailies())


def _has_twin(variant: Variant, among: VariantQuerySet) -> bool:
    alike = among.filter(name=variant.name, is_ready=True).values_list("instance", flat=True)
    return variant.instance in alike
