"""An explanation, which a teacher marks.

The answer is `{"text": [piece, ...], "attached": [key, ...]}`. The text comes in pieces because no
string in an answer may be long. The keys name the pupil's boards and photographs.
"""

import re
from typing import NamedTuple

from django.utils.safestring import SafeString

from puzzles.engines.messages import Json, _, notice
from puzzles.exercises import Instance, Mark, Verdict
from puzzles.exercises.answers import as_dict, as_list, unreadable
from puzzles.exercises.marks import Malformed
from recreations.articles import markdown
from recreations.learning.questions.base import Question, in_readers_language
from recreations.sheets.blocks import Block

MAX_LENGTH = 8000
MAX_ATTACHED = 4
PRINTED_LINES = 6
TIMES = re.compile(r"(?<=[\w)])\*+(?=[\w(])")


def as_markup(text: str) -> SafeString:
    """Its writer may never have met Markdown, in which 2*3*4 would read as 234."""
    return markdown.render_text(TIMES.sub(lambda stars: "∗" * len(stars[0]), text))


class Writing(NamedTuple):
    text: str
    attached: list[str]

    @classmethod
    def of(cls, answer: object) -> "Writing":
        """Raises Malformed."""
        parts = {} if answer is None else as_dict(answer)
        pieces, attached = as_list(parts.get("text", [])), as_list(parts.get("attached", []))
        if not all(isinstance(each, str) for each in (*pieces, *attached)):
            raise unreadable()
        return cls("".join(pieces).strip(), attached)


class Explain(Question):
    name = "sheet.explain"
    title = _("Explain why")
    summary = _("A written explanation, which the teacher marks.")
    widget = "exercises/explain"

    def read(self, blocks: list[Block]) -> Instance:
        return {"public": {}, "private": {"model": [block.why for block in blocks]}}

    def public(self, instance: Instance) -> Json:
        return {"max_length": MAX_LENGTH}

    def model_answer(self, instance: Instance) -> str:
        """In Markdown. It may be empty."""
        return str(in_readers_language(instance["private"]["model"]))

    def judge(self, instance: Instance, answer: object) -> Mark:
        writing = Writing.of(answer)
        if not (writing.text or writing.attached):
            raise Malformed("unanswered", _("Write something first."))
        if len(writing.text) > MAX_LENGTH:
            raise Malformed("too-long", _("Shorten it to %(limit)s characters."), limit=MAX_LENGTH)
        if len(writing.attached) > MAX_ATTACHED:
            raise unreadable()
        return Mark(Verdict.RECEIVED, notice("written", _("You can still change it.")))

    def meaning(self, instance: Instance, answer: object) -> object:
        return Writing.of(answer)

    def printed(self, instance: Instance, *, solved: bool) -> Json:
        if solved:
            return {"why": markdown.render_text(self.model_answer(instance))}
        return {"lines": range(PRINTED_LINES)}
