"""The facts by which the gallery can be filtered."""

from collections.abc import Iterator

from puzzles.analyses.subject import Ask
from puzzles.engines.messages import _

FINDINGS = {
    "win": _("The side to move wins"),
    "draw": _("A draw"),
    "loss": _("The side to move loses"),
    "one-winning-move": _("One winning move"),
    "one-saving-move": _("One saving move"),
}


def find(ask: Ask) -> Iterator[str]:
    ending = ask("chess.ending", effort="brief")
    outcome = ending.get("outcome", "unknown")
    if outcome == "unknown" or not ending["moves"]:
        return
    yield outcome
    is_only = len(ending["keeping"]) == 1 and "unknown" not in ending["moves"].values()
    if is_only and outcome != "loss" and len(ending["moves"]) > 1:
        yield "one-winning-move" if outcome == "win" else "one-saving-move"
