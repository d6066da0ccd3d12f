"""What the analyses share: what a maze costs to analyse, and how a result is shown on it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from puzzles.analyses.registry import Cost
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json
from puzzles.subjects.maze.engine.animation import Animation, steps_in
from puzzles.subjects.maze.engine.drawing import Marks, Path, draw
from puzzles.subjects.maze.engine.drawing.marks import Way
from puzzles.subjects.maze.engine.editor import for_editor
from puzzles.subjects.maze.engine.model import Grid, Maze, Place
from puzzles.subjects.maze.engine.routes import names_along
from puzzles.subjects.maze.engine.skeleton import at_level, skeleton
from puzzles.subjects.maze.engine.speed import LIGHT_SIZE
from puzzles.subjects.maze.engine.walkers import Walk

INSTANT_WEIGHT = 10_000
SHORT_WEIGHT = 1_000_000
BRANCH_WEIGHT = 8
"""A branch costs more than a square, because it must be laid out and drawn."""
MAX_WATCHED_NETWORK = 201 * 201
MAX_REPLAYED = 200_000


def weight(maze: Maze) -> int:
    """Roughly the work of one search through the maze, in squares."""
    if isinstance(maze, Grid):
        return maze.squares
    rules, size = maze.rules, maze.size + len(maze.branches)
    colours = {branch.colour for branch in maze.branches} if rules.colours else {None}
    phases = len(rules.colours) if isinstance(rules.colours, tuple) else len(colours)
    return size * max(BRANCH_WEIGHT, phases * (len(rules.checkpoints) + 1))


def is_watchable(maze: Maze) -> bool:
    """Whether a web process can follow it step by step, and a browser play that."""
    return weight(maze) <= (LIGHT_SIZE if isinstance(maze, Grid) else MAX_WATCHED_NETWORK)


def cost_of(maze: Maze, searches: float = 1) -> Cost:
    """For work as long as this many searches."""
    effort = weight(maze) * searches
    if max(effort, weight(maze)) <= INSTANT_WEIGHT:
        return Cost.INSTANT
    return Cost.SHORT if effort <= SHORT_WEIGHT else Cost.LONG


@dataclass(frozen=True)
class View:
    """A question is asked of the maze at its level, but a grid is always shown as it was drawn."""

    maze: Maze
    ctx: RunContext

    @cached_property
    def asked(self) -> Maze:
        return at_level(self.maze)

    @property
    def shown(self) -> Maze:
        return self.maze if isinstance(self.maze, Grid) else self.asked

    def names(self, places: Sequence[Place]) -> list[str]:
        return names_along(self.asked, [places])[0]

    def ends(self) -> Json:
        return {
            "entrances": self.names(self.asked.entrances),
            "goals": self.names(self.asked.goals),
        }

    def place(self, place: Place) -> Place:
        return place if self.shown is self.asked else skeleton(self.maze).places[place]

    def path(self, way: Way) -> Path:
        return self._along(way)[0]

    def _along(self, way: Way) -> tuple[Path, list[int] | None]:
        """The way on the maze that is shown; and, if a move there is several, where each ends."""
        if self.shown is self.asked:
            return Path(way.places, way.branches), None
        corridors = skeleton(self.maze).corridors
        places, stops = [self.place(way.places[0])], [0]
        branches: list[int] = []
        for step, branch in enumerate(way.branches):
            corridor = corridors[branch]
            is_backwards = (
                way.ends[step] & 1 if isinstance(way, Walk) else corridor[0] != places[-1]
            )
            places += corridor[-2::-1] if is_backwards else corridor[1:]
            branches += [branch] * (len(corridor) - 1)
            stops.append(len(branches))
        return Path(places, branches), stops

    def picture(self, marks: Marks, name: str = "picture.svg") -> None:
        self.ctx.attach(name, lambda: draw(self.shown, marks))

    @property
    def keeps_attachments(self) -> bool:
        return self.ctx.attachments is not None

    @property
    def can_replay(self) -> bool:
        return self.keeps_attachments and is_watchable(self.shown)

    def animation(self, way: Way) -> Animation:
        """A move a frame."""
        path, stops = self._along(way)
        animation = Animation(maze=self.shown, walk=path, stops=stops, last=len(way.places) - 1)
        if isinstance(way, Walk):
            closed = {branch: step + 1 for step, branch in way.closed}
            return replace(animation, chalk=way.is_chalked, closed=closed, rounds=way.rounds)
        return animation

    def show_routes(self, routes: Sequence[Way], drawn: int) -> None:
        """Each can be followed. The picture has the first, and so many in all."""
        marks = Marks(routes=[self.path(route) for route in routes[:drawn]])
        self.picture(marks)
        if self.can_replay and 0 < steps_in(routes) <= MAX_REPLAYED:
            animations = [self.animation(route) for route in routes]
            for animation, route in zip(animations, routes, strict=True):
                animation.keyframes[animation.last] = Marks(routes=[self.path(route)])
            animations[0].keyframes[animations[0].last] = marks
            self.replay(*animations)

    def replay(self, *animations: Animation) -> None:
        """Attach what static/maze/replay.js plays, unless it would be too much for a browser."""
        ways = [
            way for animation in animations for way in (animation.walk, *animation.trails) if way
        ]
        if self.can_replay and steps_in(ways) <= MAX_REPLAYED:
            played = [animation.to_json(self.shown) for animation in animations]
            replay = {"maze": for_editor(self.shown), "animations": played}
            self.ctx.attach("animations.json", lambda: json.dumps(replay, separators=(",", ":")))
