"""A vote. The answer is the index of a choice, from 0."""

from puzzles.engines.messages import Json, _, notice
from puzzles.exercises import Instance, Mark, Verdict
from puzzles.exercises.answers import as_index, unanswered
from recreations.articles import markdown
from recreations.learning.questions.base import Question, in_readers_language
from recreations.sheets.blocks import Block


class Poll(Question):
    name = "sheet.poll"
    title = _("Poll")
    summary = _("A vote, with no right or wrong answer.")
    widget = "exercises/poll"

    def read(self, blocks: list[Block]) -> Instance:
        choices = [block.choices for block in blocks]
        return {"public": {"choices": choices}, "private": {}}

    def choices(self, instance: Instance) -> list[str]:
        """In Markdown."""
        return list(in_readers_language(instance["public"]["choices"]))

    def public(self, instance: Instance) -> Json:
        return {"choices": [markdown.render_inline(each) for each in self.choices(instance)]}

    def printed(self, instance: Instance, *, solved: bool) -> Json:
        return {} if solved else self.public(instance)

    def judge(self, instance: Instance, answer: object) -> Mark:
        if answer is None:
            raise unanswered()
        as_index(answer, range(len(self.choices(instance))))
        return Mark(Verdict.RECEIVED, notice("voted", _("You can still change your mind.")))
