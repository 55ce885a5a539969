"""The server's life, and that no page can hold up the table."""

import json
import socket
import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from assistant.web import Page, page, views
from models.errors import RenfieldError
from tests.assistant.web.served import PATIENCE, playing, serving, views_in
from tests.table_talk import sample

COMMANDS = 60


def crowded_table():
    """Its view is so large that a few dozen fill any socket's buffers."""
    return sample("v5", given={f"Extra {n}": {"max_health": 30, "max_willpower": 30} for n in range(180)})


def port_of(served):
    return httpx.URL(served.page.address).port


@contextmanager
def stalled_page(served):
    """A page that has asked for the players' view, and reads no more than the first byte."""
    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.settimeout(PATIENCE)
        connection.connect(("127.0.0.1", port_of(served)))
        connection.sendall(b"GET /api/players HTTP/1.0\r\nHost: localhost\r\n\r\n")
        connection.recv(1)
        yield connection


def test_with_ten_pages_open_and_one_stalled_every_command_is_done_and_shown():
    with playing(crowded_table()) as session, serving(session) as served, ExitStack() as stack:
        stalled = stack.enter_context(stalled_page(served))
        pages = [
            views_in(stack.enter_context(served.stranger.stream("GET", "/api/players"))) for _ in range(9)
        ]
        for number in range(COMMANDS):
            spoken = served.say(f"set the speech volume to {number}").spoken
            for open_page in pages:
                assert any(view["said"][-1:] == [spoken] for view in open_page)

        # It had really stalled, and nothing queued up for it: on waking it skips to the present.
        woken = (json.loads(line[5:]) for line in stalled.makefile("rb") if line.startswith(b"data:"))
        skipped_to = next(at for at, view in enumerate(woken) if view["said"][-1:] == [spoken])
        assert skipped_to < COMMANDS - 10


def test_commands_go_on_while_the_whole_page_is_frozen(monkeypatch):
    frozen, thaw = threading.Event(), threading.Event()

    def freezing(moment):
        frozen.set()
        thaw.wait()
        return {}

    monkeypatch.setattr(views, "for_players", freezing)
    with playing(sample("v5")) as session, serving(session) as served, stalled_page(served):
        try:
            assert frozen.wait(PATIENCE)
            assert served.say("set debs hunger to four").status == "done"
        finally:
            thaw.set()


def test_leaving_waits_for_no_client_and_logs_nothing(monkeypatch, caplog):
    monkeypatch.setattr(page, "LEAVING_TIME", PATIENCE)  # so that the thread must end by itself
    with playing(crowded_table()) as session, ExitStack() as clients:
        with serving(session) as served:
            clients.enter_context(stalled_page(served))
            uploader = clients.enter_context(socket.create_connection(("127.0.0.1", port_of(served))))
            head = f"Host: localhost\r\nAuthorization: Bearer {served.token}\r\nContent-Length: 99"
            uploader.sendall(f"POST /api/act HTTP/1.1\r\n{head}\r\n\r\n{{".encode())
            for number in range(COMMANDS):
                served.say(f"set the speech volume to {number}")
                served.view("players")
            [thread] = [it for it in threading.enumerate() if it.name == "page"][-1:]
        assert not thread.is_alive()
        assert served.say("status").status == "done"
    assert [it.message for it in caplog.records if it.levelname != "INFO"] == []


def test_a_port_in_use_is_one_clear_line(served):
    with pytest.raises(
        RenfieldError, match=r"cannot listen on 127\.0\.0\.1, port \d+: .*in use; see page_port"
    ):
        Page(served.session, host="127.0.0.1", port=port_of(served)).__enter__()


def test_the_invitation_holds_the_token_and_the_address_does_not(served):
    assert served.link in served.page.invitation()
    assert served.token not in served.page.address
