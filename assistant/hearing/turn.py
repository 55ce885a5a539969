"""One person's speech so far: its words, what they would do, and how long a pause would end it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from assistant.hearing.attention import Attention, Understood
from assistant.hearing.decision import Decision, decide
from assistant.hearing.engines.base import Transcript
from assistant.hearing.grammar.graph import WordGraph
from assistant.hearing.punctuation import is_hedge, joined
from assistant.hearing.respelling import Rival, respelled
from assistant.hearing.segmenter import Stretch
from assistant.hearing.speakers.embedding import Embedding
from assistant.hearing.vocabulary import Bias, Vocabulary
from assistant.language.tokens import words_of

CLOSED, WHOLE, USUAL, UNFINISHED = 9, 14, 29, 45
"""The frames of quiet that end a turn: after a question or an answer that cannot go on, a plain phrase,
anything else, and half a command. Raising one delays its reply; lowering it cuts people off."""

GAME_WORDS = 7.0
"""The gain above which a stretch has enough of the table's words to be read before its turn is over."""

TRAILING_NAME = 0.5
"""The log odds against a name after a breath ending the sentence before it, and not opening the next."""


@dataclass(frozen=True, eq=False)
class Part:
    """A stretch of speech in words. Its candidates come best first."""

    stretch: Stretch
    candidates: Sequence[Rival]
    gain: float  # that the best one has from the table's words
    voice: Embedding | None = None

    @property
    def text(self) -> str:
        return self.candidates[0].text


def part_of(stretch: Stretch, transcripts: Sequence[Transcript], bias: Bias) -> Part:
    """Put transcripts into the table's spelling, and rank them with the bias."""
    rivals = respelled(transcripts, bias)
    return Part(stretch, rivals, rivals[0].score - rivals[0].fit)


@dataclass
class Turn:
    """`parts` are the stretches after which the speaker went on."""

    began: float
    attention: Attention
    vocabulary: Vocabulary
    parts: list[Part] = field(default_factory=list)
    acts_since: float | None = None  # when its words first came to hold a command
    goes_on: bool = False  # its command has been handed over, and the rest is no answer to that
    _known: dict[str, Understood] = field(default_factory=dict, init=False)

    def understand(self, text: str) -> Understood:
        """What some words would do. A pause and the end of the turn ask of the same ones."""
        if text not in self._known:
            self._known[text] = self.attention.understand(text)
        return self._known[text]

    def attend(self, began: float, attention: Attention) -> None:
        self.began, self.attention, self._known = began, attention, {}

    def clear(self) -> None:
        """Its words have been handed over, though the speaker may go on."""
        self.parts, self.acts_since, self._known = [], None, {}

    @property
    def text(self) -> str:
        return self._written(self.parts)

    def holds_command(self, *more: Part) -> bool:
        """A quick look at the likeliest words, in a speech. Their rivals can wait for its end."""
        parts = [*self.parts, *more]
        has_game_words = sum(part.gain for part in parts[-2:]) > GAME_WORDS
        return has_game_words and self.understand(self._written(parts)).meaning is not None

    def decide(self, *more: Part) -> Decision:
        """What the turn comes to, were it to end after `more`."""
        parts = [*self.parts, *more]
        key = max(parts, key=lambda part: part.gain)  # where a command is, if there is one
        first = key.candidates[0]
        candidates = [first._replace(text=self._written(parts))]
        meaning = self.understand(candidates[0].text).meaning
        if meaning and meaning.lacks_name:
            run_on = first._replace(text=self._written(parts, names_trail=True))
            if run_on not in candidates:
                candidates.append(run_on._replace(score=first.score - TRAILING_NAME))
        for part in parts:
            best, *rivals = part.candidates
            if part is key or part.gain > GAME_WORDS or len(part.text.split()) == 1:  # perhaps a name
                candidates += [
                    Rival(
                        first.score + it.score - best.score,
                        self._written(parts, {part: it.text}),
                        first.fit + it.fit - best.fit,
                        it.is_bold or (first.is_bold and part is not key),
                    )
                    for it in rivals
                ]
        return decide(sorted(candidates, key=lambda it: -it.score), self.understand, key.stretch.clarity)

    def _written(
        self, parts: Sequence[Part], instead: Mapping[Part, str] = {}, *, names_trail: bool = False
    ) -> str:
        texts = [text for it in parts if (text := instead.get(it, it.text))]
        return joined(texts, self.vocabulary, names_trail=names_trail)

    def pause_after(self, last: Part, plain: Sequence[WordGraph]) -> int:
        """The frames of quiet that end the turn. `plain` are the plain phrases and the awaited answers."""
        if self.acts_since is not None or (self.parts and not self.holds_command(last)):
            return USUAL
        understood, certainty = self.decide(last)
        meaning, words = understood.meaning, words_of(understood.text)
        following = {word for graph in plain for word in graph.words_after(words)}
        if meaning is None:
            return UNFINISHED if len(words) > 1 and (following or is_hedge(understood.text)) else USUAL
        is_list = words[-1] in following  # faces are read out one at a time, and the first is a count too
        if meaning.is_cut_short or (is_list and len(words) < 3):
            return UNFINISHED
        is_plain = any(graph.accepts(words) for graph in plain)
        if certainty != "sure" or meaning.is_open_ended or is_list or not is_plain:
            return USUAL
        return CLOSED if (meaning.is_query or meaning.is_answer) and not following else WHOLE
