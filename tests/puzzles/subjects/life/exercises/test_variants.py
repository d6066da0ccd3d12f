"""A class gets different variants, and on a new site it does not wait for a compiler."""

import json
import subprocess
import sys

import pytest

from puzzles.engines.folders import ROOT

DRAWS = 40
COUNT = f"""
import json, sys
sys.modules["numba"] = None
from puzzles.exercises import LEVELS, TYPES
print(json.dumps({{
    f"{{name}} {{level}}": len({{str(t.public(t.generate(n, level))) for n in range({DRAWS})}})
    for name, t in TYPES.items() if t.kind == "life" for level in LEVELS
}}))
"""


@pytest.mark.exhaustive
@pytest.mark.slow
def test_every_level_seldom_repeats_itself_and_needs_no_numba():
    ran = subprocess.run([sys.executable, "-c", COUNT], text=True, capture_output=True, cwd=ROOT)
    assert ran.returncode == 0, ran.stderr
    assert {level: n for level, n in json.loads(ran.stdout).items() if n < 0.8 * DRAWS} == {}
