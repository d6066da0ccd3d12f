import io
import zipfile

import pytest

from puzzles.models import Puzzle
from puzzles.services import saving
from puzzles.services.quotas import Forbidden
from recreations.accounts.deletion import delete_user
from recreations.accounts.models import User
from recreations.classroom.classes import membership
from recreations.classroom.models import Card, Classroom
from recreations.learning.models import Attempt, Variant
from tests.recreations.classroom.factories import Page, assign, browser_of, make_class, task_of, url
from tests.site import PASSWORD


@pytest.fixture
def zed(make_user, classroom):
    """Joins by the code, with an account of their own."""
    user = make_user("zed")
    client = browser_of(user)
    link = client.post(url("code"), {"code": f" {classroom.shown_code} "}).url
    assert client.post(link, {"name": "Zed Z"}).url == url("my-work")
    return classroom.members.get(user=user)


def test_anyone_starts_a_class_and_goes_on_to_its_roster(teacher, ada):
    done = teacher.post(url("new"), {"name": "Circle", "time_zone": "Asia/Tomsk"})
    assert done.url == url("roster", ada.classes_taught.get(name="Circle"))


def test_a_colleague_teaches_too_but_cannot_oust_the_founder(teacher, ada, make_user, classroom):
    colleague = browser_of(grace := make_user("grace"))
    teacher.post(url("settings", classroom), {"username": "Grace"})
    assert colleague.get(url("gradebook", classroom)).status_code == 200
    assert colleague.post(url("remove-teacher", classroom, ada)).status_code == 404
    teacher.post(url("remove-teacher", classroom, ada))
    colleague.post(url("remove-teacher", classroom, grace))
    assert list(classroom.teachers.all()) == [grace]
    assert not ada.groups.exists()


def test_a_changed_or_closed_code_lets_nobody_in(teacher, classroom, make_user):
    stranger, old = browser_of(make_user("eve")), url("join", classroom.code)
    teacher.post(url("change-code", classroom))
    assert stranger.post(old, {"name": "Eve"}).status_code == 404
    classroom.refresh_from_db()
    assert stranger.get(url("join", classroom.code)).status_code == 200
    Classroom.objects.update(is_joinable=False)
    assert stranger.post(url("join", classroom.code), {"name": "Eve"}).status_code == 404


def test_a_teacher_has_no_power_over_an_account_that_the_class_did_not_make(teacher, zed):
    assert teacher.post(url("reissue", zed)).status_code == 404
    teacher.post(url("pupil", zed), {"name": "Renamed"})
    teacher.post(url("delete-pupil", zed))
    user = User.objects.get(username="zed")
    assert (str(user), user.has_usable_password(), user.groups.count()) == ("zed", True, 0)


def test_a_second_class_gets_no_card_until_the_first_lets_go(teacher, classroom, make_user):
    other = make_class(grace := make_user("grace"))
    ann = classroom.members.get(name="Ann")
    visiting = membership.join(other, ann.user, "Ann")
    assert ann.card.words not in browser_of(grace).get(url("cards", other)).text
    assert browser_of(grace).post(url("reissue", visiting)).status_code == 404
    teacher.post(url("delete", classroom))
    assert Card.objects.get().classroom == other


def test_a_moved_pupil_keeps_card_and_puzzles_and_leaves_marks_behind(
    teacher, ada, classroom, homework, make_puzzle
):
    ann, page = classroom.members.get(name="Ann"), Page(task_of(homework, "Ann"))
    page.check(page.right)
    puzzle = make_puzzle(ann.user, visibility="unlisted").puzzle
    target, words = make_class(ada, "Cy"), ann.card.words
    there = assign(target)
    teacher.post(url("move", classroom), {"pupils": [ann.pk], "target": target.pk})
    assert target.members.get(name="Ann").card.words == words
    assert page.client.get(url("work", there)).status_code == 200
    assert page.client.get(url("work", homework)).status_code == 404
    assert puzzle in Puzzle.objects.visible_to(target.members.get(name="Cy").user)
    assert puzzle not in Puzzle.objects.visible_to(classroom.members.get(name="Bo").user)
    assert "1&nbsp;/&nbsp;1" in teacher.get(url("gradebook", classroom)).text


