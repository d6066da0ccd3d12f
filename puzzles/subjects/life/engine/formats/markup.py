"""A pattern pasted from a forum, a chat or Markdown, with markup and prose round it.

Whatever is removed leaves its line ends, so that a refusal names the right line.
"""

import re

from puzzles.engines.messages import InputError, _
from puzzles.subjects.life.engine.formats import apgcode, rle

MAX_POST_LETTERS = 2**22
MAX_PROSE_LETTERS = 2**16
# Each search matches a comment line first, so that it passes over the marks inside one.
COMMENT = r"(?P<comment>^[ \t]*[#!].*)"
FIRST_LINE = re.compile(r"^(?>[ \t]*)[^#!\s].*", re.M)
QUOTED = re.compile(r"^(?:[ \t]*>)+ ?", re.M)
BLOCK = re.compile(
    rf"""{COMMENT}
    | (?:\[(?:code|pre)(?:=[^]\n]{{0,40}})?\] | <(?:code|pre)\b[^>\n]{{0,200}}>
        | (?:```|~~~)(?:[\w-]{{1,20}}(?=[ \t]*\n))?)
      (?P<block>(?s:.*?))
      (?:\[/(?:code|pre)\] | </(?:code|pre)> | ``` | ~~~ | \Z)""",
    re.I | re.M | re.X,
)
INLINE = re.compile(
    rf"""{COMMENT}
    | ` | \\(?=[$!]) | &nbsp; | ^["“„«'] | ["”“»'](?=[ \t]*$)
    | \[/?(?:b|i|u|tt|quote|spoiler|size|font|color|url)(?:[= ][^]\n]{{0,200}})?\]
    | </?(?:b|i|p|br|tt|div|span|code|blockquote)\b[^>\n]{{0,200}}>""",
    re.I | re.M | re.X,
)
START = re.compile(
    rf"""(?P<headed>^\[M2\] | ^\#Life[ ]1\.0[56] | ^\#MCell) | {COMMENT}
    | (?P<rle>(?i:x[ ]*=[ ]*[0-9]+[,;\t ]*y[ ]*=[ ]*[0-9])
        | ^(?>[0-9bo]*)\$ | ^(?>[0-9bo]+)!
        | (?<![^\s:("“«])(?: (?=[0-9.]*[boA-X])(?>[0-9bo.A-X]+)\$
            | (?=[0-9bo]*[0-9][bo])(?>[0-9bo]+)(?:!|$)))""",
    re.M | re.X,
)
DRAWN_ROW = re.compile(r"^[ \t]*[.oO*]{2,}[ \t]*$", re.M)


def without_markup(text: str) -> tuple[str, int]:
    """The first pattern's code block, or else all the text; and how many blocks hold patterns.

    A block that holds a rule table is kept too, after the pattern.
    """
    first = FIRST_LINE.search(text)
    if len(text) > MAX_POST_LETTERS or not first or re.match(r"\[M2\]|x ?= ?\d", first[0]):
        return text, 1
    text = QUOTED.sub("", text)
    blocks = [
        (match.start("block"), _without_inline(match["block"]))
        for match in BLOCK.finditer(text)
        if match["block"]
    ]
    tables = [block for _at, block in blocks if block.lstrip().startswith("@RULE")]
    patterns = [(at, block) for at, block in blocks if _holds_pattern(block)]
    if not patterns:
        return _without_inline(BLOCK.sub(lambda found: found["block"] or found[0], text)), 1
    at, block = patterns[0]
    return "\n" * text.count("\n", 0, at) + "\n".join([block, *tables[:1]]), len(patterns)


def _without_inline(text: str) -> str:
    return INLINE.sub(lambda found: found["comment"] or "", text)


def _holds_pattern(block: str) -> bool:
    if block.lstrip().startswith("@RULE"):
        return False
    return _start(block) is not None or bool(DRAWN_ROW.search(block)) or apgcode.is_code(block)


def without_prose(text: str) -> tuple[str, str]:
    """The pattern, and the words before it. A drawing's own reader finds where it begins."""
    if text.startswith("[M2]"):
        return text, ""
    first = FIRST_LINE.search(text)
    if not first or rle.has_header(text) or rle.is_bare(text) or apgcode.is_code(text):
        return text, ""
    start, head = _start(text), text[:MAX_PROSE_LETTERS]
    if start is not None and "$" not in text[:start]:
        if start <= first.start():
            return text, ""
        if _start(head[start:].partition("!")[2]) is not None:
            words = _("There is more than one pattern among these words. Paste just one of them.")
            raise InputError("format", words)
        return "\n" * text.count("\n", 0, start) + text[start:], text[first.start() : start]
    code = None if DRAWN_ROW.search(head) else apgcode.MENTIONED.search(head, first.start())
    if code is None:
        return text, ""
    bare = "/".join(filter(None, [code["code"], code["rule"]]))
    return "\n" * text.count("\n", 0, code.start()) + bare, head[first.start() : code.start()]


def _start(text: str) -> int | None:
    found = START.finditer(text, 0, MAX_PROSE_LETTERS)
    return next((match.start() for match in found if not match["comment"]), None)
