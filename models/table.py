"""The table: everything that a command can change."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, Generic, Literal, Self, TypeVar, get_args

from pydantic import Field, model_validator

from models.character import MAX_CHARACTERS, Character, name_key
from models.commands import with_name_swapped
from models.frozen import Frozen
from models.rolls import Throw
from models.secrets import Secret, Whisper

STORYTELLER = ""  # whose latest roll it is when the roll named no one
Roller = Literal["renfield", "players"]


class Settings(Frozen):
    """The settings of every game. Each game adds its own."""

    dice: Roller = "renfield"  # who rolls for the players' characters
    storyteller_dice: bool = False  # the Storyteller rolls for opponents, and the dice that are nobody's
    open_tracks: bool = False  # how much an opponent can take is said aloud
    replies: Literal["brief", "full"] = "brief"
    speech_rate: Annotated[int, Field(ge=80, le=400)] = 175  # words a minute
    speech_volume: Annotated[int, Field(ge=0, le=100)] = 100
    speech_voice: Annotated[str, Field(max_length=80)] = "default"


class Scene(Frozen):
    """What a game tracks beside the sheets, such as a fight. It is not exported."""

    @property
    def is_fight(self) -> bool:
        return False

    def renamed(self, old: str, new: str | None) -> Self:
        """This scene after a character took another name, or (None) left the table."""
        return self


SheetT = TypeVar("SheetT", bound=Character)
SettingsT = TypeVar("SettingsT", bound=Settings)
SceneT = TypeVar("SceneT", bound=Scene)


def _renamed(sheets: Iterable[SheetT], old: str, new: str | None) -> list[SheetT]:
    kept = (sheet.with_name_changed(old, new) for sheet in sheets if new or sheet.name != old)
    return [sheet.replace(name=new, sounds_like=()) if sheet.name == old else sheet for sheet in kept]


class Trace(Frozen, Generic[SheetT, SceneT]):
    """The sheets that a command named or changed, and the scene, on both sides of it."""

    before: tuple[SheetT, ...]
    after: tuple[SheetT, ...]
    scene_before: SceneT
    scene_after: SceneT

    @property
    def names(self) -> set[str]:
        return {sheet.name for sheet in self.before + self.after}

    def renamed(self, old: str, new: str | None) -> Self:
        before, after = _renamed(self.before, old, new), _renamed(self.after, old, new)
        scene_before, scene_after = self.scene_before.renamed(old, new), self.scene_after.renamed(old, new)
        return self.replace(before=before, after=after, scene_before=scene_before, scene_after=scene_after)


class KeptRoll(Frozen, Generic[SheetT, SceneT]):
    """A character's latest roll, with all that is needed to amend it."""

    serial: int  # later rolls have higher ones; both sides of a contest share one
    command: dict[str, Any]
    throws: tuple[Throw, ...]
    trace: Trace[SheetT, SceneT]
    rerolled_by: tuple[str, ...] = ()

    @property
    def is_secret(self) -> bool:
        return bool(self.command.get("secret"))

    def last_throw(self, who: str | None, purposes: Collection[str]) -> int | None:
        """The position in `throws` of someone's last throw for one of these purposes."""
        own = [at for at, throw in enumerate(self.throws) if throw.who == who and throw.purpose in purposes]
        return own[-1] if own else None

    def with_fields(self, **fields: Any) -> Self:
        """This roll as if its command had said otherwise."""
        return self.replace(command=self.command | fields)

    def renamed(self, old: str, new: str) -> Self:
        return self.replace(
            command=with_name_swapped(self.command, old, new),
            throws=[throw.renamed(old, new) for throw in self.throws],
            trace=self.trace.renamed(old, new),
            rerolled_by=with_name_swapped(self.rerolled_by, old, new),
        )

    def rerolled(self, position: int, faces: dict[int, int], *, by: str) -> Self:
        """This roll with new faces on some dice of one throw."""
        return self.thrown_again(position, self.throws[position].with_faces(faces), by=by)

    def thrown_again(self, position: int, throw: Throw, *, by: str) -> Self:
        """This roll with another throw in place of one."""
        throws = (*self.throws[:position], throw, *self.throws[position + 1 :])
        return self.replace(throws=throws, rerolled_by=(*self.rerolled_by, by))


class LastSeen(Frozen, Generic[SheetT, SceneT]):
    """The scene, and the sheets that have secrets, as the players know them. A secret newcomer has none."""

    sheets: tuple[SheetT, ...]
    scene: SceneT
    rolls: dict[str, KeptRoll[SheetT, SceneT] | None] = Field(default_factory=dict)  # where they differ
    hidden: tuple[str, ...] | None = None  # the names in all the secrets, so that they need not be read

    def renamed(self, old: str, new: str | None) -> Self:
        sheets, scene = _renamed(self.sheets, old, new), self.scene.renamed(old, new)
        return self.replace(
            sheets=sheets, scene=scene, rolls=renamed_rolls(self.rolls, old, new), hidden=None
        )


