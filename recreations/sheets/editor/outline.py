"""A sheet as the editor's script holds it: steps, and their blocks split into fields."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import Any

from rest_framework import serializers

from puzzles.engines.messages import Json
from recreations.sheets.blocks import CHECKS, CHOICE, RULE
from recreations.sheets.document import FRONT_MATTER, Block, Document, Step, write


class Text(serializers.CharField):
    """As it was typed, but for what no database can hold."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(allow_blank=True, trim_whitespace=False, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        return re.sub("[\0\ud800-\udfff]", "\ufffd", super().to_internal_value(data))


class BlockSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(["text", *CHECKS])
    names = serializers.ListField(child=Text())
    options = serializers.DictField(child=Text())
    body = Text()
    wording = Text()
    choices = serializers.ListField(child=Text())
    accepted = serializers.ListField(child=Text())
    why = Text()


class StepSerializer(serializers.Serializer[Any]):
    title = Text()
    continues = serializers.BooleanField()
    blocks = BlockSerializer(many=True)


class OutlineSerializer(serializers.Serializer[Any]):
    title = Text()
    front_matter = Text()
    steps = StepSerializer(many=True, allow_empty=False)


def steps_of(document: Document) -> list[Step]:
    """The editor counts the introduction as step 0."""
    return [Step(0, "", 1, document.intro), *document.steps]


def outline_of(document: Document, source: str) -> Json:
    front_matter = FRONT_MATTER.match(source.removeprefix("\ufeff").replace("\r\n", "\n"))
    steps = [
        {"title": step.title, "continues": step.continues, "blocks": [*map(_json, step.blocks)]}
        for step in steps_of(document)
    ]
    return {
        "title": document.title,
        "front_matter": front_matter[0] if front_matter else "",
        "steps": steps,
    }


def source_of(outline: Json) -> str:
    steps = [
        Step(number, step["title"], 0, [*map(_block, step["blocks"])], step["continues"])
        for number, step in enumerate(outline["steps"])
    ]
    front_matter = outline["front_matter"] and f"{outline['front_matter'].rstrip()}\n\n"
    return str(front_matter + written(outline["title"], steps))


def written(title: str, steps: list[Step]) -> str:
    """A step that was moved, or lost its neighbour, gets a heading of its own."""
    headed = [
        replace(step, continues=step.continues and _reads_as_continuation(before, step))
        for before, step in pairwise(steps)
    ]
    return write(Document(title, steps[0].blocks, headed))


def _reads_as_continuation(before: Step, step: Step) -> bool:
    if not (before.question and step.question and before.title == step.title):
        return False
    lead = step.blocks[: step.blocks.index(step.question)]
    is_closed = before.blocks[-1].is_question or before.blocks[-1].kind == "teacher"
    return is_closed and not any(block.kind == "teacher" for block in lead)


def _fields(block: Block) -> Json:
    wording = block.body if block.kind == "teacher" else block.wording
    return {
        "wording": wording,
        "choices": block.choices,
        "accepted": block.accepted,
        "why": block.why,
    }


def _json(block: Block) -> Json:
    header = {"kind": block.kind, "names": block.names, "options": block.options}
    return {**header, "body": block.body, **_fields(block)}


def _block(sent: Json) -> Block:
    block = Block(sent["kind"], sent["names"], sent["options"], sent["body"])
    if _fields(block).items() <= sent.items():
        return block
    if block.kind not in ("answer", "explain", "figure", "poll", "predict"):
        return replace(block, body=sent["wording"])
    parts = [_without_rules(sent["wording"])]
    if block.kind in ("poll", "predict"):
        parts = ["\n".join([_without_bullets(parts[0]), *_choice_lines(sent)]).strip()]
    if block.kind == "answer":
        parts.append(_without_rules("\n".join(filter(None, map(str.strip, sent["accepted"])))))
        options = {name: value for name, value in block.options.items() if name != "answer"}
        block = replace(block, options=options)
    if sent["why"].strip():
        parts.append(sent["why"].strip())
    return replace(block, body="\n---\n".join(parts))


def _choice_lines(sent: Json) -> list[str]:
    """A prediction's right choice is named by its place, so its empty ones must stay."""
    choices = [_without_bullets(_without_rules(choice)) for choice in sent["choices"]]
    if sent["kind"] == "poll" and sum(map(bool, choices)) >= 2:
        choices = [choice for choice in choices if choice]
    return [f"- {choice}" for choice in choices]


def _without_rules(text: str) -> str:
    """Dashes would end the field. Markdown draws the same line for underscores."""
    return RULE.sub("___", text.strip())


def _without_bullets(text: str) -> str:
    return CHOICE.sub(lambda bullet: "\\" + bullet[0].lstrip(), text)
