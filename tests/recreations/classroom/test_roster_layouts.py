"""Lists of two pupils, among all that real lists hold besides."""

from pathlib import Path

import pytest

from tests.rosters import read_roster

FILES = Path(__file__).parent / "rosters"
ENGLISH, RUSSIAN = ["Ann Lee", "Tom Kay"], ["Орлова Анна", "Котов Илья"]
PAIR = "Ann Lee,ann@x.org,7\nTom Kay,tom@x.org,9\n"
NUMBERED = "1;Орлова Анна;5;н\n2;Котов Илья;4;3\n"

IN_ENGLISH = {
    "a summary in unknown words": "Name,Email,Mark\n" + PAIR + "Whole cohort,,3",
    "a summary in one word": "Name,Email,Mark\n" + PAIR + "Moyenne,,3",
    "a summary that adds up": "Name,Email,Mark\n" + PAIR + "Grand Result,,16",
    "a summary on top": "Name,Email,Mark\nOut of,,10\n" + PAIR,
    "averages": "Surname,First name,Mark\nLee,Ann,7\nKay,Tom,9\nGroup average,,8\nPass mark,,5",
    "summaries and no ids": "Name\tScore\nAnn Lee\t7\nTom Kay\t9\nHighest\t9\nLowest score\t7",
    "an unknown header over words": "Candidate,House\nAnn Lee,Red\nTom Kay,Blue",
    "a family name called Name": "Name,Vorname\nLee,Ann\nKay,Tom",
    "an attempt that lacks one id": "Name,ID,Email\nAnn Lee,1,a@x.org\nAnn Lee,1,\nTom Kay,2,",
    "roles below the names": "Ann Lee\nStudent\nMo Day\nTeacher\nTom Kay\nStudent",
    "attempts without ids": "Last name,First name,Started,Grade\n"
    "Lee,Ann,1 May,6\nKay,Tom,1 May,9\nLee,Ann,2 May,8",
    "everyone twice": "Name,Mark\nAnn Lee,1\nTom Kay,2\nAnn Lee,3\nTom Kay,4",
    "a form": "Timestamp,Your full name,Parent's name\n"
    "1/9/25,Ann Lee,Jo Lee\n2/9/25,Tom Kay,Al Kay\n3/9/25,ann lee,Jo Lee",
    "an unknown header": "Oppilas,Sähköposti,Arvosana\n" + PAIR,
    "an unknown header over numbers": "Nr;Kind;Klasse\n1;Ann Lee;7a\n2;Tom Kay;7a",
    "an absence in the first row": "Ann Lee,absent,4\nTom Kay,5,3",
    "a header of two rows": "Guardian,,Student,\nFirst name,Last name,First name,Last name\n"
    "Jo,Lee,Ann,Lee\nAl,Kay,Tom,Kay",
    "parents first": "Parent first name,Parent last name,Student first name,Student last name\n"
    "Jo,Lee,Ann,Lee\nAl,Kay,Tom,Kay",
    "a student's number": "Student,Last,First\n1001,Lee,Ann\n1002,Kay,Tom",
    "roles": "Name,Role\nMary Smith,Teacher\nAnn Lee,Student\nJo Day,Mentor\nTom Kay,Student",
    "roles and no header": "Mary Smith\tm@x.org\tTeacher\nAnn Lee\ta@x.org\tStudent\n"
    "Tom Kay\tt@x.org\tStudent",
    "a teacher in brackets": "Mary Smith (teacher)\nAnn Lee\nTom Kay",
    "Moodle's participants": "Skip to main content\nHome\nMaths Circle\nParticipants\n"
    "3 participants found\nFirst name\nAll A B C\n"
    "Select all\tFirst name / Last name\tEmail address\tRoles\tGroups\tLast access to course\n"
    "Select 'Ann Lee'\tALAnn Lee\tann@x.org\tStudent\tNo groups\tNever\n"
    "Select 'Mary Smith'\tMSMary Smith\tm@x.org\tNon-editing teacher\tNo groups\tnow\n"
    "Select 'Tom Kay'\tPicture of Tom KayTom Kay\ttom@x.org\tStudent\tNo groups\t2 days\n"
    "With selected users...\nChoose...",
    "Canvas's people": "Profile Picture\tName\tLogin ID\tSIS ID\tSection\tRole\tLast Activity\n"
    + "".join(
        f"{name}\n{name}\tlogin\t\nMaths Circle\n{role}\nSep 1 at 10am\n"
        for name, role in [("Ann Lee", "Student"), ("Mo Day", "TA"), ("Tom Kay", "Student")]
    ),
    "Google's people": "Stream\nClasswork\nPeople\nTeachers\nMary Smith\nStudents\n2 students\n"
    "Actions\nSort by last name\nAnn Lee\nTom Kay (invited)",
    "Google's two lists": "Teachers\nMary Smith\nClassmates\nAnn Lee\nTom Kay",
    "teachers last": "Students\nAnn Lee\nTom Kay\nTeachers\nMary Smith\nJo Day",
    "Teams' members": "Owners (1)\nName\nTitle\nRole\nMary Smith\nOwner\nMembers and guests (2)\n"
    "Ann Lee\nMember\nTom Kay\nMember",
    "Teams' attendance": "1. Summary\nMeeting title\tMaths Circle\nAttended participants\t3\n"
    "2. Participants\nName\tFirst Join\tEmail\tRole\nMary Smith\t9:00\tm@x.org\tOrganizer\n"
    "Ann Lee\t9:01\ta@x.org\tPresenter\nTom Kay (Guest)\t9:02\t\tAttendee\n"
    "3. In-Meeting Activities\nName\tJoin Time\tEmail\tRole\nAnn Lee\t9:01\ta@x.org\tPresenter\n"
    "Tom Kay (Guest)\t9:02\t\tAttendee",
    "Teams' older attendance": "Full Name\tUser Action\tTimestamp\nAnn Lee\tJoined\t9:00\n"
    "Ann Lee\tLeft\t9:30\nTom Kay\tJoined\t9:02",
    "addresses below the names": "Ann Lee\nann@x.org\nTom Kay\ntom@x.org",
    "family names first": "Lee, Ann; Kay, Tom",
}
IN_RUSSIAN = {
    "months and days": "Журнал 7А класса\n№;Список учащихся;Сентябрь;\n;;2;4\n" + NUMBERED,
    "an unknown header": "Номер;Кто;Оценки;\n" + NUMBERED,
    "an unknown summary": "№;ФИО;1;2\n" + NUMBERED + ";Качество знаний;100%;50%\n;Отсутствуют;0;1",
    "a signature": "№;ФИО;1;2\n" + NUMBERED + "Директор школы ______ Петрова М. И.",
    "parents first": "ФИО родителя;ФИО ребёнка\nОрлова Мария;Орлова Анна\nКотов Пётр;Котов Илья",
    "two parents' rows": "№;Обучающийся;Родитель\n1;Орлова Анна;Орлова Мария\n;;Орлов Иван\n"
    "2;Котов Илья;Котов Пётр",
    "groups of columns": "№;Ученик;;Мать;\n;Фамилия;Имя;Фамилия;Имя\n"
    "1;Орлова;Анна;Орлова;Мария\n2;Котов;Илья;Котова;Вера",
    "the teacher's name on top": "Предмет;Математика\nФИО учителя;Петрова Мария\n"
    "№;Фамилия, имя;1;2\n" + NUMBERED,
    "Moodle": "Имя / Фамилия\tАдрес электронной почты\tРоли\nОрлова Анна\ta@x.ru\tСтудент\n"
    "Петрова Мария\tm@x.ru\tУчитель\nКотов Илья\ti@x.ru\tСтудент",
    "a journal's page": "Журнал\nУченики\n1\nОрлова Анна\n5\nн\n2\nКотов Илья\n4\nСредний балл",
    "numbers on their own lines": "1\nОрлова Анна\n5\nн\n2\nКотов Илья\n4\nН",
    "a caption": "Наш математический клуб\nОрлова Анна\nКотов Илья",
}


