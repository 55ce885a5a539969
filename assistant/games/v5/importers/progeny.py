"""A character saved by Progeny, the V5 character creator."""

import re
from collections import Counter

from assistant.files.faults import folded
from assistant.files.json_file import Node
from assistant.game import Converted
from assistant.games.v5.importers.advantages import add_advantage, add_predator_grants
from assistant.games.v5.importers.chronicle import (
    add_aims,
    add_experience,
    add_predator,
    add_tie,
)
from assistant.games.v5.importers.draft import RITES, SheetDraft, is_name, pool_of, trait_named
from assistant.games.v5.importers.prose import labelled, rouses_in
from models.v5.catalogue import POWERS
from models.v5.sheet import MAX_DOTS
from models.v5.traits import Discipline, word_key

_READ = (
    *("name", "player", "clan", "homebrewClan", "attributes", "skills", "skillSpecialties", "disciplines"),
    *("disciplineLevels", "bloodPotency", "humanity", "maxHealth", "willpower", "ephemeral", *RITES),
    *("predatorType", "generation", "experience", "ambition", "desire", "touchstones", "merits", "flaws"),
)
_BOOKKEEPING = ("id", "version", "characterVersion", "availableDisciplineNames")
_ACCOUNTED_FOR = {folded(key) for key in (*_READ, *_BOOKKEEPING)}


def recognises(file: Node) -> bool:
    """Whether a JSON file is a Progeny character."""
    return "predatorType" in file and "attributes" in file


def convert(file: Node) -> Converted:
    """A Progeny character under the table file's keys, with notes on what was left out."""
    draft, tonight = SheetDraft.called(file["name"]), file["ephemeral"]
    draft.state(
        player=file["player"].text if is_name(file["player"].text) else None,
        hunger=tonight["hunger"].number or None,  # it defaults to 0 there, and to 1 here
        stains=tonight["humanityStains"].number,
    )
    draft.add_traits(file["attributes"].entries(), file["skills"].entries())
    clan = file["homebrewClan"]["name"].text or file["clan"].text
    draft.add_blood(clan, file["bloodPotency"].number, file["generation"].number)
    draft.add_humanity(file["humanity"].number)
    predator = file["predatorType"]
    if isinstance(predator.value, str):  # the oldest files have only its name
        predator = Node({"name": predator.value}, predator.path)
    _add_chronicle(draft, file, predator)
    for specialty in (*file["skillSpecialties"], *predator["pickedSpecialties"]):
        draft.add_specialty(specialty["skill"].text, specialty["name"].text)
    _add_powers(draft, file)
    draft.add_track("health", file["maxHealth"], tonight["superficialDamage"], tonight["aggravatedDamage"])
    draft.add_track(
        "willpower",
        file["willpower"],
        tonight["superficialWillpowerDamage"],
        tonight["aggravatedWillpowerDamage"],
    )
    draft.leave_out((key, part) for key, part in file.entries() if folded(key) not in _ACCOUNTED_FOR)
    return draft.finished()


def _add_chronicle(draft: SheetDraft, file: Node, predator: Node) -> None:
    add_predator(draft, predator["name"].text)
    add_aims(draft, ambition=file["ambition"].text, desire=file["desire"].text)
    total = file["experience"].number or 0
    add_experience(draft, total=total, unspent=total - (file["ephemeral"]["experienceSpent"].number or 0))
    for touchstone in file["touchstones"]:
        add_tie(draft, touchstone["name"].text, touchstone["conviction"].text)
    draft.leave_out(("Touchstones' descriptions", it["description"]) for it in file["touchstones"])
    listed = (("merit", file["merits"]), ("flaw", file["flaws"]), ("merit", predator["pickedMeritsAndFlaws"]))
    for usual, merits in listed:
        for merit in merits:
            kind, summary = folded(merit["type"].text) or usual, merit["summary"].text
            add_advantage(draft, merit["name"].text, merit["level"].number, kind=kind, effect=summary)
    add_predator_grants(draft)


def _add_powers(draft: SheetDraft, file: Node) -> None:
    """Each power stands for a dot. The newest files also store ratings, which may be higher."""
    dots, own_dots = Counter[Discipline](), Counter[str]()
    for power in file["disciplines"]:
        name = power["discipline"].text
        if discipline := trait_named(name, Discipline):
            dots[discipline] = min(MAX_DOTS, dots[discipline] + 1)
        elif is_name(name):
            own_dots[word_key(name)] = min(MAX_DOTS, own_dots[word_key(name)] + 1)
        _add_power(draft, power, name, own=name if is_name(name) and not discipline else None)
    for rites in RITES:
        for rite in file[rites]:
            _add_power(draft, rite, rites)
    stored = [(key.removeprefix("official:"), level) for key, level in file["disciplineLevels"].entries()]
    draft.state(
        disciplines=dict(dots) | draft.ratings(stored, Discipline), own_disciplines=dict(own_dots) or None
    )


def _add_power(draft: SheetDraft, power: Node, discipline: str, own: str | None = None) -> None:
    """`own` is a homemade Discipline, whose dots Renfield adds to the roll by itself."""
    name, rouses, description = power["name"].text, power["rouseChecks"].number, power["description"]
    pool, *opposed = re.split(r"\bvs\b\.?", power["dicePool"].text, maxsplit=1, flags=re.IGNORECASE)
    roll = pool_of("+".join(term for term in pool.split("+") if not own or folded(term) != folded(own)))
    if rouses is None:
        rouses = rouses_in(labelled(description, "cost"))
    elif not rouses and (shipped := POWERS.find(name)) and shipped.rouses:
        rouses = None  # Progeny writes 0 for a cost that depends on the use
    draft.add_power(
        name,
        discipline,
        own_discipline=own,
        level=power["level"].number or None,
        rouses=rouses,
        roll=roll,
        resisted_by=pool_of(opposed[0]) if roll and opposed else None,
        duration=labelled(description, "duration"),
        effect=power["summary"].text or description.text,
    )
