"""The facts by which the gallery can be filtered."""

from collections.abc import Iterator

from puzzles.analyses.findings import NAMED, PERIOD
from puzzles.analyses.subject import Ask
from puzzles.engines.messages import _

FINDINGS = {
    "still": _("Stands still"),
    "oscillator": _("Oscillates"),
    "spaceship": _("Travels"),
    "ash": _("Leaves debris and ships"),
    "dies": _("Dies out"),
    "growth": _("Grows for ever"),
    "long-lived": _("Lives 1,000 generations or more"),
}


def find(ask: Ask) -> Iterator[str]:
    fate = ask("life.fate")
    if not fate.get("proved"):
        return
    yield fate["fate"]
    if fate["fate"] in {"oscillator", "spaceship", "growth"} and fate["period"]:
        yield f"{PERIOD}{fate['period']}"
    if int(fate["settles"] or 0) >= 1000:
        yield "long-lived"
    if fate["settles"] == "0" and len(fate["objects"]) == 1 and fate["objects"][0]["name"]:
        yield NAMED + fate["objects"][0]["name"]
