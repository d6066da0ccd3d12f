"""A trap is a set of states that holds the entrance, lacks the goal, and has no way out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from puzzles.subjects.maze.engine.drawing import Marks
from puzzles.subjects.maze.engine.model import Network, Place
from puzzles.subjects.maze.engine.rules import first_state, next_state

Arrival = tuple[Place, str | None]
"""A node, and the colour on which one came to it. That is the whole state where there are no
checkpoints, and no colour is twice in a cycle."""


def start_of(network: Network) -> Arrival:
    return first_state(network.rules, network.entrance)[:2]


def moves_from(network: Network, arrival: Arrival) -> Iterator[tuple[int, Arrival]]:
    """Each allowed branch, and where it leads. The state need not be one that can be reached."""
    place, colour = arrival
    state = first_state(replace(network.rules, arrival=colour), place)
    for number, branch in enumerate(network.branches):
        if branch.tail == place or (branch.head == place and not branch.one_way):
            beyond = branch.tail + branch.head - place
            if after := next_state(network.rules, state, branch.colour, beyond):
                yield number, after[:2]


def marks_of(arrivals: Iterable[Arrival]) -> Marks:
    """A state with no colour is a ring round its node."""
    lit, colours = [], dict[Place, list[str]]()
    for place, colour in dict.fromkeys(arrivals):
        if colour:
            colours.setdefault(place, []).append(colour)
        else:
            lit.append(place)
    return Marks(lit=lit, arrivals=colours)
