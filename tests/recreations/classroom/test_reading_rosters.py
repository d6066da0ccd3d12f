import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from puzzles.engines.messages import InputError
from recreations.classroom.ids import first_of
from tests.rosters import read_roster

RUSSIAN = "№;Фамилия;Имя\r\n1;Иванова;Алёна\r\n2;Петров;Борис\r\n3;Ким;Юля\r\n"
NAMES = ["Иванова Алёна", "Петров Борис", "Ким Юля"]


def names(source):
    return [entry.name for entry in read_roster(source).entries]


def ids(source):
    return [first_of(entry.ids) for entry in read_roster(source).entries]


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        page = book.create_sheet()
        for row in rows:
            page.append(row)
    return book


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "source",
    [
        RUSSIAN.encode("cp1251"),
        RUSSIAN.encode("utf-8-sig"),
        RUSSIAN.replace(";", "\t").encode("utf-16"),
        ("sep=;\r\n" + RUSSIAN).encode("cp1251"),
        "Список 7А класса;;\n;;\n" + RUSSIAN + ";;\nИтого: 3;;\n",
        RUSSIAN.replace(";", ", "),
        RUSSIAN.partition("\n")[2],
        "Список кружка\n" + RUSSIAN.partition("\n")[2],
        "Имя;Фамилия\nАлёна;Иванова\nБорис;Петров\nЮля;Ким",
        "Ф.И.О. ученика;Класс\nИванова Алёна;7А\nПетров  Борис;7А\nКим\xa0Юля;7Б",
        "ФИО\n" + "\n".join(NAMES),
        "\n\n".join(NAMES),
        ", ".join(NAMES),
        "7А класс:\n1. Иванова Алёна\n2) Петров Борис\n3 Ким Юля",
        "Иванова Алёна\t01.02.2012\tж\nПетров Борис\t03.04.2012\tм\nКим Юля\t05.06.2012\tж",
        saved(workbook([["7А"], [], *(line.split(";") for line in RUSSIAN.split())])),
        "Девочки:\nИванова Алёна\nМальчики:\nПетров Борис\nКим Юля\nУчитель: Сидорова М. И.",
        "1. Иванова Алёна\t2. Петров Борис\n3. Ким Юля\t",
        "\t".join(NAMES),
        "Родитель;Ребёнок;ID\n" + "\n".join(f"Мария;{name};—" for name in NAMES),
        RUSSIAN.replace("1;", "#ССЫЛКА!;").replace("2;", "Мальчики:;"),
    ],
    ids=range(21),
)
def test_a_russian_roster_reads_the_same_however_it_was_saved(source):
    assert names(source) == NAMES
    assert ids(source) == ["", "", ""]


@pytest.mark.parametrize("name", ["Ким Юля", "Ян", "Зоя Цой", "ЛЕВ"])
def test_one_short_name_in_windows_1251(name):
    assert names(name.encode("cp1251")) == [name]


def test_western_names_in_windows_1252():
    assert names("Name\nZoë Müller\nJosé Peña\n".encode("cp1252")) == ["Zoë Müller", "José Peña"]


def test_google_classroom():
    source = (
        "Last Name,First Name,Email Address,Mazes\nDate,,,1-Sep-2025\nPoints,,,100\n"
        "Lee,Ann,ann@example.org,90\n"
    )
    assert (names(source), ids(source)) == (["Ann Lee"], ["ann@example.org"])


def test_moodles_ids_are_all_kept():
    header = '"First name","Last name","ID number",Institution,"Email address"\n'
    entries = read_roster(header + "Ann,Lee,007,,ann@example.org\nBo,Li,,,bo@example.org").entries
    assert [entry.ids for entry in entries] == [
        {"moodle_number": "007", "moodle_email": "ann@example.org"},
        {"moodle_email": "bo@example.org"},
    ]


def test_moodles_user_names_where_it_hides_the_addresses():
    entries = read_roster(
        "First name,Last name,Username,ID number\nAnn,Lee,al,7\nBo,Li,bl,"
    ).entries
    assert [entry.ids["moodle_username"] for entry in entries] == ["al", "bl"]


def test_a_canvas_student_in_many_sections():
    section = " and ".join(["Mathematics circle, Tuesdays"] * 12)
    source = f'Student,ID,SIS User ID,SIS Login ID,Section\n"Lee, Ann",41,,alee,"{section}"'
    assert read_roster(source).entries[0].section == section


def test_canvas():
    (entry,) = read_roster(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)\n,,,,,Manual Posting\n"
        '    Points Possible,,,,,10.00\n"Lee, Ann",41,0012,alee,7A,9\n"Student, Test",99,,x,7A,\n'
    ).entries
    assert (entry.name, entry.family, entry.section) == ("Ann Lee", "Lee", "7A")
    assert entry.ids == {"canvas_id": "41", "canvas_sis_id": "0012", "canvas_login": "alee"}


