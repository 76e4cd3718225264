"""Levels, which open games and scale points. They are set by hand, or earned by playing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from console.desk.core import stored_settings
from console.desk.core.action import Desk, Edit, Follower, action
from console.desk.league import roster
from console.errors import Refusal
from console.lobby import MAX_LEVEL
from console.settings import Settings, setting
from console.store import bulk
from console.store.journal import deltas_of
from console.store.models.league import PlayerRow, SettingRow
from console.store.models.results import EntryRow
from console.store.table import ChangeKind
from console.words import count

USUAL_GAMES_PER_LEVEL = 3


@dataclass(frozen=True)
class LevelSettings(Settings):
    section = "LevelSettings"

    games_per_level: int = setting(
        0,
        "A level for every",
        "Players rise a level each time they have finished that many games, in any category. Past games "
        "count, and a higher level that was set by hand stays.",
        high=1000,
        unit="games",
        zero="set by hand",
        group="Levels, in all categories",
    )


def are_earned(desk: Desk) -> bool:
    return bool(stored_settings.load(desk, LevelSettings).games_per_level)


def out_of_reach(desk: Desk, level: int) -> bool:
    """Whether nobody has that level, and nobody can come to it by playing."""
    return level > 1 and not are_earned(desk) and all(member.level < level for member in roster.members(desk))


@action
def let_be_earned(edit: Edit) -> str:
    stored_settings.change.within(edit, LevelSettings, {"games_per_level": USUAL_GAMES_PER_LEVEL})
    return f"Give a level for every {count(USUAL_GAMES_PER_LEVEL, 'game')}"


@action
def set_level(edit: Edit, players: Sequence[int], level: int) -> str:
    if not 1 <= level <= MAX_LEVEL:
        raise Refusal(f"Levels run from 1 to {MAX_LEVEL}, so {level} is not one.")
    for player, earned in _earned(edit.desk, players).items():
        if earned > level:
            raise Refusal(f"{roster.who(edit.desk, [player])} has earned level {earned} by playing.")
    edit.update(PlayerRow, players, level=level)
    return f"Set {roster.who(edit.desk, players)} to level {level}"


class LevelFollower(Follower):
    """A level is not lost when a result is voided, since games may have been played at it."""

    follows = ChangeKind.RESULTS | ChangeKind.SETTINGS

    def follow(self, edit: Edit) -> None:
        if not are_earned(edit.desk):
            return
        sections = [
            section for delta in deltas_of(edit.patch, SettingRow) for section in delta.values("section")
        ]
        if LevelSettings.section in sections:
            players = {member.id for member in roster.members(edit.desk)}
        else:
            players = {
                player for delta in deltas_of(edit.patch, EntryRow) for player in delta.values("player_id")
            }
        earned = _earned(edit.desk, players)
        present = bulk.fetch("player", ("id", "level"), list(earned))
        edit.update_each(PlayerRow, {p: {"level": earned[p]} for p, level in present if earned[p] > level})


def _earned(desk: Desk, players: Collection[int]) -> dict[int, int]:
    """Walkovers, void results and games that the player abandoned do not count."""
    games_per_level, earned = stored_settings.load(desk, LevelSettings).games_per_level, {}
    for chunk in bulk.chunks(list(players)) if games_per_level else ():
        for player, games in bulk.execute(
            "SELECT player_id, count(*) FROM entry JOIN result ON result.id = result_id "
            f"WHERE player_id IN ({bulk.slots(len(chunk))}) AND NOT (voided OR walkover OR forfeit) "
            "GROUP BY player_id",
            chunk,
        ):
            earned[player] = min(MAX_LEVEL, 1 + games // games_per_level)
    return earned
