"""The words that Bloodstarved's example sentences are made with."""

from assistant.game_page import ExampleWords
from models.bloodstarved.classes import powers_of
from models.bloodstarved.table import BloodstarvedTable

SLOTS = {
    "stat": "Strength",
    "target_stat": "Dexterity",
    "damage": "4",
    "text:item": "lantern",
    "noun:foe": "guard",
    "add_opponent.name": "Thug",
}


def examples(table: BloodstarvedTable, who: str, other: str) -> ExampleWords:
    """The words for the page's example sentences, in which `who` acts on `other`."""
    classes = {sheet.name: sheet.vampire_class for sheet in table.players if sheet.vampire_class}
    uses = [f"{name} uses {power.label}" for name, it in classes.items() for power in powers_of(it)]
    return ExampleWords(
        slots=SLOTS | ({"power": powers_of(classes[who])[-1].label} if who in classes else {}),
        sentences={
            "use_power": uses,
            "attack": [f"{who} attacks the guard for d6 damage", f"{who} shoots for 4 damage"],
            "dodge": [f"{who} dodges 4 damage", f"The guard attacks {who} for 4 damage"],
            "set_trait": [f"Set {who}'s hunger die to d8", f"Set {who}'s hit points to 5"],
            "set_class": [f"{who} is a Jiangshi"],
            "set_backstory": [f"{who}'s backstory is a surgeon who was left for dead"],
        },
        saved_roll=(f"{who} sneaks", f"dexterity test for {who}"),
    )
