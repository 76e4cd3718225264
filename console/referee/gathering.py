"""Finds the largest lawful game among some people."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Generic, NamedTuple, Protocol, TypeVar

from console.lobby import Player
from console.referee.referee import Referee

# The work is counted, not timed, so that the answer is the same on any machine.
_GROUPS_OF_EACH_SIZE = 40
_GROUPS_OF_THE_SMALLEST = 300  # whether there is a game at all is worth more work than one more player in it
_STEPS = 4000
_MOST_FOR_THE_RULE_SET = 40  # players


class Party(Protocol):
    """People who play all or none. One player is a party too."""

    @property
    def members(self) -> Sequence[Player]: ...


P = TypeVar("P", bound=Party)


def gather(
    referee: Referee,
    certain: Sequence[P],
    possible: Sequence[P],
    seats: int,
    clash: Callable[[P, P], bool] = lambda one, other: False,
    fewest: int = 0,
) -> list[P] | None:
    """All of `certain`, and as many of `possible` as can be; the earlier of those are taken first.

    With `fewest`, a smaller game than that is no use to the caller.
    """
    if referee.objection_to_company(players_of(certain)):
        return None
    possible = [
        party
        for party in possible
        if not any(clash(party, other) for other in certain)
        and not referee.objection_to_company(players_of([*certain, party]))
    ]
    taken, everyone = len(players_of(certain)), players_of([*certain, *possible])
    most = max(taken, min(seats, len(everyone)))
    sizes = range(most, max(taken, fewest, referee.fewest(everyone)) - 1, -1)
    sizes_to_try = [size for size in sizes if size % 2 == 0 or not referee.wants_equal_teams]
    found = None
    for size in sizes_to_try:
        groups = _Groups(possible, clash).of_size(size - taken)
        patience = _GROUPS_OF_THE_SMALLEST if size == sizes_to_try[-1] else _GROUPS_OF_EACH_SIZE
        if referee.category.rule_set:  # its own search does better than trying on and on
            patience = _GROUPS_OF_EACH_SIZE // len(sizes_to_try) + 1
        games = ([*certain, *group] for group in islice(groups, patience))
        if found := next((game for game in games if referee.allows(players_of(game))), None):
            break
    if referee.category.rule_set and sizes_to_try and len(players_of(found or ())) < sizes_to_try[0]:
        other = _by_the_rule_set(referee, certain, possible, most, clash)
        if len(players_of(other)) > max(len(players_of(found or ())), fewest - 1):
            return other
    return found


class _Party(NamedTuple):
    members: Sequence[Player]


def parties_of(players: Sequence[Player]) -> list[Party]:
    """The pinned first, and then the longest waiters, so that the others are the first to be left out."""
    parties: dict[object, list[Player]] = {}
    for player in sorted(players, key=lambda player: player.movable):
        parties.setdefault(player.party or (player.name,), []).append(player)
    return [_Party(members) for members in parties.values()]


def players_of(parties: Sequence[Party]) -> list[Player]:
    return [player for party in parties for player in party.members]


def _by_the_rule_set(
    referee: Referee, certain: Sequence[P], possible: Sequence[P], seats: int, clash: Callable[[P, P], bool]
) -> list[P]:
    """The rule set knows nothing of clashes or of the category's own limits, so its find is checked."""
    offered = [*certain, *possible][:_MOST_FOR_THE_RULE_SET]
    while len(players_of(offered)) >= referee.fewest(players_of(offered)):
        playing = referee.most_whom_the_rule_set_allows(players_of(offered), seats)
        game = [party for party in offered if party.members[0].name in playing]
        if not game or any(party not in game for party in certain):
            break
        clashing = [
            one for at, one in enumerate(game) if any(_unfit(one, other, clash) for other in game[:at])
        ]
        if not clashing and len(players_of(game)) <= seats and referee.allows(players_of(game)):
            return game
        offered.remove((clashing or game)[-1])
    return []


def _unfit(one: P, other: P, clash: Callable[[P, P], bool]) -> bool:
    pairs = chain.from_iterable(((a, b), (b, a)) for a in one.members for b in other.members)
    return clash(one, other) or any(b.name in a.avoids for a, b in pairs)


class _Groups(Generic[P]):
    """Sets of parties of which no two clash, those with the earliest parties first."""

    def __init__(self, parties: Sequence[P], clash: Callable[[P, P], bool]) -> None:
        self._parties, self._clash, self._steps = parties, clash, _STEPS

    def of_size(self, size: int) -> Iterator[list[P]]:
        return self._grown([], self._parties, size)

    def _grown(self, chosen: list[P], rest: Sequence[P], missing: int) -> Iterator[list[P]]:
        if not missing:
            yield chosen
            return
        within_reach = sum([len(party.members) for party in rest])
        for at, party in enumerate(rest):
            self._steps -= 1
            if self._steps < 0 or within_reach < missing:
                return
            size = len(party.members)
            within_reach -= size
            if size <= missing and not any(_unfit(party, other, self._clash) for other in chosen):
                yield from self._grown([*chosen, party], rest[at + 1 :], missing - size)
