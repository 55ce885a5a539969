"""The dialogue's one door. Typed lines, the page and hearing all come through it."""

from dataclasses import replace

from assistant.dialogue import wrappings
from assistant.dialogue.clauses import Passage
from assistant.dialogue.dice_answers import half_told
from assistant.dialogue.door import Act, Context, Understanding, Utterance
from assistant.dialogue.inside_lines import LineSearch
from assistant.dialogue.mentions import mentions_in
from assistant.dialogue.noting import noting
from assistant.dialogue.questions import answer_to
from assistant.dialogue.secrecy import is_secret_anywhere, least_doubt
from assistant.dialogue.state import DialogueState
from assistant.dialogue.whole_lines import of_reading, whole_answer
from assistant.language.parsing.matching import QUOTES
from assistant.language.parsing.parser import Parser
from assistant.language.parsing.readings import Reading
from assistant.language.parsing.unused_words import Unused, unused
from assistant.language.phrases.lexicon import NAMES
from assistant.language.references import Mention, Speaker
from assistant.language.tokens import words_of
from models.commands import Amend, Personal, Reveal
from models.conversation import COMMANDS, VOICE_COMMANDS, DiceAnswer, Help

PASSES_WORDS_OVER = 1.0  # a whole line's reading that costs this much may have missed a second command


def interpret(
    utterance: Utterance, state: DialogueState, context: Context
) -> tuple[Understanding, DialogueState]:
    """What a line does, given the conversation so far and the table; and the conversation after it.

    It is pure, so hearing may call it on each of its transcripts, from any thread.

    >>> _, state = interpret(Utterance("Debs, give me a Rouse check."), DialogueState(), context)
    >>> understood, state = interpret(Utterance("Jordan, you too."), state, context)
    >>> understood.acts[0].command
    Rouse(character='Jordan')
    """
    aside = wrappings.said_to_renfield(utterance, context.parser)
    if aside and (found := interpret(aside, state, context))[0].acts:
        return found
    wants_name = context.question and context.question.missing == "name"  # which may well be "Secret Sam"
    bare, is_secret = (utterance, False) if wants_name else wrappings.unwrapped(utterance, context.parser)
    state, passage = state.next_line(bare.at), _passage(bare, context.parser)
    mentions = mentions_in(passage, bare.sender, state, context.table) if context.table else []
    understood, mentions = _understood(bare, passage, mentions, state, context)
    commands = [it.command for it in understood.acts]
    if (commands or understood.unused) and not any(
        it.secret or isinstance(it, Reveal | Help) for it in commands
    ):
        is_loose = (understood.cost or understood.unused) and not understood.has_text
        is_someones = all(hasattr(it, NAMES) and not isinstance(it, COMMANDS) for it in commands)
        doubt = least_doubt(utterance, only_listed=not (is_loose and is_someones))
        is_secret = is_secret or is_secret_anywhere(passage, doubt)
    understood = _as_wrapped(understood, bare, utterance, is_secret)
    if context.table and not any(it.command.secret for it in understood.acts):
        state = noting(state, passage, mentions, bare, context.table)
    state = state.after(understood.acts, is_declared=bool(bare.sender.character))
    if commands:
        call = half_told(understood.acts, context)
        state = replace(state, half_told=state.now(call) if call else None)
    if context.question and context.question.missing == NAMES and any(it.answers for it in understood.acts):
        state = replace(state, addressed=None)  # a name that answers "Who?" is said to Renfield, not to them
    return understood, state


def _passage(utterance: Utterance, parser: Parser) -> Passage:
    """The line without its wake word, and with any house phrase written out."""
    line = parser.line(utterance.text)
    if utterance.addressed and (start := parser.past_wake_word(line)):
        line = parser.line(line.text, line.tokens[start:])
    written_out = next(filter(None, (it.applied(line) for it in parser.house)), None)
    return Passage(parser, parser.line(line.text, written_out[0]) if written_out else line)


