import threading
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.audio.files import read_all
from assistant.audio.samples import RATE
from assistant.hearing import Engines, Pipeline, identify
from assistant.hearing.activity import trimmed
from assistant.hearing.engines.sphinx import Sphinx
from assistant.hearing.vocabulary import Vocabulary
from assistant.language.tokens import words_of
from tests.assistant.hearing.speakers.people import DEBS, JORDAN, LESSON, clip_of, voice_of
from tests.assistant.hearing.speech import NAMES, done, expecting, play, quiet, recorded, v5_table
from tests.process.waiting import wait_until

PHRASES = ("rouse for {name} [with two dice]", "hunger check [for {name}]")
TABLE = expecting(*PHRASES, addressed=["undo that"])
ASKING = expecting(*PHRASES, addressed=["undo that"], answers=["yes", "no", "{name}"], question=7)
ROUSE = "rouse for debs"
CALL = "Elena, go ahead and give me a Rouse check."


@pytest.fixture(scope="module")
def _v5(engines):
    return Pipeline(engines, v5_table())


@pytest.fixture
def v5(_v5):
    """Hears the real language, whose graph is slow to build and so is shared."""
    yield _v5
    _v5.finish()


def meanings(heard):
    return [v5_table().meaning(each.text, each.addressed) for each in heard if each.certainty == "sure"]


def meaning_of(phrase):
    meaning = v5_table().meaning(phrase, True)
    assert meaning
    return meaning


def test_a_command_needs_no_wake_word_and_its_end_is_noticed_soon(engines):
    [heard] = play(Pipeline(engines, TABLE), recorded(ROUSE))
    assert (" ".join(words_of(heard.text)), heard.certainty, heard.addressed) == (ROUSE, "sure", False)
    assert heard.at < 1 + len(recorded(ROUSE)) / RATE + 0.7


def test_the_sound_of_the_room_as_a_stream_opens_is_no_utterance(engines):
    assert Pipeline(engines, TABLE).feed(quiet(5)) == []


def test_talk_that_holds_a_command_is_ignored(engines):
    talk = map(recorded, ["i don't want to rouse for debs yet", "hold off on the hunger check for elena"])
    heard = play(Pipeline(engines, TABLE), *talk)
    assert [(each.certainty, each.addressed) for each in heard] == [("talk", False)] * 2
    assert "for Debs" in heard[0].text  # the dialogue remembers who was spoken of


@pytest.mark.parametrize("mode", ["open", "wake"])
def test_the_wake_word_addresses_a_command(engines, mode):
    *_, heard = play(Pipeline(engines, TABLE, mode=mode), recorded("renfield undo that"))
    assert (" ".join(words_of(heard.text)), heard.certainty, heard.addressed) == ("undo that", "sure", True)


def test_the_wake_word_may_run_straight_into_the_command(engines):
    [heard] = play(Pipeline(engines, TABLE, mode="wake"), recorded("renfield hunger check"))
    assert (" ".join(words_of(heard.text)), heard.certainty, heard.addressed) == (
        "hunger check",
        "sure",
        True,
    )


def test_a_loose_phrase_is_not_overheard(engines):
    assert done(play(Pipeline(engines, TABLE), recorded("undo that"))) == []


@pytest.mark.parametrize(("mode", "muted"), [("wake", False), ("button", False), ("open", True)])
def test_nothing_is_overheard_in_the_other_modes_or_when_muted(engines, mode, muted):
    assert done(play(Pipeline(engines, replace(TABLE, muted=muted), mode=mode), recorded(ROUSE))) == []


def test_the_wake_word_alone_waits_a_moment_for_one_command(engines):
    pipeline = Pipeline(engines, TABLE, mode="wake")
    assert done(play(pipeline, recorded("renfield"), recorded(ROUSE), recorded(ROUSE))) == [ROUSE]
    assert done(play(pipeline, recorded("renfield"), quiet(5), recorded(ROUSE))) == []


def test_the_talk_button_makes_one_addressed_utterance(engines):
    pipeline = Pipeline(engines, TABLE, mode="button")
    pipeline.hold(True)
    assert play(pipeline, recorded("undo that")) == []
    [heard] = pipeline.hold(False)
    assert (" ".join(words_of(heard.text)), heard.certainty, heard.addressed) == ("undo that", "sure", True)


def test_the_talk_button_held_long_amid_clatter_hears_its_words_once(engines):
    pipeline, clatter = Pipeline(engines, TABLE, mode="button"), 100 * quiet(0.05)
    pipeline.hold(True)
    pipeline.feed(np.concatenate([clatter, quiet(4), recorded(ROUSE), quiet(4), clatter]))
    assert done(pipeline.hold(False)) == [ROUSE]


