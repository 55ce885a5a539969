"""The conversation at one moment: what may be said now, and what a request would mean."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from assistant.dialogue.door import Act, Context, Understanding, Utterance
from assistant.dialogue.interpreter import interpret
from assistant.dialogue.questions import answer_patterns
from assistant.dialogue.state import DialogueState
from assistant.game import Game
from assistant.hearing.heard import Heard
from assistant.language import listening
from assistant.language.grammar import Expectation, Interpretation
from assistant.language.parsing.parser import Parser
from assistant.language.phrases.templates import Pattern
from assistant.language.replies.hints import hint
from assistant.language.replies.messages import notice
from assistant.language.replies.prose import listed
from assistant.language.replies.summaries import summary
from assistant.language.tokens import words_of
from assistant.session import understanding
from assistant.session.meaning import Meaning
from assistant.session.open_calls import OpenCalls
from assistant.session.pending import Pending
from assistant.session.record import Response
from assistant.session.requests import Commanded, Pressed, Typed, sender_of
from assistant.session.trials import is_refused, settles
from assistant.session.voices import Voices
from models.commands import Command, Personal
from models.conversation import Correct, DiceAnswer, LearnVoice, StartListening, Undo
from models.events import Topic
from models.sender import THE_STORYTELLER, UNKNOWN_VOICE, Sender

MAX_LINE = 2000  # letters


class Plan(NamedTuple):
    """A request's meanings, to be acted on in order, and the conversation after it."""

    meanings: tuple[Meaning, ...]
    dialogue: DialogueState
    heard: str = ""  # its words. Other people's talk has none, so that no log or page can keep it


