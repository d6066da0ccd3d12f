"""An ending whose search ran out of time."""

import chess
import pytest

from puzzles.engines.context import RunContext
from puzzles.engines.messages import OutOfBudget, notice
from puzzles.subjects.chess.engine.endings import search, solver
from puzzles.subjects.chess.engine.endings.tablebase import unknown_reason
from recreations.subjects.chess.tools.phrases import reasons

BOARD = chess.Board("8/ppp5/8/PPP5/8/7k/8/7K w - - 0 1")


def test_the_lab_says_that_time_ran_out_and_not_that_no_proof_was_found():
    result = {"reason": unknown_reason(BOARD).to_json(), "notices": []}
    assert "found none" in reasons(result)[0]
    result["notices"] = [notice("proofs-cut-short", "No time.").to_json()]
    assert reasons(result) == ["No time."]


def test_a_job_that_spent_its_time_compiling_leaves_no_result_to_be_reused(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("time.monotonic", lambda: clock[0])
    monkeypatch.setattr(search, "warm", lambda: clock.__setitem__(0, 100.0))
    job = solver.Solver(RunContext(seconds=120, began=0), afresh=True)
    monkeypatch.setattr(search.Inquiry, "advance", lambda *_: job._count(1))
    with pytest.raises(OutOfBudget, match="Ask again"):
        job.foresee(BOARD, lambda verdict: None)
