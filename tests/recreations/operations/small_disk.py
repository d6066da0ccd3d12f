"""A site whose disk really fills. Run by test_full_disk.py, in a mount namespace of its own."""

import contextlib
import io
import re
import sqlite3
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.site import Site

PUZZLES, JOBS = "/api/v1/puzzles/", "/api/v1/jobs/"


def fill(path):
    with contextlib.suppress(OSError), path.open("wb", buffering=0) as ballast:
        while ballast.write(bytes(4096)):
            pass


def glider(number, padding):
    source = f"#C {number}\nx = 3, y = 3\nbo$2bo$3o!\n" + "padding...\n" * padding
    return {"kind": "life", "source": source}


def main(folder):
    disk = folder / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "none", disk], check=True)
    with Site(folder, RECREATIONS_DATA=str(disk), TMPDIR=str(disk), DATABASE_URL="") as site:
        site.serve()
        token, kept = site.token("ada"), {}

        def save(number, padding):
            status, reply = site.request("POST", PUZZLES, sent := glider(number, padding), token)
            if status == 201:
                kept[reply["id"]] = sent["source"]
            else:
                assert (status, "disk is full" in str(reply)) == (507, True), (status, reply)
            return status == 201

        assert save(0, 400_000)  # which also settles where temporary files go
        assert save(-1, 500_000)  # together, too much to export without a child process
        session = site.python("from benchmarks.load_site import *; print(session_of('ada'))")
        fill(disk / "ballast")
        # For the database, for file storage, and larger than a web server's usual buffer.
        for padding in (5_000, 10_000, 400_000):
            # SQLite writes over its old journal until that runs out.
            assert not all(save(number, padding) for number in range(1, 200))
        for page in ("/", "/gallery/", "/p/life-glider/1/"):
            assert site.request("GET", page)[0] == 200, page
        assert site.request("GET", "/readyz")[1]["storage"] is False
        assert site.request("GET", "/lab/life/export/?format=rle&source=3o!")[0] == 200
        site.headers = {"Cookie": f"sessionid={session}"}
        status, archive = site.request("GET", "/accounts/export/")
        assert status == 200, archive
        names = zipfile.ZipFile(io.BytesIO(archive)).namelist()
        assert sum(name.endswith("puzzle.json") for name in names) == len(kept)
        site.headers = {}

        (disk / "ballast").unlink()
        assert save(200, 10_000)
        asked = {"analysis": "maze.solve", "source": "S" + "." * 500 + ("\n" + "." * 501) * 500}
        asked["source"] += "\n" + "#" * 500 + "G"
        job = site.request("POST", JOBS, asked, token)[1]
        assert site.job(job["id"], token)["result"]["moves"] == 1001
        for puzzle, source in kept.items():
            assert site.request("GET", f"{PUZZLES}{puzzle}/", token=token)[1]["source"] == source
        saved = "print(Puzzle.objects.saved().filter(example='').count())"
        assert int(site.python(saved)) == len(kept)

    files = [path.name for path in (disk / "files/blobs").rglob("*") if path.is_file()]
    assert all(re.fullmatch("[0-9a-f]{64}", name) for name in files), files
    with contextlib.closing(sqlite3.connect(disk / "recreations.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


if __name__ == "__main__":
    main(Path(sys.argv[1]))
