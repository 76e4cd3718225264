"""Runs a rule-set search with its steps recorded. It is meant for a worker, so it imports no Qt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from console.flexmatch.blockers import blockers
from console.flexmatch.model import RuleSet, Value
from console.flexmatch.search import in_queue_order, search, traced_search
from console.flexmatch.tickets import Ticket
from console.flexmatch.trace import Trace
from console.flexmatch.validation import load
from console.ui.passes.search import SearchToShow


@dataclass(frozen=True)
class Retraced:
    trace: Trace
    tickets: Sequence[Ticket]  # in queue order, with names for player ids
    sizes: Mapping[str, tuple[int, int]]  # each team's fewest and most players, as written
    blocked: Mapping[str, str]  # by ticket: why it was left over


def retrace(wanted: SearchToShow) -> Retraced:
    rule_set = load(wanted.ruleset_text)
    tickets = _named(rule_set, in_queue_order(wanted.tickets), wanted)
    outcome, trace = traced_search(rule_set, tickets, wanted.search)
    remaining = set(outcome.remaining)
    blocked = blockers(rule_set, [ticket for ticket in tickets if ticket.id in remaining])
    sizes = {slot.name: (slot.team.min_players, slot.team.max_players) for slot in rule_set.slots}
    return Retraced(trace, tickets, sizes, {ticket: why.sentence for ticket, why in blocked.items()})


def _named(rule_set: RuleSet, tickets: list[Ticket], wanted: SearchToShow) -> list[Ticket]:
    """The engine's sentences call players by their ids, so the ids become names, if that changes no match."""
    names = {p.id: wanted.names.get(p.id, p.id) for ticket in tickets for p in ticket.players}
    uses = Counter(names.values())
    names = {key: name if uses[name] == 1 else f"{name} ({key})" for key, name in names.items()}
    if "playerid" not in rule_set.text.lower():
        return [_renamed(ticket, names, {}) for ticket in tickets]
    renamed = [_renamed(ticket, names, names) for ticket in tickets]  # a block list holds ids too
    before, after = (
        [m.tickets for m in search(rule_set, each, wanted.search).matches] for each in (tickets, renamed)
    )
    return renamed if before == after else tickets


def _renamed(ticket: Ticket, ids: Mapping[str, str], in_lists: Mapping[str, str]) -> Ticket:
    def value(old: Value) -> Value:
        return tuple(in_lists.get(item, item) for item in old) if isinstance(old, tuple) else old

    players = (
        replace(
            player, id=ids[player.id], attributes={key: value(old) for key, old in player.attributes.items()}
        )
        for player in ticket.players
    )
    return replace(ticket, players=tuple(players))
