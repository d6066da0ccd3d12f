"""Every number in the Life article is computed here, or is listed as history."""

import re
from itertools import islice, product
from math import comb

import pytest
from django.utils import translation

from puzzles.analyses import analyse
from puzzles.subjects.life.engine.formats import read, rle
from puzzles.subjects.life.engine.pattern import Box, Pattern
from puzzles.subjects.life.engine.rules import parse_rule
from puzzles.subjects.life.engine.stepping import advance
from puzzles.subjects.life.engine.studies import counting, line_rules, soups
from puzzles.subjects.life.engine.studies.construction import CODES
from puzzles.subjects.life.engine.studies.factory import GUNS
from puzzles.subjects.life.exercises.aim_glider import GLIDERS
from puzzles.subjects.life.exercises.colonies import cornered, halo
from recreations.articles.library import chapters_of
from recreations.subjects import get_subject_config
from recreations.subjects.life.figures import eden as eden_figures
from recreations.subjects.life.figures import findings, laws
from recreations.subjects.life.figures.stage import example

FOUND = findings.findings()
NUMBER = re.compile(r"\d+(?:[,.\u202f]\d+)*[⁰¹²³⁴⁵⁶⁷⁸⁹]*")
YEAR = re.compile(r"\b(19[6-8]\d|20[0-2]\d)\b")
HISTORY = [
    "offered 50 dollars",
    "a spaceship every 300 generations",
    "about 200,000 cells",
    "a square of side 10¹⁰",
    "a rectangle of 9 × 33",
    "oscillators, 19 and 41",
]
DEFINITIONS = [
    "back to generation 0",
    "**B3/S23**: a cell is **b**orn with 3 neighbours, and **s**urvives with 2 or 3",
    "1 is a pulse and 0 is a gap",
    "Write 1 for a cell and 0 for an empty square",
    "from 0 to *p* − 1",
    "after 30 rounds",
    "Then try 4, which is not prime",
]


def prose(language):
    paths = sorted((get_subject_config("life").folder / "article").glob(f"*.{language}.md"))
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    return re.sub(r"^```.*|^\d\. ", "", text, flags=re.MULTILINE)


def fate(source, **params):
    return analyse("life.fate", source if isinstance(source, str) else rle.write(source), **params)


def copies(pattern, later):
    """How many whole copies of the pattern it is made of; 0 if there is anything else."""
    shape, cells = pattern.moved(-pattern.box.x, -pattern.box.y).cells(), later.cells()
    x, y, width, height = later.box
    found = sum(
        all(cells.get((left + dx, top + dy)) == state for (dx, dy), state in shape.items())
        for left, top in product(range(x, x + width), range(y, y + height))
    )
    return found if found * len(shape) == len(cells) else 0


def first_copies(pattern, most):
    """The generations at which there are exactly four whole copies."""
    return (time for time in range(1, most + 1) if copies(pattern, advance(pattern, time)) == 4)


def has_a_glider(pattern):
    """One that stands clear of the other cells, and is still flying 40 generations later."""
    cells, future = set(pattern.cells()), set(advance(pattern, 40).cells())
    pieces = (cells & halo(cells & halo(cells & halo({cell}))) for cell in cells)
    gliders = (p for p in pieces if frozenset(cornered(p)) in GLIDERS and halo(p) & cells == p)
    return any(set(advance(Pattern.of(glider), 40).cells()) <= future for glider in gliders)


