"""Which object a small pattern is, in any phase and orientation. Needs no compiled kernel."""

from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.reference import World, next_generation
from puzzles.subjects.life.engine.studies.apgcodes import apgcode

# Enough for every named object.
MAX_CELLS = 400
MAX_SIDE = 100
MAX_PERIOD = 312


def code_of(pattern: Pattern) -> str | None:
    """Its apgcode in Conway's Life; None if it does not repeat within the limits."""
    if not pattern.box or pattern.population > MAX_CELLS or max(pattern.box[2:]) > MAX_SIDE:
        return None
    first = world = set(pattern.cells())
    phases = []
    for _generation in range(MAX_PERIOD):
        phases.append(world)
        world = next_generation(world)
        if not 0 < len(world) <= MAX_CELLS:
            break
        if len(world) == len(first) and _shape(world) == _shape(first):
            return apgcode([dict.fromkeys(phase, 1) for phase in phases], moves=world != first)
    return None


def _shape(world: World) -> World:
    left, top = min(world)
    return {(x - left, y - top) for x, y in world}
