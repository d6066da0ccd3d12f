import gzip
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from PIL import Image
from rest_framework.test import APIClient

from puzzles.analyses import analyse
from puzzles.analyses.registry import all_analyses
from puzzles.jobs.models import Job
from puzzles.models import Puzzle
from tests.site import PASSWORD

pytestmark = pytest.mark.django_db

GLIDER = {"kind": "life", "title": "Glider", "source": "bo$2bo$3o!"}
PUZZLES, JOBS = "/api/v1/puzzles/", "/api/v1/jobs/"


def test_a_token_is_given_for_a_password_and_guessing_is_limited(client, ada):
    def ask(password):
        return client.post("/api/v1/token/", {"username": "ada", "password": password})

    assert len(ask(PASSWORD).json()["token"]) == 40
    statuses = [ask("guess").status_code for _ in range(21)]
    assert statuses[0] == 400
    assert 429 in statuses


def test_writing_needs_a_token(client):
    assert client.post(PUZZLES, GLIDER).status_code == 401


def test_a_puzzles_life(api, client):
    created = api.post(PUZZLES, GLIDER)
    assert created.status_code == 201
    puzzle = created.json()
    path = f"{PUZZLES}{puzzle['id']}/"
    assert puzzle["url"] == f"http://testserver/p/{puzzle['id']}/1/"
    assert client.get(path).status_code == 404
    assert api.patch(path, {"title": "Ours", "visibility": "unlisted"}).json()["revision"] == 1
    assert api.patch(path, {"source": "3o!"}).json()["revision"] == 2
    assert client.get(path).json().items() >= {"source": "3o!", "title": "Ours"}.items()
    assert [entry["id"] for entry in api.get(PUZZLES).json()["results"]] == [puzzle["id"]]
    assert api.delete(path).status_code == 204
    assert api.get(path).status_code == 404


def test_a_list_comes_in_pages_that_end(api, monkeypatch):
    monkeypatch.setattr("puzzles.api.paging.UncountedPages.page_size", 2)
    made = [api.post(PUZZLES, GLIDER).json()["id"] for _ in range(3)]
    first = api.get(PUZZLES).json()
    second = api.get(first["next"]).json()
    assert [entry["id"] for entry in first["results"] + second["results"]] == made[::-1]
    assert (first["previous"], second["next"]) == (None, None)
    assert api.get(second["previous"]).json() == first
    assert [api.get(PUZZLES, {"page": page}).status_code for page in (3, 0, "x")] == [404] * 3


def test_a_picture_comes_back_as_canonical_text(api):
    rows = ["#.###", "#...#", "###.#"]
    image = Image.new("L", (5, 3))
    image.putdata([255 * (square == ".") for row in rows for square in row])
    png = io.BytesIO()
    image.save(png, "PNG")
    sent = {"kind": "maze", "file": SimpleUploadedFile("maze", png.getvalue())}
    source = api.post(PUZZLES, sent, format="multipart").json()["source"]
    assert analyse("maze.solve", source)["moves"] == 4


def test_a_job_gives_what_the_function_gives(api):
    puzzle = api.post(PUZZLES, GLIDER).json()["id"]
    asked = {"analysis": "life.evolve", "params": {"generations": "8"}}
    for about in ({"puzzle": puzzle}, {"source": GLIDER["source"]}):
        job = api.post(JOBS, asked | about).json()
        assert (job["state"], job["progress"], job["error"]) == ("done", 1, None)
        assert job["result"] == analyse("life.evolve", GLIDER["source"], generations=8)
        assert api.get(f"{JOBS}{job['id']}/").json() == job


def test_questions_about_the_same_source_share_one_draft(api):
    for generations in (1, 2):
        asked = {"analysis": "life.evolve", "source": "3o!", "params": {"generations": generations}}
        api.post(JOBS, asked)
    assert (Job.objects.count(), Puzzle.objects.count()) == (2, 1)


