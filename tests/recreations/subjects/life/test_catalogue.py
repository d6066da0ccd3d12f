import pytest
from django.template.loader import render_to_string

from puzzles.analyses import analyse
from puzzles.analyses.findings import examine
from puzzles.engines.context import RunContext
from puzzles.subjects.life.engine.formats import read
from recreations.gallery.captions import descriptions

pytestmark = pytest.mark.django_db

# Upside down.
WEEKENDER = "5b2o2b2o$4bo6bo2$2b4o4b4o$6b4o$2bo3b4o3bo$bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo!"


def names(client, **query):
    return [card.known.en for card in client.get("/lab/life/objects/", query).context["page"]]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Weekender", "weekender"),
        ("отпускника", "weekender"),
        ("eppstein 2000", "weekender"),
        (WEEKENDER, "weekender"),
        ("LWSS", "lightweight spaceship"),
        ("boat", "boat"),
        ("xp2_e7", "toad"),
        ("https://catagolue.hatsya.com/object/xq4_153/b3s23", "glider"),
    ],
)
def test_an_object_is_found_by_its_words_or_its_shape(client, text, first):
    assert names(client, q=text)[0] == first


def test_other_things_are_not_found(client):
    for text in ("teapot", "<b>", "999999999o!", "xq4_153/b36s23", "\0"):
        assert names(client, q=text) == names(client, pattern=text) == []
    assert names(client, q="Gosper", kind="xq") == []
    assert 'role="alert"' in client.get("/lab/life/objects/", {"pattern": "3o$?!"}).text


def test_the_gallery_shows_the_object_that_no_puzzle_has(client):
    assert "David Eppstein, 2000" in client.get("/gallery/?q=weekender").text
    assert "Eppstein" not in client.get("/gallery/?q=weekender&kind=maze").text


def test_a_puzzle_is_described_by_the_name_of_its_object():
    findings = examine(RunContext(), read(WEEKENDER), "life")["findings"]
    assert descriptions("life", findings) == ["weekender", "Travels", "Period 7"]


def test_a_census_gives_finders_and_links_only_in_life():
    def census(source, **settings):
        result = analyse("life.fate", source, **settings)
        context = {"result": result, "objects": result["objects"]}
        return render_to_string("life/results/parts/census.html", context)

    page = census(WEEKENDER)
    assert "1 × weekender" in page
    assert "David Eppstein, 2000" in page
    assert "catagolue.hatsya.com/object/xq7_" in page
    assert "index.php?search=weekender" in page
    other = census("bo$2bo$3o!", rule="B36/S23")
    assert "1 × glider" in other
    assert "Guy" not in other
    assert "catagolue" not in other
