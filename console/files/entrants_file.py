"""Reads the players that are to be split into teams: [{"name", "elo", "party"?, "newcomer"?}]."""

import json
from pathlib import Path

from console.errors import Refusal
from console.files.names import Names
from console.files.records import BadRow
from console.files.text import read_json
from console.rating.balance import Entrant

LARGEST_ELO = 1_000_000


def read_entrants(path: Path) -> list[Entrant]:
    items = read_json(path)
    if not isinstance(items, list):
        raise Refusal(f'{path}: must be a list of players, like [{{"name": "Ana", "elo": 600}}].')
    names, parties = Names(), Names()
    entrants: dict[str, Entrant] = {}
    for number, item in enumerate(items, 1):
        try:
            entrant = _entrant(item, names, parties)
            if entrant.name in entrants:
                raise BadRow(f"'{entrant.name}' is listed twice")
        except BadRow as cause:
            raise Refusal(f"{path}, player {number}: {cause}.") from cause
        entrants[entrant.name] = entrant
    return list(entrants.values())


def _entrant(item: object, names: Names, parties: Names) -> Entrant:
    if not isinstance(item, dict):
        raise BadRow(f"must be an object with a name and an elo, not {_shown(item)}")
    for key in ("name", "elo"):
        if key not in item:
            raise BadRow(f"'{key}' is missing")
    name, elo, party, newcomer = item["name"], item["elo"], item.get("party"), item.get("newcomer")
    if not isinstance(name, str):
        raise BadRow(f"'name' must be text, not {_shown(name)}")
    if isinstance(elo, bool) or not isinstance(elo, int | float) or not abs(elo) <= LARGEST_ELO:
        raise BadRow(f"'elo' must be a number from -{LARGEST_ELO:,} to {LARGEST_ELO:,}, not {_shown(elo)}")
    if isinstance(party, bool) or not isinstance(party, str | int | None):
        raise BadRow(f"'party' must be text or a whole number, not {_shown(party)}")
    if not isinstance(newcomer, bool | None):
        raise BadRow(f"'newcomer' must be true or false, not {_shown(newcomer)}")
    label = "" if party is None else str(party).strip()
    return Entrant(names.spell(name), elo, parties.spell(label) if label else None, bool(newcomer))


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 40 else text[:39] + "…"
