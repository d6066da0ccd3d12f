from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles.exercises import Verdict
from recreations.classroom.marking.grading import OwnMark, Rules, Try, grade

HALF = Decimal("0.5")
SHARES = [Decimal(1), HALF, None]


def hour(number):
    return datetime(2030, 1, 1, tzinfo=UTC) + timedelta(hours=number)


def attempt(verdict, arrived, variant="a", **rest):
    return Try(0, "task", variant, "", verdict, "", hour(arrived), **rest)


hours = st.integers(0, 8)
circumstances = {
    "arrived": hours,
    "variant": st.sampled_from("ab"),
    "checked_at": st.none() | hours.map(hour),
    "is_after_replacement": st.sampled_from([False, False, False, True]),
    "is_accepted": st.sampled_from([None, None, False, True]),
}
attempts = st.builds(attempt, st.sampled_from(Verdict), **circumstances) | st.builds(
    attempt,
    st.just(Verdict.RECEIVED),
    share=st.sampled_from(SHARES),
    is_returned=st.booleans(),
    **circumstances,
)
histories = st.lists(attempts, max_size=6).map(lambda h: sorted(h, key=lambda a: a.created_at))
rules = st.tuples(
    st.none() | hours.map(hour), st.sampled_from(SHARES), st.none() | st.integers(1, 3)
).map(lambda fields: Rules(*fields))
own_points = st.decimals(0, 1, places=2)
own_marks = st.none() | st.builds(OwnMark, own_points, st.none() | hours.map(hour))


def rank(*arguments):
    points = grade(*arguments).points
    return -1 if points is None else points


@given(histories, rules, rules, own_marks)
def test_a_stricter_rule_never_raises_a_mark(history, one, other, own):
    stricter = Rules(
        min(filter(None, [one.due_at, other.due_at]), default=None),
        max(one.late_share, other.late_share, key=SHARES.index),
        min(filter(None, [one.max_attempts, other.max_attempts]), default=None),
    )
    assert rank(history, stricter, own) <= rank(history, one, own) <= 1


@given(histories, rules, own_marks)
def test_a_further_answer_changes_no_earlier_outcome_and_lowers_no_mark(history, rules, own):
    assert rank(history[:-1], rules, own) <= rank(history, rules, own)
    assert grade(history[:-1], rules, own).outcomes == grade(history, rules, own).outcomes[:-1]


@given(histories, rules, own_marks, st.integers(0, 5))
def test_accepting_an_answer_never_lowers_a_mark(history, rules, own, which):
    accepted = [a._replace(is_accepted=True) if i == which else a for i, a in enumerate(history)]
    assert rank(accepted, rules, own) >= rank(history, rules, own)


@given(histories, rules, own_marks)
def test_neither_a_devices_clock_nor_a_malformed_answer_moves_a_mark(history, rules, own):
    plain = [a._replace(checked_at=None) for a in history if a.verdict != "malformed"]
    assert grade(plain, rules, own).points == grade(history, rules, own).points


@given(histories, rules, own_points, hours)
def test_an_own_mark_is_final_until_a_new_variant_and_then_a_floor(history, rules, points, when):
    assert grade(history, rules, OwnMark(points)).points == points
    assert grade(history, rules, OwnMark(points, hour(when))).points >= points
    assert grade(history, rules, OwnMark(points, hour(9))).points == points


@pytest.mark.parametrize(
    ("history", "rules", "points", "exclusions"),
    [
        ([], Rules(), None, []),
        ([attempt("not-best", 3)], Rules(hour(2), HALF), Decimal("0.25"), [None]),
        ([attempt("right", 2)], Rules(hour(2), None), 1, [None]),
        ([attempt("right", 3, checked_at=hour(1))], Rules(hour(2), None), None, ["late"]),
        ([attempt("right", 3, is_accepted=True)], Rules(hour(2), None), 1, [None]),
        ([attempt("right", 3, is_after_replacement=True)], Rules(), None, ["replaced"]),
        (
            [attempt("wrong", 1), attempt("right", 2)],
            Rules(max_attempts=1),
            0,
            [None, "over-limit"],
        ),
        ([attempt("wrong", 1), attempt("right", 2, "b")], Rules(max_attempts=1), 1, [None, None]),
    ],
)
def test_what_counts_and_why_not(history, rules, points, exclusions):
    result = grade(history, rules)
    assert (result.points, [each.exclusion for each in result.outcomes]) == (points, exclusions)


def test_an_answer_delayed_on_its_way_is_not_late_once_accepted():
    delayed = attempt("right", 3, checked_at=hour(1))
    waiting = grade([delayed], Rules(hour(2), HALF))
    assert (waiting.points, waiting.is_late, waiting.outcomes[0].is_delayed) == (HALF, True, True)
    assert grade([delayed._replace(is_accepted=True)], Rules(hour(2), HALF))[:2] == (1, False)
