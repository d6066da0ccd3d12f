import io
import json
from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image

from recreations.classroom.classes import deletion, membership
from recreations.classroom.marking.regrading import Regrade
from recreations.classroom.models import Attachment, QueuePlace
from recreations.classroom.work.standing import standing_on
from recreations.learning.models import Task
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    assign,
    browser_of,
    make_class,
    rewrite,
    task_of,
    update,
    url,
)

WHY = "```explain points=3\nWhy is it even?\n---\nEach edge has two ends.\n```"
HOUR = timedelta(hours=1)


class Writer(Page):
    def hand_in(self, text, *attached):
        return self.check({"text": [text], "attached": list(attached)}).json()

    def attach(self, **fields):
        return self.client.post(
            url("task-attach", self.task), fields, HTTP_ACCEPT="application/json"
        )

    def queue(self, join=True):
        return self.client.post(url("task-queue", self.task), {"join": join}, "application/json")

    @property
    def place(self):
        return self.client.get(url("task-feedback", self.task)).json()["parts"]["place"]

    @property
    def standing(self):
        standing = standing_on(Task.objects.get(pk=self.task.pk))
        return standing.status, standing.points, standing.is_open


class Marker:
    """A teacher's open marking page."""

    def __init__(self, teacher, assignment):
        self.client = browser_of(teacher)
        self.response = self.client.get(url("mark", assignment, 1))
        self.seen = {
            each.task.pk: {
                "attempt": each.current.attempt.pk,
                "version": each.current.attempt.review_version,
                "newest": each.newest,
            }
            for each in self.response.context["answers"]
        }

    def give(self, writer, points="", comment="", returned=False):
        seen = self.seen[writer.task.pk]
        sent = seen | {"points": points, "comment": comment, "returned": returned}
        response = self.client.post(url("review", writer.task), sent, "application/json")
        seen["version"] = response.json().get("version", seen["version"])
        return response


@pytest.fixture
def ada(make_user):
    return make_user("ada")


@pytest.fixture
def assignment(ada):
    return assign(make_class(ada, "Ann", "Bo"), WHY, TYPE, attempts=1)


@pytest.fixture
def grace(make_user, assignment):
    membership.add_teacher(assignment.classroom, colleague := make_user("grace"))
    return colleague


@pytest.fixture
def ann(assignment):
    return Writer(task_of(assignment, "Ann"))


@pytest.fixture
def bo(assignment):
    return Writer(task_of(assignment, "Bo"))


def photograph():
    """Twice as wide as high, taken with the phone on its side."""
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112], exif[0x010F] = 6, "Phonemaker"
    Image.new("RGB", (40, 20)).save(file, "JPEG", exif=exif)
    return SimpleUploadedFile("paper.jpg", file.getvalue())


def test_an_answer_is_returned_rewritten_and_marked(ada, assignment, ann):
    assert b"two ends" not in ann.response.content
    ann.hand_in("It just is.")
    assert ann.standing == ("sent", None, True)
    marker = Marker(ada, assignment)
    assert "two ends" in marker.response.text
    marker.give(ann, "1", "Count the <ends>.", returned=True)
    assert ann.standing == ("returned", 1, True)
    for page in (ann.task.get_absolute_url(), url("my-work")):
        assert "Count the &lt;ends&gt;." in ann.client.get(page).text
    assert "Change it first" in ann.hand_in("It just is.")["mark"]["message"]
    ann.hand_in("Each edge counts twice.")
    assert ann.standing == ("sent", 1, True)
    Marker(ada, assignment).give(ann, "3")
    assert ann.standing == ("solved", 3, False)


