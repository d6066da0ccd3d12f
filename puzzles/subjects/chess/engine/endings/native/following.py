"""Follow the prover's hopes forwards, to find the tables that its proof needs.

The prover makes one move in each position, and the opponent every move. Nothing is proved here:
a poor choice costs only time.
"""

from puzzles.subjects.chess.engine.endings.native.compiling import entry, inlined, inner
from puzzles.subjects.chess.engine.endings.native.links import (
    BARRED,
    CHILD,
    EN_PASSANT,
    KIND,
    NOBODY,
    RETORT,
    SIDE,
    STATUS,
    SURE,
    TAKE,
    Rules,
    landing,
    last_reply,
    men_of,
)
from puzzles.subjects.chess.engine.endings.native.sets import (
    KING_STEPS,
    Men,
    Words,
    add_uncrossed,
    clear,
    legal_row,
    lowest,
    rows_of,
    slides_of,
    step_kings,
)
from puzzles.subjects.chess.engine.endings.native.solving import (
    GOALS,
    MOVES,
    OPEN,
    PUSHES,
    Space,
    add_landing,
    answer_en_passant,
    answer_promotion,
    good_row,
    table_after,
)
from puzzles.subjects.chess.engine.endings.structure import ATTACKER, DEFENDER

# A want's columns: some positions of a node, which differ only in the defending king.
NODE, TURN, ROW, KING, WORD, WANT_COLUMNS = range(6)
WORST = 1 << 20


@entry
def follow(
    space: Space, rules: Rules, count: int, wants: Words, planes: Words, spare: Words, out: Words
) -> int:
    """From the wants of one node, write those of the nodes after it, and return their number.

    Its hopes have just been analysed, with `count` links.
    """
    node, prover, work = wants[0, NODE], rules.prover, space.work
    men, sure = men_of(space.nodes, node), space.nodes[node, SURE]
    rows = rows_of(men)
    # By turn: what is hoped, but neither sure nor met; where moves have landed; what was met.
    unmet, landed, met, legal = space.sets[OPEN], space.sets[MOVES], spare[0], spare[1]
    for turn in range(2):
        for row in range(rows):
            legal_row(men, turn, row, legal[turn, row])
            for king in range(64):
                hoped = unmet[turn, row, king]
                if turn == prover:
                    known = space.arena[sure + turn * rows + row, king] if sure else -1
                    unmet[turn, row, king] = legal[turn, row, king] & ~hoped & known
                elif sure:
                    unmet[turn, row, king] &= ~space.arena[sure + turn * rows + row, king]
                landed[turn, row, king] = met[turn, row, king] = 0
    for want in wants:
        landed[want[TURN], want[ROW], want[KING]] |= want[WORD]
    fresh, goes_on = work[0], True
    while goes_on:
        goes_on = False
        for place in range(2 * rows):
            turn, row, anything = place // rows, place % rows, 0
            for king in range(len(fresh)):
                fresh[king] = landed[turn, row, king] & unmet[turn, row, king]
                unmet[turn, row, king] ^= fresh[king]
                anything |= fresh[king]
            if not anything:
                continue
            goes_on, slides = True, slides_of(men, turn, row, work[2:4])
            if turn == prover:
                _choose(space, prover, row, slides, planes, legal[1 - turn])
            else:
                step_kings(turn, fresh, work[1], work[4])
                add_uncrossed(landed[1 - turn, row], work[1], 0)
                for slide in range(slides):
                    add_uncrossed(landed[1 - turn, work[2, slide]], fresh, work[3, slide])
            add_uncrossed(met[turn, row], fresh, 0)
    return _leave(space, rules, men, count, met, out)


@inner
def _choose(space: Space, side: int, row: int, slides: int, planes: Words, legal: Words) -> None:
    """Move from each of `work[0]`, and leave there those in which a pawn is to move.

    A capture comes first, then a pawn's move, then the quickest win or a draw already met.
    """
    work, goal, landed = space.work, space.sets[GOALS, side], space.sets[MOVES, 1 - side]
    for ours in range(64):
        waiting = work[0, ours]
        while waiting:
            theirs = lowest(waiting)
            waiting ^= 1 << lowest(waiting)
            least, best = WORST, (0, 0, 0)
            steps = KING_STEPS[ours if side == ATTACKER else theirs]
            for move in range(slides + 8):
                there, first, second = row, ours, theirs
                if move < slides:
                    there = work[2, move]
                    if work[3, move] & (1 << ours | 1 << theirs):
                        continue
                elif not steps:
                    break
                else:
                    first, second = (
                        (lowest(steps), theirs) if side == ATTACKER else (ours, lowest(steps))
                    )
                    steps ^= 1 << lowest(steps)
                if not goal[there, first] >> second & 1:
                    continue
                cost = 0
                if legal[there, first] >> second & 1:
                    cost = 64 + _gap(first, second) - 32 * (landed[there, first] >> second & 1)
                    for plane in range(len(planes)):
                        cost += (planes[plane, DEFENDER, there, first] >> second & 1) << plane + 7
                if cost < least:
                    least, best = cost, (there, first, second)
            if least and _may_push(space, side, row, ours, theirs):
                continue
            work[0, ours] ^= 1 << theirs
            if least < WORST:
                landed[best[0], best[1]] |= 1 << best[2]


@inlined
def _may_push(space: Space, side: int, row: int, ours: int, theirs: int) -> bool:
    is_set = space.sets[PUSHES, side, row, ours] >> theirs & 1 != 0
    # `analyse` leaves the defender's set turned inside out.
    return bool(is_set == (side == ATTACKER))


@inlined
def _gap(first: int, second: int) -> int:
    return abs((first & 7) - (second & 7)) + abs((first >> 3) - (second >> 3))


@inner
def _leave(space: Space, rules: Rules, men: Men, count: int, met: Words, out: Words) -> int:
    """Carry what was met across the links. The prover takes the first that it hopes is good."""
    links, total = space.links, 0
    going, good = space.work[0], space.work[1]
    for index in range(count):
        link = links[index]
        if link[KIND] == EN_PASSANT:
            continue
        side, last = link[SIDE], last_reply(links, index, count)
        is_ours = side == rules.prover
        for row in range(rows_of(men)):
            there, crossed, king = landing(men, link, row)
            if there == NOBODY:
                continue
            source = space.sets[MOVES, 1 - side, row] if link[KIND] == TAKE else met[side, row]
            clear(going)
            add_landing(going, source, side, crossed, king)
            if link[RETORT] != NOBODY:
                answer_promotion(space, rules, men, link[RETORT], True, row, going)
            good_row(space, index, table_after(space, rules, index, is_ours), there, good)
            if is_ours and last > index:
                answer_en_passant(space, rules, index, count, is_ours, there, good)
            for square in range(len(going)):
                source[square] ^= going[square] & good[square] if is_ours else 0
                going[square] &= good[square] if is_ours or last == index else -1
            for each in range(index, last + 1):
                mover = links[each, SIDE]
                if not links[each, CHILD] or links[each, STATUS] == BARRED:
                    continue
                good_row(space, each, table_after(space, rules, each, False), there, good)
                for square in range(64):
                    word = going[square] & (
                        ~good[square] if mover == rules.prover else good[square]
                    )
                    if word and total < len(out):
                        want = out[total]
                        want[NODE], want[TURN], want[ROW] = links[each, CHILD], 1 - mover, there
                        want[KING], want[WORD] = square, word
                        total += 1
    return total
