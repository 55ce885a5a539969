"""Where Renfield keeps the user's files."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """The user's data folder, or `RENFIELD_HOME`."""
    return Path(os.environ.get("RENFIELD_HOME") or platformdirs.user_data_dir("renfield"))


def models_folder() -> Path:
    """The speech models. `RENFIELD_MODELS` lets several data folders share one download."""
    return Path(os.environ.get("RENFIELD_MODELS") or data_folder() / "models")
