import json
import zipfile

import jwt
import pytest
from django.test import Client

from recreations.operations.backups import write_backup
from recreations.schools.models import Key, Platform
from tests.recreations.classroom.factories import browser_of

PAGE = "/staff/platforms/"


@pytest.fixture
def staff(make_user):
    return browser_of(make_user("root", is_staff=True))


def test_dynamic_registration_needs_the_staffs_address_and_works_once(staff, new_lms):
    lms, other = new_lms(), new_lms()
    page = staff.post(PAGE, {"name": "Moodle", "addresses": f"{lms.url}/my/"}, follow=True)
    address = page.context["invitation"]

    def register(at, platform):
        sent = {"openid_configuration": f"{platform.url}/configuration"}
        return Client().get(at, sent | {"registration_token": "once"})

    assert register("/lti/register/1/", lms).status_code == 403
    assert other.url in register(address, other).text
    lms.faults["/configuration"] = other.on_configuration(None, None, None)
    assert other.url in register(address, lms).text
    lms.faults.clear()
    assert register(address, lms).status_code == 200
    assert register(address, lms).status_code == 403
    assert (lms.calls.count("/register"), other.calls) == (1, [])
    assert lms.registered["jwks_uri"] == "http://testserver/lti/jwks/"
    assert lms.launch("p1").context["user"].is_pupil


def test_the_short_form(staff, as_ada, new_lms, settings):
    lms = new_lms()
    urls = {f"{name}_url": f"{lms.url}/{name}" for name in ("keys", "token", "auth")}
    sent = {"name": "M", "addresses": "School.example", "issuer": lms.url, "client_id": "site"}
    as_ada.post(PAGE, sent | urls)
    assert set(staff.post(PAGE, sent).context["form"].errors) == set(urls)
    assert not Platform.objects.exists()
    staff.post(PAGE, sent | urls)
    assert Platform.objects.get().addresses.split() == ["https://school.example", lms.url]
    assert "connected already" in staff.post(PAGE, sent | urls).text
    assert lms.launch("p1").context["user"].is_pupil
    in_use = Platform.objects.get().get_absolute_url()
    assert "Only a superuser" in staff.post(in_use, sent | urls | {"name": "N"}).text
    assert Platform.objects.get().name == "M"
    settings.PUBLIC_URL = "https://maths.example"
    assert set(staff.post(PAGE, sent | urls).context["form"].errors) >= set(urls)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_the_key_is_made_once_and_its_private_half_never_leaves(client, tmp_path):
    published = client.get("/lti/jwks/").json()
    assert client.get("/lti/jwks/").json() == published
    [public] = published["keys"]
    assert set(public) == {"alg", "e", "kid", "kty", "n", "use"}
    token = jwt.encode({}, Key.objects.get().private, "RS256")
    assert jwt.decode(token, jwt.PyJWK(public).key, ["RS256"]) == {}
    Platform.objects.create(name="Moodle")
    write_backup(tmp_path / "backup.zip", [])
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        assert json.loads(backup.read("tables/schools.platform.jsonl"))["name"] == "Moodle"
        assert not any(b"PRIVATE KEY" in backup.read(name) for name in backup.namelist())
