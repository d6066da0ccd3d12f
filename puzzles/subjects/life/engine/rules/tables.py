"""Golly's `.rule` files, with a `@TABLE` of transitions or a `@TREE`."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np

from puzzles.engines.messages import InputError, _
from puzzles.subjects.life.engine.reference import Cell
from puzzles.subjects.life.engine.rules.background import needs_two_states
from puzzles.subjects.life.engine.rules.law import (
    MAX_STATES,
    MOORE,
    VON_NEUMANN,
    Law,
    Tree,
    default_colours,
    gradient,
    hex_colour,
)
from puzzles.subjects.life.engine.rules.transitions import (
    CASES,
    ENTRIES_PER_CASE,
    Line,
    bad_line,
    read_table,
)

SECTION = re.compile(r"^[ \t]*@([A-Za-z]+)\b[ \t]*(\S*).*", re.MULTILINE)
NUMBERS = re.compile(r"\d{1,9}(?:(?>\s+)\d{1,9}){0,256}", re.ASCII)
NAME = re.compile(r"[^\s:#]{1,250}")


class TreeLaw(Law):
    family = "table"

    def __init__(
        self, name: str, states: int, neighbours: tuple[Cell, ...], tree: Tree, source: str = ""
    ) -> None:
        self.name, self.states, self.neighbours = name, states, neighbours
        self.tree, self.source = tree, source
        if self.next_state(0, [0] * len(neighbours)):
            raise needs_two_states(name)

    def next_state(self, cell: int, around: Sequence[int]) -> int:
        here = self.tree.root
        for state in (*around, cell):
            here = self.tree.nodes.item(here + state)
        return here

    @cached_property
    def colours(self) -> tuple[str, ...]:
        colours = list(default_colours(self.states))
        for _number, text in _sections(self.source).get("COLORS", []):
            found = NUMBERS.match(text.replace(",", " "))
            match [min(int(word), 255) for word in found[0].split()] if found else []:
                case [state, *rgb] if len(rgb) == 3 and 0 < state < self.states:
                    colours[state] = hex_colour(_on_paper(rgb))
                case [*ends] if len(ends) == 6:
                    colours[1:] = gradient(
                        _on_paper(ends[:3]), _on_paper(ends[3:]), self.states - 1
                    )
        return tuple(colours)


def _on_paper(rgb: list[int]) -> list[int]:
    """Rule files choose colours for a black screen. Darken those that are too pale for paper."""
    brightness = 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2]
    return [round(part * min(1, 175 / max(brightness, 1))) for part in rgb]


@lru_cache(maxsize=8)
def read_rule_file(text: str) -> TreeLaw:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    CASES.check(text.count("\n"))
    sections = _sections(text)
    title = next((match[2] for match in SECTION.finditer(text) if match[1].upper() == "RULE"), "")
    kind = next((name for name in sections if name in ("TABLE", "TREE")), None)
    if not (NAME.fullmatch(title) and title.isprintable()) or kind is None:
        raise InputError(
            "rule-table",
            _("A rule file has a line “@RULE Name”, and then a @TABLE or a @TREE section."),
        )
    read = read_table if kind == "TABLE" else _read_tree
    # Only what defines the law is kept, so that a pattern can carry it along.
    source = f"@RULE {title}\n" + "".join(
        f"@{name}\n" + "".join(f"{line}\n" for _number, line in sections[name])
        for name in (kind, "COLORS")
        if name in sections
    )
    return TreeLaw(title, *read(sections[kind]), source)


def _sections(text: str) -> dict[str, list[Line]]:
    sections: dict[str, list[Line]] = {}
    lines: list[Line] = []
    for number, line in enumerate(text.split("\n"), 1):
        if match := SECTION.match(line):
            lines = []
            sections.setdefault(match[1].upper(), lines)
        elif line := line.partition("#")[0].strip():
            lines.append((number, line))
    return sections


def _read_tree(lines: list[Line]) -> tuple[int, tuple[Cell, ...], Tree]:
    header: dict[str, int] = {}
    for _number, text in lines[:3]:
        if match := re.fullmatch(r"(\w+)\s*=\s*(\d{1,9})", text, re.ASCII):
            header[match[1].lower()] = int(match[2])
    states, around = header.get("num_states", 0), header.get("num_neighbors")
    if not 2 <= states <= MAX_STATES or around not in (4, 8) or "num_nodes" not in header:
        raise InputError(
            "rule-table",
            _("A @TREE begins with num_states (2 to 256), num_neighbors (4 or 8) and num_nodes."),
        )
    neighbours = MOORE if around == 8 else VON_NEUMANN
    CASES.check(len(lines) * states / ENTRIES_PER_CASE)
    levels: list[int] = []
    nodes = np.fromiter(_entries(lines[3:], states, levels), np.int32)
    if len(levels) != header["num_nodes"] or levels[-1:] != [len(neighbours) + 1]:
        raise InputError("rule-table", _("The @TREE is incomplete: its nodes do not add up."))
    return states, neighbours, Tree(nodes, len(nodes) - states)


def _entries(lines: list[Line], states: int, levels: list[int]) -> Iterator[int]:
    for line in lines:
        level, *row = map(int, line[1].split()) if NUMBERS.fullmatch(line[1]) else [0]
        if level == 1:
            sound = all(state < states for state in row)
        else:
            sound = all(node < len(levels) and levels[node] == level - 1 for node in row)
        if len(row) != states or not sound:
            raise bad_line(line)
        levels.append(level)
        yield from (row if level == 1 else (node * states for node in row))
