"""The league's categories and people as the referee and the juggler take them."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from console.desk.core import rating_backlog
from console.desk.core.action import Desk
from console.desk.floor.state import Attendee, BattleInfo, Floor
from console.desk.ladder import tonight
from console.desk.league import aparts, bans, roster, rulesets
from console.desk.league.aparts import Apart, Avoided
from console.desk.league.categories import CategoryInfo
from console.flexmatch.language.document import as_number
from console.flexmatch.language.model import RuleSet
from console.lobby import Category, Player
from console.names import name_key
from console.rating.replay import shown_rating
from console.referee.history import History
from console.referee.referee import Objection, Referee
from console.store import bulk


class Officials:
    """Answers about one floor. It remembers what it has read, so keep it for as long as that floor."""

    def __init__(self, desk: Desk, floor: Floor) -> None:
        self.desk, self.floor, self._now = desk, floor, desk.clock()
        self._categories: dict[int, Category] = {}
        self._players: dict[tuple[int, int], Player] = {}

    def category(self, info: CategoryInfo) -> Category:
        if info.id not in self._categories:
            self._categories[info.id] = replace(info.limits, rule_set=rulesets.own_text(self.desk, info))
        return self._categories[info.id]

    def referee(self, battle: BattleInfo, remembering: Iterable[Attendee] = ()) -> Referee:
        """It knows tonight's games of those whom it is `remembering`."""
        names = {attendee.id: attendee.name for attendee in remembering}
        history = History(tonight.history(self._tonight, names)) if names else None
        return Referee(self.category(battle.category), self.floor.rules, history)

    def players(self, info: CategoryInfo, attendees: Sequence[Attendee]) -> list[Player]:
        if unknown := [attendee for attendee in attendees if (info.id, attendee.id) not in self._players]:
            for attendee, player in zip(unknown, self.players_in([info], unknown), strict=True):
                self._players[info.id, attendee.id] = player
        return [self._players[info.id, attendee.id] for attendee in attendees]

    def players_in(self, known: Iterable[CategoryInfo], attendees: Sequence[Attendee]) -> list[Player]:
        """With all that the rule sets of those categories ask about."""
        ruled = {info: rulesets.live(self.desk, info.id) for info in known if self.category(info).rule_set}
        return self.players_under(ruled, attendees)

    def players_under(
        self, ruled: Mapping[CategoryInfo, RuleSet], attendees: Sequence[Attendee]
    ) -> list[Player]:
        details = _details(self.desk, ruled, [attendee.id for attendee in attendees]) if ruled else {}
        return [self._player(attendee, details.get(attendee.id, {})) for attendee in attendees]

    def members(self, info: CategoryInfo, players: Sequence[int]) -> list[Player]:
        """People on the roster, whether or not they are checked in, as if they had just arrived alone."""
        ruled = {info: rulesets.live(self.desk, info.id)} if self.category(info).rule_set else {}
        details = _details(self.desk, ruled, players) if ruled else {}
        with self.desk.reading():
            rows = {
                row[0]: row for row in bulk.fetch("player", ("id", "name", "level", "preferences"), players)
            }
            replay = rating_backlog.resume(info.id, info.rating, players if ruled else ())
        banned_from = bans.keys_by_player(self.floor.bans, self.floor.categories)
        return [
            Player(
                name,
                shown_rating(info.rating, replay.state_of(player)),
                level,
                roster.parse_preferences(preferences),
                banned_from=banned_from.get(player, ()),
                **self.avoidances(player),
                **details.get(player, {}),
            )
            for player, name, level, preferences in map(rows.__getitem__, players)
        ]

    def details(self, known: Iterable[CategoryInfo], players: Sequence[int]) -> dict[int, dict[str, Any]]:
        """By player, the fields of `Player` that the rule sets of those categories read."""
        return _details(self.desk, {info: rulesets.live(self.desk, info.id) for info in known}, players)

    def avoidances(self, player: int) -> dict[str, Any]:
        """The fields of `Player` that keep them apart from others."""
        if not (avoided := self._aparts.get(player)):
            return {}
        return {
            "avoids": tuple(each.name for each in avoided if each.how is Apart.GAME),
            "avoids_as_partner": tuple(each.name for each in avoided if each.how is Apart.SIDE),
        }

    def objection_to_joining(self, battle: BattleInfo, comers: Sequence[Attendee]) -> Objection | None:
        """What would stand in the way of its next game whoever else came, if they sat down there."""
        coming = {comer.id for comer in comers}
        sitters = [sitter for sitter in battle.seated if sitter.id not in coming]
        group = self.players(battle.category, sitters)
        group += [replace(player, movable=True) for player in self.players(battle.category, comers)]
        referee = self.referee(battle)
        return (
            referee.objection(group) if len(group) >= battle.capacity else referee.objection_to_company(group)
        )

    def objection_to_sides(self, battle: BattleInfo, sides: Sequence[Sequence[Attendee]]) -> Objection | None:
        return self.referee(battle).objection_to_sides(
            [self.players(battle.category, side) for side in sides]
        )

    @cached_property
    def _aparts(self) -> Mapping[int, Sequence[Avoided]]:
        return aparts.by_player(self.desk)

    @cached_property
    def _tonight(self) -> list[list[tuple[int, int]]]:
        return tonight.entries(self.desk)

    def _player(self, attendee: Attendee, details: Mapping[str, Any]) -> Player:
        battles, now = self.floor.battles, self._now
        left = battles.get(attendee.just_left(now) or 0)
        return Player(
            attendee.name,
            attendee.ratings,
            attendee.level,
            dict(attendee.preferences),
            None if attendee.battle is None else battles[attendee.battle].name,
            attendee.state,
            movable=not (attendee.pinned or attendee.overruled),
            manual=bool(attendee.manual),
            waited=max(0.0, round(now - attendee.waiting_since, 1)),
            since_move=None if attendee.moved_at is None else max(0.0, round(now - attendee.moved_at, 1)),
            party=None if attendee.party is None else f"party {attendee.party}",
            rivals=bool(attendee.rivals),
            turns=attendee.turns,
            left=left.name if left else None,
            banned_from=attendee.banned_from,
            **self.avoidances(attendee.id),
            **details,
        )


