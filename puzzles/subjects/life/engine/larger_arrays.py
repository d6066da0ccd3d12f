"""A generation of Larger than Life on NumPy arrays, by the stencils of `rules/shapes.py`."""

import numpy as np
from numpy.typing import NDArray

from puzzles.subjects.life.engine.rules import Larger
from puzzles.subjects.life.engine.rules.shapes import MARGIN, Stencil
from puzzles.subjects.life.engine.squares import Board


def step_larger(board: Board, law: Larger, wraps: tuple[bool, bool], parity: int = 0) -> Board:
    """`parity` is that of x + y at the board's corner, which matters to triangles."""
    padded = np.array(law.values, np.int32)[board]
    for margins, wrap in zip(np.eye(2, dtype=int)[::-1] * law.radius, wraps, strict=True):
        padded = np.pad(padded, np.stack([margins] * 2, 1), "wrap" if wrap else "constant")
    inside = np.s_[law.radius : -law.radius, law.radius : -law.radius]
    counts, *upside_down = (_counts(padded, law.radius, each)[inside] for each in law.stencils)
    for other in upside_down:
        counts = np.where((np.indices(board.shape).sum(axis=0) + parity) % 2, other, counts)
    alive = min(int(board.max(initial=1)), len(law.phases))
    born, kept, becomes = law.phases[alive - 1]
    is_born, is_kept = (np.searchsorted(edges, counts, "right") % 2 == 1 for edges in (born, kept))
    faded = (board + 1) * ((board > 0) & (board < law.fades_until - 1))
    lives = is_born & (board == 0) | is_kept & (board == alive)
    return np.where(lives, becomes, faded).astype(np.uint8)


def _counts(values: NDArray[np.int32], radius: int, stencil: Stencil) -> NDArray[np.int32]:
    """The board is taken as one long row. The sums begin before it, where all counts are 0."""
    pitch = values.shape[1]
    lead = (radius + MARGIN) * (pitch + 1)
    row = np.pad(values.ravel(), (2 * lead, lead))
    counts = np.zeros(lead + values.size, np.int32)
    for dx, dy, factor in stencil.taps.tolist():
        counts += factor * row[lead + dy * pitch + dx :][: len(counts)]
    for dx, dy in stencil.directions:
        step = dy * pitch + dx
        lines = np.pad(counts, (0, -len(counts) % step)).reshape(-1, step)
        counts = lines.cumsum(axis=0, dtype=np.int32).ravel()[: len(counts)]
    return counts[lead:].reshape(values.shape)
