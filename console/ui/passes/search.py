"""What other screens pass to `session.go("passes", ...)` to have a rule-set search stepped through."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from console.flexmatch.tickets import Ticket


@dataclass(frozen=True)
class SearchToShow:
    title: str
    ruleset_text: str
    tickets: Sequence[Ticket]
    search: str  # "thorough" or "greedy"
    names: Mapping[str, str]  # what to call each player id
