"""Any window on a quadtree, at any zoom, in time that depends only on the window's pixels."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from puzzles.subjects.life.engine.quadtree import Quadtree
from puzzles.subjects.life.engine.squares import LEAF, LEAF_LEVEL, Board, unpack


def render(tree: Quadtree, x: int, y: int, width: int, height: int, zoom: int = 0) -> Board:
    """Pixels that each show the highest state in a square of side 2^zoom.

    The first is the square that holds the cell (x, y). Squares meet at the tree's centre.
    """
    pixels = np.zeros((height, width), np.uint8)
    while tree.level <= zoom:
        tree = widened(tree)
    left, top = (x - tree.corner[0]) >> zoom, (y - tree.corner[1]) >> zoom
    side = 1 << tree.level - zoom
    x0, y0, x1, y1 = max(left, 0), max(top, 0), min(left + width, side), min(top + height, side)
    if x0 >= x1 or y0 >= y1:
        return pixels

    def crop(finer: np.ndarray, shift: int, split: int) -> np.ndarray:
        """Squares of 2^shift pixels, made by splitting larger ones, cut down to the window."""
        column, row = (x0 >> shift) % split, (y0 >> shift) % split
        columns, rows = (x1 - 1 >> shift) - (x0 >> shift), (y1 - 1 >> shift) - (y0 >> shift)
        joined = finer.swapaxes(1, 2).reshape(len(finer) * split, -1)
        return joined[row : row + rows + 1, column : column + columns + 1]

    ids = np.array([[len(tree.levels[-1]) - 1]])
    lowest = max(zoom, LEAF_LEVEL)
    for level in range(tree.level, lowest, -1):
        quarters = tree.levels[level - LEAF_LEVEL - 1].take(ids, axis=0)
        ids = crop(quarters.reshape(*ids.shape, 2, 2), level - 1 - zoom, 2)
    if zoom >= LEAF_LEVEL:
        seen = _highest(tree, zoom).take(ids)
    else:
        split, scale = LEAF >> zoom, 1 << zoom
        used, which = np.unique(ids, return_inverse=True)
        leaves = unpack(tree.leaves[used])
        if zoom:
            leaves = leaves.reshape(-1, split, scale, split, scale).max(axis=2).max(axis=3)
        seen = crop(leaves[which], 0, split)
    pixels[y0 - top : y1 - top, x0 - left : x1 - left] = seen
    return pixels


def image(pixels: Board, colours: Sequence[str]) -> Image.Image:
    """Empty cells are transparent, so that the picture suits either theme."""
    picture = Image.fromarray(pixels)
    picture.putpalette(bytes.fromhex("".join(colour[1:] for colour in colours)))
    picture.info["transparency"] = 0
    return picture


def widened(tree: Quadtree) -> Quadtree:
    """The same pattern under a root of twice the side."""
    quarters = np.zeros((5, 4), np.uint32)
    quarters[[1, 2, 3, 4], [3, 2, 1, 0]] = tree.levels[-1][-1]
    filled = np.count_nonzero(quarters, axis=1) > 0
    root = np.array([[0] * 4, (filled.cumsum() * filled)[1:]], np.uint32)
    filled[0] = True
    return Quadtree(tree.leaves, [*tree.levels[:-1], quarters[filled], root[: 1 + root.any()]])


def _highest(tree: Quadtree, level: int) -> Board:
    """The highest state in each square of this level."""
    levels = tree.levels[: level - LEAF_LEVEL]
    if tree.leaves.shape[1] == 1:
        return (np.arange(len(levels[-1] if levels else tree.leaves)) > 0).astype(np.uint8)
    highest: Board = unpack(tree.leaves).max(axis=(1, 2))
    for rows in levels:
        highest = highest[rows].max(axis=1)
    return highest
