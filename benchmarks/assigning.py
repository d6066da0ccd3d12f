"""How long a class of 30 waits after Assign, for each exercise type, on a site that has just begun.

python -m benchmarks.assigning

No kernel is compiled yet, and the worker is compiling them meanwhile. It fails at two seconds.
"""

import sys
import tempfile
from pathlib import Path

from puzzles.exercises import TYPES
from tests.site import Site

MAX_SECONDS = 2
SET_UP = """
from tests.recreations.classroom.factories import make_class
make_class(User.objects.create_user("teacher"), *(f"Pupil {number}" for number in range(30)))
"""
ASSIGN = """
import time
from recreations.learning.variants import making
from tests.recreations.classroom.factories import assign
began = time.perf_counter()
assignment = assign(Classroom.objects.get(), "{name} level={level}", ready=False)
variants = Variant.objects.filter(exercise__assignment=assignment)
while variants.pending().exists():
    time.sleep(0.05)
    making.collect(variants)
assert not variants.failed().exists()
print(time.perf_counter() - began)
"""


def main():
    with tempfile.TemporaryDirectory() as folder:
        kernels = str(Path(folder) / "kernels")
        with Site(folder, RECREATIONS_WARM_KERNELS="1", NUMBA_CACHE_DIR=kernels) as site:
            site.serve()
            site.python(SET_UP)
            waits = {
                f"{name}, level {level}": float(site.python(ASSIGN.format(name=name, level=level)))
                for level in (1, 3)
                for name in TYPES
            }
    ranked = sorted(waits, key=waits.get, reverse=True)
    print("| Exercise | Seconds until all 30 have it |\n|---|--:|")
    for name in ranked[:10]:
        print(f"| {name} | {waits[name]:.2f} |")
    print(f"| The median of {len(ranked)} | {waits[ranked[len(ranked) // 2]]:.2f} |")
    sys.exit(waits[ranked[0]] >= MAX_SECONDS)


if __name__ == "__main__":
    main()
