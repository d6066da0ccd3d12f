"""The lint in .ci/compat finds what it is for. CI runs it on the site itself."""

import subprocess

import pytest

from tests.oracles import program
from tests.site import ROOT

# Each line, and what the lint says of it.
SAMPLES = {
    "a.js": [
        ("new URLSearchParams().size;", "api.URLSearchParams.size"),
        ("const { size } = new URL('/').searchParams;", "api.URLSearchParams.size"),
        ("new Map().size; [].toSorted(); ({ union: 1 }).union;", None),
        ("document.body.checkVisibility();", "api.Element.checkVisibility"),
        ("JSON.parse('').checkVisibility();", "api.Element.checkVisibility"),
        ("document.createElement('button').popoverTargetElement;", "popoverTargetElement"),
        ("document.querySelector('p:popover-open');", "css.selectors.popover-open"),
        ("addEventListener('beforeunload', () => {});", "api.Window.beforeunload_event"),
        ("document.body.requestFullscreen();", "api.Element.requestFullscreen"),
        ("document.body.focus({ focusVisible: true });", "options_focusVisible_parameter"),
        ("new Set().union(new Set());", "Set.union"),
        ("Promise.withResolvers();", "Promise.withResolvers"),
        ("Object.groupBy([], String);", "Object.groupBy"),
        ("new Map().keys().map(String);", "Iterator.map"),
        ("URL.canParse('');", "api.URL.canParse_static"),
        ("requestIdleCallback(() => {});", "api.Window.requestIdleCallback"),
        ("/[a]/v.test('');", "RegExp.unicodeSets"),
    ],
    "a.css": [
        ("a { color: light-dark(red, blue); }", "css.types.color.light-dark"),
        ("a { --ink: light-dark(red, blue); }", "css.types.color.light-dark"),
        ("a { user-select: none; }", "css.properties.user-select"),
        ("a:has(b) { user-select: none; -webkit-user-select: none; }", None),
        ("a { & b { color: red; } }", "css.selectors.nesting"),
        ("a { color: red; > b { color: red; } }", "css.selectors.nesting"),
        ("a:popover-open { color: red; }", "css.selectors.popover-open"),
        ("@media (scripting: enabled) { a { color: red; } }", "media.scripting"),
        ("@starting-style { a { color: red; } }", "css.at-rules.starting-style"),
    ],
    "a.html": [
        ("<search>", "html.elements.search"),
        ('<button {% if a > b %}commandfor="a"{% endif %}>', "button.commandfor"),
        ('<div popover="hint">', "popover.hint"),
        ("<div popover><dialog inert>", None),
    ],
}


@pytest.mark.slow
def test_each_newer_feature_is_named_with_its_line(tmp_path):
    if not (ROOT / ".ci/tools/node_modules/@mdn").exists():
        pytest.skip("needs browser-compat-data, from .ci/install")
    for name, lines in SAMPLES.items():
        (tmp_path / name).write_text("\n".join(line for line, _ in lines))
    command = [program("node"), ROOT / ".ci/compat/lint.mjs", "."]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    missed = []
    for name, lines in SAMPLES.items():
        for number, (line, feature) in enumerate(lines, 1):
            said = [s for s in done.stdout.splitlines() if s.startswith(f"{name}:{number}: ")]
            if not (any(feature in each for each in said) if feature else not said):
                missed.append((line, said))
    assert missed == []
