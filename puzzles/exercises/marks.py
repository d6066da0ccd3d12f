"""What a checker says of an answer."""

import enum
from dataclasses import dataclass
from typing import Self

from puzzles.engines.messages import Json, Message, MessageError, _, notice

PRAISE = notice("right", _("That is right."))


class Verdict(enum.StrEnum):
    MALFORMED = "malformed"
    """Not an answer to this question at all. It costs no attempt."""
    WRONG = "wrong"
    NOT_BEST = "not-best"
    """It obeys the rules, but a shorter or smaller answer exists."""
    RIGHT = "right"
    RECEIVED = "received"
    """A vote or a written answer: kept, neither right nor wrong, and open to change."""


@dataclass(frozen=True)
class Record:
    label: str
    """The heading of the scores' column, such as "Steps"."""
    is_higher_better: bool = False


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    message: Message
    """What the pupil reads. It explains the witness, and does not give the solution away."""
    witness: Json | None = None
    """One place where the answer fails, for the widget to draw on the pupil's own board."""
    mistake: str = ""
    """A key of the type's `mistakes`, when the answer is what a known wrong method gives."""
    score: int | None = None
    """For the table of records: what a right or not-best answer achieves."""

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        verdict, message = Verdict(stored["verdict"]), Message.from_json(stored["message"])
        return cls(verdict, message, stored["witness"], stored["mistake"], stored["score"])

    def to_json(self) -> Json:
        return {
            "verdict": self.verdict.value,
            "message": self.message.to_json(),
            "witness": self.witness,
            "mistake": self.mistake,
            "score": self.score,
        }


class Malformed(MessageError):
    """Raised while an answer is read. `check` turns it into a mark."""


def right(
    message: Message = PRAISE, witness: Json | None = None, *, score: int | None = None
) -> Mark:
    """The message is one sentence that says why, and names the idea."""
    return Mark(Verdict.RIGHT, message, witness, score=score)


def not_best(
    message: Message, witness: Json | None = None, mistake: str = "", *, score: int | None = None
) -> Mark:
    return Mark(Verdict.NOT_BEST, message, witness, mistake, score)


def wrong(message: Message, witness: Json, mistake: str = "") -> Mark:
    return Mark(Verdict.WRONG, message, witness, mistake)
