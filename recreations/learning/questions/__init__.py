"""A sheet's own questions, as exercise types: a short answer, a poll, and "explain why"."""

from puzzles.exercises import TYPES, ExerciseType, Instance
from recreations.learning.questions.base import Question
from recreations.learning.questions.explain import Explain
from recreations.learning.questions.poll import Poll
from recreations.learning.questions.short_answer import ShortAnswer
from recreations.sheets.blocks import Block

__all__ = ["QUESTIONS", "Explain", "Poll", "ShortAnswer", "instance_of", "type_named"]

QUESTIONS: dict[str, Question] = {each.name: each for each in (ShortAnswer(), Poll(), Explain())}


def type_named(name: str) -> ExerciseType:
    return QUESTIONS.get(name) or TYPES[name]


def instance_of(block: Block, *twins: Block) -> Instance:
    """`block` is the original, and `twins` its translations in the order of LANGUAGES."""
    return QUESTIONS[f"sheet.{block.kind}"].read([block, *twins])
