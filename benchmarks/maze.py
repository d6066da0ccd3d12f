"""The maze engines beside their peers, from a file's bytes.

python benchmarks/maze.py [PART ...]

The parts are routes, survey, walks, matrices, huge, scaling and networks. Where there is a peer,
every answer is checked against its own.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from flint import fmpz_mat

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from puzzles.analyses import analyse
from puzzles.analyses.examples import get_example
from puzzles.subjects.maze.engine import formats
from puzzles.subjects.maze.engine.generators.grids import generate_grid
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.model import Grid
from puzzles.subjects.maze.engine.skeleton import skeleton
from puzzles.subjects.maze.subject import SUBJECT

PRIME = 1_000_000_007
NOISE_MIB = 5
"""Less than this is hidden by the peak that loading the kernels makes."""


def drawing(cells: int, texture: str, loops: int) -> bytes:
    """A seeded maze of so many cells a side, as a `#` drawing from corner to corner."""
    plan = generate_grid(cells, cells, texture, loops, seed=1).plan
    side = len(plan)
    return formats.write(Grid(plan, entrances=(side + 1,), goals=(plan.size - side - 2,))).encode()


def timed(work: Callable[[], Any], runs: int = 3) -> tuple[Any, float, float]:
    """The answer, and the least CPU and wall time of some runs."""
    cpu, wall = [], []
    for _run in range(runs):
        answer = None  # so that two answers are never in memory together
        began = time.process_time(), time.perf_counter()
        answer = work()
        cpu.append(time.process_time() - began[0])
        wall.append(time.perf_counter() - began[1])
    return answer, min(cpu), min(wall)


def row(*cells: object) -> None:
    print(
        "|",
        " | ".join(f"{c:.3g}" if isinstance(c, float) else str(c) for c in cells),
        "|",
        flush=True,
    )


def table(*headings: str) -> None:
    print()
    row(*headings)
    row(*["---"] * len(headings))


def numpy_reader(data: bytes) -> tuple[Any, Any, int, int, int]:
    """The peers' reader: the steps between open squares, their number, and the two ends."""
    width = data.index(b"\n") + 1
    squares = np.frombuffer(data, np.uint8)
    is_open = (squares != ord("#")) & (squares != ord("\n"))
    number = np.cumsum(is_open, dtype=np.int32) - 1
    across = np.flatnonzero(is_open[:-1] & is_open[1:])
    down = np.flatnonzero(is_open[:-width] & is_open[width:])
    tails = np.concatenate([number[across], number[down]])
    heads = np.concatenate([number[across + 1], number[down + width]])
    return tails, heads, int(number[-1]) + 1, number[data.index(b"S")], number[data.index(b"G")]


def scipy_route(data: bytes) -> int:
    """One shortest route, as numbers. It counts nothing, and names no places."""
    from scipy.sparse import csgraph, csr_array

    tails, heads, size, entrance, goal = numpy_reader(data)
    graph = csr_array((np.ones(len(tails)), (tails, heads)), shape=(size, size))
    _order, before = csgraph.breadth_first_order(graph, entrance, directed=False)
    moves, before = 0, before.data
    while goal != entrance:
        goal, moves = before[goal], moves + 1
    return moves


def object_array_walks(data: bytes, power: int) -> int:
    tails, heads, size, entrance, goal = numpy_reader(data)
    sources, targets = np.concatenate([tails, heads]), np.concatenate([heads, tails])
    order = np.argsort(targets, kind="stable")
    sources, first = sources[order], np.searchsorted(targets[order], np.arange(size))
    counts = np.zeros(size, object)
    counts[entrance] = 1
    for _step in range(power):
        counts = np.add.reduceat(counts[sources], first)
    return int(counts[goal])


def peak_mebibytes(name: str, data: bytes, **params: object) -> int:
    """Of a fresh process that answers this one question, with Python and Numba."""
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "maze").write_bytes(data)
        command = [
            sys.executable,
            __file__,
            "--peak",
            name,
            str(path),
            json.dumps(params),
        ]
        return int(subprocess.run(command, capture_output=True, check=True).stdout)


def routes() -> None:
    table(
        "Squares",
        "Maze",
        "Moves",
        "Count's digits",
        "CPU s",
        "Wall s",
        "SciPy CPU s",
        "Ratio",
        "Peak MiB",
    )
    hall = b"S" + (b"." * 2001 + b"\n")[1:] + (b"." * 2001 + b"\n") * 1999 + b"." * 2000 + b"G\n"
    cases = [
        (2 * cells + 1, f"{texture}, {loops}% loops", partial(drawing, cells, texture, loops))
        for cells in (1000, 2000)
        for texture, loops in (("winding", 0), ("winding", 10), ("bushy", 50))
    ]
    for side, kind, make in [*cases, (2001, "an empty hall", lambda: hall)]:
        data = make()
        found, cpu, wall = timed(partial(analyse, "maze.solve", data))
        moves, peer, _wall = timed(partial(scipy_route, data), 2)
        assert found["moves"] == moves
        row(
            f"{side}×{side}",
            kind,
            moves,
            len(found["count"]),
            cpu,
            wall,
            peer,
            peer / cpu,
            peak_mebibytes("maze.solve", data),
        )


