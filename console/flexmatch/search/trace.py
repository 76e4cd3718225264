"""The steps of a search, as the search itself reports them."""

from dataclasses import dataclass
from enum import StrEnum, auto

from console.flexmatch.language.wording import capitalised
from console.flexmatch.rules.board import Entry, Indices, Lineup, heads, members
from console.flexmatch.rules.verdicts import Verdict
from console.flexmatch.search.pool import CompiledStage, TicketPool
from console.words import count, listing, stopwatch

MAX_DETAILED_STEPS = 4_000
MAX_STEPS = 6_000
MAX_ORDER = 50
MAX_NAMED = 4  # tickets or teams in one sentence


class StepKind(StrEnum):
    NOTE = auto()
    BARRED = auto()
    ANCHOR = auto()
    ORDER = auto()
    PLACED = auto()
    REFUSED = auto()
    SKIPPED = auto()
    FINAL_CHECK = auto()
    MATCH = auto()
    SET_ASIDE = auto()
    THOROUGH = auto()
    DISSOLVED = auto()


@dataclass(frozen=True)
class SearchStep:
    kind: StepKind
    depth: int  # in the outline: a step at depth 1 belongs to the last one at depth 0
    sentence: str
    slots: tuple[tuple[str, ...], ...]  # player ids by slot; a refused party is shown where it was tried
    tickets: tuple[str, ...] = ()  # whom the step is about; for ORDER, the first in their order
    slot: str | None = None  # the team that was tried
    verdicts: tuple[Verdict, ...] = ()


@dataclass(frozen=True)
class SearchTrace:
    slot_names: tuple[str, ...]
    steps: tuple[SearchStep, ...]
    complete: bool  # false if steps were left out to bound the size


class Tracer:
    """Only looks at the board, so that tracing cannot change a result."""

    def __init__(self, pool: TicketPool) -> None:
        self.pool = pool
        self.steps: list[SearchStep] = []
        self.names = tuple(slot.name for slot in pool.rule_set.slots)
        self.detailed = True
        self.note(f"The search starts with {count(len(pool.tickets), 'ticket')}.")
        for ticket, exclusion in pool.barred.items():
            self._add(StepKind.BARRED, exclusion.sentence, (ticket,))

    def _add(
        self,
        kind: StepKind,
        sentence: str,
        tickets: tuple[str, ...] = (),
        slot: int | None = None,
        verdicts: tuple[Verdict, ...] = (),
    ) -> None:
        outline = kind in (StepKind.NOTE, StepKind.ANCHOR, StepKind.THOROUGH)
        lasting = kind in (StepKind.NOTE, StepKind.THOROUGH, StepKind.MATCH, StepKind.DISSOLVED)
        if self.detailed or (lasting and len(self.steps) < MAX_STEPS):
            ids = tuple(
                tuple(p.id for entry in team for p in entry.players) for team in self.pool.board.teams
            )
            name = None if slot is None else self.names[slot]
            self.steps.append(
                SearchStep(kind, 0 if outline else 1, capitalised(sentence), ids, tickets, name, verdicts)
            )
        if self.detailed and len(self.steps) >= MAX_DETAILED_STEPS:
            self.detailed = False
            self.note(f"After {MAX_DETAILED_STEPS:,} steps, only the matches are listed.")

    def note(self, sentence: str) -> None:
        self._add(StepKind.NOTE, sentence)

    def anchor(self, anchor: Entry, others: Indices, order: str) -> None:
        ticket = anchor.ticket
        sentence = f"The search builds around {ticket.label}, waiting for {stopwatch(ticket.age)}."
        self._add(StepKind.ANCHOR, sentence, (ticket.id,))
        first = [self.pool.entries[index].ticket for index in others[:MAX_ORDER]]
        sentence = f"It will try {count(len(others), 'ticket')}, {order}"
        sentence += (
            f": {'; '.join(each.label for each in first[:MAX_NAMED])}{'; …' if first[MAX_NAMED:] else '.'}"
        )
        self._add(StepKind.ORDER, sentence if first else "Nobody else is left.", tuple(t.id for t in first))

    def tried(self, entry: Entry, slot: int, stage: CompiledStage, placed: bool) -> None:
        if not self.detailed:
            return
        verdicts, label, team = self.pool.verdicts(stage, final=False), entry.ticket.label, self.names[slot]
        if placed:
            kind, sentence = StepKind.PLACED, f"{label} {'joins' if entry.size == 1 else 'join'} {team}."
        else:
            cause = next(verdict.sentence for verdict in verdicts if verdict.passed is False)
            kind, sentence = StepKind.REFUSED, f"{label} cannot join {team}, as {cause}"
        self._add(kind, sentence, (entry.ticket.id,), slot, verdicts)

    def no_room(self, entry: Entry) -> None:
        self._add(StepKind.SKIPPED, f"No team has room for {entry.ticket.label}.", (entry.ticket.id,))

    def skipped(self, number: int, refusals: list[int]) -> None:
        rules = [name for name, refused in zip(self.pool.rule_names, refusals, strict=True) if refused]
        cause = f"they fail {listing(rules, joint='or')}" if rules else "no team has room for them"
        if number:
            self._add(StepKind.SKIPPED, f"The search passes over {count(number, 'ticket')}: {cause}.")

    def final_check(self, stage: CompiledStage) -> None:
        if not self.detailed:
            return
        verdicts = self.pool.verdicts(stage, final=True)
        sizes = zip(self.names, stage.fewest, self.pool.board.counts, stage.most, strict=True)
        causes = [
            f"{name} has {count(size, 'player')} and needs {fewest if size < fewest else f'at most {most}'}."
            for name, fewest, size, most in sizes
            if not fewest <= size <= most
        ]
        causes += [verdict.sentence for verdict in verdicts if not verdict.passed]
        sentence = f"The final check fails, as {causes[0]}" if causes else "The final check passes."
        self._add(StepKind.FINAL_CHECK, sentence, verdicts=verdicts)

    def set_aside(self, anchor: Entry) -> None:
        self._add(StepKind.SET_ASIDE, f"No match; {anchor.ticket.label} is set aside.", (anchor.ticket.id,))

    def thorough(self, sentence: str) -> None:
        self.pool.board.seat()
        self._add(StepKind.THOROUGH, sentence)

    def match(self, lineup: Lineup, opening: str = "A match", kind: StepKind = StepKind.MATCH) -> None:
        self.pool.board.seat(lineup)
        entries = members(lineup)
        sides = [listing([p.id for entry in team for p in entry.players]) for team in lineup if team]
        sides = sides if len(sides) <= MAX_NAMED else [f"{heads(entries)} players in {len(sides)} teams"]
        tickets = tuple(dict.fromkeys(entry.ticket.id for entry in entries))
        verdicts = self.pool.verdicts(self.pool.stage_of(entries), final=True)
        self._add(kind, f"{opening}: {' against '.join(sides)}.", tickets, verdicts=verdicts)

    def finish(self, sentence: str) -> SearchTrace:
        ending = SearchStep(StepKind.NOTE, 0, sentence, tuple(() for _ in self.names))
        return SearchTrace(self.names, (*self.steps, ending), self.detailed)
