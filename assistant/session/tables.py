"""Which table is in play, and the commands that list, make, switch, remove and restore tables."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from assistant.game import Game, Games
from assistant.journal import backups, locations, removal
from assistant.journal.errors import NoSuchTable
from assistant.journal.journal import Journal
from assistant.journal.restoring import LostTable, lost_table
from assistant.language.replies.messages import notice, prompt
from assistant.language.replies.prose import listed
from assistant.session.record import Origin, Response
from assistant.session.steps import entry_of
from models import conversation
from models.commands import Command
from models.errors import RenfieldError
from models.events import Topic
from models.outcomes import Question
from models.table import AnyTable


def new_table(game: Game, *, sample: bool = False) -> AnyTable:
    """A table of that game: empty, or with its `sample` characters."""
    from assistant.files.importing import empty_table, sample_table

    return sample_table(game) if sample else empty_table(game)


class Tables:
    """Holds the open journal, if there is one. `path` is where the table is, or was."""

    def __init__(
        self, games: Games, path: Path | None, journal: Journal | None, *, remember: bool = False
    ) -> None:
        self.path, self.journal, self._games, self._remember = path, journal, games, remember
        if path and remember and (journal or backups.rescued(path, self._games)):
            locations.remember(path)

    @property
    def lost(self) -> LostTable | None:
        """What is left of the table that was in play, while there is none."""
        return lost_table(self.path, self._games) if self.path and not self.path.exists() else None

    def close(self) -> None:
        if self.journal:
            self.journal.close()
        self.journal = None

    def missing(self, *, damaged: bool = False) -> Response:
        """What to say while no table is open: an offer to restore it, if it has left anything behind."""
        if damaged and self.path and self.path.exists():  # another process has put a table in its place
            with suppress(RenfieldError):
                return self.play(Journal(self.path, self._games))
        if (lost := self.lost) is None:
            return Response.saying("refused", notice("damaged" if damaged else "no_table"))
        topic = Topic.BRING_BACK if lost.was_removed else Topic.RESTORE
        facts = {"name": lost.path.stem, "when": lost.when}
        offer = Question(topic=topic, command=conversation.RestoreTable(), facts=facts)
        return Response.saying("asked", prompt(None, offer), question=offer)

    def obey(self, command: Command, origin: Origin) -> Response:
        match command:
            case conversation.SwitchTable(name=name):
                return self.play(Journal(_existing(name), self._games))
            case conversation.NewTable():
                return self._make(command)
            case conversation.SampleTable(game=game):
                return self._play_sample(game)
            case conversation.RemoveTable():
                return self._remove(command, origin)
            case conversation.RestoreTable(name=name):
                return self._restore(lost_table(locations.named(name), self._games) if name else self.lost)
        names = locations.table_names()
        return Response.saying(
            "done", notice("tables", names=listed(names)) if names else notice("no_tables")
        )

    def _restore(self, lost: LostTable | None) -> Response:
        """It is played at once only if no other table is."""
        if lost is None:
            return Response.saying("refused", notice("no_backup"))
        if self.journal is None:
            return self.play(lost.restore(self._games))
        with lost.restore(self._games) as journal:
            return Response.saying("done", notice("table_restored", name=journal.path.stem))

    def _make(self, command: conversation.NewTable) -> Response:
        playing = self.journal.game if self.journal else None
        if (game := self._games.load(command.game) if command.game else playing) is None:
            return Response.saying("refused", notice("which_game", name=command.name))
        table = new_table(game, sample=command.sample)
        table = table.replace(settings=table.settings.replace(dice=command.dice or table.settings.dice))
        return self.play(Journal.create(locations.named(command.name), table, self._games))

    def _play_sample(self, game: str | None) -> Response:
        game = game or (self.journal.game.name if self.journal else self._games.names[0])
        if (path := locations.named(f"{game} sample")).exists():
            return self.play(Journal(path, self._games))
        return self._make(conversation.NewTable(name=path.stem, game=game, sample=True))

    def _remove(self, command: conversation.RemoveTable, origin: Origin) -> Response:
        path = _existing(command.name)
        if self.journal and path.samefile(self.journal.path):
            return Response.saying("refused", notice("table_in_play", name=path.stem))
        if not command.confirmed:
            facts = {"who": f"the table {path.stem}"}
            question = Question(topic=Topic.REALLY_REMOVE, command=command, missing="confirmed", facts=facts)
            return Response.saying("asked", prompt(None, question), question=question)
        aside, response = (
            removal.place_for(path),
            Response.saying("done", notice("table_removed", name=path.stem)),
        )
        if self.journal:  # a step of the table in play, or else an undo would take back a roll there
            with self.journal.writing():
                entry = entry_of(replace(origin, summary=f"removing the table {path.stem}"), response)
                self.journal.append(entry.replace(removed_table=aside), self.journal.table)
        removal.remove(path, aside)
        return response

    def play(self, journal: Journal) -> Response:
        self.close()
        self.path, self.journal = journal.path, journal
        if self._remember:
            locations.remember(journal.path)
        playing = notice("playing", name=journal.path.stem, game=journal.game.title)
        return Response.saying("done", f"{playing} {journal.news}" if journal.news else playing)


def _existing(name: str) -> Path:
    if not (path := locations.named(name)).exists():
        raise NoSuchTable(f"there is no table called {name}")
    return path
