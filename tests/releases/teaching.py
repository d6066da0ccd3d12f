"""The sheets, challenges, lessons and courses of a fixture, and what their users see of them."""

import base64
import hashlib

from pylti1p3.dynamic_registration import generate_key_pair

from puzzles.jobs.slot import Slot
from puzzles.services import saving as puzzles
from puzzles.services.reading import Upload
from recreations.accounts.models import User
from recreations.classroom.assignments.setting import set_sheet
from recreations.classroom.contests.scoring import scoreboard
from recreations.classroom.models import Assignment, Attachment, Contest, Pace, QueuePlace
from recreations.classroom.work.standing import progress_of
from recreations.learning.daily import schedule
from recreations.learning.models import Challenge, Variant
from recreations.learning.path.progress import courses_of
from recreations.schools.lti import jobs
from recreations.schools.models import Course, Delivery, Key, Platform
from recreations.sheets import files, saving, stock
from recreations.sheets.editor import drafts
from recreations.sheets.models import Sheet
from tests.recreations.classroom import test_contests as contests
from tests.recreations.classroom import test_written as written
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    assign,
    browser_of,
    make_class,
    make_pending_variants,
    sheet_of,
    task_of,
    url,
)
from tests.recreations.learning.factories import make_challenge, practise, right_answer, send
from tests.recreations.schools.platform import Lms
from tests.recreations.sheets.samples import SHEET, photograph
from tests.site import PASSWORD

HOLDINGS = """
## A picture, a puzzle and a challenge
![Red](data:image/jpeg;base64,{picture})

```puzzle {puzzle}
```

```challenge {challenge}
```
"""


def fill():
    author, learner = (User.objects.create_user(n, password=PASSWORD) for n in ("author", "alone"))
    upload = Upload.of("life", "bo$2bo$3o!", {}, author)
    revision = puzzles.create(author, upload, title="Планер", visibility="unlisted")
    challenge = make_challenge(revision, title="Что дальше?")
    picture = base64.b64encode(photograph()).decode()
    source = SHEET + HOLDINGS.format(
        picture=picture, puzzle=revision.puzzle_id, challenge=challenge.pk
    )
    source, held = files.read(author, source.encode())
    sheet = saving.create(author, source, "unlisted", held=held)
    copy = saving.copy(sheet.latest, learner)
    drafts.save(copy, copy.latest.source + "\n## Unfinished\n```poll\n```\n", copy.version)
    classroom = make_class(author, *contests.NAMES)
    _lead(author, classroom, sheet)
    _write(author, classroom)
    _compete(author, classroom)
    _learn_alone(learner, challenge)
    _connect_a_course()
    Slot("fixture").drain()


def _lead(author, classroom, sheet):
    lesson = Assignment(classroom=classroom, title="Led", revision=sheet.latest, mode="led")
    set_sheet(lesson)
    make_pending_variants()
    browser_of(author).post(url("command", lesson), {"first": 2, "last": 4})
    for position, answer in ((1, "SECRET-two"), (2, 0)):
        assert Page(task_of(lesson, "Ann", position)).check(answer).status_code == 200


def _write(author, classroom):
    assignment = assign(classroom, written.WHY)
    ann, bo, cy = (written.Writer(task_of(assignment, name)) for name in ("Ann", "Bo", "Cy"))
    ann.hand_in("Два конца: $2e$.", ann.attach(photo=written.photograph()).json()["key"])
    bo.hand_in("Because.")
    marker = written.Marker(author, assignment)
    assert marker.give(ann, "2.5", "Nearly all.").status_code == 200
    assert marker.give(bo, comment="Say more.", returned=True).status_code == 200
    cy.queue()


def _compete(author, classroom):
    steps = [contests.asking(number, f"topic=Sums points={number}") for number in (1, 2)]
    game = contests.Game(browser_of(author), classroom, "abaca", *steps, attempts=2)
    game.do("start")
    for name, position, answer in (("Ann", 0, "1"), ("Bo", 1, "2"), ("Cy", 1, "2")):
        assert game.page(name, position).check(answer).status_code == 200
    game.do("stop")


