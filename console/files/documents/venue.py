"""Venue files: a lobby file that says what is played where, and whose players are only put on the roster."""

import dataclasses
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from console import paths
from console.errors import Refusal, refusing_at
from console.files.documents.lobby import check_rule_sets
from console.files.saving import save
from console.files.text import read_json
from console.json_checks import check_range, shown
from console.lobby import Lobby, Shape
from console.lobby.codec import lobby_from_json, lobby_to_json
from console.lobby.fields import Fields, choice, fold, text
from console.words import listing

PRESETS = ("lan-party", "doubles-club-night", "duel-ladder", "board-game-night", "zero-k-lobby")
LOWEST_RATING, HIGHEST_RATING = -10_000, 50_000  # some games' own ratings reach the thirty thousands
_KEYS = (*(each.name for each in dataclasses.fields(Lobby)), "station_names", "title", "about")


@dataclass(frozen=True)
class Venue:
    lobby: Lobby
    rules: Mapping[str, Any] = field(default_factory=dict)  # only those that it states
    station_names: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by group
    title: str = ""
    about: str = ""


def preset(name: str) -> Venue:
    return read_venue(paths.resource("presets", f"{name}.json"))


def is_venue(path: Path) -> bool:
    """Rather than a sheet, or the results that a bracket site exports. Broken JSON is refused."""
    value = read_json(path) if path.suffix.casefold() == ".json" else None
    return isinstance(value, dict) and not {"categories", "battles"}.isdisjoint(map(fold, value))


def read_venue(path: Path) -> Venue:
    value = read_json(path)
    with refusing_at(str(path)):
        return _venue(value)


def write_venue(path: Path, venue: Venue) -> None:
    data: dict[str, Any] = lobby_to_json(venue.lobby) | {
        "rules": dict(venue.rules),
        "station_names": dict(venue.station_names),
    }
    for written, category in zip(data["categories"], venue.lobby.categories, strict=True):
        if category.shape is Shape.TWO_TEAMS:  # where a venue does not say, teams are equal
            written["equal_teams"] = category.equal_teams
    stated = {key: value for key, value in ({"title": venue.title} | data).items() if value}
    save(path, (json.dumps(stated, indent=2, ensure_ascii=False) + "\n").encode())


def _venue(value: object) -> Venue:
    lobby, fields = lobby_from_json(value, is_venue=True), Fields(value, "")
    if not (fields.has("categories") or lobby.battles or lobby.players):
        raise Refusal("this is no venue file: it has no categories, battles or players.")
    _refuse_unknown_keys(fields)
    _refuse_absurd_ratings(lobby)
    if not lobby.categories:
        raise Refusal("categories: a league needs at least one.")
    check_rule_sets(lobby)
    stated, groups = set(map(fold, fields.mapping("rules"))), {fold(name): name for name in lobby.stations}
    names = fields.lists("station_names") if fields.has("station_names") else {}
    return Venue(
        lobby,
        {name: getattr(lobby.rules, name) for name in lobby.rules.specs() if name in stated},
        {
            choice(group, "station_names", groups, "group of stations"): [
                text(name, f"station_names, {group}") for name in listed
            ]
            for group, listed in names.items()
        },
        fields.optional_text("title") or "",
        fields.optional_text("about") or "",
    )


def _refuse_unknown_keys(fields: Fields) -> None:
    """Text is somebody's note. Anything else was meant to be set up, and would be lost without a word."""
    if unknown := [shown(key) for key in fields.others(_KEYS) if not isinstance(fields.required(key), str)]:
        raise Refusal(
            f"a venue file has no key {listing(unknown, 5, 'or')}. "
            f"Its keys are {listing(_KEYS, len(_KEYS))}. Courts, tables and servers go under battles."
        )


def _refuse_absurd_ratings(lobby: Lobby) -> None:
    for at, player in enumerate(lobby.players):
        for rating in [player.rating] if isinstance(player.rating, int) else player.rating.values():
            check_range(rating, LOWEST_RATING, HIGHEST_RATING, f"players[{at}] ({player.name[:60]}), elo:")
