"""Numbers as words, and words as numbers."""

from collections.abc import Iterator, Sequence

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL)} | {
    word: 10 * value for value, word in enumerate(_TENS, start=2)
}


def spell(number: int) -> str:
    """A whole number in words, such as "twenty one"."""
    if number < 0:
        return f"minus {spell(-number)}"
    if number < 20:
        return _SMALL[number]
    if number < 100:
        head, rest = _TENS[number // 10 - 2], number % 10
    else:
        scale = next(word for word in reversed(_SCALES) if _SCALES[word] <= number)
        head, rest = f"{spell(number // _SCALES[scale])} {scale}", number % _SCALES[scale]
    return f"{head} {spell(rest)}" if rest else head


def read_numbers(words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Each number that these words can start with, and how many words it takes."""
    if not words:
        return
    first, *rest = words
    if first.isdecimal():
        yield int(first), 1
    elif (value := NUMBER_WORDS.get(first)) is not None:
        yield value, 1
        if rest and rest[0] in _SCALES:
            value *= _SCALES[rest[0]]
            yield value, 2
            yield from ((value + more, 2 + length) for more, length in read_numbers(rest[1:]))
        elif rest and value >= 20 and 0 < NUMBER_WORDS.get(rest[0], 0) < 10:
            yield value + NUMBER_WORDS[rest[0]], 2
