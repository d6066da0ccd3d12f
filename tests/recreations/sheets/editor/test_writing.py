"""What the editor sends, and what becomes of it."""

import io
from dataclasses import replace

import pytest
from django.urls import reverse
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from recreations.sheets import figures, removal, saving
from recreations.sheets.document import parse, read
from recreations.sheets.editor import drafts
from recreations.sheets.editor.outline import outline_of, source_of
from recreations.sheets.models import Sheet
from tests.recreations.classroom.factories import browser_of, make_class
from tests.recreations.learning.factories import make_challenge

BY_HAND = """---
title: Odd nodes
author: Ada
---
Before any step, $d(v)$.

Count them
----------
| a | b |
|---|---|
| 1 | 2 |

```python
## not a step
```

~~~answer answer=4 topic="Odd and even" points=2
How many?
-----
* four
---
Because.

---

And so on.
~~~

```teacher
They will say 3.
```

And now?
```poll
Which?
* this
  on two lines
* that
```

## Read
```reading life/sandbox
```
```predict answer=2
What next?
- a
- b
---
It is b.
```
"""
ONE_STEP = "# Odd\n\n## One\n\nWords.\n"


def block(kind, **fields):
    empty = {"names": [], "options": {}, "body": "", "wording": "", "why": ""}
    return {"kind": kind, "choices": [], "accepted": [], **empty, **fields}


def outline(*steps):
    listed = [{"title": "", "continues": False, "blocks": blocks} for blocks in ([], *steps)]
    return {"title": "Odd", "front_matter": "", "steps": listed}


@pytest.fixture
def sheet(ada):
    return saving.create(ada, ONE_STEP)


@pytest.fixture
def send(as_ada, sheet):
    def post(action="save", **sent):
        address = reverse(f"sheets:editor-{action}", args=[sheet.pk])
        sheet.refresh_from_db()
        sent = {"version": sheet.version, **sent}
        return as_ada.post(
            address, sent, "application/json", headers={"Accept": "application/json"}
        )

    return post


def opened(client, sheet):
    return client.get(reverse("sheets:edit", args=[sheet.pk])).context["settings"]


def test_a_file_written_by_hand_survives_the_trip():
    document = read(BY_HAND)
    again = source_of(outline_of(document, BY_HAND))
    assert read(again) == document
    assert document.steps[1].continues
    assert again.startswith("---\ntitle: Odd nodes\nauthor: Ada\n---\n")


def test_editing_one_field_keeps_the_others():
    edited = outline_of(read(BY_HAND), BY_HAND)
    edited["steps"][1]["blocks"][1]["wording"] = "How many odd ones?"
    question = read(source_of(edited)).steps[0].question
    assert (question.wording, question.accepted) == ("How many odd ones?", ["4", "four"])
    assert (question.topic, question.points) == ("Odd and even", 2)
    assert question.why == "Because.\n\n---\n\nAnd so on."


def test_a_step_moved_from_under_its_heading_gets_its_own():
    document = read(BY_HAND)
    edited = outline_of(document, BY_HAND)
    edited["steps"].append(edited["steps"].pop(2))
    moved = replace(document.steps[1], number=3, continues=False)
    assert read(source_of(edited)).steps[2] == moved


LINES = [
    "",
    "x",
    "---",
    "===",
    "- a",
    "## b",
    "# c",
    "```",
    "```teacher",
    "~~~poll",
    "    d",
    "> e",
]
typed = st.lists(st.sampled_from(LINES), max_size=5).map("\n".join)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(typed, typed, typed)
def test_nothing_typed_changes_the_steps_or_shows_a_secret(text, wording, choice):
    wording = f"{wording}\nWhy?"
    steps = [
        [block("text", wording=text), block("teacher", wording=f"{text}\nSECRET")],
        [block("answer", wording=wording, accepted=["SECRET"], why=f"{text}\nSECRET")],
        [block("poll", wording=wording, choices=[f"a{choice}", "", "b"])],
    ]
    document = parse(source_of(outline(*steps)))
    assert len(document.steps) == 3
    assert not any("SECRET" in each.wording for each in document.blocks)
    assert document.steps[1].question.accepted == ["SECRET"]
    assert document.steps[1].question.wording.endswith("Why?")
    assert len(document.steps[2].question.choices) == 2


