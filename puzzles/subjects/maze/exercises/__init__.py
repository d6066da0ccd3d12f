"""The maze exercises, in the order in which the article meets them."""

from puzzles.exercises.base import ExerciseType
from puzzles.subjects.maze.exercises.colour_route import ColourRoute
from puzzles.subjects.maze.exercises.count_walks import CountWalks
from puzzles.subjects.maze.exercises.defeat_the_hand import DefeatTheHand
from puzzles.subjects.maze.exercises.draw_network import DrawNetwork
from puzzles.subjects.maze.exercises.fewest_strokes import FewestStrokes
from puzzles.subjects.maze.exercises.lost_inside import LostInside
from puzzles.subjects.maze.exercises.recolour import Recolour
from puzzles.subjects.maze.exercises.right_hand import RightHand
from puzzles.subjects.maze.exercises.river_crossing import RiverCrossing
from puzzles.subjects.maze.exercises.route_or_trap import RouteOrTrap
from puzzles.subjects.maze.exercises.routes_and_doors import RoutesAndDoors
from puzzles.subjects.maze.exercises.shortest_route import ShortestRoute
from puzzles.subjects.maze.exercises.tremaux import Tremaux
from puzzles.subjects.maze.exercises.visit_every_node import VisitEveryNode

TYPES: list[ExerciseType] = [
    ShortestRoute(),
    RightHand(),
    DefeatTheHand(),
    DrawNetwork(),
    Tremaux(),
    LostInside(),
    ColourRoute(),
    Recolour(),
    FewestStrokes(),
    RouteOrTrap(),
    RiverCrossing(),
    RoutesAndDoors(),
    VisitEveryNode(),
    CountWalks(),
]
