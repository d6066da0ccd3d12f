from typing import Any

from django import template
from django.conf import settings

from recreations.accounts.models import User
from recreations.classroom.models import Classroom
from recreations.schools import accounts
from recreations.schools.models import Delivery

register = template.Library()


@register.simple_tag
def school_providers() -> list[Any]:
    return list(settings.SCHOOL_PROVIDERS.values())


@register.inclusion_tag("schools/ways_in.html", takes_context=True)
def ways_in(context: Any, user: User) -> dict[str, Any]:
    return {
        "csrf_token": context.get("csrf_token"),
        "providers": school_providers(),
        "accounts": [
            (each, settings.SCHOOL_PROVIDERS.get(each.provider))
            for each in accounts.school_accounts(user)
        ],
        "identities": user.identities.select_related("platform"),
        "may_remove": accounts.ways_in(user) > 1,
    }


@register.simple_tag
def failed_marks(classroom: Classroom) -> int:
    return Delivery.objects.filter(
        link__course__classroom=classroom,
        link__assignment__isnull=False,
        link__assignment__deleted_at=None,
        member__left_at=None,
        failures__gt=0,
    ).count()
