"""A maze as the browser's boards take it. `static/maze/model.js` describes the same values."""

import base64

import numpy as np

from puzzles.engines.messages import Json
from puzzles.subjects.maze.engine.drawing.geometry import scale_of
from puzzles.subjects.maze.engine.layout import laid_out
from puzzles.subjects.maze.engine.model import Grid, Maze

MAX_BRANCHES = 2000


def for_editor(maze: Maze) -> Json:
    ends: Json = {"entrances": list(maze.entrances), "goals": list(maze.goals)}
    if isinstance(maze, Grid):
        ends |= {"tiling": maze.tiling} if maze.tiling else {}
        height, width = maze.plan.shape
        plan = base64.b64encode(np.packbits(maze.plan).tobytes()).decode()
        return {
            "kind": "grid",
            "thin": maze.thin,
            "width": width,
            "height": height,
            "plan": plan,
        } | ends
    if max(maze.size, len(maze.branches)) > MAX_BRANCHES:
        return {"kind": "picture"}
    network, rules = laid_out(maze), maze.rules
    return ends | {
        "kind": "network",
        "title": maze.title,
        "drawn": maze.is_drawn,
        "scale": scale_of(network),
        "nodes": [{"name": node.name, "at": list(node.at or ())} for node in network.nodes],
        "branches": [
            branch._asdict() | {"via": [list(point) for point in branch.via]}
            for branch in network.branches
        ],
        "rules": {
            "colours": list(rules.colours) if isinstance(rules.colours, tuple) else rules.colours,
            "arrival": rules.arrival,
            "checkpoints": list(rules.checkpoints),
            "branch_once": rules.branch_once,
        },
    }
