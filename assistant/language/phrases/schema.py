"""What a phrase file may hold. docs/phrase-files.md says what each key means."""

from pydantic import Field

from models.frozen import Frozen

Templates = tuple[str, ...]


class CommandEntry(Frozen):
    help: str = ""
    open: Templates = ()
    addressed: Templates = ()
    cues: Templates = ()
    parts: Templates = ()


class FrameEntry(Frozen):
    cues: Templates = ()
    topics: Templates = ()
    details: Templates = ()
    typed_cues: bool = True
    needs: tuple[str, ...] = ()
    restates: tuple[str, ...] = ()
    settled_by: tuple[str, ...] = ()
    afterthought: bool = False
    dealt: bool = False
    nameless: bool = False
    in_fight: bool = False


class QuestionEntry(Frozen):
    asks: str
    answers: Templates = ()
    patient: bool = False
    otherwise: str = ""


class PhraseFileSchema(Frozen):
    rules: dict[str, str] = Field(default_factory=dict)
    lists: dict[str, dict[str, str]] = Field(default_factory=dict)
    parts: dict[str, Templates] = Field(default_factory=dict)
    words: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    commands: dict[str, CommandEntry] = Field(default_factory=dict)
    frames: dict[str, FrameEntry] = Field(default_factory=dict)
    questions: dict[str, QuestionEntry] = Field(default_factory=dict)
    refusals: dict[str, str] = Field(default_factory=dict)
    notices: dict[str, str] = Field(default_factory=dict)
    pronounce: dict[str, str] = Field(default_factory=dict)
