"""Each checker against a brute force that reads only what the pupil is shown."""

import base64
import json
from collections import Counter
from itertools import combinations, pairwise, product
from random import Random

import networkx as nx
import numpy as np
import pytest

from puzzles.exercises import TYPES

SEEDS = pytest.mark.parametrize("seed", range(2))
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def made(name, seed, level=1):
    exercise = TYPES[f"maze.{name}"]
    instance = exercise.generate(seed, level)
    return (
        instance,
        exercise.public(instance),
        lambda answer: exercise.check(instance, answer).verdict,
    )


def plan_of(sent):
    bits = np.unpackbits(np.frombuffer(base64.b64decode(sent["plan"]), np.uint8))
    return bits[: sent["width"] * sent["height"]].reshape(sent["height"], -1).astype(bool)


def neighbours(plan, cell):
    """By heading. The exercises' grids have no gaps in their outer walls."""
    columns = plan.shape[1] // 2
    row, column = divmod(cell, columns)
    return {
        heading: cell + down * columns + right
        for heading, (down, right) in enumerate(STEPS)
        if plan[2 * row + 1 + down, 2 * column + 1 + right]
    }


def hand(plan, start, goal, heading, side):
    walk, seen = [start], set()
    while walk[-1] != goal:
        ways = neighbours(plan, walk[-1])
        heading = next(
            h % 4 for h in (heading + side, heading, heading - side, heading + 2) if h % 4 in ways
        )
        if (walk[-1], heading) in seen:
            break
        seen.add((walk[-1], heading))
        walk.append(ways[heading])
    return walk


def moves_from(sent, node):
    for number, branch in enumerate(sent["branches"]):
        if node in (branch["tail"], branch["head"]):
            yield number, branch["tail"] + branch["head"] - node


@pytest.mark.parametrize("level", [1, 3])
@SEEDS
def test_right_hand(seed, level):
    _, public, verdict = made("right-hand", seed, level)
    sent, plan = public["maze"], plan_of(public["maze"])
    walk = hand(plan, sent["entrances"][0], sent["goals"][0], 0, 1)
    assert verdict(walk) == "right"
    for step in range(1, len(walk)):
        for cell in neighbours(plan, walk[step - 1]).values():
            if cell != walk[step]:
                assert verdict([*walk[:step], cell]) == "wrong"
        assert verdict(walk[:step]) == "malformed"


@pytest.mark.parametrize(("seed", "level"), [(0, 1), (1, 1), (0, 2)])
@pytest.mark.slow
def test_defeat_the_hand(seed, level):
    _, public, verdict = made("defeat-the-hand", seed, level)
    sent, plan = public["maze"], plan_of(public["maze"])
    start, goal = sent["entrances"][0], sent["goals"][0]
    walls = [
        y * len(plan) + x for y, x in (np.argwhere(~plan[1:-1, 1:-1]) + 1).tolist() if (x + y) % 2
    ]
    # The entrance is a corner: begin facing its top or bottom wall.
    heading, winners = 0 if start < len(plan) // 2 else 2, Counter()
    for chosen in [*combinations(walls, 1), *combinations(walls, 2)]:
        opened = plan.copy()
        opened.ravel()[list(chosen)] = True
        is_lost = all(
            hand(opened, start, goal, heading + side * -1, side)[-1] != goal for side in (1, -1)
        )
        winners[len(chosen)] += is_lost
        best = "right" if len(chosen) == public["walls"] else "not-best"
        assert verdict(list(chosen)) == (best if is_lost else "wrong")
    assert min(+winners) == public["walls"] == level


@pytest.mark.parametrize("level", [1, 3])
@SEEDS
def test_draw_network(seed, level):
    _, public, verdict = made("draw-network", seed, level)
    plan, letters = plan_of(public["maze"]), {int(k): v for k, v in public["labels"].items()}
    found = []
    for start in letters:
        for cell in neighbours(plan, start).values():
            before = start
            while cell not in letters:
                (onward,) = set(neighbours(plan, cell).values()) - {before}
                before, cell = cell, onward
            found += [letters[cell] + letters[start]] if letters[start] < letters[cell] else []
    assert verdict(found) == "right"
    for extra in combinations(letters.values(), 2):
        assert verdict([*found, "".join(extra)]) == "wrong"
    for index in range(len(found)):
        assert verdict(found[:index] + found[index + 1 :]) == "wrong"


@SEEDS
def test_tremaux_from_the_chalk_marks_alone(seed):
    """Every way is tried at every junction of every lawful walk, seeing only what the fog shows."""
    instance, public, verdict = made("tremaux", seed)
    assert public == {}
    pending, finished = [[]], 0
    while pending:
        taken = pending.pop()
        seen = TYPES["maze.tremaux"].view(instance, taken)
        assert set(seen) == {"ways", "came_by", "is_entrance", "is_over"}
        marks, came = [way["marks"] for way in seen["ways"]], seen["came_by"]
        if came is not None and marks[came] == 1 and sum(marks) > 1:
            allowed = [came]
        else:
            allowed = [way for way, count in enumerate(marks) if count == min(marks) < 2]
        assert verdict(taken) == ("malformed" if allowed else "right")
        assert allowed or len(taken) == 14
        finished += not allowed
        for way in range(len(marks)):
            if way in allowed:
                pending.append([*taken, way])
            else:
                assert verdict([*taken, way]) == "wrong"
    assert finished > 1


