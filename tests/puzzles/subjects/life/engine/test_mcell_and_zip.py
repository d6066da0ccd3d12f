import gzip
import io
import zipfile

import pytest

from puzzles.engines.messages import InputError
from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.subject import SUBJECT

WIRE = """#MCell 4.20
#GAME Rules table
#RULE 1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,
#RULE 0,3,1,1,3,3,3,3,3,3
#BOARD 20x10
#WRAP 1
#D A wire
#L BA1
#L 0C$.C
"""
SPARK = "@RULE Spark\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,2\n"
PATTERN = "x = 2, y = 1, rule = Spark\nAB!"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_an_mcell_file_gives_its_rule_its_board_and_its_description():
    pattern = formats.read(WIRE.replace("\n", "\r\n"))
    assert (pattern.rule.name, pattern.box) == ("WireWorld:T20,10", (-6, -1, 12, 2))
    assert (formats.rle.body(pattern), pattern.remarks.comments) == ("BA10C$.C!", "A wire")
    assert formats.read(formats.write(pattern)) == pattern
    assert formats.read(f"Look at this:\n[code]{WIRE}[/code]\nNice!") == pattern
    assert SUBJECT.extension(WIRE.encode()) == "mcl"


def test_mcell_s_high_states_and_ages():
    assert formats.read("#MCell\n#GAME Generations\n#RULE 2/2/60\n#L aAbB").cells() == {
        (0, 0): 25,
        (1, 0): 50,
    }
    assert formats.rle.body(formats.read("#MCell\n#RULE 23/3\n#L ACE")) == "3o!"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("#GAME Vote for Life\n#RULE 46789\n#L A", "Vote for Life"),
        ("#GAME Life\n#RULE 23/3\n#L A?", "Line 4"),
        ("#L A\n3A", "Line 3"),
        ("#RULE 23/39\n#L A", "Line 2"),
    ],
)
def test_an_mcell_file_is_refused_with_the_cause(lines, cause):
    with pytest.raises(InputError, match=cause):
        formats.read("#MCell 4.20\n" + lines)


@pytest.mark.parametrize(
    "files",
    [
        {"README": "Words", "Spark.rule": SPARK, "Other.rule": "@RULE Other", "spark": PATTERN},
        {
            "a/__MACOSX/x.rle": "\0",
            "a/x.rle.gz": gzip.compress(PATTERN.encode()),
            "r/spark.rule": SPARK,
        },
        {"x.rle": PATTERN, "Spark.table": SPARK.partition("@TABLE\n")[2]},
    ],
)
def test_a_zip_opens_with_the_rule_that_its_pattern_names(files):
    assert formats.read(zipped(files)) == formats.read(PATTERN, rule_table=SPARK)
    assert not SUBJECT.is_light(zipped(files))


def test_a_zip_says_what_it_passed_over():
    notices = []
    data = zipped({"more/a.rle": "o!", "b.rle": "2o!", "init.lua": "g.exit()"})
    assert formats.read(data, notices=notices).population == 2
    assert [notice.code for notice in notices] == ["several", "scripts"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"run.py": "print()"}), "Scripts are not run"),
        (zipped({}), "no pattern"),
        (zipped({"a.rle": "o!"})[:-9], "damaged"),
        (zipped({"a.rle": "o!"}, zipfile.ZIP_BZIP2), "unusual compression"),
        (zipped({"a.rle": PATTERN}), "Spark"),
        (zipped({"a.rle": "o" * 20_000}), "Unpacked"),
        (zipped({"a.gz": gzip.compress(b"o" * 20_000)}), "Unpacked"),
        (zipped({"a.rle": "o" * 20_000}).replace(b"\x20\x4e\0\0", b"\x20\0\0\0"), "damaged"),
    ],
    ids=range(8),
)
def test_a_zip_is_refused_with_the_cause(data, cause, monkeypatch):
    monkeypatch.setenv("RECREATIONS_MAX_UNPACKED_BYTES", "10000")
    with pytest.raises(InputError, match=cause):
        formats.read(data)
