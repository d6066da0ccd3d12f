import io
import ipaddress
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from argparse import ArgumentTypeError
from contextlib import suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from puzzles.engines.folders import ROOT
from recreations.operations.server.addresses import is_loopback, local_addresses
from recreations.operations.server.listening import Server, listen
from recreations.operations.server.priority import put_jobs_last

EVERY_ADDRESS = {"0.0.0.0", "::"}


class Command(BaseCommand):
    help = "Migrate, load the examples, and run the site with a worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", help="0.0.0.0 serves the local network too")
        parser.add_argument(
            "--address",
            type=_address,
            help="serve the local network, and put this address or name on cards",
        )
        parser.add_argument("--no-worker", action="store_true")

    def handle(self, *args: Any, port: int, no_worker: bool, **options: Any) -> None:
        address = options["address"]
        host = options["host"] or _everywhere_or_here(address)
        if address and is_loopback(host) and not is_loopback(address):
            raise CommandError(f"Nobody could reach {address} on {host}. Leave out --host.")
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stopping = threading.Event()
        server = self._listen(host, port)
        keeper = threading.Thread(target=_keep_a_worker, args=[stopping, server])
        try:
            call_command("migrate", verbosity=0)
            if not no_worker:
                keeper.start()
            call_command("load_examples")
            self._announce(host, port, address)
            server.run()
        except KeyboardInterrupt:
            pass
        finally:
            stopping.set()
            if keeper.is_alive():
                keeper.join()

    def _listen(self, host: str, port: int) -> Server:
        try:
            return Server(listen(host, port))
        except (OSError, ValueError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host}:{port} ({error}). Try another --port."
            ) from None

    def _announce(self, host: str, port: int, chosen: str | None) -> None:
        hosts = local_addresses() if host in EVERY_ADDRESS else [host]
        hosts = list(dict.fromkeys([chosen, *hosts] if chosen else hosts or ["127.0.0.1"]))
        names = [f"[{name}]" if ":" in name else name for name in hosts]
        settings.ALLOWED_HOSTS += names
        url = f"http://{names[0]}:{port}"
        if not is_loopback(hosts[0]):
            name = socket.gethostname()
            settings.ALLOWED_HOSTS += [name, f"{name}.local"]
            # So that cards and QR codes made at localhost lead the pupils' devices here.
            url = settings.PUBLIC_URL = url if chosen else settings.PUBLIC_URL or url
        self.stdout.write(f"Recreations is at {url}/  (Ctrl-C stops it)")
        if not is_loopback(hosts[0]):
            self.stdout.write("Anyone on this network can open it, or scan this:")
            self.stdout.write(_code_for(f"{url}/", sys.stdout.encoding or "ascii"))
        if others := hosts[1:]:
            self.stdout.write(
                "Cards carry that address. If pupils cannot reach it, start again with "
                + " or ".join(f"--address {each}" for each in others)
            )
        self.stdout.flush()


def _everywhere_or_here(address: str | None) -> str:
    if address is None or is_loopback(address):
        return address or "127.0.0.1"
    return "::" if ":" in address else "0.0.0.0"


def _address(text: str) -> str:
    with suppress(ValueError):
        return str(ipaddress.ip_address(text))
    if not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", text.lower()):
        raise ArgumentTypeError("give an address or a name alone, such as 192.168.1.20")
    return text.lower()


def _code_for(url: str, encoding: str) -> str:
    """In half blocks, or else in coloured spaces, which any code page has."""
    drawn, has_blocks = io.StringIO(), "?" not in "▀▄█".encode(encoding, "replace").decode(encoding)
    segno.make(url, micro=False).terminal(out=drawn, compact=has_blocks, border=2)
    return drawn.getvalue()


def _keep_a_worker(stopping: threading.Event, server: Server) -> None:
    """The worker that `serve` runs, started again if it dies."""
    process = _spawn_worker()
    while not stopping.wait(2):
        if process.poll() is not None:
            process = _spawn_worker()
        elif server.is_crowded:
            put_jobs_last(process.pid)
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()


def _spawn_worker() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "recreations", "worker", "--parent", str(os.getpid())]
    path = os.pathsep.join(filter(None, [str(ROOT), os.getenv("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": path}
    return subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL)
