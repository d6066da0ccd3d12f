"""The project's own JSON. A shaped maze's fields are in `shaped`."""

import json
import math
import re
from typing import Any

from puzzles.engines import limits
from puzzles.engines.files import parse_json
from puzzles.engines.messages import InputError, Json, Message, _, excerpt, notice
from puzzles.subjects.maze.engine.formats import shaped
from puzzles.subjects.maze.engine.formats.builder import (
    MAX_NAME,
    NetworkBuilder,
    colour_named,
    number_in,
    printable,
)
from puzzles.subjects.maze.engine.model import CHANGE, Branch, Maze, Network, Place, Point, Rules

VERSION = 1
FARTHEST = 1e9
OPENINGS = {"nodes": '{"id": ', "branches": '{"from": '}
"""How each begins. No name can hold this, since its quotation marks would be escaped."""
FIELDS = {
    "maze": {"maze", "title", "nodes", "branches", "entrance", "goals", "goal", "rules"},
    "nodes": {"id", "x", "y"},
    "branches": {"from", "to", "colour", "color", "one_way", "via", "bridge"},
    "rules": {"colours", "colors", "arrival", "checkpoints", "branch_once"},
}


def read(text: str, notices: list[Message]) -> Maze:
    limits.BRANCHES.check(len(re.findall(r'"from"\s*:', text)))
    # Parsed, an empty list or object takes twenty times the room that it does in the file.
    limits.JOB_BYTES.check(200 * (text.count("{") + text.count("[")) + 32 * text.count(","))
    data = parse_json(text)
    if isinstance(data, dict) and "rows" in data and "branches" not in data:
        _require_version(data.get("maze"))
        _notice_oddities(notices, sorted(data.keys() - shaped.FIELDS), [])
        return shaped.from_json(data)
    return from_json(data, notices)


def _require_version(version: object) -> None:
    if version not in (VERSION, str(VERSION)):
        raise InputError("maze-json", _("Only version 1 of the maze format is known here."))


def from_json(data: Any, notices: list[Message] | None = None) -> Network:
    if not isinstance(data, dict) or "maze" not in data or "branches" not in data:
        raise InputError("maze-json", _("A maze in JSON needs the fields “maze” and “branches”."))
    _require_version(data["maze"])
    builder = NetworkBuilder()
    unknown = data.keys() - FIELDS["maze"]
    for number, node in enumerate(_list(data.get("nodes"), "nodes")):
        fields = node if isinstance(node, dict) else {"id": node}
        unknown |= fields.keys() - FIELDS["nodes"]
        _add_node(builder, fields, f"nodes[{number}]")
    listed = len(builder.places)
    for number, branch in enumerate(_list(data["branches"], "branches")):
        if not _add_plain_branch(builder, branch):
            _add_branch(builder, _object(branch, f"branches[{number}]"), f"branches[{number}]")
            unknown |= branch.keys() - FIELDS["branches"]
    unknown |= _object(data.get("rules") or {}, "rules").keys() - FIELDS["rules"]
    if notices is not None:
        _notice_oddities(notices, sorted(unknown), list(builder.places)[listed:] if listed else [])
    return with_details(builder.build(), data)


def with_details(bare: Network, data: Json) -> Network:
    """The network with the title, ends and rules that these fields give."""
    return Network(
        bare.nodes,
        bare.branches,
        _rules(bare, _object(data.get("rules") or {}, "rules")),
        _title(data.get("title")),
        entrances=tuple(dict.fromkeys(_places(bare, data.get("entrance"), "entrance"))),
        goals=tuple(dict.fromkeys(_places(bare, data.get("goals", data.get("goal")), "goals"))),
    )


def _notice_oddities(notices: list[Message], fields: list[str], nodes: list[str]) -> None:
    if fields:
        message = _("These fields mean nothing here and were left out: %(names)s.")
        notices.append(notice("unknown-fields", message, names=excerpt(", ".join(fields), 80)))
    if nodes:
        message = _("Branches lead to nodes that are not listed, so they were added: %(names)s.")
        notices.append(notice("nodes-added", message, names=excerpt(", ".join(nodes), 80)))


def _add_node(builder: NetworkBuilder, fields: Json, where: str) -> None:
    name = _name(fields.get("id"), f"{where}.id")
    if name in builder.places:
        raise InputError("maze-json", _("Two nodes are called “%(name)s”."), name=excerpt(name))
    place = builder.node(name)
    if fields.get("x") is not None or fields.get("y") is not None:
        builder.points[place] = _point([fields.get("x"), fields.get("y")], where)


def _add_plain_branch(builder: NetworkBuilder, fields: Any) -> bool:
    """Most of a large network: nothing but two names that have been met, and so checked."""
    try:
        tail, head = builder.places[fields["from"]], builder.places[fields["to"]]
    except (KeyError, TypeError):
        return False
    if is_plain := len(fields) == 2:
        builder.add(Branch(tail, head))
    return is_plain


