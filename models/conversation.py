"""Commands about the conversation itself. The session obeys them; no rule does."""

from models.commands import Command


class Undo(Command):
    intent = "undo"


class Redo(Command):
    intent = "redo"


class Correct(Command):
    """Has the last command played again with another name or number."""

    intent = "correct"
    character: str | None = None
    number: int | None = None
    field: str | None = None  # which number, if that was said
    wrong: str | int | None = None  # the name or number to replace, if that was said


class Repeat(Command):
    intent = "repeat"
    query = True


class Help(Command):
    intent = "help"
    query = True


class Cancel(Command):
    intent = "cancel"


class StopListening(Command):
    intent = "stop_listening"


class StartListening(Command):
    intent = "start_listening"


class ListTables(Command):
    intent = "list_tables"
    query = True


class SwitchTable(Command):
    intent = "switch_table"
    name: str


class NewTable(Command):
    intent = "new_table"
    name: str
    game: str | None = None  # by default, the game being played
    sample: bool = False  # start with the game's sample characters


class RemoveTable(Command):
    intent = "remove_table"
    name: str
    confirmed: bool = False


class RestoreTable(Command):
    intent = "restore_table"


TABLE_COMMANDS = (ListTables, SwitchTable, NewTable, RemoveTable, RestoreTable)
COMMANDS = (Undo, Redo, Correct, Repeat, Help, Cancel, StopListening, StartListening, *TABLE_COMMANDS)
