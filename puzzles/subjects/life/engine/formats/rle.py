"""Run-length encoding: `bo$2bo$3o!`, with or without a header, in two states or many."""

import re
from collections.abc import Iterator

import numpy as np

from puzzles.engines import limits
from puzzles.engines.messages import InputError, _
from puzzles.subjects.life.engine.formats import comments, strobing
from puzzles.subjects.life.engine.formats.reader import COORDINATE, Reader
from puzzles.subjects.life.engine.pattern import Board, Pattern
from puzzles.subjects.life.engine.runs import Runs, too_scattered
from puzzles.subjects.life.engine.squares import Numbers

HEADER = re.compile(
    r"^(?>[^\S\n]*)[xх] *= *(-?[0-9]{1,150})[,;\t ]*[yу] *= *(-?[0-9]{1,150})(.*)", re.I | re.M
)
RULE = re.compile(r"[,;\s]*(?:rule *= *(.*))?", re.I)
# Some programs add fields of their own to the header: `gen = 0`, `h = -3`.
OTHER_FIELD = re.compile(r"(?<![=,;\s])[,;\s]+(?!rule\b)[a-z]\w* *= *[^\s,;]*", re.I)
COMMENT = re.compile(r"^(?>[^\S\n]*)#.*", re.M)
POSITION = re.compile(rf"^#CXRLE\b.*?\bPos *= *({COORDINATE}) *, *({COORDINATE})\b", re.I | re.M)
OLD_RULE = re.compile(r"^#r +(\S*/\S*)", re.M)
BARE = re.compile(r"(?>[0-9bo.A-Xp-y$\s]*)")
# “Try” and “A” are spelt with the letters of states.
WORD_BEFORE_CELLS = re.compile(r"(?:[A-X]|(?=[A-Xbo]*[p-y])[A-X]?[bo-y]+)\s+[0-9]*[bo-y]")
INVALID = re.compile(r"[^0-9bo.A-Xp-z$\s]")
REST_OF_RUN = re.compile(rb"(?>[0-9]*)[p-y]?.?")
LINE_LENGTH = 70
MAX_CELLS = 6_000_000
CHUNK = 1 << 17
SAFE_DIGITS = 10
MAX_DIGITS = 150
LARGE_BYTES = 2**21
COMPILED_BYTES = 2**18
"""More than a web process ever reads."""
CROWDED = 16
"""Squares to a byte."""
DIGITS = b"0123456789"
PREFIXES = b"pqrstuvwxy"

LETTERS = [chr(ord("A") + index) for index in range(24)]
SYMBOLS = [".", *(prefix + letter for prefix in ["", *PREFIXES.decode()] for letter in LETTERS)]
# Old files mark some live cells with other small letters.
STATE_OF = np.zeros(256, np.uint8)
STATE_OF[ord("o") : ord("z") + 1] = 1
STATE_OF[ord("A") : ord("X") + 1] = range(1, 25)


def has_header(text: str) -> bool:
    return "=" in text and HEADER.search(text) is not None


def is_bare(text: str) -> bool:
    """Whether this begins like RLE without a header, and unlike a drawing or a sentence."""
    start = COMMENT.sub("", text[: 2**20]).lstrip()
    cells, end, _rest = start.partition("!")
    if re.match(r"(?>[0-9bo]*)\$|(?>[0-9]+)[bo][0-9bo]|(?>[bo]+)[0-9]", cells):
        return True
    if not cells or not BARE.fullmatch(cells):
        return start.rstrip() == "!"
    if WORD_BEFORE_CELLS.match(cells):
        return False
    if "$" in cells or re.search(r"[0-9][boA-X]", cells):
        return True
    return bool(end and re.fullmatch(r"[bo\s]+|(?:[.A-X]|[p-y][A-X])+", cells))


