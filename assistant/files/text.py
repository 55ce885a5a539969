"""Bytes to text, however an editor saved them, and users' text made safe to print."""

import codecs
import re
import unicodedata
from pathlib import Path

from models.errors import RenfieldError

MAX_BYTES = 5_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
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


def decode_text(name: str, content: bytes) -> str:
    """The text of the file called `name`: UTF-8, UTF-16, UTF-32 or Windows-1252."""
    name = printable(name)
    if len(content) > MAX_BYTES:
        raise RenfieldError(f"{name}: the file is larger than {MAX_BYTES // 1_000_000} MB")
    try:
        text = _decoded(content).replace("\ufeff", "").rstrip("\x1a")  # DOS ends a file with Ctrl-Z
    except UnicodeDecodeError:
        raise RenfieldError(f"{name}: this is not a text file, or it is cut short") from None
    if _BINARY.search(text):
        raise RenfieldError(f"{name}: this is not a text file")
    if not text.strip():
        raise RenfieldError(f"{name}: the file is empty")
    return _unfenced(re.sub(r"\r+\n?", "\n", text) if "\n" in text else text.replace("\r", "\n"))


def _unfenced(text: str) -> str:
    """Without the ``` lines that come with text copied from a chat or a manual. Lines keep their numbers."""
    fenced = _FENCED.fullmatch(text.rstrip())
    return fenced[1] + fenced[2] if fenced else text


def _decoded(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding)
    # Keys and punctuation are ASCII, so unmarked UTF-16 has a zero in every other byte.
    start = content[:400]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 4:
        return content.decode("utf-16-be" if even > odd else "utf-16-le")
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("cp1252")


def printable(text: str) -> str:
    """The text on one line, with whatever would steer a terminal spelled out."""
    return "".join(ascii(letter)[1:-1] if steers(letter) else letter for letter in text)


def excerpt(text: str, limit: int = 60) -> str:
    """The start of a user's text, fit for a one-line message."""
    return printable(text if len(text) <= limit else f"{text[: limit - 3]}...")


def steers(letter: str) -> bool:
    """Whether a letter moves the cursor, starts an escape sequence or reorders text."""
    return unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in _REORDERING
