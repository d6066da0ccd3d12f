"""Random sequences of what users do, through the real views, against a small model.

For a longer search, set SEQUENCES to the number of sequences to try.
"""

import os

import pytest
from hypothesis import seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.model.marking import Marking
from tests.model.sharing import Sharing

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def search(make_machine, sequences):
    examples = int(os.getenv("SEQUENCES", sequences))
    trying = settings(max_examples=examples, stateful_step_count=15)
    run_state_machine_as_test(seed(1)(make_machine), settings=trying)


def test_nobody_sees_what_they_should_not():
    search(lambda: Sharing(), 6)


def test_no_mark_or_answer_changes_without_a_cause(run_jobs):
    search(lambda: Marking(run_jobs), 12)
