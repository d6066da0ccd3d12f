from puzzles.exercises import TYPES
from puzzles.jobs.models import Computation, Job
from recreations.accounts.models import User
from recreations.articles.library import chapters_naming
from recreations.learning.practice import covers
from tests.recreations.classroom.factories import TYPE, practice_instance, url


def test_a_visitor_practises_and_comes_back_to_the_next_puzzle(client, run_jobs):
    address = url("practice:type", TYPE, level=2)
    assert "being made" in client.get(address).text
    client.get(address)
    assert Job.objects.count() == 1
    run_jobs()
    urls = client.get(address).context["play"]["urls"]

    def ask(action, **body):
        return client.post(urls[action], body, "application/json").json()

    solution = ask("solution")["answer"]
    assert solution == TYPES[TYPE].solution(practice_instance(TYPE, 2))
    assert ask("answer", answer=solution[1:])["mark"]["witness"]["spots"] == solution[:1]
    assert ask("answer", answer=solution)["open"] is False
    assert len(ask("hint", wanted=2)["hints"]) == 2
    assert [
        each.verdict for each in User.objects.get(is_guest=True).plays.get().attempts.all()
    ] == [
        "wrong",
        "right",
    ]
    assert client.get(address).context["variant"].seed == "practice-2"


def test_a_puzzle_that_could_not_be_made_is_ordered_again(client, db):
    address = url("practice:type", TYPE)
    client.get(address)
    Computation.objects.update(state="failed")
    assert "could not be made" in client.get(address).text
    assert "being made" in client.get(address).text
    assert Computation.objects.queued().count() == 1


def test_a_senseless_level_or_number_opens_the_first(client, db):
    variant = client.get(url("practice:type", TYPE, level="9" * 5000, n="²")).context["variant"]
    assert (variant.level, variant.seed) == (1, "practice-1")
    assert client.get(url("practice:type", "life.nothing")).status_code == 404


def test_every_type_can_be_reached_from_an_article():
    assert [name for name in TYPES if not chapters_naming(name)] == []


def test_a_fresh_site_shows_every_cover_without_a_worker(client, db):
    assert all(map(covers.cover, TYPES)), "run manage.py regenerate covers"
    page = client.get(url("practice:index")).text
    assert all(covers.cover(name) in page for name in TYPES)
    assert not Job.objects.exists()


def test_a_cover_does_not_give_away_the_first_puzzle():
    assert covers.cover(TYPE).startswith("<svg")
    assert covers.cover(TYPE) != TYPES[TYPE].picture(practice_instance(TYPE))
