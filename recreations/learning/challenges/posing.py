"""Making a challenge, having it certified, and deleting it."""

from collections.abc import Callable, Mapping
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from puzzles.analyses.params import clean_params
from puzzles.engines.messages import InputError, Json, _, excerpt
from puzzles.exercises import TYPES, ExerciseType, Instance
from puzzles.exercises.batches import certify
from puzzles.jobs.models import Computation, Job
from puzzles.jobs.queue import computation_ended
from puzzles.jobs.submission import in_background, in_steps
from puzzles.models import Blob, Revision, Visibility
from puzzles.services import batches, quotas, saving
from puzzles.services.reading import drop_unset
from recreations.accounts.models import User
from recreations.learning.models import Challenge, Variant
from recreations.learning.models.challenges import State
from recreations.learning.practice.covers import cover
from recreations.learning.variants.making import outcome_of

MAX_PARAM_LETTERS = 20_000


def types_for(revision: Revision) -> dict[str, ExerciseType]:
    ranked = sorted(TYPES.values(), key=lambda each: each.offer_rank)
    return {each.name: each for each in ranked if each.kind == revision.puzzle.kind}


def checked_params(revision: Revision, name: str, given: Mapping[str, object]) -> Json:
    """Raises InputError."""
    known = types_for(revision)
    if name not in known:
        raise InputError(
            "exercise",
            _("“%(name)s” is not a task for this kind of puzzle. There are: %(known)s."),
            name=excerpt(name),
            known=", ".join(known),
        )
    params = drop_unset(clean_params(known[name].params, given))
    # They are stored with every preview, outside any quota.
    for param, value in params.items():
        if len(str(value)) > MAX_PARAM_LETTERS:
            raise InputError("parameter", _("The parameter “%(name)s” is too long."), name=param)
    return params


def certification(user: User | None, revision: Revision, name: str, params: Json) -> Job:
    """A preview and the challenge that follows it share this one job."""
    arguments = {"name": name, "params": params, "version": TYPES[name].version}
    return in_background(user, certify, arguments, about=revision, is_short=False, is_polled=True)


def check_waiting(user: User, task: Callable[..., Json] = certify) -> None:
    """Beyond one page of previews, their jobs count as any others do."""
    waiting = user.jobs.unfinished().filter(computation__task__endswith=f":{task.__name__}")
    limit = quotas.allowance(user).waiting_jobs
    if waiting.count() >= limit.value + len(TYPES):
        raise quotas.TooMany.of(limit.error().message)


def may_pose_on(user: User, revision: Revision) -> bool:
    """A pupil's words stay in the class, even where a teacher has published their puzzle."""
    puzzle = revision.puzzle
    is_published = user.is_pupil and not puzzle.audience_id and revision.is_shared
    return puzzle.owner_id == user.pk and not is_published


def own_copy(user: User, revision: Revision, **details: Any) -> Revision:
    """Its owner answers for a challenge's words, so one on another's puzzle stands on a fork."""
    fields = {"title": revision.shown_title, "visibility": Visibility.UNLISTED}
    return saving.create_once(
        user, revision, **fields | saving.inherited_fields(revision, user) | details
    )


@transaction.atomic
def pose(author: User, revision: Revision, name: str, params: Json, **words: str) -> Challenge:
    """`params` are checked already. A form that is sent twice makes one challenge."""
    User.objects.select_for_update(no_key=True).get(pk=author.pk)
    if not may_pose_on(author, revision):
        revision = own_copy(author, revision)
    fields = {"revision": revision, "exercise": name, "params": params, **words}
    own = author.challenges.filter(deleted_at=None, revision__puzzle__deleted_at=None)
    if same := own.exclude(state=State.REFUSED).filter(**fields).first():
        return same
    quotas.allowance(author).challenges.check(own.count() + 1)
    check_waiting(author)
    saving.note_new_words(revision.puzzle)
    return collect(author.challenges.create(**fields))


@transaction.atomic
def change(challenge: Challenge, **fields: Any) -> None:
    saving.note_new_words(challenge.revision.puzzle)
    Challenge.objects.filter(pk=challenge.pk).update(**fields)


def collect(challenge: Challenge) -> Challenge:
    """Start its job if it has none, and store the outcome if that job has ended."""
    if challenge.state != State.CHECKING:
        return challenge
    with transaction.atomic():
        challenge.refresh_from_db(from_queryset=Challenge.objects.select_for_update())
        if challenge.state != State.CHECKING:
            return challenge
        job = challenge.job = challenge.job or certification(
            challenge.author, challenge.revision, challenge.exercise, challenge.params
        )
        if not job.is_unfinished:
            made, challenge.job = outcome_of(job), None
            if "instance" in made:
                make_ready(challenge, made["instance"], made["version"])
            else:
                challenge.state, challenge.refusal = State.REFUSED, made["refusal"]
        challenge.save()
    return challenge


@receiver(computation_ended)
def collect_certified(computation: Computation, **kwargs: Any) -> None:
    if computation.is_background:
        for challenge in Challenge.objects.filter(job__computation=computation):
            collect(challenge)


def make_ready(challenge: Challenge, instance: Instance, version: int) -> None:
    """In a transaction, which goes on to save the challenge."""
    exercise = challenge.type
    challenge.state, challenge.headline = State.READY, exercise.headline(instance).to_json()
    challenge.difficulty = level = challenge.difficulty or exercise.difficulty(instance)
    picture = cover(exercise.name) if exercise.hides_picture else exercise.picture(instance)
    challenge.picture = Blob.stage(picture.encode())
    challenge.picture.keep()
    made = {"name": exercise.name, "level": level, "version": version, "instance": instance}
    Variant.objects.create(challenge=challenge, is_ready=True, **made)


@transaction.atomic
def delete(challenge: Challenge) -> None:
    Challenge.objects.filter(pk=challenge.pk).update(deleted_at=timezone.now())
    in_steps(remove_challenges)


def remove_challenges() -> batches.Steps:
    """Those of a deleted puzzle too, whose revision an assignment may keep for good."""
    deleted = Challenge.objects.exclude(deleted_at=None, revision__puzzle__deleted_at=None)
    return batches.delete_with_dependants(deleted)
