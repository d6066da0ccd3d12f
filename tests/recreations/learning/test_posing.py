import json

import pytest
from django.test import Client

from puzzles.jobs.models import Computation, Job
from puzzles.models import Puzzle
from puzzles.services import saving
from puzzles.services.reading import Upload
from recreations.learning.models import Attempt, Challenge, Variant
from recreations.operations.expiry import expire
from tests.recreations.classroom.factories import browser_of, url
from tests.recreations.learning.factories import ROOM, right_answer, send

ROUTE = "maze.shortest-route"
WALLED_IN = "#####\n#S#G#\n#####\n"


def pose_url(revision, name=ROUTE):
    return url("challenges:pose", revision.puzzle_id, revision.number, name)


def pose_by_api(api, revision, **more):
    return api.post("/api/v1/challenges/", {"puzzle": revision.puzzle_id, "exercise": ROUTE} | more)


def test_a_guest_goes_from_a_board_to_a_link_that_a_stranger_solves(client, run_jobs):
    tasks = client.post(url("challenges:from-lab", "maze"), {"source": ROOM}).url
    assert Client().get(tasks).status_code == 404
    assert client.get(tasks).context["waiting"]
    jobs = Job.objects.count()
    run_jobs()
    page = client.get(tasks)
    assert ROUTE in [each.exercise.name for each in page.context["fits"]]
    assert all(each.refusal for each in page.context["unfit"])

    revision = page.context["revision"]
    form = {"title": "<b>Room", "task": "Hurry <i>", "visibility": "unlisted", "version": 1}
    link = client.post(pose_url(revision), form).url
    assert client.post(pose_url(revision), form).url == link
    assert Job.objects.count() == jobs, "the preview has certified it already"

    stranger, challenge = Client(), Challenge.objects.get()
    page = stranger.get(link).text
    assert "Hurry &lt;i&gt;" in page
    assert '<meta property="og:description" content="Hurry &lt;i&gt;">' in page
    assert send(stranger, challenge, right_answer(challenge)).json()["mark"]["verdict"] == "right"
    assert "Tried: 1 · Solved: 1" in client.get(url("challenges:results", challenge)).text


def test_the_api_certifies_before_it_shows(api, ada, make_puzzle, run_jobs):
    revision = make_puzzle(ada, ROOM, "maze", visibility="unlisted")
    made = pose_by_api(api, revision, task="Hurry")
    assert (made.status_code, made.data["state"]) == (201, "checking")
    address = f"/api/v1/challenges/{made.data['id']}/"
    assert "play" not in Client().get(made.data["url"]).context
    assert api.post(f"{address}attempts/", {"answer": []}).status_code == 409
    run_jobs()
    challenge = Challenge.objects.get()
    assert challenge.is_ready, "with nobody polling"
    shown = Client().get(address)
    assert (shown.json()["state"], shown.json()["task"]) == ("ready", "Hurry")
    assert json.dumps(right_answer(challenge), separators=",:") not in shown.text

    def verdict(client, answer):
        return client.post(f"{address}attempts/", {"answer": answer}, "application/json").json()

    assert verdict(Client(), {"no": "walk"})["verdict"] == "malformed"
    assert not Attempt.objects.exists()
    assert verdict(Client(), right_answer(challenge))["verdict"] == "right"
    assert [each["id"] for each in api.get("/api/v1/challenges/").data["results"]] == [challenge.pk]


def test_a_refusal_says_why_and_shows_no_board(api, ada, as_ada, make_puzzle, run_jobs):
    revision = make_puzzle(ada, WALLED_IN, "maze", visibility="public")
    key = pose_by_api(api, revision, task="My story").data["id"]
    run_jobs()
    shown = api.get(f"/api/v1/challenges/{key}/").data
    assert shown["state"] == "refused"
    page = as_ada.get(shown["url"])
    assert shown["reason"] in page.text
    assert "My story" in as_ada.get(page.context["change_url"]).text
    assert not Variant.objects.exists()
    assert Client().get(url("challenges:embed", key)).status_code == 404
    assert Client().get("/challenges/").context["page"].object_list == []


@pytest.mark.parametrize(
    ("change", "code"),
    [({"exercise": "life.find-parent"}, "exercise"), ({"params": {"moves": 2}}, "parameter")],
)
def test_a_wrong_task_or_parameter_is_refused_at_once(api, ada, make_puzzle, change, code):
    refused = pose_by_api(api, make_puzzle(ada, ROOM, "maze"), **change)
    assert (refused.status_code, refused.data["code"]) == (400, code)
    assert not Challenge.objects.exists()


