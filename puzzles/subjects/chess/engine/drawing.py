"""A board as a picture. `static/chess/drawing.js` draws the same in the browser."""

import math
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from string import ascii_lowercase

import chess

from puzzles.engines import svg
from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.marks import Arrow, Circle, Frame, Marks, Token, Tone
from puzzles.subjects.chess.engine.pieces import SIZE, piece_defs, piece_svg

# Ink on white, for paper and exports. On a screen, static/chess/css/colours.css recolours the
# squares by their classes. None of these is in the shared palette, which the dark theme swaps.
LIGHT, DARK, HOLE, INK = "#FFFFFF", "#D5D7DD", "#5A6070", "#15181F"
TONES: dict[Tone, str] = {
    "action": "#1C5ED0",
    "right": "#1B8248",
    "wrong": "#C2380C",
    "halo": "#F5C211",
    "teal": "#0E9C86",
    "violet": "#5A35CF",
    "muted": "#5B6170",
}
MARGIN, PADDING = 18, 3
# Beyond this many pieces, each image is defined once and reused.
MAX_INLINE_PIECES = 64

Point = tuple[float, float]


def draw(
    board: Diagram | chess.BaseBoard, marks: Marks | None = None, flipped: bool = False
) -> str:
    diagram = board if isinstance(board, Diagram) else Diagram.of(board)
    marks, painter = marks or Marks(), _Painter(diagram, flipped)
    around = MARGIN + PADDING
    return svg.document(
        (-MARGIN, -PADDING, diagram.width * SIZE + around, diagram.height * SIZE + around),
        svg.tag("g", painter.squares(), painter.shades(marks), class_="chess-tiles"),
        painter.coordinates(),
        *map(painter.token, marks.tokens),
        *map(painter.frame, marks.frames),
        *map(painter.circle, marks.circles),
        *(painter.ring(name, tone) for name, tone in marks.rings.items()),
        *map(painter.arrow, marks.arrows),
        painter.pieces(),
        *(painter.goal(name, piece) for name, piece in marks.goals.items()),
        painter.labels(marks),
    )


