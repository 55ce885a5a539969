import socket

import pytest

from assistant.web import address
from assistant.web.address import Endpoint, invitation


@pytest.mark.parametrize(
    ("interfaces", "routes", "expected"),
    [
        ({"docker0": "172.17.0.1", "wlan0": "192.168.1.20"}, ["wlan0"], "192.168.1.20"),
        ({"wlan0": "10.42.0.1"}, [], "10.42.0.1"),  # a hotspot has no router
        ({}, [], "crypt.local"),
    ],
)
def test_on_every_interface_the_address_is_the_one_a_phone_can_reach(
    monkeypatch, interfaces, routes, expected
):
    monkeypatch.setattr(address, "_interface_addresses", lambda: interfaces)
    monkeypatch.setattr(address, "_default_routes", lambda: routes)
    monkeypatch.setattr(socket, "gethostname", lambda: "crypt")
    assert Endpoint("0.0.0.0", 8666).address == f"http://{expected}:8666"


def test_finding_the_address_contacts_nobody(monkeypatch):
    for name in ("connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, name, pytest.fail)
    for name in ("getaddrinfo", "gethostbyname"):
        monkeypatch.setattr(socket, name, pytest.fail)
    assert not Endpoint("0.0.0.0", 8666).address.startswith(("http://0.", "http://127."))


def test_an_ipv6_address_is_bracketed():
    assert Endpoint("::1", 8666).address == "http://[::1]:8666"


def test_the_invitation_says_when_a_phone_cannot_use_it():
    assert "page_host" in invitation(Endpoint("127.0.0.1", 8666), "token")
    text = invitation(Endpoint("192.168.1.20", 8666), "token")
    assert "http://192.168.1.20:8666/#token" in text and "\u2588" in text and "page_host" not in text
