"""Examples for the scorer of secrecy. In `lines/secrecy.txt`, braces hold the words that ask for a secret."""

from assistant.dialogue.clauses import Passage
from assistant.dialogue.secrecy import clause_features, clauses_of
from assistant.games import GAME_NAMES
from training.dialogue.marks import sample_parser
from training.dialogue.turns import lines_of, phrasings, scene_lines


def secrecy_examples():
    """Each clause of those lines, and of every other line whose command is public."""
    labelled = [
        *((said, means) for game in GAME_NAMES for _, said, means in lines_of(game)),
        *((it["says"], " ".join(it.get("means", ()))) for _, it in scene_lines()),
        *((it["said"], it["means"]) for _, it in phrasings()),
    ]
    public = [said for said, means in labelled if means and "secret" not in means]
    parser = sample_parser("v5")
    for text in (*(said for _, said, _ in lines_of("secrecy")), *public):
        passage = Passage(parser, parser.line(text))
        starts = [text[: it.start] for it in passage.line.tokens]
        braced = {at for at, before in enumerate(starts) if before.count("{") > before.count("}")}
        for clause in clauses_of(passage):
            yield "secrecy", clause_features(passage, clause), not braced.isdisjoint(clause)
