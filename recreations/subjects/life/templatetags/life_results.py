"""For Life's result templates: a collision table laid out as a map, and links to the lab."""

from itertools import groupby
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.translation import gettext

from puzzles.engines import svg
from puzzles.engines.messages import Json, _
from puzzles.subjects.life.engine.drawing import draw
from puzzles.subjects.life.engine.formats import read
from puzzles.subjects.life.engine.rules import LIFE
from puzzles.subjects.life.engine.studies.names import BY_CODE
from recreations.subjects.life.catalogue import Card, card_of, matching

register = template.Library()

ARROWS = {"se": "↘", "sw": "↙", "nw": "↖", "ne": "↗"}
MIN_COLUMNS = 16
THIN = 2
MAX_CODE = 24
# Effects differ in their sign, a path from the square's corner, as well as in their colour.
EFFECT_STYLES = {
    "turned": (
        svg.RIGHT,
        "m.3 .7h.3a.17 .17 0 0 0 0-.35h-.3m.13-.13l-.13 .13 .13 .13",
        _("the glider is turned, and the target is whole"),
    ),
    "swallowed": (
        svg.ACTION,
        "m.35 .5a.15 .15 0 0 0 .3 0a.15 .15 0 0 0-.3 0",
        _("the glider is swallowed, and the target is whole"),
    ),
    "nothing": (svg.MUTED, "m.33 .33l.34 .34m0-.34l-.34 .34", _("both vanish")),
    "synthesis": (svg.TEAL, "m.35 .35h.3v.3h-.3z", _("just one object is left")),
    "objects": (svg.LINE, "", _("something else is made")),
    "growth": (svg.WRONG, "m.5 .25v.5m-.25-.25h.5", _("it grows for ever")),
    "unknown": (svg.WRONG, "m.3 .5h.4", _("the outcome is not known")),
}


@register.filter
def in_the_lab(body: str, rule: str) -> str:
    """The address at which one line of RLE opens in the lab."""
    return lab_url(f"x = 0, y = 0, rule = {rule}\n{body}")


def lab_url(source: str) -> str:
    return f"{reverse('labs:lab', args=['life'])}?{urlencode({'source': source})}"


@register.filter
def arrow(heading: str) -> str:
    return ARROWS[heading]


@register.filter
def remains(shot: Json) -> str:
    """What a collision leaves, in words."""
    if shot["effect"] != "objects":
        return gettext(EFFECT_STYLES[shot["effect"]][2])
    return ", ".join(f"{count} × {object_name(code)}" for code, count in shot["census"].items())


@register.filter
def object_name(code: str) -> str:
    known = card(code)
    return known.name if known else code[:MAX_CODE]


@register.filter
def card(code: str) -> Card | None:
    return card_of(BY_CODE[code]) if code in BY_CODE else None


@register.filter
def named_objects(text: str) -> list[Card]:
    return matching(text) if text else []


@register.filter
def is_life(rule: str | None) -> bool:
    """On any grid. The articles' own figures give no rule."""
    return (rule or LIFE.name).partition(":")[0] == LIFE.name


@register.inclusion_tag("life/results/parts/shots.html")
def collision_table(result: Json, rule_url: str = "") -> Json:
    shots = [
        shot | {"arrow": arrow(shot["heading"]), "words": remains(shot), "effect": _category(shot)}
        for shot in result["collisions"]
    ]
    first = min(shots, key=_display_order)
    width, height = _place(shots)
    squares = (_square(s["effect"], *s["place"], data_shot=n) for n, s in enumerate(shots))
    headings = (
        svg.text(sign, -0.6, min(shot["place"][1] for shot in group) + 0.5, 0.9, fill=svg.MUTED)
        for sign, group in groupby(shots, lambda shot: shot["arrow"])
    )
    return {
        "map": svg.document((-1.2, -0.1, width + 1.3, height + 0.2), *headings, *squares),
        "legend": [
            (svg.document((0, 0, 1, 1), _square(effect, 0, 0)), words, count, effect)
            for effect, (_colour, _sign, words) in EFFECT_STYLES.items()
            if (count := sum(shot["effect"] == effect for shot in shots))
        ],
        "objects": result["objects"],
        "picture": draw(read(first["rle"])),
        "lab": in_the_lab(first["rle"], result["rule"]),
        "rule_url": rule_url,
        "data": {"shots": shots, "chosen": shots.index(first), "trail": True},
    }


def _category(shot: Json) -> str:
    effect: str = shot["effect"]
    return "synthesis" if effect == "objects" and sum(shot["census"].values()) == 1 else effect


def _display_order(shot: Json) -> tuple[bool, bool, int]:
    return shot["effect"] != "swallowed", shot["effect"] != "synthesis", int(shot["settles"] or 0)


def _place(shots: list[Json]) -> tuple[int, int]:
    """Give each shot a column and a row: a block for each heading, with its long side across."""
    width = top = 0
    for _heading, group in groupby(shots, lambda shot: shot["heading"]):
        block = list(group)
        lanes, timings = ([shot[key] for shot in block] for key in ("lane", "timing"))
        columns, rows = ([value - min(axis) for value in axis] for axis in (lanes, timings))
        if max(rows) > max(*columns, MIN_COLUMNS):
            columns, rows = rows, columns
        if max(rows) < THIN:  # A long, thin block wraps onto more rows.
            height = max(rows) + 1
            rows = [
                row + column // MIN_COLUMNS * height
                for column, row in zip(columns, rows, strict=True)
            ]
            columns = [column % MIN_COLUMNS for column in columns]
        for shot, column, row in zip(block, columns, rows, strict=True):
            shot["place"] = column, top + row
        width, top = max(width, max(columns) + 1), top + max(rows) + 2
    return max(width, MIN_COLUMNS), top - 1


def _square(effect: str, x: int, y: int, **attributes: int) -> str:
    colour, sign, _words = EFFECT_STYLES[effect]
    tile = svg.tag("rect", x=x + 0.05, y=y + 0.05, width=0.9, height=0.9, rx=0.15, fill=colour)
    mark = svg.tag("path", d=f"M{x} {y}{sign}", fill="none", stroke=svg.PAPER, stroke_width=0.1)
    return svg.tag("g", tile, mark, data_term=effect, **attributes)
