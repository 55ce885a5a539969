"""The stretches of a line that stand by themselves as a roll's result. "He has two friends" has none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise

from pydantic import ValidationError

from assistant.dialogue.clauses import Passage, is_third_person
from assistant.dialogue.punctuation import Mark
from assistant.language.parsing.matching import Match
from assistant.language.parsing.readings import fields_of
from assistant.language.phrases.phrasebook import collecting_fields
from assistant.language.references import Mention, Named, Speaker
from models.conversation import DiceAnswer
from models.rolls import Handful

NEAR = 4  # words before a result, within which an "if" governs it
OF_ONE_DIE = 3  # words after "on the" that say which die it was


class Clarity(IntEnum):
    VERDICT = 0  # "passed", "nothing"
    BARE = 1  # "six"
    TOLD = 2  # "I got six"
    COUNTED = 3  # "six successes"


@dataclass(frozen=True)
class ToldRoll:
    own: range  # the result's own words
    span: range  # with "I only got" and "on the Rouse"
    answer: DiceAnswer
    clarity: Clarity = Clarity.BARE
    teller: Mention | None = None
    is_over: bool = True  # its clause says no more

    @property
    def numbers(self) -> tuple[int, ...]:
        return numbers_of(self.answer)


def numbers_of(answer: DiceAnswer) -> tuple[int, ...]:
    """An answer's faces, or its total."""
    return answer.faces or () if answer.total is None else (answer.total,)


def results_in(passage: Passage, mentions: Sequence[Mention], calls: Sequence[Handful]) -> list[ToldRoll]:
    """The longest match of the game's `result` rule at each word."""
    line, rule, found = passage.line, passage.book.rule("result"), list[ToldRoll]()
    for at in range(len(passage)):
        if line.may_match(rule, at):
            longest = sorted(line.matches(rule, at), key=lambda it: (-it.end, len(it.fills)))
            found += [it for match in longest if (it := _result(passage, mentions, at, match))][:1]
    if calls and all(it.takes_verdict for it in calls):  # so it is no die of healing
        found = [it for it in found if not passage.starts(it.own.stop, "sheet_units")]
    if not any(it.total == "successes" for it in calls):
        return found
    faces = _faces_in_a_row(found)
    return [  # one die of a pool is not its result, nor is any part of a list that is a face short
        it
        for it in found
        if (it.answer.hunger_faces or not passage.has(it.span, "about_one_die"))
        and not (it.clarity == Clarity.BARE and it.own.start in faces)
    ]


def _faces_in_a_row(results: Sequence[ToldRoll]) -> set[int]:
    """The words of three or more bare numbers together, unless they only repeat one."""
    pairs = [it for it in results if len(it.numbers) == 2]
    runs = (it for it in pairwise(pairs) if it[1].own.start in it[0].own)
    return {at for a, b in runs if len({*a.numbers, *b.numbers}) > 1 for at in (*a.own, *b.own)}


def _result(passage: Passage, mentions: Sequence[Mention], at: int, match: Match) -> ToldRoll | None:
    try:
        answer = DiceAnswer.model_validate(fields_of(match, collecting_fields(DiceAnswer)))
    except ValidationError:
        return None
    own = range(at, match.end)
    is_list, is_count = len(answer.faces or ()) > 1, passage.has(own, "counted")
    spanned = Mark.SENTENCE if answer.hunger_faces else Mark.CLAUSE if is_list else Mark.NONE
    if max(passage.marks[at + 1 : match.end], default=Mark.NONE) > spanned:
        return None
    having = passage.start_of("having_counts", at) if is_count or answer.is_face else None
    start, is_told, teller = _lead(passage, mentions, at if having is None else having)
    end, is_over, owner = _tail(passage, mentions, match.end)
    is_lone = not (is_count or is_list)
    if (not answer.roll_it and _is_talk(passage, range(start, end), is_told)) or (
        is_lone and _is_no_roll(passage, range(start, end), own, is_told)
    ):
        return None
    is_number = (answer.faces or answer.total is not None) and not passage.has(own, "nothing")
    clarity = Clarity.COUNTED if is_count else Clarity(bool(is_number) * (1 + is_told))
    return ToldRoll(own, range(start, end), answer, clarity, owner or teller, is_over)


