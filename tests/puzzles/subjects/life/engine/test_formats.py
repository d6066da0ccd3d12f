import gzip
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.engines.messages import InputError
from puzzles.subjects.life.engine.drawing import draw
from puzzles.subjects.life.engine.formats import (
    apgcode,
    life105,
    life106,
    macrocell,
    plain,
    read,
    rle,
    write,
)
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import LIFE, parse_rule
from tests.puzzles.subjects.life.engine.strategies import grids, patterns, soup, two_state_laws

GLIDER = "bo$2bo$3o!"
GLIDERS = [
    "#N Glider\n#C a $ and a ! in a comment\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nafterword",
    "x=3,y=3\nb\no$2\nbo$3o!",
    "X = 3; Y = 3; Rule = b3/s23\nBO$2BO$3O!",
    "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
    "My glider\n\nx = 3, y = 3\n.A$2.A$3A!",
    "My glider\nbo$2bo$3o!",
    "x = 999999999999, y = 999999999999\nbo$2bo$3o!",
    "bo$2bo$3o",
    "!Name: glider\n.O\n..O\nOOO\n",
    "Планер\n.О.\n..О\nООО",
    ".o.\n..o\nooo",
    ". X .\n. . X\nX X X",
    " #\n  #\n###",
    "0,1,0\n0,0,1\n1,1,1",
    "0.0 1.0 0.0\n\n0.0 0.0 1.0\n1.0 1.0 1.0",
    "0E+00,1E+00,0E+00\n0E+00,0E+00,1E+00\n1E+00,1E+00,1E+00",
    ".0.\n..0\n000",
    "```rle\nbo$2bo$3o!\n```",
    ";1;\n;;1\n1;1;1",
    "#Life 1.05\n#D glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***",
    "#Life 1.05\n#P\n.*\n..*\n***",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n2 2\n",
    "1,0\n2,1\n\n0,2\n1,2\n2,2",
    "[M2] (golly 3.3)\n#R B3/S23\n#G 7\n.*$..*$***$\n4 0 0 0 1\n",
    "[M2]\n.*$..*$***$\n",
    "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n",
    "xq4_456",
]
SAVED = {
    "as it is": str.encode,
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "padded": lambda text: ("\n\n" + text.replace("\n", " \n") + "\n\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("text", GLIDERS)
def test_a_glider_in_any_format_however_it_was_saved(text):
    assert {way: rle.body(read(save(text))) for way, save in SAVED.items()} == dict.fromkeys(
        SAVED, GLIDER
    )


@settings(max_examples=12)
@given(patterns(two_state_laws) | patterns(two_state_laws, grids))
def test_every_format_keeps_cells_place_and_rule(pattern):
    for form in (rle, plain, life105, life106, macrocell):
        assert read(form.write(pattern)) == pattern, form.__name__


@settings(max_examples=12)
@given(patterns())
def test_many_states_survive_rle_and_macrocell(pattern):
    for form in (rle, macrocell):
        assert read(form.write(pattern)).cells() == pattern.cells()


def test_formats_of_two_states_refuse_more():
    for form in (plain, life105, life106):
        with pytest.raises(InputError, match="only two states"):
            form.write(read("AB!", "Immigration"))


def test_all_256_states_and_astronomical_gaps():
    pattern = Pattern.of(
        {(n * 10**30, -(n**20)): n for n in range(1, 256, 23)}, parse_rule("/2/256")
    )
    assert read(rle.write(pattern)).cells() == read(write(pattern)).cells() == pattern.cells()


def test_apgcodes_with_gaps_and_planes():
    cells = {(0, 0), (3, 1), (50, 0), (7, 11)}
    assert set(read("xs4_" + apgcode.wechsler(cells)).cells()) == cells
    assert rle.body(read("xq1_3_03", "/2/3")) == "AB$AB!"


@pytest.mark.parametrize(("rule", "side"), [("B3/S23", 700), ("/2/20", 560), ("/2/99", 470)])
def test_large_files_are_read_in_pieces_or_painted(rule, side):
    pattern = soup(parse_rule(rule), 3, side)
    text = rle.write(pattern)
    assert len(text) > rle.COMPILED_BYTES
    assert read(text) == pattern
    assert read(text.replace(f"x = {side}", "x = 100", 1)) == pattern


@settings(max_examples=60)
@given(
    st.sampled_from(["B3/S23", "/2/5"]), st.integers(0, 10**6), st.text("\n $*.019#xé", max_size=9)
)
def test_the_compiled_macrocell_reader_agrees_with_the_plain_one(rule, place, damage):
    text = macrocell.write(soup(parse_rule(rule), 3, 12))
    place = len(text) - place % (len(text) - 40)

    def outcome(source, least_compiled):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(rle, "COMPILED_BYTES", least_compiled)
            try:
                return read(source)
            except InputError as error:
                return error.message.to_json()

    for source in (text, text[:place] + damage + text[place:], text[:place]):
        assert outcome(source, 0) == outcome(source, 10**6)


def test_a_large_drawing_is_read_in_pieces():
    pattern = soup(LIFE, 4, 1100)
    assert np.array_equal(read(plain.write(pattern)).to_array(), pattern.to_array())


@pytest.mark.parametrize(
    ("text", "rule", "box"),
    [
        ("x = 5, y = 3\n3o!", "B3/S23:T8,8", (-2, -1, 3, 1)),
        ("3o!", "B3/S23:T8,8", (-1, 0, 3, 1)),
        ("OOO", "B3/S23:P3,1", (-1, 0, 3, 1)),
        ("#CXRLE Pos=1,2 Gen=5\nx = 3, y = 1\n3o!", "B3/S23:T8,8", (1, 2, 3, 1)),
        ("x = 3, y = 1, rule = B36/S23\n3o!", ":P8,8", (-1, 0, 3, 1)),
        ("[M2]\n*$\n4 0 0 0 1", None, (0, 1, 1, 1)),
    ],
)
def test_places_are_golly_s(text, rule, box):
    assert read(text, rule).box == box


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("x = 9, y = 1, rule = B3/S23:P4,4\n9o!", "clipped"),
        ("3o$o", "no-end"),
        ("Title\nx = 1, y = 1\no!", "title"),
    ],
)
def test_assumptions_are_noticed(text, code):
    notices = []
    read(text, notices=notices)
    assert [notice.code for notice in notices] == [code]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello world, this is my pattern", "not a Life pattern"),
        ("Hello!", "not a Life pattern"),
        ("#MCell 4.20\n#L 3?", "MCell"),
        (b"PK\3\4\0\0", "ZIP"),
        ("@RULE Mine\n@TABLE", "rule file"),
        ("! only a comment", "no cells"),
        ("#C\nx = 3, y = 3\nbo$2bo$\n3q?!", "Line 4"),
        ("bo$2bo$3", "cut short"),
        ("#C\nx = 1, y = 1, rule = B0/S8/C3\no!", "Line 2.*B0"),
        ("x = 2, y = 1\nAC!", "state 3"),
        ("x = 1, y = 1, rule = /2/256\nyP!", "past 255"),
        ("0,1,0\n#DIV/0!,0,1\n1,1,1", "Line 2: “#DIV/0!”"),
        ("Put bo$2bo$3o! beside 2o$2o!", "more than one pattern"),
        ("N,1,0\n0,0,1", "Line 1: “N”"),
        (".O.\n.Q.", "Line 2: “Q”"),
        ("#Life 1.06\n1 2\n3\n", "Line 3"),
        ("#Life 1.05\n#P 1 x\n*", "Line 2"),
        ("[M2]\n*$\n4 0 0 0 2", "Line 3"),
        ("[M2]\n*$\n5 0 0 0 1", "Line 3"),
        ("[M2]\n*********$", "Line 2"),
        ("[M2]\n9999 0 0 0 0", "Line 2"),
        ("xs5_33", "promises 5"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "does not give its cells"),
        ("100000001o!", "RECREATIONS_MAX_LIVE_CELLS"),
        pytest.param("9" * 5000 + "o!", "150 digits", id="a count of 5000 digits"),
        pytest.param(f"o{'9' * 200}bo!", "a gap .* 150 digits", id="two cells far apart"),
        ("https://example.org/patterns/glider.rle", "Copy the pattern"),
        ("https://catagolue.hatsya.com/census/b3s23/C1", "Copy the pattern"),
        ("https://catagolue.hatsya.com/object/yl144_1_16_afb5/b3s23", "does not give its cells"),
        ("Look:\n[code]\nx = 3, y = 3\nbo$2b?o$3o!\n[/code]", "Line 4"),
        ("Look:\nbo?$2bo$3o!", "Line 2|not a Life pattern"),
        ("Two of them\n.O.\nand then\nOOO", "Line 3"),
        pytest.param("9999999999o$" * 1000, "RECREATIONS_MAX_LIVE_CELLS", id="long rows"),
        pytest.param(f"o{'9' * 140}b" * 6000 + "!", "too scattered", id="dust"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "5o!",
        "OOOOO",
        "#Life 1.05\n*****",
        "xs5_11111",
        "#Life 1.06\n" + "".join(f"{x} 0\n" for x in range(5)),
    ],
)
def test_the_limit_on_live_cells_holds_in_every_format(text, monkeypatch):
    monkeypatch.setenv("RECREATIONS_MAX_LIVE_CELLS", "4")
    with pytest.raises(InputError, match="RECREATIONS_MAX_LIVE_CELLS"):
        read(text)


