"""Life patterns as the site sees them."""

import re
from dataclasses import asdict

import numpy as np

from puzzles.analyses.params import Text
from puzzles.analyses.subject import Export, Subject, is_small
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.subjects.life import findings
from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.engine.drawing import draw
from puzzles.subjects.life.engine.formats import archive
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.studies.factory import GUNS

MAX_EDITED_CELLS = 200_000
EDITED_REACH = 2**30
TEXT = "text/plain; charset=utf-8"


def read(data: bytes, settings: Json, notices: list[Message]) -> Pattern:
    return formats.read(data, settings.get("rule"), settings.get("rule_table"), notices)


def is_light(data: bytes) -> bool:
    """A short RLE can hold millions of cells in long runs, and a short macrocell any number."""
    if not is_small(data) or data.startswith(archive.MAGIC):
        return False
    if re.search(rb"\[m2\]|#mcell", data.replace(b"\0", b""), re.I):
        return False
    runs = re.findall(
        rb"(?<![0-9])((?>[0-9]{2,}))[o-zA-X]", b"".join(data.split()).replace(b"\0", b"")
    )
    return sum(int(run[:12]) for run in runs) <= 2_000_000


def is_quick_to_export(pattern: Pattern) -> bool:
    """Some formats spell out each live cell, and some each square of the box."""
    box = pattern.box
    return box is None or (pattern.population <= 20_000 and box.width * box.height <= 1_000_000)


def box_json(pattern: Pattern) -> list[str] | None:
    return [str(number) for number in pattern.box] if pattern.box else None


def quantity(number: int) -> int | str:
    """For a message, whose JSON can hold a larger number only as text."""
    return number if number < 2**53 else str(number)


def describe(pattern: Pattern) -> list[Message]:
    rule = notice("rule", _("The rule is %(rule)s."), rule=pattern.rule.name)
    if pattern.box is None:
        return [notice("cells", _("There are no live cells.")), rule]
    background = pattern.rule.law.background
    is_inverted = background == ("strobing" if pattern.tree.highest_state > 1 else "alive")
    cells = notice(
        "cells",
        _("Dead cells on a live background: %(population)s, in a box of %(width)s × %(height)s.")
        if is_inverted
        else _("Live cells: %(population)s, in a box of %(width)s × %(height)s."),
        population=quantity(pattern.population),
        width=quantity(pattern.box.width),
        height=quantity(pattern.box.height),
    )
    return [cells, rule]


def for_editor(pattern: Pattern) -> Json:
    """`cells` is x, y, state, x, y, state..., counted from `origin`; None if too many."""
    x, y, width, height = pattern.box or (0, 0, 0, 0)
    origin = (0, 0) if max(abs(x), abs(y)) < EDITED_REACH else (x, y)
    cells = None
    if pattern.population <= MAX_EDITED_CELLS and max(width, height) < EDITED_REACH:
        xs, ys, states = pattern.listed()
        columns = xs + (x - origin[0]), ys + (y - origin[1]), states
        cells = np.stack(columns, axis=1).ravel().tolist()
    return {
        "rule": pattern.rule.to_json(),
        "rule_table": pattern.rule.law.source,
        "population": str(pattern.population),
        "box": box_json(pattern),
        "origin": [str(number) for number in origin],
        "cells": cells,
        "remarks": asdict(pattern.remarks) | {"generation": str(pattern.remarks.generation)},
    }


def warm() -> None:
    from puzzles.subjects.life.engine import fast
    from puzzles.subjects.life.engine.studies import stepper

    fast.warm()
    stepper.warm()


SUBJECT = Subject[Pattern](
    kind="life",
    name=_("Life pattern"),
    findings=findings.FINDINGS,
    find=findings.find,
    settings=[
        Text(
            "rule",
            _("Rule"),
            help=_("Such as B36/S23, or B3/S23:T40,30 on a torus. Empty keeps the file's rule."),
        ),
        Text(
            "rule_table",
            _("Rule table"),
            help=_("A Golly .rule file, for a rule that is not built in."),
            multiline=True,
        ),
    ],
    read=read,
    write=formats.write,
    read_canonical=formats.read_canonical,
    extension_of=formats.extension_of,
    format_version=1,
    draw=draw,
    describe=describe,
    title_of=lambda pattern: pattern.remarks.name,
    for_editor=for_editor,
    exports={
        "rle": Export("RLE", "rle", TEXT, formats.with_table(formats.rle.write)),
        "cells": Export(_("Plain text"), "cells", TEXT, formats.with_table(formats.plain.write)),
        "life105": Export("Life 1.05", "lif", TEXT, formats.with_table(formats.life105.write)),
        "life106": Export("Life 1.06", "lif", TEXT, formats.with_table(formats.life106.write)),
        "macrocell": Export(
            _("Macrocell"), "mc", TEXT, formats.with_table(formats.write_macrocell)
        ),
    },
    blank=GUNS[30],
    warm=warm,
    is_light=is_light,
    is_quick_to_export=is_quick_to_export,
)
