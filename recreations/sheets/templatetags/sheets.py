import html
from typing import Any

from django import template
from django.utils.html import strip_tags

from puzzles.subjects import KINDS
from recreations.sheets import listing, rendering
from recreations.sheets.document import Step
from recreations.sheets.models import SheetRevision

register = template.Library()
register.simple_tag(rendering.blocks, name="sheet_blocks")
register.simple_tag(rendering.notes, name="sheet_notes")
register.filter("sheet_text", rendering.text)
register.filter("sheet_inline", rendering.inline)


@register.filter
def sheet_summary(revision: SheetRevision) -> str:
    """The words of its first paragraph."""
    first = next((block.body for block in revision.document.blocks if block.kind == "text"), "")
    return html.unescape(strip_tags(rendering.inline(first.partition("\n\n")[0][:400])))


@register.simple_tag
def sheet_subject(revision: SheetRevision, step: Step) -> str:
    """That of its question."""
    asked = [step.question] if step.question else []
    return [*listing.kinds_in(asked, revision.assets), revision.sheet.kind][0]


@register.inclusion_tag("sheets/styles.html")
def sheet_styles(revision: SheetRevision) -> dict[str, Any]:
    used = listing.kinds_in(revision.document.blocks, revision.assets)
    return {"kinds": [kind for kind in KINDS if kind in used]}
