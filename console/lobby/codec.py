"""A lobby as JSON: the shape of a lobby file, and of the snapshot kept with a pass."""

import dataclasses
import json
from collections.abc import Iterable, Mapping
from typing import Any

from console.errors import Refusal, refusing_at
from console.json_checks import shown
from console.lobby.fields import LARGEST, Fields, choice, fold, number, text, whole
from console.lobby.model import (
    DEFAULT_CATEGORIES,
    Battle,
    Category,
    Lobby,
    Player,
    Preference,
    Shape,
    Sides,
    State,
    can_have_equal_teams,
)
from console.lobby.rules import JugglerRules

MAX_PLAYERS = 5000
MAX_BATTLES = 1000
MAX_CATEGORIES = 100
MAX_HISTORY = 5000  # games

_PREFERENCES = {preference.word: preference for preference in reversed(Preference)}
_SHAPES = {shape.value: shape for shape in Shape}
_BALANCES = {word: word for word in ("sum", "power_mean")}
_STATES = {state.value: state for state in State}
# The keys of a file are public, and these two are spelt otherwise than their fields.
_FILE_KEYS = {"rating": "elo", "rating_gap": "elo_gap"}
_KEYS: dict[type, list[str]] = {
    kind: [_FILE_KEYS.get(field.name, field.name) for field in dataclasses.fields(kind)]
    for kind in (Lobby, Category, Battle, Player)
}
_KEYS[Category].append("even_teams")  # another way to say "shape": "two_teams"


def lobby_to_json(lobby: Lobby) -> dict[str, Any]:
    keys = {category.key for category in lobby.categories}
    return {
        "categories": [_without_defaults(category) for category in lobby.categories],
        "rules": lobby.rules.to_json(),
        "stations": dict(lobby.stations),
        **({"used_whole": list(lobby.used_whole)} if lobby.used_whole else {}),
        "battles": [_without_defaults(battle) for battle in lobby.battles],
        "players": [_player_to_json(player, keys) for player in lobby.players],
        "history": [[list(side) for side in game] for game in lobby.history],
    }


def lobby_from_json(value: object, is_venue: bool = False) -> Lobby:
    """A venue needs no battles, players or ratings, and its categories are equal teams unless they say."""
    fields = Fields(value, "")
    fields.refuse_misspelt(_KEYS[Lobby])
    categories = _categories(fields, is_venue)
    keys = {fold(c.title): c.key for c in categories} | {fold(c.key): c.key for c in categories}
    stations = {
        text(name, "stations"): whole(number, f"stations, {name}")
        for name, number in fields.mapping("stations").items()
    }
    groups = {fold(name): name for name in stations}
    battles = tuple(
        _battle(name, item, keys, groups)
        for name, item in _named(fields.objects("battles", not is_venue, limit=MAX_BATTLES), Battle)
    )
    listed = _named(fields.objects("players", not is_venue, limit=MAX_PLAYERS), Player)
    reader = _PlayerReader(keys, battles, [name for name, _ in listed], is_venue)
    players = tuple(reader.read(name, item) for name, item in listed)
    used_whole = tuple(
        choice(it, "used_whole", groups, "group of stations") for it in fields.texts("used_whole")
    )
    return Lobby(battles, players, categories, _rules(fields), stations, reader.history(fields), used_whole)


def _without_defaults(value: Category | Battle | Player) -> dict[str, Any]:
    return {
        _FILE_KEYS.get(field.name, field.name): item
        for field in dataclasses.fields(value)
        if (item := getattr(value, field.name)) not in (field.default, {})
    }


def _player_to_json(player: Player, keys: set[str]) -> dict[str, Any]:
    data = _without_defaults(player)
    data["preferences"] = {key: Preference(it).word for key, it in player.preferences.items() if key in keys}
    if not isinstance(player.rating, int):
        data["elo"] = {key: rating for key, rating in player.rating.items() if key in keys}
    if "state" in data:
        data["state"] = str(player.state)
    return data


def _named(items: list[Fields], kind: type, key: str = "name") -> list[tuple[str, Fields]]:
    """Checks that the names are distinct, and adds each to its item's place."""
    seen: dict[str, str] = {}
    named = []
    for item in items:
        item.refuse_misspelt(_KEYS[kind])
        name = item.text(key)
        if fold(name) in seen:
            raise Refusal(f"{item.place}: duplicate {key} {shown(name)}; {seen[fold(name)]} has it too.")
        seen[fold(name)] = item.place
        item.place += f" ({name[:60]})"
        named.append((name, item))
    return named


def _rules(fields: Fields) -> JugglerRules:
    given = {fold(name): value for name, value in fields.mapping("rules").items()}
    defaults = JugglerRules(split_battles=True)  # unlike in the app, on unless the file says otherwise
    for name, value in given.items():
        if isinstance(value, str):
            given[name] = fold(value)
        elif isinstance(value, float) and value.is_integer() and type(getattr(defaults, name, None)) is int:
            given[name] = int(value)
    with refusing_at("rules"):
        return defaults.changed(given)


def _categories(fields: Fields, is_venue: bool) -> tuple[Category, ...]:
    if not fields.has("categories"):
        return tuple(
            dataclasses.replace(c, equal_teams=is_venue and c.shape is Shape.TWO_TEAMS)
            for c in DEFAULT_CATEGORIES
        )
    listed = _named(fields.objects("categories", limit=MAX_CATEGORIES), Category, "key")
    return tuple(_category(key, item, is_venue) for key, item in listed)


