"""Who may play a category at all, whoever else does."""

from collections.abc import Collection
from enum import Enum, auto
from typing import Protocol

from console.lobby.model import Preference


class Barrier(Enum):
    BANNED = auto()
    NEVER = auto()
    LEVEL = auto()


class Entrant(Protocol):
    """A player, as the engines or the desk know them, or a party."""

    @property
    def name(self) -> str: ...

    @property
    def level(self) -> int: ...

    @property
    def banned_from(self) -> Collection[str]: ...

    def preference(self, category: str) -> Preference: ...


class Game(Protocol):
    """A category, as the engines or the desk know it."""

    @property
    def key(self) -> str: ...

    @property
    def title(self) -> str: ...

    @property
    def min_level(self) -> int: ...


def barrier(player: Entrant, category: Game) -> Barrier | None:
    if category.key in player.banned_from:
        return Barrier.BANNED
    if not player.preference(category.key):
        return Barrier.NEVER
    return Barrier.LEVEL if player.level < category.min_level else None


def may_play(player: Entrant, category: Game) -> bool:
    return barrier(player, category) is None


def why_barred(player: Entrant, category: Game) -> str:
    """A clause; empty if they may play."""
    match barrier(player, category):
        case Barrier.BANNED:
            return f"{player.name} is banned from {category.title}"
        case Barrier.NEVER:
            return f"{player.name} has set {category.title} to never"
        case Barrier.LEVEL:
            return (
                f"{category.title} needs level {category.min_level} and {player.name} is level {player.level}"
            )
    return ""
