from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from recreations.learning.practice.standing import SkillStanding

register = template.Library()


@register.simple_tag
def skill_cells(standings: list[SkillStanding | None]) -> SafeString:
    """A pupil's row of the table of skills, which may have twenty thousand cells."""
    language = get_language()
    return SafeString("".join([_cell(each, language) for each in standings]))


@lru_cache(maxsize=4096)
def _cell(standing: SkillStanding | None, language: str) -> str:
    inside = render_to_string("classroom/skills/cell.html", {"skill": standing}) if standing else ""
    return f"<td>{inside.strip()}</td>"
