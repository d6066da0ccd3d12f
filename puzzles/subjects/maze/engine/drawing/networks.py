"""A network, shape by shape."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from puzzles.engines import svg
from puzzles.subjects.maze.engine.drawing import glyphs
from puzzles.subjects.maze.engine.drawing.branches import arrow, band, draw_branches, letter
from puzzles.subjects.maze.engine.drawing.geometry import MAX_NAME, RADIUS, NetworkGeometry
from puzzles.subjects.maze.engine.drawing.glyphs import part, stroke
from puzzles.subjects.maze.engine.drawing.lines import Line, Spot, along, length, outline
from puzzles.subjects.maze.engine.drawing.marks import Marks, Way
from puzzles.subjects.maze.engine.model import Network, Place

MARGIN = RADIUS + 20
BADGE = RADIUS + 3
APPROACH = 68
# Past this many nodes or branches, names and signs would be too small to read.
MAX_LABELLED = 220


def draw_network(network: Network, marks: Marks) -> str:
    geometry = NetworkGeometry(network, marks.scale)
    legible = max(network.size, len(network.branches)) <= MAX_LABELLED
    arrives = marks.ends and network.rules.colours and network.rules.arrival and network.entrances
    approach = _approach(geometry) if arrives else []
    lit = outline(*(geometry.lines[number] for number in marks.lit_branches))
    ground = (
        part("island", *_faces(geometry, marks.faces)),
        glyphs.halos([geometry.lines_of(route) for route in marks.routes], 28),
        part("repeat", stroke(lit, svg.ACTION, 20, opacity=0.4)),
        part("trail", *_trails(geometry, marks.trails)),
    )
    if not legible:
        return glyphs.picture(_box(geometry, []), *ground, *_plainly(geometry, marks))
    return glyphs.picture(
        _box(geometry, approach),
        *ground,
        part("branch", *draw_branches(geometry, marks.letters)),
        _arrival(approach, network.rules.arrival or "", marks) if approach else "",
        part("dead-end", _shade(geometry, marks)),
        part("node", *_nodes(geometry, marks)),
        *_badges(geometry, marks),
        part("mark", *_chalk(geometry, marks)),
    )


def _box(geometry: NetworkGeometry, approach: Line) -> tuple[float, float, float, float]:
    points = [*geometry.points, *approach, *(point for line in geometry.lines for point in line)]
    xs, ys = zip(*points, strict=True)
    side = max(MARGIN, *(_half_width(_short(node.name)) + 8 for node in geometry.network.nodes))
    left, top = min(xs) - side, min(ys) - MARGIN
    return left, top, max(xs) + side - left, max(ys) + MARGIN - top


def _plainly(geometry: NetworkGeometry, marks: Marks) -> Iterator[str]:
    network = geometry.network
    yield stroke(outline(*geometry.lines), svg.INK, 5)
    heat, shade = marks.heat_by_place(network.size), marks.shade_by_place(network.size)
    dots = defaultdict(list)
    for place, point in enumerate(geometry.points):
        if heat[place] > 0:
            dots[svg.ACTION, 44, glyphs.heat_opacity(round(heat[place], 1))].append([point, point])
        colour = svg.LINE if shade[place] else svg.ACTION if place in marks.lit else svg.INK
        dots[colour, 18, 1].append([point, point])
    for (colour, width, opacity), points in dots.items():
        yield stroke(outline(*points), colour, width, opacity=opacity)
    if marks.ends:
        size = max(_box(geometry, [])[2:]) / 1000
        yield from (glyphs.entrance(geometry.points[each], size) for each in network.entrances[:50])
        yield from (glyphs.goal(geometry.points[each], size) for each in network.goals[:50])


def _approach(geometry: NetworkGeometry) -> Line:
    x, y = geometry.points[geometry.network.entrance]
    angle = geometry.free_direction(geometry.network.entrance)
    return [(x + APPROACH * math.cos(angle), y + APPROACH * math.sin(angle)), (x, y)]


def _arrival(line: Line, colour: str, marks: Marks) -> str:
    signs = arrow(along(line, 27), colour) + letter(along(line, 0), colour, marks.letters)
    return band(line, colour) + signs


def _faces(geometry: NetworkGeometry, faces: Sequence[Sequence[int]]) -> Iterator[str]:
    for number, face in enumerate(faces):
        border = [point for end in face for point in geometry.line_from(end)]
        yield svg.tag("path", d=outline(border), fill=glyphs.hue(number), opacity=0.3)


def _trails(geometry: NetworkGeometry, trails: Sequence[Way]) -> Iterator[str]:
    for number, hue in enumerate(glyphs.HUES):
        alike = trails[number :: len(glyphs.HUES)]
        lines = (line for trail in alike for line in geometry.lines_of(trail))
        yield stroke(outline(*lines), hue, 20, opacity=0.55)


def _shade(geometry: NetworkGeometry, marks: Marks) -> str:
    shade = marks.shade_by_place(geometry.network.size)
    ends = (end for place, ends in enumerate(geometry.ends) if shade[place] for end in ends)
    return stroke(outline(*map(geometry.line_from, ends)), svg.PAPER, 24, opacity=0.75)


def _short(name: str) -> str:
    return name if len(name) <= MAX_NAME else name[: MAX_NAME - 1] + "…"


def _half_width(name: str) -> float:
    return RADIUS if len(name) <= 3 else 3.7 * len(name) + 7


def _nodes(geometry: NetworkGeometry, marks: Marks) -> Iterator[str]:
    network = geometry.network
    heat, shade = marks.heat_by_place(network.size), marks.shade_by_place(network.size)
    for place, (x, y) in enumerate(geometry.points):
        name = _short(network.name(place))
        is_entrance = marks.ends and place in network.entrances
        is_goal = marks.ends and place in network.goals
        fill = svg.RIGHT if is_entrance else svg.WRONG if is_goal else svg.PAPER
        faint = bool(shade[place])
        ink = svg.PAPER if is_entrance or is_goal else svg.MUTED if faint else svg.INK
        half = _half_width(name)
        layers = [_disc(x, y, half, 0, fill, stroke=svg.LINE if faint else svg.INK, stroke_width=2)]
        if heat[place] > 0 and fill == svg.PAPER:
            layers.append(
                _disc(x, y, half, 0, svg.ACTION, opacity=glyphs.heat_opacity(heat[place]))
            )
        if is_goal:
            layers.append(_disc(x, y, half, 4, "none", stroke=svg.WRONG, stroke_width=2))
        if place in marks.lit or place == marks.walker:
            layers.append(_disc(x, y, half, 7, "none", stroke=svg.ACTION, stroke_width=5))
        size = 19 if len(name) < 3 else 12
        layers.append(svg.text(name, x, y, size, fill=ink, font_weight=600))
        if is_entrance or is_goal:
            yield part("entrance" if is_entrance else "goal", *layers)
        else:
            yield from layers


def _disc(x: float, y: float, half: float, gap: float, fill: str, **more: svg.Attribute) -> str:
    """A circle, drawn out sideways for a long name."""
    half, radius = half + gap, RADIUS + gap
    box = {"x": x - half, "y": y - radius, "width": 2 * half, "height": 2 * radius}
    return svg.tag("rect", **box, rx=radius, fill=fill, **more)


def _badges(geometry: NetworkGeometry, marks: Marks) -> Iterator[str]:
    """Step numbers above a node on the right, checkpoints on the left, and labels below."""
    steps: dict[Place, list[int]] = defaultdict(list)
    if marks.numbered and marks.routes and len(marks.routes[0].places) <= glyphs.MAX_NUMBERS:
        for step, place in enumerate(marks.routes[0].places[1:], 1):
            steps[place].append(step)
    for place, numbers in steps.items():
        x, y = geometry.points[place]
        yield glyphs.chip(",".join(map(str, numbers)), x + BADGE - 4, y - BADGE)
    calls: dict[Place, list[int]] = defaultdict(list)
    for order, place in enumerate(geometry.network.rules.checkpoints[: glyphs.MAX_NUMBERS], 1):
        calls[place].append(order)
    for place, numbers in calls.items() if marks.ends else ():
        x, y = geometry.points[place]
        yield part("checkpoint", _flag(",".join(map(str, numbers)), x - BADGE, y - BADGE))
    for place, colour in marks.tints.items():
        x, y = geometry.points[place]
        yield letter(Spot(x - RADIUS + 2, y + RADIUS - 2), colour, marks.letters)
    for place, colours in marks.arrivals.items():
        x, y = geometry.points[place]
        left, width = x - 10 * len(colours) - 4, 20 * len(colours) + 8
        frame = {"x": left, "y": y + 9, "width": width, "height": 26, "rx": 8}
        yield svg.tag("rect", **frame, fill=svg.PAPER, stroke=svg.ACTION, stroke_width=3)
        for order, colour in enumerate(colours):
            yield letter(Spot(left + 14 + 20 * order, y + 22), colour, marks.letters)
    for place, words in marks.labels.items():
        x, y = geometry.points[place]
        yield glyphs.chip(words, x + BADGE - 4, y + BADGE, svg.ACTION)
    for number, trail in enumerate(marks.trails[: glyphs.MAX_NUMBERS] if marks.numbered else ()):
        for branch in geometry.branches_of(trail):
            spot = along(geometry.lines[branch], length(geometry.lines[branch]) * 0.4)
            yield glyphs.chip(str(number + 1), spot.x, spot.y, glyphs.hue(number))


def _flag(words: str, x: float, y: float) -> str:
    diamond = svg.tag("path", d=f"M{x:.0f} {y - 14:.0f}l14 14-14 14-14-14z", fill=svg.INK)
    return diamond + svg.text(words, x, y, 12, fill=svg.PAPER, font_weight=700)


def _chalk(geometry: NetworkGeometry, marks: Marks) -> Iterator[str]:
    for number, count in Counter(geometry.branches_of(marks.chalk) if marks.chalk else ()).items():
        whole = length(geometry.lines[number])
        for end in (2 * number, 2 * number + 1):
            yield glyphs.tally(along(geometry.line_from(end), min(RADIUS + 14, whole / 2)), count)
    for number in marks.closed:
        yield glyphs.cross(along(geometry.lines[number], length(geometry.lines[number]) / 2))
