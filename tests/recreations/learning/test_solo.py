from django.test import Client

from recreations.learning.models import Variant
from recreations.sheets import saving
from tests.recreations.classroom.factories import make_pending_variants
from tests.recreations.learning.factories import send
from tests.recreations.sheets.samples import SHEET


def done(client, sheet):
    segments = client.get(f"/s/{sheet.pk}/1/").context["segments"]
    return [number for number, status in enumerate(segments, 1) if status == "solved"]


def answer(client, sheet, number, given):
    variant = client.get(f"/s/{sheet.pk}/{number}/").context["variant"]
    return send(client, variant, given, "solo:answer").json()["mark"]["verdict"]


def test_a_guest_works_through_a_sheet_and_keeps_the_progress(client, ada, make_user):
    sheet = saving.create(ada, SHEET, "unlisted")
    assert done(client, sheet) == []
    assert client.post(f"/s/{sheet.pk}/1/")["Location"] == f"/s/{sheet.pk}/2/"
    client.post(f"/s/{sheet.pk}/2/")
    assert answer(client, sheet, 3, "three") == "wrong"
    assert done(client, sheet) == [1]

    make_pending_variants()
    variant = Variant.objects.get(name="life.next-generation")
    assert answer(client, sheet, 2, variant.type.solution(variant.instance)) == "right"
    assert answer(client, sheet, 3, "secret-two") == "right"
    assert answer(client, sheet, 4, 0) == "received"
    client.force_login(make_user("bo"))
    assert (done(client, sheet), done(Client(), sheet)) == ([1, 2, 3, 4], [])
    assert client.get(f"/s/{sheet.pk}/3/").context["play"]["answer"] == "secret-two"
    assert client.get(sheet.get_absolute_url()).context["resumed_at"] == 5
    assert "4 of 5" in client.get(f"/s/{sheet.pk}/end/").text

    edited = SHEET.replace("## Count", "## New\n## Count").replace("SECRET-two", "2")
    saving.save(sheet, edited)
    assert done(client, sheet) == [2, 3, 5]


def test_practice_gives_no_solution_to_a_sheets_question(client, ada):
    sheet = saving.create(ada, SHEET, "unlisted")
    variant = client.get(f"/s/{sheet.pk}/3/").context["variant"]
    assert send(client, variant, None, "practice:solution").status_code == 404
    saving.share(sheet, "private")
    assert send(client, variant, "2", "solo:answer").status_code == 404


def test_an_exercise_on_ones_own_puzzle_is_made_from_it(as_ada, ada, make_puzzle, run_jobs):
    puzzle = make_puzzle(ada, "3o!").puzzle_id
    sheet = saving.create(ada, f"```exercise life.next-generation puzzle={puzzle}\n```")
    as_ada.get(f"/s/{sheet.pk}/1/")
    run_jobs()
    variant = as_ada.get(f"/s/{sheet.pk}/1/").context["variant"]
    opened = variant.puzzle.content().open()
    assert variant.instance == variant.type.generate_from(opened, variant.seed, 1)


def test_a_model_answer_follows_an_explanation_only_on_ones_own_sheet(ada, make_user):
    sheet = saving.create(ada, "```explain\nWhy?\n---\nTwo ends.\n```", "unlisted")
    for user, is_shown in ((ada, True), (make_user("bo"), False)):
        (client := Client()).force_login(user)
        page = client.get(f"/s/{sheet.pk}/1/")
        assert "Two ends" not in page.text
        reply = send(client, page.context["variant"], {"text": ["So."]}, "solo:answer")
        again = client.get(f"/s/{sheet.pk}/1/")
        assert ["Two ends" in each.text for each in (reply, again)] == [is_shown, is_shown]
