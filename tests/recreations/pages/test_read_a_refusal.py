"""Refusals, as a learner reads them and as the OpenAPI document describes them."""

import errno
import html
import re

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client
from django.utils import translation
from jsonschema import Draft202012Validator
from rest_framework.authtoken.models import Token

from puzzles.analyses import InputError
from puzzles.analyses.examples import get_example
from puzzles.analyses.registry import get_analysis
from puzzles.engines.limits import MIB
from puzzles.engines.messages import notice
from puzzles.services import quotas
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.powers.fitting import SPARE_BYTES, fit
from puzzles.subjects.maze.engine.skeleton import at_level
from puzzles.templatetags.formatting import render_message

pytestmark = pytest.mark.django_db

GLIDER = {"kind": "life", "source": "bo$2bo$3o!"}


@pytest.mark.parametrize(
    ("count", "english", "russian"),
    [
        (0, "0 B", "0 Б"),
        (100_000, "100 kB", "100 КБ"),
        (16 * MIB, "16 MB", "16 МБ"),
        (100_000_000, "100 MB", "100 МБ"),
        (1536 * MIB, "1.5 GB", "1,5 ГБ"),
        (19_000_000_000, "19 GB", "19 ГБ"),
        (46 * 10**18, "10^7 TB", "10^7 ТБ"),
    ],
)
def test_a_size_has_a_unit(count, english, russian):
    message = notice("limit", "%(limit_bytes)s", limit_bytes=count)
    assert render_message(message) == render_message(message.to_json()) == english
    with translation.override("ru"):
        assert render_message(message) == russian


def test_no_sentence_has_a_gap_for_a_settings_name():
    catalogue = settings.LOCALE_PATHS[0] / "ru/LC_MESSAGES/django.po"
    assert "%(setting)s" not in catalogue.read_text(encoding="utf-8")


@pytest.mark.parametrize("kind", ["life", "chess"])
def test_cancelling_is_not_called_as_undoing_is_in_russian(client, db, kind):
    page = client.get(f"/lab/{kind}/", headers={"Accept-Language": "ru"}).text
    assert re.findall(r'data-does="(?:stop|cancel)">(\w+)<', page) == ["Прервать"]


def test_a_refusal_that_the_first_release_stored_loses_the_settings_name():
    values = {"limit": "5", "setting": "RECREATIONS_MAX_BRANCHES"}
    stored = {"code": "limit", "template": "Over %(limit)s (%(setting)s).", "line": None}
    assert render_message(stored | {"values": values}) == "Over 5."


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("scope", ["entry", "row", "matrix"])
@pytest.mark.parametrize("example", ["chevening", "braided-40", "roundabout"])
def test_advice_typed_in_as_shown_fits_a_guests_job(example, scope, language):
    graph = graph_of(at_level(get_example(f"maze/{example}").open()))
    with pytest.raises(InputError) as refusal:
        fit(graph, 10**18, scope, None)
    with translation.override(language):
        advice = render_message(refusal.value).split(". ")[-1]
    *modulus, power = re.findall(r"\d(?:[\d,\u202f]*\d)?", advice)
    for typed in [{"power": power}, *({"power": 10**18, "modulus": one} for one in modulus)]:
        params = get_analysis("maze.walks").clean(typed | {"scope": scope})[1]
        plan = fit(graph, **params)[1]
        assert plan.seconds < quotas.GUEST.job_seconds.value
        assert plan.memory + SPARE_BYTES < quotas.GUEST.job_bytes.value


def test_a_matrix_too_large_at_any_power_is_answered_with_one_entry(client, db, monkeypatch):
    monkeypatch.setenv("RECREATIONS_MAX_RESULT_BYTES", "1000")
    source = get_example("maze/chevening").source.decode()
    asked = {"analysis": "maze.walks", "source": source, "param-power": "60"}
    page = html.unescape(client.post("/lab/maze/ask/", asked | {"param-scope": "matrix"}).text)
    assert "the limit is 1 kB. Ask for one entry, with a power up to about 60." in page
    assert client.post("/lab/maze/ask/", asked | {"param-scope": "entry"}).status_code < 400


@pytest.fixture
def document(client, db):
    return client.get("/api/v1/schema/?format=json").json()


def operations(document):
    return [(path, method) for path, methods in document["paths"].items() for method in methods]


def check(document, path, method, reply):
    responses = document["paths"][path][method]["responses"]
    assert str(reply.status_code) in responses, (method, path)
    if reply.status_code >= 400:
        content = responses[str(reply.status_code)]["content"][reply["Content-Type"]]
        shape = document["components"]["schemas"][content["schema"]["$ref"].split("/")[-1]]
        properties = {
            name: one | {"type": [one["type"], "null"]} if one.get("nullable") else one
            for name, one in shape["properties"].items()
        }
        strict = shape | {"properties": properties, "additionalProperties": False}
        Draft202012Validator(strict).validate(reply.json())
    return reply.status_code


def test_every_real_refusal_is_in_the_openapi_document(document, ada, make_puzzle, monkeypatch):
    program = Client(headers={"Authorization": f"Token {Token.objects.create(user=ada)}"})
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(ada)
    seen = set()

    def send_to_all(client, body=None, kind="application/json", query="", key="missing"):
        for path, method in operations(document):
            if (path, method) != ("/api/v1/token/", "delete") or client is not program:
                address = path.replace("{id}", key) + query
                sent = [] if method == "get" else [body or {}, kind]
                seen.add(check(document, path, method, getattr(client, method)(address, *sent)))

    for client in (Client(), Client(headers={"Authorization": "Token revoked"}), browser, program):
        send_to_all(client)
    own = make_puzzle(ada).puzzle_id
    send_to_all(program, query="?page=99&revision=none", key=own)
    send_to_all(program, "text", "text/plain", key=make_puzzle(ada).puzzle_id)
    send_to_all(program, GLIDER | {"source": "3o%!"})
    send_to_all(program, {"analysis": "life.evolve", "puzzle": "missing"})
    monkeypatch.setenv("RECREATIONS_MAX_UPLOAD_BYTES", "5")
    large = {"kind": "life", "file": SimpleUploadedFile("large.rle", b"bo$2bo$3o!")}
    seen.add(check(document, "/api/v1/puzzles/", "post", program.post("/api/v1/puzzles/", large)))
    monkeypatch.setenv("RECREATIONS_RATE_WRITES", "0")
    send_to_all(program, GLIDER)
    for fault in (OSError(errno.ENOSPC, "full"), OperationalError()):

        def fail(*args, fault=fault, **kwargs):
            raise fault

        monkeypatch.setattr(quotas.Rate, "take", fail)
        send_to_all(program, GLIDER | {"username": "ada", "password": "guess"})
    monkeypatch.setattr("rest_framework.views.APIView.initial", fail)
    send_to_all(program)
    assert seen >= {400, 401, 403, 404, 413, 415, 429, 503, 507}
