import re
import threading
from contextlib import closing

import pytest
from django.db import connection

from puzzles.analyses.examples import examples_of, get_example
from puzzles.jobs.models import Computation
from puzzles.services import saving
from puzzles.services.loading import load_example
from puzzles.subjects import KINDS
from recreations.gallery import indexing, sitemaps
from recreations.gallery.tags import tag_names

pytestmark = pytest.mark.django_db

EXAMPLES = [example for kind in KINDS for example in examples_of(kind).values()]


def found(client, query=""):
    return {puzzle.pk for puzzle in client.get(f"/gallery/?{query}").context["page"].object_list}


def test_only_public_puzzles_are_listed_or_offered_to_search_engines(client, ada, make_puzzle):
    made = {name: make_puzzle(ada, visibility=name) for name in ("private", "unlisted", "public")}
    for path in ("/gallery/", "/gallery/?q=ada", "/u/ada/", "/sitemap.xml"):
        page = client.get(path).text
        assert [name for name, one in made.items() if one.puzzle_id in page] == ["public"]
    assert "noindex" in client.get(made["unlisted"].get_absolute_url()).text
    assert "noindex" not in client.get(made["public"].get_absolute_url()).text


def test_a_large_site_has_an_index_of_sitemaps(client, ada, make_puzzle, monkeypatch):
    monkeypatch.setattr(sitemaps, "PART", 2)
    monkeypatch.setattr(sitemaps.Puzzles, "limit", 2)
    made = [make_puzzle(ada, visibility="public").puzzle.get_absolute_url() for _ in range(3)]

    def addresses(path):
        return re.findall("<loc>http://testserver(.*?)</loc>", client.get(path).text)

    parts = addresses("/sitemap.xml")
    assert "/sitemap-puzzles.xml?p=2" in parts
    assert {*made, "/u/ada/", "/"} <= {page for part in parts for page in addresses(part)}


def test_pages_follow_on_and_a_missing_one_gives_the_first(client, ada, make_puzzle, monkeypatch):
    monkeypatch.setattr("recreations.gallery.search.PAGE", 2)
    old, *new = (make_puzzle(ada, visibility="public").puzzle_id for _ in range(3))
    assert 'rel="next"' in client.get("/gallery/").text
    assert 'rel="next"' not in client.get("/gallery/?page=2").text
    assert found(client, "page=2") == {old}
    for page in ("1", "0", "3", "-1", "²", "9" * 5000):
        assert found(client, f"page={page}") == set(new)


def test_search_works_in_both_languages_and_any_case(client, ada, make_puzzle):
    load_example(get_example("life/glider"))
    own = make_puzzle(ada, visibility="public", title="Ёлочная игрушка", tags=["winter"]).puzzle_id
    assert found(client, "q=GLIDERS") == found(client, "q=ПЛАНЕРЫ") == {"life-glider"}
    assert found(client, "q=елочные+игрушки") == found(client, "tag=winter") == {own}
    assert found(client, "q=nothing%25") == set()


def test_the_engines_findings_filter_it(client, ada, make_puzzle, run_jobs):
    hedge = "#S#######\n#.......#\n#.#####.#\n#.#...#.#\n#.#.#G#.#\n#.#.###.#\n#.......#\n#########"
    maze = make_puzzle(ada, hedge, "maze", visibility="public").puzzle_id
    make_puzzle(ada, "#S#\n#.#\n#G#", "maze", visibility="public")
    blinker = make_puzzle(ada, "3o!", visibility="public").puzzle_id
    load_example(get_example("life/pulsar"))
    load_example(get_example("chess/maizelis"))
    run_jobs()
    assert found(client, "found=defeats-the-hand") == {maze}
    assert found(client, "found=oscillator") == {blinker, "life-pulsar"}
    assert found(client, "found=oscillator&found=period-3") == {"life-pulsar"}
    assert "blinker · Oscillates · <a" in client.get("/gallery/").text
    assert found(client, "q=мигалки") == {blinker}
    assert found(client, "found=one-winning-move") == {"chess-maizelis"}


def test_a_withdrawn_puzzle_leaves(client, ada, make_puzzle):
    saving.update(make_puzzle(ada, visibility="public").puzzle, visibility="unlisted")
    assert found(client) == set()


def test_anyone_reports_and_only_staff_hide(client, ada, make_user, make_puzzle):
    address = make_puzzle(ada, visibility="public").puzzle.get_absolute_url()
    client.post(address + "report/", {"reason": "It is rude."})
    client.force_login(make_user("bo"))
    client.post(address + "moderate/", {"hide": ""})
    assert client.get(address).status_code == 200

    client.force_login(make_user("keeper", is_staff=True))
    assert "It is rude." in client.get("/staff/").text
    client.post(address + "moderate/", {"hide": ""})
    assert "It is rude." not in client.get("/staff/").text
    client.logout()
    assert client.get(address).status_code == 404
    assert found(client) == set()
    client.force_login(ada)
    assert "have hidden this puzzle" in client.get(address).text


def test_every_example_has_named_tags():
    assert {tag for example in EXAMPLES for tag in example.tags} == tag_names().keys()


def test_search_reads_findings_and_skips_filler_words(client, ada, make_puzzle, run_jobs):
    blinker = make_puzzle(ada, "3o!", visibility="public").puzzle
    load_example(get_example("life/glider"))
    run_jobs()
    saving.update(blinker, title="Renamed")
    assert found(client, "q=period+2") == found(client, "q=период+2") == {blinker.pk}
    assert found(client, "q=the+glider") == {"life-glider"}
    assert found(client, "q=🎉") == set()
    assert 'name="found" value="period-2"' in client.get("/gallery/?found=period-2").text


def test_a_tag_is_the_same_in_either_language(client, ada, make_puzzle):
    tags = ("oscillator", "осциллятор")
    both = {make_puzzle(ada, visibility="public", tags=[tag]).puzzle_id for tag in tags}
    assert [found(client, f"tag={tag}") for tag in tags] == [both, both]


@pytest.mark.parametrize("source", ["", "3o!"], ids=["as it was", "changed"])
def test_a_copy_of_a_hidden_puzzle_is_hidden(client, ada, make_puzzle, source):
    puzzle = make_puzzle(ada, visibility="public").puzzle
    saving.update(puzzle, hidden_at=puzzle.created_at)
    client.force_login(ada)
    sent = {"puzzle": puzzle.pk, "source": source, "visibility": "public", "as_new": 1}
    assert client.post("/lab/life/save/", sent).status_code == 302
    assert found(client) == set()
    assert client.get("/my/").text.count("Hidden by the staff") == 2


def test_findings_that_arrive_during_a_save_are_kept(
    transactional_db, client, ada, make_puzzle, monkeypatch
):
    puzzle = make_puzzle(ada, "3o!", visibility="public").puzzle
    monkeypatch.setattr(Computation, "result", {"findings": ["oscillator"]})
    describe = indexing._describe

    def end_the_examination():
        with closing(connection):
            indexing.record_findings(Computation.objects.get())

    def describe_after_the_worker_had_its_chance(listing, findings):
        monkeypatch.setattr(indexing, "_describe", describe)
        worker.start()
        worker.join(0.5)
        describe(listing, findings)

    worker = threading.Thread(target=end_the_examination)
    monkeypatch.setattr(indexing, "_describe", describe_after_the_worker_had_its_chance)
    saving.update(puzzle, title="Renamed")
    worker.join()
    assert found(client, "found=oscillator&q=renamed+oscillates") == {puzzle.pk}
