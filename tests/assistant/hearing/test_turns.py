"""Where turns begin and end, with noise for a voice and a recognizer that says what it is told to."""

from dataclasses import replace

import numpy as np
import pytest

from assistant.audio.samples import RATE
from assistant.hearing import Engines, Pipeline
from assistant.hearing.engines.base import Transcript
from assistant.language.grammar import Interpretation
from tests.assistant.hearing.speech import expecting

TABLE = expecting("rouse for {name} [with two dice]", "how hungry is {name}", answers=["two", "ten"])
ROUSE, TALK = "rouse for debs", "it was a dark night"


class Scripted:
    """Gives its lines in turn, and the last for ever. A line is a text, or texts with their scores."""

    name, takes_dictation = "scripted", True

    def __init__(self, *lines):
        self.lines, self.seconds = list(lines or [TALK]), []

    def transcribe(self, samples, bias):
        self.seconds.append(len(samples) / RATE)
        line = self.lines.pop(0) if len(self.lines) > 1 else self.lines[0]
        return [Transcript(*it) for it in ({line: 0} if isinstance(line, str) else line).items()]


def sound(*stretches):
    """Noise in stretches of (seconds, decibels)."""
    random = np.random.default_rng(0)
    parts = [random.normal(0, 10 ** (level / 20), int(seconds * RATE)) for seconds, level in stretches]
    return np.concatenate(parts).astype(np.float32)


def hear(*stretches, says=(), table=TABLE, **options):
    return Pipeline(Engines(Scripted(*says)), table).feed(sound(*stretches), **options)


def anywhere(text, addressed):
    return Interpretation(ROUSE) if ROUSE in text.lower() else None


@pytest.mark.parametrize(
    ("text", "room", "pause"),
    [(TALK, -200, 0.58), (TALK, -60, 0.58), (TALK, -32, 0.74), (ROUSE, -60, 0.28), ("rouse for", -60, 0.9)],
)
def test_the_words_and_the_room_set_the_pause(text, room, pause):
    [heard] = hear((3, room), (1, -20), (2, room), says=[text])
    assert heard.at == pytest.approx(4.07 + pause, abs=0.05)


@pytest.mark.parametrize(("gap", "turns"), [(0.3, 1), (0.8, 2)])
def test_a_breath_does_not_end_a_turn_but_a_pause_does(gap, turns):
    assert len(hear((3, -60), (1, -20), (gap, -60), (1, -20), (1, -60))) == turns


@pytest.mark.parametrize(("room", "others"), [(-70, -42), (-60, -37)])
def test_far_voices_do_not_keep_a_near_one_going(room, others):
    assert hear((5, room), (1, -20), (2, others))[0].at < 7.1


def test_a_click_is_no_turn():
    assert hear((3, -60), (0.02, -10), (2, -60)) == []


def test_a_sound_with_no_words_is_no_turn():
    assert hear((3, -60), (1, -20), (2, -60), says=[""]) == []


def test_the_size_of_the_blocks_makes_no_difference():
    stretches, pipeline = ((2, -60), (1, -20), (1, -60)), Pipeline(Engines(Scripted()), TABLE)
    [piecemeal] = [each for block in np.array_split(sound(*stretches), 377) for each in pipeline.feed(block)]
    assert piecemeal.at == hear(*stretches)[0].at


@pytest.mark.parametrize("breath", [(0.25, -60), (0.12, -50)])
def test_a_long_speech_is_heard_once_in_short_stretches_and_handed_over_as_it_comes(breath):
    recognizer = Scripted()
    heard = Pipeline(Engines(recognizer), TABLE).feed(sound((3, -60), *[(2, -20), breath] * 60, (1, -60)))
    assert max(recognizer.seconds) < 8.5
    assert 120 < sum(recognizer.seconds) < 150
    assert len(heard) > 1
    assert " ".join(it.text for it in heard).count(TALK) == len(recognizer.seconds)


def test_a_call_inside_a_speech_waits_for_a_few_seconds_and_no_longer():
    pipeline = Pipeline(Engines(Scripted(TALK, ROUSE, TALK)), replace(TABLE, meaning=anywhere))
    assert pipeline.feed(sound((3, -60), *[(2, -20), (0.25, -60)] * 3)) == []
    [heard] = pipeline.feed(sound(*[(2, -20), (0.25, -60)] * 2))
    assert (heard.certainty, pipeline.someone_is_talking) == ("sure", True)
    pipeline.expect(replace(TABLE, question=7))
    [rest] = pipeline.feed(sound((2, -20), (0.25, -60), (2, -20), (1, -60)))
    assert (rest.question, pipeline.someone_is_talking) == (None, False)


def test_the_wake_word_inside_a_speech_begins_a_turn():
    stretches = (3, -60), (2, -20), (0.25, -60), (2, -20), (1, -60)
    heard = hear(*stretches, says=[TALK, f"Renfield, {ROUSE}"])
    assert [(it.certainty, it.addressed) for it in heard] == [("talk", False), ("sure", True)]