def read(reader: Reader) -> Pattern:
    text = reader.text
    header = HEADER.search(text) if "=" in text else None
    start, size, named = 0, None, None
    if header:
        size = max(int(header[1]), 0), max(int(header[2]), 0)
        named, start = _rule_and_body(header)
        if title := COMMENT.sub("", text[: header.start()]).strip():
            reader.skipped(title)
    cells = text[start:]
    if "#" in cells:
        cells = COMMENT.sub(lambda comment: " " * len(comment[0]), cells)
    cells, end, _rest = cells.partition("!")
    tail = start + len(cells) + 1
    preamble = text[: start or len(cells) - len(cells.lstrip())]
    if not named and (old := OLD_RULE.search(preamble)):
        named = old[1]
    rule = reader.rule(named, header.start() if header else 0)

    data = cells.encode(errors="replace").translate(None, b" \t\n")
    if data.translate(None, DIGITS + b"bo$."):
        if invalid := INVALID.search(cells):
            raise reader.unreadable(start + invalid.start(), "RLE")
        data = "".join(cells.split()).encode()
        if rule.states <= 15 and b"O" in data and not data.translate(None, DIGITS + b"BObo$"):
            data = data.lower()
    if data[-1:].isdigit() and not end:
        raise InputError(
            "syntax",
            _("The pattern stops in the middle of a run. The file seems to be cut short."),
            line=reader.line_at(len(text.rstrip())),
        )
    if not end:
        reader.note("no-end", _("The closing “!” is missing, so the pattern may be cut short."))
    if has_header(text[tail : tail + comments.MAX_LETTERS]):
        reader.note_several()
    at = POSITION.search(preamble)
    position = (int(at[1]), int(at[2])) if at else None
    data = data.rstrip(DIGITS)
    board = _board(data, *size or (0, 0))
    pattern = reader.place(lambda: runs_of(data), rule, position, size, board)
    return pattern.with_remarks(comments.from_hash_lines(text[:tail], text[tail:]))


def _board(data: bytes, width: int, height: int) -> Board | None:
    most_squares = min(CROWDED * len(data), limits.LIVE_CELLS.value)
    if len(data) < COMPILED_BYTES or not 0 < (width + 1) * height <= most_squares:
        return None
    from puzzles.subjects.life.engine.fast.rle_kernel import decode_rle

    return decode_rle(data, STATE_OF, width, height)


def _rule_and_body(header: re.Match[str]) -> tuple[str | None, int]:
    """Pasting may have joined the header and the cells into one line."""
    rest = RULE.match(OTHER_FIELD.sub(lambda field: " " * len(field[0]), header[3]))
    assert rest is not None
    if rest[1] is None:
        return None, header.start(3) + rest.end()
    named, *more = rest[1].split(maxsplit=1) or [""]
    if more and ("!" in more[0] or "$" in more[0]):
        return named.rstrip(",;"), header.end() - len(more[0])
    return rest[1].strip(" \t,;\"'"), header.end()


