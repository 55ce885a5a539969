"""The roll that a line tells, among whatever else the player says: "Oh no. That's a two."."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from assistant.dialogue.clauses import Passage
from assistant.dialogue.door import Act, Context
from assistant.dialogue.state import JUST_NOW, DialogueState
from assistant.dialogue.told_rolls import Clarity, ToldRoll, numbers_of
from assistant.language.references import Described, Mention, Named, Pronoun, Speaker
from assistant.language.tokens import words_of
from models.conversation import Correct, DiceAnswer
from models.rolls import Handful
from models.sender import Sender

FLAVOURS = ("critical", "messy", "bestial")


def answers_among(
    passage: Passage,
    mentions: Sequence[Mention],
    results: Sequence[ToldRoll],
    sender: Sender,
    state: DialogueState,
    context: Context,
) -> list[ToldRoll]:
    """The results that answer the open calls: one for each player who is named, or else one for the line."""
    waiting = {it.who for it in context.calls if it.who}
    theirs = waiting.difference(it.name for it in context.table.players) if context.table else set()
    named = [
        name
        for it in mentions
        if len(results) == 1 and _is_beside(passage, it, results[0])
        for name in it.names
    ]
    owned = [it for one in results if (it := _owned(one, named, sender, waiting, theirs))]
    if names := {it.answer.character for it in owned} - {None}:  # "I passed, Jordan failed"
        rest = sender.character if sender.character in waiting else names.pop() if len(names) == 1 else None
        owned = [
            it
            if _is_told_apart(passage, it, sender)
            else replace(it, answer=it.answer.replace(character=rest))
            for it in owned
        ]
    options = (
        _options(passage, list(own), context) for _, own in groupby(owned, lambda it: it.answer.character)
    )
    answers = filter(None, (next((it for it in own if context.takes(it.answer)), None) for own in options))
    return [it for it in answers if not is_echo(it.answer, sender, state, is_bare=it.clarity < Clarity.TOLD)]


def _is_told_apart(passage: Passage, result: ToldRoll, sender: Sender) -> bool:
    """It has a name; or it is the "I" of an unknown voice that has just told someone else's."""
    says_i = passage.has(result.span, "me") and not sender.character
    return bool(result.answer.character) or says_i


def _is_beside(passage: Passage, name: Mention, result: ToldRoll) -> bool:
    """As in "a two, that's Elena" and "Elena comes in with two"."""
    is_before = name.leads and passage.sentence(result.own.start).start <= name.start < result.span.start
    is_after = name.role != "subject" and name.start - result.span.stop in (0, 1)
    is_called = name.role == "called" and passage.word(name.start - 1) != "for"
    return name.is_a(Named) and (is_after or (is_before and not is_called))


def _owned(
    result: ToldRoll, named: Sequence[str], sender: Sender, waiting: set[str], theirs: set[str]
) -> ToldRoll | None:
    """The result with the name that was said for it; or None if it is not the speaker's to tell.

    `theirs` are those of the `waiting` whose dice the Storyteller rolls.
    """
    teller, names = result.teller, tuple[str, ...]()
    if teller and teller.is_a(Speaker, Pronoun, Described) and len(theirs) == 1 and not sender.character:
        names = tuple(theirs)  # "he got three"
    elif teller is None or teller.is_a(Speaker):
        if sender.role != "unknown":
            return result if sender.character in waiting else None
        if not waiting.intersection(names := tuple(named)):
            return result
    elif isinstance(teller.reference, Named):
        is_order = teller.role == "called" and sender.role == "storyteller" and result.clarity < Clarity.TOLD
        names = () if is_order else teller.reference.owners
    elif teller.is_a(Pronoun) and not sender.character and result.clarity == Clarity.COUNTED:
        names = teller.fits
    name = next((it for it in names if it in waiting), None)
    return replace(result, answer=result.answer.replace(character=name)) if name else None


