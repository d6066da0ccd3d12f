import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from puzzles.engines.context import RunContext
from puzzles.exercises import TYPES
from puzzles.subjects.chess.engine import study
from recreations.sheets import rendering

GAMES = """[Event "Circle"]
[White "Fool"]
[Black "Friend"]

{ The *shortest* game } 1. f3 e5 2. g4 { A blunder } Qh4# 0-1

[Event "Circle"]
[White "Broken"]

1. e5 *

[Event "Circle"]
[ChapterName "Back rank"]
[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]

{ #1, please } 1. Ra8# $1 { [%clk 0:01:00] No air } 1-0

[Event "Circle"]
[Stipulation "h#1"]
[FEN "k7/2K5/8/8/8/8/7p/1R6 b - - 0 1"]

1... h1=B 2. Ra1# *
"""


@pytest.mark.slow
def test_each_game_becomes_a_line_to_find_or_a_game_to_play_through(ada, as_ada, make_puzzle):
    opened = make_puzzle(ada, GAMES, "chess")
    address = reverse("labs:chess:booklet")
    assert address in as_ada.get(opened.get_absolute_url()).text
    page = as_ada.post(address, {"puzzle": opened.puzzle_id, "revision": 1}, follow=True)
    assert "Game 2 is left out. Line 10" in page.text

    revision = ada.sheets.get().latest
    game, problem, helpmate = revision.document.steps
    assert (revision.title, game.title, problem.title) == ("Circle", "Fool – Friend", "Back rank")
    assert (game.question, helpmate.question) == (None, None)
    assert revision.asset(game.blocks[0]).revision.content().open().line.plies[2].comment
    assert "The *shortest* game" in rendering.blocks(revision, game.blocks)

    assert rendering.blocks(revision, problem.blocks).strip() == "<p>#1, please</p>"
    assert "<p>1. ♖a8# $1 { No air }</p>" in rendering.notes(revision, problem.blocks)
    line = TYPES[problem.question.name]
    puzzle = revision.asset(problem.question).revision.content().open()
    assert line.solution(line.generate_from(puzzle, 1, 1)) == ["a1a8"]


@pytest.mark.slow
def test_the_library_takes_a_file_of_games(ada, as_ada):
    def upload(text):
        file = SimpleUploadedFile("Week 3.PGN", text.encode())
        return as_ada.post(reverse("sheets:upload"), {"file": file})

    assert (upload("1. e5").status_code, ada.sheets.count()) == (400, 0)
    upload("1. e4 *\n\n1. d4 *")
    document = ada.sheets.get().latest.document
    assert [document.title, *(step.title for step in document.steps)] == [
        "Week 3",
        "Game 1",
        "Game 2",
    ]


@pytest.mark.parametrize(("first", "titles", "goes_on"), [(1, 1, True), (3, 2, False)])
def test_a_long_file_is_taken_in_parts(monkeypatch, first, titles, goes_on):
    monkeypatch.setattr(study, "MAX_GAMES", 2)
    found = study.read_study(RunContext(), GAMES.encode(), None, first)
    assert (len(found.chapters), found.goes_on) == (titles, goes_on)
