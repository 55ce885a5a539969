"""Whether this machine has the memory for Moonshine. Without it, the kernel would kill Renfield."""

import re
from pathlib import Path

from models.errors import RenfieldError

MEMINFO = Path("/proc/meminfo")
LEAST = 850  # MB in all. A board that is sold as 1 GB shows about 950
TO_CONVERT = 700  # MB free, swap included


def megabytes(key: str, process: int | None = None) -> int:
    """An amount of memory that Linux reports for the machine or for one process, or 0 if it does not."""
    try:
        text = (Path(f"/proc/{process}/status") if process else MEMINFO).read_text(errors="replace")
    except OSError:
        return 0
    found = re.search(rf"^{key}:\s+(\d+)", text, re.MULTILINE)
    return int(found[1]) * 1024 // 10**6 if found else 0


def check_memory(*, to_convert: bool = False) -> None:
    """Raise `RenfieldError` if there is too little."""
    if not MEMINFO.exists():
        return
    if (total := megabytes("MemTotal")) < LEAST:
        raise RenfieldError(f"Moonshine needs 1 GB of memory, and this machine has {total} MB")
    if to_convert and (free := megabytes("MemAvailable") + megabytes("SwapFree")) < TO_CONVERT:
        raise RenfieldError(
            f"converting Moonshine needs {TO_CONVERT} MB of memory, and {free} MB is free: "
            "stop other programs, Renfield's service too, and try again"
        )
