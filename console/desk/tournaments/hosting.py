"""Setting a tournament up, beginning it, and taking it away."""

import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from console.desk.core.action import Edit, action
from console.desk.events import events
from console.desk.floor.state import read_floor
from console.desk.league import categories
from console.desk.league.categories import CategoryInfo
from console.desk.tournaments import entries, settling, state
from console.desk.tournaments.entries import Entry
from console.desk.tournaments.state import Setup
from console.errors import Refusal
from console.names import name_key, valid_name
from console.store.models.tournaments import FixtureRow, PairingRow, TournamentRow
from console.tournament.play import check_plan
from console.words import did_you_mean, listing

MAX_UNFINISHED = 20
MAX_REST_MINUTES = 24 * 60
USUAL_HEAT = 8


@action
def create(
    edit: Edit, setup: Setup, entrants: Sequence[Entry] = (), at_once: bool = False, by_rating: bool = False
) -> str:
    """The entrants are listed best seed first, unless they are seeded `by_rating`.

    Unless `at_once`, it waits for `begin` or its start time.
    """
    if len(state.unfinished(edit.desk)) >= MAX_UNFINISHED:
        raise Refusal(f"There can be {MAX_UNFINISHED} unfinished tournaments at most.")
    tournament = edit.insert(TournamentRow, **_checked(edit, setup))
    entries.add(edit, state.get(edit.desk, tournament), entrants)
    _check_round_titles(edit, tournament)
    if by_rating:
        entries.reseed.within(edit, tournament)
    if at_once:
        return begin.within(edit, tournament)
    return f"Set up {state.get(edit.desk, tournament).name}"


@action
def change(edit: Edit, tournament: int, setup: Setup, at_once: bool = False) -> str:
    """Once it has begun, its game and format stay. A series that is running keeps its length."""
    cup = state.get(edit.desk, tournament)
    before = cup.setup
    fixed = replace(setup.plan, best_of=before.plan.best_of, best_of_rounds=before.plan.best_of_rounds)
    fixed = replace(fixed, rounds=before.plan.rounds)
    if cup.begun and (fixed, setup.category, setup.team_size) != (
        before.plan,
        before.category,
        before.team_size,
    ):
        raise Refusal(f"{cup.name} has begun, so its game, teams and format cannot change.")
    edit.update(TournamentRow, tournament, **_checked(edit, setup, tournament))
    sizes = [len(entrant.players) for entrant in cup.entrants.values()]
    entries.check_sides(categories.get(edit.desk, setup.category), setup, sizes)
    if at_once:
        return begin.within(edit, tournament)
    return f"Change {settling.settle(edit, tournament).name}"


@action
def begin(edit: Edit, tournament: int) -> str:
    cup = state.get(edit.desk, tournament)
    if cup.begun or cup.shortfall:
        raise Refusal(
            f"{cup.name} has already begun." if cup.begun else f"{cup.name} cannot begin: {cup.shortfall}."
        )
    if cup.undrawn:
        entries.draw_teams.within(edit, tournament)
    events.ensure_open(edit)
    edit.update(TournamentRow, tournament, begun_at=edit.now)
    settling.settle(edit, tournament)
    return f"Begin {cup.name}"


@action
def pause(edit: Edit, tournament: int, paused: bool = True) -> str:
    """Matches that are running go on, and no other is called."""
    edit.update(TournamentRow, tournament, paused=paused)
    return f"{'Pause' if paused else 'Resume'} {settling.settle(edit, tournament).name}"


@action
def remove(edit: Edit, tournament: int) -> str:
    """The games that were played stay in the results."""
    cup = state.get(edit.desk, tournament)
    for battle in cup.battles(read_floor(edit.desk)).values():
        settling.send_back(edit, battle)
    for table in (FixtureRow, PairingRow):
        edit.delete(table, [row.id for row in table.select(table.id).where(table.tournament == tournament)])
    entries.strike_out(edit, list(cup.entrants))
    edit.delete(TournamentRow, tournament)
    return f"Remove the tournament {cup.name}"


def usual_heat_size(category: CategoryInfo, side: int = 1) -> int:
    """`side` is the most players that an entrant has."""
    return max(2, min(USUAL_HEAT, category.max_players // side))


def _checked(edit: Edit, setup: Setup, own: int | None = None) -> dict[str, Any]:
    name = valid_name(setup.name, "tournament")
    if any(cup.id != own and name_key(cup.name) == name_key(name) for cup in state.unfinished(edit.desk)):
        raise Refusal(f"There is already an unfinished tournament called {name}.")
    check_plan(setup.plan)
    if setup.team_size < 1 or (setup.battles is not None and setup.battles < 1):
        raise Refusal("A tournament needs at least one battle, and a team at least one player.")
    if not 0 <= setup.rest <= 60 * MAX_REST_MINUTES:
        raise Refusal(f"The rest between matches must be from 0 to {MAX_REST_MINUTES:,} minutes.")
    if setup.starts_at is not None and not math.isfinite(setup.starts_at):
        raise Refusal("The start time is not a time.")
    categories.get(edit.desk, setup.category)
    return vars(setup) | {"name": name, "plan": asdict(setup.plan)}


def _check_round_titles(edit: Edit, tournament: int) -> None:
    """A misspelt round would silently be played at the usual length."""
    cup = state.get(edit.desk, tournament)
    titles = list(dict.fromkeys(round.title for round in cup.draw.rounds))
    for title, _ in cup.setup.plan.best_of_rounds if titles and not cup.setup.open_entry else ():
        if title.casefold() not in map(str.casefold, titles):
            hint = did_you_mean(title, titles) or f" It has {listing(titles, 12)}."
            raise Refusal(f"{cup.name} has no round '{title}'.{hint}")
