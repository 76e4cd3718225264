"""Bans, from all games or from one. floor/following.py takes a banned player off the floor."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from console.desk.core.action import Desk, Edit, action, query
from console.desk.league import categories, roster
from console.desk.league.categories import CategoryInfo
from console.errors import Refusal
from console.files.values.dates import local_time
from console.names import likeness, tidy
from console.rating.state import DAY
from console.store import bulk
from console.store.models.bans import IN_FORCE, BanRow

MAX_DAYS = 36_500
MAX_REASON = 2000
_BANS = (
    "SELECT ban.id, player_id, name, category_id, coalesce(title, ''), at, until FROM ban "
    "JOIN player ON player.id = player_id LEFT JOIN category ON category.id = category_id"
)


class Ban(NamedTuple):
    """All that the player may know of it."""

    id: int
    player: int
    name: str
    category: int | None  # None: all games
    game: str  # that category's title
    at: float
    until: float | None  # None: for good

    @property
    def ends_at(self) -> float:
        return math.inf if self.until is None else self.until

    @property
    def term(self) -> str:
        if self.until is None:
            return "for good"
        end = local_time(self.until)
        return f"until {end.day} {end:%B %Y, %H:%M}"

    @property
    def extent(self) -> str:
        return f"from {self.game or 'all games'} {self.term}"

    @property
    def sentence(self) -> str:
        return f"{self.name} is banned {self.extent}."


class OnRecord(NamedTuple):
    """As the operator sees it."""

    ban: Ban
    reason: str
    actor: str


def in_force(desk: Desk) -> list[Ban]:
    """Those that last longest come first."""
    with desk.reading():
        rows = bulk.execute(f"{_BANS} WHERE {IN_FORCE}", [desk.clock()])
        return sorted(map(Ban._make, rows), key=lambda ban: -ban.ends_at)


def barring(desk: Desk, players: Iterable[int], category: int | None = None) -> dict[int, Ban]:
    """By player, what keeps them from that category; or without one, from all games."""
    wanted = set(players)
    return {
        b.player: b for b in reversed(in_force(desk)) if b.player in wanted and b.category in (None, category)
    }


def keys_by_player(bans: Iterable[Ban], known: Sequence[CategoryInfo]) -> dict[int, tuple[str, ...]]:
    """The keys of the categories that each is banned from."""
    scopes = defaultdict(set)
    for each in bans:
        scopes[each.player].add(each.category)
    return {player: tuple(c.key for c in known if {None, c.id} & own) for player, own in scopes.items()}


def check(desk: Desk, players: Iterable[int], category: int | None = None) -> None:
    for ban in barring(desk, players, category).values():
        raise Refusal(ban.sentence)


def disguises(desk: Desk, new_names: Iterable[str]) -> dict[str, str]:
    """Those names that could be a banned player's in a new spelling, each with what to tell its bearer."""
    if not (bans := {ban.player: ban for ban in reversed(in_force(desk))}):
        return {}
    with desk.reading():
        aliases = "SELECT alias.player_id, name FROM alias JOIN ban ON ban.player_id = alias.player_id"
        known = [*((ban.player, ban.name) for ban in bans.values()), *bulk.execute(aliases)]
    looks = {likeness(name): bans[player] for player, name in known if player in bans}
    return {
        name: f"The name {name} is too like that of a player who is banned {ban.extent}. "
        "Somebody else of that name can be added at the desk."
        for name in new_names
        if (ban := looks.get(likeness(name)))
    }


@query
def record_of(player: int) -> list[OnRecord]:
    """Newest first, with those that are over."""
    bans = [
        Ban._make(row) for row in bulk.execute(f"{_BANS} WHERE player_id = ? ORDER BY ban.id DESC", [player])
    ]
    private = {row[0]: row[1:] for row in bulk.fetch("ban", ("id", "reason", "actor"), [b.id for b in bans])}
    return [OnRecord(ban, *private[ban.id]) for ban in bans]


@action
def ban(
    edit: Edit, player: int, days: float | None = None, category: int | None = None, reason: str = ""
) -> str:
    """For good, unless `days` are given. It takes the place of an earlier ban from the same games."""
    name = roster.who(edit.desk, [player])
    if days is not None and not 0 < days <= MAX_DAYS:
        raise Refusal(f"A ban lasts for more than 0 days and {MAX_DAYS:,} at most, or else for good.")
    if len(reason := tidy(reason)) > MAX_REASON:
        raise Refusal(f"A reason can have {MAX_REASON:,} characters at most.")
    if category is not None:
        categories.get(edit.desk, category)
    _end(edit, [each for each in in_force(edit.desk) if (each.player, each.category) == (player, category)])
    until = None if days is None else edit.now + days * DAY
    edit.insert(
        BanRow, player=player, category=category, at=edit.now, until=until, reason=reason, actor=edit.actor
    )
    return f"Ban {name} {record_of(edit.desk, player)[0].ban.extent}"


@action
def lift(edit: Edit, player: int, only: int | None = None) -> str:
    """Every ban of theirs, or `only` the one with that id."""
    name = roster.who(edit.desk, [player])
    bans = [each for each in in_force(edit.desk) if each.player == player and only in (None, each.id)]
    if not bans:
        raise Refusal(f"{name} is not banned." if only is None else "That ban is over.")
    _end(edit, bans)
    return f"Lift the ban of {name}{f' from {bans[0].game}' if len(bans) == 1 and bans[0].game else ''}"


def _end(edit: Edit, bans: Sequence[Ban]) -> None:
    edit.update(BanRow, [each.id for each in bans], until=edit.now)
