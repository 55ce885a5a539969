"""A V5 sheet being put together from another tool's file, with a record of what is left behind."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import ValidationError

from assistant.files.faults import Fault, folded
from assistant.files.json_file import Node
from assistant.files.sheet_updates import some_of
from assistant.files.text import excerpt
from assistant.game import Converted
from models.character import MAX_NAME, name_key
from models.v5.catalogue import POWERS
from models.v5.chronicle import ELDEST_GENERATION, YOUNGEST_GENERATION
from models.v5.powers import MAX_NOTE, Rite
from models.v5.rows import completed_power
from models.v5.sheet import BASE_HEALTH, Kind, Sheet
from models.v5.traits import TRAITS, Attribute, Discipline, Skill, clan_name, pool_choices

TraitT = TypeVar("TraitT", Attribute, Skill, Discipline)

USUAL_HUMANITY = 7
LAST_ANCILLA_GENERATION = 11
FIRST_THIN_GENERATION = 14

_TRAITS = {folded(key): trait for key, trait in TRAITS.items()} | {
    "sorcery": Discipline.BLOOD_SORCERY,
    "alchemy": Discipline.THIN_BLOOD_ALCHEMY,
}
# Rituals and ceremonies are used like powers of these Disciplines, but give no dots in them.
RITES = {"rituals": Discipline.BLOOD_SORCERY, "ceremonies": Discipline.OBLIVION}


def trait_named(name: str, kind: type[TraitT]) -> TraitT | None:
    """The trait of that kind which a name spells in any way, if there is one."""
    trait = _TRAITS.get(folded(name))
    return trait if isinstance(trait, kind) else None


def pool_of(text: str) -> str | None:
    """A tool's pool, or its choice of pools, in our own words. None unless every part is a trait."""
    parts = re.split(r"(\+|/|\bor\b)", text, flags=re.IGNORECASE)
    ours = " ".join(_TRAITS.get(folded(part), part) for part in parts)
    return ours if pool_choices(ours) else None


def cut_to(limit: int, text: str) -> str:
    """The text in at most `limit` letters, ending in dots if it was cut."""
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


def is_name(text: str) -> bool:
    """Whether a text is short enough for a name, and has a letter."""
    return len(text) <= MAX_NAME and any(letter.isalpha() for letter in text)


