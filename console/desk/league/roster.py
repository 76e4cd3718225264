"""Who is known to the league, and what they like."""

import functools
import json
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from console.desk.core.action import Desk, Edit, action, existing, query
from console.desk.league import categories
from console.errors import Refusal
from console.lobby import Preference
from console.names import name_key, valid_name
from console.store import bulk
from console.store.models.adjustments import AdjustmentRow
from console.store.models.bans import IN_FORCE, BanRow
from console.store.models.challenges import ChallengeRow
from console.store.models.events import ArrivalRow, SignUpRow, StintRow
from console.store.models.floor import PresenceRow
from console.store.models.league import AliasRow, ApartRow, PlayerRow
from console.store.models.merges import MergeRow
from console.store.models.results import EntryRow
from console.store.models.tournaments import EntrantPlayerRow
from console.words import count, did_you_mean, listing

MAX_NAMES_AT_ONCE = 10_000


class RosterMember(NamedTuple):
    id: int
    name: str
    level: int
    preferences: Mapping[str, Preference]  # by category key, where stated
    here: bool
    real_name: str = ""
    seat: str = ""

    def preference(self, category: str) -> Preference:
        return self.preferences.get(category, Preference.LIKE)


def checked_in_ids() -> set[int]:
    """For use inside a query or an action."""
    return {player for (player,) in bulk.execute("SELECT player_id FROM presence")}


@query
def members() -> list[RosterMember]:
    """Everyone on the roster, by name."""
    here = checked_in_ids()
    rows = bulk.execute(
        "SELECT id, name, level, preferences, real_name, seat FROM player WHERE listed ORDER BY key"
    )
    return [
        RosterMember(player, name, level, parse_preferences(preferences), player in here, real_name, seat)
        for player, name, level, preferences, real_name, seat in rows
    ]


@query
def is_empty() -> bool:
    return not PlayerRow.select().exists()


@query
def erased() -> int:
    """How many names have been erased."""
    [(number,)] = bulk.execute(
        "SELECT count(*) FROM player WHERE NOT listed AND id NOT IN (SELECT merged_id FROM merge)"
    )
    return int(number)


@query
def find(names: Iterable[str]) -> dict[str, int]:
    """The ids of those who go by these names or aliases, by `name_key`."""
    found: dict[str, int] = {}
    for keys in bulk.chunks(list({name_key(name) for name in names})):
        among = f"key IN ({bulk.slots(len(keys))})"
        found.update(bulk.execute(f"SELECT key, id FROM player WHERE {among}", keys))
        found.update(bulk.execute(f"SELECT key, player_id FROM alias WHERE {among}", keys))
    return found


def called(desk: Desk, name: str) -> int:
    """The player who goes by that name or alias. Refuses if there is none."""
    player = find(desk, [name]).get(name_key(name))
    if player is None:
        hint = did_you_mean(name, (member.name for member in members(desk)))
        raise Refusal(f"There is no player '{name}'.{hint}")
    return player


@query
def names_of(players: Iterable[int]) -> dict[int, str]:
    """In the order asked."""
    wanted = list(dict.fromkeys(players))
    found = {row[0]: row[1] for row in bulk.fetch("player", ("id", "name"), wanted)}
    if len(found) < len(wanted):
        raise Refusal("That player no longer exists.")
    return {player: found[player] for player in wanted}


@query
def preferences_of(player: int) -> Mapping[str, Preference]:
    """By category key, where stated."""
    return {key: Preference(value) for key, value in existing(PlayerRow, player).preferences.items()}


def who(desk: Desk, players: Iterable[int]) -> str:
    """'Ana and Bo', or '12 players', for an action's label."""
    names = list(names_of(desk, players).values())
    return listing(names) if 0 < len(names) <= 3 else count(len(names), "player")


@functools.lru_cache(maxsize=4096)
def parse_preferences(stored: str) -> Mapping[str, Preference]:
    return MappingProxyType({key: Preference(value) for key, value in json.loads(stored).items()})


@action
def add(edit: Edit, names: Sequence[str]) -> str:
    """Every name must be new."""
    wanted = valid_names(names)
    if taken := find(edit.desk, wanted):
        name = next(name for name in wanted if name_key(name) in taken)
        raise Refusal(_taken(edit, name, taken[name_key(name)]))
    return f"Add {who(edit.desk, enrol(edit, wanted))}"


