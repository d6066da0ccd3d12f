"""The stored positions. `regenerate` proves them; here they are turned every way."""

import json
import subprocess
import sys
from random import Random

import pytest

from puzzles.engines.folders import ROOT
from puzzles.exercises import LEVELS, TYPES
from puzzles.exercises.workload import in_request
from puzzles.subjects.chess.exercises.pooled import Disguise, Pooled, read_pool

POOLED = [name for name, exercise in TYPES.items() if isinstance(exercise, Pooled)]
DISGUISES = {
    (each.reflects, each.exchanges): each for each in map(Disguise, map(Random, range(20)))
}


@pytest.mark.parametrize("name", POOLED)
@pytest.mark.parametrize("level", LEVELS)
def test_a_level_has_hundreds_of_variants_that_are_answered_without_a_solver(name, level):
    exercise, pool = TYPES[name], read_pool(f"{name}-{level}")
    positions = {json.dumps(entry["instance"]["public"]) for entry in pool}
    assert len(positions) == exercise.pool_size
    variants = [exercise.disguised(pool[-1]["instance"], each) for each in DISGUISES.values()]
    assert len({json.dumps(each["public"]) for each in variants}) * len(positions) >= 200
    with in_request():
        for instance in variants:
            assert exercise.check(instance, exercise.solution(instance)).verdict == "right"


@pytest.mark.slow
def test_no_chess_variant_needs_numba():
    code = (
        "import sys; from puzzles.subjects.chess.exercises import TYPES\n"
        "[exercise.generate(0, level) for exercise in TYPES for level in (1, 2, 3)]\n"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run(
        [sys.executable, "-c", f"import puzzles.exercises\n{code}"], check=True, cwd=ROOT
    )
