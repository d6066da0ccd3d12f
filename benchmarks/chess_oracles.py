"""Check the endings solver against Syzygy tables and Stockfish, and count what it proves.

python benchmarks/chess_oracles.py syzygy [POSITIONS]    # 3 and 4 pieces; 100,000 of them
python benchmarks/chess_oracles.py larger [POSITIONS [SEED]]    # of each kind, and 5 to 8 pieces
"""

import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

import chess.engine
import chess.syzygy

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from puzzles.engines.context import RunContext
from puzzles.subjects.chess.engine.endings.lru import LruCache
from puzzles.subjects.chess.engine.endings.search import warm
from puzzles.subjects.chess.engine.endings.solver import Solver
from tests.oracles import program, shared_file
from tests.puzzles.subjects.chess.endings import (
    OUTCOMES,
    random_ending,
    stockfish_disputes,
    syzygy_distance,
)

CLASSICS = ["8/ppp5/8/PPP5/8/7k/8/7K w - - 0 1", "8/5pk1/6p1/7p/7P/6P1/5PK1/8 w - - 0 1"]
QUICK = 5


def against_syzygy(count: int = 100_000) -> int:
    random, tally = Random(1), Counter[str]()
    solver = Solver(RunContext(seconds=3600))
    with chess.syzygy.open_tablebase(str(shared_file("public/syzygy"))) as tablebase:
        while tally["positions"] < count:
            board = random_ending(random, random.choices([3, 4], [1, 9])[0])
            # Random placing never gives the right to take en passant, so play double steps.
            steps = [m for m in board.legal_moves if abs(m.to_square - m.from_square) == 16]
            if steps and random.randrange(2):
                board.push(random.choice(steps))
            outcome = solver.outcome(board)
            tally.update(positions=1, en_passant=board.has_legal_en_passant())
            tally["wrong outcomes"] += outcome != OUTCOMES[tablebase.probe_wdl(board)]
            if outcome != "draw":
                distance = solver.distance(board, board.turn == (outcome == "win"))
                tally["distances"] += 1
                tally["wrong distances"] += distance != syzygy_distance(tablebase, board)
    print("| Positions | With en passant | Wrong outcomes | Distances | Wrong distances |")
    print("|---:|---:|---:|---:|---:|")
    columns = ["positions", "en_passant", "wrong outcomes", "distances", "wrong distances"]
    print("| " + " | ".join(f"{tally[column]:,}" for column in columns) + " |")
    return tally["wrong outcomes"] + tally["wrong distances"]


def first_outcome(board: chess.Board) -> tuple[str, float]:
    """As a job on a new site first shows it, and the CPU seconds until then."""
    began, solver = time.process_time(), Solver(RunContext(seconds=3600), memory=LruCache(0))
    solver.uses_exact_tables = False
    return solver.playable(board).outcome, time.process_time() - began


def larger(count: int = 3, seed: int = 0) -> int:
    warm()
    for fen in CLASSICS:
        outcome, spent = first_outcome(chess.Board(fen))
        print(f"{fen}: {outcome} in {spent:.1f} s")
    print(f"| Pieces | Pawns | Positions | Proved | In {QUICK} s | Disputed | Median s | Worst |")
    print("|---:|---|---:|---:|---:|---:|---:|---:|")
    disputes = 0
    with chess.engine.SimpleEngine.popen_uci(program("stockfish")) as engine:
        engine.configure({"SyzygyPath": str(shared_file("public/syzygy"))})
        for size in range(5, 9):
            for blocked in (True, False):
                random = Random(f"{size} {blocked}" + (f" {seed}" if seed else ""))
                proved, quick, disputed, seconds = 0, 0, 0, []
                for _ in range(count):
                    board = random_ending(random, size, blocked)
                    outcome, spent = first_outcome(board)
                    seconds.append(spent)
                    proved += outcome != "unknown"
                    quick += outcome != "unknown" and spent <= QUICK
                    if outcome == "unknown" or stockfish_disputes(engine, board, outcome):
                        disputed += outcome != "unknown"
                        print(f"{outcome}: {board.fen()}", file=sys.stderr)
                kind = "blocked" if blocked else "anywhere"
                timing = f"{sorted(seconds)[count // 2]:.2f} | {max(seconds):.1f}"
                counts = f"{count} | {proved} | {quick} | {disputed}"
                print(f"| {size} | {kind} | {counts} | {timing} |", flush=True)
                disputes += disputed
    return disputes


if __name__ == "__main__":
    checks = {"syzygy": against_syzygy, "larger": larger}
    chosen = [checks[sys.argv[1]]] if sys.argv[1:] else checks.values()
    sys.exit(bool(sum(check(*map(int, sys.argv[2:])) for check in chosen)))
