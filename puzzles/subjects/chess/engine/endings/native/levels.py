"""Numbers that kernels are compiled with. This alone here needs no Numba."""

# How much of the play with officers is followed.
NO_QUEEN = 0
ONE_QUEEN = 1
"""The prover may promote, and then its pawns are frozen. The opponent's queen must fall at once."""
RACES = 2
"""The prover's foremost pawn goes on, and the opponent may promote first."""
FORCING_PAIR = 3
"""There may be two officers, if the prover leaves the opponent no time to move or take a pawn."""
FROZEN_PAIR = 4
"""The opponent may do so, but the prover's pawns are frozen."""
LEADING_PAWN = 5
"""Its foremost pawn goes on there too, and may make a third."""
ALL_PAWNS = 6
"""Any pawn moves, and may become a rook or a knight."""
EXACT = 7

# The time that a table takes, by its number of officers. Tables are counted, and not seconds, so
# that results repeat.
COSTS = (1, 40, 8000)
# How many times less it is for a table in which the prover must take at once.
QUICKER = 8
