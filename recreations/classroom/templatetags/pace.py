from collections.abc import Mapping

from django import template
from django.urls import reverse

from recreations.classroom.leading.following import state_of
from recreations.classroom.models import Arrangement

register = template.Library()


@register.inclusion_tag("classroom/leading/pace.html")
def follow_pace(arrangement: Arrangement, step: int = 0) -> Mapping[str, object]:
    """Once on each of a pupil's pages of an assignment. `step` is 0 where the page is no step."""
    settings = {
        "url": reverse("classroom:pace", args=[arrangement.assignment_id]),
        "home": arrangement.get_absolute_url(),
        "step": step,
        "state": state_of(arrangement),
    }
    return {"settings": settings}
