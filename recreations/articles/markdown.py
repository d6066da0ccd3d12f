"""The articles' Markdown: CommonMark, tables, $formulas$, [terms]{term=name}, and fenced blocks.

Only our own text comes through here, never a user's. docs/contributing.md has the syntax.
"""

import inspect
import re
import shlex
import textwrap
from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from recreations.articles import figures

Options = dict[str, str]


def render(text: str, *, live: bool = True) -> SafeString:
    """When not `live`, only the prose: no figures, predictions, code or exercises."""
    return SafeString(_parser.render(text, {"live": live}))


def render_inline(text: str) -> SafeString:
    return SafeString(_parser.renderInline(text.strip()))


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
    block, *words = shlex.split(tokens[index].info) or [""]
    if block not in BLOCKS:
        return _preformatted(tokens[index].content)
    if not env["live"]:
        return ""
    names = [word for word in words if "=" not in word]
    settings = dict(word.split("=", 1) for word in words if "=" in word)
    return BLOCKS[block](names, settings, tokens[index].content)


def _span(self: RendererHTML, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    token = tokens[index]
    if term := token.attrs.pop("term", None):
        token.attrJoin("class", "term")
        token.attrs["data-term"] = term
    return self.renderToken(tokens, index, options, env)


def _formula(latex: str, options: dict[str, Any]) -> str:
    mathml = convert(latex, display="block" if options["display_mode"] else "inline")
    return re.sub(r' style="[^"]*"', "", mathml)  # which the content security policy forbids


_parser = (
    MarkdownIt("commonmark", {"typographer": False})
    .enable("table")
    .use(attrs_plugin, spans=True, after=())
    .use(dollarmath_plugin, renderer=_formula)
)
_parser.add_render_rule("fence", _fence)
_parser.add_render_rule("span_open", _span)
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
