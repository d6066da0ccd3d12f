"""Challenges in a few lines, certified here and now by what a worker would run."""

from itertools import count

from django.urls import reverse

from puzzles.engines.context import RunContext
from puzzles.exercises.batches import certify
from recreations.learning.challenges import posing
from recreations.learning.models import Challenge
from recreations.learning.practice import stock
from tests.recreations.classroom.factories import TYPE, browser_of, make_pending_variants, url

ROOM = "#######\n#S...G#\n#.###.#\n#.....#\n#######\n"
"""A maze with a short way and a long one."""
KEYS = count(1)


def make_challenge(revision, name="life.next-generation", params=None, **words):
    opened = revision.content().open()
    made = certify(RunContext(), opened, name=name, params=params or {}, version=1)
    author = revision.puzzle.owner
    challenge = Challenge.objects.create(revision=revision, author=author, exercise=name, **words)
    posing.make_ready(challenge, made["instance"], 1)
    challenge.save()
    return Challenge.objects.get(pk=challenge.pk)


def right_answer(challenge):
    return challenge.type.solution(challenge.variant.instance)


def wrong_answers(challenge):
    return challenge.type.wrong_answers(challenge.variant.instance)


def send(client, challenge, answer, route="challenges:answer", **more):
    """As the player does."""
    body = {"answer": answer, "key": f"key-{next(KEYS)}", "tab": "tab"} | more
    return client.post(reverse(route, args=[challenge.pk]), body, "application/json")


def practise(user, *actions, number=1, level=1):
    """Each action is "right", "wrong", "hint" or "solution". Gives the variant."""
    stock.variant_of(TYPE, level, number)
    make_pending_variants()
    variant, client = stock.variant_of(TYPE, level, number), browser_of(user)
    exercise, instance = variant.type, variant.instance
    answers = {"right": exercise.solution(instance), "wrong": exercise.wrong_answers(instance)[0]}
    for action in actions:
        route = "answer" if action in answers else action
        body = {"answer": answers.get(action), "wanted": 1}
        reply = client.post(url(f"practice:{route}", variant), body, "application/json")
        assert reply.status_code == 200
    return variant
