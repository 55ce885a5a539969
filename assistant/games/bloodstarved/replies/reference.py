"""One-line answers about the rules."""

from assistant.games.bloodstarved.replies.wording import die
from assistant.language.replies.prose import listed
from models.bloodstarved.classes import CLASSES, powers_of
from models.bloodstarved.terms import Power, Range, Subject, VampireClass

ANSWERS: dict[Subject | Range | Power, str] = {
    Range.CLOSE: "Close is melee range.",
    Range.NEARBY: "Nearby is one move away, and you still get your action.",
    Range.FAR_AWAY: "Far-Away takes your whole turn to reach.",
    Range.DISTANT: "Distant takes three turns to reach.",
    Subject.RANGES: "Close is melee, Nearby one move, Far-Away a whole turn, Distant three turns.",
    Subject.TURN: "A turn is one action and a move to Nearby, or running to Far-Away.",
    Subject.MOMENT: "A Moment is one round of a fight.",
    Subject.MINUTE: "Minutes count time while exploring, as Moments do in a fight.",
    Subject.NIGHT_VISION: "Night vision needs no roll.",
    Subject.THRALL: "Making a thrall needs no roll. It lasts a few days.",
    Subject.SILVER: "Silver bonds stop powers and all healing, but not tracking.",
    Power.FEROCITY: "Ferocity: plus two Strength or Dexterity, or half damage, all fight. Takes no action.",
    Power.LEAP: "Leap: one jump to Nearby, up to two floors high.",
    Power.TRANSFIX: "Transfix: a Willpower test freezes a nearby human for three Moments.",
    Power.CLOAKED_IN_SHADOW: "Cloaked in Shadow: given cover, only Strigoi see you, while silent and slow.",
    Power.NOT_QUITE_DEAD: "Not Quite Dead: once a night, a Willpower test turns zero HP into one.",
    Power.CLING_TO_WALLS: "Cling to Walls: climb walls and ceilings for a Minute.",
    Power.KEEN_SENSE: "Keen Sense: one sense is sharper for the scene.",
    Power.SHAPE_SHIFT: "Shape-shift: spend a Minute becoming a night animal. Changing back is free.",
    Power.CLAWS: "Claws: two more unarmed damage for the fight.",
    Power.COMMAND_ANIMAL: "Command Animal: one order to an animal or flock. A harmful one tests Intellect.",
    Power.LEVITATE: "Levitate: float at walking pace for a Minute.",
    Power.DRAIN: "Drain: plus two Strength and Dexterity. Allies get plus one against the victim.",
    Power.DOMINATE_MIND: "Dominate Mind: a Charisma test gives one reasonable order.",
    Power.HYPNOTIZE: "Hypnotize: outside fights, a Charisma test brings a Minute's truthful trance.",
    Power.MISFORTUNE: "Misfortune: everyone has advantage against the target through the next Moment.",
}


def answer(subject: Subject | Range | Power | VampireClass) -> str:
    """The sentences that explain a rule, a range, a power or a class."""
    if not isinstance(subject, VampireClass):
        return ANSWERS[subject]
    facts = CLASSES[subject]
    favored = listed(stat.label for stat in facts.favored)
    powers = listed(power.label for power in powers_of(subject))
    return f"{subject}: health die {die(facts.health_die)}, favors {favored}. {powers}."
