"""What a command answers with, and the tables that it prints for people."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wcwidth import wcswidth as width

from console.files.values.dates import local_time


@dataclass(frozen=True)
class Report:
    data: object  # printed with --json
    text: str  # printed otherwise
    status: int = 0
    notice: str = ""  # goes to standard error either way


def timestamp(at: float) -> str:
    """A moment, as --json gives it."""
    return local_time(at).isoformat(timespec="seconds")


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Aligned columns; numbers are set to the right."""
    body = list(rows)
    numeric = [all(isinstance(row[i], int | float) for row in body) for i in range(len(header))]
    lines = [list(header), *([_text(cell) for cell in row] for row in body)]
    widths = [max(width(line[i]) for line in lines) for i in range(len(header))]

    def pad(text: str, column: int) -> str:
        gap = " " * (widths[column] - width(text))
        return gap + text if numeric[column] else text + gap

    return "\n".join("  ".join(pad(text, i) for i, text in enumerate(line)).rstrip() for line in lines)


def _text(cell: object) -> str:
    return f"{cell:.2f}" if isinstance(cell, float) else str(cell)