def overruling(objection: Objection | None) -> str:
    """For the end of an action's label, which tells the operator."""
    return f", overruling this: {objection.clause}" if objection else ""


def _details(
    desk: Desk, ruled: Mapping[CategoryInfo, RuleSet], players: Sequence[int]
) -> dict[int, dict[str, Any]]:
    """By player, the fields of `Player` that only rule sets read."""
    found: dict[int, dict[str, Any]] = defaultdict(dict)
    lists = {name for rule_set in ruled.values() for name in rulesets.lists_of_players(rule_set)}
    with desk.reading():
        for player, attributes, latencies in bulk.fetch("player", ("id", "attributes", "latencies"), players):
            if attributes != "{}":
                found[player]["attributes"] = json.loads(attributes)
            if latencies != "{}":
                delays = {region: as_number(raw) for region, raw in json.loads(latencies).items()}
                found[player]["latencies"] = {region: ms for region, ms in delays.items() if ms is not None}
        if lists:
            _follow_people(desk, lists, players, found)
        for info in (info for info, rule_set in ruled.items() if "sigma" in rule_set.types):
            replay = rating_backlog.resume(info.id, info.rating, players)
            for player in players:
                found[player].setdefault("sigmas", {})[info.key] = replay.state_of(player).sigma
    return found


def _follow_people(
    desk: Desk, lists: Collection[str], players: Sequence[int], found: Mapping[int, dict[str, Any]]
) -> None:
    """A block list names people as they were called then, and may be that of a player who has been merged."""
    kept_for = dict(bulk.execute("SELECT merged_id, kept_id FROM merge"))
    for merged, stored in bulk.fetch("player", ("id", "attributes"), list(kept_for)):
        while merged in kept_for:
            merged = kept_for[merged]
        for name, listed in json.loads(stored).items():
            if name in lists and isinstance(listed, list) and merged in players:
                own = found[merged].setdefault("attributes", {})
                own[name] = [*own.get(name, ()), *listed]
    written = [
        (details["attributes"], name)
        for details in found.values()
        for name, value in details.get("attributes", {}).items()
        if name in lists and isinstance(value, list)
    ]
    ids = roster.find(desk, {entry for attributes, name in written for entry in attributes[name]})
    present_names = roster.names_of(desk, ids.values())
    for attributes, name in written:
        attributes[name] = [
            present_names.get(ids.get(name_key(entry), 0), entry) for entry in attributes[name]
        ]
