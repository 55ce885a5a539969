"""An actor exported from Foundry VTT's wod5e system."""

import re

from assistant.files.faults import Fault, folded, shown
from assistant.files.json_file import Node
from assistant.game import Converted
from assistant.games.v5.importers.advantages import add_advantage, add_predator_grants
from assistant.games.v5.importers.chronicle import (
    add_aims,
    add_experience,
    add_gear,
    add_predator,
    add_tie,
)
from assistant.games.v5.importers.draft import RITES, SheetDraft, is_name, pool_of, trait_named
from assistant.games.v5.importers.prose import labelled, lines_of, rouses_in, ties_in
from models.v5.settings import UNCHECKED
from models.v5.sheet import Kind
from models.v5.traits import Category, Discipline, Skill, word_key

OPPONENT = "spc"  # a Storyteller's character, with three pools in place of traits
DEFAULT_BOXES = 5  # of Health and of Willpower, whatever the Attributes

_KINDS = {"vampire": Kind.VAMPIRE, "character": Kind.VAMPIRE, "ghoul": Kind.GHOUL, "mortal": Kind.MORTAL}
_TEXTS = ("biography", "appearance", "notes")
_HEADERS = ("concept", "chronicle", "tenets", "sire")


def recognises(file: Node) -> bool:
    """Whether a JSON file is a Foundry actor."""
    return "name" in file and "type" in file and ("system" in file or "data" in file)


def convert(file: Node) -> Converted:
    """A Foundry actor under the table file's keys, with notes on what was left out."""
    draft, system, actor_type = SheetDraft.called(file["name"]), _system(file), folded(file["type"].text)
    if actor_type == OPPONENT:
        _add_opponent(draft, system)
    elif actor_type in _KINDS:
        draft.state(kind=_KINDS[actor_type])
        _add_traits(draft, system)
    else:
        kinds = "a vampire, ghoul, mortal or spc"
        raise Fault(file["type"].path, f"{shown(actor_type)} cannot be imported, only {kinds}")

    disciplines = [(key, it) for key, it in _values(system["disciplines"]) if folded(key) not in RITES]
    draft.state(
        disciplines=draft.ratings(disciplines, Discipline), stains=system["humanity"]["stains"].number
    )
    if (humanity := system["humanity"]["value"].number) is not None:
        draft.add_humanity(humanity)
    if draft.sheet["kind"] is Kind.VAMPIRE:  # every actor carries a vampire's fields
        _add_blood(draft, file)
    _add_chronicle(draft, system)
    for item in file["items"]:
        _add_item(draft, item)
    add_predator_grants(draft)
    for name in ("health", "willpower"):
        track = system[name]
        draft.add_track(name, track["max"], track["superficial"], track["aggravated"], default=DEFAULT_BOXES)

    draft.leave_out((key, system["headers"][key]) for key in _HEADERS)
    draft.leave_out((key, system[key]) for key in _TEXTS)
    draft.leave_out([("private notes", system["privatenotes"]), ("history", system["bio"])])
    draft.leave_out([("active effects", file["effects"])])
    return draft.finished()


def _system(document: Node) -> Node:
    return document["system"] or document["data"]


def _values(traits: Node) -> list[tuple[str, Node]]:
    return [(key, trait["value"]) for key, trait in traits.entries()]


def _add_traits(draft: SheetDraft, system: Node) -> None:
    # Where a file has both, `abilities` is what an upgrade left behind.
    attributes = system["attributes"] or system["abilities"]
    draft.add_traits(_values(attributes), _values(system["skills"]))
    for name, skill in system["skills"].entries():
        for bonus in skill["bonuses"]:
            draft.add_specialty(name, bonus["source"].prose)


def _add_opponent(draft: SheetDraft, system: Node) -> None:
    nature = folded(system["spcType"].text)
    if nature and nature not in _KINDS:
        draft.left_out.append(f"being a {nature}")
        draft.guesses["kind"] = "a mortal"
    pools = {category: system["standarddicepools"][category]["value"].number for category in Category}
    if set(pools.values()) == {1}:
        pools, draft.guesses["standard_pools"] = {}, "no pools, as all are still at 1 (each is asked for)"
    draft.state(
        npc=True,
        kind=_KINDS.get(nature, Kind.MORTAL),
        standard_pools={category: dice for category, dice in pools.items() if dice},
    )
    draft.state(exceptional_pools=draft.ratings(_values(system["exceptionaldicepools"]), Skill))
    usual, strongest = (system["generaldifficulty"][key].number for key in ("normal", "strongest"))
    if (usual or strongest) and not any(pools.values()):
        draft.state(general_difficulty=usual or strongest, strong_difficulty=strongest or None)
    else:  # it would keep them from ever rolling those pools
        draft.leave_out([("general difficulty", system["generaldifficulty"])])