def survey() -> None:
    """`maze.network` beside `maze.solve`, both from the bytes of 1.6 million squares."""
    table("Maze", "Walls", "maze.network CPU s", "maze.solve CPU s", "Ratio")
    side = 1265
    ends = {"entrances": (0,), "goals": (side * side - 1,)}
    cases = []
    for texture, loops in product(("winding", "bushy", "even"), (0, 10, 100)):
        kind, thin = f"{texture}, {loops}% loops", generate_grid(632, 632, texture, loops, seed=1)
        cases.append((kind, "thick", drawing(632, texture, loops)))
        cases.append((kind, "thin", formats.write(thin).encode()))
    for share in (0, 0.2):
        plan = np.random.default_rng(1).random((side, side)) >= share
        plan[:3, :3] = plan[-3:, -3:] = True
        cases.append((f"a hall, {share:.0%} pillars", "thick", formats.write(Grid(plan, **ends))))
    for kind, walls, data in cases:
        found, cpu, _wall = timed(partial(analyse, "maze.network", data), 5)
        solved, peer, _wall = timed(partial(analyse, "maze.solve", data), 5)
        assert (found["hand"]["reason"] == "no-route") == (solved["moves"] is None)
        row(kind, walls, cpu, peer, cpu / peer)


def walks() -> None:
    table("Cells", "Power", "Scope", "CPU s", "Wall s", "Object arrays CPU s", "Ratio")
    for cells, power in ((70, 1000), (70, 3000), (100, 1000), (100, 3000)):
        data = drawing(cells, "winding", 50)
        count, peer, _wall = timed(partial(object_array_walks, data, power), 1)
        for scope in ("entry", "row"):
            found, cpu, wall = timed(partial(analyse, "maze.walks", data, power=power, scope=scope))
            assert int(found["count"]) == count > 0
            row(f"{cells}×{cells}", power, scope, cpu, wall, peer, peer / cpu)


def matrices() -> None:
    table(
        "Nodes",
        "Power",
        "CPU s",
        "Wall s",
        "FLINT CPU s",
        "Ratio",
        "FLINT with decimals CPU s",
        "Ratio",
    )
    for cells, power in ((9, 10_000), (19, 1000), (26, 1000), (33, 100)):
        network = skeleton(formats.read(drawing(cells, "even", 75))).network
        data, matrix = formats.write(network), fmpz_mat(graph_of(network).matrix())
        found, cpu, wall = timed(
            partial(analyse, "maze.walks", data, power=power, scope="matrix"), 2
        )
        raised, peer, _wall = timed(partial(pow, matrix, power), 1)
        written, writing, _wall = timed(lambda m=raised: [list(map(str, r)) for r in m.tolist()], 1)
        assert found["matrix"] == written
        row(
            network.size, power, cpu, wall, peer, peer / cpu, peer + writing, (peer + writing) / cpu
        )


def huge() -> None:
    table("Maze", "Question", "CPU s", "Wall s")
    chevening, big = get_example("maze/chevening").source, drawing(100, "winding", 50)
    for kind, data, params in (
        ("Chevening", chevening, {"power": 10**5}),
        ("Chevening", chevening, {"power": 10**7}),
        ("100×100 cells", big, {"power": 10**18, "modulus": PRIME}),
        ("100×100 cells", big, {"power": 10**18, "modulus": PRIME, "scope": "row"}),
        ("100×100 cells", big, {"power": 10**18, "modulus": 1000}),
    ):
        _found, cpu, wall = timed(partial(analyse, "maze.walks", data, **params), 1)
        row(kind, ", ".join(f"{key}={value}" for key, value in params.items()), cpu, wall)


def scaling() -> None:
    """Memory is counted above that of the same question on a maze just large enough for Numba."""
    table(
        "Analysis",
        "Squares",
        "CPU s",
        "MiB",
        "Ten times the squares: CPU s",
        "MiB",
        "Time ×",
        "Memory ×",
    )
    for name, cells, params in (
        ("maze.solve", 632, {}),
        ("maze.fill", 316, {}),
        ("maze.network", 632, {}),
        ("maze.explore", 200, {"method": "left-hand"}),
        ("maze.walks", 316, {"power": 100, "scope": "row"}),
    ):
        floor, figures = peak_mebibytes(name, drawing(101, "even", 10), **params), []
        for size in (cells, round(cells * 10**0.5)):
            data = drawing(size, "bushy", 10)
            _found, cpu, _wall = timed(partial(analyse, name, data, **params), 2)
            figures += cpu, peak_mebibytes(name, data, **params) - floor
        shown = [
            "—" if at % 2 and figure < NOISE_MIB else figure for at, figure in enumerate(figures)
        ]
        growth = figures[3] / figures[1] if figures[1] >= NOISE_MIB else "—"
        row(name, (2 * cells + 1) ** 2, *shown, figures[2] / figures[0], growth)


def networks() -> None:
    table("Format", "Branches", "CPU s", "Wall s")
    heads = np.random.default_rng(1).integers(50_000, size=100_000).tolist()
    pairs = [(f"n{number // 2}", f"n{head}") for number, head in enumerate(heads)]
    for kind, text in {
        "CSV": "from,to\n" + "".join(f"{a},{b}\n" for a, b in pairs),
        "DOT": "graph {\n" + "".join(f"{a} -- {b};\n" for a, b in pairs) + "}",
        "JSON": json.dumps({"maze": 1, "branches": [{"from": a, "to": b} for a, b in pairs]}),
    }.items():
        network, cpu, wall = timed(partial(formats.parse, text))
        assert [(network.name(b.tail), network.name(b.head)) for b in network.branches] == pairs
        row(kind, len(pairs), cpu, wall)


PARTS = {part.__name__: part for part in (routes, survey, walks, matrices, huge, scaling, networks)}


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["--peak"]:
        analyse(arguments[1], Path(arguments[2]).read_bytes(), **json.loads(arguments[3]))
        # Unlike getrusage, this does not inherit the parent's peak.
        status = Path("/proc/self/status").read_text()
        print(int(status.split("VmHWM:")[1].split()[0]) // 1024)
        return
    SUBJECT.warm()
    for name in arguments or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