def _understood(
    utterance: Utterance, passage: Passage, mentions: list[Mention], state: DialogueState, context: Context
) -> tuple[Understanding, list[Mention]]:
    """An answer comes before a command, and a line that is all one thing before a search inside it."""
    parser, text, addressed = context.parser, utterance.text, utterance.addressed
    reading = parser.read(text, addressed=addressed, spoken=utterance.spoken)
    left_over = unused(parser, text) if addressed and not reading else None
    told = whole_answer(utterance, passage, state, context)
    is_own_call = told and any(it.who == utterance.sender.character for it in context.calls)
    if context.question and not (utterance.is_doubtful or is_own_call):
        is_command = _is_command(text, reading, left_over)
        told = answer_to(context.question, utterance, state, parser, is_command=is_command) or told
    if told:
        return Understanding((told,)), mentions
    stands = reading is not None and _needs_no_speaker(reading, utterance, mentions)
    acts: tuple[Act, ...] = ()
    if context.table and len(passage) and not (reading and stands and reading.cost < PASSES_WORDS_OVER):
        search = LineSearch(utterance, passage, mentions, state, context)
        acts, mentions = search.acts(search.findings()), search.mentions
    if len(acts) > stands and not _drops_words(acts, left_over, parser):
        return Understanding(acts, cost=PASSES_WORDS_OVER, is_among_talk=True), mentions
    if reading and (stands or addressed):
        return of_reading(reading, utterance, state, context), mentions
    if (
        addressed
        and not left_over
        and (told := whole_answer(utterance, passage, state, context, loosely=True))
    ):
        return Understanding((told,)), mentions
    return Understanding(unused=left_over), mentions


def _is_command(text: str, reading: Reading | None, left_over: Unused | None) -> bool:
    """Whether a line is too like a command to be kept as free text. "Fred" is no mistyped "feed"."""
    if text.lstrip().startswith(tuple(QUOTES)):
        return False
    if reading:
        return bool(reading.command.names) or reading.heard == " ".join(words_of(text))
    return bool(left_over and left_over.command.names)


def _needs_no_speaker(reading: Reading, utterance: Utterance, mentions: list[Mention]) -> bool:
    """A whole line's reading passes "me" over, which a known player may have meant."""
    says_i = utterance.sender.character and any(it.reference == Speaker() for it in mentions)
    return not says_i or reading.has_text or isinstance(reading.command, VOICE_COMMANDS)


def _drops_words(acts: tuple[Act, ...], left_over: Unused | None, parser: Parser) -> bool:
    """A name, as in "to spot Jordan", is asked about. Any other word that matters is refused by name."""
    if left_over is None or len(acts) > 1:
        return False
    command = acts[0].command
    lacks_name = isinstance(command, Personal) and not (command.names or command.everyone)
    if acts[0].is_sure and command != left_over.command and not lacks_name:
        return False
    return not all(words_of(it) in parser.lexicon.entries(NAMES) for it in left_over.phrases)


def _as_wrapped(
    understood: Understanding, bare: Utterance, said: Utterance, is_secret: bool
) -> Understanding:
    """The acts, with what was taken off the line put back: its secrecy, and the name that it gave."""
    acts, left_over = [], understood.unused
    for act in understood.acts:
        command = act.command.replace(secret=True) if is_secret else act.command
        is_for_one = isinstance(command, DiceAnswer | Personal | Amend) and not getattr(
            command, "everyone", False
        )
        if is_for_one and bare.sender != said.sender:
            command = command.replace(character=getattr(command, NAMES) or bare.sender.character)
        acts.append(replace(act, command=command, is_sure=act.is_sure and not said.is_doubtful))
    if left_over and is_secret:
        left_over = left_over._replace(command=left_over.command.replace(secret=True))
    return replace(understood, acts=tuple(acts), unused=left_over, heard=understood.heard * (bare == said))