@dataclass(frozen=True, kw_only=True)
class ConversationContext:
    parser: Parser
    dialogue: DialogueState
    asked: Pending | None  # the open question
    calls: OpenCalls | None  # None while no table is open
    latest: int | None  # the number of the last of those
    muted: bool
    voices: Voices
    now: float

    def expectation(self) -> Expectation:
        """What hearing listens for. It ranks its transcripts by the same dialogue that will obey one."""
        return listening.expectation(
            self.parser,
            meaning=partial(self._interpretation, self.for_dialogue()),
            answers=self._answers(),
            dice_answers=self.calls.patterns(self.parser) if self.calls else (),
            question=self.latest,
            muted=self.muted,
            knows_voices=bool(self.voices.taught),
            in_lesson=bool(self._lesson),
        )

    def for_dialogue(self) -> Context:
        """The table and all that waits there, as `interpret` takes them."""
        return self._context(self.asked, self.calls)

    def of_question(self) -> Expectation | None:
        """The same for the open question's buttons, to which an answer that would be refused is none."""
        if self.asked is None:
            return None
        context = self._context(self.asked, None)

        def meaning(text: str, addressed: bool) -> Interpretation | None:
            return self._interpretation(context, text, addressed) if self._takes(text) else None

        return listening.expectation(self.parser, meaning=meaning, answers=self._answers())

    def understand(self, request: Typed | Heard | Commanded | Pressed) -> Plan:
        """Speech that began before a question or a call was put is no answer to it."""
        if isinstance(request, Pressed):
            return self._of_press(request)
        asked, calls = self.asked, self.calls
        known = (request.question or 0) if isinstance(request, Heard) else request.question
        if known is not None:
            asked, calls = asked if asked and known >= asked.number else None, calls and calls.put_by(known)
        if not isinstance(request, Commanded):
            return self._of_words(request, asked, calls)
        if calls and isinstance(request.command, DiceAnswer):
            return self._wordless(understanding.of_dice(request.command, calls))
        return self._wordless(Meaning((request.command,), summary(self._game, [request.command])))

    def _of_press(self, press: Pressed) -> Plan:
        assert self.calls
        question = self.asked.question if self.asked else None
        sheet = next((it for it in self.calls.table.players if it.seat == press.seat), None)
        if sheet and question and question.topic == Topic.WHICH_NAME:
            named = self._of_words(Typed(sheet.name), self.asked, self.calls)
            if named.meanings[0].answers or named.meanings[0].check:
                return named._replace(heard="")
        return self._wordless(understanding.of_press(press, self.calls, question))

    def _wordless(self, meaning: Meaning) -> Plan:
        dialogue = self.dialogue.next_line(self.now)
        return Plan(
            (meaning,), dialogue if meaning.check else dialogue.after([Act(it) for it in meaning.commands])
        )

    def _of_words(self, request: Typed | Heard, asked: Pending | None, calls: OpenCalls | None) -> Plan:
        if len(request.text) > MAX_LINE:
            too_long = Response.saying("refused", notice("too_long", limit=MAX_LINE))
            return Plan((Meaning(response=too_long),), self.dialogue)
        heard = request if isinstance(request, Heard) else None
        certainty, addressed = (heard.certainty, heard.addressed) if heard else ("sure", True)
        if certainty == "doubtful" and self.asked and self.asked.saved:
            certainty = "talk"  # asking about it would settle the waiting dice
        utterance = Utterance(
            request.text, sender_of(request), addressed, bool(heard), certainty != "sure", self.now
        )
        turn, dialogue = interpret(utterance, self.dialogue, self._context(asked, calls))
        first = turn.acts[0].command if turn.acts and certainty != "talk" else None
        if heard and self.muted and not isinstance(first, StartListening):
            return Plan((Meaning(),), self.dialogue)
        if heard and self._lesson and self.voices.is_lesson_line(heard, first):
            return Plan((Meaning((self._lesson,)),), self.dialogue)
        words = turn.heard or " ".join(words_of(request.text))
        if first is None:
            is_noise = certainty == "doubtful"  # a misheard name must not become "you"
            dialogue = self.dialogue if is_noise else replace(dialogue, proposed=self.dialogue.proposed)
            return Plan((Meaning(response=self._no_act(request, turn)),), dialogue, words * addressed)
        game, speaker = self._game, heard.speaker if heard else None
        if turn.is_among_talk and not addressed:  # the story round a call is not kept either
            words = " ".join(words_of(summary(game, [it.command for it in turn.acts])))
        return Plan(tuple(understanding.of_acts(turn.acts, game, calls, asked, speaker)), dialogue, words)

    def _no_act(self, request: Typed | Heard, turn: Understanding) -> Response:
        """Someone who spoke to Renfield is waiting for a reply."""
        if turn.unused:
            why = notice("unused", words=listed((f'"{phrase}"' for phrase in turn.unused.phrases), "or"))
            secret = turn.unused.command.secret
            return Response("refused", why, notice("secret_refused") if secret else why, secret=secret)
        if isinstance(request, Typed):
            return Response("ignored", hint(self.parser, request.text))
        return Response.saying("ignored", notice("say_again")) if request.addressed else Response("ignored")

    def _context(self, asked: Pending | None, calls: OpenCalls | None) -> Context:
        context = Context(self.parser, question=asked.question if asked else None)
        if self.calls:
            game, table = self.calls.game, self.calls.table
            context = replace(
                context, game=game, table=table, allows=lambda it: not is_refused(game, table, it)
            )
        if calls:
            context = replace(
                context, calls=calls.handfuls, has_unnamed_call=bool(calls.unnamed), takes=calls.takes
            )
        return replace(context, knows_players=self.voices.knows_a_player)

    def _interpretation(self, context: Context, text: str, addressed: bool) -> Interpretation | None:
        """Hearing weighs words before it knows whose they are, so they may be any player's."""
        senders = [UNKNOWN_VOICE]
        if context.knows_players and context.table and context.table.players:
            senders += [THE_STORYTELLER, Sender("player", context.table.players[0].name)]
        utterances = (Utterance(text, it, addressed, spoken=True, at=self.now) for it in senders)
        turn = next(
            (it for one in utterances if (it := interpret(one, self.dialogue, context)[0]).acts), None
        )
        if turn is None:
            return None
        first, last, is_presumed = turn.acts[0], turn.acts[-1].command, turn.acts[-1].is_presumed
        return Interpretation(
            repr([self._effect(it.command) for it in turn.acts]),
            turn.is_cut_short,
            cost=turn.cost,
            is_answer=first.answers or first.command.intent in (DiceAnswer.intent, "cancel"),
            is_query=all(it.command.query for it in turn.acts),
            lacks_name=isinstance(last, Personal) and not last.everyone and (is_presumed or not last.names),
            is_open_ended=words_of(text)[-1:] in self.parser.book.words("open_ended"),
            starts_lesson=isinstance(last, LearnVoice) and last.is_speaker,
            interrupts=isinstance(first.command, Undo | Correct),
        )

    def _effect(self, command: Command) -> object:
        """ "Four" and "I got a four" must be one answer."""
        if self.calls and isinstance(command, DiceAnswer) and not (command.roll_it or command.is_claim):
            return self.calls.outcomes(command)
        return command

    def _takes(self, answer: str) -> bool:
        meaning = self.understand(Typed(answer)).meanings[0]
        if meaning.command is None:
            return False
        if meaning.check or not (self.asked and self.calls):
            return True
        return settles(self.calls.game, self.calls.table, meaning.command, self.asked.question)

    def _answers(self) -> tuple[Pattern, ...]:
        return answer_patterns(self.parser, self.asked.question) if self.asked else ()

    @property
    def _game(self) -> Game | None:
        return self.calls.game if self.calls else None

    @property
    def _lesson(self) -> Command | None:
        is_open = self.asked and self.asked.question.topic == Topic.LESSON and not self.muted
        return self.asked.question.command if self.asked and is_open else None
