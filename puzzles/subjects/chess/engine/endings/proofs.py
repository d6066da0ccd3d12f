"""Bounds on endings of more than four pieces, from games that are harder for one side than chess.

The prover gives up some of its moves, and the opponent keeps all of its own. Whatever leaves the
limits counts against the prover, so what it achieves all the same, it achieves in chess.
"""

from typing import NamedTuple

import chess

from puzzles.subjects.chess.engine.endings.native.levels import (
    ALL_PAWNS,
    FORCING_PAIR,
    FROZEN_PAIR,
    LEADING_PAWN,
    NO_QUEEN,
    ONE_QUEEN,
    RACES,
)
from puzzles.subjects.chess.engine.endings.structure import (
    ATTACKER,
    DEFENDER,
    Structure,
    TableIndex,
)


class Claim(NamedTuple):
    """That the attacker wins, if it is the prover; otherwise that it does not."""

    attacker: chess.Color
    prover: int

    @property
    def name(self) -> str:
        verb = "wins" if self.prover == ATTACKER else "is-held"
        return f"{chess.COLOR_NAMES[self.attacker]}-{verb}"


CLAIMS = [Claim(colour, prover) for prover in (ATTACKER, DEFENDER) for colour in chess.COLORS]

Doubt = tuple[Claim, TableIndex]
"""A claim that would settle something, and the position, seen from the claim's attacker."""


class Effort(NamedTuple):
    movers: int
    """While there is no officer, how many of the prover's pawns may be off their squares."""
    losses: int
    """And how many it may lose."""
    play: int


ANY = 8
EFFORTS = [
    Effort(0, 0, NO_QUEEN),
    Effort(1, 1, NO_QUEEN),
    Effort(1, 1, ONE_QUEEN),
    Effort(2, 2, NO_QUEEN),
    Effort(ANY, ANY, NO_QUEEN),
    Effort(2, 2, ONE_QUEEN),
    Effort(ANY, ANY, ONE_QUEEN),
    Effort(1, ANY, RACES),
    Effort(ANY, ANY, RACES),
    Effort(1, ANY, FORCING_PAIR),
    Effort(ANY, ANY, FORCING_PAIR),
    Effort(ANY, ANY, FROZEN_PAIR),
    Effort(ANY, ANY, LEADING_PAWN),
    Effort(ANY, ANY, ALL_PAWNS),
]
# The most that a question may cost: an outcome; the other moves; a map; a thorough map.
OUTCOME_ALLOWANCE = 8_000_000
MOVES_ALLOWANCE = 1_500_000
SMALL_ALLOWANCE = 400_000
LARGE_ALLOWANCE = 4_000_000
BRIEF_ALLOWANCE = 200_000
# For the other placings of the kings, so that play goes on without a job.
PLAY_ALLOWANCE = 100_000
# What is left for a question once others like it have spent their structure's allowance.
LEAST_ALLOWANCE = 50_000


def efforts(root: Structure, prover: int) -> list[Effort]:
    """For a root that is seen from the attacker's side. None repeats an earlier one."""
    pawns, chosen = root.pawns[prover].bit_count(), list[Effort]()
    for movers, losses, play in EFFORTS:
        if root.officers:
            movers = losses = ANY
        effort = Effort(min(movers, pawns), min(losses, pawns), play)
        # Pawns alone seldom win without a queen.
        is_futile = play == NO_QUEEN and prover == ATTACKER
        if effort not in chosen and not is_futile:
            chosen.append(effort)
    return chosen
