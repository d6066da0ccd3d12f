"""Endings, solved by retrograde analysis: exactly up to four pieces, and by proved bounds beyond.

`Endings` reads what has been solved and needs only NumPy. `solver.Solver` has the same methods,
but solves whatever is missing.

A structure is the pawns' squares and the kinds of the officers. Its table says, for each side to
move and each placing, whether White can force a win; Black's wins come from the board turned over.
One 64-bit word holds all the squares of the defending king. Captures and pawn moves lead to other
structures and never back, so those are solved first. Wins then spread backwards a move at a time,
and the round in which a position falls is its distance.

Beyond four pieces, each of "wins" and "does not win" is proved for each side in a game that is
harder for the prover than chess (`proofs`). `search` chooses the tables that a proof needs, `graph`
holds them, and `native` solves them. Syzygy tables, where the operator has them, come before all.

Tables go in the artifact cache, and are built again when missing or damaged. An exact table also
serves its reflection. A proof is listed under the structure at its root, which `Endings` finds
through the earlier positions of the game.
"""

from puzzles.subjects.chess.engine.endings.play import Endings
from puzzles.subjects.chess.engine.endings.tablebase import NotSolved
from puzzles.subjects.chess.engine.endings.verdicts import Outcome, Verdict

__all__ = ["Endings", "NotSolved", "Outcome", "Verdict"]
