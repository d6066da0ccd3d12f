from functools import cache

import pytest
from jwt.algorithms import RSAAlgorithm
from pylti1p3.dynamic_registration import generate_key_pair

from recreations.accounts.models import User
from recreations.classroom.models import Assignment
from recreations.schools.lti import client, jobs
from recreations.schools.models import Key, Platform
from recreations.sheets import saving
from tests.recreations.classroom.factories import make_pending_variants, sheet_of
from tests.recreations.schools.platform import Lms

key_pair = cache(lambda: generate_key_pair(2048))
prepared = cache(RSAAlgorithm(RSAAlgorithm.SHA256).prepare_key)


@pytest.fixture
def new_lms(db, monkeypatch):
    """Not connected."""
    monkeypatch.setattr(jobs, "answers", jobs.Answers())
    monkeypatch.setattr(client, "_tokens", {})
    # Reading a private key takes longer than most of these tests.
    monkeypatch.setattr(RSAAlgorithm, "prepare_key", staticmethod(prepared))
    Key.objects.create(private=key_pair()[0], public=key_pair()[1])
    made = []
    yield lambda: made.append(Lms()) or made[-1]
    for each in made:
        each.shutdown()
        each.server_close()


@pytest.fixture
def lms(new_lms):
    lms = new_lms()
    urls = {f"{name}_url": f"{lms.url}/{name}" for name in ("keys", "token", "auth")}
    Platform.objects.create(
        name="Moodle", addresses=lms.url, issuer=lms.url, client_id="site", deployments="1", **urls
    )
    return lms


@pytest.fixture
def place(lms):
    """The teacher writes a sheet, picks it and opens it, and the roster is read."""

    def place(*steps, **options):
        lms.picker()
        sheet = saving.create(User.objects.get(display_name="Ms King"), sheet_of(*steps))
        lms.pick(sheet=sheet.pk, **options)
        lms.teacher = lms.launch("t1").client
        jobs.run()
        make_pending_variants()
        return Assignment.objects.latest("created_at")

    return place
