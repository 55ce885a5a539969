"""Every mention of a person in a line, and what part each plays in its clause."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from assistant.dialogue.clauses import Passage, is_third_person
from assistant.dialogue.punctuation import Mark
from assistant.dialogue.resolution import Resolver
from assistant.dialogue.state import DialogueState, Names
from assistant.language.phrases.groups import singular
from assistant.language.phrases.lexicon import GROUPS, NAMES
from assistant.language.phrases.templates import Slot
from assistant.language.references import (
    EVERYONE,
    Addressee,
    Described,
    Group,
    Listed,
    Mention,
    Named,
    Pronoun,
    Reference,
    Role,
    Speaker,
)
from models.sender import Sender
from models.table import AnyTable

LONGEST_DESCRIPTION = 4  # words, as in "the very big biker"

Newcomers = Mapping[str, Names]  # those whom a line brings into being, by the noun that describes them
_NAME, _GROUP = Slot(NAMES, NAMES), Slot(GROUPS, NAMES)
_BY_KEY: dict[str, Reference] = {
    "the_rest": Group("rest"),
    "both": Group("both"),
    "everyone": EVERYONE,
    "me": Speaker(),
    "you": Addressee(),
    "he": Pronoun("he"),
    "she": Pronoun("she"),
    "they": Pronoun("they"),
}


def mentions_in(
    passage: Passage,
    sender: Sender,
    state: DialogueState,
    table: AnyTable,
    newcomers: Newcomers | None = None,
) -> list[Mention]:
    """A line's mentions in order, each resolved from what came before it."""
    mentions: list[Mention] = []
    for mention in _spotted(passage, sender, newcomers or {}):
        if mentions and _continues_list(passage, mentions[-1], mention):
            mention = _joined(mentions.pop(), mention)
        mentions.append(mention)
    mentions = _without_exceptions(passage, mentions, [it.name for it in table.players])
    return Resolver(passage, sender, state, table).resolved(
        [replace(it, role=_role(passage, it)) for it in mentions]
    )


def _spotted(passage: Passage, sender: Sender, newcomers: Newcomers) -> Iterator[Mention]:
    """The "me" of "give me a Rouse check" is nobody's character, unless a player says it to nobody else."""
    at, is_own = 0, bool(sender.character)
    while at < len(passage):
        mention = _longest(passage, at) or _described(passage, at, newcomers)
        if newcomers and passage.word(at) == "it" and is_third_person(passage.word(at + 1)):
            mention = Mention(at, at + 1, Pronoun("it"))  # "a mastiff, five dice, and it leaps at Debs"
        if mention is None or (
            mention.is_a(Speaker) and not is_own and passage.has(at, "formulas", unless="plans")
        ):
            at += 1
            continue
        is_called = passage.opens_clause(at) and (
            passage.marks[mention.end] or passage.starts(mention.end, "requests")
        )
        at, is_own = mention.end, is_own and not (is_called and mention.is_a(Named))
        yield mention


def _longest(passage: Passage, at: int) -> Mention | None:
    line, found = (
        passage.line,
        [Mention(at, end, it) for key, it in _BY_KEY.items() if (end := passage.end_of(key, at))],
    )
    for start in (at, at + 1) if passage.word(at) in ("the", "that", "this") else (at,):
        for match in line.matches(_NAME, start) if line.may_match(_NAME, start) else ():
            name = match.fills[0][1]
            named = name if isinstance(name, Named) else Named((str(name),))
            found.append(Mention(at, match.end, named, names=named.owners[:1]))
    for match in line.matches(_GROUP, at) if line.may_match(_GROUP, at) else ():
        found.append(Mention(at, match.end, Listed(), names=tuple(str(it) for _, it in match.fills)))
    whole = (
        it for it in found if not any(passage.marks[at + 1 : it.end]) and not _ends_in_amount(passage, it)
    )
    return max(whole, key=lambda it: (it.end, bool(it.names)), default=None)


def _ends_in_amount(passage: Passage, mention: Mention) -> bool:
    """As the "you two" of "it costs you two Willpower" does."""
    end = mention.end
    return passage.word(end - 1) == "two" and not passage.marks[end] and passage.starts(end, "terms", "units")


