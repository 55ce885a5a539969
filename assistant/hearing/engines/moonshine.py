"""Moonshine (Jeffries and others, 2024), with a beam search that is biased toward the table's words."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from assistant.audio.files import read_all
from assistant.audio.samples import RATE, Samples
from assistant.hearing.engines.base import Transcript
from assistant.hearing.inference import load_network
from assistant.hearing.vocabulary import Bias, written_words
from assistant.language.numbers import NUMBER_WORDS
from assistant.language.phrases.templates import Words

START, END = "<s>", "</s>"

LEVEL = 0.03
"""The amplitude to which speech is scaled, whatever the microphone's gain."""

BEAMS = {1.1: (14, 9.0), 2.6: (12, 9.0), 5.0: (6, 7.0), math.inf: (3, 4.0)}
"""For speech up to so many seconds: the hypotheses that are followed, and how many nats behind the best one
may fall. Short speech has little context, and a wide search of it costs little. The last is for any speech
that is part of a long one."""

NARROWEST, PER_DOUBT = 4.5, 4.0
"""Clear speech needs no such margin. It starts at the first figure, and grows with the best one's cost."""

SETTLED = 2.0
"""The search stops once a finished hypothesis is this far ahead of all that go on."""

SHORT = 2.0
"""Seconds. The model heard little speech this short in training, and does better with silence after it."""

REACH = 5.0
"""How much further behind a token is looked at, if it spells one of the table's words."""

AFTERTHOUGHT = 1.5
"""How far behind one may be where the model would stop and has written enough. The bias would add words."""

SURE = 0.2
"""A word that costs less than this has too little to gain to be looked up."""

FORGIVEN = 0.85
"""The most of a word's cost that the bias takes back. Above 1, the search would add words for their gain."""

SLOWEST, FASTEST, PER_LETTER = 11, 24, 0.35
"""Letters a second that people speak, and the cost of each letter too few. The model is apt to end early."""

SLOWEST_IF_HELD = 3
"""With the talk button, asking for more would make the model fill a noisy silence by repeating itself."""

FACE = 0.25
"""The fewest seconds in which a face is read out."""

MARK = 1.5
"""What a comma or a full stop is forgiven. The model leaves them out half the time, and they help."""

SILENCE = 3.0
"""The further cost of writing nothing at all, which the model is apt to do for a lone word."""

CUE, LONE_WORD, NO_DOUBT, CUED = " Number", 1.3, -0.7, 1.5
"""The model hears a lone word badly. So where a number is awaited, and speech of at most so many seconds is
not surely one, it listens again with a recording of this word in front. The cue would make a number of a
remark, so what it then finds pays the last figure, and more if the first hearing was sure of another word."""


class _Hypothesis(NamedTuple):
    rank: float  # the score with the bias
    score: float
    text: str
    token: int
    parent: int
    before: Words = ()  # its finished words
    begun: str = ""  # and the one that may go on
    began: tuple[float, float] = (0.0, 0.0)  # the rank and the score before that one