@pytest.mark.parametrize(("echo", "turns"), [(None, 1), (-45, 1), (-30, 0)])
def test_a_voice_must_rise_above_what_is_left_of_a_reply(echo, turns):
    pipeline = Pipeline(Engines(Scripted()), TABLE)
    pipeline.feed(sound((3, -60)))
    assert len(pipeline.feed(sound((1, -28), (2, -60)), echo=echo)) == turns


@pytest.mark.parametrize(("is_stale", "turns"), [(False, 2), (True, 1)])
def test_nothing_ends_early_while_later_audio_waits(is_stale, turns):
    stretches = (3, -60), (1, -20), (0.5, -60), (1, -20), (1, -60)
    assert len(hear(*stretches, says=[ROUSE], is_stale=is_stale)) == turns


@pytest.mark.parametrize(
    ("transcripts", "certainty"),
    [
        ({"two": -0.2, "ten": -5}, "sure"),
        ({"two": -0.6, "ten": -0.9}, "doubtful"),
        ({"two": -9}, "doubtful"),
        ({"how angry is debs": -0.2, "how hungry is debs": -9}, "talk"),
        ({"rouse for debs": -4.5, "rouse for jordan": -1}, "doubtful"),
        ({"Ten.": -4.5, "Then.": -0.3}, "doubtful"),
        ({"two": -1, "Too.": -0.5}, "sure"),
        ({"rouse for debs": -3, "rouse for debs or maybe": -2}, "doubtful"),
        ({"Rouse for Debs.": -1, "rouse four devs": -1}, "sure"),
    ],
)
def test_close_rivals_and_a_poor_fit_draw_a_question(transcripts, certainty):
    [heard] = hear((3, -60), (1, -20), (2, -60), says=[transcripts])
    assert heard.certainty == certainty


@pytest.mark.parametrize(
    ("meaning", "fit", "room", "certainty"),
    [
        (Interpretation(ROUSE, cost=1, lacks_name=True), -3, -60, "sure"),
        (Interpretation(ROUSE, cost=1, lacks_name=True), -3, -43, "doubtful"),
        (Interpretation(ROUSE, cost=1), -3, -43, "sure"),
        (Interpretation(ROUSE, cost=2.5), 0, -43, "doubtful"),
        (Interpretation(ROUSE), -8, -60, "sure"),
        (Interpretation(ROUSE), -8, -35, "doubtful"),
    ],
)
def test_noise_and_loose_wording_leave_less_room_for_a_poor_fit(meaning, fit, room, certainty):
    table = replace(TABLE, meaning=lambda *_: meaning)
    [heard] = hear((3, room), (1, -20), (2, room), says=[{ROUSE: fit}], table=table)
    assert heard.certainty == certainty


def test_a_name_after_a_breath_that_may_end_the_call_draws_a_question():
    def meaning(text, addressed):
        return Interpretation("for Jordan") if "," in text else Interpretation("for you", lacks_name=True)

    stretches = (3, -60), *[(2, -20), (0.25, -60)] * 2, (2, -60)
    says = ["Rouse with two dice.", "Jordan and the door opens."]
    [heard] = hear(*stretches, says=says, table=replace(TABLE, meaning=meaning, answers=None))
    assert heard.certainty == "doubtful"


@pytest.mark.parametrize(
    ("written", "spelled"),
    [
        ("Rouse for rain.", "Rouse for Rayne."),
        ("Out in the rain.", "Out in the rain."),
        ("Rouse for Jordan with 2 dice", "Rouse for Jordan with two dice"),
        ("How hungry is a leaner?", "How hungry is Elena?"),
        ("Rouse for Jordan with two dies", "Rouse for Jordan with two dice"),
        ("It hit rain's arm.", "It hit Rayne's arm."),
        ("It was the 20th.", "It was the 20th."),
        ("2-10-2102", "two ten two ten two"),
    ],
)
def test_words_come_in_the_tables_spelling_with_their_marks(written, spelled):
    assert hear((3, -60), (1, -20), (2, -60), says=[written])[0].text == spelled


def test_no_word_of_talk_leaves_hearing_while_it_is_muted():
    [heard] = hear((3, -60), (1, -20), (2, -60), table=replace(TABLE, muted=True))
    assert heard.text == ""


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["debs", "make a rouse check"], "Debs, make a rouse check"),
        (["rouse for", "debs", "it was dark"], "rouse for Debs, it was dark"),
        (["Make a saving throw.", "And then run."], "Make a saving throw. And then run."),
        (["it was dark", "debs", "rouse with two dice"], "it was dark. Debs, rouse with two dice"),
        (["If he sees you.", "Rouse."], "If he sees you, Rouse."),
        (["Last week he took.", "Three."], "Last week he took Three."),
        (["Rouse with.", "Two dice."], "Rouse with Two dice."),
    ],
)
def test_pauses_become_marks(lines, text):
    [heard] = hear(
        (3, -60),
        *[(2, -20), (0.25, -60)] * len(lines),
        (2, -60),
        says=lines,
        table=replace(TABLE, answers=None),
    )
    assert heard.text == text
