"""The words that V5's example sentences are made with."""

from assistant.game_page import ExampleWords
from models.v5.sheet import Kind
from models.v5.table import V5Table

SLOTS = {
    "attribute:traits": "Strength",
    "trait:traits": "Brawl",
    "attribute:target_traits": "Dexterity",
    "trait:target_traits": "Athletics",
    "trait": "Strength",
    "skill": "Brawl",
    "discipline": "Presence",
    "clan": "Brujah",
    "dice": "5",
    "add_opponent.name": "Thug",
}


def examples(table: V5Table, who: str, other: str) -> ExampleWords:
    """The words for the page's example sentences, in which `who` acts on `other`."""
    powers = [(sheet.name, power.name) for sheet in table.players for power in sheet.powers]
    own = next((power for name, power in powers if name == who), None)
    vampires = [it.name for it in table.characters if it.name != who and it.kind is Kind.VAMPIRE]
    return ExampleWords(
        slots=SLOTS | ({"power": own} if own else {}),
        sentences=_sentences(who, other, vampire=next(iter(vampires), other))
        | {"use_power": [f"{name} uses {power}" for name, power in powers]},
        saved_roll=(f"{who} sneaks", f"{who} rolls dexterity plus stealth"),
    )


def _sentences(who: str, other: str, vampire: str) -> dict[str, list[str]]:
    return {
        "roll": [
            f"{who} rolls Strength plus Brawl difficulty 3",
            f"{who} rolls Strength plus Brawl with a blood surge",
            "Roll 5 dice",
            f"{who} rolls Wits plus Awareness with help from {vampire}",
            f"{who} rolls Strength plus Brawl plus 2",
            f"{who} rolls willpower",
            f"{who} rolled 7 10 3 hunger dice 1",
        ],
        "set_own_discipline": [f"{who} has 2 dots of the discipline Vicissitude"],
        "add_note": [f"Note on {who}: owes the Sheriff", "Note on the scene: the back door is open"],
        "read_notes": ["Search notes Sheriff"],
        "record_weapon": ["A machete counts as a sword"],
        "set_coterie": ["Set Chasse to 2"],
        "change_tenets": ["Add a tenet never kill children"],
        "change_gear": [f"Add a crowbar to {who}'s gear"],
        "give_modifier": [
            f"Give {who} 2 dice for the next roll",
            f"Give {who} 1 die on social rolls for the scene",
        ],
        "ask_pool": [f"How many dice does {who} have for Strength plus Brawl"],
        "place_bane": [f"{who}'s bane falls on Wits"],
        "record_power": [f"{who} learns power Awe"],
        "split_attack": [f"{who} attacks {other} and {vampire}"],
        "ambush": [f"{who} ambushes {other}"],
        "arm": [f"{other} is armed with a knife"],
        "note_dyscrasia": [f"{who}'s dyscrasia is a cold temper"],
        "buy_specialty": [f"{who} buys a specialty Grappling in Brawl"],
        "buy_rite": [f"{who} buys a level 1 ritual"],
        "set_particular": [
            f"{who} is twelfth generation",
            f"Set {who}'s predator to alleycat",
            f"{who}'s ambition is to run the docks",
        ],
        "set_background": [f"Set {who}'s allies to 2"],
        "add_conviction": [f"{who} has a conviction protect the weak with touchstone Maria"],
        "drop_conviction": [f"{who} drops the conviction protect the weak"],
        "harm_touchstone": [f"{who}'s touchstone is hurt", f"{who} kills their touchstone"],
        "act_on_desire": [f"{who} acts on their desire"],
        "pursue_ambition": [f"{who} pursues their ambition"],
        "drink_vitae": [f"{who} drinks from {vampire}"],
        "set_bond": [f"{who} is bound to {vampire}", f"Set {who}'s bond to 2"],
        "make_ghoul": [f"{who} makes {other} a ghoul", f"{who} feeds their ghoul"],
        "diablerize": [f"{who} diablerizes {vampire}"],
        "ask_trait": [f"What is {who}'s Strength"],
        "set_trait": [f"Set {who}'s hunger to 2", f"Set {who}'s Strength to 3"],
        "set_traits": [f"Set {who}'s Brawl 2, Stealth 3"],
        "set_clan": [f"{who} is Brujah"],
        "add_specialty": [f"Give {who} a Brawl specialty Grappling"],
    }
