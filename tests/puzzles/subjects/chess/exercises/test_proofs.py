"""The five exercises with proofs, against networkx and brute force on small boards."""

from functools import partial
from itertools import chain, combinations, permutations, product
from random import Random

import networkx as nx
import pytest

from puzzles.analyses import analyse
from puzzles.engines.messages import InputError
from puzzles.exercises import LEVELS, TYPES
from puzzles.subjects.chess.engine.formats import read

DOMINOES, PEACEFUL, TOUR, SWAP, CORNER = (
    TYPES[f"chess.{name}"]
    for name in ("dominoes", "peaceful", "knights-tour", "knight-swap", "corner-game")
)


def some_boards(count, width, height, holes):
    random = Random(count)
    for _board in range(count):
        letters = random.sample("#" * holes + "." * (width * height - holes), width * height)
        yield ["".join(letters[at : at + width]) for at in range(0, len(letters), width)]


def posed(exercise, rows, **params):
    return exercise.challenge(read("\n".join(rows)), params)


def letters_of(rows):
    return {
        f"{chr(97 + file)}{rank}": letter
        for rank, row in enumerate(reversed(rows), 1)
        for file, letter in enumerate(row)
        if letter != "#"
    }


def place(name):
    return ord(name[0]) - 97, int(name[1:])


