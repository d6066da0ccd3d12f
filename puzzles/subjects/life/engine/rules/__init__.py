"""A rule is a law (the transition function), and the grid on which it acts."""

import re
from dataclasses import asdict, dataclass
from functools import lru_cache

from puzzles.engines.messages import InputError, Json, _, excerpt
from puzzles.subjects.life.engine.rules.classic import Banks, History, Sum, VonNeumann
from puzzles.subjects.life.engine.rules.coloured import Coloured
from puzzles.subjects.life.engine.rules.grid import Grid
from puzzles.subjects.life.engine.rules.law import Law
from puzzles.subjects.life.engine.rules.lifelike import LifeLike
from puzzles.subjects.life.engine.rules.tables import TreeLaw, read_rule_file
from puzzles.subjects.life.engine.rules.wolfram import Wolfram

__all__ = [
    "LIFE", "Banks", "Coloured", "Grid", "History", "Law", "LifeLike", "Rule", "Sum", "TreeLaw",
    "VonNeumann", "Wolfram", "parse_rule",
]  # fmt: skip

MAX_LENGTH = 2500
MAX_JSON_ENTRIES = 400_000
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
    "fredkin": "b13/s13v",
}
LOOK_ALIKES = str.maketrans("авекмнорстухіѕ\\–−", "abekmhopctyxis/--")
REFUSED = {
    r"r\d+,c\d+,.*|\d+,\d+,\d+,\d+,\d+": _(
        "“%(rule)s” is a Larger than Life rule. Those are not supported."
    ),
    r"map[\w+/=]{6,}": _("“%(rule)s” is a MAP rule. Those are not supported."),
}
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
        law, grid, tree = self.law, self.grid, self.law.tree
        described: Json = {
            "name": self.name,
            "family": law.family,
            "states": law.states,
            "colours": list(law.colours),
            "grid": grid and asdict(grid) | {"left": grid.left, "top": grid.top},
            "tree": None,
        }
        if len(tree.nodes) <= MAX_JSON_ENTRIES:
            inputs = [*map(list, law.neighbours), [0, 0]]
            described["tree"] = {"inputs": inputs, "root": tree.root, "nodes": tree.nodes.tolist()}
        if law.states == 2:
            described["table"] = "".join(map(str, law.table))
        return described | law.details()


def parse_rule(text: str, table: str | None = None) -> Rule:
    """`table` is the text of a rule file. It is used when `text` names it, or names no law."""
    if len(text) > MAX_LENGTH:
        raise InputError("rule", UNKNOWN, rule=excerpt(text))
    name, _colon, bounds = text.partition(":")
    uploaded = read_rule_file(table) if table else None
    if uploaded and _plain(name) in ("", _plain(uploaded.name)):
        law: Law | None = uploaded
    else:
        law = _built_in(_plain(name) or "life")
    if law is None:
        for spelling, refusal in REFUSED.items():
            if re.fullmatch(spelling, _plain(name)):
                raise InputError("unsupported-rule", refusal, rule=excerpt(name.strip(), 60))
        if uploaded:
            raise InputError(
                "rule",
                _("The pattern needs the rule “%(rule)s”, but the rule table is “%(table)s”."),
                rule=excerpt(name.strip(), 60),
                table=uploaded.name,
            )
        raise InputError("rule", UNKNOWN, rule=excerpt(name.strip(), 60))
    return Rule(law, Grid.parse(_plain(bounds)) if _plain(bounds) else None)


def _plain(text: str) -> str:
    return "".join(text.split()).lower().translate(LOOK_ALIKES)


@lru_cache(maxsize=64)
def _built_in(name: str) -> Law | None:
    name = NICKNAMES.get(name, name)
    if name in ("lifehistory", "b3/s23history"):
        return History()
    if name in ("jvn29", "jvn-29"):
        return VonNeumann()
    if name == "banks-iv":
        return Banks()
    return LifeLike.parse(name) or Coloured.parse(name) or Sum.parse(name) or Wolfram.parse(name)


LIFE = parse_rule("B3/S23")
