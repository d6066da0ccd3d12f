"""Under a strobing B0 rule, a file's generation tells which background its cells differ from."""

import numpy as np

from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.quadtree import Quadtree
from puzzles.subjects.life.engine.rules.background import ON_LIVE


def as_read(pattern: Pattern) -> Pattern:
    is_odd = pattern.remarks.generation % 2 or pattern.tree.highest_state == ON_LIVE
    if pattern.rule.law.background != "strobing" or not is_odd:
        return pattern
    live = pattern.tree.live
    tree = Quadtree.tidy(np.stack([np.zeros_like(live), live], axis=1), pattern.tree.levels)
    return Pattern(tree if pattern.box else pattern.tree, pattern.rule, pattern.remarks)


def as_written(pattern: Pattern) -> Pattern:
    """In state 1, at a generation of the right parity."""
    if pattern.rule.law.background != "strobing" or not pattern.box:
        return pattern
    is_odd = pattern.tree.highest_state == ON_LIVE
    remarks = pattern.remarks.later(int(pattern.remarks.generation % 2 != is_odd))
    return Pattern(Quadtree(pattern.tree.live[:, None], pattern.tree.levels), pattern.rule, remarks)
