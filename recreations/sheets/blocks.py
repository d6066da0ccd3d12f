"""The parts of a step, and what each kind of block may say."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from puzzles.engines.messages import InputError, _, excerpt
from puzzles.exercises import LEVELS, TYPES
from recreations.articles.library import chapters_by_name
from recreations.sheets import figures, limits

WORDED = ("answer", "poll", "explain")
"""The questions that have no board."""
QUESTIONS = ("exercise", "challenge", *WORDED)
RULE = re.compile(r"^[ \t]*-{3,}[ \t]*$", re.MULTILINE)
CHOICE = re.compile(r"^ {0,3}[-*+](?:[ \t]+|$)", re.MULTILINE)
YES, NO = ("yes", "true", "1"), ("no", "false", "0")


@dataclass(frozen=True)
class Block:
    kind: str
    """ "text" for prose, else the word that opens its fence."""
    names: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    body: str = ""
    line: int = field(default=0, compare=False)

    @property
    def name(self) -> str:
        return self.names[0] if self.names else ""

    @property
    def is_question(self) -> bool:
        return self.kind in QUESTIONS

    @property
    def points(self) -> int:
        return int(self.options.get("points", self.is_question and self.kind != "poll"))

    @property
    def level(self) -> int | None:
        return int(self.options["level"]) if "level" in self.options else None

    @property
    def is_shared(self) -> bool:
        """Whether all pupils get one variant."""
        return self.options.get("same", "").lower() in YES

    @property
    def topic(self) -> str:
        return self.options.get("topic", "")

    @property
    def wording(self) -> str:
        """What anyone may read: without choices, answers and reasons."""
        if self.kind in ("poll", "predict"):
            return CHOICE.split(self._part(0))[0].strip()
        if self.kind == "teacher":
            return ""
        return self._part(0) if self.kind in ("answer", "explain", "figure") else self.body

    @property
    def choices(self) -> list[str]:
        if self.kind not in ("poll", "predict"):
            return []
        return [choice.strip() for choice in CHOICE.split(self._part(0))[1:]]

    @property
    def accepted(self) -> list[str]:
        if self.kind != "answer":
            return []
        lines = [self.options.get("answer", ""), *self._part(1).split("\n")]
        return [re.sub(r"^[-*] +(?=\D)", "", line.strip()) for line in lines if line.strip()]

    @property
    def why(self) -> str:
        """An answer's reason, a model explanation, or what a prediction or caption reveals."""
        first = {"answer": 2, "explain": 1, "predict": 1, "figure": 1, "poll": 1}.get(self.kind)
        parts = RULE.split(self.body, maxsplit=first) if first else []
        return parts[first].strip() if first and len(parts) > first else ""

    @property
    def asset_key(self) -> str:
        """Names the puzzle or the challenge that it needs, if any."""
        if self.kind == "challenge":
            return f"challenge:{self.name}"
        return self.puzzle and f"puzzle:{self.puzzle}:{self.options.get('revision', '')}"

    @property
    def puzzle(self) -> str:
        return self.name if self.kind == "puzzle" else self.options.get("puzzle", "")

    def fault(self, code: str, template: str, /, **values: str | int) -> InputError:
        return InputError(code, template, line=self.line, **values)

    def _part(self, index: int) -> str:
        parts = RULE.split(self.body)
        return parts[index].strip() if index < len(parts) else ""


def check(block: Block) -> None:
    """Raises InputError. Whether a puzzle or a challenge exists is for `saving` to say."""
    if block.kind == "text":
        return
    CHECKS[block.kind](block)
    _check_number(block, "points", 0, limits.MAX_POINTS)
    _check_number(block, "revision", 1, 10**9 - 1)
    if len(block.topic) > limits.MAX_TITLE_LETTERS:
        raise block.fault("topic", _("The topic is too long."))


def _check_header(block: Block, options: Collection[str] = (), *, is_named: bool = False) -> None:
    if is_named and not block.names:
        raise block.fault("name", _("After “%(kind)s”, say which one."), kind=block.kind)
    known = {*options, *(("points", "topic") if block.is_question else ())}
    for word in [*block.names[is_named:], *(key for key in block.options if key not in known)]:
        if not known:
            words = _("This block takes no options, but has “%(name)s”.")
            raise block.fault("option", words, name=excerpt(word))
        words = _("This block has no option “%(name)s”. It has: %(known)s.")
        raise block.fault("option", words, name=excerpt(word), known=", ".join(sorted(known)))


