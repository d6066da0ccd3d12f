"""What the three kinds of question share."""

from abc import abstractmethod
from random import Random
from typing import Any, TypeVar

from django.conf import settings
from django.utils.translation import get_language

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises import ExerciseType, Instance
from puzzles.exercises.base import unfit
from recreations.sheets.blocks import Block

T = TypeVar("T")


class Question(ExerciseType):
    """Its instance is read from a sheet's block. The step's page draws the wording."""

    resists_lab = True

    @abstractmethod
    def read(self, blocks: list[Block]) -> Instance:
        """From the block in each language that the sheet has."""

    @abstractmethod
    def printed(self, instance: Instance, *, solved: bool) -> Json:
        """For templates/learning/question.html: room to answer in, or the key."""

    def invent(self, random: Random, level: int) -> Instance:
        raise unfit(_("This question is written in a sheet."))

    def prompt(self, instance: Instance) -> Message:
        return notice("wording", "%(words)s", words="")

    def hints(self, instance: Instance) -> list[Message]:
        return []

    def picture(self, instance: Instance, answer: Any = None) -> str:
        return ""

    def solution(self, instance: Instance) -> Any:
        return None

    def wrong_answers(self, instance: Instance) -> list[Any]:
        return []


def in_readers_language(versions: list[T]) -> T:
    codes = [code for code, _name in settings.LANGUAGES]
    return dict(zip(codes, versions, strict=False)).get(get_language(), versions[0])