def test_a_certification_that_fails_is_not_restarted_by_polling(as_ada, ada, make_puzzle):
    address = pose_url(make_puzzle(ada, ROOM, "maze"))
    as_ada.get(address)
    Computation.objects.update(state="failed")
    assert as_ada.get(address).context["preview"].refusal
    assert Computation.objects.count() == 1


def test_one_on_anothers_puzzle_stands_on_a_fork_outside_the_gallery(
    room, api_of, make_user, make_puzzle, ada, run_jobs
):
    api = api_of(make_user("bo"))
    assert pose_by_api(api, make_puzzle(ada, ROOM, "maze")).status_code == 404
    made = pose_by_api(api, room.revision, task="Rude words").data
    run_jobs()
    assert Puzzle.objects.get(pk=made["puzzle"]).forked_from == room.revision
    assert Client().get(made["url"]).status_code == 200
    assert list(Challenge.objects.public()) == [room]


def test_it_is_as_visible_as_its_puzzle_at_every_door(glider, as_ada):
    doors = [url(f"challenges:{name}", glider) for name in ("page", "embed", "paper", "picture")]
    doors += [url("challenges:card", glider), f"/api/v1/challenges/{glider.pk}/"]

    def statuses():
        answered = send(Client(), glider, right_answer(glider))
        return {answered.status_code, *(Client().get(door).status_code for door in doors)}

    assert statuses() == {200}
    saving.update(glider.revision.puzzle, visibility="private")
    assert statuses() == {404}
    assert as_ada.get(doors[0]).status_code == 200
    assert as_ada.get(doors[1]).status_code == 404


def test_sharing_a_later_revision_does_not_share_an_earlier_challenge(glider, as_ada):
    puzzle = glider.revision.puzzle
    saving.update(puzzle, visibility="private")
    saving.revise(puzzle, Upload.trusted("life", b"3o!", {}), visibility="unlisted")
    assert Client().get(glider.get_absolute_url()).status_code == 404
    assert as_ada.post(url("challenges:share", glider), {"version": 1}).status_code == 409
    as_ada.post(url("challenges:share", glider), {"version": puzzle.version})
    assert Client().get(glider.get_absolute_url()).status_code == 200


def test_an_older_tab_does_not_share_a_puzzle_that_was_made_private(ada, as_ada, make_puzzle):
    revision = make_puzzle(ada, ROOM, "maze", visibility="public")
    form = as_ada.get(pose_url(revision)).context["form"].initial | {"task": "My story"}
    saving.update(revision.puzzle, visibility="private")
    again = as_ada.post(pose_url(revision), form)
    assert "changed in another window" in again.text
    assert "My story" in again.text
    assert Puzzle.objects.get().visibility == "private"


def test_a_user_has_only_so_many(api, room, monkeypatch):
    monkeypatch.setenv("RECREATIONS_MAX_CHALLENGES", "1")
    assert "Delete one first" in pose_by_api(api, room.revision, task="Another").data["detail"]


@pytest.mark.parametrize("deleted", ["challenge", "puzzle"])
def test_deleting_removes_its_attempts_too(glider, as_ada, make_user, deleted):
    bo = browser_of(make_user("bo"))
    send(bo, glider, right_answer(glider))
    assert bo.post(url("challenges:delete", glider)).status_code == 404
    if deleted == "puzzle":
        saving.delete(glider.revision.puzzle)
    else:
        as_ada.post(url("challenges:delete", glider))
    assert as_ada.get(glider.get_absolute_url()).status_code == 404
    expire()
    assert [model.objects.count() for model in (Challenge, Variant, Attempt)] == [0, 0, 0]
    assert Puzzle.objects.exists() == (deleted == "challenge")


def test_a_long_parameter_is_refused_or_comes_back_without_filling_the_address(
    api, as_ada, ada, make_puzzle
):
    revision, name = make_puzzle(ada), "life.reach-target"
    refused = pose_by_api(api, revision, exercise=name, params={"pattern": "o$" * 20_000})
    assert (refused.status_code, Computation.objects.count()) == (400, 0)
    made = pose_by_api(api, revision, exercise=name, params={"pattern": "o$" * 2000})
    address = as_ada.get(made.data["url"]).context["change_url"]
    assert len(address) < 200
    assert "o$" * 2000 in as_ada.get(address).text


def test_a_problems_mate_is_tried_before_the_slow_solver_and_the_geometry(client, db):
    morphy = {"source": "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"}
    tasks = client.post(url("challenges:from-lab", "chess"), morphy).url
    offered = [each.exercise.name for each in client.get(tasks).context["waiting"]]
    mate, ending, circle = map(offered.index, ["chess.mate", "chess.keep-the-win", "chess.circle"])
    assert mate < ending < circle
    assert "chess.two-aims" not in offered, "it would solve the same ending a second time"