def _options(passage: Passage, results: list[ToldRoll], context: Context) -> Iterator[ToldRoll]:
    """What one player's results may come to, likeliest first. Of two as clear, the later wins."""
    span = range(results[0].span.start, results[-1].span.stop)
    if any(it.count == 2 and it.total != "successes" for it in context.calls):
        yield from (it for it in results if len(it.numbers) > 1)
        singles = [it for it in results if it.answer.faces and len(it.numbers) == 1]
        for first, second in pairwise(singles[:2]):
            if not passage.has(range(first.span.stop, second.span.start), "apologies"):
                yield ToldRoll(
                    span, span, first.answer.replace(faces=first.numbers + second.numbers), Clarity.TOLD
                )

    names = {word for it in context.calls for word in words_of(it.label or it.purpose)}

    def rank(it: ToldRoll) -> tuple[int, bool, bool, int]:
        is_correction = passage.has(range(it.span.start - 2, it.span.start), "apologies")
        if it.clarity < Clarity.COUNTED and passage.starts(it.span.start - 1, "own_scores"):
            return Clarity.VERDICT, True, False, it.span.start  # "eleven, and I've got a fifteen"
        is_named = not names.isdisjoint(map(passage.word, it.span))  # "six on the health die"
        return Clarity.COUNTED if is_correction else it.clarity, bool(it.numbers), is_named, it.span.start

    for it in sorted([it for it in results if it.clarity] or results, key=rank, reverse=True):
        if any(call.total == "successes" for call in context.calls):
            yield replace(it, span=span, answer=it.answer.replace(**_flavours(passage)))
        elif it.answer.total == 1 and it.clarity == Clarity.COUNTED:  # "the Rouse is a success"
            yield replace(it, span=span, answer=it.answer.replace(total=None, passed=True))
        yield replace(it, span=span)
        if len(it.numbers) > len(set(it.numbers)) == 1:  # "four, four exactly"
            yield replace(it, span=span, answer=it.answer.replace(faces=it.numbers[:1]))


def _flavours(passage: Passage) -> dict[str, bool]:
    """ "Messy" and the like, wherever they stand, unless denied. A messy roll is a critical one already."""

    def is_stated(at: int) -> bool:
        start = next((n for n in range(at, at - 3, -1) if passage.written[n]), at - 3)
        return not (passage.is_asked(at) or passage.has(range(start, at), "denials"))

    found = [it for it in FLAVOURS if any(map(is_stated, passage.covered(it)))]
    return dict.fromkeys(["messy"] if "messy" in found else found, True)


def is_echo(answer: DiceAnswer, sender: Sender, state: DialogueState, *, is_bare: bool) -> bool:
    """Whether a number only repeats the one just told, or answers someone's "how many?"."""
    if answer.character or sender.character or not (numbers := numbers_of(answer)):
        return False
    if is_bare and state.number_asked == state.line - 1:
        return True
    is_storyteller = sender.role == "storyteller"
    told = state.answer(JUST_NOW + 1 if is_storyteller else 1)
    return told is not None and numbers_of(told) == numbers and (is_storyteller or is_bare)


def corrected_answer(
    passage: Passage, results: Sequence[ToldRoll], sender: Sender, state: DialogueState
) -> Correct | None:
    """For "no, wait, three successes", just after an answer."""
    told, is_theirs = state.answer(), sender.role == "unknown" or sender.character in state.addressee
    if not (told and is_theirs):
        return None
    if not passage.covered("second_thoughts"):
        return _with_second_die(passage, results, told, state)
    own = [it for it in results if it.clarity and not (it.teller and it.teller.is_a(Named))]
    fields: dict[str, object] = {it: True for it in _flavours(passage) if not getattr(told, it)}
    best = max(own, key=lambda it: (it.clarity == Clarity.COUNTED, it.span.start), default=None)
    if best and best.numbers[0] not in numbers_of(told):
        fields |= {"number": best.numbers[0], "field": None if best.answer.faces else "successes"}
    return Correct.model_validate(fields) if fields else None


def _with_second_die(
    passage: Passage, results: Sequence[ToldRoll], told: DiceAnswer, state: DialogueState
) -> Correct | None:
    """Someone with one d20 tells "three", and then "and a nineteen", which may be the one that counts."""
    call = state.recall(state.half_told, JUST_NOW)
    seconds = [it for it in results if passage.follows(it.own.start, "second_dice") and it.answer.faces]
    if not (call and told.faces and seconds):
        return None
    kept = (min if call.keeps_lowest else max)(*told.faces, *seconds[0].numbers)
    return None if kept in told.faces else Correct(number=kept)


def half_told(acts: Sequence[Act], context: Context) -> Handful | None:
    """The call for two dice that these acts answer with one face, as if it were the one to keep."""
    answers = (it.command for it in acts if isinstance(it.command, DiceAnswer))
    told = next((it for it in answers if len(it.faces or ()) == 1), None)
    calls = [it for it in context.calls if told and told.character in (None, it.who)]
    return calls[0] if len(calls) == 1 and calls[0].keeps_one and calls[0].count == 2 else None
