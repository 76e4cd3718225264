"""A message as a plain value, within Discord's limits, and text that stays text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple
from urllib.parse import unquote

from console.files.export.discord import LIMIT, length

MOST_CHOICES = 25  # in a list; also the fields of an embed
MOST_ROWS = MOST_IN_ROW = 5
MOST_MENTIONS = 100
LONGEST_LABEL, LONGEST_CHOICE = 80, 100
LONGEST_TITLE, LONGEST_FIELD = 256, 1024

_MARKUP = re.compile(r"[\\*_~|`\[\]<]|^[#>+-]|(?<=^\d)\.|(?<=^\d\d)\.", re.MULTILINE)
# What begins a mention, an emoji's code, or a link. No backslash disarms these, but an unseen space does.
_TRIGGER = re.compile(r"@|(?<!\d):(?=\S)|:(?=[^\s\d])|\.(?=[^\W\d])")


def plain(text: str) -> str:
    """Shows as written, and can neither format, link nor mention. Any text that may hold a name needs it."""
    return _MARKUP.sub(r"\\\g<0>", _TRIGGER.sub("\\g<0>\u200b", text))


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def mention(account: int) -> str:
    return f"<@{account}>"


def relative(moment: float) -> str:
    """Each reader's Discord counts it down or up by itself, so no edit is needed."""
    return f"<t:{int(moment)}:R>"


def clipped(text: str, limit: int) -> str:
    """Cut at a space if one is near, so that no mention or escape is torn in two."""
    if length(text) <= limit:
        return text
    kept = text[: limit - 1]
    while length(kept) >= limit:
        kept = kept[:-1]
    return re.sub(r"\s\S{0,24}$", "", kept).rstrip("\\") + "…"


def fitted(items: Sequence[str], limit: int, joint: str = "\n") -> str:
    """As many as fit, and then how many more there are."""
    if length(whole := joint.join(items)) <= limit:
        return whole
    room, shown = limit - length(f"{joint}and {len(items):,} more"), 0
    while (room := room - length(items[shown] + joint)) >= 0:
        shown += 1
    return joint.join([*items[:shown], f"and {len(items) - shown:,} more"])


def command(verb: str, *arguments: object) -> str:
    """All that a control needs is in this id, so it still works after a restart."""
    return "|".join(str(part).replace("%", "%25").replace("|", "%7C") for part in (verb, *arguments))


def parts_of(command: str) -> list[str]:
    return [unquote(part) for part in command.split("|")]


class Button(NamedTuple):
    label: str
    command: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


class Option(NamedTuple):
    label: str
    value: str
    chosen: bool = False
    description: str = ""


class Menu(NamedTuple):
    """What is picked follows the command's own arguments."""

    prompt: str
    command: str
    options: Sequence[Option]
    several: bool = False


class Field(NamedTuple):
    title: str
    text: str


class Embed(NamedTuple):
    title: str
    text: str
    fields: Sequence[Field]


class Attachment(NamedTuple):
    name: str
    data: bytes


Row = Sequence[Button] | Menu


@dataclass(frozen=True)
class Message:
    text: str = ""
    rows: Sequence[Row] = ()
    embed: Embed | None = None
    attachment: Attachment | None = None
    # Nobody is notified but these, whatever the text holds.
    accounts: Sequence[int] = ()
    roles: Sequence[int] = ()

    @property
    def content(self) -> str:
        return clipped(self.text, LIMIT)


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def in_rows(buttons: Iterable[Button]) -> list[Row]:
    every = list(buttons)
    return [every[start : start + MOST_IN_ROW] for start in range(0, len(every), MOST_IN_ROW)]
