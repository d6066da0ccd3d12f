"""Mazes, as the site sees them."""

import re

from puzzles.analyses.params import Choice, Names
from puzzles.analyses.subject import Export, Subject, is_small
from puzzles.engines.messages import InputError, _
from puzzles.subjects.maze import findings
from puzzles.subjects.maze.analyses.view import weight
from puzzles.subjects.maze.engine import formats, powers, routes
from puzzles.subjects.maze.engine.describe import describe
from puzzles.subjects.maze.engine.drawing import draw
from puzzles.subjects.maze.engine.editor import for_editor
from puzzles.subjects.maze.engine.filling import fill_dead_ends
from puzzles.subjects.maze.engine.formats import documents, exports, pixels, workbooks
from puzzles.subjects.maze.engine.generators.grids import generate_grid
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.islands import wall_pieces
from puzzles.subjects.maze.engine.model import Maze
from puzzles.subjects.maze.engine.powers.question import Method, Question
from puzzles.subjects.maze.engine.speed import LIGHT_SIZE, QUICKER_SIZE

BLANK = formats.write(generate_grid(9, 9, "even", loops=6, seed=94))
SETTINGS = [
    Names(
        "entrance",
        _("Entrance"),
        help=_(
            "A node's name, or row,column counted from 0. Leave it empty to keep the maze's own."
        ),
    ),
    Names(
        "goal",
        _("Goal"),
        help=_("One place, or several with semicolons between them. Any of them will do."),
    ),
    Choice(
        "level",
        _("What counts as a move"),
        choices={
            "drawn": _("Every step, as drawn"),
            "network": _("A whole corridor, from node to node"),
        },
    ),
]
EXPORTS: dict[str, Export[Maze]] = {
    "text": Export(_("Text"), "txt", "text/plain; charset=utf-8", exports.as_text),
    "dot": Export("Graphviz DOT", "dot", "text/vnd.graphviz; charset=utf-8", exports.as_dot),
    "csv": Export(_("CSV: the branches"), "csv", "text/csv; charset=utf-8", exports.as_csv),
    "matrix": Export(_("CSV: the matrix"), "csv", "text/csv; charset=utf-8", exports.as_matrix),
    "json": Export("JSON", "json", "application/json", exports.as_json),
    "svg": Export("SVG", "svg", "image/svg+xml", exports.as_svg),
    "png": Export("PNG", "png", "image/png", exports.as_png),
    "route": Export(_("PNG with its route"), "png", "image/png", exports.as_png_with_route),
}
LIGHT_PIXELS = 2_000_000
# Room for 200 × 200 cells, as we write them.
LIGHT_DRAWING = LIGHT_SIZE + 2000
DRAWING = re.compile(rb"#[#.SG&\r\n]+|\+[-+| SG&\r\n]+")
# Low, because the matrix grows with its square.
QUICK_EXPORT_WEIGHT = 2000
# Between two subgraphs, a few bytes of DOT are any number of branches.
MULTIPLYING = re.compile(rb"\}\s*-[->]|-[->]\s*(?:subgraph|\{)")


def is_light(data: bytes) -> bool:
    if len(data) <= LIGHT_DRAWING and DRAWING.fullmatch(data):
        return True
    # A few bytes of a document or a workbook may be any amount of work.
    is_document = data.startswith(documents.PDF_MAGIC) or documents.is_svg(data)
    if not is_small(data) or is_document or workbooks.extension_of(data):
        return False
    if not pixels.extension_of(data):
        return len(data) < 1000 or not MULTIPLYING.search(data)
    try:
        return pixels.pixel_count(data) <= LIGHT_PIXELS
    except InputError:
        return True  # it is refused as quickly as that


def warm() -> None:
    from puzzles.subjects.maze.engine.grid_survey import GridSurvey

    grid = generate_grid(110, 110, "even", 20, 0)
    routes.names_along(grid, [routes.shortest_routes(grid).routes[0].places])
    fill_dead_ends(formats.parse("#\n" + ".\n" * QUICKER_SIZE))
    wall_pieces(grid)
    surveyor = GridSurvey(grid)
    surveyor.survey()
    surveyor.right_hand(1)
    question = Question(graph_of(formats.parse(BLANK)), 41, "row", 7, 2)
    for method in (Method.STEPPING, Method.LEAPING):
        powers.row(question, method, lambda _done: None)
        powers.entry(question, method, lambda _done: None)
    for texture in ("winding", "even", "rooms"):
        generate_grid(100, 100, texture, 1, 0)


SUBJECT: Subject[Maze] = Subject(
    kind="maze",
    name=_("Maze"),
    findings=findings.FINDINGS,
    find=findings.find,
    settings=SETTINGS,
    read=formats.read,
    write=formats.write,
    read_canonical=formats.read_canonical,
    extension_of=formats.extension_of,
    format_version=1,
    draw=draw,
    describe=describe,
    for_editor=for_editor,
    exports=EXPORTS,
    blank=BLANK,
    warm=warm,
    is_light=is_light,
    is_quick_to_export=lambda maze: weight(maze) <= QUICK_EXPORT_WEIGHT,
)
