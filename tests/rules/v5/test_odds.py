from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from models.v5.results import Result
from rules.v5.odds import chances
from rules.v5.scoring import count, judge


def by_the_book(regular, hunger, difficulty):
    """A result worked out with none of the scorer's code."""
    tens = (regular + hunger).count(10)
    successes = len([face for face in regular + hunger if face > 5]) + tens - tens % 2
    if successes and successes >= difficulty:
        return "success" if tens < 2 else "messy_critical" if 10 in hunger else "critical"
    return "bestial_failure" if 1 in hunger else "failure" if successes else "total_failure"


handfuls = st.lists(st.integers(1, 10), max_size=12).map(tuple)


@given(handfuls, handfuls, st.integers(0, 12))
def test_the_scorer_follows_the_rule(regular, hunger, difficulty):
    assert judge(count(regular, hunger), difficulty) == by_the_book(regular, hunger, difficulty)


@settings(max_examples=40)
@given(st.integers(1, 4), st.integers(0, 4), st.integers(0, 9))
def test_the_odds_equal_brute_force(size, hunger, difficulty):
    regular = max(0, size - hunger)
    throws = product(range(1, 11), repeat=size)
    ways = Counter(by_the_book(faces[:regular], faces[regular:], difficulty) for faces in throws)

    expected = {result: Fraction(ways[result], 10**size) for result in Result}
    assert chances(regular, size - regular, difficulty) == expected


def test_the_largest_pool_is_exact():
    odds = chances(45, 5, 1)
    assert sum(odds.values()) == 1
    assert sum(chance for result, chance in odds.items() if not result.won) == Fraction(1, 2**50)
