"""Reads a file that must hold results."""

from pathlib import Path

from console.errors import Refusal
from console.files.importing import read_file
from console.files.records import Options, Progress, Reading


def read_history(path: Path, options: Options | None = None, progress: Progress | None = None) -> Reading:
    reading = read_file(path, options, progress)
    if reading.kind != "results":
        raise Refusal(f"{path}: holds a list of players, not results.")
    if reading.skipped and not reading.matches:
        raise Refusal(f"{path}, {reading.skipped[0]}. No row holds a result that can be read.")
    return reading
