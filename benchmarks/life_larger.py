"""Larger than Life beside bgolly, in CPU seconds: the best of three, with reading, less start-up.

Golly's own files, and soups for the neighbourhoods and ranges that they lack. The populations must
agree. It fails if bgolly is the quicker on any.

    python benchmarks/life_larger.py
"""

import math
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from puzzles.engines.context import RunContext
from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.engine.fast import evolve
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import parse_rule

FOLDER = Path("/usr/share/golly/Patterns/Larger-than-Life")
# Bosco and the gun come to repeat, which we notice and bgolly does not.
FILES = {
    "Bosco.mcl": 20_000,
    "BugCollection.rle": 1000,
    "BugGun.rle": 10_000,
    "Globe.mcl": 500,
    "Gnarl.mcl": 500,
    "ModernArt.mcl": 2000,
    "Waffle.mcl": 500,
    "R100-alien-bug.rle": 300,
    "R100-NN-bug.rle": 300,
    "R500-alien-bug.rle": 20,
}
SOUPS = {
    "R1,C0,M0,S2..3,B3..3,NM:T1000,1000": 100,
    "R5,C0,M1,S34..58,B34..45,NM:T1000,1000": 100,
    "R7,C0,M1,S32..56,B32..43,NN:T1000,1000": 50,
    "R10,C0,M1,S98..167,B98..130,NC:T500,500": 50,
}


def by_golly(text: bytes, generations: int) -> tuple[float, int]:
    with tempfile.NamedTemporaryFile() as file:
        file.write(text)
        file.flush()
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        steps = ["-m", str(generations), "-i", str(max(generations, 1))]
        output = subprocess.check_output(["bgolly", "-a", "Larger than Life", *steps, file.name])
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    population = re.findall(rb"^[\d,]+: ([\d,]+)", output, re.M)[-1].replace(b",", b"")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, int(population)


def by_us(text: bytes, generations: int) -> tuple[float, int]:
    began = time.process_time()
    population = evolve(formats.read(text), generations, RunContext()).population
    return time.process_time() - began, population


def soup(name: str) -> bytes:
    rule = parse_rule(name)
    assert rule.grid is not None
    board = np.random.default_rng(1).random((rule.grid.height, rule.grid.width)) < 0.5
    pattern = Pattern.from_array(board.astype(np.uint8), rule, rule.grid.left, rule.grid.top)
    return formats.rle.write(pattern).encode()


def main() -> None:
    cases = [(name, (FOLDER / name).read_bytes(), count) for name, count in FILES.items()]
    cases += [(f"A soup in `{name}`", soup(name), count) for name, count in SOUPS.items()]
    by_us(cases[-1][1], 1)
    start_up, ratios = by_golly(b"x = 1, y = 1, rule = 1,3,3,3,4\no!\n", 0)[0], []
    print("| Pattern | Generations | bgolly | Ours | Ratio |\n|---|--:|--:|--:|--:|")
    for name, text, generations in cases:
        (theirs, expected), (ours, population) = (
            min(run(text, generations) for _ in range(3)) for run in (by_golly, by_us)
        )
        if population != expected:
            sys.exit(f"{name}: {population} cells, but bgolly has {expected}")
        theirs -= start_up
        ratios.append(theirs / ours)
        print(f"| {name} | {generations} | {theirs:.3f} | {ours:.3f} | {ratios[-1]:.1f}× |")
    mean = math.prod(ratios) ** (1 / len(ratios))
    print(f"\nGeometric mean: {mean:.1f}×. Least: {min(ratios):.1f}×.")
    sys.exit(min(ratios) < 1)


if __name__ == "__main__":
    main()