@pytest.mark.parametrize("samples", [quiet(2), np.zeros(RATE, np.float32), quiet(0.001), quiet(40)])
def test_the_talk_button_held_over_nothing_does_nothing(engines, samples):
    pipeline = Pipeline(engines, TABLE, mode="button")
    pipeline.hold(True)
    pipeline.feed(samples)
    assert {heard.certainty for heard in pipeline.finish()} <= {"talk"}


def test_with_pocketsphinx_open_mode_gives_way_to_wake_mode(engines):
    pipeline = Pipeline(Engines(Sphinx()), TABLE)
    assert pipeline.mode == "wake"
    talk = recorded("who ordered the one with pineapple")
    assert done(play(pipeline, recorded(ROUSE), talk, recorded("renfield undo that"))) == ["undo that"]


def test_a_new_name_is_heard_at_once(engines):
    pipeline, speech = Pipeline(engines, TABLE), recorded("rouse for zorvath")
    assert done(play(pipeline, speech)) == []
    pipeline.expect(expecting("rouse for {name}", names=(*NAMES, "zorvath")))
    assert done(play(pipeline, speech)) == ["rouse for zorvath"]


def test_commands_are_heard_while_a_new_name_is_being_learnt(engines, monkeypatch):
    pipeline, may_finish = Pipeline(engines, TABLE), threading.Event()

    def slowly(*arguments):
        may_finish.wait()
        return Vocabulary(*arguments)

    monkeypatch.setattr("assistant.hearing.pipeline.Vocabulary", slowly)
    pipeline.expect(expecting(*PHRASES, names=(*NAMES, "zorvath")), wait=False)
    assert done(play(pipeline, recorded(ROUSE))) == [ROUSE]
    may_finish.set()
    wait_until(lambda: done(play(pipeline, recorded("rouse for zorvath"))) == ["rouse for zorvath"])


def test_a_name_is_heard_by_its_respelling(engines):
    table = replace(
        expecting("rouse for {name}", names=("dbz", "jordan")), names={"dbz": ("debs",), "jordan": ()}
    )
    assert done(play(Pipeline(engines, table), recorded(ROUSE))) == ["rouse for dbz"]


def test_a_name_that_two_characters_share_in_sound_draws_a_question(engines):
    [heard] = play(Pipeline(engines, expecting("rouse for {name}", names=("debs", "debbs"))), recorded(ROUSE))
    assert heard.certainty == "doubtful"


def test_an_answer_is_heard_only_while_its_question_is_open(engines):
    pipeline = Pipeline(engines, TABLE, mode="wake")
    assert done(play(pipeline, recorded("yes"))) == []
    pipeline.expect(ASKING)
    [heard] = play(pipeline, recorded("yes"))
    assert (" ".join(words_of(heard.text)), heard.certainty, heard.question) == ("yes", "sure", 7)


def test_a_command_is_still_heard_while_a_question_is_open(engines):
    talk = recorded("who ordered the one with pineapple")
    assert done(play(Pipeline(engines, ASKING), talk, recorded(ROUSE))) == [ROUSE]


def test_speech_already_under_way_after_a_gap_is_never_obeyed(engines):
    pipeline, speech = Pipeline(engines, TABLE), recorded(ROUSE)
    pipeline.feed(quiet(2))
    pipeline.discard()  # "don't" may have been in the gap
    onset = np.flatnonzero(np.abs(speech) > 0.05)[0]
    [heard] = pipeline.feed(np.concatenate([speech[onset:], quiet(1)]))
    assert heard.certainty != "sure"


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("I need Debs to make a remorse check.", "remorse for debs"),
        (
            "Marcus, you take two points of superficial damage, and the glass breaks.",
            "marcus takes two superficial",
        ),
        ("Hey Renfield, undo that.", "undo that"),
        ("Renfield, Jordan heals.", "mend for jordan"),
    ],
)
def test_natural_wording_means_what_its_plain_phrase_does(v5, line, phrase):
    assert meanings(play(v5, recorded(line))) == [meaning_of(phrase)]


def test_a_line_after_the_wake_word_that_means_nothing_awaits_a_reply(v5):
    [heard] = play(v5, recorded("Renfield, tell me a story about the weather."))
    assert (heard.certainty, heard.addressed) == ("talk", True)


