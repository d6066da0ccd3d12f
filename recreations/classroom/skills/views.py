from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from puzzles.exercises import TYPES
from puzzles.models import new_id
from puzzles.services import quotas
from recreations.classroom.access import Request, taught_class
from recreations.classroom.models import Classroom
from recreations.classroom.skills.setting import set_practice
from recreations.classroom.skills.table import SkillTable
from recreations.subjects import subjects

NEEDS_IN_SIGHT = 3


@taught_class
def page(request: Request, classroom: Classroom) -> HttpResponse:
    return _page(request, classroom)


@taught_class
@require_POST
def assign(request: Request, classroom: Classroom) -> HttpResponse:
    ticked = " ".join(request.POST.getlist("pupils")).split()
    pupils = [member for member in classroom.members.current() if member.pk in ticked]
    exercise = TYPES.get(request.POST.get("skill", ""))
    if not (pupils and exercise):
        messages.error(request, gettext("Tick at least one pupil, and choose a skill."))
        return _page(request, classroom, ticked)
    quotas.throttle(request, request.user)
    press = request.POST.get("press") or new_id()
    assignment = set_practice(classroom, request.user, exercise, pupils, press)
    done = ngettext(
        "It is set for %(count)s pupil, at their own level.",
        "It is set for %(count)s pupils, each at their own level.",
        len(pupils),
    )
    messages.success(request, done % {"count": len(pupils)})
    return redirect(assignment)


def _page(request: Request, classroom: Classroom, ticked: list[str] | None = None) -> HttpResponse:
    table = SkillTable(classroom, request.GET.get("subject", ""))
    context = {
        "classroom": classroom,
        "table": table,
        "needs": table.needs[:NEEDS_IN_SIGHT],
        "more_needs": table.needs[NEEDS_IN_SIGHT:],
        "groups": [
            (subject, [each for each in TYPES.values() if each.kind == subject.label])
            for subject in subjects()
        ],
        "ticked": set(ticked or []),
        "chosen": request.POST.get("skill"),
        "press": new_id(),
    }
    return render(request, "classroom/skills/page.html", context)
