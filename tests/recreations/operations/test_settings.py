"""An operator mistypes a setting, or runs a command too early."""

import re
import subprocess
import sys

import pytest

from puzzles.engines import limits
from recreations import secret
from recreations.environment import VARIABLES, InvalidSetting, misspellings, parse
from tests.site import MANAGE, ROOT, Site

MISTYPED = """
RECREATIONS_RATE_CHECKS=120/m RECREATIONS_GUEST_STORAGE_BYTES=100MB RECREATIONS_JOB_SLOTS=two
RECREATIONS_JOB_SLOTS=0 RECREATIONS_MAX_UPLOAD_BYTES=16MiB RECREATIONS_MAX_JOB_SECONDS=-5
RECREATIONS_MAX_JOB_SECONDS=99999999999 RECREATIONS_SIGNUP=ture RECREATIONS_LOG=xml
RECREATIONS_URL=maths.school.org RECREATIONS_URL=https://school.org/maths RECREATIONS_URL=https://
RECREATIONS_URL=https://school.org:99999 RECREATIONS_HOSTS=https://school.org
RECREATIONS_BIND=8001 RECREATIONS_BIND=localhost:http RECREATIONS_FROM_EMAIL=maths
RECREATIONS_TIME_ZONE=Moscow RECREATIONS_TIME_ZONE=Europe RECREATIONS_TIME_ZONE=../x
RECREATIONS_S3_BUCKET=s3://maths RECREATIONS_S3_ENDPOINT=s3.school.org
RECREATIONS_DATA=/dev/null/data RECREATIONS_FILES=/dev/null
REDIS_URL=localhost REDIS_URL=redis://:hunter2@host/jobs REDIS_URL=redis://:hunter2/@host/0
EMAIL_URL=mail.school.org EMAIL_URL=smpt://me:hunter2@host EMAIL_URL=smtp://me:hunter2/@host
DATABASE_URL=maths DATABASE_URL=postgress://me:hunter2@host/maths
DATABASE_URL=postgres://me:hunter2@host DATABASE_URL=postgres://me:hunter2/@host/maths
DATABASE_URL=postgres://me:hunter2@host:port/maths DATABASE_URL=mysql://me:hunter2@host/maths
"""


@pytest.mark.parametrize("line", MISTYPED.split())
def test_a_mistyped_value_is_refused_by_name_and_not_quoted(line):
    name, value = line.split("=")
    with pytest.raises(InvalidSetting) as refusal:
        parse({name: value})
    assert str(refusal.value) == f"{name} takes {VARIABLES[name].takes}."


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("RECREATIONS_LOG", "JSON", "json"),
        ("RECREATIONS_SIGNUP", " False", False),
        ("RECREATIONS_TIME_ZONE", "europe/moscow", "Europe/Moscow"),
        ("RECREATIONS_URL", "HTTPS://School.org:8443/", "https://school.org:8443"),
        ("RECREATIONS_HOSTS", "A.org, .b.org,[::1]", ["a.org", ".b.org", "[::1]"]),
        ("RECREATIONS_BIND", "[::]:8000", "[::]:8000"),
        ("RECREATIONS_FROM_EMAIL", "Maths <m@school.org>", "Maths <m@school.org>"),
        ("RECREATIONS_MAX_GENERATIONS", str(10**200), 10**200),
        ("REDIS_URL", "REDIS://:Secret@host/0", "redis://:Secret@host/0"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_good_value_is_read_in_any_case(name, text, value):
    assert parse({name: text}) == {name: value}


def test_the_examples_own_lines_are_good():
    pytest.importorskip("psycopg", reason="needs requirements/production.txt")
    given = dict(re.findall(r"^#?(\w+)=(.*)", (ROOT / "deploy/site.env.example").read_text(), re.M))
    values = parse(given | {"RECREATIONS_DATA": ""})
    assert values["DATABASE_URL"]["NAME"] == "recreations"
    assert values["EMAIL_URL"]["EMAIL_USE_TLS"]
    assert not misspellings(given)


def test_an_empty_value_means_the_default(monkeypatch):
    assert parse(dict.fromkeys(VARIABLES, " ")) == {}
    monkeypatch.setenv("RECREATIONS_MAX_NESTING", " ")
    assert limits.NESTING.value == limits.NESTING.default


def test_a_program_that_calls_an_engine_is_told_the_name_too(monkeypatch):
    monkeypatch.setenv("RECREATIONS_MAX_NESTING", "deep")
    with pytest.raises(RuntimeError, match="RECREATIONS_MAX_NESTING takes"):
        limits.NESTING.check(1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("RECREATIONS_SIGN_UP", "RECREATIONS_SIGNUP"),
        ("recreations_log", "RECREATIONS_LOG"),
        ("RECREATIONS_DATABASE_URL", "DATABASE_URL"),
    ],
)
def test_an_unknown_name_is_answered_with_the_nearest(typed, meant):
    [warning] = misspellings({typed: "x", "RECREATIONS_URL": "", "HOME": "/"})
    assert warning.endswith(f"{typed} is not a setting, and is ignored. The nearest is {meant}.")


def test_every_documented_variable_is_checked():
    documented = re.findall(r"^\| `(\w+)`", (ROOT / "docs/settings.md").read_text(), re.M)
    assert documented == list(VARIABLES)


def refusal_of(command, site):
    done = subprocess.run(
        command, env=site.environment, cwd=ROOT, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    "command", [[*MANAGE, "check"], [sys.executable, "-m", "recreations.gunicorn"]]
)
def test_a_process_refuses_to_start(command, tmp_path):
    site = Site(tmp_path, RECREATIONS_RATE_CHECKS="120/m")
    assert refusal_of(command, site).startswith("RECREATIONS_RATE_CHECKS takes a whole number")


@pytest.mark.exhaustive
@pytest.mark.slow
def test_commands_before_the_first_serve(tmp_path):
    site = Site(tmp_path, DATABASE_URL="")
    for command in ("expire", "worker"):
        assert "Run `migrate` or `serve` first" in refusal_of([*MANAGE, command], site)
    made = site.manage("createsuperuser", "--no-input", "--username", "ada", "--email", "")
    assert made == "Superuser created successfully.\n"


def test_a_secret_key_is_made_without_links_and_mended_if_it_was_left_empty(tmp_path, monkeypatch):
    for absent_on_fat in ("link", "symlink", "chmod"):
        monkeypatch.delattr(f"os.{absent_on_fat}")
    monkeypatch.setattr(secret, "PATIENCE_SECONDS", 0)
    path = tmp_path / "secret-key"
    assert secret.generated_secret(path) == secret.generated_secret(path) != ""
    path.write_text("")
    assert len(secret.generated_secret(path)) >= 50
