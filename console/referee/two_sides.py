"""The ways to divide a group in two, from the best on."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from console.errors import Refusal
from console.lobby import Category, JugglerRules, Player, Sides
from console.rating.party import party_skill
from console.referee.history import History
from console.referee.quality import repeat_costs

Block = Sequence[Player]  # a party that stays on one side, or one player

ALL_TRIED = 10  # blocks, up to which every division is looked at
ALL_TRIED_AT_NEED = 14  # the same, when the likely ones have all been refused
_MOST_MIXED = 16  # blocks. In a larger game old partners cannot be avoided, and only evenness counts.


class Rank(NamedTuple):
    """The lower the better, field by field."""

    enemies_together: int
    extra_players: int  # on the larger side
    cost: float


class TwoSides:
    """A division is a bit mask of the blocks on the second side. The first block is always on the first."""

    def __init__(
        self, blocks: Sequence[Block], category: Category, rules: JugglerRules, history: History
    ) -> None:
        self._blocks, self._category, self._rules = blocks, category, rules
        self._sizes = [len(block) for block in blocks]
        self._ratings = [_rating(block, category.key, rules) for block in blocks]
        self._heads = sum(self._sizes)
        self._enemies = _enemies(blocks)
        self._repeats: list[tuple[int, float, float]] = []  # two blocks' bits; the cost together, and opposed
        if history and len(blocks) <= _MOST_MIXED:
            self._count_repeats(history)

    def least_cost(self, partners: Collection[str] = ()) -> float:
        """Of the best division of a small group, for comparing it with other groups."""
        masks: Sequence[int] = _divisions(len(self._blocks), self._all_single)
        if len(partners) > 1:
            bits = sum(1 << at for at, block in enumerate(self._blocks) if block[0].name in partners)
            masks = [mask for mask in masks if mask & bits in (0, bits)] or masks
        return min(map(self.rank, masks)).cost

    def ranked(self, newcomers: Collection[str] = ()) -> Iterator[Sides]:
        """Those that part all enemies. Among equals, the two strongest are parted and newcomers spread."""
        for masks in self._batches(newcomers):
            ranks = {mask: self.rank(mask) for mask in masks}
            usable = [mask for mask, rank in ranks.items() if not rank.enemies_together]
            usable.sort(key=lambda mask: (ranks[mask], self._tie_break(mask, newcomers)))
            yield from map(self._sides, usable)

    def rank(self, mask: int) -> Rank:
        heads, lead = 0, 0.0
        for at, size in enumerate(self._sizes):
            if mask >> at & 1:
                heads += size
                lead -= size * self._ratings[at]
            else:
                lead += size * self._ratings[at]
        cost = abs(lead) if self._category.balance_on == "sum" else self._gap_in_power_means(mask)
        for pair, together, opposed in self._repeats:
            cost += together if mask & pair in (0, pair) else opposed
        enemies = sum([mask & pair in (0, pair) for pair in self._enemies]) if self._enemies else 0
        return Rank(enemies, abs(self._heads - 2 * heads), cost)

    @property
    def _all_single(self) -> bool:
        return self._heads == len(self._blocks) and not self._enemies

    def _batches(self, newcomers: Collection[str]) -> Iterator[Sequence[int]]:
        """The likely ones come first, so that a caller who is content with one of them saves the rest."""
        count = len(self._blocks)
        if count <= ALL_TRIED:
            likely = _divisions(count, self._all_single)
            yield likely
        else:
            best = self._climbed(self._balanced(newcomers))
            yield [best]
            likely = (best, *self._neighbours(best))
            yield likely[1:]
        if count <= ALL_TRIED_AT_NEED:
            yield sorted(set(_divisions(count, False)) - set(likely))

    def _balanced(self, newcomers: Collection[str]) -> int:
        from console.rating.balance import Entrant, balance  # brings numpy, which small games can do without

        key, rules = self._category.key, self._rules
        entrants = [
            Entrant(player.name, player.rating_in(key), at, player.name in newcomers)
            for at, block in enumerate(self._blocks)
            for player in block
        ]
        try:
            on, exponent, solo_from = self._category.balance_on, rules.party_exponent, rules.party_solo_from
            second = {
                each.party for each in balance(entrants, on=on, exponent=exponent, solo_from=solo_from)[1]
            }
        except Refusal:  # the parties allow no even sizes
            return self._normal(1 << self._sizes.index(max(self._sizes)))
        return self._normal(sum(1 << at for at in range(len(self._blocks)) if at in second))

    def _climbed(self, mask: int) -> int:
        """The exact balance knows nothing of repeats or enemies, so it is improved a swap at a time."""
        rank = self.rank(mask)
        while self._repeats or rank.enemies_together or rank.extra_players > 1:
            better = min(self._neighbours(mask), key=self.rank)
            if self.rank(better) >= rank:
                break
            mask, rank = better, self.rank(better)
        return mask

    def _neighbours(self, mask: int) -> list[int]:
        bits = [1 << at for at in range(len(self._blocks))]
        swaps = [
            one | other for one, other in combinations(bits, 2) if bool(mask & one) != bool(mask & other)
        ]
        return [found for change in (*swaps, *bits) if (found := self._normal(mask ^ change))]

    def _normal(self, mask: int) -> int:
        return mask ^ (1 << len(self._blocks)) - 1 if mask & 1 else mask

    def _count_repeats(self, history: History) -> None:
        half = self._heads // 2
        as_partners, as_opponents = repeat_costs(self._rules.lean, half - 1, half)
        for (at, one), (other_at, other) in combinations(enumerate(self._blocks), 2):
            partners = opponents = 0
            for player in one:
                for mate in other:
                    together, opposed = history.meetings(player.name, mate.name)
                    partners, opponents = partners + together, opponents + opposed
            if partners or opponents:
                self._repeats.append(
                    (1 << at | 1 << other_at, as_partners * partners, as_opponents * opponents)
                )

    def _gap_in_power_means(self, mask: int) -> float:
        """Times the size of a side, so that it weighs like a gap between sums."""
        sides: tuple[list[int], list[int]] = ([], [])
        for at, size in enumerate(self._sizes):
            sides[mask >> at & 1].extend([self._ratings[at]] * size)
        one, other = (party_skill(side, self._rules.party_exponent, float("inf")) for side in sides)
        return abs(one - other) * self._heads / 2

    def _tie_break(self, mask: int, newcomers: Collection[str]) -> tuple[bool, int]:
        first, second = sorted(range(len(self._blocks)), key=lambda at: -self._ratings[at])[:2]
        lead = sum(
            (player.name in newcomers) * (1 if mask >> at & 1 else -1)
            for at, block in enumerate(self._blocks if newcomers else ())
            for player in block
        )
        return mask >> first & 1 == mask >> second & 1, abs(lead)

    def _sides(self, mask: int) -> Sides:
        return tuple(
            tuple(p.name for at, block in enumerate(self._blocks) if mask >> at & 1 == side for p in block)
            for side in (0, 1)
        )


def _rating(block: Block, key: str, rules: JugglerRules) -> int:
    if len(block) == 1:
        return block[0].rating_in(key)
    return party_skill([p.rating_in(key) for p in block], rules.party_exponent, rules.party_solo_from)


def _enemies(blocks: Sequence[Block]) -> list[int]:
    """The bits of each two blocks that may not be on one side."""
    pairs = [(at, name) for at, block in enumerate(blocks) for p in block for name in p.avoids_as_partner]
    bit_of = {player.name: 1 << at for at, block in enumerate(blocks if pairs else ()) for player in block}
    return [1 << at | bit_of[name] for at, name in pairs if name in bit_of]


@cache
def _divisions(blocks: int, only_halves: bool) -> tuple[int, ...]:
    masks = range(2, 1 << blocks, 2)
    return tuple(mask for mask in masks if not only_halves or abs(blocks - 2 * mask.bit_count()) <= 1)
