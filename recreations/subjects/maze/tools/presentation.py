"""What a maze tool returns, and its frames as pictures."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext
from flint import fmpz

from puzzles.engines.messages import Json
from puzzles.subjects.maze.engine.animation import Animation
from puzzles.subjects.maze.engine.drawing import Marks, draw, draw_in_full
from puzzles.subjects.maze.engine.model import Maze
from puzzles.templatetags.formatting import number
from recreations.labs.tools import Frame
from recreations.subjects.maze.tools.matrices import Table
from recreations.subjects.maze.tools.words import colour_name, routes_found


@dataclass(frozen=True)
class MazePresentation:
    title: str
    maze: Maze
    step: int | None
    animations: list[Animation]
    """Empty when the maze is too large for a preview."""
    table: Table | None = None

    @property
    def last(self) -> int:
        return max(animation.last for animation in self.animations)

    @property
    def opening(self) -> int:
        """Beside a matrix, the frame's number is the power."""
        return 1 if self.table else max(animation.opening for animation in self.animations)

    def to_json(self) -> Json:
        animations = [animation.to_json(self.maze) for animation in self.animations]
        return {"animations": animations, "table": self.table and vars(self.table)}

    def frame(self) -> Frame:
        sentences = [f"{gettext(self.title)}."]
        if not self.animations:
            return Frame(None, sentences[0])
        animation = self.animations[0]
        at = self.opening if self.step is None else min(self.step, animation.last)
        frame = frame_of(animation, at)
        if len(self.animations) > 1 and not self.table:
            sentences.append(f"{frame.title}.")
        if self.step:
            sentences.append(gettext("Step %(step)s.") % {"step": number(at)})
        return Frame(frame.picture, " ".join(filter(None, [*sentences, frame.caption])))


@dataclass(frozen=True)
class SolvedRoutes:
    """A `maze.solve` job's routes, one a frame, for a maze too large to open in a web process."""

    result: Json

    def to_json(self) -> Json:
        result = self.result
        routes, branches = result["routes"], result["route_branches"]
        count = int(fmpz(result["count"]))  # int() alone refuses more than 4,300 digits
        caption = routes_found(
            count, result["moves"], on_grid=branches is None, proved=result["proved"]
        )
        animation = {
            "captions": {0: caption},
            "last": max(0, len(routes) - 1),
            "opening": 0,
            "named_routes": [
                {"names": names, "branches": branches[number] if branches else []}
                for number, names in enumerate(routes)
            ],
        }
        return {"animations": [animation]}

    def frame(self) -> None:
        return None


def frame_of(animation: Animation, at: int) -> Frame:
    return Frame(
        picture(animation.maze_at(at), animation.marks_at(at)),
        animation.caption_at(at),
        animation.title,
    )


def picture(maze: Maze, marks: Marks | None = None, *, in_full: bool = False) -> str:
    """With the colours' initials in the reader's language."""
    marks = marks or Marks()
    letters = {colour: colour_name(colour)[0].upper() for colour in marks.letters}
    return (draw_in_full if in_full else draw)(maze, replace(marks, letters=letters))
