"""What a unit of the path says, to compare with what the tests work out."""

import re

from recreations.sheets import stock

NOT_COUNTS = re.compile(r"\]\(.*?\)|\b[KQRBN]?[a-h][1-8]\b")
"""Addresses, and the names of squares."""


def slugs_of(kind):
    return [slug for slug, unit in stock.path().items() if unit.kind == kind]


def assert_says(slug, answers, numbers):
    """Its short answers are these, and its prose has these numbers besides, and no others."""
    for document in stock.path()[slug].documents.values():
        asked = [each for each in document.blocks if each.kind == "answer"]
        assert [each.accepted[0] for each in asked] == [str(each) for each in answers]
        prose = NOT_COUNTS.sub("", " ".join(each.body for each in document.blocks))
        said = set(re.findall(r"[0-9]+(?:\.[0-9]+)?", re.sub(r"(?<=\d),(?=\d)", ".", prose)))
        assert said == {str(each) for each in (*answers, *numbers)}