def _learn_alone(learner, challenge):
    browser = browser_of(learner)
    assert send(browser, challenge, right_answer(challenge)).status_code == 200
    practise(learner, "wrong", "hint", "right")
    unit = stock.path()["live-or-die"].sheet
    browser.post(f"/s/{unit.pk}/1/")
    browser.get(url("daily:today"))
    make_pending_variants()
    daily = Variant.objects.get(day=schedule.today())
    send(browser, daily, daily.type.solution(daily.instance), "daily:answer")


def _connect_a_course():
    private, public = generate_key_pair(2048)
    Key.objects.create(private=private, public=public)
    lms = Lms()
    urls = {f"{name}_url": f"{lms.url}/{name}" for name in ("keys", "token", "auth")}
    Platform.objects.create(
        name="Moodle", addresses=lms.url, issuer=lms.url, client_id="site", deployments="1", **urls
    )
    lms.picker()
    lms.pick(sheet=saving.create(User.objects.get(display_name="Ms King"), sheet_of(TYPE)).pk)
    lms.launch("t1")
    jobs.run()
    make_pending_variants()
    page = Page(task_of(Assignment.objects.latest("created_at"), "Ann Lee"))
    page.check(page.right)
    jobs.run()
    assert lms.grades == {"p1": 1}
    lms.shutdown()
    Key.objects.all().delete()  # the fixture is published


def survey():
    """Empty for the first release, which had none of this."""
    found = {}
    for author in User.objects.filter(username="author"):
        learner = User.objects.get(username="alone")
        for part in (_sheets(author), _sheets(learner), _lessons(author), _alone(learner)):
            found |= part
        found |= _courses()
    return found


def _read(user, address):
    response = browser_of(user).get(address)
    assert response.status_code == 200, address
    return response.getvalue()


def digest(content):
    return hashlib.sha256(content).hexdigest()[:16]


def _sheets(owner):
    found = {}
    for sheet in Sheet.objects.owned_by(owner):
        _read(owner, sheet.get_absolute_url())
        _read(owner, url("sheets:edit", sheet))
        found[sheet.get_absolute_url()] = {
            "file": digest(_read(owner, url("sheets:download", sheet))),
            "in the editor": digest(drafts.newest(sheet).encode()),
            "steps": [step.title for step in sheet.latest.document.steps],
            "credit": str(sheet.forked_from_author),
        }
    for challenge in Challenge.objects.filter(author=owner):
        _read(owner, challenge.get_absolute_url())
        _read(owner, url("challenges:results", challenge))
        found[challenge.get_absolute_url()] = [challenge.title, challenge.variant.plays.count()]
    return found


def _lessons(teacher):
    found = {}
    for assignment in Assignment.objects.all():
        marks = progress_of(assignment.arrangements.all())
        found[f"marks {assignment.pk}"] = {m.arrangement.member.name: str(m.points) for m in marks}
    for each in Attachment.objects.all():
        found[f"attached {each.pk}"] = digest(_read(teacher, url("attachment", each)))
    for place in QueuePlace.objects.all():
        found[f"queued {place.task_id}"] = place.arrangement.member.name
    for pace in Pace.objects.all():
        _read(teacher, url("lead", pace.assignment))
        found[f"pace {pace.pk}"] = [pace.first, pace.last]
    for contest in Contest.objects.all():
        _read(teacher, url("scoreboard", contest))
        found[f"contest {contest.pk}"] = [[str(s.team), str(s.total)] for s in scoreboard(contest)]
    return found


def _alone(learner):
    for page in ("path:index", "practice:index"):
        _read(learner, url(page))
    days = Variant.objects.filter(plays__user=learner).exclude(day=None)
    found = {"steps done": sum(course.done for course in courses_of(learner))}
    for day in days.values_list("day", flat=True):
        page = browser_of(learner).get(url("daily:day", day))
        found[f"daily {day}"] = [page.context["daily"].name, page.context["result"] is not None]
    return found


def _courses():
    found = {}
    for course in Course.objects.all():
        _read(course.classroom.teachers.first(), url("schools:course", course.classroom))
        delivered = Delivery.objects.filter(link__course=course, has_arrived=True)
        found[f"course {course.context_id}"] = [
            [each.member.name, each.score] for each in delivered
        ]
    return found
