"""What a whole class does at once stays cheap, and nothing grows with the class."""

import re

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from recreations.accounts.models import User
from recreations.classroom.models import Membership
from recreations.learning.models import Attempt, Task
from tests.recreations.classroom.factories import TYPE, Page, assign, make_class, task_of, url


def queries(request):
    """Those on the classroom's own tables: sessions and rate limits are the site's."""
    with CaptureQueriesContext(connection) as made:
        assert request().status_code < 400
    return sum(bool(re.search('"(classroom|learning)_', query["sql"])) for query in made)


def test_a_pupils_lesson(classroom):
    assign(classroom)
    assignment = assign(classroom, TYPE, TYPE, TYPE, same_variant=True)
    page = Page(task_of(assignment, "Ann"))
    card = page.task.arrangement.member.card.get_absolute_url()
    hint = {"variant": page.play["variant"], "wanted": 1}
    steps = {
        "sign in": lambda: Client().post(card),
        "my assignments": lambda: page.client.get(url("my-work")),
        "the assignment": lambda: page.client.get(url("work", assignment)),
        "the exercise": lambda: page.client.get(url("task", page.task)),
        "save": lambda: page.save(page.wrong[0]),
        "hint": lambda: page.post("hint", hint),
        "check": lambda: page.check(page.right),
    }
    assert {name: queries(step) for name, step in steps.items()} == {
        "sign in": 1,
        "my assignments": 4,
        "the assignment": 3,
        "the exercise": 3,
        "save": 4,
        "hint": 2,
        "check": 6,
    }


def teachers_pages(teacher, size):
    """Its pupils have no cards, which would only take time here."""
    classroom = make_class(teacher)
    users = User.objects.bulk_create(User(username=f"{classroom.pk}-{n}") for n in range(size))
    Membership.objects.bulk_create(Membership(classroom=classroom, user=user) for user in users)
    assignment = assign(classroom, TYPE, TYPE, same_variant=True)
    tasks = Task.objects.filter(exercise__assignment=assignment)
    Attempt.objects.bulk_create(
        Attempt(
            task=task, variant_id=task.variant_id, verdict="wrong", mistake="no-births", mark={}
        )
        for task in tasks
    )
    return {
        **{name: url(name, classroom) for name in ("class", "pupils", "gradebook", "export")},
        **{name: url(name, assignment) for name in ("grid", "sheets")},
        "projector": url("projector", assignment),
        "console": url("lead", assignment),
        "board": url("board", tasks[0]),
        "xlsx": url("gradebook-file", classroom, "xlsx"),
    }


def test_300_pupils_take_as_many_queries_as_3(teacher, ada):
    def counts(size):
        found = {}
        for name, address in teachers_pages(ada, size).items():
            with CaptureQueriesContext(connection) as made:
                response = teacher.get(address)
                assert (response.status_code, bool(response.getvalue())) == (200, True)
            found[name] = len(made)
        return found

    teacher.get(url("home"))
    assert counts(3) == counts(300)
