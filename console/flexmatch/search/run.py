"""One pass over a queue."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from console.errors import Refusal
from console.flexmatch.language.model import RuleSet
from console.flexmatch.language.tickets import Ticket
from console.flexmatch.language.validation import load
from console.flexmatch.rules.board import Lineup, heads, members
from console.flexmatch.search import large
from console.flexmatch.search.greedy import Found, Greedy
from console.flexmatch.search.ordering import as_greedy
from console.flexmatch.search.outcome import Match, Metrics, RuleMetric, SearchOutcome, best_region, summed
from console.flexmatch.search.pool import TicketPool
from console.flexmatch.search.thorough import improve
from console.flexmatch.search.trace import SearchTrace, StepKind, Tracer
from console.words import count

SEARCHES = {"thorough": "Thorough", "greedy": "Greedy"}
ENGINE_VERSION = 2  # raise it when a change can alter a result


def search(rule_set: RuleSet, tickets: Iterable[Ticket], method: str = "thorough") -> SearchOutcome:
    """The queue's order is by age, and as given among tickets of one age."""
    return _run(TicketPool(rule_set, in_queue_order(tickets)), method, None)


def traced_search(
    rule_set: RuleSet, tickets: Iterable[Ticket], method: str = "thorough"
) -> tuple[SearchOutcome, SearchTrace]:
    pool = TicketPool(rule_set, in_queue_order(tickets))
    tracer = Tracer(pool)
    outcome = _run(pool, method, tracer)
    made, left = count(len(outcome.matches), "match", "matches"), count(len(outcome.remaining), "ticket")
    return outcome, tracer.finish(f"The search ends with {made} and {left} still waiting.")


def in_queue_order(tickets: Iterable[Ticket]) -> list[Ticket]:
    return sorted(tickets, key=lambda ticket: -ticket.age)


@dataclass(frozen=True)
class SearchRecord:
    """A search as it is stored. Its steps are not: the same engine retraces them exactly."""

    rule_set: str  # the text
    tickets: tuple[Ticket, ...]
    method: str
    outcome: SearchOutcome
    engine: int = ENGINE_VERSION

    def trace(self) -> SearchTrace:
        outcome, trace = traced_search(load(self.rule_set), self.tickets, self.method)
        if outcome.matches != self.outcome.matches:
            raise Refusal("Another version of the engine made this search, so its steps cannot be shown.")
        return trace

    def to_json(self) -> dict[str, Any]:
        tickets = [ticket.to_json() for ticket in self.tickets]
        return vars(self) | {"tickets": tickets, "outcome": self.outcome.to_json()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        tickets = tuple(map(Ticket.from_json, data["tickets"]))
        return cls(
            data["rule_set"],
            tickets,
            data["method"],
            SearchOutcome.from_json(data["outcome"]),
            data["engine"],
        )


def _run(pool: TicketPool, method: str, tracer: Tracer | None) -> SearchOutcome:
    if method not in SEARCHES:
        raise Refusal(f"There is no search '{method}'. Use {' or '.join(SEARCHES)}.")
    is_large = method == "thorough" and pool.rule_set.large
    greedy = Greedy(pool, large.as_large_match(pool) if is_large else as_greedy(pool), tracer)
    greedy.run()
    found, metrics, optimal = greedy.found, greedy.metrics, not greedy.free.any()
    if method == "thorough":
        first = [each.lineup for each in found]
        lineups, optimal = _improve_large(pool, first) if is_large else improve(pool, first)
        if tracer:
            _trace_gain(tracer, first, lineups, optimal)
        found, metrics = _credited(pool, found, lineups, metrics)
    matches = tuple(_match(pool, each) for each in found)
    matched = {
        ticket: each.sat_through
        for each, match in zip(found, matches, strict=True)
        for ticket in match.tickets
    }
    remaining = tuple(ticket.id for ticket in pool.tickets if ticket.id not in matched)
    return SearchOutcome(
        matches, remaining, {t.id: matched.get(t.id, metrics) for t in pool.tickets}, optimal
    )


def _improve_large(pool: TicketPool, first: list[Lineup]) -> tuple[list[Lineup], bool]:
    """Greedy's own order is taken instead only if it places more, with the oldest ticket among them."""
    lineups, optimal = improve(pool, first)
    if optimal:
        return lineups, True
    rival = Greedy(pool, as_greedy(pool), None)
    rival.run()
    theirs = [large.evened(pool, each.lineup) for each in rival.found]
    placed, instead = ([entry for lineup in each for entry in members(lineup)] for each in (lineups, theirs))
    owed = [entry for entry in placed if entry.ticket.backfill] + sorted(placed, key=lambda e: e.index)[:1]
    return theirs if heads(instead) > heads(placed) and set(owed) <= set(instead) else lineups, False


def _credited(
    pool: TicketPool, greedy: list[Found], lineups: list[Lineup], metrics: Metrics
) -> tuple[list[Found], Metrics]:
    """Greedy's matches keep their metrics. A match found later counts its final check."""
    kept, known = {id(lineup) for lineup in lineups}, {id(each.lineup) for each in greedy}
    found = [each for each in greedy if id(each.lineup) in kept]
    own = tuple(RuleMetric(name, 1, 0) for name in pool.rule_names)
    for lineup in lineups:
        if id(lineup) not in known:
            metrics = summed(metrics, own)
            found.append(Found(lineup, own, metrics))
    return found, metrics


def _trace_gain(tracer: Tracer, before: list[Lineup], after: list[Lineup], optimal: bool) -> None:
    old, new = {id(lineup) for lineup in before}, {id(lineup) for lineup in after}
    gain = sum(heads(members(lineup)) for lineup in after) - sum(heads(members(lineup)) for lineup in before)
    if gain:
        finding = f"places {count(gain, 'more player')} than greedy"
    else:
        finding = "finds nothing better" if old == new else "places as many players, but older tickets"
    proof = "no arrangement places more" if optimal else "it stops at its budget"
    tracer.thorough(f"The thorough search {finding}; {proof}.")
    for lineup in before:
        if id(lineup) not in new:
            tracer.match(lineup, "It gives up a match of greedy's", StepKind.DISSOLVED)
    for lineup in after:
        if id(lineup) not in old:
            tracer.match(lineup, "It finds a match")


def _match(pool: TicketPool, found: Found) -> Match:
    entries = members(found.lineup)
    return Match(
        teams=team_ids(pool.rule_set, found.lineup),
        tickets=tuple(sorted({entry.ticket.id for entry in entries})),
        region=best_region([player for entry in entries for player in entry.players]),
        metrics=found.metrics,
        backfill=next((entry.ticket.id for entry in entries if entry.ticket.backfill), None),
    )


def team_ids(rule_set: RuleSet, lineup: Lineup) -> dict[str, tuple[str, ...]]:
    teams = zip(rule_set.slots, lineup, strict=True)
    return {
        slot.name: tuple([player.id for entry in team for player in entry.players]) for slot, team in teams
    }
