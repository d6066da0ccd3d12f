"""A class gets the pictures and puzzles of a sheet that is set for it, however private."""

from django.db.models import Q

from recreations.accounts.models import User
from recreations.classroom.models import Arrangement, Assignment
from recreations.classroom.models.assignments import open_to
from recreations.sheets import readers


@readers.also
def in_the_class(user: User) -> Q:
    taught = Assignment.objects.filter(classroom__teachers=user).values("revision")
    studied = Arrangement.objects.filter(open_to(user)).values("assignment__revision")
    return Q(pk__in=taught) | Q(pk__in=studied)
