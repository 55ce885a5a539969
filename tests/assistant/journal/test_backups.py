import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from assistant.games import GAMES
from assistant.journal import backups, copies
from assistant.journal.errors import TableGone
from assistant.journal.journal import Journal
from assistant.journal.storage import beside, put_away
from tests.table_talk import sample, talking


def backed_up_hunger(path):
    return backups.read(beside(path, backups.BACKUP), GAMES).table.find("Debs").hunger


@pytest.fixture
def killed(path, tmp_path_factory):
    """A table as a pulled plug leaves it: Hunger went from two to five, and only the log has that."""
    with talking(path) as talk:
        talk.say(*(f"set debs hunger to {number}" for number in (3, 4, 5)))
        return shutil.copytree(path.parent, tmp_path_factory.mktemp("killed") / "tables") / path.name


def test_every_change_renews_the_backup(path):
    with talking(path) as talk:
        talk.say("set debs hunger to four")
        assert backed_up_hunger(path) == 4


@pytest.mark.parametrize(
    "damage",
    [
        lambda log: b"",
        lambda log: b"\xff" * 40 + log[40:],
        lambda log: log[: len(log) // 2],
        lambda log: log[:-100] + b"\xff" * 100,
    ],
    ids=["empty", "header", "half", "last frame"],
)
def test_what_a_damaged_log_lost_is_taken_from_the_backup_and_said(killed, damage, caplog):
    log = beside(killed, "-wal")
    log.write_bytes(damage(log.read_bytes()))
    with Journal(killed, GAMES) as journal:
        assert journal.table.find("Debs").hunger == 5
        assert "lost its latest changes" in journal.news
        assert journal.news in caplog.text
    assert backed_up_hunger(killed) == 5
    with talking(killed) as talk:
        assert talk.session.journal.news is None
        assert talk.say("undo that")["characters"]["Debs"]["hunger"] < 5


def test_a_sound_log_needs_no_repair(killed):
    with Journal(killed, GAMES) as journal:
        assert (journal.table.find("Debs").hunger, journal.news, len(journal.entries())) == (5, None, 4)


def test_a_kill_after_a_checkpoint_is_not_taken_for_a_replaced_file(path, tmp_path_factory):
    with talking(path) as talk, closing(sqlite3.connect(path)) as other:
        talk.say("set debs hunger to three", "set debs hunger to four")
        backup = beside(path, backups.BACKUP).read_bytes()
        other.execute("PRAGMA wal_checkpoint")
        talk.say("set debs hunger to five")
        killed = shutil.copytree(path.parent, tmp_path_factory.mktemp("killed") / "tables") / path.name
    beside(killed, backups.BACKUP).write_bytes(backup)  # a power cut may cost the last one
    with Journal(killed, GAMES) as journal:
        assert journal.table.find("Debs").hunger == 5


def test_an_older_copy_that_is_put_back_on_purpose_is_believed(path):
    older = path.read_bytes()
    with talking(path) as talk, Journal(path, GAMES):
        talk.say("set debs hunger to five")
    path.write_bytes(older)
    with Journal(path, GAMES) as journal:
        assert (journal.table.find("Debs").hunger, journal.news) == (2, None)


@pytest.mark.parametrize("made", ["by hand before play", "in play", "of another table"])
def test_a_copy_that_is_put_in_place_after_a_kill_is_believed(path, tmp_path_factory, made):
    copy = shutil.copy(path, tmp_path_factory.mktemp("copy") / "copy.db")
    with talking(path) as talk:
        talk.say("set debs hunger to one", "set debs hunger to two")
        if made == "in play":
            copies.write(path, copy)
        talk.say("set debs hunger to four", "set debs hunger to five")
        killed = shutil.copytree(path.parent, tmp_path_factory.mktemp("killed") / "tables") / path.name
    if made == "of another table":
        copy = copy.with_stem("other")
        Journal.create(copy, sample("v5", given={"Debs": {"hunger": 2}}), GAMES).close()
    shutil.copy(copy, killed)
    for _ in range(2):
        with Journal(killed, GAMES) as journal:
            journal.verify()
            assert (journal.table.find("Debs").hunger, journal.news) == (2, None)
    assert backups.read(beside(killed, backups.RESCUED), GAMES).table.find("Debs").hunger == 5


@pytest.mark.parametrize("vanish", [lambda path: path.unlink(), lambda path: backups.set_aside(path, GAMES)])
def test_a_file_that_goes_in_mid_play_is_not_written_to_and_nothing_announced_is_lost(path, vanish):
    with talking(path) as talk:
        talk.say("set debs hunger to four")
        vanish(path)
        assert talk.say("set debs hunger to five")["status"] == "asked"
        assert talk.say("yes")["characters"]["Debs"]["hunger"] == 4


def test_a_file_that_moves_in_mid_command_takes_no_commit(path):
    with Journal(path, GAMES) as journal, pytest.raises(TableGone), journal.writing():
        journal.table = journal.table.replace(characters=())
        aside = put_away(path, "removed")
    with Journal(aside, GAMES) as moved:
        assert moved.table.characters


def test_closing_a_replaced_file_harms_neither_the_new_table_nor_its_backup(path):
    old = Journal(path, GAMES)
    put_away(path, "removed")
    with talking(path, sample("v5")) as talk:
        talk.say("set debs hunger to five")
        old.close()
        with Journal(path, GAMES) as new:
            assert new.table.find("Debs").hunger == backed_up_hunger(path) == 5


def test_a_new_table_does_not_overwrite_a_lost_namesakes_backup(path):
    path.unlink()
    Journal.create(path, sample("bloodstarved"), GAMES).close()
    assert backups.read(beside(path, backups.RESCUED), GAMES).table.find("Debs").hunger == 2


def test_a_draft_that_a_kill_left_behind_is_swept_up_once_it_is_old(path):
    old, fresh = beside(path, ".backup.1.draft"), beside(path, ".backup.2.draft")
    old.touch()
    fresh.touch()
    os.utime(old, (0, 0))
    Journal(path, GAMES).close()
    assert list(path.parent.glob("*.draft")) == [fresh]
