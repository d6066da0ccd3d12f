"""The chess exercises, in the order in which the article meets them."""

from puzzles.exercises.base import ExerciseType
from puzzles.subjects.chess.exercises.block_routes import BlockRoutes
from puzzles.subjects.chess.exercises.catch_the_pawn import CatchThePawn
from puzzles.subjects.chess.exercises.circle import Circle
from puzzles.subjects.chess.exercises.corner_game import DriveToCorner
from puzzles.subjects.chess.exercises.corresponding_king import CorrespondingKing
from puzzles.subjects.chess.exercises.dominoes import CoverWithDominoes
from puzzles.subjects.chess.exercises.keep_the_win import KeepTheWin
from puzzles.subjects.chess.exercises.knight_swap import KnightSwap
from puzzles.subjects.chess.exercises.knights_tour import KnightsTour
from puzzles.subjects.chess.exercises.line import Line
from puzzles.subjects.chess.exercises.mate import Mate
from puzzles.subjects.chess.exercises.peaceful import Peaceful
from puzzles.subjects.chess.exercises.route_table import RouteTable
from puzzles.subjects.chess.exercises.shortest_by_ruler import ShortestByRuler
from puzzles.subjects.chess.exercises.two_aims import TwoAims

TYPES: list[ExerciseType] = [
    Circle(),
    RouteTable(),
    BlockRoutes(),
    TwoAims(),
    KeepTheWin(),
    ShortestByRuler(),
    CatchThePawn(),
    CorrespondingKing(),
    Mate(),
    Line(),
    CoverWithDominoes(),
    Peaceful(),
    KnightsTour(),
    KnightSwap(),
    DriveToCorner(),
]
