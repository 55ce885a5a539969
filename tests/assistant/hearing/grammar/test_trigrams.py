import pytest

from assistant.hearing.grammar.trigrams import Trigrams
from tests.assistant.hearing.speech import grammar

MODEL = Trigrams([(grammar("rouse for {name} [twice]", "wait for it", names=("debs", "jordan")), 1.0)])


def odds_after(*words):
    odds, ends = MODEL.after(words)
    return {word: it for word, it in zip(MODEL.words, odds, strict=True) if it}, ends


@pytest.mark.parametrize("words", [("", ""), ("", "rouse"), ("rouse", "for"), ("for", "debs"), ("xx", "for")])
def test_the_odds_of_what_may_follow_sum_to_one(words):
    odds, ends = odds_after(*words)
    assert sum(odds.values()) + ends == pytest.approx(1)


def test_the_word_before_the_last_counts():
    after_rouse, after_wait = (odds_after(first, "for")[0] for first in ("rouse", "wait"))
    assert after_rouse["debs"] == after_rouse["jordan"] > after_rouse["it"]
    assert after_wait["it"] > after_wait["debs"] > 0


def test_nothing_is_expected_after_an_unknown_word():
    assert odds_after("for", "pizza") == ({}, 1)
