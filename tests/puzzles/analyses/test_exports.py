"""Every export opens, with no settings, as the puzzle that it was made from."""

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.analyses import InputError
from puzzles.analyses.examples import get_example
from puzzles.analyses.registry import get_subject
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.maze.engine import formats as maze_formats
from puzzles.subjects.maze.engine.generators.grids import generate_grid
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.routes import shortest_routes
from tests.puzzles.subjects.life.engine.strategies import grids, patterns, two_state_laws

TABLE = "@RULE Spark\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n"


def reopened(kind, puzzle):
    """By format, for those that can hold the puzzle. A maze's pictures are not meant to."""
    subject, found = get_subject(kind), {}
    for name, export in subject.exports.items():
        if kind == "maze" and export.content_type.startswith("image/"):
            continue
        try:
            written = export.write(puzzle)
        except InputError:
            continue
        found[name] = subject.open(written, {}, [])
    assert found
    return found


@settings(max_examples=15)
@given(patterns() | patterns(two_state_laws, grids))
def test_a_pattern(pattern):
    for name, again in reopened("life", pattern).items():
        assert again == pattern, name


@pytest.mark.parametrize(
    "given_settings",
    [{"rule": "B36/S23"}, {"rule": ":T9,9"}, {"rule_table": TABLE}],
    ids=["rule", "grid", "table"],
)
def test_a_pattern_that_was_opened_with_a_rule(given_settings):
    pattern = get_subject("life").open("bo$2bo$3o!", given_settings, [])
    found = reopened("life", pattern)
    assert len(found) == len(get_subject("life").exports)
    for name, again in found.items():
        assert (again.cells(), again.rule.to_json()) == (pattern.cells(), pattern.rule.to_json()), (
            name
        )


@st.composite
def games(draw):
    fens = [
        chess.STARTING_FEN,
        "r3k2r/1P6/8/8/3p4/8/4P3/R3K2R w KQkq - 0 1",
        "7K/8/k1P5/7p/8/8/8/8 b",
    ]
    board = chess.Board(draw(st.sampled_from(fens)))
    for choice in draw(st.lists(st.integers(0, 200), max_size=12)):
        if legal := list(board.legal_moves):
            board.push(legal[choice % len(legal)])
    return Puzzle.of(board)


@settings(max_examples=40)
@given(games())
def test_a_game(game):
    for name, again in reopened("chess", game).items():
        assert again.board().epd() == game.board().epd(), name
        if name in {"pgn", "russian"}:
            assert (again.fen, again.moves) == (game.fen, game.moves), name


def test_a_drawn_board_keeps_the_turn_and_the_rights():
    game = get_subject("chess").open("r3k3/8/8/8/3p4/8/4P3/4K2R w Kq - 0 1 1. e4", {}, [])
    assert reopened("chess", game)["board"].board().epd().endswith("b Kq e3")


def routes(maze):
    found = shortest_routes(maze)
    return found.moves, found.count


@settings(max_examples=10)
@given(st.integers(2, 5), st.integers(2, 5), st.integers(0, 3), st.integers(0, 1000))
def test_a_grid(rows, columns, loops, seed):
    grid = maze_formats.parse(maze_formats.write(generate_grid(rows, columns, "even", loops, seed)))
    for name, again in reopened("maze", grid).items():
        assert routes(again) == routes(grid), name


@settings(max_examples=25)
@given(st.data())
def test_a_network_with_chosen_ends(data):
    names = st.sampled_from("PQRUVW")
    branches = data.draw(
        st.lists(st.tuples(names, st.sampled_from(["--", "->"]), names), min_size=2, max_size=8)
    )
    used = st.sampled_from(sorted({name for branch in branches for name in branch[::2]}))
    ends = {"entrance": [data.draw(used)], "goal": [data.draw(used)]}
    maze = get_subject("maze").open("\n".join(map(" ".join, branches)), ends, [])
    for name, again in reopened("maze", maze).items():
        assert graph_of(again).size == graph_of(maze).size, name
        assert [*map(again.name, again.entrances)] == ends["entrance"], name
        assert [*map(again.name, again.goals)] == ends["goal"], name
        assert routes(again) == routes(maze), name


@pytest.mark.parametrize(
    "example", ["chevening", "roundabout", "switchback", "four-seasons", "errands", "thin-ice"]
)
def test_a_maze_with_its_rules(example):
    maze = get_example(f"maze/{example}").open()
    for name, again in reopened("maze", maze).items():
        assert routes(again) == routes(maze), name
