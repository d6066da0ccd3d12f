from django import template

from puzzles.engines.messages import Json
from puzzles.services.people import visitor
from recreations.learning.daily import schedule
from recreations.learning.player.plays import right_answers

register = template.Library()


@register.inclusion_tag("learning/daily/card.html", takes_context=True)
def daily_card(context: template.RequestContext) -> Json:
    """It only reads, so a page that has it needs no worker."""
    day = schedule.today()
    variant = schedule.dailies().filter(day=day).defer("instance").first() or schedule.planned(day)
    solved = right_answers(visitor(context.request)).filter(variant=variant.pk)
    return {"exercise": variant.type, "is_solved": solved.exists()}
