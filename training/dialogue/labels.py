"""Which of a line's frames and results were meant. A scene says only what the whole line comes to."""

from assistant.dialogue.actors import Candidate
from assistant.dialogue.inside_lines import LineSearch
from assistant.dialogue.mentions import mentions_in
from assistant.dialogue.told_rolls import numbers_of
from models.conversation import Correct, DiceAnswer

ACT = 4  # what a right or wrong act counts for, against 1 for one of its fields


def labelled(turn, passage):
    """Each finding's scorer, features and label. One that makes no difference to the line has no label."""
    utterance, state, context = turn.utterance, turn.state, turn.context
    search = LineSearch(
        utterance, passage, mentions_in(passage, utterance.sender, state, context.table), state, context
    )
    meant, accepted, known = _facts(turn.meant, passage.book), [], {}

    def closeness(findings):
        if (key := frozenset(map(_place, findings))) not in known:
            known[key] = _closeness(_facts([it.command for it in search.acts(findings)], passage.book), meant)
        return known[key]

    def judge(finding, features):
        others = [
            it
            for it in accepted
            if type(it) is not type(finding) or set(_words(it)).isdisjoint(_words(finding))
        ]
        gain = closeness([*others, finding]) - closeness(others)
        if gain:
            rows.append(("frames" if isinstance(finding, Candidate) else "results", features, gain > 0))
        if gain > 0:
            accepted[:] = [*others, finding]
        return gain > 0

    for _ in range(1 + bool(meant)):  # the second time, each is judged beside all that the first accepted
        rows = []
        search.findings(judge)
    return rows


def _words(finding):
    return finding.frame.span if isinstance(finding, Candidate) else finding.own


def _place(finding):
    return id(finding.frame) if isinstance(finding, Candidate) else finding.own


def _facts(commands, book):
    """What some commands say, each fact with whom it is about. "Everyone" and "nobody" are both None."""
    facts = set()
    for command in commands:
        act = "query" if command.query else command.intent
        fields = {(field, str(value)) for field, value in command if value}
        if isinstance(command, DiceAnswer):
            told = numbers_of(command) or (command.roll_it,)
            facts |= {("act", (act, it), command.character) for it in told}
            continue
        names = (getattr(command, "character", None), *(getattr(command, "others", None) or ()))
        if isinstance(command, Correct):
            names = (None,)
        if not book.frames.get(command.intent, {}).get("afterthought"):  # which is its fields, wherever said
            facts |= {("act", act, name) for name in names}
        facts |= {("field", it, None) for it in fields if it[0] not in ("character", "others")}
    return facts


def _closeness(found, meant):
    def worth(kind, what, who):
        weight = ACT if kind == "act" else 1
        owners = {name for _, it, name in meant if it == what}
        if who in owners:
            return weight
        if not owners:
            return -weight
        return weight / 2 if who is None or None in owners else 0

    return sum(worth(*it) for it in found)
