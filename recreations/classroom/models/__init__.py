from recreations.classroom.models.assignments import Arrangement, Assignment, Exercise, Late, Level
from recreations.classroom.models.fittings import Fitting
from recreations.classroom.models.pace import Pace, Position
from recreations.classroom.models.people import Card, Classroom, Membership

__all__ = [
    "Arrangement",
    "Assignment",
    "Card",
    "Classroom",
    "Exercise",
    "Fitting",
    "Late",
    "Level",
    "Membership",
    "Pace",
    "Position",
]
