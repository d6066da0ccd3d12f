"""What exists in both Python and JavaScript must agree. The rules of walking are compared in
test_maze_figures.py, and the written formats in test_maze_lab.py."""

import io
import json
import re

import pytest
from PIL import Image, ImageChops, ImageFilter

from puzzles.analyses import analyse
from puzzles.analyses.examples import examples_of, get_example
from puzzles.engines import svg
from puzzles.engines.numbers import rounded
from puzzles.subjects.maze.engine import formats, reference
from puzzles.subjects.maze.engine.drawing import glyphs
from puzzles.subjects.maze.engine.editor import for_editor
from puzzles.subjects.maze.engine.graph import graph_of
from recreations.labs.tools import get_tool
from recreations.subjects.maze.tools.presentation import frame_of
from recreations.subjects.maze.tools.words import describe_rules, length

pytestmark = [pytest.mark.browser, pytest.mark.slow]

FRAMES = [
    ("kitchen-garden", "wave", 9),
    ("kitchen-garden", "filling", 2),
    ("duck-pond", "shortest", 0),
    ("duck-pond", "tremaux", 12),
    ("moat", "islands", 9),
    ("chevening-hedges", "right-hand", 20),
    ("chevening", "ore", 30),
    ("chevening", "islands", 5),
    ("seven-bridges", "trails", 6),
    ("seven-bridges", "repeats", 4),
    ("roundabout", "shortest", 0),
    ("three-loops", "heat", 3),
    ("four-seasons", "shortest", 0),
    ("errands", "wave", 3),
    ("one-way-town", "backwards", 3),
    ("switchback", "states", 10**6),
]
SHAPES = {
    "round": {"cells": "round", "rows": 6},
    "hexagons": {"cells": "hexagonal", "rows": 6, "columns": 7},
    "letters": {"word": "Ой", "rows": 10},
    "hexagonal letter": {"cells": "hexagonal", "word": "B", "rows": 14},
}
FRAMES += [
    (shape, *frame) for shape in SHAPES for frame in (("wave", 5), ("islands", 25), ("tremaux", 30))
]
DRAW = """async ([sent, animation, frame]) => {
    const { marksAt, shapeAt } = await importStatic("maze/animation.js");
    const { load } = await importStatic("maze/model.js");
    const board = new (await importStatic("maze/board.js")).MazeBoard();
    const marks = marksAt(animation, frame);
    board.show(shapeAt(animation, frame) ?? load(animation.maze ?? sent), marks);
    return [Object.values(board.view), board.picture.draw(marks, board.view)];
}"""
# Of 255. Rounding a line by one unit stays below it; a missing sign does not.
MAX_BLURRED_DIFFERENCE = 48


def maze_called(slug):
    if slug not in SHAPES:
        return get_example(f"maze/{slug}").open()
    return formats.parse(analyse("maze.generate", "SG", seed=2, loops=50, **SHAPES[slug])["source"])


def pixels(picture):
    on_screen = picture.replace('display="none"', "")
    return Image.open(io.BytesIO(svg.to_png(on_screen, 500))).convert("RGB")


def test_the_browser_draws_each_frame_as_the_server_does(page):
    page.goto("/lab/maze/")
    different = {}
    for slug, tool, frame in FRAMES:
        maze = maze_called(slug)
        animation = get_tool("maze", tool).run(maze, {}).animations[0]
        frame = min(frame, animation.last)
        sent = json.loads(json.dumps([for_editor(maze), animation.to_json(maze), frame]))
        box, markup = page.evaluate(DRAW, sent)
        ours, theirs = frame_of(animation, frame).picture, glyphs.picture(box, markup)
        assert set(re.findall('data-term="(.*?)"', ours)) <= set(
            re.findall('data-term="(.*?)"', theirs)
        )
        difference = ImageChops.difference(pixels(ours), pixels(theirs))
        worst = max(high for _, high in difference.filter(ImageFilter.BoxBlur(4)).getextrema())
        if worst > MAX_BLURRED_DIFFERENCE:
            different[slug, tool] = worst
    assert different == {}


def test_the_browser_writes_shaped_mazes_and_unpacks_frames_as_the_server_has_them(page):
    page.goto("/lab/maze/")
    for params in [
        {"rows": 36, "columns": 36},
        *(shape | {"rows": 32} for shape in SHAPES.values()),
    ]:
        maze = formats.parse(analyse("maze.generate", "SG", seed=1, loops=5, **params)["source"])
        for tool in ("wave", "filling", "ore"):
            [animation] = get_tool("maze", tool).run(maze, {}).animations
            frame = animation.last * 3 // 4
            source, places, labels, shaded, closed = page.evaluate(
                """async (text) => {
                    const [sent, packed, frame] = JSON.parse(text);
                    const { marksAt, unpacked } = await importStatic("maze/animation.js");
                    const { load, toSource } = await importStatic("maze/model.js");
                    const maze = load(sent);
                    const animation = unpacked(packed, maze);
                    const { routes, labels, shaded, closed } = marksAt(animation, frame);
                    const marks = [routes?.[0].places, labels, shaded, closed.length];
                    return JSON.parse(JSON.stringify([toSource(maze), ...marks]));
                }""",
                json.dumps([for_editor(maze), animation.to_json(maze), frame]),
            )
            marks = animation.marks_at(frame)
            assert formats.write(formats.parse(source)) == formats.write(maze)
            assert places == (marks.routes[0].places if marks.routes else None)
            assert labels == {str(place): words for place, words in marks.labels.items()}
            assert (shaded, closed) == (sorted(marks.shaded), len(marks.closed))


def test_the_browser_words_rules_and_counts_as_the_server_does(page):
    page.goto("/lab/maze/")
    mazes = [example.open() for example in examples_of("maze").values()]
    counts = [10**6, 1_250_000, 9_949_999, 9_950_000, 7**90]
    colours = get_example("maze/switchback").open()
    table = get_tool("maze", "matrix").run(colours, {}).to_json()["table"]
    words, briefs, power = page.evaluate(
        """async ([mazes, counts, table]) => {
            const { describeRules } = await importStatic("maze/rules.js");
            const { lengthIn } = await importStatic("maze/words.js");
            const { Powers, brief } = await importStatic("maze/viewer/powers.js");
            return [
                mazes.map((maze) => [describeRules(maze), lengthIn(maze, 21)]),
                counts.map((count) => brief(BigInt(count))),
                new Powers(table).at(9).map((row) => row.map(Number)),
            ];
        }""",
        [[for_editor(maze) for maze in mazes], list(map(str, counts)), table],
    )
    assert words == [[describe_rules(maze), length(maze, 21)] for maze in mazes]
    assert briefs == list(map(rounded, counts))
    assert power == reference.power(graph_of(colours).matrix(), 9)
