from django import template
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

from recreations.pages.templatetags.ui import icon

register = template.Library()


@register.simple_tag
def command(
    name: str,
    value: object,
    label: str,
    symbol: str = "",
    *,
    id: str | None = None,
    weight: str = "quiet",
    keys: str = "",
    pressed: bool | None = None,
) -> SafeString:
    """A button that sends one field of `Command`. Its id keeps the focus when it is drawn again.

    Without a value it is disabled. `keys` press it on a projector.
    """
    attributes = {
        "id": (name if id is None else id) or None,
        "class": weight or None,
        "data-keys": keys or None,
        "aria-pressed": None if pressed is None else str(pressed).lower(),
    }
    if value is None:
        attributes |= {"type": "button", "aria-disabled": "true"}
    else:
        attributes |= {"type": "submit", "form": "command", "name": name, "value": str(value)}
    return format_html(
        "<button{}>{}{}</button>", flatatt(attributes), symbol and icon(symbol), label
    )


@register.filter
def equals(one: object, other: object) -> bool:
    return one == other
