from html.parser import HTMLParser

import pytest
from django.utils.html import strip_tags

from recreations.articles.markdown import render_text

SAFE_ATTRIBUTES = {"class", "tabindex", "data-term", "display", "stretchy", "rel"}


def elements(markup):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(markup)
    return found


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "![x](https://example.org/x.png) ![x](/accounts/logout/) ![x](data:image/png;base64,AA)",
        "[x](javascript:alert(1)) [x](JaVa&#115;cript:alert(1)) <javascript:alert(1)>",
        '[x]{onclick="alert(1)" hx-get="/" #main .panel} [x]{term="a\\" onclick=\\"b"}',
        r"$\href{javascript:alert(1)}{x}$ $\style{background:url(//example.org)}{x}$",
        r"$\text{<img src=x onerror=alert(1)>}$ $\text{&lt;script&gt;}$ $\class{panel}{x}$",
        r'$\color{red" onclick="alert(1)}{x}$ $\operatorname{<script>}$ $\hspace{9999em}$',
        '$$x$$ (a"><script>)',
        "```code os:getenv\n```\n```figure life.laws\n```",
    ],
)
def test_anyones_text_stays_text(text):
    for tag, attributes in elements(render_text(text)):
        assert tag in {"p", "span", "div", "pre", "code"} or tag.startswith("m")
        assert attributes.keys() <= SAFE_ATTRIBUTES
        assert attributes.get("class") in {None, "math inline", "math block"}


def test_a_root_has_a_sign_that_any_font_can_draw():
    assert strip_tags(render_text(r"$\sqrt{2}+\sqrt[3]{x}$")).strip() == "√2+3√x"


def test_what_it_does_show():
    text = "## Up\n$a<b$ costs $5 or $6. [Go](https://example.org) ![Dot](picture:1)"
    markup = render_text(text, {"picture:1": "/dot"})
    assert "<h3>Up</h3>" in markup
    assert "<mi>a</mi><mo>&lt;</mo><mi>b</mi>" in markup
    assert "costs $5 or $6." in markup
    assert '<a href="https://example.org" rel="nofollow ugc noreferrer">' in markup
    assert '<img src="/dot" alt="Dot">' in markup


@pytest.mark.parametrize(
    "text",
    [
        r"$\def\a{xxxxxxxx}\def\b{\a\a\a\a\a\a\a\a}\def\c{\b\b\b\b\b\b\b\b}\c\c\c\c$",
        "$" + "{" * 900 + "x" + "}" * 900 + "$",
        r"$\frac{$",
        "|a" * 200 + "\n" + "|-" * 200 + "\n" + "b\n" * 200,
        "[a]: /" + "x" * 500 + "\n\n" + "[a] " * 200,
        ">" * 2000,
    ],
    ids=["macros", "braces", "broken", "table", "reference", "quotes"],
)
def test_a_little_text_makes_little_markup(text):
    assert len(render_text(text)) < 2 * len(text) + 600


def test_a_price_opens_no_formula():
    markup = render_text("It costs $2, or $5 for $n$ days: $2 + 2 $, then $3x$.")
    assert "It costs $2, or $5 for <span" in markup
    assert markup.count("<math") == 3
