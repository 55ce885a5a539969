import pytest

from assistant.appliance.lock import main_job_is_running, only_main_job
from models.errors import RenfieldError


def test_one_main_job_at_a_time_and_others_can_tell(home):
    assert not main_job_is_running()
    assert not home.exists()
    with only_main_job():
        assert main_job_is_running()
        with pytest.raises(RenfieldError, match="already running"), only_main_job():
            pass
        assert main_job_is_running()
    assert not main_job_is_running()
    with only_main_job():
        assert list(home.iterdir()) == []


def test_a_data_folder_that_cannot_be_made_is_named(home, monkeypatch):
    home.write_text("")
    monkeypatch.setenv("RENFIELD_HOME", str(home / "inside"))
    with pytest.raises(RenfieldError, match="inside cannot be used"), only_main_job():
        pass
