"""Ordering variants from a worker, and collecting them whenever a page asks."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction

from puzzles.engines.messages import Json, _, notice
from puzzles.exercises.batches import make_variants
from puzzles.jobs.models import Job
from puzzles.jobs.submission import in_background
from puzzles.models import new_id
from puzzles.services.batches import batched
from recreations.learning.models import Task, Variant
from recreations.learning.models.variants import VariantQuerySet

# Small, so that the first pupils can begin at once and others' short jobs get their turn.
BATCH = 10
NOT_MADE = notice("not-made", _("The work was cancelled."))


@transaction.atomic
def order(variants: Iterable[Variant]) -> None:
    """Have these saved variants made, in the order given."""
    alike: dict[tuple[str, int | None, int | None], list[Variant]] = defaultdict(list)
    for variant in variants:
        alike[variant.name, variant.exercise_id, variant.puzzle_id].append(variant)
    for wanted in alike.values():
        first, exercise = wanted[0], wanted[0].exercise
        puzzle = exercise.revision if exercise else first.puzzle
        author = first.sheet.owner if first.sheet else None
        teacher = exercise.assignment.classroom.founder if exercise else author
        for batch in batched(wanted, BATCH):
            # The version is there only to tell this call from the same one before an upgrade.
            orders = [{"seed": v.seed, "level": v.level, "version": v.version} for v in batch]
            arguments = {"name": first.name, "orders": orders}
            job = in_background(teacher, make_variants, arguments, about=puzzle)
            Variant.objects.filter(pk__in=[v.pk for v in batch]).update(job=job, failure=None)


def collect(variants: VariantQuerySet) -> None:
    """Store what the workers have finished. Two queries at most, when that is nothing."""
    by_job: dict[str | None, list[Variant]] = defaultdict(list)
    for variant in variants.pending():
        by_job[variant.job_id].append(variant)
    if lost := by_job.pop(None, None):
        order(lost)
    for job in Job.objects.filter(pk__in=by_job).select_related("computation__value"):
        if not job.is_unfinished:
            with transaction.atomic():
                for variant in by_job[job.pk]:
                    _store(variant, job)


def collect_for(task: Task) -> None:
    if not task.variant.is_ready:
        collect(Variant.objects.filter(pk=task.variant_id))
        task.variant.refresh_from_db()


def try_again(variants: VariantQuerySet) -> None:
    """Those that failed get new seeds, and are ordered when they are next collected."""
    for pk in variants.failed().values_list("pk", flat=True):
        variants.failed().filter(pk=pk).update(seed=new_id(), failure=None)


def outcome_of(job: Job) -> Json:
    """Of a job that has ended: its result, or else a `refusal`."""
    return job.result or {"refusal": job.error or NOT_MADE.to_json()}


def _store(variant: Variant, job: Job) -> None:
    made = job.result[variant.seed] if job.result else outcome_of(job)
    waiting = Variant.objects.pending().filter(pk=variant.pk, job=job)
    if "instance" in made:
        waiting.update(instance=made["instance"], version=made["version"], is_ready=True, job=None)
    else:
        waiting.update(failure=made["refusal"], job=None)
