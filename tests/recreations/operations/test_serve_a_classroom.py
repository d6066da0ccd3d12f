"""`serve --host 0.0.0.0` on a laptop with several networks. No socket is opened."""

import io
import re
import socket
from types import SimpleNamespace

import pytest
import segno
from django.core.management import CommandError, call_command

from recreations.operations.management.commands import serve
from recreations.operations.server import addresses as addresses_module

NETWORKS = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "wlan0": "192.168.1.20",
    "eth0": "192.168.0.7",  # unplugged
    "Ethernet 2": "192.168.56.1",  # VirtualBox, as Windows names it
    "Ethernet": "172.20.4.9",
    "utun3": "10.8.0.2",
}


@pytest.fixture
def start(db, settings, monkeypatch, capsys):
    settings.ALLOWED_HOSTS, settings.PUBLIC_URL = ["127.0.0.1"], ""
    links = {name: SimpleNamespace(isup=name != "eth0") for name in NETWORKS}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in NETWORKS.items()
    }
    monkeypatch.setattr("psutil.net_if_stats", lambda: links)
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("signal.signal", lambda *arguments: None)
    monkeypatch.setattr(serve, "listen", lambda host, port: [])
    monkeypatch.setattr(serve, "Server", lambda *a, **k: SimpleNamespace(run=lambda: None))
    monkeypatch.setattr(serve, "call_command", lambda *arguments, **options: None)

    def run(*options, route="192.168.1.20"):
        monkeypatch.setattr(addresses_module, "default_route_address", lambda: route)
        call_command("serve", "--no-worker", *options)
        return capsys.readouterr().out

    return run


def test_it_prints_the_address_and_its_code_and_links_lead_there(start, client):
    printed, code = start("--host", "0.0.0.0"), io.StringIO()
    segno.make("http://192.168.1.20:8000/", micro=False).terminal(code, compact=True, border=2)
    assert "is at http://192.168.1.20:8000/ " in printed
    assert "--address 172.20.4.9 or" in printed
    assert code.getvalue() in printed
    assert client.get("/gallery/", headers={"Host": "192.168.1.20:8000"}).status_code == 200
    at_the_laptop = client.get("/en/life/", headers={"Host": "127.0.0.1:8000"})
    assert 'content="http://192.168.1.20:8000/en/life/"' in at_the_laptop.text


def test_by_default_it_answers_to_this_computer_alone(start, client):
    assert "scan" not in start()
    assert client.get("/gallery/", headers={"Host": "192.168.1.20:8000"}).status_code == 400


@pytest.mark.parametrize(
    ("route", "address"),
    [("172.20.4.9", "172.20.4.9"), ("10.8.0.2", "192.168.1.20"), (None, "192.168.1.20")],
)
def test_cards_follow_the_default_route_but_not_into_a_tunnel(start, settings, route, address):
    start("--host", "0.0.0.0", route=route)
    assert f"http://{address}:8000" == settings.PUBLIC_URL


def test_the_teacher_can_choose_another_address(start, settings, client):
    assert "is at http://room-12.school:8000/ " in start("--address", "Room-12.school")
    assert settings.PUBLIC_URL == "http://room-12.school:8000"
    assert client.get("/gallery/", headers={"Host": "room-12.school:8000"}).status_code == 200
    for mistaken in (["http://10.0.0.5/"], ["10.0.0.5", "--host", "127.0.0.1"]):
        with pytest.raises(CommandError):
            start("--address", *mistaken)


def test_a_western_console_gets_the_same_code_in_coloured_spaces():
    url = "http://192.168.1.20:8000/"
    drawn = serve._code_for(url, "cp1252").encode("cp1252").decode()
    runs = [re.findall(r"\x1b\[(7|49)m( +)", line) for line in drawn.splitlines()]
    dark = [[code == "49" for code, run in line for _ in run[::2]] for line in runs]
    assert dark == [list(map(bool, row)) for row in segno.make(url).matrix_iter(border=2)]
