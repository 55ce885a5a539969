"""Look things up on a sheet: refuse what cannot be, and ask for what is unknown."""

from math import inf
from typing import TypeVar

from pydantic import ValidationError

from models.frozen import Frozen
from models.outcomes import Ask, Event, Outcome, Refusal
from models.rolls import Roll
from models.v5.commands.powers import SetOwnDiscipline
from models.v5.commands.sheets import SetTrait
from models.v5.powers import Power
from models.v5.reasons import Reason, Topic
from models.v5.sheet import MAX_BOXES, SIZED_BY, Sheet
from models.v5.table import V5Table
from models.v5.tracks import Track, TrackName
from models.v5.traits import Discipline, Trait, pool_choices
from rules.roster import sheet_of

Step = Outcome[V5Table]
ModelT = TypeVar("ModelT", bound=Frozen)


def changed(table: V5Table, sheet: Sheet, *events: Event, roll: Roll | None = None) -> Step:
    """The outcome of a step that changed one sheet."""
    return Outcome(table.with_sheets(sheet), events, roll)


def survivor(table: V5Table, name: str | None, *, field: str = "character") -> Sheet:
    """A character who is not dead."""
    sheet = sheet_of(table, name, field=field)
    if sheet.dead:
        raise Refusal(Reason.IS_DEAD, who=sheet.name)
    return sheet


def actor(table: V5Table, name: str | None) -> Sheet:
    """A character who is able to act."""
    sheet = survivor(table, name)
    if sheet.torpor:
        raise Refusal(Reason.IN_TORPOR, who=sheet.name)
    if sheet.out_of_action:
        raise Refusal(Reason.IS_STAKED if sheet.staked else Reason.IS_DOWN, who=sheet.name)
    return sheet


def target_of(table: V5Table, sheet: Sheet, name: str | None) -> Sheet:
    """Whom `sheet` is acting on."""
    target = survivor(table, name, field="target")
    if target.name == sheet.name:
        raise Refusal(Reason.ONESELF, who=sheet.name)
    return target


def undead(sheet: Sheet) -> Sheet:
    """The same sheet, if it is of someone with Hunger and a Beast."""
    if not sheet.undead:
        raise Refusal(Reason.NO_BEAST, who=sheet.name, kind=sheet.kind)
    return sheet


def rating_of(sheet: Sheet, trait: Trait) -> int:
    """A sheet's dots in a trait. If they are unknown, they are asked for."""
    if (rating := sheet.rating(trait)) is None:
        first = SetTrait(character=sheet.name, trait=trait)
        raise Ask(Topic.TRAIT, "value", first=first, who=sheet.name, trait=trait)
    return rating


def dots_for(sheet: Sheet, power: Power) -> int:
    """The rating of a power's Discipline, which is asked for if it is unknown."""
    if (dots := sheet.power_dots(power)) is not None:
        return dots
    if power.rated_by and not power.own_discipline:
        return rating_of(sheet, power.rated_by)
    return own_dots(sheet, power.own_discipline or "")


def own_dots(sheet: Sheet, discipline: str) -> int:
    """The same, of one of the table's own Disciplines."""
    if discipline not in sheet.own_disciplines:
        first = SetOwnDiscipline(character=sheet.name, own_discipline=discipline)
        raise Ask(Topic.TRAIT, "dots", first=first, who=sheet.name, trait=discipline)
    return sheet.own_disciplines[discipline]


def with_tracks_following(before: Sheet, after: Sheet) -> Sheet:
    """`after`, where a track whose size is stated has changed by as much as any other would have."""
    sizes = {}
    for name in TrackName:
        stated, old, new = getattr(after, f"max_{name}"), before.usual_size(name), after.usual_size(name)
        if stated and old and new:
            sizes[f"max_{name}"] = max(1, min(stated + new - old, MAX_BOXES))
    return after.model_copy(update=sizes).settled()


def largest_pool(sheet: Sheet, pools: str | None) -> tuple[Trait, ...]:
    """The best of a choice of pools. One with an unknown trait comes first, so that it is asked for.

    A Discipline that the sheet does not list is taken to be missing, and so comes last.
    """

    def rating(trait: Trait) -> float:
        unknown = -1 if isinstance(trait, Discipline) else inf
        return unknown if (dots := sheet.rating(trait)) is None else dots

    def size(traits: tuple[Trait, ...]) -> float:
        return sum(rating(trait) for trait in traits)

    return max(pool_choices(pools), key=size, default=())


def track_of(sheet: Sheet, name: TrackName) -> Track:
    """A sheet's Health or Willpower. Any unknown Attribute that sizes it is asked for."""
    if (track := sheet.track(name)) is None:
        for attribute in SIZED_BY[f"max_{name}"]:
            rating_of(sheet, attribute)
    assert track, "a track's size follows from its Attributes"
    return track


def within(value: int, least: int, most: int, *, what: str) -> int:
    """The value, or a refusal that names `what` if it is out of range."""
    if not least <= value <= most:
        raise Refusal(Reason.OUT_OF_RANGE, what=what, least=least, most=most)
    return value


def with_text(model: ModelT, **fields: object) -> ModelT:
    """A copy with fields that someone typed, and that may therefore not fit."""
    return from_text(type(model), **(vars(model) | fields))


def from_text(model: type[ModelT], **fields: object) -> ModelT:
    """The same, for a new model."""
    try:
        return model.model_validate(fields)
    except ValidationError:
        raise Refusal(Reason.BAD_TEXT) from None
