"""Markdown for articles and sheets: CommonMark, tables, $formulas$ and [terms]{term=name}.

Any text is safe here, except in `render`, which runs the articles' fenced blocks.
docs/contributing.md has the syntax.
"""

import inspect
import re
import shlex
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from pkgutil import resolve_name
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.dollarmath.index import math_block_dollar

from recreations.articles import figures
from recreations.articles.formulas import to_mathml

Options = dict[str, str]

MAX_TABLE_ROWS = 200
MAX_FORMULA_LINES = 50
# A dollar before a digit, where the next dollar begins something rather than ends it.
PRICE = re.compile(r"\$\d[^$]*[\s(]\$[^\s.,;:!?)]")

_dollars = math_block_dollar(allow_labels=False)


def render(text: str, *, live: bool = True) -> SafeString:
    """When not `live`, only the prose: no figures, predictions, code or exercises."""
    return SafeString(_parser.render(text, {"is_article": True, "live": live}))


def render_text(text: str, pictures: Mapping[str, str] | None = None) -> SafeString:
    """Anyone's text. `pictures` has the address of each one that it may show."""
    return _rendered(text, tuple((pictures or {}).items()))


@lru_cache(maxsize=256)  # a whole class opens the same step
def _rendered(text: str, pictures: tuple[tuple[str, str], ...]) -> SafeString:
    return SafeString(_parser.render(text, {"pictures": dict(pictures)}))


def render_inline(text: str, pictures: Mapping[str, str] | None = None) -> SafeString:
    return SafeString(_parser.renderInline(text.strip(), {"pictures": pictures}))


def blocks_in(article: str, kind: str) -> Iterator[tuple[list[str], Options, str]]:
    """The names, options and body of each block of this kind."""
    for token in _parser.parse(article):
        if token.type == "fence" and token.info.split()[:1] == [kind]:
            yield *_header(token)[1:], token.content


def _header(token: Token) -> tuple[str, list[str], Options]:
    block, *words = shlex.split(token.info) or [""]
    names = [word for word in words if "=" not in word]
    return block, names, dict(word.split("=", 1) for word in words if "=" in word)


def _figure(names: list[str], options: Options, body: str) -> str:
    caption, _, answer = body.partition("\n---\n")
    context = {
        "name": names[0],
        "drawing": figures.draw(names[0], **options),
        "caption": render_inline(caption),
        "answer": render_inline(answer),
    }
    return render_to_string("articles/figure.html", context)


def _predict(names: list[str], options: Options, body: str) -> str:
    asked, _, reveal = body.partition("\n---\n")
    question, *choices = re.split(r"\n- ", asked)
    context = {
        "question": render_inline(question),
        "choices": [render_inline(choice) for choice in choices],
        "answer": int(options["answer"]),
        "reveal": render(reveal),
    }
    return render_to_string("articles/predict.html", context)


def _code(names: list[str], options: Options, body: str) -> str:
    """The very code that runs, so that the article cannot drift from it."""
    sources = (textwrap.dedent(inspect.getsource(resolve_name(name))) for name in names)
    return _preformatted("\n\n".join(sources))


def _exercises(names: list[str], options: Options, body: str) -> str:
    return render_to_string("articles/exercises.html", {"names": names + body.split()})


BLOCKS: dict[str, Callable[[list[str], Options, str], str]] = {
    "figure": _figure,
    "predict": _predict,
    "code": _code,
    "exercises": _exercises,
}


def _preformatted(code: str) -> str:
    return format_html('<pre tabindex="0"><code>{}</code></pre>\n', code)