def test_the_unmarked_come_first_and_are_counted(ada, assignment, ann, bo):
    for writer, text in ((ann, "One"), (ann, "Two"), (bo, "Three")):
        writer.hand_in(text)
    client, pages = browser_of(ada), (url("grid", assignment), url("class", assignment.classroom))
    assert all("To mark: 2" in client.get(page).text for page in pages)
    Marker(ada, assignment).give(ann, "0")
    assert all("To mark: 1" in client.get(page).text for page in pages)
    assert list(Marker(ada, assignment).seen) == [bo.task.pk, ann.task.pk]
    assert ann.standing == ("marked", 0, False)


def test_a_mark_is_not_given_to_an_answer_that_has_changed(ada, assignment, ann):
    ann.hand_in("First thoughts")
    marker = Marker(ada, assignment)
    ann.hand_in("Second thoughts")
    refusal = marker.give(ann, "3")
    assert refusal.status_code == 409
    assert "Second thoughts" in refusal.json()["card"]
    assert ann.standing == ("sent", None, True)


def test_a_colleagues_mark_is_not_overwritten_in_silence(ada, grace, assignment, ann):
    ann.hand_in("Because")
    first, second = Marker(ada, assignment), Marker(grace, assignment)
    first.give(ann, "2")
    assert "ada has just marked" in second.give(ann, "1").json()["error"]
    assert ann.standing[1] == 2
    assert second.give(ann, "2").status_code == 200


@pytest.mark.parametrize("points", ["4", "-1", "NaN", "two", "Infinity"])
def test_points_outside_the_question_are_refused(ada, assignment, ann, points):
    ann.hand_in("Because")
    assert Marker(ada, assignment).give(ann, points).json()["error"] == "Give from 0 to 3 points."


def test_a_late_answer_earns_half_of_its_mark(ada, assignment, ann):
    assignment.due_at, assignment.late = timezone.now() - HOUR, "half"
    assignment.save()
    ann.hand_in("Because")
    Marker(ada, assignment).give(ann, "3")
    assert ann.standing[1] == Decimal("1.5")


def test_an_answer_returned_after_the_due_date_can_be_tried_again(ada, assignment, ann, bo):
    ann.hand_in("In time")
    assignment.due_at, assignment.late = timezone.now(), "refuse"
    assignment.save()
    bo.hand_in("Too late")
    for writer in (ann, bo):
        Marker(ada, assignment).give(writer, returned=True)
    assert (ann.standing[2], bo.standing[2]) == (True, False)
    for writer in (ann, bo):
        writer.hand_in("Better")
        Marker(ada, assignment).give(writer, "3")
    assert (ann.standing[1], bo.standing[1]) == (3, None)


def test_a_mark_keeps_its_share_when_the_points_change(ada, assignment, ann):
    ann.hand_in("Because")
    Marker(ada, assignment).give(ann, "1")
    update(browser_of(ada), rewrite(assignment, WHY.replace("=3", "=6"), TYPE))
    assert ann.standing[1] == 2


def test_the_bank_has_the_most_used_first_and_no_drafts(ada, assignment, ann, bo):
    ann.hand_in("One")
    bo.hand_in("Two")
    marker = Marker(ada, assignment)
    marker.give(ann, comment="Wh")
    marker.give(ann, comment="Why?")
    assert marker.give(bo, comment="Good").json()["bank"] == ["Good", "Why?"]
    ada.saved_comments.create(text="Newer")
    assert marker.give(bo, comment="Why?").json()["bank"] == ["Why?", "Newer"]


def test_a_photograph_is_clean_private_exported_and_deleted(ada, assignment, ann, bo, make_user):
    key = ann.attach(photo=photograph()).json()["key"]
    ann.hand_in("", key)
    address = url("attachment", key)
    assert address in Marker(ada, assignment).response.text
    stored = browser_of(ada).get(address).content
    assert Image.open(io.BytesIO(stored)).size == (20, 40)
    assert b"Phonemaker" not in stored
    assert bo.client.get(address).status_code == 404
    member = ann.task.arrangement.member
    exported = json.loads(browser_of(ada).get(url("export-pupil", member)).content)
    assert exported["attached"][key]["picture"].startswith("data:image/jpeg;base64,/9j/")

    next_class = make_class(ada)
    membership.add_teacher(next_class, newcomer := make_user("emmy"))
    membership.move([member], next_class)
    readers = (browser_of(ada), ann.client, browser_of(newcomer))
    assert [each.get(address).status_code for each in readers] == [200, 200, 404]
    deletion.delete_pupil(member)
    assert not Attachment.objects.exists()


