"""Any sheet on a projector, with no class."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from puzzles.services.people import visitor
from recreations.classroom.leading.answers import KINDS
from recreations.learning.player import views as player
from recreations.learning.solo.steps import steps_of, variants_of
from recreations.sheets.document import Step
from recreations.sheets.pages.lookup import latest_revision


@never_cache
def page(request: HttpRequest, pk: str) -> HttpResponse:
    """`?step=0` is the title and the introduction. A step beyond the end is the last one."""
    revision = latest_revision(visitor(request), pk)
    steps, intro = steps_of(revision), revision.document.intro
    first = 0 if any(block.kind != "teacher" for block in intro) or not steps else 1
    asked = request.GET.get("step", "")
    number = int(asked[:9]) if asked.isascii() and asked.isdigit() else first
    number = min(max(number, first), len(steps))
    # The next ones are made while this one is on the screen.
    variants = variants_of(revision, steps[max(number - 1, 0) : number + 2])
    context = {
        "revision": revision,
        "step": steps[number - 1].step if number else Step(0, revision.title, blocks=intro),
        "total": len(steps),
        "previous": number - 1 if number > first else None,
        "following": number + 1 if number < len(steps) else None,
    }
    variant = variants.get(steps[number - 1].key) if number else None
    if variant and variant.name not in KINDS:
        context["variant"] = variant
        if variant.is_ready:
            described = {"title": revision.title, "page": request.get_full_path()}
            play = player.settings_of(variant, "solo", variant.pk, **described)
            # The next class should not find the last one's answer on the board.
            context["play"] = play | {"resumes": False}
    return render(request, "classroom/leading/present.html", context)
