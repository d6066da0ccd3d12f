"""The games of one file, each made ready to be a step of a lesson."""

import re
from dataclasses import dataclass, field, replace
from itertools import islice

import chess

from puzzles.engines.context import RunContext
from puzzles.engines.messages import InputError, Message
from puzzles.subjects.chess.engine import formats
from puzzles.subjects.chess.engine.formats.collection import GAME_TOKENS
from puzzles.subjects.chess.engine.formats.entry import read_entry
from puzzles.subjects.chess.engine.formats.writing import write_pgn
from puzzles.subjects.chess.engine.puzzle import Line, Puzzle

MAX_GAMES = 100
# A longer line is there to be played through, and nobody could find it.
MAX_PLIES_TO_FIND = 15
COMMAND = re.compile(r"\[%[^\[\]]*\]")


@dataclass(frozen=True)
class Chapter:
    title: str
    source: str
    introduction: str
    """What is said before the first move."""
    solution: str
    """The moves with their comments, if they are a line to find."""


@dataclass
class Study:
    title: str = ""
    chapters: list[Chapter] = field(default_factory=list)
    faults: dict[int, Message] = field(default_factory=dict)
    """By the game's number."""
    goes_on: bool = False
    """Whether the file has further games."""


def read_study(ctx: RunContext, data: bytes, notation: str | None, first: int) -> Study:
    """Up to MAX_GAMES, from game number `first`. One that cannot be read is left out."""
    study, events = Study(), set()
    wanted = islice(formats.entries_in(data, []), first - 1, first + MAX_GAMES)
    for number, entry in enumerate(wanted, first):
        ctx.progress((number - first) / MAX_GAMES)
        if number == first + MAX_GAMES:
            study.goes_on = True
            break
        try:
            GAME_TOKENS.check(len(entry.tokens))
            puzzle = read_entry(entry, notation, [])
        except InputError as error:
            study.faults[number] = error.message
            continue
        events.add(_tag(puzzle, "StudyName") or _tag(puzzle, "Event"))
        title = _title(puzzle) or " ".join(token.text.strip() for token in entry.titles)
        introduction = COMMAND.sub("", puzzle.line.comment).strip()
        solution = _moves(puzzle) if _is_line_to_find(puzzle) else ""
        study.chapters.append(Chapter(title, formats.write(puzzle), introduction, solution))
    study.title = events.pop() if len(events) == 1 else ""
    return study


def _tag(puzzle: Puzzle, name: str) -> str:
    return puzzle.tags.get(name, "").strip("? ")


def _title(puzzle: Puzzle) -> str:
    players = " – ".join(filter(None, (_tag(puzzle, side) for side in ("White", "Black"))))
    return _tag(puzzle, "ChapterName") or players or _tag(puzzle, "Event")


def _moves(puzzle: Puzzle) -> str:
    bare = replace(puzzle, line=Line(puzzle.line.plies), tags={})
    moves = write_pgn(bare, "figurine", roster=False).partition("\n\n")[2].removesuffix("*\n")
    return " ".join(COMMAND.sub("", moves.replace("\n", " ")).split()).replace(" { }", "")


def _is_line_to_find(puzzle: Puzzle) -> bool:
    """A short line from a set position, in which the side to move fights and has the last word."""
    moves = puzzle.moves
    if not puzzle.is_legal or puzzle.fen == chess.STARTING_FEN:
        return False
    if not (0 < len(moves) <= MAX_PLIES_TO_FIND and all(moves)):
        return False
    if _tag(puzzle, "Stipulation").lower().startswith(("h", "s")):
        return False
    board = puzzle.start()
    board.halfmove_clock = 0
    for move in moves:
        if board.is_game_over():
            return False
        board.push(move)
    return len(moves) % 2 == 1 or board.is_checkmate()
