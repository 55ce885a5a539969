from assistant.dialogue.clauses import Passage
from training.dialogue.labels import labelled
from training.dialogue.turns import scene_turns

SCENE = """
game = "v5"

[[scene]]
settings = { dice = "players" }
lines = [
  { who = "Debs", says = "I hate a Rouse check for Jordan." },
  { who = "Storyteller", says = "Debs, give me a Rouse check.", means = ["rouse for debs"] },
  { who = "Debs", says = "Nine o'clock already. I got a four.", means = ["debs four"] },
]
"""


def test_a_scene_labels_the_findings_that_make_its_meaning_and_no_others(tmp_path):
    (path := tmp_path / "v5.toml").write_text(SCENE)
    labels = []
    for turn in scene_turns(path):
        parser = turn.context.parser
        rows = labelled(turn, Passage(parser, parser.line(turn.utterance.text)))
        labels.append({(name, label) for name, _, label in rows})
    assert labels[:2] == [{("frames", False)}, {("frames", True)}]
    assert ("results", True) in labels[2]
    assert ("frames", True) not in labels[2]
