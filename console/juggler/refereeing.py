"""Puts a seating before the referee, mends the groups that could not start, and seats whom that sets free.

The strategies know of sizes, preferences and clashes between two people. Whether a whole group can be a game
also depends on its parties and on the category's rule set, which only the referee can say.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from console.juggler.classic import ClassicPass
from console.juggler.pool import Unit
from console.juggler.revision import Revision
from console.juggler.setup import Bin, heads, players_in
from console.lobby import Player
from console.referee.gathering import gather
from console.words import count, listing

_EXCHANGES_TRIED = 40  # for one group


class _Party(NamedTuple):
    """A unit as `gather` takes it."""

    unit: Unit
    members: Sequence[Player]


def lawful_classic(classic: ClassicPass) -> Revision:
    """Classic's seating, once the games that could not start have been mended."""
    revision = Revision(classic)
    if mend(revision):
        fill(revision, classic.setup.classic_bins)
    return revision


def mend(revision: Revision) -> bool:
    """True if anything had to be changed."""
    steps = len(revision.steps)
    for bin in list(revision.seated):
        units = revision.seated[bin]
        if objection := revision.setup.objection(bin, units):
            cause = f"{bin.name} could not start: {objection.clause}."
            if not _exchange(revision, bin, cause):
                own = sorted(units, key=lambda unit: (-bin.ranks.get(unit, 0), unit.index))
                game = _game(revision, bin, [*own, *_free_for(revision, bin)])
                revision.change({bin: game}, f"{cause} {_what_changes(units, game)}")
    return len(revision.steps) > steps


def gather_round(revision: Revision, bin: Bin, kept: Sequence[Unit]) -> bool:
    """Makes a game there that has those units, if need be at other games' cost. False if it finds none."""
    setup, certain = revision.setup, list(dict.fromkeys([*bin.fixed, *kept]))
    present = sorted(revision.seated.get(bin, ()), key=lambda u: (-u.overdue, -setup.merit(u, bin), u.index))
    near = [*present, *_free_for(revision, bin)]
    far = [unit for unit, there in revision.placed().items() if there is not bin and not setup.bar(unit, bin)]
    if game := _game(revision, bin, near, certain) or _game(revision, bin, near + far, certain):
        rest = {other: [u for u in group if u not in game] for other, group in revision.seated.items()}
        revision.change(rest | {bin: game}, f"Make a game in {bin.name} round {_names(kept)}.")
    return bool(game)


def fill(revision: Revision, bins: Iterable[Bin], short: bool = False) -> None:
    """Seats those who have no game in whichever of the bins can take them; with `short`, in small games."""
    hopeless = set()  # once a kind of empty battle has found no game, its twins will find none
    for bin in sorted(bins, key=lambda bin: (bin not in revision.seated, not bin.sitters)):
        kind = (bin.key, bin.capacity, bin.stations, bin.equipment, bin.name if bin.sitters else "")
        present = revision.seated.get(bin, [])
        if (kind in hopeless and not present) or heads(present) >= bin.capacity:
            continue
        if not (free := _free_for(revision, bin)):
            continue
        game = _game(revision, bin, free, present, short)
        if not game and not present and not any(bin.name in unit.left for unit in revision.left_out()):
            hopeless.add(kind)
        if heads(game) > heads(present):
            revision.change({bin: game}, _filled(bin, present, game))


def start_short(revision: Revision, bins: Iterable[Bin]) -> None:
    """After the full games, so that nobody plays a smaller game who could have had a whole one."""
    rules = revision.setup.rules
    if any(rules.starts_short(unit.waited) for unit in revision.setup.units):
        fill(revision, [bin for bin in bins if bin.category.short_players], short=True)


def _free_for(revision: Revision, bin: Bin) -> list[Unit]:
    """Its own sitters first, then the overdue and the keenest."""
    setup, ranks = revision.setup, revision.setup.base_ranks[bin.key]
    free = [unit for unit in revision.left_out() if unit in ranks and not setup.bar(unit, bin, short=True)]
    return sorted(free, key=lambda unit: (unit.home != bin.name, -ranks[unit]))


def _game(
    revision: Revision, bin: Bin, offered: Sequence[Unit], present: Sequence[Unit] = (), short: bool = False
) -> list[Unit]:
    """The largest lawful game of those who must stay and those on offer; empty if there is none."""
    setup = revision.setup
    certain = present or bin.fixed
    if heads(certain) > max(revision.seats_of(bin), heads(bin.fixed) if bin.stations is None else 0):
        return []
    game = gather(
        setup.referees[bin.key],
        [_Party(unit, players_in([unit])) for unit in certain],
        [_Party(unit, unit.members) for unit in offered if unit not in certain],
        revision.seats_of(bin),
        lambda one, other: setup.clash(one.unit, other.unit, bin),
        fewest=max(heads(present) + 1, 0 if short or present else bin.minimum),
    )
    return [party.unit for party in game or ()]


def _exchange(revision: Revision, bin: Bin, cause: str) -> bool:
    """Swaps two with another game of the category, if both can then start. That costs nobody a seat."""
    setup, here = revision.setup, revision.seated[bin]
    if heads(here) % 2 and setup.referees[bin.key].wants_equal_teams:
        return False
    swaps = (
        (going, other, coming)
        for other, there in revision.seated.items()
        if other.key == bin.key and other is not bin
        for coming in there
        if coming.home != other.name and coming not in revision.held and not setup.bar(coming, bin)
        for going in reversed(here)
        if going.size == coming.size and not setup.bar(going, other)
    )
    for going, other, coming in islice(swaps, _EXCHANGES_TRIED):
        groups = {
            bin: [coming if unit is going else unit for unit in here],
            other: [going if unit is coming else unit for unit in revision.seated[other]],
        }
        if setup.takes(bin, coming, groups[bin]) and setup.takes(other, going, groups[other]):
            revision.change(
                groups, f"{cause} {going.name} changes places with {coming.name}, of {other.name}."
            )
            return True
    return False


def _what_changes(before: Sequence[Unit], after: Sequence[Unit]) -> str:
    if not after:
        return "No other game can be made there."
    changes = {
        "without": _names(unit for unit in before if unit not in after),
        "with": _names(unit for unit in after if unit not in before),
    }
    return f"It goes ahead {listing([f'{word} {names}' for word, names in changes.items() if names])}."


def _filled(bin: Bin, present: Sequence[Unit], game: Sequence[Unit]) -> str:
    newcomers = _names(unit for unit in game if unit not in present)
    if present:
        return f"Seat in {bin.name}: {newcomers}, who had no game."
    if heads(game) >= bin.category.min_players:
        return f"Open {bin.name}: {newcomers}, who had no game."
    longest = max(game, key=lambda unit: unit.waited)
    minutes = count(int(longest.waited // 60), "minute")
    return f"Start {bin.name} short, with {newcomers}: {longest.name} has waited {minutes}."


def _names(units: Iterable[Unit]) -> str:
    return listing([name for unit in units for name in unit.names])
