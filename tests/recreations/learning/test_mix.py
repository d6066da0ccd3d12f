import pytest

from puzzles.exercises import TYPES
from recreations.accounts.models import User
from recreations.learning.models import Attempt, Variant
from recreations.learning.practice import mix, stock
from recreations.learning.practice.outcomes import rating_of
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    assign,
    make_class,
    make_pending_variants,
    task_of,
    url,
)
from tests.recreations.learning.factories import practise

QUICK = [TYPE, "life.call-its-fate", "chess.circle"]


@pytest.fixture(autouse=True)
def few_types(db, monkeypatch):
    monkeypatch.setattr(mix, "TYPES", {name: TYPES[name] for name in QUICK})


def started(client, **query):
    address = client.get(url("practice:next", **query)).url
    client.get(address)
    make_pending_variants()
    return client.get(address)


def test_a_guest_is_led_from_puzzle_to_puzzle_and_never_waits(client):
    page, met = started(client), []
    assert "New for you" in page.text
    unit = page.context["unit"]
    assert TYPE in unit.exercises
    assert f'href="{url("path:unit", unit.slug)}">Read how it works' in page.text
    for is_right in (True, False, True, True, False, True):
        variant = page.context["variant"]
        exercise, instance = variant.type, variant.instance
        answer = exercise.solution(instance) if is_right else exercise.wrong_answers(instance)[0]
        client.post(page.context["play"]["urls"]["answer"], {"answer": answer}, "application/json")
        met.append(variant)
        make_pending_variants()
        page = client.get(page.context["onward"], follow=True)
    assert len(set(met)) == len(met)
    assert {each.name for each in met} == set(QUICK)
    assert rating_of(User.objects.get(is_guest=True)).count == len(met)
    assert "Right at the first try: " in client.get(url("practice:index")).text


def test_passing_over_puzzles_goes_round_the_chosen_subject(client):
    page, names = started(client, subject="life"), []
    for _ in range(4):
        names.append(page.context["variant"].name)
        page = client.get(page.context["onward"], follow=True)
    assert names == QUICK[:2] * 2
    assert client.get(url("practice:next", subject="?", skip="?", done=0)).status_code == 302


@pytest.mark.parametrize(
    ("actions", "clean"),
    [
        (["right", "hint", "wrong"], 1),
        (["wrong", "right"], 0),
        (["hint", "right"], 0),
        (["solution", "right"], 0),
        (["solution"], 0),
    ],
)
def test_only_a_first_try_without_help_is_clean(ada, actions, clean):
    practise(ada, *actions)
    skill = rating_of(ada).skills[TYPE]
    assert (skill.tried, skill.clean) == (1, clean)


def test_assignments_count_but_not_hinted_answers_or_a_team_mates(ada):
    homework = assign(make_class(ada, "Ann"), TYPE, TYPE, TYPE)
    pages = [Page(task_of(homework, "Ann", position)) for position in range(3)]
    pages[1].post("hint", {"variant": pages[1].play["variant"], "wanted": 1})
    for page in pages:
        page.check(page.right)
    Attempt.objects.filter(task=pages[2].task).update(is_copy=True)
    skill = rating_of(pages[0].task.arrangement.member.user).skills[TYPE]
    assert (skill.tried, skill.clean) == (2, 1)


def test_a_solved_puzzle_comes_again_only_when_no_other_is_left(ada, monkeypatch):
    monkeypatch.setattr(stock, "NUMBERS", range(1, 5))
    first = practise(ada, "right", number=1)
    practise(ada, "wrong", number=2)
    Variant.objects.filter(seed="practice-3").update(instance=first.instance)
    assert stock.next_fresh(ada, TYPE, 1) == 4
    practise(ada, "right", number=4)
    assert stock.next_fresh(ada, TYPE, 1) == 2
