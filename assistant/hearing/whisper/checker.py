"""The checker's parts, put together."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from assistant.hearing.graph import WordGraph
from assistant.hearing.pronounce import Respellings
from assistant.hearing.sound import Samples
from assistant.hearing.whisper.decoder import Decoder, TokenTree
from assistant.hearing.whisper.encoder import Encoder
from assistant.hearing.whisper.search import Reading, Vocabulary, search
from assistant.hearing.whisper.spelling import Speller, Tokens

COMMON_TOKENS = 20_000
"""Tokens are numbered by frequency, and only English ones below this compete. Raising it costs time."""

START = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")
STOPS = (".", "!", "?", "<|endoftext|>")


class Checker:
    """Finds the sentences of a grammar that Whisper hears best in an utterance."""

    def __init__(self, folder: Path) -> None:
        threadpool_limits(1, "blas")  # the matrices are small: more threads only spin
        self._encoder = Encoder(folder)
        self._decoder = Decoder(folder)
        self._speller = Speller(folder)
        name = self._speller.tokenizer.id_to_token
        self._common = {
            token for token in range(COMMON_TOKENS) if re.fullmatch("Ġ?[A-Za-z0-9']+", name(token))
        }
        self.learn(frozenset(), {})

    def learn(self, words: frozenset[str], names: Respellings) -> None:
        """Get ready for graphs of these words."""
        spellings = self._speller.spellings(words, names)
        stops = self._numbers(STOPS)
        used = {token for ways in spellings.values() for way in ways for token in way}
        tokens = sorted({*self._common, *stops, *used})
        row = {token: number for number, token in enumerate(tokens)}
        self._vocabulary = Vocabulary(
            tokens,
            self._decoder.embeddings[tokens].astype(np.float32),
            [row[token] for token in stops],
            {word: [tuple(row[token] for token in way) for way in ways] for word, ways in spellings.items()},
        )
        hint = self._speller.tokens("".join(f" {name.title()}," for name in names))
        self._prompt = (*self._numbers(["<|startofprev|>"]), *hint, *self._numbers(START))

    def read(self, samples: Samples, graphs: Sequence[WordGraph]) -> list[Reading]:
        """The likeliest whole sentences, best first. Talk usually gives none."""
        tree = TokenTree(self._decoder, self._encoder.encode(samples))
        return search(tree, self._prompt, self._vocabulary, graphs)

    def _numbers(self, names: Sequence[str]) -> Tokens:
        return tuple(map(self._speller.tokenizer.token_to_id, names))
