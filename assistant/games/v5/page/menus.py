"""V5 by touch."""

from collections.abc import Iterable, Iterator, Sequence

from assistant.game_page import ButtonRow, ChoiceRow, Fields, Row, TextRow, TouchMenu, worded
from assistant.games.v5.replies.wording import title, words
from models.v5.chronicle import BACKGROUNDS
from models.v5.commands import (
    beast,
    blood,
    conflict,
    coterie,
    experience,
    extended,
    health,
    hunting,
    maneuvers,
    modifiers,
    sheets,
    ties,
)
from models.v5.commands.pools import Reroll, RollPool, SetDifficulty, WinAtACost
from models.v5.commands.powers import UsePower
from models.v5.maneuvers import Maneuver
from models.v5.sheet import MAX_HUNGER, Frenzy, Kind, Sheet
from models.v5.table import Stance, V5Table
from models.v5.terms import Aim, Stat, TrackerPool
from models.v5.tracks import Severity, TrackName
from models.v5.traits import Attribute, Discipline, Skill, Trait

AMOUNTS = range(1, 8)
DIFFICULTIES = range(1, 7)
POOLS = range(1, 15)
STANCES = {Stance.RANGED: "Ranged", Stance.CLOSING: "Close combat"}
MANEUVERS: dict[str, Fields] = {
    **{words(it).capitalize(): {"maneuver": it} for it in Maneuver},
    "Called shot": {"called_shot": conflict.CALLED_SHOT},
    "All out": {"all_out": True},
    "Surprise": {"surprise": True},
}
LABELS = {
    "best_of": "Dice to take the best of",
    "times": "How many times",
    "on": "On these pools",
    "together": "Only a pool with all of those",
    "until": "It lasts until the end of the",
    "feed.target": "From a character",
    "feed.amount": "Hunger slaked",
    "pays": "A Ventrue pays Willpower to keep it down",
    "predator": "Predator type",
    "at_a_cost": "Win at a cost",
    "serves": "It serves the Compulsion",
    "for_conviction": "For a Conviction",
    "set_bond.target": "Bound to",
    "drink_vitae.target": "Drinks from",
    "defy_bond.target": "Regnant",
    "transfer": "What to do",
    "xp": "Experience for each",
    "goal": "Successes needed",
    "target_dice": "The target's dice",
    "target_modifier": "Dice added for the target",
    "target_weapon": "The target's weapon",
    "for_damage": "For Willpower damage",
    "halved": "Already halved",
    "turns": "Turns in the sun",
    "every": "From any source",
    "read_notes.text": "Words to find",
    "change_note.text": "Words in it",
    "add_note.text": "The note",
    "drops": "Cross it off",
    "record_boon.character": "Who owes it",
    "record_boon.target": "To whom",
    "debtor": "Owed by someone with no sheet",
    "creditor": "Owed to someone with no sheet",
}


def for_table(table: V5Table) -> Iterator[TouchMenu]:
    """The menus of commands that are for no one character, in the order of their tabs."""
    yield _fight(table)
    yield TouchMenu(
        "Opponents",
        [ButtonRow.counting("Add them, with this many dice", range(2, 9), conflict.AddOpponent(), "dice")],
        [
            TextRow("Called", "name", ["Thug"], required=True),
            ChoiceRow.of_copies(),
            ChoiceRow("Kind", {it.capitalize(): {"kind": it} for it in Kind}, chosen=["Mortal"]),
        ],
    )
    yield TouchMenu("Roll", [_at_difficulty(RollPool())], [_dice()])
    times = {"Scene": sheets.NewScene(), "Night": sheets.NewNight(), "Session": sheets.NewSession()}
    everyone = {"Wake": beast.Wake(everyone=True), "Remorse": beast.Remorse(everyone=True)}
    award = ButtonRow.counting("Award everyone", AMOUNTS, experience.ChangeExperience(everyone=True))
    yield TouchMenu("Experience", [award], related=[experience.EndSession])
    yield TouchMenu("Notes", related=(coterie.AddNote, coterie.ReadNotes, coterie.ChangeNote))
    yield TouchMenu(
        "Coterie", related=(coterie.EnterDomain, coterie.RecordBoon, coterie.SettleBoon, coterie.ListBoons)
    )
    yield TouchMenu(
        "Time",
        [ButtonRow("For everyone", everyone), ButtonRow("Start a new", times)],
        related=[experience.EndSession, blood.PassMonths],
    )


