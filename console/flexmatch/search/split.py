"""Splits a fixed group, such as a juggled bin, into lawful teams."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, permutations

from console.flexmatch.language.model import RuleSet
from console.flexmatch.language.tickets import Ticket
from console.flexmatch.rules.board import Entry, Lineup, heads, members
from console.flexmatch.rules.verdicts import bounded
from console.flexmatch.search.blockers import Blocker, Cause, rule_blocker
from console.flexmatch.search.exact_teams import Arranger, Budget, OutOfSteps
from console.flexmatch.search.local_search import Climber
from console.flexmatch.search.pool import TicketPool
from console.flexmatch.search.run import team_ids
from console.flexmatch.search.thorough import improve
from console.words import count

Teams = Mapping[str, tuple[str, ...]]  # every slot, even an empty one -> player ids

STRENGTH = "skill"  # what teams are evened out on, unless the rule set names a balancedAttribute
CLIMB = 1_200
STEPS_EACH = 8_000  # of exhaustive search, for one group
STEPS = 20_000  # for all the smaller groups together
MAX_ORDERS = 24  # in which the preferred teams are tried on the slots: every order of four
EVENING_STEPS = 1_500


@dataclass(frozen=True)
class Split:
    teams: Teams | None  # lawful; None if leaving players out does not help
    left_out: tuple[str, ...]  # player ids
    blocker: Blocker | None  # why the whole group cannot play; None if it can
    forced: Teams  # everyone, as near to lawful as was found: for an operator who overrides the rule


def split(rule_set: RuleSet, tickets: Sequence[Ticket], preferred: Sequence[Sequence[str]] = ()) -> Split:
    """Keeps the `preferred` teams (of player ids) if they are lawful. Those listed last are left out first.

    Waiting would bring a fixed group no better company, so one that fails at its tickets' ages gets
    every expansion at once. Where everyone plays alone, a party is taken as its members.
    """
    if all(team.max_players == 1 for team in rule_set.teams):
        alone = [(player, ticket.age) for ticket in tickets for player in ticket.players]
        tickets = [Ticket(str(place), (player,), age) for place, (player, age) in enumerate(alone)]
    result = _split(rule_set, tickets, preferred)
    if result.blocker and any(ticket.age < rule_set.starts[-1] for ticket in tickets):
        aged = [Ticket(ticket.id, ticket.players, rule_set.starts[-1]) for ticket in tickets]
        expanded = _split(rule_set, aged, preferred)
        return min(expanded, result, key=lambda each: (each.teams is None, len(each.left_out)))
    return result


class FixedGroup:
    """Asks about teams that hold all of the tickets, which is much quicker than `split`."""

    def __init__(self, rule_set: RuleSet, tickets: Sequence[Ticket]) -> None:
        self._pool = TicketPool(rule_set, tickets)
        self._splitter = _Splitter(self._pool)

    def is_plausible(self) -> bool:
        """False if a rule fails whoever is in which team."""
        arranger = self._splitter.arranger
        with suppress(OutOfSteps):
            return not self._pool.barred and arranger.is_plausible(sum(arranger.by_bit))
        return True

    def as_given(self, teams: Sequence[Sequence[str]]) -> Teams | None:
        """Those teams of player ids, in the slots in which they are lawful."""
        lineup = self._splitter.as_preferred(teams)
        return team_ids(self._pool.rule_set, lineup) if lineup else None

    def lawful_teams(self) -> Teams | None:
        lineup = self._splitter.nearest(self._pool.parties)
        return team_ids(self._pool.rule_set, lineup) if self._pool.is_lawful(lineup) else None

    def blocker(self) -> Blocker | None:
        nearest = self._splitter.nearest(self._pool.parties)
        lawful = not self._pool.barred and self._pool.is_lawful(nearest)
        return None if lawful else _blocker(self._pool, nearest)


def _split(rule_set: RuleSet, tickets: Sequence[Ticket], preferred: Sequence[Sequence[str]]) -> Split:
    pool = TicketPool(rule_set, tickets)
    splitter = _Splitter(pool)
    nearest = splitter.as_preferred(preferred) or splitter.nearest(pool.parties)
    whole = bool(pool.parties) and pool.is_lawful(nearest)
    lawful = nearest if whole else splitter.without_some()
    playing = {player.id for entry in members(lawful or []) for player in entry.players}
    left_out = tuple(player.id for ticket in tickets for player in ticket.players if player.id not in playing)
    return Split(
        teams=team_ids(rule_set, lawful) if lawful else None,
        left_out=left_out if lawful else (),
        blocker=None if whole and not pool.barred else _blocker(pool, nearest),
        forced=_with_barred(pool, team_ids(rule_set, nearest)),
    )


class _Splitter:
    def __init__(self, pool: TicketPool) -> None:
        self.pool, self.climber = pool, Climber(pool)
        self.arranger = Arranger(pool, pool.parties, Budget(STEPS))

    def as_preferred(self, preferred: Sequence[Sequence[str]]) -> Lineup | None:
        team_of = {player: place for place, team in enumerate(preferred) for player in team}
        teams: Lineup = [[] for _ in self.pool.rule_set.slots]
        for entry in self.pool.parties:
            places = {team_of.get(player.id, len(teams)) for player in entry.players}
            if len(places) > 1 or min(places) >= len(teams):
                return None
            teams[min(places)].append(entry)
        orders = map(list, islice(permutations(teams), MAX_ORDERS if self.pool.parties else 0))
        return next(filter(self.pool.is_lawful, orders), None)

    def nearest(self, entries: list[Entry], effort: float = 1) -> Lineup:
        """All of the entries in teams: lawful and even if that can be found."""
        lineup: Lineup = [[] for _ in self.pool.rule_set.slots]
        if not entries:
            return lineup
        largest_first = sorted(entries, key=lambda entry: -entry.size)
        lineup = self.climber.fill([], largest_first, heads(entries), careful=False)
        placed = members(lineup)
        for entry in (entry for entry in largest_first if entry not in placed):
            min(lineup, key=heads).append(entry)
        lineup, distance = self.climber.climb(lineup, (), entries, effort * min(CLIMB, 4 * len(entries) ** 2))
        if distance:
            found, everyone = None, 2 ** len(entries) - 1
            with suppress(OutOfSteps):
                found = Arranger(self.pool, entries, Budget(effort * STEPS_EACH)).arrange(everyone)
            if found is None:
                return lineup
            lineup = found
        return self.evened(lineup)

    def evened(self, lineup: Lineup) -> Lineup:
        attribute = self.pool.rule_set.algorithm.balanced_attribute or STRENGTH
        can_vary = len(lineup) > 1 and max(map(len, lineup)) > 1
        steps = min(EVENING_STEPS, 20 * len(members(lineup)) ** 2) if can_vary else 0
        lineup = self.climber.even_out(lineup, attribute, steps)
        return [sorted(team, key=lambda entry: entry.index) for team in lineup]

    def without_some(self) -> Lineup | None:
        pool, arranger, total = self.pool, self.arranger, heads(self.pool.parties)
        bits, everyone = sorted(arranger.by_bit), sum(arranger.by_bit)
        try:
            for kept in range(min(total - 1, pool.most_players), pool.fewest_players - 1, -1):
                if not any(arranger.team_sizes(stage, kept) for stage in pool.stages.values()):
                    continue
                for leaving in self.leavers(bits, total - kept):
                    staying = everyone ^ leaving
                    if arranger.is_plausible(staying) and (found := self.tried(staying)):
                        return found
        except OutOfSteps:
            matches = improve(pool, [])[0]
            return self.evened(max(matches, key=lambda each: heads(members(each)))) if matches else None
        return None

    def tried(self, group: int) -> Lineup | None:
        entries, before = self.arranger.entries(group), self.climber.work
        lineup = self.nearest(entries, effort=0.25)
        if self.pool.is_lawful(lineup):
            return lineup
        self.arranger.budget.spend(2 * (self.climber.work - before) + min(STEPS_EACH / 4, 2 ** len(entries)))
        return None

    def leavers(self, bits: list[int], players: int) -> Iterator[int]:
        """Every choice of parties with this many players in all, sparing those listed first."""
        if players == 0:
            yield 0
        if players <= 0:
            return
        within_reach = 0
        for place, bit in enumerate(bits):
            self.arranger.budget.spend(0.1)
            within_reach += (size := self.arranger.by_bit[bit].size)
            if within_reach >= players:
                yield from (bit | others for others in self.leavers(bits[:place], players - size))


def _blocker(pool: TicketPool, nearest: Lineup) -> Blocker:
    for exclusion in pool.barred.values():
        return Blocker(Cause(exclusion.kind), exclusion.sentence)
    total = heads(pool.parties)
    expanded = pool.rule_set.stages[pool.stage_of(pool.parties).index if total else 0]
    size = bounded("the number of players", total, expanded.fewest_players, expanded.most_players)
    if size.miss:
        cause = Cause.TOO_FEW if total < expanded.fewest_players else Cause.SIZES
        return Blocker(
            cause, f"The teams take {size.relation} {count(size.limit, 'player')}, not {total}.", None, size
        )
    pool.board.seat(nearest)
    stage = pool.stage_of(pool.parties)
    if pool.fits(stage):
        return rule_blocker(
            pool, next(each for each in pool.verdicts(stage, final=True) if not each.passed), "At best"
        )
    party = max(pool.parties, key=lambda entry: entry.size).ticket
    return Blocker(
        Cause.SIZES, f"The party of {party.label} leaves no teams of a lawful size.", nearest=(party.id,)
    )


def _with_barred(pool: TicketPool, teams: dict[str, tuple[str, ...]]) -> Teams:
    for ticket in (ticket for ticket in pool.tickets if ticket.id in pool.barred):
        teams[min(teams, key=lambda name: len(teams[name]))] += tuple(player.id for player in ticket.players)
    return teams