def _add_branch(builder: NetworkBuilder, fields: Json, where: str) -> None:
    builder.add(
        Branch(
            builder.node(_name(fields.get("from"), f"{where}.from")),
            builder.node(_name(fields.get("to"), f"{where}.to")),
            _colour(fields.get("colour", fields.get("color")), f"{where}.colour"),
            _flag(fields.get("one_way"), f"{where}.one_way"),
            tuple(_point(at, f"{where}.via") for at in _list(fields.get("via"), f"{where}.via")),
            _flag(fields.get("bridge"), f"{where}.bridge"),
        )
    )


def _rules(network: Network, fields: Json) -> Rules:
    colours = fields.get("colours", fields.get("colors")) or None
    arrival = _colour(fields.get("arrival"), "rules.arrival")
    if isinstance(colours, list):
        colours = tuple(_colour(colour, "rules.colours") for colour in colours)
    elif isinstance(colours, str):
        colours = colours.strip().lower()
    if colours not in (None, CHANGE) and not (isinstance(colours, tuple) and all(colours)):
        raise InputError(
            "maze-json", _("“rules.colours” must be “change”, or a list of colours in order.")
        )
    if isinstance(colours, tuple) and arrival and arrival not in colours:
        raise InputError(
            "maze-json",
            _("The colour of arrival, “%(colour)s”, is not in the cycle of colours."),
            colour=excerpt(arrival),
        )
    return Rules(
        colours,
        arrival,
        _places(network, fields.get("checkpoints"), "rules.checkpoints"),
        _flag(fields.get("branch_once"), "rules.branch_once"),
    )


def _wrong(template: str, where: str) -> InputError:
    return InputError("maze-json", template, field=where)


def _list(value: Any, where: str) -> list[Any]:
    if value is None or isinstance(value, list):
        return value or []
    raise _wrong(_("“%(field)s” must be a list, in square brackets."), where)


def _object(value: Any, where: str) -> Json:
    if isinstance(value, dict):
        return value
    raise _wrong(_("“%(field)s” must be an object, in curly brackets."), where)


def _name(value: Any, where: str) -> str:
    if type(value) in (str, int) and (name := printable(str(value))):
        return name
    raise _wrong(_("“%(field)s” must be the name of a node."), where)


def _places(network: Network, value: Any, where: str) -> tuple[Place, ...]:
    names = [] if value is None else value if isinstance(value, list) else [value]
    return tuple(network.place(_name(name, where)) for name in names)


def _colour(value: Any, where: str) -> str | None:
    if value is None or isinstance(value, str):
        return colour_named(value or "")
    raise _wrong(_("“%(field)s” must be the name of a colour."), where)


def _flag(value: Any, where: str) -> bool:
    if value in (None, True, False):
        return bool(value)
    raise _wrong(_("“%(field)s” must be true or false."), where)


def _point(value: Any, where: str) -> Point:
    if isinstance(value, list):
        value = [number_in(item) if isinstance(item, str) else item for item in value]
    if (
        isinstance(value, list)
        and len(value) == 2
        and all(type(number) in (int, float) and abs(number) <= FARTHEST for number in value)
    ):
        return value[0], value[1]
    raise _wrong(_("“%(field)s” needs two numbers, x and y, no larger than a billion."), where)


def _title(value: Any) -> str:
    return printable(value)[:MAX_NAME].strip() if isinstance(value, str) else ""


def to_json(network: Network) -> Json:
    nodes = [
        {"id": node.name} | (dict(zip("xy", _plain(node.at), strict=True)) if node.at else {})
        for node in network.nodes
    ]
    names = [node.name for node in network.nodes]
    branches = [
        {"from": names[branch.tail], "to": names[branch.head]} | _style(branch)
        for branch in network.branches
    ]
    heading = _present(maze=VERSION, title=network.title, nodes=nodes)
    return heading | {"branches": branches} | details_of(network)


def _style(branch: Branch) -> Json:
    if not any(branch[2:]):
        return {}
    via = [_plain(point) for point in branch.via]
    return _present(colour=branch.colour, one_way=branch.one_way, via=via, bridge=branch.bridge)


def details_of(network: Network) -> Json:
    name, rules = network.name, network.rules
    entrances = [name(place) for place in network.entrances]
    return _present(
        entrance=entrances[0] if len(entrances) == 1 else entrances,
        goals=[name(place) for place in network.goals],
        rules=_present(
            colours=list(rules.colours) if isinstance(rules.colours, tuple) else rules.colours,
            arrival=rules.arrival,
            checkpoints=[name(place) for place in rules.checkpoints],
            branch_once=rules.branch_once,
        ),
    )


def write(network: Network) -> str:
    """One node or branch a line, so that it can be read and edited."""
    fields = []
    for key, value in to_json(network).items():
        text = json.dumps(value, ensure_ascii=False)
        if value and (opening := OPENINGS.get(key)):
            text = "[\n  " + text[1:-1].replace(f", {opening}", f",\n  {opening}") + "\n ]"
        fields.append(f' "{key}": {text}')
    return "{\n" + ",\n".join(fields) + "\n}\n"


def _present(**fields: object) -> Json:
    return {key: value for key, value in fields.items() if value}


def _plain(point: Point) -> list[float]:
    return [int(number) if number == math.floor(number) else number for number in point]
