"""The Life exercises, in the order in which the article meets them."""

from puzzles.exercises.base import ExerciseType
from puzzles.subjects.life.exercises.aim_glider import AimGlider
from puzzles.subjects.life.exercises.call_its_fate import CallItsFate
from puzzles.subjects.life.exercises.discover_law import DiscoverLaw
from puzzles.subjects.life.exercises.find_original import FindOriginal
from puzzles.subjects.life.exercises.find_parent import FindParent
from puzzles.subjects.life.exercises.grow_symmetry import GrowSymmetry
from puzzles.subjects.life.exercises.infection import Infection
from puzzles.subjects.life.exercises.line_rule import LineRule
from puzzles.subjects.life.exercises.make_it_still import MakeItStill
from puzzles.subjects.life.exercises.next_generation import NextGeneration
from puzzles.subjects.life.exercises.outlive import Outlive
from puzzles.subjects.life.exercises.reach_target import ReachTarget
from puzzles.subjects.life.exercises.repair_oscillator import RepairOscillator

TYPES: list[ExerciseType] = [
    NextGeneration(),
    CallItsFate(),
    MakeItStill(),
    RepairOscillator(),
    GrowSymmetry(),
    ReachTarget(),
    Outlive(),
    AimGlider(),
    DiscoverLaw(),
    Infection(),
    LineRule(),
    FindOriginal(),
    FindParent(),
]