def test_a_macrocell_may_hold_any_number_of_cells():
    text = "[M2]\n**$**$\n" + "".join(f"{n + 3} {n} {n} {n} {n}\n" for n in range(1, 41))
    pattern = read(text)
    assert pattern.population == 4**41
    assert read(write(pattern)) == pattern
    with pytest.raises(InputError, match="macrocell"):
        rle.write(pattern)


PIECES = [
    *"bo$!.*AOpyz0149-#,= \n\t\x0c²é",
    "99999999999999999999",
    "#P",
    "[M2]",
    "rule = /2/3:T4,0",
]


@settings(max_examples=250)
@given(
    st.sampled_from(GLIDERS),
    st.lists(st.tuples(st.integers(0, 70), st.integers(0, 6), st.sampled_from(PIECES)), max_size=4),
    st.sampled_from([None, "/2/256", "B3/S23:P2,0", "B3/S23:T2,2"]),
)
def test_a_damaged_file_is_read_or_refused(text, edits, rule):
    for at, cut, piece in edits:
        at %= len(text) + 1
        text = text[:at] + piece + text[at + cut :]
    with suppress(InputError):
        pattern = read(text, rule)
        assert draw(pattern).startswith("<svg")


@given(st.binary(max_size=40))
def test_any_bytes_are_read_or_refused(data):
    with suppress(InputError):
        assert read(data).population >= 0
