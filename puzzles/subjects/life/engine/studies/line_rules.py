"""Pictures drawn by a one-dimensional rule, a row at a time.

A triple is three squares of a row, read as a binary number. Bit n of a rule's number says what
lies under triple n. Rows are counted from 0, and all beyond `columns` is empty.
"""

from collections.abc import Iterable

from puzzles.engines import svg
from puzzles.subjects.life.engine.drawing import cell_shapes, grid_lines
from puzzles.subjects.life.engine.pattern import Box
from puzzles.subjects.life.engine.reference import Cell, World

TRIPLES = range(7, -1, -1)
"""In the order of a rule's binary digits."""
TABLE_WIDTH, TABLE_HEIGHT = 15, 5


def above(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x + dx, y - 1) for dx in (-1, 0, 1)]


def triple_above(cell: Cell, world: World) -> int:
    left, middle, right = (place in world for place in above(cell))
    return 4 * left + 2 * middle + right


def lives(cell: Cell, world: World, rule: int) -> bool:
    return bool(rule >> triple_above(cell, world) & 1)


def continued(world: World, rule: int, columns: range, rows: range) -> World:
    """With these rows drawn in, each from the one above it."""
    world = set(world)
    for y in rows:
        world |= {(x, y) for x in columns if lives((x, y), world, rule)}
    return world


def evidence(world: World, columns: range, rows: range) -> dict[int, dict[bool, Cell]]:
    """For each triple over a square of these rows: the first live and first empty one under it."""
    seen: dict[int, dict[bool, Cell]] = {}
    for cell in ((x, y) for y in rows for x in columns):
        seen.setdefault(triple_above(cell, world), {}).setdefault(cell in world, cell)
    return seen


def rules_that_draw(world: World, columns: range, rows: range) -> list[int]:
    """Of the even rules, under which empty space stays empty."""
    seen = evidence(world, columns, rows).items()
    return [
        rule
        for rule in range(0, 256, 2)
        if all(set(under) == {bool(rule >> triple & 1)} for triple, under in seen)
    ]


def rule_of(live: Iterable[int]) -> int:
    return sum(1 << triple for triple in set(live))


def live_triples(rule: int) -> list[int]:
    return [triple for triple in TRIPLES if rule >> triple & 1]


def mirrored(rule: int) -> int:
    return rule_of(int(f"{triple:03b}"[::-1], 2) for triple in live_triples(rule))


def table_shapes(rule: int, colour: str = svg.INK) -> str:
    """The eight triples in two rows, each over its outcome."""
    shapes = []
    for place, triple in enumerate(TRIPLES):
        x, y = 4 * (place % 4), 3 * (place // 4)
        cells = {(x + at, y): 0 for at in range(3) if triple >> (2 - at) & 1}
        cells |= {(x + 1, y + 1): 1} if rule >> triple & 1 else {}
        shapes += [grid_lines(box, svg.MUTED) for box in (Box(x, y, 3, 1), Box(x + 1, y + 1, 1, 1))]
        shapes.append(cell_shapes(cells, [svg.INK, colour]))
    return "".join(shapes)
