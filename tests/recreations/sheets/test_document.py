import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.engines.messages import InputError
from recreations.sheets import figures, files
from recreations.sheets.document import Block, Document, Step, parse, read, without_secrets, write
from tests.recreations.sheets.samples import SHEET


def test_steps_and_questions():
    document = parse(SHEET)
    assert (document.title, document.points) == ("Odd nodes", 6)
    assert [(step.title, step.line, step.continues) for step in document.steps] == [
        ("Count them", 5, False),
        ("Draw it", 12, False),
        ("How many?", 17, False),
        ("How many?", 26, True),
        ("Say why", 32, False),
    ]
    _, exercise, answer, poll, explain = (step.question for step in document.steps)
    assert (exercise.name, exercise.level, exercise.points) == ("life.next-generation", 2, 2)
    assert (answer.accepted, answer.why) == (["SECRET-two"], "SECRET reason.")
    assert answer.topic == "Parity, again"
    assert (poll.wording, poll.choices, poll.points) == ("Was it hard?", ["Yes", "No"], 0)
    assert explain.why == "SECRET model."
    assert parse(write(document)) == document
    assert "SECRET" not in write(without_secrets(document))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1251"),
        lambda text: text.replace("# ", "#\xa0").replace("- ", "-\xa0").encode(),
        lambda text: text.replace("```", "~~~").encode(),
        lambda text: text.replace("```teacher", "``` Teacher").replace("level", "LEVEL").encode(),
        lambda text: text.replace('"Parity, again"', "“Parity, again”").encode(),
        lambda text: text.replace("## Draw it", "Draw it\n-------").encode(),
        lambda text: text.replace("## Draw it", "  ##   Draw it ##").encode(),
        lambda text: text.replace("# Odd nodes", "---\ntitle: Odd nodes\n---").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    text = SHEET.replace("Count the branches.", "Сосчитайте, сколько ветвей в каждом узле сети.")
    assert parse(files.read(None, saved(text))[0]) == parse(text)


@pytest.mark.parametrize(
    ("block", "code"),
    [
        ("```exercise maze.nothing\n```", "exercise"),
        ("```exercise\n```", "name"),
        ("```exercise maze.tremaux level=4\n```", "option"),
        ("```exercise maze.tremaux level=²\n```", "option"),
        ("```exercise maze.tremaux points=-1\n```", "option"),
        ("```exercise maze.tremaux colour=red\n```", "option"),
        ("```exercise maze.tremaux level=1 level=2\n```", "option"),
        ('```explain topic="open\n```', "quote"),
        ("```figure maze.nothing\n```", "figure"),
        ("```figure ../base\n```", "figure"),
        ("```figure maze.example\n```", "figure"),
        ("```figure maze.example example=moat tools=matrix frame=99999\n```", "option"),
        ("```predict answer=3\nWhich?\n- a\n- b\n```", "option"),
        ("```poll\nWhich?\n- a\n```", "choices"),
        ("```answer\nHow many?\n```", "answer"),
        ("```reading maze/nothing\n```", "chapter"),
        ("```code os:getenv\n```", "block"),
        ("```techer\nSECRET\n```", "block"),
        ("```teacher\nnever closed", "unclosed"),
        ("```explain\nWhy?\n\n```teacher\nSECRET\n```", "unclosed"),
        ("```\nleft open\n```teacher\nSECRET\n```", "unclosed"),
        ("    ```teacher\n    SECRET\n    ```", "indented"),
        ("\0", "not-text"),
        ("## " + "long " * 50, "title"),
    ],
)
def test_a_fault_is_named_by_its_line(block, code):
    with pytest.raises(InputError) as raised:
        parse(f"# Title\r\n\r\n## Step\r\n\r\n{block}\n")
    assert (raised.value.code, raised.value.line) == (code, 5)


@pytest.mark.parametrize(
    ("setting", "line"), [("LETTERS", 1), ("STEPS", 3), ("BLOCKS", 8), ("FIGURES", 8)]
)
def test_a_limit_names_the_line_that_passes_it(monkeypatch, setting, line):
    monkeypatch.setenv(f"RECREATIONS_MAX_SHEET_{setting}", "2")
    with pytest.raises(InputError) as raised:
        parse("## a\n## b\n## c\n" + "```figure life.laws\n```\n" * 3)
    assert raised.value.line == line
    assert raised.value.message.setting == f"RECREATIONS_MAX_SHEET_{setting}"


def test_notes_in_a_list_or_a_quotation_are_still_notes():
    step = parse("## a\n- one\n  ```teacher\n  A\n  ```\n\n> ```teacher\n> B\n> ```\n").steps[0]
    assert [block.body for block in step.notes] == ["A", "B"]


def test_a_listing_is_prose_and_may_quote_the_format():
    text = "````markdown\n## no step\n```poll\n```\n````"
    assert parse(f"## a\n{text}").steps[0].blocks == [Block("text", body=text)]


def test_a_sheet_may_show_every_figure_of_the_articles():
    assert len(figures.uses()) >= 90
    for use in figures.uses():
        assert all(figures.is_allowed(use.name, *option) for option in use.options.items())


PIECES = [
    "## a",
    "# a",
    "---",
    "```",
    "~~~",
    "```teacher",
    "> ```poll",
    "- ",
    "    ",
    "x",
    "\n",
    "#",
]
TEXTS = st.lists(st.sampled_from([*PIECES, "\n", "`", '"', "\\"]), max_size=8).map("".join)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(TEXTS, TEXTS, TEXTS)
def test_whatever_is_typed_stays_in_its_block(prose, notes, topic):
    blocks = [
        Block("text", body=f"x\n{prose}"),
        Block("teacher", body=notes),
        Block("explain", options={"topic": topic}),
    ]
    document = read(write(Document(topic, [], [Step(1, topic, 0, blocks)])))
    [step] = document.steps
    assert [block.kind for block in step.blocks] == ["text", "teacher", "explain"]
    assert step.question.topic == step.title == document.title == " ".join(topic.split())
    assert read(write(document)) == document


def test_a_step_without_a_title_is_listed_by_its_first_words_and_never_by_a_secret():
    source = "## One\nWords\n##\n```teacher\nNote\n```\n```answer\nIs **$n$** odd?\n---\nyes\n```"
    assert [step.label for step in parse(source).steps] == ["One", "Is n odd?"]
    [drawing] = parse("##\n```exercise maze.fewest-strokes\n```").steps
    assert drawing.label == "Cover it in the fewest strokes"
