from datetime import timedelta
from decimal import Decimal

import pytest
from django.db.models import F
from django.utils import timezone

from recreations.classroom.classes import deletion
from recreations.classroom.contests import sharing
from recreations.classroom.contests.scoring import scoreboard
from recreations.classroom.marking.decisions import set_own_mark
from recreations.classroom.models import Assignment, Contest
from recreations.classroom.work.standing import progress_of
from recreations.learning.models import Attempt
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    assign,
    browser_of,
    make_class,
    task_of,
    url,
)

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")


def asking(answer, options=""):
    return f"```answer {options}\nWhich number is it?\n---\n{answer}\n```"


class Game:
    """Ann and Bo against Cy and Di. Ed has no team."""

    def __init__(self, teacher, classroom, mode, *steps, **options):
        self.teacher, self.assignment = teacher, assign(classroom, *steps, mode=mode, **options)
        self.do("new-team", "Ann", "Bo")
        self.do("new-team", "Cy", "Di")

    @property
    def contest(self):
        return Contest.objects.get(pk=self.assignment)

    def place(self, name):
        return self.assignment.arrangements.get(member__name=name)

    def pupil(self, name):
        return browser_of(self.place(name).member.user)

    def do(self, command, *names):
        sent = {"do": command, "pupil": [self.place(name).pk for name in names]}
        return self.teacher.post(url("contest-command", self.assignment), sent, follow=True).text

    def page(self, name, position=0):
        return Page(task_of(self.assignment, name, position))

    def totals(self):
        return [(str(each.team), each.total) for each in scoreboard(self.contest)]

    def projected(self):
        scores = self.teacher.get(url("scoreboard", self.assignment)).context["scores"]
        return [each.total for each in scores]

    def marks(self):
        return [each.points for each in progress_of(self.assignment.arrangements.all())]

    def poll(self, name):
        return self.pupil(name).get(url("pace", self.assignment)).json()["contest"]


@pytest.fixture
def classroom(ada):
    return make_class(ada, *NAMES)


@pytest.fixture
def race(teacher, classroom):
    return Game(teacher, classroom, "race", asking(1), asking(2, "points=3"), TYPE, attempts=2)


def a_moment_passes():
    earlier = sharing.NOTICE + timedelta(seconds=1)
    Attempt.objects.update(created_at=F("created_at") - earlier)


def test_the_questions_are_for_teams_and_from_the_start(race):
    def is_open(name):
        task = task_of(race.assignment, name)
        letter = {"answer": "1", "variant": task.variant_id, "base": 0, "serial": 1}
        pupil = race.pupil(name)
        shown = [pupil.get(url("step", race.assignment, 1)), pupil.get(task.get_absolute_url())]
        sent = pupil.post(url("task-answer", task), letter, content_type="application/json")
        return {each.status_code == 200 for each in [*shown, sent]}

    assert (is_open("Ann"), race.poll("Ann")["phase"]) == ({False}, "waiting")
    race.do("start")
    assert (is_open("Ann"), is_open("Ed")) == ({True}, {False})
    assert race.poll("Ann")["left_ms"] == pytest.approx(40 * 60_000, abs=60_000)


def test_a_team_shares_its_answers_attempts_and_marks(race):
    race.do("start")
    ann, bo = race.page("Ann", 1), race.page("Bo", 1)
    assert ann.check("5").json()["note"] == "1 attempt left"
    assert race.poll("Bo")["changes"] == {"2": [1, race.place("Ann").pk]}
    assert race.poll("Cy")["changes"] == {}
    a_moment_passes()
    bo.check("2")
    assert race.marks() == [3, 3, None, None, None]
    assert race.page("Ann", 1).play["answer"] == "2"
    assert race.totals() == [("Team 1", 3), ("Team 2", 0)]


