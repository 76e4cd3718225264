"""Reads the players that are to be split into teams: [{"name", "elo", "party"?, "newcomer"?}]."""

from pathlib import Path

from console.errors import Refusal
from console.files.names import Names
from console.files.records import BadRow
from console.files.text import read_json
from console.lobby.fields import Fields, number
from console.rating.balance import Entrant

LARGEST_ELO = 1_000_000


def read_entrants(path: Path) -> list[Entrant]:
    items = read_json(path)
    if not isinstance(items, list):
        raise Refusal(f'{path}: must be a list of players, like [{{"name": "Ana", "elo": 600}}].')
    names, parties = Names(), Names()
    entrants: dict[str, Entrant] = {}
    for position, item in enumerate(items, 1):
        place = f"{path}, player {position}"
        try:
            entrant = _entrant(Fields(item, place), names, parties)
        except BadRow as cause:
            raise Refusal(f"{place}: {cause}.") from cause
        if entrant.name in entrants:
            raise Refusal(f"{place}: '{entrant.name}' is listed twice.")
        entrants[entrant.name] = entrant
    return list(entrants.values())


def _entrant(item: Fields, names: Names, parties: Names) -> Entrant:
    item.refuse_misspelt(("name", "elo", "party", "newcomer"))
    name, party = names.spell(item.text("name")), item.optional_text("party")
    elo = number(item.required("elo"), item.at("elo"), -LARGEST_ELO, LARGEST_ELO)
    return Entrant(
        name,
        int(elo) if elo.is_integer() else elo,
        party and parties.spell(party),
        item.flag("newcomer", False),
    )
