"""What may be said at this moment: the immutable snapshot that hearing is given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from assistant.language.phrases.templates import Pattern, Words


@dataclass(frozen=True)
class Grammar:
    """Sentences, and the entries of each list that their slots name. Numbers are spelled out."""

    sentences: tuple[Pattern, ...]
    lists: Mapping[str, tuple[Words, ...]]


@dataclass(frozen=True)
class Interpretation:
    """What some words would do. Two are equal if they would do the same."""

    key: str
    is_cut_short: bool = False  # it would only be asked about, so it is a rival to the same words complete
    cost: float = field(default=0.0, compare=False)  # of the words that had to be passed over
    is_answer: bool = field(default=False, compare=False)
    is_query: bool = field(default=False, compare=False)
    lacks_name: bool = field(default=False, compare=False)  # its sentence does not say whom it is for
    is_open_ended: bool = field(default=False, compare=False)  # people often pause after its last word
    starts_lesson: bool = field(default=False, compare=False)  # it asks that its own voice be learnt
    interrupts: bool = field(default=False, compare=False)  # it cuts short the reply that it is said over


INTERRUPTION = Interpretation("interruption", is_answer=True, interrupts=True)
"""Words such as "stop", which do nothing else."""


@dataclass(frozen=True)
class Expectation:
    """The table's language. Its grammars stay the same objects until their words change."""

    open: Grammar
    """The plain phrases, which are safe to overhear."""

    addressed: Grammar
    """Further commands, for after the wake word or with the talk button held."""

    pieces: Grammar
    """What loose wording is made of, in any order."""

    meaning: Callable[[str, bool], Interpretation | None]
    """`(text, addressed)` to what it would do, or None for talk. Thread-safe."""

    names: Mapping[str, tuple[str, ...]]
    """Each spoken name in the grammars' spelling, with its `sounds_like` respellings."""

    answers: Grammar | None = None
    """What can answer the open question and calls, if there are any."""

    question: int | None = None
    """The number of the latest of them, which an answer must carry."""

    muted: bool = False
    """Nothing is heard but addressed speech, and of that only "start listening" is obeyed."""

    knows_voices: bool = False
    """Someone's voice is taught, so a command or an answer comes with its embedding."""

    in_lesson: bool = False
    """A voice is being taught, so all speech does."""

    over_reply: "Expectation | None" = None
    """What may be said while Renfield speaks: all of this, and the words that stop it."""

    def has_words_of(self, other: "Expectation") -> bool:
        """Whether the two differ at most in what waits for an answer, and in being muted."""
        return (self.open, self.addressed, self.pieces, self.names) == (
            other.open,
            other.addressed,
            other.pieces,
            other.names,
        )