def changes_colour(sent, branches):
    colours = [sent["rules"]["arrival"], *(sent["branches"][n]["colour"] for n in branches)]
    return all(a != b for a, b in pairwise(colours))


@SEEDS
def test_colour_route(seed):
    _, public, verdict = made("colour-route", seed)
    sent = public["maze"]
    walks, shortest = [(sent["entrances"][0], [])], None
    for length in range(1, 9):
        walks = [(to, [*way, n]) for at, way in walks for n, to in moves_from(sent, at)]
        for at, way in walks:
            if not changes_colour(sent, way):
                assert verdict(way) == "wrong"
            elif at in sent["goals"]:
                shortest = shortest or length
                assert verdict(way) == ("right" if length == shortest else "not-best")
        walks = [walk for walk in walks if changes_colour(sent, walk[1])]
    assert shortest == 5


def colour_distance(sent, colours):
    states = nx.DiGraph()
    for branch, colour in zip(sent["branches"], colours, strict=True):
        for last, (a, b) in product(
            ["red", "blue", "yellow"], [("tail", "head"), ("head", "tail")]
        ):
            if last != colour:
                states.add_edge((branch[a], last), (branch[b], colour))
    start = sent["entrances"][0], sent["rules"]["arrival"]
    states.add_node(start)
    lengths = nx.shortest_path_length(states, start)
    return min((n for (node, _), n in lengths.items() if node in sent["goals"]), default=None)


@pytest.mark.parametrize(("seed", "level"), [(0, 1), (1, 3)])
@pytest.mark.slow
def test_recolour(seed, level):
    _, public, verdict = made("recolour", seed, level)
    sent, winners = public["maze"], Counter()
    colours = [branch["colour"] for branch in sent["branches"]]
    changes = [(n, c) for n, old in enumerate(colours) for c in public["colours"] if c != old]
    for chosen in map(dict, [*combinations(changes, 1), *combinations(changes, 2)]):
        works = (
            colour_distance(sent, [chosen.get(n, c) for n, c in enumerate(colours)])
            == public["moves"]
        )
        winners[len(chosen)] += works
        best = "right" if len(chosen) == public["branches"] else "not-best"
        assert verdict({str(n): c for n, c in chosen.items()}) == (best if works else "wrong")
    assert min(+winners) == public["branches"]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_fewest_strokes(level):
    _, public, verdict = made("fewest-strokes", 0, level)
    sent, chance, outcomes = public["maze"], Random(0), Counter()
    nodes = range(len(sent["nodes"]))
    fewest = sum(len(list(moves_from(sent, node))) % 2 for node in nodes) // 2

    def is_lawful(at, number):
        return not sent["branches"][number]["one_way"] or sent["branches"][number]["tail"] == at

    for attempt in range(300):
        left, strokes, is_fair = set(range(len(sent["branches"]))), [], True

        def ways(at, left=left, attempt=attempt):
            return [
                (n, to)
                for n, to in moves_from(sent, at)
                if n in left and (is_lawful(at, n) or not attempt % 9)
            ]

        while left:
            starts = [node for node in nodes if ways(node)]
            odd = [node for node in starts if sum(n in left for n, _ in moves_from(sent, node)) % 2]
            strokes.append([at := chance.choice(odd if odd and attempt % 3 else starts)])
            while ways(at):
                number, to = chance.choice(ways(at))
                is_fair, at = is_fair and is_lawful(at, number), to
                left.remove(number)
                strokes[-1].append(number)
        wanted = "wrong" if not is_fair else "right" if len(strokes) == fewest else "not-best"
        assert verdict(strokes) == wanted
        assert verdict([*strokes[:-1], strokes[-1][:-1]]) == "wrong"
        outcomes[wanted] += 1
    assert min(outcomes["right"], outcomes["not-best"]) > 0


@pytest.mark.parametrize("level", [1, 2, 3])
def test_count_walks(level):
    instance, public, verdict = made("count-walks", 0, level)
    maze, (field,) = json.loads(instance["private"]["source"]), public["fields"]
    steps = [(b["from"], b["to"]) for b in maze["branches"]]
    steps += [(b["to"], b["from"]) for b in maze["branches"] if not b.get("one_way")]
    ends, rows = [maze["entrance"]], []
    for _power in field["rows"]:
        ends = [to for end in ends for at, to in steps if at == end]
        rows.append([ends.count(name) for name in field["columns"]])
    assert verdict({"rows": rows}) == "right"
    for row, column in product(range(1, len(rows)), range(len(rows[0]))):
        slipped = [line.copy() for line in rows]
        slipped[row][column] += 1
        mark = TYPES["maze.count-walks"].check(instance, {"rows": slipped})
        assert (mark.verdict, mark.witness["cell"]) == ("wrong", [row, column])