@pytest.mark.parametrize("between", [", ", "; ", "\n", ",\r\n"])
def test_the_recipients_of_a_letter(between):
    source = between.join(['"Lee, Ann" <ann@example.org>', "Bo Li <bo@example.org>"])
    assert names(source) == ["Ann Lee", "Bo Li"]
    assert ids(source) == ["ann@example.org", "bo@example.org"]


@pytest.mark.parametrize("header", ["Child's name", "What is your name?", "Name of the pupil"])
def test_a_sign_up_form_on_which_two_children_give_one_address(header):
    source = f"Parent name,{header},Email\n" + "".join(
        f"Jo Lee,{child} Lee,jo@example.org\n" for child in ("Ann", "Bo")
    )
    assert (names(source), ids(source)) == (["Ann Lee", "Bo Lee"], ["jo@example.org", ""])
    assert [(each.code, each.line) for each in read_roster(source).notices] == [("same-address", 3)]


def test_namesakes_stay_apart():
    assert names("Ann Lee\nAnn Lee") == ["Ann Lee", "Ann Lee"]
    assert names("Ann,7A\nAnn,7B\nBo,7A\nBo,7B") == ["Ann", "Ann", "Bo", "Bo"]


def test_ids_keep_their_zeros():
    book = workbook([["Name", "ID"], ["Ann", 7], ["Bo", 12.0], ["Cy", "003"]])
    book.worksheets[1]["B2"].number_format = "0000"
    assert ids(saved(book)) == ["0007", "12", "003"]
    assert ids('Name,ID\nAnn,="007"') == ["007"]
    assert ids("1;Ann Lee;00417\n2;Bo Li;00533") == ["00417", "00533"]


def test_a_skipped_row_is_kept_for_the_preview():
    lines = read_roster("Name;ID\nAnn;1\n;2").lines
    assert [line.skipped for line in lines] == ["header", "", "not a pupil"]


def test_names_that_were_passed_over_are_reported():
    two_to_a_line = read_roster("Ann Lee, Bo Li\nCy Wu, Di Ng")
    two_sheets = read_roster(saved(workbook([["Ann"]], [["Bo"]])))
    assert [each.code for each in two_to_a_line.notices + two_sheets.notices] == [
        "column",
        "sheets",
    ]


def ods(rows):
    office = "urn:oasis:names:tc:opendocument:xmlns"
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content xmlns:office="{office}:office:1.0" '
            f'xmlns:table="{office}:table:1.0" xmlns:text="{office}:text:1.0"><office:body>'
            f'<office:spreadsheet><table:table table:name="7A">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return content.getvalue()


def ods_row(cells):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    return f"<table:table-row>{''.join(map(cell.format, cells))}</table:table-row>"


def test_ods_and_xls():
    assert names(ods("".join(ods_row(line.split(";")) for line in RUSSIAN.split()))) == NAMES
    old = (Path(__file__).parent / "rosters" / "hidden-sheet.xls").read_bytes()
    assert (names(old), ids(old)) == (NAMES, ["1001", "1002", "007"])


def bomb():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 2**24)
    return content.getvalue()


@pytest.mark.parametrize(
    ("source", "code", "line"),
    [
        ("", "no-names", None),
        ("Класс,Фамилия,Имя,Дата рождения", "no-names", None),
        ("Фамилия;Имя", "no-names", None),
        ("Student,SIS Login ID\n,alee\n,bli", "no-names", None),
        ("Name,ID\nAnn,7\nBo,7", "same-id", 3),
        ("Name;ID\nAnn;1,23E+11", "rounded-id", 2),
        ('Ann\n"Bo\nCy', "quote", 2),
        ("Ann\n" + "o" * 300, "too-long", 2),
        ("Ann\n" * 501, "limit", None),
        ("Ann\n" * 10**6, "limit", None),
        (bomb(), "limit", None),
        (b"\xd0\xcf\x11\xe0 an old Excel file", "roster-format", None),
        (saved(workbook([["Ann"]]))[:-40], "roster-format", None),
        ("(a" * 5000 + " <ann@example.org>", "too-long", 1),
    ],
    ids=range(14),
)
def test_a_refusal_names_its_cause(source, code, line):
    with pytest.raises(InputError) as refusal:
        read_roster(source)
    assert (refusal.value.code, refusal.value.line) == (code, line)


PIECES = st.sampled_from(
    [*';,\t|"\n\r\0 #=', "sep=", "Имя", "ID", "Name", "Last", "Ann", "1234", "<a@b>", "1. "]
)


@settings(max_examples=300)
@given(st.binary(max_size=40) | st.lists(PIECES | st.text(max_size=2), max_size=25).map("".join))
def test_nothing_but_a_refusal_escapes(source):
    try:
        entries = read_roster(source).entries
    except InputError:
        return
    assert all(entry.name.strip() and "\0" not in entry.name for entry in entries)
