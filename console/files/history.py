"""Reads a file that must hold results."""

from pathlib import Path

from console.errors import Refusal
from console.files.findings import Findings
from console.files.grid import delimited
from console.files.player_rows import read_player_rows
from console.files.records import Options, Progress, Reading
from console.files.table import RESULTS_HEADER, Table
from console.files.text import MEGABYTE, read_text


def read_history(path: Path, options: Options | None = None, progress: Progress | None = None) -> Reading:
    grid = delimited(read_text(path, 200 * MEGABYTE), str(path))
    line, header = next(grid.rows(), (1, []))
    if tuple(header[:5]) != RESULTS_HEADER:
        raise Refusal(f"{path}, line {line}: the header must start with {','.join(RESULTS_HEADER)}.")
    findings = Findings(str(path), options or Options(), progress)
    read_player_rows(Table(grid, tuple(header), line + 1, ("match", "date", *header[2:])), findings)
    return findings.reading("results", "One row per player")
