"""The parts of benchmarks/load.py and load_school.py that run inside the site."""

import json

from django.core.management import call_command
from django.db import connection, transaction
from rest_framework.authtoken.models import Token

from puzzles.analyses.registry import get_analysis
from puzzles.jobs.models import Computation
from puzzles.jobs.submission import Question
from puzzles.models import Puzzle, Revision, new_id
from recreations.accounts.models import User
from recreations.gallery.models import Label, Listing
from recreations.gallery.words import query_terms
from recreations.learning.models import Attempt, Task
from tests.recreations.classroom.factories import TYPE, assign, browser_of, make_class, url

LABELS = [("kind", ""), ("kind", "life"), ("word", *query_terms("puzzle")), ("tag", "filler")]


def session_of(name):
    return browser_of(User.objects.get(username=name)).session.session_key


def found(pupils, classes):
    """A school whose classes are each about to be led through two exercises."""
    call_command("migrate", verbosity=0)
    call_command("load_examples")
    taught = []
    with transaction.atomic():
        for number in range(classes):
            teacher = User.objects.create_user(f"teacher{number or ''}")
            names = (f"Pupil {each}" for each in range(number, pupils, classes))
            lesson = assign(make_class(teacher, *names), TYPE, TYPE, mode="led")
            cards = [card.get_absolute_url() for card in lesson.classroom.cards.all()]
            pages = {name: url(name, lesson) for name in ("grid", "command")}
            pages["console"] = url("lead", lesson)
            taught.append({"session": session_of(teacher.username), "cards": cards, **pages})
        Computation.objects.update(state="cancelled")  # the variants were made without them
    askers = [User.objects.create_user(name) for name in ("asker", "other-asker")]
    tokens = [Token.objects.create(user=each).key for each in askers]
    if connection.vendor == "postgresql":  # as autovacuum would have done by then
        connection.cursor().execute("ANALYZE")
    print(json.dumps({"classes": taught, "tokens": tokens}))


def stored():
    tasks = Task.objects.filter(draft_serial__gt=0)
    drafts = {task.pk: [task.draft_serial, task.draft] for task in tasks}
    checks = list(Attempt.objects.values_list("task", "answer"))
    print(json.dumps({"drafts": drafts, "checks": checks}))


@transaction.atomic
def stock(total):
    """Public puzzles with a job each, up to this many, all of the teacher's."""
    teacher = User.objects.get(username="teacher")
    model = Revision.objects.get(puzzle="life-glider")
    question = Question.check(get_analysis("life.evolve"), model, {"generations": 4})
    job, label = question.submit(teacher), Label.objects.first()
    puzzle = Puzzle(kind="life", owner=teacher, visibility="public", latest_number=1)
    keys = {number: new_id() for number in range(teacher.puzzles.count(), total)}
    # High enough to be free, and the same on both databases.
    serial = {number: 10**6 + number for number in keys}
    copy_rows(puzzle, [{"id": key, "title": f"Puzzle {n}"} for n, key in keys.items()])
    copy_rows(model, [{"id": serial[n], "puzzle_id": key} for n, key in keys.items()])
    copy_rows(job, [{"id": key, "revision_id": serial[n]} for n, key in keys.items()])
    copy_rows(Listing(version=label.listing.version), [{"puzzle_id": key} for key in keys.values()])
    labels = [
        {"id": 10 * serial[n] + place, "listing_id": key, "sort": sort, "name": name, "rank": n}
        for n, key in keys.items()
        for place, (sort, name) in enumerate([*LABELS, ("word", str(n))])
    ]
    copy_rows(label, labels)
    if connection.vendor == "postgresql":  # as autovacuum would have done by then
        transaction.on_commit(lambda: connection.cursor().execute("VACUUM ANALYZE"))


def copy_rows(original, changes):
    """Rows like this one, without the ORM, which would take minutes over a million of them."""
    row = {
        field.column: field.get_db_prep_save(getattr(original, field.attname), connection)
        for field in original._meta.concrete_fields
    }
    columns, gaps = ", ".join(f'"{name}"' for name in row), ", ".join(["%s"] * len(row))
    connection.cursor().executemany(
        f"INSERT INTO {original._meta.db_table} ({columns}) VALUES ({gaps})",
        [list((row | change).values()) for change in changes],
    )