def _check_number(block: Block, option: str, least: int, most: int) -> None:
    text = block.options.get(option, str(least))
    if not (re.fullmatch(r"[0-9]{1,9}", text) and least <= int(text) <= most):
        words = _("“%(name)s” must be a whole number from %(least)s to %(most)s.")
        raise block.fault("option", words, name=option, least=least, most=most)


def _check_question(block: Block) -> None:
    if not block.wording:
        raise block.fault("question", _("This block has no question."))


def _check_choices(block: Block) -> None:
    _check_question(block)
    if not (2 <= len(block.choices) <= limits.MAX_CHOICES and all(block.choices)):
        words = _("Give from 2 to %(most)s choices, each on a line that begins with “- ”.")
        raise block.fault("choices", words, most=limits.MAX_CHOICES)


def _figure(block: Block) -> None:
    if block.names and block.name not in figures.choices():
        raise block.fault("figure", _("There is no figure “%(name)s”."), name=excerpt(block.name))
    known = figures.choices().get(block.name, {})
    _check_header(block, known, is_named=True)
    for option, value in block.options.items():
        if not figures.is_allowed(block.name, option, value):
            values = ", ".join(sorted(known[option]))
            words = _("“%(name)s” must be one of: %(known)s.")
            raise block.fault("option", words, name=option, known=values)
    if figures.draw(block.name, block.options) is None:
        raise block.fault("figure", _("This figure cannot be drawn with these options."))


def _predict(block: Block) -> None:
    _check_header(block, ["answer"])
    _check_choices(block)
    if "answer" not in block.options:
        raise block.fault("option", _("Say which choice is right, as in “answer=2”."))
    _check_number(block, "answer", 1, len(block.choices))


def _exercise(block: Block) -> None:
    _check_header(block, ["level", "puzzle", "revision", "same"], is_named=True)
    if block.name not in TYPES:
        words = _("There is no exercise “%(name)s”.")
        raise block.fault("exercise", words, name=excerpt(block.name))
    _check_number(block, "level", min(LEVELS), max(LEVELS))
    if block.options.get("same", "no").lower() not in YES + NO:
        words = _("“%(name)s” must be one of: %(known)s.")
        raise block.fault("option", words, name="same", known="yes, no")
    if {"revision", "puzzle"} & block.options.keys() and not block.puzzle:
        raise block.fault("name", _("After “%(kind)s”, say which one."), kind="puzzle=")


def _answer(block: Block) -> None:
    _check_header(block, ["answer"])
    _check_question(block)
    if not block.accepted:
        words = _("Under the question put a line “---”, and then the right answer.")
        raise block.fault("answer", words)
    longest = max(map(len, block.accepted))
    if len(block.accepted) > limits.MAX_ACCEPTED or longest > limits.MAX_ANSWER_LETTERS:
        words = _("Give at most %(most)s right answers, of up to %(letters)s letters each.")
        most = {"most": limits.MAX_ACCEPTED, "letters": limits.MAX_ANSWER_LETTERS}
        raise block.fault("answer", words, **most)


def _poll(block: Block) -> None:
    _check_header(block)
    _check_choices(block)


def _reading(block: Block) -> None:
    _check_header(Block(block.kind, block.names[:1], block.options, "", block.line), is_named=True)
    for name in block.names:
        if name not in chapters_by_name():
            raise block.fault("chapter", _("There is no chapter “%(name)s”."), name=excerpt(name))


CHECKS: dict[str, Callable[[Block], None]] = {
    "figure": _figure,
    "predict": _predict,
    "puzzle": lambda block: _check_header(block, ["revision"], is_named=True),
    "exercise": _exercise,
    "challenge": lambda block: _check_header(block, is_named=True),
    "answer": _answer,
    "poll": _poll,
    "explain": _check_header,
    "reading": _reading,
    "teacher": lambda block: None,
}
