"""Loading the solvers' kernels before a worker's first job."""

import chess

from puzzles.engines.context import RunContext
from puzzles.subjects.chess.engine.problems.stipulation import Goal


def warm() -> None:
    from puzzles.subjects.chess.engine.endings.search import warm as warm_endings
    from puzzles.subjects.chess.engine.problems.solutions import Solutions

    warm_endings()
    Solutions(Goal(mated=()), RunContext(), slots=2).search.reaches(chess.Board(), 1)
