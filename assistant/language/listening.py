"""A table's phrases as the grammars that hearing works from."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from assistant.language.grammar import INTERRUPTION, Expectation, Grammar, Interpretation
from assistant.language.numbers import spell
from assistant.language.parsing.parser import Parser
from assistant.language.phrases.from_hassil import parse_template
from assistant.language.phrases.lexicon import CALLED, NAMES, Lexicon
from assistant.language.phrases.slots import Constant, ListEntry, Number, Several, kind_of
from assistant.language.phrases.templates import NOTHING, Chain, Choice, Pattern, Slot, Words

MOST_HEARD_IN_A_ROW = 12  # faces of physical dice. Typed, there is no limit

BEFORE_CHECK = """[okay|all right|so|and] [{character}]
  ((make|roll|give me|(go ahead and|i need you to) (make|roll)
  |[i] (need|want|would like|ask) {character} to make) (a|a|an)
  |roll|give me|that's [a]|[can i get|i need|let's have] a)"""
BEFORE_BLOW = "[okay|all right|so|and] ({character} [you|you|that's]|you|that's)"
AFTER_CALL = "[for me|please|as well] ({character}|[{character}])"
LIKEWISE = "([and] {character} you (too|as well)|you (too|as well) {character}|and you {character})"
"""How calls are most often wrapped or repeated. They only help hearing: the dialogue needs none of them."""


def expectation(
    parser: Parser,
    *,
    meaning: Callable[[str, bool], Interpretation | None] = lambda text, addressed: None,
    answers: tuple[Pattern, ...] = (),
    dice_answers: tuple[Pattern, ...] = (),
    question: int | None = None,
    muted: bool = False,
    knows_voices: bool = False,
    in_lesson: bool = False,
) -> Expectation:
    """What hearing is to listen for. `meaning` says what some words would do, addressed or not.

    `answers` are the open question's, and `dice_answers` the open calls'.
    """

    def meaning_in_quiet(text: str, addressed: bool) -> Interpretation | None:
        meant = meaning(text, addressed)
        return meant and replace(meant, interrupts=False)

    def meaning_over_reply(text: str, addressed: bool) -> Interpretation | None:
        meant = meaning(text, addressed)
        if not parser.answers(text, interruptions, addressed=False, spoken=True):
            return meant
        return replace(meant, interrupts=True) if meant and meant.is_answer else INTERRUPTION

    interruptions = (parser.book.rule("interruption"),)
    usual = Expectation(
        open=_commands(parser, addressed=False),
        addressed=_commands(parser, addressed=True),
        pieces=_pieces(parser),
        meaning=meaning_in_quiet,
        names={" ".join(words): respellings for _, words, respellings in parser.lexicon.roster},
        answers=_answers(parser, answers + dice_answers) if answers or dice_answers else None,
        question=question,
        muted=muted,
        knows_voices=knows_voices,
        in_lesson=in_lesson,
    )
    with_interruptions = _answers(parser, answers + dice_answers + interruptions)
    return replace(usual, over_reply=replace(usual, answers=with_interruptions, meaning=meaning_over_reply))


@lru_cache(maxsize=4)
def _commands(parser: Parser, *, addressed: bool) -> Grammar:
    public = [] if addressed else [phrase.pattern for phrase in parser.house]
    concealable: list[Pattern] = []
    for phrases in parser.book.commands:
        (concealable if phrases.can_be_secret else public).extend(
            phrases.addressed if addressed else phrases.open
        )
    secret = Chain((parser.book.rule("secret"), Choice(tuple(concealable))))
    return _grammar(parser.lexicon, [*public, *concealable, secret])


@lru_cache(maxsize=2)
def _pieces(parser: Parser) -> Grammar:
    """Its sentences are a few kinds of wording, each about as common as the next."""
    book, frames = parser.book, parser.book.frames.values()
    cues = [cue for frame in frames for cue in frame.get("cues", ())]
    typed = [cue for it in book.commands for cue in it.entry.get("cues", ())]
    checks = book.parse(it for it in cues if "<check>" in it)
    blows = book.parse(cue for it in frames if it.get("dealt") for cue in it.get("cues", ()))
    details = book.parse(detail for frame in frames for detail in frame.get("details", ()))
    parts = dict.fromkeys(part for it in book.commands for part in it.parts)
    # The marks of talk are here so that an "if" is as easily heard as an "in".
    small = (
        *map(Chain, sorted(book.words("fillers") | book.words("talk"))),
        *map(book.rule, ("correction", "speaker", "yes", "no", "cancel", "interruption", "told_face")),
    )
    before_check, before_blow, after = map(parse_template, (BEFORE_CHECK, BEFORE_BLOW, AFTER_CALL))
    calls = Chain((before_check, Choice(checks), after)), Chain((before_blow, Choice(blows), after))
    kinds = book.parse(cues), book.parse(typed), (*details, parse_template(LIKEWISE)), tuple(parts), small
    return _grammar(parser.lexicon, [calls[0], *calls, *map(Choice, kinds)])


@lru_cache(maxsize=16)
def _answers(parser: Parser, answers: tuple[Pattern, ...]) -> Grammar:
    return _grammar(parser.lexicon, answers)


def _grammar(lexicon: Lexicon, patterns: Iterable[Pattern]) -> Grammar:
    lists: dict[str, tuple[Words, ...]] = {}

    def audible(pattern: Pattern) -> Pattern | None:
        """The pattern with only words and plain lists left, or None if it cannot be said at all."""
        match pattern:
            case Slot():
                return audible_slot(pattern)
            case Choice(items):
                choices = tuple(it for it in map(audible, items) if it is not None)
                return Choice(choices) if choices else None
            case Chain(items):
                links = [audible(item) for item in items]
                return None if None in links else Chain(tuple(it for it in links if it and it != NOTHING))
        return pattern

    def audible_slot(slot: Slot) -> Pattern | None:
        match kind_of(slot):
            case Constant():
                return NOTHING
            case Several(each):
                several: Pattern = each
                for _ in range(MOST_HEARD_IN_A_ROW - 1):
                    several = Chain((each, Choice((several, NOTHING))))
                return audible(several)
            case Number(audible=numbers):
                lists[slot.list] = tuple(tuple(spell(number).split()) for number in numbers)
                return slot
            case ListEntry() if entries := lexicon.entries(NAMES if slot.list == CALLED else slot.list):
                lists[slot.list] = tuple(entries)
                return slot
        return None

    return Grammar(tuple(it for it in map(audible, patterns) if it is not None), lists)
