"""The graph of structures: its nodes, and the captures and pawn moves that link them.

The rules say which links a proof follows. Any other counts against the prover, unless a table
says better. Three kinds of node exist only in proofs, and each is harder for the prover than chess:

- The opponent's new officer is a knight or an X. An X stands for queen, rook and bishop at once:
  it moves as a queen, and a stalemate that any of the three might bring counts against the prover.
- A pawn of the opponent's on the last rank is a new officer that the prover must take at once.
- A pawn of an attacking prover's there is a queen, beside two other officers. It stays where it is
  until an officer is taken, by it or by another.
"""

from typing import NamedTuple

import numpy as np

from puzzles.subjects.chess.engine.endings.native.compiling import entry, inlined, inner
from puzzles.subjects.chess.engine.endings.native.levels import (
    ALL_PAWNS,
    EXACT,
    FORCING_PAIR,
    FROZEN_PAIR,
    NO_QUEEN,
    ONE_QUEEN,
    RACES,
)
from puzzles.subjects.chess.engine.endings.native.sets import (
    BACK_RANKS,
    BETWEEN,
    BISHOP,
    KINDS,
    KNIGHT,
    QUEEN,
    RANK_8,
    ROOK,
    WILD,
    Men,
    Words,
    attacks,
    count_of,
    highest,
    lowest,
    occupied,
    officer,
    officers_in,
    owner,
    square_of,
)
from puzzles.subjects.chess.engine.endings.structure import ATTACKER, DEFENDER, EXACT_PIECES

# A node's columns, after the four of its Men. Node 0 is no node.
SURE, HOPE = 4, 5
"""Where its tables begin in the arena, or 0. See `solving`."""
IS_SETTLED = 6
"""Its hopes are all sure."""
EPOCH = 7
"""The effort in which it was last solved."""
FIRM = 8
"""The play for which it is settled, whatever the effort's other limits."""
PLAYED = 9
"""The play for which it has been solved with no hopes at all."""
REFUSED = 10
"""The effort in which it cost too much."""
MARK, HEIGHT, COLUMNS = 11, 12, 13

# A link's columns, after the four of the Men to which it leads.
SIDE, KIND, ORIGIN, TARGET, VICTIM, SOURCES, STATUS, CHILD = range(4, 12)
RETORT, LINK_COLUMNS = 12, 13
"""For the opponent's promotion, the link on which the new officer must be taken at once."""
PUSH, TAKE, SHOT, EN_PASSANT, RETORTED = range(5)
"""A pawn's move; a king's or officer's capture; that of a queen that stays; a reply to a PUSH;
and a promotion's RETORT, which is no move of its own."""
BARRED, FOLLOWED, HOPED = range(3)
"""What is HOPED is taken to favour the prover, and is solved only if the proof leads there."""
NOBODY = -1
# The third source of an officer's square: the last rank, where it was made or has stayed.
LAST_RANK = 2
MAX_LINKS = 512
FILE_A = 0x0101010101010101
MIXER = np.uint64(0x9E3779B97F4A7C15).view(np.int64).item()


class Rules(NamedTuple):
    prover: int
    play: int
    movers: int
    home: int
    """The prover's pawns at the root, of which only `movers` may be elsewhere."""
    least: int
    """The fewest pawns that the prover must keep."""
    epoch: int
    """Numbers the effort. With 0 nothing is hoped, and only `play` limits the prover."""
    eager: int
    """Whether a first promotion is followed, and not hoped."""
    small: int
    """Up to this many pieces, two officers are within any play that has races."""


@inlined
def men_of(rows: Words, index: int) -> Men:
    return Men(rows[index, 0], rows[index, 1], rows[index, 2], rows[index, 3])


@inlined
def is_bare(men: Men) -> bool:
    """Whether the attacker has only its king."""
    return not men.ours and not 0 < men.first <= KINDS


