"""What the session lets a seat do to the questions and calls that are open."""

import pytest

from assistant.session.pending import CALL_TIME
from assistant.session.permissions import NOT_YOURS
from assistant.session.requests import Commanded, Typed
from models.conversation import DiceAnswer
from models.sender import Sender
from models.v5.commands.beast import Feed
from models.v5.commands.pools import RollPool

DEBS = Sender("seat", "Debs")
OWN = {"dice": "players"}


@pytest.mark.parametrize("more", [{"everyone": True}, {"secret": True}])
def test_a_seat_cannot_roll_for_everyone_or_hide_its_result(table, more):
    talk = table(settings=OWN)
    talk.say("rouse for everyone")
    answer = DiceAnswer(character="Debs", roll_it=True, **more)
    assert talk.send(Commanded(answer, sender=DEBS))["reply"] == NOT_YOURS


def test_a_seats_answer_is_only_for_the_question_that_it_saw(table):
    talk = table(given={"Debs": {"hunger": 3}})
    number = talk.session.handle(Commanded(Feed(character="Debs"), sender=DEBS)).question
    assert talk.send(Typed("cancel", question=number - 1, sender=DEBS))["reply"] == NOT_YOURS
    assert talk.send(Typed("cancel", question=number, sender=DEBS))["status"] == "done"


def test_a_seat_can_keep_only_its_own_call_waiting(table, clock):
    talk = table(settings=OWN)
    talk.say("rouse for debs and jordan")
    clock.now += CALL_TIME - 1
    for it in talk.session.pending:
        talk.session.hold(it.number, DEBS)
    clock.now += 1
    talk.session.poll()
    assert [it.who for it in talk.session.pending] == ["Debs"]


def test_the_question_whether_to_reveal_a_secret_is_not_put_to_the_seat_that_rolled(table):
    talk = table(settings=OWN)
    talk.say("secretly set debs strength to one")
    asked = talk.session.handle(
        Commanded(RollPool(character="Debs", traits=["strength", "brawl"]), sender=DEBS)
    )
    assert "reveal Debs" in asked.response.reply
    assert talk.send(Typed("cancel", question=asked.question, sender=DEBS))["reply"] == NOT_YOURS