def graph_of(rows, piece):
    """Who attacks whom, from the coordinates alone."""
    graph = nx.empty_graph(letters_of(rows))
    places = set(map(place, graph))
    for one, other in combinations(graph, 2):
        (x, y), (to_x, to_y) = place(one), place(other)
        short, long = sorted([abs(to_x - x), abs(to_y - y)])
        way = {(x + (to_x - x) * n // long, y + (to_y - y) * n // long) for n in range(long)}
        rook, bishop = (way <= places and short == side for side in (0, long))
        if {
            "domino": short + long == 1,
            "king": long == 1,
            "knight": (short, long) == (1, 2),
            "rook": rook,
            "bishop": bishop,
            "queen": rook or bishop,
        }[piece]:
            graph.add_edge(one, other)
    return graph


def subsets(items, most):
    return chain.from_iterable(combinations(items, size) for size in range(1, most + 1))


def is_right(exercise, instance, **answer):
    return exercise.check(instance, answer).verdict == "right"


@pytest.mark.parametrize("exercise", [DOMINOES, TOUR, SWAP, CORNER], ids=lambda each: each.name)
@pytest.mark.parametrize("level", LEVELS)
def test_variants_fall_on_both_sides_and_do_not_say_which(exercise, level):
    instances = [exercise.generate(seed, level) for seed in range(16)]
    sides = [side for instance in instances for side in exercise.solution(instance)]
    assert 3 <= sides.count(sides[0]) <= 13
    assert len({(*each["public"], exercise.prompt(each).template) for each in instances}) == 1


def test_a_board_has_a_tiling_just_when_networkx_matches_every_square():
    for rows in some_boards(60, 5, 4, 4):
        graph, instance = graph_of(rows, "domino"), posed(DOMINOES, rows)
        matching = nx.max_weight_matching(graph)
        can = nx.is_perfect_matching(graph, matching)
        assert ("tiling" in DOMINOES.solution(instance)) == can
        assert is_right(DOMINOES, instance, **DOMINOES.solution(instance))
        assert is_right(DOMINOES, instance, tiling=list(matching)) == can
        assert analyse("chess.dominoes", "\n".join(rows))["most"] == len(matching)


def test_every_crowded_set_is_accepted_and_no_other():
    for rows in some_boards(4, 4, 3, 4):
        graph, instance = graph_of(rows, "domino"), posed(DOMINOES, rows)
        for squares in subsets(graph, 8):
            is_crowded = len({to for at in squares for to in graph[at]}) < len(squares)
            assert is_right(DOMINOES, instance, crowded=squares * 2) == is_crowded


@pytest.mark.parametrize(
    ("tiling", "code"),
    [("a1a2 b1b2 a1b1", "overlap"), ("a1b2 a2b1", "apart"), ("a1a2", "gaps"), ("b1c1", "hole")],
)
def test_a_false_tiling_is_shown_its_flaw(tiling, code):
    answer = {"tiling": [[pair[:2], pair[2:]] for pair in tiling.split()]}
    mark = DOMINOES.check(posed(DOMINOES, ["..#", "..#"]), answer)
    assert (mark.verdict, mark.message.code) == ("wrong", code)
    assert mark.witness["marks"]["rings"]


@pytest.mark.parametrize("piece", ["rook", "bishop", "knight", "king"])
def test_the_most_peaceful_pieces_are_a_largest_independent_set(piece):
    for rows in some_boards(15, 5, 4, 5):
        graph, instance = graph_of(rows, piece), posed(PEACEFUL, rows, piece=piece)
        pieces, most = nx.max_weight_clique(nx.complement(graph), weight=None)
        groups = PEACEFUL.solution(instance)["groups"]
        assert len(groups) == most
        assert is_right(PEACEFUL, instance, pieces=pieces, groups=groups)
        fewer = {"pieces": pieces[1:] * 2, "groups": groups}
        assert PEACEFUL.check(instance, fewer).verdict == "not-best"
        for pair in combinations(list(graph)[:8], 2):
            verdict = PEACEFUL.check(
                instance, {"pieces": pieces, "groups": [*groups, pair]}
            ).verdict
            assert verdict == ("not-best" if graph.has_edge(*pair) else "wrong")


def test_kings_on_a_ring_of_odd_length_have_no_proof():
    rows = ["#..#", ".##.", ".#.#", "#.##"]
    assert nx.is_isomorphic(graph_of(rows, "king"), nx.cycle_graph(7))
    with pytest.raises(InputError, match="No groups"):
        posed(PEACEFUL, rows, piece="king")
    assert not analyse("chess.peaceful", "\n".join(rows), piece="king")["proved"]


@pytest.mark.slow
@pytest.mark.parametrize("piece", [None, "rook", "bishop", "knight", "king"])
def test_the_largest_board_can_be_posed(piece):
    rows = ["." * 26] * 98 + ["##" + "." * 24]
    exercise, params = (PEACEFUL, {"piece": piece}) if piece else (DOMINOES, {})
    instance = posed(exercise, rows, **params)
    assert is_right(exercise, instance, **exercise.solution(instance))


@pytest.mark.parametrize("seed", range(6))
def test_every_tour_and_every_splitting_set_is_accepted(seed):
    instance = TOUR.generate(seed, 1)
    graph = graph_of(instance["public"]["rows"], "knight")
    cycles = list(nx.simple_cycles(graph))
    assert ("tour" in TOUR.solution(instance)) == any(len(each) == len(graph) for each in cycles)
    for cycle in cycles:
        for tour in (cycle, [*cycle, cycle[0]][::-1]):
            assert is_right(TOUR, instance, tour=tour) == (len(cycle) == len(graph))
    for removed in subsets(graph, 3):
        parts = nx.number_connected_components(graph.subgraph(set(graph) - set(removed)))
        assert is_right(TOUR, instance, removed=removed) == (parts > len(removed))


def fewest_moves(graph, start, goal):
    wave, seen, moves = {frozenset(start.items())}, set(), 0
    while wave and frozenset(goal.items()) not in wave:
        seen |= wave
        moves += 1
        wave = {
            position - {(at, piece)} | {(to, piece)}
            for position in wave
            for at, piece in position
            for to in graph[at]
            if to not in dict(position)
        } - seen
    return moves if wave else None


@pytest.mark.parametrize(("seed", "level"), list(product(range(4), LEVELS)))
def test_a_swap_has_a_ring_just_when_no_moves_do_it(seed, level):
    instance = SWAP.generate(seed, level)
    rows, goal = instance["public"]["rows"], instance["public"]["marks"]["goals"]
    graph = graph_of(rows, "knight")
    fewest = fewest_moves(graph, {at: letters_of(rows)[at] for at in goal}, goal)
    assert len(SWAP.solution(instance).get("moves", [])) == (fewest or 0)
    [ring] = nx.cycle_basis(graph)
    for turn in range(len(ring)):
        assert is_right(SWAP, instance, ring=(ring[turn:] + ring[:turn])[::-1]) == (not fewest)
    assert not is_right(SWAP, instance, ring=[ring[1], ring[0], *ring[2:]])


def test_on_a_row_knights_cannot_even_turn():
    instance = posed(SWAP, ["#n#", "###", "N#."])
    assert "ring" in SWAP.solution(instance)
    for ring in permutations(["a1", "b3", "c1"]):
        assert is_right(SWAP, instance, ring=ring)


def mover_loses(moves, square):
    return not any(mover_loses(moves, to) for to in moves[square])


@pytest.mark.parametrize(("letter", "piece"), [("R", "rook"), ("K", "king"), ("Q", "queen")])
def test_a_shading_is_accepted_only_where_the_first_player_loses(letter, piece):
    for rows in (
        [f"..{letter}", "...", "..."],
        [f"#.{letter}", "...", "..#"],
        [f"..{letter}", "..."],
    ):
        graph, instance = graph_of(rows, piece), posed(CORNER, rows)
        moves = {at: [to for to in graph[at] if to[0] <= at[0] and to[1] <= at[1]] for at in graph}
        loses = partial(mover_loses, moves)
        losing, start = sorted(filter(loses, graph)), instance["public"]["start"]
        assert analyse("chess.corner-game", "\n".join(rows))["losing"] == losing
        assert is_right(CORNER, instance, losing=losing) == loses(start)
        assert is_right(CORNER, instance, **CORNER.solution(instance))
        for shaded in subsets(graph, 4):
            if is_right(CORNER, instance, losing=shaded):
                assert start in shaded
                assert all(map(loses, shaded))


def test_the_queens_losing_squares_are_wythoffs_pairs():
    golden = (1 + 5**0.5) / 2
    pairs = {(int(n * golden), int(n * golden) + n) for n in range(10)}
    losing = analyse("chess.corner-game", ("." * 26 + "\n") * 26)["losing"]
    assert {tuple(sorted((file, rank - 1))) for file, rank in map(place, losing)} == pairs
