"""The boards on which a construction or a proof is drawn, by finger and by keyboard."""

import pytest
from playwright.sync_api import expect

from puzzles.exercises import TYPES
from puzzles.subjects.maze.engine import transfers
from puzzles.subjects.maze.engine.transfers import Jugs
from puzzles.subjects.maze.exercises.river_crossing import puzzle_of
from tests.browser.maze.test_exercises import check, practise, start_again, tap
from tests.recreations.classroom.factories import practice_instance

pytestmark = [pytest.mark.browser, pytest.mark.slow, pytest.mark.exhaustive]


def choose(page, side):
    page.locator(f"[data-side={side}]").click()


def draw_routes_and_doors(page, answer):
    tap(page, "branch", *(branch for route in answer["routes"] for branch in route))
    page.get_by_role("button", name="Doors:").click()
    tap(page, "branch", *answer["doors"])


def draw_route_or_trap(page, answer):
    choose(page, *answer)
    tap(page, "branch", *answer.get("route", []))
    for place, colour in answer.get("trap", []):
        if colour:
            page.locator(f"[data-colour={colour}]").click()
        tap(page, "place", place)


def make_move(page, puzzle, state, after):
    changed = [n for n, (old, new) in enumerate(zip(state, after, strict=True)) if old != new]
    if isinstance(puzzle, Jugs):
        source = next((n for n in changed if after[n] < state[n]), -1)
        for end in (source, next((n for n in changed if after[n] > state[n]), -2)):
            page.locator(f"[data-jug='{end}']").click()
    else:
        for passenger in changed[:-1]:
            page.locator(f"[data-passenger='{passenger}']").click()
        page.locator(".maze-boat").click()


def go_back_to(page, name):
    board = page.locator(".maze-growing maze-board")
    board.get_by_text(name, exact=True).scroll_into_view_if_needed()
    box = board.get_by_text(name, exact=True).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def find_states(page, puzzle, states):
    """Each is found from an earlier one, which is first tapped in the network."""
    for number, after in enumerate(states[1:], 1):
        state = next(s for s in states[:number] if after in (to for _k, to in puzzle.moves(s)))
        go_back_to(page, puzzle.name(state))
        make_move(page, puzzle, state, after)


def test_routes_and_doors(new_page):
    page = new_page(phone=True)
    solution, _wrong = practise(page, "routes-and-doors", 3)
    draw_routes_and_doors(page, solution | {"doors": solution["doors"][1:]})
    expect(check(page, "wrong")).to_contain_text("passes none of your doors")
    expect(page.locator(".maze-answer [data-term=route]")).to_be_visible()
    tap(page, "branch", solution["doors"][0])
    check(page, "right")
    expect(page.locator(".maze-answer [data-term=dead-end]")).to_be_attached()


@pytest.mark.parametrize("level", [1, 3])
def test_a_route_or_a_trap(new_page, level):
    page = new_page(phone=True)
    solution, wrong = practise(page, "route-or-trap", level)
    draw_route_or_trap(page, wrong[0])
    check(page, "wrong")
    start_again(page)
    draw_route_or_trap(page, solution)
    check(page, "right")


def test_a_trip_and_removed_nodes(new_page):
    page = new_page(phone=True)
    solution, _wrong = practise(page, "visit-every-node", 2)
    choose(page, "removed")
    page.locator(".maze-answer maze-board").press("Space")
    expect(page.locator(".maze-answer .readout")).to_have_text("Nodes removed: 1. Pieces left: 1.")
    check(page, "wrong")
    start_again(page)
    choose(page, *solution)
    tap(page, "place", *next(iter(solution.values())))
    check(page, "right")


def test_the_states_found_on_one_side_are_the_proof_on_the_other(new_page):
    page = new_page(phone=True)
    solution, _wrong = practise(page, "river-crossing", 1)
    [(side, states)] = solution.items()
    puzzle = puzzle_of(practice_instance("maze.river-crossing"))
    find_states(page, puzzle, [tuple(state) for state in states[:3]])
    choose(page, "trap")
    expect(check(page, "wrong")).to_contain_text("A move leads out")
    find_states(page, puzzle, [tuple(state) for state in states])
    choose(page, side)
    check(page, "right")


def test_the_browsers_moves_are_the_engines(new_page):
    page, exercise = new_page(), TYPES["maze.river-crossing"]
    page.goto("/practice/")
    script = """async ([puzzle, known]) => {
        const { grown } = await importStatic("maze/exercises/transfers.js");
        const { nodes, branches } = grown(puzzle, known).network;
        return branches.map(({ tail, head }) => [nodes[tail].name, nodes[head].name]);
    }"""
    for instance in (exercise.generate(seed, 1 + seed % 3) for seed in range(24)):
        far = transfers.reach(puzzle := puzzle_of(instance))
        network = transfers.network_of(puzzle, far)
        pairs = [list(map(network.name, branch[:2])) for branch in network.branches]
        known = list(map(list, far))
        assert sorted(page.evaluate(script, [instance["public"], known])) == sorted(pairs)


def test_lost_inside(new_page):
    page = new_page(phone=True)
    solution, _wrong = practise(page, "lost-inside")
    board, readout = page.locator(".maze-answer maze-board"), page.locator(".maze-answer .readout")
    expect(readout).to_have_text("Round 1. You are at home.")
    for way in solution:
        board.press(str(way + 1))
    expect(readout).to_have_text("Here is the exit!")
    check(page, "right")
    expect(page.locator(".maze-answer [data-term=goal]")).to_be_visible()