def fates():
    glider, ship = fate(example("glider")), fate(example("lightweight-spaceship"))
    yield f"wriggles through {glider['period']} generations"
    yield f"flies at {glider['speed'].replace('c', '*c*')}"
    yield f"reaches {ship['speed'].replace('c', '*c*')}"
    rows = {}
    for length in range(3, 20):
        left = [(entry["count"], entry["name"]) for entry in fate(f"{length}o!")["objects"]]
        rows.setdefault(left[0] if len(left) == 1 else len(left), []).append(length)
    yield f"a row of {rows[1, 'blinker'][0]} blinks"
    yield f"A row of {rows[1, 'beehive'][0]} becomes a six-sided"
    yield f"A row of {rows[4, 'blinker'][0]} blossoms into four blinkers"
    yield "A row of {} vanishes".format(*rows[0])
    (ten,) = rows[1, "pentadecathlon"]
    yield f"A row of {ten} turns into a handsome oscillator of period {fate(f'{ten}o!')['period']}"
    yield "Rows of {1} and {2} vanish".format(*rows[0])
    yield f"{rows[8, 'blinker'][-1]} makes eight blinkers, {rows[4, 'block'][0]} makes four blocks"
    yield "{3} and {4} vanish again".format(*rows[0])
    long_lived, acorn = fate(example("r-pentomino")), example("acorn")
    time, peak = max(FOUND["populations"]["points"], key=lambda point: int(point[1]))
    yield f"a peak of {peak} cells in generation {time}"
    yield f"At generation {int(long_lived['settles']):,} the last spark"
    yield f"There are {long_lived['population']} cells left"
    census = {entry["name"]: entry["count"] for entry in long_lived["objects"]}
    assert [census.pop(name) for name in ("boat", "ship", "loaf")] == [1, 1, 1]
    yield "{block} blocks, {beehive} beehives, {blinker} blinkers".format(**census)
    yield "{glider} gliders that will never".format(**census)
    gliders = (n for n in range(100) if has_a_glider(advance(example("r-pentomino"), n)))
    yield f"The first appears in generation {next(gliders)}"
    yield f"with {acorn.population} cells, lasts for {int(fate(acorn)['settles']):,} generations"
    (block,) = fate(example("block"))["objects"]
    yield f"`{block['apgcode']}` for the block: a still life (`s`) of {block['cells']} cells"
    spans = analyse("life.symmetry", "bobo$o$2b2o$3o!")["spans"]
    yield "has {}, {}, {} or {} symmetries".format(*(len(span["symmetries"]) for span in spans))


def guns():
    gun = example("gosper-gun")
    found = fate(gun)
    period, gain = found["period"], found["growth"]["gain"]
    yield f"The gun has {gun.population} cells. After {period} generations"
    yield f"a glider of {gain} cells besides"
    yield f"grows by {gain} every {period} generations"
    deep = analyse("life.evolve", rle.write(gun), generations=10**12)
    yield "A leap to generation 10¹²"
    yield f"by generation {int(deep['generation']):,}?"
    yield f"The answer is {int(deep['population']):,}."
    chaos = advance(example("acorn"), 120)
    square, middle = Box(-8, -8, 16, 16), Box(-4, -4, 8, 8)
    alone = Pattern.from_array(chaos.to_array(square), x=square.x, y=square.y)
    assert (advance(alone, 4).to_array(middle) == advance(chaos, 4).to_array(middle)).all()
    yield "a square of side 16, you know its central square of side 8 for the next 4 generations"
    shots = FOUND["pentadecathlon"]
    assert shots["effects"]["turned"] == 1
    yield f"Of the {shots['total']} shots from this side that hit, {shots['effects']['swallowed']}"
    yield f"exactly {FOUND['glider']['different']} different ways"
    made = {entry["name"] for entry in FOUND["glider"]["objects"]}
    assert made >= {"block", "blinker", "pond", "eater"}
    assert "lightweight spaceship" not in made
    yield f"make one every {fate(example('spaceship-factory'))['period']} generations"
    yield "guns of period {} or {}".format(*GUNS)