@dataclass
class SheetDraft:
    """`sheet` and `settings` are under the table file's keys."""

    sheet: dict[str, Any]
    settings: dict[str, Any] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    guesses: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def called(cls, name: Node) -> "SheetDraft":
        if not name.text:
            raise Fault(name.path, "is empty: name the character, and export it again")
        return cls({"name": name.text, "skills_unfinished": False, "specialties": {}, "powers": []})

    def state(self, **fields: Any) -> None:
        """Write those fields that have a value."""
        self.sheet |= {key: value for key, value in fields.items() if value not in (None, "")}

    def ratings(self, dots: Iterable[tuple[str, Node]], kind: type[TraitT]) -> dict[TraitT, int]:
        """The traits that have dots. A trait of the tool's own, or a homemade one, is left out."""
        known: dict[TraitT, int] = {}
        for name, rating in dots:
            if rating.number and (trait := trait_named(name, kind)):
                known[trait] = rating.number
            elif rating.number:
                self.left_out.append(f"the {kind.__name__} {name}")
        return known

    def add_traits(self, attributes: Iterable[tuple[str, Node]], skills: Iterable[tuple[str, Node]]) -> None:
        """Attributes that are all at 1, or Skills all at 0, were never filled in."""
        dots, skills = self.ratings(attributes, Attribute), list(skills)
        if len(dots) == len(Attribute) and set(dots.values()) == {1}:
            self.guess("attributes", {}, "no Attributes, as all are still at 1 (each is asked for)")
        else:
            self.state(attributes=dots)
        if rated := self.ratings(skills, Skill):
            self.state(skills=rated)
        elif skills:
            self.guess("skills", {}, "no Skills, as all are still at 0 (each is asked for)")

    def add_specialty(self, skill_name: str, name: str) -> None:
        if (skill := trait_named(skill_name, Skill)) and is_name(name):
            names = self.sheet["specialties"].setdefault(skill, [])
            if name_key(name) not in map(name_key, names):
                names.append(name)
        elif name:
            self.left_out.append(f"the specialty {name}")

    def add_power(self, name: str, discipline: str, *, effect: str, **fields: Any) -> None:
        """Add a power. What the file does not give comes from the catalogue, or is asked for at first use."""
        powers = self.sheet["powers"]
        if not is_name(name) or any(POWERS.key(power["name"]) == POWERS.key(name) for power in powers):
            self.left_out.append(f"an extra power called {name or 'nothing'}")
            return
        fields["discipline"] = RITES.get(folded(discipline)) or trait_named(discipline, Discipline)
        fields["rite"] = next(
            (rite for rite in Rite if RITES.get(folded(discipline)) is rite.discipline), None
        )
        fields["effect"] = cut_to(MAX_NOTE, effect)
        fields["duration"] = cut_to(MAX_NOTE, fields.get("duration", ""))
        row = POWERS.find(name)
        if row and fields["discipline"] in (None, row.discipline) and (row.roll == "none" or row.roll_when):
            fields |= {"roll": None, "resisted_by": None}  # the tools list a pool that a plain use lacks
        powers.append({"name": name} | {key: it for key, it in fields.items() if it not in (None, "")})

    def guess(self, key: str, value: Any, words: str = "") -> None:
        """Write what the file left unfilled. It never replaces what a table already knows."""
        self.state(**{key: value})
        self.guesses[key] = words

    def add_humanity(self, humanity: int | None) -> None:
        """The tools write 0 for what was never filled in."""
        if humanity:
            self.state(humanity=humanity)
        else:
            self.guess("humanity", USUAL_HUMANITY, f"Humanity {USUAL_HUMANITY}")

    def add_blood(self, clan: str, potency: int | None, generation: int | None) -> None:
        """A Blood Potency of 0 is believed only of a thin-blood."""
        clan, generation = clan_name(clan), generation or 0
        thin = clan == "Thin-blood" or (generation >= FIRST_THIN_GENERATION and not potency)
        self.state(clan=clan, kind=Kind.THIN_BLOOD if thin else Kind.VAMPIRE, blood_potency=potency or 0)
        if ELDEST_GENERATION <= generation <= YOUNGEST_GENERATION:
            self.state(generation=generation)
        elif generation:
            self.left_out.append(f"generation {generation}")
        if not potency and not thin:
            potency = 2 if 0 < generation <= LAST_ANCILLA_GENERATION else 1
            self.guess("blood_potency", potency, f"Blood Potency {potency}")

    def add_track(
        self, name: str, size: Node, superficial: Node, aggravated: Node, *, default: int | None = None
    ) -> None:
        """Add Health or Willpower, after the powers. Only a size that is not the usual one is written.

        A size that is still the tool's `default` gives way to them, if the damage fits.
        """
        dots, key, title = self.sheet.get("attributes", {}), f"max_{name}", name.title()
        if name == "health":
            parts = [dots.get(Attribute.STAMINA), BASE_HEALTH]
        else:
            parts = [dots.get(Attribute.RESOLVE), dots.get(Attribute.COMPOSURE)]
        usual = sum(parts) if all(parts) else None
        boxes, slashes, crosses = size.number or usual, superficial.number, aggravated.number
        if usual and name == "health":  # a file may count the boxes of a passive power, or leave them out
            plain, usual = usual, usual + self._health_from_powers()
            boxes = usual if boxes == plain else boxes
        if boxes == default != usual:
            if usual and (slashes or 0) + (crosses or 0) <= usual:
                boxes = usual
                self.guesses[key] = f"{title} {usual} from the Attributes (the file has {default})"
            elif usual or self.sheet.get("npc"):
                self.guesses[key] = f"{title} {default} (the tool's default)"
            else:
                boxes, self.guesses[key] = None, f"that {title} follows the Attributes"
        if boxes and slashes and (crosses or 0) <= boxes < slashes + (crosses or 0):
            slashes = boxes - (crosses or 0)
            self.guesses[f"{name}_superficial"] = f"Superficial {title} damage that fits the track"
        self.sheet[key] = None if boxes == usual else boxes
        self.state(**{f"{name}_superficial": slashes, f"{name}_aggravated": crosses})

    def _health_from_powers(self) -> int:
        try:
            sheet = Sheet.model_validate({key: self.sheet[key] for key in ("name", "disciplines", "powers")})
        except ValidationError:  # it is named later, with its place in the file
            return 0
        return sheet.health_from(map(completed_power, sheet.powers))

    def leave_out(self, parts: Iterable[tuple[str, Node]]) -> None:
        """Record those parts of the file that have anything in them."""
        self.left_out += [
            re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower() for name, part in parts if part.is_filled_in
        ]

    def finished(self) -> Converted:
        name = excerpt(self.sheet["name"], MAX_NAME)
        left_out = [f"Not imported for {name}: {some_of(self.left_out)}."] if self.left_out else []
        return Converted(self.sheet, self.settings, self.notes + left_out, self.guesses)
