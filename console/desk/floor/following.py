"""A never or a ban holds from the moment it is set: whoever may no longer play a game gives up their seat."""

import json
from collections.abc import Collection

from console.desk.core.action import Edit, Follower
from console.desk.floor import presence
from console.desk.floor.state import Attendee, read_floor
from console.desk.league import bans, roster
from console.errors import Refusal
from console.lobby import Preference, eligibility
from console.store import bulk
from console.store.journal import deltas_of
from console.store.models.league import CategoryRow, PlayerRow
from console.store.models.results import ResultRow
from console.store.table import ChangeKind


class SeatFollower(Follower):
    def follow(self, edit: Edit) -> None:
        earlier = _earlier_preferences(edit)
        if not (_any_is_seated(earlier) or any(delta.before for delta in deltas_of(edit.patch, CategoryRow))):
            return
        floor = read_floor(edit.desk)
        barred: dict[str, list[Attendee]] = {}
        for battle in floor.battles.values():
            key = battle.category.key
            for sitter in battle.seated:
                just_set = (
                    not sitter.preference(key)
                    and earlier.get(sitter.id, {key: 0}).get(key) != Preference.NEVER
                )
                is_exempt = (sitter.pinned or sitter.overruled) and not just_set
                if not is_exempt and (why := eligibility.why_barred(sitter, battle.category)):
                    barred[why] = floor.with_parties([sitter])
        for why, leaving in barred.items():
            presence.place(edit, floor, leaving, None, because=why)


class BanFollower(Follower):
    follows = ChangeKind.PLAYERS | ChangeKind.SEATING | ChangeKind.REQUESTS

    def follow(self, edit: Edit) -> None:
        if not bans.in_force(edit.desk):
            return
        _refuse_disguises(edit)
        while found := read_floor(edit.desk).banned_yet_in:
            ban, floor = found[0], read_floor(edit.desk)
            if ban.category is None:
                presence.check_out.within(edit, [ban.player])
            else:
                leaving = floor.with_parties([floor.attendees[ban.player]])
                presence.place(edit, floor, leaving, None, because=f"{ban.name} is banned from {ban.game}")


def _refuse_disguises(edit: Edit) -> None:
    """The desk can see who stands before it, and a result is only a record of what happened."""
    if not (edit.desk.is_in_charge or edit.change.created(ResultRow)):
        newcomers = roster.names_of(edit.desk, edit.change.created(PlayerRow))
        for sentence in bans.disguises(edit.desk, newcomers.values()).values():
            raise Refusal(sentence)


def _any_is_seated(players: Collection[int]) -> bool:
    seated = "SELECT player_id FROM presence WHERE battle_id IS NOT NULL"
    return bool(players) and any(player in players for (player,) in list(bulk.execute(seated)))


def _earlier_preferences(edit: Edit) -> dict[int, dict[str, int]]:
    """Of the players whom the action changed, as they were before it."""
    return {
        row[0]: json.loads(row[delta.columns.index("preferences")])
        for delta in reversed(deltas_of(edit.patch, PlayerRow))
        for row in delta.before
    }
