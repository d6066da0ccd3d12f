"""The processor time of a large class's home page and gradebook.

python -m benchmarks.gradebook [--pupils 500] [--assignments 40] [--exercises 3]

It fails if a page takes a second. With PostgreSQL, the database's own time is only in the wait.
"""

import argparse
import json
import sys
import tempfile

from tests.site import Site

MAX_SECONDS = 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"pupils": 500, "assignments": 40, "exercises": 3}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    sizes = vars(parser.parse_args()) | {"puzzles": 1}
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.manage("migrate")
        site.manage("load_examples")
        keys = json.loads(site.python(f"from benchmarks.bulk_site import *; fill(**{sizes})"))
        script = "from benchmarks.gradebook_site import *; {}({!r})"
        alike = json.loads(site.python(script.format("time_pages", keys["class"])))
        site.python(script.format("vary", keys["class"]))
        varied = json.loads(site.python(script.format("time_pages", keys["class"])))
    print("| Seconds of CPU (and of waiting) | All answered alike | Varied work |\n|---|--:|--:|")
    for page in alike:
        figures = ("{:.4f} ({:.4f})".format(*each[page]) for each in (alike, varied))
        print(f"| {page} | {' | '.join(figures)} |")
    sys.exit(max(cpu for each in (alike, varied) for cpu, _wait in each.values()) >= MAX_SECONDS)


if __name__ == "__main__":
    main()
