"""Two games that differ only in their secret results look and sound the same, until something is revealed."""

import random
from contextlib import ExitStack
from dataclasses import dataclass

import pytest

from assistant.dialogue.questions import answer_patterns
from assistant.games import GAME_NAMES
from assistant.language.replies.messages import notice
from assistant.session.requests import Typed
from assistant.web.views import Snapshot, for_players
from models import conversation
from models.commands import Amend, Reveal
from tests.drawing import draw
from tests.table_talk import sample, talking

pytestmark = pytest.mark.slow
STEPS = 40
SEEDS = range(20)

# One bad roll from Hunger five, torpor, lost control or death, so that results change what may follow.
ON_THE_EDGE = {
    "v5": {
        "Debs": {"hunger": 4, "health_aggravated": 4, "stains": 2},
        "Jordan": {"hunger": 4, "health_superficial": 5, "willpower_superficial": 3},
        "Guard": {"health_aggravated": 3},
    },
    "bloodstarved": {
        "Debs": {"hunger_die": 4, "hp": 1, "fang_points": 3},
        "Jordan": {"hunger_die": 4, "hp": 2, "fang_points": 3},
        "Elena": {"hunger_die": 4, "fang_points": 3},
    },
}
SECRET_ROLLS = {
    "v5": [
        *("rouse for {0}", "wake everyone", "remorse for {0}", "fury frenzy for {0} difficulty three"),
        *("{0} attacks {1}", "{0} attacks guard with a knife", "{0} rolls strength plus brawl"),
        *("roll five dice", "willpower reroll for {0}", "{0} takes LUCK superficial", "lurker attacks {0}"),
    ],
    "bloodstarved": [
        *("hunger check for {0}", "hunger check for everyone", "{0} dodges three damage", "roll initiative"),
        *("jordan uses transfix", "elena uses misfortune", "heal {0}", "{0} spends a fang point"),
        *("{0} takes LUCK damage", "the opponent is level LUCK", "{0} attacks lurker for two damage"),
    ],
}
LURKER = {
    "v5": "secret add an opponent called Lurker with LUCK dice",
    "bloodstarved": "secret add an opponent called Lurker level LUCK with ten hp",
}
# What the table is told when a secret stands in the way of a public command. The two games then part.
TELLS = ("secret_bears", "secret_refused", "secret_asked")
HISTORY = (conversation.Undo, conversation.Redo, conversation.Correct)


@dataclass
class Seconds:
    now: float = 0.0

    def __call__(self):
        return self.now


class LoadedDice:
    """Shows the same faces as its twin, but for a secret command."""

    def __init__(self, luck):
        self.luck, self.rng = luck, random.Random()

    def ready_for(self, step, *, secret):
        self.rng.seed(f"{step} {self.luck if secret else ''}")

    def __call__(self, sides):
        return self.rng.randint(1, sides)


class OneOfTwo:
    def __init__(self, stack, game, path, luck, roller):
        self.dice, self.clock, self._latest, self._spoken = LoadedDice(luck), Seconds(), None, []
        table = sample(game, given=ON_THE_EDGE[game], settings={"dice": roller})
        self.session = stack.enter_context(talking(path, table, dice=self.dice, clock=self.clock)).session

    def play(self, line, step, *, secret):
        self.dice.ready_for(step, secret=secret)
        self.record = self.session.handle(Typed(line.replace("LUCK", self.dice.luck)))
        self._note(self.record)

    @property
    def is_asked_in_secret(self):
        return self.record.response.secret and self.record.question

    def wait(self):
        self.clock.now += 600
        if lapse := self.session.poll():
            self._note(lapse)

    def seen(self):
        """All that the voice, the LEDs and the players' page have got since the last look."""
        state, spoken, self._spoken = self.session.state(), self._spoken, []
        page = Snapshot(state, self.session.journal.entries(), None, self._latest, 0, ()).public
        return spoken, state.public.trackers, for_players(page)

    def _note(self, record):
        if record.response.spoken:
            self._spoken.append(record.response.spoken)
            self._latest = record.response.spoken


def is_left_out(one, other):
    """Whether a call to several left out, in one game only, someone who secretly cannot roll."""
    called, also = ({it.who for it in game.session.state().calls} for game in (one, other))
    return called != also and len(called | also) > 1


def next_line(game, one, rng):
    parser = one.session.parser
    if one.session.question and one.record.response.question and rng.random() < 0.8:
        answers = answer_patterns(parser, one.record.response.question)
        return draw(rng.choice(answers), parser.lexicon, rng)
    if one.session.state().calls and rng.random() < 0.5:
        return rng.choice(["roll it for me", "four", "passed", "two successes"])
    if rng.random() < 0.25:
        return "secret " + rng.choice(SECRET_ROLLS[game]).format(*rng.sample(["debs", "jordan"], 2))
    commands = [it for it in parser.book.commands if it.kind not in (*conversation.TABLE_COMMANDS, Reveal)]
    phrases = rng.choices(commands, [1 + it.kind.query for it in commands])[0]
    line = draw(rng.choice(phrases.open + phrases.addressed or phrases.cues), parser.lexicon, rng)
    return f"secret {line}" if phrases.can_be_secret and rng.random() < 0.1 else line


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_players_cannot_tell_two_games_apart_by_their_secrets(game, tmp_path):
    compared_with_secrets_apart = 0
    for seed in SEEDS:
        rng, lines, same_history = random.Random(seed), [], True
        roller = "renfield" if seed % 3 else "players"
        with ExitStack() as stack:
            one, other = (OneOfTwo(stack, game, tmp_path / f"{seed}{luck}.db", luck, roller) for luck in "14")
            for step in range(STEPS):
                line = LURKER[game] if step == 0 else next_line(game, one, rng)
                reading = one.session.parser.read(line.replace("LUCK", "1"), addressed=True)
                # After a command that only one game refused, "undo that" is not the same request in both.
                if reading and isinstance(reading.command, (*HISTORY, Amend)) and not same_history:
                    continue
                lines.append(line)
                secret = bool(reading and reading.command.secret and not one.session.question)
                for it in (one, other):
                    it.play(line, (seed, step), secret=secret)
                if one.is_asked_in_secret or other.is_asked_in_secret:  # perhaps in one game only
                    one.wait()
                    other.wait()
                seen = one.seen(), other.seen()
                heard = " ".join(seen[0][0] + seen[1][0])
                if "Revealed." in heard:
                    break
                assert "lurker" not in str(seen).lower(), lines
                if seen[0] != seen[1] and (
                    any(notice(it) in heard for it in TELLS) or is_left_out(one, other)
                ):
                    break
                assert seen[0] == seen[1], lines
                same_history &= one.record.response.status == other.record.response.status
                compared_with_secrets_apart += one.session.table.characters != other.session.table.characters
    assert compared_with_secrets_apart > len(SEEDS) * STEPS / 5
