"""Random sequences of what users do, through the real views, against a small model.

For a longer search, set SEQUENCES to the number of sequences to try.
"""

import os

import pytest
from hypothesis import seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.model.marking import Marking
from tests.model.sharing import Sharing

pytestmark = pytest.mark.django_db

# The quick tests try a third of the sequences, and the slow tests the rest, from another seed.
in_two_parts = pytest.mark.parametrize("thirds", [1, pytest.param(2, marks=pytest.mark.slow)])


def search(make_machine, sequences, thirds):
    examples = max(1, int(os.getenv("SEQUENCES", sequences)) * thirds // 3)
    trying = settings(max_examples=examples, stateful_step_count=15)
    run_state_machine_as_test(seed(thirds)(make_machine), settings=trying)


@in_two_parts
def test_nobody_sees_what_they_should_not(thirds):
    search(lambda: Sharing(), 12, thirds)


@in_two_parts
def test_no_mark_or_answer_changes_without_a_cause(run_jobs, thirds):
    search(lambda: Marking(run_jobs), 30, thirds)
