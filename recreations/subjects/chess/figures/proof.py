"""A figure on which the reader draws a construction or a proof, as in the exercise."""

from typing import Any
from urllib.parse import urlencode

from django.templatetags.static import static
from django.urls import reverse

from puzzles.analyses.examples import get_example
from puzzles.exercises import TYPES
from puzzles.subjects.chess.engine.proofs.corner import CornerGame
from recreations.articles.figures import figure


@figure("chess.proof")
def proof(task: str, example: str, **params: str) -> dict[str, Any]:
    exercise, puzzle = TYPES[f"chess.{task}"], get_example(f"chess/{example}").open()
    instance = exercise.challenge(puzzle, params)
    public, solution = exercise.public(instance), exercise.solution(instance)
    replies = None
    if task == "corner-game":
        game = CornerGame(puzzle.diagram, public["piece"], public["corner"])
        replies = {at.name: game.best_move(at).name for at in game.moves if game.moves[at]}
    address = urlencode({"example": example, "ask": exercise.name})
    return {
        "picture": exercise.picture(instance),
        "lab": f"{reverse('labs:lab', args=['chess'])}?{address}",
        "data": {
            "widget": static(f"{exercise.widget}.js"),
            "puzzle": public,
            "solution": solution,
            "replay": exercise.replay(instance, solution),
            "replies": replies,
        },
    }
