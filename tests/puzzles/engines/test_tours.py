from itertools import combinations, permutations

import networkx as nx
import pytest

from puzzles.engines import tours
from puzzles.engines.messages import OutOfBudget


def splits(graph, removed):
    left = graph.subgraph(set(graph) - set(removed))
    return nx.number_connected_components(left) > max(1, len(removed))


def leaps(rows, columns):
    squares = list(nx.grid_2d_graph(rows, columns))
    return {(a, b): [(c, d) for c, d in squares if abs((a - c) * (b - d)) == 2] for a, b in squares}


def test_small_graphs_agree_with_brute_force():
    atlas = nx.graph_atlas_g()
    for graph in [*atlas[1:53], *atlas[53:209:3], *atlas[209::25]]:
        first, *others = graph
        has_trip = len(graph) > 2 and any(
            nx.is_path(graph, [first, *order, first]) for order in permutations(others)
        )
        trip = tours.round_trip(graph.adj)
        assert (trip is not None) == has_trip
        if trip:
            assert sorted(trip) == list(graph)
            assert nx.is_path(graph, [*trip, first])
            assert tours.is_round_trip(graph.adj, trip)
            assert not tours.is_round_trip(graph.adj, [*trip[:-1], first])
        sets = [list(chosen) for k in range(4) for chosen in combinations(graph, k)]
        proofs = [removed for removed in sets if splits(graph, removed)]
        assert [removed for removed in sets if tours.is_splitting(graph.adj, removed)] == proofs
        assert tours.splitting_set(graph.adj) in (proofs or [None])


def test_a_set_is_found_when_no_piece_is_a_single_node():
    graph = nx.Graph()
    for piece in range(4):
        nx.add_cycle(graph, [(piece, corner) for corner in range(3)])
        graph.add_edges_from((hub, (piece, hub)) for hub in range(3))
    assert sorted(tours.splitting_set(graph.adj)) == [0, 1, 2]
    assert [len(piece) for piece in tours.pieces(graph.adj, [0, 1, 2])] == [3, 3, 3, 3]


def test_petersens_graph_has_neither():
    graph = nx.petersen_graph().adj
    assert tours.round_trip(graph) is None
    assert tours.splitting_set(graph) is None


@pytest.mark.parametrize("sides", [(3, 10), (5, 6), (8, 8)])
def test_boards_with_a_closed_tour(sides):
    assert tours.is_round_trip(leaps(*sides), tours.round_trip(leaps(*sides)))


@pytest.mark.parametrize("sides", [(3, 6), (4, 4), (4, 8), (7, 7)])
def test_boards_that_split(sides):
    assert tours.round_trip(leaps(*sides)) is None
    assert splits(nx.Graph(leaps(*sides)), tours.splitting_set(leaps(*sides)))


def test_a_search_that_is_cut_short_gives_no_verdict():
    for search in (tours.round_trip, tours.splitting_set):
        with pytest.raises(OutOfBudget):
            search(nx.tutte_graph().adj, tries=50)
