"""A beam search through word graphs, a word at a time, scored by Whisper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from assistant.hearing.graph import WordGraph
from assistant.hearing.whisper.decoder import MOST_NODES, ROOT, Array, TokenTree
from assistant.hearing.whisper.spelling import Tokens
from assistant.language.templates import Words

BEAM = 7
"""Spellings tried at each word. Raising it finds more commands in noise, and costs time."""

BEAM_DEPTH = 9.0
"""Beginnings this many nats behind the best are dropped. Raising it costs time on every utterance."""

HOPELESS = 22.0
"""The regret at which a beginning is given up. Raising it spends longer on talk."""


@dataclass(frozen=True)
class Vocabulary:
    """The tokens that Whisper chooses among. Everything else here numbers them by their row."""

    tokens: Sequence[int]
    embeddings: Array
    stops: list[int]
    spellings: Mapping[str, list[Tokens]]


@dataclass(frozen=True)
class Reading:
    """Some words, and how well they fit the audio, in nats."""

    graph: WordGraph
    words: Words = ()
    score: float = 0.0
    """Their log probability."""

    regrets: tuple[float, ...] = ()
    """For each word and then the end, how much likelier Whisper found what it would have written itself."""


@dataclass(frozen=True)
class _Path:
    reading: Reading
    state: int
    node: int
    odds: Array


def search(
    tree: TokenTree, prompt: Tokens, vocabulary: Vocabulary, graphs: Sequence[WordGraph]
) -> list[Reading]:
    """The whole sentences that fit best, best first."""
    state = tree.grow(range(ROOT, len(prompt) - 1), prompt)[-1:]
    odds = _log_odds(state, vocabulary)[0]
    paths = [_Path(Reading(graph), graph.start, tree.size - 1, odds) for graph in graphs]
    whole: list[Reading] = []
    while steps := _best_steps(paths, vocabulary, max((reading.score for reading in whole), default=-np.inf)):
        if tree.size + sum(len(tokens) for _, _, tokens in steps) > MOST_NODES:
            break
        paths = _advance(tree, vocabulary, steps)
        whole += [_ended(path, vocabulary) for path in paths if path.state in path.reading.graph.ends]
    return sorted(whole, key=lambda reading: -reading.score)


def _best_steps(
    paths: list[_Path], vocabulary: Vocabulary, to_beat: float
) -> list[tuple[_Path, str, Tokens]]:
    """Choose the next words by their first tokens, whose odds are already known."""
    options = []
    for path in paths:
        least = float(path.odds.max()) + sum(path.reading.regrets) - HOPELESS
        for word in path.reading.graph.arcs[path.state]:
            spellings = sorted(vocabulary.spellings[word], key=lambda tokens: -path.odds[tokens[0]])
            top = path.odds[spellings[0][0]]
            single = False
            for tokens in spellings[:3]:
                odds = float(path.odds[tokens[0]])
                if odds > max(least, top - 3) and not (single and len(tokens) == 1):
                    options.append((path.reading.score + odds, path, word, tokens))
                    single |= len(tokens) == 1
    options.sort(key=lambda option: -option[0])
    floor = max(to_beat, options[0][0] if options else to_beat) - BEAM_DEPTH
    return [(path, word, tokens) for score, path, word, tokens in options[:BEAM] if score > floor]


def _advance(tree: TokenTree, vocabulary: Vocabulary, steps: list[tuple[_Path, str, Tokens]]) -> list[_Path]:
    """Score all the steps in one pass of the decoder. Spellings of the same words pool their odds."""
    first, parents, tokens, rows = tree.size, [], [], []
    nodes: dict[tuple[int, int], int] = {}
    for path, _, spelling in steps:
        node, own = path.node, []
        for token in spelling:
            if (node, token) not in nodes:
                nodes[node, token] = first + len(tokens)
                parents.append(node)
                tokens.append(vocabulary.tokens[token])
            node = nodes[node, token]
            own.append(node - first)
        rows.append(own)
    odds = _log_odds(tree.grow(parents, tokens), vocabulary)
    pooled: dict[tuple[WordGraph, Words], _Path] = {}
    scored = []
    for (path, word, spelling), own in zip(steps, rows, strict=True):
        before = [path.odds, *odds[own[:-1]]]
        if len(spelling) == 1:
            gain = float(
                np.logaddexp.reduce([path.odds[t[0]] for t in vocabulary.spellings[word] if len(t) == 1])
            )
        else:
            gain = float(sum(row[token] for row, token in zip(before, spelling, strict=True)))
        regret = max(0.0, float(sum(row.max() for row in before)) - gain)
        old = path.reading
        reading = Reading(old.graph, (*old.words, word), old.score + gain, (*old.regrets, regret))
        scored.append(_Path(reading, old.graph.arcs[path.state][word], first + own[-1], odds[own[-1]]))
    for path in sorted(scored, key=lambda path: -path.reading.score):
        key = (path.reading.graph, path.reading.words)
        if best := pooled.get(key):
            score = float(np.logaddexp(best.reading.score, path.reading.score))
            path = replace(best, reading=replace(best.reading, score=score))
        pooled[key] = path
    return list(pooled.values())


def _ended(path: _Path, vocabulary: Vocabulary) -> Reading:
    gain = float(np.logaddexp.reduce(path.odds[vocabulary.stops]))
    regret = max(0.0, float(path.odds.max()) - gain)
    return replace(path.reading, score=path.reading.score + gain, regrets=(*path.reading.regrets, regret))


def _log_odds(states: Array, vocabulary: Vocabulary) -> Array:
    logits = np.ascontiguousarray((vocabulary.embeddings @ states.T).T)
    logits -= logits.max(axis=1, keepdims=True)
    return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))  # type: ignore[no-any-return]
