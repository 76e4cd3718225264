"""This computer's addresses, the listening socket, and the link that players scan."""

import errno
import ipaddress
import re
import socket
from dataclasses import dataclass, replace
from typing import NamedTuple

import ifaddr

from console.desk.core.action import Desk
from console.desk.lan import access
from console.errors import Refusal

LOOPBACK = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"
DEFAULT_PORT = 8642
BACKLOG = 1024  # after a restart, every phone comes back at once
# Adapters of virtual machines, containers and VPNs. Windows describes them, as in "VirtualBox Host-Only
# Ethernet Adapter"; Linux and macOS give short names, of which the start tells.
_VIRTUAL = re.compile(
    r"virtual|vmware|hyper-v|vethernet|parallels|hamachi|radmin|zerotier|tailscale|wireguard|wintun|vpn|"
    r"nordlynx|anyconnect|tunnel|loopback|bluetooth|"
    r"^(docker|podman|br-|veth|virbr|lx[cd]br|cni|vbox|vmnet|vnic|bridge1\d\d|u?tun|tap|wg|zt|ham\d|feth|ppp)",
    re.IGNORECASE,
)


class Network(NamedTuple):
    address: str
    adapter: str


@dataclass(frozen=True)
class Link:
    """The code rides in the fragment, which a browser never sends, so it reaches no log."""

    host: str
    port: int
    code: str = ""
    projector_key: str = ""

    def with_secrets(self, desk: Desk) -> "Link":
        """As they are now, since the operator can change them."""
        return replace(self, code=access.event_code(desk), projector_key=access.projector_key(desk))

    @property
    def place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def address(self) -> str:
        return f"http://{self.place}/"

    @property
    def join(self) -> str:
        return f"{self.address}#code={self.code}"

    @property
    def staff(self) -> str:
        return f"{self.address}staff"

    @property
    def projector(self) -> str:
        return f"{self.address}projector#code={self.projector_key}"


def networks() -> list[Network]:
    """The likeliest for a party first. It asks the operating system, and sends nothing."""
    found = {
        ip.ip: Network(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    return sorted(found.values(), key=_unlikeliness)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def reachable_as(host: str) -> str:
    """The address to give to players when listening on `host`."""
    return next((n.address for n in networks()), LOOPBACK) if host in (EVERY_NETWORK, "::") else host


def own_end(host: str) -> str:
    """Where this computer itself finds a server that listens on `host`."""
    return "::1" if host == "::" else LOOPBACK if host == "localhost" else reachable_as(host)


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Refusal(f"A port is a number from 0 to 65535, not {port}.")
    try:
        address = ipaddress.ip_address(LOOPBACK if host == "localhost" else host)
    except ValueError as error:
        raise Refusal(f"'{host}' is not an IP address. {_own_addresses()}") from error
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    try:
        listener = socket.create_server((str(address), port), family=family, backlog=BACKLOG)
    except OSError as error:
        raise Refusal(_explained(error, host, port)) from error
    # Connections inherit it. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def qr_rows(text: str) -> list[str]:
    """A QR code as rows of "1" for dark and "0" for light, with its margin."""
    import segno

    rows = segno.make_qr(text, error="m").matrix_iter(border=3)
    return ["".join("1" if dark else "0" for dark in row) for row in rows]


def _explained(error: OSError, host: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return (
            f"Port {port} is already in use on {host}. Close the program that has it, or choose another port."
        )
    if error.errno == errno.EADDRNOTAVAIL:
        return f"{host} is not an address of this computer. {_own_addresses()}"
    if error.errno == errno.EACCES:
        # Windows also sets blocks of higher ports aside, for Hyper-V and WSL.
        advice = "Choose another, from 1024 on." if port < 1024 else "Choose another."
        return f"This computer does not allow listening on port {port}. {advice}"
    return f"Port {port} on {host} cannot be opened: {error.strerror}."


def _own_addresses() -> str:
    return f"This computer has {', '.join(network.address for network in networks())}."


def _unlikeliness(network: Network) -> tuple[bool, ...]:
    """The weightiest sign first."""
    address = ipaddress.ip_address(network.address)
    return (
        address.is_loopback,
        address.is_link_local,
        _VIRTUAL.search(network.adapter) is not None,
        not address.is_private,
        network.address.endswith(".1"),  # a network that this computer made itself, whatever its name
        not network.address.startswith("192.168."),
    )
