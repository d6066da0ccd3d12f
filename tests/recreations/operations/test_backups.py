import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.services import Postgres
from tests.site import MANAGE, PASSWORD, Site

pytestmark = pytest.mark.slow

LARGE = "#C " + "Планер " * 20_000 + "\nbo$2bo$3o!"
CENSUS = """
import hashlib, json
from django.apps import apps
from django.core import serializers
for model in sorted(apps.get_models(), key=str):
    rows = serializers.serialize("python", model._base_manager.all())
    for row in rows:
        for value in row["fields"].values():
            isinstance(value, list) and value.sort(key=lambda v: json.dumps(v, sort_keys=True))
    lines = sorted(json.dumps(row, sort_keys=True, default=str) for row in rows)
    if model.__name__ not in ("BrokerMessage", "RateCounter", "Session", "Token", "TokenProxy"):
        print(model.__name__, len(lines), hashlib.md5(str(lines).encode()).hexdigest())
"""


@pytest.mark.exhaustive
def test_a_running_sqlite_site_moves_into_postgresql(tmp_path):
    backup = str(tmp_path / "backup.zip")
    with Postgres() as postgres, Site(tmp_path / "old", DATABASE_URL="") as old:
        old.serve("--no-worker")
        token = old.token("ada")
        sent = {"kind": "life", "source": LARGE}
        puzzle = old.request("POST", "/api/v1/puzzles/", sent, token)[1]["id"]
        asked = {"analysis": "life.evolve", "puzzle": puzzle, "params": {"generations": "10^9"}}
        waiting = old.request("POST", "/api/v1/jobs/", asked, token)[1]["id"]
        old.manage("backup", backup)
        with pytest.raises(AssertionError, match="already has users"):
            old.manage("restore", backup)

        with Site(tmp_path / "new", DATABASE_URL=postgres.url) as new:
            new.manage("migrate")
            piped = Path(backup).read_bytes()
            subprocess.run([*MANAGE, "restore", "-"], input=piped, env=new.environment, check=True)
            assert new.python(CENSUS) == old.python(CENSUS)
            new.serve()
            assert new.request("GET", "/api/v1/puzzles/", token=token)[0] == 401
            ada = {"username": "ada", "password": PASSWORD}
            token = new.request("POST", "/api/v1/token/", ada)[1]["token"]
            assert (
                new.request("GET", f"/api/v1/puzzles/{puzzle}/", token=token)[1]["source"] == LARGE
            )
            assert new.job(waiting, token)["result"]["population"] == "5"
            assert new.request("POST", "/api/v1/puzzles/", sent, token)[0] == 201
            new.manage("backup", backup)
    assert any(name.startswith("blobs/") for name in zipfile.ZipFile(backup).namelist())