def test_with_pocketsphinx_a_line_after_the_wake_word_is_not_forced_into_a_command(engines):
    pipeline = Pipeline(Engines(Sphinx()), v5_table())
    lines = ("Renfield, tell me a story about the weather.", "Renfield, Jordan heals.")
    assert meanings(play(pipeline, *map(recorded, lines))) == [meaning_of("mend for jordan")]


def test_a_table_with_no_characters_can_be_spoken_to(engines):
    heard = play(
        Pipeline(engines, v5_table(sample=False)), recorded(ROUSE), recorded("hey renfield undo that")
    )
    assert done(heard) == ["undo that"]


def test_odd_names_do_not_stop_the_others_being_heard(engines):
    names = ("debs", "влад", "小龙", "'", "zoë", "x" * 80)
    pipeline = Pipeline(engines, expecting("rouse for {name}", names=names))
    assert done(play(pipeline, recorded(ROUSE))) == [ROUSE]


def test_a_whole_command_ends_sooner_than_talk(v5):
    def wait_after(line):
        [heard] = play(v5, recorded(line))
        v5.finish()
        return heard.at - 1 - np.flatnonzero(np.abs(recorded(line)) > 0.03)[-1] / RATE

    assert wait_after(ROUSE) < 0.45 < wait_after("who ordered the one with pineapple")


def test_a_call_is_heard_inside_a_speech(v5):
    lines = (
        "Jordan takes forever to decide",
        "Marcus has a stain on his shirt",
        CALL,
        "debs takes two sugars",
    )
    speech = np.concatenate([part for line in lines for part in (trimmed(recorded(line), 0), quiet(0.2))])
    assert [it.key for it in meanings(play(v5, speech))] == [meaning_of("rouse for elena").key]


def test_a_machine_that_cannot_keep_up_hears_with_the_lighter_model(engines):
    pipeline = Pipeline(Engines(SimpleNamespace(takes_dictation=True), lambda: engines.lighter), TABLE)
    pipeline.is_frugal = True
    assert engines.lighter.name == "Moonshine tiny"
    assert done(play(pipeline, recorded(ROUSE))) == [ROUSE]


def test_a_number_that_is_cut_off_from_its_sentence_is_heard_when_one_is_awaited(engines):
    table = expecting(*PHRASES, answers=["(one|two|three|four|five|six|seven|eight|nine|ten)"])
    six = trimmed(read_all(clip_of(DEBS, "i got a six")), 0)[-RATE // 2 :]
    assert done(play(Pipeline(engines, table), six)) == ["six"]


def test_dice_and_a_hum_are_no_answer(engines):
    clatter = np.concatenate([quiet(0.06) * 200 * np.exp(-np.arange(960) / 150)] * 12).astype(np.float32)
    hum = np.sin(np.arange(RATE) / 8, dtype=np.float32) / 10
    assert done(play(Pipeline(engines, ASKING), clatter, hum)) == []


def test_speech_that_began_before_a_question_does_not_carry_its_number(engines):
    pipeline, speech = Pipeline(engines, TABLE), np.concatenate([quiet(1), recorded(ROUSE)])
    pipeline.feed(speech[: -RATE // 3])
    pipeline.expect(ASKING)
    [heard] = pipeline.feed(np.concatenate([speech[-RATE // 3 :], quiet(1)]))
    assert (" ".join(words_of(heard.text)), heard.question) == (ROUSE, None)
    assert play(pipeline, recorded(ROUSE))[0].question == 7


def test_stop_is_heard_only_over_a_reply(v5):
    speech = np.concatenate([quiet(1), recorded("stop"), quiet(1)])
    assert [it.interrupts for it in v5.feed(speech)] == [False]
    assert [it.interrupts for it in v5.feed(speech, echo=-70)] == [True]


@pytest.mark.usefixtures("speaker_encoder")
@pytest.mark.parametrize("first", ["i got a six", "tell the prince that his guests have arrived"])
@pytest.mark.parametrize(("second", "speakers"), [(JORDAN, [DEBS, JORDAN]), (DEBS, [DEBS])])
def test_two_people_in_quick_succession_are_two_turns(engines, first, second, speakers):
    clips = clip_of(DEBS, first), clip_of(second, "how hungry am i")
    one, other = (trimmed(read_all(it), 0) for it in clips)
    pipeline = Pipeline(engines, replace(TABLE, knows_voices=True))
    heard = play(pipeline, np.concatenate([one, quiet(0.25), other]))
    taught = {who: voice_of(who, LESSON[0]) for who in (DEBS, JORDAN)}
    assert [identify(it.voice, taught) for it in heard] == speakers
    assert "hungry" in heard[-1].text
