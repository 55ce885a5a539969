"""Bytes to text, however an editor saved them, and users' text made safe to print."""

import re
import unicodedata
from pathlib import Path

from models.errors import RenfieldError

MAX_BYTES = 5_000_000

_ENCODINGS = ["utf_8", "utf_8_sig", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1250"]
_FENCED = re.compile(r"(\s*+)```\w*+[ \t]*+(\n.*\n)```", re.DOTALL)
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def read_text(path: Path) -> str:
    """A text file's content, with plain line ends."""
    return decode_text(str(path), read_bytes(path))


def read_bytes(path: Path) -> bytes:
    """A file's content, up to one byte past the limit, so that an endless file is refused at once."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        cause = "there is no such file"
    except IsADirectoryError:
        cause = "this is a folder, not a file"
    except OSError as error:
        cause = f"cannot read it: {error.strerror}"
    raise RenfieldError(f"{printable(str(path))}: {cause}")


def decode_text(name: str, content: bytes, *, may_guess: bool = False) -> str:
    """The text of the file called `name`. A few names are too little to tell one code page from another."""
    import bytesense  # slow to load, and most runs read no file

    name = printable(name)
    if len(content) > MAX_BYTES:
        raise RenfieldError(f"{name}: the file is larger than {MAX_BYTES // 1_000_000} MB")
    found = bytesense.from_bytes(content, cp_isolation=_ENCODINGS)
    if (encoding := found.encoding) is None:
        raise RenfieldError(f"{name}: this is not a text file, or it is cut short")
    text = content.decode(encoding).replace("\ufeff", "").rstrip("\x1a")  # DOS ends a file with Ctrl-Z
    if not text.strip():
        raise RenfieldError(f"{name}: the file is empty")
    if found.status != "matched" and not may_guess:
        raise RenfieldError(f"{name}: its encoding is uncertain, so names might be garbled: save it as UTF-8")
    return _unfenced(re.sub(r"\r+\n?", "\n", text) if "\n" in text else text.replace("\r", "\n"))


def _unfenced(text: str) -> str:
    """Without the ``` lines that come with text copied from a chat or a manual. Lines keep their numbers."""
    fenced = _FENCED.fullmatch(text.rstrip())
    return fenced[1] + fenced[2] if fenced else text


def printable(text: str) -> str:
    """The text on one line, with whatever would steer a terminal spelled out."""
    return "".join(ascii(letter)[1:-1] if is_control(letter) else letter for letter in text)


def excerpt(text: str, limit: int = 60) -> str:
    """The start of a user's text, fit for a one-line message."""
    return printable(text if len(text) <= limit else f"{text[: limit - 3]}...")


def is_control(letter: str) -> bool:
    """Whether a letter moves the cursor, starts an escape sequence or reorders text."""
    return unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in _REORDERING
