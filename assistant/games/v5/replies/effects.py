"""An effect in a few words."""

from assistant.games.v5.replies.wording import title, words
from assistant.language.numbers import spell
from assistant.language.replies.prose import listed
from models.v5.effects import Effect, EffectKind
from models.v5.features import Condition, Situation
from models.v5.traits import TRAITS, Category

TAGS: dict[str, str] = {
    Situation.ATTACK: "attacks",
    Situation.UNDER_FIRE: "dodging shots",
    Situation.DISCIPLINE: "Disciplines",
    Situation.RESISTING: "resisting them",
    Situation.DISGUISE: "disguises",
    Situation.DETECTORS: "evading detectors",
    Situation.DIRECT_LIGHT: "rolls in direct light",
    Situation.UGLY_PLACE: "ugly places",
    Situation.INCITING: "inciting violence",
    Situation.DOMAIN: "rolls in the domain",
    Situation.ON_REQUEST: "pools that name it",
    Situation.TRACKER: "Willpower and Humanity rolls",
    Situation.ROUSE: "Rouse checks",
    Situation.REMORSE: "Remorse",
    Situation.HUNGER_FRENZY: "Hunger frenzy",
    Condition.SWAYED: "resisting being swayed",
    Condition.SCRIED: "resisting Auspex",
    Condition.FIRST_DODGE: "one Dodge a turn",
    Condition.FIRST_BLOW: "each turn's first blow",
    Condition.DEFIANCE: "defying a Bond",
    Condition.UNARMED: "unarmed blows",
    Condition.CLOSE: "a close attack",
    Condition.RANGED: "a ranged attack",
    Condition.FALL: "falls",
    Condition.STAKE: "stakes",
    Condition.HEALTH: "Health",
    Condition.BLOOD_POTENCY: "Blood Potency",
    Condition.SURGE: "Surge",
    Condition.MESSY_CRITICAL: "messy criticals",
}
CONDITIONS: dict[str, str] = {
    Condition.MORTAL: "against mortals",
    Condition.VAMPIRE: "against vampires",
    Condition.TARGET: "against the target",
    Condition.DRUGGED: "with the drug",
    Condition.CRAVING: "without the drug",
    Condition.ANIMAL_BLOOD: "for animal blood",
}
# `on` has a leading preposition where there is one: " on Dexterity".
KINDS = {
    EffectKind.DICE: "{signed}{on}",
    EffectKind.CAP: "{what} at most {amount}",
    EffectKind.NO_PENALTY: "no penalty for {what}",
    EffectKind.NO_ROLL: "{what} is unopposed",
    EffectKind.HARDER: "{signed} difficulty{on}",
    EffectKind.TRAIT: "{what} {signed}",
    EffectKind.FORBID: "no {what}",
    EffectKind.WEAPON: "{weapon}",
    EffectKind.MORE_DAMAGE: "{signed} damage{on}",
    EffectKind.AGGRAVATE: "Aggravated damage{on}",
    EffectKind.IMMUNE: "immune to {what}",
    EffectKind.PIERCE: "pierces armor",
    EffectKind.CONVERT: "turns {amount} Aggravated",
    EffectKind.REDUCE: "{amount} less Superficial",
    EffectKind.UNHALVED: "unhalved damage{on}",
}


def signed(amount: int) -> str:
    """Such as "plus two" or "minus one"."""
    return f"{'plus' if amount > 0 else 'minus'} {spell(abs(amount))}" if amount else "not subtracted"


def pools_of(features: tuple[str, ...], joiner: str = "and") -> str:
    """Such as "Social pools", or "Strength and attacks"."""
    if set(features) == set(Category):
        return "all pools"
    names = [TAGS.get(it) or (title(it) if it in (*TRAITS, *Category) else words(it)) for it in features]
    kinds = " pools" if features and set(features) <= set(Category) else ""
    return listed(names, joiner) + kinds


def effects_in_words(effects: tuple[Effect, ...], dots: int | None) -> list[str]:
    """Those of the lasting effects that can be put briefly, such as "plus two on Dexterity"."""
    return [told for effect in effects if (told := _effect(effect, dots))]


def _effect(effect: Effect, dots: int | None) -> str | None:
    amount = effect.size(dots or 0)
    if (
        effect.kind not in KINDS
        or (effect.amount and not amount)
        or (effect.kind is EffectKind.CONVERT and not amount)
    ):
        return None
    what = pools_of(effect.on)
    if effect.kind is EffectKind.NO_PENALTY and Condition.MESSY_CRITICAL in effect.on:
        return f"no {what}"
    if effect.kind is EffectKind.IMMUNE and not what:
        what = f"all but {pools_of(effect.unless)}" if effect.unless else "damage"
    if effect.kind is EffectKind.FORBID and amount:
        what += f" of {spell(amount)}"
    told = KINDS[effect.kind].format(
        amount=spell(abs(amount)),
        signed=signed(amount),
        what=what,
        on=what and f" on {what}",
        weapon=words(effect.weapon or ""),
    )
    return " ".join([told, *(CONDITIONS[it] for it in effect.when if it in CONDITIONS)])