def test_what_is_no_picture_is_refused(ann):
    refusal = ann.attach(photo=SimpleUploadedFile("paper.jpg", b"<svg/>"))
    assert (refusal.status_code, Attachment.objects.count()) == (400, 0)


def test_a_board_stays_as_it_was_attached(ada, assignment, ann, bo, make_puzzle):
    board = Page(task_of(assignment, "Ann", 1))
    board.save(["1,1"])
    puzzle = make_puzzle(ann.task.arrangement.member.user, title="My glider").puzzle
    assert bo.attach(puzzle=puzzle.pk).status_code == bo.attach(step=2).status_code == 400
    keys = [ann.attach(step=2).json()["key"], ann.attach(puzzle=puzzle.pk).json()["key"]]
    ann.hand_in("See these.", *keys)
    board.save(["2,2"])
    puzzle.delete()
    marker = Marker(ada, assignment)
    assert '"answer": ["1,1"]' in marker.response.text
    assert b"<svg" in marker.client.get(url("attachment", keys[1])).content


def call(teacher, assignment, place=0):
    page = browser_of(teacher).post(url("queue", assignment), {"call": place}, follow=True)
    return page.context["mine"]


def hear(teacher, place, **sent):
    sent = {"place": place.pk, "reviews": 0} | sent
    return browser_of(teacher).post(url("heard", place.task), sent, follow=True)


def test_two_teachers_hear_different_pupils(ada, grace, assignment, ann, bo):
    for writer in (bo, ann, bo):
        writer.queue()
    assert "place in the queue: 2" in ann.place
    first = call(ada, assignment)
    assert call(grace, assignment, first.pk) is None
    assert "You are next" in ann.place
    assert "Go to ada" in bo.place
    second = call(grace, assignment)
    assert (first.task, second.task) == (bo.task, ann.task)
    for _twice in range(2):
        hear(ada, first, points="3")
    hear(grace, second, again="1", comment="And for a loop?")
    assert (bo.standing, ann.standing) == (("solved", 3, False), ("returned", None, True))
    assert bo.task.attempts.count() == 1
    assert not QueuePlace.objects.exists()
    assert (bo.queue().status_code, ann.queue().status_code) == (409, 200)
    assert not Regrade(assignment, ada).changed


def test_a_mark_given_aloud_notices_one_given_in_writing(ada, grace, assignment, ann):
    ann.hand_in("Because")
    ann.queue()
    place = call(ada, assignment)
    Marker(grace, assignment).give(ann, "1")
    assert "grace has just marked" in hear(ada, place, points="3").text
    assert ann.standing[1] == 1


def test_whoever_left_or_went_home_is_not_called(ada, assignment, ann, bo):
    ann.queue()
    QueuePlace.objects.update(joined_at=timezone.now() - 5 * HOUR)
    bo.queue()
    bo.queue(join=False)
    assert call(ada, assignment) is None
    ann.queue()
    assert call(ada, assignment).task == ann.task


def test_paper_has_room_to_answer_and_the_key_has_the_answers(ada):
    answer = "```answer\nHow many?\n---\n1729\n---\nTwo $a^3$ sums.\n```"
    assignment = assign(make_class(ada, "Ann"), WHY, answer, "```poll\nWhich?\n- Up\n- Down\n```")
    sheets, key = (browser_of(ada).get(url(name, assignment)).text for name in ("sheets", "key"))
    assert "☐ Down" in sheets
    for secret in ("1729", "two ends", "<msup>"):
        assert (secret in sheets, secret in key) == (False, True)