def _fence(self: RendererHTML, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    token = tokens[index]
    if env.get("is_article"):
        block, names, settings = _header(token)
        if block in BLOCKS:
            return BLOCKS[block](names, settings, token.content) if env["live"] else ""
    return _preformatted(token.content)


def _span(self: RendererHTML, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    term = str(tokens[index].attrs.get("term", ""))
    is_term = re.fullmatch(r"[\w -]+", term)
    return format_html('<span class="term" data-term="{}">', term) if is_term else "<span>"


def _link(self: RendererHTML, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    token = tokens[index]
    if re.match(r"[^/#]|//", str(token.attrs["href"])) and not env.get("is_article"):
        token.attrs["rel"] = "nofollow ugc noreferrer"
    elif str(token.attrs["href"]).startswith("/lab/") and not env.get("is_article"):
        token.attrs |= {"class": "button to-lab", "target": "_blank"}  # the step stays open
    return self.renderToken(tokens, index, options, env)


def _image(self: RendererHTML, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """Any other than a given picture is only its words, so that no other site is asked for it."""
    token = tokens[index]
    words = self.renderInlineAsText(token.children, options, env)
    if address := (env.get("pictures") or {}).get(token.attrs["src"]):
        return format_html('<img src="{}" alt="{}">', address, words)
    return escape(f"[{words or token.attrs['src']}]")


def _heading(
    self: RendererHTML, tokens: Sequence[Token], index: int, options: Any, env: Any
) -> str:
    """The first two levels are the page's own."""
    if not env.get("is_article"):
        tokens[index].tag = max(tokens[index].tag, "h3")
    return self.renderToken(tokens, index, options, env)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Short rows are padded, so a few bytes could ask for any number of cells."""
    if not table(state, start, end, True):
        return False
    rows = range(start, min(end, start + MAX_TABLE_ROWS + 2))
    last = next((row for row in rows if state.isEmpty(row)), rows.stop) - 1
    columns = state.src.count("|", state.bMarks[start], state.eMarks[start])
    if columns * (last - start) > state.eMarks[last] - state.bMarks[start]:
        return False
    return silent or table(state, start, last + 1, False)


def _math_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Each `$$` that is never closed would be looked for to the end of the text."""
    return _dollars(state, start, min(end, start + MAX_FORMULA_LINES), silent)


def _price(state: StateInline, silent: bool) -> bool:
    """In "$5 for $n$ days", the first dollar opens no formula."""
    if not PRICE.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "$"
    state.pos += 1
    return True


def _formula(latex: str, options: dict[str, Any]) -> str:
    return to_mathml(latex, is_block=options["display_mode"])


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        scheme = re.match(r"([a-z][a-z0-9+.-]*):", url.strip().lower())
        return not scheme or scheme[1] in ("http", "https", "mailto", "picture")


_parser = (
    _Parser("commonmark", {"html": False, "typographer": False})
    .enable("table")
    .disable("reference")  # one long address, named many times, would fill the memory
    .use(attrs_plugin, spans=True, after=())
    .use(
        dollarmath_plugin,
        renderer=_formula,
        allow_digits=False,  # as in "$5 or $6"
        double_inline=True,
    )
)
_parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
_parser.block.ruler.at("math_block", _math_block)
_parser.inline.ruler.before("math_inline", "price", _price)
_parser.add_render_rule("fence", _fence)
_parser.add_render_rule("span_open", _span)
_parser.add_render_rule("link_open", _link)
_parser.add_render_rule("image", _image)
_parser.add_render_rule("heading_open", _heading)
_parser.add_render_rule("heading_close", _heading)
_parser.add_render_rule(
    "math_inline_double",
    lambda self, tokens, index, *_: to_mathml(tokens[index].content.strip(), is_block=True),
)
_parser.add_render_rule("table_open", lambda *_: '<div class="scroll" tabindex="0"><table>')
_parser.add_render_rule("table_close", lambda *_: "</table></div>\n")
# Markdown's column alignment would be a style attribute.
for _cell in ("th", "td"):
    _parser.add_render_rule(
        f"{_cell}_open",
        lambda self, tokens, index, options, env: "<{}{}>".format(
            tokens[index].tag,
            ' class="numeric"' if "right" in str(tokens[index].attrs.get("style")) else "",
        ),
    )
