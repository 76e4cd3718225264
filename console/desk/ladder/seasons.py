"""Seasons. They only divide the history: no result is touched, and the ratings follow."""

import math
from dataclasses import dataclass

from console.desk.core import rating_backlog
from console.desk.core.action import Desk, Edit, action, existing, query
from console.desk.league import categories
from console.errors import Refusal
from console.names import name_key, valid_name
from console.rating.seasons import HALFWAY, Carry
from console.store.models.results import ResultRow
from console.store.models.seasons import SeasonRow
from console.words import did_you_mean, listing

MAX_SEASONS = 1000
PRESEASON = 0  # stands in for an id: the time before the first season has no row


@dataclass(frozen=True, slots=True)
class Season:
    id: int
    name: str
    starts_at: float
    ends_at: float
    carry: Carry = Carry.KEEP
    strength: int = HALFWAY

    @property
    def is_over(self) -> bool:
        return self.ends_at < rating_backlog.END[0]

    @property
    def carries_players(self) -> bool:
        """Whether its board has those who are yet to play in it. After a reset they would all be equal."""
        return not self.is_over and self.carry is not Carry.RESET

    @property
    def beginning(self) -> str:
        """What its start did to the ratings, if anything."""
        return {Carry.SOFTEN: f"softened by {self.strength}%", Carry.RESET: "reset"}.get(self.carry, "")


ALL_TIME = Season(-1, "All time", rating_backlog.BEGINNING[0], rating_backlog.END[0])


@query
def listed(category: int) -> list[Season]:
    """Newest first. Results from before the first season come last, as a season of their own."""
    found, end = [], ALL_TIME.ends_at
    for row in _rows(category):
        found.append(Season(row.id, row.name, row.starts_at, end, Carry(row.carry), row.strength))
        end = row.starts_at
    if found and ResultRow.select().where(ResultRow.category == category, ResultRow.played_at < end).exists():
        found.append(Season(PRESEASON, f"Before {found[-1].name}", ALL_TIME.starts_at, end))
    return found


def note_on_records(desk: Desk, category: int) -> str:
    """For a board of all time that offers no choice of season; empty if there are none."""
    return "Wins and losses are those of all seasons together." if listed(desk, category) else ""


def find(desk: Desk, category: int, name: str) -> Season:
    """By name, in any letter case. 'current' is the latest, unless a season is called that."""
    known = listed(desk, category)
    for season in known:
        if name_key(season.name) == name_key(name):
            return season
    if not known:
        raise Refusal(f"{categories.get(desk, category).title} has no seasons.")
    if name_key(name) == "current":
        return known[0]
    names = [season.name for season in known]
    hint = did_you_mean(name, names) or f" There are {listing(names, 12)}."
    raise Refusal(f"There is no season '{name}'.{hint}")


@action
def start(
    edit: Edit,
    name: str,
    carry: Carry,
    starts_at: float | None = None,
    category: int | None = None,
    strength: int = HALFWAY,
) -> str:
    """Now, unless an earlier time is given; in every category, unless one is given."""
    where = "" if category is None else f" in {categories.get(edit.desk, category).title}"
    name = _free_name(name, category)
    starts_at = edit.now if starts_at is None else starts_at
    if not (math.isfinite(starts_at) and starts_at <= edit.now):
        raise Refusal("A season cannot start in the future.")
    if not 1 <= strength <= 99:
        raise Refusal("Ratings can be softened by 1% to 99%.")
    if SeasonRow.select().count() >= MAX_SEASONS:
        raise Refusal(f"There can be {MAX_SEASONS:,} seasons at most.")
    for other in _rows(category):
        if other.starts_at == starts_at:
            raise Refusal(f"{other.name} already starts at that moment.")
    edit.insert(
        SeasonRow, name=name, starts_at=starts_at, carry=Carry(carry), strength=strength, category=category
    )
    return f"Start the season {name}{where}"


@action
def rename(edit: Edit, season: int, name: str) -> str:
    row = existing(SeasonRow, season)
    name = _free_name(name, row.category, season)
    edit.update(SeasonRow, season, name=name)
    return f"Rename the season {row.name} to {name}"


@action
def remove(edit: Edit, season: int) -> str:
    """Its results join the season before it, and are rated as if it had never begun."""
    name = existing(SeasonRow, season).name
    edit.delete(SeasonRow, season)
    return f"Remove the season {name}"


def _rows(category: int | None) -> list[SeasonRow]:
    rows = SeasonRow.select().order_by(SeasonRow.starts_at.desc())
    return [row for row in rows if category is None or row.category in (None, category)]


def _free_name(text: str, category: int | None, own: int | None = None) -> str:
    name = valid_name(text, "season")
    if any(row.id != own and name_key(row.name) == name_key(name) for row in _rows(category)):
        raise Refusal(f"There is already a season called {name}.")
    return name
