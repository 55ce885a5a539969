"""`renfield demo`."""

import os
from tempfile import TemporaryDirectory

from assistant.cli.options import (
    DiceOption,
    EngineOption,
    JsonOption,
    SeedOption,
    VoskModelOption,
    dice_source,
)
from assistant.files.device_file import load_device_settings
from assistant.folders import models_folder
from assistant.games import GAMES, load_game
from assistant.journal import locations
from assistant.journal.journal import Journal
from assistant.session.tables import new_table
from models.errors import RenfieldError
from models.table import AnyTable

TABLE = "demo"
GAME, OWN_DICE = "v5", "Rayne"  # what the recordings play, and whose player rolls real dice in them


def demo(
    as_json: JsonOption = False,
    dice: DiceOption = None,
    seed: SeedOption = None,
    engine: EngineOption = None,
    vosk_model: VoskModelOption = None,
) -> None:
    """Play a short recorded scene on a scratch table. Needs no microphone and no Pi."""
    from assistant.appliance.job import Appliance
    from assistant.appliance.lock import is_running
    from assistant.appliance.recordings import RecordingsListener
    from assistant.appliance.shutdown import then_exit
    from assistant.appliance.table_finder import TableFinder

    source = dice_source(dice, seed)
    device = load_device_settings(engine=engine, vosk_model=vosk_model, page_host="127.0.0.1", page_port=0)
    if is_running():
        raise RenfieldError("Renfield is already running, and would obey the recordings: stop it first")
    with then_exit(), TemporaryDirectory(prefix="renfield-demo-") as scratch:
        # With a data folder of its own, not even the page can reach the user's tables.
        os.environ.update(RENFIELD_MODELS=str(models_folder()), RENFIELD_HOME=scratch)
        Journal.create(locations.named(TABLE), _table(), GAMES).close()
        finder = TableFinder(TABLE, None, remember=False)
        Appliance(
            device, finder, source, RecordingsListener(device), as_json=as_json, with_typing=False
        ).run()


def _table() -> AnyTable:
    table = new_table(load_game(GAME), sample=True)
    return table.with_sheets(*(it.replace(own_dice=True) for it in table.characters if it.name == OWN_DICE))
