"""Every number that the maze article prints is worked out again here, by the engines."""

import re
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from django.utils import translation

from puzzles.analyses.examples import get_example
from puzzles.subjects.maze.engine import round_trips, transfers
from puzzles.subjects.maze.engine.chance import expected_steps
from puzzles.subjects.maze.engine.doors import route_past, routes_and_doors
from puzzles.subjects.maze.engine.euler import fewest_trails, odd_nodes
from puzzles.subjects.maze.engine.filling import fill_dead_ends
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.islands import count_islands, pieces_of
from puzzles.subjects.maze.engine.model import Rules
from puzzles.subjects.maze.engine.postman import fewest_repeats
from puzzles.subjects.maze.engine.reference import count_walks, distances, power
from puzzles.subjects.maze.engine.routes import shortest_routes
from puzzles.subjects.maze.engine.skeleton import ends_at, skeleton
from puzzles.subjects.maze.engine.walkers import explore
from recreations.articles.library import chapters_of
from recreations.labs.tools import get_tool

NUMBER = re.compile(r"\d+(?:-\d+)+|\d{1,3}(?:[,\u202f]\d{3})+\b|\d+")
YEARS = {"1736", "1820", "1857", "1882", "1917", "1922", "1927", "1959", "1986"}
SHORT_CUTS = 8, 9
"""The branches of “Three lanes” from C to E, and from D to F."""


def maze(slug):
    return get_example(f"maze/{slug}").open()


def best(slug):
    return shortest_routes(maze(slug))


def spelt(network, places):
    return "-".join(map(network.name, places))


def walks(slug, length):
    graph = graph_of(maze(slug))
    row = count_walks(graph, length)
    return sum(row[state] for state in graph.finishes)


def without(network, *numbers):
    kept = (branch for n, branch in enumerate(network.branches) if n not in numbers)
    return replace(network, branches=tuple(kept))


def walled(grid, square):
    plan = grid.plan.copy()
    plan[square] = False
    return replace(grid, plan=plan)


def no_forks():
    assert skeleton(maze("one-path")).network.size == 2
    return (best("one-path").moves,)


def shortest():
    grid = maze("hare-and-tortoise")
    shrunk = skeleton(grid)
    hare = shortest_routes(grid)
    [tortoise] = shortest_routes(shrunk.network).routes
    plod = sum(len(shrunk.corridors[branch]) - 1 for branch in tortoise.branches)
    met = set(hare.routes[0].places) & set(shrunk.places)
    assert shortest_routes(skeleton(walled(grid, (6, 1))).network).moves > len(tortoise.branches)
    return hare.moves, len(met), plod, len(tortoise.places)


def wave():
    yard, routes = maze("courtyard"), best("courtyard").count
    gaps = [at for at in map(tuple, np.argwhere(yard.plan)) if sum(at) % 2]
    spoilt = {gap: routes - shortest_routes(walled(yard, gap)).count for gap in gaps}
    most = max(spoilt.values())
    assert [gap for gap in gaps if spoilt[gap] == most] == [(1, 10), (9, 2)]
    return best("duck-pond").count, best("duck-pond").moves, routes, most


def filling():
    garden = maze("kitchen-garden")
    rounds = fill_dead_ends(garden)
    assert set(np.flatnonzero(rounds == 0)) == set(best("kitchen-garden").routes[0].places)
    return (rounds.max(),)


def chalk_opening():
    [animation] = get_tool("maze", "tremaux").run(maze("moat"), {"seed": 6}).animations
    assert "old node" in animation.caption_at(18)
    assert "reaches the goal" in animation.caption_at(animation.last)
    return ()


def chance():
    choices = 50, 200, 800
    average = expected_steps(maze("kitchen-garden")).exact
    assert average > choices[-1]
    braided = int(round(expected_steps(maze("braided-40")).steps, -4))
    return *choices, average, best("kitchen-garden").moves, best("braided-40").moves, braided


def hand():
    return [explore(maze("kitchen-garden"), side).steps for side in ("right-hand", "left-hand")]


def islands():
    pond, moat = maze("duck-pond"), maze("moat")
    assert count_islands(pond) == 1
    assert explore(pond, "right-hand").reached
    assert not explore(moat, "right-hand").reached
    row, column = moat.on_plan(moat.entrance)
    assert explore(walled(moat, (row, column - 1)), "right-hand").reached
    return (explore(moat, "right-hand").steps,)


