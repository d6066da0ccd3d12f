"""The author's pages: from a lab's board to a challenge, and what became of it."""

from dataclasses import dataclass
from typing import Self

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from puzzles.engines.messages import InputError, Json
from puzzles.exercises import ExerciseType
from puzzles.forms import ParamsForm, VersionForm
from puzzles.models import Revision, Visibility
from puzzles.services import quotas, saving
from puzzles.services.paging import page_of
from puzzles.services.people import get_or_create_actor, visitor
from puzzles.templatetags.formatting import render_message
from puzzles.views.lookup import visible_revision
from puzzles.views.resuming import resumed_after_sign_in
from recreations.accounts.models import User
from recreations.labs.files import go_to
from recreations.labs.request import LabRequest
from recreations.learning.challenges import posing
from recreations.learning.challenges.forms import EditForm, PoseForm
from recreations.learning.challenges.results import Results, with_counts, with_solved
from recreations.learning.models import Challenge
from recreations.learning.variants.making import outcome_of

ON_A_PAGE = 48


@dataclass(frozen=True)
class Preview:
    """With neither a refusal nor a prompt, it is still being worked out."""

    exercise: ExerciseType
    refusal: str = ""
    headline: str = ""
    prompt: str = ""
    picture: str = ""

    @classmethod
    def of(cls, author: User, revision: Revision, exercise: ExerciseType, given: Json) -> Self:
        try:
            params = posing.checked_params(revision, exercise.name, given)
        except InputError as error:
            return cls(exercise, render_message(error))
        job = posing.certification(author, revision, exercise.name, params)
        if job.is_unfinished:
            return cls(exercise)
        made = outcome_of(job)
        if "refusal" in made:
            return cls(exercise, render_message(made["refusal"]))
        instance = made["instance"]
        return cls(
            exercise,
            headline=render_message(exercise.headline(instance)),
            prompt=render_message(exercise.prompt(instance)),
            picture=exercise.picture(instance),
        )

    @property
    def is_waiting(self) -> bool:
        return not (self.refusal or self.prompt)


@require_POST
@resumed_after_sign_in
def from_lab(request: HttpRequest, kind: str) -> HttpResponse:
    """A board that is not the user's own saved puzzle becomes their private draft."""
    sent = LabRequest.read(request, kind)
    revision = origin = sent.origin
    if not (revision and sent.own_puzzle and sent.is_unchanged):
        upload = sent.upload().checked()
        user = get_or_create_actor(request)
        title = origin.shown_title if origin and origin.title else ""
        revision = saving.draft(user, upload, title=title, **saving.inherited_fields(origin, user))
    return go_to(request, reverse("challenges:choose", args=[revision.puzzle_id, revision.number]))


def _own_revision(request: HttpRequest, puzzle_id: str, number: int) -> tuple[User, Revision]:
    user, revision = visitor(request), visible_revision(request, puzzle_id, number)
    if user is None or revision.puzzle.owner_id != user.pk:
        raise Http404
    quotas.throttle(request, user)
    return user, revision


@never_cache
def choose(request: HttpRequest, puzzle_id: str, number: int) -> HttpResponse:
    author, revision = _own_revision(request, puzzle_id, number)
    posing.check_waiting(author)
    offered = [each for each in posing.types_for(revision).values() if each.is_offered]
    previews = [Preview.of(author, revision, each, {}) for each in offered]
    # Two types may come to the same task.
    fits = {(each.headline, each.prompt, each.picture): each for each in previews if each.prompt}
    context = {
        "kind": revision.puzzle.kind,
        "revision": revision,
        "fits": list(fits.values()),
        "unfit": [each for each in previews if each.refusal],
        "waiting": [each for each in previews if each.is_waiting],
    }
    return render(request, "learning/challenges/choose.html", context)


