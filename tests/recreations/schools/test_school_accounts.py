"""Against oidc-provider-mock on loopback, which stands in for Google and Microsoft too."""

import contextlib
import subprocess
from urllib.parse import urlsplit

import pytest
import requests
from django.test import Client

from recreations import environment
from recreations.accounts.models import User
from recreations.schools.sign_in import providers
from tests.oracles import peer_python
from tests.site import free_port, wait_for

TENANT = "12345678-1234-1234-1234-123456789abc"
SERVE = (
    "import oidc_provider_mock, sys; oidc_provider_mock.app().run('127.0.0.1', int(sys.argv[1]))"
)
slow = pytest.mark.slow


@pytest.fixture(scope="module")
def issuer():
    port = free_port()
    address = f"http://127.0.0.1:{port}"

    def is_up():
        assert server.poll() is None
        with contextlib.suppress(requests.ConnectionError):
            return requests.get(f"{address}/jwks").ok

    command = [peer_python(), "-c", SERVE, str(port)]
    with subprocess.Popen(command, env={"AUTHLIB_INSECURE_TRANSPORT": "1"}) as server:
        try:
            wait_for(is_up, "the provider")
            yield address
        finally:
            server.terminate()


@pytest.fixture
def turn_on(db, issuer, settings, monkeypatch):
    monkeypatch.setattr(providers, "GOOGLE", issuer)
    monkeypatch.setattr(providers, "MICROSOFT", issuer)

    def turn_on(kind, **more):
        needed = {"oidc": {"ISSUER": issuer}, "microsoft": {"TENANT": TENANT}}.get(kind, {})
        given = {"CLIENT_ID": "site", "SECRET": "secret"} | needed | more
        env = {f"RECREATIONS_{kind.upper()}_{name}": value for name, value in given.items()}
        settings.SCHOOL_PROVIDERS = providers.configured(environment.parse(env))

    return turn_on


@pytest.fixture
def sign_in(issuer):
    def sign_in(kind, sub, browser=None, sent=None, answer=None, **claims):
        browser = browser or Client()
        requests.put(f"{issuer}/users/{sub}", json={"name": "Ann Lee", "oid": sub} | claims)
        address = browser.post(f"/accounts/school/{kind}/", sent).context["address"]
        assert address.startswith(issuer)
        back = requests.post(address, answer or {"sub": sub}, allow_redirects=False)
        assert back.is_redirect, back.text[-1500:]
        callback = urlsplit(back.headers["Location"])
        return browser.get(f"{callback.path}?{callback.query}", follow=True)

    return sign_in


def user_of(page):
    return page.context["user"] if page.context["user"].is_authenticated else None


@slow
@pytest.mark.parametrize(
    ("kind", "limit", "ours", "others"),
    [
        (
            "google",
            {"DOMAINS": "school.example"},
            {"hd": "school.example"},
            [{"email": "a@school.example", "email_verified": True}, {"hd": "other.example"}],
        ),
        ("microsoft", {}, {"tid": TENANT}, [{}, {"tid": TENANT[::-1]}]),
        (
            "oidc",
            {"DOMAINS": "School.example"},
            {"email": "a@school.example", "email_verified": True},
            [
                {"email": "a@school.example"},
                {"email": "a@myschool.example", "email_verified": True},
            ],
        ),
    ],
)
def test_only_the_schools_accounts_get_in_though_sign_up_is_closed(
    turn_on, sign_in, settings, client, kind, limit, ours, others
):
    settings.SIGNUP_IS_OPEN = False
    turn_on(kind, **limit)
    for door in ("/accounts/login/", "/accounts/signup/", "/card/"):
        assert f"/accounts/school/{kind}/?next=" in client.get(f"{door}?next=/learn/").text
    page = sign_in(kind, "ann", sent={"next": "/learn/"}, **ours)
    assert (str(user_of(page)), page.request["PATH_INFO"]) == ("Ann Lee", "/learn/")
    assert page.client.session.get_expire_at_browser_close()
    assert user_of(sign_in(kind, "ann", **ours)) == User.objects.get()
    for sub, claims in zip(["ann", "bo"], others, strict=True):
        refused = sign_in(kind, sub, **claims)
        assert (user_of(refused), "not one of this school" in refused.text) == (None, True)


@slow
def test_a_provider_that_is_open_to_all_obeys_closed_sign_up(turn_on, sign_in, settings):
    turn_on("google")
    ann = user_of(sign_in("google", "ann"))
    settings.SIGNUP_IS_OPEN = False
    assert "Sign-up is closed" in sign_in("google", "bo").text
    assert user_of(sign_in("google", "ann")) == ann == User.objects.get()


@slow
def test_a_guests_work_is_kept_and_no_account_is_joined_unasked(
    turn_on, sign_in, client, make_user
):
    turn_on("oidc")
    other = make_user("ann", email="ann@school.example")
    client.post("/sheets/new/")
    same = {"email": other.email, "email_verified": True, "preferred_username": "ann"}
    user = user_of(sign_in("oidc", "ann", client, **same))
    assert (user != other, user.sheets.count()) == (True, 1)
    assert (
        client.post(f"/accounts/school/{user.socialaccount_set.get().pk}/remove/").status_code
        == 404
    )
    client.post("/accounts/delete/", {"sure": "on"})
    client.force_login(other)
    assert other.email in sign_in("oidc", "ann", client, {"process": "connect"}, **same).text
    assert user_of(sign_in("oidc", "ann")) == other
    client.post(f"/accounts/school/{other.socialaccount_set.get().pk}/remove/")
    assert user_of(sign_in("oidc", "ann")) != other


@slow
def test_a_sign_in_that_fails_returns_to_the_sign_in_page(turn_on, sign_in, client, issuer):
    turn_on("oidc")
    denied = sign_in("oidc", "ann", answer={"action": "deny"})
    assert denied.request["PATH_INFO"] == "/accounts/login/"
    assert "failed" in client.get("/accounts/school/oidc/callback/?code=1", follow=True).text
    turn_on("oidc", ISSUER=f"{issuer}/mistyped")
    assert "failed" in client.post("/accounts/school/oidc/", follow=True).text
    assert not User.objects.exists()


def test_a_provider_that_is_half_set_up_stops_the_start():
    given = {"RECREATIONS_MICROSOFT_CLIENT_ID": "a", "RECREATIONS_MICROSOFT_SECRET": "b"}
    with pytest.raises(environment.InvalidSetting, match="needs RECREATIONS_MICROSOFT_TENANT"):
        environment.parse(given)
    with pytest.raises(environment.InvalidSetting, match="GUID"):
        environment.parse(given | {"RECREATIONS_MICROSOFT_TENANT": "common"})
