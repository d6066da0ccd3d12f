"""A number or a word that marks itself. The answer is the text as it was typed."""

import re
from typing import Any

from puzzles.engines.messages import Json, _, notice
from puzzles.exercises import Instance, Mark
from puzzles.exercises.answers import unanswered, unreadable
from puzzles.exercises.marks import Malformed, right, wrong
from recreations.articles import markdown
from recreations.learning.questions import typed
from recreations.learning.questions.base import Question, in_readers_language
from recreations.sheets.blocks import Block

NUMBER_AND_UNIT = re.compile(r"-?\d[\d .,/]* [^\W\d]{2}.*")


class ShortAnswer(Question):
    name = "sheet.answer"
    title = _("Short answer")
    summary = _("A number or a word, which is marked at once.")
    widget = "exercises/short-answer"

    def read(self, blocks: list[Block]) -> Instance:
        private = {
            "accepted": [block.accepted for block in blocks],
            "why": [block.why for block in blocks],
        }
        return {"public": {}, "private": private}

    def judge(self, instance: Instance, answer: object) -> Mark:
        text = _text(answer)
        accepted = [each for version in instance["private"]["accepted"] for each in version]
        if any(typed.matches(text, each) for each in accepted):
            return right()
        if NUMBER_AND_UNIT.fullmatch(typed.plain(text)) and all(map(typed.numbers, accepted)):
            raise Malformed("unit", _("Write the number alone, without words."))
        return wrong(notice("other-answer", _("The answer is something else.")), {})

    def meaning(self, instance: Instance, answer: object) -> object:
        text = _text(answer)
        return typed.numbers(text) or typed.plain(text)

    def replay(self, instance: Instance, answer: Any) -> Json | None:
        why = in_readers_language(instance["private"]["why"])
        return {"why": markdown.render_text(why)} if why else None

    def solution(self, instance: Instance) -> Any:
        return in_readers_language(instance["private"]["accepted"])[0]

    def printed(self, instance: Instance, *, solved: bool) -> Json:
        if not solved:
            return {"is_written": True}
        accepted, why = (
            in_readers_language(instance["private"][each]) for each in ("accepted", "why")
        )
        return {"accepted": accepted, "why": markdown.render_text(why)}


def _text(answer: object) -> str:
    if type(answer) in (int, float):
        return str(answer)
    if answer is not None and not isinstance(answer, str):
        raise unreadable()
    if not answer or not typed.plain(answer):
        raise unanswered()
    return answer