def renamed_rolls(rolls: Mapping[str, Any], old: str, new: str | None) -> dict[str, Any]:
    """Kept rolls after a character took another name, or (None) left the table and took theirs along."""
    if new:
        return {new if who == old else who: it and it.renamed(old, new) for who, it in rolls.items()}
    return {who: it for who, it in rolls.items() if not (it and old in it.trace.names)}


class Table(Frozen, Generic[SheetT, SettingsT, SceneT]):
    """One group's game. Each game subclasses it with its own sheet, settings and scene."""

    game: str
    settings: SettingsT
    scene: SceneT
    characters: Annotated[tuple[SheetT, ...], Field(max_length=MAX_CHARACTERS)] = ()
    phrases: dict[str, str] = Field(default_factory=dict)  # house phrases, and what each means
    rolls: dict[str, KeptRoll[SheetT, SceneT]] = Field(default_factory=dict)
    secrets: tuple[Secret, ...] = ()
    last_seen: LastSeen[SheetT, SceneT] | None = None
    whispers: tuple[Whisper, ...] = ()

    @model_validator(mode="after")
    def _names_and_seats_are_unique(self) -> Self:
        names: set[str] = set()
        seats: dict[int, str] = {}
        for sheet in self.characters:
            if (key := name_key(sheet.name)) in names:
                raise ValueError(f"two characters are called {sheet.name}")
            if sheet.seat and sheet.seat in seats:
                raise ValueError(f"{seats[sheet.seat]} and {sheet.name} both have seat {sheet.seat}")
            names.add(key)
            seats[sheet.seat] = sheet.name
        return self

    @classmethod
    def sheet_model(cls) -> type[Character]:
        """The class of this game's sheets."""
        model: type[Character] = get_args(cls.model_fields["characters"].annotation)[0]
        return model

    def for_players(self) -> Self:
        """This table without what private commands wrote, which no reveal tells."""
        return self.model_copy(update={"whispers": ()}) if self.whispers else self

    def find(self, name: str) -> SheetT | None:
        """The character of that name, however it is spelled."""
        key = name_key(name)
        return next((sheet for sheet in self.characters if name_key(sheet.name) == key), None)

    @property
    def players(self) -> tuple[SheetT, ...]:
        """The seated players, in seat order: those whom "everyone" means."""
        seated = (sheet for sheet in self.characters if sheet.seat and not sheet.npc)
        return tuple(sorted(seated, key=lambda sheet: sheet.seat))

    @property
    def free_seat(self) -> int:
        taken = {sheet.seat for sheet in self.characters}
        return next(seat for seat in range(1, len(taken) + 2) if seat not in taken)

    @property
    def latest_roll(self) -> KeptRoll[SheetT, SceneT] | None:
        return max(self.rolls.values(), key=lambda roll: roll.serial, default=None)

    def rolls_own_dice(self, sheet: SheetT) -> bool:
        """Whether this character's rolls wait for a player, or an opponent's for the Storyteller."""
        if sheet.npc:
            return self.settings.storyteller_dice
        return self.settings.dice == "players" if sheet.own_dice is None else sheet.own_dice

    @property
    def next_serial(self) -> int:
        """A serial that no kept roll has, and no secret refers to."""
        taken = [*(roll.serial for roll in self.rolls.values()), *(it.serial or 0 for it in self.secrets)]
        return max(taken, default=0) + 1

    def with_sheets(self, *sheets: SheetT) -> Self:
        """This table with these sheets in place of their namesakes. New names go last."""
        by_name = {sheet.name: sheet for sheet in (*self.characters, *sheets)}
        return self.replace(characters=tuple(by_name.values()))

    def trace_to(self, later: Self, names: Iterable[str] = ()) -> dict[str, Any]:
        """The fields of the `Trace` from this table to a later one, with `names` always in it."""
        before = {sheet.name: sheet for sheet in self.characters}
        after = {sheet.name: sheet for sheet in later.characters}
        involved = {*names, *(name for name in before | after if before.get(name) != after.get(name))}
        return {
            "before": [sheet for sheet in self.characters if sheet.name in involved],
            "after": [sheet for sheet in later.characters if sheet.name in involved],
            "scene_before": self.scene,
            "scene_after": later.scene,
        }


AnyTable = Table[Any, Any, Any]