@entry
def find(nodes: Words, slots: Words, men: Men, add: int) -> int:
    """A structure's node, or 0. `nodes[0, 0]` counts them."""
    code = (men.ours * MIXER ^ men.ours >> 29) * MIXER ^ men.theirs ^ 16 * men.first + men.second
    code = (code * MIXER ^ code >> 31) * MIXER >> 32
    slot = code & len(slots) - 1
    while slots[slot]:
        if men_of(nodes, slots[slot]) == men:
            return int(slots[slot])
        slot = slot + 1 & len(slots) - 1
    if not add:
        return 0
    nodes[0, 0] += 1
    node = slots[slot] = nodes[0, 0]
    nodes[node, 0], nodes[node, 1], nodes[node, 2], nodes[node, 3] = men
    # Every link leads lower, so this orders the work.
    height = 2 * officers_in(men)
    for square in range(64):
        height += (men.ours >> square & 1) * (10 - square // 8)
        height += (men.theirs >> square & 1) * (3 + square // 8)
    nodes[node, HEIGHT] = height
    return int(node)


@inlined
def must_take(men: Men, prover: int) -> int:
    """The opponent's new officer, if there is one."""
    return (men.theirs if prover == ATTACKER else men.ours) & BACK_RANKS


@entry
def links_of(nodes: Words, slots: Words, node: int, rules: Rules, add: int, links: Words) -> int:
    """Fill `links`, the foremost pawns first. With `add`, make the nodes that are not barred."""
    men, count = men_of(nodes, node), 0
    new = must_take(men, rules.prover)
    for side in range(2):
        if new and side != rules.prover:
            continue
        own, other = (men.ours, men.theirs) if side == ATTACKER else (men.theirs, men.ours)
        prey = new if new else other
        while prey:
            count = _note(links, count, side, TAKE, NOBODY, lowest(prey), NOBODY)
            prey ^= 1 << lowest(prey)
        if new:
            continue
        for victim in range(officers_in(men)):
            if owner(officer(men, victim)) != side:
                count = _note(links, count, side, TAKE, NOBODY, NOBODY, victim)
                if own & RANK_8:
                    count = _note(links, count, side, SHOT, highest(own), NOBODY, victim)
        pawns, step = own & ~BACK_RANKS, 8 if side == ATTACKER else -8
        while pawns:
            origin = highest(pawns) if side == ATTACKER else lowest(pawns)
            pawns ^= 1 << origin
            ahead = origin + step
            for target in range(ahead - int(ahead & 7 > 0), ahead + 1 + int(ahead & 7 < 7)):
                if target == ahead or own >> target & 1:
                    continue
                for victim in range(NOBODY, officers_in(men)):
                    if victim == NOBODY:
                        takes = other >> target & 1 != 0
                    else:
                        takes = not other >> target & 1 and owner(officer(men, victim)) != side
                    if takes:
                        count = _pawn_move(men, rules, links, count, side, origin, target, victim)
            if (own | other) >> ahead & 1:
                continue
            far = ahead + step
            if origin >> 3 == (1 if side == ATTACKER else 6) and not (own | other) >> far & 1:
                count = _note(links, count, side, PUSH, origin, far, NOBODY)
                for taker in range(far - int(far & 7 > 0), far + 1 + int(far & 7 < 7)):
                    if other >> taker & 1:
                        count = _note(links, count, 1 - side, EN_PASSANT, taker, ahead, NOBODY)
            count = _pawn_move(men, rules, links, count, side, origin, ahead, NOBODY)
    for index in range(count):
        link = links[index]
        _make(men_of(links, _answered(links, index)) if link[KIND] == EN_PASSANT else men, link)
        after = men_of(links, index)
        link[STATUS] = _status(men, after, link, rules)
        wanted = add if link[STATUS] != BARRED else 0
        link[CHILD] = 0 if is_bare(after) else find(nodes, slots, after, wanted)
    return count


@inlined
def last_reply(links: Words, index: int, count: int) -> int:
    """The last capture en passant that answers a link; or the link itself."""
    while index + 1 < count and links[index + 1, KIND] == EN_PASSANT:
        index += 1
    return index


@inlined
def _answered(links: Words, index: int) -> int:
    return index - 2 if links[index - 1, KIND] == EN_PASSANT else index - 1


@inlined
def _note(
    links: Words, count: int, side: int, kind: int, origin: int, target: int, victim: int
) -> int:
    link = links[count]
    link[SIDE], link[KIND], link[ORIGIN], link[TARGET] = side, kind, origin, target
    # Until `_make` has run, SOURCES holds the officer that a pawn becomes.
    link[VICTIM], link[SOURCES], link[RETORT] = victim, 0, NOBODY
    return count + 1


@inner
def _pawn_move(
    men: Men,
    rules: Rules,
    links: Words,
    count: int,
    side: int,
    origin: int,
    target: int,
    victim: int,
) -> int:
    """One link for each officer that the pawn may become; 0 leaves it a pawn."""
    left = officers_in(men) - int(victim != NOBODY)
    is_small = _pieces(men) <= EXACT_PIECES and not left
    if not BACK_RANKS >> target & 1:
        choices = 1
    elif left == 2:
        is_spare = side == rules.prover and (side == DEFENDER or men.ours & RANK_8 != 0)
        if is_spare and side == ATTACKER:
            return count
        choices = 1 << QUEEN if is_spare else 1
    elif rules.play == EXACT or (is_small and rules.play >= RACES and side != rules.prover):
        choices = 1 << QUEEN | 1 << ROOK | 1 << BISHOP | 1 << KNIGHT
    elif side == rules.prover:
        is_free = rules.play == ALL_PAWNS or (is_small and rules.play >= RACES)
        choices = 1 << QUEEN | (1 << ROOK | 1 << KNIGHT if is_free else 0)
    else:
        choices = 1 << WILD | 1 << KNIGHT if _is_raced(men, left, rules) else 1
    retort = count if side != rules.prover and rules.play != EXACT and choices > 1 else NOBODY
    if retort != NOBODY:
        count = _note(links, count, side, RETORTED, origin, target, victim)
    for kind in (0, QUEEN, WILD, ROOK, KNIGHT, BISHOP):
        if choices >> kind & 1:
            count = _note(links, count, side, PUSH, origin, target, victim)
            links[count - 1, SOURCES] = kind + KINDS * side if kind else 0
            links[count - 1, RETORT] = retort
    return count


@inlined
def _pieces(men: Men) -> int:
    return 2 + count_of(men.ours | men.theirs) + officers_in(men)


@inlined
def _allows_pair(men: Men, rules: Rules) -> bool:
    """Whether a promotion may bring a second officer."""
    if not rules.epoch:
        return rules.play > FROZEN_PAIR and _pieces(men) <= EXACT_PIECES
    return rules.play >= FORCING_PAIR or (rules.play >= RACES and _pieces(men) <= rules.small)


@inlined
def _is_raced(men: Men, officers: int, rules: Rules) -> bool:
    """Whether the opponent's promotion is played out: if the prover has a queen, or soon will."""
    if rules.play < RACES or (officers and not _allows_pair(men, rules)):
        return False
    if officers and owner(men.first) == rules.prover:
        return True
    if rules.prover == ATTACKER:
        return men.ours >> (48 if officers or rules.play < ALL_PAWNS else 40) != 0
    return men.theirs & (1 << (16 if officers or rules.play < ALL_PAWNS else 24)) - 1 != 0


@inner
def _make(men: Men, link: Words) -> None:
    """Write the structure after the move, and where each of its officers' squares comes from."""
    ours, theirs, first, second = men
    kind, target, victim, new = link[KIND], link[TARGET], link[VICTIM], link[SOURCES]
    taken = 0 if target == NOBODY else 1 << (target ^ 8 if kind == EN_PASSANT else target)
    moved = 1 << link[ORIGIN] | (0 if new else 1 << target) if kind not in (TAKE, SHOT) else 0
    if link[SIDE] == ATTACKER:
        ours, theirs = ours ^ moved, theirs & ~taken
    else:
        ours, theirs = ours & ~taken, theirs ^ moved
    one, two = 0, 1
    if victim != NOBODY:
        first, second, one = (first, 0, 0) if victim else (second, 0, 1)
    if not (new or second) and men.ours & ours & RANK_8:
        ours, new = ours & ~RANK_8, QUEEN
    if new and not first:
        first, one = new, LAST_RANK
    elif new and not second:
        second, two = new, LAST_RANK
        if second < first:
            first, second, one, two = second, first, two, one
    elif new:
        # A third officer of the defender's own: the move matters only because it is legal.
        theirs |= 1 << target
    link[0], link[1], link[2], link[3], link[SOURCES] = ours, theirs, first, second, one + 4 * two


@inner
def _status(men: Men, after: Men, link: Words, rules: Rules) -> int:
    prover, play = rules.prover, rules.play
    if play == EXACT:
        return FOLLOWED
    own, left = (men.ours, after.ours) if prover == ATTACKER else (men.theirs, after.theirs)
    is_limited = rules.epoch != 0 and not men.first
    gained = officers_in(after) - officers_in(men)
    if link[SIDE] != prover:
        if play == FORCING_PAIR and men.second and after.second:
            return BARRED
        if is_limited and count_of(left) < rules.least:
            return BARRED
        if play <= ONE_QUEEN and prover == ATTACKER and gained < 0 and not 0 < after.first <= KINDS:
            return BARRED
    elif prover == DEFENDER and after.theirs & BACK_RANKS:
        return BARRED
    elif link[KIND] == PUSH and (link[ORIGIN] ^ link[TARGET]) & 7 == 0:
        if is_limited:
            if count_of(left & ~rules.home) > rules.movers:
                return BARRED
        elif play < ALL_PAWNS:
            is_frozen = play <= (FROZEN_PAIR if men.second else ONE_QUEEN)
            if is_frozen or link[ORIGIN] >> 3 != _leading_rank(own, men.ours | men.theirs, prover):
                return BARRED
    if gained <= 0:
        return FOLLOWED
    if play == NO_QUEEN or (after.second and not _allows_pair(men, rules)):
        return BARRED
    return HOPED if rules.epoch and (after.second or not rules.eager) else FOLLOWED


@inlined
def _leading_rank(own: int, pawns: int, side: int) -> int:
    """Of the foremost pawn with no other in its way."""
    own &= ~BACK_RANKS
    while own:
        square = highest(own) if side == ATTACKER else lowest(own)
        own ^= 1 << square
        ahead = -2 << square if side == ATTACKER else (1 << square) - 1
        if not pawns & ahead & FILE_A << (square & 7):
            return square >> 3
    return NOBODY


@inner
def landing(men: Men, link: Words, row: int) -> tuple[int, int, int]:
    """The row to which a link leads, or NOBODY; the squares it crosses; where a king must be.

    The row of a TAKE has the taker, king or officer, on the victim's square already.
    """
    victim, target, kind = link[VICTIM], link[TARGET], link[KIND]
    if victim != NOBODY:
        if target not in (NOBODY, square_of(men, row, victim)):
            return NOBODY, 0, NOBODY
        target = square_of(men, row, victim)
    crossed, king = 0, target if kind == TAKE else NOBODY
    if kind == TAKE:
        for index in range(officers_in(men)):
            if owner(officer(men, index)) == link[SIDE] and square_of(men, row, index) == target:
                king = NOBODY
    elif kind == SHOT:
        if not attacks(QUEEN, link[ORIGIN], occupied(men, row)) >> target & 1:
            return NOBODY, 0, NOBODY
        crossed = BETWEEN[link[ORIGIN], target]
    elif abs(target - link[ORIGIN]) == 16:
        crossed = 1 << (target ^ 8)
        if crossed & occupied(men, row):
            return NOBODY, 0, NOBODY
    is_made = kind == SHOT or (kind == PUSH and BACK_RANKS >> target & 1 != 0)
    there = 0
    for index in range(int(link[2] > 0) + int(link[3] > 0)):
        source = link[SOURCES] >> 2 * index & 3
        if source == LAST_RANK:
            there = 64 * there + (target if is_made else highest(men.ours))
        else:
            there = 64 * there + square_of(men, row, source)
    return there, crossed, king
