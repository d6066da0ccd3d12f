"""Islands, and the wall that a hand follows."""

import numpy as np
from numpy.typing import NDArray

from puzzles.subjects.maze.engine.junctions import Junctions, area_round, junctions_of
from puzzles.subjects.maze.engine.model import Grid, Maze, Network, Numbers, Place
from puzzles.subjects.maze.engine.skeleton import End, ends_at, node_at
from puzzles.subjects.maze.engine.speed import sped_up

OPEN, OUTER = 0, 1
UNSEEN = -1
# Clockwise from north, as (rows, columns).
COMPASS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
NO_AREA = 1e-9


def wall_pieces(grid: Grid) -> Numbers:
    """Like the plan: OPEN, OUTER, or an island's number from 2.

    Walls that meet at a corner are one piece, since nobody can pass between them.
    """
    if grid.tiling:
        return _shaped_pieces(grid)
    labels = np.pad(
        np.where(grid.plan, np.int32(OPEN), np.int32(UNSEEN)), 1, constant_values=UNSEEN
    )
    labels = np.pad(labels, 1, constant_values=OPEN)
    around = np.array([rows * labels.shape[1] + columns for rows, columns in COMPASS])
    sped_up(_label, grid.plan.size)(labels.reshape(-1), around)
    return labels[2:-2, 2:-2]


def _shaped_pieces(grid: Grid) -> Numbers:
    """Go round each piece with the left hand. An open door takes the label of its first corner."""
    ways, doors, counts = grid.ways.tolist(), grid.tiles.doors.tolist(), grid.tiles.sides.tolist()
    labels, pieces = np.zeros(grid.plan.size, np.int32), OUTER
    seen = [bytearray(count) for count in counts]
    for start in np.flatnonzero(grid.open).tolist():
        for first in range(counts[start]):
            place, side, walk, touched = start, first, [start], []
            while not seen[place][side]:
                seen[place][side] = True
                beyond = ways[place][side]
                if beyond < 0 or beyond > place:
                    touched.append(doors[place][side])
                if beyond >= 0:
                    place, side = beyond, ways[beyond].index(place)
                    walk.append(place)
                side = (side + 1) % counts[place]
            if touched:
                is_island = area_round(grid, walk) < -NO_AREA
                pieces += is_island
                labels[touched] = np.maximum(labels[touched], pieces if is_island else OUTER)
    return labels.reshape(grid.plan.shape)


def _label(labels: Numbers, around: NDArray[np.int64]) -> None:
    stack = np.empty(len(labels), np.int32)
    piece = OPEN
    for seed in range(len(labels)):
        if labels[seed] == UNSEEN:
            piece += 1
            labels[seed], stack[0], height = piece, seed, 1
            while height:
                height -= 1
                square = stack[height]
                for step in around:
                    if labels[square + step] == UNSEEN:
                        labels[square + step], stack[height] = piece, square + step
                        height += 1


def pieces_of(network: Network) -> list[list[Place]]:
    """The nodes of each separate piece, whatever the arrows say."""
    ends = ends_at(network)
    seen: set[Place] = set()
    pieces = []
    for seed in range(network.size):
        if seed not in seen:
            seen.add(seed)
            pieces.append(piece := [seed])
            for place in piece:
                for end in ends[place]:
                    if (far := node_at(network, end ^ 1)) not in seen:
                        seen.add(far)
                        piece.append(far)
    return pieces


def count_islands(maze: Maze) -> int:
    """A grid's detached walls, or a network's independent loops."""
    if isinstance(maze, Grid):
        return int(wall_pieces(maze).max(initial=OUTER)) - OUTER
    return len(maze.branches) - maze.size + len(pieces_of(maze))


def faces(network: Network) -> list[list[End]]:
    """The islands of a drawn network, each as the ends by which the right hand goes round it."""
    junctions = junctions_of(network)
    found: list[list[End]] = []
    seen: set[End] = set()
    for end in range(2 * len(network.branches)):
        if end not in seen:
            found.append(list(junctions.along_wall(end)))
            seen.update(found[-1])
    return [face for face in found if junctions.area(face) > NO_AREA]


def is_outer(junctions: Junctions, first: End) -> bool:
    """Whether a right hand that leaves by this end is on the outer wall."""
    return junctions.area(list(junctions.along_wall(first))) <= NO_AREA


def first_step(junctions: Junctions, right_hand: bool) -> End | None:
    """The end by which a hand leaves the entrance: along the outer wall, if it can touch that.

    Both hands start on the same stretch of wall, the one clockwise from the right hand's end.
    """
    ends = junctions.round(junctions.maze.entrance)
    if not ends:
        return None
    ends.sort(key=lambda end: _start_priority(junctions, end), reverse=True)
    inner: set[End] = set()
    chosen = ends[0]
    for end in ends:
        if end not in inner:
            if is_outer(junctions, end):
                chosen = end
                break
            inner.update(junctions.along_wall(end))
    return chosen if right_hand else junctions.clockwise[chosen]


def _start_priority(junctions: Junctions, end: End) -> tuple[bool, bool, float]:
    """For the wall clockwise from this end: is the way in there, is any wall, and how much."""
    bearing, beside = junctions.bearing(end), junctions.clockwise[end]
    width = 1.0 if beside == end else (junctions.bearing(beside) - bearing) % 1
    grid = junctions.maze
    if not isinstance(grid, Grid) or grid.tiling:
        return False, True, width
    return wall_priority(grid, bearing, width)


def wall_priority(grid: Grid, bearing: float, width: float) -> tuple[bool, bool, float]:
    """The same, for the entrance's wall that begins at this bearing and is so wide, in turns."""
    row, column = grid.on_plan(grid.entrance)
    eighths = range(round(bearing * 8) + 1, round((bearing + width) * 8))
    squares = [(row + COMPASS[at % 8][0], column + COMPASS[at % 8][1]) for at in eighths]
    height, breadth = grid.plan.shape
    inside = [grid.plan[r, c] for r, c in squares if 0 <= r < height and 0 <= c < breadth]
    way_in = any(inside) if grid.thin else len(inside) < len(squares)
    return way_in, way_in or not all(inside), width
