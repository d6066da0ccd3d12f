import json
import logging

import pytest
from django.core.exceptions import SuspiciousOperation
from django.db import OperationalError

from recreations.operations.logs import JsonFormatter

pytestmark = pytest.mark.django_db

TOKEN = "secret23456789bc"


@pytest.fixture(params=[JsonFormatter(), logging.Formatter()], ids=["json", "plain"])
def log(request, monkeypatch):
    """What the site's own handler would write."""
    [handler] = [one for one in logging.getLogger().handlers if one.name == "console"]
    lines = []
    monkeypatch.setattr(handler, "emit", lambda record: lines.append(request.param.format(record)))
    return lines


def test_a_request_is_logged_as_json_without_its_secret_address(client, caplog):
    with caplog.at_level(logging.INFO, "recreations"):
        client.get("/p/unlisted23456789/")
    line = json.loads(JsonFormatter().format(caplog.records[0]))
    assert (line["status"], line["route"]) == (404, "p/<id:puzzle_id>/")
    assert "unlisted23456789" not in json.dumps(line)


@pytest.mark.parametrize(
    ("where", "error"),
    [
        ("recreations.classroom.cards.views.card_scanned", OperationalError()),
        ("recreations.classroom.cards.views.card_scanned", KeyError(TOKEN)),
        ("django.middleware.common.CommonMiddleware.process_request", OperationalError()),
        (
            "django.middleware.common.CommonMiddleware.process_request",
            SuspiciousOperation(f"Odd: /card/{TOKEN}/?next=/p/{TOKEN[::-1]}/"),
        ),
    ],
)
def test_an_error_names_the_route_and_not_the_card(client, log, monkeypatch, where, error):
    def fail(*args):
        raise error

    monkeypatch.setattr(where, fail)
    client.raise_request_exception = False
    assert client.get(f"/card/{TOKEN}/?next=/p/{TOKEN[::-1]}/").status_code >= 400
    written = "".join(log)
    assert "/card/<str:token>/" in written
    assert TOKEN not in written
    assert TOKEN[::-1] not in written


@pytest.mark.parametrize("words", ["Exception while serving", "Error handling request GET"])
def test_so_does_the_web_servers_own(log, words):
    logging.getLogger("waitress").error("%s %s", words, f"/card/{TOKEN}/mistyped")
    assert "<no route>" in log[0]
    assert TOKEN not in log[0]
