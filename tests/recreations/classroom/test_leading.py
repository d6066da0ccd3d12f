"""The console's commands, and what the pupils and the projector then get."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from recreations.classroom.classes import membership
from recreations.classroom.models import Assignment, Pace
from recreations.classroom.models.pace import HOLD_LASTS, WAIT_LASTS
from recreations.learning.models import Attempt
from recreations.sheets import saving
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    assign,
    browser_of,
    make_class,
    make_pending_variants,
    rewrite,
    sheet_of,
    task_of,
    update,
    url,
)

NAMES = ("Annabelle", "Bogdan", "Cyprian")
READING = "Read this.\n\n```teacher\nQuillfish\n```"
POLL = "```poll\nWhich?\n- Left\n- Right\n```"
SHORT = "```answer\nHow many?\n---\n1414\n```"
EXPLAIN = "```explain\nWhy?\n---\nQuillfish\n```"


class Room:
    def __init__(self, teacher, *steps, **options):
        self.teacher = browser_of(teacher)
        self.classroom = make_class(teacher, *NAMES)
        self.assignment = assign(self.classroom, *steps, **{"mode": "led"} | options)
        self.pupil = browser_of(self.classroom.members.first().user)

    def do(self, **command):
        assert self.teacher.post(url("command", self.assignment), command).status_code == 302

    def lands_on(self, number):
        return (
            self.pupil.get(url("step", self.assignment, number), follow=True).context["step"].number
        )

    def state(self):
        reply = self.pupil.get(url("pace", self.assignment)).json()
        return reply["first"], reply["last"], reply["paused"]

    def page(self, name):
        return Page(task_of(self.assignment, name))

    def projected(self):
        text = self.teacher.get(url("projector", self.assignment)).text
        tasks = self.assignment.exercises.values_list("tasks", flat=True)
        assert not [word for word in (*NAMES, *tasks, "Quillfish") if word in text]
        return text[text.index('id="slide"') :]


def counts(text):
    return [int(each) for each in re.findall(r'<strong(?: class="count")?>(\d+)<', text)]


def test_a_led_lesson_is_held_then_opened_then_let_go(ada):
    room = Room(ada, *[READING] * 4, TYPE)
    assert (room.state(), room.lands_on(3)) == ((1, 1, False), 1)
    assert room.pupil.get(url("task", task_of(room.assignment, NAMES[0]))).status_code == 302
    assert room.pupil.get(url("work", room.assignment)).url == url("step", room.assignment, 1)
    room.do(go=2)
    assert (room.state(), room.lands_on(1)) == ((2, 2, False), 2)
    room.do(first=4, last=2)
    assert [room.lands_on(number) for number in range(1, 6)] == [2, 2, 3, 4, 4]
    room.do(go=5, is_paused="true")
    assert room.state() == (2, 4, True)
    room.do(release="true")
    assert (room.state(), room.lands_on(5)) == ((None, None, False), 5)


def test_homework_can_be_taken_in_hand_and_is_then_offered(ada):
    room = Room(ada, READING, READING, mode="own-pace")
    room.do(go=2)
    assert room.state() == (None, None, False)
    assert room.pupil.get(url("live-lessons")).json()["lessons"] == []
    room.do(gather=2)
    [offered] = room.pupil.get(url("live-lessons")).json()["lessons"]
    assert room.pupil.get(url("my-work")).context["offer"]["lessons"] == [offered]
    assert room.pupil.get(offered["url"], follow=True).context["step"].number == 2


def test_an_answer_that_arrives_after_a_pause_and_a_move_counts(ada):
    room = Room(ada, TYPE, READING)
    page = room.page(NAMES[0])
    room.do(go=2, is_paused="true")
    assert page.check(page.right, waited_ms=5000).json()["status"] == "solved"


@pytest.mark.parametrize("field", ["created_at", "due_at"])
def test_a_lesson_that_nobody_leads_stops_waiting(ada, field):
    room = Room(ada, READING, READING)
    ago = WAIT_LASTS if field == "created_at" else timedelta(0)
    Assignment.objects.update(**{field: timezone.now() - ago})
    assert room.lands_on(2) == 2


def test_a_lapsed_pause_does_not_come_back_with_the_next_command(ada):
    room = Room(ada, READING, READING)
    room.do(is_paused="true")
    Pace.objects.update(led_at=timezone.now() - HOLD_LASTS)
    room.do(go=2)
    assert room.state() == (None, None, False)


def test_two_consoles_that_press_next_together_move_one_step(ada, make_user):
    room, colleague = Room(ada, *[READING] * 3), make_user("grace")
    membership.add_teacher(room.classroom, colleague)
    other = browser_of(colleague)
    seen = other.get(url("lead", room.assignment)).context["digest"]
    assert other.get(url("lead", room.assignment, seen=seen)).status_code == 204
    room.do(go=2)
    other.post(url("command", room.assignment), {"go": 2})
    renewed = other.get(url("lead", room.assignment, seen=seen)).text
    assert "Everyone is held on step 2." in renewed
    assert "Quillfish" in renewed
    assert 'id="range"' not in renewed


def test_a_console_that_looked_ahead_follows_again_once_it_gathers_the_class(ada):
    room = Room(ada, READING, READING)
    ahead = url("lead", room.assignment, step=2)
    assert "The projector is on step 1." in room.teacher.get(ahead).text
    headers = {"HX-Request": "true", "HX-Current-URL": ahead}
    reply = room.teacher.post(url("command", room.assignment), {"gather": 2}, headers=headers)
    assert reply["HX-Redirect"] == url("lead", room.assignment)


def test_a_sheet_that_loses_steps_under_a_held_class(ada):
    room = Room(ada, *[READING] * 4)
    room.do(go=4)
    update(room.teacher, rewrite(room.assignment, READING, READING))
    assert room.lands_on(4) == room.lands_on(1) == 2
    assert "Step 2 of 2" in room.teacher.get(url("projector", room.assignment)).text
    assert "held on step 2" in room.teacher.get(url("lead", room.assignment)).text
    room.do(go=3)
    assert room.state() == (2, 2, False)


@pytest.mark.parametrize("command", [{"go": "x"}, {"go": 0}, {"first": 1}, {"view": "names"}])
def test_a_bad_command_changes_nothing(teacher, homework, command):
    assert teacher.post(url("command", homework), command).status_code == 400
    assert not Pace.objects.exists()


def test_another_assignments_answer_cannot_be_projected(ada, homework):
    page, room = Page(task_of(homework, "Ann")), Room(ada, TYPE)
    page.check(page.right)
    command = {"enlarge": Attempt.objects.get().pk}
    assert room.teacher.post(url("command", room.assignment), command).status_code == 400


def test_the_console_says_who_is_where_and_who_has_answered(ada):
    room = Room(ada, TYPE, READING, mode="own-pace")
    page = room.page(NAMES[1])
    page.check(page.wrong[0])
    room.lands_on(2)
    lesson = room.teacher.get(url("lead", room.assignment)).context["lesson"]
    seats = {
        place: [seat.progress.arrangement.member.name for seat in each]
        for place, each in lesson.seats().items()
    }
    assert seats == {
        "answered": ["Bogdan"],
        "here": [],
        "elsewhere": ["Annabelle"],
        "absent": ["Cyprian"],
    }
    assert [(row.here, row.answered) for row in lesson.rows()] == [(1, 1), (1, None)]


def test_a_polls_bars_wait_to_be_shown_and_count_the_latest_votes(ada):
    room = Room(ada, POLL, READING)
    for name, votes in zip(NAMES, ([0, 1, 0], [1], [0]), strict=True):
        page = room.page(name)
        for vote in votes:
            page.check(vote)
    assert counts(room.projected()) == []
    room.do(view="answers")
    assert counts(room.projected()) == [2, 1]
    room.do(go=2)
    room.do(go=1)
    assert counts(room.projected()) == []


def test_short_answers_are_grouped_by_meaning_and_stay_text(ada):
    room = Room(ada, SHORT)
    assert "1414" not in room.projected()
    for name, answer in zip(NAMES, ("<b>", "1414", "1414.0"), strict=True):
        room.page(name).check(answer)
    room.do(view="answers")
    text = room.projected()
    assert counts(text) == [2, 1]
    assert "&lt;b&gt;" in text
    assert "data-verdict" not in text


def test_equal_boards_are_grouped_and_keep_their_verdicts_until_asked(ada):
    room = Room(ada, TYPE, same_variant=True)
    ann, bo, cy = map(room.page, NAMES)
    for page, answer in ((ann, ann.wrong[0]), (bo, bo.wrong[0]), (cy, cy.wrong[0])):
        page.check(answer)
    ann.check(ann.right)
    bo.check(bo.right[::-1])
    room.do(view="answers")
    text = room.projected()
    assert counts(text) == [2, 1]
    assert "verdict" not in text
    room.do(shows_verdicts="true")
    assert re.findall(r'<li data-verdict="(\w+)"', room.projected()) == ["right", "wrong"]
    room.do(shows_first_tries="true")
    assert counts(room.projected()) == [3]
    room.do(view="mistakes")
    assert "Cells updated one at a time" in room.projected()


def test_playing_an_enlarged_board_changes_no_pupils_work(ada):
    room = Room(ada, TYPE)
    page = room.page(NAMES[0])
    page.check(page.wrong[0])
    room.do(enlarge=Attempt.objects.get().pk)
    assert '"mark": null' in room.projected()
    play = json.loads(re.search(r"json\">(.*?)</script>", room.projected())[1])
    assert play["answer"] == page.wrong[0]
    reply = room.teacher.post(play["urls"]["answer"], {"answer": page.right}, "application/json")
    assert reply.json()["mark"]["verdict"] == "right"
    assert [each.verdict for each in page.task.attempts.all()] == ["wrong"]


def test_a_written_answer_is_projected_only_as_it_was_picked(ada):
    room = Room(ada, EXPLAIN)
    ann = room.page(NAMES[0])
    ann.check({"text": ["Two ends"]})
    room.page(NAMES[1]).check({"text": ["No idea"]})
    room.do(view="answers")
    assert "Two ends" not in room.projected()
    picked = ann.task.attempts.get().pk
    room.do(pick=picked)
    ann.check({"text": ["Something rude"]})
    text = room.projected()
    assert "Two ends" in text
    assert "No idea" not in text
    assert "rude" not in text
    room.do(unpick=picked)
    assert "Two ends" not in room.projected()


def test_any_sheet_is_presented_a_step_at_a_time_without_its_secrets(ada, client):
    sheet = saving.create(ada, sheet_of(READING, SHORT, EXPLAIN, TYPE, intro="Welcome."))
    teacher = browser_of(ada)
    assert client.get(url("present-sheet", sheet)).status_code == 404
    pages = [teacher.get(url("present-sheet", sheet, step=n)) for n in ("x", 1, 2, 3, 99)]
    assert [page.context["step"].number for page in pages] == [0, 1, 2, 3, 4]
    for page, words in zip(
        pages, ("Welcome.", "Read this.", "How many?", "Why?", "being made"), strict=True
    ):
        assert words in page.text
        assert not re.search("Quillfish|1414|site-header", page.text)
    make_pending_variants()
    assert "<exercises-player" in teacher.get(url("present-sheet", sheet, step=4)).text
