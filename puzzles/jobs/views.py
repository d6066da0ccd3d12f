import json
import mimetypes

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from puzzles.analyses.registry import get_subject
from puzzles.engines.messages import Json
from puzzles.forms import VersionForm
from puzzles.jobs import submission
from puzzles.jobs.models import Job
from puzzles.models import Revision, Visibility
from puzzles.services import downloads, pictures, quotas, saving
from puzzles.services.paging import page_of
from puzzles.services.people import get_or_create_actor, visitor
from puzzles.services.reading import Upload
from puzzles.templatetags.formatting import render_message
from puzzles.views.lookup import own_puzzle
from puzzles.views.resuming import resumed_after_sign_in

PAGE = 50


def visible_job(request: HttpRequest, job_id: str) -> Job:
    return get_object_or_404(Job.objects.visible_to(visitor(request)), pk=job_id)


def status_of(job: Job) -> Json:
    """What the site's own scripts poll."""
    return {
        "id": job.pk,
        "url": job.get_absolute_url(),
        "state": job.state,
        "progress": job.computation.progress,
        "partial": job.partial,
        "result": job.result,
        "error": job.error and render_message(job.error),
    }


def result(request: HttpRequest, job_id: str) -> HttpResponse:
    return render(request, "jobs/result.html", {"job": visible_job(request, job_id)})


@never_cache
def answer(request: HttpRequest, job_id: str) -> HttpResponse:
    """What htmx polls for: the progress alone while it lasts, so that the focus stays put.

    A lab that was reloaded asks for the `whole` panel.
    """
    job = visible_job(request, job_id)
    context = {"job": job, "in_lab": "in_lab" in request.GET}
    if "whole" in request.GET:
        return render(request, "jobs/answer.html", context)
    if job.is_unfinished:
        return render(request, "jobs/progress.html", context)
    response = render(request, "jobs/answer.html", context)
    response["HX-Retarget"], response["HX-Reswap"] = "closest .answer", "outerHTML"
    return response


@never_cache
def status(request: HttpRequest, job_id: str) -> HttpResponse:
    return JsonResponse(status_of(visible_job(request, job_id)))


def mine(request: HttpRequest) -> HttpResponse:
    jobs = Job.objects.owned_by(visitor(request))
    return render(request, "jobs/mine.html", {"page": page_of(jobs, request, PAGE)})


@require_POST
def cancel(request: HttpRequest, job_id: str) -> HttpResponse:
    job = get_object_or_404(Job.objects.owned_by(visitor(request)), pk=job_id)
    submission.cancel(job)
    return HttpResponse(status=204) if "HX-Request" in request.headers else redirect(job)


@require_POST
def delete(request: HttpRequest, job_id: str) -> HttpResponse:
    job = get_object_or_404(Job.objects.owned_by(visitor(request)), pk=job_id)
    submission.cancel(job)
    job.delete()
    return redirect("jobs:mine")


@require_POST
def again(request: HttpRequest, job_id: str) -> HttpResponse:
    job = visible_job(request, job_id)
    quotas.throttle(request, visitor(request))
    question = submission.Question.check(job.analysis, _revision(job), job.params)
    return redirect(question.submit(get_or_create_actor(request)))


@require_POST
def open_result(request: HttpRequest, job_id: str) -> HttpResponse:
    """A result that is itself a puzzle opens in the lab, as a draft."""
    job = visible_job(request, job_id)
    if (attached := job.attachment("puzzle")) is None:
        raise Http404
    quotas.throttle(request, visitor(request))
    origin = _revision(job)
    # Only settings that are files carry over: a rule table is still needed, a moved goal is not.
    settings = {k: v for k, v in job.computation.puzzle_settings.items() if "\n" in str(v)}
    source = attached.read()
    upload = Upload.trusted(origin.puzzle.kind, source, settings).checked()
    user = get_or_create_actor(request)
    return redirect(saving.draft(user, upload, **saving.inherited_fields(origin, user)))


@require_POST
@resumed_after_sign_in
def share(request: HttpRequest, job_id: str) -> HttpResponse:
    """A result is as visible as its puzzle, so this shares the puzzle by link."""
    job = visible_job(request, job_id)
    puzzle = own_puzzle(request, _revision(job).puzzle_id)
    if puzzle.visibility == Visibility.PRIVATE:
        version = VersionForm(request.POST).began_from
        saving.update(puzzle, version=version, visibility=Visibility.UNLISTED)
    return redirect(f"{job.get_absolute_url()}?share=1")


def card(request: HttpRequest, job_id: str) -> HttpResponse:
    job = visible_job(request, job_id)
    return pictures.card(job.attachment("picture.svg") or _revision(job).picture)


def as_json(request: HttpRequest, job_id: str) -> HttpResponse:
    job = visible_job(request, job_id)
    if job.result is None:
        raise Http404
    content = json.dumps(job.result, ensure_ascii=False)
    return downloads.download(content, _name(job), "json", "application/json")


def whole_number(request: HttpRequest, job_id: str, field: str) -> HttpResponse:
    job = visible_job(request, job_id)
    digits = (job.result or {}).get(field)
    if not isinstance(digits, str):
        raise Http404
    return downloads.download(digits + "\n", _name(job), "txt", "text/plain")


def attachment(request: HttpRequest, job_id: str, name: str) -> HttpResponse:
    job = visible_job(request, job_id)
    if not name.isprintable() or (attached := job.attachment(name)) is None:
        raise Http404
    content_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
    content, extension = attached.read(), name.partition(".")[2] or "txt"
    if name == "puzzle":
        extension = get_subject(_revision(job).puzzle.kind).extension(content)
    return downloads.download(content, _name(job), extension, content_type)


def _revision(job: Job) -> Revision:
    assert job.revision is not None  # a job without one is visible to nobody
    return job.revision


def _name(job: Job) -> str:
    return f"{_revision(job).shown_title} {job.computation.task.partition('.')[2]}"
