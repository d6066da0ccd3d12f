import pytest
from django.utils import translation

from recreations.learning.questions import instance_of, type_named
from recreations.sheets.blocks import Block


def block(kind, body):
    return Block(kind, body=body)


def verdict(accepted, typed):
    instance = instance_of(block("answer", f"How many?\n---\n{accepted}"))
    return type_named("sheet.answer").check(instance, typed).verdict


@pytest.mark.parametrize(
    ("accepted", "typed"),
    [
        ("0.5", "1/2"),
        ("1/2", " 0,50. "),
        ("0.5", ",5"),
        ("1.5", "1 1/2"),
        ("3/2", "1½"),
        ("-3", "− 3"),
        ("-0,25", "–1 / 4"),
        ("1000000", "1\u00a0000 000"),
        ("1 250", "1,250"),
        ("1.25", "1,250"),
        ("1,500", "1500"),
        ("$7$", "n = +07"),
        ("чётное", "  ЧЕТНОЕ."),
        ("still life", "«Still   Life»"),
        ("e4", "Е4"),
        ("1, 2, 3", "1,2,3"),
        ("no\nimpossible", "Impossible"),
    ],
)
def test_an_answer_is_right_however_it_is_typed(accepted, typed):
    assert verdict(accepted, typed) == "right"


@pytest.mark.parametrize(
    ("accepted", "typed"),
    [
        ("1/3", "0.33"),
        ("3", "-3"),
        ("12", "1 2"),
        ("52", "5²"),
        ("5", "5!"),
        ("11/2", "1 1/2"),
        ("1,500", "1.5"),
        ("125", "0,125"),
        ("1.2", "1, 2"),
        ("0", "1/0"),
        ("мой", "мои"),
        ("5", "impossible"),
    ],
)
def test_another_answer_is_wrong(accepted, typed):
    assert verdict(accepted, typed) == "wrong"


@pytest.mark.parametrize("typed", [None, " . ", ["5"], True, "5 cells", "6 клеток"])
def test_what_is_no_answer_costs_no_attempt(typed):
    assert verdict("5", typed) == "malformed"


def test_twins_share_one_instance():
    kind = type_named("sheet.answer")
    instance = instance_of(
        block("answer", "Odd?\n---\nyes\n---\nCount."),
        block("answer", "Нечётно?\n---\nда\n---\nСосчитайте."),
    )
    assert [kind.check(instance, each).verdict for each in ("Yes", "Да")] == ["right", "right"]
    assert kind.public(instance) == {}
    with translation.override("ru"):
        assert "Сосчитайте." in kind.replay(instance, "yes")["why"]


def test_a_vote_is_one_of_the_choices():
    instance = instance_of(block("poll", "Which?\n- Left\n- Right"))
    verdicts = [type_named("sheet.poll").check(instance, each).verdict for each in (0, 1, 2, True)]
    assert verdicts == ["received", "received", "malformed", "malformed"]


def test_an_explanation_is_received_and_its_model_is_not_sent():
    kind, instance = type_named("sheet.explain"), instance_of(block("explain", "Why?\n---\nSum."))
    assert "Sum" not in str(kind.public(instance))
    assert kind.check(instance, {"text": ["a" * 1000] * 8}).verdict == "received"
    for answer in (None, {"text": [" "]}, {"text": [1]}, {"text": ["a" * 1000] * 9}):
        assert kind.check(instance, answer).verdict == "malformed"


@pytest.mark.django_db
def test_a_preview_has_formulas_and_keeps_the_rest_as_text(client):
    def preview(text):
        return client.post("/questions/preview/", {"text": text}, content_type="application/json")

    markup = preview("<b>2*3*4</b> is $x^2$").json()["markup"]
    assert "&lt;b&gt;2∗3∗4" in markup
    assert "<msup>" in markup
    assert [preview(each).status_code for each in (None, "a" * 8001)] == [400, 400]
