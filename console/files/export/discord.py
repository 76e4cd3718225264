"""A board as a message for Discord."""

import unicodedata
from collections.abc import Sequence

from wcwidth import wcswidth

LIMIT = 2000  # a message's length
_MOST_ROWS = LIMIT // 10  # more could never fit
NAME_WIDTH = 20  # keeps a line from wrapping on a phone
NAME_COLUMN = 1
_DIRECTION_MARKS = dict.fromkeys([0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def message(
    title: str, header: Sequence[str], rows: Sequence[Sequence[str]], note: str = ""
) -> tuple[str, int]:
    """A code block with as many of the rows as fit in one message, and how many those are."""
    lines = [[_cell(text) for text in line] for line in [header, *rows[:_MOST_ROWS]]]
    for shown in reversed(range(len(lines))):
        rest = f"… and {len(rows) - shown:,} more" if shown < len(rows) else ""
        parts = ["```", _inert(title), "", *_aligned(lines[: shown + 1]), *filter(None, (rest, note)), "```"]
        text = "\n".join(parts)
        if length(text) <= LIMIT:
            break
    return text, shown


def length(text: str) -> int:
    """An emoji may be counted as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _aligned(lines: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(wcswidth, cells)) for cells in zip(*lines, strict=True)]

    def pad(text: str, place: int) -> str:
        gap = " " * (widths[place] - wcswidth(text))
        return text + gap if place == NAME_COLUMN else gap + text

    return ["  ".join(pad(text, place) for place, text in enumerate(line)).rstrip() for line in lines]


def _cell(text: str) -> str:
    text = _inert(text)
    if wcswidth(text) > NAME_WIDTH:
        while wcswidth(text) >= NAME_WIDTH:
            text = text[:-1]
        text += "…"
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        text += "\u200e"  # or the figures that follow would be drawn into the name's direction
    return text


def _inert(text: str) -> str:
    """A backtick could close the block, and an override could reverse the rest of the line."""
    return text.replace("`", "'").translate(_DIRECTION_MARKS)
