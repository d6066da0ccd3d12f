"""The Life lab's own routes."""

import io

import numpy as np
import pytest
from PIL import Image

from puzzles.services.quotas import Rate
from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.engine.stepping import advance
from recreations.subjects.life.playing import SharedPlayer

GLIDER = "bo$2bo$3o!"
WINDOW = {"x": 0, "y": 0, "width": 3, "height": 3}


def named(revision):
    return {"puzzle": revision.puzzle_id, "revision": revision.number}


def jump(client, revision, generations, **fields):
    asked = {"analysis": "life.evolve", "params": f'{{"generations": {generations}}}'}
    headers = {"Accept": "application/json"}
    return client.post("/lab/life/ask/", named(revision) | asked | fields, headers=headers).json()[
        "id"
    ]


def tool(client, revision, view, **fields):
    return client.post("/lab/life/tool/", named(revision) | {"view": view} | fields)


@pytest.fixture
def glider(ada, client, make_puzzle):
    client.force_login(ada)
    return make_puzzle(ada, GLIDER, visibility="private")


def test_a_window_shows_a_revision_or_a_result(client, glider):
    picture = bytes([0, 1, 0, 0, 0, 1, 1, 1, 1])
    assert client.get("/lab/life/window/", named(glider) | WINDOW).content == picture
    moved = WINDOW | {"job": jump(client, glider, 8), "x": 2, "y": 2}
    assert client.get("/lab/life/window/", moved).content == picture


@pytest.fixture
def player(monkeypatch):
    monkeypatch.setattr("recreations.subjects.life.viewport.PLAYER", player := SharedPlayer())
    yield player
    player.close()


@pytest.mark.slow
def test_later_generations_are_played_and_a_lost_child_loses_nothing(client, glider, player):
    def later(subject, after, route="window", **place):
        return client.get(f"/lab/life/{route}/", subject | WINDOW | place | {"after": after})

    reply = later(named(glider), 4, x=1, y=1)
    assert reply.content == bytes([0, 1, 0, 0, 0, 1, 1, 1, 1])
    assert (reply["Life-Population"], reply["Life-Box"]) == ("5", "1 1 3 3")
    assert later({"job": jump(client, glider, 8)}, 4)["Life-Box"] == "3 3 3 3"
    seeds = {"job": jump(client, glider, 1, settings='{"rule": "B2/S"}')}
    expected = advance(formats.read(GLIDER, "B2/S"), 3).population
    assert later(seeds, 2)["Life-Population"] == str(expected)
    player.close()
    assert later(named(glider), 8, "nearest", x=3, y=-99).json() == {"cell": ["3", "2"]}


def test_a_viewer_who_must_wait_is_told_when_to_ask_again(client, glider, player, monkeypatch):
    monkeypatch.setattr("puzzles.services.turns.HELD_SECONDS", 0)
    with player._turns.take("another", ""):
        reply = client.get("/lab/life/window/", named(glider) | WINDOW | {"after": 1})
    assert (reply.status_code, reply["Cache-Control"]) == (202, "no-store")
    assert 0 < reply.json()["seconds"] <= 2


def test_the_nearest_cell_is_found_from_any_distance(client, glider):
    reply = client.get("/lab/life/nearest/", named(glider) | {"x": 1, "y": -(10**90)})
    assert reply.json() == {"cell": ["1", "0"]}


def test_a_link_finds_the_latest_jump_under_the_same_rule(client, glider):
    wanted = jump(client, glider, 8)
    jump(client, glider, 4), jump(client, glider, 40)
    jump(client, glider, 12, settings='{"rule": "B2/S"}')
    found = tool(client, glider, "tool=last-jump&gen=20").json()["snapshot"]
    assert (found["job"], found["generation"], found["box"]) == (wanted, "8", ["2", "2", "3", "3"])
    assert tool(client, glider, "tool=last-jump&gen=3").json()["snapshot"] is None
    client.logout()
    assert tool(client, glider, "tool=last-jump&gen=20").status_code == 404


def test_a_far_generation_comes_from_its_own_job(client, glider):
    needs = {"analysis": "life.evolve", "params": {"generations": 8}, "source": None}
    reply = tool(client, glider, "gen=8", jobs=jump(client, glider, 4)).json()
    assert reply == {"needs": needs | {"settings": {}}}
    found = tool(client, glider, "gen=8", jobs=jump(client, glider, 8)).json()["snapshot"]
    assert found["box"] == ["2", "2", "3", "3"]


def test_panning_counts_against_the_rate(client, glider, monkeypatch):
    monkeypatch.setattr("puzzles.services.quotas.COMPUTING", Rate("ONCE", 1, 10**9))
    replies = [client.get("/lab/life/window/", named(glider) | WINDOW) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 429]


@pytest.mark.parametrize("route", ["window", "nearest"])
def test_a_private_pattern_stays_private(client, glider, route):
    subjects = [named(glider), {"job": jump(client, glider, 4)}]
    asked = [subject | WINDOW for subject in subjects]
    assert [client.get(f"/lab/life/{route}/", query).status_code for query in asked] == [200, 200]
    client.logout()
    asked += [query | {"after": 1} for query in asked]
    assert [client.get(f"/lab/life/{route}/", query).status_code for query in asked] == [404] * 4


@pytest.mark.parametrize(
    "bad",
    [
        {"width": 10**6},
        {"height": 0},
        {"shift": -1},
        {"shift": 10**9},
        {"x": "left"},
        {"y": ""},
        {"after": -1},
    ],
)
def test_a_bad_window_is_refused(client, glider, bad):
    assert client.get("/lab/life/window/", named(glider) | WINDOW | bad).status_code == 400


@pytest.mark.parametrize("subject", [{"job": "\0"}, {"puzzle": "\0", "revision": 1}])
def test_a_nonsensical_name_is_not_found(client, db, subject):
    assert client.get("/lab/life/window/", subject | WINDOW).status_code == 404


def test_the_stamps_are_in_the_readers_language(client, db):
    page = client.get("/lab/life/stamps/", headers={"Accept-Language": "ru"}).text
    assert f'data-stamp="{GLIDER}"' in page
    assert "Планер" in page


def test_an_animation_shows_each_generation(client, db):
    reply = client.post("/lab/life/animation/", {"source": GLIDER, "frames": 3, "stride": 2})
    film = Image.open(io.BytesIO(reply.getvalue()))
    assert film.n_frames == 3
    for frame in range(3):
        film.seek(frame)
        centres = np.array(film.convert("L"))[12::24, 12::24]
        inked = {(x - 2, y - 2) for y, x in np.argwhere(centres < 100).tolist()}
        assert inked == set(advance(formats.read(GLIDER), 2 * frame).cells())


@pytest.mark.parametrize(
    "fields",
    [{"source": "2o$2o99999$99999b3o!"}, {"source": GLIDER, "frames": 200, "stride": 1000}],
)
def test_too_long_an_animation_is_refused(client, db, fields):
    reply = client.post("/lab/life/animation/", fields, headers={"Accept": "application/json"})
    assert reply.status_code == 400
    assert "too much to animate" in reply.json()["detail"]
