"""What surrounds a command and says how to take it: "secretly", "this is Jordan", or the wake word."""

from dataclasses import replace

from assistant.dialogue.clauses import Passage
from assistant.dialogue.door import Utterance
from assistant.language.parsing.parser import Parser
from assistant.language.tokens import words_of
from models.sender import Sender


def said_to_renfield(utterance: Utterance, parser: Parser) -> Utterance | None:
    """The clause that goes with a wake word in mid-line, as in "Sorry, say again, Renfield?"."""
    if utterance.addressed or not set(words_of(utterance.text)).intersection(parser.wake_word):
        return None
    passage = Passage(parser, parser.line(utterance.text))
    for at in range(1, len(passage)):
        end = at + len(parser.wake_word)
        if passage.words[at:end] == parser.wake_word and passage.marks[at] and passage.marks[end]:
            sentence = passage.sentence(at)
            words = range(end, sentence.stop) or range(sentence.start, at)
            return replace(utterance, text=passage.text_of(words), addressed=True) if words else None
    return None


def unwrapped(utterance: Utterance, parser: Parser) -> tuple[Utterance, bool]:
    """A line for Renfield without its opening "secret" or "this is Jordan", and whether it was the first."""
    line, is_secret, sender = parser.line(utterance.text), False, utterance.sender
    at = start = parser.past_wake_word(line)
    while utterance.addressed and at < len(line):
        secrecy = [end for end in line.ends("secret_openings", at) if end < len(line)]
        named = [it for it in line.matches(parser.book.rule("introduction"), at) if it.end < len(line)]
        if secrecy:
            at, is_secret = secrecy[-1], True
        elif named and isinstance(name := named[-1].fills[0][1], str) and not line.covered("about_voices"):
            at, sender = max(it.end for it in named), Sender("player", name)
        else:
            break
    if at == start:
        return utterance, False
    return replace(utterance, text=utterance.text[line.tokens[at].start :], sender=sender), is_secret
