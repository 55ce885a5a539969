"""Faults of the table's file, and other processes that use it."""

import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.process.running import ROOT, entries, hunger, make_table, renfield


def refuses_to_change(job):
    for record in (job.type("set debs hunger to four"), job.push(1)):
        assert (record["status"], hunger(record)) == ("refused", 1)
        assert "could not save" in record["spoken"]
    job.until_spoken("could not save")
    assert job.leds()[0] == "#...."


def test_a_full_disk_is_said_changes_nothing_and_passes(start, room, table):
    job = start().until_ready()
    limit = resource.prlimit(job.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(job.process.pid, resource.RLIMIT_FSIZE, (0, limit[1]))
    refuses_to_change(job)

    resource.prlimit(job.process.pid, resource.RLIMIT_FSIZE, limit)
    assert hunger(job.type("set debs hunger to two")) == 2
    assert job.stop() == 0
    assert len(entries(table)) == 1


@pytest.mark.parametrize("with_its_folder", [False, True])
def test_a_read_only_table_is_said_and_left_as_it_was(start, table, with_its_folder):
    before = table.read_bytes()
    table.chmod(0o444)
    table.parent.chmod(0o555 if with_its_folder else 0o755)
    try:
        job = start().until_ready()
        refuses_to_change(job)
        assert job.stop() == 0
    finally:
        table.parent.chmod(0o755)
    assert table.read_bytes() == before


def test_a_damaged_table_is_set_aside_and_its_backup_offered_at_every_start(start, table):
    renfield("chat", typed="set debs hunger to three\n")
    table.write_bytes(b"not a table" * 1000)
    for _ in range(2):
        job = start()
        job.until_said("Restore its backup")
        [aside] = table.parent.glob("*.damaged-*[0-9]")
        assert aside.read_bytes() == b"not a table" * 1000
        assert job.stop() == 0

    job = start()
    job.until_said("Restore its backup")
    assert hunger(job.type("yes")) == 3
    job.until_lit(3, 1, 1, 2, 1)


def test_a_damaged_table_with_no_backup_is_said_and_the_job_runs_on(start, table):
    table.write_bytes(b"not a table" * 1000)
    table.with_name("friday.db.backup").unlink()
    job = start()
    job.until_said("It has no backup")
    assert job.type("new v5 table called monday")["status"] == "done"


def test_a_table_from_a_newer_version_is_refused_untouched(start, table):
    with closing(sqlite3.connect(table)) as database:
        database.execute("PRAGMA user_version = 999")
    before = {path: path.read_bytes() for path in table.parent.iterdir()}
    job = start()
    assert job.exit_code() == 2
    assert "newer Renfield" in job.notices
    assert job.notices.count("\n") == 1
    assert {path: path.read_bytes() for path in table.parent.iterdir()} == before


def test_chat_import_and_log_work_beside_it_and_the_leds_follow(start, table, tmp_path):
    job = start()
    job.until_lit(1, 1, 1, 2, 1)
    assert renfield("chat", typed="set debs hunger to four\n").returncode == 0
    job.until_lit(4, 1, 1, 2, 1)

    newcomer = tmp_path / "nadia.toml"
    newcomer.write_text('game = "v5"\n[[characters]]\nname = "Nadia"\nseat = 6\nhunger = 3\n')
    assert renfield("import", str(newcomer)).returncode == 0
    job.until_lit(4, 1, 1, 2, 1, 3)
    reply = job.type("set nadia hunger to two")["reply"]
    assert reply in renfield("log").stdout


def test_a_table_made_beside_a_job_that_has_none_is_played(start):
    job = start().until_ready()
    make_table("monday")
    job.until_lit(1, 1, 1, 2, 1)
    job.until_said("Playing monday")


@pytest.mark.parametrize("second", [("--no-page",), ("demo",)])
def test_a_second_main_job_is_refused(start, table, second):
    job = start()
    job.type("help")
    refused = renfield(*second)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)
    assert "already running" in refused.stderr
    assert job.type("set debs hunger to two")["status"] == "done"


def test_a_table_removed_beside_it_is_offered_back_and_no_other_is_taken_up(start, table):
    job = start().until_ready()
    job.type("set debs hunger to four")
    make_table("monday")
    assert renfield("chat", "--table", "monday", typed="remove table friday\nyes\n").returncode == 0
    job.until_said("has been removed")
    assert hunger(job.type("yes")) == 4
    assert len(entries(table)) == 1


def test_what_a_damaged_log_lost_is_put_back_and_said_aloud(start, table):
    job = start().until_ready()
    job.type("set debs hunger to three")  # the first of a run goes into the file itself
    job.type("set debs hunger to four")
    job.stop(signal.SIGKILL)
    table.with_name("friday.db-wal").write_bytes(b"noise" * 999)
    job = start()
    job.until_said("lost its latest changes")
    job.until_lit(4, 1, 1, 2, 1)


@pytest.mark.parametrize("command", ["chat", "log", "export", "restore", "run"])
@pytest.mark.parametrize("folder", [".", "tables"])
def test_an_unreadable_data_folder_gets_one_line(table, home, command, folder):
    (home / folder).chmod(0)
    try:
        as_a_user = "from tests.process.launcher import *; give_up_privileges(); sys.exit(main())"
        refused = subprocess.run(
            [sys.executable, "-c", as_a_user, command],
            cwd=ROOT,
            input="",
            capture_output=True,
            text=True,
            timeout=60,
        )
    finally:
        (home / folder).chmod(0o755)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    assert "Permission denied" in refused.stderr
