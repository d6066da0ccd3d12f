import re

import pytest
from django.utils import translation

from puzzles.exercises import TYPES
from puzzles.subjects import KINDS
from recreations.articles.library import chapters_of
from recreations.sheets import stock
from recreations.sheets.document import parse, write

LESSONS = list(stock.lessons().values())


def test_each_subject_has_three_lessons():
    assert [each.kind for each in LESSONS] == 3 * ["maze"] + 3 * ["life"] + 3 * ["chess"]
    assert len({name for each in LESSONS for name in each.exercises}) >= 30
    for lesson in LESSONS:
        kinds = {block.kind for block in lesson.document.blocks}
        assert kinds >= {"reading", "teacher", "figure", "poll", "exercise", "explain"}
    assert len(stock.units()) == len(LESSONS) + len(stock.path())


@pytest.mark.parametrize("kind", KINDS)
def test_a_subjects_path_names_every_chapter_and_sets_every_type(kind):
    units = [each for each in stock.path().values() if each.kind == kind]
    assert len(units) >= 8
    chapters = {f"{kind}/{chapter.slug}" for chapter in chapters_of(kind)}
    assert {name for each in units for name in each.reading} == chapters
    types = {name for name, exercise in TYPES.items() if exercise.kind == kind}
    assert {name for each in units for name in each.types} == types


def outline(document):
    return [
        (each.kind, each.names, each.options, len(each.choices), len(each.accepted))
        for each in document.blocks
    ], [len(step.blocks) for step in document.steps]


@pytest.mark.parametrize("unit", stock.path().values(), ids=lambda unit: unit.slug)
def test_a_unit_of_the_path_plays_first_and_ends_with_something_to_make(unit):
    steps = unit.documents["en"].steps
    assert 6 <= len(steps) <= 10
    assert steps[0].has_boards or steps[0].question.kind in ("exercise", "challenge")
    assert "](/lab/" in steps[-1].blocks[-1].body
    assert unit.reading
    assert unit.exercises
    assert not {"explain", "poll", "teacher"} & {each.kind for each in unit.document.blocks}


@pytest.mark.parametrize("unit", stock.units().values(), ids=lambda unit: unit.slug)
def test_a_sheet_has_short_steps_and_a_twin_with_the_same_questions(unit):
    english, russian = (parse(unit.sources[code]) for code in ("en", "ru"))
    assert outline(english) == outline(russian)
    for document in (english, russian):
        assert parse(write(document)) == document
        assert all(block.why for block in document.blocks if block.kind in ("answer", "explain"))
        for step in document.steps:
            shown = " ".join(text for each in step.blocks for text in (each.wording, *each.choices))
            assert len(re.findall(r"\S*\w\S*", shown)) <= 60, step.title
    numbers = [
        re.findall(r"\d+", re.sub(r"(?<=\d)[ ,.\xa0\u202f](?=\d)", "", source))
        for source in unit.sources.values()
    ]
    assert set(numbers[0]) == set(numbers[1])


def test_a_changed_file_is_a_new_revision(db):
    unit = stock.Unit("life", "three-laws")
    assert [unit.sheet.latest_number for _again in range(2)] == [1, 1]
    unit.sources["ru"] = unit.sources["ru"].replace("Три закона «Жизни»", "Законы")
    sheet = unit.sheet
    with translation.override("ru"):
        assert [each.title for each in sheet.revisions.all()] == ["Законы", "Три закона «Жизни»"]
    assert sheet.shown_title == "The three laws of Life"


def test_the_lessons_keep_their_addresses(client, db):
    assert "/lessons/three-laws/" in client.get("/lessons/").text
    assert "Three in a row" in client.get("/lessons/three-laws/").text
    assert client.get("/lessons/four-laws/").status_code == 404


def test_a_link_to_a_step_opens_on_a_fresh_site(client, db):
    assert client.get("/s/life-three-laws/1/").status_code == 200
    assert client.get("/s/life-four-laws/1/").status_code == 404
