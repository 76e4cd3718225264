"""Phones are given the right address, and go on being answered there."""

import errno
import queue
import socket
from contextlib import suppress

import ifaddr
import pytest

from console.web import network, watchdog
from console.web.watchdog import Health, Watchdog
from tests.web.client import Client

WINDOWS = {
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "VMware Virtual Ethernet Adapter for VMnet8": "192.168.80.1",
    "LogMeIn Hamachi Virtual Ethernet Adapter": "25.14.3.9",
    "Famatech Radmin VPN Ethernet Adapter": "26.1.2.3",
    "Hyper-V Virtual Ethernet Adapter": "172.22.16.1",
    "TAP-Windows Adapter V9": "192.168.200.6",
    "Realtek PCIe GbE Family Controller": "169.254.7.7",
    "Software Loopback Interface 1": "127.0.0.1",
}
MACOS = {"lo0": "127.0.0.1", "bridge100": "192.168.64.1", "utun4": "192.168.9.3", "feth466": "192.168.191.8"}
LINUX = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "virbr0": "192.168.122.1", "wg0": "192.168.6.2"}


@pytest.mark.parametrize(
    ("others", "adapter", "address"),
    [
        (WINDOWS, "Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.23"),
        (WINDOWS, "Killer E3100G 2.5 Gigabit Ethernet Controller", "131.155.2.40"),
        (MACOS, "en0", "172.20.10.2"),
        (LINUX, "wlp3s0", "10.0.0.23"),
        ({"A maker nobody has heard of": "192.168.99.1"}, "en0", "10.0.0.23"),
    ],
)
def test_the_real_network_comes_before_virtual_ones(monkeypatch, others, adapter, address):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])
        for name, ip in (others | {adapter: address}).items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.reachable_as(network.EVERY_NETWORK) == address


def test_a_phone_that_hangs_up_while_it_is_accepted_harms_no_other(server, monkeypatch):
    faults = [ConnectionResetError(errno.ECONNRESET, "The specified network name is no longer available")]

    def failing_once(method):
        def call(self):
            found = method(self)
            if faults:
                fault = faults.pop()
                (found[0] if isinstance(found[0], socket.socket) else self).close()
                raise fault
            return found

        return call

    # Windows' event loop never calls `accept`, and meets the fault as it asks who is there.
    for name in ("accept", "getpeername"):
        monkeypatch.setattr(socket.socket, name, failing_once(getattr(socket.socket, name)))
    link = server.link
    with socket.create_connection((link.host, link.port), timeout=60) as first, suppress(ConnectionError):
        first.recv(1)
    assert not faults
    assert Client(link.port, link.code).get("/floor").status == 200


@pytest.fixture
def watch(monkeypatch):
    """Returns a watchdog, and a function that waits for its next change."""
    monkeypatch.setattr(watchdog, "PERIOD", 0.01)
    changes, dogs = queue.Queue(), []

    def start(port):
        dogs.append(Watchdog(network.LOOPBACK, port, lambda: changes.put(dogs[0].health)))
        return dogs[0], lambda: changes.get(timeout=60)

    yield start
    dogs[0].stop()


def test_the_watchdog_notices_silence_and_its_end(serve, watch):
    server = serve()
    _, next_change = watch(server.link.port)
    server.stop()
    assert next_change() is Health.SILENT
    serve(server.link.port)
    assert next_change() is Health.ANSWERING


def test_the_watchdog_notices_that_the_address_is_no_longer_this_computers(server, watch, monkeypatch):
    def refuse(self, address):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    dog, next_change = watch(server.link.port)
    monkeypatch.setattr(socket.socket, "bind", refuse)
    assert next_change() is Health.ADDRESS_GONE
    assert dog.complaint == "This computer is no longer on the network as 127.0.0.1."
