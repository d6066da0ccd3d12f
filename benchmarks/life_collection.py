"""Run every pattern file of Golly's collection, and compare with bgolly.

A file agrees when it can be written and read again, and every cell has the same state and place
after so many generations.

    python benchmarks/life_collection.py [GENERATIONS]
"""

import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from puzzles.engines.context import RunContext
from puzzles.engines.files import unpack
from puzzles.engines.messages import InputError
from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.engine.fast import evolve
from puzzles.subjects.life.engine.formats.archive import Archive
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import Law

GOLLY = Path("/usr/share/golly")
GENERATION = re.compile(rb"(?<=Gen=)\d+|(?<=^#G )\d+", re.M)
SUFFIXES = {".rle", ".lif", ".mc", ".mcl", ".zip"}


def opened(path: Path) -> Pattern:
    """With Golly's table for its rule, unless that rule is built in."""
    data = unpack(path.read_bytes())
    try:
        return formats.read(data)
    except InputError as error:
        table = GOLLY / "Rules" / f"{error.message.values.get('rule')}.rule"
        if not table.is_file():
            raise
        return formats.read(data, rule_table=table.read_text(errors="replace"))


def algorithm_for(law: Law) -> str:
    if law.family in ("life-like", "map", "wolfram"):
        return "HashLife" if law.states == 2 else "Generations"
    named = {"von-neumann": "JvN", "larger": "Larger than Life", "b0": "QuickLife"}
    return named.get(law.family, "RuleLoader")


def by_golly(path: Path, pattern: Pattern, generations: int) -> Pattern:
    law, data = pattern.rule.law, unpack(path.read_bytes())
    algorithm = algorithm_for(law)
    is_hashed = algorithm not in ("QuickLife", "Larger than Life")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "source")
        result = Path(folder, "result.mc" if is_hashed else "result.rle")
        rules = f"{GOLLY}/Rules/"
        if path.suffix == ".zip":  # which bgolly does not open
            data = Archive(data).pattern([])
            if law.source:
                Path(rules := f"{folder}/", f"{law.name}.rule").write_text(law.source)
        # bgolly takes a position only from the first lines, and counts on from a generation.
        data = b"".join(re.findall(rb"^#CXRLE.*\n", data, re.M)[:1]) + data
        source.write_bytes(GENERATION.sub(b"0", data))
        command = ["bgolly", "-q", "-q", "-a", algorithm, "-s", rules, "-o", str(result)]
        subprocess.run([*command, "-m", str(generations), source], capture_output=True, check=True)
        written = result.read_bytes()
    if is_hashed:
        return formats.read(written, rule_table=law.source)
    # Its RLE has neither the generation nor the place, so the cells are put where ours are.
    ours = evolve(pattern, generations, RunContext()).box
    x, y = ours[:2] if ours else (0, 0)
    return formats.read(f"#CXRLE Pos={x},{y} Gen={generations}\n".encode() + written)


def agrees(path: Path, generations: int) -> bool:
    """Raises InputError for a file that is refused."""
    pattern = opened(path)
    if formats.read(formats.write(pattern)) != pattern:
        return False
    return (
        evolve(pattern, generations, RunContext()).tree == by_golly(path, pattern, generations).tree
    )


def main(generations: int) -> None:
    files = [path for path in (GOLLY / "Patterns").rglob("*") if SUFFIXES & {*path.suffixes}]
    outcomes = defaultdict(list)
    for path in sorted(files):
        try:
            outcome = "Agree with bgolly" if agrees(path, generations) else "DIFFER"
        except InputError as error:
            outcome = "Refused: " + re.sub(r"^Line \d+: ", "", str(error))
        outcomes[outcome].append(path.name)
    print(f"| After {generations} generations | Files | Share | Such as |\n|---|--:|--:|---|")
    for outcome, names in sorted(outcomes.items()):
        shown = ", ".join(names if outcome == "DIFFER" else names[:1])
        print(f"| {outcome} | {len(names)} | {len(names) / len(files):.1%} | {shown} |")
    sys.exit("DIFFER" in outcomes)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
