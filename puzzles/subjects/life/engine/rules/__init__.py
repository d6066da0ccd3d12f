"""A rule is a law (the transition function), and the grid on which it acts."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import lru_cache

from puzzles.engines.messages import InputError, Json, _, excerpt
from puzzles.subjects.life.engine.rules import wolfram
from puzzles.subjects.life.engine.rules.background import against_background
from puzzles.subjects.life.engine.rules.classic import Banks, Sum, VonNeumann, WireWorld
from puzzles.subjects.life.engine.rules.coloured import Coloured
from puzzles.subjects.life.engine.rules.grid import Grid
from puzzles.subjects.life.engine.rules.larger import Larger
from puzzles.subjects.life.engine.rules.law import Law
from puzzles.subjects.life.engine.rules.lifelike import LifeLike
from puzzles.subjects.life.engine.rules.maps import Map
from puzzles.subjects.life.engine.rules.marks import History, Marked, Super
from puzzles.subjects.life.engine.rules.tables import TreeLaw, read_rule_file
from puzzles.subjects.life.engine.rules.wolfram import Wolfram

__all__ = [
    "LIFE", "Banks", "Coloured", "Grid", "History", "Larger", "Law", "LifeLike", "Map", "Marked",
    "Rule", "Sum", "Super", "TreeLaw", "VonNeumann", "Wolfram", "parse_rule",
]  # fmt: skip

MAX_LENGTH = 2500
MAX_LARGER_LENGTH = 25_000
"""A weighted neighbourhood has a digit or two for each neighbour."""
NAMED: dict[str, Callable[[], Law]] = {
    "jvn29": VonNeumann,
    "jvn-29": VonNeumann,
    "banks-iv": Banks,
    "wireworld": WireWorld,
}
NICKNAMES = {
    "life": "b3/s23",
    "conway": "b3/s23",
    "conway'slife": "b3/s23",
    "highlife": "b36/s23",
    "seeds": "b2/s",
    "day&night": "b3678/s34678",
    "dayandnight": "b3678/s34678",
    "briansbrain": "/2/3",
    "starwars": "345/2/4",
    "bosco": "r5,c0,m1,s34..58,b34..45,nm",
    "fredkin": "b13/s13v",
}
LOOK_ALIKES = str.maketrans("авекмнорстухіѕ\\–−", "abekmhopctyxis/--")
UNKNOWN = _(
    "The rule “%(rule)s” is not known here. Write a rule like B3/S23, "
    "or give its Golly .rule file as the rule table."
)


@dataclass(frozen=True)
class Rule:
    law: Law
    grid: Grid | None = None

    @property
    def name(self) -> str:
        return f"{self.law.name}:{self.grid.name}" if self.grid else self.law.name

    @property
    def states(self) -> int:
        return self.law.states

    def to_json(self) -> Json:
        """All that a browser needs to run and to colour the rule."""
        law, grid = self.law, self.grid
        described: Json = {
            "name": self.name,
            "family": law.family,
            "states": law.states,
            "background": law.background,
            "colours": list(law.colours),
            "grid": grid and asdict(grid) | {"left": grid.left, "top": grid.top, "name": grid.name},
            "tree": None,
        }
        if not isinstance(law, Larger):
            described["tree"] = law.tree_json() or None
            if law.states == 2:
                described["table"] = "".join(map(str, law.table))
        return described | law.details()


def parse_rule(text: str, table: str | None = None) -> Rule:
    """`table` is the text of a rule file. It is used when `text` names it, or names no law."""
    if len(text) > (MAX_LARGER_LENGTH if re.match(r"\s*[Rr][0-9]+,", text) else MAX_LENGTH):
        raise InputError("rule", UNKNOWN, rule=excerpt(text))
    name, _colon, bounds = text.partition(":")
    uploaded = read_rule_file(table) if table else None
    if uploaded and _plain(name) in ("", _plain(uploaded.name)):
        law: Law | None = uploaded
    else:
        law = _built_in("".join(name.split()) or "life")
    if law is None:
        if uploaded:
            raise InputError(
                "rule",
                _("The pattern needs the rule “%(rule)s”, but the rule table is “%(table)s”."),
                rule=excerpt(name.strip(), 60),
                table=uploaded.name,
            )
        raise InputError("rule", UNKNOWN, rule=excerpt(name.strip(), 60))
    grid = Grid.parse(_plain(bounds)) if _plain(bounds) else None
    return Rule(law, _fitted(grid, law) if grid and isinstance(law, Larger) else grid)


def _fitted(grid: Grid, law: Larger) -> Grid:
    """As in Golly, a side grows to twice the range."""
    if grid.is_twisted or not (grid.width and grid.height):
        raise InputError(
            "unsupported-rule",
            _("Larger than Life runs on a plain torus or plane with two sides, not on %(grid)s."),
            grid=grid.name,
        )
    least = 2 * law.radius
    return replace(grid, width=max(grid.width, least), height=max(grid.height, least))


def _plain(text: str) -> str:
    return "".join(text.split()).lower().translate(LOOK_ALIKES)


@lru_cache(maxsize=16)
def _built_in(text: str) -> Law | None:
    for marked in (History, Super):
        plain = text[: -len(marked.suffix)]
        if plain and _plain(text).endswith(marked.suffix.lower()) and (law := _unmarked(plain)):
            return marked(law)
    return _unmarked(text)


def _unmarked(text: str) -> Law | None:
    name = NICKNAMES.get(_plain(text), _plain(text))
    if name in NAMED:
        return NAMED[name]()
    if law := Map.parse(text) or LifeLike.parse(name):
        return against_background(law)
    return Larger.parse(name) or Coloured.parse(name) or Sum.parse(name) or wolfram.parse(name)


LIFE = parse_rule("B3/S23")
