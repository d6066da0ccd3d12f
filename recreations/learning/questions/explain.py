"""An explanation, which a teacher marks.

The answer is `{"text": [piece, ...], "attached": [key, ...]}`. The text comes in pieces because no
string in an answer may be long. The keys name the pupil's boards and photographs.
"""

from typing import NamedTuple

from puzzles.engines.messages import Message, _, notice
from puzzles.exercises import Instance, Mark, Verdict
from puzzles.exercises.answers import as_dict, as_list, unreadable
from puzzles.exercises.marks import Malformed
from recreations.learning.questions.base import Block, Question, in_readers_language, section

MAX_LENGTH = 8000
MAX_ATTACHED = 4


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
        return {"public": {}, "private": {"model": [section(block, 1) for block in blocks]}}

    def model_answer(self, instance: Instance) -> str:
        """In Markdown. It may be empty."""
        return in_readers_language(instance["private"]["model"])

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

    def key(self, instance: Instance) -> Message:
        return notice("key", "%(words)s", words=self.model_answer(instance))