def for_sheet(table: V5Table, sheet: Sheet) -> Iterator[TouchMenu]:
    """One character's menus, in the order of their tabs."""
    actions = [_roll(sheet), _attack(table, sheet)]
    yield from reversed(actions) if table.scene.turn else actions
    yield from (_track(sheet, name) for name in TrackName)
    if table.scene.turn:
        yield _turn(table, sheet)
    if sheet.undead:
        yield from (_hunger(sheet), _humanity(sheet), _frenzy(sheet))
    yield from (_powers(table, sheet), _experience(sheet))
    yield TouchMenu(
        "Effects",
        related=(
            modifiers.GiveModifier,
            modifiers.LiftModifier,
            beast.RollCompulsion,
            modifiers.EndCompulsion,
            blood.DrinkVitae,
            blood.SetBond,
            blood.DefyBond,
        ),
    )


def field_rows(table: V5Table, sheet: Sheet | None) -> dict[str, Sequence[Row]]:
    """The rows of a command's own menu, where a field's type would give poor ones."""
    counted = {
        "dice": ChoiceRow.counting("Or this many dice", "dice", POOLS),
        "add_opponent.dice": ChoiceRow.counting("Dice", "dice", POOLS),
        "set_exceptional_pool.dice": ChoiceRow.counting("Dice", "dice", (0, *POOLS)),
        "difficulty": ChoiceRow.counting("Difficulty", "difficulty", range(1, 9)),
        "strength": ChoiceRow.counting("Strength of the Bond", "strength", range(7)),
        "value": ChoiceRow.counting("To", "value", range(11)),
        "by": ChoiceRow.counting("By", "by", (-3, -2, -1, 1, 2, 3)),
        "generation": ChoiceRow.counting("Generation", "generation", range(4, 17)),
        "goal": ChoiceRow.counting(LABELS["goal"], "goal", (*range(2, 13), 15, 20, 25, 30)),
        "reroll.count": ChoiceRow.counting("At most this many dice", "count", range(1, 4)),
        "set_background.dots": ChoiceRow.counting("Dots", "dots", range(6)),
        "sign": ChoiceRow("Only", {"Bonuses": {"sign": 1}, "Penalties": {"sign": -1}}),
    }
    theirs = {title(it): {"target_traits": [it]} for it in (*Attribute, *Skill, *Discipline)}
    rows: dict[str, Sequence[Row]] = {key: [row] for key, row in counted.items()}
    rows |= dict.fromkeys(("critical", "messy", "bestial", "hunger_dice", "specialty_name", "shoots"), ())
    rows |= dict.fromkeys(
        ("buy.dots", "buy.rating", "unrolled", "set_traits.traits", "set_traits.values"), ()
    )
    rows["target_traits"] = rows["contest.target_traits"] = [ChoiceRow("The target's pool", theirs, most=2)]
    if sheet:
        pooled = ("roll", "contest", "start_extended", "odds", "ask_pool", "take_half", "one_roll_conflict")
        rows |= dict.fromkeys(("traits", *(f"{it}.traits" for it in pooled)), _pool(sheet, required=False))
        for key in ("power", "with_power"):
            rows[key] = [ChoiceRow(worded(key), {it.name: {key: it.name} for it in sheet.powers})]
        for key, names in (
            ("roll.background", sheet.backgrounds),
            ("background", (*BACKGROUNDS, *sheet.backgrounds)),
        ):
            rows[key] = [ChoiceRow("Background", {title(it): {"background": it} for it in names})]
        rows["set_background.background"] = [*rows["background"], TextRow("Or another", "background")]
        own = {it.name: {"merit": it.name} for it in (*sheet.merits, *sheet.flaws)}
        rows["use_merit.merit"] = rows["drop_merit.merit"] = [ChoiceRow("Merit or Flaw", own)]
        gear = ChoiceRow("Item", {it: {"item": it} for it in sheet.gear})
        rows["change_gear.item"] = [gear, TextRow("A new item", "item")]
        rows["own_discipline"] = [
            ChoiceRow(
                "The table's own Discipline",
                {title(it): {"own_discipline": it} for it in sheet.own_disciplines},
            )
        ]
        rows["set_own_discipline.own_discipline"] = [TextRow("Discipline", "own_discipline")]
        rows["record_power.power"] = [TextRow("Power", "power")]
    return rows


def _powers(table: V5Table, sheet: Sheet) -> TouchMenu:
    powers = {
        it.name: UsePower(character=sheet.name, power=it.name)
        for it in table.powers_of(sheet)
        if not it.passive
    }
    active = [it.name for it in sheet.modifiers if it.name and sheet.power(it.name)]
    ends = {it: modifiers.LiftModifier(character=sheet.name, power=it) for it in active}
    choices = [
        _targets(table, sheet, required=False),
        ChoiceRow.counting("Difficulty", "difficulty", DIFFICULTIES),
    ]
    return TouchMenu(
        "Powers",
        [ButtonRow("Use", powers), ButtonRow("End", ends)],
        choices,
        [blood.PerformRite] * any(it.rite for it in table.powers_of(sheet)),
    )


