"""`python -m tests.releases.make VERSION` keeps a well-used site's data as VERSION.zip.

Its backup is kept in backups/VERSION.zip.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from tests.site import Site


def main(version):
    with tempfile.TemporaryDirectory() as folder, Site(folder, DATABASE_URL="") as site:
        site.manage("migrate")
        site.python("from tests.releases.contents import fill; fill()")
        record = site.python("from tests.releases.contents import survey; survey()")
        (site.folder / "survey.json").write_text(record)
        with tempfile.TemporaryDirectory() as backups:
            site.manage("backup", str(backup := Path(backups, "backup.zip")))
            shutil.copyfile(backup, Path(__file__).with_name("backups") / f"{version}.zip")
        site.python("from django.db import connection; connection.cursor().execute('VACUUM')")
        for cache in ("kernels", "files/shelf"):
            shutil.rmtree(site.folder / cache, ignore_errors=True)
        (site.folder / "secret-key").unlink()
        shutil.make_archive(str(Path(__file__).with_name(version)), "zip", folder)


if __name__ == "__main__":
    main(sys.argv[1])
