"""The files in deploy/: validated, and their commands run without a container engine or systemd."""

import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
import urllib.request
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode

import pytest
import yaml

from tests.oracles import program
from tests.services import S3, Postgres, Redis
from tests.site import PASSWORD, ROOT, Site, free_port, wait_for

DEPLOY = ROOT / "deploy"
COMPOSE = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
INSTALLED = "/opt/recreations/bin/"
# On one port of loopback, with a certificate of its own that the machine is not told to trust.
CADDY_ALONE = """{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
}
"""


def unit_commands(name):
    text = (DEPLOY / "systemd" / f"recreations-{name}.service").read_text()
    return [shlex.split(line) for line in re.findall(f"^ExecStart={INSTALLED}(.*)", text, re.M)]


@pytest.fixture
def environment(tmp_path):
    """The example's settings, filled in, with `recreations` and `gunicorn` on the path."""
    pytest.importorskip("gunicorn", reason="needs requirements/production.txt")
    for name in ("recreations", "gunicorn"):
        (tmp_path / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" -m {name} "$@"\n')
        (tmp_path / name).chmod(0o755)
    example = re.findall(r"^(\w+)=(.*)$", (DEPLOY / "site.env.example").read_text(), re.M)
    return {name: value or os.urandom(32).hex() for name, value in example} | {
        "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(ROOT),
    }


def test_compose_systemd_and_the_image_run_the_same_commands():
    assert unit_commands("web") == [COMPOSE["web"]["command"]]
    assert unit_commands("worker@") == [COMPOSE["worker"]["command"]]
    assert " && ".join(map(shlex.join, unit_commands("setup"))) == COMPOSE["setup"]["command"][2]
    image = (DEPLOY / "Dockerfile").read_text()
    assert yaml.safe_load(re.search("^CMD (.*)", image, re.M)[1]) == COMPOSE["web"]["command"]
    for sources in re.findall(r"^COPY (.*) \S+$", image, re.M):
        assert all((ROOT / source).exists() for source in sources.split())


def test_every_containers_log_is_rotated():
    for service in COMPOSE.values():
        assert service["logging"]["options"].keys() == {"max-size", "max-file"}


@pytest.mark.parametrize(
    ("recipe", "tool", "runs"),
    [
        ("compose", "docker", f"{DEPLOY} compose run --rm -T setup recreations restore -"),
        ("systemd", "systemd-run", f"{INSTALLED}recreations restore -"),
    ],
    ids=["compose", "systemd"],
)
def test_the_servers_command_passes_on_its_words_and_input(tmp_path, recipe, tool, runs):
    (tmp_path / tool).write_text('#!/bin/sh\necho "$PWD" "$@"; cat\n')
    (tmp_path / tool).chmod(0o755)
    (tmp_path / "recreations").symlink_to(DEPLOY / "bin" / f"recreations-{recipe}")
    path = {"PATH": f"{tmp_path}{os.pathsep}{os.defpath}"}
    command = [tmp_path / "recreations", "restore", "-"]
    printed = subprocess.check_output(command, input="a zip", env=path, text=True)
    assert printed.endswith(f"{runs}\na zip")


@pytest.mark.slow
def test_compose_accepts_its_file_and_demands_a_password(tmp_path):
    shutil.copytree(DEPLOY, tmp_path, dirs_exist_ok=True)
    example = (DEPLOY / "site.env.example").read_text()
    check = [program("docker-compose"), "config", "--quiet"]
    for password, status in (("", 1), ("secret", 0)):
        (tmp_path / ".env").write_text(re.sub("=$", f"={password}", example, flags=re.M))
        assert min(subprocess.run(check, cwd=tmp_path).returncode, 1) == status


@pytest.mark.slow
def test_systemd_accepts_the_units(tmp_path, environment):
    for unit in (DEPLOY / "systemd").iterdir():
        (tmp_path / unit.name).write_text(unit.read_text().replace(INSTALLED, f"{tmp_path}/"))
    verify = [program("systemd-analyze"), "verify", *tmp_path.glob("recreations-*")]
    done = subprocess.run(verify, capture_output=True, text=True)
    assert (done.returncode, "recreations" in done.stderr) == (0, False), done.stderr


@pytest.mark.slow
def test_the_deployment_check_is_clean(tmp_path, environment):
    with Site(tmp_path / "site", **environment) as site:
        assert "no issues" in site.manage("check", "--deploy", "--fail-level", "WARNING")


@pytest.mark.slow
def test_web_and_workers_share_only_the_database_redis_and_s3(tmp_path, environment):
    room = "#S" + "#" * 300 + "\n" + ("#" + "." * 300 + "#\n") * 300 + "#" * 300 + "G#\n"
    with Postgres() as postgres, Redis() as redis, S3() as s3:
        shared = (
            environment | s3.environment | {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        )
        with Site(tmp_path / "web", **shared) as web, Site(tmp_path / "worker", **shared) as worker:
            web.environment["RECREATIONS_BIND"] = f"127.0.0.1:{web.port}"
            assert web.start(*COMPOSE["setup"]["command"]).wait() == 0, web.log.read_text()
            web.wait_until_up(web.start(*COMPOSE["web"]["command"]))
            for _ in range(2):
                worker.start(*COMPOSE["worker"]["command"])
            assert _plain_http_is_sent_to(web) == environment["RECREATIONS_URL"] + "/gallery/"

            web.headers = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}
            token = web.token("ada")
            asked = {"analysis": "maze.solve", "source": room, "visibility": "unlisted"}
            job = web.job(web.request("POST", "/api/v1/jobs/", asked, token)[1]["id"], token)
            assert job["result"]["moves"] == 600
            assert b"600" in web.request("GET", f"/r/{job['id']}/")[1]
            assert web.request("GET", f"/r/{job['id']}/card.png")[0] == 200
            assert web.request("GET", web.script())[0] == 200
            assert web.request("GET", "/readyz")[0] == 200
            web.manage("expire")

            [backup] = unit_commands("backup")
            subprocess.run(backup, env=web.environment, cwd=tmp_path, check=True)
            assert (tmp_path / "backup.zip").stat().st_mode & 0o077 == 0
        assert s3.client().list_objects_v2(Bucket=s3.BUCKET, Prefix="blobs/")["KeyCount"] >= 2
    assert not list(Path(tmp_path).glob("*/files"))


@pytest.mark.slow
def test_one_signs_up_and_saves_through_caddy(tmp_path, environment):
    host = f"localhost:{free_port()}"
    url, caddy = f"https://{host}", tmp_path / "caddy"
    environment |= {"RECREATIONS_URL": url, "XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}
    with Site(tmp_path / "site", **environment) as site:
        site.environment["RECREATIONS_BIND"] = upstream = f"127.0.0.1:{site.port}"
        site.manage("migrate")
        site.wait_until_up(site.start(*COMPOSE["web"]["command"]))
        ours = (DEPLOY / "Caddyfile").read_text().replace("maths.example.org", host)
        (tmp_path / "Caddyfile").write_text(CADDY_ALONE + ours.replace("127.0.0.1:8000", upstream))
        site.start(program("caddy"), "run", "--config", tmp_path / "Caddyfile")
        wait_for(lambda: list(caddy.glob("certificates/local/localhost/*.json")), "a certificate")

        cookies = CookieJar()
        trust = ssl.create_default_context(cafile=caddy / "pki/authorities/local/root.crt")
        browser = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(context=trust),
            urllib.request.HTTPCookieProcessor(cookies),
        )

        def submit(path, **fields):
            with browser.open(url + path) as form:
                token = re.search('csrf-token" content="(.*?)"', form.read().decode())[1]
            body = urlencode(fields | {"csrfmiddlewaretoken": token}).encode()
            with browser.open(urllib.request.Request(url + path, body, {"Origin": url})) as reply:
                return reply.url, reply.headers, reply.read().decode()

        submit("/accounts/signup/", username="ada", password1=PASSWORD, password2=PASSWORD)
        address, headers, page = submit("/new/life/", source="3o!", visibility="public")
    assert address.startswith(f"{url}/p/")
    assert f'value="{url}/p/' in page
    assert headers["Strict-Transport-Security"] == "max-age=31536000"
    assert {cookie.name for cookie in cookies if cookie.secure} >= {"sessionid", "csrftoken"}


def _plain_http_is_sent_to(site):
    opener = urllib.request.OpenerDirector()  # one that follows no redirect
    opener.add_handler(urllib.request.HTTPHandler())
    request = urllib.request.Request(site.url + "/gallery/", headers={"Host": "maths.example.org"})
    with opener.open(request) as response:
        return response.headers["Location"]
