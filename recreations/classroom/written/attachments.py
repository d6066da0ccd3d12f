"""What a pupil adds to a written answer. Only that pupil and the class's teachers can open it."""

from datetime import timedelta

from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Q
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from puzzles.engines.messages import InputError, Json, _, notice
from puzzles.exercises import TYPES
from puzzles.exercises.marks import Malformed
from puzzles.models import Blob, Puzzle
from puzzles.services import photos, pictures, quotas
from puzzles.services.usage import check_storage
from recreations.accounts.models import User
from recreations.classroom.access import CARD_PAGE, Request, own_task
from recreations.classroom.contests.entry import may_see_questions
from recreations.classroom.models import Attachment
from recreations.classroom.models.assignments import set_for
from recreations.learning.models import Task, Variant
from recreations.learning.questions.explain import MAX_ATTACHED, Explain, Writing
from recreations.learning.variants import showing

MAX_STORED = 24
"""For one question, over all of a pupil's tries."""
MAX_PUZZLES_OFFERED = 12
UNUSED_FOR = timedelta(days=7)


def shown(attachment: Attachment) -> SafeString:
    context: Json = {"attachment": attachment}
    if board := attachment.board:
        variant = Variant(name=board["name"], instance=board["instance"])
        context["board"] = showing.board(variant, board["answer"])
    return render_to_string("classroom/written/attachment.html", context)


def settings_of(task: Task, user: User) -> Json:
    """For static/exercises/explain/attachments.js."""
    boards: list[Json] = [
        {"step": each.exercise.position, "title": _title_of(each)} for each in _boards_beside(task)
    ]
    puzzles = Puzzle.objects.owned_by(user).saved()[:MAX_PUZZLES_OFFERED]
    limits = notice(
        "limits",
        _("Up to %(count)s, of %(limit_bytes)s each. Only you and your teachers see them."),
        count=MAX_ATTACHED,
        limit_bytes=quotas.allowance(user).upload.value,
    )
    return {
        "url": reverse("classroom:task-attach", args=[task.pk]),
        "limit": MAX_ATTACHED,
        "limits": limits.render(gettext),
        "boards": boards + [{"puzzle": each.pk, "title": each.shown_title} for each in puzzles],
        "shown": {each.pk: shown(each) for each in task.attachments.all()},
    }


def _boards_beside(task: Task) -> list[Task]:
    begun = task.arrangement.tasks.filter(draft__isnull=False, exercise__name__in=list(TYPES))
    return list(begun.select_related("exercise").defer("draft").order_by("exercise"))


def _title_of(task: Task) -> str:
    return f"{task.exercise.position}. {task.exercise}"


def check_written(task: Task) -> None:
    if task.variant.name != Explain.name or not may_see_questions(task.arrangement):
        raise Http404


@own_task
@require_POST
def add(request: Request, task: Task) -> HttpResponse:
    """It becomes part of the answer when the page puts its key there."""
    check_written(task)
    quotas.WRITES.take(request.user.pk)
    _make_room(task)
    if photo := request.FILES.get("photo"):
        attachment = _photograph(photo, request.user)
    elif "puzzle" in request.POST:
        attachment = _puzzle(request.POST["puzzle"], request.user)
    else:
        attachment = _board(task, request.POST.get("step", ""))
    attachment.task = task
    attachment.save()
    return JsonResponse({"key": attachment.pk, "markup": shown(attachment)})


def _photograph(file: UploadedFile, user: User) -> Attachment:
    quotas.allowance(user).upload.check(file.size or 0)
    photo = photos.clean(file.read())
    check_storage(user, len(photo.data))
    return Attachment(picture=Blob.stage(photo.data).keep(), content_type=photo.media_type)


def _puzzle(key: str, user: User) -> Attachment:
    puzzle = Puzzle.objects.owned_by(user).filter(pk=key.replace("\0", "")).first()
    if puzzle is None:
        raise _no_board()
    picture, title = puzzle.latest.picture_id, puzzle.shown_title
    return Attachment(
        picture_id=picture, content_type="image/svg+xml", title=title, subject=puzzle.kind
    )


def _board(task: Task, step: str) -> Attachment:
    for other in _boards_beside(task):
        if str(other.exercise.position) == step:
            variant = other.variant
            board = {"name": variant.name, "instance": variant.instance, "answer": other.draft}
            return Attachment(board=board, title=_title_of(other), subject=variant.type.kind)
    raise _no_board()


def _no_board() -> InputError:
    return InputError("no-board", _("That board is no longer there."))


def _make_room(task: Task) -> None:
    """One that no answer names is kept for a while, since a draft may be waiting to be sent."""
    named = set()
    for answer in [task.draft, *task.attempts.values_list("answer", flat=True)]:
        try:
            named.update(Writing.of(answer).attached)
        except Malformed:
            continue
    old = task.attachments.filter(created_at__lt=timezone.now() - UNUSED_FOR)
    unused = [key for key in old.values_list("pk", flat=True) if key not in named]
    old.filter(pk__in=unused).delete()
    if task.attachments.count() >= MAX_STORED:
        words = _("You have added the limit of %(limit)s to this question.")
        raise InputError("attachments", words, limit=MAX_STORED)


@login_required(login_url=CARD_PAGE)
def picture(request: Request, pk: str) -> HttpResponse:
    taught = Q(
        task__arrangement__assignment__classroom__teachers=request.user,
        task__arrangement__assignment__deleted_at=None,
    )
    own = set_for(request.user, "task__arrangement__")
    allowed = Attachment.objects.filter(taught | own).values("pk")
    attachment = get_object_or_404(Attachment, pk=pk, pk__in=allowed.filter(pk=pk))
    if attachment.picture is None:
        raise Http404
    if attachment.subject:
        response = pictures.thumbnail(attachment.picture, attachment.subject)
    else:
        response = HttpResponse(attachment.picture.read(), content_type=attachment.content_type)
    add_never_cache_headers(response)  # the next pupil at this laptop must not find it
    return response
