import pytest
from hypothesis import example, given, settings

from puzzles.engines.context import RunContext
from puzzles.subjects.maze.engine import formats
from puzzles.subjects.maze.engine.generators.grids import generate_grid
from puzzles.subjects.maze.engine.grid_survey import GridSurvey
from puzzles.subjects.maze.engine.survey import survey, try_hands
from tests.puzzles.subjects.maze.engine.samples import grids


@pytest.mark.slow
@settings(max_examples=400)
@given(grids(most=12))
@example(formats.parse("S#...#...\n.#.#.#.#.\n.#...#..G"))  # a bare ring, and one with a goal
@example(generate_grid(20, 30, "even", 0, 1))
def test_counting_a_grid_agrees_with_building_its_network(grid):
    hands, walk = try_hands(grid, RunContext())
    surveyor = GridSurvey(grid)
    assert surveyor.survey() == survey(grid)._replace(hands=hands)
    assert surveyor.right_hand(hands.right_steps).tolist() == walk.places
