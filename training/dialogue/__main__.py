"""Fit the dialogue's scorers, and write their weights where Renfield loads them from.

    python -m training.dialogue

It learns from `lines/`, `tests/phrasings` and all of `tests/scenes` but the held-out sets.
The same lines and phrase files give the same weights. docs/model-card.md says when to run it.
"""

import json
from collections import defaultdict
from dataclasses import replace
from itertools import chain
from sys import intern
from zlib import crc32

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from assistant.dialogue.clauses import Passage
from assistant.dialogue.scoring import WEIGHTS, Scorer, scorer
from assistant.games import GAME_NAMES
from assistant.language.tokens import words_of
from training.dialogue.labels import labelled
from training.dialogue.marks import mark_examples, written_lines
from training.dialogue.secrecy import secrecy_examples
from training.dialogue.turns import SCENES, lone_turns, paired_turns, phrasing_turns, scene_turns

# Most gaps' features are noise, so an L1 penalty drops them. An act has many weak signs, which L2 keeps.
FOR_MARKS, FOR_ACTS = {"C": 1.0, "l1_ratio": 1}, {"C": 0.2, "l1_ratio": 0}
FOR_SECRECY = {"C": 2.0, "l1_ratio": 0}
SLIGHT = 0.02  # a weight that is not worth keeping


def main():
    unseen = fit_marks()
    save(fitted(secrecy_examples(), FOR_SECRECY))
    lone = (turns(game) for game in GAME_NAMES for turns in (lone_turns, paired_turns, phrasing_turns))
    turns = chain(*map(scene_turns, SCENES), *lone)
    save(fitted((it for turn in turns for it in act_examples(turn, unseen)), FOR_ACTS))


def fit_marks():
    """Save the scorers of punctuation. Give, for each half of the lines, those fitted on the other half."""
    halves = [], []
    for line in written_lines():
        halves[_half(line.text)].extend(
            (name, list(map(intern, it)), label) for name, it, label in mark_examples(line)
        )
    save(fitted(chain(*halves), FOR_MARKS))
    return [fitted(it, FOR_MARKS) for it in reversed(halves)]


def act_examples(turn, unseen):
    """A line is learnt as written, and again with no marks but those of scorers that have not seen it."""
    parser, text = turn.context.parser, turn.utterance.text
    yield from labelled(turn, Passage(parser, parser.line(text)))
    if text[:1].isupper() and not turn.utterance.addressed:
        bare = replace(turn.utterance, text=" ".join(words_of(text.replace("-", " "))))
        passage = Passage(parser, parser.line(bare.text), unseen[_half(text)].get)
        yield from labelled(replace(turn, utterance=bare), passage)


def fitted(examples, penalty):
    """A scorer for each name among the examples."""
    by_name, scorers = defaultdict(list), {}
    for name, *example in examples:
        by_name[name].append(example)
    for name, own in by_name.items():
        features, labels = zip(*own, strict=True)
        columns = CountVectorizer(analyzer=set, min_df=2)
        model = LogisticRegression(
            solver="liblinear", fit_intercept=False, random_state=0, tol=1e-2, **penalty
        )
        weights = model.fit(columns.fit_transform(features), labels).coef_[0].round(2).tolist()
        pairs = zip(columns.get_feature_names_out(), weights, strict=True)
        scorers[name] = Scorer({feature: weight for feature, weight in pairs if abs(weight) > SLIGHT})
    return scorers


def save(scorers):
    for name, it in scorers.items():
        (WEIGHTS / f"{name}.json").write_text(json.dumps(it.weights, indent=0) + "\n")
        print(f"{name}: {len(it.weights)} weights")
    scorer.cache_clear()


def _half(text):
    return crc32(text.encode()) % 2


if __name__ == "__main__":
    main()
