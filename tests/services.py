"""Throwaway PostgreSQL, Redis and S3 servers on loopback.

`python -m tests.services COMMAND...` runs a command with DATABASE_URL and REDIS_URL set to a pair.
"""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.oracles import program
from tests.site import free_port, wait_for

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Service:
    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="recreations-service-"))
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([program("redis-server"), *options], **QUIET)
        wait_for(lambda: listens(self.port), "Redis")


class Postgres(Service):
    def __init__(self):
        pytest.importorskip("psycopg", reason="needs requirements/production.txt")
        found = shutil.which("pg_ctl") or max(
            Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None
        )
        self.pg_ctl = found or pytest.skip("needs PostgreSQL")
        super().__init__()
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("initdb", "-o", "--auth=trust --username=postgres --encoding=UTF8 --no-sync")

    @property
    def url(self):
        return f"postgres://postgres@127.0.0.1:{self.port}/postgres"

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        options += " -c fsync=off"  # only the server is ever killed, not the machine
        # It would see the tests' tables as empty, and plan for that while a test fills them.
        options += " -c autovacuum=off"
        self._control("start", "-o", options, "-t", "180", "-l", str(self.folder / "log"))

    def kill(self):
        """As in a power cut: the next start has to recover."""
        self._control("stop", "-m", "immediate")

    def _control(self, *arguments):
        command = [self.pg_ctl, "-D", self.folder, *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, **QUIET)


class S3(Service):
    """SeaweedFS, with one bucket."""

    BUCKET = "recreations"

    @property
    def environment(self):
        return {
            "RECREATIONS_S3_BUCKET": self.BUCKET,
            "RECREATIONS_S3_ENDPOINT": f"http://127.0.0.1:{self.port}",
            "AWS_ACCESS_KEY_ID": "tests",
            "AWS_SECRET_ACCESS_KEY": "only-for-tests",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    def client(self):
        return pytest.importorskip("boto3", reason="needs requirements/production.txt").client(
            "s3",
            endpoint_url=self.environment["RECREATIONS_S3_ENDPOINT"],
            aws_access_key_id=self.environment["AWS_ACCESS_KEY_ID"],
            aws_secret_access_key=self.environment["AWS_SECRET_ACCESS_KEY"],
            region_name=self.environment["AWS_DEFAULT_REGION"],
        )

    def start(self):
        client = self.client()
        command = [program("weed"), "server", "-s3", f"-dir={self.folder}", f"-s3.port={self.port}"]
        command += ["-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.volumeSizeLimitMB=64"]
        command += ["-master.telemetry=false", "-s3.port.iceberg=0"]
        for part in ("master", "volume", "filer"):
            command += [f"-{part}.port={free_port()}", f"-{part}.port.grpc={free_port()}"]
        command.append(f"-s3.port.grpc={free_port()}")
        environment = os.environ | self.environment
        self.process = subprocess.Popen(command, env=environment, cwd=self.folder, **QUIET)
        wait_for(lambda: self.process.poll() is not None or listens(self.port), "S3")
        assert self.process.poll() is None, "SeaweedFS did not start"
        client.create_bucket(Bucket=self.BUCKET)


if __name__ == "__main__":
    with contextlib.ExitStack() as stack:
        urls = {
            "DATABASE_URL": stack.enter_context(Postgres()).url,
            "REDIS_URL": stack.enter_context(Redis()).url,
        }
        status = subprocess.call(sys.argv[1:], env=os.environ | urls)
    sys.exit(status)