def _is_talk(passage: Passage, span: range, is_told: bool) -> bool:
    """Whether it is plainly quoted, asked, supposed, wished for, old or void, or only of the Hunger dice."""
    start, end, sentence = span.start, span.stop, passage.sentence(span.start)
    is_asked = passage.is_asked(start) and not (is_told or passage.follows(sentence.stop, "tags"))
    is_supposed = any(at >= start - NEAR for at in passage.governors(start, start))
    is_supposed = is_supposed or (
        "would" in passage.words[end : end + 2] and not any(passage.written[end : end + 2])
    )
    is_inverted = passage.starts(passage.clause(start).start, "inversions")
    is_of_hunger_dice = passage.starts(end, "of_hunger_dice")
    is_wanted = passage.follows(start, "no_tellers") and not passage.written[start]
    is_void = passage.has(range(end, end + 2 * NEAR), "void_dice")
    is_void = is_void or (passage.starts(end, "past_times") and not passage.written[end])
    is_unreal = is_asked or is_supposed or is_inverted or is_wanted or passage.is_quoted(start)
    return is_unreal or is_void or is_of_hunger_dice


def _is_no_roll(passage: Passage, span: range, own: range, is_told: bool) -> bool:
    """As in "the bell strikes three", "page six", "my Wits's two", "one, please", "I failed my exam"."""
    start = span.start
    has_verb = is_third_person(passage.word(start - 1)) and not (is_told or passage.marks[start])
    is_label = passage.follows(start, "nouns_before_numbers") and not passage.written[start]
    is_begged = passage.word(span.stop) == "please" and not is_told
    has_object = passage.has(span.stop, "possessives", "determiners") and not passage.has(
        span.stop + 1, "terms", "checks"
    )
    has_object = has_object and not (passage.written[span.stop] or passage.is_number(own.stop - 1))
    is_rating = passage.word(start - 2) == "my" and passage.word(start - 1).endswith("'s")
    return has_verb or is_rating or is_label or is_begged or has_object or passage.has(own, "no_results")


def _lead(passage: Passage, mentions: Sequence[Mention], at: int) -> tuple[int, bool, Mention | None]:
    """Where "Debs has only got" starts, whether it has such a verb, and whom it names."""
    is_told, words = False, passage.words
    while not passage.marks[at]:
        telling = passage.start_of("tellings", at)
        is_known_voice = any(it.is_a(Speaker) and it.names and it.end == at - 1 for it in mentions)
        if (
            telling is None
            and is_known_voice
            and words[at - 1].endswith("ed")
            and not passage.has(at - 1, "wishes")
        ):
            telling = at - 2  # "I scraped two"
        start = passage.start_of("before_results", at) if telling is None else telling
        is_described = at > 1 and words[at - 2] in ("a", "an", "more") and not passage.marks[at - 1]
        if start is None and is_described and not passage.has(at - 1, "nouns_before_numbers"):
            start = at - 2  # "a modest five"
        if start is None:
            break
        at, is_told = start, is_told or telling is not None
    ends = (at, at + 1) if words[at].endswith("'s") else (at,)
    may_be_object = is_told or not passage.is_punctuated
    teller = next((it for it in mentions if it.end in ends and (it.role != "object" or may_be_object)), None)
    if teller is None or (
        passage.written[at] and teller.end == at and teller.start != passage.sentence(at).start
    ):
        return at, is_told, None
    return (
        min(teller.start, at),
        is_told,
        teller if passage.written[teller.end] else replace(teller, role="subject"),
    )


def _tail(passage: Passage, mentions: Sequence[Mention], at: int) -> tuple[int, bool, Mention | None]:
    """Where "on the Rouse" or "for Jordan" ends, whether its clause does, and whom it names."""
    while not (passage.marks[at] or passage.starts(at, "of_hunger_dice")):
        person = next((it for it in mentions if it.start == at + 1 and it.role != "owner"), None)
        if person and passage.word(at) in ("for", "from"):
            return person.end, True, person if person.is_a(Named, Speaker) else None
        if end := passage.end_of("on_the_die", at):
            stop = next(filter(passage.is_break, range(end, end + OF_ONE_DIE + 1)), None)
            return stop or at, bool(stop), None
        if not (end := passage.end_of("after_results", at)):
            break
        at = end
    return at, passage.is_break(at), None