def _chunks(data: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(data):
        end = next(REST_OF_RUN.finditer(data, min(start + CHUNK, len(data)))).end()
        yield data[start:end]
        start = end


def runs_of(data: bytes) -> Iterator[Runs]:
    # Counting is far quicker than building, so a large file past the limit is refused first.
    cells = 0
    for _letters, counts, states in map(_tokens, _chunks(data)) if len(data) > LARGE_BYTES else []:
        cells += int(counts @ (states != 0))
        limits.LIVE_CELLS.check(cells)
    x = y = 0
    for letters, counts, states in map(_tokens, _chunks(data)):
        if max(x, y) >> 60:
            counts = counts.astype(object)
        if counts.dtype == object and len(data) > LARGE_BYTES:
            raise too_scattered()
        breaks = np.flatnonzero(letters == ord("$"))
        row_ys = np.concatenate([counts[:1] * 0, counts[breaks].cumsum()]) + y
        ends = counts.cumsum()
        row_starts = np.concatenate([counts[:1] * 0 - x, ends[breaks]])
        live = np.flatnonzero(states != 0)
        by_row = np.diff(live.searchsorted(breaks), prepend=0, append=len(live))
        lengths = counts[live]
        xs = ends[live] - lengths - row_starts.repeat(by_row)
        yield Runs(xs, row_ys.repeat(by_row), lengths, states[live])
        x, y = int(ends[-1] - row_starts[-1]), int(row_ys[-1])


def _tokens(data: bytes) -> tuple[Board, Numbers, Board]:
    """The letter, the count and the state of each run."""
    codes = np.frombuffer(b"$" + data, np.uint8)
    digits = codes - np.uint8(ord("0"))
    is_digit = digits < 10
    states = STATE_OF.take(codes)
    is_start = ~is_digit
    if codes.max() >= PREFIXES[0]:
        capitals = (codes[1:] >= ord("A")) & (codes[1:] <= ord("X"))
        pairs = np.flatnonzero((codes[:-1] >= PREFIXES[0]) & capitals)
        high = 24 * (codes[pairs].astype(int) - PREFIXES[0] + 1) + states[pairs + 1]
        if high.max(initial=0) > 255:
            raise InputError("state", _("RLE has no state past 255, which is written “yO”."))
        states[pairs], is_start[pairs + 1] = high, False
    at = np.flatnonzero(is_start)[1:]
    digits *= is_digit
    counts = digits.take(at - 1).astype(np.int64)
    longer = np.flatnonzero((is_digit & np.roll(is_digit, 1)).take(at - 1))
    for place in range(1, SAFE_DIGITS):
        counts[longer] += digits[at[longer] - place - 1] * np.int64(10**place)
        longer = longer[is_digit[at[longer] - place - 2]]
    if len(longer):
        counts = counts.astype(object)
        numbers = re.findall(rb"[0-9]{%d,}" % (SAFE_DIGITS + 1), data)
        if max(map(len, numbers)) > MAX_DIGITS:
            raise InputError(
                "limit",
                _("A run or a gap in this RLE is a number of more than %(most)s digits."),
                most=MAX_DIGITS,
            )
        counts[longer] = [int(number) for number in numbers]
    return codes.take(at), np.maximum(counts, 1), states.take(at)


def body(pattern: Pattern) -> str:
    """The cells alone, on one line."""
    xs, ys, states = pattern.listed(MAX_CELLS)
    if not len(xs):
        return "!"
    new_row = np.diff(ys, prepend=0)
    gaps = np.where(new_row > 0, xs, np.diff(xs, prepend=-1) - 1)
    changed = np.diff(states, prepend=np.uint8(0)) != 0
    starts = np.flatnonzero((new_row > 0) | (gaps > 0) | changed)
    is_binary = max(pattern.rule.law.written_states, int(states.max()) + 1) == 2
    symbols = ["$", *("bo" if is_binary else SYMBOLS[: pattern.rule.states])]
    counts = np.stack([new_row[starts], gaps[starts], np.diff(starts, append=len(xs))], axis=1)
    kinds = np.zeros(counts.shape, np.int16)
    kinds[:, 1], kinds[:, 2] = 1, states[starts].astype(np.int16) + 1
    written = np.flatnonzero(counts.ravel() > 0)
    return _spelled(counts.ravel()[written], kinds.ravel()[written], symbols) + "!"


def _spelled(counts: Numbers, kinds: Numbers, symbols: list[str]) -> str:
    digits = len(str(counts.max()))
    if digits > SAFE_DIGITS:
        runs = zip(counts.tolist(), kinds.tolist(), strict=True)
        return "".join(f"{count if count > 1 else ''}{symbols[kind]}" for count, kind in runs)
    # Each run is a row of characters, padded with zero bytes that are then dropped.
    letters = np.array(symbols, bytes)
    rows = np.zeros((len(counts), digits + letters.itemsize), np.uint8)
    rows[:, digits:] = letters[kinds].view(np.uint8).reshape(len(counts), -1)
    left = np.flatnonzero(counts > 1)
    counts = counts[left].astype(np.int64)
    for column in reversed(range(digits)):
        counts, digit = np.divmod(counts, 10)
        rows[left, column] = digit + ord("0")
        left, counts = left[counts > 0], counts[counts > 0]
    return rows.tobytes().translate(None, b"\0").decode()


def write(pattern: Pattern) -> str:
    pattern = strobing.as_written(pattern)
    x, y, width, height = pattern.box or (0, 0, 0, 0)
    generation = pattern.remarks.generation
    place = f"#CXRLE Pos={x},{y}" + (f" Gen={generation}" if generation else "")
    head = [place] if x or y or pattern.rule.grid or generation else []
    head += comments.lines_of(pattern.remarks, "#N ", "#O ", "#C ")
    lines = re.findall(rf".{{0,{LINE_LENGTH - 1}}}[^0-9p-y]|[0-9]+[p-y]?.", body(pattern))
    header = f"x = {width}, y = {height}, rule = {pattern.rule.name}"
    return "\n".join([*head, header, *lines, ""])
