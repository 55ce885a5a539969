"""`renfield run`, which is also plain `renfield`."""

from typing import Annotated

from typer import Option

from assistant.cli.options import (
    DiceOption,
    DryRunOption,
    EngineOption,
    GameOption,
    JsonOption,
    ModeOption,
    SeedOption,
    TableOption,
    VoskModelOption,
    dice_source,
)

HostOption = Annotated[
    str | None, Option("--host", metavar="ADDRESS", help="Where the page listens; 0.0.0.0 lets phones in.")
]
PortOption = Annotated[int | None, Option("--port", min=0, max=65535, help="The page's port; 0 is any.")]
NoPageOption = Annotated[bool, Option("--no-page", help="Serve no page.")]


def run(
    table: TableOption = None,
    game: GameOption = None,
    as_json: JsonOption = False,
    dice: DiceOption = None,
    seed: SeedOption = None,
    dry_run: DryRunOption = False,
    engine: EngineOption = None,
    vosk_model: VoskModelOption = None,
    mode: ModeOption = None,
    host: HostOption = None,
    port: PortOption = None,
    no_page: NoPageOption = False,
) -> None:
    """Play with the microphone, speaker, LEDs, buttons, page and keyboard, until stopped.

    An option that is left out comes from device.toml.
    """
    from assistant.appliance.job import Appliance
    from assistant.appliance.listener import MicrophoneListener
    from assistant.appliance.lock import only_instance
    from assistant.appliance.shutdown import then_exit
    from assistant.appliance.table_finder import TableFinder
    from assistant.files.device_file import load_device_settings

    source = dice_source(dice, seed)
    # An empty host would mean every interface.
    device = load_device_settings(
        engine=engine, vosk_model=vosk_model, mode=mode, page_host=host or None, page_port=port
    )
    with only_instance():
        finder = TableFinder(table, game, remember=not dry_run)
        listener = MicrophoneListener(device, insist=bool(engine or vosk_model))
        with then_exit():
            Appliance(
                device, finder, source, listener, as_json=as_json, dry_run=dry_run, with_page=not no_page
            ).run()
