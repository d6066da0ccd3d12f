"""Solve the nodes of a graph, given the tables to which their links lead.

A table is two sets, one after the other in the arena, each good for the side that has just moved:
where the attacker is to move and does not win, and where the defender is to move and loses.
A node's SURE table is proved. Its HOPE table holds if every HOPED link goes the prover's way.

A legal position never has two pieces on a square, which leaves those places free to stand for
captures: the set of good captures is written there, and a capture is one more step into a goal.
"""

from typing import NamedTuple

from puzzles.subjects.chess.engine.endings.native.compiling import entry, inlined, inner
from puzzles.subjects.chess.engine.endings.native.levels import COSTS, EXACT, FORCING_PAIR, QUICKER
from puzzles.subjects.chess.engine.endings.native.links import (
    BARRED,
    CHILD,
    EN_PASSANT,
    EPOCH,
    FIRM,
    FOLLOWED,
    HOPE,
    HOPED,
    IS_SETTLED,
    KIND,
    MARK,
    NOBODY,
    PLAYED,
    REFUSED,
    RETORT,
    RETORTED,
    SIDE,
    STATUS,
    SURE,
    TAKE,
    Rules,
    is_bare,
    landing,
    last_reply,
    links_of,
    men_of,
    must_take,
)
from puzzles.subjects.chess.engine.endings.native.sets import (
    KINDS,
    WILD,
    Men,
    Words,
    add_uncrossed,
    clear,
    king_steps,
    legal_row,
    officers_in,
    rows_of,
    slides_of,
    spread,
)
from puzzles.subjects.chess.engine.endings.structure import ATTACKER, DEFENDER

# In place of a table: every position favours one side.
FAVOURS = -2
# The arena's first row: its end, the first of a chain of free two-officer tables, and their number.
TOP, FREE, FREED = range(3)
LARGEST = 2 * 4096
OPEN, GOALS, PUSHES, MOVES, SETS = range(5)
WORK_ROWS = 8


class Space(NamedTuple):
    """A graph, with the memory in which it is solved."""

    nodes: Words
    slots: Words
    arena: Words
    links: Words
    sets: Words
    """By OPEN to MOVES, side, row and attacking king."""
    work: Words
    dirty: Words


@inlined
def is_solved(nodes: Words, node: int, rules: Rules) -> bool:
    if not rules.epoch:
        return bool(nodes[node, PLAYED] >= rules.play)
    return bool(nodes[node, EPOCH] == rules.epoch or nodes[node, FIRM] > rules.play)


