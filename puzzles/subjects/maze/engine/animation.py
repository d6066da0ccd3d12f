"""An animation: a maze, and what is drawn and said over it frame by frame.

Figures, the lab and results all show them. `static/maze/animation.js` is the browser's copy.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

import numpy as np

from puzzles.engines.messages import Json
from puzzles.subjects.maze.engine.drawing.glyphs import HUES
from puzzles.subjects.maze.engine.drawing.marks import Marks, Path, Way
from puzzles.subjects.maze.engine.editor import for_editor
from puzzles.subjects.maze.engine.junctions import sides_taken
from puzzles.subjects.maze.engine.model import Grid, Maze, Network, Numbers, Place

T = TypeVar("T")

VISITED_HEAT = 0.15
"""The heat of a place where a walker with chalk has been."""
CREST_HEAT = 0.7
PACKED_FROM = 1000
"""On a grid, so many steps or places are sent packed. `unpacked` in the browser restores them."""


@dataclass(kw_only=True)
class Animation:
    """Frames run from 0 to `last`. What is keyed by a frame holds until the next key."""

    maze: Maze
    last: int = 0
    opening: int = 0
    title: str = ""
    captions: dict[int, str] = field(default_factory=dict)
    keyframes: dict[int, Marks] = field(default_factory=dict)
    walk: Way | None = None
    """One step a frame, with a halo behind the walker. A keyframe with routes takes its place."""
    stops: Sequence[int] | None = None
    """Where a frame is a whole corridor: the steps of the walk that each frame has taken."""
    rounds: Sequence[int] = ()
    """The frame after which each of Ore's rounds begins."""
    chalk: bool = False
    """The walker leaves marks, and the halo is only the way home."""
    trails: Sequence[Way] = ()
    """Drawn one after another, a step a frame."""
    closed: Mapping[int, int] = field(default_factory=dict)
    """The frame at which each branch is crossed out."""
    shaded: Mapping[Place, int] = field(default_factory=dict)
    counts: Mapping[Place, tuple[int, str]] = field(default_factory=dict)
    """The frame at which a place gets its label, and the label."""
    crest: bool = False
    """A place is warm in the frame at which it gets its label."""
    shapes: Mapping[int, Network] = field(default_factory=dict)
    """From the first key on, one network in picture units, which morphs from shape to shape."""

    def caption_at(self, frame: int) -> str:
        return _value_at(self.captions, frame, "")

    def maze_at(self, frame: int) -> Maze:
        return _value_at(self.shapes, frame, self.maze)

    def marks_at(self, frame: int) -> Marks:
        marks = _value_at(self.keyframes, frame, Marks())
        if self.walk and not marks.routes:
            steps = self.stops[min(frame, self.last)] if self.stops else frame
            way = _up_to(self.walk, steps)
            marks = replace(marks, routes=[way], numbered=False, walker=way.places[-1])
            if self.chalk:
                trodden = dict.fromkeys(way.places, VISITED_HEAT)
                marks = replace(marks, routes=[way_home(way)], chalk=way, heat=trodden)
        if self.crest:
            front = (place for place, (since, _words) in self.counts.items() if since == frame)
            marks = replace(marks, heat=dict.fromkeys(front, CREST_HEAT))
        counts = {place: words for place, (since, words) in self.counts.items() if since <= frame}
        return replace(
            marks,
            trails=_begun(self.trails, frame),
            closed=[branch for branch, since in self.closed.items() if since <= frame],
            shaded=[place for place, since in self.shaded.items() if since <= frame],
            labels={**marks.labels, **counts},
            scale=None if self.maze_at(frame) is self.maze else 1,
        )

    def to_json(self, own: Maze) -> Json:
        """The browser has its `own` maze already, so that one is not sent."""
        grid = self.maze if isinstance(self.maze, Grid) and not self.stops else None
        sent = _filled(self, grid, "maze", "shapes", "keyframes")
        if grid and "sides" in sent.get("walk", ()) and self.closed:
            sent["closed"] = {"frames": _changes(sorted(self.closed.values()))}
        if grid and len(self.shaded) >= PACKED_FROM:
            sent["shaded"] = {
                "frames": _changes([self.shaded.get(p, -1) for p in range(grid.size)])
            }
        if grid and len(self.counts) >= PACKED_FROM:
            frames, labels = zip(
                *(self.counts.get(p, (-1, "")) for p in range(grid.size)), strict=True
            )
            sent["counts"] = {"frames": _changes(frames), "labels": "|".join(labels)}
        return sent | {
            "maze": None if self.maze is own else for_editor(self.maze),
            "shapes": {at: for_editor(shape) | {"scale": 1} for at, shape in self.shapes.items()},
            "keyframes": {
                at: _filled(marks, grid, "letters") for at, marks in self.keyframes.items()
            },
        }


def way_home(walk: Way) -> Path:
    """The walk without the steps that it has taken back."""
    places, branches = [walk.places[0]], list[int]()
    for place, branch in zip(walk.places[1:], walk.branches, strict=True):
        if branches and (branches[-1], places[-2]) == (branch, place):
            del places[-1], branches[-1]
        else:
            places.append(place)
            branches.append(branch)
    return Path(places, branches)


def steps_in(ways: Sequence[Way]) -> int:
    return sum(len(way.places) - 1 for way in ways)


def _up_to(way: Way, steps: int) -> Path:
    return Path(way.places[: steps + 1], way.branches[:steps])


def _begun(trails: Sequence[Way], steps: int) -> list[Path]:
    drawn = []
    for trail in trails:
        if steps > 0:
            drawn.append(_up_to(trail, steps))
        steps -= len(trail.places) - 1
    return drawn


def _value_at(timed: Mapping[int, T], frame: int, before: T) -> T:
    since = max((key for key in timed if key <= frame), default=None)
    return before if since is None else timed[since]


def _filled(record: Animation | Marks, grid: Grid | None, *left_out: str) -> Json:
    names = (each.name for each in fields(record) if each.name not in left_out)
    plain = {name: _to_json(getattr(record, name), grid) for name in names}
    return {name: value for name, value in plain.items() if value not in (None, [], {})}


def _changes(numbers: Sequence[int]) -> list[int]:
    """Neighbours' frames are close, so their differences are short."""
    changes: list[int] = np.diff(numbers, prepend=0).tolist()
    return changes


def _digits(numbers: Numbers) -> str:
    return (numbers + ord("0")).astype(np.uint8).tobytes().decode()


def _to_json(value: Any, grid: Grid | None) -> Any:
    if hasattr(value, "places"):
        if grid and len(value.places) > PACKED_FROM:
            places = np.asarray(value.places, np.int32)
            sides = sides_taken(grid, places[:-1], places[1:])
            return {"start": int(places[0]), "sides": _digits(sides)}
        return {"places": list(value.places), "branches": list(value.branches)}
    if isinstance(value, np.ndarray):
        if grid and value.shape == grid.plan.shape and value.size > 4 * PACKED_FROM:
            # Of an island's number, only its hue matters.
            return _digits(np.where(value > 1, 2 + (value - 2) % len(HUES), value))
        return value.ravel().tolist()
    return [_to_json(item, grid) for item in value] if isinstance(value, list | tuple) else value
