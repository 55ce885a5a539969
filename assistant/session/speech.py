"""Which voice speaks, and how loud. The rules cannot know what this machine has."""

from assistant.audio.mixer import VOLUMES, saved_volume, volume_file
from assistant.journal.storage import replace_file
from assistant.language.replies.messages import notice
from assistant.language.replies.prose import listed
from assistant.session.record import Response
from assistant.voice import catalog
from models.commands import ChangeSetting
from models.conversation import TryVoice
from models.errors import RenfieldError
from models.table import AnyTable
from rules.roster import as_key


def with_voice_checked(command: ChangeSetting) -> ChangeSetting:
    """The command, with a voice's name as it is stored. One that cannot speak here raises `RenfieldError`."""
    if as_key(command.setting) != "speech_voice":
        return command
    return command.replace(value=_usable(str(command.value)))


def sample(command: TryVoice) -> Response:
    """A line in that voice, or with none named, the voices to try."""
    if command.voice is None:
        names = listed([it.name for it in catalog.choices() if it.is_installed])
        return Response("done", notice("speech_voices", names=names), notice("speech_voices_written"))
    voice, line = _usable(command.voice), notice("voice_sample")
    return Response("done", notice("voice_tried", voice=voice, line=line), line, voice=voice)


def turn_volume(table: AnyTable | None, *, louder: bool, saves: bool) -> Response:
    """Save the speaker's volume a step up or down. The reply is the first sound to have it."""
    volume = saved_volume() + (VOLUMES.step if louder else -VOLUMES.step)
    if volume not in VOLUMES:
        is_held_back = table is not None and table.settings.speech_volume < 100
        limit = ("loudest_but_for_table" if is_held_back else "loudest") if louder else "quietest"
        return Response.saying("refused", notice(limit))
    try:
        if saves:
            volume_file().parent.mkdir(parents=True, exist_ok=True)
            replace_file(volume_file(), f"{volume}\n".encode())
    except OSError as error:
        raise RenfieldError(f"the volume cannot be saved in {volume_file()}: {error.strerror}") from None
    return Response.saying("done", notice("louder" if louder else "quieter"))


def _usable(typed: str) -> str:
    name = catalog.chosen(typed)
    if not catalog.exists(name):
        raise RenfieldError(notice("no_such_voice", voice=typed))
    if name != catalog.DEFAULT and (piper := catalog.piper_voice(name)) and not catalog.is_installed(piper):
        raise RenfieldError(notice("voice_not_downloaded", voice=name, command=catalog.setup_command(piper)))
    return name