def test_anothers_work_is_a_404(api, api_of, make_user):
    puzzle = api.post(PUZZLES, GLIDER).json()["id"]
    asked = {"analysis": "life.evolve", "params": {"generations": 1}}
    job = api.post(JOBS, asked | {"source": "3o!"}).json()["id"]
    other = api_of(make_user("bo"))
    replies = [
        other.get(f"{PUZZLES}{puzzle}/"),
        other.patch(f"{PUZZLES}{puzzle}/", {"title": "Stolen"}),
        other.delete(f"{PUZZLES}{puzzle}/"),
        other.post(JOBS, asked | {"puzzle": puzzle}),
        other.get(f"{JOBS}{job}/"),
        other.post(f"{JOBS}{job}/cancel/"),
        other.get(f"/r/{job}/"),
    ]
    assert {reply.status_code for reply in replies} == {404}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"analysis": "life.dance", "source": "o!"}, "life.evolve"),
        ({"analysis": "life.evolve"}, "source"),
        ({"analysis": "life.evolve", "source": "o!", "params": [1]}, "params"),
        ({"analysis": "life.evolve", "source": "o!", "params": {"generations": -1}}, "at least"),
        ({"analysis": "life.evolve", "source": "o!", "params": {"speed": 1}}, "speed"),
        ({"analysis": "life.evolve", "source": "o\0!"}, "source"),
        ({"analysis": "maze.solve", "source": "Dear teacher"}, "maze"),
        ({"analysis": "life.fate", "source": "o!", "rule": "B2/S"}, "inside `params`"),
        ({"analysis": "life.fate", "source": "o!", "params": "rule=B2/S"}, "params: "),
        ({"analysis": "life.fate", "source": "o!", "visibility": "open"}, "unlisted"),
        ({"analysis": "life.evolve", "source": "o!", "params": {"generations": 1e30}}, "string"),
        ([], "dictionary"),
        ({"analysis": "life.evolve", "source": "o!", "visibility": "\ud800"}, "visibility"),
    ],
)
def test_bad_input_is_a_400_that_names_the_cause(api, body, cause):
    reply = api.post(JOBS, body)
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert not Puzzle.objects.exists()
    assert not Job.objects.exists()


def test_an_analysis_must_fit_its_puzzle(api):
    puzzle = api.post(PUZZLES, GLIDER).json()["id"]
    assert api.post(JOBS, {"analysis": "maze.solve", "puzzle": puzzle}).json()["code"] == "kind"
    asked = {"analysis": "maze.solve", "puzzle": puzzle, "params": {"goal": "1,1"}}
    assert api.post(JOBS, asked).json()["code"] == "kind"


def test_a_refusal_speaks_the_clients_language(api):
    reply = api.post(PUZZLES, GLIDER | {"source": " "}, HTTP_ACCEPT_LANGUAGE="ru").json()
    assert reply["code"] == "empty"
    assert not reply["detail"].isascii()


def test_too_many_requests_are_a_429_for_that_user_alone(api, api_of, make_user, monkeypatch):
    monkeypatch.setenv("RECREATIONS_RATE_WRITES", "2")
    assert 429 in [api.post(PUZZLES, GLIDER).status_code for _ in range(5)]
    assert api_of(make_user("bo")).post(PUZZLES, GLIDER).status_code == 201


def test_the_schema_is_valid_and_has_every_analysis(tmp_path, db):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    schema = APIClient().get("/api/v1/schema/?format=json").json()
    assert {entry.name for entry in all_analyses()} <= schema["components"]["schemas"].keys()
    page = APIClient().get("/api/v1/docs/").text
    assert all(f"<code>{entry.name}</code>" in page for entry in all_analyses())


def test_the_usual_slips_are_understood(api):
    as_curl_sends_it = json.dumps(GLIDER | {"source": "#C 100% a&b=c\n3o!"})
    reply = api.post(PUZZLES, as_curl_sends_it, content_type="application/x-www-form-urlencoded")
    assert reply.json()["source"] == "#C 100% a&b=c\n3o!"
    packed = SimpleUploadedFile("a.rle.gz", gzip.compress(b"3o!"))
    assert api.post(PUZZLES, GLIDER | {"source": packed}, format="multipart").status_code == 201
    maze = {"maze": 1, "branches": [{"from": "A", "to": "B"}]}
    assert api.post(JOBS, {"analysis": "maze.solve", "source": maze}).json()["result"]["moves"] == 1
    slashless = api.post(PUZZLES.rstrip("/") + "?x=1", GLIDER)
    assert (slashless.status_code, slashless["Location"]) == (308, PUZZLES + "?x=1")


def test_an_earlier_revision_can_be_read(api):
    path = f"{PUZZLES}{api.post(PUZZLES, GLIDER).json()['id']}/"
    api.patch(path, {"source": "3o!"})
    assert api.get(path, {"revision": 1}).json()["source"] == GLIDER["source"]
    assert [api.get(path, {"revision": n}).status_code for n in (3, "x")] == [404, 400]


def test_a_generated_maze_is_exported_with_its_route(api):
    params = {"cells": "round", "rows": 3}
    job = api.post(JOBS, {"analysis": "maze.generate", "source": "SG", "params": params}, "json")
    puzzle = api.post(PUZZLES, {"kind": "maze", "source": job.json()["result"]["source"]}).json()
    path = f"{PUZZLES}{puzzle['id']}/export/"
    assert api.get(path, {"to": "route"}, HTTP_ACCEPT="image/png").content.startswith(b"\x89PNG")
    assert "route" in api.get(path, {"to": "tiff"}).json()["detail"]