def valid_names(names: Sequence[str]) -> list[str]:
    """A list that somebody typed or pasted: not empty, and nobody in it twice."""
    if len(names) > MAX_NAMES_AT_ONCE:
        raise Refusal(f"That is {len(names):,} names; the limit at one time is {MAX_NAMES_AT_ONCE:,}.")
    seen: dict[str, str] = {}
    for name in map(valid_name, names or [""]):
        if name_key(name) in seen:
            raise Refusal(f"{name} is in the list twice. Two players need two different names.")
        seen[name_key(name)] = name
    return list(seen.values())


def enrol(edit: Edit, names: Sequence[str]) -> list[int]:
    """The id for each name, adding those who are not yet known."""
    keys = [name_key(name) for name in names]
    known = find(edit.desk, names)
    new: dict[str, str] = {}
    for key, name in zip(keys, names, strict=True):
        if key not in known:
            new.setdefault(key, valid_name(name))
    known.update(
        zip(new, edit.insert_many(PlayerRow, ("key", "name"), new.items(), added_at=edit.now), strict=True)
    )
    return [known[key] for key in keys]


@action
def rename(edit: Edit, player: int, name: str) -> str:
    """The old name stays as an alias, so that old sheets and habits still find the player."""
    row = existing(PlayerRow, player)
    name = valid_name(name)
    key = name_key(name)
    if (owner := find(edit.desk, [name]).get(key, player)) != player:
        raise Refusal(_taken(edit, name, owner))
    edit.delete(AliasRow, [alias.id for alias in AliasRow.select().where(AliasRow.key == key)])
    edit.update(PlayerRow, player, name=name, key=key)
    if key != row.key:
        edit.insert(AliasRow, player=player, name=row.name, key=row.key)
    return f"Rename {row.name} to {name}"


@action
def set_preferences(edit: Edit, wishes: Mapping[int, Mapping[str, Preference]]) -> str:
    """`wishes` maps a player to the preferences to change, by category key."""
    known = {key: categories.find(edit.desk, key) for key in {k for wish in wishes.values() for k in wish}}
    merged = {
        player: {
            "preferences": json.loads(stated) | {known[k].key: int(v) for k, v in wishes[player].items()}
        }
        for player, stated in bulk.fetch("player", ("id", "preferences"), list(wishes))
    }
    edit.update_each(PlayerRow, merged)
    words = {preference.word for wish in wishes.values() for preference in wish.values()}
    if len(words) == 1 and len(known) == 1:
        return f"Set {known.popitem()[1].title} to {words.pop()} for {who(edit.desk, wishes)}"
    return f"Change the preferences of {who(edit.desk, wishes)}"


@action
def remove(edit: Edit, players: Sequence[int]) -> str:
    """Only for those without results; the others' games are part of their opponents' history."""
    label = f"Remove {who(edit.desk, players)}"
    for player, name in names_of(edit.desk, players).items():
        if games := EntryRow.select().where(EntryRow.player == player).count():
            raise Refusal(
                f"{name} has {count(games, 'result')}, which others' ratings rest on. "
                "Their name can be erased from their profile instead."
            )
        if PresenceRow.select().where(PresenceRow.player == player).exists():
            raise Refusal(f"{name} is checked in. Check them out first.")
        if EntrantPlayerRow.select().where(EntrantPlayerRow.player == player).exists():
            raise Refusal(
                f"{name} has entered a tournament. Their name can be erased from their profile instead."
            )
        if merge := MergeRow.get_or_none(MergeRow.kept == player):
            raise Refusal(f"{merge.name} was merged into {name}. Split them first.")
        if bulk.exists(f"SELECT 1 FROM ban WHERE player_id = ? AND {IN_FORCE}", [player, edit.now]):
            raise Refusal(f"{name} is banned, and could come back as a new player. Lift the ban first.")
        for table in (AliasRow, AdjustmentRow, ArrivalRow, BanRow, SignUpRow, StintRow):
            edit.delete(table, [row.id for row in table.select(table.id).where(table.player == player)])
        pairs = ApartRow.select().where((ApartRow.player == player) | (ApartRow.other == player))
        edit.delete(ApartRow, [pair.id for pair in pairs])
        theirs = (ChallengeRow.challenger == player) | (ChallengeRow.challenged == player)
        edit.delete(ChallengeRow, [challenge.id for challenge in ChallengeRow.select().where(theirs)])
    edit.delete(PlayerRow, players)
    return label


def _taken(edit: Edit, name: str, owner: int) -> str:
    present = names_of(edit.desk, [owner])[owner]
    if name_key(present) == name_key(name):
        return f"There is already a player called {present}."
    return f"{name} is an earlier name of {present}."
