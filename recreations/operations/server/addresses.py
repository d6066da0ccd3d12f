"""At which of this computer's addresses a class can reach it."""

import ipaddress
import re
import socket
from contextlib import suppress

import psutil

BEYOND = "198.51.100.1"
"""Reserved for documentation, so no network has it and the default route leads there."""
TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|zt)|vpn|wireguard|tailscale|zerotier", re.IGNORECASE)
VIRTUAL = re.compile(r"^(vbox|virtualbox|vmware|vmnet|veth|docker|virbr|br-|bridge)", re.IGNORECASE)
UNSHARED = ("192.168.56.", "169.254.")
"""VirtualBox's network, which Windows names like any other; and a link that got no address."""


def local_addresses() -> list[str]:
    """Its IPv4 addresses, the default route's first. Virtual machines and VPNs come last."""
    up = {name for name, link in psutil.net_if_stats().items() if link.isup}
    links = {
        each.address: name
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET and not is_loopback(each.address)
    }
    routed = default_route_address()

    def rank(address: str) -> tuple[object, ...]:
        is_tunnel = bool(TUNNEL.search(links[address]))  # it may hold the route, but not the class
        is_inner = bool(VIRTUAL.search(links[address])) or address.startswith(UNSHARED)
        is_usual = address.startswith(("192.168.", "10."))
        return is_tunnel, address != routed, is_inner, not is_usual, address

    return sorted(links, key=rank)


def default_route_address() -> str | None:
    """Nothing is sent: to connect a UDP socket only makes the system choose its route."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((BEYOND, 9))
        return str(probe.getsockname()[0])
    return None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
