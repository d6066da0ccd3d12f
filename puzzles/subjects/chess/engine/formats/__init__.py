"""Reading a FEN, a game, a list of pieces or a drawn board, told apart by content; and writing."""

import re
from collections.abc import Iterator

from puzzles.engines.files import decode
from puzzles.engines.messages import Json, Message
from puzzles.subjects.chess.engine.formats.collection import Entry, chosen_entry, entries
from puzzles.subjects.chess.engine.formats.drawn import write_drawn
from puzzles.subjects.chess.engine.formats.entry import read_entry
from puzzles.subjects.chess.engine.formats.fen import bare_fens
from puzzles.subjects.chess.engine.formats.tokens import tokenize
from puzzles.subjects.chess.engine.formats.writing import write_pgn
from puzzles.subjects.chess.engine.puzzle import Line, Puzzle

# The lines that open and close a forum's or Markdown's block of code.
FENCE = re.compile(r"^```\w*$|^\[(?:pgn|fen|code)\]|\[/(?:pgn|fen|code)\]\s*\Z", re.I | re.M)
# Outside tags, a tab, a no-break space or a run of spaces is one space.
ODD_SPACES = re.compile(r"(?P<tag>^\[.*)|[^\S\n]{2,}|[^\S\n ]", re.M)
# By a file's first token.
EXTENSIONS = {"fen": "fen", "tag": "pgn", "number": "pgn", "comment": "pgn"}


def read(
    source: bytes | str,
    notation: str | None = None,
    game: int | None = None,
    notices: list[Message] | None = None,
) -> Puzzle:
    notices = [] if notices is None else notices
    found = entries_in(source, notices)
    return read_entry(chosen_entry(found, game, notices), notation, notices)


def entries_in(source: bytes | str, notices: list[Message]) -> Iterator[Entry]:
    """Its games and positions, not yet read."""
    whole = decode(source.encode() if isinstance(source, str) else source)
    if FENCE.match(whole.lstrip()):
        whole = FENCE.sub("", whole)
    whole = ODD_SPACES.sub(lambda found: found["tag"] or " ", whole)
    text = whole.lstrip()
    line = whole.count("\n", 0, len(whole) - len(text)) + 1
    return entries(tokenize(bare_fens(text, notices), line))


def read_canonical(data: bytes, settings: Json, notices: list[Message]) -> Puzzle:
    """Only what `write` gives: one game or position."""
    return read_entry(next(entries(tokenize(data.decode()))), settings.get("notation"), notices)


def extension_of(head: bytes) -> str:
    """Of the file that begins so."""
    first = next(tokenize(decode(head)), None)
    return EXTENSIONS.get(first.kind, "txt") if first else "txt"


def write(puzzle: Puzzle) -> str:
    """The canonical text. Its moves have figurines, which mean the same in every notation."""
    if puzzle.fen is None:
        return write_drawn(puzzle.setup)
    if puzzle.line == Line() and not puzzle.tags:
        return f"{puzzle.fen}\n"
    return write_pgn(puzzle, "figurine", roster=False)