@entry
def plan(space: Space, rules: Rules, queue: Words, seeds: int, allowance: int) -> tuple[int, int]:
    """Extend the queue's seeds to all that must be solved for them, nearest first.

    Returns its length and its cost; or a length of -1, once that is more than is allowed.
    """
    nodes, links = space.nodes, space.links
    nodes[0, MARK] += 1
    for index in range(seeds):
        nodes[queue[index], MARK] = nodes[0, MARK]
    done, end, cost = 0, seeds, 0
    while done < end:
        men = men_of(nodes, queue[done])
        cost += -(-COSTS[officers_in(men)] // (QUICKER if must_take(men, rules.prover) else 1))
        if cost > allowance or nodes[0, 0] + len(links) >= len(nodes):
            return -1, cost
        for index in range(links_of(nodes, space.slots, queue[done], rules, 1, links)):
            child = links[index, CHILD]
            is_new = child and nodes[child, MARK] != nodes[0, MARK]
            if is_new and links[index, STATUS] == FOLLOWED and not is_solved(nodes, child, rules):
                nodes[child, MARK], queue[end] = nodes[0, MARK], child
                end += 1
        done += 1
    return end, cost


@entry
def is_unopened(nodes: Words, node: int, rules: Rules) -> bool:
    """Whether more may still be learnt of a node that is only hoped for."""
    if nodes[node, REFUSED] == rules.epoch:
        return False
    if nodes[node, 3]:
        return bool(nodes[node, PLAYED] < max(rules.play, FORCING_PAIR))
    return not is_solved(nodes, node, rules)


@inner
def table_after(space: Space, rules: Rules, index: int, hopes: bool) -> int:
    """Where the table to which a link leads begins; or FAVOURS plus a side."""
    nodes, child, status = space.nodes, space.links[index, CHILD], space.links[index, STATUS]
    if is_bare(men_of(space.links, index)):
        return FAVOURS + DEFENDER
    if child and hopes and status != BARRED:
        if (status == HOPED or nodes[child, 3] != 0) and is_unopened(nodes, child, rules):
            # A node of two officers has a table of hopes only if Syzygy tables have dashed some.
            is_probed = nodes[child, 3] and nodes[child, HOPE]
            return int(nodes[child, HOPE]) if is_probed else FAVOURS + rules.prover
        if nodes[child, EPOCH] == rules.epoch and not nodes[child, IS_SETTLED]:
            return int(nodes[child, HOPE])
    return int(nodes[child, SURE]) if nodes[child, SURE] else FAVOURS + 1 - rules.prover


@inner
def good_row(space: Space, index: int, table: int, row: int, out: Words) -> None:
    """The positions after a link that are good for the side that made it."""
    side, after = space.links[index, SIDE], men_of(space.links, index)
    if table == FAVOURS + side:
        legal_row(after, 1 - side, row, out)
    elif table < 0:
        clear(out)
    else:
        there = space.arena[table + (1 - side) * rows_of(after) + row]
        for king in range(len(out)):
            out[king] = there[king]


@inner
def answer_en_passant(
    space: Space, rules: Rules, index: int, count: int, hopes: bool, row: int, good: Words
) -> None:
    """Take from a double step's good positions those that a capture en passant spoils."""
    links, reply, legal = space.links, space.work[2], space.work[3]
    last = last_reply(links, index, count)
    if links[index, SIDE] == ATTACKER and rules.prover == DEFENDER:
        # The tables may call it stalemate when the capture is forced. No king's step, no trust.
        for each in range(index + 1, last + 1):
            legal_row(men_of(links, index), ATTACKER, row, legal)
            legal_row(men_of(links, each), ATTACKER, row, reply)
            for king in range(len(good)):
                good[king] |= reply[king] & legal[king] & ~king_steps(legal[king])
    for each in range(index + 1, last + 1):
        good_row(space, each, table_after(space, rules, each, hopes), row, reply)
        for king in range(len(good)):
            good[king] &= ~reply[king]


@inner
def answer_promotion(
    space: Space, rules: Rules, men: Men, retort: int, hopes: bool, row: int, good: Words
) -> None:
    """Take from a promotion's good positions those that a capture of the new officer spoils."""
    there, reply = landing(men, space.links[retort], row)[0], space.work[2]
    good_row(space, retort, table_after(space, rules, retort, hopes), there, reply)
    for king in range(len(good)):
        good[king] &= reply[king]


@inner
def add_landing(out: Words, there: Words, side: int, crossed: int, king: int) -> None:
    if king == NOBODY:
        add_uncrossed(out, there, crossed)
    elif side == ATTACKER:
        out[king] |= there[king]
    else:
        _add_square(out, there, 1 << king)


@inlined
def _add_square(out: Words, there: Words, square: int) -> None:
    for king in range(len(out)):
        out[king] |= there[king] & square


@entry
def analyse(space: Space, rules: Rules, node: int, count: int, hopes: bool, planes: Words) -> int:
    """Leave a node's table in `sets[OPEN]`, given its links. Returns the greatest distance."""
    men = men_of(space.nodes, node)
    links, work, rows = space.links, space.work, rows_of(men)
    open_, goals, pushes = space.sets[OPEN], space.sets[GOALS], space.sets[PUSHES]
    # The defender's legal captures, where they land; and where it has a legal pawn move.
    steps, mobile = space.sets[MOVES, 0], space.sets[MOVES, 1]
    good, reached = work[0], work[1]
    # Where the prover must take at once, no other move lands anywhere.
    quiet = 0 if must_take(men, rules.prover) else -1
    for row in range(rows):
        for side in range(2):
            for plane in range(len(planes)):
                clear(planes[plane, side, row])
            legal_row(men, side, row, open_[side, row])
            for each in range(GOALS, SETS):
                clear(space.sets[each, side, row])
        add_landing(goals[DEFENDER, row], open_[ATTACKER, row], DEFENDER, ~quiet, NOBODY)
        add_uncrossed(steps[row], open_[ATTACKER, row], 0)
    for index in range(count):
        link = links[index]
        side, is_take = link[SIDE], link[KIND] == TAKE
        table = table_after(space, rules, index, hopes)
        is_double = last_reply(links, index, count) > index
        if link[KIND] in (EN_PASSANT, RETORTED):
            continue
        for row in range(rows):
            there, crossed, king = landing(men, link, row)
            if there == NOBODY:
                continue
            good_row(space, index, table, there, good)
            if is_double:
                answer_en_passant(space, rules, index, count, hopes, there, good)
            if link[RETORT] != NOBODY:
                answer_promotion(space, rules, men, link[RETORT], hopes, row, good)
            add_landing(
                goals[side, row] if is_take else pushes[side, row], good, side, crossed, king
            )
            if side == DEFENDER:
                legal_row(men_of(links, index), ATTACKER, there, good)
                add_landing(steps[row] if is_take else mobile[row], good, side, crossed, king)
    wild = WILD + KINDS * (1 - rules.prover)
    is_wild = wild in (men.first, men.second)
    stalemates = 0 if is_wild and rules.prover == DEFENDER else quiet
    for row in range(rows):
        attacking, defending, movable = open_[ATTACKER, row], open_[DEFENDER, row], mobile[row]
        stepping, saved = steps[row], pushes[DEFENDER, row]
        for slide in range(0 if is_wild else slides_of(men, DEFENDER, row, work[2:4])):
            add_uncrossed(movable, steps[work[2, slide]], work[3, slide])
        for king in range(len(reached)):
            # A position that is legal with either side to move has no king in check.
            stuck = attacking[king] & ~(movable[king] | king_steps(stepping[king]))
            defending[king] &= ~(stuck & stalemates | saved[king])
        if not quiet:
            clear(open_[1 - rules.prover, row])
        # Kept, to tell afterwards what was lost.
        clear(saved)
        add_uncrossed(saved, defending, 0)
    longest = spread(men, open_, goals, pushes[ATTACKER], planes, work[4:], space.dirty)
    for row in range(rows):
        defending, before = open_[DEFENDER, row], pushes[DEFENDER, row]
        for king in range(len(reached)):
            defending[king] ^= before[king]
    return longest


@entry
def legal_sets(space: Space, node: int) -> None:
    """Leave a node's legal positions in `sets[OPEN]`."""
    men = men_of(space.nodes, node)
    for turn in range(2):
        for row in range(rows_of(men)):
            legal_row(men, turn, row, space.sets[OPEN, turn, row])


@entry
def allocate(arena: Words, rows: int) -> int:
    """A table's place. The caller has seen that there is room."""
    place = arena[0, FREE]
    if 2 * rows == LARGEST and place:
        arena[0, FREE] = arena[place, 0]
        arena[0, FREED] -= 1
        return int(place)
    arena[0, TOP] += 2 * rows
    return int(arena[0, TOP] - 2 * rows)


@inner
def keep(space: Space, node: int, column: int, prover: int) -> bool:
    """Store `sets[OPEN]`, with all that was sure before. Returns whether anything changed."""
    nodes, arena, rows = space.nodes, space.arena, rows_of(men_of(space.nodes, node))
    sure, change = nodes[node, SURE], 0
    if not nodes[node, column]:
        nodes[node, column], change = allocate(arena, rows), 1
    for turn in range(2):
        for row in range(rows):
            new, kept = space.sets[OPEN, turn, row], arena[nodes[node, column] + turn * rows + row]
            known = arena[sure + turn * rows + row] if sure else new
            # The set that favours the prover only grows, and the other only shrinks.
            grows = -1 if turn != prover else 0
            for king in range(len(new)):
                word = new[king] & known[king] | (new[king] | known[king]) & grows
                change |= word ^ kept[king]
                kept[king] = word
    return change != 0


@entry
def solve(space: Space, rules: Rules, order: Words, makes_sure: bool, planes: Words) -> bool:
    """Solve nodes, each after those that it leads to. Returns whether any table changed.

    Without `makes_sure`, a node of pawns alone may get only its hopes.
    """
    nodes, links, changed = space.nodes, space.links, False
    for node in order:
        men = men_of(nodes, node)
        count = links_of(nodes, space.slots, node, rules, 0, links)
        is_settled, is_firm = True, men.first != 0
        for index in range(count if rules.epoch else 0):
            child, status = links[index, CHILD], links[index, STATUS]
            sure = table_after(space, rules, index, False)
            is_settled &= table_after(space, rules, index, True) == sure
            if child and status != BARRED:
                is_firm &= status == FOLLOWED and nodes[child, FIRM] > rules.play
        for hopes in (False, True):
            if not is_settled if hopes else is_settled or makes_sure or men.first != 0:
                analyse(space, rules, node, count, hopes, planes)
                changed |= keep(space, node, HOPE if hopes else SURE, rules.prover)
        if rules.epoch:
            changed |= nodes[node, IS_SETTLED] != is_settled
            nodes[node, EPOCH], nodes[node, IS_SETTLED] = rules.epoch, is_settled
            if is_firm and is_settled:
                nodes[node, FIRM] = rules.play + 1
        else:
            # Without pawns, more play would add nothing.
            nodes[node, PLAYED] = rules.play if men.ours | men.theirs else EXACT
    return changed