def other_laws():
    def scores(rule):
        return analyse("life.soups", "o!", rule=rule)["scores"]

    life, total = FOUND["soups"]["scores"], FOUND["soups"]["soups"]
    yield f"there are {2 ** (8 + 9):,} of them"
    yield f"squares of side {analyse('life.soups', 'o!', soups=1)['size']}"
    yield f"finished within {soups.LONG_LIFE} generations"
    yield f"swells to {soups.EXPLOSION} times"
    yield f"on {total} soups"
    assert life["explodes"] == 0
    yield f"{life['lives-long']} of our {total} soups live long"
    yield f"B3/S3, and {scores('B3/S3')['dies']} soups die"
    assert scores("B3/S234")["explodes"] == total
    yield "B3/S234, and every one explodes"
    assert scores("B38/S23")["lives-long"] > total / 2
    replicator = example("highlife-replicator")
    assert abs(scores(replicator.rule.name)["lives-long"] - life["lives-long"]) < 10
    yield f"{replicator.rule.name}, scores much as Life does"
    yield f"a colony of {replicator.population} cells that makes copies"


def simple_rules():
    board = analyse("life.infection", "$".join(["6o"] * 6) + "!")
    too_few, whole = len(board["start"]) - 1, board["perimeter"]
    assert (too_few, board["proof"]) == (5, "perimeter")
    one = analyse("life.infection", "o!")["perimeter"]
    yield "a whole board of 6 × 6"
    yield f"at most {too_few * one} long"
    yield f"the whole board is {whole} long"
    yield f"perimeter of {one}, so five have at most {too_few * one}. The whole board has {whole}"
    yield f"all {comb(board['squares'], too_few):,} ways"
    yield f"filled in {2**3} ways, so a rule is a table with {2**3} answers"
    powers = " + ".join(str(2**triple) for triple in line_rules.live_triples(90))
    yield f"The table {90:08b} is {powers}, or rule 90. In the lab it is written W90"
    # What these rules do is tested in test_line_rule.py.
    yield from ("say rule 90", "rule 90 draws", "Rule 184 is a road", "Rule 30 looks")


def machines():
    neumann, banks = (parse_rule(name).law for name in ("JvN29", "Banks-IV"))
    assert (neumann.states, len(CODES)) == (1 + 16 + 4 + 8, 9)
    yield f"has {len(neumann.neighbours)} neighbours, those along its sides, and {neumann.states}"
    yield f"a ring of {fate(example('construction-arm'))['period']} arrows"
    yield f"that {banks.states} states will do"
    yield f"the same {len(banks.neighbours)} neighbours"
    replicator = example("highlife-replicator")
    doubled, fourfold = (
        next(
            time for time in range(1, 40) if copies(replicator, advance(replicator, time)) == count
        )
        for count in (2, 4)
    )
    yield f"Stop at generation {doubled}, and then at {fourfold}"
    letter, duck = example("fredkin"), example("winograd")
    yield f"that is {letter.rule.name},"
    first, second = islice((time for time in first_copies(letter, 16) if time > 4), 2)
    yield f"What will generation {first} look like"
    yield f"keep going to generation {first}, and then to {second}"
    by_three, by_five = (
        max(first_copies(duck.with_rule(parse_rule(f"Sum{prime}V")), 26)) for prime in (3, 5)
    )
    yield f"division by 3, look at generation {by_three}. With 5, wait for {by_five}"
    seed, times = example("ulam-warburton"), [2**power - 1 for power in range(1, 6)]
    yield f"ever dies: {seed.rule.name}"
    yield "stop at generations {1}, {2}, {3} and {4}".format(*times)
    yield "At generations {}, {}, {}, {} and {} it has".format(*times)
    yield "{}, {}, {}, {} and {:,} cells".format(*(advance(seed, t).population for t in times))


