"""A booklet: a sheet of mazes from one generator, with one set of settings."""

from collections.abc import Callable
from functools import partial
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
from puzzles.subjects.maze.engine.generators.recipes import Recipe
from puzzles.subjects.maze.engine.model import Maze
from recreations.labs.request import json_object
from recreations.sheets.editor import booklets

MAZES = 12
# A pencil cannot follow smaller cells.
MAX_SIDE = 60
# A word or a picture of no more cells in all may be longer, or it could not be made out.
MAX_LONG_SIDE = 150
# The smallest sizes have fewer than a booklet of different mazes.
TRIES = 5 * MAZES
GENERATORS = ("maze.generate", "maze.generate-colours")


def _printable(recipe: Recipe) -> Recipe:
    if recipe.has_large_picture:
        raise InputError("too-large", _("This picture is too large for a booklet. Scale it down."))
    shape = (2 * len(recipe.mask) - 2,) if recipe.cells == "round" else recipe.mask.shape
    is_long = (recipe.word or recipe.picture) and recipe.mask.sum() <= MAX_SIDE**2
    if max(shape) > (most := MAX_LONG_SIDE if is_long else MAX_SIDE):
        message = _("A booklet's mazes may have up to %(n)s cells a side.")
        raise InputError("too-large", message, n=most)
    return recipe


@require_POST
def make(request: HttpRequest) -> HttpResponse:
    """Takes the generator's `analysis` and its `params`, and gives the sheet's `url`."""
    quotas.throttle(request, visitor(request))
    name = request.POST.get("analysis", "")
    if name not in GENERATORS:
        raise InputError("bad-request", _("The site could not understand that request."))
    params = get_analysis(name).clean(json_object(request.POST.get("params")))[1]
    del params["seed"]
    generate: Callable[..., Maze] = partial(generate_colour_maze, **params)
    if name == "maze.generate":
        generate = _printable(Recipe(**params)).make
    sources: list[str] = []
    for seed in SystemRandom().sample(range(10**6), TRIES):
        source = formats.write(generate(seed=seed))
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
