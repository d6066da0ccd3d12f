"""A pattern at any generation: short runs on the list kernel, long ones on the fast engines."""

from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import Rule
from puzzles.subjects.life.engine.runs import singles, tree_of
from puzzles.subjects.life.engine.studies.colony import REACH, ROW, Colony, coordinates
from puzzles.subjects.life.engine.studies.stepper import CALL_IN_CELLS, Stepper

if TYPE_CHECKING:
    from puzzles.subjects.life.engine.fast import Universe

MAX_CELLS = 2_000_000
MAX_LIST_COST = 1_000_000
"""In cells times generations. Beyond it the fast engines are worth their start-up cost."""
LIST_STRIDE = 64


class Timeline:
    def __init__(self, start: Pattern | Colony, stepper: Stepper) -> None:
        self.stepper = stepper
        self._known: dict[int, Pattern | Colony] = {0: start}

    def colony(self, generation: int) -> Colony | None:
        """None when there are too many cells to list, or they lie too far out."""
        state = self._state(generation)
        return colony_of(state) if isinstance(state, Pattern) else state

    def pattern(self, generation: int) -> Pattern:
        state = self._state(generation)
        return state if isinstance(state, Pattern) else pattern_of(state, self.stepper.rule)

    def population(self, generation: int) -> int:
        return _population(self._state(generation))

    def populations(self, first: int, count: int, stride: int = 1) -> list[int]:
        """At `count` generations, `stride` apart."""
        cost = (self.population(first) + CALL_IN_CELLS) * count * stride
        colony = (
            self.colony(first) if cost <= 2 * MAX_LIST_COST and self.stepper.is_listable else None
        )
        if colony is None:
            return [self.population(first), *self.universe(first).populations(count - 1, stride)]
        counted: list[int] = []
        for time, frame in enumerate(islice(self.stepper.frames(colony), (count - 1) * stride + 1)):
            if time % stride == 0:
                counted.append(len(frame))
                cost -= len(frame) * stride
                if cost < -4 * MAX_LIST_COST:  # It has grown too large for the list after all.
                    self._known[first + time] = frame
                    rest = self.universe(first + time).populations(count - len(counted), stride)
                    return counted + rest
        self._known[first + time] = frame
        return counted

    def universe(self, generation: int) -> "Universe":
        from puzzles.subjects.life.engine.fast import Universe

        done = self.stepper.done
        return Universe(self.pattern(generation), self.stepper.ctx, span=(done, done))

    def _state(self, generation: int) -> Pattern | Colony:
        time = max(known for known in self._known if known <= generation)
        while time < generation:
            state, left = self._known[time], generation - time
            near = (_population(state) + CALL_IN_CELLS) * left <= MAX_LIST_COST
            if near and self.stepper.is_listable and (colony := self.colony(time)) is not None:
                # In short strides, because a colony that is cheap now may explode on the way.
                stride = min(left, LIST_STRIDE)
                self._known[time + stride] = self.stepper.advance(colony, stride)
                time += stride
            else:
                universe = self.universe(time)
                universe.advance(left)
                time, self._known[generation] = generation, universe.pattern()
        return self._known[generation]


def _population(state: Pattern | Colony) -> int:
    return state.population if isinstance(state, Pattern) else len(state)


def colony_of(pattern: Pattern) -> Colony | None:
    if pattern.box is None:
        return Colony.of({})
    x, y, width, height = pattern.box
    if pattern.population > MAX_CELLS or max(-x, -y, x + width, y + height) > REACH:
        return None
    xs, ys, states = pattern.listed()
    places = (ys.astype(np.int64) + y) * ROW + xs.astype(np.int64) + x
    return Colony(places, np.array(states, np.uint8))


def pattern_of(colony: Colony, rule: Rule) -> Pattern:
    xs, ys = coordinates(colony.places)
    return Pattern(tree_of([singles(xs, ys, colony.states)]), rule)


def near_origin(pattern: Pattern) -> Pattern:
    """The same pattern at the origin, if it lay too far out to be listed."""
    box = pattern.box
    if box is None or pattern.rule.grid or pattern.population > MAX_CELLS:
        return pattern
    # A move by an even sum keeps the cells of a triangular grid the same way up.
    dx, dy = -box.x, (box.x + box.y) % 2 - box.y
    return pattern.moved(dx, dy) if max(abs(box.x), abs(box.y)) > REACH // 2 else pattern
