"""Which cells a picture covers."""

import base64
import re

import numpy as np
from PIL import Image, ImageDraw

from puzzles.engines.messages import InputError, _
from puzzles.subjects.maze.engine.formats import pixels
from puzzles.subjects.maze.engine.formats.shaped import require_size
from puzzles.subjects.maze.engine.model import Mask
from puzzles.subjects.maze.engine.tilings import HEX_PITCH, Tiling, tiles_of

DRAWING = re.compile(r"[#. \n]+")
WORKING_SIDE = 400
MIN_CONTRAST = 16
OUTLINE_SHARE = 0.45
"""Ink that is less than this share of all that it encloses is an outline, and is filled in."""


def drawn_cells(picture: str) -> Mask | None:
    """A drawing of `#`, cell for cell; None for a picture of any other kind."""
    if not DRAWING.fullmatch(picture):
        return None
    lines = picture.strip("\n").split("\n")
    width = max(map(len, lines))
    require_size("square", len(lines), width)
    return np.array([[sign == "#" for sign in line.ljust(width)] for line in lines])


def file_of(picture: str) -> bytes:
    """From base64, or from a `data:` address."""
    try:
        data = base64.b64decode(picture.rpartition(",")[2])
    except ValueError:
        data = b""
    if not pixels.extension_of(data):
        message = _("The picture must be a PNG, JPEG, GIF, BMP or WebP file, or a drawing of #.")
        raise InputError("picture", message)
    return data


def silhouette_in(data: bytes) -> Mask:
    """Whatever differs from the ground, which is the colour round the picture's edge."""
    found = pixels.decode_picture(data, [])
    grey = found.grey
    rim = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    image, ground = Image.fromarray(grey), int(np.median(rim))
    image.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.BOX)
    contrast = np.abs(np.asarray(image, np.int16) - ground)
    if contrast.max() < MIN_CONTRAST:
        raise no_shape()
    ink = contrast > np.median(contrast[contrast >= MIN_CONTRAST]) / 2
    outside = Image.fromarray(np.pad(ink, 1).astype(np.uint8)).copy()
    ImageDraw.floodfill(outside, (0, 0), 2)
    enclosed = np.asarray(outside)[1:-1, 1:-1] != 2
    shape: Mask = enclosed if ink.sum() < OUTLINE_SHARE * enclosed.sum() else ink
    rows, columns = np.flatnonzero(shape.any(axis=1)), np.flatnonzero(shape.any(axis=0))
    return shape[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def no_shape() -> InputError:
    message = _("No shape was found. Give a bold one on a plain ground, or ask for more cells.")
    return InputError("picture", message)


def fitted(shape: Mask, tiling: Tiling, rows: float, columns: float) -> tuple[int, int]:
    """The most rows and columns, up to these, that keep its proportions."""
    tall = shape.shape[0] / shape.shape[1] / (HEX_PITCH if tiling == "hexagonal" else 1)
    across = min(columns, rows / tall)
    return max(1, round(across * tall)), max(1, round(across))


def covered(shape: Mask, tiling: Tiling, rows: int, columns: int) -> Mask:
    """The cells that are mostly inside it, when it is stretched over them all."""
    tiles = tiles_of(tiling, rows, columns)
    image = Image.fromarray(shape).convert("L")
    shares = np.asarray(image.resize((4 * columns, 4 * rows), Image.Resampling.BOX))
    x, y = (tiles.centres / (tiles.width, tiles.height) * (4 * columns, 4 * rows)).round().T
    near = [
        shares[
            (y + down).astype(int).clip(0, 4 * rows - 1), (x + right).astype(int) % (4 * columns)
        ]
        for down in (-2, -1, 0, 1)
        for right in (-2, -1, 0, 1)
    ]
    is_inside: Mask = np.mean(near, axis=0) > 112
    return is_inside.reshape(rows, columns)
