"""Sets a league up from a venue, and reads a venue back out of one."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from console.desk.core import stored_settings
from console.desk.core.action import Desk, Edit
from console.desk.floor.state import read_floor
from console.desk.ladder import adjustments, levels
from console.desk.league import aparts, categories, roster, rulesets
from console.desk.league.aparts import Apart
from console.desk.league.categories import CategoryInfo
from console.desk.setup import battles
from console.desk.setup import categories as category_setup
from console.desk.setup.battles import BattlePlan
from console.errors import Refusal, refusing_at
from console.files.documents.venue import Venue, write_venue
from console.lobby import DEFAULT_CATEGORIES, Battle, Category, JugglerRules, Lobby, Preference
from console.names import name_key
from console.store.models.floor import StationsRow
from console.store.models.league import CategoryRow, PlayerRow
from console.store.models.results import ResultRow


def furnish(edit: Edit, venue: Venue) -> None:
    """Categories that the venue does not have are removed, unless results rest on them."""
    if read_floor(edit.desk).battles:
        raise Refusal("This league has battles already. Change them on the Floor, or start a new league.")
    lobby = venue.lobby
    made = _set_categories(edit, lobby)
    stations = _set_stations(edit, venue)
    for battle in lobby.battles:
        with refusing_at(f"battles, {battle.name}"):
            shared = stations.get(name_key(battle.stations or ""))
            battles.add.within(
                edit, BattlePlan(battle.name, made[battle.category].id, battle.seats, battle.managed, shared)
            )
    stored_settings.change.within(edit, JugglerRules, venue.rules)
    if lobby.players:
        with refusing_at("players"):
            _add_players(edit, lobby, made)


def of_league(desk: Desk) -> Venue:
    """Without its players, so that it can be shared."""
    with desk.reading():
        floor = read_floor(desk)
        lobby = Lobby(
            tuple(
                Battle(
                    b.name, b.category.key, b.managed, seats=b.seats, stations=b.stations and b.stations.name
                )
                for b in floor.battles.values()
            ),
            (),
            tuple(replace(info.limits, rule_set=rulesets.own_text(desk, info)) for info in floor.categories),
            stations={group.name: group.size for group in floor.stations},
            used_whole=floor.used_whole,
        )
    usual = JugglerRules()
    rules = {
        name: value for name in usual.specs() if (value := getattr(floor.rules, name)) != getattr(usual, name)
    }
    return Venue(lobby, rules, {group.name: group.names for group in floor.stations if group.names})


def to_start_from(desk: Desk) -> Venue:
    """The league as it is, less those of the usual five games that nobody on the roster wants."""
    venue, members = of_league(desk), roster.members(desk)
    usual = {category.key for category in DEFAULT_CATEGORIES}
    wanted = tuple(
        game
        for game in venue.lobby.categories
        if game.key not in usual or any(member.preference(game.key) != Preference.NEVER for member in members)
    )
    return replace(venue, lobby=replace(venue.lobby, categories=wanted))


def save(desk: Desk, path: Path) -> Path:
    write_venue(path, replace(of_league(desk), title=path.stem))
    return path


def _set_categories(edit: Edit, lobby: Lobby) -> dict[str, CategoryInfo]:
    """By the venue's keys."""
    wanted = {name_key(category.key): category for category in lobby.categories}
    for info in categories.listed(edit.desk):
        if info.key not in wanted and not ResultRow.select().where(ResultRow.category == info.id).exists():
            category_setup.discard(edit, info.id)
    present = {info.key: info.id for info in categories.listed(edit.desk)}
    for key, category in wanted.items():
        with refusing_at(f"categories, {category.key}"):
            if key in present:
                category_setup.change.within(edit, present[key], **_values(category))
            else:
                category_setup.add.within(edit, **_values(category), key=key)
            row = categories.find(edit.desk, key).id
            category_setup.change_rating.within(edit, row, {"balance_on": category.balance_on})
            if category.rule_set:
                category_setup.publish_rule_set.within(edit, row, category.rule_set, "From the venue file")
    known = {info.key: info for info in categories.listed(edit.desk)}
    for position, key in enumerate(dict.fromkeys([*wanted, *known])):
        edit.update(CategoryRow, known[key].id, position=position, colour=position)
    return {category.key: known[key] for key, category in wanted.items()}


def _values(category: Category) -> dict[str, Any]:
    same = ("title", "shape", "min_players", "max_players", "rating_gap", "equal_teams", "draws", "best_of")
    short = None if category.short_players == category.min_players else category.short_players
    return {name: getattr(category, name) for name in same} | {
        "short_players": short,
        "min_level": max(1, category.min_level),
    }


def _set_stations(edit: Edit, venue: Venue) -> dict[str, int]:
    """Their ids, by `name_key`."""
    edit.delete(StationsRow, [row.id for row in StationsRow.select()])
    for group, size in venue.lobby.stations.items():
        with refusing_at(f"stations, {group}"):
            is_whole, names = group in venue.lobby.used_whole, venue.station_names.get(group, ())
            battles.save_stations.within(edit, group, size, None, is_whole, names)
    return {name_key(row.name): row.id for row in StationsRow.select()}


def _add_players(edit: Edit, lobby: Lobby, made: Mapping[str, CategoryInfo]) -> None:
    names = roster.valid_names([player.name for player in lobby.players])
    players = dict(zip(roster.enrol(edit, names), lobby.players, strict=True))
    ids = {name_key(player.name): row for row, player in players.items()}
    starts: dict[int, dict[int, int]] = defaultdict(dict)
    for row, player in players.items():
        with refusing_at(player.name):
            levels.set_level.within(edit, [row], max(1, player.level))
            for key, info in made.items():
                if info.rating.rated and (isinstance(player.rating, int) or key in player.rating):
                    starts[info.id][row] = player.rating_in(key)
    # Of two wishes about one pair the later holds, so the stricter comes last.
    for how, wish in ((Apart.SIDE, "avoids_as_partner"), (Apart.GAME, "avoids")):
        for row, player in players.items():
            for other in getattr(player, wish):
                if ids.get(name_key(other), row) == row:
                    raise Refusal(f"{player.name}, {wish}: there is no other player called '{other}'.")
                aparts.keep.within(edit, [row, ids[name_key(other)]], how)
    edit.update_each(
        PlayerRow,
        {
            row: {"attributes": dict(p.attributes), "latencies": dict(p.latencies)}
            for row, p in players.items()
            if p.attributes or p.latencies
        },
    )
    if wishes := {row: player.preferences for row, player in players.items() if player.preferences}:
        roster.set_preferences.within(edit, wishes)
    for category, ratings in starts.items():
        adjustments.set_starting_ratings.within(edit, ratings, [category])
