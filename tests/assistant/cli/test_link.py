import subprocess
import sys
from pathlib import Path

from tests.assistant.web.served import playing, serving, views_in


def link(*arguments):
    command = [Path(sys.executable).with_name("renfield"), "link", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_it_prints_the_running_pages_link_and_renewing_cuts_off_an_open_stream():
    with playing() as session, serving(session) as served:
        old = served.link
        assert old in link().stdout
        with served.storyteller.stream("GET", "/api/storyteller") as response:
            views = views_in(response)
            next(views)
            renewed = link("--renew")
            assert list(views) == []
        assert served.link != old and served.link in renewed.stdout
        assert served.storyteller.get("/api/desk").status_code == 401
    assert "not running" in link().stderr


def test_with_nothing_running_it_goes_by_the_device_file(home):
    home.mkdir()
    (home / "device.toml").write_text("page_port = 9000")
    assert "http://127.0.0.1:9000/#" in link().stdout
    (home / "device.toml").write_text("page_port = 0")
    refused = link()
    assert (refused.returncode, refused.stdout, len(refused.stderr.splitlines())) == (2, "", 1)
