"""Best's memory of the evening: who gets the seats that are scarce, and who plays with whom.

Both work by exchanges that leave as many players seated, as many of them overdue, and as keen.
"""

import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence

from console.juggler import refereeing
from console.juggler.best.aims import WAIT_WORTH
from console.juggler.pool import Unit
from console.juggler.revision import Revision
from console.juggler.setup import Bin, Setup, players_in
from console.words import count, listing

# The work is counted, so that the answer is the same on any machine that meets the time limit.
_GROUPS_WEIGHED = 2500
_OTHERS_TRIED = 24  # for each player in each round, in a crowd
_NOTICEABLE = 0.5


def give_turns(revision: Revision) -> None:
    """Whoever is left out takes the seat of somebody who has had more turns."""
    before = revision.placed().keys()
    _swap_by_turns(revision)
    if revision.placed().keys() != before:  # whoever gave up a seat may fit where its taker did not
        refereeing.fill(revision, list(revision.seated))


def _swap_by_turns(revision: Revision) -> None:
    setup = revision.setup
    waiting = revision.left_out()
    while waiting:
        newcomer = min(waiting, key=lambda unit: unit.turns)
        waiting.remove(newcomer)
        seated = [(unit, bin) for unit, bin in revision.placed().items() if unit.turns > newcomer.turns]
        if not seated:
            return
        for unit, bin in sorted(seated, key=lambda pair: (-pair[0].turns, pair[0].waited)):
            if unit not in revision.held and _could_replace(setup, newcomer, unit, bin):
                group = _with(revision.seated[bin], newcomer, instead_of=unit)
                if setup.takes(bin, newcomer, group):
                    turns = f"{count(newcomer.turns, 'turn')} against {unit.turns}"
                    revision.change(
                        {bin: group}, f"Seat {newcomer.name} in {bin.name} instead of {unit.name}: {turns}."
                    )
                    waiting.append(unit)  # who may in turn be owed a seat by a third
                    break


def mix(revision: Revision, deadline: float, among: Sequence[Bin]) -> None:
    """Regroups those games, within each category, for new partners, new opponents and even sides."""
    by_category: dict[str, list[Bin]] = defaultdict(list)
    for bin in among:
        by_category[bin.key].append(bin)
    for bins in by_category.values():
        share = sum(len(revision.seated[bin]) for bin in bins) / len(revision.placed())
        mixer = _Mixer(revision, bins, round(_GROUPS_WEIGHED * share), deadline)
        before = dict(mixer.groups)
        mixer.improve()
        changed = {bin: group for bin, group in mixer.groups.items() if set(group) != set(before[bin])}
        if changed:
            revision.change(changed, _sentence(revision.setup, before, changed))