@pytest.mark.parametrize(("second", "status"), [("5", 200), (" 5.0", 200), ("6", 409), ("1", 409)])
def test_two_members_who_answer_at_once_count_once(race, second, status):
    race.do("start")
    ann, bo = race.page("Ann"), race.page("Bo")
    ann.check("5")
    assert bo.check(second).status_code == status
    assert [page.task.attempts.count() for page in (ann, bo)] == [1, 1]


def test_of_equal_totals_in_a_race_the_earlier_is_ahead(race):
    race.do("start")
    for name in ("Cy", "Ann"):
        race.page(name).check("1")
    assert [(str(each.team), each.place) for each in scoreboard(race.contest)] == [
        ("Team 2", 1),
        ("Team 1", 2),
    ]


def test_the_server_keeps_the_clock_and_a_command_sent_twice_acts_once(race):
    race.do("start")
    page, end = race.page("Ann"), race.contest.ends_at
    for command in ("start", *2 * [f"add-time:{end.isoformat()}"]):
        race.do(command)
    assert race.contest.ends_at == end + timedelta(minutes=5)
    race.do("stop")
    assert "arrived after" in page.check("1").json()["remark"]
    assert (race.totals()[0][1], race.poll("Ann")["phase"]) == (0, "over")
    race.teacher.post(url("decide", page.task), {"accept": page.task.attempts.get().pk})
    assert race.marks()[:3] == [1, 1, None]


def test_a_frozen_scoreboard_hides_later_answers_and_marks_until_it_is_opened(race):
    race.do("start")
    assert race.contest.frozen_at == race.contest.ends_at - timedelta(minutes=5)
    race.page("Ann").check("1")
    race.do("freeze")
    race.page("Cy", 1).check("2")
    set_own_mark(task_of(race.assignment, "Di", 2), Decimal(1))
    race.do("stop")
    assert race.projected() == [1, 0]
    race.do("unfreeze")
    assert race.projected() == [4, 1]


def test_both_screens_say_what_freezing_means(race):
    def projector():
        return race.teacher.get(url("scoreboard", race.assignment)).text

    assert "keep it from the class" not in race.do("start")
    assert "keep it from the class" in race.do("freeze")
    assert "Answers still count" in projector()
    race.do("stop")
    assert "Answers still count" not in projector()
    assert "Time is up. The scoreboard is still frozen." in projector()


def test_a_teams_explanation_is_marked_once_and_hidden_while_frozen(teacher, classroom):
    game = Game(teacher, classroom, "race", "```explain points=3\nWhy?\n```")
    game.do("start")
    game.page("Bo").check({"text": ["Parity."]})
    step = url("step", game.assignment, 1)
    told = [name for name in NAMES[:3] if "has handed this in" in game.pupil(name).get(step).text]
    assert told == ["Ann"]
    game.do("freeze")
    assert "To mark: 1" in teacher.get(url("grid", game.assignment)).text
    [answer] = teacher.get(url("mark", game.assignment, 1)).context["answers"]
    seen = {"attempt": answer.newest, "newest": answer.newest, "version": 0}
    review = {"points": "2", "comment": "", "returned": False}
    teacher.post(url("review", answer.task), seen | review, "application/json")
    assert game.marks()[:3] == [2, 2, None]
    assert game.projected() == [0, 0]
    game.do("unfreeze")
    assert game.projected() == [2, 0]


def test_a_teams_explanation_waits_for_its_mark_after_its_author_is_moved(teacher, classroom):
    game = Game(teacher, classroom, "race", "```explain\nWhy?\n```")
    game.do(f"place:{game.place('Ann').team_id}", "Ed")
    game.do("start")
    game.page("Bo").check({"text": ["Parity."]})
    game.do("take-out", "Bo")
    assert "To mark: 1" in teacher.get(url("grid", game.assignment)).text
    marking = url("mark", game.assignment, 1)
    [answer] = teacher.get(marking).context["answers"]
    assert teacher.get(f"{marking}?news").json() == {"unmarked": [answer.newest]}


