"""`renfield chat`."""

from assistant.cli.opening import open_journal
from assistant.cli.options import (
    DiceOption,
    DryRunOption,
    GameOption,
    JsonOption,
    SeedOption,
    TableOption,
    faces_from,
)
from assistant.cli.output import notify, print_record
from assistant.cli.typing_in import typed_lines
from assistant.session.requests import Typed
from assistant.session.session import Session
from assistant.session.tables import Tables


def chat(
    table: TableOption = None,
    game: GameOption = None,
    as_json: JsonOption = False,
    dice: DiceOption = None,
    seed: SeedOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Play by typing, one request a line. Loads no speech model and makes no sound."""
    faces = faces_from(dice, seed)
    journal = open_journal(table, game, may_ask=True)
    with Session(Tables(journal.path, journal), faces, dry_run=dry_run) as session:
        for line in typed_lines(lambda: session.parser, plain=as_json):
            print_record(session.handle(Typed(line)), as_json=as_json)
        if settled := session.keep_house(leaving=True):
            notify(settled.result.reply or "")
