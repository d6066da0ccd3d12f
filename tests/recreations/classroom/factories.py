"""Classes in a few lines. Variants are made here and now, by what a worker would run."""

from itertools import count

from django.test import Client
from django.urls import reverse

from puzzles.engines.context import RunContext
from puzzles.exercises import TYPES
from puzzles.exercises.batches import make_variants
from recreations.classroom.assignments.setting import set_sheet
from recreations.classroom.classes import membership
from recreations.classroom.models import Assignment, Classroom
from recreations.classroom.rosters.reading import Entry
from recreations.learning.models import Task, Variant
from recreations.sheets import saving

TYPE = "life.next-generation"
SERIALS = count(1)


def url(name, *arguments, **query):
    keys = [getattr(argument, "pk", argument) for argument in arguments]
    return reverse(name if ":" in name else f"classroom:{name}", args=keys, query=query)


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def confirmed(client, address, sent):
    """Post an edit that must be previewed, and confirm it."""
    preview = client.post(address, sent).context["preview"]
    return client.post(address, sent | {"confirm": preview.digest})


def make_class(teacher, *names, **details):
    classroom = membership.found(Classroom(**{"name": "7A"} | details), teacher)
    membership.create_pupils(classroom, [Entry(name) for name in names])
    return classroom


def sheet_of(*steps, intro=""):
    """Each step is the name of an exercise type, perhaps with options, or else Markdown."""
    bodies = [f"```exercise {each}\n```" if each.split()[0] in TYPES else each for each in steps]
    return "\n\n".join(["# Homework", intro, *(f"##\n{body}" for body in bodies)])


def assign(classroom, *steps, ready=True, intro="", **options):
    sheet = saving.create(classroom.founder, sheet_of(*steps or [TYPE], intro=intro))
    details = {"title": "Homework", "revision": sheet.latest} | options
    assignment = set_sheet(Assignment(classroom=classroom, **details))
    if ready:
        make_pending_variants()
    return assignment


def rewrite(assignment, *steps):
    """Edit its sheet. Gives the address at which the assignment is updated."""
    sheet = saving.save(assignment.revision.sheet, sheet_of(*steps))
    return url("update", assignment, sheet)


def update(client, address):
    return client.post(address, {"confirm": client.get(address).context["preview"].digest})


def make_pending_variants():
    for variant in Variant.objects.pending():
        order = {"seed": variant.seed, "level": variant.level}
        made = make_variants(RunContext(), name=variant.name, orders=[order])[variant.seed]
        Variant.objects.filter(pk=variant.pk).update(instance=made["instance"], is_ready=True)


def task_of(assignment, name, position=0):
    return Task.objects.get(
        exercise=assignment.exercises.all()[position], arrangement__member__name=name
    )


class Page:
    """A pupil's open page of one task, which sends what static/exercises/outbox.js sends."""

    def __init__(self, task):
        self.task = task
        self.client = browser_of(task.arrangement.member.user)
        self.response = self.client.get(task.get_absolute_url())
        self.play = self.response.context["play"]
        self.tab = f"tab-{next(SERIALS)}"
        task.refresh_from_db()
        exercise, instance = task.variant.type, task.variant.instance
        self.right, self.wrong = exercise.solution(instance), exercise.wrong_answers(instance)

    def letter(self, answer, key=""):
        base, serial = self.play["saved"]["serial"], self.play["saved"]["serial"] + next(SERIALS)
        known = {"variant": self.play["variant"], "tab": self.tab, "base": base}
        return known | {"answer": answer, "serial": serial, "key": key}

    def post(self, action, body):
        return self.client.post(self.play["urls"][action], body, content_type="application/json")

    def save(self, answer):
        return self.post("answer", self.letter(answer))

    def check(self, answer, waited_ms=0):
        letter = self.letter(answer, key=f"key-{next(SERIALS)}")
        return self.post("answer", letter | {"waited_ms": waited_ms})


def practice_instance(name, level=1):
    """What /practice/NAME/?level=N opens with."""
    return TYPES[name].generate("practice-1", level)
