"""Drawing a job: its result through the analysis's own template, and what was asked."""

import html
from typing import Any

from django import template
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils.html import strip_tags
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from puzzles.analyses import params
from puzzles.engines.messages import excerpt
from puzzles.jobs.models import Job, Worker
from puzzles.models import Puzzle, Revision
from puzzles.templatetags.formatting import SHOWN_DIGITS, number, render_message

register = template.Library()
register.filter("attached", Job.attachment)

RECENT = 8


@register.simple_tag(takes_context=True)
def result_of(context: template.Context, job: Job, part: str = "all") -> SafeString:
    """A template must go on drawing the results of earlier versions of its analysis."""
    result = job.result or job.partial
    values = {"job": job, "result": result, "params": job.params, "part": part}
    name = f"{job.computation.task.replace('.', '/results/')}.html"
    return render_to_string(name, values, context.get("request"))


@register.simple_tag(takes_context=True)
def sentence_of(context: template.Context, job: Job) -> str:
    if job.result is None:
        return render_message(job.analysis.summary)
    return " ".join(html.unescape(strip_tags(result_of(context, job, "sentence"))).split())


@register.filter
def long_numbers(job: Job) -> list[tuple[str, int]]:
    """The result's fields that pages abridge, with their lengths."""
    return [
        (field, len(value))
        for field, value in (job.result or {}).items()
        if isinstance(value, str) and len(value) > SHOWN_DIGITS and value.isdigit()
    ]


@register.filter
def what_was_asked(job: Job) -> list[tuple[str, str]]:
    return [
        (render_message(param.label), _shown(param, job.params[param.name]))
        for param in [*job.analysis.params, *job.analysis.subject.settings]
        if job.params.get(param.name) not in (None, [], "") and job.params[param.name] is not False
    ]


def _shown(param: params.Param, value: Any) -> str:
    if isinstance(param, params.Choice):
        return render_message(param.choices.get(value, value))
    if isinstance(param, params.Flag):
        return gettext("yes")
    if isinstance(param, params.Integer):
        return number(value)
    return excerpt("; ".join(value) if isinstance(value, list) else " ".join(str(value).split()))


@register.simple_tag
def a_worker_is_running() -> bool:
    return Worker.objects.alive().exists()


@register.simple_tag(takes_context=True)
def own_results(context: template.Context, revision: Revision) -> list[Job]:
    return list(Job.objects.owned_by(context["visitor"]).filter(revision=revision)[:RECENT])


@register.simple_tag
def links_to(puzzle: Puzzle) -> dict[str, Any]:
    """What stops working when the puzzle is withdrawn. Others' links are theirs: only counted."""
    family = Q(puzzle=puzzle) | Q(puzzle__in=puzzle.side_drafts)
    shared = Revision.objects.visible_to(puzzle.audience).filter(family)
    jobs = Job.objects.filter(revision__in=shared, cancelled_at=None).select_related("computation")
    return {
        "revisions": shared,
        "results": jobs.filter(owner=puzzle.owner),
        "others": jobs.exclude(owner=puzzle.owner).count(),
    }