def _add_chronicle(draft: SheetDraft, system: Node) -> None:
    headers = system["headers"]
    add_aims(draft, ambition=headers["ambition"].prose, desire=headers["desire"].prose)
    add_predator(draft, headers["predator"].prose)
    changes = [entry["value"].number or 0 for entry in system["experiences"]]  # spending is negative
    total, unspent = (system["exp"][key].number or 0 for key in ("max", "value"))
    add_experience(draft, total=total + sum(it for it in changes if it > 0), unspent=unspent + sum(changes))
    for line in lines_of(system["equipment"]):
        add_gear(draft, line)
    if ties := [tie for line in lines_of(headers["touchstones"]) for tie in ties_in(line)]:
        for touchstone, conviction in ties:
            add_tie(draft, touchstone, conviction)
        name = draft.sheet["name"]
        draft.notes.append(f"{name}'s Touchstones and Convictions were read from free text: check them.")


def _add_blood(draft: SheetDraft, file: Node) -> None:
    system = _system(file)
    clans = (item["name"].text for item in file["items"] if folded(item["type"].text) == "clan")
    generation = re.match(
        r"\d\d?", system["headers"]["generation"].text or system["blood"]["generation"].text
    )
    clan = next(clans, "") or system["clan"]["value"].text
    draft.add_blood(clan, system["blood"]["potency"].number, int(generation[0]) if generation else None)
    if not generation:
        draft.leave_out([("generation", system["headers"]["generation"])])
    draft.state(hunger=system["hunger"]["value"].number)


def _add_item(draft: SheetDraft, item: Node) -> None:
    name, fields = item["name"].prose, _system(item)
    match folded(item["type"].text):
        case "clan" if "clan" in draft.sheet:
            pass
        case "power":
            _add_power(draft, name, fields)
        case "predatortype":
            add_predator(draft, name)
        case "feature" if (kind := folded(fields["featuretype"].text)) != "boon":
            add_advantage(draft, name, fields["points"].number, kind=kind, effect=fields["description"].prose)
        case "gear" if name:
            add_gear(draft, name)
        case "specialty":
            _add_specialty(draft, name, fields["skill"].text)
        case "armor" if fields["armorvalue"].number:
            draft.state(armor=max(fields["armorvalue"].number, draft.sheet.get("armor", 0)))
        case "weapon" if is_name(name) and fields["weaponvalue"].number is not None:
            _add_weapon(draft, name, fields)
        case _:
            draft.left_out.append(name or "an item with no name")


def _add_specialty(draft: SheetDraft, name: str, skill: str) -> None:
    """The oldest have no field for the Skill, so people write "Brawl: Grappling" or "Brawl (Grappling)"."""
    if (parts := re.fullmatch(r"([^:(]+)[:(] ?([^)]+)\)?", name)) and trait_named(parts[1], Skill):
        skill, name = parts.groups()
    draft.add_specialty(skill, name)


def _add_power(draft: SheetDraft, name: str, fields: Node) -> None:
    """A cost of 0 is what Foundry gives every new power, so it says nothing."""
    description = fields["description"]
    rouses = rouses_in(fields["cost"].prose)
    draft.add_power(
        name,
        fields["discipline"].text,
        level=fields["level"].number or None,
        rouses=rouses_in(labelled(description, "cost")) if rouses is None else rouses,
        roll=_pool(fields),
        duration=fields["duration"].prose or labelled(description, "duration"),
        effect=description.prose,
    )


def _pool(power: Node) -> str | None:
    if power["dicepool"]:
        paths = (die["path"].text.lower() for _, die in power["dicepool"].entries())
        return pool_of("+".join(path.removesuffix(".value").rpartition(".")[2] for path in paths))
    if power["rollable"].text.lower() == "false":
        return None
    own = power["discipline"].text
    dice = [die for key in ("dice1", "dice2") if (die := power[key].text)]
    return pool_of(
        "+".join(RITES.get(folded(own), own) if die.lower() == "discipline" else die for die in dice)
    )


def _add_weapon(draft: SheetDraft, name: str, fields: Node) -> None:
    """Weapons belong to the table. An actor may add to the usual ones, but not change them."""
    shipped, key, damage = UNCHECKED["weapons"], word_key(name), fields["weaponvalue"].number
    if key in shipped:
        if damage != shipped[key]["damage"]:
            draft.left_out.append(f"{name} at damage {damage}")
        return
    like = next((word for word in reversed(key.split("_")) if word in shipped), None)
    if like is None:
        like = "pistol" if fields["weaponType"].text.lower() == "ranged" else "club"
        draft.notes.append(f"{name} is used like a {like}.")
    draft.settings.setdefault("weapons", {})[name] = shipped[like] | {"damage": damage}
