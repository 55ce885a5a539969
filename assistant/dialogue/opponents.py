"""Opponents who come into being by description: "the biker, he's got five dice"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.dialogue.clauses import REACH, Passage, is_third_person
from assistant.dialogue.mentions import is_person
from assistant.dialogue.resolution import PRONOUN_REACH
from assistant.dialogue.state import DialogueState, Names
from assistant.language.parsing.readings import fields_of
from assistant.language.phrases.groups import singular
from assistant.language.references import Addressee, Described, Mention, Pronoun, Speaker
from models.commands import Command
from models.table import AnyTable

LONGEST_NOUN_PHRASE = 5  # words


@dataclass(frozen=True)
class Newcomer:
    command: Command
    noun: str  # as it was said
    names: Names
    span: range  # of the words that gave their strength


def newcomers_in(
    passage: Passage, mentions: Sequence[Mention], state: DialogueState, table: AnyTable
) -> Iterator[Newcomer]:
    """Each stranger to whom the line gives a strength, by the game's `opponent_strength` rule."""
    line, rule, span = passage.line, passage.book.rule("opponent_strength"), range(0)
    for at in (at for at in range(len(passage)) if line.may_match(rule, at)):
        if at in span or not (match := max(line.matches(rule, at), key=lambda it: it.end, default=None)):
            continue
        span = range(at, match.end)
        if any(value == 1 and field != "level" for field, value in match.fills):
            continue  # "the briefcase is good for one die"
        if (
            passage.governors(at, at)
            or passage.is_asked(at)
            or passage.has(range(passage.sentence(at).start, at), "settings_aside", unless="harmless")
        ):
            continue
        noun, count = _described(passage, mentions, state, span)
        name = singular(noun).capitalize()
        names = tuple(f"{name} {n + 1}" for n in range(count)) if count else (name,)
        if (
            noun
            and (noun,) not in passage.book.words("no_heads")
            and (count or singular(noun) == noun)
            and not table.find(names[0])
        ):
            fields = fields_of(match, ()) | {"name": name, "count": count}
            yield Newcomer(
                passage.book.by_intent["add_opponent"].kind.model_validate(fields), noun, names, span
            )


def _described(
    passage: Passage, mentions: Sequence[Mention], state: DialogueState, span: range
) -> tuple[str, int | None]:
    """The head noun of whoever has a strength, or "", and how many of them there are."""
    start, end = span.start, span.stop
    while not passage.marks[start] and (link := passage.start_of("has_strength", start)) is not None:
        start = link
    subject = next((it for it in mentions if it.end == start and not passage.marks[start]), None)
    is_linked = (
        start < span.start
        or (passage.marks[start] and start > 0)
        or passage.word(start - 1).endswith(("'s", "'re"))
    )
    is_linked = is_linked or (
        subject is not None and passage.word(subject.start - 1) in ("call", "give", "giving", "make")
    )
    is_over = passage.is_break(end) or passage.starts(end, "after_strength")
    if subject and subject.is_a(Described) and is_linked:  # "this mechanic's a four-dice guy"
        return (
            _counted(passage, subject.end - 1)
            if is_over or passage.has(span.start - 1, "determiners")
            else ("", None)
        )
    is_attribute = (
        passage.has(span.start - 1, "determiners") and not passage.marks[end]
    )  # "a six-dice hunter"
    if is_attribute and not subject and passage.starts(end, "people"):
        return _counted(passage, end)
    is_over = is_over or is_attribute
    if not (is_linked and is_over) or passage.has(range(start - 2, start), "opposed"):
        return "", None
    if subject and (subject.is_a(Speaker, Addressee) or (subject.names and not subject.is_a(Pronoun))):
        return "", None
    is_pronoun = subject is not None and subject.is_a(Pronoun)
    if not (is_pronoun or passage.opens_clause(start)):
        head = _head_before(passage, start)
        has_doer = any(it.names and it.leads and it.start in passage.clause(start) for it in mentions)
        is_thing = head is not None and has_doer and not is_person(passage, head)  # "Debs jumps the gap"
        return _counted(passage, None if is_thing else head)
    if not is_pronoun and any(
        it.role == "called" and passage.sentence(start).start <= it.start < start for it in mentions
    ):
        return "", None  # "Debs, five dice" is a roll
    if (head := _antecedent(passage, mentions, start)) is not None or not is_pronoun:
        return _counted(passage, head)
    earlier = (it.reference for one in state.mentioned if (it := state.recall(one, PRONOUN_REACH)))
    return next((it.noun for it in earlier if isinstance(it, Described)), ""), None


def _antecedent(passage: Passage, mentions: Sequence[Mention], at: int) -> int | None:
    """The last stranger, but not the priest of "a thug steps past the priest"; or a bare noun."""
    strangers = [it for it in mentions if it.is_a(Described) and at - 3 * REACH < it.end <= at]
    for it in reversed(strangers):
        if any(one.end == it.start - 1 for one in strangers) and passage.word(it.start - 1) == "who's":
            continue  # "the chef, who's a ghoul"
        if it.role != "object" or not any(one.leads and 0 < it.start - one.end < 8 for one in strangers):
            return it.end - 1
    ends = (n for n in range(at, max(at - REACH, 0), -1) if passage.is_break(n))
    heads = (
        _head_before(passage, n) for n in ends if is_person(passage, n - 1) or _ends_short_phrase(passage, n)
    )
    return next((it for it in heads if it is not None), _subject_head(passage, passage.sentence(at).start))


def _ends_short_phrase(passage: Passage, end: int) -> bool:
    return end - passage.clause(end - 1).start <= 3 and not is_third_person(passage.word(end - 1))


def _head_before(passage: Passage, end: int) -> int | None:
    """The last word of "this mugger's", or the "man" of "the man in the hat"."""
    phrase = range(max(end - 2 * LONGEST_NOUN_PHRASE, passage.clause(end - 1).start, 0), end)
    if people := [at for at in phrase if is_person(passage, at)]:
        return next(at for at in people if at + 1 not in people)
    is_known = passage.word(end - 1).removesuffix("'s") in passage.line.lexicon.vocabulary
    is_noun = passage.has(phrase[-3:-1], "determiners") and not passage.has(
        end - 1, "small_words", "no_heads"
    )
    return end - 1 if is_noun and not is_known else None


def _subject_head(passage: Passage, start: int) -> int | None:
    """The noun with which a sentence opens: "three bikies get up", "a big lout steps in"."""
    start = passage.end_of("there_is", start) or passage.end_of("conjunctions", start) or start
    words, phrase = passage.words, range(start + 1, min(start + LONGEST_NOUN_PHRASE, len(passage)))
    if _count_before(passage, start + 1):
        heads = (n for n in phrase if singular(words[n]) != words[n])
    else:
        ends = (
            n
            for n in phrase[1:]
            if passage.is_break(n) or is_third_person(words[n]) or passage.has(n, "prepositions")
        )
        heads = (n - 1 for n in ends if passage.starts(start, "determiners"))
    at = next(heads, None)
    return None if at is None or passage.has(at, "no_heads") or at in passage.line.terms else at


def _counted(passage: Passage, head: int | None) -> tuple[str, int | None]:
    noun = "" if head is None else passage.word(head).removesuffix("'s")
    return noun, _count_before(passage, head) if head and singular(noun) != noun else None


def _count_before(passage: Passage, noun: int) -> int | None:
    """The "three" of "three big thugs"."""
    rule = passage.book.rule("head_count")
    counts = (it for at in range(noun - 1, max(noun - 4, -1), -1) for it in passage.line.matches(rule, at))
    return next((int(str(it.fills[0][1])) for it in counts), None)
