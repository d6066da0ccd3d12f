from typing import Any

from django import template

from puzzles.subjects import KINDS
from recreations.sheets import listing, rendering
from recreations.sheets.models import SheetRevision

register = template.Library()
register.simple_tag(rendering.blocks, name="sheet_blocks")
register.simple_tag(rendering.notes, name="sheet_notes")
register.filter("sheet_text", rendering.text)
register.filter("sheet_inline", rendering.inline)


@register.inclusion_tag("sheets/styles.html")
def sheet_styles(revision: SheetRevision) -> dict[str, Any]:
    used = listing.kinds_in(revision.document.blocks, revision.assets)
    return {"kinds": [kind for kind in KINDS if kind in used]}
