import contextlib
import json
import shutil
import sqlite3
from importlib import import_module
from pathlib import Path

import pytest
from django.utils.html import escape

from recreations.sheets import rendering
from recreations.sheets.document import parse
from tests.site import Site

migration = import_module("recreations.classroom.migrations.0011_a_sheet_for_each_assignment")

SHOW = """
import json
from recreations.classroom.assignments.updating import Update
from recreations.sheets import saving
assignment = Assignment.objects.get()
sheet = assignment.revision.sheet
edited = saving.save(sheet, assignment.revision.source + "## The end").latest
update = Update(assignment, edited, sheet.owner)
print(json.dumps([
    str(sheet.owner),
    [[block.kind, block.names] for block in assignment.revision.document.intro],
    [len(update.kept), len(update.added), len(update.dropped)],
    sum(each.revision is not None for each in update.kept),
]))
"""


@pytest.mark.parametrize(
    "line",
    ["## p. 3", "```teacher", "1. $5 *or* $6", "- <b>a_b_</b> &amp;", "---", "[x](y) \\", "| a |"],
)
def test_a_note_reads_as_it_was_typed(line):
    [block] = parse(migration.as_markdown(f"First\r\n  {line}\r\n\r\n{line}")).intro
    shown = rendering.text(block.body).replace("<br />", "<br>")
    assert shown == f"<p>First<br>\n{escape(line)}</p>\n<p>{escape(line)}</p>\n"


@pytest.mark.slow
def test_a_released_assignment_gets_a_sheet_that_its_teacher_can_go_on_editing(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("1.0.0.zip"), tmp_path)
    with contextlib.closing(sqlite3.connect(next(tmp_path.glob("*.sqlite3")))) as old, old:
        old.execute(
            "UPDATE classroom_assignment SET note = 'Pencil!', lesson = 'three-laws', reading = ?",
            [json.dumps(["life/fates"])],
        )
        old.execute(
            "UPDATE classroom_exercise SET revision_id = (SELECT MIN(r.id) FROM puzzles_revision r "
            "JOIN puzzles_puzzle p ON p.id = r.puzzle_id WHERE p.kind = 'life') "
            "WHERE name = 'life.next-generation'"
        )
        [(count,)] = old.execute("SELECT COUNT(*) FROM classroom_exercise")
    with Site(tmp_path, DATABASE_URL="") as site:
        site.manage("migrate")
        shown = json.loads(site.python(SHOW))
    intro = [["text", []], ["reading", ["life/fates"]], ["teacher", []]]
    assert shown == ["teacher", intro, [count, 0, 0], 1]
