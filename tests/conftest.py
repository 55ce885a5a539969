import os

import pytest
from hypothesis import HealthCheck, settings

from assistant.folders import models_folder

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Tests share the user's downloaded models, and nothing else of theirs.
os.environ["RENFIELD_MODELS"] = str(models_folder())


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A data folder of this test's own."""
    monkeypatch.setenv("RENFIELD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