def _described(passage: Passage, start: int, newcomers: Newcomers) -> Mention | None:
    """ "The big biker"; or, of a newcomer, a bare "biker"."""
    has_article = passage.starts(start, "determiners")
    for at in range(start + 1, min(start + LONGEST_DESCRIPTION, len(passage))) if has_article else (start,):
        noun = passage.word(at).removesuffix("'s")
        if has_article and (passage.marks[at] or passage.has(at, "small_words", "hedges", "predicates")):
            break
        if passage.word(start) == "the" and (named := _longest(passage, at)) and named.names:
            return replace(named, start=start)
        is_head = passage.marks[at + 1] or not passage.starts(at + 1, "people")
        if noun in newcomers or (has_article and is_head and is_person(passage, at)):
            return Mention(start, at + 1, Described(noun), names=newcomers.get(noun, ()))
    return None


def is_person(passage: Passage, at: int) -> bool:
    """Whether a word is a noun such as "biker", in any form."""
    return (singular(passage.word(at).removesuffix("'s")),) in passage.book.words("people")


def _continues_list(passage: Passage, first: Mention, second: Mention) -> bool:
    """As in "Debs, Rayne and Elena", and not in "he misses Debs, and Jordan takes two"."""
    words, marks = passage.words, passage.marks
    if not (first.is_a(Listed, Named, Speaker, Addressee) and second.is_a(Named, Speaker, Addressee)):
        return False
    following = words[second.end] if second.end < len(passage) else ""
    has_own_verb = words[second.end - 1].endswith("'s") or (
        is_third_person(following) and not marks[second.end]
    )
    if (
        has_own_verb
        or passage.ends_sentence(*range(first.end, second.start + 1))
        or set(first.names) & set(second.names)
    ):
        return False
    between, preposition = words[first.end : second.start], words[first.start - 1]
    if between in (("and",), ("and", "also"), ("and", preposition)):
        is_named = bool(second.names) or (bool(first.names) and passage.opens_clause(first.start))
        return is_named and (first.is_a(Listed) or not marks[first.end])
    is_opening = passage.opens_clause(first.start) and not passage.has(first.start - 1, "apologies")
    return not between and bool(first.names and second.names) and (following == "and" or is_opening)


def _joined(first: Mention, second: Mention) -> Mention:
    listed = first.reference if isinstance(first.reference, Listed) else Listed()
    for place, it in ((0, first), (len(first.names), second)):
        if isinstance(it.reference, Speaker | Addressee):
            listed = Listed(it.reference, place)
    return Mention(first.start, second.end, listed, names=first.names + second.names)


def _without_exceptions(passage: Passage, mentions: list[Mention], players: list[str]) -> list[Mention]:
    """ "Everyone but Elena" is one mention, with the others' names."""
    kept: list[Mention] = []
    for it in mentions:
        group = kept[-1] if kept and kept[-1].reference == EVERYONE else None
        if group and passage.start_of("exceptions", it.start) == group.end and not it.is_a(Speaker):
            others = tuple(name for name in players if it.names and name not in it.names)
            kept[-1] = Mention(group.start, it.end, EVERYONE if others else Listed(), names=others)
        else:
            kept.append(it)
    return kept


def _role(passage: Passage, mention: Mention) -> Role:
    start, end = mention.start, mention.end
    if passage.has(end - 1, "possessives"):
        return "owner"
    is_first = passage.opens_clause(start) or passage.starts(start, "subjects")
    is_governed = not passage.marks[start] and passage.has(start - 1, "prepositions")
    if mention.is_a(Named, Listed, Group) and _is_called(passage, mention, is_first, is_governed):
        return "called"
    has_verb = not passage.marks[end] and is_third_person(passage.word(end)) and not is_governed
    is_let = passage.word(start - 1) == "lets" and passage.has(end, "verbs")  # "Rayne lets Elena drink"
    return "subject" if is_first or has_verb or is_let or passage.follows(start, "requests") else "object"


def _is_called(passage: Passage, mention: Mention, is_first: bool, is_governed: bool) -> bool:
    start, end = mention.start, mention.end
    if is_governed:  # "For Marcus, ..."
        is_set_off = passage.opens_clause(start - 1) and passage.marks[end] == Mark.CLAUSE
        return is_set_off and mention.is_a(Named) and passage.word(start - 1) in ("for", "to")
    if passage.starts(end, "you", "both", "requests"):
        return is_first or not passage.marks[end]
    return is_first and (bool(passage.marks[end]) or passage.starts(end, "fresh_starts"))
