"""The four classes and their powers, as data."""

from typing import NamedTuple

from models.bloodstarved.terms import FEROCITY, Effect, Lasts, Power, Stat, VampireClass


class ClassFacts(NamedTuple):
    health_die: int
    favored: tuple[Stat, Stat]
    melee_bonus: int = 0
    tracks_with_advantage: bool = False


class PowerFacts(NamedTuple):
    owner: VampireClass
    test: Stat | None = None
    lasts: Lasts | None = None


CLASSES = {
    VampireClass.JIANGSHI: ClassFacts(8, (Stat.STRENGTH, Stat.DEXTERITY), melee_bonus=1),
    VampireClass.STRIGOI: ClassFacts(6, (Stat.DEXTERITY, Stat.WILLPOWER)),
    VampireClass.VROU: ClassFacts(6, (Stat.INTELLECT, Stat.DEXTERITY), tracks_with_advantage=True),
    VampireClass.ADZE: ClassFacts(6, (Stat.CHARISMA, Stat.WILLPOWER)),
}

POWERS = {
    Power.FEROCITY: PowerFacts(VampireClass.JIANGSHI, lasts=Lasts.THE_FIGHT),
    Power.LEAP: PowerFacts(VampireClass.JIANGSHI),
    Power.TRANSFIX: PowerFacts(VampireClass.STRIGOI, Stat.WILLPOWER, Lasts.THREE_MOMENTS),
    Power.CLOAKED_IN_SHADOW: PowerFacts(VampireClass.STRIGOI, lasts=Lasts.WHILE_STILL),
    Power.NOT_QUITE_DEAD: PowerFacts(VampireClass.STRIGOI, Stat.WILLPOWER),
    Power.CLING_TO_WALLS: PowerFacts(VampireClass.STRIGOI, lasts=Lasts.A_MINUTE),
    Power.KEEN_SENSE: PowerFacts(VampireClass.VROU, lasts=Lasts.THE_SCENE),
    Power.SHAPE_SHIFT: PowerFacts(VampireClass.VROU, lasts=Lasts.UNTIL_ENDED),
    Power.CLAWS: PowerFacts(VampireClass.VROU, lasts=Lasts.THE_FIGHT),
    Power.COMMAND_ANIMAL: PowerFacts(VampireClass.VROU, Stat.INTELLECT),  # tested only for a harmful order
    Power.LEVITATE: PowerFacts(VampireClass.VROU, lasts=Lasts.A_MINUTE),
    Power.DRAIN: PowerFacts(VampireClass.ADZE, lasts=Lasts.THE_FIGHT),  # with no fight, a Minute
    Power.DOMINATE_MIND: PowerFacts(VampireClass.ADZE, Stat.CHARISMA),
    Power.HYPNOTIZE: PowerFacts(VampireClass.ADZE, Stat.CHARISMA, Lasts.A_MINUTE),
    Power.MISFORTUNE: PowerFacts(VampireClass.ADZE, lasts=Lasts.THE_NEXT_MOMENT),
}

POWER_OF: dict[Effect, Power] = {
    effect: Power.FEROCITY if effect in FEROCITY else Power(effect)
    for effect in Effect
    if effect is not Effect.BOUND_IN_SILVER
}


def powers_of(vampire_class: VampireClass) -> list[Power]:
    """The powers that belong to a class."""
    return [power for power, facts in POWERS.items() if facts.owner is vampire_class]


def effects_of(power: Power) -> set[Effect]:
    """The effects that a power can leave on a sheet."""
    return {effect for effect, source in POWER_OF.items() if source is power}


def lasting(*spans: Lasts) -> set[Effect]:
    """The effects that last for one of these spans."""
    return {effect for effect, power in POWER_OF.items() if POWERS[power].lasts in spans}