class Moonshine:
    """Loads a folder that `renfield setup` made. Its work grows with the length of the speech."""

    takes_dictation = True

    def __init__(self, folder: Path) -> None:
        self.name = f"Moonshine {folder.name}"
        self._encoder, self._decoder = (load_network(folder / f"{it}.onnx") for it in ("encoder", "decoder"))
        self._tokens: list[str] = json.loads((folder / "tokens.json").read_bytes())
        self._cue = np.pad(_scaled(read_all(Path(__file__).with_name("number.opus"))), (RATE // 10, 0))
        self._audio_names = [it.name for it in self._encoder.get_outputs()]
        self._past_names = [it.replace("audio", "past") for it in self._audio_names]

    def transcribe(self, samples: Samples, bias: Bias) -> list[Transcript]:
        """The hypotheses that came to an end."""
        scaled, seconds = _scaled(samples), len(samples) / RATE
        found = self._decode(scaled, _Search(self._tokens, bias, seconds), [START])
        if not (bias.awaits_number and seconds < LONE_WORD):
            return found
        score, text = max(((it.score, it.text) for it in found if it.text), default=(-math.inf, ""))
        if _is_number(text) and score > NO_DOUBT:
            return found
        cued = self._decode(np.append(self._cue, scaled), _Search(self._tokens, bias, seconds), [START, CUE])
        doubt = 2 * math.log1p(-math.exp(min(-0.01, score)))
        return found + [it._replace(score=it.score + doubt - CUED) for it in cued if _is_number(it.text)]

    def _decode(self, samples: Samples, search: "_Search", opening: list[str]) -> list[Transcript]:
        padded = np.pad(samples, (0, RATE // 2 * (len(samples) < SHORT * RATE)))
        encoded = self._encoder.run(None, {"samples": padded[None, None]})
        audio, past = dict(zip(self._audio_names, encoded, strict=True)), [it[:, :, :0] for it in encoded]
        for position in range(int(search.seconds * FASTEST / 2) + 4):
            given = [self._tokens.index(it) for it in opening[position : position + 1]]
            step = {
                "tokens": np.array(given or [it.token for it in search.beam])[:, None],
                "positions": np.full((len(search.beam), 1), position),
                "parents": np.array([it.parent for it in search.beam]),
            }
            scores, choices, *past = self._decoder.run(
                None, step | audio | dict(zip(self._past_names, past, strict=True))
            )
            if position + 1 >= len(opening) and not search.advance(scores.tolist(), choices.tolist()):
                break
        return search.transcripts()


class _Search:
    """The beam for one stretch of speech."""

    def __init__(self, tokens: list[str], bias: Bias, seconds: float) -> None:
        self._tokens, self._bias, self.seconds = tokens, bias, seconds
        length = math.inf if bias.is_in_speech else seconds
        self._width, self._widest = next(beam for longest, beam in BEAMS.items() if length <= longest)
        self._margin = self._widest
        self.beam = [_Hypothesis(0.0, 0.0, "", 0, 0)]
        self._ended: dict[Words, _Hypothesis] = {}

    def advance(self, scores: list[list[float]], choices: list[list[int]]) -> bool:
        """Take each hypothesis's likeliest next tokens, and say whether any is still going."""
        going: dict[tuple[Words, str], _Hypothesis] = {}
        doubt = -max(it.score + row[0] for it, row in zip(self.beam, scores, strict=True))
        self._margin = min(self._widest, NARROWEST + PER_DOUBT * doubt)
        extensions = sorted(self._extensions(scores, choices), reverse=True)
        best = max(it.rank for it in (extensions[0], *self._ended.values()))
        unbiased = max(extensions, key=lambda it: it.score)
        for new in extensions:
            key, is_over = (new.before, new.begun), self._tokens[new.token] == END
            has_room = len(going) < self._width
            if new.rank < best - self._margin or not (has_room or is_over or key in going or new is unbiased):
                continue
            words = written_words(new.text)
            if (once := self._said_once(words)) is not None:
                self._end(new._replace(text=_first_words(new.text, once)))
            elif is_over:
                self._end(new)
            elif len(" ".join(words)) <= FASTEST * self.seconds:
                going[key] = _merged(new, going.get(key))
        self.beam = list(going.values())
        ended = max((it.rank for it in self._ended.values()), default=-math.inf)
        return any(it.rank > ended - SETTLED for it in self.beam)

    def transcripts(self) -> list[Transcript]:
        best = sorted(self._ended.values(), reverse=True)[: self._width + 3]
        return [Transcript(it.text.strip(), it.score) for it in best if it.rank > best[0].rank - self._margin]

    def _extensions(self, scores: list[list[float]], choices: list[list[int]]) -> Iterator[_Hypothesis]:
        best = max(it.rank + row[0] for it, row in zip(self.beam, scores, strict=True))
        near, bias = self._margin - 1, self._bias
        for parent, old in enumerate(self.beam):
            finished = (*old.before, old.begun) if old.begun else old.before
            closed = self._rank(old.began, old.score, old.before, old.begun, is_whole=True), old.score
            is_done = self._tokens[choices[parent][0]] == END and not self._too_short(finished)
            for cost, token in zip(scores[parent], choices[parent], strict=True):
                if is_done and cost < scores[parent][0] - AFTERTHOUGHT:
                    break
                if (behind := best - old.rank - cost) > self._margin + REACH and cost < scores[parent][0]:
                    break
                piece, score = self._tokens[token], old.score + cost
                letters = piece.lstrip().lower()
                if piece == END or not (letters.isalnum() or (letters == "'" and old.begun)):
                    if behind <= near or piece == END or cost == scores[parent][0]:
                        eased = min(0.0, cost + MARK) if piece in ",.?" and old.begun else cost
                        text, ranked = old.text + piece * (piece != END), (closed[0] + eased, score)
                        yield _Hypothesis(*ranked, text, token, parent, finished, "", ranked)
                    continue
                goes_on = piece[0] != " "
                before, begun = (old.before, old.begun + letters) if goes_on else (finished, letters)
                if behind <= near or cost == scores[parent][0] or bias.wants(begun):
                    began = old.began if goes_on else closed
                    rank = self._rank(began, score, before, begun)
                    yield _Hypothesis(rank, score, old.text + piece, token, parent, before, begun, began)

    def _rank(
        self, began: tuple[float, float], score: float, before: Words, word: str, *, is_whole: bool = False
    ) -> float:
        """The rank after a word, from the rank and the score before it."""
        cost = began[1] - score
        is_new = cost > SURE and (word not in before or word in NUMBER_WORDS)
        gain = self._bias.hope(before, word, is_whole=is_whole) if is_new else 0.0
        return began[0] - cost + min(gain, FORGIVEN * cost)

    def _end(self, new: _Hypothesis) -> None:
        words = written_words(new.text)
        cost = self._too_short(words) * PER_LETTER + (0 if words else SILENCE)
        new = new._replace(rank=new.rank - cost, score=new.score - cost)
        self._ended[words] = _merged(new, self._ended.get(words))

    def _too_short(self, words: Words) -> float:
        """By how many letters. Faces are read out slowly, so a number counts as a long word."""
        letters = sum(
            8 * len(it) if it.isdecimal() else 8 if it in NUMBER_WORDS else len(it) + 1 for it in words
        )
        return max(0.0, (self.seconds - 0.6) * (SLOWEST_IF_HELD if self._bias.is_held else SLOWEST) - letters)

    def _said_once(self, words: Words) -> int | None:
        """How many words there are, if the model has begun to go round in a circle, as it often does."""
        if NUMBER_WORDS.keys() >= {*words[-2:]} or "".join(words[-2:]).isdecimal():  # faces do repeat
            is_too_many = len(words) > max(1, (self.seconds - 0.6) / FACE) and words[-1] in words[:-1]
            return len(words) - 1 if is_too_many else None
        for length in range(1, len(words) // 2 + 1):
            count, last = len(words) - length, words[-length:]
            if words[-3 * length :] == last * 3:  # people say "come on, come on", but seldom thrice
                return count - length
            if last == words[:length] and length >= min(count, 3) and not self._too_short(words[:count]):
                return count
        return None


def _scaled(samples: Samples) -> Samples:
    return samples * np.float32(LEVEL / (samples.std() + 1e-9))


def _is_number(text: str) -> bool:
    return len(words := written_words(text)) == 1 and (words[0] in NUMBER_WORDS or words[0].isdecimal())


def _first_words(text: str, count: int) -> str:
    while len(written_words(text)) > count:
        text = text[:-1]
    return text


def _merged(one: _Hypothesis, other: _Hypothesis | None) -> _Hypothesis:
    """Hypotheses that differ only in marks and capitals are one, with the odds of both."""
    if other is None:
        return one
    best = max(one, other, key=lambda it: it.score + MARK * sum(map(it.text.count, ",.?")))
    more = math.log1p(math.exp(-abs(one.score - other.score)))
    began = best.began[0] + more, best.began[1] + more
    return best._replace(rank=max(one, other).rank + more, score=best.score + more, began=began)
