"""maze.walks: powers of the matrix."""

from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np

from puzzles.analyses.params import Choice, Integer
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _, notice
from puzzles.engines.numbers import decimal
from puzzles.subjects.maze.analyses.view import INSTANT_WEIGHT, View, weight
from puzzles.subjects.maze.engine import powers, reference, routes
from puzzles.subjects.maze.engine.drawing import Marks
from puzzles.subjects.maze.engine.formats.edge_lists import guarded, matrix_sheet, spreadsheet
from puzzles.subjects.maze.engine.graph import Graph, graph_of, has_states
from puzzles.subjects.maze.engine.model import SIDES, Grid, Maze, Network
from puzzles.subjects.maze.engine.powers.fitting import fit
from puzzles.subjects.maze.engine.skeleton import at_level

INSTANT_SECONDS, SHORT_SECONDS = 0.2, 5
SHOWN_STATES = 20
"""Up to this many, the matrix and its power come with every answer."""
SHOWN_BITS = 400
TABLE_STATES = 100
LISTED_UP_TO = 1000
"""An entry this small has its first walks listed."""
LISTING_WORK = 200_000
MAX_LABELS, LABEL_DIGITS = 400, 4

PARAMS = [
    Integer(
        "power",
        _("Power"),
        help=_("The length of the walks that are counted, such as 10, 1000 or 10^18."),
        required=True,
        example=10,
    ),
    Choice(
        "scope",
        _("How much of the matrix"),
        default="entry",
        choices={
            "entry": _("One entry: from the entrance to the goal"),
            "row": _("One row: from the entrance to everywhere"),
            "matrix": _("The whole matrix"),
        },
    ),
    Integer(
        "modulus",
        _("Modulus"),
        help=_(
            "Keep only the remainders on division by this number. Leave it empty for exact counts."
        ),
        least=1,
    ),
]


def cost(maze: Maze, power: int, scope: str, modulus: int | None) -> Cost:
    _question, plan = fit(graph_of(at_level(maze)), power, scope, modulus)
    is_light = weight(maze) <= INSTANT_WEIGHT and not plan.method.needs_kernels
    if is_light and plan.seconds <= INSTANT_SECONDS:
        return Cost.INSTANT
    return Cost.SHORT if plan.seconds <= SHORT_SECONDS else Cost.LONG


@analysis(
    "maze.walks",
    title=_("Count walks with the matrix"),
    summary=_("Raise the maze's matrix to a power, to count the walks of that length."),
    params=PARAMS,
    cost=cost,
)
def walks(maze: Maze, ctx: RunContext, power: int, scope: str, modulus: int | None) -> Json:
    view = View(maze, ctx)
    graph = graph_of(view.asked)
    question, plan = fit(graph, power, scope, modulus)
    matrix = row = None
    if scope == "entry":
        count = powers.entry(question, plan.method, ctx.progress)
    else:
        if scope == "matrix":
            matrix = powers.matrix(question, plan.method, ctx.progress)
            row = [sum(column) for column in zip(*(matrix[s] for s in graph.starts), strict=True)]
            row = powers.reduced(row, modulus)
        else:
            row = powers.row(question, plan.method, ctx.progress)
        count = powers.reduced([sum(row[state] for state in graph.finishes)], modulus)[0]
    if matrix is None and graph.size <= SHOWN_STATES:
        matrix = powers.small_matrix(replace(question, graph=graph), SHOWN_BITS)
    first = routes.shortest_routes(_free_to_repeat(view.asked, ctx), ctx, most=0)
    is_listed = not modulus and 0 < count <= LISTED_UP_TO and power * graph.size <= LISTING_WORK
    listed = list(islice(reference.walks_of(graph, power), routes.LISTED)) if is_listed else []
    written = decimal(count)
    result = view.ends() | {
        "count": written,
        "digits": len(written),
        "first_power": first.moves,
        "first_count": decimal(first.count),
        "walks": [view.names(walk.places) for walk in listed],
        "size": graph.size,
        "by_states": has_states(view.asked),
    }
    if view.keeps_attachments:
        _show(view, graph, row, listed, modulus)
    return result | _tables(graph, row, matrix, ctx, scope)


def _free_to_repeat(maze: Maze, ctx: RunContext) -> Maze:
    if not isinstance(maze, Network) or not maze.rules.branch_once:
        return maze
    message = _(
        "A matrix cannot remember which branches were used, so these walks may repeat them."
    )
    ctx.notices.append(notice("walks-repeat", message))
    return replace(maze, rules=replace(maze.rules, branch_once=False))


def _tables(
    graph: Graph, row: list[int] | None, matrix: list[list[int]] | None, ctx: RunContext, scope: str
) -> Json:
    if row is None and matrix is None:
        return {}
    write = cache(decimal)  # a symmetric matrix has every number twice
    labels = (
        [graph.label(state) for state in range(graph.size)]
        if graph.states
        else routes.names_along(graph.maze, [graph.places.tolist()])[0]
    )
    tables: Json = {
        "states": labels,
        "starts": list(graph.starts),
        "finishes": list(graph.finishes),
    }
    if row is not None:
        tables["row"] = list(map(write, row))
    if matrix is not None:
        tables["matrix"] = [list(map(write, entries)) for entries in matrix]
        if graph.size <= TABLE_STATES:
            tables["base"] = graph.matrix()
    if scope == "row":
        ctx.attach(
            "row.csv", lambda: spreadsheet(zip(map(guarded, labels), tables["row"], strict=True))
        )
    elif scope == "matrix":
        ctx.attach("matrix.csv", lambda: matrix_sheet(labels, tables["matrix"]))
    return tables


def _show(
    view: View,
    graph: Graph,
    row: list[int] | None,
    listed: list[reference.Route],
    modulus: int | None,
) -> None:
    if row is None:
        view.show_routes(listed, drawn=1)
        return
    counts: dict[int, int] = {}
    for place, count in zip(graph.places.tolist(), row, strict=True):
        if count:
            total = counts.get(place := view.place(place), 0) + count
            counts[place] = total % modulus if modulus else total
    # By rank: the counts differ by so many digits that any even scale would show only the peak.
    ranks = {count: rank for rank, count in enumerate(sorted({0, *counts.values()}))}
    heat = np.zeros(view.shown.size, np.float32)
    heat[list(counts)] = [ranks[count] / max(len(ranks) - 1, 1) for count in counts.values()]
    if len(counts) <= MAX_LABELS and max(ranks) < 10**LABEL_DIGITS:
        view.picture(Marks(heat=heat, labels={place: str(n) for place, n in counts.items()}))
        return
    if isinstance(view.shown, Grid) and not view.shown.tiling:
        # Every second place has no walk of this length. It takes its warmest neighbour's colour.
        exits, known = view.shown.exits.ravel(), heat.copy()
        for side, stride in zip(SIDES, view.shown.strides, strict=True):
            blank = np.flatnonzero((known == 0) & (exits & side > 0))
            heat[blank] = np.maximum(heat[blank], known[blank + stride])
    view.picture(Marks(heat=heat))
