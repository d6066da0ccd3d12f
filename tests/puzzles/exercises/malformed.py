"""Near misses of each type's answer format, which must be refused without costing an attempt."""

from puzzles.subjects.chess.exercises import boards
from puzzles.subjects.maze.exercises.river_crossing import puzzle_of
from puzzles.subjects.maze.exercises.tremaux import MAX_WAYS


def _pieces(instance):
    return boards.names(boards.diagram_of(instance).pieces)


def _of_a_game(instance, moves):
    return [[], moves[:-1], [*moves, moves[-1]], ["a1b8"], ["0000"]]


def _of_ways(instance, ways):
    return [[], [MAX_WAYS], ways[:-1]]


def _of_a_colony(instance, cells):
    return [[], [[-1, 0]], [[0, 0, 0]], ["1,1"], [[0.5, 1]]]


# By a type's name, or else by its widget. Each is given an instance and its solution.
NEAR_MISSES = {
    "chess/exercises/play": _of_a_game,
    "chess.block-routes": lambda it, _: [[], it["public"]["open"], [it["public"]["end"]]],
    "chess.catch-the-pawn": lambda it, _: [[], _pieces(it)[:1]],
    "chess.circle": lambda it, _: [[], ["z9"], [it["private"]["start"]]],
    "chess.corresponding-king": lambda it, _: [[], it["public"]["open"][:2], _pieces(it)[:1]],
    "chess.corner-game": lambda it, _: [{"moves": []}, {"moves": [it["public"]["start"]]}],
    "chess.dominoes": lambda *_: [{"tiling": []}, {"tiling": [["a1"]]}, {"crowded": ["a0"]}],
    "chess.knight-swap": lambda *_: [{"moves": ["a1"]}, {"ring": []}, {"ring": ["a1"] * 3}],
    "chess.knights-tour": lambda *_: [{"tour": []}, {"tour": ["a1"], "removed": ["a1"]}],
    "chess.peaceful": lambda _, best: [best | {"groups": None}, best | {"groups": best["pieces"]}],
    "chess.route-table": lambda it, table: [
        {},
        *(table | {it["public"]["end"]: typed} for typed in ("", "many", 1.5)),
    ],
    "chess.shortest-by-ruler": lambda _, route: [[], route[:-1], ["a0"]],
    "life/exercises/cells": _of_a_colony,
    "life.call-its-fate": lambda _, fate: [{}, fate | {"fate": "grows"}],
    "life.discover-law": lambda *_: [
        {"birth": [3]},
        {"birth": [0], "survival": []},
        {"birth": [3], "survival": [9]},
    ],
    "life.infection": lambda *_: [
        *({"start": cells} for cells in (None, [], [[0, 0]])),
        {"perimeter": {"sides": [], "most": 4}},
        {"perimeter": {"sides": [[1, 1, 3, 1]], "most": 4}},
        {"perimeter": {"sides": [[1, 1, 2, 1]], "most": ""}},
    ],
    "life.line-rule": lambda *_: [{}, {"live": [], "cells": []}, {"live": [8], "cells": [[0, 0]]}],
    "life.next-generation": lambda *_: [[], ["-1,0"], [[1, 1]], "1,1"],
    "maze.colour-route": lambda _, route: [[], [-1], route[:1]],
    "maze.count-walks": lambda _, table: [
        {"rows": table["rows"][:-1]},
        {"rows": [*table["rows"][:-1], ["x"] * len(table["rows"][0])]},
    ],
    "maze.defeat-the-hand": lambda *_: [[], [0], [1]],
    "maze.draw-network": lambda *_: [[], ["AA"], ["A"], ["AZ"]],
    "maze.fewest-strokes": lambda *_: [[], [[]], [[0]], [[0, -1]]],
    "maze.lost-inside": _of_ways,
    "maze.recolour": lambda *_: [{}, {"0": "mauve"}, {"-1": "red"}],
    "maze.right-hand": lambda _, walk: [walk[:-1], walk[1:], [walk[0], walk[0]]],
    "maze.river-crossing": lambda it, _: [
        {},
        {"trap": []},
        {"trap": [[0]]},
        {"route": [puzzle_of(it).start]},
    ],
    "maze.route-or-trap": lambda *_: [
        {},
        {"route": []},
        *({"trap": trap} for trap in ([], [0], [[0, "mauve"]])),
    ],
    "maze.routes-and-doors": lambda _, both: [
        {},
        *(both | part for part in ({"doors": []}, {"routes": []}, {"doors": [-1]})),
    ],
    "maze.shortest-route": lambda _, route: [[], route[:1], [route[0], "no such place"], route[0]],
    "maze.tremaux": _of_ways,
    "maze.visit-every-node": lambda *_: [
        {},
        {"trip": []},
        {"trip": [0]},
        {"removed": []},
        {"removed": [-1]},
    ],
}


def malformed_answers(exercise, instance):
    make = NEAR_MISSES.get(exercise.name) or NEAR_MISSES.get(exercise.widget)
    return make(instance, exercise.solution(instance)) if make else []
