"""Reading a roster with none of a teacher's corrections."""

from recreations.classroom.rosters.columns import Choice
from recreations.classroom.rosters.reading import no_names, roster_of
from recreations.classroom.rosters.tables import source_of


def read_roster(content):
    roster = roster_of(source_of(content), Choice())
    if not roster.entries:
        raise no_names()
    return roster
