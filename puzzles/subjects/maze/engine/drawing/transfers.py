"""The scene of a ferrying or pouring puzzle at its start."""

from puzzles.engines import svg
from puzzles.subjects.maze.engine.drawing import glyphs
from puzzles.subjects.maze.engine.transfers import Ferry, Jugs, Transfer

PITCH, TALLEST = 70, 110


def draw_scene(puzzle: Transfer) -> str:
    return _ferry(puzzle) if isinstance(puzzle, Ferry) else _jugs(puzzle)


def _ferry(ferry: Ferry) -> str:
    """Arcs join the passengers who quarrel, and the boat shows its seats."""
    width = PITCH * max(ferry.passengers, 4)
    xs = [width / 2 + PITCH * (n - (ferry.passengers - 1) / 2) for n in range(ferry.passengers)]
    arcs = "".join(
        f"M{xs[a]} 53Q{(xs[a] + xs[b]) / 2} {25 - 14 * min(b - a, 4)} {xs[b]} 53"
        for a, b in ferry.quarrels
    )
    half = 14 * ferry.seats + 24
    hull = f"M{width / 2 - half} 126h{2 * half}l-14 20h{28 - 2 * half}z"
    seats = (width / 2 + 28 * (n - (ferry.seats - 1) / 2) for n in range(ferry.seats))
    return glyphs.picture(
        (0, 0, width, 190),
        svg.tag("rect", y=100, width=width, height=62, fill=svg.ACTION, opacity=0.25),
        glyphs.part("branch", glyphs.stroke(arcs, svg.WRONG, 3)),
        svg.tag("path", d=hull, fill=svg.INK),
        *(glyphs.ring((x, 115), 9, svg.INK, 2) for x in seats),
        *(glyphs.ring((x, 70), 17, svg.INK, 2) for x in xs),
        *(svg.text(str(n), x, 70, 19, font_weight=600) for n, x in enumerate(xs, 1)),
    )


def _jugs(jugs: Jugs) -> str:
    parts = []
    for number, (most, held) in enumerate(zip(jugs.limits, jugs.start, strict=True)):
        x, height = 15 + (PITCH + 15) * number, 30 + (TALLEST - 30) * most // max(jugs.limits)
        top = 15 + TALLEST - height
        if held:
            water = {"x": x, "y": top, "width": PITCH, "height": height}
            parts.append(svg.tag("rect", **water, fill=svg.ACTION, opacity=0.25))
        parts.append(glyphs.stroke(f"M{x} {top}v{height}h{PITCH}v{-height}", svg.INK, 4))
        parts.append(svg.text(str(most), x + PITCH / 2, top + height / 2, 24, font_weight=600))
    width = 15 + (PITCH + 15) * len(jugs.limits)
    return glyphs.picture((0, 0, width, TALLEST + 30), glyphs.part("branch", *parts))