def test_pupils_cannot_be_moved_to_a_strangers_class(teacher, classroom, make_user):
    other = make_class(make_user("grace"))
    teacher.post(
        url("move", classroom), {"pupils": [classroom.members.first().pk], "target": other.pk}
    )
    assert not other.members.exists()


def test_a_pupils_puzzle_stays_in_the_class_until_it_is_published(
    client, teacher, classroom, make_puzzle
):
    ann, bo = classroom.members.all()
    puzzle = make_puzzle(ann.user, visibility="public", title="Mine").puzzle
    secret = make_puzzle(ann.user, visibility="private").puzzle
    assert "Mine" in browser_of(bo.user).get(url("class-puzzles", classroom)).text
    assert puzzle not in Puzzle.objects.visible_to(None)
    assert teacher.post(url("publish", classroom, secret)).status_code == 404
    teacher.post(url("publish", classroom, puzzle))
    assert list(Puzzle.objects.public()) == [puzzle]
    saving.update(puzzle, title="Something rude")
    assert not Puzzle.objects.public().exists()


def test_deleting_a_class_takes_its_own_accounts_and_no_others(
    teacher, classroom, homework, zed, make_puzzle, run_jobs
):
    page = Page(task_of(homework, "Ann"))
    page.check(page.right)
    puzzle = make_puzzle(classroom.members.get(name="Ann").user, visibility="unlisted").puzzle
    teacher.post(url("delete", classroom))
    assert sorted(map(str, User.objects.all())) == ["ada", "zed"]
    assert puzzle not in Puzzle.objects.visible_to(zed.user)
    run_jobs()
    assert not Attempt.objects.exists()
    assert not Variant.objects.exists()


def test_exports_hold_every_answer_and_no_solution(teacher, classroom, homework):
    page = Page(task_of(homework, "Ann"))
    page.check(page.wrong[0])
    ann = teacher.get(url("export", classroom)).json()["pupils"][0]
    assert ann["assignments"][0]["exercises"][0]["attempts"][0]["answer"] == page.wrong[0]
    file = io.BytesIO(page.client.get("/accounts/export/").content)
    own = zipfile.ZipFile(file).read(f"classes/{classroom.pk}.json").decode()
    assert "one-at-a-time" in own
    assert "solution" not in own
    assert page.task.variant.seed not in own


def test_the_last_teacher_cannot_vanish_from_a_class_with_pupils(ada, classroom):
    with pytest.raises(Forbidden, match="7A"):
        delete_user(ada)


def test_the_practice_class_shows_a_lesson_in_full_swing(teacher, ada, run_jobs):
    grid = teacher.post(url("sample")).url
    run_jobs()
    page = teacher.get(grid)
    assert "Its pupils are not real" in page.text
    shown = {status for status, count in page.context["grid"].tally() if count}
    assert shown >= {"new", "working", "stuck", "sent"}
    assert page.context["grid"].mistakes()
    assert teacher.post(url("sample")).url == grid
    delete_user(ada)
    assert not User.objects.exists()


def test_namesakes_are_told_apart_everywhere_and_for_good(teacher, ada):
    classroom, other = make_class(ada, "Ann Lee", "Ann Lee", "Bo"), make_class(ada, "Ann Lee")
    assignment = assign(classroom)
    first, second, bo = classroom.members.all()
    pages = [url(name, classroom) for name in ("pupils", "cards", "gradebook")]
    for address in [*pages, url("grid", assignment), url("sheets", assignment)]:
        assert "Ann Lee (2)" in teacher.get(address).text
    assert "Ann Lee (2)" in browser_of(second.user).get(url("my-work")).text

    teacher.post(url("pupil", bo), {"name": "Ann Lee"})
    teacher.post(url("move", classroom), {"pupils": [first.pk], "target": other.pk})
    teacher.post(url("pupil", second), {"name": "Ann Lee", "external_id": "17"})
    for each, names in (
        (classroom, ["Ann Lee (2)", "Ann Lee (3)"]),
        (other, ["Ann Lee", "Ann Lee (2)"]),
    ):
        members = each.members.current()
        assert sorted(map(str, members)) == sorted(str(one.user) for one in members) == names


def test_a_teacher_who_signs_in_finds_the_classes_and_is_told_what_to_hand_over(client, classroom):
    signed_in = client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert signed_in.url == url("home")
    assert url("settings", classroom) in client.get("/accounts/delete/").text
