"""A booklet: a sheet of mazes from one generator, with one set of settings."""

from collections.abc import Callable
from random import SystemRandom

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from puzzles.analyses.registry import get_analysis
from puzzles.engines.messages import InputError, _
from puzzles.services import quotas
from puzzles.services.people import get_or_create_actor, visitor
from puzzles.services.reading import Upload
from puzzles.subjects.maze.engine import formats
from puzzles.subjects.maze.engine.generators.colours import generate_colour_maze
from puzzles.subjects.maze.engine.generators.grids import generate_grid
from puzzles.subjects.maze.engine.model import Maze
from recreations.labs.request import json_object
from recreations.sheets.editor import booklets

MAZES = 12
# A pencil cannot follow smaller cells.
MAX_SIDE = 60
# The smallest sizes have fewer than a booklet of different mazes.
TRIES = 5 * MAZES
GENERATORS: dict[str, Callable[..., Maze]] = {
    "maze.generate": generate_grid,
    "maze.generate-colours": generate_colour_maze,
}


@require_POST
def make(request: HttpRequest) -> HttpResponse:
    """Takes the generator's `analysis` and its `params`, and gives the sheet's `url`."""
    quotas.throttle(request, visitor(request))
    name = request.POST.get("analysis", "")
    if name not in GENERATORS:
        raise InputError("bad-request", _("The site could not understand that request."))
    params = get_analysis(name).clean(json_object(request.POST.get("params")))[1]
    if max(params.get("rows", 0), params.get("columns", 0)) > MAX_SIDE:
        raise InputError(
            "too-large", _("A booklet's mazes may have up to %(n)s cells a side."), n=MAX_SIDE
        )
    sources: list[str] = []
    for seed in SystemRandom().sample(range(10**6), TRIES):
        source = formats.write(GENERATORS[name](**params | {"seed": seed}))
        if source not in sources:
            sources.append(source)
        if len(sources) == MAZES:
            break
    else:
        raise InputError("too-small", _("There are too few mazes so small. Choose a larger size."))
    user = get_or_create_actor(request)
    quotas.WRITES.take(user.pk)
    pages = [
        booklets.Page(
            gettext("Maze %(number)s") % {"number": number},
            Upload.of("maze", source, {}, user),
            exercise="maze.shortest-route",
        )
        for number, source in enumerate(sources, 1)
    ]
    sheet = booklets.create(user, gettext("A booklet of mazes"), pages)
    return JsonResponse({"url": sheet.get_absolute_url()})
