from recreations.classroom.models.assignments import (
    Arrangement,
    Assignment,
    Exercise,
    Late,
    Level,
    Mode,
)
from recreations.classroom.models.contests import Contest, Team
from recreations.classroom.models.pace import Pace
from recreations.classroom.models.people import Card, Classroom, Membership
from recreations.classroom.models.written import Attachment, QueuePlace, SavedComment

__all__ = [
    "Arrangement",
    "Assignment",
    "Attachment",
    "Card",
    "Classroom",
    "Contest",
    "Exercise",
    "Late",
    "Level",
    "Membership",
    "Mode",
    "Pace",
    "QueuePlace",
    "SavedComment",
    "Team",
]