def chevening():
    garden = maze("chevening")
    right, left = explore(garden, "right-hand"), explore(garden, "left-hand")
    assert left.places == right.places[::-1]
    ways = (spelt(garden, way.places) for way in (right, *best("chevening").routes))
    return garden.size, count_islands(garden), len(garden.branches), *ways


def network():
    loops = maze("three-loops")
    round_entrance, along_the_way, round_goal = 6, 7, 8
    assert explore(without(loops, round_entrance, round_goal), "right-hand").reached
    for kept in (round_entrance, round_goal):
        gone = {round_entrance, along_the_way, round_goal} - {kept}
        assert not explore(without(loops, *gone), "right-hand").reached
    return ()


def tremaux():
    branches = len(maze("chevening").branches)
    return branches, 2 * branches


def ore():
    walk = explore(maze("chevening"), "ore")
    return len(walk.rounds), walk.steps


def race():
    garden = maze("chevening")
    dice, by_rounds = expected_steps(garden).steps, explore(garden, "ore").steps
    assert 2 * len(garden.branches) < dice < by_rounds
    return round(dice), by_rounds


def rules_opening():
    return (best("one-way-town").moves,)


def further_rules():
    ice = maze("thin-ice")
    firm = shortest_routes(replace(ice, rules=replace(ice.rules, branch_once=False)))
    errands = best("errands")
    return (errands.moves, errands.count, firm.moves, best("thin-ice").moves)


def colours():
    switchback, seasons = maze("switchback"), maze("four-seasons")
    [route] = best("switchback").routes
    assert len(set(route.places)) == switchback.size == seasons.size == 9
    assert shortest_routes(replace(switchback, rules=Rules())).moves == 2
    return len(route.branches), seasons.size - 1, len(seasons.branches), best("four-seasons").moves


def states():
    return maze("switchback").size, graph_of(maze("switchback")).size


def backwards():
    [animation] = get_tool("maze", "backwards").run(maze("switchback"), {}).animations
    assert animation.last < best("switchback").moves
    return ()


def trails():
    envelope = maze("envelope")
    bottom = max(node.at[1] for node in envelope.nodes)
    assert [envelope.nodes[place].at[1] for place in odd_nodes(envelope)] == [bottom, bottom]
    return ()


def euler():
    city = maze("seven-bridges")
    assert (len(city.branches), len(odd_nodes(city))) == (7, 4)
    for bridge in range(7):
        assert (
            len(fewest_trails(without(city, bridge))) == len(pieces_of(without(city, bridge))) == 1
        )
    return ()


def repeats():
    garden = maze("chevening")
    odd, found = len(odd_nodes(garden)), fewest_repeats(garden)
    assert odd == garden.size
    assert len(set(found.branches)) == len(found.branches) == (odd - 2) // 2
    return odd, len(fewest_trails(garden)), len(found.branches), len(garden.branches), odd - 2


def corridors():
    lanes = without(maze("three-lanes"), *SHORT_CUTS)
    assert odd_nodes(lanes) == [lanes.entrance, *lanes.goals]
    return ()


def trap():
    pool = maze("whirlpool")
    helpful = set()
    for number, branch in enumerate(pool.branches):
        branches = (*without(pool, number).branches, branch._replace(one_way=False))
        if len(distances(graph_of(replace(pool, branches=branches)))) > 6:
            helpful.add(pool.name(branch.head) + pool.name(branch.tail))
    assert (best("whirlpool").moves, helpful) == (None, {"BC", "EF", "HI"})
    return (len(distances(graph_of(pool))),)


def ferry():
    def solved(puzzle):
        far = transfers.reach(puzzle)
        return len(far), transfers.shortest(puzzle, far)

    states, route = solved(transfers.ferry_of(maze("wolf-goat-cabbage"), 1))
    assert (route[3][1], route[4][1]) == (1, 0)
    trapped, nothing = solved(transfers.ferry_of(maze("hungry-goat"), 1))
    assert not nothing
    assert all(solved(transfers.ferry_of(without(maze("hungry-goat"), n), 1))[1] for n in range(3))
    assert not solved(transfers.Jugs((6, 4), 3))[1]
    pourings = len(solved(transfers.Jugs((5, 3), 4))[1]) - 1
    return states, len(route) - 1, trapped, 5, 3, 4, pourings, 6