def test_an_unfinished_step_is_kept_and_does_not_hold_up_the_rest(as_ada, sheet, send):
    unanswered = block("answer", wording="How many?", why="Count.", options={"points": "5"})
    gone = block("puzzle", names=["nothing"])
    explain = block("explain", wording="Why?", options={"points": "3"})
    report = send(outline=outline([unanswered], [block("text")], [gone], [explain])).json()
    codes = [step["fault"] and step["fault"]["code"] for step in report["steps"]]
    assert codes == [None, "answer", "empty", "puzzle", None]
    assert [step.question.kind for step in sheet.latest.document.steps] == ["explain"]
    assert report["points"] == 3

    again = opened(as_ada, sheet)["state"]["outline"]
    first = again["steps"][1]["blocks"][0]
    assert (first["wording"], first["why"]) == ("How many?", "Count.")
    for number, words in {1: "How many?", 4: "Why?"}.items():
        page = as_ada.get(reverse("sheets:editor-preview", args=[sheet.pk, number])).text
        assert words in page
        assert ("when it is finished" in page) == (number == 1)

    first["accepted"] = ["4"]
    assert send(outline=again).json()["points"] == 8


def test_markdown_that_cannot_be_read_is_kept_and_its_line_named(as_ada, sheet, send):
    broken = ONE_STEP + "\n```teacher\nA secret\n"
    assert send(source=broken).json()["fault"]["line"] == 7
    assert sheet.latest.source == ONE_STEP
    state = opened(as_ada, sheet)["state"]
    assert (state["source"], state["outline"]) == (broken, None)
    assert send(source=broken + "```").json()["fault"] is None
    assert sheet.latest.source == broken + "```"


def test_steps_and_letters_past_the_limits_are_kept_back(as_ada, sheet, send, monkeypatch):
    monkeypatch.setenv("RECREATIONS_MAX_SHEET_STEPS", "2")
    monkeypatch.setenv("RECREATIONS_MAX_SHEET_LETTERS", "100")
    report = send(source="## a\n## b\n## c\n").json()
    assert [bool(step["fault"]) for step in report["steps"]] == [False, False, False, True]
    assert send(source="x" * 150).json()["fault"]["code"] == "limit"
    assert send(source="x" * 201).status_code == 400
    assert len(sheet.latest.document.steps) == 2
    assert opened(as_ada, sheet)["state"]["source"] == "x" * 150


@pytest.mark.parametrize("theirs", [ONE_STEP + "More.", ONE_STEP + "## Two\n```poll\n```"])
def test_a_second_tab_gets_the_first_ones_version_and_may_keep_its_own_apart(sheet, send, theirs):
    began = sheet.version
    send(source=theirs, key="a")
    mine = ONE_STEP + "## Mine\n```answer\n```\n"
    reply = send(source=mine, key="b", unconfirmed=["b"], version=began)
    assert (reply.status_code, reply.json()["source"]) == (409, theirs)
    send("apart", source=mine)
    apart = Sheet.objects.exclude(pk=sheet.pk).get(owner=sheet.owner)
    assert apart.title == "Odd (another version)"
    assert "## Mine" in apart.draft.source
    assert send("convert", source=theirs).json()["version"] == reply.json()["version"]


def test_a_save_whose_reply_was_lost_is_no_conflict(sheet, send):
    began = sheet.version
    send(source="## a", key="a", unconfirmed=["a"])
    assert send(source="## ab", key="b", unconfirmed=["a", "b"], version=began).status_code == 200
    late = send(source="## a", key="a", unconfirmed=["a"], version=began)
    assert (late.status_code, sheet.latest.source) == (409, "## ab")


def test_a_draft_that_the_api_has_overtaken_opens_as_a_conflict(as_ada, sheet, send):
    unfinished = ONE_STEP + "```poll\n```"
    send(source=unfinished, key="a")
    saving.save(sheet, "## From a program")
    page = opened(as_ada, sheet)
    assert (page["is_stale"], page["state"]["source"]) == (True, unfinished)
    reply = send(source=unfinished, version=page["state"]["version"], unconfirmed=["a"])
    assert (reply.status_code, reply.json()["source"]) == (409, "## From a program")


@pytest.mark.parametrize("sent", [{}, {"source": []}, {"outline": outline([block("code")])}])
def test_nonsense_is_refused(sheet, send, sent):
    assert send(**sent).status_code == 400
    assert sheet.latest.source == ONE_STEP


