import threading

import pytest

from assistant.audio import portaudio
from tests.process.waiting import wait_until


@pytest.fixture
def locks(tmp_path, monkeypatch):
    (folder := tmp_path / "jack_db").mkdir()
    (folder / "__db.001").touch()
    monkeypatch.setattr(portaudio, "JACK_LOCKS", folder)
    return folder


def test_a_start_that_hangs_clears_jacks_locks_for_the_next_one(locks, monkeypatch):
    monkeypatch.setattr(portaudio, "STUCK", 0.01)
    with portaudio.starting():
        wait_until(lambda: not locks.exists())
    assert not locks.exists()


def test_a_start_that_ends_leaves_them_alone(locks):
    before = set(threading.enumerate())
    with portaudio.starting():
        [timer] = (it for it in set(threading.enumerate()) - before if isinstance(it, threading.Timer))
    timer.join()
    assert locks.exists()