def _category(key: str, item: Fields, is_venue: bool) -> Category:
    least, most = item.whole("min_players", 1), item.whole("max_players", 1)
    if least > most:
        raise Refusal(f"{item.place}: min_players ({least}) is above max_players ({most}).")
    title = item.optional_text("title") or key
    gap, level = item.optional_whole("elo_gap", None), item.optional_whole("min_level", 1)
    short = item.whole("short_players", 1) if item.has("short_players") else None
    if short is not None and short > least:
        raise Refusal(f"{item.place}: short_players ({short}) is above min_players ({least}).")
    has_two_sides = is_venue or item.flag("equal_teams", False) or item.flag("even_teams", False)
    usual = Shape.TWO_TEAMS if has_two_sides else None
    shape = item.choice("shape", _SHAPES) if item.has("shape") else usual
    equal = item.flag("equal_teams", is_venue and can_have_equal_teams(shape, least, most))
    rule_set = item.required("rule_set") if item.has("rule_set") else None
    return Category(
        *(key, title, least, most, gap, level),
        shape=shape,
        draws=item.flag("draws", True),
        best_of=item.optional_whole("best_of", 1),
        equal_teams=equal,
        short_players=short,
        rule_set=rule_set if isinstance(rule_set, str | None) else json.dumps(rule_set, indent=2),
        balance_on=item.choice("balance_on", _BALANCES) if item.has("balance_on") else "sum",
    )


def _battle(name: str, item: Fields, keys: Mapping[str, str], groups: Mapping[str, str]) -> Battle:
    reserved = item.flag("reserved", False)
    return Battle(
        name=name,
        category=item.choice("category", keys),
        managed=item.flag("managed", True) and not reserved,
        reserved=reserved,
        running=item.flag("running", False),
        seats=item.optional_whole("seats", None),
        stations=item.choice("stations", groups, "group of stations") if item.has("stations") else None,
        ends_in=item.optional_number("ends_in", None),
    )


class _PlayerReader:
    def __init__(
        self, keys: Mapping[str, str], battles: tuple[Battle, ...], names: list[str], is_venue: bool
    ) -> None:
        self._is_venue = is_venue
        self._names = {fold(name): name for name in names}
        self._keys = keys
        self._battles = {fold(battle.name): battle.name for battle in battles}
        self._played = [] if is_venue else list(dict.fromkeys(battle.category for battle in battles))
        self._parties: dict[str, str] = {}  # the first spelling of each

    def read(self, name: str, item: Fields) -> Player:
        party = item.optional_text("party")
        return Player(
            name=name,
            rating=self._rating(item),
            level=item.optional_whole("level", 1),
            preferences={
                key: choice(value, f"{item.at('preferences')}, {key}", _PREFERENCES, "preference")
                for key, value in self._by_category(item, "preferences").items()
            },
            battle=item.choice("battle", self._battles) if item.has("battle") else None,
            state=item.choice("state", _STATES) if item.has("state") else State.READY,
            movable=item.flag("movable", True),
            manual=item.flag("manual", True),
            waited=item.optional_number("waited", 0.0),
            since_move=item.optional_number("since_move", None),
            party=party and self._parties.setdefault(fold(party), party),
            rivals=item.flag("rivals", False),
            turns=item.optional_whole("turns", 0),
            left=item.choice("left", self._battles, "battle") if item.has("left") else None,
            avoids=self._spelt(item.texts("avoids")),
            avoids_as_partner=self._spelt(item.texts("avoids_as_partner")),
            no_time_for=self._categories_at(item, "no_time_for"),
            banned_from=self._categories_at(item, "banned_from"),
            attributes=item.mapping("attributes"),
            latencies={k: number(it, item.at("latencies")) for k, it in item.mapping("latencies").items()},
            sigmas={k: number(it, item.at("sigmas")) for k, it in self._by_category(item, "sigmas").items()},
        )

    def _categories_at(self, item: Fields, field: str) -> tuple[str, ...]:
        return tuple(choice(key, item.at(field), self._keys, "category") for key in item.texts(field))

    def history(self, fields: Fields) -> tuple[Sides, ...]:
        games = fields.required("history") if fields.has("history") else []
        if not isinstance(games, list) or len(games) > MAX_HISTORY:
            raise Refusal(f"history: must be a list of {MAX_HISTORY:,} games at most.")
        for at, game in enumerate(games):
            if not isinstance(game, list) or not all(isinstance(side, list) for side in game):
                raise Refusal(f'history[{at}]: must be a list of sides, like [["Ana", "Bo"], ["Cy", "Di"]].')
        return tuple(
            tuple(self._spelt(text(name, f"history[{at}]") for name in side) for side in game)
            for at, game in enumerate(games)
        )

    def _spelt(self, names: Iterable[str]) -> tuple[str, ...]:
        """As the list of players spells them. Others are people who are not here."""
        return tuple(self._names.get(fold(name), name) for name in names)

    def _by_category(self, item: Fields, key: str) -> dict[str, Any]:
        place = item.at(key)
        return {choice(name, place, self._keys, "category"): it for name, it in item.mapping(key).items()}

    def _rating(self, item: Fields) -> int | dict[str, int]:
        if self._is_venue and not item.has("elo"):
            return {}
        if not isinstance(item.required("elo"), dict):
            return item.whole("elo", -LARGEST)
        given = self._by_category(item, "elo")
        for key in self._played:
            if key not in given:
                raise Refusal(f"{item.at('elo')}: has no number for '{key}'.")
        return {key: whole(value, f"{item.at('elo')}, {key}", -LARGEST) for key, value in given.items()}