def eden():
    squares, walled = list(product((-1, 0), repeat=2)), parse_rule("B3/S23:P2,2")
    starts = [dict(zip(squares, states, strict=True)) for states in product((0, 1), repeat=4)]
    children = {frozenset(advance(Pattern.of(start, walled), 1).cells()) for start in starts}
    assert children == {frozenset(), frozenset(squares)}
    total = len(starts)
    yield "a tiny board of 2 × 2"
    yield f"there are {total} patterns"
    yield f"of the {total} patterns have no parent?\n- None\n- 2\n- {total - len(children)}"
    yield f"The other {total - len(children)} patterns are Gardens"
    yield f"There are {total} arrows, and {total} patterns"
    yield f"at most {total - 2} arrows for the other {total - 1} patterns"
    block = counting.BLOCK
    yield f"An empty square of side {block}"
    yield f"tiles of side {block}. It decides"
    yield f"of side {block}*n* − 2"
    slope = counting.bits_spare(2) - counting.bits_spare(1)
    yield f"rim of {slope}*n* − {slope - counting.bits_spare(1)} cells"
    yield "not 2²⁵ fillings"
    yield f"one part in {2 ** (block**2):,}"
    side = block * counting.blocks_enough() - 2
    yield f"a side of {side:,}, or about {side / 10**9:.1f} billion"
    yield "is {} × {}.".format(*example("garden-of-eden").box[2:])


@pytest.mark.slow
def test_every_number_is_accounted_for():
    text = rest = prose("en")
    claims = [*fates(), *guns(), *other_laws(), *simple_rules(), *machines(), *eden()]
    claims += HISTORY + DEFINITIONS
    assert [claim for claim in claims if claim not in text] == []
    for claim in claims:
        rest = rest.replace(claim, "")
    assert NUMBER.findall(YEAR.sub("", rest)) == []


@pytest.mark.slow
def test_one_changed_cell_may_or_may_not_spoil_the_garden():
    garden = example("garden-of-eden")
    x, y, width, height = garden.box
    corner, middle = (
        analyse("life.predecessor", rle.write(Pattern.of(garden.cells().keys() ^ {cell})))
        for cell in ((x, y), (x + width // 2, y + height // 2))
    )
    assert (x, y) not in garden.cells()
    assert corner["verdict"] == "orphan"
    assert (middle["verdict"], middle["may_be_orphan"]) == ("none-within-margin", False)


def test_the_answers_about_sexes_and_species_work_on_their_figures():
    def later(preset, rule):
        soup = laws.colours(preset)["scene"].pattern
        return advance(soup.with_rule(parse_rule(rule + laws.TORUS)), 300)

    stuck = later("sexes", "Sexes2")
    saved = later("sexes", "Colours2/B1x12+2x1/S0x23+1x12+2x01+3x0/minority")
    assert advance(stuck, 1) == stuck
    assert saved.population > 10 * stuck.population
    fighter = "B3x*/S2x012+3x0123"
    assert set(later("fight", f"Colours2/{fighter}+4x0/{fighter}/none").cells().values()) == {1}


def test_every_question_in_a_caption_has_its_answer():
    for path in (get_subject_config("life").folder / "article").glob("*.md"):
        captions = re.findall(r"```figure.*\n([^`]*)```", path.read_text(encoding="utf-8"))
        assert [each for each in captions if ("?" in each) != ("\n---\n" in each)] == []


def test_the_russian_has_the_same_numbers():
    english, russian = (
        sorted(re.sub(r"[,.\s]", "", number) for number in NUMBER.findall(prose(language)))
        for language in ("en", "ru")
    )
    assert english == russian


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_section_has_a_figure(language):
    with translation.override(language):
        sections = [section for chapter in chapters_of("life") for section in chapter.sections]
    assert all("```" in s.text for s in sections if s.heading and s.id not in ("reading", "laws"))


def test_the_quiz_has_all_five_fates():
    kinds = {FOUND[name]["fate"] for name in findings.COLONIES}
    assert kinds == {"dies", "still", "oscillator", "spaceship", "ash"}


def test_six_different_colonies_become_the_same_block():
    parents = [read(body) for body in eden_figures.PARENTS_OF_A_BLOCK]
    assert len({frozenset(parent.cells()) for parent in parents}) == 6
    assert {rle.body(advance(parent, 1)) for parent in parents} == {"2o$2o!"}
