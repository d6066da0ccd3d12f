"""Time warm `life.evolve`, reading included, against the better engine of bgolly or of lifelib.

python benchmarks/life.py [WORD ...]     # only the cases with one of these in their name
python benchmarks/life.py --giants FOLDER --peer-python PYTHON [WORD ...]

FOLDER holds the patterns of GIANTS, as NAME.mc.gz. PYTHON has the package python-lifelib.
"""

import argparse
import gzip
import math
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from puzzles.analyses import analyse_within
from puzzles.engines.context import RunContext
from puzzles.engines.cores import all_cores
from puzzles.subjects.life.engine.formats import rle
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import parse_rule
from puzzles.subjects.life.subject import SUBJECT

GOLLY = Path("/usr/share/golly")
BOTH = ("HashLife", "QuickLife")


class Soup(NamedTuple):
    rule: str
    side: int


class Case(NamedTuple):
    name: str
    pattern: str | Soup
    generations: int
    engines: tuple[str, ...]
    """The peer's, the likely winner first. The next is stopped once it has lost."""
    table: str | None = None


class Time(NamedTuple):
    wall: float
    cpu: float


TWO_STATES = [
    Case("Lidka", "Life/Methuselahs/lidka-predecessor.rle", 2**30, BOTH),
    Case("Iwona", "Life/Methuselahs/iwona.rle", 2**30, BOTH),
    Case("Noah's ark", "Life/Methuselahs/ark1.rle", 2**24, BOTH),
    Case("Twin primes", "Life/Miscellaneous/twinprimes.rle", 2**17, BOTH),
    Case("Turing machine", "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 2**20, BOTH),
    Case("Turing machine", "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 10**6, BOTH),
    Case("Metapixel galaxy", "HashLife/metapixel-galaxy.mc.gz", 2**20, BOTH),
    Case("Soup 1024², Life", Soup("B3/S23", 1024), 2000, BOTH[::-1]),
    Case("Soup 2048², Life", Soup("B3/S23", 2048), 1000, BOTH[::-1]),
    Case("Soup 2048², Day & Night", Soup("B3678/S34678", 2048), 1000, BOTH[::-1]),
]
OTHERS = [
    Case("Soup 1024², torus", Soup("B3/S23:T1024,1024", 1024), 1000, ("QuickLife",)),
    Case("Soup 2048², tlife", Soup("B3/S2-i34q", 2048), 1000, BOTH[::-1]),
    Case("JvN29 replicator", "Self-Rep/JvN/small-JvN-self-replicator.rle", 2**14, ("JvN",)),
    Case(
        "Banks-IV constructor", "Self-Rep/Banks/Banks-IV-constructor.rle.gz", 2**16, ("RuleLoader",)
    ),
    Case("Langton's loops", "Loops/Langtons-Loops.rle", 2**20, ("RuleLoader",), "Langtons-Loops"),
    Case("Wireworld primes", "WireWorld/primes.mc", 2**18, ("RuleLoader",), "WireWorld"),
    Case("Soup 256², Star Wars", Soup("345/2/4", 256), 256, ("Generations",)),
]


HASHLIFE_FIRST, STREAMLIFE_FIRST = ("HashLife", "StreamLife"), ("StreamLife", "HashLife")
GIANTS = [
    Case(name, f"{name}.mc.gz", 2**power, engines)
    for name, power, engines in [
        ("0hd-demonoid-p438852", 19, STREAMLIFE_FIRST),
        ("10hd-demonoid-c12700", 16, STREAMLIFE_FIRST),
        ("caterloopillar-c17", 11, HASHLIFE_FIRST),
        ("caterpillar", 6, HASHLIFE_FIRST),
        ("centipede", 10, HASHLIFE_FIRST),
        ("gemini", 12, HASHLIFE_FIRST),
        ("hex-3digit-7seg", 14, HASHLIFE_FIRST),
        ("lightspeed-telegraph", 20, HASHLIFE_FIRST),
        ("linear-propagator-p237228340", 22, STREAMLIFE_FIRST),
        ("loopship2000260c40007022", 16, HASHLIFE_FIRST),
        ("osqrtlogt", 20, HASHLIFE_FIRST),
        ("phi", 24, HASHLIFE_FIRST),
        ("pi", 26, HASHLIFE_FIRST),
        ("shieldbug", 9, HASHLIFE_FIRST),
        ("sierpinski-calculator", 24, HASHLIFE_FIRST),
        ("sparked", 14, STREAMLIFE_FIRST),
        ("stable-telegraph", 18, HASHLIFE_FIRST),
        ("waterbear", 12, HASHLIFE_FIRST),
    ]
]
LIFELIB = """
import signal, sys, time, lifelib
path, generations, engine, patience = sys.argv[1:]
session = lifelib.load_rules("b3s23")
signal.setitimer(signal.ITIMER_REAL, float(patience))
began = time.perf_counter()
tree = session.lifetree(memory=2000, n_layers=1 if engine == "HashLife" else -1)
population = tree.load(path).advance(int(generations)).population
print("result", time.perf_counter() - began, population, flush=True)
"""


def on_threads(threads: int | None) -> RunContext:
    """So many, whatever else the machine is doing; or else the idle cores, as a job has."""
    return RunContext(threads=threads, idle_cores=lambda: threads) if threads else RunContext()


def timed(action: Callable[[], object]) -> Time:
    def cpu() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    wall, used = time.perf_counter(), cpu()
    action()
    return Time(time.perf_counter() - wall, cpu() - used)


def file_of(pattern: str | Soup, folder: Path) -> Path:
    if isinstance(pattern, str):
        return GOLLY / "Patterns" / pattern
    side, path = pattern.side, folder / "soup.rle"
    board = np.random.default_rng(side).random((side, side)) < 0.4
    soup = Pattern.from_array(
        board.astype(np.uint8), parse_rule(pattern.rule), -side // 2, -side // 2
    )
    path.write_text(rle.write(soup))
    return path


def peer(case: Case, path: Path) -> tuple[Time, str, str]:
    """The best time of bgolly's engines, which one that was, and the population that it found."""
    runs: list[tuple[Time, str, str]] = []
    for engine in case.engines:
        command = ["bgolly", "-a", engine, "-M", "2000", "-s", f"{GOLLY}/Rules/"]
        command += ["-m", str(case.generations)]
        if engine == "QuickLife" or case.generations.bit_count() == 1:
            command += ["-i", str(case.generations)]
        patience = min(runs)[0].wall if runs else None
        with suppress(subprocess.TimeoutExpired), tempfile.TemporaryFile("w+") as output:
            spent = timed(
                partial(
                    subprocess.run, [*command, path], stdout=output, stderr=output, timeout=patience
                )
            )
            output.seek(0)
            # QuickLife reads no macrocells.
            if found := re.findall(rf"^{case.generations:,}: ([\d,]+)", output.read(), re.M):
                runs.append((spent, engine, found[-1].replace(",", "")))
    return min(runs)


def ours(case: Case, path: Path, threads: int | None, repeats: int = 2) -> tuple[Time, str]:
    table = (GOLLY / "Rules" / f"{case.table}.rule").read_text() if case.table else None
    params = {"generations": case.generations, "rule_table": table}
    results = []

    def run() -> None:
        results.append(
            analyse_within(on_threads(threads), "life.evolve", path.read_bytes(), params)
        )

    return min(timed(run) for _repeat in range(repeats)), results[-1]["population"]


def report(title: str, cases: list[Case], folder: Path) -> None:
    threads = all_cores()
    print(f"\n{title}. Seconds are wall (CPU).\n")
    print(f"| Pattern | Generations | bgolly | Its engine | Ours | Ratio | On {threads} threads |")
    print("|---|--:|--:|---|--:|--:|--:|")
    ratios = []
    for case in cases:
        path = file_of(case.pattern, folder)
        theirs, engine, expected = peer(case, path)
        mine, population = ours(case, path, 1)
        if population != expected:
            sys.exit(f"{case.name}: {population} cells, but bgolly has {expected}")
        shared = ours(case, path, threads)[0] if isinstance(case.pattern, Soup) else None
        ratios.append(Time(theirs.wall / mine.wall, theirs.cpu / mine.cpu))
        print(
            f"| {case.name} | {case.generations:,} | {theirs.wall:.2f} ({theirs.cpu:.2f})"
            f" | {engine} | {mine.wall:.3f} ({mine.cpu:.3f})"
            f" | {ratios[-1].wall:.1f}× ({ratios[-1].cpu:.1f}×)"
            f" | {f'{theirs.wall / shared.wall:.1f}×' if shared else ''} |",
            flush=True,
        )
    wall, cpu = (math.prod(column) ** (1 / len(column)) for column in zip(*ratios, strict=True))
    print(f"\nGeometric mean {wall:.1f}× ({cpu:.1f}×); least {min(ratios).wall:.1f}×.")


def lifelib(python: str, case: Case, path: Path) -> tuple[float, str, str]:
    """As `peer`. Starting Python and loading the library are not timed."""
    runs: list[tuple[float, str, str]] = []
    for engine in case.engines:
        patience = min(runs)[0] if runs else 0
        command = [python, "-c", LIFELIB, path, str(case.generations), engine, str(patience)]
        output = subprocess.run(command, capture_output=True, text=True)
        if found := re.search(r"^result (\S+) (\d+)", output.stdout, re.M):
            runs.append((float(found[1]), engine, found[2]))
        elif not runs:
            sys.exit(f"lifelib failed on {case.name}:\n{output.stderr}")
    return min(runs)


def report_giants(options: argparse.Namespace, cases: list[Case], folder: Path) -> None:
    print("| Pattern | Generations | lifelib, s | Its engine | Ours, s | CPU, s | Ratio |")
    print("|---|--:|--:|---|--:|--:|--:|")
    ratios = []
    for case in cases:
        packed, path = (options.giants / case.pattern).read_bytes(), folder / "giant.mc"
        path.write_bytes(gzip.decompress(packed))
        theirs, engine, expected = lifelib(options.peer_python, case, path)
        mine, population = ours(case, path, options.threads, repeats=1)
        if population != expected:
            sys.exit(f"{case.name}: {population} cells, but lifelib has {expected}")
        ratios.append(theirs / mine.wall)
        print(
            f"| {case.name} | 2^{case.generations.bit_length() - 1} | {theirs:.2f} | {engine}"
            f" | {mine.wall:.2f} | {mine.cpu:.2f} | {ratios[-1]:.1f}× |",
            flush=True,
        )
    mean = math.prod(ratios) ** (1 / len(ratios))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"\nGeometric mean {mean:.1f}×; least {min(ratios):.1f}×. We took at most {peak} MiB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--giants", type=Path)
    parser.add_argument("--peer-python", default=sys.executable)
    parser.add_argument("--threads", type=int, help="for the giants, in place of the idle cores")
    options = parser.parse_args()

    def chosen(cases: list[Case]) -> list[Case]:
        return [case for case in cases if any(word in case.name for word in options.words or [""])]

    SUBJECT.warm()
    with tempfile.TemporaryDirectory() as folder:
        if options.giants:
            report_giants(options, chosen(GIANTS), Path(folder))
            return
        for title, cases in (("B/S rules", TWO_STATES), ("Other rules and grids", OTHERS)):
            if chosen(cases):
                report(title, chosen(cases), Path(folder))


if __name__ == "__main__":
    main()
