"""The steps that every exercise type shares: generate, show, check."""

import json
import logging
from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, TypedDict

from puzzles.analyses.params import Param, clean_params
from puzzles.engines.messages import InputError, Json, Message, _, notice
from puzzles.exercises.answers import check_size, unreadable
from puzzles.exercises.marks import Malformed, Mark, Record, Verdict
from puzzles.exercises.workload import NeedsWorker

LEVELS = (1, 2, 3)
CHECKER_FAILED = notice(
    "checker-failed", _("This answer could not be checked. It has not cost you an attempt.")
)

logger = logging.getLogger(__name__)


class Instance(TypedDict):
    public: Json
    """What the widget is given."""
    private: Json
    """What stays on the server: a solution, a hidden map, a table of outcomes."""


class ExerciseType(ABC):
    """`invent`, `adapt` and `pose` run in a worker. The rest runs in a request, without Numba."""

    name: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    widget: ClassVar[str]
    """A module under static, without `.js`, whose default export is an AnswerWidget."""
    version: ClassVar[int] = 1
    """Raised when a seed gives another instance. Stored instances must stay checkable."""
    resists_lab: ClassVar[bool] = False
    """Whether the labs cannot solve it for the pupil, so that it suits homework."""
    hides_picture: ClassVar[bool] = False
    """Whether `picture` shows what the solver must discover on screen, such as a map."""
    mistakes: ClassVar[Mapping[str, str]] = {}
    """The known wrong methods: a code, and a name that pupil and teacher both read."""
    params: ClassVar[tuple[Param, ...]] = ()
    """What the author of a challenge may choose. `pose` finds a good value for any left out."""
    offer_rank: ClassVar[int] = 9
    """An author's tasks are tried and listed from the lowest up: the likeliest wish comes first."""
    is_offered: ClassVar[bool] = True
    """False where another type poses the very same challenges, so that an author tries one."""
    record: ClassVar[Record | None] = None
    """What a mark's `score` measures, where one valid answer can be better than another."""

    @property
    def kind(self) -> str:
        return self.name.partition(".")[0]

    def generate(self, seed: int | str, level: int) -> Instance:
        return _as_stored(self.invent(self._random(seed, level), level))

    def generate_from(self, puzzle: Any, seed: int | str, level: int) -> Instance:
        """An instance on a teacher's own puzzle. Raises InputError when that does not fit."""
        return _as_stored(self.adapt(puzzle, self._random(seed, level), level))

    def challenge(self, puzzle: Any, params: Mapping[str, object]) -> Instance:
        """The one instance that an author asks for. Raises InputError, saying what to change."""
        return _as_stored(self.pose(puzzle, clean_params(self.params, params)))

    def public(self, instance: Instance) -> Json:
        return instance["public"]

    def solution(self, instance: Instance) -> Any:
        return instance["private"]["solution"]

    def check(self, instance: Instance, answer: object) -> Mark:
        try:
            check_size(answer)
            return self.judge(instance, answer)
        except Malformed as error:
            return Mark(Verdict.MALFORMED, error.message)
        except NeedsWorker:
            raise
        except Exception:
            # The fault is ours, so the pupil must not pay for it.
            logger.exception("The checker of %s failed", self.name)
            return Mark(Verdict.MALFORMED, CHECKER_FAILED)

    def same_answer(self, instance: Instance, one: object, other: object) -> bool:
        """Whether two answers mean the same, however each was entered. It never raises."""
        try:
            check_size(one)
            check_size(other)
            return self.meaning(instance, one) == self.meaning(instance, other)
        except Malformed:
            return one == other
        except Exception:
            logger.exception("%s could not compare two answers", self.name)
            return one == other

    def meaning(self, instance: Instance, answer: object) -> object:
        """The answer without what does not matter, such as the order of taps. May raise Malformed.

        A walk or a game is a sequence, and means what it says.
        """
        return answer

    @abstractmethod
    def invent(self, random: Random, level: int) -> Instance:
        """Plant a solution or filter by the solver, so that a level's variants are equally hard."""

    def adapt(self, puzzle: Any, random: Random, level: int) -> Instance:
        """Ask this question of an opened puzzle, or raise `unfit` with the reason."""
        raise unfit(_("This question needs a puzzle that is made for it."))

    def pose(self, puzzle: Any, params: Json) -> Instance:
        """As `adapt`, with the author's cleaned `params`. It must find a best answer, or refuse."""
        return self.adapt(puzzle, self._random("challenge", 1), 1)

    def difficulty(self, instance: Instance) -> int:
        """An estimate for a challenge: the level whose variants it is most like."""
        return 2

    @abstractmethod
    def judge(self, instance: Instance, answer: object) -> Mark:
        """Check a property of the answer, so that any right answer passes. May raise Malformed.

        A witness is one place that fails, never the solution.
        """

    def view(self, instance: Instance, answer: object) -> Json:
        """What an unfinished answer has uncovered: the junction in the fog, the opponent's reply.

        Only interactive types have it. May raise Malformed.
        """
        raise unreadable()

    def replay(self, instance: Instance, answer: Any) -> Json | None:
        """What the widget needs to play a right answer, beyond the answer. It is never stored."""
        return None

    def headline(self, instance: Instance) -> Message:
        """The task in a few words, such as "White to move and draw"."""
        return notice("headline", self.title)

    @abstractmethod
    def prompt(self, instance: Instance) -> Message: ...

    @abstractmethod
    def hints(self, instance: Instance) -> list[Message]:
        """From a nudge to a first step. The pupil gets them one at a time."""

    @abstractmethod
    def picture(self, instance: Instance, answer: Any = None) -> str:
        """An SVG for paper: the question, or with the solution drawn in, the key."""

    def legend(self, instance: Instance) -> list[Message]:
        """What the widget explains by itself, and paper must too."""
        return []

    def key(self, instance: Instance) -> Message | None:
        """The solution in words, where neither the picture nor the form's fields show it."""
        return None

    @abstractmethod
    def wrong_answers(self, instance: Instance) -> list[Any]:
        """Well-formed answers that are not right, those of the known wrong methods first."""

    def _random(self, seed: int | str, level: int) -> Random:
        if level not in LEVELS:
            raise InputError("level", _("The level must be 1, 2 or 3."))
        return Random(f"{self.name} {level} {seed}")


def unfit(template: str, /, **values: str | int) -> InputError:
    return InputError("unfit", template, line=None, **values)


def _as_stored(instance: Instance) -> Instance:
    """As any database gives it back: lists for tuples, and keys in PostgreSQL's order."""

    def ordered(pairs: list[tuple[str, Any]]) -> Json:
        return dict(sorted(pairs, key=lambda pair: (len(pair[0].encode()), pair[0])))

    stored: Instance = json.loads(json.dumps(instance, allow_nan=False), object_pairs_hook=ordered)
    return stored
