"""The thorough search: starts from the greedy result, and finds the matches that it lost."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from console.flexmatch.rules.board import Entry, Indices, Lineup, heads, members
from console.flexmatch.search import large
from console.flexmatch.search.exact import MAX_EXACT, better_than
from console.flexmatch.search.exact_teams import Budget, OutOfSteps
from console.flexmatch.search.local_search import Climber
from console.flexmatch.search.ordering import behind, sort_rules
from console.flexmatch.search.pool import TicketPool

EXACT_STEPS = 4_000_000
LEFTOVER_STEPS = 30_000  # for solving the last few parties of a long queue exactly
FIRST_WORK = 11_000  # the climber's allowance at the start
WORK_PER_PLAYER = 400  # added to it for each player gained
MAX_WORK = 400_000
CLIMB = 150  # the work of one climb
OUTSIDERS = 120  # how many waiting parties a climb may draw on
RIVALS = 4  # how many matches a leftover party may try to break up
MAX_FAILURES = 2  # parties of a broken-up match that find no new one, before the attempt ends
MAX_ADDED_AT_ONCE = 4  # players
EVENING_STEPS = 2_000


def improve(pool: TicketPool, greedy: list[Lineup]) -> tuple[list[Lineup], bool]:
    """The matches, never with fewer players than `greedy`, and whether they are proven the best."""
    filled = [lineup for lineup in greedy if _is_battle(lineup)]
    search = _Search(pool, [lineup for lineup in greedy if not _is_battle(lineup)], filled)
    search.fill_battles()
    # The exact search would drop a large match's oldest ticket to place more players.
    optimal = not search.free.any() if pool.rule_set.large else search.solve_exactly()
    if not optimal:
        search.match_leftovers()
        search.allowance = search.climber.work + FIRST_WORK  # hopeless leftovers must not starve the rest
        search.grow_matches()
        search.rebuild()
    lineups = [*search.filled, *search.matches]
    if pool.rule_set.large:
        lineups = [each if each in greedy else large.evened(pool, each) for each in lineups]
    elif attribute := pool.rule_set.algorithm.balanced_attribute:
        even_out = search.climber.even_out
        lineups = [each if each in greedy else even_out(each, attribute, EVENING_STEPS) for each in lineups]
    return lineups, not search.free.any() or (optimal and not pool.battles)


def _is_battle(lineup: Lineup) -> bool:
    return any(entry.ticket.backfill for entry in members(lineup))


def _indices(lineups: Iterable[Lineup]) -> list[int]:
    return [entry.index for lineup in lineups for entry in members(lineup) if not entry.ticket.backfill]


def _players(lineups: Iterable[Lineup]) -> int:
    return sum(heads(members(lineup)) for lineup in lineups)


class _Search:
    def __init__(self, pool: TicketPool, matches: list[Lineup], filled: list[Lineup]) -> None:
        self.pool, self.matches, self.filled = pool, matches, filled
        self.climber = Climber(pool)
        self.allowance: float = FIRST_WORK
        self.free = np.ones(len(pool.parties), bool)
        self.free[_indices([*matches, *filled])] = False

    @property
    def spent(self) -> bool:
        return self.climber.work >= min(self.allowance, MAX_WORK)

    def leftovers(self) -> list[Entry]:
        return self.entries(self.free.nonzero()[0])

    def entries(self, indices: Indices) -> list[Entry]:
        return [self.pool.entries[index] for index in indices.tolist()]

    def replace(self, old: Sequence[Lineup], new: Sequence[Lineup]) -> None:
        self.allowance += WORK_PER_PLAYER * (_players(new) - _players(old))
        self.free[_indices(old)] = True
        self.free[_indices(new)] = False
        for lineup in old:
            self.matches.remove(lineup)
        self.matches += new

    def fill_battles(self) -> None:
        served = {entry for lineup in self.filled for entry in members(lineup)}
        for battle in self.pool.battles:
            anchor = members(battle)[0]
            if anchor not in served and (lineup := self.build(anchor, self.free.nonzero()[0], battle)):
                self.filled.append(lineup)
                self.free[_indices([lineup])] = False

    def solve_exactly(self) -> bool:
        placed = [entry for lineup in self.matches for entry in members(lineup)]
        if not self.free.any() or len(placed) + self.free.sum() > MAX_EXACT:
            return not self.free.any()
        entries = sorted(placed + self.leftovers(), key=lambda entry: entry.index)
        algorithm = self.pool.rule_set.algorithm
        # Where the rule set asks for an order of its own, that order settles a tie, not age.
        by_age = not (sort_rules(self.pool, entries[0]) or algorithm.sort_by or algorithm.balanced_attribute)
        try:
            better = better_than(self.pool, entries, placed, Budget(EXACT_STEPS), on_ties=by_age)
        except OutOfSteps:
            return False
        if better:
            as_before = {frozenset(members(lineup)): lineup for lineup in self.matches}
            self.replace(list(self.matches), [as_before.get(frozenset(members(new)), new) for new in better])
        return True

    def match_leftovers(self) -> None:
        for anchor in self.leftovers():
            if self.spent or self.free.sum() <= MAX_EXACT:
                break
            if self.free[anchor.index] and (lineup := self.build(anchor, self.free.nonzero()[0])):
                self.replace([], [lineup])
        if self.free.sum() <= MAX_EXACT:
            try:
                found = better_than(self.pool, self.leftovers(), [], Budget(LEFTOVER_STEPS), on_ties=False)
                self.replace([], found or [])
            except OutOfSteps:
                for anchor in self.leftovers():
                    if self.free[anchor.index] and (lineup := self.build(anchor, self.free.nonzero()[0])):
                        self.replace([], [lineup])

    def compatible(self, start: Lineup, candidates: Indices) -> Indices:
        self.pool.board.seat(start)
        self.climber.work += 2 + len(candidates) / 400
        return candidates[self.pool.screen(candidates)[0]]

    def build(self, anchor: Entry, candidates: Indices, battle: Lineup | None = None) -> Lineup | None:
        """A lawful match with the anchor in it, as full as can be found."""
        pool, climber = self.pool, self.climber
        start = battle or climber.fill([], [anchor], anchor.size, careful=False)
        if not members(start):
            return None
        candidates = self.compatible(start, candidates[candidates != anchor.index])
        if heads(members(start)) + pool.sizes[candidates].sum() < pool.fewest_players:
            return None
        reach = OUTSIDERS + 2 * pool.most_players
        for order in self.orders(anchor, candidates, reach):
            outsiders = self.entries(order[:reach])
            lineup = climber.fill(start, outsiders, pool.most_players)
            steps = min(CLIMB, 4 * len(outsiders) + 2) * (1 + pool.most_players / 10)
            lineup, distance = climber.climb(lineup, outsiders, [anchor], steps)
            if not distance:
                return self.grown(lineup, outsiders)
        return None

    def orders(self, anchor: Entry, candidates: Indices, reach: int) -> Iterator[Indices]:
        """Whom to try: the next in line, the most alike, and then some from all over a long queue."""
        yield behind(self.pool, anchor, candidates)
        if self.pool.rule_set.large:  # parties first, so that single players fill what they leave
            yield candidates[np.argsort(-self.pool.sizes[candidates], kind="stable")]
        if self.climber.scaled or len(candidates) <= reach:
            yield self.climber.nearest(anchor, candidates)
        if len(candidates) > reach:
            yield candidates[self.climber.random.sample(range(len(candidates)), reach)]

    def grown(self, lineup: Lineup, outsiders: list[Entry]) -> Lineup:
        """Adds parties while the match stays lawful; several at once where sizes must keep in step."""
        climber, extra = self.climber, 1
        while extra <= min(len(lineup), MAX_ADDED_AT_ONCE):
            inside = members(lineup)
            if (players := heads(inside)) >= self.pool.most_players:
                break
            outsiders = [entry for entry in outsiders if entry not in inside]
            larger = climber.fill(lineup, outsiders, players + extra)
            if heads(members(larger)) < players + extra:
                break
            larger, distance = climber.climb(larger, outsiders, inside, CLIMB / 4)
            if not distance and heads(members(larger)) > players:
                lineup, extra = larger, 1
            else:
                extra += 1
        return lineup

    def grow_matches(self) -> None:
        for lineup in list(self.matches):
            if self.spent or not self.free.any():
                return
            if _players([lineup]) < self.pool.most_players:
                outsiders = self.entries(self.compatible(lineup, self.free.nonzero()[0])[:OUTSIDERS])
                if (larger := self.grown(lineup, outsiders)) is not lineup:
                    self.replace([lineup], [larger])

    def rebuild(self) -> None:
        """Breaks up a match for a leftover party, wherever more players then get to play."""
        pool, gained = self.pool, True
        while self.matches and not self.spent and gained:
            gained = False
            for anchor in self.leftovers():
                fixed_size = pool.fewest_players == pool.most_players
                too_few_left = fixed_size and pool.sizes[self.free.nonzero()[0]].sum() < pool.most_players
                if self.spent or (too_few_left and not self.is_overtaken(anchor)):
                    return
                if self.free[anchor.index]:
                    gained |= any(self.rebuild_one(anchor, lineup) for lineup in self.rivals(anchor))

    def is_overtaken(self, anchor: Entry) -> bool:
        """Whether a large match was made wholly of newer tickets."""
        return self.pool.rule_set.large and any(anchor.index < min(_indices([it])) for it in self.matches)

    def rivals(self, anchor: Entry) -> list[Lineup]:
        """The matches of the placed parties that are most like the anchor."""
        home = {entry.index: place for place, lineup in enumerate(self.matches) for entry in members(lineup)}
        self.climber.work += len(home) / 100
        placed = self.compatible([[anchor]], np.fromiter(home, np.intp))
        places = dict.fromkeys(home[index] for index in self.climber.nearest(anchor, placed)[:100].tolist())
        return [self.matches[place] for place in list(places)[:RIVALS]]

    def rebuild_one(self, anchor: Entry, old: Lineup) -> bool:
        free, new = self.free.copy(), []
        free[_indices([old])] = True
        failures = 0
        for entry in [anchor, *members(old)]:
            if self.spent or failures >= MAX_FAILURES:
                break
            if not free[entry.index]:
                continue
            if lineup := self.build(entry, free.nonzero()[0]):
                new.append(lineup)
                free[_indices([lineup])] = False
            elif entry is anchor:
                break  # the match was broken up for its sake
            else:
                failures += 1
        gains = _players(new) > _players([old])
        if self.pool.rule_set.large and _players(new) >= _players([old]):
            oldest, oldest_before = min(_indices(new)), min(_indices([old]))
            gains = oldest < oldest_before or (gains and oldest == oldest_before)
        if gains:
            self.replace([old], new)
        return gains
