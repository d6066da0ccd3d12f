"""A pattern's life as an animated GIF."""

import io
from collections.abc import Iterator

import numpy as np
from PIL import Image

from puzzles.engines import svg
from puzzles.engines.messages import InputError, _
from puzzles.subjects.life.engine import stepping, view
from puzzles.subjects.life.engine.pattern import Board, Box, Pattern

PIXELS = 480
MAX_CELL = 24
MIN_RULED_CELL = 6
"""In pixels. Smaller cells get no grid lines."""
MAX_WORK = 240_000_000
"""By `stepping.effort`: a second or two."""
MAX_GENERATIONS = 4000
FRAME_MILLISECONDS = 100


def animate(pattern: Pattern, frames: int, stride: int) -> bytes:
    """A frame every `stride` generations, through one window that holds them all."""
    patterns = list(_frames(pattern, frames, stride))
    window = _window([frame.box for frame in patterns if frame.box])
    side = max(window.width, window.height)
    zoom = ((side - 1) // PIXELS).bit_length()
    width, height = (-(-length >> zoom) + bool(zoom) for length in window[2:])
    cell = max(min(PIXELS // side, MAX_CELL), 1)
    colours = [*pattern.rule.law.colours, svg.LINE][:256]
    palette = bytes.fromhex("".join(colour[1:] for colour in colours))
    pictures = []
    for frame in patterns:
        pixels = view.render(frame.tree, window.x, window.y, width, height, zoom)
        pictures.append(Image.fromarray(_enlarged(pixels, cell, pattern.rule.states % 256)))
        pictures[-1].putpalette(palette)
    gif = io.BytesIO()
    first, *rest = pictures
    first.save(gif, "GIF", save_all=True, append_images=rest, duration=FRAME_MILLISECONDS, loop=0)
    return gif.getvalue()


def _frames(pattern: Pattern, frames: int, stride: int) -> Iterator[Pattern]:
    work = 0
    yield pattern
    for _frame in range(frames - 1):
        work += stepping.effort(pattern, stride)
        if work > MAX_WORK or frames * stride > MAX_GENERATIONS:
            raise InputError(
                "too-large",
                _("That is too much to animate. Ask for fewer generations, or a smaller pattern."),
            )
        yield (pattern := stepping.advance(pattern, stride))


def _window(boxes: list[Box]) -> Box:
    boxes = boxes or [Box(0, 0, 1, 1)]
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right = max(box.x + box.width for box in boxes)
    bottom = max(box.y + box.height for box in boxes)
    return Box(left, top, right - left, bottom - top).grown(2)


def _enlarged(pixels: Board, cell: int, line: int) -> Board:
    large = np.kron(pixels, np.ones((cell, cell), np.uint8)).astype(np.uint8)
    if cell >= MIN_RULED_CELL:
        large[::cell] = large[:, ::cell] = line
    return large