def test_an_abaca_gives_values_and_bonuses(teacher, classroom):
    steps = [asking(n, f"topic={topic}") for topic in "AB" for n in (1, 2, 3)]
    game = Game(teacher, classroom, "abaca", *steps)
    assert [each.points for each in game.assignment.exercises.all()] == 2 * [10, 20, 30]
    game.do("start")
    for position in (0, 1, 2, 4):
        game.page("Ann", position).check(str(position % 3 + 1))
    cy = game.page("Cy")
    for answer in "781":
        cy.check(answer)
    assert game.totals() == [("Team 1", 10 + 20 + 30 + 20 + 50 + 20), ("Team 2", 0)]
    assert game.marks() == [80, 80, 0, 0, None]
    table = game.pupil("Bo").get(url("work", game.assignment)).text
    assert (table.count('data-cell="solved"'), "+50" in table, "+20" in table) == (4, True, True)


def test_a_draw_makes_even_teams_of_those_who_are_ticked(race):
    race.do("draw")
    assert sorted(team.members.count() for team in race.contest.teams.all()) == [2, 3]
    race.do("take-out", *NAMES)
    assert "Form the teams first" in race.do("start")
    race.do("draw", "Ann", "Ed")
    assert [str(each.member) for each in race.contest.teams.get().members.order_by("member")] == [
        "Ann",
        "Ed",
    ]


def test_pupils_choose_teams_with_room_until_the_start(race):
    def choose(who, team, **more):
        sent = {"team": team, **more}
        return race.pupil(who).post(url("choose-team", race.assignment), sent, follow=True).text

    first = race.place("Ann").team_id
    assert "Another team has that name" in choose("Ed", "new", name="team 1")
    assert "You are in “&lt;b&gt;Owls”" in choose("Ed", "new", name="<b>Owls")
    choose("Ed", first)
    assert "That team is full" in choose("Cy", first)
    assert race.contest.teams.count() == 2
    race.do("start")
    assert "Only your teacher" in choose("Ed", race.place("Cy").team_id)


def test_a_latecomer_gets_the_teams_work_which_outlives_its_author(race):
    race.do("start")
    race.page("Ann").check("1")
    race.page("Cy", 1).check("2")
    race.do(f"place:{race.place('Ann').team_id}", "Ed", "Di")
    assert race.marks() == [1, 1, 3, 1, 1]
    assert "would be lost" in race.do("take-out", "Cy")
    deletion.delete_pupil(race.place("Ann").member)
    assert race.totals() == [("Team 2", 3), ("Team 1", 1)]


def test_the_labs_and_hints_are_closed_to_contestants_while_it_runs(race):
    closed = ["/lab/life/", "/practice/", "/api/v1/puzzles/", "/lessons/three-laws/"]

    def refused(name):
        pupil = race.pupil(name)
        return {pupil.get(address).status_code == 403 for address in closed}

    assert refused("Ann") == {False}
    race.do("start")
    assert (refused("Ann"), refused("Ed")) == ({True}, {False})
    page = race.page("Ann", 2)
    assert page.post("hint", {"variant": page.play["variant"], "wanted": 1}).status_code == 404
    assert "Back to the contest" in page.client.get(closed[0], headers={"Accept": "text/html"}).text
    Assignment.objects.update(due_at=timezone.now())
    assert refused("Ann") == {False}


def test_no_edit_gives_a_team_other_puzzles_or_more_time(race):
    race.do("start")
    sent = {
        "title": "Cup",
        "level": 3,
        "late": "accept",
        "due_at": "2099-01-01T09:00",
        "attempts": 2,
    }
    before = race.contest.ends_at
    race.teacher.post(url("edit-assignment", race.assignment), sent)
    race.teacher.post(
        url("arrange", race.assignment), {f"{race.place('Ann').member_id}-own_level": 2}
    )
    edited = race.contest.assignment
    assert (edited.title, edited.late, edited.due_at) == ("Cup", "refuse", before)
    assert len({task_of(edited, name, 2).variant_id for name in NAMES}) == 1
