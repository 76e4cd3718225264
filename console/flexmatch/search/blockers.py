"""Why each leftover ticket is still waiting."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto

import numpy as np

from console.flexmatch.language.model import RuleSet
from console.flexmatch.language.tickets import Ticket
from console.flexmatch.rules.board import Entry, Indices, Lineup, heads, members
from console.flexmatch.rules.culprits import Culprits
from console.flexmatch.rules.verdicts import Measurement, Verdict, lacking
from console.flexmatch.search.local_search import Climber
from console.flexmatch.search.pool import TicketPool
from console.flexmatch.search.run import in_queue_order
from console.words import count, listing

WORK = 6_000  # the climber's allowance, shared among the tickets
MAX_WORK_EACH = 200
SPARE_OUTSIDERS = 20


class Cause(StrEnum):
    RULE = auto()
    TOO_FEW = auto()
    SIZES = auto()  # enough players, in parties that do not add up to lawful teams
    ATTRIBUTE = auto()
    PARTY = auto()  # larger than any team
    TEAM = auto()  # a backfill ticket names an unknown team
    FULL = auto()  # a running battle has no free place
    OVERLOOKED = auto()  # a lawful match exists among these tickets


@dataclass(frozen=True)
class Blocker:
    cause: Cause
    sentence: str
    rule: str | None = None
    reading: Measurement | None = None  # the measured value against the limit
    nearest: tuple[str, ...] = ()  # the other tickets of the nearest miss
    people: str = ""  # who holds the values that the rule measured, where the sentence does not say


def blockers(rule_set: RuleSet, waiting: Iterable[Ticket]) -> dict[str, Blocker]:
    """By ticket id, for the tickets that a search left: what stops the match that comes nearest."""
    pool = TicketPool(rule_set, in_queue_order(waiting))
    found = {ticket: Blocker(Cause(why.kind), why.sentence) for ticket, why in pool.barred.items()}
    climber, everyone = Climber(pool), np.arange(len(pool.parties))
    steps = min(MAX_WORK_EACH, WORK / max(1, len(pool.tickets)))
    for entry in pool.parties:
        found[entry.ticket.id] = _of_party(climber, entry, everyone[everyone != entry.index], steps)
    for battle in pool.battles:
        anchor = members(battle)[0]
        if heads(members(battle)) >= sum(pool.stages[anchor.stage].most):
            found[anchor.ticket.id] = Blocker(Cause.FULL, "The battle has no free place.")
        else:
            found[anchor.ticket.id] = _nearest_miss(climber, anchor, battle, everyone, steps)
    return {ticket.id: found[ticket.id] for ticket in pool.tickets}


def _of_party(climber: Climber, entry: Entry, others: Indices, steps: float) -> Blocker:
    pool = climber.pool
    stage, alone = pool.stages[entry.stage], climber.fill([], [entry], entry.size, careful=False)
    if not members(alone):
        sentence = f"A party of {entry.size} fits no team yet; the largest holds {max(stage.most)}."
        return Blocker(Cause.PARTY, sentence)
    for rule, compiled in enumerate(stage.rules):
        if compiled.lasting and not compiled.passes():
            return rule_blocker(pool, pool.verdicts(stage, final=True)[rule], "Whoever else joins")
    return _nearest_miss(climber, entry, alone, others, steps)


def _nearest_miss(climber: Climber, anchor: Entry, start: Lineup, others: Indices, steps: float) -> Blocker:
    pool, present = climber.pool, heads(members(start))
    stages = [stage for index, stage in pool.stages.items() if pool.ruling(index, anchor.stage) == index]
    needed = max(
        min(sum(stage.fewest) for stage in stages), present + 1 if anchor.ticket.backfill else present
    )
    if (available := present + int(pool.sizes[others].sum())) < needed:
        sentence = (
            f"A match needs {count(needed - available, 'more player')}: {available} of {needed} are here."
        )
        reading = Measurement("the number of players", available, "at least", needed, needed - available)
        return Blocker(Cause.TOO_FEW, sentence, reading=reading)
    pool.board.seat(start)
    others = climber.nearest(anchor, others)
    others = others[np.argsort(~pool.screen(others)[0], kind="stable")]
    outsiders = [pool.entries[index] for index in others[: 2 * needed + SPARE_OUTSIDERS].tolist()]
    lineup = climber.fill(start, outsiders, needed, careful=False)
    lineup, _ = climber.climb(lineup, outsiders, [anchor], steps)
    pool.board.seat(lineup)
    stage = pool.stage_of(members(lineup))
    company = [entry.ticket for entry in members(lineup) if entry.ticket is not anchor.ticket]
    nearest, names = tuple(t.id for t in company), listing([p.id for t in company for p in t.players])
    failed = [verdict for verdict in pool.verdicts(stage, final=True) if not verdict.passed]
    if failed and (pool.fits(stage) or any(rule.lasting and not rule.passes() for rule in stage.rules)):
        return rule_blocker(pool, failed[0], f"At best, with {names}" if names else "Alone", nearest)
    if not pool.fits(stage):
        return Blocker(Cause.SIZES, "The waiting parties do not add up to teams of a lawful size.")
    company_words = f" with {names}" if names else ""
    return Blocker(Cause.OVERLOOKED, f"Nothing blocks it: a match{company_words} is lawful.", nearest=nearest)


def rule_blocker(pool: TicketPool, verdict: Verdict, opening: str, nearest: tuple[str, ...] = ()) -> Blocker:
    """The verdict is of the pool's board as it stands."""
    culprits = Culprits(pool.rule_set, pool.board.teams, verdict.rule)
    if listed := culprits.block_list():
        verdict = replace(verdict, readings=(lacking(listed),))
    reading = verdict.readings[0] if verdict.readings else None
    people = "" if listed else culprits.values()
    return Blocker(Cause.RULE, f"{opening}, {verdict.sentence}", verdict.rule, reading, nearest, people)
