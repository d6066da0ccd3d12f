"""A sheet's Markdown, read into steps and written back. docs/sheets.md has the format."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.utils.text import Truncator
from django.utils.translation import gettext
from markdown_it import MarkdownIt
from markdown_it.token import Token

from puzzles.engines.messages import InputError, _, excerpt
from puzzles.exercises import TYPES
from recreations.sheets import limits
from recreations.sheets.blocks import CHECKS, Block, check

__all__ = ["Block", "Document", "Step", "check_title", "parse", "read", "without_secrets", "write"]

# Any other word after a fence is refused: a misspelt `teacher` must not be shown as code.
LISTINGS = {"", "text", "txt", "plain", "markdown", "md", "latex", "tex", "html", "css", "json"}
LISTINGS |= {"python", "py", "javascript", "js", "c", "cpp", "java", "pascal", "sh", "bash"}
LISTINGS |= {"fen", "pgn", "rle", "csv"}
FOR_ARTICLES = ("code", "exercises")
OPENING = re.compile(
    rf"[\s>*+-]*(?P<fence>(?>`{{3,}}|~{{3,}}))[ \t]*(?:{'|'.join(CHECKS)})\b[^`]*$", re.IGNORECASE
)
FRONT_MATTER = re.compile(r"---\n[\w-]+:.*\n(?:.+\n){0,40}?---(?:\n|$)")
PICTURE = re.compile(r"\]\(picture:([0-9a-f]{16})\b")
# Word processors leave no-break spaces where Markdown needs a plain one.
PASTED_SPACE = re.compile(r"^( {0,3}(?:#{1,6}|[-*+]|-{3,}|`{3,}|~{3,}))\xa0+", re.MULTILINE)
CURLY_QUOTES = re.compile(r"=[“«„]([^”»“]{0,300})[”»“]")
MARKS = re.compile(r"!?\[|\]\([^)]*\)|\*\*|[$`#]")
KIND_NAMES = {"challenge": _("Challenge"), "puzzle": _("Puzzle"), "figure": _("Figure")}
MAX_LABEL, MAX_LABEL_SOURCE = 50, 500

_outline = MarkdownIt("commonmark", {"html": False}).disable(["inline", "reference"])


@dataclass(frozen=True)
class Step:
    number: int
    title: str
    line: int = field(default=0, compare=False)
    blocks: list[Block] = field(default_factory=list)
    continues: bool = False
    """It has no heading of its own: it begins at a second question under one heading."""

    @property
    def question(self) -> Block | None:
        return next((block for block in self.blocks if block.is_question), None)

    @property
    def notes(self) -> list[Block]:
        return [block for block in self.blocks if block.kind == "teacher"]

    @property
    def label(self) -> str:
        """For a list of steps: the title, or else the first words, or else what it holds."""
        texts = (MARKS.sub("", block.wording[:MAX_LABEL_SOURCE]) for block in self.blocks)
        words = " ".join(next(filter(str.strip, texts), "").split())
        name = next(filter(None, map(_name_of, self.blocks)), "")
        return self.title or Truncator(words).chars(MAX_LABEL) or (name and gettext(name))

    @property
    def has_boards(self) -> bool:
        return any(block.kind in ("figure", "puzzle") for block in self.blocks)


def _name_of(block: Block) -> str:
    if block.kind == "exercise" and block.name in TYPES:
        return TYPES[block.name].title
    return KIND_NAMES.get(block.kind, "")


@dataclass(frozen=True)
class Document:
    title: str
    intro: list[Block]
    steps: list[Step]

    @property
    def blocks(self) -> list[Block]:
        return [*self.intro, *(block for step in self.steps for block in step.blocks)]

    @property
    def points(self) -> int:
        return sum(block.points for block in self.blocks if block.is_question)


def parse(source: str) -> Document:
    """Raises InputError with its line."""
    source = _normalised(source)
    if len(source) > (most := limits.LETTERS.value):
        raise limits.LETTERS.error(line=source.count("\n", 0, most) + 1)
    if odd := re.search("[\0\ud800-\udfff]", source):
        line = source.count("\n", 0, odd.start()) + 1
        raise InputError("not-text", _("This is not text."), line=line)
    document = read(source)
    check_title(document.title, 1)
    for step in document.steps:
        check_title(step.title, step.line)
        limits.STEPS.check(step.number, line=step.line)
    figures = 0
    for count, block in enumerate(document.blocks, 1):
        figures += block.kind == "figure"
        limits.BLOCKS.check(count, line=block.line)
        limits.FIGURES.check(figures, line=block.line)
        check(block)
    return document


def check_title(title: str, line: int) -> None:
    if len(title) > limits.MAX_TITLE_LETTERS:
        words = _("A heading may have up to %(most)s letters.")
        raise InputError("title", words, line=line, most=limits.MAX_TITLE_LETTERS)


def read(source: str) -> Document:
    """As `parse`, for what is stored already: it opens whatever has changed in the site since."""
    source, title = _without_front_matter(_normalised(source))
    intro: list[Block] = []
    steps: list[Step] = []
    for part in _parts(source):
        if part.kind == "h1":
            title = part.body
        elif part.kind == "h2":
            steps.append(Step(len(steps) + 1, part.body, part.line))
        elif part.is_question and not steps:
            steps.append(Step(1, "", part.line, [part]))
        elif part.is_question and steps[-1].question:
            steps.append(_continuation(steps[-1], part))
        else:
            (steps[-1].blocks if steps else intro).append(part)
    return Document(title, intro, steps)


def _continuation(step: Step, question: Block) -> Step:
    """It takes what leads up to its question. Notes stay with the question that they follow."""
    blocks = [question]
    while not (step.blocks[-1].is_question or step.blocks[-1].kind == "teacher"):
        blocks.insert(0, step.blocks.pop())
    return Step(step.number + 1, step.title, blocks[0].line, blocks, continues=True)


def _normalised(source: str) -> str:
    text = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return PASTED_SPACE.sub(r"\1 ", text)


def _without_front_matter(source: str) -> tuple[str, str]:
    """Some editors put settings first. Blank lines take their place, so that numbers hold."""
    if not (found := FRONT_MATTER.match(source)):
        return source, ""
    title = re.search(r"^title:(.*)", found[0], re.MULTILINE)
    blank = "\n" * found[0].count("\n")
    return blank + source[found.end() :], title[1].strip(" \"'") if title else ""


def _parts(source: str) -> Iterator[Block]:
    """Blocks, prose, and the headings as blocks of the kinds "h1" and "h2"."""
    lines, tokens = source.split("\n"), _outline.parse(source)
    done, has_heading = 0, False
    listed: set[int] = set()
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "fence":
            if not (part := _fenced(token)):
                listed.update(range(start, end))
                continue
        elif token.type == "heading_open" and token.level == 0:
            if token.tag != "h2" and (token.tag != "h1" or has_heading):
                continue
            has_heading = True
            part = Block(token.tag, [], {}, " ".join(tokens[index + 1].content.split()), start + 1)
        else:
            continue
        yield from _prose(lines, done, start, listed)
        yield part
        done = end
    yield from _prose(lines, done, len(lines), listed)


def _prose(lines: list[str], start: int, end: int, listed: set[int]) -> Iterator[Block]:
    for index in range(start, end):
        if index not in listed and OPENING.match(lines[index]):
            words = _("Begin this block at the start of its line.")
            raise InputError("indented", words, line=index + 1)
    while start < end and not lines[start].strip():
        start += 1
    if text := "\n".join(lines[start:end]).rstrip():
        yield Block("text", [], {}, text, start + 1)


def _fenced(token: Token) -> Block | None:
    """None for a listing, which is part of the prose."""
    start, end = token.map or (0, 0)
    line, body = start + 1, token.content.removesuffix("\n")
    word, rest = [*token.info.split(maxsplit=1), "", ""][:2]
    kind, inside = word.lower(), body.split("\n") if token.content else []
    # A longer fence may quote a block in a listing. Anywhere else, a block has been left open.
    opened = [found["fence"] for each in inside if (found := OPENING.match(each))]
    is_quoting = kind in LISTINGS and token.markup not in opened
    if len(inside) != end - start - 2 or (opened and not is_quoting):
        words = _("This block is not closed. End it with a line “%(fence)s”.")
        raise InputError("unclosed", words, line=line, fence=excerpt(token.markup))
    if kind in LISTINGS:
        return None
    if kind in FOR_ARTICLES:
        words = _("“%(name)s” blocks are for the site's own articles only.")
        raise InputError("block", words, line=line, name=kind)
    if kind not in CHECKS:
        words = _("There is no block “%(name)s”. There are: %(known)s.")
        raise InputError("block", words, line=line, name=excerpt(word), known=", ".join(CHECKS))
    names, options = ([], {}) if kind == "teacher" else _header(rest, line)
    if kind == "teacher" and rest:
        body = f"{rest}\n{body}"
    return Block(kind, names, options, body.strip("\n").rstrip(), line)


def _header(text: str, line: int) -> tuple[list[str], dict[str, str]]:
    words = shlex.shlex(CURLY_QUOTES.sub(r'="\1"', text), posix=True)
    words.whitespace_split, words.commenters, words.quotes = True, "", '"'
    words.whitespace += "\xa0"
    names: list[str] = []
    options: dict[str, str] = {}
    try:
        found = list(words)
    except ValueError:
        raise InputError("quote", _("A quotation mark is not closed."), line=line) from None
    for word in found:
        name, equals, value = word.partition("=")
        if not equals:
            names.append(word.lower())
        elif name.lower() in options:
            raise InputError(
                "option", _("“%(name)s” is given twice."), line=line, name=excerpt(name)
            )
        else:
            options[name.lower()] = value
    return names, options


def write(document: Document) -> str:
    """Prose that would read as a step or a block gets a backslash, and so stays prose."""
    parts = [_heading("#", document.title)] if document.title.strip() else []
    parts += map(_written, document.intro)
    for step in document.steps:
        if not step.continues:
            parts.append(_heading("##", step.title))
        parts += map(_written, step.blocks)
    return "\n\n".join(part for part in parts if part) + "\n"


def _heading(mark: str, title: str) -> str:
    text = " ".join(title.split())
    # Markdown drops a last `#`, taking it to close the heading.
    return f"{mark} {text} #" if text.endswith("#") else f"{mark} {text}".rstrip()


def _written(block: Block) -> str:
    body = _normalised(block.body).strip("\n").rstrip()
    if block.kind == "text":
        return _as_prose(body)
    options = [f"{name}={_quoted(value)}" for name, value in block.options.items()]
    header = " ".join([block.kind, *block.names, *options])
    body = "\n".join(_escaped(line) if OPENING.match(line) else line for line in body.split("\n"))
    mark = "~" if "`" in header else "`"
    fence = mark * max([3, *(len(run) + 1 for run in re.findall(f"{mark}+", body))])
    return "\n".join(filter(None, [fence + header, body, fence]))


def _quoted(value: str) -> str:
    value = " ".join(value.split())
    if re.fullmatch(r"[\w.,/+-]+", value):
        return value
    return '"{}"'.format(value.replace("\\", "\\\\").replace('"', '\\"'))


def _as_prose(text: str) -> str:
    try:
        if all(part.kind == "text" for part in _parts(f"## \n\n{text}") if part.line > 1):
            return text
    except InputError:
        pass
    marks = re.compile(r"[\s>*+\d.)-]*(?:```|~~~)| {0,3}##(?:\s|$)")
    lines = [_escaped(line) if marks.match(line) else line for line in text.split("\n")]
    # Under a line of words, dashes would make it a heading.
    return re.sub(r"(?<=[^\n])\n(?= {0,3}-+[ \t]*$)", "\n\n", "\n".join(lines), flags=re.MULTILINE)


def _escaped(line: str) -> str:
    return re.sub(r"(?=[#`~])", r"\\", line, count=1)


def without_secrets(document: Document) -> Document:
    """Without notes and answers. A short answer that cannot be marked becomes an `explain`."""

    def shown(blocks: list[Block]) -> list[Block]:
        return [_without_answers(block) for block in blocks if block.kind != "teacher"]

    steps = [replace(step, blocks=shown(step.blocks)) for step in document.steps]
    return Document(document.title, shown(document.intro), steps)


def _without_answers(block: Block) -> Block:
    if block.kind == "poll":
        return replace(block, body="\n- ".join([block.wording, *block.choices]))
    if block.kind not in ("answer", "explain"):
        return block
    options = {name: value for name, value in block.options.items() if name != "answer"}
    return replace(block, kind="explain", options=options, body=block.wording)