@dataclass(frozen=True)
class _Painter:
    diagram: Diagram
    flipped: bool

    def corner(self, square: Square) -> tuple[int, int]:
        if self.flipped:
            return (self.diagram.width - 1 - square.file) * SIZE, square.rank * SIZE
        return square.file * SIZE, (self.diagram.height - 1 - square.rank) * SIZE

    def centre(self, name: str) -> Point:
        x, y = self.corner(Square.named(name))
        return x + SIZE / 2, y + SIZE / 2

    def tiles(self, squares: Iterable[Square], **attributes: svg.Attribute) -> str:
        outlines = (f"M{x} {y}h{SIZE}v{SIZE}h-{SIZE}z" for x, y in map(self.corner, squares))
        return svg.tag("path", d="".join(outlines), **attributes)

    def squares(self) -> str:
        every = list(self.diagram.squares())
        dark = [square for square in every if sum(square) % 2 == 0]
        # The stroke goes under the fill, so that only the board's outer edges show.
        edge: dict[str, svg.Attribute] = {"stroke": INK, "stroke_width": 3, "paint_order": "stroke"}
        return (
            self.tiles(sorted(self.diagram.holes), class_="chess-holes", fill=HOLE)
            + self.tiles(every, class_="chess-light", fill=LIGHT, **edge)
            + self.tiles(dark, class_="chess-dark", fill=DARK)
        )

    def coordinates(self) -> str:
        bottom = self.diagram.height * SIZE + MARGIN / 2 + 1
        files = (
            svg.tag("text", letter, x=self.centre(f"{letter}1")[0], y=bottom)
            for letter in ascii_lowercase[: self.diagram.width]
        )
        ranks = (
            svg.tag("text", str(rank), x=-MARGIN / 2 - 1, y=self.centre(f"a{rank}")[1])
            for rank in range(1, self.diagram.height + 1)
        )
        return _text_group(*files, *ranks, fill=svg.MUTED, font_size=11)

    def shades(self, marks: Marks) -> str:
        groups: dict[tuple[Tone, float], list[Square]] = {}
        for name, shade in marks.shades.items():
            groups.setdefault((shade.tone, shade.strength), []).append(Square.named(name))
        # A white layer first, so that a shade looks alike on light and dark squares.
        return self.tiles(map(Square.named, marks.shades), fill=LIGHT, opacity=0.7) + "".join(
            self.tiles(squares, fill=TONES[tone], opacity=strength)
            for (tone, strength), squares in groups.items()
        )

    def box(self, squares: list[str], inset: float = 0) -> dict[str, float]:
        xs, ys = zip(*(self.corner(Square.named(name)) for name in squares), strict=True)
        width, height = (max(each) - min(each) + SIZE - 2 * inset for each in (xs, ys))
        return {"x": min(xs) + inset, "y": min(ys) + inset, "width": width, "height": height}

    def frame(self, frame: Frame) -> str:
        return _outlined("rect", frame.tone, **self.box(frame.squares))

    def token(self, token: Token) -> str:
        if token.dashed:
            box = self.box(token.squares, 4)
            return _outlined("rect", token.tone, rx=10, stroke_dasharray=5, **box)
        return svg.tag("rect", rx=9, fill=TONES[token.tone], **self.box(token.squares, 6))

    def goal(self, name: str, piece: str) -> str:
        x, y = self.corner(Square.named(name))
        badge = svg.tag("circle", cx=22.5, cy=22.5, r=25, fill=TONES["halo"])
        return svg.tag(
            "g", badge, piece_svg(piece), transform=f"translate({x + 27} {y + 2}) scale(.36)"
        )

    def ring(self, name: str, tone: Tone) -> str:
        x, y = self.centre(name)
        return _outlined("circle", tone, cx=x, cy=y, r=SIZE / 2 - 3)

    def circle(self, circle: Circle) -> str:
        x, y = self.centre(circle.centre)
        line = _outlined("circle", circle.tone, cx=x, cy=y, r=circle.radius * SIZE)
        # An inner picture cuts the circle off at the board's edges.
        return svg.tag(
            "svg", line, width=self.diagram.width * SIZE, height=self.diagram.height * SIZE
        )

    def arrow(self, arrow: Arrow) -> str:
        shift, width = arrow.shift * SIZE, 6 * arrow.weight
        points = [(x + shift, y + shift) for x, y in map(self.centre, arrow.squares)]
        head = ""
        if arrow.head and points[-1] != points[-2]:
            occupied = Square.named(arrow.squares[-1]) in self.diagram.pieces
            points[-1], corners = _head(points[-2], points[-1], width, SIZE / 3 if occupied else 0)
            head = svg.tag("polygon", points=_joined(corners), fill=TONES[arrow.tone])
        line = svg.tag(
            "polyline",
            points=_joined(points),
            fill="none",
            stroke=TONES[arrow.tone],
            stroke_width=width,
            stroke_linecap="round",
            stroke_linejoin="round",
        )
        return svg.tag("g", line, head, opacity=0.8)

    def pieces(self) -> str:
        placed = [(piece, *self.corner(at)) for at, piece in sorted(self.diagram.pieces.items())]
        if len(placed) <= MAX_INLINE_PIECES:
            return "".join(
                svg.tag("g", piece_svg(piece), transform=f"translate({x} {y})")
                for piece, x, y in placed
            )
        prefix = f"m{zlib.crc32(repr(placed).encode()):x}"
        return piece_defs(prefix) + "".join(
            svg.tag("use", href=f"#{prefix}{piece}", x=x, y=y) for piece, x, y in placed
        )

    def labels(self, marks: Marks) -> str:
        written = []
        for name, words in marks.labels.items():
            x, y = self.centre(name)
            size = min(19, 68 // max(len(words), 1))
            if Square.named(name) in self.diagram.pieces:
                size = min(size, 11)
                width = max(14, len(words) * size * 0.62 + 4)
                x, y = x + (SIZE - width) / 2, y - SIZE / 2 + 7
                badge = {"x": x - width / 2, "y": y - 7, "width": width, "height": 14, "rx": 7}
                written.append(svg.tag("rect", fill=LIGHT, stroke="none", **badge))
            written.append(svg.tag("text", escape(words), x=x, y=y, font_size=size))
        halo: dict[str, svg.Attribute] = {
            "stroke": LIGHT,
            "stroke_width": 2.5,
            "stroke_opacity": 0.7,
            "paint_order": "stroke",
        }
        return _text_group(*written, fill=INK, font_weight=600, stroke_linejoin="round", **halo)


def _text_group(*children: str, **attributes: svg.Attribute) -> str:
    return svg.tag("g", *children, text_anchor="middle", dominant_baseline="central", **attributes)


def _outlined(shape: str, tone: Tone, **place: float) -> str:
    return svg.tag(shape, fill="none", stroke=TONES[tone], stroke_width=3, **place)


def _head(tail: Point, end: Point, width: float, gap: float) -> tuple[Point, list[Point]]:
    """Where the shaft stops, and the corners of a head whose tip is `gap` short of the end."""
    far = math.dist(tail, end)
    dx, dy = (end[0] - tail[0]) / far, (end[1] - tail[1]) / far
    length, half = 5 + 1.6 * width, 2.5 + width
    x, y = end[0] - dx * (gap + length), end[1] - dy * (gap + length)
    tip = x + dx * length, y + dy * length
    return (x, y), [tip, (x - dy * half, y + dx * half), (x + dy * half, y - dx * half)]


def _joined(points: list[Point]) -> str:
    return " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in points)
