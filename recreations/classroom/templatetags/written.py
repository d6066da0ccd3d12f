from django import template

from recreations.classroom.models import Assignment
from recreations.classroom.written import attachments, feedback, queue, reviews
from recreations.learning.questions.explain import Explain, as_markup

register = template.Library()
register.simple_tag(attachments.shown, name="show_attachment")
register.simple_tag(feedback.of_task, name="feedback_on")
register.filter("written_text", as_markup)


@register.inclusion_tag("classroom/written/links.html")
def written_links(assignment: Assignment) -> dict[str, object]:
    """To the marking and the queue, with how many wait at each."""
    questions = assignment.exercises.filter(name=Explain.name)
    if not questions.exists():
        return {}
    return {
        "assignment": assignment,
        "unmarked": reviews.unmarked(questions).count(),
        "queued": queue.places_in(assignment.pk).filter(teacher=None).count(),
    }