def _experience(sheet: Sheet) -> TouchMenu:
    award = ButtonRow.counting("Award", AMOUNTS, experience.ChangeExperience(character=sheet.name))
    purchases = (experience.BuyDots, experience.BuySpecialty, experience.BuyRite)
    return TouchMenu("Experience", [award], related=purchases if sheet.xp else ())


def _fight(table: V5Table) -> TouchMenu:
    scene = table.scene
    able = [it for it in table.characters if not it.out_of_action and (it.seat or it.npc)]
    if not scene.turn:
        start = ButtonRow("", {"Start the fight": conflict.StartFight()})
        absent = {it.name: {"without": [it.name]} for it in able if not it.npc}
        return TouchMenu(
            "Fight", [start], [ChoiceRow.of_fighters("Who is in it", able, required=True, unpicked=absent)]
        )
    joins = {it.name: conflict.JoinFight(character=it.name) for it in able if it.name not in scene.sides}
    return TouchMenu(
        "Fight", [ButtonRow("Bring in", joins), ButtonRow("", {"End the fight": conflict.EndFight()})]
    )


def _turn(table: V5Table, sheet: Sheet) -> TouchMenu:
    who = sheet.name
    if who not in table.scene.sides:
        back = {"Get up": health.Rise(character=who)} if sheet.out_of_action else {}
        return TouchMenu(
            "Turn", [ButtonRow("", back or {"Join the fight": conflict.JoinFight(character=who)})]
        )
    stances = {label: conflict.Declare(character=who, stance=it) for it, label in STANCES.items()}
    exits = {
        "Concede": conflict.LeaveFight(character=who),
        "Escape": conflict.LeaveFight(character=who, escapes=True),
        "Go down": health.Collapse(character=who, down=True),
    }
    done = {} if who in table.scene.acted else {"End the turn": conflict.Pass(character=who)}
    rows = [ButtonRow("", done), ButtonRow("Declare", stances), ButtonRow("Leave the fight", exits)]
    return TouchMenu("Turn", rows, related=[maneuvers.DefendAllOut, maneuvers.TakeCover, maneuvers.EndHold])


def _roll(sheet: Sheet) -> TouchMenu:
    roll = _at_difficulty(RollPool(character=sheet.name))
    pool = _pool(sheet, required=True) if sheet.attributes else [_dice()]
    related = (Reroll, SetDifficulty, WinAtACost, extended.KeepGoing, conflict.Contest, RollPool)
    return TouchMenu("Roll", [roll], [*pool, _extras(sheet)], related)


def _pool(sheet: Sheet, *, required: bool) -> list[ChoiceRow]:
    return [
        ChoiceRow("Attribute", _rated(sheet, Attribute), most=2, required=required),
        ChoiceRow(
            "Skill or Discipline", _rated(sheet, (it for it in (*Skill, *Discipline) if sheet.dots(it)))
        ),
        ChoiceRow(
            "Skill with no dots", _rated(sheet, (it for it in Skill if not sheet.dots(it))), folded=True
        ),
    ]


def _rated(sheet: Sheet, traits: Iterable[Trait]) -> dict[str, dict[str, list[Trait]]]:
    return {f"{title(it)} {sheet.rating(it) or ''}".strip(): {"traits": [it]} for it in traits}


def _dice() -> ChoiceRow:
    return ChoiceRow.counting("Dice", "dice", POOLS, required=True)


def _extras(sheet: Sheet) -> ChoiceRow:
    """Numbers are added together, so these make every sum from three less to three more."""
    options = {f"-{it}": {"penalty": it} for it in (2, 1)} | {f"+{it}": {"bonus": it} for it in (1, 2)}
    options |= {"Surge": {"surge": True}} if sheet.undead else {}
    options |= {"Specialty": {"specialty": True}} if sheet.specialties else {}
    return ChoiceRow("With", options, most=len(options))


def _at_difficulty(roll: RollPool) -> ButtonRow:
    rolls = {"None": roll} | {str(it): roll.replace(difficulty=it) for it in DIFFICULTIES}
    return ButtonRow("Roll at difficulty", rolls)


def _targets(table: V5Table, sheet: Sheet, *, required: bool) -> ChoiceRow:
    """Those in the fight come first, and the other side before one's own."""
    sides = table.scene.sides
    others = [it for it in table.characters if it is not sheet and not it.dead and (it.seat or it.npc)]
    others.sort(key=lambda it: (it.out_of_action, it.name not in sides, it.npc == sheet.npc))
    return ChoiceRow("Target", {it.name: {"target": it.name} for it in others}, required=required)


