"""A question for every analysis, as a newcomer would first ask it: the form's own values."""

from puzzles.analyses.registry import all_analyses

USUAL = {"maze": "chevening", "life": "glider", "chess": "reti"}
SPECIAL = {
    "chess.distances": ("knight-corner", {}),
    "chess.formula": ("king-e1", {}),
    "chess.game": ("fools-mate", {}),
    "chess.knight-swap": ("guarini", {}),
    "chess.metric": ("king-e1", {}),
    "chess.paths": ("king-e1", {}),
    "chess.problem": ("helpmate", {}),
    "chess.review": ("moscow", {}),
    "chess.shortest-mate": ("helpmate", {}),
    "life.collisions": ("block", {}),
    "life.factory": ("spaceship-synthesis", {}),
    "maze.ferry": ("wolf-goat-cabbage", {}),
    "maze.states": ("switchback", {}),
}


def first_questions():
    """(analysis, the example's name, parameters)"""
    for analysis in all_analyses():
        slug, params = SPECIAL.get(analysis.name, (USUAL[analysis.kind], {}))
        shown = {
            param.name: param.example for param in analysis.params if param.example is not None
        }
        yield analysis, f"{analysis.kind}/{slug}", shown | params
