"""What the engines can prove about a puzzle in a few seconds, as names to filter the gallery by."""

from typing import Any

from puzzles.analyses.registry import get_analysis, get_subject
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, MessageError, OutOfBudget
from puzzles.subjects import KINDS

# For each question, so that a larger budget finds more: 20 seconds of the usual 300.
SHARE_OF_TIME = 1 / 15
PERIOD = "period-"
NAMED = "named-"
"""Before the key of a well-known thing that the puzzle is."""


def all_findings() -> dict[str, str]:
    """Every subject's, with their labels."""
    return {name: label for kind in KINDS for name, label in get_subject(kind).findings.items()}


def examine(ctx: RunContext, puzzle: Any, kind: str) -> Json:
    def ask(name: str, **given: object) -> Json:
        """Nothing, for a question that does not fit the puzzle or takes too long."""
        analysis = get_analysis(name)
        brief = RunContext(ctx.seconds * SHARE_OF_TIME, ctx.memory, artifacts=ctx.artifacts)
        try:
            return analysis.run(puzzle, analysis.clean(given)[1], brief)
        except MessageError as error:
            brief.cut_short |= isinstance(error, OutOfBudget)
            return {}
        finally:
            ctx.cut_short |= brief.cut_short

    findings = list(get_subject(kind).find(ask))
    return {"findings": findings, "complete": not ctx.cut_short}
