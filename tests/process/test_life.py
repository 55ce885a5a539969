"""Starting, staying alive and stopping."""

import os
import signal
import socket
import subprocess
import tempfile

import httpx
import pytest

from assistant.web.token import AccessToken
from tests.assistant.web.served import views_in
from tests.process.running import entries, hunger, make_table, renfield
from tests.process.waiting import PATIENCE, children, has_ended, wait_until


def test_it_greets_with_the_hunger_that_the_players_know(start, table):
    renfield("chat", "--dice", "1", typed="secret rouse for debs\n")
    public = renfield("chat", "--json", typed="how hungry is everyone\n").stdout
    job = start().until_ready()
    [greeting] = [line for line in job.notices.splitlines() if line.startswith("Renfield is ready. ")]
    assert f'"spoken": "{greeting.removeprefix("Renfield is ready. ")}"' in public
    assert job.records() == []


def test_mute_outlasts_a_pulled_plug_and_is_in_the_greeting(start, table):
    job = start().until_ready()
    job.type("stop listening")
    job.stop(signal.SIGKILL)

    job = start().until_ready()
    job.until_said("Not listening. Say")
    job.type("start listening")
    job.stop()
    assert "Not listening" not in start().until_ready().notices


def test_with_no_sound_it_says_what_is_missing_and_carries_on(start, table):
    job = start().until_ready()
    assert job.type("rouse for debs")["status"] == job.push(2)["status"] == "done"
    for notice in (
        "There is no microphone",
        "There is no speaker",
        "the trackers are drawn",
        "renfield setup",
    ):
        assert job.notices.count(notice) == 1


def test_with_no_table_and_no_input_it_runs_on_and_says_the_address(start, home):
    job = start(page=True, stdin=subprocess.DEVNULL)
    job.until_said("no table yet. Make one on the page")
    job.until_said("start a sample table")
    job.until_said("The page is at 1 2 7, dot, 0")
    assert job.push(1)["status"] == "refused"
    assert job.stop() == 0
    assert (home / "page-token").read_text() not in job.notices


def test_with_several_tables_and_no_choice_it_runs_on(start):
    make_table("friday")
    make_table("monday")
    job = start()
    job.until_said("several tables")
    assert job.type("switch to table monday")["status"] == "done"


def test_a_taken_port_is_told_and_play_goes_on(start, table):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        job = start("--port", taken.getsockname()[1], page=True)
        job.until_told("cannot listen")
        assert job.type("rouse for debs")["status"] == "done"


def test_typing_and_buttons_work_while_the_models_load(start, table, tmp_path):
    slow = tmp_path / "slow"
    (slow / "graph").mkdir(parents=True)
    (slow / "graph" / "Gr.fst").touch()
    (slow / "vosk.py").write_text("import threading\nthreading.Event().wait()\n")
    job = start("--engine", "vosk", "--vosk-model", slow, PYTHONPATH=str(slow))
    assert job.type("rouse for debs")["status"] == job.push(2)["status"] == "done"
    assert job.stop() == 0
    assert "is ready" not in job.notices


def test_an_engine_named_in_an_option_must_load(start, table):
    job = start("--engine", "vosk")
    assert job.exit_code() == 2
    assert job.notices.splitlines()[-1].startswith("renfield: there is no Vosk model")


def test_an_engine_named_in_the_device_file_costs_only_the_hearing(start, table, home):
    (home / "device.toml").write_text('engine = "vosk"\n')
    job = start().until_ready()
    assert "I cannot hear, because there is no Vosk model" in job.notices
    assert job.push(1)["status"] == "done"


def test_names_that_sound_alike_are_warned_of_once(start, table):
    job = start().until_ready()
    job.type("add a character called debz")
    job.until_said("sound alike")
    job.type("add a character called jordin")
    job.until_told("Jordin sound alike")
    assert job.notices.count("Debz sound alike") == 1


def test_a_warning_reaches_the_storytellers_page(start, table, home):
    job = start(page=True).until_ready()
    job.type("add a character called debz")
    address = job.notices.partition("The page is at ")[2].split()[0]
    bearer = {"authorization": f"Bearer {AccessToken(home).current()}"}
    with httpx.stream(
        "GET", f"{address}/api/storyteller", headers=bearer, trust_env=False, timeout=PATIENCE
    ) as stream:
        assert any("Debz sound alike" in " ".join(view["warnings"]) for view in views_in(stream))


def test_a_warning_about_an_opponents_name_is_not_spoken(start, table):
    job = start().until_ready()
    job.type("secret add an opponent called debz with four dice")
    job.until_told("Debz sound alike")
    job.type("add a character called jordin")
    job.until_said("Jordin sound alike")
    assert "Debz" not in job.said()


def test_running_out_of_given_dice_exits_2(start, table):
    job = start("--dice", "4")
    job.type("rouse for debs")
    job.send("rouse for debs")
    assert job.exit_code() == 2
    assert "--dice" in job.notices.splitlines()[-1]
    assert len(entries(table)) == 1


def test_a_dry_run_writes_nothing(start, table):
    job = start("--dry-run")
    assert job.type("set debs hunger to four")["status"] == job.push(1)["status"] == "done"
    assert job.stop() == 0
    assert entries(table) == []


def test_a_request_that_fails_unexpectedly_is_owned_up_to(start, table):
    job = start()
    job.type("help")
    job.break_the_next_request()
    job.press(1)
    job.until_said("Something went wrong")
    assert job.push(1)["status"] == "done"


def test_a_hung_voice_is_replaced_and_play_goes_on(start, room, table):
    job = start().until_ready()
    [engine] = children(job.process.pid, "voice.espeak_engine")
    os.kill(engine, signal.SIGSTOP)
    quiet_until = len(room.played)
    assert hunger(job.type("set debs hunger to three")) == 3
    job.until_lit(3, 1, 1, 2, 1)
    job.until(lambda: has_ended(engine) and room.loud_seconds(quiet_until) > 0.2)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_a_signal_in_mid_reply_leaves_no_process_behind(start, room, table, how):
    job = start(page=True)
    job.until_told("is ready")
    job.type("set speech rate to 80")
    for _ in range(10):  # minutes of speech
        job.type("status")
    job.until(lambda: room.loud_seconds() > 0)
    helpers = children(job.process.pid)
    assert job.stop(how) == (-how if how == signal.SIGKILL else 0)
    assert len(helpers) >= 3
    wait_until(lambda: all(map(has_ended, helpers)))
    assert "Traceback" not in job.notices
    assert len(entries(table)) == 1


def test_systemd_hears_of_a_live_session_and_not_of_a_hung_one(start, table):
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(PATIENCE)
        job = start(NOTIFY_SOCKET=f"{folder}/notify", WATCHDOG_USEC="300000")
        assert set(iter(lambda: systemd.recv(99), b"READY=1")) <= {b"WATCHDOG=1"}
        assert systemd.recv(99) == systemd.recv(99) == b"WATCHDOG=1"

        job.hang_the_session()
        systemd.settimeout(1)
        with pytest.raises(TimeoutError):
            for _ in range(50):  # those sent before it hung may be waiting
                systemd.recv(99)
        assert job.stop() == 0
        assert systemd.recv(99) == b"STOPPING=1"