def doors():
    narrows = maze("narrows")
    named = [spelt(narrows, branch[:2]) for branch in narrows.branches]
    assert route_past(narrows, [named.index("E-H"), named.index("G-J")]) is None
    return (len(routes_and_doors(narrows).doors),)


def round_trip():
    game, lanes = maze("icosian"), maze("three-lanes")
    assert nx.is_isomorphic(nx.Graph(b[:2] for b in game.branches), nx.dodecahedral_graph())
    assert all(round_trips.settle(without(game, n)).trip for n in range(len(game.branches)))
    assert round_trips.settle(lanes).trip
    assert all(round_trips.settle(without(lanes, n)) == (None, None, True) for n in SHORT_CUTS)
    bare = without(lanes, *SHORT_CUTS)
    removed = round_trips.settle(bare).removed
    assert spelt(lanes, removed) == "A-G"
    return game.size, len(removed), len(round_trips.pieces_without(bare, removed))


def matrix():
    entries = graph_of(maze("roundabout")).matrix()
    assert maze("eight-nodes").size == 8
    return entries[1][2], entries[2][2]


def multiply():
    eight = maze("eight-nodes")
    square = power(graph_of(eight).matrix(), 2)
    assert [square[n][n] for n in range(8)] == [len(ends) for ends in ends_at(eight)]
    assert square[eight.place("2")][eight.place("5")]
    return 2, 5


def powers():
    eight, found = maze("eight-nodes"), best("eight-nodes")
    assert nx.is_bipartite(nx.Graph(branch[:2] for branch in eight.branches))
    assert not any(walks("eight-nodes", length) for length in range(0, 13, 2))
    return eight.name(eight.entrance), eight.name(eight.goals[0]), found.moves, found.count


def one_way():
    eight = maze("eight-nodes-one-way")
    [arrow] = (branch for branch in eight.branches if branch.one_way)
    assert not any(row[arrow.tail] for row in graph_of(eight).matrix())
    return eight.name(arrow.tail), eight.name(arrow.head)


def large():
    counts = [walks("chevening", length) for length in range(50)]
    inexact = next(length for length, count in enumerate(counts) if float(count) != count)
    overflowing = next(length for length, count in enumerate(counts) if count >= 2**63)
    assert 2.9 < counts[-1] / counts[-2] < 3
    digits = len(str(walks("braided-40", 1000)))
    return 6, 10, 20, counts[6], counts[10], counts[20], inexact, overflowing, 1000, digits


def challenge():
    summit, found = maze("false-summit"), best("false-summit")
    assert not any(walks("false-summit", length) for length in range(found.moves))
    assert all(len(set(route.places)) < len(route.places) for route in found.routes)
    colourless = shortest_routes(replace(summit, rules=Rules())).moves
    lengths = range(found.moves - 1, found.moves + 3)
    counts = walks("false-summit", found.moves), walks("false-summit", found.moves + 1)
    return colourless, graph_of(summit).size, *lengths, *counts


FACTS = {
    check.__name__.replace("_", "-"): check
    for check in (
        *(shortest, wave, filling, chance, hand, islands, chevening, network, tremaux, ore, race),
        *(
            chalk_opening,
            rules_opening,
            further_rules,
            colours,
            states,
            backwards,
            trails,
            euler,
            repeats,
        ),
        *(no_forks, corridors, trap, ferry, doors, round_trip),
        *(matrix, multiply, powers, one_way, large, challenge),
    )
}


def sections(language):
    with translation.override(language):
        return {part.id: part.text for chapter in chapters_of("maze") for part in chapter.sections}


def prose(text):
    return re.sub(r"```.*|\$.*?\$|\{term=.*?\}", "", text)


@pytest.mark.parametrize("section", sections("en"))
def test_a_section_prints_the_numbers_that_the_engines_give(section):
    expected = {str(value) for value in FACTS.get(section, tuple)()}
    for language in ("en", "ru"):
        printed = NUMBER.findall(prose(sections(language)[section]))
        assert {re.sub(r"[,\s]", "", number) for number in printed} - YEARS == expected


def test_every_check_has_its_section():
    assert FACTS.keys() <= sections("en").keys()


def test_both_languages_have_the_same_figures_and_answers():
    def blocks(language):
        return {name: re.findall("```.+", text) for name, text in sections(language).items()}

    assert blocks("en") == blocks("ru")
