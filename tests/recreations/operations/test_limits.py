"""Every limit holds at every door. benchmarks/limits.py times the same refusals under a cap."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from puzzles.analyses import InputError, analyse
from puzzles.jobs.models import Job
from puzzles.models import Puzzle
from tests.recreations.operations.excesses import excesses

pytestmark = [pytest.mark.slow, pytest.mark.django_db]

NAMES = [
    *["upload", "gzip bomb", "picture bomb", "grid", "header", "network", "cells"],
    *["JSON", "DOT", "PGN", "generations", "power", "rule table"],
]


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", NAMES)
def test_it_is_refused_by_name(name, client, ada, tmp_path):
    analysis, source, params, limit = excesses()[name]
    setting = f"RECREATIONS_MAX_{limit}"
    kind = analysis.partition(".")[0]
    client.force_login(ada)

    with pytest.raises(InputError, match=setting):
        analyse(analysis, source, **params)

    (tmp_path / "file").write_bytes(source)
    with pytest.raises(CommandError, match=setting):
        call_command("analyse", analysis, tmp_path / "file", *map("=".join, params.items()))

    def file():
        return SimpleUploadedFile("file", source)

    asked = {"analysis": analysis, "params": json.dumps(params)}
    replies = [
        client.post("/api/v1/jobs/", asked | {"file": file()}),
        client.post(f"/lab/{kind}/ask/", asked | {"source": file()}),
    ]
    if name not in {"generations", "power"}:
        form = {"visibility": "private", "setting-rule_table": params.get("rule_table", "")}
        replies.append(client.post(f"/new/{kind}/", form | {"file": file()}))
    for reply in replies:
        assert reply.status_code == (413 if name == "upload" else 400)
    program, *pages = replies
    assert program.json()["setting"] == setting
    for words in [program.json()["detail"], *(page.text for page in pages)]:
        assert not re.search(r"RECREATIONS_|\d bytes", words)
    assert (Puzzle.objects.count(), Job.objects.count()) == (0, 0)


def test_a_body_past_all_limits_is_refused_unread(client):
    reply = client.post("/api/v1/puzzles/", "{}", "application/json", CONTENT_LENGTH=str(2**40))
    assert (reply.status_code, reply.json()["code"]) == (413, "limit")
