from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from puzzles.services import prepared
from puzzles.services.prepared import LONGEST_LIST, Prepared
from recreations.accounts.models import User


@pytest.fixture
def keys(db):
    club = Group.objects.create(name="Club")
    made = [User(username=f"user{n}", audience=club if n % 2 else None) for n in range(20)]
    return [each.pk for each in User.objects.bulk_create(made)]


def contents(user):
    return {**vars(user), "_state": None, "audience": user.audience and user.audience.name}


@pytest.mark.parametrize("count", [0, 1, 3, LONGEST_LIST + 1])
def test_it_gives_what_the_queryset_gives(keys, count, django_assert_max_num_queries):
    def build(among, but):
        found = User.objects.filter(pk__in=among).exclude(username=but)
        return found.select_related("audience").defer("email").order_by("-date_joined", "pk")

    query = Prepared(build)
    for among, but in [(keys[:count], "user2"), (keys[2 : 2 + count], "%s' OR 1=1")]:
        expected = [contents(each) for each in build(among, but)]
        with django_assert_max_num_queries(1):
            assert [contents(each) for each in query.all(among, but)] == expected


def test_every_call_sees_the_present_rows_and_time(keys):
    come = Prepared(lambda pk: User.objects.filter(pk=pk, date_joined__lte=prepared.now()))
    assert come.first_shared(keys[0]).display_name == ""
    assert come.update(keys[0], display_name="Ann", date_joined=timezone.now()) == 1
    assert come.first_shared(keys[0]).display_name == "Ann"
    come.update(keys[0], date_joined=timezone.now() + timedelta(days=1))
    assert come.first_shared(keys[0]) is come.first(keys[0]) is None
    assert User.objects.filter(display_name="Ann").count() == 1


def test_a_time_that_would_be_frozen_is_refused(db):
    with pytest.raises(TypeError, match="use `now`"):
        Prepared(lambda: User.objects.filter(date_joined__lte=timezone.now())).all()
