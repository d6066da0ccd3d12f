"""What holds for all three articles, in both languages."""

import re
from html import unescape
from urllib.parse import urldefrag, urljoin

import pytest
from django.utils import translation

from puzzles.analyses.registry import all_analyses
from puzzles.exercises import TYPES
from puzzles.subjects import KINDS
from recreations.articles.library import chapters_of, explanation_of
from recreations.articles.markdown import render

LANGUAGES = ["en", "ru"]


def chapters(kind, language):
    with translation.override(language):
        return chapters_of(kind)


@pytest.mark.parametrize("kind", KINDS)
def test_the_two_languages_have_the_same_sections_and_figures(kind):
    english, russian = (
        [
            (
                chapter.slug,
                section.id,
                section.explains,
                re.findall("^```\\w.*", section.text, re.M),
            )
            for chapter in chapters(kind, language)
            for section in chapter.sections
        ]
        for language in LANGUAGES
    )
    assert english == russian


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", KINDS)
def test_its_chapters_end_in_exercises(kind, language):
    article = chapters(kind, language)
    assert all(chapter.exercises for chapter in article)
    named = {name for chapter in article for name in chapter.exercises}
    assert named == {name for name in TYPES if name.startswith(f"{kind}.")}


@pytest.mark.parametrize("analysis", all_analyses(), ids=lambda entry: entry.name)
def test_every_analysis_has_its_explanation(analysis):
    assert explanation_of(analysis.name)


def test_a_result_stands_beside_the_section_on_its_own_choice():
    assert "Trémaux" in explanation_of("maze.explore", ["tremaux"])[1].heading
    assert explanation_of("maze.explore", ["unheard-of"]) == explanation_of("maze.explore")


def test_the_answer_to_a_caption_is_folded_under_it():
    page = render("```figure life.at-once\nWhich is *right*?\n---\nThe left one.\n```")
    assert "<em>right</em>?<details><summary>Answer</summary>The left one.</details>" in page
    assert "<details>" not in render("```figure life.at-once\nTwo boards.\n```")


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", KINDS)
def test_figures_are_drawn_on_the_server_and_no_link_is_dead(client, kind, language):
    pages, links = {}, set()
    for chapter in chapters(kind, language):
        page = pages[chapter.url] = client.get(chapter.url).text
        for name, figure in re.findall(r'data-figure="(.*?)"(.*?)</figure>', page, re.S):
            assert re.search("<svg (?!class=.icon)|<table", figure), (
                f"{name} needs a script to be seen"
            )
        assert " style=" not in page
        links |= {
            urljoin(chapter.url, unescape(link))
            for link in re.findall('<a [^>]*href="([/#].*?)"', page)
        }
    for link in sorted(links):
        address, anchor = urldefrag(link)
        if address not in pages:
            response = client.get(address, follow=True)
            assert response.status_code == 200, link
            pages[address] = response.text
        assert not anchor or f'id="{anchor}"' in pages[address], link
