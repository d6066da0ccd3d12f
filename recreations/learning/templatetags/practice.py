from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from puzzles.exercises import LEVELS, TYPES
from puzzles.templatetags.formatting import picture
from recreations.classroom.models import Classroom
from recreations.learning.practice import covers

register = template.Library()


@register.inclusion_tag("learning/practice/links.html")
def practice_links(names: list[str]) -> dict[str, Any]:
    return {"exercises": [TYPES[name] for name in names if name in TYPES], "levels": LEVELS}


@register.simple_tag
def cover(name: str) -> SafeString:
    return format_html('<div class="cover">{}</div>', picture(covers.cover(name)))


@register.inclusion_tag("learning/practice/seen.html", takes_context=True)
def seen_by_teachers(context: template.RequestContext) -> dict[str, Any]:
    """On every page whose answers reach the teacher's table of skills."""
    user = context.request.user
    if not user.is_authenticated:
        return {}
    return {"classrooms": Classroom.objects.filter(members__user=user, members__left_at=None)}
