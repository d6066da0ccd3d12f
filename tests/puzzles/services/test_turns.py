import contextlib
import threading

import pytest

from puzzles.services import turns
from puzzles.services.turns import NotYet, Turns
from tests.site import wait_for


def ask(queue, user, page=""):
    with queue.take(user, page):
        pass


def test_a_crowd_is_sent_away_and_keeps_its_order(monkeypatch):
    monkeypatch.setattr(turns, "HELD_SECONDS", 0)
    monkeypatch.setattr(turns, "PLACE_KEPT_SECONDS", 600)
    queue, delays = Turns(), []
    with queue.take("first", ""):
        for user in [*range(10), 3]:
            with pytest.raises(NotYet) as refusal:
                ask(queue, user)
            delays.append(refusal.value.seconds)
    assert delays[10] == delays[3] < delays[4] < delays[9]
    ask(queue, 9)  # nobody ahead of it has come back, and the child need not idle


def test_a_newcomer_goes_before_the_other_pages_of_a_user_who_was_served(monkeypatch):
    monkeypatch.setattr(turns, "HELD_SECONDS", 60)
    queue, served = Turns(), []

    def wait(user, page):
        with contextlib.suppress(NotYet), queue.take(user, page):
            served.append(user)

    threads = [threading.Thread(target=wait, args=(user, "2")) for user in ("greedy", "new")]
    with queue.take("greedy", "1"):
        for count, thread in enumerate(threads, 1):
            thread.start()
            wait_for(lambda count=count: len(queue._held) == count, "a request to be held")
        with pytest.raises(NotYet):
            ask(queue, "greedy", "3")
    for thread in threads:
        thread.join()
    assert served == ["new", "greedy"]
