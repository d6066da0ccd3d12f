"""Each test fills in the forms of real pages, so a page that was loaded early is a stale tab."""

import re
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from puzzles.engines.messages import InputError
from puzzles.models import Puzzle
from puzzles.services import saving
from recreations.accounts.deletion import delete_user
from recreations.classroom.classes import membership
from recreations.operations.expiry import expire
from recreations.sheets import saving as sheets
from tests.recreations.classroom.factories import browser_of, make_class, sheet_of
from tests.site import PASSWORD

pytestmark = pytest.mark.django_db

SECRET = "Anna 555-0100"
PARTS = ["", "picture.svg", "card.png", "original/", "embed/"]
SAVE = "/lab/life/save/"


class Tab(HTMLParser):
    """A loaded page, whose forms can be sent with the values that it holds."""

    def __init__(self, client, page):
        super().__init__()
        self.client, self.forms, self.fields, self.textarea = client, {}, {}, None
        self.text = client.get(page).text if isinstance(page, str) else page.text
        self.forms[SAVE] = self.fields  # a reply to htmx has fields without their form
        self.feed(self.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.fields = self.forms[given.get("action")] = {}
        elif tag == "textarea":
            self.textarea = given.get("name")
        elif tag == "input" and "name" in given and given.get("type") != "file":
            is_choice = given.get("type") in ("radio", "checkbox")
            if not is_choice or "checked" in given:
                self.fields[given["name"]] = given.get("value") or ""

    def handle_data(self, data):
        if self.textarea:
            self.fields[self.textarea], self.textarea = data.removeprefix("\n"), None

    def send(self, action=SAVE, headers=None, **typed):
        return self.client.post(action, self.forms[action] | typed, headers=headers)

    def ask(self, **typed):
        question = {"analysis": "life.evolve", "param-generations": "4"}
        return self.send("/lab/life/ask/", **question, **typed).url


def statuses(*addresses, client=None):
    return {(client or Client()).get(address).status_code for address in addresses}


def parts_of(address):
    return [address.partition("?")[0] + part for part in PARTS]


def open_pattern(client, **fields):
    return client.post("/lab/life/open/", {"open-source": "bo$2bo$3o!", **fields}).url


def share_result(client, result):
    assert Tab(client, result).send(f"{result}share/").status_code == 302


@pytest.fixture
def bo(make_user):
    return make_user("bo")


@pytest.mark.parametrize("is_member", [True, False])
def test_one_puzzle_from_open_to_save_and_private_ends_every_link(client, ada, is_member):
    if is_member:
        client.force_login(ada)
    address = open_pattern(client)
    result = Tab(client, address).ask()
    assert statuses(*parts_of(address), result) == {404}
    assert Tab(client, address).send(share=1).url == f"{address}?share=1"
    assert statuses(*parts_of(address), result) == {200}
    tab = Tab(client, address)
    edited_result = tab.ask(source="3o!")
    assert statuses(edited_result) == {404}
    share_result(client, edited_result)
    assert statuses(edited_result) == {200}
    warning = client.get(address.removesuffix("1/") + "links/").text
    assert result in warning
    assert edited_result in warning
    second = tab.send(source="3o!", visibility="private").url
    assert second == address.removesuffix("1/") + "2/"
    links = [*parts_of(address), *parts_of(second), result, f"{result}card.png", edited_result]
    assert statuses(*links) == {404}
    assert statuses(address, second, result, edited_result, client=client) == {200}


def test_private_ends_a_result_that_was_shared_before_the_first_save(as_ada):
    tab = Tab(as_ada, "/lab/life/")
    result = tab.ask(source="3o!", page_key="k1")
    share_result(as_ada, result)
    assert statuses(result) == {200}
    tab.send(source="4o!", page_key="k1")
    assert statuses(result) == {404}


def test_opening_the_same_again_does_not_reuse_a_shared_draft(as_ada):
    address = open_pattern(as_ada)
    share_result(as_ada, Tab(as_ada, address).ask())
    assert statuses(open_pattern(as_ada)) == {404}


def test_naming_a_draft_keeps_its_results_and_drops_the_files_name(as_ada):
    file = SimpleUploadedFile(f"{SECRET}.rle.gz", b"3o!")
    address = open_pattern(as_ada, **{"open-file": file})
    tab = Tab(as_ada, address)
    assert tab.forms[SAVE]["title"] == SECRET
    result = tab.ask()
    assert tab.send(title="Blinker", visibility="unlisted").url == address
    assert statuses(address, result) == {200}
    assert SECRET not in Client().get(address).text + Client().get(result).text


@pytest.mark.parametrize("form", ["lab", "lab by htmx", "as new", "text"])
def test_an_older_tab_neither_widens_nor_loses(as_ada, ada, make_puzzle, form):
    puzzle = make_puzzle(ada, visibility="public", title="Old").puzzle
    page = puzzle.get_absolute_url() + ("edit/" if form == "text" else "1/")
    action = page if form == "text" else SAVE
    sent = {"as_new": 1} if form == "as new" else {}
    headers = {"HX-Request": "true"} if "htmx" in form else None
    older = Tab(as_ada, page)
    Tab(as_ada, page).send(action, title="New", source="3o!", visibility="private")
    refused = older.send(action, headers, source="4o!", description="Mine", **sent)
    assert refused.status_code == 409
    puzzle = Puzzle.objects.get()
    assert (puzzle.title, puzzle.visibility, puzzle.latest_number) == ("New", "private", 2)
    assert Tab(as_ada, refused).send(action).status_code == 302
    puzzle = Puzzle.objects.get()
    assert (puzzle.title, puzzle.description, puzzle.visibility) == ("New", "Mine", "private")
    assert [each.source.read() for each in puzzle.revisions.all()][:2] == [b"4o!", b"3o!"]


def test_a_change_of_visibility_alone_is_a_conflict(as_ada, ada, make_puzzle):
    revision = make_puzzle(ada, visibility="public")
    older = Tab(as_ada, revision.get_absolute_url())
    saving.update(revision.puzzle, visibility="private")
    assert older.send().status_code == 409
    assert older.send(share=1).status_code == 409
    del older.forms[SAVE]["version"]
    assert older.send().status_code == 409
    assert statuses(revision.get_absolute_url()) == {404}


def test_changes_to_a_withdrawn_puzzle_can_still_be_saved(as_ada, ada, make_puzzle):
    revision = make_puzzle(ada, visibility="public")
    tab = Tab(as_ada, revision.get_absolute_url())
    saving.delete(revision.puzzle)
    Tab(as_ada, tab.send(source="3o!")).send()
    kept = Puzzle.objects.existing().get()
    assert (kept.visibility, kept.latest.source.read()) == ("private", b"3o!")


@pytest.mark.parametrize(("page", "action"), [("/new/life/",) * 2, ("/lab/life/", SAVE)])
def test_a_form_sent_twice_makes_one_puzzle(as_ada, page, action):
    tab = Tab(as_ada, page)
    first = tab.send(action, source="3o!").url
    assert tab.send(action, source="3o!").url == first
    assert tab.send(action, source="4o!").url != first
    tab = Tab(as_ada, first)
    assert {tab.send(source="5o!").url for _ in range(2)} == {first.removesuffix("1/") + "2/"}


@pytest.mark.parametrize(
    ("before", "after"), [("private", "unlisted"), ("private", "public"), ("unlisted", "public")]
)
def test_widening_shows_the_present_revision_and_later_ones(
    as_ada, ada, bo, make_puzzle, before, after
):
    first = make_puzzle(ada, visibility=before, title=SECRET)
    address, home = first.get_absolute_url(), first.puzzle.get_absolute_url()
    result = Tab(as_ada, address).ask()
    second = Tab(as_ada, address).send(title="Glider").url
    Tab(as_ada, second).send(visibility=after)
    third = Tab(as_ada, second).send(source="3o!").url
    api = [f"/api/v1/puzzles/{first.puzzle_id}/?revision=1", f"/api/v1/jobs/{result[3:]}"]
    for reader in (Client(), browser_of(bo)):
        assert statuses(*parts_of(address), result, *api, client=reader) == {404}
        assert statuses(*parts_of(second), *parts_of(third), client=reader) == {200}
        assert reader.post(f"{address}fork/").status_code == 404
        for page in (home, f"{home}history/", address, "/gallery/"):
            assert SECRET not in reader.get(page).text
    assert statuses(address, result, client=as_ada) == {200}
    assert SECRET in as_ada.get(f"{home}history/").text


def test_narrowing_and_hiding_leave_earlier_links_as_they_were(as_ada, ada, make_puzzle):
    first = make_puzzle(ada, visibility="public")
    Tab(as_ada, first.get_absolute_url()).send(source="3o!", visibility="unlisted")
    saving.update(first.puzzle, hidden_at=first.created_at)
    saving.update(first.puzzle, hidden_at=None)
    assert statuses(first.get_absolute_url()) == {200}


def test_a_teacher_publishes_only_the_revision_that_they_saw(as_ada, ada, make_puzzle):
    classroom = make_class(ada, "Anna")
    user = classroom.members.get().user
    first, pupil = make_puzzle(user, visibility="unlisted", title=SECRET), browser_of(user)
    listing = f"/classes/{classroom.pk}/puzzles/"
    older = Tab(as_ada, listing)
    publish = next(action for action in older.forms if first.puzzle_id in str(action))
    second = Tab(pupil, first.get_absolute_url()).send(title="Glider").url
    older.send(publish)
    assert statuses(second) == {404}
    Tab(as_ada, listing).send(publish)
    assert statuses(second) == {200}
    assert statuses(*parts_of(first.get_absolute_url())) == {404}
    for visibility in ("private", "unlisted"):
        Tab(pupil, second).send(visibility=visibility)
        assert statuses(second) == {404}


def test_a_new_class_does_not_see_what_only_the_old_one_saw(ada, make_puzzle):
    old, new = make_class(ada, "Anna"), make_class(ada, "Cy")
    user, reader = old.members.get().user, browser_of(new.members.get().user)
    first = make_puzzle(user, visibility="unlisted").get_absolute_url()
    second = Tab(browser_of(user), first).send(source="3o!").url
    membership.hand_over([user.pk], new)
    assert [reader.get(address).status_code for address in (first, second)] == [404, 200]


def test_the_api_refuses_a_stale_version_and_shows_no_replaced_title(api):
    made = api.post("/api/v1/puzzles/", {"kind": "life", "source": "3o!", "title": SECRET}).json()
    address = f"/api/v1/puzzles/{made['id']}/"
    renamed = api.patch(address, {"title": "Blinker", "version": made["version"]}).json()
    for change in ({"visibility": "public"}, {"source": "4o!"}):
        refused = api.patch(address, change | {"version": made["version"]})
        assert (refused.status_code, refused.json()["code"]) == (409, "conflict")
    assert api.get(address).json() == renamed
    assert api.patch(address, {"visibility": "public"}).json()["revision"] == 1
    page = Client().get(made["url"])
    assert page.status_code == 200
    assert SECRET not in page.text


def test_a_job_on_a_puzzle_cannot_be_given_a_visibility(api, ada, make_puzzle):
    asked = {"analysis": "life.evolve", "params": {"generations": 1}, "visibility": "private"}
    puzzle = make_puzzle(ada, visibility="public").puzzle_id
    refused = api.post("/api/v1/jobs/", asked | {"puzzle": puzzle})
    assert (refused.status_code, list(refused.json()["fields"])) == (400, ["visibility"])


def sign_in(client, reply, name):
    """Follows a refused form to the sign-in, and from there to wherever it leads."""
    address = reply.get("HX-Redirect") or reply.url
    assert address.startswith("/accounts/login/")
    return client.post(address, {"login": name, "password": PASSWORD}, follow=True)


@pytest.mark.parametrize("visibility", ["private", "unlisted"])
@pytest.mark.parametrize("headers", [None, {"HX-Request": "true"}])
def test_an_ended_session_leads_to_a_sign_in_and_then_that_save(
    as_ada, ada, make_puzzle, visibility, headers
):
    tab = Tab(as_ada, make_puzzle(ada, visibility=visibility).get_absolute_url())
    as_ada.logout()
    reply = tab.send(SAVE, headers, source="3o!", visibility="private")
    assert Puzzle.objects.get().latest_number == 1
    assert "Saved." in sign_in(as_ada, reply, "ada").text
    puzzle = Puzzle.objects.get()
    assert (puzzle.visibility, puzzle.latest.source.read()) == ("private", b"3o!")


def test_a_file_waits_for_the_sign_in_and_gives_the_title(as_ada, ada):
    tab = Tab(as_ada, "/new/life/")
    as_ada.logout()
    sign_in(as_ada, tab.send("/new/life/", file=SimpleUploadedFile("Row.rle", b"3o!")), "ada")
    puzzle = ada.puzzles.get()
    assert (puzzle.title, puzzle.latest.source.read()) == ("Row", b"3o!")


def test_a_pupils_save_waits_for_their_card(ada):
    user = make_class(ada, "Anna").members.get().user
    pupil = browser_of(user)
    tab = Tab(pupil, "/lab/life/")
    pupil.logout()
    tab.send(source="3o!")
    ticket = pupil.get(user.card.get_absolute_url()).url
    assert "Saved." in pupil.post(ticket, follow=True).text
    assert user.puzzles.get().latest.source.read() == b"3o!"


def test_whoever_else_signs_in_does_not_get_the_waiting_save(as_ada, bo):
    tab = Tab(as_ada, "/lab/life/")
    as_ada.logout()
    page = sign_in(as_ada, tab.send(source="3o!", title=SECRET), "bo")
    assert SECRET not in page.text
    assert not Puzzle.objects.exists()


def test_changes_brought_back_go_to_the_same_puzzle(as_ada, ada, make_puzzle):
    first = make_puzzle(ada, title="Mine")
    restored = as_ada.post(first.get_absolute_url(), {"source": "7o!", "version": 1})
    assert "Live cells: 7" in restored.text
    Tab(as_ada, restored).send()
    puzzle = Puzzle.objects.get()
    assert (puzzle.title, puzzle.visibility, puzzle.latest_number) == ("Mine", "private", 2)
    stale = as_ada.post(first.get_absolute_url(), {"source": "8o!", "version": 1})
    assert Tab(as_ada, stale).send().status_code == 409


def test_a_fork_credits_an_unlisted_source_until_its_author_leaves(as_ada, bo, make_puzzle):
    source = make_puzzle(bo, visibility="unlisted")
    address = as_ada.post(source.get_absolute_url() + "fork/").url
    assert statuses(address) == {404}
    Tab(as_ada, address).send(share=1)

    def credit():
        page = Client().get(address).text
        assert source.puzzle_id not in page
        return re.findall(r"Forked from.*", page)

    assert "(bo)" in credit()[0]
    saving.delete(source.puzzle)
    expire()
    assert not Puzzle.objects.filter(pk=source.puzzle_id).exists()
    assert "(bo)" in credit()[0]
    delete_user(bo)
    assert credit() == []


def test_a_removed_colleague_cannot_set_a_pupils_puzzle(ada, bo, make_puzzle):
    classroom = make_class(ada, "Anna")
    membership.add_teacher(classroom, bo)
    revision = make_puzzle(classroom.members.get().user, visibility="unlisted", title=SECRET)
    source = sheet_of(f"life.next-generation puzzle={revision.puzzle_id}")
    sheets.create(bo, source).delete()
    membership.remove_teacher(classroom, bo)
    with pytest.raises(InputError, match="no puzzle"):
        sheets.create(bo, source)


def test_with_guests_turned_off_the_refusal_leads_to_the_sign_in(client, settings):
    settings.GUESTS_ARE_WELCOME = False
    refused = Tab(client, "/lab/life/").send(SAVE, {"HX-Request": "true"}, source="3o!")
    assert refused.status_code == 403
    assert 'href="/accounts/login/' in refused.text