def _attack(table: V5Table, sheet: Sheet) -> TouchMenu:
    attack = conflict.Attack(character=sheet.name)
    weapons: dict[str, Fields] = {words(it).capitalize(): {"weapon": it} for it in table.settings.all_weapons}
    weapons[conflict.UNARMED.capitalize()] = {"bare_handed": bool(sheet.weapon)}
    return TouchMenu(
        "Attack",
        [
            ButtonRow(
                "Attack, and the target", {"Fights back": attack, "Dodges": attack.replace(dodges=True)}
            ),
            ButtonRow.counting("Or at difficulty", DIFFICULTIES, attack, "difficulty"),
        ],
        [
            _targets(table, sheet, required=True),
            ChoiceRow("Weapon", weapons, chosen=[words(sheet.weapon or conflict.UNARMED).capitalize()]),
            ChoiceRow("Maneuver", MANEUVERS),
            _extras(sheet),
        ],
        [conflict.Attack, conflict.SplitAttack, maneuvers.Ambush],
    )


def _track(sheet: Sheet, name: TrackName) -> TouchMenu:
    who, is_willpower = sheet.name, name is TrackName.WILLPOWER
    rows = []
    for severity, marked in zip(Severity, sheet.marks(name), strict=True):
        damage = health.TakeDamage(character=who, severity=severity, willpower=is_willpower)
        heal = health.Recover(
            character=who, aggravated=severity is Severity.AGGRAVATED, willpower=is_willpower
        )
        halved = ", before any halving" if severity is Severity.SUPERFICIAL else ""
        rows += [
            ButtonRow.counting(f"{title(severity)} damage{halved}", AMOUNTS, damage),
            ButtonRow.counting(f"Heal {title(severity)}", range(1, marked + 1), heal),
        ]
    if is_willpower:
        reroll = Reroll(character=who)
        rerolls = {
            "Failures": reroll,
            "For a critical": reroll.replace(aim=Aim.CRITICAL),
            "To avoid a messy": reroll.replace(aim=Aim.AVOID_MESSY),
        }
        spend = ButtonRow("Spend", {"One point": health.SpendWillpower(character=who)})
        roll = _at_difficulty(RollPool(character=who, tracker=TrackerPool.WILLPOWER))
        rows += [ButtonRow("Reroll", rerolls), spend, roll]
    else:
        mends = {
            title(it): health.Mend(character=who, aggravated=it is Severity.AGGRAVATED) for it in Severity
        }
        rising = {"Get up": health.Rise(character=who), "Rest": health.Rest(character=who)}
        rows += [ButtonRow("Rouse to mend", mends), ButtonRow("", rising)]
    return TouchMenu(title(name), rows)


def _hunger(sheet: Sheet) -> TouchMenu:
    who = sheet.name
    rouses = {"Once": beast.Rouse(character=who), "With two dice": beast.Rouse(character=who, best_of=2)}
    hunger = sheets.SetTrait(character=who, trait=Stat.HUNGER)
    return TouchMenu(
        "Hunger",
        [
            ButtonRow("Rouse", rouses),
            ButtonRow.counting("Slake", range(1, sheet.hunger + 1), beast.Feed(character=who)),
            ButtonRow.counting("Set Hunger to", range(MAX_HUNGER + 1), hunger, "value"),
        ],
        related=[beast.Feed, hunting.Hunt, hunting.BlushOfLife],
    )


def _humanity(sheet: Sheet) -> TouchMenu:
    who = sheet.name
    changes = {
        "Roll Remorse": beast.Remorse(character=who),
        "Lose one": beast.ChangeHumanity(character=who, lost=True),
        "Gain one": beast.ChangeHumanity(character=who),
    }
    stains = sheets.ChangeTrait(character=who, trait=Stat.STAINS, by=-1)
    return TouchMenu(
        "Humanity",
        [
            ButtonRow.counting("Add Stains", range(1, 4), beast.AddStains(character=who)),
            ButtonRow(
                "Remove Stains", {str(it + 1): stains.replace(by=-it - 1) for it in range(sheet.stains)}
            ),
            ButtonRow("Humanity", changes),
        ],
        related=[ties.HarmTouchstone],
    )


def _frenzy(sheet: Sheet) -> TouchMenu:
    who = sheet.name
    if sheet.frenzy:
        return TouchMenu("Frenzy", [ButtonRow("", {"End the frenzy": beast.EndFrenzy(character=who)})])
    resist = beast.ResistFrenzy(character=who)
    return TouchMenu(
        "Frenzy",
        [
            ButtonRow.counting("Resist at difficulty", DIFFICULTIES, resist, "difficulty"),
            ButtonRow("", {"Give in": beast.GiveIn(character=who)}),
        ],
        [ChoiceRow("Frenzy of", {title(it): {"frenzy": it} for it in Frenzy}, required=True)],
    )