def test_a_picture_is_uploaded_and_shown(as_ada, sheet, send):
    file, address = io.BytesIO(), reverse("sheets:editor-pictures", args=[sheet.pk])
    Image.new("RGB", (8, 8), "red").save(file, "PNG")
    file.seek(0)
    key = as_ada.post(address, {"picture": file}).json()["key"]
    send(source=f"## One\n![red]({key})")
    preview = as_ada.get(reverse("sheets:editor-preview", args=[sheet.pk, 1]))
    assert f'/pictures/{sheet.assets.get().pk}/" alt="red"' in preview.text
    assert as_ada.post(address, {"picture": io.BytesIO(b"<svg/>")}).status_code == 400

    send(source=f"## One\n```poll\n![red]({key})\n```")
    long_ago = timezone.now() - 1.5 * removal.GRACE
    sheet.assets.update(created_at=long_ago)
    Sheet.objects.update(updated_at=long_ago)
    list(removal.remove_replaced())
    assert key not in sheet.latest.source
    assert sheet.assets.get().key == key


def offers(client, sheet, kind, **query):
    return client.get(reverse("sheets:editor-offers", args=[sheet.pk, kind]), query).json()[
        "offers"
    ]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["exercise", "figure", "reading"])
def test_whatever_is_offered_has_its_picture_and_makes_a_whole_step(as_ada, sheet, kind):
    listed = offers(as_ada, sheet, kind)
    assert len(listed) == len(figures.uses()) if kind == "figure" else listed
    for offer in listed:
        parse(source_of(outline([block(**offer["block"])])))
        if kind != "reading":
            assert as_ada.get(offer["picture"]).content.endswith((b"</svg>", b"</svg>\n")), offer


def test_puzzles_and_challenges_are_ones_own_the_classes_or_linked(
    ada, as_ada, sheet, make_user, make_puzzle
):
    pupil, grace = make_class(ada, "Bo").members.get().user, make_user("grace")
    make_challenge(make_puzzle(ada, title="Mine"))
    make_puzzle(pupil, title="Shared", visibility="unlisted")
    make_puzzle(pupil, "3o!", title="Kept")
    linked = make_puzzle(grace, title="Linked", visibility="unlisted")
    private = make_puzzle(grace, "3o!", title="Private")

    def titles(kind, **query):
        found = offers(as_ada, sheet, kind, **query)
        return [each["title"] for each in found if not each["group"].startswith(("Ex", "The s"))]

    assert titles("puzzle") == ["Mine", "Shared"]
    assert titles("challenge") == ["Mine"]
    assert titles("puzzle", link=linked.get_absolute_url()) == ["Linked"]
    assert titles("puzzle", link=private.get_absolute_url()) == []


@pytest.mark.slow
def test_only_the_exercises_that_fit_a_puzzle_are_offered(
    ada, as_ada, sheet, make_puzzle, run_jobs
):
    puzzle = make_puzzle(ada).puzzle
    address = reverse("sheets:editor-fits", args=[sheet.pk, puzzle.pk, 1])
    assert as_ada.get(address).json()["waiting"]
    run_jobs()
    found = as_ada.get(address).json()
    blocks = {each["block"]["names"][0]: each["block"] for each in found["offers"]}
    assert blocks["life.next-generation"]["options"] == {"puzzle": puzzle.pk, "revision": "1"}
    assert not found["waiting"]
    assert found["unfit"]
    assert all(each["reason"] for each in found["unfit"])


def test_a_puzzles_page_leads_to_a_sheet_old_or_new(ada, sheet, make_puzzle):
    link, client = make_puzzle(ada).get_absolute_url(), browser_of(ada)
    address = reverse("sheets:add-to", query={"link": link})
    assert f"/sheets/add/?link={link}" in client.get(link).text
    assert f"/s/{sheet.pk}/edit/?add={link}" in client.get(address).text
    assert f"/s/{sheet.pk}/" not in client.post(address)["Location"]
    assert ada.sheets.count() == 2


def test_a_text_far_beyond_the_limits_is_kept_without_checking_each_block(
    ada, django_assert_max_num_queries
):
    sheet, source = saving.create(ada, ""), "```puzzle none\n```\n## Next\n" * 3000
    with django_assert_max_num_queries(20):
        review = drafts.save(sheet, source, sheet.version)
    assert (review.fault.line, drafts.current(sheet)[0]) == (603, source)
