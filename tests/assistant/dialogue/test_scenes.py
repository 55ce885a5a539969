"""Whole scenes of play, model-written and model-labelled. Nothing was fitted on the held-out sets."""

from pathlib import Path

import pytest

from tests.overhearing import score

SCENES = Path(__file__).parents[2] / "scenes"
# A set is one folder, or several that were written to one brief, such as `wordy_1` to `wordy_4`.
FITTED = sorted({it.name.partition("_")[0] for it in SCENES.iterdir() if not it.name.startswith("held_out")})
LEAST_RIGHT, MOST_WRONG, MOST_TALK_TAKEN = 0.85, 0.02, 0.01

pytestmark = pytest.mark.slow


def assert_followed(files, scratch, *, bare=False):
    tally, notes = score(sorted(files), scratch, bare=bare)
    meant, report = sum(tally[it] for it in ("right", "missed", "balked", "wrong")), "\n".join(notes)
    assert meant > 100
    assert not tally["invalid"], report
    assert tally["right"] >= LEAST_RIGHT * meant, report
    assert tally["wrong"] <= MOST_WRONG * meant, report
    assert tally["taken"] <= MOST_TALK_TAKEN * (tally["taken"] + tally["left"]), report


@pytest.mark.parametrize("name", FITTED)
def test_a_table_is_followed(name, tmp_path):
    assert_followed([*SCENES.glob(f"{name}/*.toml"), *SCENES.glob(f"{name}_*/*.toml")], tmp_path)


@pytest.mark.parametrize("bare", [False, True], ids=["as written", "with no punctuation or capitals"])
def test_tables_that_nothing_was_fitted_on_are_followed(bare, tmp_path):
    assert_followed(SCENES.glob("held_out*/*.toml"), tmp_path, bare=bare)