@never_cache
@resumed_after_sign_in
def pose(request: HttpRequest, puzzle_id: str, number: int, name: str) -> HttpResponse:
    author, revision = _own_revision(request, puzzle_id, number)
    if (exercise := posing.types_for(revision).get(name)) is None:
        raise Http404
    posing.check_waiting(author)
    is_sent = request.method == "POST"
    form = PoseForm(request.POST if is_sent else None, author=author, revision=revision)
    typed: Json | None = request.POST or request.GET or None
    key = request.GET.get("from", "")
    if not is_sent and key.isprintable() and (refused := author.challenges.filter(pk=key).first()):
        form.initial.update(title=refused.title, task=refused.task)
        typed = {f"param-{param}": value for param, value in refused.params.items()}
    params_form = ParamsForm(exercise.params, typed, request.FILES or None, prefix="param")
    given = params_form.typed() if typed else {}
    preview = Preview.of(author, revision, exercise, given)
    if "preview" not in request.POST and form.is_valid() and not preview.refusal:
        quotas.WRITES.take(author.pk)
        try:
            challenge = form.pose(name, posing.checked_params(revision, name, given))
        except saving.Conflict:
            form = _after_conflict(form)
        else:
            return redirect(challenge)
    context = {
        "kind": exercise.kind,
        "revision": revision,
        "preview": preview,
        "form": form,
        "params_form": params_form,
    }
    return render(request, "learning/challenges/pose.html", context)


def _after_conflict(form: PoseForm) -> PoseForm:
    """With the author's words, and the puzzle's audience as it is now."""
    puzzle = form.revision.puzzle
    puzzle.refresh_from_db()
    words = {name: form.data.get(name, "") for name in ("title", "task")}
    now = {"version": puzzle.version, "visibility": puzzle.visibility}
    again = PoseForm(words | now, author=form.author, revision=form.revision)
    again.add_error(
        None, gettext("The puzzle has changed in another window. Check who can see it.")
    )
    return again


def _own_challenge(request: HttpRequest, pk: str) -> tuple[User, Challenge]:
    user = visitor(request)
    if user is None:
        raise Http404
    return user, get_object_or_404(Challenge.objects.visible_to(user), pk=pk, author=user)


@never_cache
def mine(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    own = (
        Challenge.objects.visible_to(user).filter(author=user) if user else Challenge.objects.none()
    )
    page = page_of(with_counts(with_solved(own, user)), request, ON_A_PAGE)
    return render(request, "learning/challenges/mine.html", {"page": page})


@never_cache
def results(request: HttpRequest, pk: str) -> HttpResponse:
    """For the author, who can also change the words here, and for the class's teachers."""
    user = visitor(request)
    challenge = get_object_or_404(Challenge.objects.overseen_by(user).ready(), pk=pk)
    form = None
    if user and posing.may_pose_on(user, challenge.revision):
        edited = Challenge.objects.get(pk=pk)
        form = EditForm(request.POST if request.method == "POST" else None, instance=edited)
        if form.is_valid():
            quotas.WRITES.take(user.pk)
            posing.change(challenge, **form.cleaned_data)
            messages.success(request, gettext("Saved."))
            return redirect(challenge)
    context = {
        "kind": challenge.type.kind,
        "challenge": challenge,
        "results": Results(challenge, user),
        "is_own": challenge.author == user,
        "form": form,
    }
    return render(request, "learning/challenges/results.html", context)


@require_POST
def share(request: HttpRequest, pk: str) -> HttpResponse:
    """As in the lab, an earlier revision is shared by saving it again as the latest."""
    user, challenge = _own_challenge(request, pk)
    quotas.WRITES.take(user.pk)
    revision, puzzle = challenge.revision, challenge.revision.puzzle
    if not revision.is_shared:
        details: Json = {"version": VersionForm(request.POST).began_from or 0}
        if puzzle.visibility == Visibility.PRIVATE:
            details["visibility"] = Visibility.UNLISTED
        posing.change(challenge, revision=saving.revise(puzzle, revision, **details))
    return redirect(f"{challenge.get_absolute_url()}?share=1")


@require_POST
def delete(request: HttpRequest, pk: str) -> HttpResponse:
    posing.delete(_own_challenge(request, pk)[1])
    messages.success(request, gettext("The challenge is deleted. Its puzzle is still yours."))
    return redirect("challenges:mine")
