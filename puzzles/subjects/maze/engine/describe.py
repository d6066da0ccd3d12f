"""What was understood, in a few short sentences."""

from collections.abc import Iterator, Sequence

from puzzles.engines.messages import Message, _, notice
from puzzles.subjects.maze.engine.model import CHANGE, Maze, Network, Place

MAX_NAMES = 8
SHAPES = {
    "square": _("A shaped maze. Square cells: %(cells)s."),
    "hexagonal": _("A maze of hexagons. Cells: %(cells)s."),
    "round": _("A round maze. Rings: %(rings)s. Cells: %(cells)s."),
}


def describe(maze: Maze) -> list[Message]:
    if isinstance(maze, Network):
        message = _("A network. Nodes: %(nodes)s. Branches: %(branches)s.")
        shape = notice("network", message, nodes=maze.size, branches=len(maze.branches))
    elif maze.tiling:
        cells, rings = int(maze.open.sum()), maze.rows - 1
        shape = notice("shaped", SHAPES[maze.tiling], cells=cells, rings=rings)
    else:
        message = (
            _("A grid of %(rows)s × %(columns)s cells, with thin walls.")
            if maze.thin
            else _("A grid of %(rows)s × %(columns)s squares.")
        )
        shape = notice("grid", message, rows=maze.rows, columns=maze.columns)
    ends = notice(
        "ends",
        _("Entrance: %(entrance)s. Goal: %(goal)s."),
        entrance=_names(maze, maze.entrances),
        goal=_names(maze, maze.goals),
    )
    return [shape, ends, *(_rules(maze) if isinstance(maze, Network) else ())]


def _rules(network: Network) -> Iterator[Message]:
    rules = network.rules
    if one_way := sum(branch.one_way for branch in network.branches):
        yield notice("one-way", _("One-way branches: %(count)s."), count=one_way)
    if rules.colours == CHANGE:
        yield notice("colours-change", _("The colour must change at every node."))
    elif rules.colours:
        message = _("The colours must follow a cycle of length %(length)s.")
        yield notice("colours-cycle", message, length=len(rules.colours))
    if rules.colours and any(branch.colour is None for branch in network.branches):
        message = _("A branch with no colour can always be taken, and keeps your last colour.")
        yield notice("colourless", message)
    if rules.checkpoints:
        message = _("Checkpoints, in order: %(names)s.")
        yield notice("checkpoints", message, names=_names(network, rules.checkpoints))
    if rules.branch_once:
        yield notice("branch-once", _("No branch may be used twice."))


def _names(maze: Maze, places: Sequence[Place]) -> str:
    names = "; ".join(map(maze.name, places[:MAX_NAMES]))
    return names + "; …" if len(places) > MAX_NAMES else names
