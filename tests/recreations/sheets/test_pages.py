import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from recreations.sheets import saving, stock
from recreations.sheets.models import Sheet
from tests.recreations.classroom.factories import browser_of, make_class, make_pending_variants
from tests.recreations.sheets.samples import SHEET


@pytest.fixture
def sheet(ada):
    return saving.create(ada, SHEET, "public")


def everything(client, sheet, query=""):
    """All that this reader can get of it, and of their own copy."""
    address = sheet.get_absolute_url()
    ends = [f"?solved&{query}", f"sheet.md?{query}", *(f"{n}/?{query}" for n in range(1, 6))]
    copied = client.post(f"{address}copy/?{query}")["Location"]
    replies = [*(client.get(address + end) for end in ends), client.get(f"{copied}sheet.md")]
    assert {reply.status_code for reply in replies} == {200}
    return ["SECRET" in reply.text for reply in replies]


def test_only_its_owner_and_invited_colleagues_get_notes_and_answers(sheet, ada, make_user):
    colleague, joined = make_user("grace"), make_user("joined")
    classroom = make_class(ada, "Bo")
    card, key = classroom.members.get().user, f"key={sheet.notes_key}"
    joined.groups.add(classroom.group)
    with_notes = [True, True, *[False] * 5, True]
    assert everything(browser_of(ada), sheet) == with_notes
    assert everything(browser_of(colleague), sheet, key) == with_notes
    for client in (Client(), browser_of(card), browser_of(joined)):
        assert not any(everything(client, sheet, key))
    assert not any(everything(browser_of(colleague), sheet))
    saving.share(saving.share(sheet, "private"), "public")
    assert not any(everything(browser_of(colleague), sheet, key))


def test_a_lessons_plan_is_for_teachers(client, ada):
    pupil = make_class(ada, "Bo").members.get().user
    readers = (client, browser_of(pupil), browser_of(ada))
    shown = ["A plan for 45" in each.get("/lessons/three-laws/").text for each in readers]
    assert shown == [False, False, True]


def test_the_page_prints_a_sample_and_its_key(sheet, as_ada):
    address = sheet.get_absolute_url()
    assert as_ada.get(address).context["pending"] == [2]
    make_pending_variants()
    plain, solved = (as_ada.get(address + end).context["steps"][1] for end in ("", "?solved"))
    assert plain["question"]["picture"] != solved["question"]["picture"]


def test_the_library_finds_words_but_no_answers(sheet, client, as_ada, make_user):
    saving.create(make_user("bo"), "# Odd and hidden", "unlisted")

    def found(words):
        context = as_ada.get("/sheets/", {"q": words}).context
        lessons = [each for each in context["units"] if each.slug in stock.lessons()]
        lists = context["mine"].object_list, lessons, context["public"].object_list
        return [[each.title for each in sheets] for sheets in lists]

    assert found("ODD strokes") == [["Odd nodes"], ["Mazes as networks"], ["Odd nodes"]]
    assert found("этюд Рети") == [[], ["Two rulers"], []]
    assert found("secret") == found("hidden odd networks") == [[], [], []]


def test_a_guest_uploads_a_file_and_keeps_it(client, ada):
    def upload(text):
        return client.post("/sheets/upload/", {"file": SimpleUploadedFile("Мой урок.md", text)})

    refused = upload(b"## One\n```code\n```")
    assert (refused.status_code, "Line 2" in refused.text) == (400, True)
    upload(b"## One")
    client.force_login(ada)
    assert Sheet.objects.owned_by(ada).get().title == "Мой урок"


def test_staff_hide_a_reported_sheet(sheet, client, make_user):
    address, staff = sheet.get_absolute_url(), browser_of(make_user("root", is_staff=True))
    client.post(f"{address}report/", {"reason": "Unkind"})
    assert f"{address}moderate/" in staff.get("/staff/").text
    staff.post(f"{address}moderate/", {"hide": ""})
    assert client.get(address).status_code == client.get(f"{address}1/").status_code == 404
    assert "Unkind" not in staff.get("/staff/").text
