"""What a release's fixture holds, and a survey of it as its users see it. Both run in its shell."""

import contextlib
import json

from django.test import Client
from django.test.utils import setup_test_environment

from puzzles.analyses import InputError, analyse
from puzzles.analyses.examples import get_example
from puzzles.exercises import TYPES
from puzzles.jobs.models import Job
from puzzles.jobs.slot import Slot
from puzzles.jobs.submission import Question
from puzzles.models import Revision
from puzzles.services import saving
from puzzles.services.loading import load_example
from puzzles.services.reading import Upload
from recreations.accounts.models import User
from recreations.classroom.cards.issuing import card_typed
from recreations.classroom.models import Card, Classroom
from recreations.learning.models import Attempt, Task
from tests.questions import first_questions
from tests.recreations.classroom.factories import Page, assign, browser_of, make_class
from tests.releases import teaching
from tests.releases.teaching import digest
from tests.site import PASSWORD

RULE = "@RULE Creep\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n010001\n"
# One for each shape of canonical text: (kind, source, settings).
PUZZLES = [
    ("maze", "#S###\n#...#\n###G#\n", {"goal": "1,3"}),
    ("maze", "+--+--+\n   |  |\n+  +  +\n|      \n+--+--+\n", {}),
    ("maze", '{"maze": 1, "cells": "round", "rows": ["0", "311110"]}', {}),
    ("maze", get_example("maze/four-seasons").source, {}),
    ("life", "#C " + "Планер " * 10_000 + "\nbo$2bo$3o!", {"rule": "B36/S23:T20,20"}),
    ("life", "#CXRLE Pos=100000000000000000000,-7\nx = 3, y = 1\n3o!", {}),
    ("life", "x = 400, y = 1, rule = Immigration\nA2B397A!", {}),
    ("life", "x = 1, y = 1, rule = Creep\no!", {"rule_table": RULE}),
    ("life", "x = 3, y = 2, rule = R2,C0,M1,S2..5,B3..4,NN\n3o$bo!", {}),
    ("life", "x = 3, y = 3, rule = B026/S1:K30*+1,20\nbo$2bo$3o!", {}),
    ("life", "x = 3, y = 1, rule = B36/S23Super\nAGM!", {}),
    ("life", "x = 3, y = 1, rule = MAPFghu3w/4\nABC!", {}),
    ("life", "x = 4, y = 1, rule = WireWorld\nBA2C!", {}),
    ("life", "x = 1, y = 1, rule = W31\no!", {}),
    ("chess", "1. Кc3 Кc6 2. e4 {a comment} e5", {}),
    ("chess", "#...#\n..N..\n#...#\n", {}),
]
PROBES = [
    ("maze.solve", {}, ["moves", "count"]),
    ("life.evolve", {"generations": 3}, ["population", "box", "rle"]),
    ("chess.game", {}, ["moves", "fen"]),
    ("chess.paths", {"end": "b1"}, ["moves", "count"]),
    ("chess.paths", {"start": "e1", "end": "d8"}, ["table"]),
]


def fill():
    setup_test_environment()
    teacher = User.objects.create_user("teacher", password=PASSWORD)
    for kind, source, chosen in PUZZLES:
        upload = Upload.of(kind, source, chosen, teacher)
        revision = saving.create(teacher, upload, title="Задача", visibility="unlisted")
    saving.revise(
        revision.puzzle, Upload.of("chess", "..K\n...\n", {}, teacher), visibility="public"
    )
    saving.create(
        teacher, revision, title=revision.title, **saving.inherited_fields(revision, teacher)
    )
    for analysis, example, params in first_questions():
        Question.check(analysis, load_example(get_example(example)), params).submit(teacher)
    classroom = make_class(teacher, "Pupil 1")
    assignment = assign(classroom, *TYPES)
    Slot("fixture").drain()
    for task in Task.objects.filter(exercise__assignment=assignment):
        page = Page(task)
        for answer in (page.wrong[0], page.right):
            assert page.check(answer).status_code == 200
    teaching.fill()


def survey():
    setup_test_environment()
    assert Client().login(username="teacher", password=PASSWORD)
    user = User.objects.get(username="teacher")
    teacher, found, classes = browser_of(user), {}, Classroom.objects.taught_by(user)

    def opened(thing, address=None):
        address = address or thing.get_absolute_url()
        assert teacher.get(address).status_code == 200, address
        return address

    for revision in Revision.objects.visible_to(user):
        content = revision.content()
        found[opened(revision)] = {
            "title": revision.title,
            "source": digest(teacher.get(revision.get_absolute_url() + "original/").content),
            "picture": digest(revision.picture.read()),
            "meaning": _meaning(content),
        }
    for job in Job.objects.visible_to(user):
        assert job.state == "done", (job.computation, job.error)
        found[opened(job)] = digest(json.dumps(job.result, sort_keys=True).encode())
    for attempt in Attempt.objects.all():
        again = attempt.variant.type.check(attempt.variant.instance, attempt.answer).verdict
        found[f"attempt {attempt.pk}"] = [attempt.verdict, again]
    for task in Task.objects.filter(exercise__assignment__classroom__in=classes):
        opened(task, f"/classes/boards/{task.pk}/")
    for classroom in Classroom.objects.all():
        own, address = browser_of(classroom.teachers.first()), f"/classes/{classroom.pk}/gradebook/"
        assert own.get(address).status_code == 200, address
        found[address] = own.get(address + "moodle/").text
    for card in Card.objects.all():
        found[f"card {card.number}"] = str(card_typed(card.number, card.words).user)
    print(json.dumps(found | teaching.survey(), indent=1, sort_keys=True))


def _meaning(content):
    """What the canonical text stands for, in terms that no later format can change."""
    meaning = {}
    for name, params, fields in PROBES:
        if name.startswith(content.kind):
            with contextlib.suppress(InputError):  # a drawn board is no game, and a game no board
                result = analyse(name, content.data, **content.settings, **params)
                meaning |= {f"{name} {field}": result[field] for field in fields}
    return meaning or content.subject.write(content.open())  # a board of several knights
