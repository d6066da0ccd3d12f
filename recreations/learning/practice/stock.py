"""Practice variants are numbered and shared by everyone. No assignment ever uses one."""

import random

from django.db import transaction
from django.db.models import Exists, OuterRef

from puzzles.exercises import TYPES
from recreations.accounts.models import User
from recreations.learning.models import Variant
from recreations.learning.player.plays import right_answers
from recreations.learning.variants import making

LAST_NUMBER = 200
NUMBERS = range(1, LAST_NUMBER + 1)


def _following(number: int) -> int:
    return number % LAST_NUMBER + 1


def first_unsolved(user: User | None, name: str, level: int) -> int:
    solved = right_answers(user).filter(variant__name=name, variant__level=level)
    seeds = set(solved.values_list("variant__seed", flat=True))
    return next((n for n in NUMBERS if _seed(n) not in seeds), 1)


def next_fresh(user: User | None, name: str, level: int, after: int = 0) -> int:
    """One that they have not met under any number; or else not solved; or else any."""
    numbers: list[int] = [n for n in [*NUMBERS[after:], *NUMBERS[:after]] if n != after]
    kind = {"name": name, "level": level}
    met = Variant.objects.filter(plays__user=user, **kind) if user else Variant.objects.none()
    right = right_answers(user).filter(variant=OuterRef("pk"))
    known = list(met.values_list("instance", Exists(right)))
    if not known:
        return numbers[0]
    made = Variant.objects.for_practice().filter(version=TYPES[name].version, **kind)
    instances = dict(made.filter(is_ready=True).values_list("seed", "instance"))
    for avoided in ([each for each, _ in known], [each for each, is_solved in known if is_solved]):
        for number in numbers:
            if instances.get(_seed(number)) not in avoided:
                return number
    return random.choice(numbers)


def _seed(number: int) -> str:
    return f"practice-{number}"


def variant_of(name: str, level: int, number: int) -> Variant:
    """It and the one that follows are ordered now, if nobody has asked for them before."""
    kind = {"name": name, "level": level, "version": TYPES[name].version}
    seeds = [_seed(number), _seed(_following(number))]
    variants = Variant.objects.for_practice().filter(seed__in=seeds, **kind)
    ready = {variant.seed: variant for variant in variants.filter(is_ready=True)}
    if len(ready) == len(seeds):
        return ready[seeds[0]]
    with transaction.atomic():
        variants.failed().update(failure=None)  # it has been shown once, and may have been bad luck
        wanted = [Variant(seed=seed, **kind) for seed in seeds]
        Variant.objects.bulk_create(wanted, ignore_conflicts=True)
        making.collect(variants)
    return variants.get(seed=seeds[0])
