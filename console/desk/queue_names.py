"""The engine knows players by name. What a queue stores has their ids instead, and so follows a rename."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from console.store import bulk

_MARK = re.compile("\x1f(\\d+)\x1f")  # no name holds a control character


class Masker:
    def __init__(self, ids: Mapping[str, int]) -> None:
        self._marks = {name: f"\x1f{player}\x1f" for name, player in ids.items()}

    def name(self, text: str) -> str:
        return self._marks.get(text, text)

    def sentence(self, text: str) -> str:
        if names := sorted((name for name in self._marks if name in text), key=len, reverse=True):
            whole_words = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)"
            return re.sub(whole_words, lambda found: self._marks[found[0]], text)
        return text


def names(players: Iterable[int]) -> dict[int, str]:
    wanted = list(players)
    known = {row[0]: row[1] for row in bulk.fetch("player", ("id", "name"), wanted)}
    return {player: known.get(player, f"Removed player {player}") for player in wanted}


def unmasker(texts: Iterable[str]) -> Callable[[str], str]:
    """Puts the present names into any of those texts."""
    known = names({int(player) for text in texts for player in _MARK.findall(text)})
    return lambda text: _MARK.sub(lambda found: known[int(found[1])], text)


def renamed_search(record: Mapping[str, Any], rename: Callable[[str], str]) -> dict[str, Any]:
    """A search's JSON with other player ids, also in string lists, which is where block lists are."""

    def member(data: Mapping[str, Any]) -> dict[str, Any]:
        attributes = {
            name: {"SL": [*map(rename, tagged["SL"])]} if "SL" in tagged else tagged
            for name, tagged in data["PlayerAttributes"].items()
        }
        return {**data, "PlayerId": rename(data["PlayerId"]), "PlayerAttributes": attributes}

    tickets = [{**ticket, "Players": [*map(member, ticket["Players"])]} for ticket in record["tickets"]]
    matches = [
        {**match, "teams": {team: [*map(rename, players)] for team, players in match["teams"].items()}}
        for match in record["outcome"]["matches"]
    ]
    return {**record, "tickets": tickets, "outcome": {**record["outcome"], "matches": matches}}
