"""Finds people by their name, real name or seat, whatever the accents."""

import difflib
import re
from collections.abc import Iterable
from typing import NamedTuple

from console.desk.league.roster import RosterMember
from console.names import name_key, search_key

_ALIKE = 0.8  # two swapped letters in a name of five


class _Entry(NamedTuple):
    member: RosterMember
    name: str
    real_name: str
    seat: str


def details(member: RosterMember) -> str:
    """'Chloé Martin, seat B12', as far as it is known."""
    return ", ".join(filter(None, (member.real_name, member.seat and f"seat {member.seat}")))


class Index:
    def __init__(self, members: Iterable[RosterMember]) -> None:
        self._entries = [
            _Entry(m, search_key(m.name), search_key(m.real_name), search_key(m.seat)) for m in members
        ]

    def containing(self, text: str) -> list[RosterMember]:
        """In the order given."""
        wanted = search_key(text)
        return [
            e.member
            for e in self._entries
            if wanted in e.name or wanted in e.real_name or e.seat.startswith(wanted)
        ]

    def starting_with(self, text: str) -> list[RosterMember]:
        """Those of whom a word begins so, the likeliest first."""
        if not (wanted := search_key(text)):
            return []
        start = re.compile(rf"(?<![^\W_]){re.escape(wanted)}")
        found = [
            e
            for e in self._entries
            if start.search(e.name) or start.search(e.real_name) or e.seat.startswith(wanted)
        ]
        key = name_key(text)
        found.sort(
            key=lambda e: (name_key(e.member.name) != key, wanted not in e[1:], not e.name.startswith(wanted))
        )
        return [entry.member for entry in found]

    def resembling(self, text: str) -> RosterMember | None:
        """Whom a name that is not on the roster may have been meant for. Team 2 is not a slip for Team 1."""
        wanted = search_key(text)
        for entry in self._entries:
            if wanted in entry[1:]:
                return entry.member
        if len(wanted) > 2 and (found := self.starting_with(text)):
            return found[0]
        digits = re.findall(r"\d+", wanted)
        names = {
            e.name: e.member for e in self._entries if not digits or re.findall(r"\d+", e.name) == digits
        }
        return next((names[name] for name in difflib.get_close_matches(wanted, names, 1, _ALIKE)), None)
