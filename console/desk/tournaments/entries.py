"""Who is in a tournament, with whom, and in what order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from console.desk.core import rating_backlog
from console.desk.core.action import Desk, Edit, action, editing
from console.desk.floor import presence
from console.desk.floor.state import present, read_floor
from console.desk.league import bans, categories, roster
from console.desk.league.categories import CategoryInfo
from console.desk.tournaments import settling, state
from console.desk.tournaments.state import Entrant, Setup, Tournament
from console.errors import Refusal
from console.lobby import Shape, State
from console.names import MAX_LENGTH, name_key, valid_name
from console.rating.replay import shown_rating
from console.store.models.league import PlayerRow
from console.store.models.tournaments import EntrantPlayerRow, EntrantRow
from console.tournament.model import Format
from console.tournament.play import check_room
from console.words import count, listing


class Entry(NamedTuple):
    players: Sequence[str]  # by name. Those who are new join the roster.
    team: str = ""  # its name; several players without one are called after themselves


@action
def enter(edit: Edit, tournament: int, entries: Sequence[Entry]) -> str:
    """Seeded by rating, unless the seeds were set by hand. A late entry is seeded last."""
    cup = state.get(edit.desk, tournament)
    if cup.finished:
        raise Refusal(f"{cup.name} is over.")
    was_by_rating = not cup.begun and list(cup.entrants) == _by_rating(edit.desk, cup)
    added = add(edit, cup, entries)
    grown = state.get(edit.desk, tournament)
    if cup.begun:
        if grown.undrawn:
            raise Refusal(f"The teams of {cup.name} are drawn, so only a whole team can still enter.")
        lost = settling.lost_with(edit.desk, cup, grown.record)
        settling.refuse_to_lose(cup, lost, " It is too late to enter.")
    elif was_by_rating:
        _seed(edit, _by_rating(edit.desk, grown))
    settling.settle(edit, tournament)
    return f"Enter {listing([grown.entrants[each].name for each in added])} in {cup.name}"


@action
def enter_oneself(edit: Edit, tournament: int, player: int) -> str:
    cup = state.get(edit.desk, tournament)
    if cup.begun or not cup.setup.open_entry:
        raise Refusal(f"{cup.name} takes no entries from players now. Ask the host.")
    category, name = categories.get(edit.desk, cup.setup.category), roster.who(edit.desk, [player])
    if PlayerRow.get_by_id(player).level < category.min_level:
        raise Refusal(f"{category.title} needs level {category.min_level}.")
    return enter.within(edit, tournament, [Entry([name])])


@action
def leave(edit: Edit, tournament: int, player: int) -> str:
    """A player takes back their own entry. Nobody can do that for their team mates."""
    cup = state.get(edit.desk, tournament)
    if (entrant := cup.entrant_of.get(player)) is None or player not in entrant.players:
        raise Refusal(f"{roster.who(edit.desk, [player])} is not in {cup.name}.")
    if len(entrant.players) > 1:
        raise Refusal(f"Only the host can withdraw {entrant.name}, or bring in a substitute.")
    return withdraw.within(edit, tournament, entrant.id)


@action
def withdraw(edit: Edit, tournament: int, entrant: int) -> str:
    """Their remaining matches are walkovers, a running one too. Before it begins, they are struck out."""
    cup = state.get(edit.desk, tournament)
    leaver = cup.entrant(entrant)
    if cup.finished or leaver.withdrawn:
        raise Refusal(f"{cup.name} is over." if cup.finished else f"{leaver.name} has already withdrawn.")
    if cup.begun:
        edit.update(EntrantRow, entrant, withdrawn=1 + max(e.withdrawn or 0 for e in cup.entrants.values()))
    else:
        strike_out(edit, [entrant])
    settling.settle(edit, tournament)
    return f"Withdraw {leaver.name} from {cup.name}"


@action
def reinstate(edit: Edit, tournament: int, entrant: int) -> str:
    """Their walkovers are to be played after all, unless later matches rest on them."""
    cup = state.get(edit.desk, tournament)
    name = cup.entrant(entrant).name
    record = replace(cup.record, withdrawn=tuple(each for each in cup.record.withdrawn if each != entrant))
    if record == cup.record:
        raise Refusal(f"{name} has not withdrawn.")
    settling.refuse_to_lose(cup, settling.lost_with(edit.desk, cup, record), " Reopen what was played first.")
    edit.update(EntrantRow, entrant, withdrawn=None)
    settling.settle(edit, tournament)
    return f"Bring {name} back into {cup.name}"


@action
def reseed(edit: Edit, tournament: int, order: Sequence[int] | None = None) -> str:
    """`order` has every entrant, best first; None goes by rating. Refused once it would undo a match."""
    cup = state.get(edit.desk, tournament)
    order = _by_rating(edit.desk, cup) if order is None else order
    if sorted(order) != sorted(cup.entrants):
        raise Refusal(f"The entrants of {cup.name} have changed in the meantime.")
    if cup.begun:
        settling.refuse_to_lose(
            cup, settling.lost_with(edit.desk, cup, replace(cup.record, seeds=tuple(order)))
        )
    _seed(edit, order)
    settling.settle(edit, tournament)
    return f"Change the seeds of {cup.name}"


@action
def draw_teams(edit: Edit, tournament: int) -> str:
    """Makes even teams of those who entered alone. Beginning does it too."""
    from console.rating import balance  # it brings numpy, which start-up can do without

    cup = state.get(edit.desk, tournament)
    size, alone = cup.setup.team_size, cup.undrawn
    if not alone or len(alone) % size:
        raise Refusal(
            f"Teams of {size} cannot be drawn from the {count(len(alone), 'player')} who entered alone."
        )
    category, ratings = categories.get(edit.desk, cup.setup.category), _ratings(edit.desk, cup)
    players = [balance.Entrant(each.name, ratings[each.id]) for each in alone]
    teams = (
        [players]
        if len(alone) == size
        else balance.balance(players, len(alone) // size, on=category.rating.balance_on)
    )
    strike_out(edit, [each.id for each in alone])
    add(edit, state.get(edit.desk, tournament), [Entry([player.name for player in team]) for team in teams])
    _seed(edit, _by_rating(edit.desk, state.get(edit.desk, tournament)))
    return f"Draw {count(len(teams), 'team')} for {cup.name}"


@action
def substitute(edit: Edit, tournament: int, player: int, replacement: int) -> str:
    """In a team, from now on. In a match that is running, the replacement takes over at once."""
    cup, floor = state.get(edit.desk, tournament), read_floor(edit.desk)
    names = roster.names_of(edit.desk, [player, replacement])
    team, other = cup.entrant_of.get(player), cup.entrant_of.get(replacement)
    if team is None or not team.is_team or player not in team.players:
        raise Refusal(f"{names[player]} is not in a team of {cup.name}.")
    bans.check(edit.desk, [replacement], cup.setup.category)
    if other and (other is not team or replacement in team.players):
        raise Refusal(f"{names[replacement]} has already entered {cup.name}, with {other.name}.")
    rows = {
        row.player_id: row.id for row in EntrantPlayerRow.select().where(EntrantPlayerRow.entrant == team.id)
    }
    if cup.begun:
        edit.update(EntrantPlayerRow, rows[player], replaced=True)
    else:
        edit.delete(EntrantPlayerRow, rows[player])
    if replacement in rows:
        edit.update(EntrantPlayerRow, rows[replacement], replaced=False)
    else:
        edit.insert(EntrantPlayerRow, entrant=team.id, player=replacement)
    for leaver in (p for battle in cup.battles(floor).values() for p in battle.playing if p.id == player):
        [newcomer] = present(edit.desk, floor, [replacement])
        if newcomer.state is State.PLAYING:
            raise Refusal(f"{newcomer.name} is playing another game.")
        role = {"state": State.PLAYING, "team": leaver.team, "reserved_for": leaver.reserved_for}
        presence.place(edit, floor, [newcomer], leaver.battle, because=leaver.because, **role)
        presence.place(edit, floor, [leaver], None)
    settling.settle(edit, tournament)
    return f"{cup.name}: {names[replacement]} replaces {names[player]} in {team.name}"


def substitute_named(desk: Desk, tournament: int, player: int, name: str) -> None:
    """Somebody who is new joins the roster."""
    with editing(desk) as edit:
        edit.label = substitute.within(edit, tournament, player, *roster.enrol(edit, [name]))


def ratings(desk: Desk, tournament: int) -> Mapping[int, float]:
    """By entrant: those that seeding goes by."""
    with desk.reading():
        return _ratings(desk, state.get(desk, tournament))


def add(edit: Edit, cup: Tournament, entries: Sequence[Entry]) -> range:
    """As the last seeds, in that order. Returns their ids."""
    if not all(entry.players for entry in entries):
        raise Refusal("A team needs at least one player.")
    sizes = [len(each.players) for each in cup.entrants.values()] + [len(entry.players) for entry in entries]
    check_sides(categories.get(edit.desk, cup.setup.category), cup.setup, sizes)
    names = [name for entry in entries for name in entry.players]
    players, taken = roster.enrol(edit, names), set(cup.entrant_of)
    bans.check(edit.desk, players, cup.setup.category)
    spelt = roster.names_of(edit.desk, players)
    for player in players:
        if player in taken:
            raise Refusal(f"{spelt[player]} cannot enter {cup.name} twice.")
        taken.add(player)
    each_player = iter(players)
    sides = [[next(each_player) for _ in entry.players] for entry in entries]
    called = {name_key(each.name) for each in cup.entrants.values()}
    rows = []
    last = max((row.seed for row in EntrantRow.select().where(EntrantRow.tournament == cup.id)), default=0)
    for seed, (entry, side) in enumerate(zip(entries, sides, strict=True), last + 1):
        team = _team_name(entry, [spelt[player] for player in side])
        if (key := name_key(team or spelt[side[0]])) in called:
            raise Refusal(f"{cup.name} cannot have two entrants called {team or spelt[side[0]]}.")
        called.add(key)
        rows.append((team, seed))
    added = edit.insert_many(EntrantRow, ("name", "seed"), rows, tournament=cup.id)
    members = [(entrant, player) for entrant, side in zip(added, sides, strict=True) for player in side]
    edit.insert_many(EntrantPlayerRow, ("entrant", "player"), members)
    return added


def check_sides(category: CategoryInfo, setup: Setup, sizes: Sequence[int]) -> None:
    """Refuses entrants of these sizes if there are too many, or the category cannot hold their matches."""
    check_room(setup.plan, len(sizes) - sizes.count(1) + sizes.count(1) // setup.team_size)
    is_heats, largest = setup.plan.format is Format.HEATS, max([setup.team_size, *sizes])
    if category.shape is Shape.COOP:
        raise Refusal(f"{category.title} is co-op, so it has no opponents for a tournament.")
    if is_heats and category.shape is not Shape.FREE_FOR_ALL:
        raise Refusal(f"Heats need a free-for-all, and {category.title} has two sides.")
    if (needed := largest * (setup.plan.heat_size if is_heats else 2)) > category.max_players:
        raise Refusal(
            f"A match would have {needed} players, and {category.title} holds {category.max_players}."
        )


def strike_out(edit: Edit, entrants: Sequence[int]) -> None:
    members = EntrantPlayerRow.select().where(EntrantPlayerRow.entrant.in_(entrants))
    edit.delete(EntrantPlayerRow, [member.id for member in members])
    edit.delete(EntrantRow, entrants)


def _team_name(entry: Entry, players: Sequence[str]) -> str:
    if entry.team or len(players) == 1:
        return entry.team and valid_name(entry.team, "team")
    together = " & ".join(players)
    return together if len(players) == 2 and len(together) <= MAX_LENGTH else f"{players[0]}'s team"


def _ratings(desk: Desk, cup: Tournament) -> Mapping[int, float]:
    """By entrant; a team has the mean of its players'."""
    category = categories.get(desk, cup.setup.category)
    replay = rating_backlog.resume(category.id, category.rating, cup.entrant_of)

    def rating(entrant: Entrant) -> float:
        return fmean(shown_rating(category.rating, replay.state_of(player)) for player in entrant.players)

    return {entrant.id: rating(entrant) for entrant in cup.entrants.values()}


def _by_rating(desk: Desk, cup: Tournament) -> list[int]:
    return sorted(cup.entrants, key=_ratings(desk, cup).__getitem__, reverse=True)


def _seed(edit: Edit, order: Sequence[int]) -> None:
    edit.update_each(EntrantRow, {entrant: {"seed": seed} for seed, entrant in enumerate(order, 1)})