class _Mixer:
    """Swaps two players at a time while that lowers the referee's cost of the games."""

    def __init__(self, revision: Revision, bins: Sequence[Bin], work: int, deadline: float) -> None:
        self._setup, self._work, self._deadline = revision.setup, work, deadline
        self._referee = self._setup.referees[bins[0].key]
        self._held = revision.held
        self._random = random.Random(0)
        self._known: dict[frozenset[Unit], float] = {}
        self.groups = {bin: revision.seated[bin] for bin in bins}
        self._bin_of = {unit: bin for bin in bins for unit in self.groups[bin]}
        # Without a history nothing but their wait tells those who are left out from the others.
        ranks = self._setup.base_ranks[bins[0].key]
        self._bench = [unit for unit in revision.left_out() if unit in ranks] if self._setup.history else []

    def improve(self) -> None:
        if len(self.groups) == 1 and not self._bench:
            return
        self._deal_by_rating()
        improved = True
        while improved:
            improved = False
            for bin in sorted(self.groups, key=lambda bin: -self._cost(self.groups[bin])):
                for unit in self.groups[bin]:
                    if self._work <= 0 or time.monotonic() >= self._deadline:
                        return
                    if self._bin_of.get(unit) is bin and self._is_loose(unit, bin):
                        improved |= any(self._swapped(unit, bin, other) for other in self._others(unit, bin))

    def _deal_by_rating(self) -> None:
        """A better start than the solver's, for a crowd in which few swaps can be tried."""
        loose = [
            u for u, bin in self._bin_of.items() if self._is_loose(u, bin) and u.size == 1 and not u.left
        ]
        loose = [unit for unit in loose if not any(unit in bin.joiners for bin in self.groups)]
        dealt, movers = (
            iter(sorted(loose, key=lambda unit: unit.ratings[self._referee.category.key])),
            set(loose),
        )
        groups = {
            bin: [next(dealt) if unit in movers else unit for unit in group]
            for bin, group in self.groups.items()
        }
        gain = sum(map(self._cost, self.groups.values())) - sum(map(self._cost, groups.values()))
        if gain > _NOTICEABLE and all(self._is_lawful(bin, group, movers) for bin, group in groups.items()):
            self._adopt(groups)

    def _is_lawful(self, bin: Bin, group: list[Unit], movers: set[Unit]) -> bool:
        clashes = (self._setup.clash(one, other, bin) for one in group if one in movers for other in group)
        return not any(clashes) and self._setup.allows(bin, group)

    def _others(self, unit: Unit, bin: Bin) -> Iterator[Unit]:
        others = [other for other in self._bench if other.turns == unit.turns]
        others += [other for other, there in self._bin_of.items() if there is not bin]
        if len(others) > _OTHERS_TRIED:
            others = self._random.sample(others, _OTHERS_TRIED)
        return (other for other in others if other.size == unit.size)

    def _swapped(self, unit: Unit, bin: Bin, other: Unit) -> bool:
        setup, there = self._setup, self._bin_of.get(other)
        groups = {bin: _with(self.groups[bin], other, instead_of=unit)}
        if there is None:
            if not _could_replace(setup, other, unit, bin):
                return False
            gain = WAIT_WORTH * (other.waited - unit.waited) / 60
        else:
            if not self._is_loose(other, there) or other in bin.joiners or unit in there.joiners:
                return False
            if setup.bar(other, bin) or setup.bar(unit, there):
                return False
            groups[there] = _with(self.groups[there], unit, instead_of=other)
            gain = 0.0
        gain += sum(self._cost(self.groups[each]) for each in groups)
        for group in groups.values():
            gain -= self._cost(group)
            if gain <= _NOTICEABLE:
                return False
        if not setup.takes(bin, other, groups[bin]) or (
            there and not setup.takes(there, unit, groups[there])
        ):
            return False
        if there is None:
            self._bench[self._bench.index(other)] = unit
            del self._bin_of[unit]
        self._adopt(groups)
        return True

    def _adopt(self, groups: dict[Bin, list[Unit]]) -> None:
        self.groups |= groups
        self._bin_of |= {unit: bin for bin, group in groups.items() for unit in group}

    def _is_loose(self, unit: Unit, bin: Bin) -> bool:
        """Whether it moves anyway, so that another seat is as good."""
        return not unit.fixed and unit.tied_to is None and unit not in bin.joiners and unit not in self._held

    def _cost(self, group: Sequence[Unit]) -> float:
        key = frozenset(group)
        if key not in self._known:
            self._work -= 1
            partners = [unit.names[0] for unit in self._held if unit in key]
            self._known[key] = self._referee.cost(players_in(group), partners)
        return self._known[key]


def _could_replace(setup: Setup, newcomer: Unit, unit: Unit, bin: Bin) -> bool:
    """Whether Best's first aims are met as well with the newcomer in that unit's seat."""
    return (
        not unit.fixed
        and newcomer.size == unit.size
        and newcomer.overdue >= unit.overdue
        and not setup.bar(newcomer, bin)
        and setup.merit(newcomer, bin) >= setup.merit(unit, bin)
    )


def _with(group: Sequence[Unit], newcomer: Unit, instead_of: Unit) -> list[Unit]:
    return [newcomer if unit is instead_of else unit for unit in group]


def _sentence(setup: Setup, before: dict[Bin, list[Unit]], after: dict[Bin, list[Unit]]) -> str:
    """It names only the parts that did get better."""

    def totals(groups: dict[Bin, list[Unit]]) -> list[float]:
        games = [quality for bin in after if (quality := setup.quality(bin, groups[bin]))]
        return [
            sum(game.repeated_partners for game in games),
            sum(game.repeated_opponents for game in games),
            sum(game.gap for game in games),
            sum(game.spread for game in games),
            -sum(unit.waited for bin in after for unit in groups[bin]),
        ]

    aims = (
        "new partners",
        "new opponents",
        "more even sides",
        "closer ratings",
        "those who have waited longer",
    )
    met = [aim for aim, old, new in zip(aims, totals(before), totals(after), strict=True) if new < old]
    return f"Regroup {listing([bin.name for bin in after])}, for {listing(met or ['better games'], 5)}."
