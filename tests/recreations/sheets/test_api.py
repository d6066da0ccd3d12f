import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from tests.recreations.sheets.samples import SHEET

SHEETS = "/api/v1/sheets/"


def test_a_sheet_is_saved_changed_and_deleted(api):
    typed = "\ufeff" + SHEET.replace("\n", "\r\n") + "  "
    made = api.post(SHEETS, {"source": typed})
    body, address = made.json(), f"{SHEETS}{made.json()['id']}/"
    assert (made.status_code, body["visibility"], body["source"]) == (201, "private", typed)
    assert body["url"] == f"http://testserver/s/{body['id']}/"
    assert [(step["number"], step["points"], len(step["questions"])) for step in body["steps"]] == [
        (1, 0, 0),
        (2, 2, 1),
        (3, 1, 2),
        (5, 3, 1),
    ]
    assert APIClient().get(address).status_code == 404
    assert [each["title"] for each in api.get(SHEETS).json()["results"]] == ["Odd nodes"]

    changed = api.patch(address, {"source": "# New\n## One", "version": 1}).json()
    assert (changed["title"], changed["revision"], changed["version"]) == ("New", 2, 2)
    assert api.patch(address, {"source": "# Stale", "version": 1}).status_code == 409
    assert api.patch(address, {"visibility": "public", "version": 1}).status_code == 409
    assert api.patch(address, {"source": "```code\n```", "visibility": "public"}).status_code == 400
    assert api.get(address).json() == changed
    assert api.delete(address).status_code == 204
    assert api.get(address).status_code == 404


def test_others_get_no_source_and_change_nothing(api, api_of, make_user):
    address = f"{SHEETS}{api.post(SHEETS, {'source': SHEET, 'visibility': 'public'}).json()['id']}/"
    for other in (APIClient(), api_of(make_user("eve", is_staff=True))):
        seen = other.get(address)
        assert (len(seen.json()["steps"]), "source" in seen.json()) == (4, False)
        assert "SECRET" not in seen.text
        assert other.patch(address, {"source": ""}, format="json").status_code in (401, 404)
        assert other.delete(address).status_code in (401, 404)


def test_a_fault_has_its_line(api, make_user, make_puzzle):
    private = make_puzzle(make_user("eve"))
    refused = api.post(SHEETS, {"source": f"# A\n\n## B\n```puzzle {private.puzzle_id}\n```"})
    assert (refused.status_code, refused.json()["line"]) == (400, 4)


@pytest.mark.parametrize(
    "body", [{}, [], {"source": None}, {"source": ["a"]}, {"source": "a", "visibility": "all"}]
)
def test_a_bad_body_is_refused(api, body):
    assert api.post(SHEETS, body).status_code == 400


def test_a_file_may_be_sent(api):
    file = SimpleUploadedFile("odd.md", SHEET.encode("utf-16"))
    assert api.post(SHEETS, {"file": file}, format="multipart").json()["source"] == SHEET