def names(source):
    return [entry.name for entry in read_roster(source).entries]


@pytest.mark.parametrize(
    ("file", "pupils"),
    [
        ("summary-row.csv", ENGLISH),
        ("two-attempts.csv", ENGLISH),
        ("participants.txt", ENGLISH),
        ("unknown-header.csv", RUSSIAN),
        ("parents.csv", RUSSIAN),
    ],
)
def test_files(file, pupils):
    assert names((FILES / file).read_bytes()) == pupils


@pytest.mark.parametrize("layout", IN_ENGLISH)
def test_english_layouts(layout):
    assert names(IN_ENGLISH[layout]) == ENGLISH


@pytest.mark.parametrize("layout", IN_RUSSIAN)
def test_russian_layouts(layout):
    assert names(IN_RUSSIAN[layout]) == RUSSIAN


@pytest.mark.parametrize(
    ("source", "pupils"),
    [
        ("Van Dyke, Anna", ["Anna Van Dyke"]),
        ("Van Dyke, Anna Maria", ["Anna Maria Van Dyke"]),
        ("Van Dyke, Anna\nDe la Cruz, Jo", ["Anna Van Dyke", "Jo De la Cruz"]),
        ("Tom Kay\nSmith Jones, Anna\nBo Li, Jr.", ["Tom Kay", "Anna Smith Jones", "Bo Li, Jr."]),
        ("García López, María José\nPérez, Ana", ["María José García López", "Ana Pérez"]),
        ("Van Dyke\tAnna\nDe Vries\tJo", ["Van Dyke Anna", "De Vries Jo"]),
        ("Ann Lee, Ben Kay", ["Ann Lee", "Ben Kay"]),
    ],
)
def test_a_family_name_of_several_words(source, pupils):
    assert names(source) == pupils


@pytest.mark.parametrize(
    "name",
    ["Cher", "Max", "ann lee", "Ludwig van Beek", "Tom Child", "Ann Last", "Pupil 7", "Минь Ань"],
)
@pytest.mark.parametrize("at", [0, 1, 3])
def test_an_unusual_pupil_is_a_pupil(name, at):
    pupils = ["Bo Li", "Cy Wu", "Di Ng"]
    pupils.insert(at, name)
    assert names("\n".join(pupils)) == pupils
    assert names("Name,ID\n" + "\n".join(f"{n},{100 + k}" for k, n in enumerate(pupils))) == pupils


def test_a_pupil_without_an_address_is_a_pupil():
    assert names("Name,Email,Mark\n" + PAIR + "Cy Wu,,7") == [*ENGLISH, "Cy Wu"]
