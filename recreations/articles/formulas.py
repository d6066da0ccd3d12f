"""LaTeX as MathML. The converter copies what it is given, so only what is listed here is kept."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from django.utils.html import format_html
from latex2mathml.converter import convert_to_element

MAX_LETTERS = 2000
MAX_DEPTH = 60
# A few macros can expand to any size.
MACROS = re.compile(r"\\(?:[egx]?def|let|(?:re)?new(?:command|environment)|DeclareMathOperator)\b")
TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom"),
    *("mfrac", "msqrt", "mroot", "menclose", "msub", "msup", "msubsup"),
    *("munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "mathcolor", "notation", "accent"),
    *("stretchy", "fence", "form", "largeop", "movablelimits", "linebreak", "linethickness"),
    *("columnalign", "columnlines", "rowlines", "columnspacing", "rowspacing"),
    *("width", "height", "depth", "lspace", "rspace", "minsize", "maxsize"),
}
# Words, and lengths that cannot cover the page.
VALUE = re.compile(r"[a-z -]{1,200}|#[0-9a-fA-F]{3,6}|[0-9]?(?:\.[0-9]{1,4})?(?:em|ex|pt|px|mu)?")


@lru_cache(maxsize=1024)
def to_mathml(latex: str, *, is_block: bool) -> str:
    """One that cannot be read is shown as it was typed."""
    if len(latex) <= MAX_LETTERS and not MACROS.search(latex):
        try:
            return _written(convert_to_element(latex, display="block" if is_block else "inline"))
        except Exception:
            pass
    return format_html("<code>{}</code>", latex)


def _written(element: Element, depth: int = 0) -> str:
    if depth > MAX_DEPTH:
        raise ValueError("too deep")
    tag = element.tag if element.tag in TAGS else "mrow"
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in element.attrib.items()
        if name in ATTRIBUTES and VALUE.fullmatch(value)
    )
    text = html.escape(html.unescape(element.text or ""))
    inside = [_written(child, depth + 1) for child in element]
    if tag in ("msqrt", "mroot"):
        index = inside.pop() if tag == "mroot" else ""
        return _root(index, "".join(inside))
    return f"<{tag}{attributes}>{text}{''.join(inside)}</{tag}>"


def _root(index: str, radicand: str) -> str:
    """Where a device has no font for mathematics, a browser leaves out its own radical sign."""
    raised = f"<msup><mrow></mrow>{index}</msup>" if index else ""
    sign = '<mo lspace="0" rspace="0" stretchy="true">√</mo>'
    return f'<mrow>{raised}{sign}<mrow class="radicand">{radicand}</mrow></mrow>'
