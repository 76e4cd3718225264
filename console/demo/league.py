"""Sets up the demo's league: the roster, the battles, and some weeks of history."""

import random
from collections.abc import Mapping

from console.demo import cast
from console.demo.cast import Character
from console.desk.core import rating_backlog, stored_settings
from console.desk.core.action import Desk, editing
from console.desk.core.stored_settings import FloorSettings
from console.desk.ladder import levels, results
from console.desk.ladder.results import NewResult
from console.desk.league import categories, roster
from console.desk.league.categories import CategoryInfo
from console.desk.setup import battles
from console.desk.setup.battles import BattlePlan
from console.lobby import Shape
from console.rating.state import DAY

WEEKS = 8
# Name, category and seats.
BATTLES = (
    *((f"Duel {number}", "1v1", None) for number in (1, 2, 3)),
    ("Melee", "ffa", 6),
    ("Galaxy", "planetwars", 8),
    ("Big table", "teams", 8),
    ("Back room", "teams", 6),
    ("Chickens", "coop", 4),
)
_GAMES_PER_NIGHT = {"1v1": 34, "ffa": 5, "planetwars": 3, "teams": 7, "coop": 3}
_NIGHT_SECONDS = 4 * 3600
_KEENNESS = 2.2  # a preference above this turns up every night, and a lower one in proportion


def found(desk: Desk, rng: random.Random) -> dict[int, Character]:
    """Founds the league, and returns its characters by player id."""
    characters = cast.cast(rng)
    with editing(desk) as edit:
        edit.label = "Set up the demo's league"
        players = dict(zip(roster.enrol(edit, [c.name for c in characters]), characters, strict=True))
        roster.set_preferences.within(
            edit, {player: character.preferences for player, character in players.items()}
        )
        for player, character in players.items():
            levels.set_level.within(edit, [player], character.level)
        known = {category.key: category for category in categories.listed(desk)}
        for name, key, seats in BATTLES:
            battles.add.within(edit, BattlePlan(name, known[key].id, seats))
        for category in known.values():
            results.insert(edit, category.id, _history(rng, players, category, edit.now))
        stored_settings.change.within(
            edit, FloorSettings, {"automatic": True, "start_ready": True, "interval": 60}
        )
    rating_backlog.catch_up(desk.store)
    return players


def _history(
    rng: random.Random, players: Mapping[int, Character], category: CategoryInfo, now: float
) -> list[NewResult]:
    games = []
    for night in range(2 * WEEKS, 0, -1):
        start = now - (night * 7 // 2) * DAY  # two nights a week
        willing = [p for p, c in players.items() if c.preferences[category.key] > rng.uniform(0, _KEENNESS)]
        if len(willing) < category.min_players:
            continue
        for number in range(_GAMES_PER_NIGHT[category.key]):
            group = rng.sample(willing, category.min_players)
            if category.shape is Shape.TWO_TEAMS:
                teams = [group[::2], group[1::2]]
            else:
                teams = [group] if category.shape is Shape.COOP else [[player] for player in group]
            ranks = cast.ranks(rng, [[players[player].talent for player in team] for team in teams])
            played_at = start + _NIGHT_SECONDS * number / _GAMES_PER_NIGHT[category.key]
            games.append(NewResult(teams, ranks, played_at, seconds=cast.game_length(rng, category.key)))
    return games
